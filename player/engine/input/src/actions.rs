//! Named actions, their input bindings, and the contexts in which they fire.

use crate::{Button, Device, Direction, PadId};

const BASE_CONTEXT: &str = "game";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionId(pub usize);

/// The UI's built-in actions. They take the first IDs, in the order of [`Self::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiAction {
    Submit,
    Cancel,
    Move(Direction),
}

impl UiAction {
    pub const ALL: [(Self, &str); 6] = [
        (Self::Submit, "Submit"),
        (Self::Cancel, "Cancel"),
        (Self::Move(Direction::Up), "Up"),
        (Self::Move(Direction::Down), "Down"),
        (Self::Move(Direction::Left), "Left"),
        (Self::Move(Direction::Right), "Right"),
    ];

    fn default_inputs(self) -> Vec<Button> {
        let names = match self {
            Self::Submit => "Enter Space PadSouth".to_owned(),
            Self::Cancel => "Escape PadEast".to_owned(),
            Self::Move(way) => format!("{way:?} Pad{way:?} LeftStick{way:?}"),
        };
        names.split(' ').filter_map(Button::named).collect()
    }
}

/// The actions that move the local character and the camera. Their IDs follow the UI's, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AvatarAction {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    LookUp,
    LookDown,
    LookLeft,
    LookRight,
    /// While this action is held, the pointer turns the camera.
    Orbit,
}

impl AvatarAction {
    /// Each action, with its name and default inputs.
    pub const ALL: [(Self, &str, &str); 10] = [
        (Self::Forward, "Forward", "W LeftStickUp"),
        (Self::Back, "Back", "S LeftStickDown"),
        (Self::Left, "Left", "A LeftStickLeft"),
        (Self::Right, "Right", "D LeftStickRight"),
        (Self::Jump, "Jump", "Space PadSouth"),
        (Self::LookUp, "LookUp", "RightStickUp"),
        (Self::LookDown, "LookDown", "RightStickDown"),
        (Self::LookLeft, "LookLeft", "Comma RightStickLeft"),
        (Self::LookRight, "LookRight", "Period RightStickRight"),
        (Self::Orbit, "Orbit", "MouseRight"),
    ];

    pub fn id(self) -> ActionId {
        ActionId(UiAction::ALL.len() + self as usize)
    }
}

/// A button that is down: on one pad, or with none on the keyboard, the mouse or the merged pad.
pub(crate) type Press = (Button, Option<PadId>);

const DRIVER: Press = (Button::DRIVER, None);

#[derive(Default)]
struct Action {
    inputs: Vec<Button>,
    /// The only pad that it hears, if it does not hear them all.
    pad: Option<PadId>,
    /// The frame on which it last began.
    began: Option<u64>,
    /// The contexts in which the action fires. `None` for a UI action, which fires in every context,
    /// whether the game or the UI consumes the press.
    contexts: Option<Vec<String>>,
    /// The presses that began the action, or came while it was held. It ends with the last of them.
    held_by: Vec<Press>,
    /// Whether the bindings are disabled, so that a game with no character keeps those inputs for its UI.
    is_dormant: bool,
    /// How hard a script is driving the action, and the hardest that it has on this frame.
    driven: f32,
    hardest: f32,
}

pub struct Actions {
    actions: Vec<Action>,
    /// The free list: IDs of removed actions, for reuse.
    vacant: Vec<ActionId>,
    contexts: Vec<String>,
    /// The held buttons that the game can see, whichever context they were pressed in.
    held: Vec<Press>,
    frame: u64,
    is_any_driven: bool,
    /// The approximate size of the contexts and actions that scripts have added.
    bytes: usize,
    /// Queued events, in order: `true` when an action begins, `false` when it ends.
    events: Vec<(ActionId, bool)>,
}

impl Default for Actions {
    fn default() -> Self {
        let for_ui = |(action, _): (UiAction, _)| Action {
            inputs: action.default_inputs(),
            contexts: None,
            ..Action::default()
        };
        let for_avatar = |(.., inputs): (_, _, &str)| Action {
            inputs: inputs.split(' ').filter_map(Button::named).collect(),
            contexts: Some(vec![BASE_CONTEXT.to_owned()]),
            is_dormant: true,
            ..Action::default()
        };

        Self {
            actions: UiAction::ALL
                .map(for_ui)
                .into_iter()
                .chain(AvatarAction::ALL.map(for_avatar))
                .collect(),
            vacant: Vec::new(),
            contexts: Vec::new(),
            held: Vec::new(),
            frame: 0,
            is_any_driven: false,
            bytes: 0,
            events: Vec::new(),
        }
    }
}

