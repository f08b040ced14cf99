//! Drawing on the page's canvas, whose WebGL context the browser may take away and give back.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use glam::UVec2;
use marquee_draw::{Frame, FrameId};
use marquee_render::{RenderError, WindowSurface};
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WebWindowHandle, WindowHandle,
};

#[derive(Default)]
pub(crate) struct Canvas {
    /// Opened for the first picture, and again after the context was lost.
    surface: Option<WindowSurface>,
    shown: Option<(FrameId, UVec2)>,
}

impl Canvas {
    pub(crate) fn show(&mut self, picture: &Frame, size: UVec2) -> Result<(), RenderError> {
        if self.shown == Some((picture.id(), size)) {
            return Ok(());
        }

        let mut surface = match self.surface.take() {
            Some(surface) => surface,
            None => WindowSurface::with_opengl(Arc::new(Handle))?,
        };

        // wgpu panics if the context goes in the middle of a picture. The page hears of that afterwards.
        let outcome = catch_unwind(AssertUnwindSafe(|| surface.present(picture, size, || {})));
        self.surface = Some(surface);
        self.shown = outcome.unwrap_or(Ok(false))?.then(|| (picture.id(), size));
        Ok(())
    }

    pub(crate) fn lose_context(&mut self) {
        let lost = std::mem::take(self);
        let _ = catch_unwind(AssertUnwindSafe(|| drop(lost)));
    }
}

#[derive(Debug)]
struct Handle;

impl HasDisplayHandle for Handle {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::web())
    }
}

impl HasWindowHandle for Handle {
    #[expect(unsafe_code, reason = "a window's handle can be made in no other way")]
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: it holds no pointer. Emscripten's EGL draws on the module's canvas, whatever the number.
        Ok(unsafe { WindowHandle::borrow_raw(WebWindowHandle::new(1).into()) })
    }
}
