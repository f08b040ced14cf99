//! The fonts that text can be set in, and the order in which they are tried.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use parley::fontique::{
    Attributes, Blob, Collection, CollectionOptions, FontInfoOverride, SourceCache, Synthesis,
};
use parley::{FontContext, FontData, FontFamilyName, FontStyle, FontWeight, GenericFamily};

use crate::{Face, FaceMetrics, TextStyle};

/// Inter. The build script bakes glyphs of the first two.
pub(crate) static BUILT_IN: [&[u8]; 4] = [
    include_bytes!("../fonts/Inter-Regular.otf"),
    include_bytes!("../fonts/Inter-Bold.otf"),
    include_bytes!("../fonts/Inter-Italic.otf"),
    include_bytes!("../fonts/Inter-BoldItalic.otf"),
];
const BUILT_IN_FAMILY: &str = "built-in";

/// A TrueType or OpenType file, or a collection of them.
#[derive(Clone)]
pub struct FontFile {
    bytes: Blob<u8>,
    has_colors: bool,
}

/// A game's font file, registered twice: as a family by itself, and in the family that it names.
struct GameFont {
    alone: String,
    family: String,
    attributes: Attributes,
    has_colors: bool,
}

/// The fallback lists, attributes and metrics that a font name, bold and italic resolve to.
pub(crate) struct Choice {
    pub families: Vec<FontFamilyName<'static>>,
    /// `families` without the system's sans-serif, so that its emoji or language-specific font is chosen.
    pub specialist_families: Vec<FontFamilyName<'static>>,
    /// The families for a character that has the emoji variation selector.
    pub emoji_families: Vec<FontFamilyName<'static>>,
    pub attributes: Attributes,
    pub metrics: FaceMetrics,
}

pub(crate) struct Fonts {
    pub context: FontContext,
    built_in: [u64; 4],
    games: BTreeMap<String, GameFont>,
    /// The families that stand in for the system's, in a page.
    fallbacks: Vec<String>,
    choices: HashMap<(Arc<str>, bool, bool), Arc<Choice>>,
    faces: Vec<Arc<Face>>,
}

impl FontFile {
    pub fn parse(bytes: Vec<u8>) -> Option<Self> {
        let has_colors = crate::face::has_colors(&ttf_parser::Face::parse(&bytes, 0).ok()?);

        Some(Self {
            bytes: bytes.into(),
            has_colors,
        })
    }
}

impl Default for Fonts {
    fn default() -> Self {
        let mut collection = Collection::new(CollectionOptions {
            shared: false,
            system_fonts: false,
        });
        let built_in = BUILT_IN.map(|file| {
            let bytes = Blob::new(Arc::new(file));
            collection.register_fonts(bytes.clone(), Some(named(BUILT_IN_FAMILY)));
            bytes.id()
        });

        Self {
            context: FontContext {
                collection,
                source_cache: SourceCache::default(),
            },
            built_in,
            games: BTreeMap::new(),
            fallbacks: Vec::new(),
            choices: HashMap::new(),
            faces: Vec::new(),
        }
    }
}

impl Fonts {
    pub(crate) fn add(&mut self, name: &str, file: &FontFile) -> Option<()> {
        let (collection, alone) = (
            &mut self.context.collection,
            format!("file {}", self.games.len()),
        );
        let (_, fonts) = collection
            .register_fonts(file.bytes.clone(), Some(named(&alone)))
            .into_iter()
            .next()?;
        let family = collection
            .register_fonts(file.bytes.clone(), None)
            .first()
            .and_then(|(id, _)| collection.family_name(*id));
        let (family, font) = (family.unwrap_or(&alone).to_owned(), fonts.first()?);

        // A variable font's default may be its thinnest.
        let weight = if font.has_weight_axis() {
            FontWeight::NORMAL
        } else {
            font.weight()
        };
        let attributes = Attributes::new(font.width(), font.style(), weight);

        self.games.insert(
            name.to_owned(),
            GameFont {
                alone,
                family,
                attributes,
                has_colors: file.has_colors,
            },
        );
        self.choices.clear();
        Some(())
    }

    pub(crate) fn add_fallback(&mut self, file: &FontFile) {
        let name = self
            .fallbacks
            .push_mut(format!("fallback {}", self.fallbacks.len()));

        self.context
            .collection
            .register_fonts(file.bytes.clone(), Some(named(name)));
        self.choices.clear();
    }

    pub(crate) fn choose(&mut self, style: &TextStyle) -> Arc<Choice> {
        let name = Some(&style.font).filter(|name| self.games.contains_key(&***name));
        let key = (name.cloned().unwrap_or_default(), style.bold, style.italic);

        if let Some(choice) = self.choices.get(&key) {
            return choice.clone();
        }
        let choice = Arc::new(self.resolve_choice(style));
        self.choices.insert(key, choice.clone());
        choice
    }

    pub(crate) fn face(&mut self, font: &FontData, synthesis: Synthesis) -> Arc<Face> {
        if let Some(face) = self.faces.iter().find(|face| face.is(font, synthesis)) {
            return face.clone();
        }

        let built_in = self
            .built_in
            .iter()
            .position(|&id| id == font.data.id())
            .filter(|_| !synthesis.any());
        self.faces
            .push_mut(Arc::new(Face::new(font.clone(), synthesis, built_in)))
            .clone()
    }

    fn resolve_choice(&mut self, style: &TextStyle) -> Choice {
        let own = self.games.get(&*style.font);
        let mut attributes = own.map(|font| font.attributes).unwrap_or_default();
        if style.bold {
            attributes.weight =
                FontWeight::new(attributes.weight.value().max(FontWeight::BOLD.value()));
        }
        if style.italic {
            attributes.style = FontStyle::Italic;
        }

        let first = own.map_or(BUILT_IN_FAMILY, |font| {
            if font.attributes == attributes {
                &font.alone
            } else {
                &font.family
            }
        });
        let others = self.games.values().map(|font| &*font.family);
        // List each file by itself too: two may share a family and style, as in a font split by script.
        let names = [first]
            .into_iter()
            .chain(others)
            .chain(self.games.values().map(|font| &*font.alone))
            .chain([BUILT_IN_FAMILY])
            .chain(self.fallbacks.iter().map(String::as_str));
        let mut specialist_families: Vec<_> = names.map(family).collect();
        let systems = [GenericFamily::SansSerif, GenericFamily::Emoji].map(FontFamilyName::Generic);
        let families: Vec<_> = specialist_families.iter().cloned().chain(systems).collect();
        specialist_families.push(FontFamilyName::Generic(GenericFamily::Emoji));

        let colored = self
            .games
            .values()
            .filter(|font| font.has_colors)
            .map(|font| family(&font.alone));
        let emoji_families = colored
            .chain([FontFamilyName::Generic(GenericFamily::Emoji)])
            .chain(families.iter().cloned())
            .collect();

        let mut query = self
            .context
            .collection
            .query(&mut self.context.source_cache);
        query.set_families([first]);
        query.set_attributes(attributes);
        let metrics = query
            .first_available_font()
            .and_then(|font| FaceMetrics::read(font.blob.data(), font.index));

        Choice {
            families,
            specialist_families,
            emoji_families,
            attributes,
            metrics: metrics.unwrap_or_default(),
        }
    }
}

fn named(family: &str) -> FontInfoOverride<'_> {
    FontInfoOverride {
        family_name: Some(family),
        ..FontInfoOverride::default()
    }
}

fn family(name: &str) -> FontFamilyName<'static> {
    FontFamilyName::Named(name.to_owned().into())
}
