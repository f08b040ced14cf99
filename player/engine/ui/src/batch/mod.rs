//! The fourth pass: turning rectangles into a draw list, repainting only what has changed.

mod effects;
mod glyphs;
mod image;
mod layers;
mod line;
mod plates;
mod ring;
mod seams;
mod skin;
mod splice;
mod text;
mod view;

use std::rc::Rc;

use glam::{Vec2, Vec3};
pub(crate) use glyphs::Pen;
use marquee_assets::Images;
use marquee_draw::{AtlasCache, Clip, DrawList, Panels, Quad, Rotation};
use marquee_world::components::{UIStroke, UITransform};
use marquee_world::{Component, ComponentSet, Entity, Rect, World};
use rustc_hash::{FxHashMap, FxHashSet};
use seams::Seams;
use splice::Splice;
pub(crate) use text::CARET_WIDTH;
use view::Slots;
pub(crate) use view::{Purpose, View};

use crate::Viewport;
use crate::controls::{Edit, ListBox};
use crate::texts::Texts;
use crate::tree::{Flags, NodeId, Tree};

const UNPAINTED: Flags = Flags::REPAINT
    .union(Flags::REPAINT_BELOW)
    .union(Flags::MOVED);

/// Where a node's quads are in the list: its own, its children's, and then its scroll bars and ring.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    /// The first quad's index relative to the parent's, so that a subtree can shift without being
    /// visited.
    start: u32,
    own: u32,
    over: u32,
    total: u32,
}

#[derive(Default)]
pub(crate) struct Batch {
    /// The draw list, which a frame shares until it has been drawn.
    list: Rc<DrawList>,
    clips: Slots,
    rotations: Slots,
    seams: Seams,
    /// The view that each root and popup was last painted with.
    views: FxHashMap<NodeId, View>,
    /// This and the next two are scratch buffers, kept so that a steady frame does not allocate.
    old_views: FxHashMap<NodeId, View>,
    layers: Vec<Quad>,
    moved: Vec<Quad>,
    /// How many quads at the end are an open dropdown's list.
    list_length: usize,

    /// Entities that were painted without a glyph or an image that is still loading.
    waiting: FxHashSet<Entity>,
}

/// The texture atlas, as painting uses it.
pub(crate) struct AtlasAccess<'a> {
    atlas: &'a mut AtlasCache,
    /// The node being painted needs a glyph or an image that is still loading.
    is_waiting: bool,
}

/// What painting reads.
pub(crate) struct Sources<'a> {
    pub tree: &'a mut Tree,
    pub world: &'a World,
    pub texts: &'a mut Texts,
    pub images: &'a mut Images,

    pub viewport: Viewport,
    /// In pixels: the real window's size, and where in it the viewport starts.
    pub window: Vec2,
    pub corner: Vec2,
    pub ringed: Option<Entity>,
    /// The link of the ringed node that the ring goes round.
    pub link: Option<usize>,
    pub panels: Option<&'a Panels>,
    pub pins: &'a crate::pins::Pins,
    pub edit: Option<&'a Edit>,
    pub list: Option<(Entity, ListBox)>,
}

impl Sources<'_> {
    fn is_panel(&self, root: Entity) -> bool {
        self.panels
            .is_some_and(|panels| panels.by_root.contains_key(&root))
    }
}

impl Batch {
    pub(crate) fn list(&self) -> &Rc<DrawList> {
        &self.list
    }

    pub(crate) fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Collects finished glyph and image jobs, and marks the nodes that were waiting for repainting.
    pub(crate) fn collect(
        &mut self,
        tree: &mut Tree,
        images: &mut Images,
        atlas: &mut AtlasCache,
        waits: bool,
    ) {
        let has_any = atlas.collect(waits) | images.collect(waits);

        if has_any || waits {
            for entity in self.waiting.drain() {
                tree.find(entity)
                    .into_iter()
                    .for_each(|id| tree.repaint(id));
            }
        }
        tree.needs_batch |= images.needs_sweep();
    }

