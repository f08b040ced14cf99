//! What a 2D camera shows: following its subject, keeping in bounds, and shaking.

use glam::{Affine2, Vec2};
use marquee_world::components::{Lens2D, Transform2D};
use marquee_world::{Component, Entity, Origin, Property, Rect, Value, World};
use rustc_hash::FxHashMap;

/// A camera that trails its subject by less than this many pixels has caught up.
const CAUGHT_UP: f32 = 0.01;

/// What a camera is drawn into: the window, a viewport, or the editor's preview.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// Its size in its own units, each of which shows one pixel of the world at `Zoom` 1.
    pub size: Vec2,
    /// How many pixels a unit is, and the pixel at which its top left corner is.
    pub scale: f32,
    pub corner: Vec2,
}

/// One camera's view of the world, at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub screen: Screen,
    /// From the world to the screen's pixels: held steady, and with the camera's shake.
    pub steady: Affine2,
    pub to_pixels: Affine2,
    /// How many pixels one of the world's is.
    pub scale: f32,
    pub centre: Vec2,
    /// What parallax is measured by: the centre, or nothing for a camera that was never placed.
    pub scroll: Vec2,
    pub is_pixel_perfect: bool,
}

#[derive(Default)]
struct Camera {
    /// Whether it has ever followed a subject.
    has_followed: bool,
    /// A shake's reach in pixels, its length and the seconds left of it.
    shake: (f32, f32, f32),
    /// Where it was last drawn, unless that is the window.
    screen: Option<Screen>,
}

#[derive(Default)]
pub(crate) struct Cameras {
    all: FxHashMap<Entity, Camera>,
}

impl Framing {
    pub fn to_world(&self, pixel: Vec2) -> Vec2 {
        self.steady.inverse().transform_point2(pixel)
    }

    /// Half the diagonal of what shows, in the world.
    pub fn radius(&self) -> f32 {
        self.screen.size.length() / 2.0 * self.screen.scale / self.scale
    }
}

impl Cameras {
    pub(crate) fn shake(&mut self, camera: Entity, pixels: f32, seconds: f32) {
        let shake = &mut self.all.entry(camera).or_default().shake;

        // A slight shake does not cut a violent one short.
        if pixels >= reach_of(*shake) {
            *shake = (pixels, seconds, seconds);
        }
    }

    pub(crate) fn screen_of(&self, camera: Entity) -> Option<Screen> {
        self.all.get(&camera)?.screen
    }

    pub(crate) fn set_screen(&mut self, camera: Entity, screen: Screen) {
        self.all.entry(camera).or_default().screen = Some(screen);
    }

    /// Lets `dt` real seconds pass: cameras catch up with their subjects, and shakes die down.
    pub(crate) fn advance(&mut self, world: &mut World, window: Screen, dt: f32) {
        self.all.retain(|&entity, camera| {
            camera.shake.2 = (camera.shake.2 - dt).max(0.0);
            world.is_alive(entity)
        });

        for camera in world
            .holders(Component::Lens2D)
            .collect::<smallvec::SmallVec<[_; 8]>>()
        {
            self.follow_subject(world, camera, self.screen_of(camera).unwrap_or(window), dt);
        }
    }

    /// What a camera shows now. None is the window's, while no script has used it.
    pub(crate) fn framing(
        &mut self,
        world: &mut World,
        camera: Option<Entity>,
        screen: Screen,
    ) -> Framing {
        camera
            .into_iter()
            .for_each(|camera| self.follow_subject(world, camera, screen, 0.0));

        let lens = camera.map_or_else(Lens2D::default, |camera| world.component_or_default(camera));
        let own = camera.map_or_else(Transform2D::default, |camera| {
            world.component_or_default(camera)
        });
        let state = camera.and_then(|camera| self.all.get(&camera));
        let (scale, middle) = (scale_of(&lens, screen), screen.size * screen.scale / 2.0);

        let is_placed = state.is_some_and(|state| state.has_followed)
            || camera.is_some_and(|camera| is_placed(world, camera));
        let wanted = match camera {
            Some(camera) if is_placed => world
                .parent_transform(camera)
                .transform_point2(own.pose().position),
            _ => middle / scale,
        };
        let centre = keep_in_bounds(&lens, own.rotation, screen, wanted);

        if let Some(camera) = camera.filter(|_| !is_placed) {
            write_position(world, camera, wanted);
        }

        let turn = marquee_world::Pose2 {
            position: Vec2::ZERO,
            rotation: -own.rotation,
        }
        .scaled(Vec2::splat(scale));
        let frame = |centre: Vec2| {
            let shift = screen.corner + middle - turn.transform_vector2(centre);
            Affine2 {
                translation: if lens.is_pixel_perfect {
                    shift.round()
                } else {
                    shift
                },
                ..turn
            }
        };

        Framing {
            screen,
            steady: frame(centre),
            to_pixels: frame(centre + state.map_or(Vec2::ZERO, |state| jolt(state.shake))),
            scale,
            centre,
            scroll: if is_placed { centre } else { Vec2::ZERO },
            is_pixel_perfect: lens.is_pixel_perfect,
        }
    }

