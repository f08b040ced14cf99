//! One client's UI: the passes in their order, and input routed through them.

use std::time::Instant;

use glam::{UVec2, Vec2};
use marquee_content::{Files, Images};
use marquee_input::{Button, InputEvent};
use marquee_world::rows::UIRoot;
use marquee_world::{Aspects, Changes, Entity, Invalidates, Row, Seconds, World};

use crate::batch::{Batch, Sources};
use crate::hit::Probe;
use crate::layout::Layout;
use crate::pointer::Pointer;
use crate::rebuild::Rebuild;
use crate::span::Span;
use crate::texts::Texts;
use crate::tree::{NodeId, Tree};
use crate::{DrawList, Work};

/// The window, as the UI sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// In layout pixels.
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
            .row::<UIRoot>(root)
            .map_or(Vec2::ZERO, |row| row.design_size);
        let ratios = Vec2::select(design.cmpgt(Vec2::ZERO), self.size / design, Vec2::INFINITY);

        Some(ratios.min_element())
            .filter(|zoom| zoom.is_normal())
            .unwrap_or(1.0)
    }
}

pub struct Ui {
    viewport: Viewport,
    is_resized: bool,
    changes: Changes,
    pub(crate) tree: Tree,
    rebuild: Rebuild,
    layout_passes: u32,
    pub(crate) texts: Texts,
    pub(crate) pointer: Pointer,
    images: Images,
    batch: Batch,

    work: Work,
    /// None when the tree has changed since the cuts were counted.
    cuts: Option<usize>,
    cuts_reported: usize,
}

