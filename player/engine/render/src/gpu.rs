//! Finding a GPU.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::UVec2;

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "install your card's Vulkan or OpenGL driver; on Debian or Ubuntu, `sudo apt install \
     mesa-vulkan-drivers libvulkan1` also gives one that needs no card"
} else if cfg!(target_family = "wasm") {
    "turn on WebGL 2 or graphics acceleration in the browser's settings"
} else {
    "install the latest driver for your graphics card"
};

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error("no usable GPU was found: {DRIVER_ADVICE}\n({0})")]
    NoGpu(String),
    #[error("this GPU cannot draw a picture of {}x{} pixels; each side takes 1 to {limit}", size.x, size.y)]
    Size { size: UVec2, limit: u32 },
    #[error("the GPU failed: {0}")]
    Failed(String),
}

/// An instance with those of `backends` that `WGPU_BACKEND` allows.
fn new_instance(backends: wgpu::Backends, descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    let mut descriptor = descriptor.with_env();
    descriptor.backends &= backends;
    wgpu::Instance::new(descriptor)
}

/// An instance for OpenGL alone. One that is to draw to a window must be told its display.
pub(crate) fn opengl_instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // A page cannot wait for a fence, and emscripten's `glClientWaitSync` has the wrong signature.
    if cfg!(target_family = "wasm") {
        descriptor.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
    }
    new_instance(wgpu::Backends::GL, descriptor)
}

/// WebGL2's limits, which wgpu then enforces on every back end. Only the size limits are the adapter's.
fn limits_for(adapter: &wgpu::Adapter) -> wgpu::Limits {
    wgpu::Limits {
        max_buffer_size: adapter.limits().max_buffer_size,
        ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
    }
}

pub struct Gpu {
    pub(crate) instance: wgpu::Instance,
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// Every frame needs it, so it is compiled with the rest, off the window's thread.
    pub(crate) ui_shader: wgpu::ShaderModule,
    /// The driver draws on the CPU, and is given cheaper pipelines. `MARQUEE_GPU=hardware` makes this
    /// false, so that tests can run what real GPUs run.
    pub(crate) is_software: bool,
    is_unstable: bool,
    /// Uncaptured wgpu errors, which would otherwise panic.
    failures: std::sync::mpsc::Receiver<String>,
    /// wgpu reports a lost device only to a callback, and quietly ignores all that is then asked of it.
    is_lost: Arc<AtomicBool>,
}

impl Gpu {
    /// Opens Vulkan, Metal or DX12, which is most of a launch and may be done on another thread. OpenGL is
    /// left out: it needs a window, and loading it too would slow every launch.
    pub fn open_preferred() -> Result<Self, RenderError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        Self::open(&new_instance(wgpu::Backends::PRIMARY, descriptor), None)
    }

    pub(crate) fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<Self, RenderError> {
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: surface,
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(no_gpu)?;

        let descriptor = wgpu::DeviceDescriptor {
            required_limits: limits_for(&adapter),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(no_gpu)?;

        let (report, failures) = std::sync::mpsc::channel();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let _ = report.send(error.to_string());
        }));

        let is_lost = Arc::new(AtomicBool::new(false));
        let on_loss = is_lost.clone();
        device.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));

        Ok(Self {
            ui_shader: compile(&device, "ui", marquee_shaders::UI),
            is_lost,
            is_software: adapter.get_info().device_type == wgpu::DeviceType::Cpu
                && std::env::var_os("MARQUEE_GPU").is_none_or(|gpu| gpu != "hardware"),
            is_unstable: std::env::var_os("MARQUEE_GPU").is_some_and(|gpu| gpu == "unstable"),
            instance: instance.clone(),
            adapter,
            device,
            queue,
            failures,
        })
    }

    /// Whether the driver has been reset or updated, or the GPU unplugged. It must then be opened again.
    pub(crate) fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    /// With `MARQUEE_GPU=unstable` the device is lost after each picture, so that tests can see it recover.
    pub(crate) fn finish_picture(&self) {
        if self.is_unstable {
            self.device.destroy();
            let _ = self.device.poll(wgpu::PollType::wait_indefinitely());
        }
    }

    pub(crate) fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(crate) fn shader(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        compile(&self.device, label, source)
    }

    pub(crate) fn pipeline_layout(&self, groups: &[wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().map(Some).collect();
        self.device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups,
                ..Default::default()
            })
    }

    /// Returns the first GPU error since the last check.
    pub(crate) fn check(&self) -> Result<(), RenderError> {
        let failures: Vec<_> = self.failures.try_iter().collect();
        failures
            .into_iter()
            .next()
            .map_or(Ok(()), |failure| Err(RenderError::Failed(failure)))
    }
}

fn compile(device: &wgpu::Device, label: &str, source: &str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

pub(crate) fn no_gpu(cause: impl ToString) -> RenderError {
    RenderError::NoGpu(cause.to_string())
}
