//! The only files that a web port serves. They are in memory, so no request ever names a path on the disk.

use std::collections::HashMap;
use std::io::Read;

use bytes::Bytes;
use flate2::Compression;
use flate2::read::GzEncoder;
use tokio::sync::OnceCell;

pub struct Site(HashMap<String, File>);

pub(super) struct File {
    pub bytes: Bytes,
    pub media_type: &'static str,
    pub tag: String,
    gzipped: OnceCell<Option<Bytes>>,
}

impl Site {
    /// Each file has its path from the top of the site, such as `index.html`.
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let file = |(path, bytes): (String, Vec<u8>)| {
            let file = File {
                media_type: media_type(&path),
                tag: format!("W/\"{:08x}-{}\"", crc32fast::hash(&bytes), bytes.len()),
                bytes: bytes.into(),
                gzipped: OnceCell::new(),
            };
            (path, file)
        };
        Self(files.into_iter().map(file).collect())
    }

    pub(super) fn file(&self, request_path: &str) -> Option<&File> {
        self.0.get(match request_path.strip_prefix('/')? {
            "" => "index.html",
            path => path,
        })
    }
}

impl File {
    /// It is compressed on first use, and off the thread that carries the players.
    pub(super) async fn gzipped(&self) -> Option<Bytes> {
        let bytes = self.bytes.clone();
        let compress = move || {
            let mut gzipped = Vec::new();
            GzEncoder::new(&bytes[..], Compression::default())
                .read_to_end(&mut gzipped)
                .ok()?;
            Some(gzipped.into())
        };

        let once = || async { tokio::task::spawn_blocking(compress).await.ok()? };
        self.gzipped.get_or_init(once).await.clone()
    }
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("txt") => "text/plain; charset=utf-8",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}
