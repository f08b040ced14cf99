//! The pointer's look, as CSS.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use marquee_session::{PointerImage, PointerLook};
use marquee_world::PointerShape;

pub(crate) fn css(look: &PointerLook) -> String {
    match look {
        PointerLook::Shape(shape) => keyword(*shape).to_owned(),
        PointerLook::Image(PointerImage { pixels, hotspot }) => {
            let png = marquee_content::encode_png(pixels).unwrap_or_default();

            format!(
                "url(data:image/png;base64,{}) {} {}, default",
                BASE64_STANDARD.encode(png),
                hotspot.x,
                hotspot.y
            )
        }
    }
}

fn keyword(shape: PointerShape) -> &'static str {
    match shape {
        PointerShape::Default => "default",
        PointerShape::Hidden => "none",
        PointerShape::Hand => "pointer",
        PointerShape::Text => "text",
        PointerShape::Crosshair => "crosshair",
        PointerShape::Move => "move",
        PointerShape::ResizeEW => "ew-resize",
        PointerShape::ResizeNS => "ns-resize",
        PointerShape::ResizeNESW => "nesw-resize",
        PointerShape::ResizeNWSE => "nwse-resize",
    }
}
