//! `locales.csv`, as spreadsheets save it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use marquee_world::{Language, Translations, name_invisible};

use crate::data::{STRAY_QUOTE, has_stray_quote};
use crate::{GamePath, Problem};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// Headings of translators' note columns, which are ignored, as is any heading that starts with `#`.
const NOTE_HEADINGS: [&str; 7] = [
    "note",
    "notes",
    "comment",
    "comments",
    "context",
    "description",
    "",
];

struct Record {
    line: usize,
    cells: Vec<String>,
    has_stray_quote: bool,
}

struct Header {
    key: usize,
    languages: Vec<(usize, Language)>,
    width: usize,
    /// A warning for each column that is skipped because it is neither a language nor notes.
    column_warnings: Vec<String>,
}

/// Parses the translation table, and also returns its non-fatal warnings.
pub(super) fn read(path: &GamePath, source: &str) -> Result<(Translations, Vec<Problem>), Problem> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let Some(records) = SEPARATORS.into_iter().find_map(|separator| {
        let records = from_header(&source, separator)?;

        // CSV quotes only work at the very start of a cell, but hand-typed files put a space before them.
        let (separator_text, is_padded) = (
            char::from(separator),
            records[0].cells.iter().any(|cell| cell.starts_with(' ')),
        );
        match is_padded {
            true => from_header(
                &source.replace(
                    &format!("{separator_text} \""),
                    &format!("{separator_text}\""),
                ),
                separator,
            ),
            false => Some(records),
        }
    }) else {
        return match source.trim().is_empty() {
            true => Ok(Default::default()),
            false => Err(Problem::new(
                path,
                1,
                "there is no header row, such as key,en,de",
            )),
        };
    };

    let header = read_header(&records[0].cells)
        .map_err(|cause| Problem::new(path, records[0].line, cause))?;
    // Spaces in the header mark a hand-typed file, whose cells are trimmed. Otherwise spaces are kept.
    let is_padded = records[0].cells.iter().any(|cell| cell.trim() != cell);
    let (mut texts, mut lines) = (HashMap::new(), HashMap::new());
    let mut warnings: Vec<_> = header
        .column_warnings
        .iter()
        .map(|cause| Problem::new(path, records[0].line, cause))
        .collect();

    for record in records
        .iter()
        .filter(|record| record.cells != records[0].cells)
    {
        // An unclosed quote makes its record absorb the lines that follow.
        if record.has_stray_quote && record.cells.iter().any(|cell| cell.contains('\n')) {
            return Err(Problem::new(
                path,
                record.line,
                "a quote in this row is never closed",
            ));
        }

        let cell = |column: usize| {
            record.cells.get(column).map_or("", |text| {
                if is_padded || text.trim().is_empty() {
                    text.trim()
                } else {
                    text
                }
            })
        };
        let key = cell(header.key).trim();
        let row: Vec<Arc<str>> = header
            .languages
            .iter()
            .map(|&(column, _)| cell(column).into())
            .collect();
        let is_blank = row.iter().all(|text| text.is_empty());
        if is_blank && (key.is_empty() || !lines.contains_key(key)) {
            continue;
        }

        for (text, (_, language)) in row.iter().zip(&header.languages) {
            if let Err(error) = marquee_world::check_message(text) {
                warnings.push(Problem::new(
                    path,
                    record.line,
                    format!("in {language}, {error}"),
                ));
            }
        }

        let repeat = lines
            .insert(key, record.line)
            .map(|first| format!("key {key:.64} is given twice; it is also on line {first}"));
        let warning = match record
            .cells
            .iter()
            .skip(header.width)
            .find(|extra| !extra.trim().is_empty())
        {
            _ if key.is_empty() => Some("this row has no key".to_owned()),
            _ if record.has_stray_quote => Some(STRAY_QUOTE.to_owned()),
            _ if let Some(invisible) = hidden_in_key(key) => {
                Some(format!("key {key:.64} has {invisible}"))
            }
            Some(extra) => Some(format!(
                "\"{extra:.40}\" is past the last column; put a text that holds the separator in quotes"
            )),
            None => repeat.or_else(|| compare_names(key, &header, &row)),
        };

        warnings.extend(warning.map(|cause| Problem::new(path, record.line, cause)));
        texts.extend((!key.is_empty() && !is_blank).then(|| (key.into(), row)));
    }

    let languages = header
        .languages
        .into_iter()
        .map(|(_, language)| language)
        .collect();
    Ok((Translations { languages, texts }, warnings))
}

