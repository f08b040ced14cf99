//! Each entity's shaped text, made when something first needs it.

use marquee_text::{Face, Paragraph, Shaper, TextStyle};
use marquee_world::rows::{UITextFlow, UITextSource, UITextStyle};
use marquee_world::{Entity, World};

use crate::tree::Node;

#[derive(Default)]
pub(crate) struct Texts {
    /// Made on first use, so that a game with no text never loads a font.
    shaper: Option<Shaper>,
    /// By [`Entity::index`].
    paragraphs: Vec<Option<Box<Paragraph>>>,
}

impl Texts {
    /// None for an entity with no text row. Its lines are broken as they last were.
    pub(crate) fn shaped(&mut self, world: &World, entity: Entity) -> Option<&mut Paragraph> {
        let text = &world.row::<UITextSource>(entity)?.text;
        let look = world
            .row::<UITextStyle>(entity)
            .cloned()
            .unwrap_or_default();
        let flow = world.row::<UITextFlow>(entity).cloned().unwrap_or_default();
        let style = TextStyle {
            face: Face::new(look.bold(), look.italic()),
            size: look.size,
            line_height: flow.line_height,
        };

        if self.paragraphs.len() <= entity.index() {
            self.paragraphs.resize_with(entity.index() + 1, || None);
        }

        let slot = &mut self.paragraphs[entity.index()];
        if !slot
            .as_ref()
            .is_some_and(|old| old.is_shaped_from(text, style))
        {
            let shaper = self.shaper.get_or_insert_default();
            *slot = Some(Box::new(shaper.shape(text.clone(), style)));
        }

        slot.as_deref_mut()
    }

    /// The text, broken into lines for the node's width.
    pub(crate) fn wrapped(&mut self, world: &World, node: &Node) -> Option<&Paragraph> {
        let paragraph = self.shaped(world, node.entity)?;
        let width = node.size.x - node.spec.inset.both_sides().x;

        paragraph.wrap(node.spec.wraps_text.then_some(width));
        Some(paragraph)
    }

    pub(crate) fn forget(&mut self, entity: Entity) {
        if let Some(slot) = self.paragraphs.get_mut(entity.index()) {
            *slot = None;
        }
    }
}
