//! The `test` global. A case cannot step the game that it runs in, so it asks the driver and waits.

use std::borrow::Cow;

use glam::{UVec2, Vec2};
use marquee_content::{Change, Content, GamePath};
use marquee_input::{Button, Device, InputEvent, PadEvent, PadId, Stick, Touch};
use marquee_replication::Conditions;
use marquee_world::{Component, Data, Entity, GameError, Seconds, WireId, World, bail};

use crate::Scripts;
use crate::raw::{Arg, Handle, Outcome, Stack};
use crate::runtime::Natives;
use crate::services::{take_button, take_pad, take_side};

/// The widest picture that every GPU can render.
const LARGEST_WINDOW: f32 = 8192.0;

/// A test case's request to the driver. Clients are numbered in joining order, and the case's own is 0.
pub enum CaseRequest {
    Step(u32),
    /// Input for the case's own client, and then a step.
    Input(Vec<InputEvent>),
    /// Connects a pad if need be, and makes it the source of later pad input.
    ChoosePad(PadId),
    /// An event from the chosen pad.
    Pad(PadEvent),
    /// The same for a joined client.
    GuestInput(usize, Vec<InputEvent>),
    /// Clicks a joined client's node that has this name or ID.
    GuestClick(usize, NodeName),
    Pixel(UVec2),
    Snapshot(String),
    /// Luau source to run on a client or, with none, on the server.
    Run {
        client: Option<usize>,
        source: String,
        arguments: Vec<Data>,
    },
    /// With none, the link is perfect.
    Join(Option<Conditions>),
    Leave(usize),
    Rejoin(usize),
    Write(Change),
}

/// One of another client's nodes, as a case can name it.
pub enum NodeName {
    Named(String),
    Replicated(WireId),
}

#[derive(Default)]
pub enum CaseState {
    /// The case is waiting for game time to pass, or for a signal.
    #[default]
    Waiting,
    Asking(CaseRequest),
    Passed {
        allows_errors: bool,
    },
    Failed(String),
}

