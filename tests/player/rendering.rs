//! Pixel tests of the real renderer: glyphs against a reference raster, and a screen
//! after atlas eviction.

use std::io::Cursor;

use glam::Vec2;
use image::{ImageFormat, Rgba, RgbaImage};
use marquee_content::{Files, GamePath};
use marquee_render::Offscreen;
use marquee_session::{Game, Log, Mode, Session, Setup};
use marquee_ui::Viewport;
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder, Tag};

use crate::process::{ends_with, game, player, project};

/// The reference raster's supersampling factor on each axis.
const SUPERSAMPLING: u32 = 4;

fn start(script: &str, assets: &[(String, Vec<u8>)], size: Vec2) -> Session {
    let mut files = Files::default();
    files.insert(GamePath::parse("a.client.lua").unwrap(), script.as_bytes());
    for (path, bytes) in assets {
        files.insert(GamePath::parse(path).unwrap(), bytes);
    }

    Session::start(
        &Game::new("Game", files),
        Log::default(),
        Mode::Play,
        Setup::new(marquee_native::host(), Viewport { size, scale: 1.0 }),
    )
    .unwrap()
}

fn next_picture(session: &mut Session, offscreen: &mut Offscreen) -> RgbaImage {
    session.step(&[]);
    let frame = session.client_mut().finish_picture();

    offscreen
        .paint(&frame, session.client().viewport().physical_size())
        .unwrap()
}

