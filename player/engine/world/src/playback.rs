//! What a sprite or a model plays, what an emitter bursts, and the sounds that the server asks for. Each
//! is sent as when it began, and never frame by frame.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::components::{Emitter, Transform2D};
use crate::{Aspects, Entity, GameError, Invalidates, Kind, Property, Seconds, Side, World, bail};

/// An emitter remembers this many of its bursts, for this many seconds.
const MOST_BURSTS: usize = 64;
const BURST_MEMORY: f64 = 0.5;
/// The most sounds that one tick carries, and that a client holds before it plays them.
const MOST_CUES: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playback {
    /// Empty once the animation has been stopped.
    pub tag: Arc<str>,
    pub speed: f32,
    /// At the game time `since`, the animation had played for `offset` of its own seconds.
    pub since: Seconds,
    pub offset: f64,
    /// For a model: the seconds over which the clip fades in, and whether it loops. Unset, that depends on the model.
    pub fade: f32,
    pub is_looped: Option<bool>,
    /// Whether `since` is by this side's own clock, and not the server's.
    #[serde(skip)]
    pub is_local: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burst {
    /// Rises by one with each burst of an emitter.
    pub number: u64,
    pub at: Seconds,
    /// The emitter's `Position` at the time, or its part's in the world, since a script may move it between two
    /// bursts of one tick.
    pub position: Vec3,
    pub count: u32,
}

/// A sound that the server has asked every client to play at a point of the 3D world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundCue {
    pub path: Arc<str>,
    pub position: Vec3,
    pub volume: f32,
    pub at: Seconds,
}

impl SoundCue {
    pub fn check(&self) -> Result<(), GameError> {
        if !(0.0..=10.0).contains(&self.volume) {
            bail!("a sound's volume is from 0 to 10, got {}", self.volume);
        } else if !self.position.is_finite() || self.path.len() > 1024 {
            bail!(
                "a sound needs a position that is neither NaN nor infinite, and a path of at most 1,024 bytes"
            );
        }
        Ok(())
    }
}

impl Playback {
    pub fn elapsed(&self, now: Seconds) -> f64 {
        self.offset + (now.0 - self.since.0).max(0.0) * f64::from(self.speed)
    }
}

impl World {
    pub fn playback(&self, sprite: Entity) -> Option<&Playback> {
        self.node(sprite)?.extras.as_ref()?.playback.as_deref()
    }

    pub fn set_playback(&mut self, sprite: Entity, playback: Playback) -> Result<(), GameError> {
        if !(0.0..=1000.0).contains(&playback.speed) {
            bail!(
                "an animation's speed is from 0 to 1,000, got {}",
                playback.speed
            );
        } else if !(0.0..=3600.0).contains(&playback.fade) {
            bail!(
                "an animation's fade is from 0 to 3,600 seconds, got {}",
                playback.fade
            );
        } else if !(playback.since.0 + playback.offset).is_finite() || playback.tag.len() > 1024 {
            bail!("an animation needs a time that is a number, and a tag of at most 1,024 bytes");
        }

        if let Some(node) = self.node_mut(sprite) {
            node.extras_mut().playback = Some(Box::new(playback));
            self.record_aspect(sprite, Aspects::PLAYBACK, Invalidates::ANIMATION);
        }
        Ok(())
    }

    /// The part that an emitter's particles come from, if it is under one.
    pub fn part_of_emitter(&self, emitter: Entity) -> Option<Entity> {
        self.parent(emitter)
            .filter(|&parent| self.kind(parent) == Some(Kind::Part))
    }

    /// An emitter's settings. Under a part, those that are not set have values that suit metres.
    pub fn emitter(&self, emitter: Entity) -> Emitter {
        let own = self.component_or_default::<Emitter>(emitter);
        let is_unset = |property| {
            self.part_of_emitter(emitter).is_some() && !self.written(emitter).contains(property)
        };

        Emitter {
            speed: if is_unset(Property::Speed) {
                3.0
            } else {
                own.speed
            },
            size: if is_unset(Property::ParticleSize) {
                0.2
            } else {
                own.size
            },
            direction: if is_unset(Property::EmitDirection) {
                Vec3::Y
            } else {
                own.direction
            },
            ..own
        }
    }

    pub fn sound_cues(&self) -> &[SoundCue] {
        &self.sound_cues
    }

    /// On a server, has every client play a sound. On a client, queues one. Any past the limit are left out.
    pub fn add_sound_cue(&mut self, cue: SoundCue) -> Result<(), GameError> {
        cue.check()?;

        if self.side() == Side::Server {
            if !self.has_recent_change(self.world_root(), Aspects::SOUNDS) {
                self.sound_cues.clear();
            }
            self.record_aspect(self.world_root(), Aspects::SOUNDS, Invalidates::empty());
        }
        if self.sound_cues.len() < MOST_CUES {
            self.sound_cues.push(cue);
        }
        Ok(())
    }

    pub fn take_sound_cues(&mut self) -> Vec<SoundCue> {
        std::mem::take(&mut self.sound_cues)
    }

    /// The bursts that the server has lately asked of an emitter, oldest first.
    pub fn bursts(&self, emitter: Entity) -> &[Burst] {
        self.node(emitter)
            .and_then(|node| node.extras.as_ref())
            .map_or(&[], |extras| &extras.bursts)
    }

    /// On a server: has every client emit `count` particles.
    pub fn add_burst(&mut self, emitter: Entity, count: u32) -> Result<(), GameError> {
        let (at, old) = (self.game_time(), self.bursts(emitter));
        let burst = Burst {
            number: old.last().map_or(1, |last| last.number + 1),
            at,
            position: match self.part_of_emitter(emitter) {
                Some(part) => self.world_pose(part).position,
                None => self
                    .component_or_default::<Transform2D>(emitter)
                    .pose()
                    .position
                    .extend(0.0),
            },
            count,
        };
        let recent = old
            .iter()
            .skip(usize::from(old.len() == MOST_BURSTS))
            .filter(|old| at.0 - old.at.0 < BURST_MEMORY);

        self.set_bursts(emitter, recent.copied().chain([burst]).collect())
    }

    pub fn set_bursts(&mut self, emitter: Entity, bursts: Vec<Burst>) -> Result<(), GameError> {
        if bursts.len() > MOST_BURSTS || bursts.iter().any(|burst| !burst.position.is_finite()) {
            bail!("too many bursts, or one that is nowhere");
        }

        if let Some(node) = self.node_mut(emitter) {
            node.extras_mut().bursts = bursts;
            self.record_aspect(emitter, Aspects::BURSTS, Invalidates::empty());
        }
        Ok(())
    }
}
