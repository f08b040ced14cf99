//! `game.Sound`. The runtime checks a sound's options, and knows each sound by its number.

use std::borrow::Cow;

use marquee_audio::{Playback, SoundId, Source};

use marquee_world::components::Transform;
use marquee_world::{GameError, Seconds, Side, SoundCue, bail};

use crate::api::{Class, Service, declared, function};
use crate::raw::{Arg, Outcome, Stack};
use crate::runtime::Natives;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Sound",
    doc: "Sound effects and music, for client scripts. Only PlayAt is for the server too.",
    is_client_only: true,
    members: &[
        declared("Play", "(path: string, options: { Volume: number?, Pitch: number?, Loop: boolean?, Bus: string?, FadeIn: number?, At: (Vector | Entity)? }?) -> PlayingSound",
            "Plays a sound file, such as WAV, Ogg Vorbis, FLAC or MP3."),
        function("PlayAt", play_at, "(path: string, position: Vector, volume: number?) -> ()", "Plays a sound once at a point of the 3D world: on every client, if the server calls it."),
        declared("SetVolume", "(bus: string, volume: number) -> ()",
            "Scales all of a bus's sounds; Master is every bus."),
        function("GetVolume", get_volume, "(bus: string) -> number", "A bus's volume. It starts as 1."),
    ],
    classes: &[Class { name: "PlayingSound", doc: "What Sound.Play returns.", members: &[
        declared("Volume", "number", "From 0 to 10; 1 is as recorded."),
        declared("Pitch", "number", "A multiple of the recorded speed."),
        declared("Loudness", "number", "Volume, less what its distance takes away."),
        declared("Pan", "number", "Where the sound is heard, from −1, left, to 1, right."),
        declared("IsPlaying", "boolean", "False once the sound has ended or been stopped."),
        declared("Stop", "(self: PlayingSound, fadeSeconds: number?) -> ()",
            "Stops the sound, fading out if seconds are given."),
    ] }],
    natives: &[NATIVES],
    luau: Some(include_str!("sound.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[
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
            playback.spatialization = stack.client("Sound")?.spatialize(source);
        }
        let id = stack.client("Sound")?.sounds.play(
            &stack.take::<Cow<str>>(1)?,
            &stack.context.files.borrow(),
            playback,
        )?;
        stack.give(id.0 as f64)
    }),
    (c"sound.isPlaying", |stack| {
        stack.give(stack.client("Sound")?.sounds.is_playing(take_id(stack)?))
    }),
    (c"sound.hearing", |stack| {
        let spatialization = stack
            .client("Sound")?
            .sounds
            .spatialization(take_id(stack)?);
        stack.push(spatialization.map_or(0.0, |spatialization| spatialization.gain));
        stack.push(spatialization.map_or(0.0, |spatialization| spatialization.pan));
        Ok(2)
    }),
    (c"sound.adjust", |stack| {
        stack
            .client("Sound")?
            .sounds
            .adjust(take_id(stack)?, stack.take(2)?, stack.take(3)?);
        Ok(0)
    }),
    (c"sound.stop", |stack| {
        stack
            .client("Sound")?
            .sounds
            .stop(take_id(stack)?, Seconds(stack.take(2)?));
        Ok(0)
    }),
    (c"sound.setVolume", |stack| {
        stack
            .client("Sound")?
            .sounds
            .set_volume(&stack.take::<Cow<str>>(1)?, stack.take(2)?)?;
        Ok(0)
    }),
];

fn play_at(stack: &mut Stack) -> Outcome {
    let at = stack.game().time.game;
    let cue = SoundCue {
        path: stack.take::<Cow<str>>(1)?.into(),
        position: stack.take(2)?,
        volume: stack.take_optional(3)?.unwrap_or(1.0),
        at,
    };
    cue.check()?;

    match stack.context.side {
        Side::Server => stack.game_mut().world.add_sound_cue(cue)?,
        Side::Client => stack.client("Sound")?.play_cue(&cue)?,
    }
    Ok(0)
}

fn get_volume(stack: &mut Stack) -> Outcome {
    stack.give(
        stack
            .client("Sound")?
            .sounds
            .volume(&stack.take::<Cow<str>>(1)?),
    )
}

fn take_source(stack: &Stack, index: usize) -> Result<Option<Source>, GameError> {
    let (position, part) = match stack.arg(index) {
        Arg::Nil => return Ok(None),
        Arg::Vector(position) => (Some(position), None),
        _ => {
            let part = stack.take_live(index)?;

            if stack.game().world.kind(part) == Some(marquee_world::Kind::Sprite) {
                return Ok(Some(Source {
                    position: glam::Vec3::ZERO,
                    part: Some(part),
                    is_2d: true,
                }));
            }
            (
                {
                    let world = &stack.game().world;
                    world
                        .component::<Transform>(part)
                        .map(|_| world.world_pose(part).position)
                },
                Some(part),
            )
        }
    };

    match position.filter(|position| position.is_finite()) {
        Some(position) => Ok(Some(Source {
            position,
            part,
            is_2d: false,
        })),
        None => {
            bail!("At takes a sprite, a 3D part, or a Vector3 that is neither NaN nor infinite")
        }
    }
}

fn take_id(stack: &Stack) -> Result<SoundId, GameError> {
    Ok(SoundId(stack.take::<f64>(1)? as u64))
}