fn read(path: &str) -> Vec<u8> {
    std::fs::read(project().join(path)).unwrap()
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// A reference raster of a glyph: its coverage of each pixel of a square, set in a
/// line `side` pixels high.
fn raster(face: &Face, character: char, size: u32, side: u32) -> Vec<f32> {
    let mut pen = Pen(PathBuilder::new());
    face.outline_glyph(face.glyph_index(character).unwrap(), &mut pen)
        .unwrap();

    let scale = size as f32 / f32::from(face.units_per_em());
    let baseline =
        ((side as f32 + f32::from(face.ascender() + face.descender()) * scale) / 2.0).round();
    let place = Transform::from_row(scale, 0.0, 0.0, -scale, (size / 4) as f32, baseline)
        .post_scale(SUPERSAMPLING as f32, SUPERSAMPLING as f32);

    let mut mask = Mask::new(side * SUPERSAMPLING, side * SUPERSAMPLING).unwrap();
    mask.fill_path(&pen.0.finish().unwrap(), FillRule::Winding, true, place);

    let mut shares = vec![0.0; (side * side) as usize];
    for (index, &sample) in (0..).zip(mask.data()).filter(|(_, sample)| **sample > 0) {
        let (x, y) = (
            index % mask.width() / SUPERSAMPLING,
            index / mask.width() / SUPERSAMPLING,
        );
        shares[(y * side + x) as usize] +=
            f32::from(sample) / 255.0 / (SUPERSAMPLING * SUPERSAMPLING) as f32;
    }
    shares
}

#[test]
fn glyphs_match_a_plain_raster_of_their_outlines() {
    let mut offscreen = Offscreen::new().unwrap();
    let fonts = [
        (
            "player/engine/text/fonts/Inter-Regular.otf",
            false,
            "Ag&4@j_ï",
        ),
        ("tests/text/fonts/variable.ttf", false, "#$&+4ARf"),
        ("tests/text/fonts/variable.ttf", true, "#$&+4ARf"),
        ("tests/text/fonts/chinese.ttf", false, "中文龍鬱"),
    ];

    for ((path, is_bold, text), size) in fonts
        .into_iter()
        .flat_map(|font| [12, 32, 256].map(|size| (font, size)))
    {
        let (file, side) = (read(path), size * 3 / 2);
        let mut face = Face::parse(&file, 0).unwrap();
        face.set_variation(
            Tag::from_bytes(b"wght"),
            if is_bold { 700.0 } else { 400.0 },
        );

        let script = format!(
            "local x = {size} // 4
            for _, code in utf8.codes('{text}') do
                local label = Instance.new('TextLabel', screen)
                label.Text, label.Font, label.Bold, label.TextColor3 = utf8.char(code), 'a.ttf', {is_bold}, Vector3.one
                label.TextSize, label.LineHeight, label.Position = {size}, 1.5, Vector2.new(x, 0)
                x += {side}
            end"
        );
        let mut session = start(
            &script,
            &[("a.ttf".into(), file.clone())],
            Vec2::new(8.0, 1.0) * side as f32,
        );
        let picture = next_picture(&mut session, &mut offscreen);

        for (place, character) in (0..).zip(text.chars()) {
            let expected = raster(&face, character, size, side);
            let errors = (0..).zip(&expected).map(|(index, share)| {
                (f32::from(picture[(place * side + index % side, index / side)][0]) / 255.0 - share)
                    .abs()
            });
            let (total, worst) = errors.fold((0.0, 0.0_f32), |(total, worst), error| {
                (total + error, worst.max(error))
            });

            let share_wrong = total / expected.iter().sum::<f32>();
            // A corner may be a fraction of a texel out, and at 256 px a texel is nearly three pixels.
            let (most_wrong, most_in_one_pixel) = if size == 256 {
                (0.015, 0.9)
            } else {
                (0.07, 0.45)
            };
            assert!(
                share_wrong < most_wrong && worst < most_in_one_pixel,
                "{path}, {character} at {size}: {share_wrong} of its ink is wrong, and one pixel by {worst}"
            );
        }
    }
}

#[test]
fn a_screen_has_the_same_pixels_after_the_atlas_has_evicted() {
    const IMAGES: u8 = 60;
    const SCRIPT: &str = "
        local label, card, frames = Instance.new('TextLabel', screen), Instance.new('ImageLabel', screen), 0
        label.TextSize, card.Position, card.Size = 40, Vector2.new(0, 60), Vector2.new(512, 512)

        function Update()
            card.Image = `{frames % 60}.png`
            label.Text = if frames % 60 == 0 then 'Kept é 中文 😀' else 'Kept é'
            frames += 1
        end";

    let mut assets = ["chinese", "emoji"]
        .map(|name| {
            (
                format!("{name}.ttf"),
                read(&format!("tests/text/fonts/{name}.ttf")),
            )
        })
        .to_vec();
    for shade in 0..IMAGES {
        let mut png = Cursor::new(Vec::new());
        RgbaImage::from_pixel(512, 512, Rgba([shade, 0, 255, 255]))
            .write_to(&mut png, ImageFormat::Png)
            .unwrap();
        assets.push((format!("{shade}.png"), png.into_inner()));
    }

    let (mut session, mut offscreen) = (
        start(SCRIPT, &assets, Vec2::new(320.0, 80.0)),
        Offscreen::new().unwrap(),
    );
    let first = next_picture(&mut session, &mut offscreen);
    let start_of =
        |picture: &RgbaImage| image::imageops::crop_imm(picture, 0, 0, 120, 60).to_image();

    for shade in 1..IMAGES {
        let picture = next_picture(&mut session, &mut offscreen);
        assert_eq!(picture[(9, 70)], Rgba([shade, 0, 255, 255]));
        assert!(start_of(&picture) == start_of(&first), "frame {shade}");

        // With no eviction, the images alone would come to 15 pages.
        let frame = session.client().picture();
        assert!(frame.overlays().next().unwrap().atlas.page_count() <= 9);
    }
    assert!(next_picture(&mut session, &mut offscreen) == first);
}

#[test]
fn a_frame_never_waits_for_a_new_glyph_and_a_later_one_has_it() {
    let font = [("a.ttf".into(), read("tests/text/fonts/chinese.ttf"))];
    let mut session = start(
        "Instance.new('TextLabel', screen).Text = 'ab中文字'",
        &font,
        Vec2::splat(100.0),
    );
    let mut next_count = || {
        let frame = session.step(&[]).picture;
        frame.overlays().next().unwrap().list.quads.len()
    };

    assert_eq!(next_count(), 2);

    let began = std::time::Instant::now();
    while next_count() < 5 {
        assert!(began.elapsed() < crate::process::TIMEOUT);
        std::thread::yield_now();
    }
}

#[test]
fn an_image_too_wide_for_the_gpu_is_scaled_down_up_to_65535_pixels() {
    const CASE: &str = "test.case('wide', function()
        test.resize(64, 64)
        local node = Instance.new('ImageLabel', screen)
        node.Size, node.Image = UDim2.fromScale(1, 1), '65535.png'
        test.near(test.pixel(32, 32), Color3.new(0, 1, 0))

        node.Image = '65536.png'
        test.step()
        assert(test.pixel(32, 32).G < 0.5 and string.find(test.log(), 'than 65,535 px', 1, true))
    end)";
    let strip = |width| {
        let mut png = Cursor::new(Vec::new());
        RgbaImage::from_pixel(width, 2, Rgba([0, 255, 0, 255]))
            .write_to(&mut png, ImageFormat::Png)
            .unwrap();
        png.into_inner()
    };

    let files = [
        ("a.test.lua", CASE.into()),
        ("65535.png", strip(65_535)),
        ("65536.png", strip(65_536)),
    ];
    ends_with(0, &mut player(&game(&files), "test ."));
}

