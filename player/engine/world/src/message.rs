//! The choices in a translated text: ICU's `plural`, `selectordinal` and `select`.

use std::collections::BTreeSet;

use icu_locale::LanguageIdentifier;
use icu_plurals::{PluralCategory, PluralOperands, PluralRules};

use crate::{GameError, bail};

const DEEPEST: usize = 16;
const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plural,
    Ordinal,
    Select,
}

/// `{name, kind, offset:1 label {text} …}`
struct Choice<'a> {
    name: &'a str,
    kind: Kind,
    offset: f64,
    branches: Vec<(&'a str, &'a str)>,
}

/// A text with its choices made, and its plain `{name}`s left to be filled in.
pub(crate) fn choose(
    text: &str,
    language: &LanguageIdentifier,
    value_of: &dyn Fn(&str) -> Option<String>,
) -> Result<String, GameError> {
    let mut chooser = Chooser {
        language,
        value_of,
        chosen: String::new(),
    };

    // A text that only looks like a choice was once shown as it is, and `check` warns of it.
    match check_message(text) {
        Ok(()) => chooser.write(text, "#").map(|()| chooser.chosen),
        Err(_) => Ok(text.to_owned()),
    }
}

/// An error says what is wrong with one of the text's choices.
pub fn check_message(text: &str) -> Result<(), GameError> {
    check_within(text, 0)
}

/// The names that a text fills in or chooses by.
pub fn names_in_message(text: &str) -> BTreeSet<&str> {
    let (mut names, mut pending) = (BTreeSet::new(), vec![text]);
    let has_choices = check_message(text).is_ok();

    while let Some(mut text) = pending.pop() {
        if has_choices && let Ok(Some((before, choice, rest))) = next_choice(text) {
            names.insert(choice.name);
            pending.extend(choice.branches.iter().map(|branch| branch.1).chain([rest]));
            text = before;
        }

        let plain = text
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0));
        names.extend(
            plain.filter(|name| {
                !name.is_empty() && !name.contains(|c: char| c.is_ascii_whitespace())
            }),
        );
    }
    names
}

fn check_within(mut text: &str, depth: usize) -> Result<(), GameError> {
    while let Some((_, choice, rest)) = next_choice(text)? {
        if depth == DEEPEST {
            bail!("choices are limited to {DEEPEST} deep");
        }
        for (_, branch) in choice.branches {
            check_within(branch, depth + 1)?;
        }
        text = rest;
    }
    Ok(())
}

struct Chooser<'a> {
    language: &'a LanguageIdentifier,
    value_of: &'a dyn Fn(&str) -> Option<String>,
    chosen: String,
}

impl Chooser<'_> {
    /// `count` is what `#` stands for here.
    fn write(&mut self, mut text: &str, count: &str) -> Result<(), GameError> {
        while let Some((before, choice, rest)) = next_choice(text)? {
            self.chosen += &before.replace('#', count);
            self.write_choice(&choice, count)?;
            text = rest;
        }
        self.chosen += &text.replace('#', count);
        Ok(())
    }

    fn write_choice(&mut self, choice: &Choice, count: &str) -> Result<(), GameError> {
        let (name, value) = (choice.name, (self.value_of)(choice.name));
        let labelled = |label: &str| choice.branches.iter().find(|branch| branch.0 == label);

        let (branch, count) = match (choice.kind, value) {
            (Kind::Select, value) => (value.and_then(|value| labelled(&value)), count.to_owned()),
            (_, None) => (None, format!("{{{name}}}")),
            (_, Some(value)) => {
                let Some(number) = value.parse().ok().filter(|number: &f64| number.is_finite())
                else {
                    bail!("{name} chooses a plural, so it must be a number; got \"{value:.40}\"");
                };

                // A string such as "1.0" keeps its zeros, which change its plural.
                let (digits, count) = match choice.offset {
                    0.0 => (value, format!("{{{name}}}")),
                    offset => [(); 2].map(|()| (number - offset).to_string()).into(),
                };
                let exact = labelled(&format!("={number}"));
                (
                    exact.or(labelled(self.category(choice.kind, &digits))),
                    count,
                )
            }
        };

        self.write(
            branch.or(labelled("other")).map_or("", |branch| branch.1),
            &count,
        )
    }

    fn category(&self, kind: Kind, digits: &str) -> &'static str {
        let rules = match kind {
            Kind::Ordinal => PluralRules::try_new_ordinal(self.language.into()),
            _ => PluralRules::try_new_cardinal(self.language.into()),
        };
        let number = digits.parse::<fixed_decimal::Decimal>().ok();
        let category = (rules.ok().zip(number))
            .map(|(rules, number)| rules.category_for(PluralOperands::from(&number)));

        match category {
            Some(PluralCategory::Zero) => "zero",
            Some(PluralCategory::One) => "one",
            Some(PluralCategory::Two) => "two",
            Some(PluralCategory::Few) => "few",
            Some(PluralCategory::Many) => "many",
            Some(PluralCategory::Other) | None => "other",
        }
    }
}