    /// Updates the draw list, and returns how many nodes were painted.
    pub(crate) fn run(&mut self, sources: Sources, atlas: &mut AtlasCache) -> u32 {
        let list = Rc::make_mut(&mut self.list);
        let starts_again = atlas.needs_sweep() || sources.images.needs_sweep();
        if starts_again {
            atlas.begin_sweep();
            sources.images.begin_sweep();
        }

        let old_end = list.quads.len();
        list.may_have_effects = effects::may_be_in(sources.world);
        let mut painter = Painter {
            sources,
            splice: Splice::new(&mut list.quads, &mut self.moved),
            pool: AtlasAccess {
                atlas,
                is_waiting: false,
            },
            waiting: &mut self.waiting,
            clips: (&mut self.clips, &mut list.clips),
            rotations: (&mut self.rotations, &mut list.rotations),
            layers: &mut self.layers,
            repaints_all: starts_again,
            painted: 0,
        };

        std::mem::swap(&mut self.views, &mut self.old_views);
        self.views.clear();
        let mut on_panels = Vec::new();

        for index in 0.. {
            let Some(top) = painter.sources.tree.layers().nth(index) else {
                break;
            };
            let view = painter.layer_view(top);
            let is_forced = starts_again || self.old_views.get(&top) != Some(&view);

            let start = painter.splice.written() as u32;
            painter.visit(top, &view, Starts { old: 0, new: 0 }, is_forced);
            let tree = &painter.sources.tree;
            let root = tree[tree.lineage(top).last().unwrap_or(top)].entity;
            if painter.sources.is_panel(root) {
                on_panels.push((start..painter.splice.written() as u32, root.number()));
            }
            self.views.insert(top, view);
        }

        painter.layers.clear();
        painter.paint_list();
        if let Some((entity, _)) = painter.sources.list {
            painter.note_waiting(entity);
        }
        if starts_again {
            painter.sources.images.end_sweep();
        }
        painter
            .splice
            .replace(old_end - self.list_length..old_end, painter.layers);
        self.list_length = painter.layers.len();

        let (painted, mut changed) = (painter.painted, painter.splice.finish());
        if changed.is_some() && list.rotations.len() > 1 {
            changed = changed.map(|changed| self.seams.seal(&mut list.quads, changed));
        }
        let tables_changed = std::mem::take(&mut self.clips.has_changed)
            | std::mem::take(&mut self.rotations.has_changed);

        if starts_again {
            atlas.end_sweep();
        }
        let panels_changed = std::mem::replace(&mut list.on_panels, on_panels) != list.on_panels;
        if changed.is_some() || tables_changed || panels_changed || starts_again {
            list.publish(changed.unwrap_or_default(), atlas.atlas());
        }

        painted
    }
}

pub(crate) struct Painter<'a, 'b> {
    pub sources: Sources<'a>,
    splice: Splice<'b>,
    pub pool: AtlasAccess<'b>,
    waiting: &'b mut FxHashSet<Entity>,
    clips: (&'b mut Slots, &'b mut Vec<Clip>),
    rotations: (&'b mut Slots, &'b mut Vec<Rotation>),
    /// The quads of the node being painted.
    pub layers: &'b mut Vec<Quad>,
    repaints_all: bool,
    painted: u32,
}

/// Where a parent's quads began in the last list, and where they begin in this one.
#[derive(Clone, Copy)]
struct Starts {
    old: usize,
    new: usize,
}

impl Painter<'_, '_> {
    /// Paints a subtree, reusing unchanged quads. `view` is the view that the node is placed in, and
    /// `is_forced` says that the view has changed.
    #[inline(always)]
    fn visit(&mut self, id: NodeId, view: &View, parent: Starts, is_forced: bool) {
        let node = &mut self.sources.tree[id];
        let starts = Starts {
            old: parent.old + node.painted.start as usize,
            new: self.splice.written(),
        };
        node.painted.start = (starts.new - parent.new) as u32;

        if !is_forced && !node.flags.intersects(UNPAINTED) {
            return self
                .splice
                .keep(starts.old..starts.old + node.painted.total as usize);
        }

        let pixels = view.snap(Rect::at(node.position, node.size));

        if !view.may_show(pixels) {
            self.cull_or_repaint(id, view, starts, is_forced);
        } else {
            self.repaint(id, view, starts, is_forced);
        }
    }

