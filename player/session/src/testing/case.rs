//! Running one test case, and serving its requests to the game.

use glam::{UVec2, Vec2, Vec3};
use image::RgbaImage;
use marquee_bindings::{CaseRequest, CaseState, Log};
use marquee_content::GamePath;
use marquee_draw::FrameId;
use marquee_replication::Conditions;
use marquee_state::{Host, Mode};
use marquee_ui::Viewport;
use marquee_world::{Data, Scalar};

use super::pads::TestPads;
use super::{TestRun, snapshot};
use crate::session::Guest;
use crate::{Game, Session, Setup};

const VIEWPORT: Viewport = Viewport {
    size: Vec2::new(1280.0, 720.0),
    scale: 1.0,
};

/// The timeout of a waiting case: ten minutes of game time.
const TIMEOUT_STEPS: u32 = 36_000;

pub(super) struct Case {
    session: Session,
    path: GamePath,
    pads: TestPads,
    /// The last rendered picture, cached by its frame's ID.
    picture: Option<(FrameId, RgbaImage)>,
}

impl Case {
    /// Starts a game, takes one step and runs a test file. Also returns its cases' names.
    pub(super) fn prepare(
        game: &Game,
        host: &Host,
        path: &GamePath,
    ) -> Result<(Self, Vec<String>), String> {
        let setup = Setup {
            may_inspect: true,
            ..Setup::new(host.clone(), VIEWPORT)
        };
        let session = Session::start(game, Log::with_transcript(), Mode::Test, setup);
        let mut session = session.map_err(|error| error.to_string())?;

        session.step(&[]);
        let names = session.client.game.scripts.load_cases(path)?;

        let case = Self {
            session,
            path: path.clone(),
            pads: TestPads::default(),
            picture: None,
        };
        Ok((case, names))
    }

    pub(super) fn prepare_again(
        game: &Game,
        host: &Host,
        path: &GamePath,
        names: &[String],
    ) -> Result<Self, String> {
        match Self::prepare(game, host, path)? {
            (case, again) if again == names => Ok(case),
            _ => Err(format!(
                "{path} declares other cases each time that it runs"
            )),
        }
    }

    pub(super) fn run(mut self, index: usize, run: &mut TestRun) -> Result<(), String> {
        let mut steps_waiting = 0;
        self.session.client.game.scripts.start_case(index);

        let allows_errors = loop {
            match self.session.client.game.scripts.take_case_state() {
                CaseState::Passed { allows_errors } => break allows_errors,
                CaseState::Failed(error) => return Err(error),
                _ if (run.is_interrupted)() => return Err("interrupted".to_owned()),
                CaseState::Asking(request) => {
                    let answer = self.serve(request, run);
                    self.session.client.game.scripts.answer_case(answer);
                    steps_waiting = 0;
                }
                CaseState::Waiting if steps_waiting == TIMEOUT_STEPS => {
                    let traceback = self.session.client.game.scripts.locate_case();
                    return Err(format!(
                        "the case was still waiting after 10 minutes of game time{traceback}"
                    ));
                }
                CaseState::Waiting => {
                    self.session.step(&[]);
                    steps_waiting += 1;
                }
            }
        };

        match self.session.log().first_error() {
            Some(error) if !allows_errors => Err(format!("a script raised an error: {error}")),
            _ => Ok(()),
        }
    }

