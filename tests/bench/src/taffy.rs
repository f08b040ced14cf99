//! The benchmark's UI in Taffy, which keeps its tree between frames and does only layout.

use taffy::prelude::*;

use crate::frames::{Change, Edges};

pub(crate) struct Scene {
    tree: TaffyTree,
    column: NodeId,
    plates: Vec<NodeId>,
    is_odd: bool,
}

impl Scene {
    pub(crate) fn new() -> Self {
        let mut tree = TaffyTree::new();
        tree.disable_rounding();

        let plates: Vec<_> = (0..8_000)
            .map(|index| tree.new_leaf(plate(index, 10.0)).expect("a new node"))
            .collect();
        let row = Style {
            size: Size {
                width: auto(),
                height: length(7.0_f32),
            },
            flex_shrink: 0.0,
            ..Style::DEFAULT
        };
        let rows: Vec<_> = (plates.chunks(80))
            .map(|plates| tree.new_with_children(row.clone(), plates))
            .collect::<Result<_, _>>()
            .expect("new nodes");

        Self {
            column: (tree.new_with_children(column(1200.0), &rows)).expect("a new node"),
            tree,
            plates,
            is_odd: false,
        }
    }

    pub(crate) fn frame(&mut self, change: Change) {
        self.is_odd = !self.is_odd;
        let (column_width, plate_width) = match self.is_odd {
            true => (1100.0, 12.0),
            false => (1200.0, 10.0),
        };

        let mut restyle = |node, style| self.tree.set_style(node, style).expect("a live node");
        match change {
            Change::ColumnWidth => restyle(self.column, column(column_width)),
            Change::OnePlate => restyle(self.plates[0], plate(0, plate_width)),
            Change::EveryPlate => {
                for (index, &node) in self.plates.iter().enumerate() {
                    restyle(node, plate(index, plate_width));
                }
            }
            Change::Nothing => {}
        }

        (self.tree.compute_layout(self.column, Size::MAX_CONTENT)).expect("a live node");
    }

    pub(crate) fn plates(&self) -> Vec<Edges> {
        let layout = |node| self.tree.layout(node).expect("a live node");
        let edges = |&node| {
            let (own, row) = (layout(node), self.tree.parent(node).map(layout));
            let (left, top) = (own.location.x, row.map_or(0.0, |row| row.location.y));
            [left, top, left + own.size.width, top + own.size.height]
        };
        self.plates.iter().map(edges).collect()
    }
}

fn column(width: f32) -> Style {
    Style {
        size: Size::from_lengths(width, 700.0),
        flex_direction: FlexDirection::Column,
        ..Style::DEFAULT
    }
}

fn plate(index: usize, width: f32) -> Style {
    let grows = index % 4 == 3;

    Style {
        size: Size::from_lengths(if grows { 0.0 } else { width }, 6.0),
        flex_grow: f32::from(grows),
        flex_shrink: 0.0,
        ..Style::DEFAULT
    }
}