/// The first choice in a text, with what is before and after it.
fn next_choice(text: &str) -> Result<Option<(&str, Choice<'_>, &str)>, GameError> {
    for (at, _) in text.match_indices('{') {
        let inside = &text[at + 1..];
        let head = &inside[..inside.find(['{', '}']).unwrap_or(inside.len())];
        let [name, kind, _] = head.splitn(3, ',').collect::<Vec<_>>()[..] else {
            continue;
        };

        let body = &inside[name.len() + kind.len() + 2..];
        let kind = match kind.trim().to_ascii_lowercase().as_str() {
            "plural" => Kind::Plural,
            "selectordinal" => Kind::Ordinal,
            "select" => Kind::Select,
            _ => continue,
        };
        let (choice, rest) = read_branches(name.trim(), kind, body)?;
        return Ok(Some((&text[..at], choice, rest)));
    }
    Ok(None)
}

fn read_branches<'a>(
    name: &'a str,
    kind: Kind,
    mut text: &'a str,
) -> Result<(Choice<'a>, &'a str), GameError> {
    let (mut branches, mut offset) = (Vec::new(), 0.0);

    if let Some(after) = text.trim_start().strip_prefix("offset:") {
        text = (after.trim_start()).trim_start_matches(|digit: char| digit.is_ascii_digit());
        match after[..after.len() - text.len()].trim().parse() {
            Ok(number) => offset = number,
            Err(_) => bail!("the offset of {name:.40} is a whole number"),
        }
    }

    let rest = loop {
        if let Some(rest) = text.trim_start().strip_prefix('}') {
            break rest;
        }
        let Some((label, (branch, rest))) = text
            .split_once('{')
            .and_then(|(label, after)| Some((label.trim(), split_at_closing_brace(after)?)))
        else {
            bail!("the choice by {name:.40} is never closed");
        };

        let is_exact =
            (label.strip_prefix('=')).is_some_and(|number| number.parse::<f64>().is_ok());
        if kind != Kind::Select && !is_exact && !CATEGORIES.contains(&label) {
            let known = crate::one_of(&CATEGORIES);
            bail!("a plural's case is a number such as =0, or {known}; got \"{label:.40}\"");
        }
        branches.push((label, branch));
        text = rest;
    };

    if !branches.iter().any(|branch| branch.0 == "other") {
        bail!("the choice by {name:.40} needs a case named other");
    }
    let choice = Choice {
        name,
        kind,
        offset,
        branches,
    };
    Ok((choice, rest))
}

fn split_at_closing_brace(text: &str) -> Option<(&str, &str)> {
    let mut depth = 1;
    let end = text.find(|mark| {
        depth += i32::from(mark == '{') - i32::from(mark == '}');
        depth == 0
    })?;

    Some((&text[..end], &text[end + 1..]))
}
