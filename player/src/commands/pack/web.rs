//! Writing a site, as a folder or a zip.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::output::{folder_of, keep, new_temporary};
use crate::site::{GAME, INDEX, PLAYER_FOLDER, SiteFiles};

pub(super) fn is_zip(out: &Path) -> bool {
    out.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Whether writing a site there would replace nothing but an earlier site.
pub(super) fn may_write_in(folder: &Path) -> bool {
    let is_site = folder.join(GAME).is_file() && folder.join(PLAYER_FOLDER).is_dir();

    is_site
        || [INDEX, GAME, PLAYER_FOLDER]
            .iter()
            .all(|name| !folder.join(name).exists())
            && !folder.is_file()
}

/// Returns how many bytes it takes.
pub(super) fn write(out: &Path, site: &SiteFiles) -> io::Result<u64> {
    if is_zip(out) {
        write_zip(out, site)
    } else {
        write_folder(out, site)
    }
}

fn write_zip(out: &Path, site: &SiteFiles) -> io::Result<u64> {
    let mut file = new_temporary(folder_of(out), false)?;
    let mut zip = ZipWriter::new(BufWriter::new(&mut file));

    zip.set_comment(marquee_content::SITE_COMMENT)?;
    for (path, bytes) in site {
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default());

        zip.start_file(path, options.large_file(bytes.len() > i32::MAX as usize))?;
        zip.write_all(bytes)?;
    }
    zip.finish()?.flush()?;
    keep(file, out)
}

/// The author's other files stay. The page goes last, so that it never names a player that is not yet there.
fn write_folder(out: &Path, site: &SiteFiles) -> io::Result<u64> {
    let (page, others): (Vec<_>, Vec<_>) = site.iter().partition(|(path, _)| path == INDEX);
    let mut total = 0;

    for (path, bytes) in others.into_iter().chain(page) {
        let target = out.join(path);
        std::fs::create_dir_all(folder_of(&target))?;

        let mut file = new_temporary(folder_of(&target), false)?;
        file.write_all(bytes)?;
        total += keep(file, &target)?;
    }

    for version in out.join(PLAYER_FOLDER).read_dir()? {
        let version = version?.path();
        let is_current = site
            .iter()
            .any(|(path, _)| out.join(path).starts_with(&version));

        if !is_current && version.join(crate::site::PLAYER).is_file() {
            std::fs::remove_dir_all(version)?;
        }
    }
    Ok(total)
}
