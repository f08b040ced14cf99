//! Spelling suggestions and lists of choices, for error messages.

/// `"; did you mean Text?"` when one of `names` is near `typed`, else nothing.
pub fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_NAME: usize = 64;

    if typed.len() > LONGEST_NAME {
        return String::new();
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
