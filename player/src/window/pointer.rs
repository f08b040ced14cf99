//! The mouse pointer's look, and holding it still for `Input.MouseBehavior`.

use glam::DVec2;
use marquee_input::InputEvent;
use marquee_session::{PointerImage, PointerLook};
use marquee_world::PointerShape;
use winit::dpi::PhysicalPosition;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Window};

#[derive(Default)]
pub(super) struct Pointer {
    is_held: bool,
    /// X11 sends a grabbing window each motion twice: for the grab, and for the root window.
    hears_twice: bool,
    awaited_echo: Option<(f64, f64)>,
    look: PointerLook,
}

impl Pointer {
    /// A grab can fail, as while the window manager has its own, so it is tried on each frame.
    pub(super) fn lock(&mut self, window: &Window, is_wanted: bool) {
        if is_wanted == self.is_held {
            return;
        }

        if is_wanted {
            // X11 cannot lock a pointer, and macOS cannot confine one.
            let grab = |mode| window.set_cursor_grab(mode).is_ok();
            let is_locked = grab(CursorGrabMode::Locked);

            self.is_held = is_locked || grab(CursorGrabMode::Confined);
            self.hears_twice = cfg!(target_os = "linux") && !is_locked;
        } else {
            let size = window.inner_size();
            let _ =
                window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
            let _ = window.set_cursor_grab(CursorGrabMode::None);
            self.is_held = false;
        }
        self.hide_if_unwanted(window);
    }

    pub(super) fn show(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: &Window,
        look: &PointerLook,
    ) {
        if self.look == *look {
            return;
        }
        self.look = look.clone();

        match look {
            PointerLook::Shape(shape) => window.set_cursor(icon(*shape)),
            PointerLook::Image(PointerImage { pixels, hotspot }) => {
                let [width, height, x, y] =
                    [pixels.width(), pixels.height(), hotspot.x, hotspot.y].map(|side| side as u16);

                if let Ok(source) = CustomCursor::from_rgba(pixels.to_vec(), width, height, x, y) {
                    window.set_cursor(event_loop.create_custom_cursor(source));
                }
            }
        }
        self.hide_if_unwanted(window);
    }

    fn hide_if_unwanted(&self, window: &Window) {
        window.set_cursor_visible(
            !self.is_held && self.look != PointerLook::Shape(PointerShape::Hidden),
        );
    }

    /// The mouse reports its motion whichever window has it, and many times a frame.
    pub(super) fn note_motion(&mut self, delta: (f64, f64), input: &mut Vec<InputEvent>) {
        if self.awaited_echo.take() == Some(delta) {
            return;
        }
        self.awaited_echo = (self.is_held && self.hears_twice).then_some(delta);

        let by = DVec2::from(delta).as_vec2();

        match input.last_mut() {
            _ if !self.is_held => {}
            Some(InputEvent::Looked(so_far)) => *so_far += by,
            _ => input.push(InputEvent::Looked(by)),
        }
    }
}

fn icon(shape: PointerShape) -> CursorIcon {
    match shape {
        PointerShape::Default | PointerShape::Hidden => CursorIcon::Default,
        PointerShape::Hand => CursorIcon::Pointer,
        PointerShape::Text => CursorIcon::Text,
        PointerShape::Crosshair => CursorIcon::Crosshair,
        PointerShape::Move => CursorIcon::Move,
        PointerShape::ResizeEW => CursorIcon::EwResize,
        PointerShape::ResizeNS => CursorIcon::NsResize,
        PointerShape::ResizeNESW => CursorIcon::NeswResize,
        PointerShape::ResizeNWSE => CursorIcon::NwseResize,
    }
}
