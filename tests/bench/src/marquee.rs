//! The scene as a game. A frame is a whole step short of the GPU: the server's tick, and the
//! client's script and four passes.

use marquee_content::{Files, GamePath};
use marquee_session::{Game, Log, Mode, Session};
use marquee_ui::Viewport;

use crate::{Change, Edges, WINDOW};

pub(crate) struct Scene(Session);

impl Scene {
    pub(crate) fn new(change: Change) -> Self {
        let script = match change {
            Change::ColumnWidth => include_str!("../scripts/column.lua"),
            Change::EveryPlate => include_str!("../scripts/every_plate.lua"),
            Change::OnePlate => include_str!("../scripts/one_plate.lua"),
            Change::Nothing => include_str!("../scripts/nothing.lua"),
        };

        let mut files = Files::default();
        for (path, source) in [
            ("scene.lua", include_str!("../scripts/scene.lua")),
            ("main.client.lua", script),
        ] {
            files.insert(
                GamePath::parse(path).expect("a plain name"),
                source.as_bytes(),
            );
        }

        let viewport = Viewport {
            size: WINDOW.into(),
            scale: 1.0,
        };
        let session = Session::start(
            &Game::new("bench", files),
            Log::default(),
            Mode::Play,
            viewport,
        );
        Self(session.expect("the scene starts"))
    }

    pub(crate) fn frame(&mut self) {
        self.0.step(&[]);
    }

    pub(crate) fn plates(&self) -> Vec<Edges> {
        self.0
            .client()
            .with_draw_lists(|lists| lists[0].instances.iter().map(|plate| plate.rect).collect())
    }
}
