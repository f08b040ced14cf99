//! Wayland's clipboard, which belongs to the connection that has the keyboard's focus.

use std::sync::Arc;

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

/// The fields drop in order, so the clipboard's thread ends before the window can close the connection.
pub struct WaylandClipboard {
    clipboard: smithay_clipboard::Clipboard,
    _window: Arc<dyn HasDisplayHandle>,
}

impl WaylandClipboard {
    /// `None` if the window is not on Wayland.
    pub fn of(window: Arc<dyn HasDisplayHandle>) -> Option<Self> {
        let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else {
            return None;
        };

        Some(Self {
            // SAFETY: the pointer is a live `wl_display` for as long as the window is, which this keeps.
            clipboard: unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) },
            _window: window,
        })
    }

    pub fn read(&self) -> Option<String> {
        self.clipboard.load().ok()
    }

    pub fn write(&self, text: &str) {
        self.clipboard.store(text);
    }
}