/// The header and the records below it, or `None` if splitting on `separator` finds no header.
fn from_header(source: &str, separator: u8) -> Option<Vec<Record>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(source.as_bytes());
    let (mut records, mut cells, mut start, mut line) =
        (Vec::new(), csv::StringRecord::new(), 0, 1);

    while reader.read_record(&mut cells).ok()? {
        let text = source.get(start..reader.position().byte() as usize)?;
        let blank_lines = text.len() - text.trim_start_matches('\n').len();
        let is_header = || cells.len() > 1 && cells.iter().any(is_key_heading);

        if !records.is_empty() || is_header() {
            records.push(Record {
                line: line + blank_lines,
                cells: cells.iter().map(str::to_owned).collect(),
                has_stray_quote: has_stray_quote(&text[blank_lines..], char::from(separator)),
            });
        }
        (start, line) = (start + text.len(), line + text.matches('\n').count());
    }

    Some(records).filter(|records| !records.is_empty())
}

/// An invisible character in a key that is otherwise ASCII. Other scripts and emoji use them on purpose.
fn hidden_in_key(key: &str) -> Option<String> {
    let is_plain = |c: char| c.is_ascii() || name_invisible(c.encode_utf8(&mut [0; 4])).is_some();
    name_invisible(key).filter(|_| key.chars().all(is_plain))
}

fn is_key_heading(cell: &str) -> bool {
    cell.trim().eq_ignore_ascii_case("key")
}

fn read_header(cells: &[String]) -> Result<Header, String> {
    let key = cells
        .iter()
        .position(|cell| is_key_heading(cell))
        .unwrap_or(0);
    let mut languages: Vec<(usize, Language)> = Vec::new();
    let mut column_warnings = Vec::new();

    for (column, heading) in cells.iter().map(|cell| cell.trim()).enumerate() {
        if column == key
            || heading.starts_with('#')
            || NOTE_HEADINGS.contains(&&*heading.to_lowercase())
        {
            continue;
        }

        let Ok(language) = Language::parse(heading).map_err(|error| {
            let cure = name_invisible(heading).map(|invisible| format!("it has {invisible}"));
            let cure = cure.as_deref().unwrap_or("start a column of notes with #");
            column_warnings.push(format!("{error}; {cure}"))
        }) else {
            continue;
        };
        if languages.iter().any(|(_, other)| *other == language) {
            return Err(format!("there are two columns for {language}"));
        }
        languages.push((column, language));
    }

    let width = cells
        .iter()
        .rposition(|cell| !cell.trim().is_empty())
        .unwrap_or(0)
        + 1;
    match column_warnings.first().filter(|_| languages.is_empty()) {
        Some(cause) => Err(cause.clone()),
        None => Ok(Header {
            key,
            languages,
            width,
            column_warnings,
        }),
    }
}

