//! Where cut and copied text goes. Only the player's own keys reach it, never a game's script.

pub trait Clipboard {
    fn read(&mut self) -> Option<String>;
    fn write(&mut self, text: &str);
}

/// An in-memory clipboard, for a client with no window.
#[derive(Default)]
pub(crate) struct PrivateClipboard(Option<String>);

impl Clipboard for PrivateClipboard {
    fn read(&mut self) -> Option<String> {
        self.0.clone()
    }

    fn write(&mut self, text: &str) {
        self.0 = Some(text.to_owned());
    }
}
