//! Groups, viewports and blurred backdrops. Each is drawn to a picture, which is kept for as long as it stays the same.

mod blur;
mod plan;

use std::hash::Hash;

use blur::Blur;
use glam::{UVec2, Vec2};
use marquee_draw::{DrawList, Frame, Inset, Pass, WorldView};
pub(crate) use plan::Area;
use plan::{Picture, Source, Step, each_picture};
use rustc_hash::{FxHashMap, FxHasher};
use wgpu::TextureUsages;
use wgpu::util::DeviceExt;

use crate::gpu::Gpu;
use crate::layer::Layer;
use crate::pipelines::Pipelines;
use crate::renderer::begin_pass;
use crate::sprites::{self, Placement, SpriteRenderer};

use crate::world3d::{WorldRenderer, WorldTarget};

type Load = wgpu::LoadOp<wgpu::Color>;

const CLEAR: Load = Load::Clear(wgpu::Color::TRANSPARENT);
/// A blurred picture is shrunk until its blur has this standard deviation, in its own texels.
const TEXELS_PER_DEVIATION: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Effects {
    /// The pictures in use, by their keys.
    pictures: FxHashMap<u64, wgpu::BindGroup>,
    readable_window: Option<wgpu::Texture>,
    blur: Option<Blur>,
    /// None until there are sprites, or a shader, to draw.
    sprites: Option<SpriteRenderer>,
    /// None until there is a 3D world to draw.
    world: Option<WorldRenderer>,
    /// How many pictures the last frame drew.
    pub drawn: usize,
}

/// A draw list, and what draws it.
#[derive(Clone, Copy)]
pub(crate) struct Overlay<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a Pipelines,
    pub layer: &'a Layer,
    pub list: &'a DrawList,
    pub window: &'a wgpu::Texture,
    pub background: wgpu::Color,
}

/// What is being drawn into: the window, or a group's picture.
struct Surface<'a> {
    texture: &'a wgpu::Texture,
    area: Area,
    bindings: Option<&'a wgpu::BindGroup>,
}

impl Effects {
    pub(crate) fn sprites(&mut self, gpu: &Gpu, pipelines: &Pipelines) -> &mut SpriteRenderer {
        self.sprites
            .get_or_insert_with(|| SpriteRenderer::new(gpu, pipelines))
    }

    pub(crate) fn world(&mut self, gpu: &Gpu, pipelines: &Pipelines) -> &mut WorldRenderer {
        self.world
            .get_or_insert_with(|| WorldRenderer::new(gpu, pipelines.format))
    }

    pub(crate) fn instances_uploaded(&self) -> usize {
        self.world
            .as_ref()
            .map_or(0, |world| world.instances_uploaded)
    }

    /// Draws a view of the 3D world, through its camera's shader.
    pub(crate) fn draw_world(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &WorldView,
        target: WorldTarget,
    ) {
        let world = self.world(gpu, target.ui);
        let Some(shading) = &view.list.shading else {
            return world.draw(gpu, encoder, view, target);
        };

        let (unshaded, area) = (
            world.unshaded(gpu, view, target.texture),
            Area::of(target.texture),
        );
        world.draw(
            gpu,
            encoder,
            view,
            WorldTarget {
                texture: &unshaded,
                ..target
            },
        );

        let bindings = &picture_bindings(gpu, &target.ui.layouts[1], &unshaded, area);
        let picture = sprites::Picture {
            bindings,
            area,
            frame: area.rect(),
            camera: Some(glam::Affine2::IDENTITY),
        };
        self.sprites(gpu, target.ui).shade(
            gpu,
            &mut begin_pass(encoder, target.texture, CLEAR),
            picture,
            shading,
            Placement::plain(area),
        );
    }

    /// The steps for each of a frame's overlays; nothing, if none has an effect. Drops the pictures that are spare.
    pub(crate) fn plan(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        window: &wgpu::Texture,
    ) -> Vec<Vec<Step>> {
        let (mut plans, mut behind) = (Vec::new(), FxHasher::default());
        let has_effects = frame.overlays().any(|quads| quads.list.may_have_effects);
        frame
            .background
            .to_array()
            .map(f32::to_bits)
            .hash(&mut behind);

        for pass in frame.passes.iter().filter(|_| has_effects) {
            match pass {
                Pass::Shadow { .. } => {}
                Pass::Sprites(sprites) => sprites.list.revision.hash(&mut behind),
                Pass::World { view, panels } => {
                    let has_panels = !panels.list.on_panels.is_empty();
                    (
                        view.list.revision,
                        has_panels.then_some(panels.list.revision),
                    )
                        .hash(&mut behind);
                }
                Pass::Overlay(quads) => {
                    plans.push(plan::plan(
                        quads,
                        Area::of(window).size,
                        gpu.largest_side(),
                        behind.clone(),
                    ));
                    (quads.list.revision, quads.insets.revision).hash(&mut behind);
                }
            }
        }

        let mut old = std::mem::take(&mut self.pictures);
        for steps in &plans {
            each_picture(steps, &mut |picture| {
                self.pictures.extend(old.remove_entry(&picture.key))
            });
        }
        self.drawn = 0;
        self.world.iter_mut().for_each(WorldRenderer::begin_frame);
        self.sprites
            .iter_mut()
            .for_each(SpriteRenderer::begin_frame);
        plans
    }

