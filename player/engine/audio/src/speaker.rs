//! Sound for a host that has one thread, and asks for samples as its device needs them.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use kira::backend::{Backend, Renderer};

/// Clones are the same speaker. It plays whichever game last made a sound, until that game ends.
#[derive(Clone, Default)]
pub struct Speaker(Arc<Mutex<Weak<Mutex<Renderer>>>>);

/// A game's connection to a [`Speaker`], which keeps its mixer playing.
pub(crate) struct Plug(Speaker, Option<Arc<Mutex<Renderer>>>);

impl Speaker {
    pub const SAMPLE_RATE: u32 = 48_000;

    /// Whether a game has made a sound, so that the host needs a device.
    pub fn is_in_use(&self) -> bool {
        lock(&self.0).strong_count() > 0
    }

    /// Mixes the next samples, left and right in turn.
    pub fn fill(&self, samples: &mut [f32]) {
        let Some(renderer) = lock(&self.0).upgrade() else {
            return samples.fill(0.0);
        };

        lock(&renderer).on_start_processing();
        lock(&renderer).process(samples, 2);
    }
}

impl Backend for Plug {
    type Settings = Speaker;
    type Error = Infallible;

    fn setup(speaker: Speaker, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(speaker, None), Speaker::SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        *lock(&self.0.0) = Arc::downgrade(self.1.insert(Arc::new(Mutex::new(renderer))));
        Ok(())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
