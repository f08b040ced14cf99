//! The bytes that a glTF file refers to: in itself, in its URIs, or in other files of the game.

use base64::Engine;

use crate::{Files, GamePath};

pub(super) struct Buffers<'a> {
    path: &'a GamePath,
    files: &'a Files,
    /// The other files that have been read.
    pub sources: Vec<GamePath>,
    buffers: Vec<Vec<u8>>,
}

impl<'a> Buffers<'a> {
    pub(super) fn open(
        path: &'a GamePath,
        files: &'a Files,
        gltf: &gltf::Gltf,
    ) -> Result<Self, String> {
        let mut all = Self {
            path,
            files,
            sources: Vec::new(),
            buffers: Vec::new(),
        };

        let (mut blob, mut bytes) = (gltf.blob.clone(), 0);
        for buffer in gltf.buffers() {
            let data = match buffer.source() {
                gltf::buffer::Source::Bin => blob.take().ok_or("its binary chunk is missing")?,
                gltf::buffer::Source::Uri(uri) => all.fetch(uri)?,
            };
            bytes += data.len();
            if data.len() < buffer.length() {
                return Err(format!(
                    "buffer {} has {} of its {} bytes",
                    buffer.index(),
                    data.len(),
                    buffer.length()
                ));
            } else if bytes > 1 << 30 {
                return Err("a mesh's buffers are limited to 1 GiB".to_owned());
            }
            all.buffers.push(data);
        }
        Ok(all)
    }

    pub(super) fn get(&self, buffer: gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(Vec::as_slice)
    }

    pub(super) fn view(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        self.buffers[view.buffer().index()]
            .get(view.offset()..)?
            .get(..view.length())
    }

    /// Loads a URI: base64 data, or a game file relative to the mesh.
    pub(super) fn fetch(&mut self, uri: &str) -> Result<Vec<u8>, String> {
        if let Some((_, data)) = uri
            .strip_prefix("data:")
            .and_then(|rest| rest.split_once(";base64,"))
        {
            return base64::prelude::BASE64_STANDARD
                .decode(data)
                .map_err(|error| format!("embedded data: {error}"));
        }

        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        let path = self
            .path
            .sibling(&name)
            .map_err(|error| error.to_string())?;
        self.files
            .read(self.sources.push_mut(path))
            .map_err(|error| error.to_string())
    }
}
