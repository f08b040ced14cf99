//! Hosting, joining and leaving.

use std::net::UdpSocket;

use indicatif::{HumanBytes, ProgressBar};
use marquee_net::{Dial, Dialling, Disconnection, Progress, Visit};
use marquee_session::{Notice, Session, SessionRequest, Setup};

use super::Playthrough;
use crate::failure::{Failure, print};

pub(super) struct Call {
    address: String,
    dial: Box<Dial>,
    /// For a terminal, once there is something to download.
    bar: Option<ProgressBar>,
}

impl Playthrough {
    pub(super) fn host(&mut self, socket: UdpSocket) -> Result<(), Failure> {
        let key = self
            .data
            .server_key()
            .inspect_err(|_| self.session.stop_hosting())?;

        let address = self.hosted.insert(self.session.host(socket, &key)?);
        print(format_args!("listening on {address}"));
        Ok(())
    }

    pub(super) fn dial(&mut self, address: String) -> Result<(), Failure> {
        let visitor = self
            .data
            .visitor(self.key.clone(), self.session.client().setup().name);

        self.call = Some(Call {
            dial: Dial::start(&address, visitor)?,
            address,
            bar: None,
        });
        Ok(())
    }

    pub(super) fn tend_network(&mut self) -> Result<(), Failure> {
        match self.session.take_request() {
            Some(SessionRequest::Host(socket)) => self.host(socket)?,
            Some(SessionRequest::Join(address)) => self.dial(address)?,
            Some(SessionRequest::Leave) => self.leave()?,
            None => {}
        }

        if let Some(cause) = self
            .session
            .disconnection()
            .filter(|_| self.session.is_joined())
            .cloned()
        {
            self.go_home(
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
        self.call
            .take()
            .map_or(Ok(()), |call| self.follow_call(call))
    }

    fn leave(&mut self) -> Result<(), Failure> {
        if self.call.take().is_some() {
            self.session.show_notice(None);
        } else if self.session.is_joined() {
            self.go_home("you left".to_owned(), Ok(()))?;
        } else {
            self.session.stop_hosting();
            self.hosted = None;
        }
        Ok(())
    }

    /// To the local game or the welcome screen. With neither to go to, the player ends so.
    fn go_home(&mut self, reason: String, ending: Result<(), Failure>) -> Result<(), Failure> {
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

    fn follow_call(
        &mut self,
        Call {
            address,
            dial,
            mut bar,
        }: Call,
    ) -> Result<(), Failure> {
        match dial.poll() {
            Ok(Dialling::Joined(visit)) => {
                bar.inspect(ProgressBar::finish_and_clear);
                return self.enter(&address, *visit);
            }
            Ok(Dialling::Still(dial)) => {
                let progress = dial.progress();
                if progress.bytes > 0 {
                    bar.get_or_insert_with(|| crate::progress::bar("Downloading", progress.bytes))
                        .set_position(progress.bytes_done);
                }

                self.session.show_notice(Some(describe(&address, progress)));
                self.call = Some(Call { address, dial, bar });
            }
            Err(cause) if self.source.is_none() && self.is_unattended => {
                self.session.warn(&format!("cannot join: {cause}"));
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

    fn enter(&mut self, address: &str, visit: Visit) -> Result<(), Failure> {
        let Progress { files, bytes, .. } = visit.download;
        self.session.warn(&format!(
            "joined {address}; files downloaded: {files} ({})",
            HumanBytes(bytes)
        ));

        let mut setup = Setup {
            saves: Some(self.data.saves_of_visit(&visit)),
            ..self.end_session()
        };
        self.settings = crate::settings::Settings::load(&mut setup);
        self.session = Session::join(visit, setup)?;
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
    }
}
