use marquee_session::TICK;
use tempfile::TempDir;

use super::*;

fn start(source: Option<Source>, data: &Path) -> Playthrough {
    let plan = Plan::new(
        source,
        &Play {
            data: Some(data.into()),
            ..Play::default()
        },
    )
    .ok()
    .unwrap();
    let setup = plan.setup(Viewport {
        size: glam::Vec2::new(640.0, 600.0),
        scale: 1.0,
    });

    Playthrough::start(plan, setup).ok().unwrap()
}

fn welcome() -> (Playthrough, TempDir) {
    let data = tempfile::tempdir().unwrap();

    (start(None, data.path()), data)
}

#[test]
fn the_welcome_screen_plays_a_built_in_game() {
    let ((mut playthrough, _data), south) = (welcome(), Button::named("PadSouth").unwrap());

    playthrough.advance(
        TICK,
        &[InputEvent::Down(south), InputEvent::Up(south)],
        None,
    );
    playthrough.advance(TICK, &[], None);

    assert_eq!(playthrough.session.game().name(), "Lanterns");
    assert_eq!(playthrough.close().ok(), Some(0));
}

#[test]
fn the_welcome_screen_outlives_a_bad_drop_and_runs_a_good_one() {
    let ((mut playthrough, _data), folder) = (welcome(), tempfile::tempdir().unwrap());
    assert_eq!(
        playthrough.advance(TICK, &[], Some(folder.path())),
        Turnover::None
    );

    std::fs::write(
        folder.path().join("a.client.lua"),
        "Window.Title = 'Dropped'",
    )
    .unwrap();
    assert_eq!(
        playthrough.advance(TICK, &[], Some(folder.path())),
        Turnover::NewSession
    );
    assert_eq!(&*playthrough.session.client().title(), "Dropped");
}

#[test]
fn what_is_set_in_the_core_menu_is_there_at_the_next_launch() {
    let [data, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    std::fs::write(
        folder.path().join("a.client.lua"),
        "Window.Title = `{Window.UIScale}`",
    )
    .unwrap();
    let launch = || start(Some(Source::Folder(folder.path().into())), data.path());

    let mut first = launch();
    for key in "Escape Tab Left Left Tab Enter Down Enter"
        .split(' ')
        .map(|name| Button::named(name).unwrap())
    {
        first.advance(TICK, &[InputEvent::Down(key), InputEvent::Up(key)], None);
    }
    assert_eq!(first.close().ok(), Some(0));

    let second = launch();
    assert_eq!(
        (
            &*second.session.client().title(),
            second.session.client().setup().volume
        ),
        ("1.25", 0.9)
    );
    assert_eq!(
        std::fs::read_to_string(data.path().join("unnamed/settings.toml")).unwrap(),
        "format = 1\nvolume = 0.9\nui_scale = 1.25\n"
    );
}
