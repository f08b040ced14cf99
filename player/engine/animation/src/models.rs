//! Every model of one side: what each plays, and where its bones are.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use indexmap::IndexMap;
use marquee_assets::{Found, Meshes};
use marquee_content::{Mesh, Rig};
use marquee_world::components::{Body, BoneLink, Humanoid, Model};
use marquee_world::{
    Arguments, Component, Cursor, Dirty, Entity, GameError, Interest, Invalidates, Kind, Playback,
    Pose, Prefab, Side, Signal, World, bail, did_you_mean,
};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::mixer::{Gait, Mixer, Track};
use crate::{Skeleton, Times};

/// The seconds over which a character blends from one gait to the next, and back from a script's clip.
const GAIT_FADE: f32 = 0.15;

/// A character that is slower than this, in metres a second, stands.
const SLOWEST_WALK: f32 = 0.3;

/// An ending that is older than this when a client first hears of the clip fires no signal there.
const STALE_ENDING: f64 = 1.0;

const MOST_WARNINGS: usize = 256;

pub struct Models {
    cursor: Cursor,
    dirty: Vec<Dirty>,
    all: IndexMap<Entity, Player, FxBuildHasher>,
    times: Times,
    /// Rises whenever any model starts a track.
    revision: u64,
    skeleton: Skeleton,
    warned: FxHashSet<String>,
}

#[derive(Default)]
struct Player {
    mixer: Mixer,
    /// The last playback that the world had, and whether that still holds the model.
    scripted: Option<Playback>,
    is_scripted: bool,
    /// How many of the scripted clip's endings have been announced. None until its length is known.
    endings: Option<u64>,
}

impl Models {
    pub fn new(world: &mut World) -> Self {
        Self {
            cursor: world.new_cursor_for(Kind::Part, Interest::only(Invalidates::ANIMATION)),
            dirty: Vec::new(),
            all: IndexMap::default(),
            times: Times::default(),
            revision: 0,
            skeleton: Skeleton::default(),
            warned: FxHashSet::default(),
        }
    }

    /// Poses with equal stamps are the same.
    pub fn stamp(&self) -> (u64, Times) {
        (self.revision, self.times)
    }

    /// Takes in what scripts and the server have played.
    #[inline]
    pub fn follow(&mut self, world: &mut World, times: Times) {
        self.times = times;
        if !world.has_dirty(&self.cursor) {
            return;
        }

        world.take_dirty(&self.cursor, &mut self.dirty);
        for &(entity, _) in &self.dirty {
            match world.model_file(entity) {
                Some(_) => self
                    .all
                    .entry(entity)
                    .or_default()
                    .follow(world, entity, times),
                None => drop(self.all.swap_remove(&entity)),
            }
        }
        self.revision += 1;
    }

    /// Announces the clips that have ended, and has each character play its gait.
    pub fn step(&mut self, world: &mut World, meshes: &mut Meshes, times: Times, waits: bool) {
        self.follow(world, times);

        for (&entity, player) in &mut self.all {
            if player.is_scripted
                && let Some(mesh) = find(world, meshes, entity, waits)
            {
                player.announce_endings(world, entity, &mesh.rig, times);
            }
            self.revision += u64::from(player.follow_gait(world, entity, times));
        }
    }

