//! Hiding the pointer and holding it, for `Input.MouseBehavior`.

use glam::DVec2;
use marquee_input::InputEvent;
use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

#[derive(Default)]
pub(super) struct PointerLock {
    is_held: bool,
}

impl PointerLock {
    /// A grab can fail, as while the window manager has its own, so it is tried on each frame.
    pub(super) fn follow(&mut self, window: &Window, is_wanted: bool) {
        if is_wanted == self.is_held {
            return;
        }

        if is_wanted {
            // X11 cannot lock a pointer, and macOS cannot confine one.
            let grab = |mode| window.set_cursor_grab(mode).is_ok();
            self.is_held = grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined);
        } else {
            let size = window.inner_size();
            let _ =
                window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
            let _ = window.set_cursor_grab(CursorGrabMode::None);
            self.is_held = false;
        }
        window.set_cursor_visible(!self.is_held);
    }

    /// The mouse reports its motion whichever window has it, and many times a frame.
    pub(super) fn note_motion(&self, delta: (f64, f64), input: &mut Vec<InputEvent>) {
        let by = DVec2::from(delta).as_vec2();

        match input.last_mut() {
            _ if !self.is_held => {}
            Some(InputEvent::Looked(so_far)) => *so_far += by,
            _ => input.push(InputEvent::Looked(by)),
        }
    }
}
