//! Shapes a string into a paragraph.

use std::sync::Arc;

use parley::{FontFamily, Language, Layout, LayoutContext, OverflowWrap, StyleProperty};
use unicode_segmentation::UnicodeSegmentation;

use crate::fonts::{Choice, Fonts};
use crate::long_runs::Separators;
use crate::paragraph::Shaped;
use crate::runs::{self, FILLER_SIZE, PlacedRun};
use crate::{FontFile, Paragraph, Run, supplies};

/// Requests the colour emoji form of the character before it, even if a text font has that character.
const EMOJI_SELECTOR: char = '\u{FE0F}';

#[derive(Clone, Debug, PartialEq)]
pub struct TextStyle {
    /// The name given to [`Shaper::add_font`]. An unknown name selects the built-in font.
    pub font: Arc<str>,
    pub bold: bool,
    pub italic: bool,
    /// The em size, in layout pixels.
    pub size: f32,
    /// A multiple of `size`.
    pub line_height: f32,
    pub max_lines: usize,
    /// Whether truncated text ends in an ellipsis.
    pub has_ellipsis: bool,
    pub letter_spacing: f32,
    /// The stretches that differ from the rest, in order.
    pub runs: Vec<Run>,
}

/// Shapes text. It starts with only the built-in font.
#[derive(Default)]
pub struct Shaper {
    fonts: Fonts,
    scratch: LayoutContext<()>,
    language: Option<Language>,
    has_system_fonts: bool,
    /// How many of the supplied fonts it has.
    supplied_fonts: usize,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            font: Arc::default(),
            bold: false,
            italic: false,
            size: 14.0,
            line_height: 1.2,
            max_lines: usize::MAX,
            has_ellipsis: false,
            letter_spacing: 0.0,
            runs: Vec::new(),
        }
    }
}

impl Shaper {
    /// Registers a font under `name`. It also becomes a fallback for every other font.
    pub fn add_font(&mut self, name: &str, file: &FontFile) {
        self.fonts.add(name, file);
    }

    /// Adds the system's fonts as the last fallbacks. Listing them takes tens of milliseconds.
    pub fn add_system_fonts(&mut self) {
        self.fonts.context.collection.load_system_fonts();
        self.has_system_fonts = true;
    }

    /// Sets the language, which selects the Chinese, Japanese or Korean form of shared characters.
    pub fn set_language(&mut self, tag: &str) {
        self.language = Language::parse(tag).ok();
    }

    pub fn shape(&mut self, text: Arc<str>, style: TextStyle) -> Paragraph {
        if supplies::IS_SUPPLIED && self.has_system_fonts {
            for file in supplies::fonts_after(self.supplied_fonts) {
                self.fonts.add_fallback(&file);
                self.supplied_fonts += 1;
            }
        }

        let choice = self.fonts.choose(&style);
        // Fonts have no glyphs for tabs and other controls. A space is one byte too, so positions hold.
        let mut drawn = text.replace(
            |c: char| c.is_ascii_control() && !matches!(c, '\n' | '\r'),
            " ",
        );

        let runs = runs::place(&style.runs, &mut drawn);
        let separators = Separators::insert(&mut drawn);
        let body = self.lay_out(&drawn, &style, &choice, runs, separators);
        let ellipsis = style.has_ellipsis.then(|| {
            Box::new(self.lay_out("…", &style, &choice, Vec::new(), Separators::default()))
        });

        Paragraph::new(text, style, choice.metrics, body, ellipsis)
    }

