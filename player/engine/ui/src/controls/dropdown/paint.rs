//! An open dropdown's list, which is drawn above all else.

use glam::{Vec2, Vec3};
use marquee_draw::Quad;
use marquee_world::Rect;
use marquee_world::components::{UICorner, UIDropdown, UIStroke, UITextStyle, UITransform};

use super::ListBox;
use crate::batch::{Painter, Pen, Purpose, View, rgba};
use crate::controls::toggle::TICK;
use crate::texts::TextFrame;

impl Painter<'_, '_> {
    pub(crate) fn paint_list(&mut self) -> Option<()> {
        let (entity, list_box) = self.sources.list?;
        let (world, viewport) = (self.sources.world, self.sources.viewport);
        let (id, component) = (
            self.sources.tree.find(entity)?,
            world.component::<UIDropdown>(entity)?,
        );

        let style = world
            .component::<UITextStyle>(entity)
            .cloned()
            .unwrap_or_default();
        let radius = world
            .component::<UICorner>(entity)
            .map_or(0.0, |corner| corner.radius.min(12.0));
        let (edge, edge_width, edge_transparency) = match world.component::<UIStroke>(entity) {
            Some(stroke) => (stroke.color, stroke.width, stroke.transparency),
            None => (component.highlight_color, 1.0, 0.0),
        };

        let mut window = View::of_window(
            self.sources.window,
            self.sources.corner,
            viewport.scale * list_box.zoom,
        );
        let lineage = self
            .sources
            .tree
            .lineage(id)
            .map(|id| self.sources.tree[id].entity);
        let transforms = lineage.filter_map(|entity| world.component::<UITransform>(entity));
        window.opacity = transforms
            .map(|transform| transform.opacity.clamp(0.0, 1.0))
            .product();

        let plate = window.plate(list_box.rect, radius, component.list_color);
        if !self.paint_piece(id, |skin| &skin.list, &window, list_box.rect) {
            self.layers.push(Quad {
                stroke_color: rgba(edge, edge_transparency, &window),
                stroke_width: (edge_width * window.scale)
                    .round()
                    .max(edge_width.min(1.0).ceil()),
                ..plate
            });
        }

        let view = self.clip(
            id,
            Purpose::List,
            &window,
            window.snap(list_box.rect.grown(-1.0)),
            plate.radius,
        );
        for index in list_box.options_in_sight() {
            let rect = list_box.option_rect(index);
            if index == list_box.highlight && !self.paint_piece(id, |skin| &skin.fill, &view, rect)
            {
                self.layers.push(view.plate(
                    rect,
                    (radius - ListBox::PADDING / 2.0).max(0.0),
                    component.highlight_color,
                ));
            }

            let side = list_box.option_height * 0.75;
            let tick = Rect::at(
                Vec2::new(
                    rect.max.x - side - ListBox::PADDING,
                    rect.centre().y - side / 2.0,
                ),
                Vec2::splat(side),
            );
            let text = Rect::between(
                rect.min + Vec2::X * ListBox::TEXT_INSET,
                Vec2::new(tick.min.x, rect.max.y),
            );
            let [tick, text] = [tick, text].map(|part| match list_box.scroll.is_mirrored {
                true => part.moved(Vec2::X * 2.0 * (rect.centre() - part.centre())),
                false => part,
            });

            if component.selected() == Some(index)
                && !self.paint_piece(id, |skin| &skin.knob, &view, tick)
            {
                self.layers.extend(view.polyline(
                    TICK.map(|share| tick.min + share * side),
                    style.size / 9.0,
                    style.color,
                ));
            }

            let frame = TextFrame::one_line(world, entity, text, &style);
            let paragraph = self.sources.texts.shape_like(
                world,
                entity,
                world.translate_for(entity, &component.options[index]),
            );
            Pen::new(&view, &style, None)
                .shadowed(world.component(entity))
                .draw(&paragraph, &frame, &mut self.pool, self.layers);
        }

        let thumb = list_box.scroll.thumb(1)?.moved(list_box.rect.min);
        if !self.paint_piece(id, |skin| &skin.scroll_bar, &view, thumb) {
            self.layers.push(view.plate(
                thumb,
                f32::MAX,
                Vec3::lerp(component.list_color, style.color, 0.4),
            ));
        }
        Some(())
    }
}
