//! `player backup` and `player restore`. A backup is a zip of a game's stores, each as it was at one commit.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use marquee_fleet::Place;
use marquee_playthrough::{DataFolder, Failure, print};
use marquee_session::{BANS_FILE, Game, STORE_FILE};
use marquee_store::{Lock, Store, shared};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::output::{folder_of, keep, new_temporary};
use crate::arguments::{Backup, Restore};

/// It has the format's version and the game's ID.
const LABEL: &str = "marquee-backup.json";
const FORMAT: u64 = 1;
const STORES: [&str; 3] = [STORE_FILE, BANS_FILE, "client.sqlite"];

fn find_saves(game: &Path, data: Option<&Path>) -> Result<(Game, PathBuf), Failure> {
    let source = super::source_at(game)?;
    let (data, game) = (DataFolder::new(data, Some(&source))?, source.open()?);
    let saves = data.saves_of(&game);
    Ok((game, saves))
}

pub(crate) fn backup(arguments: &Backup) -> Result<(), Failure> {
    let (game, saves) = find_saves(&arguments.game, arguments.data.as_deref())?;
    let (out, own_shared) = (&arguments.out, saves.join(shared::FILE));
    let shared = Place::named()
        .map_err(Failure::usage)?
        .or_else(|| own_shared.exists().then(|| Place::own_file(own_shared)));
    let mut names = Vec::from_iter(STORES.into_iter().filter(|name| saves.join(name).exists()));

    if let Some(place) = shared.as_ref().filter(|place| place.is_missing_file()) {
        return Err(format!("{place} does not exist; check MARQUEE_SHARED_STORE").into());
    } else if names.is_empty() && shared.is_none() {
        return Err(format!(
            "{} has no saves; name the folder that its server uses with --data",
            saves.display()
        )
        .into());
    } else if saves.canonicalize().is_ok_and(|saves| {
        folder_of(out)
            .canonicalize()
            .is_ok_and(|folder| folder == saves)
    }) {
        return Err(Failure::usage(
            "write the backup outside the folder of the saves themselves",
        ));
    }
    let unwritable = |error: std::io::Error| format!("cannot write {}: {error}", out.display());
    std::fs::create_dir_all(folder_of(out)).map_err(unwritable)?;
    let copies = tempfile::tempdir_in(std::path::absolute(folder_of(out))?).map_err(unwritable)?;

    for name in &names {
        marquee_store::snapshot(&saves.join(name), &copies.path().join(name))?;
    }
    if let Some(shared) = &shared {
        // Restoring an empty one would wipe the real one, if this is the wrong database.
        match marquee_fleet::copy(
            shared,
            &Place::own_file(copies.path().join(shared::FILE)),
            game.shared_id(),
        )? {
            0 => print(format_args!(
                "{shared} has nothing of this game's, and is left out"
            )),
            _ => names.push(shared::FILE),
        }
    }

    let bytes = write_zip(out, &game, copies.path(), &names).map_err(unwritable)?;
    print(format_args!(
        "wrote {} ({}): {}",
        out.display(),
        indicatif::HumanBytes(bytes),
        names.join(", ")
    ));
    Ok(())
}

fn write_zip(out: &Path, game: &Game, folder: &Path, names: &[&str]) -> std::io::Result<u64> {
    let mut file = new_temporary(folder_of(out), false)?;
    let (mut zip, options) = (
        ZipWriter::new(BufWriter::new(&mut file)),
        SimpleFileOptions::default().large_file(true),
    );

    zip.start_file(LABEL, options)?;
    write!(
        zip,
        "{}",
        serde_json::json!({ "format": FORMAT, "game": game.shared_id(), "stores": names })
    )?;
    for name in names {
        zip.start_file(name, options)?;
        std::io::copy(&mut File::open(folder.join(name))?, &mut zip)?;
    }
    zip.finish()?.flush()?;
    keep(file, out)
}

