//! One text file of a game's folder, as an editor reads and writes it.

use std::hash::{DefaultHasher, Hasher};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::{ContentError, Files, GamePath, Problem};

/// A snapshot of one file, which need not exist.
pub struct OnDisk {
    path: GamePath,
    file: PathBuf,
    bytes: Option<Vec<u8>>,
}

impl OnDisk {
    pub fn read(folder: &Path, path: &GamePath) -> Result<Self, ContentError> {
        let unreadable = |error| ContentError::unreadable(path.as_str(), error);
        let top = folder.canonicalize().map_err(unreadable)?;
        let file = top.join(path.as_str());

        // Resolve symlinks, so that saving writes to the target and keeps the link. The target must be
        // inside the game.
        let real = file.ancestors().find_map(|known| {
            let rest = file.strip_prefix(known).ok()?;
            Some(
                known
                    .canonicalize()
                    .ok()?
                    .iter()
                    .chain(rest)
                    .collect::<PathBuf>(),
            )
        });
        let file = (real.filter(|file| file.starts_with(&top)))
            .ok_or_else(|| ContentError::Outside(path.to_string()))?;

        let bytes = match std::fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(read.map_err(unreadable)?),
        };
        Ok(Self {
            path: path.clone(),
            file,
            bytes,
        })
    }

    /// A hash of the contents, or an empty string if the file does not exist.
    pub fn stamp(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.bytes.as_ref().map_or_else(String::new, |bytes| {
            hasher.write(bytes);
            format!("{:x}", hasher.finish())
        })
    }

    pub fn text(&self) -> Result<Option<String>, Problem> {
        let decode = |bytes: &Vec<u8>| {
            let mut files = Files::default();
            files.insert(self.path.clone(), bytes);
            files
                .read_text(&self.path)
                .map_err(|error| Problem::of(&self.path, error))
        };
        self.bytes.as_ref().map(decode).transpose()
    }

    /// Saves `text` in the file's existing encoding. The write is atomic: a crash leaves the old file or
    /// the new.
    pub fn replace(&mut self, text: &str) -> std::io::Result<()> {
        let marked = format!("\u{FEFF}{text}");
        let bytes: Vec<u8> = match Encoding::for_bom(self.bytes.as_deref().unwrap_or_default()) {
            None => text.into(),
            Some((encoding, _)) if encoding == UTF_8 => marked.into(),
            Some((encoding, _)) if encoding == UTF_16BE => {
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            Some(_) => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        if self.bytes.as_ref() == Some(&bytes) {
            return Ok(());
        }

        let folder = self.file.parent().unwrap_or(&self.file);
        std::fs::create_dir_all(folder)?;

        // The temporary file's name starts with a dot, so a running game ignores it.
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        if let Ok(old) = self.file.metadata() {
            if old.permissions().readonly() {
                return Err(ErrorKind::PermissionDenied.into());
            }
            draft.as_file().set_permissions(old.permissions())?;
        }

        draft.write_all(&bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&self.file)?;
        self.bytes = Some(bytes);
        Ok(())
    }
}
