//! Slowing down whoever guesses at a server's password.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use marquee_transport::password::Guess;
use marquee_transport::subscriber;
use tokio::time::{Instant, sleep, sleep_until};

/// The wait after an address's first wrong password. It doubles with each further one, up to the longest.
const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(4);
const FORGIVEN_AFTER: Duration = Duration::from_secs(60);

type Waits = HashMap<IpAddr, (Instant, Duration)>;

/// For each address that has lately got the password wrong: when it may next guess, and how long it last waited.
#[derive(Default)]
pub(crate) struct Guesses(Mutex<Waits>);

impl Guesses {
    /// A guess is not even looked at until its turn, so that guessing on many connections is no faster.
    pub(crate) async fn check(&self, guess: Guess, ip: IpAddr) -> bool {
        let guesser = subscriber(ip);
        while let Some(turn) = self.next_turn(guesser) {
            sleep_until(turn).await;
        }

        let is_right = guess.is_right();
        if !is_right {
            self.penalise(guesser);
            sleep(FIRST_WAIT).await;
        }
        is_right
    }

    fn lock(&self) -> MutexGuard<'_, Waits> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_turn(&self, guesser: IpAddr) -> Option<Instant> {
        self.lock()
            .get(&guesser)
            .map(|&(turn, _)| turn)
            .filter(|&turn| turn > Instant::now())
    }

    fn penalise(&self, guesser: IpAddr) {
        let (mut waits, now) = (self.lock(), Instant::now());

        waits.retain(|_, (turn, _)| *turn + FORGIVEN_AFTER > now);
        let wait = waits
            .get(&guesser)
            .map_or(FIRST_WAIT, |&(_, last)| (2 * last).min(LONGEST_WAIT));
        waits.insert(guesser, (now + wait, wait));
    }
}
