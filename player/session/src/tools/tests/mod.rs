//! The inspector and the editor, driven by simulated input. These are unit tests since only the session
//! can see where the shell's nodes are.

mod debugging;
mod editing;
mod inspecting;
mod parts;
mod pasting;
mod pictures;
mod saving;
mod sprites;

use glam::Vec2;
use marquee_bindings::Scripts;
use marquee_content::{Files, GamePath};
use marquee_input::{Button, InputEvent};
use marquee_ui::Viewport;
use marquee_world::{Scalar, Token};
use tempfile::TempDir;

use crate::{Game, Log, Mode, Session, Setup};

const VIEWPORT: Viewport = Viewport {
    size: Vec2::new(1280.0, 720.0),
    scale: 1.0,
};
const MAIN: &str = "scenes/main.ron";

/// Luau helpers for the tests. `find` returns the last visible node with the given name or text.
const PRELUDE: &str = "
    local function find(name)
        local found
        for _, top in { screen, game.Overlay } do
            for _, node in top:GetDescendants() do
                if (node.Name == name or node:HasComponent('UITextSource') and node.Text == name) and node.AbsoluteSize ~= Vector2.zero then
                    found = if found and found.Name == name and node.Name ~= name then found else node
                end
            end
        end
        return found
    end
    local function centre(name)
        local node = find(name) or error('nothing shows that is named ' .. name)
        return node:ToWindow(node.AbsoluteSize / 2)
    end ";

struct ToolHarness {
    session: Session,
    folder: TempDir,
}

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, content) in files {
        let file = folder.path().join(path);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, content).unwrap();
    }
    folder
}

fn evaluate(scripts: &mut Scripts, source: &str) -> Option<Scalar> {
    let beside = GamePath::parse("test.lua").unwrap();
    let results = scripts.run_source("test", &beside, &format!("{PRELUDE}{source}"), &[]);

    match results.unwrap().first()?.0.first()? {
        Token::Scalar(scalar) => Some(scalar.clone()),
        _ => panic!("{source} gave a table"),
    }
}

fn as_text(value: Option<Scalar>) -> String {
    match value {
        Some(Scalar::String(bytes)) => String::from_utf8(bytes.to_vec()).unwrap(),
        other => panic!("expected text, got {other:?}"),
    }
}

fn as_point(value: Option<Scalar>) -> Vec2 {
    match value {
        Some(Scalar::Vector(point)) => point.truncate(),
        other => panic!("expected a point, got {other:?}"),
    }
}

impl ToolHarness {
    fn edit(scene: &str) -> Self {
        Self::edit_in(folder_of(&[(MAIN, scene.as_bytes())]), MAIN)
    }

    fn edit_in(folder: TempDir, path: &str) -> Self {
        let game = Game::new("game", Files::from_folder(folder.path()).unwrap());
        let setup = Setup {
            saves: Some(folder.path().join(".data")),
            ..Setup::new(marquee_native::host(), VIEWPORT)
        };

        let session = Session::edit(
            &game,
            folder.path().into(),
            GamePath::parse(path).unwrap(),
            setup,
        );
        Self::settled(session.unwrap(), folder)
    }

    fn play(folder: TempDir) -> Self {
        let game = Game::new("game", Files::from_folder(folder.path()).unwrap());
        let setup = Setup {
            may_inspect: true,
            ..Setup::new(marquee_native::host(), VIEWPORT)
        };
        Self::settled(
            Session::start(&game, Log::with_transcript(), Mode::Play, setup).unwrap(),
            folder,
        )
    }

    fn settled(session: Session, folder: TempDir) -> Self {
        let mut desk = Self { session, folder };
        desk.wait(3);
        desk
    }

    /// Stops the editor as a kill would, with no prompt about unsaved work.
    fn stop(mut self) -> TempDir {
        assert!(self.session.close());
        self.folder
    }

    fn send(&mut self, event: InputEvent) {
        let errors = self.session.error_count();
        self.session.step(&[event]);
        assert_eq!(
            self.session.error_count(),
            errors,
            "a script raised an error"
        );
    }

    fn wait(&mut self, steps: usize) {
        for _ in 0..steps {
            self.send(InputEvent::StickMoved(
                marquee_input::Stick::Right,
                Vec2::ZERO,
            ));
        }
    }

    fn in_tool(&mut self, source: &str) -> Option<Scalar> {
        evaluate(
            &mut self.session.client.shell.started_mut().unwrap().scripts,
            source,
        )
    }

    fn in_game(&mut self, source: &str) -> Option<Scalar> {
        evaluate(&mut self.session.client.game.scripts, source)
    }

    fn shows(&mut self, name: &str) -> bool {
        self.in_tool(&format!("return find({name:?}) ~= nil")) == Some(Scalar::Bool(true))
    }

    fn text_of(&mut self, name: &str) -> String {
        as_text(self.in_tool(&format!("return find({name:?}).DisplayText")))
    }

    fn place_of(&mut self, name: &str) -> Vec2 {
        as_point(self.in_tool(&format!("return centre({name:?})")))
    }

    /// Converts a point from the previewed window to the editor's window.
    fn on_canvas(&mut self, [x, y]: [f32; 2]) -> Vec2 {
        as_point(self.in_tool(&format!(
            "local view = require('./editor/view') return view.origin:get() + view.place(Vector2.new({x}, {y}))"
        )))
    }

    /// The named node's left, top, width and height in the game's window.
    fn rect_of(&mut self, name: &str) -> [f32; 4] {
        let [corner, far_corner] = [0, 1].map(|share| {
            as_point(self.in_tool(&format!(
                "local shell = require('@shell')
                for _, id in shell.NodesInOrder() do
                    if shell.Describe(id).Name == {name:?} then
                        return shell.ToWindow(id, shell.Geometry(id).Size * {share})
                    end
                end"
            )))
        });
        let size = far_corner - corner;
        [corner.x, corner.y, size.x, size.y]
    }

    fn click_at(&mut self, point: Vec2) {
        self.send(InputEvent::PointerMoved(point));
        self.press("MouseLeft");
    }

    fn click(&mut self, name: &str) {
        let point = self.place_of(name);
        self.click_at(point);
    }

    fn drag(&mut self, from: Vec2, to: Vec2) {
        self.send(InputEvent::PointerMoved(from));
        self.send(InputEvent::Down(Button::MOUSE_LEFT));
        for share in [0.3, 0.6, 1.0] {
            self.send(InputEvent::PointerMoved(from.lerp(to, share)));
        }
        self.send(InputEvent::Up(Button::MOUSE_LEFT));
        self.wait(1);
    }

    /// Presses a space-separated list of key chords, such as `Ctrl+S`.
    fn press(&mut self, chords: &str) {
        for chord in chords.split(' ') {
            let keys: Vec<_> = chord
                .split('+')
                .map(|name| Button::named(name).unwrap())
                .collect();
            keys.iter()
                .for_each(|&key| self.send(InputEvent::Down(key)));
            keys.iter()
                .rev()
                .for_each(|&key| self.send(InputEvent::Up(key)));
        }
        self.wait(1);
    }

    fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.press("Ctrl+A");
        self.send(InputEvent::Typed(text.into()));
        self.press("Enter");
    }

    fn picture(&mut self) -> image::RgbaImage {
        let mut painter = marquee_render::Offscreen::new().unwrap();
        let frame = self.session.client.finish_picture();

        painter.paint(&frame, VIEWPORT.physical_size()).unwrap()
    }

    fn file(&self, path: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(path)).unwrap()
    }

    fn saved(&mut self) -> String {
        self.press("Ctrl+S");
        self.file(MAIN)
    }
}
