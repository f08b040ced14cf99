//! The images that stand in for a control's shapes.

use std::sync::Arc;

use marquee_world::Rect;
use marquee_world::components::{UIFrame, UIImage, UISkin};

use super::{Painter, Purpose, View};
use crate::tree::NodeId;

/// Picks one of a skin's images.
pub(crate) type Piece = fn(&UISkin) -> &Arc<str>;

impl<'a> Painter<'a, '_> {
    pub(crate) fn skin(&self, id: NodeId) -> Option<&'a UISkin> {
        self.sources.world.component(self.sources.tree[id].entity)
    }

    /// Paints one of a node's pieces over `rect`. Returns false if it has no such image, and so needs its shape.
    pub(crate) fn paint_piece(
        &mut self,
        id: NodeId,
        piece: Piece,
        view: &View,
        rect: Rect,
    ) -> bool {
        self.skin(id)
            .is_some_and(|skin| self.paint_named(id, piece(skin), view, view.snap(rect)))
    }

    /// Paints a node's `BackgroundImage`, and returns whether it has one.
    pub(super) fn paint_background(&mut self, id: NodeId, view: &View, pixels: Rect) -> bool {
        let frame = self
            .sources
            .world
            .component::<UIFrame>(self.sources.tree[id].entity);
        let mut faded = *view;
        faded.opacity *= frame.map_or(1.0, |frame| 1.0 - frame.transparency.clamp(0.0, 1.0));

        faded.opacity > 0.0
            && self
                .skin(id)
                .is_some_and(|skin| self.paint_named(id, &skin.background, &faded, pixels))
    }

    /// Paints the `filled` part of a bar. A sliced image fits that part, and any other is revealed across the `whole`.
    pub(crate) fn paint_fill(
        &mut self,
        id: NodeId,
        name: &Arc<str>,
        view: &View,
        [filled, whole]: [Rect; 2],
    ) -> bool {
        if marquee_assets::is_blank(name) {
            return false;
        } else if self.is_sliced(name) {
            return self.paint_named(id, name, view, view.snap(filled));
        }

        let view = self.clip(id, Purpose::Content, view, view.snap(filled), 0.0);
        self.paint_named(id, name, &view, view.snap(whole))
    }

    pub(crate) fn is_sliced(&self, name: &str) -> bool {
        self.sources.images.slices(name) != Rect::ZERO
    }

    /// Paints an image over `pixels`, with the node's `ResampleMode` and `TexelSize`. Returns whether there is one.
    pub(crate) fn paint_named(
        &mut self,
        id: NodeId,
        name: &Arc<str>,
        view: &View,
        pixels: Rect,
    ) -> bool {
        if marquee_assets::is_blank(name) {
            return false;
        } else if pixels.size().min_element() <= 0.0 {
            return true;
        }

        let mut image = UIImage::default();
        if let Some(own) = self
            .sources
            .world
            .component::<UIImage>(self.sources.tree[id].entity)
        {
            (image.resample_mode, image.texel_size) = (own.resample_mode, own.texel_size);
        }
        image.image = name.clone();

        self.paint_image(id, &image, view, pixels, 0.0).is_some()
            || self.sources.images.is_loading(name)
    }
}
