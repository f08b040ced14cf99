//! Each entity's shaped text, made when something first needs it, and where its lines go.

use std::sync::Arc;

use glam::Vec2;
use marquee_text::{Caret, Paragraph, Run, TextStyle};
use marquee_world::components::{UITextFlow, UITextInput, UITextStyle};
use marquee_world::{Component, Entity, Property, Rect, TextOverflow, TextXAlignment, World};

use crate::fonts::Fonts;

use crate::tree::Node;
use crate::{controls, spans};

#[derive(Default)]
pub(crate) struct Texts {
    pub fonts: Fonts,
    /// The cached paragraphs, indexed by [`Entity::index`].
    paragraphs: Vec<Option<Box<Paragraph>>>,
    /// What a text box shows while an input method is composing in it.
    pub composed: Option<(Entity, Arc<str>)>,
    pub supplies_revision: usize,
}

impl Texts {
    /// An entity's shaped text, with whatever line breaks it last had. None if it has no text component.
    pub(crate) fn shaped(&mut self, world: &World, entity: Entity) -> Option<&mut Paragraph> {
        let composed = self
            .composed
            .as_ref()
            .filter(|(owner, _)| *owner == entity)
            .map(|(_, text)| text.clone());
        let text = composed.or_else(|| world.display_text(entity))?;

        if self.paragraphs.len() <= entity.index() {
            self.paragraphs.resize_with(entity.index() + 1, || None);
        }
        let mut style = self.style_of(world, entity);
        style.runs = self.runs_of(world, entity, &style);
        let slot = &mut self.paragraphs[entity.index()];
        if !slot
            .as_ref()
            .is_some_and(|old| old.is_shaped_from(&text, &style))
        {
            *slot = Some(Box::new(self.fonts.shape(text, style, world.language())));
        }
        slot.as_deref_mut()
    }

    /// Shapes other text in an entity's font and size, without caching it.
    pub(crate) fn shape_like(
        &mut self,
        world: &World,
        entity: Entity,
        text: Arc<str>,
    ) -> Paragraph {
        let style = self.style_of(world, entity);

        self.fonts.shape(text, style, world.language())
    }

    /// The text, broken into lines for the node's width.
    pub(crate) fn wrapped(&mut self, world: &World, node: &Node) -> Option<&Paragraph> {
        self.fit(world, node, f32::INFINITY)
    }

    /// The text, broken into lines, and truncated to the node's height if it has an ellipsis.
    pub(crate) fn fitted(&mut self, world: &World, node: &Node) -> Option<&Paragraph> {
        self.fit(world, node, node.content_box().size().y)
    }

    /// The text as it was last fitted.
    pub(crate) fn as_painted(&self, entity: Entity) -> Option<&Paragraph> {
        self.paragraphs.get(entity.index())?.as_deref()
    }

    /// Clears the cache, for when the fonts have changed.
    pub(crate) fn forget_all(&mut self) {
        self.paragraphs.clear();
    }

    /// Returns whether it forgot anything.
    pub(crate) fn forget_unless_ascii(&mut self, entity: Entity) -> bool {
        let slot = self.paragraphs.get_mut(entity.index());
        slot.and_then(|slot| slot.take_if(|paragraph| !paragraph.text().is_ascii()))
            .is_some()
    }

    pub(crate) fn forget(&mut self, entity: Entity) {
        if let Some(slot) = self.paragraphs.get_mut(entity.index()) {
            *slot = None;
        }
    }

    fn fit(&mut self, world: &World, node: &Node, height: f32) -> Option<&Paragraph> {
        let paragraph = self.shaped(world, node.entity)?;
        let width = node.size.x - node.spec.inset.both_sides().x;

        let room = Vec2::new(width, height);
        let scaled = world
            .component::<UITextFlow>(node.entity)
            .filter(|flow| flow.is_scaled);

        match scaled {
            Some(flow) => paragraph.shrink_to_fit(node.spec.wraps_text, room, flow.min_size),
            None => paragraph.fit(node.spec.wraps_text.then_some(width), room),
        }
        Some(paragraph)
    }

    /// A text box's spans only colour its text, since editing would not move them.
    fn runs_of(&mut self, world: &World, entity: Entity, style: &TextStyle) -> Vec<Run> {
        let is_label = !world.components(entity).contains(Component::UITextInput);
        let shaping = spans::of(world, entity).filter(|(_, span)| is_label && span.changes_shape());

        shaping
            .map(|(characters, span)| Run {
                characters,
                bold: span.bold.unwrap_or(style.bold),
                italic: span.italic.unwrap_or(style.italic),
                size: span.size.unwrap_or(style.size),
                image_aspect: span.image.as_ref().map(|image| self.fonts.aspect_of(image)),
            })
            .collect()
    }

