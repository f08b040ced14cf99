//! Playing on the system's default device, which may come, go or change at any time.
//!
//! kira's own backend gives up if there is no device at the start, or none at the moment that one is lost.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{DeviceId, ErrorKind};
use kira::backend::{Backend, Renderer};

/// The mixer's rate until there is a device.
const FIRST_RATE: u32 = 48_000;
const CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// How much is mixed and thrown away at a time while there is no device.
const SILENT_STEP: Duration = Duration::from_millis(20);

/// Dropping it ends the thread that owns the stream.
pub(crate) struct DefaultDevice(Option<Sender<Infallible>>);

impl Backend for DefaultDevice {
    type Settings = ();
    type Error = std::io::Error;

    fn setup((): (), _: usize) -> Result<(Self, u32), Self::Error> {
        Ok((Self(None), FIRST_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        let (sender, is_dropped) = channel();
        let mix = Arc::new(Mutex::new(Mix {
            renderer,
            rate: FIRST_RATE,
        }));

        std::thread::Builder::new()
            .name("sound device".into())
            .spawn(move || keep_playing(&mix, &is_dropped))?;
        self.0 = Some(sender);
        Ok(())
    }
}

/// It is locked by one stream at a time, or by the thread while there is none, so nobody waits for it.
struct Mix {
    renderer: Renderer,
    rate: u32,
}

impl Mix {
    fn lock(mix: &Mutex<Self>) -> MutexGuard<'_, Self> {
        mix.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fill(&mut self, samples: &mut [f32], channels: u16) {
        self.renderer.on_start_processing();
        self.renderer.process(samples, channels);
    }
}

struct Stream {
    _stream: cpal::Stream,
    device: Option<DeviceId>,
    is_broken: Arc<AtomicBool>,
}

fn keep_playing(mix: &Arc<Mutex<Mix>>, is_dropped: &Receiver<Infallible>) {
    let wait = |time| is_dropped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);

    loop {
        if let Some(stream) = Stream::open(mix) {
            while stream.is_current() {
                if !wait(CHECK_INTERVAL) {
                    return;
                }
            }
        }

        // Sounds play on unheard, so that none comes back late or stale.
        let (began, mut samples) = (Instant::now(), Vec::new());
        let mut last = began;
        while began.elapsed() < CHECK_INTERVAL {
            if !wait(SILENT_STEP) {
                return;
            }
            let (mut mix, elapsed) = (
                Mix::lock(mix),
                std::mem::replace(&mut last, Instant::now()).elapsed(),
            );

            samples.resize(
                (elapsed.min(CHECK_INTERVAL).as_secs_f32() * mix.rate as f32) as usize,
                0.0,
            );
            mix.fill(&mut samples, 1);
        }
    }
}

impl Stream {
    fn open(mix: &Arc<Mutex<Mix>>) -> Option<Self> {
        // With no card, ALSA would print a screenful on each try. This sends it to a buffer, on this thread.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();

        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        {
            let mut mix = Mix::lock(mix);
            if std::mem::replace(&mut mix.rate, config.sample_rate) != config.sample_rate {
                mix.renderer.on_change_sample_rate(config.sample_rate);
            }
        }

        let is_broken = Arc::new(AtomicBool::new(false));
        let (mix, on_error) = (mix.clone(), is_broken.clone());
        let stream = device.build_output_stream(
            config,
            move |samples: &mut [f32], _| Mix::lock(&mix).fill(samples, config.channels),
            move |error| {
                let is_harmless = matches!(
                    error.kind(),
                    ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
                );
                on_error.fetch_or(!is_harmless, Ordering::Relaxed);
            },
            None,
        );

        Some(Self {
            _stream: stream.ok().filter(|stream| stream.play().is_ok())?,
            device: device.id().ok(),
            is_broken,
        })
    }

    /// Only Windows leaves a stream on the old device when the default changes.
    fn is_current(&self) -> bool {
        let default = || cpal::default_host().default_output_device()?.id().ok();
        !self.is_broken.load(Ordering::Relaxed) && (!cfg!(windows) || default() == self.device)
    }
}
