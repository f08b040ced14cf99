//! A long sound that is decoded as it is mixed. kira's own streams each need a thread.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use kira::info::Info;
use kira::sound::{PlaybackState, Sound, SoundData};
use kira::{Decibels, Frame, Panning, Parameter, Tween, interpolate_frame};

use crate::Playback;
use crate::clip::Clip;
use crate::mixer::{loudness, over};

enum Change {
    Volume(Decibels, Tween),
    Panning(Panning, Tween),
    Rate(f64, Tween),
    Stop(Tween),
}

/// It has the methods of kira's handles.
pub(crate) struct OnDemandHandle {
    changes: Sender<Change>,
    has_stopped: Arc<AtomicBool>,
}

pub(crate) struct OnDemand {
    frames: Box<dyn Iterator<Item = Frame> + Send>,
    sample_rate: f64,
    /// The frame before the one that is playing, that one, and the next two.
    recent: [Frame; 4],
    /// How far playback is from `recent[1]` to `recent[2]`.
    fraction: f64,
    /// How many frames of silence have followed the last.
    overrun: usize,
    volume: Parameter<Decibels>,
    fade: Parameter<Decibels>,
    panning: Parameter<Panning>,
    rate: Parameter<f64>,
    is_stopping: bool,
    changes: Receiver<Change>,
    has_stopped: Arc<AtomicBool>,
}

impl OnDemand {
    pub(crate) fn new(clip: &Clip, playback: &Playback) -> (Self, OnDemandHandle) {
        fn fixed<T: kira::Tweenable>(value: T) -> Parameter<T> {
            Parameter::new(kira::Value::Fixed(value), value)
        }

        let ((sender, changes), has_stopped) = (channel(), Arc::<AtomicBool>::default());
        let mut fade = fixed(Decibels::IDENTITY);
        if playback.fade_in.0 > 0.0 {
            fade = fixed(Decibels::SILENCE);
            fade.set(Decibels::IDENTITY.into(), over(playback.fade_in));
        }

        let passes = if playback.is_looped { usize::MAX } else { 1 };
        let sound = Self {
            sample_rate: clip.sample_rate.into(),
            frames: Box::new(
                std::iter::repeat_n(clip.clone(), passes).flat_map(|clip| clip.frames()),
            ),
            recent: [Frame::ZERO; 4],
            fraction: 3.0,
            overrun: 0,
            volume: fixed(loudness(playback)),
            fade,
            panning: fixed(playback.spatialization.pan.into()),
            rate: fixed(playback.pitch.into()),
            is_stopping: false,
            changes,
            has_stopped: has_stopped.clone(),
        };
        (
            sound,
            OnDemandHandle {
                changes: sender,
                has_stopped,
            },
        )
    }

    fn next_frame(&mut self, step: f64) -> Frame {
        while self.fraction >= 1.0 {
            let next = self.frames.next();

            self.overrun += usize::from(next.is_none());
            self.recent = [
                self.recent[1],
                self.recent[2],
                self.recent[3],
                next.unwrap_or(Frame::ZERO),
            ];
            self.fraction -= 1.0;
        }

        let ([previous, current, next, after], fraction) = (self.recent, self.fraction as f32);
        self.fraction += step;
        interpolate_frame(previous, current, next, after, fraction)
    }
}

impl SoundData for OnDemand {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for OnDemand {
    fn on_start_processing(&mut self) {
        for change in self.changes.try_iter() {
            match change {
                Change::Volume(volume, tween) => self.volume.set(volume.into(), tween),
                Change::Panning(panning, tween) => self.panning.set(panning.into(), tween),
                Change::Rate(rate, tween) => self.rate.set(rate.into(), tween),
                Change::Stop(tween) => {
                    self.is_stopping = true;
                    self.fade.set(Decibels::SILENCE.into(), tween);
                }
            }
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let (count, length) = (out.len() as f64, dt * out.len() as f64);
        self.volume.update(length, info);
        self.panning.update(length, info);
        self.rate.update(length, info);
        let has_faded_out = self.fade.update(length, info) && self.is_stopping;

        let [from, to] = [0.0, 1.0].map(|at| {
            self.volume.interpolated_value(at).as_amplitude()
                * self.fade.interpolated_value(at).as_amplitude()
        });
        for (index, frame) in out.iter_mut().enumerate() {
            let at = (index + 1) as f64 / count;
            let plain = self.next_frame(self.sample_rate * self.rate.interpolated_value(at) * dt);

            *frame = (plain * (from + (to - from) * at as f32))
                .panned(self.panning.interpolated_value(at));
        }

        self.has_stopped.fetch_or(
            has_faded_out || self.overrun > self.recent.len(),
            Ordering::Relaxed,
        );
    }

    fn finished(&self) -> bool {
        self.has_stopped.load(Ordering::Relaxed)
    }
}

impl OnDemandHandle {
    pub(crate) fn state(&self) -> PlaybackState {
        match self.has_stopped.load(Ordering::Relaxed) {
            true => PlaybackState::Stopped,
            false => PlaybackState::Playing,
        }
    }

    pub(crate) fn set_volume(&mut self, volume: Decibels, tween: Tween) {
        let _ = self.changes.send(Change::Volume(volume, tween));
    }

    pub(crate) fn set_panning(&mut self, panning: f32, tween: Tween) {
        let _ = self.changes.send(Change::Panning(panning.into(), tween));
    }

    pub(crate) fn set_playback_rate(&mut self, rate: f64, tween: Tween) {
        let _ = self.changes.send(Change::Rate(rate, tween));
    }

    pub(crate) fn stop(&mut self, tween: Tween) {
        let _ = self.changes.send(Change::Stop(tween));
    }
}
