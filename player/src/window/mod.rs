//! Playing in a window.

mod events;
mod gamepads;
mod pacing;
mod pointer;
mod text_entry;

use std::rc::Rc;
use std::sync::Arc;
use std::thread::JoinHandle;

use accesskit_winit::{Adapter, Event as AccessEvent, WindowEvent as AccessChange};
use gamepads::Gamepads;
use glam::{UVec2, Vec2};
use marquee_audio::Output;
use marquee_draw::{Frame, FrameId};
use marquee_input::InputEvent;
use marquee_render::{Gpu, RenderError, WindowSurface};

use marquee_session::{FrameOutput, HostRequest, Setup};
use marquee_world::Seconds;
use pacing::Pacing;
use pointer::Pointer;
use text_entry::{InputMethod, SystemClipboard};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Fullscreen, Icon, Window, WindowId};

use marquee_playthrough::{Failure, say};
use marquee_playthrough::{GameChange, Plan, Playthrough};

/// What other threads send to the event loop.
enum Message {
    Access(AccessEvent),
    FrameIsLate,
}

impl From<AccessEvent> for Message {
    fn from(event: AccessEvent) -> Self {
        Self::Access(event)
    }
}

/// Plays in a window until it closes. Returns how many errors the scripts raised.
pub(crate) fn run(
    plan: Plan,
    size: Option<Vec2>,
    sockets: Box<dyn marquee_playthrough::Sockets>,
) -> Result<usize, Failure> {
    let gpu = std::thread::Builder::new().spawn(Gpu::open_preferred)?;
    // This thread will be held up by the loading of the driver, so there is a core to spare.
    std::thread::Builder::new().spawn(marquee_bindings::compile_runtime)?;
    let mut builder = EventLoop::with_user_event();
    // The default menu's Quit would end the process with no question about unsaved work.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);

    let event_loop = builder.build().map_err(no_window)?;
    let mut application = Application {
        launch: Some(Launch {
            plan,
            size,
            sockets,
            gpu,
        }),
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

struct Launch {
    plan: Plan,
    size: Option<Vec2>,
    sockets: Box<dyn marquee_playthrough::Sockets>,
    gpu: JoinHandle<Result<Gpu, RenderError>>,
}

struct Application {
    /// What to start once the event loop runs. None after that.
    launch: Option<Launch>,
    proxy: EventLoopProxy<Message>,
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
    pointer: Pointer,
    input_method: InputMethod,
    clipboard: SystemClipboard,
    screen_reader: Adapter,
    /// Whether the window has focus.
    has_focus: bool,
    /// The input events received since the last frame.
    input: Vec<InputEvent>,
    /// Quitting waits for that input, which may hold an edit that the editor must ask about.
    wants_to_quit: bool,
    /// The frame that the window shows. None when it must be drawn again.
    shown: Option<FrameId>,
    /// The last frame's picture, for when the system asks for it.
    picture: Option<Frame>,
    pacing: Pacing,
}

impl ApplicationHandler<Message> for Application {
    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        match (message, &mut self.playing) {
            (Message::Access(event), Some(playing)) => {
                playing.follow_screen_reader(event.window_event)
            }
            (Message::FrameIsLate, _) => self.run_frame_if_due(event_loop),
            (_, None) => {}
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(launch) = self.launch.take() {
            match Playing::start(event_loop, self.proxy.clone(), launch) {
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
            WindowEvent::CloseRequested => playing.wants_to_quit = true,
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::DroppedFile(path) => playing.dropped = Some(path),
            WindowEvent::KeyboardInput { event, .. }
                if playing.translator.is_command_q(&event) && playing.quits_on_command_q() =>
            {
                playing.wants_to_quit = true
            }
            WindowEvent::RedrawRequested => {
                if let Err(failure) = playing.present() {
                    self.fail(event_loop, failure);
                }
            }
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

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(playing)) = (event, &mut self.playing) {
            playing.pointer.note_motion(delta, &mut playing.input);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.run_frame_if_due(event_loop);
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
    fn run_frame_if_due(&mut self, event_loop: &ActiveEventLoop) {
        let Some(playing) = self.playing.as_mut().filter(|_| !event_loop.exiting()) else {
            return;
        };
        if playing.playthrough.is_over() {
            return event_loop.exit();
        }

        if let Some(dt) = playing.pacing.begin_frame(&playing.window) {
            playing.frame(event_loop, Seconds(dt.as_secs_f64()));
            playing.pacing.end_frame();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(playing.pacing.next_frame));
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, failure: Failure) {
        self.outcome = Err(failure);
        event_loop.exit();
    }
}

impl Playing {
    fn start(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<Message>,
        Launch {
            plan,
            size,
            sockets,
            gpu,
        }: Launch,
    ) -> Result<Self, Failure> {
        let manifest = plan.manifest();
        let (is_fullscreen, size) = (
            manifest.is_fullscreen && size.is_none(),
            size.unwrap_or(manifest.size),
        );

        let attributes = Window::default_attributes();
        // Desktops find a window's name and icon by this, on X11 too.
        #[cfg(target_os = "linux")]
        let attributes = {
            let id = manifest.id.as_deref().unwrap_or("marquee");
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, id, id)
        };
        let attributes = attributes
            .with_title(manifest.name.unwrap_or_default())
            .with_inner_size(LogicalSize::new(size.x, size.y))
            .with_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
        // A screen reader's adapter must be there before the window first shows.
        let window = Arc::new(
            event_loop
                .create_window(attributes.with_visible(false))
                .map_err(no_window)?,
        );
        let screen_reader = Adapter::with_event_loop_proxy(event_loop, &window, proxy.clone());
        let clipboard = SystemClipboard::of(&window);

        window.set_visible(true);

        let setup = Setup {
            sound: Output::Device,
            takes_drops: !is_on_wayland(&window),
            is_fullscreen,
            ..plan.setup(marquee_native::host(), events::viewport(&window))
        };
        // The scripts start, and the pads are found, while the GPU is still opening.
        let mut input = Vec::new();
        let gamepads = Gamepads::open(&mut input);
        let playthrough = Playthrough::start(plan, setup, sockets)?;
        let gpu = gpu.join().unwrap_or_else(|_| {
            Err(RenderError::NoGpu(
                "its driver could not be loaded".to_owned(),
            ))
        });
        let surface = match WindowSurface::new(window.clone(), gpu) {
            Ok(surface) => surface,
            Err(error) => return playthrough.close().and(Err(error.into())),
        };

        if let Some(driver) = surface.software_driver() {
            say(format_args!(
                "warning: drawing in software, with {driver}, which is slow; is your GPU's driver installed?"
            ));
        }

        let mut playing = Self {
            surface,
            playthrough,
            is_fullscreen,
            dropped: None,
            has_screen_reader: false,
            title: Rc::default(),
            translator: events::Translator::default(),
            gamepads,
            pointer: Pointer::default(),
            input_method: InputMethod::default(),
            screen_reader,
            has_focus: true,
            input,
            wants_to_quit: false,
            shown: None,

            picture: None,
            clipboard,
            pacing: Pacing::new(&window, move || {
                drop(proxy.send_event(Message::FrameIsLate))
            }),
            window,
        };

        playing.equip_session();
        playing.show_icon();
        Ok(playing)
    }

    fn equip_session(&mut self) {
        let client = self.playthrough.session.client_mut();
        client.set_clipboard(|| Box::new(self.clipboard.clone()));
        client.set_screen_reader(self.has_screen_reader);
    }

    fn follow_screen_reader(&mut self, change: AccessChange) {
        let client = self.playthrough.session.client_mut();

        match change {
            AccessChange::ActionRequested(request) => client.request_access(request),
            change => {
                self.has_screen_reader = change == AccessChange::InitialTreeRequested;
                client.set_screen_reader(self.has_screen_reader);
            }
        }
    }

    /// Away from a Mac, the chord is a game's to use.
    fn quits_on_command_q(&self) -> bool {
        cfg!(target_os = "macos") || self.playthrough.session.is_editing()
    }

    fn show_icon(&self) {
        const LARGEST_SIDE: u32 = 256;
        let game = self.playthrough.session.game();

        let icon = game.manifest().icon.clone().and_then(|path| {
            let pixels = marquee_content::read_image(path, game.files());
            let pixels = pixels
                .map_err(|error| say(format_args!("[client] the window's icon: {error}")))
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

    fn frame(&mut self, event_loop: &ActiveEventLoop, dt: Seconds) {
        // The session changes its draw lists in place, unless a picture still shares them.
        self.picture = None;

        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(self.has_focus, &mut self.input);
        }
        let (output, game_change) =
            self.playthrough
                .advance(dt, &self.input, self.dropped.take().as_deref());
        self.input.clear();
        if std::mem::take(&mut self.wants_to_quit) {
            self.playthrough.session.ask_to_quit();
        }

        if game_change == GameChange::NewSession {
            self.equip_session();
            self.gamepads
                .iter_mut()
                .for_each(|gamepads| gamepads.announce(&mut self.input));
        }
        if game_change != GameChange::None {
            self.show_icon();
        }

        self.apply_output(event_loop, output);
    }

    fn apply_output(&mut self, event_loop: &ActiveEventLoop, output: FrameOutput) {
        self.pointer
            .lock(&self.window, output.window.locks_pointer && self.has_focus);
        self.pointer
            .show(event_loop, &self.window, &output.window.pointer);
        self.input_method.follow(&self.window, output.text_field);

        for request in output.requests {
            if let (HostRequest::Rumble(pad, strength, length), Some(gamepads)) =
                (request, &mut self.gamepads)
            {
                gamepads.rumble(pad, strength, length);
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

        if self.shown != Some(output.picture.id()) {
            self.window.request_redraw();
        }
        self.picture = Some(output.picture);
    }

    /// Call it only when the system asks. Wayland never asks a hidden window, on which presenting would block.
    fn present(&mut self) -> Result<(), Failure> {
        self.shown = None;

        if let Some(picture) = &self.picture {
            let size = self.window.inner_size();
            let is_shown =
                (self.surface).present(picture, UVec2::new(size.width, size.height), || {
                    self.window.pre_present_notify()
                })?;
            self.shown = is_shown.then(|| picture.id());
        }
        Ok(())
    }
}

/// winit has no drag and drop there.
fn is_on_wayland(window: &Window) -> bool {
    (window.display_handle())
        .is_ok_and(|handle| matches!(handle.as_raw(), RawDisplayHandle::Wayland(_)))
}
