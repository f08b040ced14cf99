//! One client's 2D world, as it is shown.

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;
use marquee_assets::{Jobs, Shaders};
use marquee_content::{Files, GamePath};
use marquee_draw::{DrawList, SpriteList};
use marquee_world::components::SpriteShader;
use marquee_world::{
    Arrival, Component, Cursor, Dirty, Entity, Interest, Invalidates, Kind, Rect, Seconds, World,
};

use crate::cameras::Cameras;
use crate::emitters::Emitters;
use crate::images::Textures;
use crate::insets::InsetState;
use crate::paint::{Painter, Sorter};
use crate::smoothing::Smoothing;
use crate::sprites::Sprites;
use crate::{Canvas, Framing, Screen};

const SEEN: Invalidates = Invalidates::POSE
    .union(Invalidates::CELL)
    .union(Invalidates::PAINT)
    .union(Invalidates::MATERIAL)
    .union(Invalidates::TILES);

/// The clocks of one frame.
#[derive(Clone, Copy, Default)]
pub struct Times {
    /// The frame's length: in real time, in this client's game time, and in the server's.
    pub real: f32,
    pub own: f32,
    pub servers: f32,
    pub real_time: Seconds,
    pub game_time: Seconds,
    pub server_time: Seconds,
}

/// What one camera was last painted into, and from where.
#[derive(Default)]
pub(crate) struct Target {
    pub list: Rc<SpriteList>,
    pub framing: Option<Framing>,
    is_animated: bool,
}

pub struct View2d {
    cursor: Cursor,
    dirty: Vec<Dirty>,
    pub(crate) sprites: Sprites,
    smoothing: Smoothing,
    pub(crate) cameras: Cameras,
    emitters: Emitters,
    pub canvas: Canvas,
    pub(crate) textures: Textures,
    pub(crate) shaders: Shaders,
    sorter: Sorter,
    /// It is taken out while it is painted.
    window: Option<Target>,
    pub(crate) insets: InsetState,
    pub(crate) times: Times,
    /// Something has changed since the last painting.
    is_stale: bool,
    /// The last painting has something in it that looks different as game time passes.
    is_animated: bool,
    /// Rises whenever a sprite may have moved.
    revision: u64,
}

impl View2d {
    pub fn new(world: &mut World, jobs: Jobs) -> Self {
        Self {
            cursor: world.new_cursor_for(Kind::Sprite, Interest::only(SEEN)),
            dirty: Vec::new(),
            sprites: Sprites::default(),
            smoothing: Smoothing::default(),
            cameras: Cameras::default(),
            emitters: Emitters::default(),
            canvas: Canvas::default(),
            textures: Textures::new(jobs),
            shaders: Shaders::default(),
            sorter: Sorter::default(),
            window: None,
            insets: InsetState::default(),
            times: Times::default(),
            is_stale: false,
            is_animated: false,
            revision: 0,
        }
    }

    /// Whether there is no sprite, and nothing that a script has drawn.
    pub fn is_empty(&self) -> bool {
        self.sprites.is_empty() && self.canvas.stamps.is_empty() && !self.emitters.is_active()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn reload(&mut self, files: &Arc<Files>, changed: &[GamePath]) {
        self.textures.images.reload(files, changed);
        self.textures.forget();
        self.shaders.reload(files, changed);
        self.canvas.forget_texts();
        self.is_stale = true;
    }

    /// Starts decoding an image, and returns whether that has finished.
    pub fn preload(&mut self, name: &Arc<str>, waits: bool) -> bool {
        self.textures.images.preload(name, waits)
    }

    pub fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        self.textures
            .images
            .warnings
            .drain(..)
            .chain(self.shaders.warnings.drain(..))
    }

    /// Syncs the view with the world. Moves with an `arrival` are the server's, and are interpolated. So call
    /// this with none just before applying the server's changes.
    #[inline]
    pub fn follow(&mut self, world: &mut World, arrival: Option<Arrival>) {
        if world.has_dirty(&self.cursor) {
            self.follow_changes(world, arrival);
        }
    }

    /// Starts a frame, which has nothing drawn on it yet.
    pub fn begin_frame(&mut self) {
        self.canvas.clear();
    }

    /// Puts the server's sprites where they were at the server time `shown`. Call it before scripts run.
    pub fn interpolate(&mut self, world: &mut World, shown: Seconds) {
        self.follow(world, None);

        let is_moving = self.smoothing.is_moving();
        self.smoothing.advance(world, &mut self.sprites, shown);
        (self.is_stale, self.revision) = (
            self.is_stale || is_moving,
            self.revision + u64::from(is_moving),
        );
    }

    /// Advances cameras and particles by a frame. Call it once scripts and physics have moved what they will.
    pub fn advance(&mut self, world: &mut World, window: Screen, times: Times) {
        let had_particles = self.emitters.is_active();

        self.times = times;
        self.cameras.advance(world, window, times.real);

        if !self.emitters.clouds.is_empty() || world.holders(Component::Emitter).next().is_some() {
            self.emitters.advance(world, &mut self.textures, times);
        }
        self.is_stale |=
            had_particles || self.emitters.is_active() || self.is_animated && times.own > 0.0;
    }

    pub fn emit(&mut self, world: &mut World, emitter: Entity, count: usize) {
        self.emitters
            .burst(world, &mut self.textures, emitter, count);
        self.is_stale = true;
    }