    fn follow_subject(&mut self, world: &mut World, camera: Entity, screen: Screen, dt: f32) {
        let Some(lens) = world.component::<Lens2D>(camera) else {
            return;
        };
        let Some(subject) = lens.subject.and_then(|subject| world.follow(subject)) else {
            return;
        };

        let own = world.component_or_default::<Transform2D>(camera);
        let to_world = world.parent_transform(camera);
        let goal = keep_in_bounds(
            lens,
            own.rotation,
            screen,
            world.drawn_transform(subject).translation,
        );
        let lag = to_world.transform_point2(own.position) - goal;

        // It starts at its first subject, unless a script has said where it is to glide from.
        let has_a_place =
            std::mem::replace(&mut self.all.entry(camera).or_default().has_followed, true)
                || is_placed(world, camera);
        let left = match has_a_place && lens.smoothing > 0.0 && lag.length() > CAUGHT_UP {
            true if dt == 0.0 => return,
            true => lag * (-dt / lens.smoothing).exp(),
            false => Vec2::ZERO,
        };

        write_position(
            world,
            camera,
            to_world.inverse().transform_point2(goal + left),
        );
    }
}

fn is_placed(world: &World, camera: Entity) -> bool {
    let is_under_a_sprite = || {
        world
            .parent_in_2d(camera)
            .is_some_and(|parent| parent != world.root_2d())
    };

    world.written(camera).contains(Property::SpritePosition) || is_under_a_sprite()
}

/// A value that is not finite is refused, and the camera stays where it is.
fn write_position(world: &mut World, camera: Entity, position: Vec2) {
    let _ = world.set(
        camera,
        Property::SpritePosition,
        Value::Vector(position.extend(0.0)),
        Origin::Engine,
    );
}

fn scale_of(lens: &Lens2D, screen: Screen) -> f32 {
    let ratios = Vec2::select(
        lens.design_size.cmpgt(Vec2::ZERO),
        screen.size / lens.design_size,
        Vec2::INFINITY,
    );
    let fit = Some(ratios.min_element())
        .filter(|fit| fit.is_normal())
        .unwrap_or(1.0);
    let scale = (fit * lens.zoom * screen.scale).clamp(1e-4, 1e4);

    if lens.is_pixel_perfect && scale > 1.0 {
        (scale + 1e-3).floor()
    } else {
        scale
    }
}

/// On an axis where the bounds are narrower than the view, they are centred.
fn keep_in_bounds(lens: &Lens2D, rotation: f32, screen: Screen, centre: Vec2) -> Vec2 {
    if lens.bounds.is_empty() {
        return centre;
    }

    let (half, turn) = (
        screen.size * screen.scale / scale_of(lens, screen) / 2.0,
        Vec2::from_angle(rotation.to_radians()),
    );
    let reach = Rect::between(-half, half)
        .mapped(|corner| turn.rotate(corner))
        .max;
    let (low, high) = (lens.bounds.min + reach, lens.bounds.max - reach);

    Vec2::select(
        low.cmple(high),
        centre.max(low).min(high),
        lens.bounds.centre(),
    )
}

fn reach_of((pixels, length, left): (f32, f32, f32)) -> f32 {
    if left > 0.0 {
        pixels * left / length
    } else {
        0.0
    }
}

/// Two waves that never line up, so that a shake looks random and is the same on every run.
fn jolt(shake: (f32, f32, f32)) -> Vec2 {
    let time = shake.1 - shake.2;

    Vec2::new((time * 131.0 + 1.0).sin(), (time * 97.0 + 4.0).sin()) * reach_of(shake)
}
