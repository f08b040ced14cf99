//! Screen reader tests. They read the accessibility tree through the library that each platform's adapter
//! uses, which also rejects an inconsistent update.

use accesskit::{Action, ActionData, ActionRequest, Rect, Role, Toggled};
use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler};
use marquee_session::Session;

use crate::{play, tap, title};

const FORM: &str = "
    local function make(prefab, parent, properties)
        local node = Instance.new(prefab, parent)
        for name, value in properties do node[name] = value end
        node.Changed:Connect(function(name, new) Window.Title = `{name} {new}` end)
        return node
    end

    local form = make('ScrollingFrame', screen, { Axis = 'Vertical', Size = Vector2.new(300, 200) })
    local play = make('Part', form, { UIClickable = true, Size = Vector2.new(100, 30), OuterMargin = 10 })
    make('TextLabel', play, { Text = 'Play' })
    make('TextLabel', form, { Text = 'Volume' })
    make('Slider', form, { Steps = 11, Value = 4 })
    make('Toggle', form, { Text = 'Music', On = true })
    make('Checkbox', form, { Text = 'Cheats', Disabled = true })
    make('Dropdown', form, { AccessibleName = 'Speed', Options = { 'Slow', 'Fast' }, SelectedIndex = 1 })
    make('TextBox', form, { AccessibleName = 'Name', Text = 'Ada' })
    make('TextBox', form, { AccessibleName = 'Secret', Text = 'abc', Password = true })
    make('ProgressBar', form, { AccessibleName = 'Loading', Progress = 0.25 })
    make('TextButton', form, { Text = 'Unseen', Visible = false })

    play.Activated:Connect(function()
        local dialog = make('Frame', screen, { Modal = true, Text = 'Sure?' })
        make('TextButton', dialog, { Text = 'Yes' }).Activated:Connect(function() dialog:Destroy() end)
    end)";

struct Reader {
    session: Session,
    tree: Tree,
}

struct Silent;

impl TreeChangeHandler for Silent {
    fn node_added(&mut self, _: &NodeRef) {}
    fn node_updated(&mut self, _: &NodeRef, _: &NodeRef) {}
    fn focus_moved(&mut self, _: Option<&NodeRef>, _: Option<&NodeRef>) {}
    fn node_removed(&mut self, _: &NodeRef) {}
}

impl Reader {
    fn start() -> Self {
        Self::of(FORM)
    }

    fn of(script: &str) -> Self {
        let mut session = play(script);
        assert!(session.step(&[]).access_update.is_none());

        session.client_mut().set_screen_reader(true);
        let tree = Tree::new(session.step(&[]).access_update.unwrap(), true);
        Self { session, tree }
    }

    /// Steps one frame, and returns how many accessibility nodes it changed.
    fn step(&mut self, input: &[marquee_input::InputEvent]) -> usize {
        self.session.step(input).access_update.map_or(0, |update| {
            let count = update.nodes.len();
            self.tree.update_and_process_changes(update, &mut Silent);
            count
        })
    }

    fn nodes(&self) -> Vec<NodeRef<'_>> {
        let (mut nodes, mut pending) = (Vec::new(), vec![self.tree.state().root()]);
        while let Some(node) = pending.pop() {
            pending.extend(node.children().rev());
            nodes.extend((node.role() != Role::TextRun).then_some(node));
        }
        nodes
    }

    fn named(&self, name: &str) -> NodeRef<'_> {
        self.nodes()
            .into_iter()
            .find(|node| node.label().as_deref() == Some(name))
            .expect(name)
    }

    fn outline(&self) -> Vec<String> {
        let line = |node: &NodeRef| {
            let words = [
                Some(format!("{:?}", node.role())),
                node.label(),
                node.value(),
            ];
            words.into_iter().flatten().collect::<Vec<_>>().join(" ")
        };
        self.nodes().iter().map(line).collect()
    }

    fn focus(&self) -> Option<String> {
        self.tree.state().focus()?.label()
    }

    fn ask(&mut self, name: &str, action: Action, data: Option<ActionData>) {
        let (target_node, target_tree) = self.named(name).locate();
        self.session.client_mut().request_access(ActionRequest {
            action,
            target_tree,
            target_node,
            data,
        });
        self.step(&[]);
    }
}

