//! A world's style sheet: every style and theme, and resolving a node's style from them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::built_in::{self, Shape};
use super::history::{History, MAX_DEFINITIONS};
use super::users::Users;
use super::{States, Style, StyleEdit, Theme, ThemeBase};
use crate::{
    ComponentSet, Entity, GameError, Prefab, Property, Value, World, bail, did_you_mean, one_of,
};

const LONGEST_CHAIN: usize = 64;
const MOST_LOOKS: usize = 40_000;

const SHADED: [Property; 5] = [
    Property::BackgroundColor3,
    Property::OnColor3,
    Property::OffColor3,
    Property::FillColor3,
    Property::TrackColor3,
];

/// The cache key of a resolved style. An empty name means the prefab's style, or the selected theme.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub prefab: Prefab,
    pub shape: Shape,
    pub style: Arc<str>,
    pub theme: Arc<str>,
    pub states: States,
}

/// The final property values that a prefab, a style and its states give a node.
#[derive(Default)]
pub(crate) struct ResolvedStyle {
    pub values: BTreeMap<Property, Value>,
    /// The components that hold `values`, except control components: a style changes appearance, not
    /// behaviour.
    pub components: ComponentSet,
    /// How far a toggle has gone from off, at 0, to on, at 1.
    pub on_share: f32,
}

// `restyled_prefabs` has one bit for each prefab.
const _: () = assert!(Prefab::COUNT <= u64::BITS as usize);

#[derive(Default)]
pub(crate) struct Sheet {
    styles: BTreeMap<Arc<str>, Style>,
    themes: BTreeMap<Arc<str>, Theme>,
    selected: Option<Arc<str>>,
    history: History,
    pub users: Users,
    looks: FxHashMap<Key, Arc<ResolvedStyle>>,
    /// For each style's name, the looks that it was consulted for, whether it was defined or not.
    dependents: FxHashMap<Arc<str>, FxHashSet<Key>>,
    /// Whether `looks` has overflowed, so that nodes may have looks that `dependents` does not list.
    has_lost_track: bool,
    /// A bit for each prefab that the game has defined a style for.
    restyled_prefabs: u64,
    /// Undefined styles (false) and themes (true) that nodes have named, and whether each has been
    /// reported.
    misses: BTreeMap<(bool, Arc<str>), bool>,
}

impl Sheet {
    /// Whether a node of this prefab is styled even when it names no style.
    #[inline]
    pub(super) fn covers(&self, prefab: Prefab) -> bool {
        built_in::covers(prefab) || self.restyled_prefabs & (1 << prefab as u8) != 0
    }

    pub(super) fn look(&mut self, key: Key) -> Arc<ResolvedStyle> {
        if let Some(look) = self.looks.get(&key) {
            return look.clone();
        }

        for (is_theme, name) in [(false, &key.style), (true, &key.theme)] {
            if !name.is_empty()
                && !self.knows(is_theme, name)
                && self.misses.len() < MAX_DEFINITIONS
            {
                self.misses.entry((is_theme, name.clone())).or_default();
            }
        }
        if self.looks.len() == MOST_LOOKS {
            self.forget_looks();
            self.has_lost_track = true;
        }

        let (name, theme) = self.names_in_effect(&key);
        let layers = self.layers(name, theme);
        let parents = layers.iter().filter_map(|style| style.extends.as_deref());
        let consulted: Vec<Arc<str>> = [&*key.style, name]
            .into_iter()
            .chain(parents)
            .map(Arc::from)
            .collect();

        let look = Arc::new(Self::resolve(&key, &layers));
        for name in consulted {
            self.dependents.entry(name).or_default().insert(key.clone());
        }
        self.looks.insert(key, look.clone());
        look
    }

    fn forget_looks(&mut self) {
        self.looks.clear();
        self.dependents.clear();
    }

