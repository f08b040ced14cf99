//! What a frame returns.

use accesskit::TreeUpdate;
use marquee_draw::Frame;
use marquee_state::{HostRequest, WindowState};
use marquee_ui::TextField;

/// All that the host must do after a frame. Drop it before the next one.
pub struct FrameOutput {
    /// The frame to draw. Drawing can be skipped if its ID is the same as the last one shown.
    pub picture: Frame,
    pub window: WindowState,
    /// The text box that the keyboard is typing into, for the input method.
    pub text_field: Option<TextField>,
    /// The changes to the accessibility tree, while a screen reader is listening.
    pub access_update: Option<TreeUpdate>,
    /// Requests for the host: the server's and then the client's, each in the order made.
    pub requests: Vec<HostRequest>,
}