    fn style_of(&mut self, world: &World, entity: Entity) -> TextStyle {
        let look = world
            .component::<UITextStyle>(entity)
            .cloned()
            .unwrap_or_default();
        let style = TextStyle {
            bold: look.bold(),
            italic: look.italic(),
            size: look.size,
            ..TextStyle::default()
        };
        let Some(flow) = world.component::<UITextFlow>(entity) else {
            return style;
        };

        // A caret must be able to reach all of a text box's text.
        let may_cut = !world.components(entity).contains(Component::UITextInput);
        TextStyle {
            font: self.fonts.resolve(&flow.font),
            line_height: flow.line_height,
            letter_spacing: flow.letter_spacing,
            max_lines: if may_cut && flow.max_lines > 0 {
                flow.max_lines as usize
            } else {
                usize::MAX
            },
            has_ellipsis: may_cut && flow.overflow == TextOverflow::Ellipsis,
            ..style
        }
    }
}

/// The box that text is aligned in.
pub(crate) struct TextFrame {
    pub content: Rect,
    pub is_multi_line: bool,
    /// The fraction of the spare room that goes before the text.
    alignment: Vec2,
    /// The minimum spare room. Zero on an axis that scrolls, so that overflowing text aligns to the
    /// start.
    least_spare: Vec2,
}

impl TextFrame {
    /// A node's text frame, in the node's own coordinates.
    pub(crate) fn of(world: &World, node: &Node) -> Self {
        let style = world
            .component::<UITextStyle>(node.entity)
            .cloned()
            .unwrap_or_default();
        let is_multi_line = world
            .component::<UITextInput>(node.entity)
            .map(|component| component.is_multi_line);

        Self {
            content: node.content_box(),
            is_multi_line: is_multi_line == Some(true),
            alignment: Vec2::new(
                x_share(world, node.entity, style.x_alignment),
                f32::from(style.y_alignment as u8) / 2.0,
            ),
            least_spare: match is_multi_line {
                Some(true) => Vec2::ZERO,
                Some(false) => Vec2::new(0.0, f32::MIN),
                None => Vec2::MIN,
            },
        }
    }

    /// A frame for one line of text, vertically centred.
    pub(crate) fn one_line(
        world: &World,
        entity: Entity,
        content: Rect,
        style: &UITextStyle,
    ) -> Self {
        Self {
            content,
            is_multi_line: false,
            alignment: Vec2::new(x_share(world, entity, style.x_alignment), 0.5),
            least_spare: Vec2::MIN,
        }
    }

    /// A line's top left corner.
    pub(crate) fn line_corner(&self, paragraph: &Paragraph, line: usize) -> Vec2 {
        let line = &paragraph.lines()[line];
        let spare = self.content.size() - Vec2::new(line.width, paragraph.height());

        self.content.min + spare.max(self.least_spare) * self.alignment + Vec2::Y * line.top
    }

    /// The caret at a text position, as a rectangle of zero width.
    pub(crate) fn caret(&self, paragraph: &Paragraph, caret: Caret) -> Rect {
        let (line, x) = paragraph.locate(caret);
        let mut top = self.line_corner(paragraph, line) + Vec2::X * x;

        // Trailing spaces hang past the end of a wrapped line, so clamp the caret to the box's edge.
        if self.is_multi_line {
            top.x = top.x.min(self.content.max.x);
        }
        Rect::at(top, Vec2::Y * paragraph.line_height())
    }
}

/// The fraction of the spare width that goes to the left of a node's text. A control whose style puts its text
/// on the left has it beside its parts, and so changes sides with them.
fn x_share(world: &World, entity: Entity, alignment: TextXAlignment) -> f32 {
    let follows_parts = || {
        controls::of_entity(world, entity).is_some()
            && !world.written(entity).contains(Property::TextXAlignment)
    };

    match alignment {
        TextXAlignment::Left => f32::from(world.is_mirrored(entity) && follows_parts()),
        TextXAlignment::Center => 0.5,
        TextXAlignment::Right => 1.0,
        TextXAlignment::Start => f32::from(world.is_mirrored(entity)),
        TextXAlignment::End => f32::from(!world.is_mirrored(entity)),
    }
}
