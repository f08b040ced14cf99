//! What this view draws inside the UI: viewports, a node's particles, and a node's shader.

use std::rc::Rc;

use glam::{Affine2, Vec2};
use marquee_assets::Shaders;
use marquee_draw::{DrawList, Inset, Insets, Quad, Shading, SpriteList, Sprites};
use marquee_world::components::{UIShader, UIViewport};
use marquee_world::{Component, Entity, Seconds, World};
use rustc_hash::FxHashMap;

use crate::paint::Inherited;
use crate::sprites::Flags;
use crate::view::Target;
use crate::{Framing, Screen, View2d};

/// Viewports past this many show nothing.
const MAX_VIEWPORTS: usize = 16;

#[derive(Default)]
pub(crate) struct InsetState {
    pub shown: Rc<Insets>,
    /// By the node's index and the quad's kind.
    pub targets: FxHashMap<(usize, u8), Target>,
}

impl View2d {
    pub fn insets(&self) -> &Rc<Insets> {
        &self.insets.shown
    }

    /// Paints what each of a UI's quads stands for. Returns whether any looks different as time passes.
    pub(crate) fn paint_insets(
        &mut self,
        world: &mut World,
        ui: &DrawList,
        is_stale: bool,
    ) -> bool {
        let may_have_any = [
            Component::UIViewport,
            Component::UIParticles,
            Component::UIShader,
        ]
        .into_iter()
        .any(|own| world.holders(own).next().is_some());
        if !may_have_any && self.insets.shown.by_quad.is_empty() {
            return false;
        }

        // The old lists are let go first, so that they can be painted over and not copied.
        let before = std::mem::take(&mut self.insets.shown);
        let (revision, signature) = (before.revision, signature_of(&before));
        drop(before);

        let (mut old, mut insets, mut is_animated) = (
            std::mem::take(&mut self.insets.targets),
            Insets::default(),
            false,
        );
        let mut viewports = 0;

        for (quad, index) in ui.quads.iter().zip(0..) {
            let Some(node) = quad.inset_node().and_then(|node| world.by_index(node)) else {
                continue;
            };
            if quad.kind == Quad::SHADED_END {
                let path = world
                    .component::<UIShader>(node)
                    .map(|own| own.path.clone())
                    .unwrap_or_default();
                insets.by_quad.extend(
                    self.shading(world, node, &path, self.times.real_time)
                        .map(|shading| (index, Inset::Shading(shading))),
                );
                continue;
            }

            let mut target = old.remove(&(node.index(), quad.kind)).unwrap_or_default();
            let camera = world
                .component::<UIViewport>(node)
                .and_then(|own| world.follow(own.camera?))
                .filter(|&camera| world.components(camera).contains(Component::Lens2D));

            match camera {
                _ if quad.kind == Quad::PARTICLES => {
                    self.paint_node_particles(world, node, quad, &mut target, is_stale)
                }
                Some(camera) if viewports < MAX_VIEWPORTS => {
                    let (pixels, scale) = (quad.pixels(), quad.stroke_width);
                    let screen = Screen {
                        size: pixels.size() / scale,
                        scale,
                        corner: Vec2::ZERO,
                    };

                    viewports += 1;
                    self.cameras.set_screen(
                        camera,
                        Screen {
                            corner: pixels.min,
                            ..screen
                        },
                    );
                    is_animated |= self.paint_camera(
                        world,
                        Some(camera),
                        (screen, pixels.size()),
                        &mut target,
                        is_stale,
                    );
                }
                _ => continue,
            }

            insets.by_quad.insert(
                index,
                Inset::Sprites(Sprites {
                    list: target.list.clone(),
                    atlas: Rc::default(),
                }),
            );
            self.insets
                .targets
                .insert((node.index(), quad.kind), target);
        }

        insets.revision = if signature_of(&insets) == signature {
            revision
        } else {
            marquee_draw::next_revision()
        };
        self.insets.shown = Rc::new(insets);
        is_animated
    }

    /// Gives the insets the atlas, once all that is to go into it has.
    pub(crate) fn share_atlas(&mut self) {
        if !self.insets.shown.by_quad.is_empty() {
            for inset in Rc::make_mut(&mut self.insets.shown).by_quad.values_mut() {
                if let Inset::Sprites(sprites) = inset {
                    sprites.atlas = self.textures.atlas.atlas().clone();
                }
            }
        }
    }

    pub(crate) fn shading(
        &mut self,
        world: &World,
        entity: Entity,
        path: &std::sync::Arc<str>,
        time: Seconds,
    ) -> Option<Shading> {
        let shader = self.shaders.find(path)?;

        Some(Shading {
            arguments: Shaders::arguments(&shader, world, entity).collect(),
            time: if shader.uses_time { time.0 as f32 } else { 0.0 },
            shader,
        })
    }

    /// A node's particles are in its own units, from its centre.
    fn paint_node_particles(
        &mut self,
        world: &World,
        node: Entity,
        quad: &Quad,
        target: &mut Target,
        is_stale: bool,
    ) {
        let (scale, centre) = (quad.stroke_width, quad.pixels().centre());
        let to_pixels = Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, centre);
        let screen = Screen {
            size: Vec2::ZERO,
            scale,
            corner: centre,
        };
        let framing = Framing {
            screen,
            steady: to_pixels,
            to_pixels,
            scale,
            centre: Vec2::ZERO,
            scroll: Vec2::ZERO,
            is_pixel_perfect: false,
        };

        if target.framing.replace(framing) == Some(framing) && !is_stale {
            return;
        }

        let list: &mut SpriteList = Rc::make_mut(&mut target.list);
        let mut painter = self.painter(world, list, framing, Vec2::ZERO);
        let clouds = painter.emitters.clouds.values();

        painter.begin();
        for cloud in clouds
            .filter(|cloud| cloud.host == Some(node) && !cloud.sprite.flags.contains(Flags::HIDDEN))
        {
            painter.paint_cloud(cloud, &Inherited::of_root(None, &framing));
        }
        painter.finish();
    }
}

/// All that the look of the insets depends on, in order.
fn signature_of(insets: &Insets) -> Vec<(u32, u64, Option<Shading>)> {
    let mut all: Vec<_> = (insets.by_quad.iter())
        .map(|(&quad, inset)| match inset {
            Inset::Sprites(sprites) => (quad, sprites.list.revision, None),
            Inset::World(view) => (quad, view.list.revision, None),
            Inset::Shading(shading) => (quad, 0, Some(shading.clone())),
        })
        .collect();

    all.sort_unstable_by_key(|entry| entry.0);
    all
}
