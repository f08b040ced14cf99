//! Mesh loading. The test host runs load jobs only when a test says so or the engine blocks on them.

use std::rc::Rc;
use std::time::Duration;

use glam::Vec2;
use marquee_assets::{DeferredJobs, JobRunner};
use marquee_content::{Files, GamePath};
use marquee_draw::Pass;
use marquee_session::{Game, Host, Log, Mode, Session, Setup};
use marquee_ui::Viewport;
use marquee_world::Clock;

use crate::title;

/// One triangle: (0, 0, 0), (0, 0, 1) and (1, 1, 0). It faces up and towards −X.
const RAMP: &str = r#"{
    "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
    "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1] }],
    "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": "ramp.bin", "byteLength": 36 }]
}"#;

/// Stretched to 10 m about the origin, the ramp's surface is where y = x.
const MAKE_RAMP: &str = "
    local ramp = Instance.new('Part', World)
    ramp.Size, ramp.Mesh = Vector3.one * 10, 'ramp.gltf'";

fn start(file: &str, script: &str) -> (Session, Rc<DeferredJobs>) {
    let corners = [0.0_f32, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0].map(f32::to_le_bytes);
    let script = format!("{MAKE_RAMP} {script}");

    let mut files = Files::default();
    for (path, bytes) in [
        ("ramp.gltf", RAMP.as_bytes()),
        ("ramp.bin", corners.as_flattened()),
        (file, script.as_bytes()),
        (
            "title.client.lua",
            b"function Update() Window.Title = `{World.attr.answer}` end",
        ),
    ] {
        files.insert(GamePath::parse(path).unwrap(), bytes);
    }

    let jobs = Rc::new(DeferredJobs::default());
    let host = Host::single_threaded(jobs.clone(), Clock(|| Duration::ZERO));
    let setup = Setup::new(
        host,
        Viewport {
            size: Vec2::splat(100.0),
            scale: 1.0,
        },
    );
    let session = Session::start(&Game::new("Game", files), Log::default(), Mode::Play, setup);

    (session.unwrap(), jobs)
}

fn parts_drawn(session: &mut Session) -> usize {
    let picture = session.step(&[]).picture;
    let draws = picture.passes.iter().map(|pass| match pass {
        Pass::World { view, .. } => view.list.opaque.len(),
        _ => 0,
    });

    draws.sum()
}

#[test]
fn no_frame_reads_a_mesh_and_the_first_after_its_job_draws_it() {
    let (mut session, jobs) = start("a.server.lua", "");
    for _ in 0..5 {
        assert_eq!(parts_drawn(&mut session), 0);
    }

    while jobs.run_one() {}
    assert_eq!(parts_drawn(&mut session), 1);
}

#[test]
fn a_ray_hits_the_triangles_of_a_mesh_that_no_job_has_read() {
    const SCRIPT: &str = "
        local function drop(x, z)
            local hit = Physics.Raycast(Vector3.new(x, 4, z), Vector3.new(0, -20, 0))
            return hit and math.round(hit.Position.Y)
        end
        World.attr.answer = `{drop(-2, -3)} {drop(3, 3)}`";

    for file in ["a.server.lua", "a.client.lua"] {
        let (mut session, _jobs) = start(file, SCRIPT);
        session.step(&[]);

        assert_eq!(title(&session), "-2 nil", "{file}");
    }
}

#[test]
fn a_loose_part_lands_on_the_triangles_of_a_mesh_that_no_job_has_read() {
    let (mut session, _jobs) = start(
        "a.server.lua",
        "local ball = Instance.new('Part', World)
        ball.Position, ball.Size, ball.Anchored = Vector3.new(-2, 20, -3), Vector3.one / 10, false
        ball.Touched:Once(function() World.attr.answer = math.round(ball.Position.Y) end)",
    );

    for _ in 0..180 {
        session.step(&[]);
    }
    assert_eq!(title(&session), "-2");
}

#[test]
fn a_loaded_mesh_that_is_resized_goes_on_blocking_the_camera() {
    let (mut session, jobs) = start(
        "a.client.lua",
        "local subject = Instance.new('Part', World)
        subject.Position, subject.Size = Vector3.new(-2, 2, -3), Vector3.one / 10
        World.Camera.Subject, World.Camera.OrbitDistance = subject, 20
        World.Camera.Orientation = Vector3.new(80, 0, 0)
        function Update()
            ramp.Size += if game.Time > 1 then Vector3.one / 1000 else Vector3.zero
            World.attr.answer = World.Camera.Position.Y > -2
        end",
    );

    for frame in 0..180 {
        session.step(&[]);
        while frame < 30 && jobs.run_one() {}
    }
    assert_eq!(title(&session), "true");
}
