//! One client's 3D world, as it is shown.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use marquee_input::{AvatarAction, InputState};
use marquee_physics::Space;
use marquee_world::components::Body;
use marquee_world::{
    Entity, MoveInput, Pose, Prefab, Ray, Seconds, ServerCorrection, Standing, World,
};
use rustc_hash::FxHashMap;

use crate::animations::WalkAnimation;
use crate::interpolation::Interpolation;
use crate::orbit::{self, Orbit};
use crate::parts::{Parts, Sitting};
use crate::prediction::Prediction;
use crate::{Blended, Lens, Panel, SceneList, Sheet, WorldUniforms};

/// A camera that is nearer to its character than this does not see it.
const INSIDE: f32 = 0.8;

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// The length of this frame, and of the server's ticks.
    pub frame: Seconds,
    pub tick: Seconds,
    /// The server's time that is to be drawn.
    pub shown: Seconds,
}

#[derive(Default)]
pub struct Scene {
    pub space: Space,
    /// Where each part and character is drawn.
    poses: FxHashMap<Entity, Pose>,
    parts: Parts,
    animations: BTreeMap<Entity, WalkAnimation>,
    panels: BTreeMap<Entity, Panel>,
    interpolation: Interpolation,
    prediction: Prediction,
    /// Where the player's own character is drawn.
    predicted: Option<Pose>,
    orbit: Orbit,
    lens: Lens,
    unseen: Option<Entity>,
    stirred: Vec<Entity>,
    /// Something has moved since the camera and the bodies were placed.
    is_unsettled: bool,
    needs_drawing: bool,
}

