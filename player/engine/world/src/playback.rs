//! What a sprite plays and what an emitter bursts. Each is sent as when it began, and never frame by frame.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::components::Transform2D;
use crate::{Aspects, Entity, GameError, Invalidates, Seconds, World, bail};

/// An emitter remembers this many of its bursts, for this many seconds.
const MOST_BURSTS: usize = 64;
const BURST_MEMORY: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playback {
    /// Empty once the animation has been stopped.
    pub tag: Arc<str>,
    pub speed: f32,
    /// At the game time `since`, the animation had played for `offset` of its own seconds.
    pub since: Seconds,
    pub offset: f64,
    /// Whether `since` is by this side's own clock, and not the server's.
    #[serde(skip)]
    pub is_local: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burst {
    /// Rises by one with each burst of an emitter.
    pub number: u64,
    pub at: Seconds,
    /// The emitter's `Position` at the time, since a script may move it between two bursts of one tick.
    pub position: Vec2,
    pub count: u32,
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
        } else if !(playback.since.0 + playback.offset).is_finite() || playback.tag.len() > 1024 {
            bail!("an animation needs a time that is a number, and a tag of at most 1,024 bytes");
        }

        if let Some(node) = self.node_mut(sprite) {
            node.extras_mut().playback = Some(Box::new(playback));
            self.record_sprite_change(sprite, Aspects::PLAYBACK, Invalidates::ANIMATION);
        }
        Ok(())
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
            position: self
                .component_or_default::<Transform2D>(emitter)
                .pose()
                .position,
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
            self.record_sprite_change(emitter, Aspects::BURSTS, Invalidates::empty());
        }
        Ok(())
    }
}
