//! Drawing to a window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use marquee_draw::Frame;
use wgpu::CurrentSurfaceTexture as Acquired;

use crate::gpu::{Gpu, RenderError, no_gpu, opengl_instance};
use crate::renderer::Renderer;

/// How long to wait between tries at opening a GPU, after one was lost.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

/// How long a lost GPU is waited for, before drawing in software instead.
const DRIVER_RESTART: Duration = Duration::from_secs(10);

pub trait Window: wgpu::DisplayAndWindowHandle + std::fmt::Debug + Send + Sync + 'static {}
impl<W: wgpu::DisplayAndWindowHandle + std::fmt::Debug + Send + Sync + 'static> Window for W {}

/// Draws to a window, on whichever GPU there is: one that is lost is opened again.
pub struct WindowSurface {
    /// `None` from when the GPU is lost until another has been opened.
    presenter: Option<Presenter>,
    window: Arc<dyn Window>,
    next_try: Instant,
    refuses_software_until: Instant,
}

impl WindowSurface {
    /// It falls back on OpenGL if `gpu` could not be opened, or cannot draw to the window.
    pub fn new(
        window: Arc<dyn Window>,
        gpu: Result<Gpu, RenderError>,
    ) -> Result<Self, RenderError> {
        Ok(Self::of(Presenter::new(window, gpu)?))
    }

    /// For a page, which has nothing else.
    pub fn with_opengl(window: Arc<dyn Window>) -> Result<Self, RenderError> {
        Ok(Self::of(Presenter::on(
            open_opengl(window.clone())?,
            window,
        )?))
    }

    fn of(presenter: Presenter) -> Self {
        Self {
            window: presenter.window.clone(),
            presenter: Some(presenter),
            next_try: Instant::now(),
            refuses_software_until: Instant::now(),
        }
    }

    /// The driver's name, if it draws on the CPU.
    pub fn software_driver(&self) -> Option<String> {
        self.presenter.as_ref()?.software_driver()
    }

    /// Draws and presents a frame, and calls `before_present` between the two. Returns false if the window
    /// is minimised or covered, or has lost its surface or its GPU; a later call tries again.
    pub fn present(
        &mut self,
        frame: &Frame,
        size: UVec2,
        before_present: impl FnOnce(),
    ) -> Result<bool, RenderError> {
        // The old surface goes first, since a window can have only one.
        let lost = self.presenter.take_if(|presenter| presenter.gpu.is_lost());
        if lost.is_some_and(|lost| lost.software_driver().is_none()) {
            self.refuses_software_until = Instant::now() + DRIVER_RESTART;
        }
        if self.presenter.is_none() && Instant::now() >= self.next_try {
            self.presenter = Presenter::new(self.window.clone(), Gpu::open_preferred())
                .ok()
                .filter(|new| {
                    new.software_driver().is_none() || Instant::now() >= self.refuses_software_until
                });
            self.next_try = Instant::now() + RETRY_INTERVAL;
        }

        let Some(presenter) = &mut self.presenter else {
            return Ok(false);
        };
        let outcome = presenter.present(frame, size, before_present);
        if presenter.gpu.is_lost() {
            return Ok(false);
        }

        presenter.gpu.finish_picture();
        outcome
    }
}

/// All that belongs to one GPU.
struct Presenter {
    /// `None` after the surface is lost, until the next frame re-creates it.
    surface: Option<wgpu::Surface<'static>>,
    window: Arc<dyn Window>,

    gpu: Gpu,
    renderer: Renderer,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Presenter {
    fn software_driver(&self) -> Option<String> {
        let info = self.gpu.adapter.get_info();
        (info.device_type == wgpu::DeviceType::Cpu).then_some(info.name)
    }

    fn new(window: Arc<dyn Window>, gpu: Result<Gpu, RenderError>) -> Result<Self, RenderError> {
        let opened = gpu
            .and_then(|gpu| attach(gpu, window.clone()))
            .or_else(|error| open_opengl(window.clone()).or(Err(error)))?;
        Self::on(opened, window)
    }

    fn on(
        (gpu, surface): (Gpu, wgpu::Surface<'static>),
        window: Arc<dyn Window>,
    ) -> Result<Self, RenderError> {
        // An sRGB format would blend in linear light, which is not how a browser does it.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [
            wgpu::TextureFormat::Bgra8Unorm,
            wgpu::TextureFormat::Rgba8Unorm,
        ];
        let format = plain.into_iter().find(|format| formats.contains(format));

        let (Some(format), Some(defaults)) =
            (format, surface.get_default_config(&gpu.adapter, 1, 1))
        else {
            return Err(no_gpu("it cannot show 8-bit colour in this window"));
        };

        Ok(Self {
            surface: Some(surface),
            window,
            renderer: Renderer::new(&gpu, format),
            gpu,
            configuration: wgpu::SurfaceConfiguration {
                format,
                present_mode: wgpu::PresentMode::AutoVsync,
                ..defaults
            },
            is_configured: false,
        })
    }

    fn present(
        &mut self,
        frame: &Frame,
        size: UVec2,
        before_present: impl FnOnce(),
    ) -> Result<bool, RenderError> {
        let Some(target) = self.acquire(size.min(UVec2::splat(self.gpu.largest_side()))) else {
            return Ok(false);
        };

        let commands = self
            .renderer
            .draw(&self.gpu, frame, &target.texture)
            .finish();
        self.gpu.queue.submit([commands]);
        before_present();
        self.gpu.queue.present(target);
        self.gpu.check().map(|()| true)
    }

    fn acquire(&mut self, size: UVec2) -> Option<wgpu::SurfaceTexture> {
        if size.min_element() == 0 {
            return None;
        }
        if self.surface.is_none() {
            self.surface = self.gpu.instance.create_surface(self.window.clone()).ok();
            self.is_configured = false;
        }

        let (surface, configuration) = (self.surface.as_ref()?, &mut self.configuration);
        if !self.is_configured || (configuration.width, configuration.height) != size.into() {
            (configuration.width, configuration.height) = size.into();
            surface.configure(&self.gpu.device, configuration);

            // Configuring fails while a window is being resized or removed, so a later frame retries.
            self.is_configured = self.gpu.check().is_ok();
            if !self.is_configured {
                return None;
            }
        }

        match surface.get_current_texture() {
            Acquired::Success(frame) => return Some(frame),
            Acquired::Suboptimal(frame) => {
                self.is_configured = false;
                return Some(frame);
            }
            Acquired::Timeout | Acquired::Occluded => {}
            Acquired::Outdated | Acquired::Validation => self.is_configured = false,
            Acquired::Lost => self.surface = None,
        }

        None
    }
}

type Opened = Result<(Gpu, wgpu::Surface<'static>), RenderError>;

fn attach(gpu: Gpu, window: Arc<dyn Window>) -> Opened {
    let surface = gpu.instance.create_surface(window).map_err(no_gpu)?;

    // On a machine with several GPUs, the first may not be one that drives this window.
    match gpu.adapter.is_surface_supported(&surface) {
        true => Ok((gpu, surface)),
        false => Ok((Gpu::open(&gpu.instance, Some(&surface))?, surface)),
    }
}

fn open_opengl(window: Arc<dyn Window>) -> Opened {
    let display = Box::new(window.clone());
    let instance = opengl_instance(wgpu::InstanceDescriptor::new_with_display_handle(display));
    let surface = instance.create_surface(window).map_err(no_gpu)?;

    Ok((Gpu::open(&instance, Some(&surface))?, surface))
}
