//! A style's `Transition`: while it lasts, a node wears a blend of its old look and its new one.

use std::sync::Arc;

use super::{TIME_TOLERANCE, between};
use crate::rows::UITransition;
use crate::style::Look;
use crate::{Entity, Property, Row, RowSet, Seconds, Side, Value, World};

/// For each layer, what makes it look as if it were not there.
const VANISHED: [(Row, Property, f32); 4] = [
    (Row::UIFrame, Property::BackgroundTransparency, 1.0),
    (Row::UIStroke, Property::BorderTransparency, 1.0),
    (Row::UIShadow, Property::ShadowTransparency, 1.0),
    (Row::UICorner, Property::CornerRadius, 0.0),
];

pub(super) struct Transition {
    from: Arc<Look>,
    to: Arc<Look>,
    began: Seconds,
    length: Seconds,
}

impl World {
    /// The look that a node has, or is on its way to.
    #[inline]
    pub(crate) fn settled_look(&self, entity: Entity) -> Option<&Arc<Look>> {
        match self.motion.transitions.get(&entity) {
            Some(transition) => Some(&transition.to),
            None => self.node(entity)?.styling.look.as_ref(),
        }
    }

    /// Returns what the node is to wear for now, on its way to `to`.
    pub(crate) fn begin_transition(
        &mut self,
        entity: Entity,
        to: Option<Arc<Look>>,
    ) -> Option<Arc<Look>> {
        self.motion.transitions.remove(&entity);
        let Some((from, length)) = self.transition_to(entity, to.as_deref()) else {
            return to;
        };

        let transition = Transition {
            from,
            to: to?,
            began: self.motion.now,
            length,
        };
        let look = self.blend(entity, &transition, 0.0);
        self.motion.transitions.insert(entity, transition);
        Some(Arc::new(look))
    }

    pub(super) fn step_transitions(&mut self) {
        let mut transitions = std::mem::take(&mut self.motion.transitions);

        transitions.retain(|&entity, transition| {
            let elapsed = self.motion.now.0 - transition.began.0;
            let is_over = elapsed + TIME_TOLERANCE >= transition.length.0 || !self.is_alive(entity);
            let look = match is_over {
                true => transition.to.clone(),
                false => {
                    Arc::new(self.blend(entity, transition, (elapsed / transition.length.0) as f32))
                }
            };

            self.wear(entity, Some(look));
            !is_over
        });
        self.motion.transitions = transitions;
    }

    /// Where it would start, and how long it would last. None where the change should be instant.
    fn transition_to(&self, entity: Entity, to: Option<&Look>) -> Option<(Arc<Look>, Seconds)> {
        let node = self.node(entity)?;
        let seconds = match to?.values.get(&Property::Transition) {
            _ if node.written.contains(Property::Transition) => {
                self.row::<UITransition>(entity)?.seconds
            }
            Some(&Value::Number(seconds)) => seconds,
            _ => return None,
        };

        let has_been_seen =
            self.side() == Side::Client && node.made <= self.motion.serial_at_frame_start;
        (has_been_seen && seconds > 0.0).then(|| {
            (
                node.styling.look.clone().unwrap_or_default(),
                Seconds(seconds.into()),
            )
        })
    }

    fn blend(&self, entity: Entity, Transition { from, to, .. }: &Transition, share: f32) -> Look {
        let own_rows = self
            .node(entity)
            .map_or_else(RowSet::default, |node| node.own_rows);
        let mut look = Look {
            values: to.values.clone(),
            rows: to.rows,
        };

        let fading = VANISHED
            .iter()
            .filter(|(row, ..)| from.rows.contains(*row) != to.rows.contains(*row));
        let properties = from
            .values
            .keys()
            .chain(to.values.keys())
            .chain(fading.map(|(_, property, _)| property));

        for &property in properties {
            let ends = [from, to].map(|end| value_at(end, own_rows, property));
            let value = match &ends {
                [Some(from), Some(to)] => between(property, from, to, share),
                // A layer keeps its colours while it fades out.
                [Some(from), None] if is_layer(property) => Some(from.clone()),
                _ => None,
            };

            if let (Some(value), Some(row)) = (value, property.row()) {
                look.values.insert(property, value);
                look.rows
                    .set(row, from.rows.contains(row) || to.rows.contains(row));
            }
        }
        look
    }
}

fn is_layer(property: Property) -> bool {
    property.row() == Some(Row::UIGradient)
        || VANISHED
            .iter()
            .any(|&(row, ..)| property.row() == Some(row))
}

/// What a property comes to under a look. None where its row is absent and no value stands for that.
fn value_at(look: &Look, own_rows: RowSet, property: Property) -> Option<Value> {
    let row = property.row()?;

    if look.rows.contains(row) || own_rows.contains(row) || row == Row::UITransform {
        return look
            .values
            .get(&property)
            .cloned()
            .or_else(|| property.default_value());
    }
    if property == Property::GradientColor3 {
        return value_at(look, own_rows, Property::BackgroundColor3);
    }
    VANISHED
        .iter()
        .find(|(_, other, _)| *other == property)
        .map(|&(.., value)| Value::Number(value))
}
