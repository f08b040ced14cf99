//! What a page has to be supplied with, once some text needs it: the dictionaries that break the lines of
//! scripts without spaces, and fonts for the characters that a desktop would find among its system's.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use icu_provider::prelude::*;
use icu_segmenter::LineSegmenter;
use icu_segmenter::provider::{
    Baked, SegmenterDictionaryAutoV1, SegmenterDictionaryExtendedV1, UCharDictionaryBreakData,
};

use crate::FontFile;

/// A desktop has its dictionaries built in, and reads its own fonts.
pub(crate) const IS_SUPPLIED: bool = cfg!(target_family = "wasm");

/// ICU's name for each dictionary, and the block of Unicode that it is for.
const DICTIONARIES: [(&str, RangeInclusive<char>); 4] = [
    ("thaidict", '\u{E00}'..='\u{E7F}'),
    ("laodict", '\u{E80}'..='\u{EFF}'),
    ("burmesedict", '\u{1000}'..='\u{109F}'),
    ("khmerdict", '\u{1780}'..='\u{17FF}'),
];

/// Each is asked for once, and this bounds the fonts that another player's chat can cause.
const MOST_CHARACTERS: usize = 16 << 10;

#[derive(Default)]
struct Supplies {
    dictionaries: Dictionaries,
    fonts: Vec<FontFile>,
    revision: usize,
    asked_dictionaries: BTreeSet<&'static str>,
    asked_characters: BTreeSet<char>,
    wants: Wants,
}

/// What has been found lacking, and not yet asked for.
#[derive(Default)]
pub struct Wants {
    pub dictionaries: Vec<&'static str>,
    pub characters: Vec<char>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Dictionaries([Option<&'static UCharDictionaryBreakData<'static>>; 4]);

thread_local! {
    static SUPPLIES: RefCell<Supplies> = RefCell::default();
}

/// Each dictionary's name and contents, for a desktop to put in a site.
pub fn dictionary_files() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    DICTIONARIES.into_iter().filter_map(|(name, _)| {
        let id = DataIdentifierBorrowed::for_marker_attributes(
            DataMarkerAttributes::from_str_or_panic(name),
        );
        let response: DataResponse<SegmenterDictionaryExtendedV1> = Baked
            .load(DataRequest {
                id,
                ..Default::default()
            })
            .ok()?;

        Some((name, response.payload.get().trie_data.as_bytes().to_vec()))
    })
}

pub fn take_wants() -> Wants {
    SUPPLIES.with_borrow_mut(|supplies| std::mem::take(&mut supplies.wants))
}

pub fn add_dictionary(name: &str, file: &[u8]) {
    let trie_data = file
        .as_chunks()
        .0
        .iter()
        .map(|&unit| u16::from_le_bytes(unit))
        .collect();

    SUPPLIES.with_borrow_mut(|supplies| {
        if let Some(index) = DICTIONARIES.iter().position(|(known, _)| *known == name) {
            supplies.dictionaries.0[index]
                .get_or_insert_with(|| Box::leak(Box::new(UCharDictionaryBreakData { trie_data })));
            supplies.revision += 1;
        }
    });
}

pub fn add_font(file: FontFile) {
    SUPPLIES.with_borrow_mut(|supplies| {
        supplies.fonts.push(file);
        supplies.revision += 1;
    });
}

/// It changes when something is supplied, after which text that is not ASCII should be shaped again.
pub fn revision() -> usize {
    match IS_SUPPLIED {
        true => SUPPLIES.with_borrow(|supplies| supplies.revision),
        false => 0,
    }
}

pub(crate) fn fonts_after(count: usize) -> Vec<FontFile> {
    SUPPLIES.with_borrow(|supplies| supplies.fonts[count..].to_vec())
}

pub(crate) fn want_characters(text: &str) {
    SUPPLIES.with_borrow_mut(
        |Supplies {
             asked_characters: asked,
             wants,
             ..
         }| {
            let new = text
                .chars()
                .filter(|&character| asked.len() < MOST_CHARACTERS && asked.insert(character));
            wants.characters.extend(new);
        },
    );
}

/// The supplied dictionaries, if `text` needs any. One that it needs and lacks is asked for.
pub(crate) fn dictionaries_for(text: &str) -> Option<Dictionaries> {
    if !IS_SUPPLIED || text.is_ascii() {
        return None;
    }

    SUPPLIES.with_borrow_mut(|supplies| {
        let mut is_needed = false;

        for (name, block) in DICTIONARIES {
            if text.contains(|character| block.contains(&character)) {
                is_needed = true;
                supplies
                    .wants
                    .dictionaries
                    .extend(supplies.asked_dictionaries.insert(name).then_some(name));
            }
        }
        is_needed.then_some(supplies.dictionaries)
    })
}

pub(crate) fn line_segmenter(text: &str) -> LineSegmenter {
    if !IS_SUPPLIED {
        return LineSegmenter::new_dictionary(Default::default()).static_to_owned();
    }

    let mut segmenter =
        LineSegmenter::new_for_non_complex_scripts(Default::default()).static_to_owned();
    let _ = segmenter.load_dictionary_unstable(&dictionaries_for(text).unwrap_or_default());
    segmenter
}

impl DataProvider<SegmenterDictionaryExtendedV1> for Dictionaries {
    fn load(
        &self,
        request: DataRequest,
    ) -> Result<DataResponse<SegmenterDictionaryExtendedV1>, DataError> {
        let index = DICTIONARIES
            .iter()
            .position(|(name, _)| *name == request.id.marker_attributes.as_str());
        let dictionary = index
            .and_then(|index| self.0[index])
            .ok_or(DataErrorKind::IdentifierNotFound.into_error())?;

        Ok(DataResponse {
            metadata: Default::default(),
            payload: DataPayload::from_static_ref(dictionary),
        })
    }
}

/// Chinese and Japanese need their dictionary only for words, which the editor finds by itself.
impl DataProvider<SegmenterDictionaryAutoV1> for Dictionaries {
    fn load(&self, _: DataRequest) -> Result<DataResponse<SegmenterDictionaryAutoV1>, DataError> {
        Err(DataErrorKind::IdentifierNotFound.into_error())
    }
}