    /// Starts a clip from its beginning. If it is playing already, only its speed changes.
    pub fn play(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        entity: Entity,
        mut playback: Playback,
    ) -> Result<(), GameError> {
        let mesh = Self::mesh_of(world, meshes, entity, "PlayAnimation")?;
        let (tag, names) = (&playback.tag, || {
            mesh.rig.clips.iter().map(|clip| &*clip.name)
        });

        if mesh.rig.clips.is_empty() {
            bail!("{} has no animations", world.material(entity).mesh);
        } else if mesh.rig.clip_named(tag).is_none() {
            match did_you_mean(tag, names()) {
                hint if hint.is_empty() => bail!(
                    "no animation {tag:.64}; there are {:.400}",
                    names().collect::<Vec<_>>().join(", ")
                ),
                hint => bail!("no animation {tag}{hint}"),
            }
        }

        let current = self
            .all
            .get(&entity)
            .filter(|player| player.is_scripted)
            .and_then(|player| player.mixer.current());
        if let Some(track) = current.filter(|track| track.playback.tag == *tag) {
            let (old, length) = (
                &track.playback,
                track.clip(&mesh.rig).map_or(0.0, |clip| clip.length),
            );
            let elapsed = old.elapsed(self.times.of(old));

            match track.is_looped || elapsed < length.into() {
                true if (old.speed, old.is_looped) == (playback.speed, playback.is_looped) => {
                    return Ok(());
                }
                true => {
                    (playback.offset, playback.fade) =
                        (elapsed.rem_euclid(f64::from(length).max(1e-6)), 0.0)
                }
                false => {}
            }
        }
        world.set_playback(entity, playback)
    }

    /// Leaves a model in the pose that it has, or lets its own clips play. `blank` is a playback of nothing, from now.
    pub fn stop(
        &mut self,
        world: &mut World,
        entity: Entity,
        rig: &Rig,
        blank: Playback,
    ) -> Result<(), GameError> {
        let Some(track) = self
            .all
            .get(&entity)
            .filter(|player| player.is_scripted)
            .and_then(|player| player.mixer.current())
        else {
            return Ok(());
        };
        if has_gaits(world, entity) {
            return world.set_playback(entity, blank);
        }

        let offset = track
            .clip(rig)
            .map_or(0.0, |clip| track.moment(clip, self.times).into());
        world.set_playback(
            entity,
            Playback {
                tag: track.playback.tag.clone(),
                speed: 0.0,
                offset,
                is_looped: Some(false),
                ..blank
            },
        )
    }

    /// The name of the clip that a model is playing.
    pub fn active(&self, entity: Entity, rig: &Rig) -> Option<Arc<str>> {
        let track = self.all.get(&entity)?.mixer.current()?;
        let has_ended = |length: f32| {
            track.playback.speed == 0.0
                || track.playback.elapsed(self.times.of(&track.playback)) >= length.into()
        };

        track
            .clip(rig)
            .filter(|clip| track.is_looped || track.gait.is_some() || !has_ended(clip.length))
            .map(|clip| clip.name.clone())
    }

    /// A model's mesh, once that has loaded. `member` is for the message.
    pub fn mesh_of(
        world: &World,
        meshes: &mut Meshes,
        entity: Entity,
        member: &str,
    ) -> Result<Arc<Mesh>, GameError> {
        let Some(name) = world.model_file(entity) else {
            bail!(
                "{member} is for a sprite, or a Group or Character that has a Mesh, and {} is not one",
                world.name(entity)
            );
        };
        meshes
            .wait_for(name)
            .ok_or_else(|| GameError(meshes.failure(name).unwrap_or(name).into()))
    }

    /// Whether a model's pose will stay as it is until something else is played.
    pub fn is_still(&self, entity: Entity, rig: &Rig) -> bool {
        self.all
            .get(&entity)
            .is_none_or(|player| player.mixer.is_still(rig, self.times))
    }

    /// Puts a skeleton in the pose that a model has now.
    pub fn pose(&self, entity: Entity, rig: &Rig, skeleton: &mut Skeleton) {
        let idle = Mixer::default();
        skeleton.pose(
            rig,
            self.all
                .get(&entity)
                .map_or(&idle, |player| &player.mixer)
                .layers(rig, self.times),
        );
    }

    /// Where a model's origin is in its entity's space. A character wears it on the ground, facing its own −Z.
    pub fn origin(world: &World, entity: Entity, mesh: &Mesh) -> Pose {
        if world.prefab(entity) != Some(Prefab::Character) {
            return Pose::default();
        }

        let soles = (mesh.centre.y - mesh.size.y / 2.0) * world.model_scale(entity);
        Pose {
            position: Vec3::NEG_Y * (world.body(entity).extent().y / 2.0 + soles),
            rotation: Quat::from_xyzw(0.0, 1.0, 0.0, 0.0),
        }
    }

