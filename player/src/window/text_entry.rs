//! The system's clipboard and input method.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use marquee_ui::{Clipboard, TextField};
use marquee_world::Rect;
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::window::Window;

/// The system's clipboard, which the game and the shell share.
#[derive(Clone)]
pub(super) enum SystemClipboard {
    /// It is opened on first use, and stays open: under X11 the program that copied must serve the text.
    Usual(Rc<RefCell<Option<arboard::Clipboard>>>),
    #[cfg(target_os = "linux")]
    Wayland(Rc<marquee_os::WaylandClipboard>),
}

impl SystemClipboard {
    pub(super) fn of(
        #[cfg_attr(not(target_os = "linux"), expect(unused_variables))] window: &Arc<Window>,
    ) -> Self {
        #[cfg(target_os = "linux")]
        if let Some(clipboard) = marquee_os::WaylandClipboard::of(window.clone()) {
            return Self::Wayland(Rc::new(clipboard));
        }
        Self::Usual(Rc::default())
    }
}

impl Clipboard for SystemClipboard {
    fn read(&mut self) -> Option<String> {
        match self {
            Self::Usual(slot) => open(&mut slot.borrow_mut())?.get_text().ok(),
            #[cfg(target_os = "linux")]
            Self::Wayland(clipboard) => clipboard.read(),
        }
    }

    fn write(&mut self, text: &str) {
        match self {
            Self::Usual(slot) => {
                drop(open(&mut slot.borrow_mut()).map(|clipboard| clipboard.set_text(text)))
            }
            #[cfg(target_os = "linux")]
            Self::Wayland(clipboard) => clipboard.write(text),
        }
    }
}

fn open(slot: &mut Option<arboard::Clipboard>) -> Option<&mut arboard::Clipboard> {
    *slot = slot.take().or_else(|| arboard::Clipboard::new().ok());
    slot.as_mut()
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
