//! `game.Tween`. The runtime knows each tween by its number.

use std::borrow::Cow;
use std::fmt::Debug;

use marquee_world::{Curve, Ease, GameError, Seconds, Timing, TweenId, bail, did_you_mean, one_of};

use crate::api::{Class, Service, declared, function};
use crate::entity::{take_property, take_value};
use crate::raw::{Arg, Outcome, Stack};
use crate::runtime::Natives;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Tween",
    doc: "Moves properties over time.",
    members: &[
        function("Ease", ease, "(time: number, curve: string, ease: string?) -> number",
            "How far a tween has gone at a share of its time."),
        function("TweenProperty", start, "(target: any, property: string | number, goal: any, seconds: number) -> RunningTween",
            "Starts a tween of an entity's property, a table's field or one of `entity.attr`, in place of any other of it."),
    ],
    classes: &[Class { name: "RunningTween", doc: "What TweenProperty returns.", members: &[
        declared("SetTrans", "(self: RunningTween, curve: \"Linear\" | \"Sine\" | \"Quad\" | \"Cubic\" | \"Expo\" | \"Back\" | \"Elastic\" | \"Bounce\" | \"Step\") -> RunningTween",
            "Sets the curve, which starts as Linear."),
        declared("SetEase", "(self: RunningTween, ease: \"In\" | \"Out\" | \"InOut\") -> RunningTween",
            "Sets which end of the curve eases, which starts as InOut."),
        declared("SetDelay", "(self: RunningTween, seconds: number) -> RunningTween",
            "Waits before the first play."),
        declared("SetLoops", "(self: RunningTween, plays: number?) -> RunningTween",
            "Plays that many times; 0 or nil is for ever."),
        declared("Pause", "(self: RunningTween) -> RunningTween", "Holds the tween where it is."),
        declared("Play", "(self: RunningTween) -> RunningTween", "Lets a paused tween go on."),
        declared("Cancel", "(self: RunningTween) -> ()", "Stops the tween where it is."),
        declared("Finished", "Signal<()>", "Fires when the tween reaches its goal for the last time."),
    ] }],
    natives: &[NATIVES],
    luau: Some(include_str!("tween.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[
    (c"tween:SetTrans", |stack| {
        let curve = take_choice(stack, 2, "SetTrans", &Curve::ALL)?;
        retime(stack, |timing| timing.curve = curve)
    }),
    (c"tween:SetEase", |stack| {
        let ease = take_choice(stack, 2, "SetEase", &Ease::ALL)?;
        retime(stack, |timing| timing.ease = ease)
    }),
    (c"tween:SetDelay", |stack| {
        let delay = take_seconds(stack, 2)?;
        retime(stack, |timing| timing.delay = delay)
    }),
    (c"tween:SetLoops", |stack| {
        let plays = match stack.arg(2) {
            Arg::Nil | Arg::Number(0.0 | -1.0 | f64::INFINITY) => f64::INFINITY,
            _ => stack.take::<u32>(2)?.into(),
        };
        retime(stack, |timing| timing.plays = plays)?;
        stack.give(plays.is_infinite())
    }),
    (c"tween:Pause", |stack| pause(stack, true)),
    (c"tween:Play", |stack| pause(stack, false)),
    (c"startFreeTween", |stack| {
        let length = take_seconds(stack, 1)
            .map_err(|_| GameError("a tween takes a number of seconds, 0 or more".into()))?;
        let id = stack.game_mut().world.start_free_tween(length);
        stack.give(id.0 as f64)
    }),
    (c"cancelTween", |stack| {
        stack.game_mut().world.cancel_tween(take_id(stack)?);
        Ok(0)
    }),
];

fn ease(stack: &mut Stack) -> Outcome {
    let (time, curve) = (
        stack.take::<f32>(1)?,
        take_choice(stack, 2, "a curve", &Curve::ALL)?,
    );
    let ease = match stack.arg(3) {
        Arg::Nil => Ease::InOut,
        _ => take_choice(stack, 3, "an ease", &Ease::ALL)?,
    };
    stack.give(curve.progress(ease, time.clamp(0.0, 1.0)))
}

/// Advances tweens and transitions, and tells the runtime which tweens have ended.
pub(crate) fn step_motion(stack: &mut Stack) {
    stack.game_mut().world.step_motion();

    let shares = stack.game_mut().world.take_tween_shares();
    for (id, share) in shares {
        stack.call_entry_point("moveTween", |stack| {
            stack.push(id.0 as f64);
            stack.push(f64::from(share));
        });
    }

    let ended = stack.game_mut().world.take_ended_tweens();
    for (id, has_arrived) in ended {
        stack.call_entry_point("endTween", |stack| {
            stack.push(id.0 as f64);
            stack.push(has_arrived);
        });
    }
}

fn start(stack: &mut Stack) -> Outcome {
    let (entity, property) = (stack.take_live(1)?, take_property(stack, 2)?);
    if property.component().is_none() && property.access() != marquee_world::Access::Converted {
        bail!("{} cannot be tweened", property.name());
    }

    let goal = take_value(stack, property, 3)?.ok_or_else(|| property.wrong_type("nil"))?;
    let id = stack
        .game_mut()
        .world
        .start_tween(entity, property, goal, take_seconds(stack, 4)?)?;
    stack.give(id.0 as f64)
}

fn pause(stack: &Stack, is_paused: bool) -> Outcome {
    stack
        .game_mut()
        .world
        .pause_tween(take_id(stack)?, is_paused);
    Ok(0)
}

fn retime(stack: &Stack, change: impl FnOnce(&mut Timing)) -> Outcome {
    if let Some(timing) = stack.game_mut().world.tween_timing(take_id(stack)?) {
        change(timing);
    }
    Ok(0)
}

fn take_id(stack: &Stack) -> Result<TweenId, GameError> {
    Ok(TweenId(stack.take::<f64>(1)? as u64))
}

fn take_seconds(stack: &Stack, index: usize) -> Result<Seconds, GameError> {
    match stack.arg(index) {
        Arg::Number(seconds) if seconds.is_finite() && seconds >= 0.0 => Ok(Seconds(seconds)),
        _ => Err(stack.wrong_argument(index, "a number of seconds, 0 or more")),
    }
}

fn take_choice<T: Copy + Debug>(
    stack: &Stack,
    index: usize,
    method: &str,
    choices: &[T],
) -> Result<T, GameError> {
    let given: Cow<str> = stack.take(index)?;
    let names: Vec<_> = choices.iter().map(|choice| format!("{choice:?}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();

    match names.iter().position(|name| *name == given) {
        Some(index) => Ok(choices[index]),
        None => bail!(
            "{method} takes {}, got \"{given:.40}\"{}",
            one_of(&names),
            did_you_mean(&given, names.iter().copied())
        ),
    }
}
