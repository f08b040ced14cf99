//! One client's 3D world, as it is shown.

mod drawing;
mod queries;

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{Vec2, Vec3};
use marquee_assets::{Jobs, Meshes};
use marquee_draw::{Camera, Panel, Panels};
use marquee_input::{AvatarAction, InputState};
use marquee_physics::{CollisionWorld, LooseParts};
use marquee_world::{
    Arrival, Cursor, Dirty, Entity, Invalidates, Kind, MoveInput, Pose, Prefab, Seconds,
    ServerCorrection, World,
};

use self::drawing::Drawing;
pub use self::drawing::{Assets, Viewport3d};

use crate::occlusion::SharedColliders;
use crate::orbit::{self, Orbit};
use crate::particles::{Particles, Steps};
use crate::parts::Parts;
use crate::poses::{Move, Poses, is_replaced_limb};
use crate::prediction::Prediction;

/// A character is hidden when the camera is nearer to it than this.
const HIDE_CHARACTER_DISTANCE: f32 = 0.8;

/// A longer frame simulates the parts that this client owns in several steps.
const LONGEST_PHYSICS_STEP: f32 = 1.0 / 50.0;

#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    /// The length of this frame, in real time.
    pub frame: Seconds,
    /// This client's own `TimeScale`, which does not apply to the server's entities.
    pub own_scale: f32,
    /// The length of the server's ticks.
    pub tick: Seconds,
    /// The server time to draw, which is the time that poses are interpolated to.
    pub shown: Seconds,
}

pub struct View3d {
    cursor: Cursor,
    /// A reused buffer for the dirty entities read from `cursor`.
    dirty: Vec<Dirty>,
    shared: Rc<SharedColliders>,
    poses: Poses,
    /// A reused buffer for the poses that have changed.
    moves: Vec<Move>,
    parts: Parts,
    particles: Particles,
    prediction: Prediction,
    loose_parts: LooseParts,
    orbit: Orbit,
    /// The camera as of the last [`Self::settle`].
    camera: Camera,
    panels: BTreeMap<Entity, Panel>,
    /// Something has moved since the camera and the panels were placed.
    is_unsettled: bool,
    drawing: Drawing,
}

impl View3d {
    pub fn new(world: &mut World, jobs: Jobs) -> Self {
        Self {
            cursor: world.new_cursor(Kind::Part),
            moves: Vec::new(),
            particles: Particles::default(),
            dirty: Vec::new(),
            shared: Rc::new(SharedColliders {
                collision: CollisionWorld::new(jobs).into(),
                hidden_character: None.into(),
            }),
            poses: Poses::default(),
            parts: Parts::default(),
            prediction: Prediction::default(),
            loose_parts: LooseParts::default(),
            orbit: Orbit::default(),
            camera: Camera::default(),
            panels: BTreeMap::new(),
            is_unsettled: false,
            drawing: Drawing::default(),
        }
    }

