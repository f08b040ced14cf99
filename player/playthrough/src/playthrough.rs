//! The game that is running, and switching to another.

use std::net::{SocketAddr, UdpSocket};
use std::path::Path;

use marquee_content::Watcher;
use marquee_input::{Button, InputEvent};
use marquee_session::{FrameOutput, Game, HostRequest, Log, Mode, Session, Setup};
use marquee_transport::Key;
use marquee_world::Seconds;

use crate::network::{Credentials, Joining};
use crate::plan::{Opened, open};
use crate::settings::Settings;
use crate::source::Source;
use crate::{DataFolder, Failure, Plan, Sockets, say};

pub struct Playthrough {
    pub session: Session,
    pub(crate) sockets: Box<dyn Sockets>,
    pub(crate) welcome: Option<Vec<Source>>,
    is_quitting: fn() -> bool,
    /// The local game, to return to after leaving a server.
    pub(crate) source: Option<Source>,
    watcher: Option<Watcher>,
    pub(crate) data: DataFolder,
    pub(crate) key: Key,
    /// The join in progress. The current session keeps running meanwhile.
    pub(crate) joining: Option<Joining>,
    pub(crate) credentials: Credentials,
    /// The address of the server that has asked for a password.
    pub(crate) locked_address: Option<String>,
    /// The address that the local game listens on, reused on each restart.
    pub(crate) listen_address: Option<SocketAddr>,
    /// Whether the run is automated, so that nobody can pick another game when a server is lost.
    pub(crate) is_unattended: bool,
    frames_left: Option<u64>,
    pub(crate) ending: Option<Result<(), Failure>>,
    /// The count of script errors in sessions that have ended.
    earlier_errors: usize,
    has_lost_writes: bool,
    pub(crate) settings: Settings,
    game_change: GameChange,
}

/// Whether a frame reloaded the game or started a new session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameChange {
    None,
    Reloaded,
    NewSession,
}

impl Playthrough {
    pub fn start(plan: Plan, setup: Setup, sockets: Box<dyn Sockets>) -> Result<Self, Failure> {
        let (socket, is_quitting) = (
            plan.host.map(|address| sockets.bind(address)).transpose()?,
            setup.host.is_quitting,
        );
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
            (_, opened) => {
                start_session(opened, setup, &plan.data, plan.options.welcome.as_deref())?
            }
        };

        let mut playthrough = Self {
            session,
            sockets,
            welcome: plan.options.welcome,
            is_quitting,
            source,
            watcher,
            data: plan.data,
            key: plan.key,
            joining: None,
            credentials: Credentials::default(),
            locked_address: None,
            listen_address: None,
            is_unattended: plan.options.is_unattended,
            frames_left: plan.options.frames,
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
    pub fn advance(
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

    pub fn is_over(&self) -> bool {
        let has_run_its_frames = self.frames_left == Some(0) && !self.is_only_joining();

        has_run_its_frames
            || self.ending.is_some()
            || self.session.is_over()
            || (self.is_quitting)()
    }

    /// Whether it is joining a server or playing on one, and so must go on while nobody is looking.
    pub fn is_online(&self) -> bool {
        self.joining.is_some() || self.session.is_joined()
    }

    pub fn is_joining(&self) -> bool {
        self.joining.is_some()
    }

    pub fn listen_address(&self) -> Option<SocketAddr> {
        self.listen_address
    }

    /// Writes the settings now, if they have changed. Otherwise they are written when the session ends.
    pub fn save_settings(&mut self) -> Option<&Path> {
        self.settings.save()
    }

    /// Ends the session. Returns how many errors the scripts raised.
    pub fn close(mut self) -> Result<usize, Failure> {
        self.end_session();

        match self.has_lost_writes {
            true => Err(Failure::unsaved()),
            false => self.ending.unwrap_or(Ok(())).map(|()| self.earlier_errors),
        }
    }

    /// Whether a join is in progress with no game running yet.
    /// Such frames do not count towards `--frames`.
    fn is_only_joining(&self) -> bool {
        self.joining.is_some() && self.source.is_none() && !self.session.is_joined()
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
            self.welcome
                .iter()
                .flatten()
                .find(|game| game.name().as_ref() == Some(&choice))
        });
        let next = match &self.source {
            _ if self.session.is_joined() || self.session.is_editing() => None,
            Some(source) => restarts.then(|| source.clone()),
            None => dropped
                .map(|path| Source::at(path, &[]))
                .transpose()?
                .or(chosen.cloned()),
        };
        next.map_or(Ok(()), |next| self.switch_to(Some(next), None))
    }

    /// Switches to another game, or to the welcome screen.
    /// If opening it fails, the current one keeps running.
    pub(crate) fn switch_to(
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
            .map(|address| self.sockets.bind(address))
            .transpose();
        let setup = Setup {
            port: port_of(socket.as_ref().ok().and_then(Option::as_ref)),
            last_disconnection,
            ..setup
        };

        (self.session, self.source, self.watcher, self.settings) =
            start_session(opened, setup, &self.data, self.welcome.as_deref())?;
        socket?.map_or(Ok(()), |socket| self.listen(socket))
    }

    /// Closes the session and saves the settings. Returns the setup for the next session.
    pub(crate) fn end_session(&mut self) -> Setup {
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

fn start_session(
    opened: Option<Opened>,
    setup: Setup,
    data: &DataFolder,
    welcome: Option<&[Source]>,
) -> Result<(Session, Option<Source>, Option<Watcher>, Settings), Failure> {
    let Some((source, game, watcher)) = opened else {
        let setup = Setup {
            saves: None,
            may_inspect: false,
            ..setup
        };
        let session = match welcome {
            Some(games) => Session::welcome(games.iter().filter_map(Source::name).collect(), setup),
            None => Session::start(
                &Game::new("", Default::default()),
                Log::default(),
                Mode::Play,
                setup,
            ),
        };
        return Ok((session?, None, None, Settings::default()));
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
