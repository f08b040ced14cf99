//! What a tunnel's frames hold: pieces of its two streams, datagrams, and acknowledgements.

use std::collections::VecDeque;
use std::io::Read;
use std::time::Duration;

use marquee_replication::{Disconnection, Encoded};
use serde::{Deserialize, Serialize};

use super::capacity::Capacity;
use crate::{Farewell, Lane, TIME_OUT};

/// The most bytes of a stream that may have been sent and not yet read.
pub(super) const WINDOW: usize = 2 << 20;
/// The most of each stream, and of datagrams, in one frame. All three fit in a Noise message.
const PIECE_BYTES: usize = 16 << 10;
const MOST_UNSENT_BYTES: usize = 4 * PIECE_BYTES;
/// Past this many, the oldest are dropped.
const MOST_DATAGRAMS: usize = 256;

const KEEP_ALIVE: Duration = Duration::from_millis(500);
/// A longer gap between ticks was this end's own stall, and what arrived meanwhile has yet to be handed over.
const LONGEST_TICK: Duration = Duration::from_secs(1);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Frame {
    /// How many frames that wanted an answer have arrived.
    pub answered: u64,
    pub wants_answer: bool,
    pub pieces: [Piece; 2],
    pub datagrams: Vec<Vec<u8>>,
    pub farewell: Option<Farewell>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Piece {
    pub bytes: Vec<u8>,
    pub is_last: bool,
    /// How many more bytes of the other direction have been read.
    pub credit: usize,
}

#[derive(Default)]
struct Stream {
    unsent: VecDeque<u8>,
    /// The bytes that have been sent, and that the far end has not said that it has read.
    outstanding: usize,
    owes_finish: bool,
    unread: VecDeque<u8>,
    owed_credit: usize,
    is_finished: bool,
}

pub(super) struct Frames {
    streams: [Stream; 2],
    unsent_datagrams: VecDeque<Encoded>,
    pub received_datagrams: VecDeque<Encoded>,
    pub capacity: Capacity,
    answered: u64,
    owes_answer: bool,
    last_asked: Duration,
    last_tick: Duration,
    silence: Duration,
    unsent_farewell: Option<Farewell>,
    pub end: Option<Disconnection>,
}

impl Frames {
    pub(super) fn new(now: Duration) -> Self {
        Self {
            streams: Default::default(),
            unsent_datagrams: VecDeque::new(),
            received_datagrams: VecDeque::new(),
            capacity: Capacity::new(now),
            answered: 0,
            owes_answer: false,
            last_asked: now,
            last_tick: now,
            silence: Duration::ZERO,
            unsent_farewell: None,
            end: None,
        }
    }

    /// Returns how many bytes it took, or None if there is no room yet.
    pub(super) fn write(
        &mut self,
        lane: Lane,
        bytes: &[u8],
    ) -> Option<Result<usize, Disconnection>> {
        if let Some(end) = &self.end {
            return Some(Err(end.clone()));
        }

        let unsent = &mut self.streams[lane as usize].unsent;
        let count = bytes.len().min(MOST_UNSENT_BYTES - unsent.len());
        unsent.extend(&bytes[..count]);
        (count > 0).then_some(Ok(count))
    }

    /// Returns how many bytes it gave, or None if none has arrived yet.
    pub(super) fn read(
        &mut self,
        lane: Lane,
        buffer: &mut [u8],
    ) -> Option<Result<usize, Disconnection>> {
        let stream = &mut self.streams[lane as usize];

        match stream.unread.read(buffer).unwrap_or(0) {
            0 if stream.is_finished => Some(Err(Disconnection::Closed)),
            0 => self.end.clone().map(Err),
            count => {
                stream.owed_credit += count;
                Some(Ok(count))
            }
        }
    }

    pub(super) fn finish(&mut self, lane: Lane) {
        self.streams[lane as usize].owes_finish = true;
    }

    pub(super) fn send_datagram(&mut self, datagram: Encoded) {
        if datagram.len() <= PIECE_BYTES && !self.capacity.is_full() {
            push_datagram(&mut self.unsent_datagrams, datagram);
        }
    }

    pub(super) fn close(&mut self, farewell: Farewell) {
        if self.end.is_none() {
            (self.unsent_farewell, self.end) = (Some(farewell), Some(Disconnection::Closed));
        }
    }

    pub(super) fn tick(&mut self, now: Duration) {
        self.silence += now
            .saturating_sub(std::mem::replace(&mut self.last_tick, now))
            .min(LONGEST_TICK);

        if self.silence > TIME_OUT {
            self.end
                .get_or_insert(Disconnection::Failed("the connection timed out".to_owned()));
        }
    }

    pub(super) fn receive(&mut self, contents: &[u8], now: Duration) -> Result<(), &'static str> {
        let frame: Frame = postcard::from_bytes(contents).or(Err("a frame that cannot be read"))?;

        for (stream, piece) in self.streams.iter_mut().zip(frame.pieces) {
            if stream.unread.len() + piece.bytes.len() > WINDOW {
                return Err("more than the connection's window holds");
            }
            stream.outstanding = stream.outstanding.saturating_sub(piece.credit);
            stream.unread.extend(piece.bytes);
            stream.is_finished |= piece.is_last;
        }
        for datagram in frame.datagrams {
            push_datagram(&mut self.received_datagrams, datagram.into());
        }

        self.capacity.note_answer(frame.answered, now)?;
        self.answered += u64::from(frame.wants_answer);
        self.owes_answer |= frame.wants_answer;
        self.silence = Duration::ZERO;
        self.end = frame.farewell.map(Disconnection::from);
        Ok(())
    }

    /// The contents of the next frame, if there is anything to say.
    pub(super) fn take(&mut self, now: Duration) -> Option<Vec<u8>> {
        if self.end.is_some() {
            let farewell = Some(self.unsent_farewell.take()?);
            return postcard::to_stdvec(&Frame {
                farewell,
                ..Frame::default()
            })
            .ok();
        }

        let has_news =
            self.streams.iter().any(Stream::has_news) || !self.unsent_datagrams.is_empty();
        let wants_answer = has_news || now.saturating_sub(self.last_asked) >= KEEP_ALIVE;
        if !(std::mem::take(&mut self.owes_answer) || wants_answer) {
            return None;
        }

        let mut room = PIECE_BYTES;
        let datagrams = std::iter::from_fn(|| {
            let datagram = self
                .unsent_datagrams
                .pop_front_if(|next| next.len() <= room)?;
            room -= datagram.len();
            Some(datagram.to_vec())
        });
        let frame = Frame {
            answered: self.answered,
            wants_answer,
            datagrams: datagrams.collect(),
            pieces: self.streams.each_mut().map(Stream::take_piece),
            farewell: None,
        };

        let contents = postcard::to_stdvec(&frame).ok()?;
        if wants_answer {
            self.last_asked = now;
            self.capacity.note_sent(contents.len(), now);
        }
        Some(contents)
    }
}

impl Stream {
    fn sendable(&self) -> usize {
        self.unsent
            .len()
            .min(PIECE_BYTES)
            .min(WINDOW - self.outstanding)
    }

    fn has_news(&self) -> bool {
        self.sendable() > 0
            || self.owes_finish && self.unsent.is_empty()
            || self.owed_credit >= WINDOW / 8
    }

    fn take_piece(&mut self) -> Piece {
        let bytes: Vec<_> = self.unsent.drain(..self.sendable()).collect();
        self.outstanding += bytes.len();

        Piece {
            bytes,
            is_last: self.unsent.is_empty() && std::mem::take(&mut self.owes_finish),
            credit: std::mem::take(&mut self.owed_credit),
        }
    }
}

fn push_datagram(queue: &mut VecDeque<Encoded>, datagram: Encoded) {
    if queue.len() == MOST_DATAGRAMS {
        queue.pop_front();
    }
    queue.push_back(datagram);
}
