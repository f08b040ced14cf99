//! Spelling suggestions and lists of choices, for error messages.

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;

/// `"; did you mean Text?"` when one of `names` is near `typed`, else nothing. A character that cannot be
/// seen is named instead, since the suggestion would look just like what was typed.
pub fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_NAME: usize = 64;

    if typed.len() > LONGEST_NAME {
        return String::new();
    }

    if let Some(invisible) = name_invisible(typed) {
        return format!("; the name has {invisible}");
    }

    let typed = typed.to_lowercase();
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let edits = strsim::osa_distance(&typed, &name);
        let is_abbreviated = typed.len() >= 4 && name.contains(&typed);

        (edits <= typed.len().max(name.len()).div_ceil(3) || is_abbreviated).then_some(edits)
    };

    names
        .into_iter()
        .filter_map(|name| Some((distance(name)?, name)))
        .min_by_key(|&(edits, _)| edits)
        .map_or_else(String::new, |(_, name)| format!("; did you mean {name}?"))
}

/// Describes the first character of `text` that shows as nothing, or passes for a plain space.
pub fn name_invisible(text: &str) -> Option<String> {
    let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let found = text.chars().find(|&c| {
        !c.is_ascii_whitespace() && (c.is_whitespace() || c.is_control() || ignorable.contains(c))
    })?;

    let name = match found {
        '\u{A0}' | '\u{202F}' => "a no-break space",
        '\u{AD}' => "a soft hyphen",
        '\u{200B}' => "a zero-width space",
        '\u{200C}' => "a zero-width non-joiner",
        '\u{200D}' => "a zero-width joiner",
        '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            "a direction mark"
        }
        '\u{2028}' | '\u{2029}' => "a line separator",
        '\u{3000}' => "an ideographic space",
        '\u{FEFF}' => "a byte order mark",
        _ if found.is_control() => "a control character",
        _ if found.is_whitespace() => "a special space",
        _ => "a formatting character",
    };
    Some(format!(
        "{name} (U+{:04X}), which cannot be seen",
        u32::from(found)
    ))
}

/// Joins names into a list, such as `"Left, Center or Right"`.
pub fn one_of(names: &[&str]) -> String {
    match names {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_find_their_name_and_strangers_find_none() {
        let names = ["Text", "TextSize", "BackgroundColor3"];

        assert_eq!(did_you_mean("Txet", names), "; did you mean Text?");
        assert_eq!(did_you_mean("textsize", names), "; did you mean TextSize?");
        assert_eq!(
            did_you_mean("Background", names),
            "; did you mean BackgroundColor3?"
        );
        assert_eq!(did_you_mean("Velocity", names), "");
    }
}