    /// Whether the view has no transforms and no panels. An empty view is not drawn, and does no work.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.poses.is_empty() && self.panels.is_empty() && !self.particles.is_active()
    }

    /// Whether [`Self::settle`] has any change to process.
    #[inline]
    pub fn is_unsettled(&self, world: &World) -> bool {
        self.is_unsettled || world.has_dirty(&self.cursor)
    }

    /// Syncs the view with this client's own writes, which show at once.
    #[inline]
    pub fn follow(&mut self, world: &mut World) {
        self.follow_changes(world, None);
    }

    /// Syncs the view with what the server has just changed, whose moves are interpolated. Call
    /// [`Self::follow`] just before applying those changes, so that the client's own writes are not mistaken
    /// for the server's.
    pub fn follow_server(&mut self, world: &mut World, arrival: Arrival) {
        self.follow_changes(world, Some(arrival));
    }

    /// Gives prediction the server's state of the local character.
    pub fn correct(&mut self, correction: ServerCorrection) {
        self.prediction.correction = Some(correction);
    }

    /// Whether the local character faces the way that the camera does.
    pub fn aims(&mut self) -> &mut bool {
        &mut self.orbit.aims
    }

    /// Has the picture drawn again, as after a shader's file has changed.
    pub fn redraw(&mut self) {
        self.drawing.is_stale = true;
    }

    /// Advances particles by a frame. Call it once scripts have moved what they will.
    pub fn advance_particles(&mut self, world: &mut World, steps: Steps) {
        if !self.is_empty() {
            self.follow(world);
            let had_any = self.particles.is_active();
            self.particles.advance(world, &self.poses, steps);
            self.drawing.is_stale |= had_any || self.particles.is_active();
        }
    }

    pub fn emit(&mut self, world: &mut World, emitter: Entity, count: usize) {
        self.follow(world);
        self.particles.burst(world, &self.poses, emitter, count);
        self.drawing.is_stale = true;
    }

    /// Called with the entities that the server has removed, before they are destroyed.
    pub fn part_with(&mut self, world: &World, removed: &[Entity]) {
        removed
            .iter()
            .for_each(|&entity| self.particles.part_with(world, &self.poses, entity));
    }

    pub fn particle_count(&self, emitter: Entity) -> usize {
        self.particles.count_of(emitter)
    }

    /// Where the camera was as of the last [`Self::settle`].
    pub fn viewpoint(&self) -> Vec3 {
        self.camera.pose.position
    }

    /// Call this when a mesh's file has changed.
    pub fn forget_meshes(&mut self, world: &mut World) {
        self.shared.collision.borrow_mut().forget_meshes(world);
    }

    /// Blocks until every mesh part has its true collision shape.
    pub fn wait_for_shapes(&mut self, world: &mut World, meshes: &mut Meshes) {
        self.follow(world);
        self.shared
            .collision
            .borrow_mut()
            .wait_for_all_shapes(world, meshes);
    }

    /// Advances interpolation, the camera, prediction and animation by a frame. Call it after input.
    pub fn advance(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        input: &mut InputState,
        time: FrameTime,
    ) {
        self.follow(world);

        let has_parts = !self.poses.is_empty();
        input.actions.wake(
            has_parts && world.local_character().is_some(),
            has_parts && world.camera_subject().is_some(),
        );
        if !has_parts {
            return;
        }

        let dt = time.frame.0 as f32;
        self.load_shapes(world, meshes);
        self.poses.interpolate(time.shown);
        self.poses
            .animate(world, dt * world.timeline.scale() as f32, time.own_scale);
        self.apply_moves(world);

        self.orbit.steer(world, input, dt);
        self.predict(world, input, [dt, time.tick.0 as f32]);
        let dt = dt * world.timeline.scale() as f32;
        self.step_owned_parts(world, dt);

        self.is_unsettled |= self.orbit.is_easing();
        self.shared.collision.borrow_mut().find_contacts(world, &[]);
    }

    /// Takes the move inputs that have yet to be sent to the server.
    pub fn take_move_inputs(&mut self) -> impl Iterator<Item = MoveInput> {
        self.prediction.unsent.drain(..)
    }

    /// Places the camera, and the panels that have these roots. Returns whether anything has moved.
    pub fn settle(&mut self, world: &mut World, window: Vec2, roots: &[Entity]) -> bool {
        self.follow(world);
        if self.is_empty() && roots.is_empty() {
            self.drawing.is_stale |= std::mem::take(&mut self.is_unsettled);
            return false;
        }

        let camera = self.camera(world, window);
        let panels = roots.iter().map(|&root| {
            let holder = world.parent(root).and_then(|parent| self.pose(parent));
            (
                root,
                crate::panel::place(world, root, holder.unwrap_or_default(), &camera),
            )
        });
        let panels: BTreeMap<_, _> = panels.collect();

        let has_moved = std::mem::take(&mut self.is_unsettled)
            || camera != self.camera
            || panels != self.panels;
        (self.camera, self.panels) = (camera, panels);
        self.drawing.is_stale |= has_moved;
        has_moved
    }

    /// The panels as of the last [`Self::settle`], if there are any.
    pub fn panels(&self) -> Option<Panels> {
        (!self.panels.is_empty()).then(|| Panels {
            camera: self.camera,
            by_root: self.panels.clone(),
            occlusion: self.shared.clone(),
        })
    }

    /// The current camera, brought up to date with the world's latest writes.
    pub fn camera(&mut self, world: &mut World, window: Vec2) -> Camera {
        world.camera();
        self.follow(world);

        if self.is_unsettled {
            let subject = world
                .camera_subject()
                .and_then(|subject| Some((subject, self.pose(subject)?)));
            let hidden = subject.filter(|&(subject, pose)| {
                let colliders = &self.shared.collision.borrow().colliders;
                self.orbit.place(world, colliders, subject, pose) < HIDE_CHARACTER_DISTANCE
            });

            self.shared
                .hidden_character
                .set(hidden.map(|(subject, _)| subject));
            self.follow(world);
        }

        Camera {
            pose: orbit::camera_transform(world).pose(),
            field_of_view: orbit::camera_lens(world).field_of_view.to_radians(),
            window: window.max(Vec2::ONE),
        }
    }

    /// Where sounds are heard from: facing as the camera does, and at the camera's subject if it has one.
    pub fn listener(&mut self, world: &mut World) -> Pose {
        let camera = self.camera(world, Vec2::ONE).pose;
        let subject = world
            .camera_subject()
            .and_then(|subject| self.pose(subject));

        Pose {
            position: subject.unwrap_or(camera).position,
            ..camera
        }
    }

    /// Where an entity is drawn.
    pub fn pose(&self, entity: Entity) -> Option<Pose> {
        self.poses.get(entity)
    }

    /// Loads collision shapes. It blocks only on those near the local character, so that prediction
    /// agrees with the server.
    fn load_shapes(&mut self, world: &mut World, meshes: &mut Meshes) {
        let (mut collision, character) =
            (self.shared.collision.borrow_mut(), world.local_character());

        collision.load_shapes(world, meshes);
        collision
            .wait_for_shapes_near(world, meshes, |collider| Some(collider.entity) == character);
    }

    fn step_owned_parts(&mut self, world: &mut World, dt: f32) {
        for (part, velocity) in self.prediction.pushes.drain(..) {
            self.loose_parts.push(part, velocity);
        }

        let steps = (dt / LONGEST_PHYSICS_STEP).ceil();
        for _ in 0..steps as u32 {
            self.loose_parts.step(
                world,
                &self.shared.collision.borrow().colliders,
                dt / steps,
                |_, _| {},
            );
        }
        self.follow(world);
    }

    fn predict(&mut self, world: &mut World, input: &InputState, lengths: [f32; 2]) {
        let wanted = read_move_input(world, input, self.orbit.aims);
        let pose = self.prediction.advance(
            world,
            &self.shared.collision.borrow().colliders,
            wanted,
            lengths,
        );

        self.poses
            .set_predicted(self.prediction.character.zip(pose));
        self.follow(world);
        self.apply_moves(world);
    }

    #[inline]
    fn follow_changes(&mut self, world: &mut World, arrival: Option<Arrival>) {
        if !world.has_dirty(&self.cursor) {
            return;
        }

        world.take_dirty(&self.cursor, &mut self.dirty);
        self.add_followers(world);
        self.shared
            .collision
            .borrow_mut()
            .update(world, &self.dirty);

        for &(entity, stale) in &self.dirty {
            let Some(attachment) = world.attachment(entity) else {
                self.poses.remove(entity);
                self.parts.remove(entity);
                self.loose_parts
                    .follow(world, &self.shared.collision.borrow().colliders, entity);
                continue;
            };

            // What this client moves itself is drawn where it is, even when the server has put it there.
            let arrival =
                arrival.filter(|_| stale.contains(Invalidates::POSE) && !world.simulates(entity));
            self.poses.update(world, entity, attachment, arrival);

            if stale.contains(Invalidates::MATERIAL) {
                // A character that wears no model is only a capsule. The parts under it are what is drawn.
                let is_drawn = match world.prefab(entity) {
                    Some(Prefab::Character) => world.model_file(entity).is_some(),

                    _ => world.has_volume(entity) && !is_replaced_limb(world, entity),
                };
                if is_drawn {
                    self.parts.put(world, entity)
                } else {
                    self.parts.remove(entity);
                }
            }
        }

        self.apply_moves(world);
        self.is_unsettled = true;
    }

    /// Adds what a change affects besides its own entity, other than by moving it: a group's parts collide as it
    /// does, and a character's limbs give way to its model.
    fn add_followers(&mut self, world: &World) {
        for index in 0..self.dirty.len() {
            let (entity, stale) = self.dirty[index];

            if world.prefab(entity) == Some(Prefab::Character)
                && stale.contains(Invalidates::MATERIAL)
            {
                self.dirty.extend(
                    world
                        .children(entity)
                        .filter(|&child| world.is_default_limb(child))
                        .map(|limb| (limb, Invalidates::MATERIAL)),
                );
            } else if stale.contains(Invalidates::COLLIDER) && world.has_groups() {
                self.dirty.extend(
                    world
                        .carried_by(entity)
                        .map(|part| (part, Invalidates::COLLIDER)),
                );
            }
        }
    }

    /// Puts parts and their colliders where they are to be drawn.
    fn apply_moves(&mut self, world: &World) {
        let colliders = &mut self.shared.collision.borrow_mut().colliders;

        self.poses.settle(world, &mut self.moves);

        for (entity, [pose, shown]) in self.moves.drain(..) {
            self.parts.place(entity, shown);
            colliders.place(entity, pose);
            self.loose_parts.follow(world, colliders, entity);
            self.is_unsettled = true;
        }
    }
}

/// Reads the movement actions, relative to the camera: forwards is away from it.
fn read_move_input(world: &mut World, input: &InputState, aims: bool) -> MoveInput {
    use AvatarAction::{Back, Forward, Jump, Left, Right};

    let direction = Vec2::new(
        input.strength(Right) - input.strength(Left),
        input.strength(Back) - input.strength(Forward),
    );
    let yaw = orbit::camera_transform(world).orientation.y % 360.0;

    let walk = MoveInput::new(
        Vec2::from_angle(-yaw.to_radians()).rotate(direction),
        input.strength(Jump) > 0.5,
    );
    if aims { walk.with_facing(yaw) } else { walk }
}