    /// Forgets the looks that an edit changes, and returns the nodes that have them. `None` stands for all.
    fn invalidate(&mut self, edit: &StyleEdit) -> Option<Vec<Entity>> {
        let keys = match edit {
            StyleEdit::Define(name, _) | StyleEdit::Remove(name)
                if !self.has_lost_track && !is_prefab(name) =>
            {
                Some(self.dependents.remove(name).unwrap_or_default())
            }
            _ => None,
        };
        let Some(keys) = keys.filter(|keys| keys.iter().all(|key| !key.style.is_empty())) else {
            self.forget_looks();
            self.has_lost_track = false;
            return None;
        };

        keys.iter().for_each(|key| drop(self.looks.remove(key)));
        let styles: FxHashSet<_> = keys.iter().map(|key| &key.style).collect();
        let mut nodes: Vec<_> = styles
            .iter()
            .flat_map(|style| self.users.of(style))
            .collect();
        nodes.sort_by_key(|node| node.index());
        Some(nodes)
    }

    /// The style and theme that a key stands for, given which of its names are defined.
    fn names_in_effect<'a>(&'a self, key: &'a Key) -> (&'a str, &'a str) {
        let theme = if self.knows(true, &key.theme) {
            &key.theme
        } else {
            self.selected()
        };
        let name = if self.knows(false, &key.style) {
            &key.style
        } else {
            key.prefab.name()
        };
        (name, theme)
    }

    fn resolve(key: &Key, layers: &[&Style]) -> ResolvedStyle {
        let mut values = BTreeMap::new();
        let states = (0..6).filter(|bit| key.states.bits() & (1 << bit) != 0);
        for state in [None].into_iter().chain(states.map(Some)) {
            let blocks = layers
                .iter()
                .map(|style| state.map_or(&style.base, |bit| &style.states[bit]));

            // A state's Shade affects lower-priority colours, never those that the state sets itself.
            let shade = blocks
                .clone()
                .filter_map(|block| block.shade)
                .next_back()
                .unwrap_or(0.0);
            let (before, after) = if state.is_some() {
                (shade, 0.0)
            } else {
                (0.0, shade)
            };

            apply_shade(&mut values, before);
            values.extend(blocks.flat_map(|block| block.values.iter().cloned()));
            apply_shade(&mut values, after);
        }

        let mut shape = key.shape;
        shape.is_sized |= values.contains_key(&Property::Size);
        for (property, value) in built_in::metrics(key.prefab, shape).values {
            values.entry(property).or_insert(value);
        }

        let components = values.keys().filter_map(|property| property.component());
        ResolvedStyle {
            components: components
                .filter(|&component| {
                    !component.is_marker() && !ComponentSet::of(&[component]).takes_input()
                })
                .collect(),
            values,
            on_share: f32::from(key.states.contains(States::ON)),
        }
    }

    /// Every definition that contributes to a style, following `Extends`, lowest priority first.
    fn layers(&self, name: &str, theme: &str) -> Vec<&Style> {
        let mut layers = Vec::new();
        let mut next = Some(name);

        for _ in 0..LONGEST_CHAIN {
            let Some(name) = next else { break };
            let own: Vec<_> = self.definitions(name, theme).rev().collect();
            next = own.iter().find_map(|style| style.extends.as_deref());
            layers.extend(own);
        }
        layers.reverse();
        layers
    }

    fn definitions(&self, name: &str, theme: &str) -> impl DoubleEndedIterator<Item = &Style> {
        let defined = self.styles.get(name);
        let themed = self
            .themes
            .get(theme)
            .and_then(|theme| theme.styles.get(name));

        // A game's style adds to the built-in style of a prefab, but replaces any other built-in style.
        let is_kept = defined.is_none() || is_prefab(name);
        let built_in = built_in::styles(self.base_of(theme))
            .get(name)
            .filter(|_| is_kept);

        [built_in, defined, themed].into_iter().flatten()
    }

    /// A game's own theme named `pixel` may be older than the built-in one, and keeps the base that it gave.
    fn base_of(&self, theme: &str) -> ThemeBase {
        let defined = self.themes.get(theme).map(|theme| theme.base);

        match ThemeBase::named(theme) {
            Some(ThemeBase::Pixel) => defined.unwrap_or(ThemeBase::Pixel),
            built_in => built_in.or(defined).unwrap_or_default(),
        }
    }

    fn selected(&self) -> &str {
        self.selected.as_deref().unwrap_or(ThemeBase::Dark.name())
    }

    fn names(&self, of_themes: bool) -> Vec<&str> {
        if of_themes {
            let defined = self
                .themes
                .keys()
                .map(|name| &**name)
                .filter(|name| ThemeBase::named(name).is_none());
            return ThemeBase::NAMES.into_iter().chain(defined).collect();
        }

        let themed = self.themes.values().flat_map(|theme| theme.styles.keys());
        let defined = self.styles.keys().chain(themed).map(|name| &**name);
        let prefabs = Prefab::BUILT_IN.iter().map(|prefab| prefab.name());
        defined
            .chain(
                built_in::styles(ThemeBase::Dark)
                    .keys()
                    .copied()
                    .chain(prefabs)
                    .map(|name| -> &str { name }),
            )
            .collect()
    }

    fn knows(&self, is_theme: bool, name: &str) -> bool {
        match is_theme {
            _ if name.is_empty() => false,
            true => ThemeBase::named(name).is_some() || self.themes.contains_key(name),
            false => {
                self.styles.contains_key(name)
                    || built_in::styles(ThemeBase::Dark).contains_key(name)
                    || is_prefab(name)
                    || self
                        .themes
                        .values()
                        .any(|theme| theme.styles.contains_key(name))
            }
        }
    }

    fn explain_miss(&self, is_theme: bool, name: &str) -> String {
        let names = self.names(is_theme);
        match is_theme {
            true => format!("no theme {name:.64}; there is {}", one_of(&names)),
            false => format!("no style {name:.64}{}", did_you_mean(name, names)),
        }
    }

    /// Checks that a style's `Extends` chain is defined, acyclic and not too long. `siblings` are the
    /// styles being defined with it, in `theme`.
    fn check_extends(
        &self,
        name: &str,
        style: &Style,
        siblings: &Theme,
        theme: &str,
    ) -> Result<(), GameError> {
        let mut chain = vec![name];
        let mut next = style.extends.as_deref();

        while let Some(parent) = next {
            let is_cycle = chain.contains(&parent);
            chain.push(parent);
            if is_cycle {
                bail!(
                    "styles cannot extend one another in a cycle: {}",
                    chain.join(" -> ")
                );
            }
            if chain.len() > LONGEST_CHAIN {
                bail!("a chain of Extends is limited to 64 styles");
            }

            let sibling = siblings.styles.get(parent);
            if sibling.is_none() && !self.knows(false, parent) {
                bail!(
                    "{name} extends a style that is not defined: {}",
                    self.explain_miss(false, parent)
                );
            }
            let mut definitions = self.definitions(parent, theme).chain(sibling).rev();
            next = definitions.find_map(|style| style.extends.as_deref());
        }
        Ok(())
    }

    fn apply(&mut self, edit: StyleEdit) {
        // A new theme can only add to the restyled prefabs, so the other themes need no search.
        if let StyleEdit::DefineTheme(name, theme) = &edit
            && !self.themes.contains_key(name)
        {
            self.restyled_prefabs |= prefabs_in(&theme.styles);
            self.themes.insert(name.clone(), theme.clone());
            return;
        }
        match edit {
            StyleEdit::Define(name, style) => drop(self.styles.insert(name, *style)),
            StyleEdit::DefineTheme(name, theme) => drop(self.themes.insert(name, theme)),
            StyleEdit::Select(name) => self.selected = Some(name),
            StyleEdit::Remove(name) => drop(self.styles.remove(&name)),
            StyleEdit::RemoveTheme(name) => drop(self.themes.remove(&name)),
        }

        let tables = self
            .themes
            .values()
            .map(|theme| &theme.styles)
            .chain([&self.styles]);
        self.restyled_prefabs = tables.fold(0, |bits, styles| bits | prefabs_in(styles));
    }
}

