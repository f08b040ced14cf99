//! The main thread's record of which sounds are playing, and of each bus's volume.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use marquee_content::{Files, GamePath};
use marquee_world::{GameError, Seconds, bail};

use crate::worker::{Command, Link, Report};
use crate::{Source, Spatialization, Speaker};

pub(crate) const MOST_SOUNDS: usize = 256;
const MOST_BUSES: usize = 64;
/// The bus that every other bus feeds.
const MASTER: &str = "master";

#[derive(Clone, Default)]
pub enum Output {
    /// The system's audio device, or silence for as long as there is none.
    Device,
    /// Mixed on this thread, when the host asks.
    Speaker(Speaker),
    #[default]
    Silent,
    /// Silent, and each frame waits for its sound files to load, so that tests are deterministic.
    Repeatable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(pub u64);

#[derive(Clone, Debug)]
pub struct Playback {
    /// A linear gain.
    pub volume: f32,
    /// A multiplier of the playback speed.
    pub pitch: f32,
    pub is_looped: bool,
    pub bus: Arc<str>,
    pub fade_in: Seconds,
    /// `None` for a sound that has no position, such as music.
    pub source: Option<Source>,
    pub spatialization: Spatialization,
}

struct Sound {
    path: GamePath,
    playback: Playback,
    /// How much of the file has been played.
    position: Seconds,
    /// None until the file has been read.
    length: Option<Seconds>,
}

#[derive(Default)]
pub struct Sounds {
    output: Output,
    /// Started by the first sound, so that a game with none opens no device.
    worker: Option<Link>,
    unanswered: usize,
    playing: BTreeMap<SoundId, Sound>,
    count: u64,
    /// The files that have been preloaded, each with its request until that is answered.
    preloads: HashMap<GamePath, Option<SoundId>>,
    /// Each bus's volume, keyed by its name in lower case.
    volumes: HashMap<Arc<str>, f32>,
    /// The volume set in the core menu, which a game cannot change. `None` means 1.
    players_volume: Option<f32>,
    ended: Vec<SoundId>,
    warned: HashSet<String>,
    warnings: Vec<String>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            volume: 1.0,
            pitch: 1.0,
            is_looped: false,
            bus: "effects".into(),
            fade_in: Seconds(0.0),
            source: None,
            spatialization: Spatialization::PLAIN,
        }
    }
}

impl Sounds {
    pub fn new(output: Output) -> Self {
        Self {
            output,
            ..Self::default()
        }
    }

    /// Starts a sound. If its file is missing or broken, this warns once and the sound ends at once.
    pub fn play(
        &mut self,
        name: &str,
        files: &Files,
        mut playback: Playback,
    ) -> Result<SoundId, GameError> {
        playback.bus = self.add_bus(&playback.bus)?;
        self.count += 1;
        let id = SoundId(self.count);

        match files.locate(name) {
            Ok(path) => {
                self.make_room();
                self.playing.insert(
                    id,
                    Sound {
                        path,
                        playback,
                        position: Seconds(0.0),
                        length: None,
                    },
                );
                self.begin(id, files);
            }
            Err(error) => self.fail(id, error.to_string()),
        }
        Ok(id)
    }

    /// Starts reading and decoding a file, and returns whether that has finished.
    pub fn preload(&mut self, path: &GamePath, files: &Files) -> bool {
        if !self.preloads.contains_key(path) {
            self.count += 1;
            self.preloads
                .insert(path.clone(), Some(SoundId(self.count)));
            self.ask(Command::Load(
                SoundId(self.count),
                path.clone(),
                files.only(path),
            ));
        }
        self.preloads[path].is_none()
    }

    pub fn is_playing(&self, id: SoundId) -> bool {
        self.playing.contains_key(&id)
    }

    pub fn adjust(&mut self, id: SoundId, volume: f32, pitch: f32) {
        if let Some(sound) = self.playing.get_mut(&id) {
            (sound.playback.volume, sound.playback.pitch) = (volume, pitch);
            let playback = sound.playback.clone();
            self.send(Command::Adjust(id, playback));
        }
    }

    pub fn spatialization(&self, id: SoundId) -> Option<Spatialization> {
        Some(self.playing.get(&id)?.playback.spatialization)
    }