    /// Called with the entities that the server has removed, before they are destroyed.
    pub fn part_with(&mut self, world: &mut World, removed: &[Entity]) {
        for &entity in removed {
            self.emitters.part_with(world, &mut self.textures, entity);
        }
    }

    pub fn particle_count(&self, emitter: Entity) -> usize {
        self.emitters.count_of(emitter)
    }

    pub fn shake(&mut self, camera: Entity, pixels: f32, seconds: f32) {
        self.cameras.shake(camera, pixels, seconds);
    }

    /// What a camera shows in its viewport, or else in the window. None is the window's own camera.
    pub fn framing(
        &mut self,
        world: &mut World,
        camera: Option<Entity>,
        window: Screen,
    ) -> Framing {
        let own = camera.filter(|&camera| Some(camera) != world.used_camera_2d());
        let screen = own
            .and_then(|camera| self.cameras.screen_of(camera))
            .unwrap_or(window);

        self.cameras
            .framing(world, own.or(world.used_camera_2d()), screen)
    }

    /// Updates the lists of the window, which is `pixels` large, and of the insets of a UI. Images that are still
    /// loading are left out until a later frame, unless the call `waits` for them.
    pub fn draw(
        &mut self,
        world: &mut World,
        window: Screen,
        pixels: Vec2,
        ui: &DrawList,
        waits: bool,
    ) {
        loop {
            self.follow(world, None);

            let is_stale = self.textures.collect(waits)
                | std::mem::take(&mut self.is_stale)
                | std::mem::take(&mut self.canvas.has_changed);
            let sweeps = self.textures.needs_sweep();

            if sweeps {
                self.textures.atlas.begin_sweep();
                self.textures.images.begin_sweep();
            }
            self.textures.is_waiting &= !is_stale;

            let mut target = self.window.take().unwrap_or_default();
            self.is_animated = self.paint_insets(world, ui, is_stale);

            let camera = world.used_camera_2d();
            if !self.is_empty()
                || !target.list.quads.is_empty()
                || target.list.shading.is_some()
                || camera.is_some()
            {
                self.is_animated |=
                    self.paint_camera(world, camera, (window, pixels), &mut target, is_stale);
            }
            self.window = Some(target);

            if sweeps {
                self.textures.atlas.end_sweep();
                self.textures.images.end_sweep();
            }
            if !(waits && self.textures.is_waiting && is_stale) {
                return self.share_atlas();
            }
        }
    }

    /// The window's quads as of the last [`Self::draw`], if there is anything to draw.
    pub fn picture(&self) -> Option<marquee_draw::Sprites> {
        let list = self
            .window
            .as_ref()
            .map(|window| &window.list)
            .filter(|list| !list.quads.is_empty() || list.shading.is_some())?;

        Some(marquee_draw::Sprites {
            list: list.clone(),
            atlas: self.textures.atlas.atlas().clone(),
        })
    }

    /// Paints what a camera shows on a screen, into a picture of some size, unless that is as it was. Returns
    /// whether it looks different as time passes.
    pub(crate) fn paint_camera(
        &mut self,
        world: &mut World,
        camera: Option<Entity>,
        (screen, pixels): (Screen, Vec2),
        target: &mut Target,
        is_stale: bool,
    ) -> bool {
        let framing = self.cameras.framing(world, camera, screen);

        if target.framing.replace(framing) != Some(framing) || is_stale {
            let path = camera.and_then(|camera| {
                Some((
                    camera,
                    world.component::<SpriteShader>(camera)?.path.clone(),
                ))
            });
            let shading = path.and_then(|(camera, path)| {
                self.shading(world, camera, &path, self.times.game_time)
            });
            let canvas = std::mem::take(&mut self.canvas);
            let mut painter = self.painter(world, Rc::make_mut(&mut target.list), framing, pixels);

            painter.begin();
            let is_pixelated = painter.paint_world().is_pixelated;
            painter.paint_canvas(&canvas, is_pixelated);
            painter.finish();

            target.is_animated = painter.is_animated
                || shading
                    .as_ref()
                    .is_some_and(|shading| shading.shader.uses_time);
            painter.list.shading = shading;
            self.canvas = canvas;
        }

        target.is_animated
    }

    pub(crate) fn painter<'a>(
        &'a mut self,
        world: &'a World,
        list: &'a mut SpriteList,
        framing: Framing,
        pixels: Vec2,
    ) -> Painter<'a> {
        let to_world = framing.to_pixels.inverse();

        Painter {
            world,
            sprites: &self.sprites,
            emitters: &self.emitters,
            textures: &mut self.textures,
            shaders: &mut self.shaders,
            sorter: &mut self.sorter,
            list,
            framing,
            view: Rect::at(Vec2::ZERO, pixels).mapped(|corner| to_world.transform_point2(corner)),
            time: self.times.game_time,
            is_animated: false,
            shader: None,
        }
    }

    fn follow_changes(&mut self, world: &mut World, arrival: Option<Arrival>) {
        world.take_dirty(&self.cursor, &mut self.dirty);
        let smooths = self.smoothing.has_work(arrival);

        for &(entity, stale) in &self.dirty {
            self.sprites
                .update(world, &mut self.textures, entity, stale);

            if smooths
                && stale.intersects(Invalidates::POSE | Invalidates::MATERIAL)
                && (world.wire_id(entity).is_some() || stale.is_all())
            {
                self.smoothing
                    .follow(world, &mut self.sprites, (entity, stale), arrival);
            }
        }

        self.sprites.tidy();
        (self.is_stale, self.revision) = (true, self.revision + 1);
    }
}