/// A warning if two languages' texts use different `{name}` placeholders.
fn compare_names(key: &str, header: &Header, row: &[Arc<str>]) -> Option<String> {
    let given = header
        .languages
        .iter()
        .zip(row)
        .filter(|(_, text)| !text.is_empty());
    let mut names =
        given.map(|((_, language), text)| (language, marquee_world::names_in_message(text)));
    let (first, expected) = names.next()?;
    let (other, found) = names.find(|(_, found)| *found != expected)?;

    let list = |names: BTreeSet<&str>| match names.is_empty() {
        true => "no {name}".to_owned(),
        false => names
            .iter()
            .map(|name| format!("{{{name:.64}}}"))
            .collect::<Vec<_>>()
            .join(" "),
    };
    Some(format!(
        "{key:.64} has {} in {first}, but {} in {other}",
        list(expected),
        list(found)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(source: &str) -> Result<(Translations, Vec<String>), String> {
        let (table, warnings) = read(&GamePath::parse("l.csv").unwrap(), source)
            .map_err(|problem| problem.to_string())?;
        Ok((table, warnings.iter().map(Problem::to_string).collect()))
    }

    #[test]
    fn a_table_means_the_same_however_it_was_saved() {
        let expected = Translations {
            languages: ["en", "pt-BR"]
                .map(|tag| Language::parse(tag).unwrap())
                .into(),
            texts: [("hi", ["Hi; \"you\"", "Oi,\nvocê"]), ("go", ["Go", ""])]
                .map(|(key, row)| (key.into(), row.map(Arc::from).into()))
                .into(),
        };

        for source in [
            "key,en,pt-BR\nhi,\"Hi; \"\"you\"\"\",\"Oi,\nvocê\"\ngo,Go,\n",
            "Key;EN;PT_br\r\n;;\r\nhi;\"Hi; \"\"you\"\"\";\"Oi,\r\nvocê\"\r\n\r\ngo;Go",
            "My texts, v2\t\t\r\t\t\rKEY\ten\tpt-BR\rhi\tHi; \"you\"\t\"Oi,\rvocê\"\rMenus\t\t\rgo\tGo\t \r",
            "sep=;\n;Notes;key;en;pt-BR;;\n;a greeting;hi ;\"Hi; \"\"you\"\"\";\"Oi,\nvocê\";;\n;;go;Go;;;\n",
        ] {
            let (table, warnings) = parse(source).unwrap();
            assert_eq!((&table, warnings), (&expected, vec![]), "{source}");
        }
    }

    #[test]
    fn a_typed_table_keeps_its_texts_past_spaces_a_stray_column_and_an_empty_repeat() {
        let (table, warnings) =
            parse("key, en, Remarks\nplay, \"Play, now\", short\nplay,\n").unwrap();

        assert_eq!(table.texts["play"], ["Play, now".into()]);
        assert!(
            warnings[0].starts_with("l.csv:1: \"Remarks\" is not")
                && warnings[1].starts_with("l.csv:3: key play is given twice"),
            "{warnings:?}"
        );
    }

    #[test]
    fn each_slip_has_its_line() {
        let source = "key,en,de\n\na,\"x\ny\",z\nb,{n} {m},{m}{n}\n\n\na,x,y\nc,{n},{m}\nd,Hello, you,Hallo\n,x,y\n";

        assert_eq!(
            parse(source).unwrap().1,
            [
                "l.csv:8: key a is given twice; it is also on line 3",
                "l.csv:9: c has {n} in en, but {m} in de",
                "l.csv:10: \"Hallo\" is past the last column; put a text that holds the separator in quotes",
                "l.csv:11: this row has no key",
            ]
        );
    }

    #[test]
    fn a_row_whose_quotes_would_be_lost_is_reported() {
        for text in [
            r#""Say \"hi\" now""#,
            r#""Say "hi" now""#,
            r#""Run" she said"#,
        ] {
            let warnings = parse(&format!("key,en\n\nline,{text}\n")).unwrap().1;
            assert!(
                warnings[0].starts_with("l.csv:3: a quote in this row would be lost"),
                "{text}"
            );
        }
        for text in [r#"a 5" disk"#, r#"Say "hi""#, r#""Say ""hi""" "#, r#""""#] {
            assert_eq!(
                parse(&format!("key,en\nline,{text}\n")).unwrap().1,
                [""; 0],
                "{text}"
            );
        }
    }

    #[test]
    fn a_key_with_a_hidden_character_is_reported() {
        assert_eq!(
            parse("key,en\npl\u{200B}ay,Play\n").unwrap().1,
            ["l.csv:2: key pl\u{200B}ay has a zero-width space (U+200B), which cannot be seen"]
        );
    }

    #[test]
    fn a_table_that_cannot_be_trusted_is_refused() {
        for (source, start) in [
            ("play,Play\n", "l.csv:1: there is no header"),
            (
                "Title\nkey,English\n",
                "l.csv:2: \"English\" is not a language tag",
            ),
            (
                "key,en\na,\"A\nb,\"B\n",
                "l.csv:2: a quote in this row is never closed",
            ),
            ("key,en,EN\n", "l.csv:1: there are two columns for en"),
            (
                "key,en\na,A\nb,\"B\nc,\"C\"\n",
                "l.csv:3: a quote in this row is never closed",
            ),
        ] {
            let error = parse(source).unwrap_err();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
