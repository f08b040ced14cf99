//! Reading sound files and driving the mixer: where the host has threads, on one of its own, so that no frame waits.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use kira::backend::Backend;
use kira::{AudioManager, AudioManagerSettings, Frame};
use marquee_content::{Files, GamePath};
use marquee_world::Seconds;

use crate::clip::Clip;
use crate::mixer::Mixer;
use crate::speaker::Plug;
use crate::{Output, Playback, SoundId};

#[cfg(feature = "device")]
type Device = crate::device::DefaultDevice;
#[cfg(not(feature = "device"))]
type Device = kira::backend::mock::MockBackend;

/// A longer clip is streamed, instead of being decoded up front. With one thread, a frame waits for that.
const LONGEST_DECODED: Seconds = Seconds(10.0);
const LONGEST_DECODED_IN_A_FRAME: Seconds = Seconds(2.0);

/// The clip cache's budget in bytes. Over it, the cache is cleared and clips reload on demand.
const BUDGET: usize = 256 << 20;

pub(crate) enum Command {
    /// Answered by one [`Report`]. The `Files` holds only this sound's file.
    Play(SoundId, GamePath, Files, Playback),
    /// As `Play`, but it only fills the cache.
    Load(SoundId, GamePath, Files),
    /// The sound's volume, pitch or spatialization has changed.
    Adjust(SoundId, Playback),
    Stop(SoundId, Seconds),
    /// Sets a bus's volume, or with `None` the master volume.
    SetVolume(Option<Arc<str>>, f32),
    Forget(GamePath),
}

/// How long a sound is, or why it cannot be played.
pub(crate) type Report = (SoundId, Result<Seconds, String>);

struct Loaded {
    clip: Clip,
    /// The decoded samples. `None` until the clip is first played, and for a streamed clip.
    frames: Option<Arc<[Frame]>>,
}

pub(crate) struct Worker<B: Backend> {
    mixer: Option<Mixer<B>>,
    loaded: HashMap<GamePath, Loaded>,
    bytes: usize,
    volumes: HashMap<Arc<str>, f32>,
}

/// How the main thread reaches a [`Worker`].
pub(crate) enum Link {
    Thread(Sender<Command>, Receiver<Report>),
    Inline(Box<Worker<Plug>>, VecDeque<Report>),
}

impl Link {
    /// `volume` is the master volume.
    pub(crate) fn start(output: &Output, volume: f32) -> Self {
        let Output::Speaker(speaker) = output else {
            return start_thread(matches!(output, Output::Device), volume);
        };

        let settings = AudioManagerSettings {
            backend_settings: speaker.clone(),
            ..Default::default()
        };
        let worker = Worker::new(AudioManager::new(settings).ok(), volume, false);
        Self::Inline(Box::new(worker), VecDeque::new())
    }

    pub(crate) fn send(&mut self, command: Command) {
        match self {
            Self::Thread(commands, _) => drop(commands.send(command)),
            Self::Inline(worker, reports) => reports.extend(worker.handle_command(command)),
        }
    }

    pub(crate) fn take_report(&mut self, waits: bool) -> Option<Report> {
        match self {
            Self::Thread(_, reports) if waits => reports.recv().ok(),
            Self::Thread(_, reports) => reports.try_recv().ok(),
            Self::Inline(_, reports) => reports.pop_front(),
        }
    }
}

/// The thread ends when the link is dropped.
fn start_thread(wants_device: bool, volume: f32) -> Link {
    let ((commands, inbox), (outbox, reports)) = (channel(), channel());

    // If the thread cannot be spawned, commands are dropped and the game is silent.
    let _ = std::thread::Builder::new()
        .name("sound".into())
        .spawn(move || {
            let is_audible = wants_device && cfg!(feature = "device");
            let manager = is_audible.then(|| AudioManager::<Device>::new(Default::default()).ok());
            let mut worker = Worker::new(manager.flatten(), volume, true);

            for report in inbox
                .into_iter()
                .filter_map(|command| worker.handle_command(command))
            {
                let _ = outbox.send(report);
            }
            worker.mixer.into_iter().for_each(Mixer::close);
        });

    Link::Thread(commands, reports)
}

impl<B: Backend> Worker<B> {
    pub(crate) fn new(manager: Option<AudioManager<B>>, volume: f32, has_threads: bool) -> Self {
        Self {
            mixer: manager.and_then(|manager| Mixer::new(manager, volume, has_threads)),
            loaded: HashMap::new(),
            bytes: 0,
            volumes: HashMap::new(),
        }
    }

    pub(crate) fn handle_command(&mut self, command: Command) -> Option<Report> {
        match command {
            Command::Play(id, path, files, playback) => {
                return Some(self.try_play(id, &path, &files, Some(&playback)));
            }
            Command::Load(id, path, files) => return Some(self.try_play(id, &path, &files, None)),
            Command::Adjust(id, playback) => self.mixer.as_mut()?.adjust(id, &playback),
            Command::Stop(id, fade) => self.mixer.as_mut()?.stop(id, fade),
            Command::SetVolume(bus, volume) => {
                self.volumes.extend(bus.clone().map(|bus| (bus, volume)));
                self.mixer.as_mut()?.set_volume(bus.as_deref(), volume);
            }
            Command::Forget(path) => drop(self.loaded.remove(&path)),
        }
        None
    }

    /// A malicious file may make its decoder panic.
    fn try_play(
        &mut self,
        id: SoundId,
        path: &GamePath,
        files: &Files,
        playback: Option<&Playback>,
    ) -> Report {
        let play = std::panic::AssertUnwindSafe(|| self.play(id, path, files, playback));

        (
            id,
            std::panic::catch_unwind(play)
                .unwrap_or_else(|_| Err(format!("{path} cannot be decoded"))),
        )
    }

    fn play(
        &mut self,
        id: SoundId,
        path: &GamePath,
        files: &Files,
        playback: Option<&Playback>,
    ) -> Result<Seconds, String> {
        let Loaded { clip, mut frames } = match self.loaded.remove(path) {
            Some(loaded) => loaded,
            None => self.load(path, files)?,
        };

        let decodes = self.decodes(&clip);
        if let Some(mixer) = &mut self.mixer {
            frames = frames.or_else(|| decodes.then(|| clip.decode()));
            if let Some(playback) = playback {
                mixer.play(
                    id,
                    &clip,
                    frames.clone(),
                    playback,
                    self.volumes.get(&playback.bus).copied().unwrap_or(1.0),
                );
            }
        }

        let length = Seconds(clip.seconds());
        self.loaded.insert(path.clone(), Loaded { clip, frames });
        Ok(length)
    }

    fn decodes(&self, clip: &Clip) -> bool {
        self.mixer.as_ref().is_some_and(|mixer| {
            Seconds(clip.seconds())
                <= if mixer.has_threads {
                    LONGEST_DECODED
                } else {
                    LONGEST_DECODED_IN_A_FRAME
                }
        })
    }

    fn load(&mut self, path: &GamePath, files: &Files) -> Result<Loaded, String> {
        let file = files.read(path).map_err(|error| error.to_string())?;
        let clip = Clip::open(file.into()).map_err(|error| format!("{path} {error}"))?;

        let bytes = clip.bytes(self.decodes(&clip));
        self.bytes += bytes;
        if self.bytes > BUDGET {
            (self.loaded, self.bytes) = (HashMap::new(), bytes);
        }
        Ok(Loaded { clip, frames: None })
    }
}

#[cfg(test)]
mod tests;
