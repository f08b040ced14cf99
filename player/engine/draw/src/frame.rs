//! One frame, as a list of render passes.

use std::rc::Rc;

use glam::Vec3;
use smallvec::SmallVec;

use crate::{Atlas, Blended, DrawList, Insets, Sprites, WorldView};

/// A frame with up to this many passes allocates nothing.
const USUAL_PASSES: usize = 8;

/// A frame shares its lists with the views that made them. Drop it before the next frame starts, or a
/// view must copy its list in order to change it.
#[derive(Clone, Default)]
pub struct Frame {
    /// The window's colour wherever no pass draws.
    pub background: Vec3,
    /// The passes, in drawing order.
    pub passes: SmallVec<[Pass; USUAL_PASSES]>,
}

#[derive(Clone)]
pub enum Pass {
    /// Renders depth from the sun, or from some lights, into one of the shadow maps.
    Shadow { map: usize, view: WorldView },
    /// The sky, the parts and the panels, into a multisampled target that then covers the window.
    World { view: WorldView, panels: Quads },
    /// Draws the 2D world over the window.
    Sprites(Sprites),
    /// Draws the screen-space quads (those on no panel) over the window.
    Overlay(Quads),
}

/// A draw list, and the atlas that its quads index.
#[derive(Clone)]
pub struct Quads {
    pub list: Rc<DrawList>,
    pub atlas: Rc<Atlas>,
    pub insets: Rc<Insets>,
}

/// Frames with equal IDs look the same.
#[derive(Clone, Debug, PartialEq)]
pub struct FrameId(Vec3, SmallVec<[u64; USUAL_PASSES]>);

impl Frame {
    pub fn id(&self) -> FrameId {
        let revisions = self.passes.iter().map(|pass| match pass {
            Pass::Shadow { view, .. } | Pass::World { view, .. } => view.list.revision,
            Pass::Sprites(sprites) => sprites.list.revision,
            // Revisions only rise, so the later of the two changes whenever either does.
            Pass::Overlay(quads) => quads.list.revision.max(quads.insets.revision),
        });

        FrameId(self.background, revisions.collect())
    }

    /// The UIs that are drawn, in painting order.
    pub fn overlays(&self) -> impl Iterator<Item = &Quads> {
        self.passes.iter().filter_map(|pass| match pass {
            Pass::Overlay(quads) => Some(quads),
            _ => None,
        })
    }

    pub fn draw_calls(&self) -> usize {
        self.passes.iter().map(Pass::draw_calls).sum()
    }
}

impl Pass {
    /// The pass's number of draw calls. A panel's are counted in its UI's overlay pass.
    pub fn draw_calls(&self) -> usize {
        const SKY: usize = 1;

        match self {
            Self::Shadow { map, view } => view
                .list
                .shadows
                .iter()
                .filter(|shadow| shadow.map == *map)
                .map(|shadow| shadow.draws.len())
                .sum(),
            Self::World {
                view: WorldView { list, .. },
                ..
            } => {
                let is_own = |blended: &&Blended| !matches!(blended, Blended::Panel(..));
                list.opaque.len()
                    + SKY
                    + list.shaded.len()
                    + list.blended.iter().filter(is_own).count()
            }
            Self::Sprites(sprites) => sprites.list.calls.len(),
            Self::Overlay(quads) => quads.list.calls.len(),
        }
    }
}
