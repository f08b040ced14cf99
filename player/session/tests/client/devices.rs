use marquee_input::InputEvent::{Down, KeyLabelled, Typed, Up};
use marquee_input::{PadEvent, PadFamily, Pads};
use marquee_session::HostRequest;
use marquee_world::Seconds;

use crate::{button, play, tap, title};

const SHOWS_ITS_TEXT: &str = "
    local box = Instance.new('TextBox', screen)
    function Update() Window.Title = box.Text end";

#[test]
fn a_pad_that_comes_late_works_and_is_let_go_when_it_leaves() {
    let mut session = play(
        "
        local function say(words) Window.Title ..= `, {words}` end
        local jump = Input.Action('Jump', { 'PadSouth' })
        jump.Began:Connect(function() say(Input.DisplayName('PadSouth')) Input.Rumble(2, 0.5) end)
        jump.Ended:Connect(function() say('ended') end)
        Input.GamepadConnected:Connect(say)
        Input.GamepadDisconnected:Connect(function(name) say(`no {name}`) end)",
    );
    let connected = PadEvent::Connected {
        name: "DualSense".into(),
        family: PadFamily::of_vendor(Some(0x054c)),
    };

    let (mut pads, mut input) = (Pads::default(), Vec::new());
    for event in [
        connected.clone(),
        connected,
        PadEvent::Down(button("PadSouth")),
        PadEvent::Disconnected,
    ] {
        pads.apply(3, event, &mut input);
    }
    let output = session.step(&input);

    assert_eq!(
        title(&session),
        "Game, DualSense, Cross, ended, no DualSense"
    );
    assert!(matches!(
        output.requests[..],
        [HostRequest::Rumble(None, 1.0, Seconds(0.5))]
    ));
}

#[test]
fn the_key_that_opens_a_chat_box_is_not_typed_into_it_even_as_it_repeats() {
    let opens = "Input.Action('Chat', { 'T' }).Began:Connect(function() box:CaptureFocus() end)";
    let mut session = play(&format!("{SHOWS_ITS_TEXT} {opens}"));
    let (down, typed, up) = (Down(button("T")), Typed("t".into()), Up(button("T")));

    session.step(&[down.clone(), typed.clone()]);
    session.step(&[down.clone(), typed.clone(), up]);
    assert_eq!(title(&session), "");

    session.step(&[down.clone(), typed.clone(), down, typed]);
    assert_eq!(title(&session), "tt");
}

#[test]
fn shortcuts_go_by_the_letter_on_the_key() {
    let mut session = play(&format!("{SHOWS_ITS_TEXT} box:CaptureFocus()"));
    session.step(&[
        Typed("oops".into()),
        KeyLabelled(button("W"), "Z".into()),
        Down(button("Ctrl")),
    ]);
    assert_eq!(title(&session), "oops");

    session.step(&tap("W"));
    assert_eq!(title(&session), "");
}

#[test]
fn an_input_method_is_shown_the_caret_and_only_while_a_box_has_focus() {
    let mut session = play(&format!(
        "{SHOWS_ITS_TEXT} box.Position = Vector2.new(100, 50)"
    ));
    assert_eq!(session.step(&[]).text_field, None);

    let caret = session.step(&tap("Tab")).text_field.unwrap().caret;
    assert!(
        caret.centre().abs_diff_eq([112.0, 70.0].into(), 0.01),
        "{caret:?}"
    );
}

#[test]
fn the_menus_quit_ends_the_game() {
    let mut session = play("");
    session.step(&tap("PadStart"));
    session.step(
        &tap("PadDown")
            .iter()
            .cycle()
            .take(8)
            .cloned()
            .collect::<Vec<_>>(),
    );
    assert!(!session.is_over());

    session.step(&tap("PadSouth"));
    assert!(session.is_over());
}
