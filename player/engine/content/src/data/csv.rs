//! CSV, as spreadsheets save it: a record for each row, under the header's names. A file with nothing but
//! numbers in its first row, such as a tile map, has no header, and gives a list for each row.

use std::cmp::Reverse;

use marquee_world::{Token, name_invisible};

use super::{DataError, boolean, number, string};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// How many rows are looked at to choose the separator, and to tell a title from the header.
const SAMPLE: usize = 20;

pub(crate) const STRAY_QUOTE: &str = "a quote in this row would be lost; put the whole text in quotes, and double each \
                           quote inside it: \"Say \"\"hi\"\"\"";

struct Row {
    line: usize,
    /// With no empty ones at the end.
    cells: Vec<String>,
    /// How many cells it had with those.
    width: usize,
    has_stray_quote: bool,
}

pub(super) fn read(text: &str) -> Result<Vec<Token>, DataError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let separator = choose_separator(&text);

    let mut rows: Vec<_> = split(&trim_cells(&text, separator.into()), separator).collect();
    if let Some(row) = rows.iter().find(|row| row.has_stray_quote) {
        return Err(DataError::new(row.line, STRAY_QUOTE));
    }
    rows.drain(..count_titles(&rows));

    // In a grid, a row of empty cells is a row of empty tiles.
    let first = rows.iter().find(|row| !row.cells.is_empty());
    let header = if first.is_none_or(has_only_digits) {
        while rows.pop_if(|row| row.cells.is_empty()).is_some() {}
        None
    } else {
        rows.retain(|row| !row.cells.is_empty());
        Some(read_header(rows.remove(0), &rows)?)
    };

    let is_number = |cell: &String| to_number(cell, separator).is_some();

    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    // For each column, whether it has only numbers, and whether only booleans.
    let mut columns = vec![(true, true); width];
    for (index, cell) in rows.iter().flat_map(filled) {
        columns[index].0 &= is_number(cell);
        columns[index].1 &= to_boolean(cell).is_some();
    }

    refuse_thousands_marks(&rows, width, separator)?;

    let mut tokens = vec![Token::Open];
    for row in &rows {
        tokens.extend([Token::NextIndex, Token::Open]);
        for (index, cell) in filled(row) {
            tokens.push(
                header
                    .as_ref()
                    .map_or(number(index as f64 + 1.0), |names| names[index].clone()),
            );
            tokens.push(match columns[index] {
                (true, _) if let Some(value) = to_number(cell, separator) => number(value),
                (_, true) if let Some(value) = to_boolean(cell) => boolean(value),
                _ => string(cell),
            });
        }
        tokens.push(Token::Close);
    }
    tokens.push(Token::Close);
    Ok(tokens)
}

fn filled(row: &Row) -> impl Iterator<Item = (usize, &String)> {
    row.cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| !cell.is_empty())
}

/// Whether a row could be a grid's, and not a title or a header.
fn has_only_digits(row: &Row) -> bool {
    filled(row).all(|(_, cell)| {
        cell.replace(',', ".")
            .parse::<f64>()
            .is_ok_and(f64::is_finite)
    })
}

/// Removes the spaces round each cell, and none inside its quotes. A quote counts only at a cell's very start.
fn trim_cells(mut text: &str, separator: char) -> String {
    let ends = [separator, '\n'];
    let mut trimmed = String::with_capacity(text.len());

    while !text.is_empty() {
        let cell =
            text.trim_start_matches(|mark: char| mark.is_whitespace() && !ends.contains(&mark));
        let mut rest = cell;
        while let Some((_, after)) = rest.strip_prefix('"').and_then(|run| run.split_once('"')) {
            rest = after;
        }

        let end = cell.len() - rest.len() + rest.find(ends).unwrap_or(rest.len());
        let next = cell.len().min(end + 1);
        trimmed.extend([cell[..end].trim_end(), &cell[end..next]]);
        text = &cell[next..];
    }
    trimmed
}

/// The separator that gives the most rows one width, of two cells or more.
fn choose_separator(text: &str) -> u8 {
    let score = |&separator: &u8| {
        let widths: Vec<_> = split(text, separator)
            .filter(|row| !row.cells.is_empty())
            .take(SAMPLE)
            .map(|row| row.width)
            .filter(|&width| width > 1)
            .collect();
        let alike = |width: &usize| {
            (
                widths.iter().filter(|&other| other == width).count(),
                *width,
            )
        };

        // Between equals, a comma is the likelier to be part of a cell.
        Reverse(
            widths
                .iter()
                .map(alike)
                .max()
                .map(|(rows, width)| (rows, separator != b',', width)),
        )
    };

    SEPARATORS.into_iter().min_by_key(score).unwrap_or(b',')
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut start, mut line) = (csv::StringRecord::new(), 0, 1);

    let rows = std::iter::from_fn(move || {
        reader
            .read_record(&mut record)
            .ok()
            .filter(|&has_one| has_one)?;
        let source = text.get(start..reader.position().byte() as usize)?;
        let blank_lines = source.len() - source.trim_start_matches('\n').len();

        let mut cells: Vec<_> = record.iter().map(str::to_owned).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}

        let has_stray_quote = has_stray_quote(&source[blank_lines..], separator.into());
        let row = Row {
            line: line + blank_lines,
            cells,
            width: record.len(),
            has_stray_quote,
        };
        (start, line) = (start + source.len(), line + source.matches('\n').count());
        Some(row)
    });
    rows.filter(|row| row.width > 1 || !row.cells.is_empty())
}

