//! A client's 2D view, and what joins it to the window and the UI.

use glam::Vec2;
use marquee_ui::Pin;
use marquee_view2d::{Framing, Screen, Times};
use marquee_world::components::UISurface;
use marquee_world::{Entity, Seconds};

use crate::{ClientState, Mode};

#[derive(Default)]
pub(crate) struct Pins {
    all: Vec<(Entity, Pin)>,
    placed_by: Option<(u64, Framing)>,
}

impl Pins {
    #[inline]
    pub(crate) fn are_any(&self) -> bool {
        !self.all.is_empty()
    }
}

impl ClientState {
    /// What the 2D world is drawn into. The player's UI scale does not apply to it.
    pub(crate) fn screen(&self) -> Screen {
        let window = self.ui.window();

        match self.ui.preview() {
            Some(preview) => Screen {
                size: preview.size,
                scale: window.scale * preview.zoom,
                corner: (preview.corner * window.scale).round(),
            },
            None => Screen {
                size: window.size,
                scale: window.scale,
                corner: Vec2::ZERO,
            },
        }
    }

    /// What a 2D camera shows now. None is the window's.
    pub fn framing(&mut self, camera: Option<Entity>) -> Framing {
        let screen = self.screen();

        self.view2d.framing(&mut self.game.world, camera, screen)
    }

    /// How many of the window's pixels make one of the layout pixels that scripts measure it in.
    pub fn pixels_in_a_point(&self) -> f32 {
        self.ui.window().scale * self.ui.scale()
    }

    /// Moves this client's sprites by a frame, once its scripts have run.
    pub fn step_2d(&mut self, dt: Seconds) {
        if self.game.mode != Mode::Edit {
            self.game.step_2d(dt);
        }
    }

    /// Advances 2D cameras and particles by a frame, once all that moves has moved.
    pub fn advance_view_2d(&mut self, dt: Seconds) {
        let (time, screen) = (self.game.time, self.screen());
        let times = Times {
            real: dt.0 as f32,
            own: time.step.0 as f32,
            servers: (dt.0 * self.game.world.timeline.scale()) as f32,
            real_time: time.real,
            game_time: time.game,
            server_time: self.game.read_server_time(),
        };

        let started = self.game.host.clock.now();
        self.view2d.advance(&mut self.game.world, screen, times);
        self.charge_for_2d(started);
    }

    pub(crate) fn draw_2d(&mut self, waits: bool) {
        let (started, screen, pixels) = (
            self.game.host.clock.now(),
            self.screen(),
            self.ui.window().physical_size().as_vec2(),
        );

        self.view2d.draw(
            &mut self.game.world,
            screen,
            pixels,
            self.ui.draw_list(),
            waits,
        );
        self.charge_for_2d(started);
    }

    /// Puts each billboard over its sprite, if the UI's roots, a sprite or the camera may have changed.
    pub(crate) fn place_billboards(&mut self, has_new_roots: bool) {
        if self.pins.all.is_empty() && self.ui.pinned_roots(&self.game.world).next().is_none() {
            return;
        }

        self.view2d.follow(&mut self.game.world, None);
        let (framing, world) = (self.framing(None), &self.game.world);
        let now = Some((self.view2d.revision(), framing));

        if std::mem::replace(&mut self.pins.placed_by, now) == now && !has_new_roots {
            return;
        }

        let unit = self
            .ui
            .preview()
            .map_or(self.pixels_in_a_point(), |_| framing.screen.scale);
        let pin = |root: Entity| {
            let holder = world
                .parent_in_2d(root)
                .and_then(|holder| self.view2d.shown_transform(world, holder, &framing));
            let (transform, is_visible) = holder.unwrap_or((Default::default(), true));
            let centre = transform.translation
                + world
                    .component_or_default::<UISurface>(root)
                    .offset
                    .truncate();
            let centre =
                (framing.to_pixels.transform_point2(centre) - framing.screen.corner) / unit;

            (
                root,
                Pin::new(
                    world,
                    root,
                    centre,
                    if is_visible {
                        framing.scale / unit
                    } else {
                        0.0
                    },
                ),
            )
        };

        self.pins.all.clear();
        self.pins.all.extend(self.ui.pinned_roots(world).map(pin));
        self.ui.set_pins(&self.pins.all);
    }

    fn charge_for_2d(&mut self, started: std::time::Duration) {
        if !self.view2d.is_empty() {
            self.ui.work_mut().batch += self.game.host.clock.since(started);
        }
    }
}