    /// Handles a node whose own rectangle is out of view: culls it, unless its paint bounds may still
    /// show.
    #[inline]
    fn cull_or_repaint(&mut self, id: NodeId, view: &View, starts: Starts, is_forced: bool) {
        let Sources {
            tree,
            world,
            texts,
            ringed,
            ..
        } = &mut self.sources;

        let pixels = view.snap(tree.paint_bounds(world, texts, id)).grown(1.0);

        // Paint bounds leave out the focus ring, whose width is up to its style.
        let ringed = ringed.and_then(|entity| tree.find(entity));
        let has_ring = ringed.is_some_and(|ringed| tree.lineage(ringed).any(|other| other == id));

        if !view.may_show(pixels) && !has_ring {
            tree[id].flags.remove(UNPAINTED);
            self.forget_quads(id);
        } else {
            self.repaint(id, view, starts, is_forced);
        }
    }

    fn repaint(&mut self, id: NodeId, view: &View, starts: Starts, is_forced: bool) {
        let node = &mut self.sources.tree[id];
        let (old, flags, components) = (node.painted, node.flags, node.components);
        node.flags.remove(UNPAINTED);

        let transformed = components
            .intersects(ComponentSet::of(&[
                Component::UITransform,
                Component::UIGroup,
            ]))
            .then(|| self.own_view(id, view));
        let view = transformed.as_ref().unwrap_or(view);
        let old_own = starts.old..starts.old + old.own as usize;

        if is_forced || flags.intersects(Flags::REPAINT | Flags::MOVED) {
            self.layers.clear();
            self.paint_layers(id, view);
            self.note_waiting(self.sources.tree[id].entity);
            self.splice.replace(old_own, self.layers);
            self.sources.tree[id].painted.own = self.layers.len() as u32;
            self.painted += 1;
        } else {
            self.splice.keep(old_own);
        }

        if flags.contains(Flags::PARENT) {
            self.visit_children(id, view, starts);
        }

        let is_ringed = self.sources.ringed == Some(self.sources.tree[id].entity);
        if old.over > 0
            || is_ringed
            || components.intersects(
                ComponentSet::of(&[Component::UIScrollingFrame]).union(effects::EFFECTS),
            )
        {
            let old_end = starts.old + old.total as usize;

            self.layers.clear();
            if !view.shows_nothing() {
                self.paint_bars(id, view);
                if is_ringed {
                    self.paint_ring(id, view);
                }
                self.end_effects(id, view);
            }
            self.splice
                .replace(old_end - old.over as usize..old_end, self.layers);
            self.sources.tree[id].painted.over = self.layers.len() as u32;
        }

        self.sources.tree[id].painted.total = (self.splice.written() - starts.new) as u32;
    }

    #[inline]
    fn note_waiting(&mut self, entity: Entity) {
        if std::mem::take(&mut self.pool.is_waiting) {
            self.waiting.insert(entity);
        }
    }

    fn visit_children(&mut self, id: NodeId, view: &View, starts: Starts) {
        let inner = self.inner_view(id, view, true);
        let child_list = self.sources.tree.child_list_mut(id);

        // Clearing the cached view makes all the children repaint when they next show.
        if inner.shows_nothing() {
            child_list.view = None;
            return;
        }

        let old = child_list.view.replace(inner);
        let is_forced = self.repaints_all || old != Some(inner);

        let mut index = 0;
        while let Some(&child) = self.sources.tree.child_list(id).drawn().get(index) {
            if old.is_none() {
                self.forget_quads(child);
            }

            let has_only_moved =
                self.sources.tree[child].flags & (UNPAINTED | Flags::PARENT) == Flags::MOVED;
            if has_only_moved
                && !is_forced
                && let patched @ 1.. = self.patch_plates(id, index, &inner, starts)
            {
                index += patched;
            } else {
                self.visit(child, &inner, starts, is_forced);
                index += 1;
            }
        }
    }

    /// Resets a subtree's record of its quads, which are no longer in the draw list.
    fn forget_quads(&mut self, id: NodeId) {
        let node = &mut self.sources.tree[id];
        node.painted = Extent::default();

        if node.flags.contains(Flags::PARENT) {
            self.sources.tree.child_list_mut(id).view = None;
        }
    }

