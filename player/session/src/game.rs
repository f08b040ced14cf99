//! A game's files, as each side may see them.

use std::rc::Rc;

use marquee_content::Files;

#[derive(Clone)]
pub struct Game {
    pub(crate) name: String,
    pub(crate) files: Rc<Files>,
    pub(crate) client_files: Rc<Files>,
}

impl Game {
    pub fn new(name: &str, files: Files) -> Self {
        Self {
            name: name.to_owned(),
            client_files: Rc::new(files.for_client()),
            files: Rc::new(files),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn files(&self) -> &Files {
        &self.files
    }
}