impl Actions {
    /// Adds an action. If `contexts` is empty, it fires in the base context.
    pub fn add(&mut self, inputs: Vec<Button>, mut contexts: Vec<String>) -> ActionId {
        if contexts.is_empty() {
            contexts.push(BASE_CONTEXT.to_owned());
        }

        let action = Action {
            inputs,
            contexts: Some(contexts),
            ..Action::default()
        };

        self.bytes += action.bytes();
        match self.vacant.pop() {
            Some(id) => {
                self.actions[id.0] = action;
                id
            }
            None => {
                self.actions.push(action);
                ActionId(self.actions.len() - 1)
            }
        }
    }

    /// Removes an action. If it is held, no end event is queued.
    pub fn remove(&mut self, id: ActionId) {
        self.bytes = self.bytes.saturating_sub(self.actions[id.0].bytes());
        (self.actions[id.0].inputs, self.actions[id.0].contexts) = (Vec::new(), Some(Vec::new()));
        self.actions[id.0].held_by.clear();
        self.events.retain(|&(other, _)| other != id);
        self.vacant.push(id);
    }

    /// An action's bindings. Here and below, `id` comes from [`Self::add`] or indexes [`UiAction::ALL`].
    pub fn inputs(&self, id: ActionId) -> &[Button] {
        &self.actions[id.0].inputs
    }

    pub fn rebind(&mut self, id: ActionId, inputs: Vec<Button>) {
        self.bytes =
            (self.bytes + size_of_val(&*inputs)).saturating_sub(size_of_val(self.inputs(id)));
        self.actions[id.0].inputs = inputs;
        self.release_inputs(None);
    }

    pub fn pad(&self, id: ActionId) -> Option<PadId> {
        self.actions[id.0].pad
    }

    pub fn set_pad(&mut self, id: ActionId, pad: Option<PadId>) {
        self.actions[id.0].pad = pad;
        self.release_inputs(None);
    }

    /// Whether the action began on this frame, even if it has since ended.
    pub fn is_pressed(&self, id: ActionId) -> bool {
        self.actions[id.0].began == Some(self.frame)
    }

    /// Whether an input of the action is held. One that was pressed before the action's context came to the
    /// top counts, though it neither begins nor ends the action.
    pub fn is_down(&self, id: ActionId) -> bool {
        self.presses(id).next().is_some()
    }

    /// All that holds an action down.
    pub(crate) fn presses(&self, id: ActionId) -> impl Iterator<Item = Button> {
        let action = &self.actions[id.0];
        let heard = self
            .held
            .iter()
            .filter(move |&&press| action.hears(press, self.context()));

        action
            .held_by
            .iter()
            .chain(heard)
            .map(|&(button, _)| button)
    }

    /// Holds an action as a stick's direction would, with a strength from 0 to 1.
    pub fn drive(&mut self, id: ActionId, strength: f32) {
        let is_live = self.is_triggered_by(id, Button::DRIVER);
        let action = &mut self.actions[id.0];
        let (was_down, was_held) = (!action.held_by.is_empty(), action.held_by.contains(&DRIVER));

        (action.driven, action.hardest) = (strength, action.hardest.max(strength));
        self.is_any_driven = true;
        action.held_by.retain(|&press| press != DRIVER);
        if is_live && strength >= crate::stick::PRESSES[usize::from(was_held)] {
            action.held_by.push(DRIVER);
        }

        if was_down == action.held_by.is_empty() {
            action.began = action.began.max((!was_down).then_some(self.frame));
            self.events.push((id, !was_down));
        }
    }

    /// How hard the action is driven. One that was driven and let go within this frame still counts.
    pub(crate) fn driven(&self, id: ActionId) -> f32 {
        let Action {
            driven, hardest, ..
        } = self.actions[id.0];

        match self.is_triggered_by(id, Button::DRIVER) {
            true if driven > 0.0 => driven,
            true => hardest,
            false => 0.0,
        }
    }

    pub(crate) fn begin_frame(&mut self) {
        self.frame += 1;

        if std::mem::take(&mut self.is_any_driven) {
            self.actions
                .iter_mut()
                .for_each(|action| action.hardest = 0.0);
        }
    }