    /// The view that a root or popup is placed in: its ancestors', without their clips.
    fn layer_view(&mut self, top: NodeId) -> View {
        let Sources {
            tree,
            world,
            viewport,
            ..
        } = &self.sources;

        let Some(parent) = tree[top].parent else {
            if self.sources.is_panel(tree[top].entity) {
                return View::of_panel();
            }
            if let Some(pin) = self.sources.pins.get(&tree[top].entity) {
                return View::of_window(
                    self.sources.window,
                    self.sources.corner + pin.corner * viewport.scale,
                    viewport.scale * pin.zoom,
                );
            }

            let scale = viewport.scale * viewport.zoom(world, tree[top].entity);
            return View::of_window(self.sources.window, self.sources.corner, scale);
        };
        let outer = self.layer_view(parent);
        let mut own = self.own_view(parent, &outer);

        // A popup is drawn apart from its group, so each of its layers fades.
        own.opacity *= self.group_opacity(parent, &own).unwrap_or(1.0);
        self.inner_view(parent, &own, false)
    }

    /// The view that a node's own layers are painted through.
    fn own_view(&mut self, id: NodeId, view: &View) -> View {
        let entity = self.sources.tree[id].entity;
        let view = &self.faded_as_group(id, view);
        let rect = self.rect(id);
        let (slots, table) = &mut self.rotations;

        match self.sources.world.component::<UITransform>(entity) {
            Some(transform) => view.transformed(transform, rect, |rotation| {
                slots.put(table, (id, Purpose::Subtree), rotation)
            }),
            None => *view,
        }
    }

    /// The view that a node's children are placed in.
    fn inner_view(&mut self, id: NodeId, own: &View, may_clip: bool) -> View {
        let Sources { tree, world, .. } = &self.sources;
        let node = &tree[id];
        let view = own.shifted(node.position - tree.scroll_offset(world, id));

        if !may_clip || !node.clips() {
            return view;
        }

        let pixels = own.snap(self.rect(id));
        let radius = self.corner_radius(id, own, pixels);
        // Scrolled content is clipped inside the frame's border, so that it never covers the border.
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let stroke = world
            .component::<UIStroke>(node.entity)
            .filter(|_| node.components.contains(Component::UIScrollingFrame));
        let inset = stroke.map_or(0.0, |stroke| (stroke.width * own.scale).round());

        self.clip_to_corners(
            id,
            Purpose::Subtree,
            &view,
            pixels.grown(-inset),
            (radius - inset).max(0.0),
        )
    }

    /// Returns `view` clipped to a rounded rectangle. `pixels` and `radius` are both in pixels.
    pub(crate) fn clip(
        &mut self,
        id: NodeId,
        purpose: Purpose,
        view: &View,
        pixels: Rect,
        radius: f32,
    ) -> View {
        let (slots, table) = &mut self.clips;
        view.clipped(pixels, (radius, [0; 4]), |clip| {
            slots.put(table, (id, purpose), clip)
        })
    }

    /// As [`Self::clip`], where `radius` is the node's largest, and each corner has its own.
    fn clip_to_corners(
        &mut self,
        id: NodeId,
        purpose: Purpose,
        view: &View,
        pixels: Rect,
        radius: f32,
    ) -> View {
        let ((slots, table), cuts) = (
            &mut self.clips,
            self.sources.tree[id].corner_cuts(self.sources.world),
        );
        view.clipped(pixels, (radius, cuts), |clip| {
            slots.put(table, (id, purpose), clip)
        })
    }

    /// Returns `view` clipped to a `share` of a full turn about a pixel, clockwise from the top.
    pub(crate) fn sweep(&mut self, id: NodeId, view: &View, centre: Vec2, share: f32) -> View {
        let (slots, table) = &mut self.clips;
        view.swept(centre, share, |clip| {
            slots.put(table, (id, Purpose::Sector), clip)
        })
    }

    /// The node's rectangle, in the view that it is placed in.
    #[inline]
    fn rect(&self, id: NodeId) -> Rect {
        let node = &self.sources.tree[id];

        Rect {
            min: node.position,
            max: node.position + node.size,
        }
    }
}

/// Packs a colour into a quad's RGBA8, applying the view's opacity.
#[inline]
pub(crate) fn rgba(color: Vec3, transparency: f32, view: &View) -> [u8; 4] {
    let alpha = (1.0 - transparency).clamp(0.0, 1.0) * view.opacity;
    let Vec3 { x, y, z } = color * 255.0 + 0.5;
    [x as u8, y as u8, z as u8, (alpha * 255.0 + 0.5) as u8]
}
