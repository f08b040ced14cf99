//! A shader's words, and the rewriting that keeps its names apart from the renderer's and bounds its loops.

use std::collections::HashSet;

/// Goes before each name that a shader declares at its top level.
pub(super) const PREFIX: &str = "game_";

/// A word, a number, or any other one character.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub at: usize,
    pub text: &'a str,
}

/// Leaves out spaces and comments.
pub(super) fn split(source: &str) -> Vec<Token<'_>> {
    let is_line_end =
        |character| matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let is_space =
        |character: char| character.is_whitespace() || matches!(character, '\u{200E}' | '\u{200F}');
    let is_in_word = |character: char| {
        character.is_ascii_alphanumeric()
            || character == '_'
            || !character.is_ascii() && !is_space(character)
    };
    let (mut tokens, mut at) = (Vec::new(), 0);

    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];

        at += if rest.starts_with("//") {
            rest.find(is_line_end).unwrap_or(rest.len())
        } else if rest.starts_with("/*") {
            comment_length(rest.as_bytes())
        } else if is_space(first) {
            first.len_utf8()
        } else {
            let length = rest
                .find(|character| !is_in_word(character))
                .unwrap_or(rest.len())
                .max(1);
            tokens
                .push_mut(Token {
                    at,
                    text: &rest[..length],
                })
                .text
                .len()
        };
    }

    tokens
}

/// WGSL's block comments nest.
fn comment_length(text: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);

    while depth > 0 && at < text.len() {
        match text.get(at..at + 2) {
            Some(b"/*") => (depth, at) = (depth + 1, at + 2),
            Some(b"*/") => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }

    at
}

fn top_level_names<'a>(tokens: &[Token<'a>]) -> HashSet<&'a str> {
    let (mut names, mut depth) = (HashSet::new(), 0);

    for (index, token) in tokens.iter().enumerate() {
        let mut rest = tokens[index + 1..].iter().map(|next| next.text);

        match token.text {
            "{" => depth += 1,
            "}" => depth -= 1,
            "fn" | "struct" | "const" | "alias" if depth == 0 => names.extend(rest.next()),
            "var" if depth == 0 => names.extend(rest.skip_while(|&text| text != ">").nth(1)),
            _ => {}
        }
    }

    names
}

/// Gives the top-level names their prefix, and starts each loop's body with a check of the turns left. The
/// source must be valid WGSL.
pub(super) fn rewrite(source: &str, tokens: &[Token]) -> String {
    let names = top_level_names(tokens);
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let (mut code, mut copied, mut awaits_body, mut is_in_struct) =
        (String::new(), 0, false, false);

    for (index, token) in tokens.iter().enumerate() {
        let is_member =
            text(index.wrapping_sub(1)) == "." || is_in_struct && text(index + 1) == ":";

        let (at, insertion) = match token.text {
            // No expression has a brace in it, so the next one opens the loop's body.
            "{" if std::mem::take(&mut awaits_body) => {
                (token.at + 1, " if is_out_of_turns() { break; }")
            }
            name if names.contains(name) && !is_member => (token.at, PREFIX),
            other => {
                awaits_body |= matches!(other, "loop" | "for" | "while");
                is_in_struct = other == "struct" || is_in_struct && other != "}";
                continue;
            }
        };

        code.extend([&source[std::mem::replace(&mut copied, at)..at], insertion]);
    }

    code + &source[copied..]
}
