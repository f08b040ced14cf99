//! Scoring candidates for directional focus navigation, from their rectangles alone.

use marquee_input::Direction;
use marquee_world::Rect;

/// Lengths that differ by less than this tie.
const GRAIN: f32 = 1.0 / 16.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    /// The rectangle in window coordinates, clamped to any scrolling frame that focus is not in.
    pub rect: Rect,
    /// The candidate is inside the innermost scrolling frame that holds the focused node.
    pub is_in_same_frame: bool,
    pub is_out_of_sight: bool,
}

/// A candidate's rank. Fields compare in order, and the lowest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    class: Class,
    is_out_of_sight: bool,
    gap: i64,
    between_centres: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    /// In line and in the same scrolling frame. Ranks first, so that focus finishes a list before leaving
    /// it.
    InLineInFrame,
    InLine,
    Aside,
    /// Only slightly in that direction, but overlapping, so no other direction would reach it.
    Overlapping,
}

/// Scores a candidate for a move from `from`. None if it does not lie in that direction.
pub(super) fn score(from: Rect, direction: Direction, candidate: Candidate) -> Option<Score> {
    let (to, along) = (candidate.rect, direction.axis());
    let between_centres = to.centre() - from.centre();
    let advance = between_centres.dot(direction.on_screen());

    // On each axis, the room between the two; below zero, how far they overlap.
    let gaps = (to.min - from.max).max(from.min - to.max);

    let class = match (
        advance >= from.size()[along] / 2.0 - GRAIN,
        gaps[1 - along] < -GRAIN,
    ) {
        _ if advance < GRAIN => return None,
        (true, true) if candidate.is_in_same_frame => Class::InLineInFrame,
        (true, true) => Class::InLine,
        (true, false) => Class::Aside,
        (false, true) => Class::Overlapping,
        (false, false) => return None,
    };

    Some(Score {
        class,
        is_out_of_sight: candidate.is_out_of_sight,
        gap: grains(gaps.max(glam::Vec2::ZERO).length()),
        between_centres: grains(between_centres.length()),
    })
}

/// A sort key for the nearest candidate in any direction. The lowest wins.
pub(super) fn nearness(from: Rect, candidate: Candidate) -> impl Ord {
    let to = candidate.rect;
    let gaps = (to.min - from.max)
        .max(from.min - to.max)
        .max(glam::Vec2::ZERO);

    (
        candidate.is_out_of_sight,
        grains(gaps.length()),
        grains(to.centre().distance(from.centre())),
    )
}

fn grains(length: f32) -> i64 {
    (length / GRAIN).round() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rectangles are left, top, right and bottom. Returns an index of `others`.
    fn best(from: [f32; 4], direction: Direction, others: &[[f32; 4]]) -> Option<usize> {
        let rect = |[left, top, right, bottom]: [f32; 4]| Rect::new(left, top, right, bottom);
        let scored = others.iter().enumerate().filter_map(|(index, &other)| {
            let candidate = Candidate {
                rect: rect(other),
                is_in_same_frame: false,
                is_out_of_sight: false,
            };
            Some((score(rect(from), direction, candidate)?, index))
        });
        scored.min().map(|(_, index)| index)
    }

    const HERE: [f32; 4] = [100.0, 100.0, 200.0, 140.0];

    #[test]
    fn a_far_node_in_line_beats_a_near_one_that_only_touches_the_line() {
        let others = [[200.0, 140.0, 300.0, 180.0], [190.0, 600.0, 290.0, 640.0]];

        assert_eq!(best(HERE, Direction::Down, &others), Some(1));
        assert_eq!(best(HERE, Direction::Down, &others[..1]), Some(0));
    }

    #[test]
    fn the_gap_between_edges_counts_before_the_centres() {
        let (wide_and_near, aligned) = ([0.0, 150.0, 900.0, 190.0], [100.0, 160.0, 200.0, 200.0]);
        let level_with_the_wide_one = [120.0, 150.0, 220.0, 190.0];

        assert_eq!(
            best(HERE, Direction::Down, &[aligned, wide_and_near]),
            Some(1)
        );
        assert_eq!(
            best(
                HERE,
                Direction::Down,
                &[wide_and_near, level_with_the_wide_one]
            ),
            Some(1)
        );
    }

    #[test]
    fn a_neighbour_that_is_only_a_little_lower_is_not_below() {
        assert_eq!(
            best(HERE, Direction::Down, &[[210.0, 110.0, 300.0, 150.0]]),
            None
        );
    }

    #[test]
    fn a_button_inside_a_card_can_be_reached_and_left() {
        let inside = [170.0, 110.0, 190.0, 130.0];

        assert_eq!(best(HERE, Direction::Right, &[inside]), Some(0));
        assert_eq!(best(inside, Direction::Left, &[HERE]), Some(0));
    }
}