    fn serve(&mut self, request: CaseRequest, run: &mut TestRun) -> Result<Vec<Data>, String> {
        match request {
            CaseRequest::Step(steps) => {
                for _ in (0..steps).take_while(|_| !(run.is_interrupted)()) {
                    self.session.step(&[]);
                }
            }
            CaseRequest::Input(events) => drop(self.session.step(&self.pads.attribute(events))),
            CaseRequest::ChoosePad(id) => drop(self.session.step(&self.pads.choose(id))),
            CaseRequest::Pad(event) => drop(self.session.step(&self.pads.apply(event)?)),
            CaseRequest::Pixel(point) => {
                return Ok(vec![Scalar::Vector(self.pixel(point, run)?).into()]);
            }
            CaseRequest::Snapshot(name) => {
                let (folder, updates) = (
                    run.folder
                        .ok_or("snapshots are kept in a game's folder, and this is a zip")?,
                    run.updates_snapshots,
                );
                // A kept picture is of the game, and a case that allows errors may have raised some.
                self.session.client.dismiss_errors();
                snapshot::check(folder, &name, self.picture(run)?, updates)?;
            }
            CaseRequest::Run {
                client: None,
                source,
                arguments,
            } => {
                let (server, path) = (
                    self.session
                        .server
                        .as_mut()
                        .ok_or("the server is elsewhere")?,
                    self.path.clone(),
                );
                return server.call(move |server| {
                    server
                        .scripts
                        .run_source("test.server", &path, &source, &arguments)
                });
            }
            CaseRequest::Run {
                client: Some(number),
                source,
                arguments,
            } => {
                let client = guest(&mut self.session, number)?
                    .client
                    .as_mut()
                    .ok_or(HAS_LEFT)?;
                return client.game.scripts.run_source(
                    "client.run",
                    &self.path,
                    &source,
                    &arguments,
                );
            }
            CaseRequest::GuestInput(number, events) => {
                let guest = guest(&mut self.session, number)?;

                guest.input = guest.client.as_ref().map(|_| events).ok_or(HAS_LEFT)?;
                self.session.step(&[]);
            }
            CaseRequest::GuestClick(number, node) => {
                let client = guest(&mut self.session, number)?
                    .client
                    .as_ref()
                    .ok_or(HAS_LEFT)?;
                let events = client
                    .game
                    .scripts
                    .click_on(&node)
                    .map_err(|error| error.to_string())?;

                return self.serve(CaseRequest::GuestInput(number, events), run);
            }
            CaseRequest::Write(change) => {
                self.session.reload(vec![change]);
                self.session.step(&[]);
                self.session.step(&[]);
            }
            CaseRequest::Join(link) => {
                let number = self.session.guests.len() + 1;
                self.join(number, link)?;
                return Ok(vec![Scalar::Number(number as f64).into()]);
            }
            CaseRequest::Rejoin(number) => {
                let Guest { client, link, .. } = guest(&mut self.session, number)?;
                let link = *link;

                if let Some(mut client) = client.take() {
                    client.close();
                    drop(client);
                    self.session.step(&[]);
                }
                self.join(number, link)?;
            }
            CaseRequest::Leave(number) => {
                guest(&mut self.session, number)?
                    .client
                    .take()
                    .ok_or(HAS_LEFT)?
                    .close();
            }
        }

        Ok(Vec::new())
    }

    fn join(&mut self, number: usize, link: Option<Conditions>) -> Result<(), String> {
        (self.session.add_guest(number, VIEWPORT, link)).map_err(|error| error.to_string())?;
        self.session.step(&[]);
        Ok(())
    }

    fn pixel(&mut self, point: UVec2, run: &mut TestRun) -> Result<Vec3, String> {
        let picture = self.picture(run)?;

        match picture.get_pixel_checked(point.x, point.y) {
            Some(&image::Rgba([red, green, blue, _])) => {
                Ok(Vec3::from([red, green, blue].map(f32::from)) / 255.0)
            }
            None => {
                let (width, height) = picture.dimensions();
                Err(format!(
                    "pixel {}, {} is outside the {width}x{height} window",
                    point.x, point.y
                ))
            }
        }
    }

    /// Renders the window, including changes made since the last step.
    fn picture(&mut self, run: &mut TestRun) -> Result<&RgbaImage, String> {
        self.session.client.draw(true);

        let (frame, size) = (
            self.session.client.picture(),
            self.session.client.viewport().physical_size(),
        );
        let picture = match self.picture.take() {
            Some((shown, old)) if shown == frame.id() && old.dimensions() == size.into() => old,
            _ => (run.paint)(&frame, size)?,
        };

        Ok(&self.picture.insert((frame.id(), picture)).1)
    }
}

const HAS_LEFT: &str = "that client has left";

fn guest(session: &mut Session, number: usize) -> Result<&mut Guest, &'static str> {
    session
        .guests
        .get_mut(number.wrapping_sub(1))
        .ok_or("no such client has joined")
}