    /// A texture to draw the frame into, if some backdrop must be blurred afresh.
    pub(crate) fn readable_window(
        &mut self,
        gpu: &Gpu,
        plans: &[Vec<Step>],
        window: &wgpu::Texture,
    ) -> Option<wgpu::Texture> {
        let mut is_needed = false;
        for steps in plans {
            each_picture(steps, &mut |picture| {
                is_needed |= matches!(picture.source, Source::Backdrop { .. })
                    && !self.pictures.contains_key(&picture.key);
            });
        }

        self.readable_window
            .take_if(|old| !is_needed || old.size() != window.size());
        is_needed.then(|| {
            self.readable_window
                .get_or_insert_with(|| canvas(gpu, window.format(), Area::of(window).size))
                .clone()
        })
    }

    pub(crate) fn copy(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        from: &wgpu::Texture,
        to: &wgpu::Texture,
    ) {
        let blur = self.blur.get_or_insert_with(|| Blur::new(gpu, pipelines));
        blur.run(gpu, encoder, (from, Area::of(from)), to, Vec2::ZERO);
    }

    pub(crate) fn draw(
        &mut self,
        overlay: &Overlay,
        encoder: &mut wgpu::CommandEncoder,
        steps: &[Step],
        load: Load,
    ) {
        let window = Surface {
            texture: overlay.window,
            area: Area::of(overlay.window),
            bindings: overlay.layer.bindings.as_ref(),
        };
        self.draw_into(&window, overlay, encoder, steps, load);
    }

    /// One render pass takes all the steps up to a picture that has yet to be drawn.
    fn draw_into(
        &mut self,
        surface: &Surface,
        overlay: &Overlay,
        encoder: &mut wgpu::CommandEncoder,
        mut steps: &[Step],
        mut load: Load,
    ) {
        let Overlay {
            gpu,
            pipelines,
            layer,
            list,
            ..
        } = *overlay;

        loop {
            let mut pass = begin_pass(
                encoder,
                surface.texture,
                std::mem::replace(&mut load, Load::Load),
            );
            let missing = loop {
                // Sprites have bindings of their own.
                pass.set_bind_group(0, surface.bindings, &[]);

                match steps.first() {
                    None => return,
                    Some(Step::Quads(range)) => {
                        layer.draw_range(gpu, pipelines, &mut pass, list, (range.clone(), None))
                    }
                    Some(&Step::Particles {
                        ref sprites,
                        area,
                        transform,
                        opacity,
                    }) => within(&mut pass, surface.area, area, |pass| {
                        self.sprites(gpu, pipelines).draw(
                            gpu,
                            pass,
                            sprites,
                            Placement {
                                surface: surface.area,
                                transform,
                                opacity,
                            },
                        );
                    }),
                    Some(Step::Picture(picture)) => {
                        match self.pictures.get(&picture.key).cloned() {
                            Some(bindings) => {
                                within(&mut pass, surface.area, picture.area, |pass| {
                                    self.show(surface.area, overlay, pass, picture, &bindings)
                                })
                            }
                            None => break picture,
                        }
                    }
                }
                steps = &steps[1..];
            };
            drop(pass);

            let bindings = self.draw_picture(overlay, encoder, missing);
            self.pictures.insert(missing.key, bindings);
            self.drawn += 1;
        }
    }

