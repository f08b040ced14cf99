//! Hosting, joining and leaving.

use std::net::{SocketAddr, UdpSocket};

use indicatif::HumanBytes;
use marquee_replication::{Disconnection, Transfer};
use marquee_session::{Notice, Session, Setup};
use marquee_transport::{
    JoinAttempt, JoinOptions, JoinStatus, JoinedServer, Listener, Progress, Referral,
};

use crate::{DataFolder, Failure, Playthrough};

/// How a host reaches the network.
pub trait Sockets {
    fn bind(&self, address: SocketAddr) -> Result<UdpSocket, Failure>;

    fn listen(
        &mut self,
        socket: UdpSocket,
        data: &DataFolder,
        max_players: usize,
    ) -> Result<Listener, Failure>;

    /// Tells whoever started the game that it now listens.
    fn announce(&self, _address: SocketAddr) {}

    fn join(&mut self, address: &str, options: JoinOptions) -> Result<Box<JoinAttempt>, Failure>;

    /// Shows a join's progress outside the window. None once it has ended.
    fn show_download(&mut self, _progress: Option<Progress>) {}
}

pub(crate) struct Joining {
    address: String,
    attempt: Box<JoinAttempt>,
    password: Option<String>,
    /// Whether the server that the player is on has sent them.
    is_transfer: bool,
}

/// What a transfer takes from the server that it leaves.
#[derive(Default)]
pub(crate) struct Credentials {
    fingerprint: String,
    password: Option<String>,
}

impl Playthrough {
    pub fn listen(&mut self, socket: UdpSocket) -> Result<(), Failure> {
        let max_players = self.session.game().manifest().max_players;
        let listener = (self.sockets.listen(socket, &self.data, max_players))
            .inspect_err(|_| self.session.stop_listening())?;

        self.sockets
            .announce(*self.listen_address.insert(self.session.listen(listener)?));
        Ok(())
    }

    pub(crate) fn join(
        &mut self,
        address: String,
        password: Option<String>,
    ) -> Result<(), Failure> {
        self.start_join(address, password, None)
    }

    fn start_transfer(&mut self, Transfer { address, ticket }: Transfer) {
        let referral = Referral {
            fingerprint: self.credentials.fingerprint.clone(),
            ticket,
        };

        if let Err(failure) =
            self.start_join(address, self.credentials.password.clone(), Some(referral))
        {
            self.session
                .end_transfer(Err(&failure.message.unwrap_or_default()));
        }
    }

    fn start_join(
        &mut self,
        address: String,
        password: Option<String>,
        referral: Option<Referral>,
    ) -> Result<(), Failure> {
        let setup = self.session.client().setup();
        let mut options = self.data.options(self.key.clone(), setup.name);

        (options.password, options.link) = (password.or(options.password), setup.link);

        options.referral = referral;

        self.joining = Some(Joining {
            password: options.password.clone(),
            is_transfer: options.referral.is_some(),
            attempt: self.sockets.join(&address, options)?,
            address,
        });
        Ok(())
    }

    pub(crate) fn join_again(&mut self, password: String) -> Result<(), Failure> {
        self.locked_address
            .take()
            .map_or(Ok(()), |address| self.join(address, Some(password)))
    }

    pub(crate) fn update_network(&mut self) -> Result<(), Failure> {
        if self.joining.is_none()
            && let Some(transfer) = self.session.take_transfer()
        {
            self.start_transfer(transfer);
        }
        // A server may stop as soon as it has sent its players on.
        if let Some(cause) = self
            .session
            .disconnection()
            .filter(|_| self.session.is_joined() && self.joining.is_none())
            .cloned()
        {
            let ending = match cause {
                _ if self.welcome.is_none() => Err(cause.to_string().into()),
                Disconnection::Shutdown => Ok(()),
                _ => Err(Failure::already_reported()),
            };
            self.return_to_local_game(cause.to_string(), ending)?;
            if self.ending.is_none() {
                self.session
                    .announce_disconnection("Disconnected", &cause.to_string());
            }
        }
        let outcome = self
            .joining
            .take()
            .map_or(Ok(()), |joining| self.follow_join(joining));
        self.sockets.show_download(
            self.joining
                .as_ref()
                .map(|joining| joining.attempt.progress()),
        );

        // The player has cancelled the join, or declined to give a password.
        if self.has_nothing_to_return_to() && !self.is_online() && !self.session.has_notice() {
            self.ending.get_or_insert(Ok(()));
        }
        outcome
    }

