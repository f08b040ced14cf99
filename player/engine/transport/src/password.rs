//! Proving a password without showing it, by SPAKE2.
//!
//! The server sends its half of the exchange, or an empty message if it has no password. The client answers
//! with its own half and a MAC under the key that they make. A false server learns only whether one guess was
//! right. The exchange is bound to the TLS session, so it cannot be passed on to the true server.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use marquee_replication::Disconnection;
use quinn::{RecvStream, SendStream};
use ring::hmac;
use spake2::{Ed25519Group, Identity, Password, Spake2};
use tokio::time::{Instant, sleep, sleep_until};

use crate::stream::{read_message, write_message};

/// The code that a connection is closed with after a wrong password.
pub(crate) const WRONG_PASSWORD: u32 = 1;

const HALF_BYTES: usize = 33;
const MOST_BYTES: usize = 128;
const PROOF: &[u8] = b"marquee client";

/// The wait after an address's first wrong password. It doubles with each further one, up to the longest.
const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(4);
const FORGIVEN_AFTER: Duration = Duration::from_secs(60);

/// A server's password, and the addresses that have lately got it wrong.
pub(crate) struct Gate {
    password: Option<String>,
    /// When each may next guess, and how long it last had to wait.
    waits: Mutex<HashMap<IpAddr, (Instant, Duration)>>,
}

impl Gate {
    pub(crate) fn new(password: Option<&str>) -> Self {
        Self {
            password: password.map(str::to_owned),
            waits: Mutex::default(),
        }
    }

    /// Returns whether the client may enter.
    pub(crate) async fn challenge(
        &self,
        connection: &quinn::Connection,
        (outward, inward): (&mut SendStream, &mut RecvStream),
    ) -> Result<bool, Disconnection> {
        let Some(password) = &self.password else {
            return write_message(outward, &[]).await.map(|()| true);
        };

        let (exchange, half) = start(Spake2::start_b, password, connection)?;
        write_message(outward, &half).await?;
        let answer = read_message(inward, MOST_BYTES).await?;

        // A guess is not even looked at until its turn, so that guessing on many connections is no faster.
        let guesser = guesser(connection.remote_address().ip());
        while let Some(turn) = self.next_turn(guesser) {
            sleep_until(turn).await;
        }

        let is_right = answer
            .split_at_checked(HALF_BYTES)
            .is_some_and(|(half, proof)| {
                exchange
                    .finish(half)
                    .is_ok_and(|key| hmac::verify(&mac_key(&key), PROOF, proof).is_ok())
            });
        if !is_right {
            self.penalise(guesser);
            sleep(FIRST_WAIT).await;
        }
        Ok(is_right)
    }

    fn next_turn(&self, guesser: IpAddr) -> Option<Instant> {
        let waits = self.waits.lock().unwrap_or_else(PoisonError::into_inner);
        waits
            .get(&guesser)
            .map(|&(turn, _)| turn)
            .filter(|&turn| turn > Instant::now())
    }

    fn penalise(&self, guesser: IpAddr) {
        let (mut waits, now) = (
            self.waits.lock().unwrap_or_else(PoisonError::into_inner),
            Instant::now(),
        );

        waits.retain(|_, (turn, _)| *turn + FORGIVEN_AFTER > now);
        let wait = waits
            .get(&guesser)
            .map_or(FIRST_WAIT, |&(_, last)| (2 * last).min(LONGEST_WAIT));
        waits.insert(guesser, (now + wait, wait));
    }
}

/// The client's side. If the password is wrong, the server then closes the connection.
pub(crate) async fn answer(
    connection: &quinn::Connection,
    (outward, inward): (&mut SendStream, &mut RecvStream),
    password: Option<&str>,
) -> Result<(), Disconnection> {
    let challenge = read_message(inward, MOST_BYTES).await?;
    if challenge.is_empty() {
        return Ok(());
    }

    let password = password
        .ok_or_else(|| Disconnection::Password("the server needs a password".to_owned()))?;
    let (exchange, half) = start(Spake2::start_a, password, connection)?;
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
    connection: &quinn::Connection,
) -> Result<Started, Disconnection> {
    let mut session = [0; 32];
    (connection.export_keying_material(&mut session, b"EXPORTER-marquee-password", &[]))
        .map_err(|_| Disconnection::Failed("the connection has no keys".to_owned()))?;

    Ok(side(
        &Password::new(password),
        &Identity::new(&session),
        &Identity::new(b"marquee server"),
    ))
}

fn mac_key(shared: &[u8]) -> hmac::Key {
    hmac::Key::new(hmac::HMAC_SHA256, shared)
}

/// One subscriber has a whole /64 of IPv6 addresses.
fn guesser(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}
