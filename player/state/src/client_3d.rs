//! A client's 3D view, and what joins it to the UI and the sound.

use std::rc::Rc;

use marquee_audio::{Playback, Source};
use marquee_draw::{Inset, Insets, Quad};
use marquee_view3d::{Assets, Steps, Viewport3d};
use marquee_world::components::UIViewport;
use marquee_world::{Component, GameError, Seconds, SoundCue};

use crate::ClientState;

/// A sound that the server asked for longer ago than this is not played.
const STALE_CUE: f64 = 1.0;

impl ClientState {
    /// Advances animations, paths and particles by a frame, once scripts have run, and plays the server's sounds.
    pub fn step_3d(&mut self, dt: Seconds) {
        let steps = Steps {
            own: self.game.time.step.0 as f32,
            servers: (dt.0 * self.game.world.timeline.scale()) as f32,
            server_time: self.game.read_server_time(),
        };

        self.game.step_models();
        self.game.step_paths();
        self.game.place_all_bones(self.is_deterministic());
        self.view3d.advance_particles(&mut self.game.world, steps);

        for cue in self.game.world.take_sound_cues() {
            if steps.server_time.0 - cue.at.0 < STALE_CUE
                && let Err(error) = self.play_cue(&cue)
            {
                self.game.warnings.push(error.to_string());
            }
        }
    }

    pub fn play_cue(&mut self, cue: &SoundCue) -> Result<(), GameError> {
        let mut source = Source {
            position: cue.position,
            part: None,
            is_2d: false,
        };
        let playback = Playback {
            volume: cue.volume,
            spatialization: self.spatialize(&mut source),
            source: Some(source),
            ..Playback::default()
        };

        self.sounds
            .play(&cue.path, &self.assets.files, playback)
            .map(drop)
    }

    /// Call it once the UI has been painted, which says what viewports there are.
    pub(crate) fn draw_3d(&mut self, waits: bool) {
        let (started, game) = (self.game.host.clock.now(), &mut self.game);
        let viewports: Vec<_> = viewports_of(&game.world, self.ui.draw_list())
            .map(|(_, viewport)| viewport)
            .collect();
        let assets = Assets {
            meshes: &mut game.meshes,
            textures: &mut self.assets.textures,
            models: &game.models,
        };

        self.view3d
            .draw(&game.world, assets, &viewports, game.time.game, waits);
        if !self.view3d.is_empty() {
            self.ui.work_mut().batch += game.host.clock.since(started);
        }
    }

    /// What both views draw inside the UI.
    pub(crate) fn insets(&self) -> Rc<Insets> {
        let mut insets = self.view2d.insets().clone();

        for ((quad, _), view) in
            viewports_of(&self.game.world, self.ui.draw_list()).zip(self.view3d.views().skip(1))
        {
            let insets = Rc::make_mut(&mut insets);
            insets.revision = insets.revision.max(view.list.revision);
            insets.by_quad.insert(quad, Inset::World(view));
        }
        insets
    }
}

/// The viewports that have 3D cameras, each with the index of its quad.
fn viewports_of<'a>(
    world: &'a marquee_world::World,
    list: &'a marquee_draw::DrawList,
) -> impl Iterator<Item = (u32, Viewport3d)> + 'a {
    let has_any = world.holders(Component::UIViewport).next().is_some();
    let quads = list
        .quads
        .iter()
        .zip(0..)
        .take_while(move |_| has_any)
        .filter(|(quad, _)| quad.kind == Quad::VIEWPORT);

    quads.filter_map(|(quad, index)| {
        let node = world.by_index(quad.inset_node()?)?;
        let camera = world.follow(world.component::<UIViewport>(node)?.camera?)?;

        world.components(camera).contains(Component::Lens).then(|| {
            (
                index,
                Viewport3d {
                    node,
                    camera,
                    size: quad.pixels().size(),
                },
            )
        })
    })
}
