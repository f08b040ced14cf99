//! The page's loop round a playthrough.

use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use marquee_assets::{DeferredJobs, JobRunner};
use marquee_audio::{Output, Speaker};
use marquee_playthrough::source::Source;
use marquee_playthrough::{Failure, GameChange, Options, Plan, Playthrough};
use marquee_session::{Host, PointerLook, Setup};
use marquee_text::supplies;
use marquee_world::{Clock, Seconds};

use crate::access::ScreenReader;
use crate::canvas::Canvas;
use crate::input::Translator;
use crate::protocol::{Event, Frame, Reply, Request, Start};
use crate::sockets::WebSockets;
use crate::{glyphs, saves};

/// In emscripten's file system, which is in memory.
const GAME_FILE: &str = "/game.zip";

/// Jobs get this share of the time since the last frame, within these bounds.
const SHARE_FOR_JOBS: f64 = 0.35;
const SECONDS_FOR_JOBS: [f64; 2] = [0.002, 0.05];

pub(crate) const CLOCK: Clock = Clock(|| {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    STARTED.elapsed()
});

#[derive(Default)]
pub(crate) struct Player {
    /// None before the game has started, and after it has ended.
    playthrough: Option<Playthrough>,
    jobs: Rc<DeferredJobs>,
    canvas: Canvas,
    speaker: Speaker,
    sockets: WebSockets,
    translator: Translator,
    screen_reader: ScreenReader,
    pointer: PointerLook,
}

impl Player {
    pub(crate) fn answer(&mut self, request: Request, attachment: &[u8]) -> Reply {
        let mut reply = Reply::default();

        if let Err(failure) = self.serve(request, attachment, &mut reply) {
            let _ = self.close(&mut reply);
            reply.ending = Reply::ended(failure.message).ending;
        }
        self.sockets.run(&mut reply);
        reply.saves.extend(saves::take_changes());
        reply
    }

    fn serve(
        &mut self,
        request: Request,
        attachment: &[u8],
        reply: &mut Reply,
    ) -> Result<(), Failure> {
        match request {
            Request::Start(start) => self.start(start, attachment, reply)?,
            Request::Frame {
                seconds,
                events,
                draws,
            } => self.frame(Seconds(seconds), events, draws, reply)?,
            Request::Received { socket } => self.sockets.receive(socket, attachment),
            Request::Lost { socket, was_open } => self.sockets.lose(socket, was_open),
            Request::Mix { frames } => {
                let mut samples = vec![0.0; 2 * frames];
                self.speaker.fill(&mut samples);
                reply.attachment = samples.into_iter().flat_map(f32::to_le_bytes).collect();
            }
            Request::Dictionary { name } => supplies::add_dictionary(&name, attachment),
            Request::Glyphs { glyphs } => glyphs::fonts_of(glyphs).for_each(supplies::add_font),
            Request::ContextLost => self.canvas.lose_context(),
            Request::Close => self.close(reply)?,
        }
        Ok(())
    }

    fn start(&mut self, start: Start, game: &[u8], reply: &mut Reply) -> Result<(), Failure> {
        reply.saves.extend(saves::restore(start.saved)?);
        std::fs::write(GAME_FILE, game)?;

        let options = Options {
            name: start.name,
            data: Some(saves::FOLDER.into()),
            system_languages: start.languages,
            ..Options::default()
        };
        let mut plan = Plan::new(
            start
                .server
                .is_none()
                .then(|| Source::Packed(GAME_FILE.into())),
            options,
        )?;
        plan.join = start.server;

        let setup = Setup {
            sound: Output::Speaker(self.speaker.clone()),
            is_fullscreen: plan.manifest().is_fullscreen,
            ..plan.setup(
                Host::single_threaded(self.jobs.clone(), CLOCK),
                start.size.viewport(),
            )
        };
        self.playthrough = Some(Playthrough::start(
            plan,
            setup,
            Box::new(self.sockets.clone()),
        )?);

        Ok(())
    }

    fn frame(
        &mut self,
        dt: Seconds,
        events: Vec<Event>,
        draws: bool,
        reply: &mut Reply,
    ) -> Result<(), Failure> {
        let Some(playthrough) = &mut self.playthrough else {
            return Ok(());
        };

        let client = playthrough.session.client_mut();
        for event in events {
            self.translator.translate(event, client);
        }
        let (output, change) = playthrough.advance(dt, &self.translator.take_input(), None);
        if playthrough.is_over() {
            return self.close(reply);
        }
        reply
            .saves
            .extend(playthrough.save_settings().and_then(saves::of_file));

        let is_online = playthrough.is_online();
        let client = playthrough.session.client_mut();
        if change == GameChange::NewSession {
            self.translator.announce_pads();
        }

        if draws {
            self.canvas
                .show(&output.picture, client.viewport().physical_size())?;
        }
        let wants = supplies::take_wants();
        let rumbles = output
            .requests
            .iter()
            .filter_map(|request| self.translator.pads.as_rumble(request))
            .collect();
        let is_new_look =
            std::mem::replace(&mut self.pointer, output.window.pointer) != self.pointer;
        reply.frame = Some(Frame {
            title: output.window.title.to_string(),
            is_fullscreen: output.window.is_fullscreen,
            locks_pointer: output.window.locks_pointer,
            minds_notches: output.window.minds_notches,
            is_online,
            has_sound: self.speaker.is_in_use(),
            cursor: is_new_look.then(|| crate::cursor::css(&self.pointer)),
            rumbles,
            field: self.translator.text_entry.follow(output.text_field),
            access: self.screen_reader.update(client),
            dictionaries: wants.dictionaries,
            characters: wants.characters,
        });

        let [least, most] = SECONDS_FOR_JOBS;
        let until =
            CLOCK.now() + Duration::from_secs_f64((dt.0 * SHARE_FOR_JOBS).clamp(least, most));
        while self.jobs.run_one() && CLOCK.now() < until {}
        Ok(())
    }

    fn close(&mut self, reply: &mut Reply) -> Result<(), Failure> {
        reply.ending = Reply::ended(None).ending;
        self.playthrough
            .take()
            .map_or(Ok(0), Playthrough::close)
            .map(drop)
    }
}
