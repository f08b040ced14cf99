use std::net::UdpSocket;
use std::path::Path;

use marquee_input::{Button, InputEvent};
use marquee_playthrough::{GameChange, Plan, Playthrough};
use marquee_session::TICK;
use marquee_sockets::ListenOptions;
use marquee_transport::Key;
use marquee_ui::Viewport;
use tempfile::TempDir;

use super::*;

fn start(source: Option<Source>, data: &Path) -> Playthrough {
    let plan = Plan::new(
        source,
        options(&Play {
            data: Some(data.into()),
            ..Play::default()
        }),
    )
    .ok()
    .unwrap();
    let setup = plan.setup(
        marquee_native::host(),
        Viewport {
            size: glam::Vec2::new(640.0, 600.0),
            scale: 1.0,
        },
    );

    Playthrough::start(plan, setup, Box::<DesktopSockets>::default())
        .ok()
        .unwrap()
}

fn press(playthrough: &mut Playthrough, keys: &str) {
    for key in keys.split(' ').map(|name| Button::named(name).unwrap()) {
        playthrough.advance(TICK, &[InputEvent::Down(key), InputEvent::Up(key)], None);
    }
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

    assert_eq!(playthrough.session.game().name(), "Emberwatch");
    assert_eq!(playthrough.close().ok(), Some(0));
}

#[test]
fn the_welcome_screen_outlives_a_bad_drop_and_runs_a_good_one() {
    let ((mut playthrough, _data), folder) = (welcome(), tempfile::tempdir().unwrap());
    assert_eq!(
        playthrough.advance(TICK, &[], Some(folder.path())).1,
        GameChange::None
    );

    std::fs::write(
        folder.path().join("a.client.lua"),
        "Window.Title = 'Dropped'",
    )
    .unwrap();
    assert_eq!(
        playthrough.advance(TICK, &[], Some(folder.path())).1,
        GameChange::NewSession
    );
    assert_eq!(&*playthrough.session.client().window().title, "Dropped");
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
    press(&mut first, "Escape Tab Left Left Tab Enter Down Enter");
    assert_eq!(first.close().ok(), Some(0));

    let second = launch();
    assert_eq!(
        (
            &*second.session.client().window().title,
            second.session.client().setup().volume
        ),
        ("1.25", 0.9)
    );
    assert_eq!(
        std::fs::read_to_string(data.path().join("unnamed/settings.toml")).unwrap(),
        "format = 1\nvolume = 0.9\nui_scale = 1.25\n"
    );
}

#[test]
fn the_welcome_screen_joins_a_host_and_the_core_menu_leaves_it() {
    let [data, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    std::fs::write(
        folder.path().join("a.client.lua"),
        "Window.Title = `{#Players.All()} here`",
    )
    .unwrap();
    let (mut host, (mut guest, _data)) = (
        start(Some(Source::Folder(folder.path().into())), data.path()),
        welcome(),
    );
    host.listen(UdpSocket::bind("127.0.0.1:0").unwrap())
        .ok()
        .unwrap();

    press(&mut guest, "Down");
    guest.advance(
        TICK,
        &[InputEvent::Typed(
            host.listen_address().unwrap().to_string(),
        )],
        None,
    );
    press(&mut guest, "Enter");
    while guest.is_joining() {
        std::thread::sleep(std::time::Duration::from_millis(5));
        host.advance(TICK, &[], None);
        guest.advance(TICK, &[], None);
    }
    assert_eq!(&*guest.session.client().window().title, "2 here");

    press(&mut guest, "Escape Tab Tab Tab Tab Enter");
    assert_eq!(&*guest.session.client().window().title, "Marquee");
    assert_eq!(guest.close().ok(), Some(0));
}

#[test]
fn the_join_screen_asks_for_a_password_until_it_is_right() {
    let [data, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    std::fs::write(
        folder.path().join("a.client.lua"),
        "Window.Title = 'Inside'",
    )
    .unwrap();

    let (mut host, (mut guest, _data)) = (
        start(Some(Source::Folder(folder.path().into())), data.path()),
        welcome(),
    );
    let options = ListenOptions {
        password: Some("open sesame".to_owned()),
        ..ListenOptions::new(Key::temporary())
    };
    let address = host
        .session
        .listen(
            marquee_sockets::listen(UdpSocket::bind("127.0.0.1:0").unwrap(), options, 8).unwrap(),
        )
        .unwrap();

    press(&mut guest, "Down");
    for (typed, title) in [
        (&*address.to_string(), "Marquee"),
        ("open barley", "Marquee"),
        ("open sesame", "Inside"),
    ] {
        guest.advance(TICK, &[InputEvent::Typed(typed.to_owned())], None);
        press(&mut guest, "Enter");
        assert!(guest.is_joining(), "{typed}");

        while guest.is_joining() {
            std::thread::sleep(std::time::Duration::from_millis(5));
            guest.advance(TICK, &[], None);
        }
        guest.advance(TICK, &[], None);
        assert_eq!(&*guest.session.client().window().title, title);
    }
    assert_eq!(guest.close().ok(), Some(0));
}
