//! A client's state: the UI and the two worlds' views side by side, and the assets, input and sound that they share.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use marquee_assets::Images;
use marquee_audio::{Sounds, Source, Spatialization};
use marquee_content::{Files, GamePath};
use marquee_draw::{AtlasCache, Camera, Frame, Pass, Quads};
use marquee_input::{Button, Consumer, InputEvent, InputState};
use marquee_ui::{TextField, Ui, Viewport};
use marquee_view2d::View2d;
use marquee_view3d::{FrameTime, View3d, zoom_camera};
use marquee_world::{
    Access, AssetKind, Entity, GameError, Kind, Property, Seconds, Side, Value, World, bail,
};

use crate::pointer_look::Cursors;
use crate::{GameState, Host, Mode, PointerLook};

#[repr(C)]
pub struct ClientState {
    pub game: GameState,
    /// For anything that depends on layout, get the UI through [`Self::ui_and_world`].
    pub ui: Ui,
    pub view3d: View3d,
    pub view2d: View2d,
    /// The billboards on sprites, and what they were last placed by.
    pub(crate) pins: crate::client_2d::Pins,
    pub input: InputState,
    pub sounds: Sounds,
    pub window: WindowState,
    pub cursors: Cursors,
    pub(crate) assets: Assets,
    atlas: AtlasCache,
}

/// The window settings that the game asks for.
#[derive(Clone, Default)]
pub struct WindowState {
    pub title: Rc<str>,
    pub is_fullscreen: bool,
    /// Whether to hide the pointer, hold it still, and report the mouse's movement instead.
    pub locks_pointer: bool,
    /// The game allows for notches, so it may have the whole screen.
    pub minds_notches: bool,
    pub pointer: PointerLook,
}

pub(crate) struct Assets {
    pub files: Arc<Files>,
    /// UI images and part textures have separate caches, since each evicts by what its own view shows.
    images: Images,
    pub textures: Images,
}

impl ClientState {
    pub fn new(host: Host, mode: Mode, viewport: Viewport) -> Self {
        let (jobs, mut ui) = (host.jobs.clone(), Ui::new(viewport, host.clock));
        let mut game = GameState::new(Side::Client, host, mode);

        if mode == Mode::Test {
            ui.ignore_system_fonts();
        }

        Self {
            view3d: View3d::new(&mut game.world, jobs.clone()),
            view2d: View2d::new(&mut game.world, jobs.clone()),
            pins: Default::default(),
            game,
            ui,
            input: InputState::default(),
            sounds: Sounds::default(),
            window: WindowState::default(),
            cursors: Cursors::default(),
            assets: Assets {
                files: Arc::default(),
                images: Images::new(jobs.clone()),
                textures: Images::new(jobs.clone()),
            },
            atlas: AtlasCache::new(jobs),
        }
    }

    /// An empty client for the same window, with the same fonts and images.
    pub fn sibling(&self) -> Self {
        let mode = if self.is_deterministic() {
            Mode::Test
        } else {
            Mode::Play
        };
        let mut sibling = Self::new(self.game.host.clone(), mode, self.ui.window());

        sibling.reload_assets(&self.assets.files, &[]);
        sibling
    }

    /// Switches to a new version of the game's files, and reloads the changed assets in place.
    pub fn reload_assets(&mut self, files: &Arc<Files>, changed: &[GamePath]) {
        self.game.follow_files(files, changed);
        self.view2d.reload(files, changed);

        let (world, assets) = (&mut self.game.world, &mut self.assets);

        assets.files = files.clone();
        assets.images.reload(files, changed);
        assets.textures.reload(files, changed);
        self.view3d.shaders().reload(files, changed);
        self.view3d.redraw();
        if self.game.meshes.reload(files, changed) {
            self.view3d.forget_meshes(world);
        }

        self.ui.reload_fonts(world, files, changed);
        self.sounds.reload(changed, files);
        self.cursors.forget_images();
    }

    /// The UI and the world, after the 3D view has updated the placement of its UI panels.
    #[inline]
    pub fn ui_and_world(&mut self) -> (&mut Ui, &mut World) {
        self.settle_view();
        (&mut self.ui, &mut self.game.world)
    }

    /// Reads a property for a script, including those that the UI computes.
    #[inline]
    pub fn read(&mut self, entity: Entity, property: Property) -> Result<Value, GameError> {
        if property.access() == Access::Computed || property == Property::CanvasPosition {
            match property {
                Property::DrawnPosition => return self.drawn_position(entity).map(Value::Vector),
                Property::ParticleCount => {
                    return Ok(Value::Number(
                        (self.view2d.particle_count(entity) + self.view3d.particle_count(entity))
                            as f32,
                    ));
                }
                _ => {}
            }

            let (ui, world) = self.ui_and_world();
            if let Some(value) = ui.computed(world, entity, property) {
                return Ok(value);
            }
        } else if self.game.world.used_camera_2d() == Some(entity) {
            // Its Position is worked out from its subject, or from the window.
            self.framing(None);
        } else if self.game.world.used_camera() == Some(entity) {
            self.follow_camera();
        }
        self.game.read(entity, property)
    }

