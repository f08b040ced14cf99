//! The logic that the window and `--headless` share: running a game or the welcome screen, hot reload,
//! restarting, and switching games.

mod network;
#[cfg(test)]
mod tests;

use std::net::{SocketAddr, UdpSocket};
use std::path::Path;

use marquee_content::{GamePath, Manifest, Watcher};
use marquee_input::{Button, InputEvent};
use marquee_native::interrupt;
use marquee_session::{FrameOutput, Game, HostRequest, Log, Mode, Session, Setup};
use marquee_transport::Key;
use marquee_ui::Viewport;
use marquee_world::{Language, Seconds};
use network::Joining;

use crate::arguments::Play;
use crate::data::DataFolder;
use crate::failure::{Failure, say};
use crate::settings::Settings;
use crate::source::{Source, playable};

/// What the command line asks for, read and not yet started.
pub(crate) struct Plan {
    pub arguments: Play,
    /// The game to run, or None for the welcome screen.
    opened: Option<Opened>,
    data: DataFolder,
    key: Key,
    pub host: Option<SocketAddr>,
    pub join: Option<String>,
    /// The scene or prefab to open the editor on, in place of playing.
    pub edited: Option<GamePath>,
}

type Opened = (Source, Game, Option<Watcher>);

impl Plan {
    pub(crate) fn new(source: Option<Source>, arguments: &Play) -> Result<Self, Failure> {
        Self::of(open(source)?, arguments)
    }

    pub(crate) fn of(opened: Option<Opened>, arguments: &Play) -> Result<Self, Failure> {
        let source = opened.as_ref().map(|(source, ..)| source);
        let data = DataFolder::new(arguments.data.as_deref(), source)?;

        Ok(Self {
            arguments: arguments.clone(),
            opened,
            edited: None,
            key: data.player_key()?,
            data,
            host: None,
            join: None,
        })
    }

    pub(crate) fn manifest(&self) -> Manifest {
        // The editor's window ignores the game's manifest.
        (self.opened.as_ref().filter(|_| self.edited.is_none()))
            .map(|(_, game, _)| game.manifest().clone())
            .unwrap_or_default()
    }

    /// The initial client setup, with audio and fullscreen still off.
    pub(crate) fn setup(&self, viewport: Viewport) -> Setup {
        let languages = sys_locale::get_locales().filter_map(|tag| Language::parse(&tag).ok());

        Setup {
            language: self.arguments.locale.clone(),
            system_languages: languages.chain([Language::default()]).collect(),
            user: self.key.user(),
            name: marquee_transport::clean_name(self.arguments.name.as_deref().unwrap_or_default()),
            may_network: true,
            detaches_server: true,
            link: self.arguments.link(),
            ..Setup::new(marquee_native::host(), viewport)
        }
    }
}

pub(crate) struct Playthrough {
    pub session: Session,
    /// The local game, to return to after leaving a server.
    source: Option<Source>,
    watcher: Option<Watcher>,
    data: DataFolder,
    key: Key,
    /// The join in progress. The current session keeps running meanwhile.
    joining: Option<Joining>,
    /// The address of the server that has asked for a password.
    locked_address: Option<String>,
    /// The address that the local game listens on, reused on each restart.
    listen_address: Option<SocketAddr>,
    /// Whether the run is automated, so that nobody can pick another game when a server is lost.
    is_unattended: bool,
    frames_left: Option<u64>,
    ending: Option<Result<(), Failure>>,
    /// The count of script errors in sessions that have ended.
    earlier_errors: usize,
    has_lost_writes: bool,
    settings: Settings,
    game_change: GameChange,
}

/// Whether a frame reloaded the game or started a new session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameChange {
    None,
    Reloaded,
    NewSession,
}

