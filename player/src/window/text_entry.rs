//! The system's clipboard and input method.

use marquee_ui::{Clipboard, TextField};
use marquee_world::Rect;
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::window::Window;

/// The system clipboard, opened on first use.
/// It then stays open, since under X11 the program that copied must serve the text.
#[derive(Default)]
pub(super) struct SystemClipboard(Option<arboard::Clipboard>);

impl SystemClipboard {
    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().ok());
        self.0.as_mut()
    }
}

impl Clipboard for SystemClipboard {
    fn read(&mut self) -> Option<String> {
        self.open()?.get_text().ok()
    }

    fn write(&mut self, text: &str) {
        if let Some(clipboard) = self.open() {
            let _ = clipboard.set_text(text);
        }
    }
}

/// The input method (IME). It is on only while a text box has focus, or it would swallow gameplay keys.
#[derive(Default)]
pub(super) struct InputMethod {
    caret: Option<Rect>,
}

impl InputMethod {
    pub(super) fn follow(&mut self, window: &Window, field: Option<TextField>) {
        let caret = field
            .filter(|field| !field.is_password)
            .map(|field| field.caret);
        let old = std::mem::replace(&mut self.caret, caret);

        if old.is_some() != caret.is_some() {
            window.set_ime_allowed(caret.is_some());
        }
        if let Some(rect) = caret.filter(|_| old != caret) {
            let corner = LogicalPosition::new(rect.min.x, rect.min.y);
            window.set_ime_cursor_area(corner, LogicalSize::new(1.0, rect.size().y));
        }
    }
}