impl Ui {
    pub fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            is_resized: true,
            changes: Changes::default(),
            tree: Tree::default(),
            rebuild: Rebuild::default(),
            layout_passes: 0,
            texts: Texts::default(),
            pointer: Pointer::default(),
            images: Images::default(),
            batch: Batch::default(),
            work: Work::default(),
            cuts: None,
            cuts_reported: 0,
        }
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn draw_list(&self) -> &DrawList {
        self.batch.list()
    }

    pub fn begin_frame(&mut self) {
        self.pointer.activated_this_frame.clear();
    }

    /// Rebuilds and lays out whatever is stale. It fires no signal.
    #[inline]
    pub fn settle(&mut self, world: &mut World) {
        if world.has_changes() || self.is_resized {
            self.rebuild(world);
            self.lay_out(world);
        }
    }

    /// Queues the signals that one event fires, and returns whether the UI took it.
    pub fn route(&mut self, world: &mut World, event: &InputEvent, now: Seconds) -> bool {
        match *event {
            InputEvent::PointerMoved(position) => self.move_pointer(Some(position)),
            InputEvent::PointerLeft => self.move_pointer(None),
            InputEvent::Resized { size, scale } => {
                self.viewport = Viewport { size, scale };
                self.is_resized = true;
            }
            _ => {}
        }

        self.hit(world);
        let mut is_taken = false;

        match *event {
            InputEvent::PointerMoved(_) => self.drag(world),
            InputEvent::Down(Button::MOUSE_LEFT) => is_taken = self.pointer.press(world),
            InputEvent::Up(Button::MOUSE_LEFT) => {
                self.pointer.release(world, now);
                self.tree.needs_hit = true;
            }
            InputEvent::Down(Button::MOUSE_RIGHT) => is_taken = self.pointer.press_secondary(),
            InputEvent::Up(Button::MOUSE_RIGHT) => self.pointer.release_secondary(world),
            InputEvent::Wheel(delta) => is_taken = self.turn_wheel(world, delta),
            InputEvent::WindowUnfocused => {
                self.pointer.cancel(world);
                self.tree.needs_hit = true;
            }
            _ => {}
        }

        is_taken
    }

    /// Makes hover and capture follow whatever has moved, and queues their signals.
    pub fn hit(&mut self, world: &mut World) {
        self.settle(world);
        if !std::mem::take(&mut self.tree.needs_hit) {
            return;
        }

        let started = Instant::now();
        let probe = self.probe(world);
        let target = self.pointer.position.and_then(|point| probe.target(point));
        let target = target.map(|id| self.tree[id].entity);

        let is_usable =
            |id: NodeId| self.tree[id].rows.contains(Row::UIClickable) && !probe.is_disabled(id);
        if (self.pointer.captured())
            .is_some_and(|held| !self.tree.find(held).is_some_and(is_usable))
        {
            self.pointer.cancel(world);
        }

        self.pointer.hover(world, target);
        self.work.hit += started.elapsed();
    }

    /// Brings the draw list up to date.
    pub fn batch(&mut self, world: &mut World, files: &Files) {
        self.settle(world);
        if !self.tree.needs_batch {
            return;
        }

        self.tree.clamp_canvas_positions(world);
        self.settle(world);

        let started = Instant::now();
        self.work.nodes_painted += self.batch.run(Sources {
            tree: &mut self.tree,
            world,
            texts: &mut self.texts,
            images: &mut self.images,
            files,
            viewport: self.viewport,
        });

        self.tree.needs_batch = false;
        self.work.batch += started.elapsed();
    }

    /// What the passes have done since the last call.
    pub fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

    /// What the game's author should be told, each thing once.
    pub fn take_warnings(&mut self, world: &World) -> Vec<String> {
        let failures = self.images.take_failures();
        let mut warnings: Vec<_> = failures.iter().map(ToString::to_string).collect();

        let cuts = *(self.cuts).get_or_insert_with(|| self.rebuild.count_cuts(&self.tree, world));
        if std::mem::replace(&mut self.cuts_reported, cuts) != cuts && cuts > 0 {
            warnings.push(format!(
                "ui sync cut {cuts} subtrees: the UI holds 64 levels and 8,124 visible nodes, and \
                 no root inside another"
            ));
        }

        warnings
    }

    pub(crate) fn probe<'a>(&'a self, world: &'a World) -> Probe<'a> {
        Probe {
            tree: &self.tree,
            world,
            viewport: self.viewport,
        }
    }

    fn rebuild(&mut self, world: &mut World) {
        let started = Instant::now();
        world.take_changes(&mut self.changes);

        for &entity in &self.changes.deleted {
            self.texts.forget(entity);
        }

        let reshapes = Invalidates::TREE | Invalidates::ORDER;
        let mut touches = self.changes.touched.iter().map(|(_, touch)| touch);

        if self.tree.roots.is_empty()
            || !self.changes.deleted.is_empty()
            || touches.any(|touch| touch.invalidates.intersects(reshapes))
        {
            self.rebuild.run(&mut self.tree, world, &self.changes);
            self.work.nodes_rebuilt += std::mem::take(&mut self.rebuild.visits);
            self.cuts = None;
        }

        for &(entity, touch) in &self.changes.touched {
            // A node that has just been added is stale all through.
            if let Some(id) = self
                .tree
                .find(entity)
                .filter(|_| !touch.invalidates.contains(Invalidates::TREE))
            {
                invalidate(&mut self.tree, world, id, touch.aspects, touch.invalidates);
            }
        }

        self.work.rebuild += started.elapsed();
    }

    fn lay_out(&mut self, world: &World) {
        let started = Instant::now();
        self.layout_passes = self.layout_passes.wrapping_add(1);

        let mut layout = Layout {
            tree: &mut self.tree,
            world,
            texts: &mut self.texts,
            pass: self.layout_passes,
            visits: 0,
        };

        for index in 0..layout.tree.roots.len() {
            let root = layout.tree.roots[index];
            let zoom = self.viewport.zoom(world, layout.tree[root].entity);
            layout.run(root, self.viewport.size / zoom);
        }

        self.work.nodes_laid_out += layout.visits;
        self.tree.measure_canvases(world);
        self.tree.needs_batch |= std::mem::take(&mut self.is_resized);
        self.work.layout += started.elapsed();
    }

    fn move_pointer(&mut self, position: Option<Vec2>) {
        self.pointer.position = position;
        self.tree.needs_hit = true;
    }

    fn drag(&mut self, world: &mut World) {
        let held = self
            .pointer
            .captured()
            .and_then(|held| self.tree.find(held));

        if let Some(root) = held.and_then(|held| self.tree.lineage(held).last()) {
            let zoom = self.viewport.zoom(world, self.tree[root].entity);
            self.pointer.drag(world, zoom);
        }
    }

    fn turn_wheel(&mut self, world: &mut World, delta: Vec2) -> bool {
        let point = self.pointer.position;
        let frames = point.map(|point| self.probe(world).scrolling_frames(point));

        (frames.into_iter().flatten()).any(|frame| self.tree.scroll_by(world, frame, delta))
    }
}

#[inline]
fn invalidate(tree: &mut Tree, world: &World, id: NodeId, aspects: Aspects, work: Invalidates) {
    if aspects.contains(Aspects::ROWS) {
        let rows = world.rows(tree[id].entity);
        let old = std::mem::replace(&mut tree[id].rows, rows);

        if rows.contains(Row::UIScrollingFrame) != old.contains(Row::UIScrollingFrame) {
            tree.invalidate_children(id, 0, Span::ALL);
            tree.invalidate_children(id, 1, Span::ALL);
        }
    }

    if work.intersects(Invalidates::LAYOUT | Invalidates::TEXT) {
        tree.reload(world, id);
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
