//! One client's UI: its state, and the passes in their order.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use marquee_content::{Files, GamePath};
use marquee_draw::Panels;
use rustc_hash::{FxHashMap, FxHashSet};

use marquee_world::components::{UIImage, UIRoot};
use marquee_world::{
    Aspects, BriefChange, Changes, Clock, Component, Entity, Invalidates, Rect, Seconds, World,
};

use crate::batch::Batch;
use crate::controls::{Edit, OpenList, PrivateClipboard};
use crate::focus::Focus;
use crate::hit::HitTester;
use crate::layout::{Item, Layout};
use crate::pointer::Pointer;
use crate::rebuild::Rebuild;
use crate::route::{Gesture, Scrollable};
use crate::saved_state::SavedNodeState;
use crate::span::Span;
use crate::texts::Texts;
use crate::tree::{NodeId, Tree};
use crate::{Clipboard, Preview, ShellShortcut, Work};

/// This many roots are all visited by each layout, which needs no allocation.
const FEW_ROOTS: usize = 32;

/// The window, as the UI sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The size in layout pixels.
    pub size: Vec2,
    /// Physical pixels to a layout pixel.
    pub scale: f32,
}

impl Viewport {
    pub fn physical_size(self) -> UVec2 {
        (self.size * self.scale).round().as_uvec2()
    }

    /// Layout pixels to one unit of a root's subtree.
    pub(crate) fn zoom(self, world: &World, root: Entity) -> f32 {
        let design = world
            .component::<UIRoot>(root)
            .map_or(Vec2::ZERO, |component| component.design_size);
        let ratios = Vec2::select(design.cmpgt(Vec2::ZERO), self.size / design, Vec2::INFINITY);

        Some(ratios.min_element())
            .filter(|zoom| zoom.is_normal())
            .unwrap_or(1.0)
    }
}

pub struct Ui {
    pub(crate) window: Viewport,
    /// The UI scale. Like a browser's zoom, it makes layout pixels larger and fewer.
    scale: f32,
    pub(crate) preview: Option<Preview>,
    /// The window with `scale` or `preview` applied.
    pub(crate) viewport: Viewport,
    pub(crate) clock: Clock,
    /// The tree has changed since the last layout.
    has_rebuilt: bool,
    /// The only roots under which anything has changed, where that is known and they are few among many.
    stale_roots: Option<Vec<NodeId>>,
    /// Something outside the journal has changed, such as the window.
    pub(crate) needs_layout: bool,
    changes: Changes<BriefChange>,
    pub(crate) tree: Tree,
    pub(crate) rebuild: Rebuild,
    layout_passes: u32,
    line: Vec<Item>,
    pub(crate) texts: Texts,
    /// The images that nodes have named since the last painting, to be checked even if they are not shown.
    pub(crate) named_images: FxHashSet<Arc<str>>,
    pub(crate) batch: Batch,
    pub(crate) panels: Option<Panels>,
    pub(crate) are_panels_stale: bool,
    pub(crate) pins: crate::pins::Pins,
    pub(crate) work: Work,
    /// How many subtrees the depth and node limits cut. None if the tree has changed since the count.
    cuts: Option<usize>,
    /// Whether a cut has been reported: of too many nodes, and of any other kind.
    cuts_reported: [bool; 2],
    /// Incremented whenever the accessibility tree may have changed.
    pub(crate) revision: u64,

    pub(crate) now: Seconds,
    pub(crate) pointer: Pointer,
    /// The other fingers that hold a node, by their IDs. 0 is the pointer, while one of them stands in for it.
    pub(crate) fingers: Vec<(u64, Pointer)>,
    pub(crate) focus: Focus,
    pub(crate) gesture: Option<Gesture>,
    /// What rounding took off the last scroll.
    pub(crate) unscrolled: Option<(Scrollable, Vec2)>,
    /// The frame that the wheel has set gliding, and how far it has left to go.
    pub(crate) glide: Option<(Entity, Vec2)>,
    /// The node and index of the link that was last chosen.
    pub(crate) link: Option<(Entity, usize)>,
    /// How far they reach in from each edge, in the window's own pixels.
    pub(crate) notches: Rect,
    pub(crate) list: Option<OpenList>,
    pub(crate) edit: Option<Edit>,
    pub(crate) clipboard: Box<dyn Clipboard>,
    pub(crate) shortcut: Option<ShellShortcut>,
    pub(crate) last_click: Option<(Entity, Seconds)>,
    pub(crate) activated_this_frame: Vec<Entity>,
    /// The nodes that the world knows to be focused, hovered, pressed and dragged.
    pub(crate) in_states: Vec<(Entity, marquee_world::States)>,
    /// The node that has the focus ring in the draw list.
    pub(crate) ringed: Option<Entity>,
    /// What the player last left in each text box.
    pub(crate) typed: FxHashMap<Entity, Arc<str>>,
    pub(crate) saved_states: Vec<SavedNodeState>,
}

