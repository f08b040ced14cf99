//! What a frame costs once a game has settled, in allocations and in quads to upload.

use glam::Vec2;
use marquee_content::{Files, GamePath};
use marquee_input::InputEvent;
use marquee_session::{Game, Log, Mode, Session, Setup};
use marquee_ui::Viewport;

const SCENE: &str = "
    local list = Instance.new('ScrollingFrame', screen)
    list.Size, list.Axis = UDim2.fromOffset(400, 300), 'Vertical'
    local plates = {}
    for index = 1, 200 do
        local row = Instance.new('Frame', list)
        row.Size, row.Axis, row.SizeModeX = UDim2.fromOffset(0, 20), 'Horizontal', 'Grow'
        local label = Instance.new('TextLabel', row)
        label.Text, label.TextStrokeWidth, label.SizeModeX = 'Row', 1, 'Grow'
        plates[index] = Instance.new('Frame', row)
        plates[index].Size = UDim2.fromOffset(10, 10)
    end
    local isOdd = false";

/// A warmed-up session that runs the Luau `change` on each frame, with `isOdd` alternating.
fn settled(change: &str) -> Session {
    let mut files = Files::default();
    let source = format!("{SCENE} function Update() isOdd = not isOdd {change} end");
    files.insert(GamePath::parse("a.client.lua").unwrap(), source.as_bytes());

    let viewport = Viewport {
        size: Vec2::new(640.0, 480.0),
        scale: 1.0,
    };
    let game = Game::new("steady", files);
    let mut session = Session::start(
        &game,
        Log::default(),
        Mode::Test,
        Setup::new(marquee_native::host(), viewport),
    )
    .unwrap();

    for _ in 0..10 {
        session.step(&[InputEvent::PointerMoved(Vec2::splat(50.0))]);
    }
    assert_eq!(session.error_count(), 0);
    session
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for change in [
        "",
        "plates[3].BackgroundColor3 = Color3.new(if isOdd then 1 else 0, 0, 0)",
        "plates[3].SizeModeY = if isOdd then 'Grow' else 'Fixed'",
        "list.Size = UDim2.fromOffset(if isOdd then 300 else 400, 300)",
        "list.CanvasPosition = Vector2.new(0, if isOdd then 333 else 0)",
        "task.cancel(task.delay(3600, print))",
        "task.spawn(function() Signal.new():Wait() end)",
        "list:FindFirstChild('Missing')",
    ] {
        let mut session = settled(change);
        let mut measure = |frames| -> Vec<_> {
            (0..frames)
                .map(|_| allocation_counter::measure(|| drop(session.step(&[]))))
                .collect()
        };
        measure(3000);
        let frames = measure(3000);

        // A few frames allocate: Luau's heap takes a new page, or the server sends the time. All is given back.
        let allocating = frames.iter().filter(|frame| frame.count_total > 0).count();
        let kept: i64 = frames.iter().map(|frame| frame.bytes_current).sum();
        assert!(
            allocating <= frames.len() / 4,
            "{change}: {allocating} frames"
        );
        assert!(kept < 1 << 20, "{change}: {kept} bytes");
    }
}

#[test]
fn only_the_quads_that_differ_are_uploaded() {
    let mut session = settled("plates[3].Size = UDim2.fromOffset(10, if isOdd then 12 else 10)");
    let picture = session.step(&[]).picture;
    let changed = picture.overlays().next().unwrap().list.changed.len();
    assert_eq!(changed, 1);

    let mut session = settled("plates[150].Size = UDim2.fromOffset(10, if isOdd then 12 else 10)");
    let before = session.client().picture().id();
    assert_eq!(
        session.step(&[]).picture.id(),
        before,
        "a change out of sight"
    );
}
