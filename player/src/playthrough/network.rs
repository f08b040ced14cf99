//! Hosting, joining and leaving.

use std::net::UdpSocket;

use indicatif::{HumanBytes, ProgressBar};
use marquee_replication::Disconnection;
use marquee_session::{Notice, Session, Setup};
use marquee_transport::{JoinAttempt, JoinStatus, JoinedServer, Progress};

use super::Playthrough;
use crate::failure::{Failure, print};

pub(super) struct Joining {
    address: String,
    attempt: Box<JoinAttempt>,
    /// The terminal's progress bar, made once there is something to download.
    bar: Option<ProgressBar>,
}

impl Playthrough {
    pub(super) fn listen(&mut self, socket: UdpSocket) -> Result<(), Failure> {
        let options = self
            .data
            .listen_options()
            .inspect_err(|_| self.session.stop_listening())?;

        let address = self
            .listen_address
            .insert(self.session.listen(socket, options)?);
        print(format_args!("listening on {address}"));
        Ok(())
    }

    pub(super) fn join(
        &mut self,
        address: String,
        password: Option<String>,
    ) -> Result<(), Failure> {
        let setup = self.session.client().setup();
        let mut options = self.data.options(self.key.clone(), setup.name);

        (options.password, options.link) = (password.or(options.password), setup.link);

        self.joining = Some(Joining {
            attempt: JoinAttempt::start(&address, options)?,
            address,
            bar: None,
        });
        Ok(())
    }

    pub(super) fn join_again(&mut self, password: String) -> Result<(), Failure> {
        self.locked_address
            .take()
            .map_or(Ok(()), |address| self.join(address, Some(password)))
    }

    pub(super) fn update_network(&mut self) -> Result<(), Failure> {
        if let Some(cause) = self
            .session
            .disconnection()
            .filter(|_| self.session.is_joined())
            .cloned()
        {
            self.return_to_local_game(
                cause.to_string(),
                if cause == Disconnection::Shutdown {
                    Ok(())
                } else {
                    Err(Failure::already_reported())
                },
            )?;
            if self.ending.is_none() {
                self.session
                    .announce_disconnection("Disconnected", &cause.to_string());
            }
        }
        self.joining
            .take()
            .map_or(Ok(()), |joining| self.follow_join(joining))
    }

    pub(super) fn leave(&mut self) -> Result<(), Failure> {
        if self.joining.take().is_some() {
            self.session.show_notice(None);
        } else if self.session.is_joined() {
            self.return_to_local_game("you left".to_owned(), Ok(()))?;
        } else {
            self.session.stop_listening();
            self.listen_address = None;
        }
        Ok(())
    }

    /// Returns to the local game, or else the welcome screen.
    /// An unattended run with no local game exits with `ending` instead.
    fn return_to_local_game(
        &mut self,
        reason: String,
        ending: Result<(), Failure>,
    ) -> Result<(), Failure> {
        if self.source.is_none() && self.is_unattended {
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
            mut bar,
        }: Joining,
    ) -> Result<(), Failure> {
        match attempt.poll() {
            Ok(JoinStatus::Joined(joined)) => {
                bar.inspect(ProgressBar::finish_and_clear);
                return self.enter(&address, *joined);
            }
            Ok(JoinStatus::Still(attempt)) => {
                let progress = attempt.progress();
                if progress.bytes > 0 {
                    bar.get_or_insert_with(|| crate::progress::bar("Downloading", progress.bytes))
                        .set_position(progress.bytes_done);
                }

                self.session.show_notice(Some(describe(&address, progress)));
                self.joining = Some(Joining {
                    address,
                    attempt,
                    bar,
                });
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
