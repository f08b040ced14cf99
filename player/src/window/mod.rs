//! Playing in a window.

mod events;
mod gamepads;
mod text_entry;

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use accesskit_winit::{Adapter, Event as AccessEvent, WindowEvent as AccessChange};
use gamepads::Gamepads;
use glam::UVec2;
use marquee_draw::{Frame, FrameId};
use marquee_input::InputEvent;
use marquee_render::{OpeningGpu, WindowSurface};

use marquee_session::{FrameOutput, HostRequest, Setup};
use marquee_world::Seconds;
use text_entry::{InputMethod, SystemClipboard};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Icon, Window, WindowId};

use crate::failure::Failure;
use crate::playthrough::{GameChange, Plan, Playthrough};

const USUAL_REFRESH_MILLIHERTZ: u32 = 60_000;

/// Plays in a window until it closes. Returns how many errors the scripts raised.
pub(crate) fn run(plan: Plan) -> Result<usize, Failure> {
    let gpu = OpeningGpu::start();
    let event_loop = EventLoop::with_user_event().build().map_err(no_window)?;
    let mut application = Application {
        plan: Some((plan, gpu)),
        proxy: event_loop.create_proxy(),
        playing: None,
        outcome: Ok(0),
    };

    event_loop.run_app(&mut application).map_err(no_window)?;
    application.outcome
}

fn no_window(cause: impl std::fmt::Display) -> Failure {
    format!("cannot open a window; with no display, use --headless\n({cause})").into()
}

struct Application {
    /// What to start once the event loop runs. None after that.
    plan: Option<(Plan, OpeningGpu)>,
    proxy: EventLoopProxy<AccessEvent>,
    playing: Option<Playing>,
    outcome: Result<usize, Failure>,
}

struct Playing {
    playthrough: Playthrough,
    /// What has been dropped on the window since the last frame.
    dropped: Option<std::path::PathBuf>,
    has_screen_reader: bool,
    surface: WindowSurface,
    window: Arc<Window>,
    title: Rc<str>,
    /// The fullscreen state that the game last asked for.
    is_fullscreen: bool,
    translator: events::Translator,
    gamepads: Option<Gamepads>,
    input_method: InputMethod,
    screen_reader: Adapter,
    /// Whether the window has focus.
    has_focus: bool,
    /// The input events received since the last frame.
    input: Vec<InputEvent>,
    /// The frame that the window shows. None when it must be drawn again.
    shown: Option<FrameId>,

    frame_interval: Duration,
    last_frame: Instant,
    next_frame: Instant,
}