#[test]
fn each_control_has_its_role_name_value_and_place() {
    let reader = Reader::start();

    assert_eq!(
        reader.outline(),
        [
            "Window Game",
            "ScrollView",
            "Button Play",
            "Label Volume",
            "Slider Volume",
            "Switch Music",
            "CheckBox Cheats",
            "ComboBox Speed Slow",
            "TextInput Name Ada",
            "PasswordInput Secret •••",
            "ProgressIndicator Loading",
        ]
    );

    let slider = reader.named("Volume");
    assert_eq!(
        [slider.numeric_value(), slider.max_numeric_value()],
        [Some(4.0), Some(10.0)]
    );
    assert_eq!(reader.named("Loading").numeric_value(), Some(0.25));
    assert_eq!(reader.named("Music").toggled(), Some(Toggled::True));
    assert!(reader.named("Cheats").is_disabled());
    assert_eq!(
        reader.named("Play").bounding_box(),
        Some(Rect::new(20.0, 20.0, 220.0, 80.0))
    );
}

#[test]
fn it_is_told_only_what_changes() {
    let mut reader = Reader::start();
    assert_eq!(reader.step(&[]), 0);

    assert_eq!(reader.step(&[tap("Tab"), tap("Tab")].concat()), 0);
    assert_eq!(reader.focus().as_deref(), Some("Volume"));

    // Two nodes change: the slider, and the window for its title.
    assert_eq!(reader.step(&tap("Right")), 2);
}

#[test]
fn its_actions_are_the_players() {
    let mut reader = Reader::start();
    let text = |text: &str| Some(ActionData::Value(text.into()));

    for (name, action, data, change) in [
        ("Volume", Action::Increment, None, "Value 5"),
        (
            "Volume",
            Action::SetValue,
            Some(ActionData::NumericValue(99.0)),
            "Value 10",
        ),
        ("Music", Action::Click, None, "On false"),
        ("Cheats", Action::Click, None, "On false"),
        ("Name", Action::SetValue, text("Grace"), "Text Grace"),
        (
            "Name",
            Action::ReplaceSelectedText,
            text("!"),
            "Text Grace!",
        ),
        ("Speed", Action::Expand, None, "Text Grace!"),
        ("Fast", Action::Click, None, "SelectedIndex 2"),
    ] {
        reader.ask(name, action, data);
        assert_eq!(title(&reader.session), change, "{name} {action:?}");
    }

    reader.ask("Secret", Action::Focus, None);
    assert_eq!(reader.focus().as_deref(), Some("Secret"));
    assert!(reader.nodes()[1].scroll_y() > Some(0.0));
}

#[test]
fn it_follows_the_caret_and_an_open_lists_highlight() {
    let mut reader = Reader::start();
    reader.ask("Name", Action::Focus, None);
    reader.step(&[marquee_input::InputEvent::Down(crate::button("Shift"))]);
    reader.step(&[tap("Left"), tap("Left")].concat());
    assert_eq!(reader.named("Name").text_selection().unwrap().text(), "da");

    reader.ask("Speed", Action::Click, None);
    reader.step(&tap("Down"));
    assert_eq!(reader.focus().as_deref(), Some("Fast"));
}

#[test]
fn a_modal_or_the_core_menu_is_all_that_it_finds() {
    let mut reader = Reader::start();
    reader.ask("Play", Action::Click, None);
    assert_eq!(
        reader.outline(),
        ["Window Game", "Dialog Sure?", "Button Yes"]
    );

    reader.step(&tap("PadStart"));
    assert_eq!(
        reader.outline()[1..],
        [
            "Dialog Game",
            "Label Game",
            "Label Paused",
            "Button Resume",
            "Label Volume",
            "Slider Volume",
            "Label UI scale",
            "ComboBox UI scale 100%",
            "Label Fullscreen",
            "Switch Fullscreen",
            "Button Quit"
        ]
    );

    reader.ask("Resume", Action::Click, None);
    reader.ask("Yes", Action::Click, None);
    assert_eq!(reader.focus().as_deref(), Some("Play"));
}

#[test]
fn links_and_images_in_a_text_are_read_and_followed() {
    let mut reader = Reader::of("local label = Instance.new('TextLabel', screen)
        label.Text = 'Press E to shop'
        label:SetTextSpans({ { len = 6 }, { len = 1, image = Input.Glyph('E') }, { len = 4 }, { len = 4, link = 'store' } })
        label.LinkActivated:Connect(function(link) Window.Title = link end)");
    assert_eq!(
        reader.outline(),
        [
            "Window Game",
            "Paragraph Press E to shop",
            "Link shop",
            "Image E"
        ]
    );

    reader.ask("shop", Action::Click, None);
    assert_eq!(reader.outline()[0], "Window store");
}
