//! Drawing sprite lists, and running a game's shader over a picture.

mod pipelines;

use std::rc::Rc;

use glam::{Affine2, Vec2, Vec4};
use marquee_draw::{Shading, SpriteQuad, Sprites};
use marquee_world::Rect;
use pipelines::SpritePipelines;
use rustc_hash::FxHashMap;
use wgpu::BindingResource;

use crate::buffer::GrowingBuffer;
use crate::effects::{Area, canvas, picture_bindings, uniform};
use crate::gpu::Gpu;
use crate::pipelines::Pipelines;
use crate::renderer::begin_pass;
use crate::table::Table;
use crate::textures::Textures;

type Load = wgpu::LoadOp<wgpu::Color>;

pub(crate) struct SpriteRenderer {
    pipelines: SpritePipelines,
    sampler: wgpu::Sampler,
    textures: Textures,
    /// The lists that this frame has drawn and those of the last, by their addresses.
    lists: [FxHashMap<usize, Uploaded>; 2],
    /// The quad and the arguments of each picture that a frame shades, in turn.
    pictures: Vec<Uploaded>,
    pictures_used: usize,
}

struct Uploaded {
    revision: u64,
    quads: GrowingBuffer,
    numbers: Table,
    /// What the list is drawn into before its camera's shader is run.
    canvas: Option<wgpu::Texture>,
}

/// How a list or a picture lands on what is drawn into.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub surface: Area,
    /// Applied after the list's own transform.
    pub transform: Affine2,
    pub opacity: f32,
}

/// A picture to run a shader over.
pub(crate) struct Picture<'a> {
    pub bindings: &'a wgpu::BindGroup,
    pub area: Area,
    /// The pixels over which `uv` runs from 0 to 1.
    pub frame: Rect,
    /// For a camera's picture: from the world to those pixels.
    pub camera: Option<Affine2>,
}

impl Placement {
    pub(crate) fn plain(surface: Area) -> Self {
        Self {
            surface,
            transform: Affine2::IDENTITY,
            opacity: 1.0,
        }
    }
}

impl Uploaded {
    fn new(gpu: &Gpu) -> Self {
        Self {
            revision: 0,
            quads: GrowingBuffer::new(gpu, wgpu::BufferUsages::VERTEX),
            numbers: Table::new(gpu),
            canvas: None,
        }
    }

    fn fill(&mut self, gpu: &Gpu, quads: &[SpriteQuad], numbers: &[Vec4]) {
        self.quads.update(gpu, quads, 0..quads.len());
        self.numbers.replace(gpu, numbers);
    }
}

impl SpriteRenderer {
    pub(crate) fn new(gpu: &Gpu, ui: &Pipelines) -> Self {
        Self {
            pipelines: SpritePipelines::new(gpu, ui),
            sampler: ui.sampler.clone(),
            textures: Textures::new(gpu, ui.layouts[1].clone()),
            lists: Default::default(),
            pictures: Vec::new(),
            pictures_used: 0,
        }
    }

    /// Drops what the last frame did not use.
    pub(crate) fn begin_frame(&mut self) {
        self.lists.swap(0, 1);
        self.lists[0].clear();
        self.pictures
            .truncate(std::mem::take(&mut self.pictures_used));
    }