    /// Moves the camera to where the latest changes put it, so that a script that reads it is not a frame behind.
    pub fn follow_camera(&mut self) {
        self.view3d.camera(&mut self.game.world, self.ui.size());
    }

    fn drawn_position(&mut self, part: Entity) -> Result<Vec3, GameError> {
        if self.game.world.kind(part) == Some(Kind::Gui) {
            bail!("DrawnPosition is for 3D parts; a node has AbsolutePosition");
        } else if self.game.world.kind(part) == Some(Kind::Sprite) {
            return Ok(self
                .game
                .world
                .drawn_transform(part)
                .translation
                .extend(0.0));
        }

        self.game.place_bones_under(part);
        self.settle_view();
        Ok(self.view3d.pose(part).map_or_else(
            || self.game.world.transform(part).position,
            |pose| pose.position,
        ))
    }

    /// Routes one event to the UI. A wheel event that the UI does not consume zooms the camera.
    pub fn route(&mut self, event: &InputEvent) -> Consumer {
        self.settle_view();
        let consumer = self.ui.route(&mut self.game.world, &mut self.input, event);

        if let (InputEvent::Wheel(delta), Consumer::Game) = (event, consumer) {
            zoom_camera(&mut self.game.world, delta.y);
        }
        consumer
    }

    /// Sends the UI a key repeat for a held button.
    pub fn repeat(&mut self, button: Button) {
        self.settle_view();
        self.ui.repeat(&mut self.game.world, &self.input, button);
    }

    /// Continues the scrolling that needs no event: a fling's momentum, and the right stick.
    pub fn keep_scrolling(&mut self, dt: Seconds) {
        self.settle_view();
        self.ui
            .keep_scrolling(&mut self.game.world, &self.input, dt);
    }

    /// Starts loading an asset, and returns whether that has finished, for better or worse.
    pub fn preload(&mut self, name: &Arc<str>, path: &GamePath) -> bool {
        let waits = self.is_deterministic();
        let assets = &mut self.assets;

        match path.asset_kind() {
            Some(AssetKind::Image) => {
                let has_2d = !self.view2d.is_empty() || path.is_aseprite();

                assets.images.preload(name, waits)
                    & (self.view3d.is_empty() || assets.textures.preload(name, waits))
                    & (!has_2d || self.view2d.preload(name, waits))
            }
            Some(AssetKind::Mesh) => self.game.meshes.preload(name, waits),
            _ if path.is_sound() => self.sounds.preload(path, &assets.files),
            _ => true,
        }
    }

    /// The text box that has focus.
    pub fn text_field(&mut self) -> Option<TextField> {
        self.ui.text_field(&self.game.world)
    }

    /// Saves the UI's text, scroll and focus state, before a reload recreates its nodes.
    pub fn save_node_states(&mut self) {
        self.ui.save_node_states(&self.game.world);
    }

    /// Tells the input state whether a modal or a text box has the keys.
    pub fn follow_focus(&mut self) {
        self.ui.claim_input(&mut self.input);
    }

    /// The pointer's position, in layout pixels.
    pub fn pointer(&self) -> Vec2 {
        match self.input.is_locked() {
            true => self.ui.size() / 2.0,
            false => self.input.pointer() / self.ui.scale(),
        }
    }

    /// The camera, updated for any changes made so far this frame.
    pub fn camera(&mut self) -> Camera {
        self.settle_view();
        let size = self.view_size();
        self.view3d.camera(&mut self.game.world, size)
    }

    /// What the 3D world is drawn over, in layout pixels. In the editor that is the real window, and not the preview.
    fn view_size(&self) -> Vec2 {
        self.ui
            .preview()
            .map_or(self.ui.size(), |_| self.ui.window().size)
    }

    pub fn advance_view(&mut self, time: FrameTime) {
        self.wait_for_shapes_if_deterministic();
        self.view3d.advance(
            &mut self.game.world,
            &mut self.game.meshes,
            &mut self.input,
            time,
        );
    }

    /// The current spatialisation of a sound from `source`.
    pub fn spatialize(&mut self, source: &mut Source) -> Spatialization {
        let framing = source.is_2d.then(|| self.framing(None));

        spatialize(&mut self.view3d, &mut self.game.world, framing, source)
    }

