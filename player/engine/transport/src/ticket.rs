//! What a transferred player carries from one server to the next, and can neither read nor change.

use std::time::{Duration, SystemTime};

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use marquee_world::UserId;

use crate::{Key, hash};

/// Twice what a transfer is given, since servers' clocks differ.
const LIFETIME: Duration = Duration::from_secs(120);

/// It is random, and is the cipher's nonce too.
type Serial = [u8; 24];

/// Makes and reads the tickets of the servers that have one key.
#[derive(Clone)]
pub struct Tickets(XChaCha20Poly1305);

/// Whom a ticket is good for.
#[derive(Clone, Copy)]
pub struct Bearer<'a> {
    pub user: UserId,
    pub game: &'a str,
}

impl Tickets {
    pub fn new(key: &Key) -> Self {
        Self(XChaCha20Poly1305::new(
            &hash(&[b"marquee ticket 1", key.pkcs8()].concat()).into(),
        ))
    }

    pub fn issue(&self, bearer: Bearer, data: &[u8], now: SystemTime) -> (Serial, Vec<u8>) {
        let mut serial = Serial::default();
        getrandom::getrandom(&mut serial).expect("the system has random numbers");

        let text = [&seconds(now + LIFETIME).to_le_bytes(), data].concat();
        let sealed = self.0.encrypt(
            &serial.into(),
            Payload {
                msg: &text,
                aad: &bearer.bytes(),
            },
        );
        (
            serial,
            [&serial[..], &sealed.expect("a ticket is short")].concat(),
        )
    }

    /// Returns its serial and its data. The caller sees that a serial is used only once.
    pub fn read(
        &self,
        bearer: Bearer,
        ticket: &[u8],
        now: SystemTime,
    ) -> Result<(Serial, Vec<u8>), &'static str> {
        const FALSE: &str = "your transfer is not from a server of this game";

        let (serial, sealed): (&Serial, _) = ticket.split_first_chunk().ok_or(FALSE)?;
        let text = self
            .0
            .decrypt(
                &(*serial).into(),
                Payload {
                    msg: sealed,
                    aad: &bearer.bytes(),
                },
            )
            .map_err(|_| FALSE)?;
        let (end, data) = text.split_first_chunk().ok_or(FALSE)?;

        match u64::from_le_bytes(*end) < seconds(now) {
            true => Err("your transfer has expired"),
            false => Ok((*serial, data.to_vec())),
        }
    }
}

impl Bearer<'_> {
    fn bytes(self) -> Vec<u8> {
        [&self.user.0.to_le_bytes(), self.game.as_bytes()].concat()
    }
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_is_good_only_unchanged_in_time_and_for_its_player_game_and_key() {
        let (tickets, now) = (Tickets::new(&Key::temporary()), SystemTime::now());
        let bearer = Bearer {
            user: UserId(7),
            game: "arena",
        };
        let (serial, ticket) = tickets.issue(bearer, b"seven coins", now);

        assert_eq!(
            tickets.read(bearer, &ticket, now),
            Ok((serial, b"seven coins".to_vec()))
        );
        assert!(!ticket.windows(5).any(|window| window == b"coins"));

        assert!(
            tickets
                .read(
                    Bearer {
                        user: UserId(8),
                        ..bearer
                    },
                    &ticket,
                    now
                )
                .is_err()
        );
        assert!(
            tickets
                .read(
                    Bearer {
                        game: "other",
                        ..bearer
                    },
                    &ticket,
                    now
                )
                .is_err()
        );
        assert!(
            Tickets::new(&Key::temporary())
                .read(bearer, &ticket, now)
                .is_err()
        );
        assert_eq!(
            tickets.read(bearer, &ticket, now + Duration::from_secs(122)),
            Err("your transfer has expired")
        );

        for index in 0..ticket.len() {
            let mut changed = ticket.clone();
            changed[index] ^= 1;
            assert!(tickets.read(bearer, &changed, now).is_err());
            assert!(tickets.read(bearer, &ticket[..index], now).is_err());
        }
    }
}