/// Nothing is replaced until all of the backup has been checked, and what is replaced is kept.
pub(crate) fn restore(arguments: &Restore) -> Result<(), Failure> {
    let (game, saves) = find_saves(&arguments.game, arguments.data.as_deref())?;
    let elsewhere = Place::named().map_err(Failure::usage)?;
    let unwritable =
        |error: std::io::Error| format!("cannot write in {}: {error}", saves.display());

    std::fs::create_dir_all(&saves).map_err(unwritable)?;
    let _locks = STORES
        .map(|name| Lock::take(&saves.join(name)))
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    let unpacked = tempfile::tempdir_in(&saves).map_err(unwritable)?;
    let mut names = unpack(&arguments.file, &game, unpacked.path())
        .map_err(|cause| format!("cannot restore {}: {cause}", arguments.file.display()))?;
    let all_names = names.join(", ");

    let seconds = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs();
    let replaced = tempfile::Builder::new()
        .prefix(&format!("replaced-{seconds}-"))
        .tempdir_in(&saves)
        .map_err(unwritable)?
        .keep();
    let mut files = STORES.to_vec();

    match elsewhere {
        Some(place) if names.pop_if(|name| *name == shared::FILE).is_some() => {
            marquee_fleet::copy(
                &place,
                &Place::own_file(replaced.join(shared::FILE)),
                game.shared_id(),
            )?;
            marquee_fleet::copy(
                &Place::own_file(unpacked.path().join(shared::FILE)),
                &place,
                game.shared_id(),
            )?;
        }
        Some(_) => {}
        None => files.push(shared::FILE),
    }
    for name in files {
        // An old log must not be replayed into the new file.
        for old in ["", "-wal", "-shm"]
            .map(|suffix| format!("{name}{suffix}"))
            .iter()
            .filter(|old| saves.join(old).exists())
        {
            std::fs::rename(saves.join(old), replaced.join(old)).map_err(unwritable)?;
        }
        if names.contains(&name) {
            std::fs::rename(unpacked.path().join(name), saves.join(name)).map_err(unwritable)?;
        }
    }

    print(format_args!("restored {all_names}"));
    if std::fs::remove_dir(&replaced).is_err() {
        print(format_args!(
            "the saves that were there are in {}",
            replaced.display()
        ));
    }
    Ok(())
}

/// Returns the names of the stores that the backup has, with the shared one last.
fn unpack(
    file: &Path,
    game: &Game,
    folder: &Path,
) -> Result<Vec<&'static str>, Box<dyn std::error::Error>> {
    const NO_BACKUP: &str = "it is not a backup that `player backup` wrote, or it is cut short";

    let mut zip = ZipArchive::new(BufReader::new(File::open(file)?)).map_err(|_| NO_BACKUP)?;
    let label: serde_json::Value =
        serde_json::from_reader(zip.by_name(LABEL).map_err(|_| NO_BACKUP)?.take(1 << 16))
            .map_err(|_| NO_BACKUP)?;

    match (
        label["format"].as_u64().ok_or(NO_BACKUP)?,
        label["game"].as_str().ok_or(NO_BACKUP)?,
    ) {
        (format, _) if format > FORMAT => {
            return Err("it was written by a newer player; update this one".into());
        }
        (_, id) if !id.is_empty() && id != game.shared_id() => {
            return Err(format!("it has the saves of another game, whose id is {id:?}").into());
        }
        _ => {}
    }
    let stores = label["stores"].as_array().ok_or(NO_BACKUP)?;
    let names = Vec::from_iter(
        STORES
            .into_iter()
            .chain([shared::FILE])
            .filter(|name| stores.iter().any(|store| store == name)),
    );

    for &name in &names {
        let mut copy = File::create(folder.join(name))?;
        let unzipped = zip
            .by_name(name)
            .map_err(std::io::Error::from)
            .and_then(|mut entry| std::io::copy(&mut entry, &mut copy));

        unzipped.map_err(|error| format!("its {name} cannot be unpacked: {error}"))?;
        copy.sync_all()?;
        drop(copy);
        if name != shared::FILE {
            Store::at(folder.join(name), None).open()?;
        }
    }
    Ok(names)
}