    /// Tells the world where the bones are that these entities follow. Unless it `waits`, a model that is
    /// still loading has none.
    pub fn place_bones(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        followers: &[Entity],
        waits: bool,
    ) {
        let (mut skeleton, mut posed) = (std::mem::take(&mut self.skeleton), None);

        for &follower in followers {
            let bone = world
                .component::<BoneLink>(follower)
                .map(|link| link.bone.clone())
                .filter(|bone| !bone.is_empty());
            let model = bone.as_ref().and_then(|_| {
                world
                    .ancestors(follower)
                    .find(|&outer| world.components(outer).contains(Component::Transform))
            });
            let pose = bone.zip(model).and_then(|(bone, model)| {
                let mesh = find(world, meshes, model, waits)?;
                let node = self.find_bone(world, meshes, (model, &mesh.rig), &bone)?;

                if posed.replace(model) != Some(model) {
                    self.pose(model, &mesh.rig, &mut skeleton);
                }
                let own = without_scale(skeleton.matrix(node), world.model_scale(model))?;
                Some(Self::origin(world, model, &mesh) * own)
            });
            world.set_bone_pose(follower, pose);
        }
        self.skeleton = skeleton;
    }

    fn find_bone(
        &mut self,
        world: &World,
        meshes: &mut Meshes,
        (model, rig): (Entity, &Rig),
        bone: &str,
    ) -> Option<usize> {
        let node = rig.node_named(bone);

        if node.is_none() && self.warned.len() < MOST_WARNINGS {
            let missing = format!("{} has no bone {bone:.64}", world.material(model).mesh);
            if self.warned.insert(missing.clone()) {
                meshes
                    .warnings
                    .push(missing + &did_you_mean(bone, rig.nodes.iter().map(|node| &*node.name)));
            }
        }
        node
    }
}

impl Player {
    fn follow(&mut self, world: &World, entity: Entity, times: Times) {
        let playback = world.playback(entity);

        if playback != self.scripted.as_ref() {
            self.scripted = playback.cloned();
            (self.is_scripted, self.endings) = (
                playback.is_some_and(|playback| !playback.tag.is_empty()),
                None,
            );

            if let Some(playback) = playback.filter(|_| self.is_scripted) {
                let is_looped = playback.is_looped.unwrap_or(!has_gaits(world, entity));
                self.mixer.start(
                    Track {
                        playback: playback.clone(),
                        gait: None,
                        fallback: Arc::default(),
                        is_looped,
                    },
                    times,
                );
            }
        }
        self.follow_gait(world, entity, times);
    }

    fn announce_endings(&mut self, world: &mut World, entity: Entity, rig: &Rig, times: Times) {
        let Some((track, clip)) = self
            .mixer
            .current()
            .and_then(|track| Some((track, track.clip(rig)?)))
        else {
            self.is_scripted = false;
            return;
        };
        let elapsed = track.playback.elapsed(times.of(&track.playback));
        let endings_by = |elapsed: f64| {
            let rounds = ((elapsed + 1e-6) / f64::from(clip.length).max(1e-3)) as u64;
            if track.is_looped {
                rounds
            } else {
                rounds.min(1)
            }
        };

        let known = if track.playback.is_local {
            track.playback.offset
        } else {
            track.playback.offset.max(elapsed - STALE_ENDING)
        };
        let (before, now) = (
            self.endings.unwrap_or(endings_by(known)),
            endings_by(elapsed),
        );
        self.endings = Some(now.max(before));

        if now > before {
            world.emit(
                entity,
                Signal::AnimationEnded,
                Arguments::Name(clip.name.clone()),
            );
        }
        // With nothing to go back to, the model keeps the clip's last frame. So do the dead.
        self.is_scripted = track.is_looped
            || now == 0
            || !has_gaits(world, entity)
            || gait_of(world, entity) == Gait::Death;
    }