    /// Updates positional sounds to follow their parts and the camera.
    pub fn place_sounds(&mut self) {
        let screen = self.screen();

        self.sounds.place(|source| {
            let framing = source
                .is_2d
                .then(|| self.view2d.framing(&mut self.game.world, None, screen));
            spatialize(&mut self.view3d, &mut self.game.world, framing, source)
        });
    }

    /// Updates the 3D and UI draw lists. Assets that are still loading are left out until a later frame,
    /// unless `waits` is set, as it always is in a test.
    pub fn draw(&mut self, waits: bool) {
        let waits = waits || self.is_deterministic();
        self.game.place_all_bones(waits);
        if waits {
            // The camera stops at walls, so a finished picture needs their shapes too.
            self.view3d
                .wait_for_shapes(&mut self.game.world, &mut self.game.meshes);
        }

        let (ui, world) = self.ui_and_world();
        ui.follow_supplies(world);
        ui.clamp_scrolling(world);

        let (world, assets) = (&self.game.world, &mut self.assets);

        self.ui
            .paint(world, &mut assets.images, &mut self.atlas, waits);
        self.window.pointer = self.cursors.look(self.ui.cursor(world), &assets.files);
        self.draw_3d(waits);
        self.draw_2d(waits);
    }

    /// The render passes for the last [`Self::draw`].
    pub fn picture(&self) -> Frame {
        let mut frame = Frame {
            background: self.game.library.manifest.background,
            ..Frame::default()
        };
        let quads = Quads {
            list: self.ui.draw_list().clone(),
            atlas: self.atlas.atlas().clone(),
            insets: self.insets(),
        };

        if let Some(view) = self.view3d.views().next() {
            frame
                .passes
                .extend((0..view.list.shadow_maps()).map(|map| Pass::Shadow {
                    map,
                    view: view.clone(),
                }));
            frame.passes.push(Pass::World {
                view,
                panels: quads.clone(),
            });
        }
        frame
            .passes
            .extend(self.view2d.picture().map(Pass::Sprites));
        frame.passes.push(Pass::Overlay(quads));
        frame
    }

    /// Takes the pending warnings for the game's author. Each is reported once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings = std::mem::take(&mut self.assets.images.warnings);

        warnings.append(&mut self.assets.textures.warnings);
        warnings.append(&mut self.game.meshes.warnings);
        warnings.append(&mut self.ui.take_warnings(&mut self.game.world));
        warnings.append(&mut self.sounds.take_warnings());
        warnings.append(&mut self.cursors.warnings);
        warnings.extend(self.view2d.take_warnings());
        warnings.append(&mut self.view3d.shaders().warnings);
        warnings.append(&mut self.game.warnings);
        warnings
    }

    /// Whether results must be deterministic, as in a test: nothing may depend on how
    /// soon a job finishes.
    pub(crate) fn is_deterministic(&self) -> bool {
        self.game.mode == Mode::Test
    }

    fn wait_for_shapes_if_deterministic(&mut self) {
        if self.is_deterministic() {
            self.view3d
                .wait_for_shapes(&mut self.game.world, &mut self.game.meshes);
        }
    }

    /// Places the camera and the panels, if anything that they depend on has changed.
    #[inline]
    fn settle_view(&mut self) {
        self.ui.read_journal(&mut self.game.world);

        let is_stale = self.ui.take_panels_stale();

        if is_stale || self.pins.are_any() {
            self.place_billboards(is_stale);
        }
        if is_stale || self.view3d.is_unsettled(&self.game.world) {
            self.wait_for_shapes_if_deterministic();

            let (roots, size) = (self.ui.panel_roots(&self.game.world), self.view_size());
            if self.view3d.settle(&mut self.game.world, size, &roots) {
                self.ui.set_panels(self.view3d.panels());
            }
        }
    }
}

/// `framing` is given for a source in the 2D world.
fn spatialize(
    view: &mut View3d,
    world: &mut World,
    framing: Option<marquee_view2d::Framing>,
    source: &mut Source,
) -> Spatialization {
    if let Some(framing) = framing {
        if let Some(sprite) = source.part.filter(|&sprite| world.is_alive(sprite)) {
            source.position = world.drawn_transform(sprite).translation.extend(0.0);
        }

        let screen = framing.screen;
        return Spatialization::in_view(
            (framing.steady.transform_point2(source.position.truncate()) - screen.corner)
                / (screen.size * screen.scale)
                * 2.0
                - 1.0,
        );
    }

    let listener = view.listener(world);

    if let Some(pose) = source.part.and_then(|part| view.pose(part)) {
        source.position = pose.position;
    }
    Spatialization::of(source.position, listener)
}
