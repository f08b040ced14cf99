//! Random use of the script API, and random damage to each kind of file that the player reads.

use std::path::Path;
use std::process::Command;

use marquee_chance::{Rng, damage, rounds};

use crate::process::{ends_with, game, player, project};
use crate::serving::Served;

const RUN: &str = "--headless --frames 2";
const SHEET: &str = "stdlib/templates/platformer/assets/hero.aseprite";

fn read(path: &str) -> Vec<u8> {
    std::fs::read(project().join(path)).expect(path)
}

/// Runs the command, which may report an error but must not crash. Returns its output.
#[track_caller]
fn assert_survives(command: &mut Command, what: &str) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();

    assert!(
        matches!(output.status.code(), Some(0 | 1)) && !said.contains("panicked"),
        "{what}: {}\n{said}",
        output.status
    );
    said
}

#[test]
fn random_calls_input_and_reloads_leave_a_sound_game() {
    let types = ends_with(0, &mut player(project(), "types")).stdout;
    let seeds: String = rounds(3).map(|seed| format!("{seed},")).collect();

    let mut files = vec![
        ("definitions.lua", format!("return [==[{types}]==]").into()),
        ("rounds.lua", format!("return {{ {seeds} }}").into()),
    ];
    for name in ["api.test.lua", "catalogue.lua", "monkey.lua", "values.lua"] {
        files.push((name, read(&format!("tests/fuzz/{name}"))));
    }
    for name in ["level.tmx", "level.ldtk", "ripple.wgsl"] {
        files.push((name, read(&format!("tests/fuzz/samples/{name}"))));
    }
    files.push(("quarters.png", read("tests/api/assets/quarters.png")));
    files.push(("hero.aseprite", read(SHEET)));
    files.push(("robot.glb", read("examples/world3d/assets/robot.glb")));
    for name in ["assets/quarters.png", "assets/tone.ogg"] {
        files.push((name, read(&format!("tests/api/{name}"))));
    }

    ends_with(0, &mut player(&game(&files), "test ."));
}

/// Runs games that each hold many damaged copies of a file. `usage` is Luau that uses the copy at `path`.
fn use_damaged_copies(sample: &str, folder: &str, usage: &str) {
    const AT_ONCE: u64 = 40;
    let (sound, (_, extension)) = (read(sample), sample.rsplit_once('.').unwrap());
    // A whole round may pass with no error, since a WAV with damaged samples is still valid.
    let mut was_any_refused = false;

    for round in rounds(1) {
        let mut random = Rng::with_seed(round);
        let paths: Vec<_> = (0..AT_ONCE)
            .map(|name| format!("{folder}/{name}.{extension}"))
            .collect();
        let case = format!(
            "test.case('damaged', function()
                test.resize(64, 64)
                for name = 0, {AT_ONCE} - 1 do
                    local path, node = `{folder}/{{name}}.{extension}`, Instance.new('Part')
                    pcall(function() {usage} end)
                    test.step(2)
                    node:Destroy()
                end
            end)"
        );

        let mut files: Vec<_> = (paths.iter())
            .map(|path| (path.as_str(), damage(&sound, &mut random)))
            .collect();
        files.push(("a.test.lua", case.into()));
        // The picture that the JSON sheet names.
        files.push(("assets/coin.png", read("examples/world2d/assets/coin.png")));

        let what = format!("{sample}, from {round}");
        let said = assert_survives(&mut player(&game(&files), "test ."), &what);
        assert!(said.contains(" passed, "), "{what}: {said}");
        was_any_refused |= said.contains(&format!(".{extension}"));
    }
    assert!(was_any_refused, "{sample}: none was read");
}

#[test]
fn random_damage_to_an_asset_crashes_nothing() {
    let image = "node.Parent, node.Size, node.Image = screen, UDim2.fromScale(1, 1), path";
    let font = "node.Parent, node.Font, node.Text = screen, path, 'AB fi ب😀'";
    let mesh = "node.Parent, node.Mesh = World, path Physics.Raycast(Vector3.new(0, 0, 5), Vector3.new(0, 0, -9))";

    let model = "node = Instance.new('Group', World) node.Mesh, node.Anchored = path, false Instance.new('Part', node).Bone = 'Head'
        pcall(function() node:PlayAnimation(node:GetAnimations()[4], 0.1) end) test.step(3) test.pixel(1, 1)";

    for (sample, usage) in [
        ("tests/api/assets/quarters.png", image),
        ("tests/api/assets/quarters.jpg", image),
        ("tests/api/assets/quarters.webp", image),
        ("tests/api/assets/tone.ogg", "Sound.Play(path)"),
        ("tests/stdlib/assets/blip.wav", "Sound.Play(path)"),
        ("player/engine/audio/fixtures/tone.mp3", "Sound.Play(path)"),
        ("player/engine/audio/fixtures/tone.flac", "Sound.Play(path)"),
        ("player/engine/audio/fixtures/aac.m4a", "Sound.Play(path)"),
        (
            "player/engine/audio/fixtures/vorbis.webm",
            "Sound.Play(path)",
        ),
        ("tests/text/fonts/variable.ttf", font),
        ("tests/text/fonts/layers.ttf", font),
        ("tests/text/fonts/emoji.ttf", font),
        ("tests/fuzz/samples/pair.gltf", mesh),
        ("tests/fuzz/samples/pair.glb", mesh),
        ("examples/world3d/assets/robot.glb", model),
    ] {
        use_damaged_copies(sample, "assets", usage);
    }
}