impl Playthrough {
    pub(crate) fn start(plan: Plan, setup: Setup) -> Result<Self, Failure> {
        let socket = plan.host.map(crate::commands::bind).transpose()?;
        let setup = Setup {
            port: port_of(socket.as_ref()),
            ..setup
        };
        let (session, source, watcher, settings) = match (plan.edited, plan.opened) {
            (Some(path), Some((source, game, watcher))) => {
                let folder = source
                    .folder()
                    .map(Path::canonicalize)
                    .transpose()?
                    .unwrap_or_default();
                let setup = Setup {
                    saves: Some(plan.data.saves_of(&game)),
                    ..setup
                };
                (
                    Session::edit(&game, folder, path, setup)?,
                    None,
                    watcher,
                    Settings::default(),
                )
            }
            (_, opened) => start_session(opened, setup, &plan.data)?,
        };

        let mut playthrough = Self {
            session,
            source,
            watcher,
            data: plan.data,
            key: plan.key,
            joining: None,
            locked_address: None,
            listen_address: None,
            is_unattended: plan.arguments.headless || plan.arguments.frames.is_some(),
            frames_left: plan.arguments.frames,
            ending: None,
            earlier_errors: 0,
            has_lost_writes: false,
            settings,
            game_change: GameChange::None,
        };

        socket
            .map(|socket| playthrough.listen(socket))
            .transpose()?;
        plan.join
            .map(|address| playthrough.join(address, None))
            .transpose()?;
        Ok(playthrough)
    }

    /// Runs one frame. `dropped` is a path dropped on the window, for the welcome screen to open. Only
    /// the requests that need a device remain in the output.
    pub(crate) fn advance(
        &mut self,
        dt: Seconds,
        input: &[InputEvent],
        dropped: Option<&Path>,
    ) -> (FrameOutput, GameChange) {
        if let Some(changes) = self
            .watcher
            .as_mut()
            .map(Watcher::take_changes)
            .filter(|changes| !changes.is_empty())
        {
            self.session.reload(changes);
            self.game_change = GameChange::Reloaded;
        }

        let restarts = self.is_tapped("F5", input);
        if self.is_tapped("F11", input) {
            let client = self.session.client_mut();
            client.set_fullscreen(!client.window().is_fullscreen);
        }

        let mut output = self.session.advance(dt, input);
        if !self.is_only_joining() {
            self.frames_left = self.frames_left.map(|frames| frames.saturating_sub(1));
        }

        if let Err(failure) = self
            .serve_requests(&mut output.requests)
            .and_then(|chosen| self.change_game(restarts, dropped, chosen))
            .and_then(|()| self.update_network())
        {
            let message = failure.message.unwrap_or_default();
            say(format_args!("error: {message}"));
            self.session.show_failure(message);
        }
        (
            output,
            std::mem::replace(&mut self.game_change, GameChange::None),
        )
    }

    pub(crate) fn is_over(&self) -> bool {
        let has_run_its_frames = self.frames_left == Some(0) && !self.is_only_joining();

        has_run_its_frames
            || self.ending.is_some()
            || self.session.is_over()
            || interrupt::is_requested()
    }

    /// Ends the session. Returns how many errors the scripts raised.
    pub(crate) fn close(mut self) -> Result<usize, Failure> {
        self.end_session();

        match self.has_lost_writes {
            true => Err(Failure::unsaved()),
            false => self.ending.unwrap_or(Ok(())).map(|()| self.earlier_errors),
        }
    }

    /// Whether a join is in progress with no game running yet.
    /// Such frames do not count towards `--frames`.
    fn is_only_joining(&self) -> bool {
        self.joining.is_some() && self.source.is_none()
    }

    /// Whether the named key was released and the game does not use it.
    /// Going by the release ignores key repeat.
    fn is_tapped(&self, name: &str, input: &[InputEvent]) -> bool {
        Button::named(name).is_some_and(|key| {
            input.contains(&InputEvent::Up(key)) && !self.session.client().is_used_by_game(key)
        })
    }

