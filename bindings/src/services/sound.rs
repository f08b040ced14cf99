//! `game.Sound`. The runtime checks a sound's options, and knows each sound by its number.

use std::borrow::Cow;

use marquee_audio::{Playback, SoundId};
use marquee_world::{Refusal, Seconds};

use crate::raw::Stack;
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"sound.play", |stack| {
        let playback = Playback {
            volume: stack.take(2)?,
            pitch: stack.take(3)?,
            is_looped: stack.take(4)?,
            bus: stack.take::<Cow<str>>(5)?.into(),
            fade_in: Seconds(stack.take(6)?),
        };
        let id = stack.host.state.borrow_mut().sounds.play(
            &stack.take::<Cow<str>>(1)?,
            &stack.host.files.borrow(),
            playback,
        )?;
        stack.give(id.0 as f64)
    }),
    (c"sound.isPlaying", |stack| {
        stack.give(stack.host.state.borrow().sounds.is_playing(take_id(stack)?))
    }),
    (c"sound.adjust", |stack| {
        stack.host.state.borrow_mut().sounds.adjust(
            take_id(stack)?,
            stack.take(2)?,
            stack.take(3)?,
        );
        Ok(0)
    }),
    (c"sound.stop", |stack| {
        stack
            .host
            .state
            .borrow_mut()
            .sounds
            .stop(take_id(stack)?, Seconds(stack.take(2)?));
        Ok(0)
    }),
    (c"sound.setVolume", |stack| {
        stack
            .host
            .state
            .borrow_mut()
            .sounds
            .set_volume(&stack.take::<Cow<str>>(1)?, stack.take(2)?)?;
        Ok(0)
    }),
    (c"Sound.GetVolume", |stack| {
        stack.give(
            stack
                .host
                .state
                .borrow()
                .sounds
                .volume(&stack.take::<Cow<str>>(1)?),
        )
    }),
];

fn take_id(stack: &Stack) -> Result<SoundId, Refusal> {
    Ok(SoundId(stack.take::<f64>(1)? as u64))
}