pub(crate) const NATIVES: Natives = &[
    (c"test.step", |stack| {
        ask(
            stack,
            CaseRequest::Step(stack.take_optional(1)?.unwrap_or(1)),
        )
    }),
    (c"test.resize", resize),
    (c"test.notches", notches),
    (c"test.move", |stack| {
        input(stack, [InputEvent::PointerMoved(take_point(stack)?)])
    }),
    (c"test.down", |stack| {
        input(stack, [InputEvent::Down(take_mouse_button(stack)?)])
    }),
    (c"test.up", |stack| {
        input(stack, [InputEvent::Up(take_mouse_button(stack)?)])
    }),
    (c"test.wheel", |stack| {
        input(
            stack,
            [InputEvent::Wheel(Vec2::new(0.0, take_finite(stack, 1)?))],
        )
    }),
    (c"test.click", |stack| {
        input(stack, click_at(take_point(stack)?))
    }),
    (c"test.key", |stack| input(stack, tap_chord(stack, 1)?)),
    (c"test.keyDown", |stack| {
        input(stack, press_chord(stack, 1)?)
    }),
    (c"test.keyUp", |stack| {
        input(stack, release_chord(stack, 1)?)
    }),
    (c"test.type", |stack| {
        input(
            stack,
            [InputEvent::Typed(stack.take::<Cow<str>>(1)?.into_owned())],
        )
    }),
    (c"test.compose", |stack| {
        let text = stack.take::<Cow<str>>(1)?.into_owned();
        input(
            stack,
            [InputEvent::Composing {
                caret: text.len(),
                text,
            }],
        )
    }),
    (c"test.stick", |stack| {
        input(
            stack,
            [InputEvent::StickMoved(Stick::Left, take_point(stack)?)],
        )
    }),
    (c"test.rightStick", |stack| {
        input(
            stack,
            [InputEvent::StickMoved(Stick::Right, take_point(stack)?)],
        )
    }),
    (c"test.pad", |stack| {
        ask(stack, CaseRequest::ChoosePad(take_pad(stack, 1)?))
    }),
    (c"test.unplug", |stack| {
        ask(stack, CaseRequest::Pad(PadEvent::Disconnected))
    }),
    (c"test.trigger", |stack| {
        ask(
            stack,
            CaseRequest::Pad(PadEvent::Trigger(
                take_side(stack, 1)?,
                take_finite(stack, 2)?,
            )),
        )
    }),
    (c"test.look", |stack| {
        let by = Vec2::new(take_finite(stack, 1)?, take_finite(stack, 2)?);
        input(stack, [InputEvent::Looked(by)])
    }),
    (c"test.touchDown", |stack| touch(stack, Touch::Began)),
    (c"test.touchMove", |stack| touch(stack, Touch::Moved)),
    (c"test.touchUp", |stack| {
        let source = take_finger(stack, 1)?;
        let fingers = stack.client("test")?.input.pointing.fingers().to_vec();
        let finger = fingers.into_iter().find(|finger| finger.source == source);

        input(
            stack,
            finger.map(|finger| InputEvent::Touched(source, Touch::Ended, finger.position)),
        )
    }),
    (c"test.leaveWindow", |stack| {
        input(stack, [InputEvent::WindowUnfocused])
    }),
    (c"test.pixel", |stack| {
        let point = take_point(stack)?;
        if point.min_element() < 0.0 {
            bail!("pixel {}, {} is outside the window", point.x, point.y);
        }
        ask(stack, CaseRequest::Pixel(point.as_uvec2()))
    }),
    (c"test.snapshot", |stack| {
        ask(
            stack,
            CaseRequest::Snapshot(stack.take::<Cow<str>>(1)?.into_owned()),
        )
    }),
    (c"test.server", |stack| run(stack, None, 1)),
    (c"test.write", |stack| {
        let path = GamePath::parse(&stack.take::<Cow<str>>(1)?)
            .map_err(|error| GameError(error.to_string().into()))?;
        match stack.arg(2) {
            Arg::Nil => ask(stack, CaseRequest::Write((path, None))),
            Arg::String(bytes) => ask(
                stack,
                CaseRequest::Write((path, Some(Content::from(bytes)))),
            ),
            _ => Err(stack.wrong_argument(2, "a string or nil")),
        }
    }),
    (c"test.join", join),
    (c"client:key", |stack| guest_input(stack, tap_chord)),
    (c"client:keyDown", |stack| guest_input(stack, press_chord)),
    (c"client:keyUp", |stack| guest_input(stack, release_chord)),
    (c"client:stick", |stack| guest_input(stack, push_stick)),
    (c"client:click", guest_click),
    (c"client:run", |stack| {
        run(stack, Some(stack.take::<u32>(1)? as usize), 2)
    }),
    (c"client:leave", |stack| {
        ask(stack, CaseRequest::Leave(stack.take::<u32>(1)? as usize))
    }),
    (c"client:rejoin", |stack| {
        ask(stack, CaseRequest::Rejoin(stack.take::<u32>(1)? as usize))
    }),
    (c"case.find", find),
    (c"case.log", |stack| {
        stack.give(stack.context.log.transcript())
    }),
    (c"case.pass", |stack| {
        end_case(
            stack,
            CaseState::Passed {
                allows_errors: stack.take(1)?,
            },
        )
    }),
    (c"case.fail", |stack| {
        end_case(
            stack,
            CaseState::Failed(stack.take::<Cow<str>>(1)?.into_owned()),
        )
    }),
];

