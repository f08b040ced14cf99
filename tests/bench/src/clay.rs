//! The benchmark's UI in Clay. One frame declares it, lays it out and emits its draw commands.

use clay_layout::layout::LayoutDirection;
use clay_layout::math::{BoundingBox, Dimensions};
use clay_layout::{Clay, Color, Declaration, fixed, grow};

use crate::WINDOW;
use crate::frames::{Change, Edges};

pub(crate) struct Scene {
    clay: Clay,
    is_odd: bool,
}

impl Scene {
    pub(crate) fn new() -> Self {
        Self {
            clay: Clay::new(Dimensions::new(WINDOW[0], WINDOW[1])),
            is_odd: false,
        }
    }

    pub(crate) fn frame(&mut self, change: Change) -> Vec<Edges> {
        let mut plates = Vec::new();
        self.lay_out(change, |boxes| {
            plates.extend(boxes.map(|b| [b.x, b.y, b.x + b.width, b.y + b.height]));
        });
        plates
    }

    /// Runs a frame, leaving the commands in Clay's own array so that copying them out is not timed.
    pub(crate) fn frame_unread(&mut self, change: Change) -> usize {
        let mut count = 0;
        self.lay_out(change, |boxes| count = boxes.size_hint().0);
        count
    }

    fn lay_out(
        &mut self,
        change: Change,
        read: impl FnOnce(&mut dyn Iterator<Item = BoundingBox>),
    ) {
        self.is_odd = !self.is_odd;
        let changed = self.is_odd.then_some(change);
        let pick = |when, usual, other| if changed == Some(when) { other } else { usual };

        let mut column = Declaration::<(), ()>::new();
        let width = pick(Change::ColumnWidth, 1200.0, 1100.0);
        column.layout().width(fixed!(width)).height(fixed!(700.0));
        column.layout().direction(LayoutDirection::TopToBottom);

        let mut row = Declaration::new();
        row.layout().width(grow!()).height(fixed!(7.0));

        let plate = |width| {
            let mut plate = Declaration::new();
            plate.layout().width(width).height(fixed!(6.0));
            plate.background_color(Color::u_rgb(163, 163, 168));
            plate
        };
        let width = pick(Change::EveryPlate, 10.0, 12.0);
        let (usual, growing) = (plate(fixed!(width)), plate(grow!()));
        let first = plate(fixed!(pick(Change::OnePlate, width, 12.0)));

        let mut layout = self.clay.begin();
        layout.with(&column, |layout| {
            for row_index in 0..100 {
                layout.with(&row, |layout| {
                    for index in 1..=80 {
                        let plate = match (row_index, index) {
                            (0, 1) => &first,
                            _ if index % 4 == 0 => &growing,
                            _ => &usual,
                        };
                        layout.with(plate, |_| {});
                    }
                });
            }
        });
        read(&mut layout.end().map(|command| command.bounding_box));
    }
}
