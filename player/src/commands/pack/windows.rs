//! Making a Windows player the game's own: its icon, its name and no console.

use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use editpe::types::VersionU16;
use editpe::{Image, VersionInfo, VersionStringTable};
use marquee_session::Game;

use crate::icon::Icon;

/// US English and UTF-16, which is how the table of strings is keyed.
const LANGUAGE: VersionU16 = VersionU16 {
    major: 0x0409,
    minor: 0x04B0,
};

pub(super) fn brand(
    player: &[u8],
    game: &Game,
    icon: Option<&Icon>,
) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut image = Image::parse(player)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();

    resources.remove_main_icon()?;
    if let Some(icon) = icon {
        resources.set_main_icon(icon.to_ico())?;
    }

    let version = game.manifest().version.as_deref().unwrap_or_default();
    let strings = [
        ("FileDescription", game.name()),
        ("ProductName", game.name()),
        ("ProductVersion", version),
    ];
    resources.set_version_info(&VersionInfo {
        info: Default::default(),
        strings: vec![VersionStringTable {
            key: format!("{:04X}{:04X}", { LANGUAGE.major }, { LANGUAGE.minor }),
            strings: strings
                .iter()
                .map(|(key, text)| ((*key).to_owned(), format!("{text:.256}")))
                .collect(),
        }],
        vars: vec![LANGUAGE],
    })?;

    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}