#[test]
fn random_damage_to_a_map_a_sheet_or_a_shader_crashes_nothing() {
    let map = "node = Instance.new('TileMap', World2D) print(pcall(function() node.Map = path end))
        Physics2D.Raycast(Vector2.new(2, -9), Vector2.new(3, 40))";
    let sheet = "node = Instance.new('Sprite', World2D) node.Image = path node:PlayAnimation(node:GetAnimations()[1])";
    let shader = "node = Instance.new('Sprite', World2D) node.Size, node.Shader = Vector2.one * 9, path test.pixel(1, 1)";

    for (sample, usage) in [
        ("tests/fuzz/samples/level.tmx", map),
        ("tests/fuzz/samples/level.ldtk", map),
        ("tests/fuzz/samples/level.tmj", map),
        (SHEET, sheet),
        ("examples/world2d/assets/coin.json", sheet),
        ("tests/fuzz/samples/ripple.wgsl", shader),
    ] {
        use_damaged_copies(sample, "assets", usage);
    }
}

#[test]
fn random_damage_to_a_prefab_a_theme_or_a_module_crashes_nothing() {
    let prefab = "node.Parent = screen Prefabs.Spawn(`{name}`).Parent = node";
    let theme = "node.Parent, node.Theme = screen, `{name}` Instance.new('TextButton', node)";

    use_damaged_copies("examples/hud/scenes/main.ron", "prefabs", prefab);
    use_damaged_copies("tests/fuzz/samples/theme.ron", "themes", theme);
    for sample in [
        "games/lanterns/rules.lua",
        "examples/world2d/assets/hero.json",
        "games/hushwood/game.toml",
        "examples/translation/locales.csv",
    ] {
        use_damaged_copies(sample, "lib", "print(pcall(require, `./{path}`))");
    }
}

/// Each damaged copy is put at `path` in a folder of its own, for `start` to run the player there.
fn start_with_damaged_copies(sample: &str, path: &str, start: impl Fn(&Path) -> Command) {
    const SCRIPT: &str =
        "Store.Set('a', Store.Keys('')) for _, key in Store.Keys('') do Store.Get(key) end
        Instance.new('TextLabel', screen).Text = 'title'";
    let sound = read(sample);

    for round in rounds(12) {
        let damaged = damage(&sound, &mut Rng::with_seed(round));
        let folder = game(&[("game/a.client.lua", SCRIPT.into()), (path, damaged)]);
        assert_survives(
            &mut start(folder.path()),
            &format!("{sample}, from {round}"),
        );
    }
}

#[test]
fn random_damage_to_a_file_that_is_read_at_launch_crashes_nothing() {
    let launch = |folder: &Path| player(folder, &format!("game {RUN} --data data"));

    for (sample, path) in [
        ("games/hushwood/game.toml", "game/game.toml"),
        ("examples/translation/locales.csv", "game/locales.csv"),
        (
            "tests/fuzz/samples/settings.toml",
            "data/unnamed/settings.toml",
        ),
        (
            "player/engine/store/tests/format-1.sqlite",
            "data/unnamed/client.sqlite",
        ),
        ("tests/player/fixtures/format-1.key", "data/player.key"),
    ] {
        start_with_damaged_copies(sample, path, launch);
    }
    for name in ["format-1.zip", "format-1.exe"] {
        let launch = |folder: &Path| player(folder, &format!("{name} {RUN}"));
        start_with_damaged_copies(&format!("tests/player/fixtures/{name}"), name, launch);
    }
}

#[test]
fn random_damage_to_a_pin_crashes_nothing() {
    let served = Served::new(&[("a.client.lua", "")]);
    let path = format!("Ada/pins/{}.pin", served.address.replace(':', "_"));

    start_with_damaged_copies("tests/player/fixtures/format-1.pin", &path, |folder| {
        crate::serving::join(folder, &served.address, "Ada", "--frames 1")
    });
}