    /// Removes the requests that it serves. Returns the name of any game picked on the welcome screen.
    fn serve_requests(
        &mut self,
        requests: &mut Vec<HostRequest>,
    ) -> Result<Option<String>, Failure> {
        let mut chosen = None;

        for request in std::mem::take(requests) {
            match request {
                HostRequest::Save(setting) => self.settings.note(setting),
                HostRequest::Play(name) => chosen = Some(name),
                HostRequest::Listen(socket) => self.listen(socket)?,
                HostRequest::Join(address) => self.join(address, None)?,
                HostRequest::JoinWithPassword(password) => self.join_again(password)?,
                HostRequest::Leave => self.leave()?,
                HostRequest::Rumble(..) => requests.push(request),
            }
        }
        Ok(chosen)
    }

    fn change_game(
        &mut self,
        restarts: bool,
        dropped: Option<&Path>,
        chosen: Option<String>,
    ) -> Result<(), Failure> {
        let chosen = chosen.and_then(|choice| {
            Source::built_in()
                .into_iter()
                .find(|(name, _)| *name == choice)
        });
        let next = match &self.source {
            _ if self.session.is_joined() || self.session.is_editing() => None,
            Some(source) => restarts.then(|| source.clone()),
            None => dropped
                .map(Source::at)
                .transpose()?
                .or(chosen.map(|(_, source)| source)),
        };
        next.map_or(Ok(()), |next| self.switch_to(Some(next), None))
    }

    /// Switches to another game, or to the welcome screen.
    /// If opening it fails, the current one keeps running.
    fn switch_to(
        &mut self,
        source: Option<Source>,
        last_disconnection: Option<String>,
    ) -> Result<(), Failure> {
        let opened = open(source)?;
        let setup = self.end_session();
        let socket = self
            .listen_address
            .take()
            .filter(|_| opened.is_some())
            .map(crate::commands::bind)
            .transpose();
        let setup = Setup {
            port: port_of(socket.as_ref().ok().and_then(Option::as_ref)),
            last_disconnection,
            ..setup
        };

        (self.session, self.source, self.watcher, self.settings) =
            start_session(opened, setup, &self.data)?;
        socket?.map_or(Ok(()), |socket| self.listen(socket))
    }

    /// Closes the session and saves the settings. Returns the setup for the next session.
    fn end_session(&mut self) -> Setup {
        self.has_lost_writes |= !self.session.close();
        self.earlier_errors += self.session.error_count();
        self.settings.save();
        (self.joining, self.watcher, self.game_change) = (None, None, GameChange::NewSession);

        self.session.client().setup()
    }
}

fn port_of(socket: Option<&UdpSocket>) -> Option<u16> {
    Some(socket?.local_addr().ok()?.port())
}

fn open(source: Option<Source>) -> Result<Option<Opened>, Failure> {
    let open = |source: Source| {
        let (game, watcher) = source.open_watched()?;
        Ok((source, playable(game)?, watcher))
    };
    source.map(open).transpose()
}

fn start_session(
    opened: Option<Opened>,
    setup: Setup,
    data: &DataFolder,
) -> Result<(Session, Option<Source>, Option<Watcher>, Settings), Failure> {
    let Some((source, game, watcher)) = opened else {
        let games = Source::built_in()
            .into_iter()
            .map(|(name, _)| name)
            .collect();
        return Ok((
            Session::welcome(
                games,
                Setup {
                    saves: None,
                    may_inspect: false,
                    ..setup
                },
            )?,
            None,
            None,
            Settings::default(),
        ));
    };

    let mut setup = Setup {
        saves: Some(data.saves_of(&game)),
        may_inspect: source.folder().is_some(),
        ..setup
    };
    let settings = Settings::load(&mut setup);

    Ok((
        Session::start(&game, Log::default(), Mode::Play, setup)?,
        Some(source),
        watcher,
        settings,
    ))
}