impl Scripts {
    /// The events of a click on one of this client's nodes.
    pub fn click_on(&self, node: &NodeName) -> Result<Vec<InputEvent>, GameError> {
        let mut client = self.context().state.client("click")?;
        let (ui, world) = client.ui_and_world();
        let entity = match node {
            NodeName::Named(name) => find_named(world, name),
            NodeName::Replicated(id) => world.by_wire_id(*id),
        };

        match entity.and_then(|entity| ui.centre(world, entity)) {
            Some(centre) => Ok(click_at(centre)),
            None => bail!("that client has no such node on its screen"),
        }
    }

    /// Runs a test file, and returns the names of the cases that it declares.
    pub fn load_cases(&mut self, path: &GamePath) -> Result<Vec<String>, String> {
        self.call_for_result(
            "loadCases",
            |stack| stack.push(path.as_str()),
            take_all_strings,
        )
    }

    #[cfg(test)]
    pub(crate) fn list_members(&mut self) -> Result<Vec<String>, String> {
        self.call_for_result("listMembers", |_| {}, take_all_strings)
    }

    /// Starts the case at `index` in the list that [`Self::load_cases`] returned.
    pub fn start_case(&mut self, index: usize) {
        self.enter(|stack| stack.call_entry_point("startCase", |stack| stack.push(index + 1)));
    }

    pub fn take_case_state(&mut self) -> CaseState {
        self.context().case.take()
    }

    /// Resumes a case with the answer to its request. An error is raised at the line that made the
    /// request.
    pub fn answer_case(&mut self, answer: Result<Vec<Data>, String>) {
        self.enter(|stack| {
            stack.call_entry_point("answerCase", |stack| {
                stack.push(answer.is_ok());

                match answer {
                    Ok(values) => values.iter().for_each(|value| stack.push_data(value)),
                    Err(message) => stack.push(message),
                }
            });
        });
    }

    /// Where a waiting case is, as a traceback.
    pub fn locate_case(&mut self) -> String {
        let locate = |stack: &mut Stack, first| Ok(stack.take::<Cow<str>>(first)?.into_owned());
        self.call_for_result("locateCase", |_| {}, locate)
            .unwrap_or_default()
    }

    /// Runs source as a script of its own, which requires modules as the file `beside` would.
    pub fn run_source(
        &mut self,
        name: &str,
        beside: &GamePath,
        source: &str,
        arguments: &[Data],
    ) -> Result<Vec<Data>, String> {
        let push_arguments = |stack: &mut Stack| {
            [name, beside.as_str(), source]
                .into_iter()
                .for_each(|text| stack.push(text));
            arguments
                .iter()
                .for_each(|argument| stack.push_data(argument));
        };

        self.call_for_result("runSource", push_arguments, |stack, first| {
            stack.take_all_data(first)
        })
    }

    /// Calls an entry point that returns true and its results, or false and an error.
    fn call_for_result<T>(
        &mut self,
        name: &str,
        push_arguments: impl FnOnce(&mut Stack),
        read: impl FnOnce(&mut Stack, usize) -> Result<T, GameError>,
    ) -> Result<T, String> {
        let result = self.enter(|stack| {
            let function = stack.push_entry_point(name);
            push_arguments(stack);
            stack.call(function);

            match stack.arg(function) {
                Arg::Bool(true) => read(stack, function + 1),
                _ => Err(GameError(stack.take::<Cow<str>>(function + 1)?.into())),
            }
        });

        result
            .ok_or("the VM failed")?
            .map_err(|error| error.to_string())
    }
}

fn take_all_strings(stack: &mut Stack, first: usize) -> Result<Vec<String>, GameError> {
    (first..=stack.len())
        .map(|index| Ok(stack.take::<Cow<str>>(index)?.into_owned()))
        .collect()
}

fn end_case(stack: &Stack, state: CaseState) -> Outcome {
    stack.context.case.replace(state);
    Ok(0)
}

fn ask(stack: &Stack, request: CaseRequest) -> Outcome {
    stack.context.case.replace(CaseState::Asking(request));
    Ok(0)
}