    /// Draws all that a camera sees over the whole of `target`, through the camera's shader.
    pub(crate) fn draw_view(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        sprites: &Sprites,
        target: &wgpu::Texture,
        load: Load,
    ) {
        let (area, list) = (Area::of(target), &sprites.list);
        let Some(shading) = &list.shading else {
            return self.draw(
                gpu,
                &mut begin_pass(encoder, target, load),
                sprites,
                Placement::plain(area),
            );
        };

        let kept = &mut self.upload(gpu, sprites).canvas;
        kept.take_if(|old| old.size() != target.size());
        let unshaded = kept
            .get_or_insert_with(|| canvas(gpu, target.format(), area.size))
            .clone();

        // The shader sees the background too, unless there is a 3D world behind.
        let background = if load == Load::Load {
            Load::Clear(wgpu::Color::TRANSPARENT)
        } else {
            load
        };
        self.draw(
            gpu,
            &mut begin_pass(encoder, &unshaded, background),
            sprites,
            Placement::plain(area),
        );

        let bindings = &picture_bindings(gpu, &self.pipelines.layouts[1], &unshaded, area);
        let picture = Picture {
            bindings,
            area,
            frame: area.rect(),
            camera: Some(list.to_pixels),
        };
        self.shade(
            gpu,
            &mut begin_pass(encoder, target, load),
            picture,
            shading,
            Placement::plain(area),
        );
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        sprites: &Sprites,
        placement: Placement,
    ) {
        let list = &sprites.list;

        self.upload(gpu, sprites);
        self.bind(
            gpu,
            pass,
            &self.lists[0][&Rc::as_ptr(list).addr()],
            Placement {
                transform: placement.transform * list.to_pixels,
                ..placement
            },
            (list.time, Rect::ZERO),
        );

        for call in &list.calls {
            pass.set_pipeline(
                self.pipelines
                    .get(gpu, call.shader.as_deref(), call.multiplies),
            );
            pass.set_bind_group(1, self.textures.large_image(call.large_image), &[]);
            pass.draw(0..4, call.quads.clone());
        }
    }

    pub(crate) fn shade(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        picture: Picture,
        shading: &Shading,
        placement: Placement,
    ) {
        let transform = picture.camera.unwrap_or_default();
        // The margin covers what is lost in going to the world and back.
        let Rect { min, max } =
            picture
                .area
                .rect()
                .grown(if picture.camera.is_some() { 8.0 } else { 0.0 });
        let quad = SpriteQuad {
            corners: [min, min.with_x(max.x), max.with_x(min.x), max]
                .map(|corner| transform.inverse().transform_point2(corner)),
            texels: [picture.camera.is_some().into(); 4],
            kind: SpriteQuad::PICTURE,
            ..SpriteQuad::default()
        };

        if self.pictures_used == self.pictures.len() {
            self.pictures.push(Uploaded::new(gpu));
        }
        self.pictures[self.pictures_used].fill(gpu, &[quad], &shading.arguments);
        self.bind(
            gpu,
            pass,
            &self.pictures[self.pictures_used],
            Placement {
                transform,
                ..placement
            },
            (shading.time, picture.frame),
        );
        self.pictures_used += 1;

        pass.set_pipeline(self.pipelines.get(gpu, Some(&shading.shader), false));
        pass.set_bind_group(1, picture.bindings, &[]);
        pass.draw(0..4, 0..1);
    }

    fn upload(&mut self, gpu: &Gpu, Sprites { list, atlas }: &Sprites) -> &mut Uploaded {
        let ([now, before], address) = (&mut self.lists, Rc::as_ptr(list).addr());
        let own = now.entry(address).or_insert_with(|| {
            before
                .remove(&address)
                .unwrap_or_else(|| Uploaded::new(gpu))
        });

        self.textures.update(gpu, atlas);
        if std::mem::replace(&mut own.revision, list.revision) != list.revision {
            own.fill(gpu, &list.quads, &list.numbers);
        }
        own
    }

    fn bind(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        list: &Uploaded,
        placement: Placement,
        (time, frame): (f32, Rect),
    ) {
        let (
            Affine2 {
                matrix2,
                translation,
            },
            surface,
        ) = (placement.transform, placement.surface.rect());
        let view = [
            matrix2.x_axis,
            matrix2.y_axis,
            translation,
            Vec2::new(time, placement.opacity),
            surface.size(),
            surface.min,
            frame.size(),
            frame.min,
        ];
        let (view, pages) = (uniform(gpu, &view), self.textures.pages());
        let resources = [
            view.as_entire_binding(),
            BindingResource::TextureView(&list.numbers.view),
            BindingResource::TextureView(&pages),
            BindingResource::Sampler(&self.sampler),
        ];

        pass.set_bind_group(
            0,
            &crate::bindings::bind(gpu, &self.pipelines.layouts[0], resources),
            &[],
        );
        pass.set_vertex_buffer(0, list.quads.0.slice(..));
    }
}
