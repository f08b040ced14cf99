//! Client features that a game's own tests cannot reach: screen readers and devices.

mod devices;
mod loading;
mod screen_reader;
mod steady;

use glam::Vec2;
use marquee_content::{Files, GamePath};
use marquee_input::{Button, InputEvent};
use marquee_session::{Game, Log, Mode, Session, Setup};
use marquee_ui::Viewport;

/// Starts a session with one client script, which reports its results in the window's title.
fn play(script: &str) -> Session {
    let mut files = Files::default();
    files.insert(GamePath::parse("a.client.lua").unwrap(), script.as_bytes());

    let viewport = Viewport {
        size: Vec2::new(640.0, 480.0),
        scale: 2.0,
    };
    let mut session = Session::start(
        &Game::new("Game", files),
        Log::default(),
        Mode::Play,
        Setup::new(marquee_native::host(), viewport),
    )
    .unwrap();
    session.step(&[]);
    session
}

fn title(session: &Session) -> String {
    session.client().window().title.to_string()
}

fn button(name: &str) -> Button {
    Button::named(name).unwrap()
}

fn tap(name: &str) -> [InputEvent; 2] {
    [InputEvent::Down(button(name)), InputEvent::Up(button(name))]
}