    fn lay_out(
        &mut self,
        text: &str,
        style: &TextStyle,
        choice: &Choice,
        runs: Vec<PlacedRun>,
        separators: Separators,
    ) -> Shaped {
        let choose = |PlacedRun { run, .. }: &PlacedRun| {
            self.fonts.choose(&TextStyle {
                font: style.font.clone(),
                bold: run.bold,
                italic: run.italic,
                ..TextStyle::default()
            })
        };
        let choices: Vec<_> = runs.iter().map(choose).collect();
        let dictionaries = supplies::dictionaries_for(text);
        let mut builder = self
            .scratch
            .ranged_builder(&mut self.fonts.context, text, 1.0, false);
        builder.set_dictionary_provider(dictionaries.as_ref().map(|all| all as _));
        for property in [
            StyleProperty::FontFamily(FontFamily::List((&choice.families[..]).into())),
            StyleProperty::FontSize(style.size),
            StyleProperty::LetterSpacing(style.letter_spacing),
            StyleProperty::FontWidth(choice.attributes.width),
            StyleProperty::FontStyle(choice.attributes.style),
            StyleProperty::FontWeight(choice.attributes.weight),
            StyleProperty::Locale(self.language.filter(|_| !self.has_system_fonts)),
            StyleProperty::OverflowWrap(OverflowWrap::BreakWord),
        ] {
            builder.push_default(property);
        }

        for (PlacedRun { bytes, run }, choice) in runs.iter().zip(&choices) {
            let (size, spacing) = match run.image_aspect {
                Some(aspect) => (
                    FILLER_SIZE,
                    aspect * run.size * style.line_height / bytes.len() as f32,
                ),
                None => (run.size, style.letter_spacing),
            };

            for property in [
                StyleProperty::FontFamily(FontFamily::List((&choice.families[..]).into())),
                StyleProperty::FontSize(size),
                StyleProperty::LetterSpacing(spacing),
                StyleProperty::FontStyle(choice.attributes.style),
                StyleProperty::FontWeight(choice.attributes.weight),
            ] {
                builder.push(
                    property,
                    separators.to_shaped(bytes.start)..separators.to_shaped(bytes.end),
                );
            }
        }

        // As in CSS, letters that join are not spaced out. An image's fillers are never such letters.
        let joining = if style.letter_spacing == 0.0 {
            ""
        } else {
            text
        }
        .match_indices(is_cursive);
        for (start, letter) in joining {
            builder.push(
                StyleProperty::LetterSpacing(0.0),
                start..start + letter.len(),
            );
        }

        // A locale makes fontique query the system for each run, so set one only if it picks the font.
        let han_language = self
            .language
            .filter(|language| matches!(language.language(), "zh" | "ja" | "ko"));
        for range in specialist_ranges(text) {
            builder.push(StyleProperty::Locale(han_language), range.clone());
            builder.push(
                StyleProperty::FontFamily(FontFamily::List(
                    (&choice.specialist_families[..]).into(),
                )),
                range,
            );
        }
        if text.contains(EMOJI_SELECTOR) {
            for (start, emoji) in text
                .grapheme_indices(true)
                .filter(|(_, grapheme)| grapheme.contains(EMOJI_SELECTOR))
            {
                let families = FontFamily::List((&choice.emoji_families[..]).into());
                builder.push(
                    StyleProperty::FontFamily(families),
                    start..start + emoji.len(),
                );
            }
        }

        let mut layout: Layout<()> = builder.build(text);
        layout.break_all_lines(None);

        let is_ascii = text.is_ascii();
        let (mut faces, mut is_complete) = (Vec::new(), !text.contains(EMOJI_SELECTOR));
        for run in layout.lines().flat_map(|line| line.runs()) {
            let face = self.fonts.face(run.font(), run.synthesis());
            if !faces.iter().any(|other| Arc::ptr_eq(other, &face)) {
                faces.push(face);
            }

            // The built-in font has all of ASCII.
            let clusters = run
                .clusters()
                .take_while(|_| !is_ascii)
                .filter(|cluster| !cluster.is_hard_line_break());
            for cluster in clusters.filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0)) {
                is_complete = false;
                if supplies::IS_SUPPLIED && self.has_system_fonts {
                    supplies::want_characters(&text[cluster.text_range()]);
                }
            }
        }
        Shaped {
            layout,
            faces,
            is_complete,
            separators,
            runs,
        }
    }
}

/// Arabic, Syriac, N'Ko, Mandaic and Mongolian.
fn is_cursive(character: char) -> bool {
    matches!(character, '\u{600}'..='\u{77F}' | '\u{7C0}'..='\u{7FF}' | '\u{840}'..='\u{8FF}' | '\u{1800}'..='\u{18AF}' | '\u{FB50}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}

/// The byte ranges that need a specialised system font: Chinese, Japanese, Korean and emoji.
fn specialist_ranges(text: &str) -> Vec<std::ops::Range<usize>> {
    let is_special = |character| matches!(character, '\u{2E80}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7FF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FFEF}' | '\u{1F000}'..='\u{3FFFF}');
    if text.is_ascii() {
        return Vec::new();
    }

    let mut ranges: Vec<std::ops::Range<usize>> = Vec::new();

    for (start, grapheme) in text
        .grapheme_indices(true)
        .filter(|(_, grapheme)| grapheme.contains(is_special))
    {
        let end = start + grapheme.len();
        match ranges.last_mut().filter(|last| last.end == start) {
            Some(last) => last.end = end,
            None => ranges.push(start..end),
        }
    }
    ranges
}