    pub(crate) fn leave(&mut self) -> Result<(), Failure> {
        if self
            .joining
            .take()
            .is_some_and(|joining| !joining.is_transfer)
        {
            self.session.show_notice(None);
        } else if self.session.is_joined() {
            self.return_to_local_game("you left".to_owned(), Ok(()))?;
        } else {
            self.session.stop_listening();
            self.listen_address = None;
        }
        Ok(())
    }

    fn has_nothing_to_return_to(&self) -> bool {
        self.source.is_none() && self.welcome.is_none()
    }

    /// Returns to the local game, or else the welcome screen.
    /// With neither, the run ends with `ending`.
    fn return_to_local_game(
        &mut self,
        reason: String,
        ending: Result<(), Failure>,
    ) -> Result<(), Failure> {
        if self.has_nothing_to_return_to() || self.source.is_none() && self.is_unattended {
            self.ending = Some(ending);
            return Ok(());
        }

        // The game's folder may have gone meanwhile.
        let outcome = self.switch_to(self.source.clone(), Some(reason));
        if self.session.is_joined() {
            self.switch_to(None, None)?;
        }
        outcome
    }

    fn follow_join(
        &mut self,
        Joining {
            address,
            attempt,
            password,
            is_transfer,
        }: Joining,
    ) -> Result<(), Failure> {
        match attempt.poll() {
            Ok(JoinStatus::Joined(joined)) => {
                if is_transfer {
                    self.session.end_transfer(Ok(()));
                }
                self.credentials = Credentials {
                    fingerprint: joined.fingerprint.clone(),
                    password,
                };
                return self.enter(&address, *joined);
            }
            Ok(JoinStatus::Still(attempt)) => {
                // The game plays on through a transfer, and may show what it likes.
                if !is_transfer {
                    self.session
                        .show_notice(Some(describe(&address, attempt.progress())));
                }
                self.joining = Some(Joining {
                    address,
                    attempt,
                    password,
                    is_transfer,
                });
            }
            Err(cause) if is_transfer => {
                self.session
                    .warn(&format!("cannot move to {address}: {cause}"));
                self.session.end_transfer(Err(&cause.to_string()));
            }
            Err(Disconnection::Password(text)) if !self.is_unattended => {
                let heading = format!("Joining {address}");

                self.session.warn(&format!("cannot join: {text}"));
                self.session.show_notice(Some(Notice {
                    heading,
                    text,
                    progress: None,
                    asks_password: true,
                }));
                self.locked_address = Some(address);
            }
            Err(cause) if self.has_nothing_to_return_to() => {
                self.ending = Some(Err(format!("cannot join: {cause}").into()))
            }
            Err(cause) if self.source.is_none() && self.is_unattended => {
                let cure = if matches!(cause, Disconnection::Password(_)) {
                    "; set MARQUEE_PASSWORD"
                } else {
                    ""
                };

                self.session.warn(&format!("cannot join: {cause}{cure}"));
                self.ending = Some(Err(Failure::already_reported()));
            }
            Err(cause) => {
                self.session.warn(&format!("cannot join: {cause}"));
                self.session
                    .announce_disconnection("Cannot join", &cause.to_string());
            }
        }
        Ok(())
    }

    fn enter(&mut self, address: &str, joined: JoinedServer) -> Result<(), Failure> {
        let Progress { files, bytes, .. } = joined.download;
        self.session.warn(&format!(
            "joined {address}; files downloaded: {files} ({})",
            HumanBytes(bytes)
        ));

        let mut setup = Setup {
            saves: Some(self.data.saves_of_server(&joined)),
            ..self.end_session()
        };
        self.settings = crate::settings::Settings::load(&mut setup);
        self.session = Session::join(joined, setup)?;
        Ok(())
    }
}

fn describe(
    address: &str,
    Progress {
        bytes, bytes_done, ..
    }: Progress,
) -> Notice {
    Notice {
        heading: format!("Joining {address}"),
        text: match bytes {
            0 => "Connecting…".to_owned(),
            _ => format!(
                "Downloading the game: {} of {}",
                HumanBytes(bytes_done),
                HumanBytes(bytes)
            ),
        },
        progress: Some(bytes_done as f32 / bytes.max(1) as f32),
        asks_password: false,
    }
}
