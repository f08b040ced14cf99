//! `game.Sound`. The runtime checks a sound's options, and knows each sound by its number.

use std::borrow::Cow;

use marquee_audio::{Playback, SoundId, Source, Spatialization};
use marquee_ui::Ui;
use marquee_world::components::Body;
use marquee_world::{GameError, Seconds, World, bail};

use crate::State;
use crate::raw::{Arg, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"sound.play", |stack| {
        let mut playback = Playback {
            volume: stack.take(2)?,
            pitch: stack.take(3)?,
            is_looped: stack.take(4)?,
            bus: stack.take::<Cow<str>>(5)?.into(),
            fade_in: Seconds(stack.take(6)?),
            source: take_source(stack, 7)?,
            ..Playback::default()
        };
        if let Some(source) = &mut playback.source {
            let mut state = stack.context.state.borrow_mut();
            let (ui, world) = state.ui_and_world("Sound")?;
            playback.spatialization = hear(ui, world, source);
        }
        let id = stack.context.state.borrow_mut().sounds.play(
            &stack.take::<Cow<str>>(1)?,
            &stack.context.files.borrow(),
            playback,
        )?;
        stack.give(id.0 as f64)
    }),
    (c"sound.isPlaying", |stack| {
        stack.give(
            stack
                .context
                .state
                .borrow()
                .sounds
                .is_playing(take_id(stack)?),
        )
    }),
    (c"sound.hearing", |stack| {
        let spatialization = stack
            .context
            .state
            .borrow()
            .sounds
            .spatialization(take_id(stack)?);
        stack.push(spatialization.map_or(0.0, |spatialization| spatialization.gain));
        stack.push(spatialization.map_or(0.0, |spatialization| spatialization.pan));
        Ok(2)
    }),
    (c"sound.adjust", |stack| {
        stack.context.state.borrow_mut().sounds.adjust(
            take_id(stack)?,
            stack.take(2)?,
            stack.take(3)?,
        );
        Ok(0)
    }),
    (c"sound.stop", |stack| {
        stack
            .context
            .state
            .borrow_mut()
            .sounds
            .stop(take_id(stack)?, Seconds(stack.take(2)?));
        Ok(0)
    }),
    (c"sound.setVolume", |stack| {
        stack
            .context
            .state
            .borrow_mut()
            .sounds
            .set_volume(&stack.take::<Cow<str>>(1)?, stack.take(2)?)?;
        Ok(0)
    }),
    (c"Sound.GetVolume", |stack| {
        stack.give(
            stack
                .context
                .state
                .borrow()
                .sounds
                .volume(&stack.take::<Cow<str>>(1)?),
        )
    }),
];

impl State {
    /// Makes the sounds that are somewhere follow their parts and the camera.
    pub(crate) fn place_sounds(&mut self) {
        if let Some(ui) = &mut self.ui {
            self.sounds
                .place(|source| hear(ui, &mut self.world, source));
        }
    }
}

fn hear(ui: &mut Ui, world: &mut World, source: &mut Source) -> Spatialization {
    let listener = ui.scene_mut().listener(world);
    if let Some(pose) = source.part.and_then(|part| ui.scene_mut().pose(part)) {
        source.position = pose.position;
    }
    Spatialization::of(source.position, listener)
}

fn take_source(stack: &Stack, index: usize) -> Result<Option<Source>, GameError> {
    let (position, part) = match stack.arg(index) {
        Arg::Nil => return Ok(None),
        Arg::Vector(position) => (Some(position), None),
        _ => {
            let part = stack.take_live(index)?;
            (
                stack
                    .context
                    .state
                    .borrow()
                    .world
                    .component::<Body>(part)
                    .map(|body| body.position),
                Some(part),
            )
        }
    };

    match position.filter(|position| position.is_finite()) {
        Some(position) => Ok(Some(Source { position, part })),
        None => bail!("At takes a 3D part, or a Vector3 that is neither NaN nor infinite"),
    }
}

fn take_id(stack: &Stack) -> Result<SoundId, GameError> {
    Ok(SoundId(stack.take::<f64>(1)? as u64))
}