/// A title is one cell of text, above rows of several.
fn count_titles(rows: &[Row]) -> usize {
    let is_title = |row: &Row| match filled(row).count() {
        0 => true,
        1 => !has_only_digits(row),
        _ => row.cells[0].eq_ignore_ascii_case("sep="),
    };
    let count = rows
        .iter()
        .take(SAMPLE)
        .position(|row| !is_title(row))
        .unwrap_or(0);

    // In a file of one column, a stray separator must not make a header of its row.
    let below = rows.get(count + 1..).unwrap_or_default();
    let is_table = below.is_empty() || below.iter().any(|row| row.width > 1);
    let has_title = rows[..count].iter().any(|row| !row.cells.is_empty());

    if is_table && has_title { count } else { 0 }
}

fn read_header(header: Row, rows: &[Row]) -> Result<Vec<Token>, DataError> {
    let mut seen = std::collections::HashSet::new();

    for (_, name) in filled(&header) {
        if let Some(invisible) =
            name_invisible(name).filter(|_| name.contains(|c: char| c.is_ascii_alphabetic()))
        {
            return Err(DataError::new(
                header.line,
                format!("the heading {name:.40} has {invisible}"),
            ));
        } else if !seen.insert(name) {
            return Err(DataError::new(
                header.line,
                format!("two columns are headed {name:.40}"),
            ));
        }
    }

    for row in rows {
        if let Some((_, cell)) =
            filled(row).find(|&(index, _)| header.cells.get(index).is_none_or(String::is_empty))
        {
            let cure = "give its column one, or put a text that holds the separator in quotes";
            return Err(DataError::new(
                row.line,
                format!("\"{cell:.40}\" has no heading; {cure}"),
            ));
        }
    }
    Ok(header.cells.iter().map(|name| string(name)).collect())
}

/// A code with a leading zero, such as 007, is text. Between semicolons, a comma is a decimal point.
fn to_number(cell: &str, separator: u8) -> Option<f64> {
    let digits = cell.trim_start_matches(['-', '+']).as_bytes();
    let is_code = digits.len() > 1 && digits[0] == b'0' && digits[1].is_ascii_digit();
    let number = if separator == b';' {
        cell.replace(',', ".").parse()
    } else {
        cell.parse::<f64>()
    };

    number.ok().filter(|number| number.is_finite() && !is_code)
}

/// In a column of numbers, `1,000` or `1.000` could be one or a thousand.
fn refuse_thousands_marks(rows: &[Row], width: usize, separator: u8) -> Result<(), DataError> {
    let is_number = |cell: &str| to_number(cell, separator).is_some();
    let mut cells = rows.iter().flat_map(filled);
    let has_decimal_commas = cells.any(|(_, cell)| cell.contains(',') && is_number(cell));
    let marks = [
        if has_decimal_commas { '.' } else { ',' },
        ' ',
        '\u{a0}',
        '\u{202f}',
    ];

    let is_grouped = |cell: &str| {
        let groups: Vec<_> = cell.trim_start_matches('-').split(marks).collect();

        groups.len() > 1
            && groups
                .iter()
                .all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
            && (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3)
    };

    // For each column, whether it has a number, whether it has text, and its first cell with marks.
    let mut columns = vec![(false, false, None); width];
    for row in rows {
        for (index, cell) in filled(row) {
            let (has_number, has_text, marked) = &mut columns[index];
            let (is_number, is_grouped) = (is_number(cell), is_grouped(cell));

            *has_number |= is_number;
            *has_text |= !is_number && !is_grouped;
            *marked = marked.or(is_grouped.then_some((row.line, cell)));
        }
    }

    let of_numbers = columns
        .into_iter()
        .filter(|&(has_number, has_text, _)| has_number && !has_text);
    match of_numbers.filter_map(|(.., marked)| marked).min() {
        Some((line, cell)) => Err(DataError::new(
            line,
            format!("{cell} seems to have a thousands mark; save its column without them"),
        )),
        None => Ok(()),
    }
}

fn to_boolean(cell: &str) -> Option<bool> {
    cell.to_ascii_lowercase().parse().ok()
}

/// Whether a cell starts with a quote but does not end with its pair, so that reading it drops quotes.
pub(crate) fn has_stray_quote(mut record: &str, separator: char) -> bool {
    loop {
        if record.starts_with('"') {
            // A doubled quote reads as one quoted run straight after another.
            while let Some(run) = record.strip_prefix('"') {
                let Some((_, rest)) = run.split_once('"') else {
                    return true;
                };
                record = rest;
            }
            record = record.trim_start_matches(' ');
            if !record.is_empty() && !record.starts_with([separator, '\n']) {
                return true;
            }
        }

        match record.split_once(separator) {
            Some((_, rest)) => record = rest,
            None => return false,
        }
    }
}
