//! Games made of the benchmark's scripts.

use std::rc::Rc;

use marquee_content::{Files, GamePath};
use marquee_draw::DrawList;
use marquee_input::InputEvent;
use marquee_session::{Game, Log, Mode, Session, Setup};
use marquee_ui::Viewport;

use crate::WINDOW;

pub(crate) fn of(sources: &[(&str, &[u8])]) -> Game {
    let mut files = Files::default();
    for &(path, bytes) in sources {
        files.insert(GamePath::parse(path).expect("a plain name"), bytes);
    }
    Game::new("bench", files)
}

/// Starts a session and runs one step, which puts the pointer over the window so that
/// hit-testing has work.
pub(crate) fn start(game: &Game) -> Session {
    let viewport = Viewport {
        size: WINDOW.into(),
        scale: 1.0,
    };
    let mut session = Session::start(
        game,
        Log::default(),
        Mode::Play,
        Setup::new(marquee_native::host(), viewport),
    )
    .expect("the game starts");

    session.step(&[InputEvent::PointerMoved(viewport.size / 2.0)]);
    assert_eq!(session.error_count(), 0);
    session
}

pub(crate) fn draw_list(session: &Session) -> Rc<DrawList> {
    let picture = session.client().picture();
    picture
        .overlays()
        .next()
        .expect("a game has a UI")
        .list
        .clone()
}

pub(crate) fn quads(session: &Session) -> usize {
    draw_list(session).quads.len()
}