fn input(stack: &Stack, events: impl IntoIterator<Item = InputEvent>) -> Outcome {
    ask(stack, CaseRequest::Input(events.into_iter().collect()))
}

fn run(stack: &mut Stack, client: Option<usize>, source: usize) -> Outcome {
    let arguments = stack.take_all_data(source + 1)?;
    let source = stack.take::<Cow<str>>(source)?.into_owned();

    ask(
        stack,
        CaseRequest::Run {
            client,
            source,
            arguments,
        },
    )
}

fn resize(stack: &mut Stack) -> Outcome {
    let size = take_point(stack)?;
    let scale = stack.take_optional(3)?.unwrap_or(1.0_f32);

    if !(scale > 0.0 && size.min_element() >= 0.0 && size.max_element() * scale <= LARGEST_WINDOW) {
        bail!("test.resize takes a scale above 0, and sides of 0 to 8,192 physical pixels");
    }
    input(stack, [InputEvent::Resized { size, scale }])
}

fn notches(stack: &mut Stack) -> Outcome {
    let depths: [f32; 4] = [
        stack.take(1)?,
        stack.take(2)?,
        stack.take(3)?,
        stack.take(4)?,
    ];

    if !depths
        .iter()
        .all(|depth| (0.0..=LARGEST_WINDOW).contains(depth))
    {
        bail!("test.notches takes four depths, each from 0 to 8,192");
    }
    input(stack, [InputEvent::Notched(depths)])
}

/// Finds an entity by name: first under the world's fixtures, and then the oldest anywhere else.
fn find(stack: &mut Stack) -> Outcome {
    let name: Cow<str> = stack.take(1)?;
    stack.give(find_named(&stack.game().world, &name))
}

fn find_named(world: &World, name: &str) -> Option<Entity> {
    let is_named = |&entity: &_| world.name(entity) == name;

    let placed = world
        .fixtures()
        .iter()
        .flat_map(|&top| world.subtree(top))
        .find(is_named);
    let loose = || {
        world
            .holders(Component::Identity)
            .filter(is_named)
            .min_by_key(|&entity| world.made(entity))
    };
    placed.or_else(loose)
}

fn take_finite(stack: &Stack, index: usize) -> Result<f32, GameError> {
    let number = stack
        .take::<f32>(index)
        .ok()
        .filter(|number| number.is_finite());
    number.ok_or_else(|| stack.wrong_argument(index, "a finite number"))
}

/// Reads a point from two numbers, or from a node's centre.
fn touch(stack: &Stack, phase: Touch) -> Outcome {
    let finger = take_finger(
        stack,
        if stack.userdata::<Handle>(1).is_some() {
            2
        } else {
            3
        },
    )?;
    input(
        stack,
        [InputEvent::Touched(finger, phase, take_point(stack)?)],
    )
}

fn take_finger(stack: &Stack, index: usize) -> Result<u64, GameError> {
    Ok(stack.take_optional::<u32>(index)?.unwrap_or(1).into())
}

fn take_point(stack: &Stack) -> Result<Vec2, GameError> {
    if stack.userdata::<Handle>(1).is_none() {
        return Ok(Vec2::new(take_finite(stack, 1)?, take_finite(stack, 2)?));
    }

    let entity = stack.take_live(1)?;
    let mut client = stack.client("test")?;
    let (ui, world) = client.ui_and_world();

    match ui.centre(world, entity) {
        Some(centre) => Ok(centre),
        None => bail!(
            "{} is not on the screen: it is hidden, or under no root",
            world.name(entity)
        ),
    }
}

fn take_mouse_button(stack: &Stack) -> Result<Button, GameError> {
    let name = stack
        .take_optional::<Cow<str>>(1)?
        .unwrap_or("MouseLeft".into());
    let button = Button::named(&format!("Mouse{name}")).or(Button::named(&name));

    match button.filter(|button| button.device() == Device::Pointer) {
        Some(button) => Ok(button),
        None => {
            bail!("a mouse button is MouseLeft, MouseRight or MouseMiddle, got \"{name:.40}\"")
        }
    }
}

