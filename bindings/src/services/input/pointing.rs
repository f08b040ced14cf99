//! The pointer's look, locking it, and fingers.

use marquee_world::{PointerShape, bail};

use crate::raw::{Arg, Outcome, Stack};

pub(super) fn delta(stack: &mut Stack) -> Outcome {
    let client = stack.client("Input")?;
    stack.give(client.input.pointing.delta() / client.ui.scale())
}

pub(super) fn behavior(stack: &mut Stack) -> Outcome {
    stack.give(match stack.client("Input")?.input.pointing.wants_lock {
        true => "LockCenter",
        false => "Default",
    })
}

pub(super) fn set_behavior(stack: &mut Stack) -> Outcome {
    let wants_lock = match stack.arg(1) {
        Arg::String(b"LockCenter") => true,
        Arg::String(b"Default") | Arg::Nil => false,
        Arg::String(other) => bail!(
            "MouseBehavior takes Default or LockCenter, got \"{:.40}\"",
            String::from_utf8_lossy(other)
        ),
        _ => bail!("MouseBehavior expects string, got {}", stack.type_name(1)),
    };

    let mut client = stack.client("Input")?;
    client.input.pointing.wants_lock = wants_lock;
    client.follow_focus();
    Ok(0)
}

pub(super) fn rotation_type(stack: &mut Stack) -> Outcome {
    stack.give(if *stack.client("Input")?.view3d.aims() {
        "CameraRelative"
    } else {
        "MovementRelative"
    })
}

pub(super) fn set_rotation_type(stack: &mut Stack) -> Outcome {
    *stack.client("Input")?.view3d.aims() = match stack.arg(1) {
        Arg::String(b"CameraRelative") => true,
        Arg::String(b"MovementRelative") | Arg::Nil => false,
        Arg::String(other) => bail!(
            "RotationType takes MovementRelative or CameraRelative, got \"{:.40}\"",
            String::from_utf8_lossy(other)
        ),
        _ => bail!("RotationType expects string, got {}", stack.type_name(1)),
    };
    Ok(0)
}

pub(super) fn touches(stack: &mut Stack) -> Outcome {
    let client = stack.client("Input")?;
    let fingers = (client.input.pointing.fingers().iter()).map(|&finger| {
        (
            finger,
            client.ui.held_by((!finger.is_leading).then_some(finger.id)),
        )
    });
    let (fingers, scale) = (fingers.collect::<Vec<_>>(), client.ui.scale());
    drop(client);

    let list = stack.push_table();
    for (index, (finger, node)) in fingers.into_iter().enumerate() {
        stack.push(index + 1);
        let touch = stack.push_table();

        stack.set_field(touch, "Id", finger.id as f64);
        stack.set_field(touch, "Position", finger.position / scale);
        stack.set_field(touch, "Delta", finger.delta / scale);
        stack.set_field(touch, "Node", node);
        stack.set(list);
    }
    Ok(1)
}

pub(super) fn is_touch(stack: &mut Stack) -> Outcome {
    stack.give(stack.client("Input")?.input.is_touch())
}

pub(super) fn has_controls(stack: &mut Stack) -> Outcome {
    stack.give(!stack.client("Input")?.input.declines_touch_controls)
}

pub(super) fn set_has_controls(stack: &mut Stack) -> Outcome {
    let Arg::Bool(has_controls) = stack.arg(1) else {
        bail!("TouchControls expects boolean, got {}", stack.type_name(1));
    };
    stack.client("Input")?.input.declines_touch_controls = !has_controls;
    Ok(0)
}

pub(super) fn cursor(stack: &mut Stack) -> Outcome {
    stack.give(&*stack.client("Input")?.cursors.chosen)
}

pub(super) fn set_cursor(stack: &mut Stack) -> Outcome {
    let cursor = match stack.arg(1) {
        Arg::Nil => "Default".into(),
        Arg::String(name) => String::from_utf8_lossy(name),
        _ => bail!("Cursor expects string, got {}", stack.type_name(1)),
    };

    PointerShape::check(&cursor)?;
    stack.client("Input")?.cursors.chosen = cursor.into();
    Ok(0)
}

pub(super) fn cursor_anchor(stack: &mut Stack) -> Outcome {
    stack.give(stack.client("Input")?.cursors.anchor)
}

pub(super) fn set_cursor_anchor(stack: &mut Stack) -> Outcome {
    match stack.arg(1) {
        Arg::Vector(anchor)
            if anchor
                .to_array()
                .iter()
                .all(|share| (0.0..=1.0).contains(share)) =>
        {
            stack.client("Input")?.cursors.anchor = anchor.truncate();
            Ok(0)
        }
        _ => bail!("CursorAnchor takes a Vector2 from (0, 0) to (1, 1)"),
    }
}