    fn draw_picture(
        &mut self,
        overlay: &Overlay,
        encoder: &mut wgpu::CommandEncoder,
        picture: &Picture,
    ) -> wgpu::BindGroup {
        let (
            Overlay {
                gpu,
                pipelines,
                layer,
                window,
                ..
            },
            area,
        ) = (*overlay, picture.area);
        let texture = match picture.source {
            Source::Viewport {
                ref inset,
                size,
                is_clear,
            } => {
                let texture = canvas(gpu, pipelines.format, size);
                match inset {
                    Inset::Sprites(sprites) => {
                        let background = if is_clear {
                            CLEAR
                        } else {
                            Load::Clear(overlay.background)
                        };
                        self.sprites(gpu, pipelines)
                            .draw_view(gpu, encoder, sprites, &texture, background);
                    }
                    Inset::World(view) => {
                        (0..view.list.shadow_maps()).for_each(|map| {
                            self.world(gpu, pipelines)
                                .draw_shadow(gpu, encoder, view, map)
                        });
                        self.draw_world(
                            gpu,
                            encoder,
                            view,
                            WorldTarget {
                                texture: &texture,
                                is_clear,
                                ui: pipelines,
                                paint_panel: &|_, _, _| {},
                            },
                        );
                    }
                    Inset::Shading(_) => {}
                }
                return picture_bindings(gpu, &pipelines.layouts[1], &texture, Area::of(&texture));
            }
            Source::Group(ref steps) => {
                let (texture, bindings) = (
                    canvas(gpu, pipelines.format, area.size),
                    layer.bind(gpu, pipelines, &uniform(gpu, &area.size_and_corner())),
                );
                self.draw_into(
                    &Surface {
                        texture: &texture,
                        area,
                        bindings: Some(&bindings),
                    },
                    overlay,
                    encoder,
                    steps,
                    CLEAR,
                );
                texture
            }
            Source::Backdrop { deviation } => {
                let small = (area.size.as_vec2() / (deviation / TEXELS_PER_DEVIATION).max(1.0))
                    .ceil()
                    .as_uvec2();
                let [half_done, done] = [small.with_y(area.size.y), small]
                    .map(|size| canvas(gpu, pipelines.format, size));
                let blur = self.blur.get_or_insert_with(|| Blur::new(gpu, pipelines));

                blur.run(
                    gpu,
                    encoder,
                    (window, area),
                    &half_done,
                    Vec2::X * deviation,
                );
                blur.run(
                    gpu,
                    encoder,
                    (&half_done, Area::of(&half_done)),
                    &done,
                    Vec2::Y * deviation,
                );
                done
            }
        };

        picture_bindings(gpu, &pipelines.layouts[1], &texture, area)
    }

    fn show(
        &mut self,
        surface: Area,
        overlay: &Overlay,
        pass: &mut wgpu::RenderPass,
        picture: &Picture,
        bindings: &wgpu::BindGroup,
    ) {
        let (Overlay { gpu, pipelines, .. }, quad) =
            (*overlay, &overlay.list.quads[picture.quad as usize]);

        if let Some((shading, frame)) = &picture.shading {
            let picture = sprites::Picture {
                bindings,
                area: picture.area,
                frame: *frame,
                camera: None,
            };
            let placement = Placement {
                opacity: f32::from(quad.color[3]) / 255.0,
                ..Placement::plain(surface)
            };

            return self
                .sprites(gpu, pipelines)
                .shade(gpu, pass, picture, shading, placement);
        }

        overlay.layer.set_quads(pass);
        pass.set_bind_group(1, bindings, &[]);
        pipelines.draw(gpu, pass, std::slice::from_ref(quad), picture.quad, false);
    }
}

/// Keeps what `draw` draws to an area of the window.
fn within(
    pass: &mut wgpu::RenderPass,
    surface: Area,
    area: Area,
    draw: impl FnOnce(&mut wgpu::RenderPass),
) {
    if let Some(Area { corner, size }) = surface.under(area.rect()) {
        let corner = corner - surface.corner;

        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        draw(pass);
        pass.set_scissor_rect(0, 0, surface.size.x, surface.size.y);
    }
}

/// Binds a texture as a picture of an area of the window.
pub(crate) fn picture_bindings(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    texture: &wgpu::Texture,
    area: Area,
) -> wgpu::BindGroup {
    let (view, place) = (
        texture.create_view(&Default::default()),
        uniform(gpu, &area.size_and_corner()),
    );

    crate::bindings::bind(
        gpu,
        layout,
        [
            wgpu::BindingResource::TextureView(&view),
            place.as_entire_binding(),
        ],
    )
}

pub(crate) fn canvas(gpu: &Gpu, format: wgpu::TextureFormat, size: UVec2) -> wgpu::Texture {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        format,
        ..crate::textures::describe(size.x, size.y, 1, usage)
    })
}

pub(crate) fn uniform<T: bytemuck::Pod>(gpu: &Gpu, value: &T) -> wgpu::Buffer {
    gpu.device
        .create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::bytes_of(value),
            usage: wgpu::BufferUsages::UNIFORM,
        })
}
