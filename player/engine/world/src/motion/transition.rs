//! Style transitions: for `Transition` seconds, a node blends from its old resolved style to its new one.

use std::sync::Arc;

use super::{TIME_TOLERANCE, between};
use crate::components::UIToggle;
use crate::property::Stored;
use crate::style::ResolvedStyle;
use crate::{Component, ComponentSet, Curve, Ease, Entity, Property, Seconds, Side, Value, World};

/// For each visual component, the property value that looks the same as not having the component.
const INVISIBLE_VALUES: [(Component, Property, f32); 4] = [
    (Component::UIFrame, Property::BackgroundTransparency, 1.0),
    (Component::UIStroke, Property::BorderTransparency, 1.0),
    (Component::UIShadow, Property::ShadowTransparency, 1.0),
    (Component::UICorner, Property::CornerRadius, 0.0),
];

pub(super) struct Transition {
    from: Arc<ResolvedStyle>,
    to: Arc<ResolvedStyle>,
    began: Seconds,
    length: Seconds,
    curve: Curve,
    ease: Ease,
}

impl World {
    /// A node's resolved style or, during a transition, the target style.
    #[inline]
    pub(crate) fn target_style(&self, entity: Entity) -> Option<&Arc<ResolvedStyle>> {
        match self.motion.transitions.get(&entity) {
            Some(transition) => Some(&transition.to),
            None => self.node(entity)?.styling.look.as_ref(),
        }
    }

    /// How far a toggle has gone from off, at 0, to on, at 1. It is in between only during a transition.
    pub fn on_share(&self, toggle: Entity) -> f32 {
        let look = self
            .node(toggle)
            .and_then(|node| node.styling.look.as_ref());
        let is_on = self
            .component::<UIToggle>(toggle)
            .is_some_and(|toggle| toggle.is_on);

        look.map_or(f32::from(is_on), |look| look.on_share)
    }

    /// Starts a transition to `to` if the node needs one, and returns the style to apply now.
    pub(crate) fn begin_transition(
        &mut self,
        entity: Entity,
        to: Option<Arc<ResolvedStyle>>,
    ) -> Option<Arc<ResolvedStyle>> {
        self.motion.transitions.remove(&entity);
        let Some((from, length)) = self.transition_to(entity, to.as_deref()) else {
            return to;
        };

        let to = to?;
        let transition = Transition {
            curve: self
                .setting(entity, &to, Property::TransitionCurve)
                .unwrap_or(Curve::Linear),
            ease: self
                .setting(entity, &to, Property::TransitionEase)
                .unwrap_or(Ease::InOut),
            from,
            to,
            began: self.motion.times.real,
            length,
        };
        let look = self.blend(entity, &transition, 0.0);
        self.motion.transitions.insert(entity, transition);
        Some(Arc::new(look))
    }

    pub(super) fn step_transitions(&mut self) {
        let mut transitions = std::mem::take(&mut self.motion.transitions);

        transitions.retain(|&entity, transition| {
            let elapsed = self.motion.times.real.0 - transition.began.0;
            let is_over = elapsed + TIME_TOLERANCE >= transition.length.0 || !self.is_alive(entity);
            let look = match is_over {
                true => transition.to.clone(),
                false => {
                    let time = (elapsed / transition.length.0) as f32;
                    Arc::new(self.blend(
                        entity,
                        transition,
                        transition.curve.progress(transition.ease, time),
                    ))
                }
            };

            self.apply_look(entity, Some(look));
            !is_over
        });
        self.motion.transitions = transitions;
    }

    /// The starting style and duration of a transition to `to`, or `None` if the change is instant.
    fn transition_to(
        &self,
        entity: Entity,
        to: Option<&ResolvedStyle>,
    ) -> Option<(Arc<ResolvedStyle>, Seconds)> {
        let node = self.node(entity)?;
        let seconds: f32 = self.setting(entity, to?, Property::Transition)?;

        let has_been_seen =
            self.side() == Side::Client && node.made <= self.motion.serial_at_frame_start;
        (has_been_seen && seconds > 0.0).then(|| {
            (
                node.styling.look.clone().unwrap_or_default(),
                Seconds(seconds.into()),
            )
        })
    }

    /// A property of the transition itself: as written, or else as the style that it goes to has it.
    fn setting<T: Stored>(
        &self,
        entity: Entity,
        to: &ResolvedStyle,
        property: Property,
    ) -> Option<T> {
        T::from_value(&match self.written(entity).contains(property) {
            true => self.stored(entity, property)?,
            false => to.values.get(&property)?.clone(),
        })
    }

    fn blend(
        &self,
        entity: Entity,
        Transition { from, to, .. }: &Transition,
        share: f32,
    ) -> ResolvedStyle {
        let own_components = self
            .node(entity)
            .map_or_else(ComponentSet::default, |node| node.own_components);
        let mut look = ResolvedStyle {
            values: to.values.clone(),
            components: to.components,
            on_share: from.on_share + (to.on_share - from.on_share) * share,
        };

        let fading = INVISIBLE_VALUES.iter().filter(|(component, ..)| {
            from.components.contains(*component) != to.components.contains(*component)
        });
        let properties = from
            .values
            .keys()
            .chain(to.values.keys())
            .chain(fading.map(|(_, property, _)| property));

        for &property in properties {
            let ends = [from, to].map(|end| value_at(end, own_components, property));
            let value = match &ends {
                [Some(from), Some(to)] => between(property, from, to, share),
                // A visual component keeps its colours while it fades out.
                [Some(from), None] if is_layer(property) => Some(from.clone()),
                _ => None,
            };

            if let (Some(value), Some(component)) = (value, property.component()) {
                look.values.insert(property, value);
                look.components.set(
                    component,
                    from.components.contains(component) || to.components.contains(component),
                );
            }
        }
        look
    }
}

fn is_layer(property: Property) -> bool {
    property.component() == Some(Component::UIGradient)
        || INVISIBLE_VALUES
            .iter()
            .any(|&(component, ..)| property.component() == Some(component))
}

/// A property's value under a resolved style. `None` if its component is absent and no value looks the
/// same as that absence.
fn value_at(
    look: &ResolvedStyle,
    own_components: ComponentSet,
    property: Property,
) -> Option<Value> {
    let component = property.component()?;

    if look.components.contains(component)
        || own_components.contains(component)
        || component == Component::UITransform
    {
        return look
            .values
            .get(&property)
            .cloned()
            .or_else(|| property.default_value());
    }
    if property == Property::GradientColor3 {
        return value_at(look, own_components, Property::BackgroundColor3);
    }
    INVISIBLE_VALUES
        .iter()
        .find(|(_, other, _)| *other == property)
        .map(|&(.., value)| Value::Number(value))
}
