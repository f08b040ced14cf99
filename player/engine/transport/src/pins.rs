//! Trust on first use: a file for each address, with the fingerprint of the server that was found there.

use std::path::Path;

use crate::key::{create, read_words};

/// The start of a pin file, which includes the format's version.
const PREFIX: &str = "marquee pin 1";

/// Checks a server's hexadecimal `fingerprint` against the pin for `address`, which includes the port.
/// The first connection creates the pin.
pub fn check(folder: &Path, address: &str, fingerprint: &str) -> Result<(), String> {
    let name = address
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric() && !".-".contains(c), "_");
    let (file, expected) = (
        folder.join(format!("{name}.pin")),
        format!("{PREFIX} {fingerprint}"),
    );
    let shown = file.display();

    if !file.exists() {
        create(&file, &format!("{expected}\n"))
            .map_err(|error| format!("cannot write {shown}: {error}"))?;
    }

    match read_words(&file)
        .map_err(|error| format!("cannot read {shown}: {error}"))?
        .join(" ")
        == expected
    {
        true => Ok(()),
        false => Err(format!(
            "the certificate of the server at {address} has changed since you first joined it, so another may be posing as it; \
            if its owner confirms that it is now {fingerprint:.16}, delete {shown} and join again"
        )),
    }
}