/// A bit for each prefab that one of `styles` is named after.
fn prefabs_in(styles: &BTreeMap<Arc<str>, Style>) -> u64 {
    let named = Prefab::BUILT_IN
        .iter()
        .filter(|prefab| styles.contains_key(prefab.name()));
    named.map(|&prefab| 1 << prefab as u8).sum()
}

fn is_prefab(name: &str) -> bool {
    Prefab::BUILT_IN.iter().any(|prefab| prefab.name() == name)
}

fn apply_shade(values: &mut BTreeMap<Property, Value>, shade: f32) {
    let extreme = if shade > 0.0 { Vec3::ONE } else { Vec3::ZERO };

    for property in SHADED.iter().filter(|_| shade != 0.0) {
        if let Some(Value::Vector(color)) = values.get_mut(property) {
            *color = color.lerp(extreme, shade.abs());
        }
    }
}

impl World {
    /// Refuses an edit that names a style or theme that does not exist, or that makes a cycle.
    pub fn check_style_names(&self, edit: &StyleEdit) -> Result<(), GameError> {
        let sheet = &self.sheet;
        match edit {
            StyleEdit::Define(name, style) => {
                sheet.check_extends(name, style, &Theme::default(), "")
            }
            StyleEdit::DefineTheme(_, theme) => (theme.styles.iter())
                .try_for_each(|(name, style)| sheet.check_extends(name, style, theme, "")),
            StyleEdit::Remove(_) | StyleEdit::RemoveTheme(_) => Ok(()),
            StyleEdit::Select(name) if sheet.knows(true, name) => Ok(()),
            StyleEdit::Select(name) => bail!("{}", sheet.explain_miss(true, name)),
        }
    }

