//! Buses and the sounds on them, as kira's tracks and handles.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use kira::backend::Backend;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
#[cfg(not(target_family = "wasm"))]
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, Decibels, Frame, Tween};
use marquee_world::Seconds;

use crate::clip::Clip;
use crate::on_demand::{OnDemand, OnDemandHandle};
use crate::sounds::MOST_SOUNDS;
use crate::{Playback, SoundId};

/// The shortest tween. An instant change would click.
const MIN_TWEEN: Seconds = Seconds(0.01);

pub(crate) struct Mixer<B: Backend> {
    voices: HashMap<SoundId, Voice>,
    buses: HashMap<Arc<str>, TrackHandle>,
    master: TrackHandle,
    /// Whether a stream may decode on a thread of its own.
    pub has_threads: bool,
    _manager: AudioManager<B>,
}

enum Voice {
    Kept(StaticSoundHandle),
    #[cfg(not(target_family = "wasm"))]
    Streamed(StreamingSoundHandle<std::convert::Infallible>),
    OnDemand(OnDemandHandle),
}

/// Runs `$work` on any kind of sound's handle. They have the same methods but share no trait.
macro_rules! either {
    ($voice:expr, $handle:ident => $work:expr) => {
        match $voice {
            Voice::Kept($handle) => $work,
            #[cfg(not(target_family = "wasm"))]
            Voice::Streamed($handle) => $work,
            Voice::OnDemand($handle) => $work,
        }
    };
}

macro_rules! configured {
    ($data:expr, $playback:expr) => {
        $data
            .volume(loudness($playback))
            .panning($playback.spatialization.pan)
            .playback_rate(f64::from($playback.pitch))
            .loop_region($playback.is_looped.then(|| kira::sound::Region::from(..)))
            .fade_in_tween(($playback.fade_in.0 > 0.0).then(|| over($playback.fade_in)))
    };
}

impl<B: Backend> Mixer<B> {
    pub(crate) fn new(
        mut manager: AudioManager<B>,
        volume: f32,
        has_threads: bool,
    ) -> Option<Self> {
        let master = manager.add_sub_track(track(volume)).ok()?;

        Some(Self {
            voices: HashMap::new(),
            buses: HashMap::new(),
            master,
            has_threads,
            _manager: manager,
        })
    }

    /// `frames` is the decoded clip, or `None` to stream it. `bus_volume` is used only if the bus is new.
    pub(crate) fn play(
        &mut self,
        id: SoundId,
        clip: &Clip,
        frames: Option<Arc<[Frame]>>,
        playback: &Playback,
        bus_volume: f32,
    ) -> Option<()> {
        self.voices
            .retain(|_, voice| either!(voice, handle => handle.state() != PlaybackState::Stopped));
        self.stop(id, Seconds(0.0));

        if !self.buses.contains_key(&playback.bus) {
            self.buses.insert(
                playback.bus.clone(),
                self.master.add_sub_track(track(bus_volume)).ok()?,
            );
        }
        let bus = self.buses.get_mut(&playback.bus)?;

        let voice = match frames {
            Some(frames) => {
                let data = StaticSoundData {
                    sample_rate: clip.sample_rate,
                    frames,
                    settings: Default::default(),
                    slice: None,
                };
                Voice::Kept(bus.play(configured!(data, playback)).ok()?)
            }
            #[cfg(not(target_family = "wasm"))]
            None if self.has_threads => Voice::Streamed(
                bus.play(configured!(
                    StreamingSoundData::from_decoder(clip.stream()),
                    playback
                ))
                .ok()?,
            ),
            None => {
                let (sound, handle) = OnDemand::new(clip, playback);
                bus.play(sound).ok()?;
                Voice::OnDemand(handle)
            }
        };
        self.voices.insert(id, voice);
        Some(())
    }

    pub(crate) fn adjust(&mut self, id: SoundId, playback: &Playback) {
        if let Some(voice) = self.voices.get_mut(&id) {
            either!(voice, handle => {
                handle.set_volume(loudness(playback), over(MIN_TWEEN));
                handle.set_panning(playback.spatialization.pan, over(MIN_TWEEN));
                handle.set_playback_rate(f64::from(playback.pitch), over(MIN_TWEEN));
            });
        }
    }

    pub(crate) fn stop(&mut self, id: SoundId, fade: Seconds) {
        if let Some(voice) = self.voices.get_mut(&id) {
            either!(voice, handle => handle.stop(over(fade)));
        }
    }

    /// Stops every sound and waits briefly: a stream's thread exits only once its sound has stopped.
    pub(crate) fn close(mut self) {
        for voice in self.voices.values_mut() {
            either!(voice, handle => handle.stop(over(MIN_TWEEN)));
        }
        std::thread::sleep(Duration::from_millis(250));
    }

    /// Sets a bus's volume, or with `None` the master volume.
    pub(crate) fn set_volume(&mut self, bus: Option<&str>, volume: f32) {
        if let Some(track) = bus.map_or(Some(&mut self.master), |bus| self.buses.get_mut(bus)) {
            track.set_volume(decibels(volume), over(MIN_TWEEN));
        }
    }
}

/// A mixer track with room for twice the sound limit, to allow for sounds that are fading out.
fn track(volume: f32) -> TrackBuilder {
    TrackBuilder::new()
        .volume(decibels(volume))
        .sound_capacity(2 * MOST_SOUNDS)
}

pub(crate) fn loudness(playback: &Playback) -> Decibels {
    decibels(playback.volume * playback.spatialization.gain)
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}

pub(crate) fn over(time: Seconds) -> Tween {
    Tween {
        duration: Duration::from_secs_f64(time.0.max(MIN_TWEEN.0)),
        ..Tween::default()
    }
}
