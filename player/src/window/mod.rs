//! Playing in a window.

mod events;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use marquee_input::InputEvent;
use marquee_render::WindowSurface;
use marquee_session::{Game, Log, Mode, Session};
use marquee_world::Seconds;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::arguments::Run;
use crate::failure::Failure;
use crate::interrupt;

const USUAL_REFRESH_MILLIHERTZ: u32 = 60_000;

/// Returns how many errors the scripts raised.
pub(crate) fn run(game: &Game, arguments: &Run) -> Result<usize, Failure> {
    let event_loop = EventLoop::new().map_err(no_window)?;
    let mut application = Application {
        game,
        arguments,
        playing: None,
        outcome: Ok(0),
    };

    event_loop.run_app(&mut application).map_err(no_window)?;
    application.outcome
}

fn no_window(cause: impl std::fmt::Display) -> Failure {
    format!("cannot open a window; with no display, use --headless\n({cause})").into()
}

struct Application<'a> {
    game: &'a Game,
    arguments: &'a Run,
    playing: Option<Playing>,
    outcome: Result<usize, Failure>,
}

struct Playing {
    session: Session,
    surface: WindowSurface,
    window: Arc<Window>,
    title: String,
    /// What has arrived since the last frame.
    input: Vec<InputEvent>,
    /// The revision of the draw list that the window shows, if it shows one.
    shown: Option<u64>,

    frames: u64,
    frame_interval: Duration,
    last_frame: Instant,
    next_frame: Instant,
}

impl ApplicationHandler for Application<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.playing.is_none() {
            match Playing::start(event_loop, self.game, self.arguments) {
                Ok(playing) => self.playing = Some(playing),
                Err(failure) => self.fail(event_loop, failure),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(playing) = &mut self.playing else {
            return;
        };

        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => playing.shown = None,
            WindowEvent::Resized(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Moved(_) => playing.follow_window(),
            event => events::translate(&event, playing.window.scale_factor(), &mut playing.input),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(playing) = self.playing.as_mut().filter(|_| !event_loop.exiting()) else {
            return;
        };

        let has_run_its_frames = self
            .arguments
            .frames
            .is_some_and(|frames| playing.frames >= frames);
        if has_run_its_frames || playing.session.is_over() || interrupt::is_requested() {
            return event_loop.exit();
        }

        let outcome = if Instant::now() >= playing.next_frame {
            playing.frame()
        } else {
            Ok(())
        };
        event_loop.set_control_flow(ControlFlow::WaitUntil(playing.next_frame));

        if let Err(failure) = outcome {
            self.fail(event_loop, failure);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        let errors = self
            .playing
            .take()
            .map_or(0, |playing| playing.session.close());

        if self.outcome.is_ok() {
            self.outcome = Ok(errors);
        }
    }
}

impl Application<'_> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, failure: Failure) {
        self.outcome = Err(failure);
        event_loop.exit();
    }
}

impl Playing {
    fn start(event_loop: &ActiveEventLoop, game: &Game, arguments: &Run) -> Result<Self, Failure> {
        let size = LogicalSize::new(arguments.size.x, arguments.size.y);
        let attributes = Window::default_attributes()
            .with_title(game.name())
            .with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_window)?);

        Ok(Self {
            surface: WindowSurface::new(window.clone())?,
            session: Session::start(game, Log::default(), Mode::Play, events::viewport(&window))?,
            title: game.name().to_owned(),
            input: Vec::new(),
            shown: None,
            frames: 0,
            frame_interval: frame_interval(&window),
            last_frame: Instant::now(),
            next_frame: Instant::now(),
            window,
        })
    }

    fn follow_window(&mut self) {
        let viewport = events::viewport(&self.window);
        self.frame_interval = frame_interval(&self.window);
        self.shown = None;

        // A minimised window has no size, and laying out to that would lose scroll positions.
        if viewport.size.min_element() > 0.0 {
            self.input.push(InputEvent::Resized {
                size: viewport.size,
                scale: viewport.scale,
            });
        }
    }

    fn frame(&mut self) -> Result<(), Failure> {
        let now = Instant::now();
        let dt = now - std::mem::replace(&mut self.last_frame, now);
        self.next_frame = (self.next_frame + self.frame_interval).max(now);
        self.frames += 1;

        self.session.advance(Seconds(dt.as_secs_f64()), &self.input);
        self.input.clear();

        let client = self.session.client();
        if *client.title() != *self.title {
            self.title = client.title().to_owned();
            self.window.set_title(&self.title);
        }

        let ui = client.ui();
        let list = ui.draw_list();
        if self.shown != Some(list.revision) {
            let size = self.window.inner_size();
            let is_shown = self
                .surface
                .present(list, UVec2::new(size.width, size.height))?;
            self.shown = is_shown.then_some(list.revision);
        }

        Ok(())
    }
}

fn frame_interval(window: &Window) -> Duration {
    let refresh = window
        .current_monitor()
        .and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000)
        / refresh
            .filter(|&rate| rate > 0)
            .unwrap_or(USUAL_REFRESH_MILLIHERTZ)
}
