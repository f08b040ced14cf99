//! What a frame returns.

use accesskit::TreeUpdate;
use marquee_draw::Frame;
use marquee_state::{HostRequest, WindowState};
use marquee_ui::TextField;

/// All that the host must do after a frame. Drop it before the next one.
pub struct FrameOutput {
    /// It need be drawn only if its ID differs from that of the last one shown.
    pub picture: Frame,
    pub window: WindowState,
    /// The text box that the keyboard is typing into, for the input method.
    pub text_field: Option<TextField>,
    /// What a screen reader has yet to be told, while one is listening.
    pub access_update: Option<TreeUpdate>,
    /// The server's, and then the client's, each in the order made.
    pub requests: Vec<HostRequest>,
}
