//! Sharing a line's room by weight, and shrinking an overfull line: CSS's "resolving flexible lengths".

use marquee_world::components::UIItem;

use super::{Item, Layout, Room};

struct Flexible {
    /// The item's index in its line.
    index: usize,
    /// Its size before any limit or sharing.
    base: f32,
    factor: f32,
    /// What its limits last added to its share.
    violation: f32,
}

impl Layout<'_> {
    /// Sizes a line's items to fill `length`, which leaves out the gaps and margins.
    pub(super) fn flex(&mut self, room: Room, line: &mut [Item], length: f32) {
        for item in line.iter_mut().filter(|item| item.grows) {
            item.size = self.constrain(room, item.id, 0.0);
        }
        let grows = line.iter().map(|item| item.size).sum::<f32>() < length;
        let flexible = line.iter().enumerate();
        let mut flexible: Vec<_> = flexible
            .filter_map(|(index, item)| self.flexible(room, index, item, grows))
            .collect();

        let mut first_spare = None;
        while !flexible.is_empty() {
            flexible
                .iter()
                .for_each(|item| line[item.index].size = item.base);
            let spare = length - line.iter().map(|item| item.size).sum::<f32>();

            // Factors that come to less than 1 share only that much of the room.
            let factors: f32 = flexible.iter().map(|item| item.factor).sum();
            let part = *first_spare.get_or_insert(spare) * factors;
            let spare = if factors < 1.0 && part.abs() < spare.abs() {
                part
            } else {
                spare
            };

            let weight = |item: &Flexible| item.factor * if grows { 1.0 } else { item.base };
            let weights: f32 = flexible.iter().map(weight).sum();
            for item in &mut flexible {
                let wanted = item.base + spare * weight(item) / weights;
                let size = self.constrain(room, line[item.index].id, wanted);
                (line[item.index].size, item.violation) = (size, size - wanted);
            }

            // Those that their limits held back the way that most were are settled, and the rest share again.
            let violations: f32 = flexible.iter().map(|item| item.violation).sum();
            if violations == 0.0 || !violations.is_finite() {
                return;
            }
            flexible.retain(|item| {
                item.violation == 0.0 || (item.violation > 0.0) != (violations > 0.0)
            });
        }
    }

    /// None for an item that keeps the size that it has.
    fn flexible(&mut self, room: Room, index: usize, item: &Item, grows: bool) -> Option<Flexible> {
        let own = self.world.component::<UIItem>(self.tree[item.id].entity);
        let own = own.cloned().unwrap_or_default();

        let (base, factor) = match (grows, item.grows) {
            (true, true) => (0.0, own.grow_weight),
            (false, false)
                if own.shrink > 0.0 && self.size_from_ratio(item.id, room.axis).is_none() =>
            {
                let base = self.wanted_size(room, item.id);
                Some((base, own.shrink)).filter(|_| base >= item.size && base > 0.0)?
            }
            _ => return None,
        };

        (factor > 0.0).then_some(Flexible {
            index,
            base,
            factor,
            violation: 0.0,
        })
    }
}
