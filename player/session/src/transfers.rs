//! Players on their way to another server, or from one.
//!
//! A player stays connected until they have joined the next server. A ticket is used up by whoever first claims it
//! in the shared store: that server, to admit them, or this one, to be sure that they cannot both stay and go.

use std::time::SystemTime;

use marquee_replication::Transfer;
use marquee_state::NewTransfer;
use marquee_store::shared::{Answer, Asker, Call, CallId, Serial};
use marquee_transport::{Bearer, PendingClient};
use marquee_world::{Seconds, UserId};

use crate::Server;

const LONGEST_TRANSFER: Seconds = Seconds(60.0);

#[derive(Default)]
pub(crate) struct Transfers {
    departures: Vec<Departure>,
    arrivals: Vec<Arrival>,
}

struct Departure {
    user: UserId,
    address: String,
    /// The script's call.
    call: CallId,
    serial: Serial,
    began: Seconds,
    /// Once it seems to have failed: why, and the claim that makes sure.
    failure: Option<(String, CallId)>,
}

struct Arrival {
    client: PendingClient,
    data: Vec<u8>,
    claim: CallId,
}

impl Transfers {
    /// Each has a place kept for them, since their ticket is being used up.
    pub(crate) fn arriving(&self) -> usize {
        self.arrivals.len()
    }
}

impl Server {
    fn bearer(&self, user: UserId) -> Bearer<'_> {
        Bearer {
            user,
            game: self.game.shared_id(),
        }
    }

    pub(crate) fn start_transfers(&mut self) {
        let new_transfers = std::mem::take(&mut self.state_mut().new_transfers);

        for transfer in new_transfers {
            if let Err(cause) = self.start_transfer(&transfer) {
                self.state_mut()
                    .shared
                    .answer_script(transfer.call, Err(cause.to_owned()));
            }
        }
    }

    fn start_transfer(
        &mut self,
        NewTransfer {
            call,
            user,
            address,
            data,
        }: &NewTransfer,
    ) -> Result<(), &'static str> {
        let index = self
            .clients
            .iter()
            .position(|client| client.user() == *user)
            .ok_or("the player has left")?;
        let lobby = self
            .lobby
            .as_ref()
            .filter(|_| self.clients[index].is_remote());
        let lobby =
            lobby.ok_or("only a player who has joined over the network can be transferred")?;

        if self
            .transfers
            .departures
            .iter()
            .any(|other| other.user == *user)
        {
            return Err("the player is being transferred already");
        }
        let (serial, ticket) = lobby
            .tickets()
            .issue(self.bearer(*user), data, SystemTime::now());
        let began = self.state().game.time.real;

        self.clients[index].send_transfer(Transfer {
            address: address.clone(),
            ticket,
        });
        self.transfers.departures.push(Departure {
            user: *user,
            address: address.clone(),
            call: *call,
            serial,
            began,
            failure: None,
        });
        Ok(())
    }

    /// Notes what a client has said of its transfer. Returns whether it has arrived, and so been removed.
    pub(crate) fn hear_of_transfer(&mut self, user: UserId) -> bool {
        let Some(index) = self
            .transfers
            .departures
            .iter()
            .position(|departure| departure.user == user && departure.failure.is_none())
        else {
            return false;
        };

        match self
            .clients
            .iter_mut()
            .find(|client| client.user() == user)
            .map(|client| client.take_transfer_end())
        {
            Some(Some(Ok(()))) => {
                let departure = self.transfers.departures.remove(index);
                self.see_off(&departure);
                return true;
            }
            Some(Some(Err(cause))) => self.call_off(index, cause),
            None => self.call_off(index, "the player has left".to_owned()),
            Some(None)
                if self.state().game.time.real.0 - self.transfers.departures[index].began.0
                    > LONGEST_TRANSFER.0 =>
            {
                self.call_off(index, "it took more than a minute".to_owned());
            }
            Some(None) => {}
        }
        false
    }

    fn call_off(&mut self, index: usize, cause: String) {
        let departure = &mut self.transfers.departures[index];
        departure.failure = Some((
            cause,
            self.state
                .borrow_mut()
                .shared
                .call(Asker::Engine, Call::Claim(departure.serial)),
        ));
    }

    fn see_off(&mut self, departure: &Departure) {
        self.remove(
            departure.user,
            Some("you have moved to another server"),
            &format!("was transferred to {}", departure.address),
        );
        self.state_mut()
            .shared
            .answer_script(departure.call, Ok(Answer::Done));
    }

    /// Starts to admit a player who has come with a ticket.
    pub(crate) fn receive_transfer(&mut self, client: PendingClient, ticket: &[u8]) {
        let Some(lobby) = &self.lobby else { return };

        match lobby
            .tickets()
            .read(self.bearer(client.user), ticket, SystemTime::now())
        {
            Ok((serial, _))
                if self
                    .transfers
                    .departures
                    .iter()
                    .any(|departure| departure.serial == serial) =>
            {
                self.refuse(client, "you are on this server already");
            }
            Ok((serial, data)) => {
                let claim = self
                    .state_mut()
                    .shared
                    .call(Asker::Engine, Call::Claim(serial));
                self.transfers.arrivals.push(Arrival {
                    client,
                    data,
                    claim,
                });
            }
            Err(reason) => self.refuse(client, reason),
        }
    }

    pub(crate) fn follow_transfers(&mut self) {
        for user in Vec::from_iter(
            self.transfers
                .departures
                .iter()
                .map(|departure| departure.user),
        ) {
            self.hear_of_transfer(user);
        }

        for departure in std::mem::take(&mut self.transfers.departures) {
            let verdict = departure.failure.as_ref().and_then(|(cause, claim)| {
                Some((cause, self.state_mut().shared.take_answer(*claim)?))
            });

            match verdict {
                None => self.transfers.departures.push(departure),
                Some((_, Ok(Answer::Claimed(false)))) => self.see_off(&departure),
                Some((cause, _)) => {
                    self.warn(&format!(
                        "player {} could not be transferred to {}: {cause}",
                        departure.user.0, departure.address
                    ));
                    self.state_mut()
                        .shared
                        .answer_script(departure.call, Err(cause.clone()));
                }
            }
        }

        for arrival in std::mem::take(&mut self.transfers.arrivals) {
            let verdict = self.state_mut().shared.take_answer(arrival.claim);

            match verdict {
                None => self.transfers.arrivals.push(arrival),
                Some(Ok(Answer::Claimed(true))) => self.let_in(arrival.client, arrival.data),
                Some(Ok(_)) => self.refuse(arrival.client, "your transfer has been used already"),
                Some(Err(_)) => self.refuse(
                    arrival.client,
                    "the server cannot reach its database, to check your transfer",
                ),
            }
        }
    }

    pub(crate) fn turn_away_arrivals(&mut self) {
        self.transfers
            .arrivals
            .drain(..)
            .for_each(|arrival| arrival.client.connection.dismiss(None));
    }
}
