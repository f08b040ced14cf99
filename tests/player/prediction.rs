//! Client-side prediction of a character over a bad network, and with a client that cheats.

use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use marquee_input::{Button, InputEvent};
use marquee_replication::{ClientStatus, Conditions};
use marquee_session::{Session, Setup, TICK};
use marquee_ui::Viewport;
use marquee_world::{MoveInput, Seconds};

use crate::process::TIMEOUT;

use crate::serving::Served;

const FLOOR: &str = "
    local function part(prefab, position, size)
        local part = Instance.new(prefab, World)
        part.Position, part.Size = position, size
        return part
    end
    part('SpawnLocation', Vector3.new(0, -0.5, 0), Vector3.new(900, 1, 900))";

/// An obstacle course. Its plate teleports a character sideways, which the client cannot predict.
const COURSE: &str = "
    local plate = part('Part', Vector3.new(0, 0, -4), Vector3.new(9, 0.05, 0.2))
    plate.CanCollide = false
    plate.Touched:Once(function(character) character.Position += Vector3.new(10, 0, 0) end)
    part('Part', Vector3.new(0, 2, -8.5), Vector3.new(90, 4, 1))

    function Update()
        for _, player in Players.All() do player.attr.at = player.Character.Position end
    end";

const CLIENT: &str = "function Update()
    local me = Players.LocalPlayer
    Window.Title = `{me.Character.Position}, {me.attr.at or Vector3.zero}`
end";

/// Runs one frame in real time. Returns the character's predicted position and the server's last one.
fn frame(session: &mut Session, input: &[InputEvent]) -> [Vec3; 2] {
    let started = Instant::now();
    session.step(input);
    std::thread::sleep(Duration::from_secs_f64(TICK.0).saturating_sub(started.elapsed()));

    let title = session.client().window().title;
    let numbers: Vec<f32> = title
        .split(", ")
        .map(|number| number.parse().unwrap())
        .collect();
    [0, 3].map(|first| Vec3::from_slice(&numbers[first..]))
}

fn await_place(session: &mut Session, is_there: impl Fn([Vec3; 2]) -> bool) -> [Vec3; 2] {
    let began = Instant::now();
    loop {
        let places = frame(session, &[]);
        if is_there(places) {
            return places;
        }
        assert!(began.elapsed() < TIMEOUT, "it is still at {places:?}");
    }
}

#[test]
fn with_delay_and_loss_a_character_answers_at_once_and_ends_where_the_server_says() {
    let served = Served::new(&[
        ("a.server.lua", &format!("{FLOOR} {COURSE}")),
        ("a.client.lua", CLIENT),
    ]);
    let link = Conditions {
        latency: Seconds(0.1),
        loss: 0.05,
        ..Conditions::default()
    };
    let relay = served.relay(link);

    let viewport = Viewport {
        size: Vec2::new(640.0, 480.0),
        scale: 1.0,
    };
    let joined = served.joined(&relay.address.to_string(), "Ada");
    let mut session = Session::join(joined, Setup::new(marquee_native::host(), viewport)).unwrap();
    let [start, _] = await_place(&mut session, |[own, servers]| own == servers);

    let forward = Button::named("W").unwrap();
    let [own, servers] = frame(&mut session, &[InputEvent::Down(forward)]);
    assert!(
        own.abs_diff_eq(start + Vec3::NEG_Z * 5.0 / 60.0, 1e-3),
        "{own}"
    );
    assert_eq!(servers, start);

    await_place(&mut session, |[_, servers]| servers.z < -7.6);
    frame(&mut session, &[InputEvent::Up(forward)]);
    let [end, _] = await_place(&mut session, |[own, servers]| own == servers);

    assert!(
        end.abs_diff_eq(Vec3::new(10.0, 0.92, -8.0 + 0.37), 0.03),
        "{end}"
    );
    assert!(relay.packets_dropped() > 0 && session.error_count() == 0);
}

#[test]
fn a_flood_of_move_inputs_walks_no_faster() {
    let timer = "Players.PlayerAdded:Connect(function(player)
        local joined = game.Time
        repeat task.wait() until player.Character.Position.X > 10
        print('took', game.Time - joined)
    end)";
    let served = Served::new(&[("a.server.lua", &format!("{FLOOR} {timer}"))]);
    let mut link = served.joined(&served.address, "Hare").link;

    for _ in 0..250 {
        (0..10).for_each(|_| link.send_move_input(MoveInput::new(Vec2::X, false)));
        link.report(ClientStatus::default(), TICK);
        std::thread::sleep(Duration::from_millis(10));
    }

    let line = served.server.await_line("took");
    let seconds: f32 = line.split_whitespace().last().unwrap().parse().unwrap();
    assert!(seconds > 10.0 / 5.0 - 0.05, "{line}");
}