impl Ui {
    pub fn new(viewport: Viewport, clock: Clock) -> Self {
        Self {
            window: viewport,
            scale: 1.0,
            preview: None,
            viewport,
            clock,
            has_rebuilt: false,
            stale_roots: None,
            needs_layout: true,
            changes: Changes::default(),
            tree: Tree::default(),
            rebuild: Rebuild::new(),
            layout_passes: 0,
            line: Vec::new(),
            texts: Texts::default(),

            named_images: FxHashSet::default(),
            batch: Batch::default(),
            panels: None,
            are_panels_stale: false,
            pins: Default::default(),
            work: Work::default(),
            cuts: None,
            cuts_reported: [false; 2],
            revision: 0,
            now: Seconds::default(),
            pointer: Pointer::default(),
            fingers: Vec::new(),
            focus: Focus::default(),
            gesture: None,
            unscrolled: None,
            glide: None,
            link: None,
            notches: Rect::ZERO,
            list: None,
            edit: None,
            clipboard: Box::<PrivateClipboard>::default(),
            shortcut: None,
            last_click: None,
            activated_this_frame: Vec::new(),
            in_states: Vec::new(),
            ringed: None,
            typed: FxHashMap::default(),
            saved_states: Vec::new(),
        }
    }

    /// Keeps the system's fonts out of the UI, since they differ from one machine to the next.
    pub fn ignore_system_fonts(&mut self) {
        self.texts.fonts.ignores_system_fonts = true;
    }

    /// The size that roots are laid out to, in layout pixels.
    pub fn size(&self) -> Vec2 {
        self.viewport.size
    }

    pub fn set_max_nodes(&mut self, world: &mut World, max_nodes: usize) {
        if self.rebuild.max_nodes != max_nodes {
            self.settle(world);
            self.rebuild.set_max_nodes(&mut self.tree, world, max_nodes);
            (self.needs_layout, self.are_panels_stale, self.cuts) = (true, true, None);
        }
    }

    /// Swaps in place the fonts that have changed.
    pub fn reload_fonts(&mut self, world: &World, files: &Arc<Files>, changed: &[GamePath]) {
        if self.texts.fonts.follow_files(files.clone(), changed) {
            self.texts.forget_all();
            for entity in world.holders(Component::UITextSource) {
                self.invalidate(world, entity, Invalidates::TEXT);
            }
        }
    }

    /// Shapes again the text that a newly supplied font or dictionary could change.
    pub fn follow_supplies(&mut self, world: &World) {
        let revision = marquee_text::supplies::revision();
        if std::mem::replace(&mut self.texts.supplies_revision, revision) == revision {
            return;
        }

        for entity in world.holders(Component::UITextSource) {
            if self.texts.forget_unless_ascii(entity) {
                self.invalidate(world, entity, Invalidates::TEXT);
            }
        }
    }

    /// Rebuilds and lays out whatever is stale. It fires no signal.
    #[inline]
    pub fn settle(&mut self, world: &mut World) {
        self.read_journal(world);
        self.lay_out_if_stale(world);
    }

    /// The first half of [`Self::settle`], after which [`Self::panel_roots`] is up to date.
    #[inline]
    pub fn read_journal(&mut self, world: &mut World) {
        if world.has_changes() || self.needs_layout && self.tree.roots.is_empty() {
            self.rebuild(world);
            (self.has_rebuilt, self.are_panels_stale) = (true, true);
        }
    }

    #[inline]
    pub(crate) fn lay_out_if_stale(&mut self, world: &World) {
        if std::mem::take(&mut self.has_rebuilt) || self.needs_layout {
            self.lay_out(world);
        }
    }

