//! The hello, a client's first message: three lines that every version can parse. They are the protocol,
//! the Marquee version and the player's name.

use marquee_replication::PROTOCOL_REVISION;
use marquee_world::{Component, Prefab, Property};

use crate::hashing::hash;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LONGEST_NAME: usize = 32;
pub const MOST_BYTES: usize = 1024;

/// The protocol's ID. It includes a hash of the properties, components and prefabs, since messages refer
/// to those by index.
fn protocol() -> String {
    let tables = format!("{:?}", (Property::ALL, Component::ALL, Prefab::BUILT_IN));

    format!(
        "{PROTOCOL_REVISION}-{:.8}",
        hex::encode(hash(tables.as_bytes()))
    )
}

pub(crate) fn write(name: &str) -> String {
    format!("{}\n{VERSION}\n{name:.LONGEST_NAME$}", protocol())
}

/// Sanitises a player's name to one short line.
pub fn clean_name(name: &str) -> String {
    match name.replace(is_formatting, " ").trim() {
        "" => "Player".to_owned(),
        name => format!("{name:.LONGEST_NAME$}"),
    }
}

/// Checks a hello's protocol, and returns the player's name.
pub fn read(hello: &[u8]) -> Result<String, String> {
    let text = String::from_utf8_lossy(hello);
    let mut lines = text
        .splitn(3, '\n')
        .map(|line| line.replace(is_formatting, " ").trim().to_owned());
    let [theirs, version, name] = [(); 3].map(|()| lines.next().unwrap_or_default());

    match protocol() {
        ours if ours != theirs => Err(format!(
            "the server runs Marquee version {VERSION} (protocol {ours}) and you have {version:.20} ({theirs:.20}); both need the same"
        )),
        _ => Ok(clean_name(&name)),
    }
}

/// Whether a character could break a log line, or reverse the direction of the text after a name.
fn is_formatting(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_protocol_is_refused_with_both_versions() {
        let error = read(b"2-abcdef01\n9.9.9\nAda").unwrap_err();

        assert!(
            error.contains(VERSION) && error.contains("you have 9.9.9 (2-abcdef01)"),
            "{error}"
        );
    }

    #[test]
    fn a_name_is_one_short_line() {
        let name = |given: &str| read(write(given).as_bytes()).unwrap();

        assert_eq!(
            [
                name(" Zoë\n[server]\u{202E}"),
                name(""),
                name(&"é".repeat(99))
            ],
            [
                "Zoë [server]".to_owned(),
                "Player".to_owned(),
                "é".repeat(32)
            ]
        );
    }
}