/// A wall of 100 by 100 parts that fills the window. `change` runs on every frame, with `frames` counting.
fn wall_of_parts(change: &str) -> Session {
    let script = format!(
        "local parts, frames = {{}}, 0
        for index = 0, 9999 do
            local part = Instance.new('Part', World)
            part.Position = Vector3.new(index % 100 - 49.5, index // 100 - 49.5, 0)
            part.Color = Color3.new(index % 3 / 2, index % 5 / 4, 1)
            table.insert(parts, part)
        end
        World.Camera.Position, World.Camera.Orientation = Vector3.new(0, 0, 80), Vector3.zero
        function Update() frames += 1 {change} end"
    );

    start(&script, &[], Vec2::splat(128.0))
}

#[test]
fn only_the_parts_that_change_are_uploaded() {
    for (change, expected) in [
        ("parts[5050].Position += Vector3.new(0, 0, 9)", 1),
        (
            "parts[1].Color = Color3.new(1 / frames, 0, 0) parts[9000].Size *= 3",
            2,
        ),
        ("World.Camera.Position += Vector3.new(9, 0, 0)", 0),
    ] {
        let (mut session, mut offscreen) = (wall_of_parts(change), Offscreen::new().unwrap());
        let first = next_picture(&mut session, &mut offscreen);
        assert_eq!(offscreen.instances_uploaded(), 10_000);

        let (frame, size) = (session.step(&[]).picture, first.dimensions().into());
        let second = offscreen.paint(&frame, size).unwrap();
        assert_eq!(offscreen.instances_uploaded(), expected, "{change}");

        let from_nothing = Offscreen::new().unwrap().paint(&frame, size).unwrap();
        assert!(second != first && second == from_nothing, "{change}");
    }
}

#[test]
fn random_changes_to_parts_draw_as_the_same_world_built_afresh_does() {
    const SCRIPT: &str = "
        local parts, frames = {}, 0
        local function edit()
            local index, roll = math.random(40), math.random(8)
            local part = parts[index] or Instance.new('Part', World)
            parts[index] = part
            if roll <= 4 then
                part.Position = Vector3.new(math.random() - 0.5, math.random() - 0.5, math.random() - 0.7) * 50
            elseif roll == 5 then
                part.Transparency = math.random(0, 4) / 4
            elseif roll == 6 then
                part.Shape = math.random(0, 2)
            elseif roll == 7 then
                part.Size = Vector3.one * (0.5 + 5 * math.random())
            else
                part:Destroy()
                parts[index] = nil
            end
        end
        local function scatter()
            for _, part in parts do
                if part.Position == Vector3.zero then part.Position = Vector3.new(math.random() * 9, 0, -99) end
            end
        end
        local function step() edit() scatter() end
        for _ = 1, STEPS_AT_ONCE do step() end
        function Update() frames += 1 if frames > 1 then step() end end";

    for seed in marquee_chance::rounds(3) {
        let begin = |steps: u32| {
            let script = SCRIPT.replace("STEPS_AT_ONCE", &steps.to_string());
            start(
                &format!("math.randomseed({seed}) {script}"),
                &[],
                Vec2::splat(96.0),
            )
        };
        let (mut session, mut offscreen) = (begin(100), Offscreen::new().unwrap());
        let mut other = Offscreen::new().unwrap();

        for steps in 100..125 {
            let picture = next_picture(&mut session, &mut offscreen);
            let fresh = next_picture(&mut begin(steps), &mut other);

            // Where one part half covers another's pixel, a software driver's shade depends on which it drew first.
            let gaps = (picture.pixels().zip(fresh.pixels()))
                .filter_map(|(a, b)| (0..3).map(|channel| a[channel].abs_diff(b[channel])).max());
            let gaps: Vec<_> = gaps.filter(|&gap| gap > 0).collect();
            assert!(
                gaps.len() <= 3 && gaps.iter().all(|&gap| gap <= 24),
                "seed {seed}, step {steps}: {gaps:?}"
            );
        }
    }
}

#[test]
fn a_group_or_a_blur_is_drawn_again_only_when_it_changes() {
    for (change, expected) in [
        ("aside.BackgroundColor3 = Color3.new(1 / frames, 0, 0)", 0),
        ("group.GroupOpacity = 0.9 / frames", 0),
        ("inside.Rotation = frames * 10", 1),
        ("behind.Position = Vector2.new(frames, 64)", 1),
        ("glass.BackdropBlur = frames * 3", 1),
    ] {
        let script = format!("local function box(parent, x, y)
            local node = Instance.new('Frame', parent)
            node.Position, node.Size, node.BackgroundColor3 = Vector2.new(x, y), Vector2.new(30, 30), Color3.new(0, 1, 0)
            return node
        end
        local group, aside, behind, glass = box(screen, 0, 0), box(screen, 90, 0), box(screen, 0, 64), box(screen, 20, 80)
        local inside, frames = box(group, 10, 10), 0
        group.GroupOpacity, glass.BackdropBlur, glass.BackgroundTransparency = 0.5, 4, 1
        function Update() frames += 1 {change} end");
        let (mut session, mut offscreen) = (
            start(&script, &[], Vec2::splat(128.0)),
            Offscreen::new().unwrap(),
        );
        let first = next_picture(&mut session, &mut offscreen);
        assert_eq!(offscreen.effects_drawn(), 2);

        let (frame, size) = (session.step(&[]).picture, first.dimensions().into());
        let second = offscreen.paint(&frame, size).unwrap();
        assert_eq!(offscreen.effects_drawn(), expected, "{change}");

        let from_nothing = Offscreen::new().unwrap().paint(&frame, size).unwrap();
        assert!(second != first && second == from_nothing, "{change}");
    }
}
