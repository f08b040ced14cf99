//! What the server keeps for each player: their strides, let through at the pace of its ticks, and when
//! they are due a character.

use std::collections::VecDeque;

use marquee_world::MoveInput;

/// How many ticks a character waits for strides that are late, and so how many it can then make up.
const PATIENCE: u32 = 20;
/// So many may wait to even out the network's jitter. Past them, a tick takes two.
const CUSHION: usize = 2;
const MOST_WAITING: usize = 64;

#[derive(Default)]
pub(crate) struct PlayerSlot {
    waiting: VecDeque<MoveInput>,
    /// Those that have been walked or dropped.
    pub taken: u64,
    /// Ticks for which no stride has been walked. Sending more gains a client nothing.
    credit: u32,
    /// The seconds since the character died or went. None before the first.
    pub waited: Option<f32>,
}

impl PlayerSlot {
    pub(crate) fn receive(&mut self, move_input: MoveInput) {
        if self.waiting.len() == MOST_WAITING {
            self.take();
        }
        self.waiting.push_back(move_input);
    }

    /// Those to walk on this tick. Sending none does not keep a character in the air.
    pub(crate) fn next_inputs(&mut self) -> [Option<MoveInput>; 2] {
        self.credit += 1;

        let first = self
            .take()
            .or((self.credit > PATIENCE).then(MoveInput::default));
        self.credit -= u32::from(first.is_some());
        if self.waiting.len() <= CUSHION {
            return [first, None];
        }

        // With no credit it is dropped, or the backlog would delay every stride to come.
        let second = self.take().filter(|_| self.credit > 0);
        self.credit -= u32::from(second.is_some());
        [first, second]
    }

    fn take(&mut self) -> Option<MoveInput> {
        self.waiting.pop_front().inspect(|_| self.taken += 1)
    }
}
