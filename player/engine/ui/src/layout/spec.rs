//! What an author asked of a node's rectangle, copied from its components and split by axis.

use glam::Vec2;
use marquee_world::components::{
    UIGridLayout, UIItem, UIListLayout, UIRect, UITextInput, UITextStyle,
};
use marquee_world::{
    Align, Axis, Component, ComponentSet, Entity, Justify, Rect, SizeMode, UDim, World,
};

use crate::controls;

/// The limit on any length, so that sums of lengths stay finite.
pub(crate) const LONGEST: f32 = 1e9;

const ARRANGING: ComponentSet = ComponentSet::of(&[
    Component::UIListLayout,
    Component::UIGridLayout,
    Component::UIScrollingFrame,
]);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spec {
    pub aspect_ratio: f32,
    pub wraps_text: bool,
    /// It has a weight, or may shrink.
    pub is_item: bool,
    pub always_uses_margin: bool,
    /// Its children or its parts go from right to left.
    pub is_mirrored: bool,

    /// Padding, and a list's margins.
    pub inset: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AxisSpec {
    pub mode: SizeMode,
    /// The node's position or size depends on its parent's size.
    pub depends_on_parent_size: bool,
    has_max: bool,
    pub size: UDim,
    pub max: UDim,
    pub min: f32,
    pub position: UDim,
    pub anchor: f32,
    pub margin_before: f32,
    pub margin_after: f32,
}

/// How a node places its children.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Arrangement {
    #[default]
    Free,
    List(List),
    Grid(Grid),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct List {
    /// The list's main axis: 0 is x, and 1 is y.
    pub along: usize,
    pub align: Align,
    pub justify: Justify,
    pub spacing: f32,
    pub line_spacing: f32,
    pub wraps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub cell: Vec2,
    pub gap: f32,
    /// The column count. None means as many as fit.
    pub columns: Option<usize>,
}

impl Spec {
    #[inline]
    pub(crate) fn read(world: &World, entity: Entity, components: ComponentSet) -> Self {
        let Some(rect) = world.component::<UIRect>(entity) else {
            return Self::default();
        };

        let mut inset = rect.padding;
        if components.contains(Component::UIListLayout)
            && let Some(list) = world.component::<UIListLayout>(entity)
        {
            inset.min += Vec2::new(list.margin_left, list.margin_top);
            inset.max += Vec2::new(list.margin_right, list.margin_bottom);
        }

        let control = controls::of(components);
        let is_mirrored =
            (control.is_some() || components.intersects(ARRANGING)) && world.is_mirrored(entity);
        if let Some(control) = control {
            inset.min.x += control.label_inset(world, entity);

            // A control's padding is the room for its parts, which change sides.
            if is_mirrored && control.has_parts_in_padding() {
                std::mem::swap(&mut inset.min.x, &mut inset.max.x);
            }
        }
        let item = components
            .contains(Component::UIItem)
            .then(|| world.component::<UIItem>(entity))
            .flatten();

        let is_wrapped = || {
            world
                .component::<UITextStyle>(entity)
                .is_some_and(UITextStyle::wrapped)
        };

        Self {
            aspect_ratio: rect.aspect_ratio,
            is_item: item.is_some(),
            always_uses_margin: item.is_some_and(|item| item.always_uses_margin),
            is_mirrored,
            inset,
            wraps_text: components.contains(Component::UITextSource)
                && match world.component::<UITextInput>(entity) {
                    Some(input) => input.is_multi_line,
                    None => AxisSpec::read(rect, 0).has_max || is_wrapped(),
                },
        }
    }

    #[inline]
    pub(crate) fn height_follows_width(&self, height: &AxisSpec) -> bool {
        self.aspect_ratio > 0.0 || self.wraps_text && height.mode != SizeMode::Fixed
    }
}

impl AxisSpec {
    pub(super) fn read(rect: &UIRect, axis: usize) -> Self {
        let max = rect.max_size.axis(axis);
        let mut spec = Self {
            mode: [rect.mode_x, rect.mode_y][axis],
            depends_on_parent_size: false,
            has_max: max != UDim::default(),
            size: UDim::default(),
            max,
            min: rect.min_size[axis].max(0.0),
            position: UDim::default(),
            anchor: rect.anchor[axis],
            margin_before: rect.margin.min[axis],
            margin_after: rect.margin.max[axis],
        };

        spec.set_box(rect.position.axis(axis), rect.size.axis(axis));
        spec
    }

    #[inline(always)]
    pub(super) fn set_box(&mut self, position: UDim, size: UDim) {
        (self.position, self.size) = (position, size);
        self.depends_on_parent_size = self.mode == SizeMode::Grow
            || size.scale != 0.0
            || self.max.scale != 0.0
            || position.scale != 0.0;
    }

    /// Clamps a length to the minimum and maximum. `content` is the parent's content size, or None while
    /// the parent is being measured, when scales are ignored.
    #[inline]
    pub(crate) fn clamp(&self, mut length: f32, content: Option<f32>) -> f32 {
        match content {
            Some(content) if self.has_max => length = length.min(self.max.resolve(content)),
            None if self.max.offset > 0.0 => length = length.min(self.max.offset),
            _ => {}
        }

        // Unlike `max` and `min`, these are one instruction each. A NaN becomes the minimum.
        let length = if length > self.min { length } else { self.min };
        if length < LONGEST { length } else { LONGEST }
    }

    #[inline]
    pub(crate) fn margins(&self) -> f32 {
        self.margin_before + self.margin_after
    }
}

impl Default for AxisSpec {
    fn default() -> Self {
        Self::read(&UIRect::default(), 0)
    }
}

impl Arrangement {
    pub(crate) fn read(world: &World, entity: Entity) -> Self {
        if let Some(list) = world.component::<UIListLayout>(entity) {
            return Self::List(List {
                along: usize::from(list.axis == Axis::Vertical),
                align: list.align,
                justify: list.justify,
                spacing: list.spacing,
                line_spacing: list.wrap_spacing.unwrap_or(list.spacing),
                wraps: list.wrap,
            });
        }

        match world.component::<UIGridLayout>(entity) {
            Some(grid) => Self::Grid(Grid {
                cell: grid.cell_size.clamp(Vec2::ZERO, Vec2::splat(LONGEST)),
                gap: grid.cell_padding,
                columns: (grid.columns > 0).then_some(usize::from(grid.columns)),
            }),
            None => Self::Free,
        }
    }
}

impl Grid {
    pub(crate) fn columns_in(self, width: f32) -> usize {
        let that_fit = (width + self.gap + super::FIT_TOLERANCE) / (self.cell.x + self.gap);
        self.columns.unwrap_or((that_fit as usize).max(1))
    }

    /// The length of a run of cells, with the gaps between them.
    pub(crate) fn span(self, axis: usize, cells: usize) -> f32 {
        match cells {
            0 => 0.0,
            _ => cells as f32 * (self.cell[axis] + self.gap) - self.gap,
        }
    }
}