fn take_chord(stack: &Stack, index: usize) -> Result<Vec<Button>, GameError> {
    stack
        .take::<Cow<str>>(index)?
        .split('+')
        .map(take_button)
        .collect()
}

type Events = Result<Vec<InputEvent>, GameError>;

fn press_chord(stack: &Stack, index: usize) -> Events {
    Ok(take_chord(stack, index)?
        .into_iter()
        .map(InputEvent::Down)
        .collect())
}

fn release_chord(stack: &Stack, index: usize) -> Events {
    Ok(take_chord(stack, index)?
        .into_iter()
        .rev()
        .map(InputEvent::Up)
        .collect())
}

fn tap_chord(stack: &Stack, index: usize) -> Events {
    Ok([press_chord(stack, index)?, release_chord(stack, index)?].concat())
}

fn push_stick(stack: &Stack, index: usize) -> Events {
    let position = Vec2::new(take_finite(stack, index)?, take_finite(stack, index + 1)?);
    Ok(vec![InputEvent::StickMoved(Stick::Left, position)])
}

fn click_at(point: Vec2) -> Vec<InputEvent> {
    vec![
        InputEvent::PointerMoved(point),
        InputEvent::Down(Button::MOUSE_LEFT),
        InputEvent::Up(Button::MOUSE_LEFT),
    ]
}

/// The first argument is the client's number.
fn guest_input(stack: &Stack, take_events: fn(&Stack, usize) -> Events) -> Outcome {
    ask(
        stack,
        CaseRequest::GuestInput(stack.take::<u32>(1)? as usize, take_events(stack, 2)?),
    )
}

/// Takes two numbers, a node's name, or the case's own copy of one of the server's nodes.
fn guest_click(stack: &mut Stack) -> Outcome {
    let node = match stack.arg(2) {
        Arg::String(name) => NodeName::Named(String::from_utf8_lossy(name).into_owned()),
        Arg::Userdata => {
            let (entity, world) = (stack.take_live(2)?, &stack.game().world);
            world.wire_id(entity).map_or_else(
                || NodeName::Named(world.name(entity).to_owned()),
                NodeName::Replicated,
            )
        }
        _ => {
            let click = |stack: &Stack, index| {
                Ok(click_at(Vec2::new(
                    take_finite(stack, index)?,
                    take_finite(stack, index + 1)?,
                )))
            };
            return guest_input(stack, click);
        }
    };

    ask(
        stack,
        CaseRequest::GuestClick(stack.take::<u32>(1)? as usize, node),
    )
}

fn join(stack: &mut Stack) -> Outcome {
    let mut conditions = Conditions::default();

    match stack.arg(1) {
        Arg::Nil => return ask(stack, CaseRequest::Join(None)),
        Arg::Table => stack.for_each_pair::<GameError>(1, |stack, key| {
            match (&*stack.key_name(key), stack.arg(key + 1)) {
                ("Latency", Arg::Number(seconds @ 0.0..=5.0)) => {
                    conditions.latency = Seconds(seconds)
                }
                ("Loss", Arg::Number(share @ 0.0..=1.0)) => conditions.loss = share,
                ("Latency", _) => {
                    bail!("Latency takes the seconds each way, from 0 to 5, such as 0.05")
                }
                ("Loss", _) => bail!(
                    "Loss takes the share of packets that are lost, from 0 to 1, such as 0.02"
                ),
                (other, _) => bail!("test.join's options are Latency and Loss, got {other}"),
            }
            Ok(())
        })?,
        _ => return Err(stack.wrong_argument(1, "a table such as { Latency = 0.05, Loss = 0.02 }")),
    }
    ask(stack, CaseRequest::Join(Some(conditions)))
}
