//! A game fused into an executable: the player, a zip, and a trailer.
//!
//! The trailer is [`MAGIC`] and then three little-endian `u64`s: the format's version, and the zip's
//! start and end offsets. Code signing appends bytes, so the trailer is found by searching. Unlike the
//! player's own copy of the magic, the real trailer sits at the end offset that it records.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use crate::ContentError;

const MAGIC: &[u8] = b"\0Marquee fused game\0";
const FORMAT: u64 = 1;
const TRAILER_BYTES: u64 = MAGIC.len() as u64 + 24;
const CHUNK_BYTES: u64 = 1 << 20;

/// Writes the trailer. `zip` is the byte range of the zip that has just been written.
pub fn write_trailer(out: &mut impl Write, zip: Range<u64>) -> std::io::Result<()> {
    out.write_all(MAGIC)?;
    [FORMAT, zip.start, zip.end]
        .iter()
        .try_for_each(|number| out.write_all(&number.to_le_bytes()))
}

/// The byte range of the zip fused into an executable, if there is one.
pub fn find_fused_game(executable: &Path) -> Result<Option<Range<u64>>, ContentError> {
    match find_trailer(executable).map_err(|error| ContentError::unreadable(executable, error))? {
        Some([format, ..]) if format > FORMAT => Err(ContentError::TooNew(executable.to_owned())),
        found => Ok(found.map(|[_, start, end]| start..end)),
    }
}

fn find_trailer(executable: &Path) -> std::io::Result<Option<[u64; 3]>> {
    let mut file = File::open(executable)?;
    let (mut start, mut chunk) = (file.metadata()?.len(), Vec::new());

    while start > 0 {
        start = start.saturating_sub(CHUNK_BYTES);
        file.seek(SeekFrom::Start(start))?;
        chunk.clear();
        Read::by_ref(&mut file)
            .take(CHUNK_BYTES + TRAILER_BYTES)
            .read_to_end(&mut chunk)?;

        let trailer = memchr::memmem::rfind_iter(&chunk, MAGIC).find_map(|at| {
            let numbers: &[[u8; 8]; 3] = chunk[at + MAGIC.len()..].as_chunks().0.first_chunk()?;
            Some(numbers.map(u64::from_le_bytes))
                .filter(|&[_, from, to]| from <= to && to == start + at as u64)
        });
        if trailer.is_some() {
            return Ok(trailer);
        }
    }
    Ok(None)
}

/// Whether a file's first bytes are an executable's magic number: ELF, PE, or thin or universal Mach-O.
pub fn is_executable(start: &[u8]) -> bool {
    [
        &b"\x7fELF"[..],
        b"MZ",
        b"\xcf\xfa\xed\xfe",
        b"\xca\xfe\xba\xbe",
    ]
    .iter()
    .any(|magic| start.starts_with(magic))
}