    /// Lets the game see a button that is already held, without beginning any action.
    pub(crate) fn resume(&mut self, press: Press) {
        self.held.push(press);
    }

    /// Enables or disables the character's movement actions (`walks`) and the camera's actions (`looks`).
    pub fn wake(&mut self, walks: bool, looks: bool) {
        let mut has_changed = false;
        for (which, ..) in AvatarAction::ALL {
            let is_dormant = !if which as u8 <= AvatarAction::Jump as u8 {
                walks
            } else {
                looks
            };
            has_changed |=
                std::mem::replace(&mut self.actions[which.id().0].is_dormant, is_dormant)
                    != is_dormant;
        }
        if has_changed {
            self.release_inputs(None);
        }
    }

    /// Whether `button` would fire the action in the current context.
    pub(crate) fn is_triggered_by(&self, id: ActionId, button: Button) -> bool {
        self.actions[id.0].is_triggered_by(button, self.context())
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn context(&self) -> &str {
        self.contexts.last().map_or(BASE_CONTEXT, String::as_str)
    }

    pub fn push_context(&mut self, name: &str) {
        self.bytes += name_bytes(name);
        self.contexts.push(name.to_owned());
        self.release_inputs(None);
    }

    /// Removes the topmost context of that name, at any depth, so that screens may close in any order.
    pub fn pop_context(&mut self, name: &str) {
        if let Some(index) = self.contexts.iter().rposition(|context| context == name) {
            self.bytes = self
                .bytes
                .saturating_sub(name_bytes(&self.contexts.remove(index)));
            self.release_inputs(None);
        }
    }

    pub fn ui_action(&self, button: Button) -> Option<UiAction> {
        let mut own = UiAction::ALL.iter().zip(&self.actions);
        own.find(|(_, action)| action.inputs.contains(&button))
            .map(|(&(which, _), _)| which)
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn take_events(&mut self) -> Vec<(ActionId, bool)> {
        std::mem::take(&mut self.events)
    }

    /// Whether `button` would fire any non-UI action in the current context.
    pub(crate) fn binds(&self, button: Button) -> bool {
        let mut games = self
            .actions
            .iter()
            .filter(|action| action.contexts.is_some());
        games.any(|action| action.is_triggered_by(button, self.context()))
    }

    pub(crate) fn press(&mut self, press: Press, reaches_game: bool) {
        let context = self.context().to_owned();
        self.held.extend(reaches_game.then_some(press));

        for (index, action) in self.actions.iter_mut().enumerate() {
            if (reaches_game || action.contexts.is_none()) && action.hears(press, &context) {
                if action.held_by.is_empty() {
                    action.began = Some(self.frame);
                    self.events.push((ActionId(index), true));
                }
                action.held_by.push(press);
            }
        }
    }

    /// Drops `released`, and any input that is no longer bound or in context, from each held action. An
    /// action left with no input ends.
    pub(crate) fn release_inputs(&mut self, released: Option<Press>) {
        let context = self.context().to_owned();
        self.held.retain(|&press| Some(press) != released);

        for (index, action) in self
            .actions
            .iter_mut()
            .enumerate()
            .filter(|(_, a)| !a.held_by.is_empty())
        {
            let mut held_by = std::mem::take(&mut action.held_by);
            held_by.retain(|&press| Some(press) != released && action.hears(press, &context));

            if held_by.is_empty() {
                self.events.push((ActionId(index), false));
            }
            action.held_by = held_by;
        }
    }
}

fn name_bytes(name: &str) -> usize {
    64 + name.len()
}

impl Action {
    fn bytes(&self) -> usize {
        let contexts = self.contexts.iter().flatten().map(|name| name_bytes(name));
        size_of::<Self>() + size_of_val(&*self.inputs) + contexts.sum::<usize>()
    }

    fn hears(&self, (button, pad): Press, context: &str) -> bool {
        self.is_triggered_by(button, context)
            && (pad == self.pad || button.device() != Device::Gamepad)
    }

    fn is_triggered_by(&self, button: Button, context: &str) -> bool {
        !self.is_dormant
            && (button == Button::DRIVER || self.inputs.contains(&button))
            && self
                .contexts
                .as_ref()
                .is_none_or(|all| all.iter().any(|own| own == context))
    }
}
