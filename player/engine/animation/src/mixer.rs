//! What one model plays: its current track, and the earlier ones that this is still fading in over.

use std::sync::Arc;

use marquee_content::{Clip, Rig};
use marquee_world::{Playback, Seconds};

use crate::skeleton::Layer;

/// Past this many tracks that fade at once, the oldest is dropped.
const MOST_TRACKS: usize = 4;

/// This side's game time, and the server's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Times {
    pub own: Seconds,
    pub servers: Seconds,
}

/// What a character is doing, which picks a clip while a script has not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gait {
    Idle,
    Walk,
    Jump,
    Death,
}

#[derive(Clone)]
pub(crate) struct Track {
    /// Its tag is empty for the default pose.
    pub playback: Playback,
    /// None for a clip that a script has played.
    pub gait: Option<Gait>,
    /// The clip to show if the model has none of that tag.
    pub fallback: Arc<str>,
    pub is_looped: bool,
}

#[derive(Default)]
pub(crate) struct Mixer {
    /// Oldest first.
    tracks: Vec<Track>,
}

impl Times {
    pub(crate) fn of(self, playback: &Playback) -> Seconds {
        if playback.is_local {
            self.own
        } else {
            self.servers
        }
    }
}

impl Track {
    pub(crate) fn clip<'a>(&self, rig: &'a Rig) -> Option<&'a Clip> {
        let find = |name: &str| {
            let alike = || {
                rig.clips
                    .iter()
                    .position(|clip| clip.name.eq_ignore_ascii_case(name))
            };
            rig.clip_named(name).or_else(alike)
        };
        Some(&rig.clips[find(&self.playback.tag).or_else(|| find(&self.fallback))?])
    }

    fn weight(&self, times: Times) -> f32 {
        let age = (times.of(&self.playback).0 - self.playback.since.0) as f32;
        if self.playback.fade > 0.0 {
            (age / self.playback.fade).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    /// The seconds into the clip that show.
    pub(crate) fn moment(&self, clip: &Clip, times: Times) -> f32 {
        let elapsed = self.playback.elapsed(times.of(&self.playback));

        match self.is_looped && clip.length > 0.0 {
            true => elapsed.rem_euclid(clip.length.into()) as f32,
            false => (elapsed as f32).min(clip.length),
        }
    }

    fn layer<'a>(&self, rig: &'a Rig, times: Times) -> Layer<'a> {
        Layer {
            clip: self.clip(rig).map(|clip| (clip, self.moment(clip, times))),
            weight: self.weight(times),
        }
    }
}

impl Mixer {
    pub(crate) fn current(&self) -> Option<&Track> {
        self.tracks.last()
    }

    pub(crate) fn start(&mut self, track: Track, times: Times) {
        let hidden = self.tracks.len() - self.showing(times).len();

        self.tracks
            .drain(..hidden.max((self.tracks.len() + 1).saturating_sub(MOST_TRACKS)));
        self.tracks.push(track);
    }

    /// The tracks from the last that has wholly faded in.
    fn showing(&self, times: Times) -> &[Track] {
        &self.tracks[self
            .tracks
            .iter()
            .rposition(|track| track.weight(times) == 1.0)
            .unwrap_or(0)..]
    }

    /// The layers to blend, from the bottom up. There is always one.
    pub(crate) fn layers<'a>(
        &'a self,
        rig: &'a Rig,
        times: Times,
    ) -> impl Iterator<Item = Layer<'a>> {
        let showing = self.showing(times);
        let rest = showing
            .first()
            .is_none_or(|first| first.weight(times) < 1.0)
            .then_some(Layer {
                clip: None,
                weight: 1.0,
            });

        rest.into_iter()
            .chain(showing.iter().map(move |track| track.layer(rig, times)))
    }

    /// Whether the pose will stay as it is until something else is played.
    pub(crate) fn is_still(&self, rig: &Rig, times: Times) -> bool {
        self.current().is_none_or(|track| {
            let has_stopped = |clip: &Clip| {
                let elapsed = track.playback.elapsed(times.of(&track.playback));
                track.playback.speed == 0.0 || !track.is_looped && elapsed >= clip.length.into()
            };
            track.weight(times) == 1.0 && track.clip(rig).is_none_or(has_stopped)
        })
    }
}
