//! Splitting very long runs of a script that has no spaces, such as Thai or Chinese.
//!
//! ICU's segmenters take time that grows with the square of such a run's length. A zero-width space ends a
//! run, so one is put in now and then, at a place where the line could already break.

const SEPARATOR: char = '\u{200B}';
const LONGEST_RUN_BYTES: usize = 2048;
/// How much text the segmenter is shown, to find a break near the middle of it.
const WINDOW_BYTES: usize = 256;

/// Where the separators are in the text that is shaped, in bytes.
#[derive(Default)]
pub(crate) struct Separators(Vec<usize>);

impl Separators {
    /// Adds separators to `text` where it needs them.
    pub(crate) fn insert(text: &mut String) -> Self {
        let breaks = find_breaks(text);
        if breaks.is_empty() {
            return Self::default();
        }

        let (source, mut places, mut copied) = (std::mem::take(text), Vec::new(), 0);
        for at in breaks {
            text.push_str(&source[copied..at]);
            places.push(text.len());
            text.push(SEPARATOR);
            copied = at;
        }
        text.push_str(&source[copied..]);
        Self(places)
    }

    /// The reverse of [`Self::to_source`].
    pub(crate) fn to_shaped(&self, position: usize) -> usize {
        self.0.iter().fold(position, |at, &place| {
            if place < at {
                at + SEPARATOR.len_utf8()
            } else {
                at
            }
        })
    }

    /// Converts a position in the shaped text to one in the original.
    #[inline]
    pub(crate) fn to_source(&self, position: usize) -> usize {
        position - self.0.partition_point(|&place| place < position) * SEPARATOR.len_utf8()
    }
}

fn find_breaks(text: &str) -> Vec<usize> {
    let (mut breaks, mut run_start) = (Vec::new(), 0);
    if text.len() < LONGEST_RUN_BYTES {
        return breaks;
    }

    let segmenter = crate::supplies::line_segmenter(text);
    for (at, character) in text.char_indices() {
        if character.is_ascii() {
            run_start = at;
        } else if at - run_start >= LONGEST_RUN_BYTES {
            let window_start = text.floor_char_boundary(at - WINDOW_BYTES);
            let found = (segmenter.as_borrowed().segment_str(&text[window_start..at]))
                .map(|offset| window_start + offset)
                .find(|&place| place > at - WINDOW_BYTES / 2 && place < at - WINDOW_BYTES / 8);

            breaks.extend(found);
            run_start = at;
        }
    }
    breaks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_is_split_between_words_and_positions_map_back() {
        // The word for "today", which the dictionary may also read as "day" and "this".
        let source = "วันนี้".repeat(2000);
        let mut text = source.clone();
        let separators = Separators::insert(&mut text);

        for run in text.split(SEPARATOR) {
            assert!(
                run.len() < 2 * LONGEST_RUN_BYTES
                    && (run.starts_with("วัน") || run.starts_with("นี้"))
            );
        }
        for (at, character) in text.char_indices().filter(|&(_, c)| c != SEPARATOR) {
            assert!(source[separators.to_source(at)..].starts_with(character));
        }
        assert_eq!(separators.to_source(text.len()), source.len());
    }
}