    /// The smaller window that the editor shows the game in.
    pub fn preview(&self) -> Option<Preview> {
        self.preview
    }

    /// Shapes text that is no node's, in the fonts that nodes have.
    pub fn shape(&mut self, world: &World, text: Arc<str>, size: f32) -> marquee_text::Paragraph {
        let mut paragraph = self.texts.fonts.shape(
            text,
            marquee_text::TextStyle {
                size,
                ..Default::default()
            },
            world.language(),
        );

        paragraph.fit(None, Vec2::INFINITY);
        paragraph
    }

    /// The window's viewport, before the UI scale is applied.
    pub fn window(&self) -> Viewport {
        self.window
    }

    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn set_scale(&mut self, scale: f32) {
        let old = std::mem::replace(&mut self.scale, scale);

        self.pointer.position = self.pointer.position.map(|position| position * old / scale);
        self.resize(self.window);
    }

    /// Replaces the default clipboard, which is private to this UI.
    pub fn set_clipboard(&mut self, clipboard: Box<dyn Clipboard>) {
        self.clipboard = clipboard;
    }

    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        &mut *self.clipboard
    }

    /// The hit pass: updates focus, hover and capture after any change, and queues their signals.
    pub fn hit(&mut self, world: &mut World) {
        self.settle(world);
        if !std::mem::take(&mut self.tree.needs_hit) {
            return;
        }

        let started = self.clock.now();
        self.revision += 1;

        // Focus goes first: a modal decides what the pointer can reach, and a move may scroll.
        self.follow_focus(world);
        self.settle(world);
        self.follow_pointer(world);
        self.sync_style_states(world);
        self.work.hit += self.clock.since(started);
    }

    /// What the passes have done since this was last cleared.
    pub fn work_mut(&mut self) -> &mut Work {
        &mut self.work
    }

    /// Takes the warnings for the game's author. Each is reported once.
    pub fn take_warnings(&mut self, world: &mut World) -> Vec<String> {
        let mut warnings = std::mem::take(&mut self.texts.fonts.warnings);

        warnings.extend(world.take_style_warnings());

        let cuts = *(self.cuts).get_or_insert_with(|| self.rebuild.count_cuts(&self.tree, world));
        let is_reported = &mut self.cuts_reported[usize::from(!self.rebuild.is_full())];
        if cuts > 0 && !std::mem::replace(is_reported, true) {
            let nodes = self.rebuild.room();
            warnings.push(format!(
                "ui sync cut {cuts} subtrees: the UI holds 64 levels and {nodes} visible nodes, and no \
                 root inside another; max_nodes under [ui] in game.toml makes room for more"
            ));
        }

        warnings
    }

    pub(crate) fn hit_tester<'a>(&'a self, world: &'a World) -> HitTester<'a> {
        HitTester {
            tree: &self.tree,
            scope: self.scope(),
            pins: &self.pins,
            panels: self.panels.as_ref(),
            world,
            viewport: self.viewport,
        }
    }

    /// Whether an entity is an enabled control that the player can reach.
    pub(crate) fn takes_input(&self, world: &World, entity: Entity) -> bool {
        let is_in_scope = self
            .tree
            .find(entity)
            .is_some_and(|id| self.hit_tester(world).is_in_scope(id));
        is_in_scope && world.components(entity).takes_input() && !world.is_disabled(entity)
    }

    pub(crate) fn resize(&mut self, window: Viewport) {
        let whole = (window.size / self.scale, self.scale);
        let (size, zoom) = self
            .preview
            .map_or(whole, |preview| (preview.size, preview.zoom));

        self.viewport = Viewport {
            size,
            scale: window.scale * zoom,
        };
        (self.window, self.needs_layout, self.are_panels_stale) = (window, true, true);
    }

    /// Marks a node stale for a change to the UI's own state, which is not in the world's journal.
    pub(crate) fn invalidate(&mut self, world: &World, entity: Entity, work: Invalidates) {
        if let Some(id) = self.tree.find(entity) {
            invalidate(&mut self.tree, world, id, Aspects::empty(), work);
            self.needs_layout |= work.contains(Invalidates::TEXT);
        }
    }

    fn rebuild(&mut self, world: &mut World) {
        let started = self.clock.now();
        world.take_brief_changes(&mut self.changes);

        for &entity in &self.changes.deleted {
            self.texts.forget(entity);
            self.typed.remove(&entity);
        }

        let reshapes = Invalidates::TREE | Invalidates::ORDER;
        let mut entries = self.changes.changed.iter().map(|(_, change)| change);

        if self.tree.roots.is_empty()
            || !self.changes.deleted.is_empty()
            || entries.any(|change| change.invalidates.intersects(reshapes))
        {
            self.rebuild.run(&mut self.tree, world, &self.changes);
            self.work.nodes_rebuilt += std::mem::take(&mut self.rebuild.visits);
            self.cuts = None;
        }

        for &(entity, change) in &self.changes.changed {
            if change.names_image
                && let Some(component) = world.component::<UIImage>(entity)
            {
                self.named_images.insert(component.image.clone());
            }

            // A node that has just been added is already entirely stale.
            if let Some(id) = self
                .tree
                .find(entity)
                .filter(|_| !change.invalidates.contains(Invalidates::TREE))
            {
                invalidate(
                    &mut self.tree,
                    world,
                    id,
                    change.aspects,
                    change.invalidates,
                );
            }
        }

        let is_local = !std::mem::take(&mut self.rebuild.has_removed)
            && !self.has_rebuilt
            && self.changes.changed.len() < self.tree.roots.len().saturating_sub(FEW_ROOTS) / 2;
        self.stale_roots = is_local.then(|| {
            let root_of = |&(entity, _): &_| self.tree.lineage(self.tree.find(entity)?).last();
            self.changes.changed.iter().filter_map(root_of).collect()
        });

        self.work.rebuild += self.clock.since(started);
    }

    fn lay_out(&mut self, world: &World) {
        let started = self.clock.now();
        self.layout_passes = self.layout_passes.wrapping_add(1);
        self.pad_roots(world);

        let mut layout = Layout {
            tree: &mut self.tree,
            world,
            texts: &mut self.texts,
            pass: self.layout_passes,
            visits: 0,
            line: &mut self.line,
            placement: Default::default(),
        };

        let stale = self.stale_roots.take().filter(|_| !self.needs_layout);
        for index in 0..stale.as_ref().unwrap_or(&layout.tree.roots).len() {
            let root = stale.as_ref().unwrap_or(&layout.tree.roots)[index];
            let entity = layout.tree[root].entity;
            let flat = || {
                self.pins.get(&entity).map_or_else(
                    || self.viewport.size / self.viewport.zoom(world, entity),
                    |pin| pin.size,
                )
            };
            let panel = self
                .panels
                .as_ref()
                .and_then(|panels| panels.by_root.get(&entity));
            layout.run(root, panel.map_or_else(flat, |panel| panel.design));
        }

        self.work.nodes_laid_out += layout.visits;
        self.tree.measure_canvases(world);
        self.tree.needs_batch |= std::mem::take(&mut self.needs_layout);
        self.work.layout += self.clock.since(started);
    }
}

#[inline(always)]
fn invalidate(tree: &mut Tree, world: &World, id: NodeId, aspects: Aspects, work: Invalidates) {
    if aspects.contains(Aspects::COMPONENTS) {
        let components = world.components(tree[id].entity);
        let old = std::mem::replace(&mut tree[id].components, components);

        if components.contains(Component::UIScrollingFrame)
            != old.contains(Component::UIScrollingFrame)
        {
            for slot in 0..tree.child_list(id).children.len() {
                tree.note_canvas(tree.child(id, slot));
            }
            tree.invalidate_children(id, 0, Span::ALL);
            tree.invalidate_children(id, 1, Span::ALL);
        }
    }

    if work.intersects(Invalidates::LAYOUT | Invalidates::TEXT) {
        tree.reload(world, id);
    } else if work.contains(Invalidates::BOX) {
        tree.reload_box(world, id);
    }
    if work.contains(Invalidates::TEXT) {
        tree.invalidate_content(id, 0);
        tree.invalidate_content(id, 1);
    }
    if work.intersects(Invalidates::TEXT | Invalidates::PAINT | Invalidates::VIEW) {
        tree.repaint(id);
    }

    tree.needs_hit |= work.contains(Invalidates::HIT);
}
