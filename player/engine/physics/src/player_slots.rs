//! The server's state for each player: a jitter buffer of move inputs, consumed at the tick rate, and the
//! respawn timer.

use std::collections::VecDeque;

use marquee_world::MoveInput;

/// How many ticks a character waits for late move inputs, and so how many it can then catch up.
const MAX_CATCH_UP_TICKS: u32 = 20;
/// The inputs that may stay buffered to absorb network jitter. With more, a tick consumes two.
const JITTER_BUFFER_INPUTS: usize = 2;
const MOST_WAITING: usize = 64;

#[derive(Default)]
pub(crate) struct PlayerSlot {
    waiting: VecDeque<MoveInput>,
    /// How many move inputs have been applied or dropped.
    pub taken: u64,
    /// The ticks in which no input was applied. It caps catching up, so extra inputs gain no speed.
    credit: u32,
    /// The seconds since the character died or was removed. `None` before the first spawn.
    pub waited: Option<f32>,
}

impl PlayerSlot {
    pub(crate) fn receive(&mut self, move_input: MoveInput) {
        if self.waiting.len() == MOST_WAITING {
            self.take();
        }
        self.waiting.push_back(move_input);
    }

    /// The move inputs to apply this tick. A client that sends none gets idle ones, so it cannot hover.
    pub(crate) fn next_inputs(&mut self) -> [Option<MoveInput>; 2] {
        self.credit += 1;

        let first = self
            .take()
            .or((self.credit > MAX_CATCH_UP_TICKS).then(MoveInput::default));
        self.credit -= u32::from(first.is_some());
        if self.waiting.len() <= JITTER_BUFFER_INPUTS {
            return [first, None];
        }

        // With no credit the second input is dropped, or the backlog would delay every later input.
        let second = self.take().filter(|_| self.credit > 0);
        self.credit -= u32::from(second.is_some());
        [first, second]
    }

    fn take(&mut self) -> Option<MoveInput> {
        self.waiting.pop_front().inspect(|_| self.taken += 1)
    }
}