    /// Returns whether a track has started.
    fn follow_gait(&mut self, world: &World, entity: Entity, times: Times) -> bool {
        let gait = gait_of(world, entity);
        let model = world.component::<Model>(entity);
        let own = model.map_or("", |model| match gait {
            Gait::Idle => &model.idle,
            Gait::Walk => &model.walk,
            Gait::Jump => &model.jump,
            Gait::Death => &model.death,
        });

        let is_character = world.prefab(entity) == Some(Prefab::Character);
        let tag = match gait {
            _ if !own.is_empty() || !is_character => own,
            Gait::Idle => "Idle",
            Gait::Walk => "Walk",
            Gait::Jump => "Jump",
            Gait::Death => "",
        };
        let current = self.mixer.current();
        let dies = gait == Gait::Death && !tag.is_empty();
        if self.is_scripted && !dies
            || current.map_or(tag.is_empty(), |track| {
                track.gait == Some(gait) && *track.playback.tag == *tag
            })
        {
            return false;
        }

        // A group's idle clip is in step on every side. Characters each start somewhere else, so no crowd marches.
        let is_local = world.side() == Side::Server || world.wire_id(entity).is_none();
        let (now, is_looped) = (
            if is_local { times.own } else { times.servers },
            matches!(gait, Gait::Idle | Gait::Walk),
        );
        let stagger = world
            .wire_id(entity)
            .map_or(entity.index(), |id| id.index()) as f64
            * 0.37;
        let playback = Playback {
            tag: tag.into(),
            speed: 1.0,
            since: now,
            // One that is first seen dead has fallen already.
            offset: if dies && current.is_none() {
                f64::from(f32::MAX)
            } else if !is_looped {
                0.0
            } else if is_character {
                now.0 + stagger
            } else {
                now.0
            },
            fade: if current.is_some() { GAIT_FADE } else { 0.0 },
            is_looped: Some(is_looped),
            is_local,
        };
        let fallback = match model.map(|model| model.idle.clone()).unwrap_or_default() {
            idle if idle.is_empty() && is_character => "Idle".into(),
            idle => idle,
        };

        self.is_scripted = false;
        self.mixer.start(
            Track {
                playback,
                gait: Some(gait),
                fallback,
                is_looped,
            },
            times,
        );
        true
    }
}

/// Whether a model has anything to play once a script's clip has ended.
fn has_gaits(world: &World, entity: Entity) -> bool {
    world.prefab(entity) == Some(Prefab::Character)
        || world
            .component::<Model>(entity)
            .is_some_and(|model| !model.idle.is_empty())
}

fn gait_of(world: &World, entity: Entity) -> Gait {
    match (
        world.component::<Humanoid>(entity),
        world.component::<Body>(entity),
    ) {
        (Some(humanoid), _) if !humanoid.is_alive() => Gait::Death,
        (Some(_), Some(body)) if body.velocity.y != 0.0 => Gait::Jump,
        (Some(_), Some(body)) if body.velocity.length() > SLOWEST_WALK => Gait::Walk,
        _ => Gait::Idle,
    }
}

fn find(world: &World, meshes: &mut Meshes, model: Entity, waits: bool) -> Option<Arc<Mesh>> {
    let name = world.model_file(model)?;

    match meshes.find(name) {
        Found::Ready(mesh) => Some(mesh),
        Found::Loading if waits => meshes.wait_for(name),
        _ => None,
    }
}

/// A bone's place and turn in a model of that scale. None if a number is not finite.
fn without_scale(matrix: Affine3A, scale: f32) -> Option<Pose> {
    let (_, rotation, position) = matrix.to_scale_rotation_translation();
    let rotation = if rotation.is_finite() {
        rotation.normalize()
    } else {
        Quat::IDENTITY
    };

    position.is_finite().then(|| Pose {
        rotation,
        ..Pose::new(position * scale, Vec3::ZERO)
    })
}