impl Scene {
    /// With nothing in it, it is not drawn and nothing here does any work.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.poses.is_empty() && self.panels.is_empty()
    }

    #[inline]
    pub fn is_unsettled(&self) -> bool {
        self.is_unsettled
    }

    /// Takes in this side's own writes, which show at once.
    #[inline]
    pub fn follow(&mut self, world: &mut World) {
        if world.is_stirred() {
            self.follow_stirred(world, None);
        }
    }

    /// Takes in a tick of the server's, which ended at `time`. [`Self::follow`] was called just before it was applied.
    pub fn follow_tick(
        &mut self,
        world: &mut World,
        time: Seconds,
        tick: Seconds,
        correction: Option<ServerCorrection>,
    ) {
        self.prediction.correction = correction.or(self.prediction.correction);
        if world.is_stirred() {
            self.follow_stirred(world, Some((time, tick)));
        }
    }

    /// Moves things on by a frame, once its input is in.
    pub fn advance(&mut self, world: &mut World, input: &mut InputState, clock: Clock) {
        self.follow(world);
        let has_parts = !self.poses.is_empty();
        input.actions.wake(
            has_parts && world.local_character().is_some(),
            has_parts && world.camera_subject().is_some(),
        );
        if !has_parts {
            return;
        }

        let (dt, mut interpolation) = (
            clock.frame.0 as f32,
            std::mem::take(&mut self.interpolation),
        );
        interpolation.advance(clock.shown, |entity, pose| self.place(entity, pose));
        self.interpolation = interpolation;
        self.orbit.steer(world, input, dt);

        let wish = wish(world, input);
        self.predicted =
            self.prediction
                .advance(world, &self.space.solids, wish, [dt, clock.tick.0 as f32]);
        self.follow(world);
        if let Some((character, pose)) = self.prediction.character.zip(self.predicted) {
            self.place(character, pose);
        }

        for (&character, animation) in &mut self.animations {
            let before = *animation;
            animation.advance(world, character, dt);
            self.is_unsettled |= *animation != before;
        }
        self.is_unsettled |= self.orbit.is_backing_off();
        self.space.find_contacts(world, &[]);
    }

    /// Those that the server has yet to be sent.
    pub fn take_move_inputs(&mut self) -> impl Iterator<Item = MoveInput> {
        self.prediction.unsent.drain(..)
    }

    pub fn zoom(&mut self, world: &mut World, pixels: f32) {
        orbit::zoom(world, pixels);
    }

    /// Places the bodies, the camera and the panels that have these roots. Returns whether anything has moved.
    pub fn settle(&mut self, world: &mut World, window: Vec2, roots: &[Entity]) -> bool {
        self.follow(world);
        if self.is_empty() && roots.is_empty() {
            self.needs_drawing |= std::mem::take(&mut self.is_unsettled);
            return false;
        }

        if self.is_unsettled {
            self.pose_bodies(world);
        }
        let lens = self.lens(world, window);
        let panels = roots.iter().map(|&root| {
            let holder = world.parent(root).and_then(|parent| self.pose(parent));
            (
                root,
                Panel::new(world, root, holder.unwrap_or_default(), &lens),
            )
        });
        let panels: BTreeMap<_, _> = panels.collect();

        let has_moved =
            std::mem::take(&mut self.is_unsettled) || lens != self.lens || panels != self.panels;
        (self.lens, self.panels) = (lens, panels);
        self.needs_drawing |= has_moved;
        has_moved
    }

    /// The camera as of the last write.
    pub fn lens(&mut self, world: &mut World, window: Vec2) -> Lens {
        world.camera();
        self.follow(world);

        let subject = world
            .camera_subject()
            .and_then(|subject| Some((subject, self.pose(subject)?)));
        if self.is_unsettled {
            self.unseen = subject.and_then(|(subject, pose)| {
                (self.orbit.place(world, &self.space.solids, subject, pose) < INSIDE)
                    .then_some(subject)
            });
            self.follow(world);
        }

        Lens {
            pose: orbit::camera_body(world).pose(),
            field_of_view: orbit::camera_lens(world).field_of_view.to_radians(),
            window: window.max(Vec2::ONE),
        }
    }

    /// It faces as the camera does, and is at the camera's subject if there is one.
    pub fn listener(&mut self, world: &mut World) -> Pose {
        let camera = self.lens(world, Vec2::ONE).pose;
        let subject = world
            .camera_subject()
            .and_then(|subject| self.pose(subject));

        Pose {
            position: subject.unwrap_or(camera).position,
            ..camera
        }
    }

    /// As of the last [`Self::settle`], here and below.
    pub fn settled_lens(&self) -> &Lens {
        &self.lens
    }

    pub fn pose(&self, entity: Entity) -> Option<Pose> {
        self.poses.get(&entity).copied()
    }

    #[inline]
    pub fn panel(&self, root: Entity) -> Option<&Panel> {
        self.panels.get(&root)
    }

    pub fn has_panels(&self) -> bool {
        !self.panels.is_empty()
    }

    /// Whether a part that can be seen lies between the camera and a point.
    pub fn hides(&self, point: Vec3) -> bool {
        self.is_hidden_by(point, |_| true)
    }

    /// The same, but for characters, which come and go.
    pub fn walls_off(&self, point: Vec3) -> bool {
        self.is_hidden_by(point, |solid| !solid.is_character)
    }

    fn is_hidden_by(&self, point: Vec3, counts: impl Fn(&marquee_physics::Solid) -> bool) -> bool {
        let ray = Ray {
            origin: self.lens.pose.position,
            direction: point - self.lens.pose.position,
        };
        let hit = self.space.solids.cast_ray(ray, |solid| {
            solid.is_seen && Some(solid.entity) != self.unseen && counts(solid)
        });

        hit.is_some_and(|hit| hit.distance < ray.direction.length() - 0.001)
    }

    /// For a texture that has come or changed.
    pub fn invalidate(&mut self) {
        self.needs_drawing |= !self.is_empty();
    }

    #[inline]
    pub fn needs_drawing(&self) -> bool {
        self.needs_drawing
    }

    /// `textures` gives none for a name that has no picture, or none yet.
    pub fn draw(
        &mut self,
        world: &World,
        list: &mut Option<SceneList>,
        textures: &mut dyn FnMut(&Arc<str>) -> Option<Sheet>,
    ) {
        self.needs_drawing = false;
        if self.is_empty() {
            return *list = None;
        }

        let (list, eye) = (list.get_or_insert_default(), self.lens.pose.position);
        list.uniforms = WorldUniforms::new(self.lens, &world.climate());

        let panels = self
            .panels
            .iter()
            .filter(|(_, panel)| panel.is_in_view)
            .map(|(&root, panel)| {
                // A panel is never drawn before the part that it is on.
                let holder = world
                    .parent(root)
                    .and_then(|parent| self.pose(parent))
                    .map_or(f32::MAX, |pose| pose.position.distance(eye));
                let distance = panel.pose.position.distance(eye).min(holder.next_down());
                (
                    distance,
                    Blended::Panel(root.number(), list.uniforms.to_clip * panel.placing()),
                )
            });
        let sitting = Sitting {
            panels: panels.collect(),
            meshes: &mut self.space.meshes,
            textures,
            spread: self.lens.spread().y,
            unseen: self.unseen,
        };
        self.parts.draw(list, sitting);
    }

    fn follow_stirred(&mut self, world: &mut World, tick: Option<(Seconds, Seconds)>) {
        let mut stirred = std::mem::take(&mut self.stirred);
        self.space.follow(world, &mut stirred);

        for &entity in &stirred {
            match world.standing(entity).zip(world.component::<Body>(entity)) {
                Some((standing, body)) => self.show(world, entity, standing, body, tick),
                None => {
                    self.poses.remove(&entity);
                    self.parts.remove(entity);
                    self.animations.remove(&entity);
                    self.interpolation.end(entity);
                }
            }
        }
        (self.stirred, self.is_unsettled) = (stirred, true);
    }

    fn show(
        &mut self,
        world: &World,
        entity: Entity,
        standing: Standing,
        body: &Body,
        tick: Option<(Seconds, Seconds)>,
    ) {
        let wearer = if let Standing::Worn(wearer) = standing {
            Some(wearer)
        } else {
            None
        };
        match world.prefab(entity) {
            Some(Prefab::Character) if wearer.is_none() => {
                self.animations.entry(entity).or_default();
            }
            Some(Prefab::Character) => drop(self.animations.remove(&entity)),
            _ => self.parts.put(world, entity, body, wearer),
        }

        let shown = self.pose(entity).filter(|_| wearer.is_none());
        let pose = match (
            shown.map(|shown| (shown, self.interpolation.goal(entity).unwrap_or(shown))),
            tick,
        ) {
            _ if let Some(predicted) = self
                .predicted
                .filter(|_| self.prediction.character == Some(entity)) =>
            {
                self.interpolation.end(entity);
                predicted
            }
            (Some((shown, goal)), _) if goal == body.pose() => shown,
            (Some((shown, goal)), Some((time, tick))) => {
                self.interpolation
                    .add(entity, [goal, body.pose()], time, tick);
                shown
            }
            _ => {
                self.interpolation.end(entity);
                body.pose()
            }
        };
        self.poses.remove(&entity);
        self.place(entity, pose);
    }

    fn place(&mut self, entity: Entity, pose: Pose) {
        if self.poses.insert(entity, pose) != Some(pose) {
            self.parts.place(entity, pose);
            self.space.solids.place(entity, pose);
            self.is_unsettled = true;
        }
    }

    fn pose_bodies(&mut self, world: &World) {
        let animations = std::mem::take(&mut self.animations);

        for (&character, animation) in &animations {
            let stance = world
                .component::<Body>(character)
                .map(|body| animation.stance(body));
            let whole = self.pose(character).unwrap_or_default() * stance.unwrap_or_default();

            for part in world.subtree(character).skip(1) {
                if let Some(body) = world
                    .component::<Body>(part)
                    .filter(|_| self.poses.contains_key(&part))
                {
                    let holder = world
                        .ancestors(part)
                        .take_while(|&holder| holder != character)
                        .find_map(|holder| self.pose(holder));
                    self.place(
                        part,
                        holder.unwrap_or(whole) * animation.limb(world.name(part), body),
                    );
                }
            }
        }
        self.animations = animations;
    }
}

/// Forwards is away from the camera.
fn wish(world: &mut World, input: &InputState) -> MoveInput {
    use AvatarAction::{Back, Forward, Jump, Left, Right};

    let way = Vec2::new(
        input.strength(Right) - input.strength(Left),
        input.strength(Back) - input.strength(Forward),
    );
    let yaw = orbit::camera_body(world).orientation.y % 360.0;

    MoveInput::new(
        Vec2::from_angle(-yaw.to_radians()).rotate(way),
        input.strength(Jump) > 0.5,
    )
}
