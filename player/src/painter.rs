//! Offscreen rendering for screenshots and tests.
//! The GPU is opened lazily, so a run that renders nothing needs no GPU.

use glam::UVec2;
use image::RgbaImage;
use marquee_draw::Frame;

#[cfg(not(feature = "graphics"))]
pub(crate) const NO_GRAPHICS: &str =
    "this player was built without graphics, so it only runs --headless";

#[derive(Default)]
pub(crate) struct Painter {
    #[cfg(feature = "graphics")]
    offscreen: Option<marquee_render::Offscreen>,
}

impl Painter {
    #[cfg(feature = "graphics")]
    pub(crate) fn paint(&mut self, frame: &Frame, size: UVec2) -> Result<RgbaImage, String> {
        let offscreen = self
            .offscreen
            .take()
            .map_or_else(marquee_render::Offscreen::new, Ok);
        let picture =
            offscreen.and_then(|offscreen| self.offscreen.insert(offscreen).paint(frame, size));

        picture.map_err(|error| error.to_string())
    }

    #[cfg(not(feature = "graphics"))]
    pub(crate) fn paint(&mut self, _: &Frame, _: UVec2) -> Result<RgbaImage, String> {
        Err(NO_GRAPHICS.to_owned())
    }
}