impl ApplicationHandler<AccessEvent> for Application {
    fn user_event(&mut self, _: &ActiveEventLoop, event: AccessEvent) {
        if let Some(playing) = &mut self.playing {
            let client = playing.playthrough.session.client_mut();
            match event.window_event {
                AccessChange::ActionRequested(request) => client.request_access(request),
                change => {
                    playing.has_screen_reader = change == AccessChange::InitialTreeRequested;
                    client.set_screen_reader(playing.has_screen_reader);
                }
            }
        }
    }
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((plan, gpu)) = self.plan.take() {
            match Playing::start(event_loop, self.proxy.clone(), plan, gpu) {
                Ok(playing) => self.playing = Some(playing),
                Err(failure) => self.fail(event_loop, failure),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(playing) = &mut self.playing else {
            return;
        };

        playing.screen_reader.process_event(&playing.window, &event);
        if let WindowEvent::Focused(has_focus) = event {
            playing.has_focus = has_focus;
        }

        match event {
            WindowEvent::CloseRequested => playing.playthrough.session.ask_to_quit(),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::DroppedFile(path) => playing.dropped = Some(path),
            WindowEvent::RedrawRequested => playing.shown = None,
            WindowEvent::Resized(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Moved(_) => playing.follow_window(),
            event => playing.translator.translate(
                &event,
                playing.window.scale_factor(),
                &mut playing.input,
            ),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(playing) = self.playing.as_mut().filter(|_| !event_loop.exiting()) else {
            return;
        };

        if playing.playthrough.is_over() {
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
        let outcome = self
            .playing
            .take()
            .map_or(Ok(0), |playing| playing.playthrough.close());
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
    }
}

impl Application {
    fn fail(&mut self, event_loop: &ActiveEventLoop, failure: Failure) {
        self.outcome = Err(failure);
        event_loop.exit();
    }
}

impl Playing {
    fn start(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<AccessEvent>,
        plan: Plan,
        gpu: OpeningGpu,
    ) -> Result<Self, Failure> {
        let (manifest, arguments) = (plan.manifest(), &plan.arguments);
        let size = arguments.size.unwrap_or(manifest.size);
        let is_fullscreen = manifest.is_fullscreen && arguments.size.is_none();

        let attributes = Window::default_attributes()
            .with_title(manifest.name.unwrap_or_default())
            .with_inner_size(LogicalSize::new(size.x, size.y))
            .with_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
        // A screen reader's adapter must be there before the window first shows.
        let window = Arc::new(
            event_loop
                .create_window(attributes.with_visible(false))
                .map_err(no_window)?,
        );
        let screen_reader = Adapter::with_event_loop_proxy(event_loop, &window, proxy);

        window.set_visible(true);

        let setup = Setup {
            is_audible: true,
            is_fullscreen,
            ..plan.setup(events::viewport(&window))
        };
        // The scripts start, and the pads are found, while the GPU is still opening.
        let mut input = Vec::new();
        let gamepads = Gamepads::open(&mut input);
        let playthrough = Playthrough::start(plan, setup)?;
        let surface = match WindowSurface::new(window.clone(), gpu) {
            Ok(surface) => surface,
            Err(error) => return playthrough.close().and(Err(error.into())),
        };

        let mut playing = Self {
            surface,
            playthrough,
            is_fullscreen,
            dropped: None,
            has_screen_reader: false,
            title: Rc::default(),
            translator: events::Translator::default(),
            gamepads,
            input_method: InputMethod::default(),
            screen_reader,
            has_focus: true,
            input,
            shown: None,

            frame_interval: frame_interval(&window),
            last_frame: Instant::now(),
            next_frame: Instant::now(),
            window,
        };

        playing.equip_session();
        playing.show_icon();
        Ok(playing)
    }

    fn equip_session(&mut self) {
        let client = self.playthrough.session.client_mut();
        client.set_clipboard(|| Box::<SystemClipboard>::default());
        client.set_screen_reader(self.has_screen_reader);
    }

    fn show_icon(&self) {
        const LARGEST_SIDE: u32 = 256;
        let game = self.playthrough.session.game();

        let icon = game.manifest().icon.clone().and_then(|path| {
            let pixels = marquee_content::read_image(path, game.files());
            let pixels = pixels
                .map_err(|error| {
                    crate::failure::say(format_args!("[client] the window's icon: {error}"))
                })
                .ok()?;

            let (width, height) = (
                pixels.width().min(LARGEST_SIDE),
                pixels.height().min(LARGEST_SIDE),
            );
            Icon::from_rgba(
                image::imageops::thumbnail(&pixels, width, height).into_raw(),
                width,
                height,
            )
            .ok()
        });
        self.window.set_window_icon(icon);
    }

    fn follow_window(&mut self) {
        let viewport = events::viewport(&self.window);
        self.frame_interval = frame_interval(&self.window);
        self.shown = None;

        // The window manager can also toggle fullscreen.
        let is_fullscreen = self.window.fullscreen().is_some();
        if std::mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            self.playthrough
                .session
                .client_mut()
                .set_fullscreen(is_fullscreen);
        }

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

        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(self.has_focus, &mut self.input);
        }
        let (output, game_change) = self.playthrough.advance(
            Seconds(dt.as_secs_f64()),
            &self.input,
            self.dropped.take().as_deref(),
        );
        self.input.clear();

        if game_change == GameChange::NewSession {
            self.equip_session();
            self.gamepads
                .iter_mut()
                .for_each(|gamepads| gamepads.announce(&mut self.input));
        }
        if game_change != GameChange::None {
            self.show_icon();
        }

        self.apply_output(output)
    }

    fn apply_output(&mut self, output: FrameOutput) -> Result<(), Failure> {
        self.input_method.follow(&self.window, output.text_field);

        for request in output.requests {
            if let (HostRequest::Rumble(strength, length), Some(gamepads)) =
                (request, &mut self.gamepads)
            {
                gamepads.rumble(strength, length);
            }
        }
        if let Some(update) = output.access_update {
            self.screen_reader.update_if_active(|| update);
        }

        if std::mem::replace(&mut self.is_fullscreen, output.window.is_fullscreen)
            != self.is_fullscreen
        {
            self.window
                .set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if output.window.title != self.title {
            self.title = output.window.title;
            self.window.set_title(&self.title);
        }

        self.present(&output.picture)
    }

    fn present(&mut self, picture: &Frame) -> Result<(), Failure> {
        if self.shown != Some(picture.id()) {
            let size = self.window.inner_size();
            let is_shown = self
                .surface
                .present(picture, UVec2::new(size.width, size.height))?;
            self.shown = is_shown.then(|| picture.id());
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
