//! Proving a password without showing it, by SPAKE2.
//!
//! The server sends its half of the exchange, or an empty message if it has no password. The client answers
//! with its own half and a MAC under the key that they make. A false server learns only whether one guess was
//! right. The exchange is bound to the connection, so it cannot be passed on to the true server.

use marquee_replication::Disconnection;
use ring::hmac;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use crate::Peer;
use crate::stream::{read_message, write_message};

const HALF_BYTES: usize = 33;
const MOST_BYTES: usize = 128;
const PROOF: &[u8] = b"marquee client";

/// A client's answer, which the server has not yet looked at.
pub struct Guess {
    exchange: Spake2<Ed25519Group>,
    answer: Vec<u8>,
}

impl Guess {
    pub fn is_right(self) -> bool {
        (self.answer.split_at_checked(HALF_BYTES)).is_some_and(|(half, proof)| {
            (self.exchange.finish(half))
                .is_ok_and(|key| hmac::verify(&mac_key(&key), PROOF, proof).is_ok())
        })
    }
}

/// The server's side. With no password there is nothing to guess.
pub async fn ask<P: Peer>(
    peer: &P,
    (outward, inward): (&mut P::Outward, &mut P::Inward),
    password: Option<&str>,
) -> Result<Option<Guess>, Disconnection> {
    let Some(password) = password else {
        return write_message(outward, &[]).await.map(|()| None);
    };

    let (exchange, half) = start(Spake2::start_b, password, peer);
    write_message(outward, &half).await?;
    let answer = read_message(inward, MOST_BYTES).await?;
    Ok(Some(Guess { exchange, answer }))
}

/// The client's side. If the password is wrong, the server then closes the connection.
pub(crate) async fn answer<P: Peer>(
    peer: &P,
    (outward, inward): (&mut P::Outward, &mut P::Inward),
    password: Option<&str>,
) -> Result<(), Disconnection> {
    let challenge = read_message(inward, MOST_BYTES).await?;
    if challenge.is_empty() {
        return Ok(());
    }

    let password = password
        .ok_or_else(|| Disconnection::Password("the server needs a password".to_owned()))?;
    let (exchange, half) = start(Spake2::start_a, password, peer);
    let key = exchange
        .finish(&challenge)
        .map_err(|error| Disconnection::Malformed(error.to_string()))?;

    write_message(
        outward,
        &[&half, hmac::sign(&mac_key(&key), PROOF).as_ref()].concat(),
    )
    .await
}

type Started = (Spake2<Ed25519Group>, Vec<u8>);

fn start(
    side: fn(&Password, &Identity, &Identity) -> Started,
    password: &str,
    peer: &impl Peer,
) -> Started {
    side(
        &Password::new(password),
        &Identity::new(&peer.binding()),
        &Identity::new(b"marquee server"),
    )
}

fn mac_key(shared: &[u8]) -> hmac::Key {
    hmac::Key::new(hmac::HMAC_SHA256, shared)
}
