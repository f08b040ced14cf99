//! The end of a frame: bringing the draw list up to date. Painting only reads the world.

use std::rc::Rc;

use glam::Vec2;
use marquee_assets::Images;
use marquee_draw::{AtlasCache, DrawList};
use marquee_world::{Invalidates, World};

use crate::Ui;
use crate::batch::Sources;

impl Ui {
    pub fn draw_list(&self) -> &Rc<DrawList> {
        self.batch.list()
    }

    /// Paints what has changed in a UI that has settled. Glyphs and images that jobs are still making are
    /// left out until a later frame, unless the call `waits` for them.
    pub fn paint(
        &mut self,
        world: &World,
        images: &mut Images,
        atlas: &mut AtlasCache,
        waits: bool,
    ) {
        self.named_images
            .drain()
            .for_each(|name| images.check(&name));

        self.follow_text_box(world);
        self.show_caret(world);
        self.follow_focus_ring(world);
        self.lay_out_if_stale(world);

        loop {
            self.batch.collect(&mut self.tree, images, atlas, waits);
            if self.tree.needs_batch {
                self.paint_nodes(world, images, atlas);
            }

            if !(waits && self.batch.is_waiting()) {
                return;
            }
        }
    }

    fn follow_focus_ring(&mut self, world: &World) {
        let new = self.focus.ringed();
        let old = std::mem::replace(&mut self.ringed, new);

        for entity in [old, new].into_iter().flatten().filter(|_| old != new) {
            self.invalidate(world, entity, Invalidates::PAINT);
        }
    }

    fn paint_nodes(&mut self, world: &World, images: &mut Images, atlas: &mut AtlasCache) {
        let started = self.clock.now();
        let corner = self.preview.map_or(Vec2::ZERO, |preview| {
            (preview.corner * self.window.scale).round()
        });

        let sources = Sources {
            list: self
                .list
                .as_ref()
                .map(|list| list.entity)
                .zip(self.list_box(world)),
            ringed: self.ringed,
            link: self.ringed.and_then(|entity| self.chosen_link(entity)),
            edit: self.edit.as_ref(),
            panels: self.panels.as_ref(),
            pins: &self.pins,
            tree: &mut self.tree,
            world,
            texts: &mut self.texts,
            images,
            viewport: self.viewport,
            window: self.window.physical_size().as_vec2(),
            corner,
        };

        self.work.nodes_painted += self.batch.run(sources, atlas);
        self.tree.needs_batch = false;
        self.revision += 1;
        self.work.batch += self.clock.since(started);
    }
}