    /// Applies an edit and restyles the nodes that it may affect. Only nodes whose values change are marked dirty.
    pub fn edit_styles(&mut self, edit: StyleEdit) -> Result<(), GameError> {
        match &edit {
            StyleEdit::Define(_, style) => style.check()?,
            StyleEdit::DefineTheme(_, theme) => theme.styles.values().try_for_each(Style::check)?,
            StyleEdit::Select(name)
                if **name == *self.theme() && self.side() == crate::Side::Client =>
            {
                return Ok(());
            }
            StyleEdit::Select(_) | StyleEdit::Remove(_) | StyleEdit::RemoveTheme(_) => {}
        }
        self.sheet.history.record(&edit)?;

        let affected = self.sheet.invalidate(&edit);
        self.sheet.apply(edit);
        for entity in affected.unwrap_or_else(|| {
            self.nodes
                .iter()
                .flatten()
                .map(|node| node.entity)
                .collect()
        }) {
            self.restyle(entity);
        }
        Ok(())
    }

    /// A counter that increases with each style edit.
    pub fn style_revision(&self) -> u64 {
        self.sheet.history.revision
    }

    pub fn style_edits_since(&self, revision: u64) -> impl Iterator<Item = &StyleEdit> {
        self.sheet.history.since(revision)
    }

    /// Every style's name, in alphabetical order.
    pub fn style_names(&self) -> BTreeSet<&str> {
        self.sheet.names(false).into_iter().collect()
    }

    pub fn theme_names(&self) -> Vec<&str> {
        self.sheet.names(true)
    }

    /// The game's own definitions in a theme. A built-in theme may have none.
    pub fn theme_definition(&self, name: &str) -> Result<Theme, GameError> {
        if !self.sheet.knows(true, name) {
            bail!("{}", self.sheet.explain_miss(true, name));
        }

        Ok(Theme {
            base: self.sheet.base_of(name),
            ..self.sheet.themes.get(name).cloned().unwrap_or_default()
        })
    }

    /// The default theme, for nodes that neither set nor inherit a `Theme`.
    pub fn theme(&self) -> &str {
        self.sheet.selected()
    }

    pub fn theme_base(&self) -> ThemeBase {
        self.sheet.base_of(self.theme())
    }

    /// Takes a warning for each undefined style or theme that a node names. Each is reported once.
    pub fn take_style_warnings(&mut self) -> Vec<String> {
        let unsaid = self.sheet.misses.iter_mut().filter_map(|(miss, is_said)| {
            (!std::mem::replace(is_said, true)).then(|| miss.clone())
        });
        let unsaid: Vec<_> = unsaid.collect();

        (unsaid
            .into_iter()
            .filter(|(is_theme, name)| !self.sheet.knows(*is_theme, name)))
        .map(|(is_theme, name)| self.sheet.explain_miss(is_theme, &name))
        .collect()
    }

    /// The base value that `style` gives `property` in `entity`'s theme.
    pub(super) fn style_value(
        &self,
        entity: Entity,
        style: &str,
        property: Property,
    ) -> Option<Value> {
        let theme = self
            .node(entity)?
            .styling
            .theme
            .as_deref()
            .filter(|theme| self.sheet.knows(true, theme));
        let layers = self.sheet.layers(style, theme.unwrap_or(self.theme()));
        let mut values = layers.iter().rev().flat_map(|style| &style.base.values);

        values
            .find(|&&(other, _)| other == property)
            .map(|(_, value)| value.clone())
    }
}
