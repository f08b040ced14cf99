//! The thread that a listener's or a client's networking runs on.

use std::thread::JoinHandle;

use tokio::runtime::{Builder, Runtime};

/// The network thread's handle. Dropping it joins the thread.
pub(crate) struct NetThread(Option<JoinHandle<()>>);

impl NetThread {
    pub(crate) fn runtime() -> std::io::Result<Runtime> {
        Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(2)
            .build()
    }

    pub(crate) fn start(
        runtime: Runtime,
        work: impl Future<Output = ()> + Send + 'static,
    ) -> std::io::Result<Self> {
        let thread = std::thread::Builder::new()
            .name("network".into())
            .spawn(move || {
                runtime.block_on(work);
                // A DNS lookup cannot be cancelled, and is not worth waiting for.
                runtime.shutdown_background();
            });

        thread.map(|thread| Self(Some(thread)))
    }
}

impl Drop for NetThread {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}