    /// Updates the gain and pan of each positional sound from `hear`.
    pub fn place(&mut self, mut hear: impl FnMut(&mut Source) -> Spatialization) {
        let moved = self
            .playing
            .iter_mut()
            .filter_map(|(&id, Sound { playback, .. })| {
                let spatialization = hear(playback.source.as_mut()?);
                (std::mem::replace(&mut playback.spatialization, spatialization) != spatialization)
                    .then(|| Command::Adjust(id, playback.clone()))
            });
        moved
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|command| self.send(command));
    }

    pub fn stop(&mut self, id: SoundId, fade: Seconds) {
        self.playing.remove(&id);
        self.send(Command::Stop(id, fade));
    }

    pub fn volume(&self, bus: &str) -> f32 {
        self.volumes
            .get(&*bus.to_lowercase())
            .copied()
            .unwrap_or(1.0)
    }

    pub fn set_volume(&mut self, bus: &str, volume: f32) -> Result<(), GameError> {
        let bus = self.add_bus(bus)?;

        self.volumes.insert(bus.clone(), volume);
        self.send(match &*bus {
            MASTER => Command::SetVolume(None, self.overall_volume()),
            _ => Command::SetVolume(Some(bus), volume),
        });
        Ok(())
    }

    pub fn players_volume(&self) -> f32 {
        self.players_volume.unwrap_or(1.0)
    }

    pub fn set_players_volume(&mut self, volume: f32) {
        self.players_volume = Some(volume);
        self.send(Command::SetVolume(None, self.overall_volume()));
    }

    /// Drops changed files from the cache, and restarts each looping sound whose file has changed.
    pub fn reload(&mut self, changed: &[GamePath], files: &Files) {
        self.warned.retain(|warning| {
            !changed
                .iter()
                .any(|path| warning.starts_with(path.as_str()))
        });
        for path in changed.iter().filter(|path| !path.is_source()) {
            self.preloads.remove(path);
            self.send(Command::Forget(path.clone()));
        }

        let is_stale = |sound: &Sound| {
            sound.playback.is_looped && changed.contains(&sound.path) && files.contains(&sound.path)
        };
        let stale: Vec<_> = self
            .playing
            .iter()
            .filter(|(_, sound)| is_stale(sound))
            .map(|(&id, _)| id)
            .collect();
        stale.into_iter().for_each(|id| self.begin(id, files));
    }

    /// Advances playback, and returns the sounds that have ended without being stopped. `dt` is real
    /// time, which runs on during a pause.
    pub fn advance(&mut self, dt: Seconds) -> Vec<SoundId> {
        while let Some((id, outcome)) = self.take_report() {
            if let Some(request) = self
                .preloads
                .values_mut()
                .find(|request| **request == Some(id))
            {
                *request = None;
            }

            match (outcome, self.playing.get_mut(&id)) {
                (Ok(length), Some(sound)) => sound.length = Some(length),
                (Ok(_), None) => {}
                // The reload failed, so the loop keeps playing its old clip.
                (
                    Err(warning),
                    Some(Sound {
                        length: Some(_), ..
                    }),
                ) => self.warn(warning),
                (Err(warning), _) => self.fail(id, warning),
            }
        }

        self.playing.retain(|&id, sound| {
            sound.position.0 += dt.0 * f64::from(sound.playback.pitch);

            let is_over = !sound.playback.is_looped
                && sound
                    .length
                    .is_some_and(|length| sound.position.0 >= length.0 - 1e-6);
            self.ended.extend(is_over.then_some(id));
            !is_over
        });
        std::mem::take(&mut self.ended)
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn overall_volume(&self) -> f32 {
        self.volume(MASTER) * self.players_volume()
    }

    fn add_bus(&mut self, name: &str) -> Result<Arc<str>, GameError> {
        let bus: Arc<str> = name.to_lowercase().into();
        if !self.volumes.contains_key(&bus) && (self.volumes.len() == MOST_BUSES || bus.len() > 64)
        {
            bail!("a game is limited to 64 buses, with names of up to 64 bytes");
        }

        self.volumes.entry(bus.clone()).or_insert(1.0);
        Ok(bus)
    }

    /// At the sound limit, stops the oldest sound. A loop is stopped only if all are loops.
    fn make_room(&mut self) {
        if self.playing.len() == MOST_SOUNDS
            && let Some((&id, _)) = self
                .playing
                .iter()
                .min_by_key(|(_, sound)| sound.playback.is_looped)
        {
            self.stop(id, Seconds(0.0));
            self.ended.push(id);
        }
    }

    fn begin(&mut self, id: SoundId, files: &Files) {
        let Sound { path, playback, .. } = &self.playing[&id];

        self.ask(Command::Play(
            id,
            path.clone(),
            files.only(path),
            playback.clone(),
        ));
    }

    /// Sends a command that is answered by a report.
    fn ask(&mut self, command: Command) {
        if self.worker.is_none() {
            let link = self
                .worker
                .insert(Link::start(&self.output, self.overall_volume()));
            for (bus, &volume) in self.volumes.iter().filter(|(bus, _)| &***bus != MASTER) {
                link.send(Command::SetVolume(Some(bus.clone()), volume));
            }
        }

        self.send(command);
        self.unanswered += 1;
    }

    fn send(&mut self, command: Command) {
        if let Some(link) = &mut self.worker {
            link.send(command);
        }
    }

    fn take_report(&mut self) -> Option<Report> {
        let link = self.worker.as_mut().filter(|_| self.unanswered > 0)?;

        link.take_report(matches!(self.output, Output::Repeatable))
            .inspect(|_| self.unanswered -= 1)
    }

    fn fail(&mut self, id: SoundId, warning: String) {
        self.playing.remove(&id);
        self.ended.push(id);
        self.warn(warning);
    }

    fn warn(&mut self, warning: String) {
        if self.warned.insert(warning.clone()) {
            self.warnings.push(warning);
        }
    }
}
