//! The files of a page that plays a game: the web player's own, and an `index.html` made for the game.

use marquee_playthrough::Failure;
use marquee_session::Game;

use crate::icon::Icon;

pub(crate) const INDEX: &str = "index.html";
pub(crate) const GAME: &str = "game.zip";
/// All else is in this folder, by which a site is also told from other folders.
pub(crate) const PLAYER_FOLDER: &str = "marquee";
pub(crate) const PLAYER: &str = "player.wasm";

/// Each file's path from the top of the site, and its contents.
pub(crate) type SiteFiles = Vec<(String, Vec<u8>)>;

/// A page that joins the server that serves it.
pub(crate) fn for_joining(game: &Game) -> Result<SiteFiles, Failure> {
    files(game, None)
}

/// A page that plays `zip` by itself.
pub(crate) fn for_playing(game: &Game, zip: Vec<u8>) -> Result<SiteFiles, Failure> {
    let mut site = files(game, Some(&zip))?;

    site.push((GAME.to_owned(), zip));
    Ok(site)
}

pub(crate) fn find_player() -> Result<std::path::PathBuf, Failure> {
    crate::runtimes::find(
        "web",
        PLAYER,
        "or build it with `make web` and set MARQUEE_RUNTIMES=target/runtimes",
    )
}

fn files(game: &Game, zip: Option<&[u8]>) -> Result<SiteFiles, Failure> {
    let mut own = read_player()?;
    let template = own.extract_if(.., |(name, _)| name == INDEX).next();
    let (_, template) =
        template.ok_or("the web player has no index.html; build or unpack it again")?;

    let player_bytes = own
        .iter()
        .find(|(name, _)| name == PLAYER)
        .map_or(0, |(_, bytes)| bytes.len());
    let version = own
        .iter()
        .fold(0, |sum, (_, bytes)| sum ^ crc32fast::hash(bytes));
    own.extend(
        marquee_text::supplies::dictionary_files()
            .map(|(name, bytes)| (format!("{name}.bin"), bytes)),
    );

    // A browser's cache can then never mix two versions of the player, or keep an old game.
    let folder = format!("{PLAYER_FOLDER}/{version:08x}");
    let icon = Icon::of(game)?.map(|icon| icon.to_png(128));
    let [red, green, blue] = game
        .manifest()
        .background
        .to_array()
        .map(|level| (level * 255.0).round() as u8);

    let blanks = [
        ("player", folder.clone()),
        (
            "game",
            zip.map(|zip| format!("{GAME}?{:08x}", crc32fast::hash(zip)))
                .unwrap_or_default(),
        ),
        (
            "bytes",
            (player_bytes + zip.map_or(0, <[u8]>::len)).to_string(),
        ),
        (
            "icon",
            if icon.is_some() {
                format!("{folder}/icon.png")
            } else {
                "data:,".to_owned()
            },
        ),
        ("background", format!("#{red:02x}{green:02x}{blue:02x}")),
        (
            "id",
            escape(&game.manifest().id.clone().unwrap_or_default()),
        ),
        ("name", escape(game.name())),
    ];
    let index = blanks
        .iter()
        .fold(String::from_utf8(template)?, |page, (blank, text)| {
            page.replace(&format!("__{blank}__"), text)
        });

    own.extend(icon.map(|png| ("icon.png".to_owned(), png)));
    let own = own
        .into_iter()
        .map(|(name, bytes)| (format!("{folder}/{name}"), bytes));
    Ok(own
        .chain([(INDEX.to_owned(), index.into_bytes())])
        .collect())
}

fn read_player() -> Result<SiteFiles, Failure> {
    let folder = find_player()?.with_file_name("");
    let read = || -> std::io::Result<SiteFiles> {
        let mut files = Vec::new();
        for entry in folder.read_dir()? {
            let (file, name) = entry.map(|entry| {
                (
                    entry.path(),
                    entry.file_name().to_string_lossy().into_owned(),
                )
            })?;
            if [".html", ".js", ".css", ".wasm", "licences.txt"]
                .iter()
                .any(|ending| name.ends_with(ending))
            {
                files.push((name, std::fs::read(file)?));
            }
        }
        files.sort();
        Ok(files)
    };

    read().map_err(|error| format!("cannot read {}: {error}", folder.display()).into())
}

/// Makes text safe in an element or an attribute, and keeps it from being taken for a blank.
fn escape(text: &str) -> String {
    let escape = |character: char| match character {
        '<' | '>' | '&' | '"' | '\'' | '_' => format!("&#{};", character as u32),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}
