//! Encrypting a tunnel's frames, and proving who is at each end.
//!
//! The ends agree on keys by Noise's NN handshake, and each then signs the handshake's hash with its own
//! key. That hash covers both ends' fresh secrets, so a server cannot pass a player's proof on to another.

use std::collections::VecDeque;

use marquee_replication::Hash;
use marquee_world::Side;
use snow::{HandshakeState, TransportState};

use crate::Key;

const PATTERN: &str = "Noise_NN_25519_ChaChaPoly_SHA256";
const PROLOGUE: &[u8] = b"marquee tunnel 1";

/// Noise's limit on a message.
pub const MOST_FRAME_BYTES: usize = 65_535;
const TAG_BYTES: usize = 16;
const MOST_HANDSHAKE_BYTES: usize = 64;

const BAD_HANDSHAKE: &str = "a handshake that is not Marquee's";

#[derive(Clone, Copy)]
pub(super) struct Identity {
    pub fingerprint: Hash,
    pub binding: Hash,
}

pub(super) struct Seal {
    side: Side,
    key: Key,
    handshake: Option<Box<HandshakeState>>,
    cipher: Option<(TransportState, Hash)>,
    identity: Option<Identity>,
    greetings: VecDeque<Vec<u8>>,
}

impl Seal {
    pub(super) fn new(side: Side, key: Key) -> Self {
        let builder =
            snow::Builder::new(PATTERN.parse().expect("a known pattern")).prologue(PROLOGUE);
        let handshake = builder.and_then(|builder| match side {
            Side::Client => builder.build_initiator(),
            Side::Server => builder.build_responder(),
        });

        let mut seal = Self {
            side,
            key,
            handshake: Some(Box::new(handshake.expect("the pattern needs no keys"))),
            cipher: None,
            identity: None,
            greetings: VecDeque::new(),
        };
        seal.continue_handshake()
            .expect("the system has random numbers");
        seal
    }

    /// The far end's identity, once it is proved.
    pub(super) fn identity(&self) -> Option<Identity> {
        self.identity
    }

    pub(super) fn take_greeting(&mut self) -> Option<Vec<u8>> {
        self.greetings.pop_front()
    }

    /// A frame's contents, unless it is part of the greeting.
    pub(super) fn open(&mut self, frame: &[u8]) -> Result<Option<Vec<u8>>, &'static str> {
        if let Some(handshake) = &mut self.handshake {
            handshake
                .read_message(frame, &mut [])
                .or(Err(BAD_HANDSHAKE))?;
            return self
                .continue_handshake()
                .map(|()| None)
                .or(Err(BAD_HANDSHAKE));
        }

        let contents = self
            .decrypt(frame)
            .ok_or("a frame that has been tampered with")?;
        if self.identity.is_some() {
            return Ok(Some(contents));
        }

        self.identity = Some(
            self.check_proof(&contents)
                .ok_or("a false proof of identity")?,
        );
        if self.side == Side::Client {
            self.prove();
        }
        Ok(None)
    }

    pub(super) fn close(&mut self, contents: &[u8]) -> Option<Vec<u8>> {
        let mut frame = vec![0; contents.len() + TAG_BYTES];

        self.cipher
            .as_mut()?
            .0
            .write_message(contents, &mut frame)
            .ok()?;
        Some(frame)
    }

    pub(super) fn decrypt(&mut self, frame: &[u8]) -> Option<Vec<u8>> {
        let mut contents = vec![0; frame.len().checked_sub(TAG_BYTES)?];

        self.cipher
            .as_mut()?
            .0
            .read_message(frame, &mut contents)
            .ok()?;
        Some(contents)
    }

    fn continue_handshake(&mut self) -> Result<(), snow::Error> {
        if let Some(handshake) = &mut self.handshake
            && handshake.is_my_turn()
            && !handshake.is_handshake_finished()
        {
            let mut message = [0; MOST_HANDSHAKE_BYTES];
            let length = handshake.write_message(&[], &mut message)?;
            self.greetings.push_back(message[..length].to_vec());
        }

        if let Some(finished) = self
            .handshake
            .take_if(|handshake| handshake.is_handshake_finished())
        {
            let binding = crate::hash(finished.get_handshake_hash());

            self.cipher = Some((finished.into_transport_mode()?, binding));
            if self.side == Side::Server {
                self.prove();
            }
        }
        Ok(())
    }

    fn prove(&mut self) {
        let proof = (self.cipher.as_ref())
            .map(|(_, binding)| self.key.prove(&statement(self.side, binding)));
        let frame = proof.and_then(|proof| self.close(&proof));

        self.greetings.extend(frame);
    }

    fn check_proof(&self, proof: &[u8]) -> Option<Identity> {
        let binding = self.cipher.as_ref()?.1;
        let prover = match self.side {
            Side::Client => Side::Server,
            Side::Server => Side::Client,
        };

        Some(Identity {
            fingerprint: Key::check_proof(proof, &statement(prover, &binding))?,
            binding,
        })
    }
}

/// What a key signs. TLS has the same keys sign text that starts with spaces, so neither can pass for the other.
fn statement(side: Side, binding: &Hash) -> Vec<u8> {
    [format!("marquee tunnel {side}\0").as_bytes(), binding].concat()
}
