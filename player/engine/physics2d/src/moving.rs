//! `Move`, and floors that carry what stands on them.

use glam::{Affine2, Vec2};
use marquee_assets::Sheets;
use marquee_world::components::{Collision, Footing, Transform2D};
use marquee_world::{Entity, GameError, Origin, Pose2, Property, Rect, Value, World, bail};

use crate::Physics2d;
use crate::slide::{Met, Slider};

/// A longer move is made in several steps, so that each has few obstacles to look at.
const LONGEST_STEP: f32 = 32.0;
const MOST_STEPS: f32 = 1024.0;

/// What a sprite stands on.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    floor: Entity,
    normal: Vec2,
    /// Where the floor and the sprite were, when it last stood there.
    floor_transform: Affine2,
    position: Vec2,
}

#[derive(Default)]
struct Outcome {
    offset: Vec2,
    floor: Option<(Entity, Vec2)>,
    wall: Option<(Entity, Vec2)>,
    ceiling: Option<Entity>,
}

impl Physics2d {
    /// Moves a sprite by `delta` in the world, sliding along what is solid. Returns how far it went.
    pub fn move_sprite(
        &mut self,
        world: &mut World,
        sheets: &mut Sheets,
        sprite: Entity,
        delta: Vec2,
    ) -> Result<Vec2, GameError> {
        world.check_is_sprite(sprite, "Move")?;
        if !delta.is_finite() {
            bail!("Move expects a distance, got a value that is NaN or infinite");
        }

        let delta = delta / (delta.abs().max_element() / Pose2::REACH).max(1.0);
        self.follow(world, sheets);
        self.carry(world, sheets, sprite);

        let stance = self.stances.remove(&sprite);
        let outcome = self.sweep(
            world,
            sprite,
            delta,
            stance.map(|stance| stance.normal),
            None,
        );
        if self.contacts.has_listeners() {
            self.touch_what_is_passed(world, sprite, outcome.offset);
        }
        self.shift(world, sprite, outcome.offset)?;

        if let Some((floor, normal)) = outcome.floor {
            let (floor_transform, position) =
                (world.drawn_transform(floor), own_position(world, sprite));
            self.stances.insert(
                sprite,
                Stance {
                    floor,
                    normal,
                    floor_transform,
                    position,
                },
            );
        }
        if let Some((wall, normal)) = outcome.wall {
            self.push(world, wall, -normal, -delta.dot(normal));
        }

        let met = [
            outcome.floor.map(|floor| floor.0),
            outcome.wall.map(|wall| wall.0),
            outcome.ceiling,
        ];
        met.into_iter()
            .flatten()
            .for_each(|other| self.contacts.note_impact(sprite, other));
        set_footing(world, sprite, met.map(|other| other.is_some()))?;

        Ok(outcome.offset)
    }

    /// Notes the triggers on a move's way, which its ends may both be clear of.
    fn touch_what_is_passed(&mut self, world: &World, sprite: Entity, offset: Vec2) {
        let Some(own) = self
            .colliders
            .get(sprite)
            .filter(|own| offset.abs().cmpgt(own.bounds.size() / 2.0).any())
        else {
            return;
        };
        let is_passed = |other: Entity, solidity: crate::collider::Solidity| {
            !(own.solidity.can_collide && solidity.can_collide)
                && own.solidity.group.meets(solidity.group)
                && other != sprite
        };
        let steps = step_count(offset);
        let step = offset / steps as f32;

        for start in (0..steps).map(|index| step * index as f32) {
            let way = Rect {
                min: own.bounds.min + start.min(start + step),
                max: own.bounds.max + start.max(start + step),
            };
            self.colliders
                .gather(world, way, is_passed, &mut self.obstacles);

            for other in &self.obstacles {
                if own
                    .pieces
                    .iter()
                    .any(|piece| piece.cast(start, step, &other.shape, 0.0).is_some())
                {
                    self.contacts.note_impact(sprite, other.entity);
                }
            }
        }
    }

    /// Moves each sprite along with the floor that it stands on.
    pub(crate) fn carry_all(&mut self, world: &mut World, sheets: &mut Sheets) {
        let mut riders = std::mem::take(&mut self.riders);

        riders.clear();
        riders.extend(
            self.stances
                .iter()
                .filter(|(_, stance)| {
                    stance.floor_transform != self.transform_of(world, stance.floor)
                })
                .map(|(&rider, _)| rider),
        );

        // The lowest go first, so that a stack moves as one.
        riders.sort_by(|a, b| {
            self.transform_of(world, *b)
                .translation
                .y
                .total_cmp(&self.transform_of(world, *a).translation.y)
        });
        riders
            .iter()
            .for_each(|&rider| self.carry(world, sheets, rider));
        self.riders = riders;
    }

    #[inline]
    fn transform_of(&self, world: &World, entity: Entity) -> Affine2 {
        self.colliders.get(entity).map_or_else(
            || world.drawn_transform(entity),
            |collider| collider.transform,
        )
    }

    #[inline]
    fn carry(&mut self, world: &mut World, sheets: &mut Sheets, rider: Entity) {
        let Some(&stance) = self.stances.get(&rider) else {
            return;
        };
        let floor_transform = self.transform_of(world, stance.floor);
        let is_solid = self.colliders.get(stance.floor).is_some()
            || self.colliders.map(stance.floor).is_some();

        // A script that has put the sprite somewhere has taken it off its floor.
        if !is_solid || own_position(world, rider) != stance.position {
            self.stances.remove(&rider);
            return;
        } else if floor_transform == stance.floor_transform {
            return;
        }

        let feet = self.colliders.get(rider).map_or(Vec2::ZERO, |own| {
            own.bounds.centre().with_y(own.bounds.max.y)
        });
        // A floor that is its ancestor has moved the sprite already.
        let has_followed = world
            .ancestors(rider)
            .any(|ancestor| ancestor == stance.floor);
        let delta = match floor_transform.matrix2 == stance.floor_transform.matrix2 {
            true => floor_transform.translation - stance.floor_transform.translation,
            false => {
                (floor_transform * stance.floor_transform.inverse()).transform_point2(feet) - feet
            }
        };

        if !has_followed && delta.length() <= Pose2::TELEPORT_DISTANCE {
            let offset = self
                .sweep(world, rider, delta, None, Some(stance.floor))
                .offset;
            let _ = self.shift(world, rider, offset);
            self.follow(world, sheets);
        }
        self.stances.insert(
            rider,
            Stance {
                floor_transform,
                position: own_position(world, rider),
                ..stance
            },
        );
    }

    /// Works out a move. `footing` is the normal of the floor that it starts on. A `carrier` is not in its way.
    #[inline]
    fn sweep(
        &mut self,
        world: &World,
        sprite: Entity,
        delta: Vec2,
        mut footing: Option<Vec2>,
        carrier: Option<Entity>,
    ) -> Outcome {
        let Some(own) = self
            .colliders
            .get(sprite)
            .filter(|own| own.solidity.can_collide)
        else {
            return Outcome {
                offset: delta,
                ..Outcome::default()
            };
        };

        let bounds = own
            .pieces
            .iter()
            .map(|piece| piece.bounds)
            .fold(own.pieces[0].bounds, Rect::union);
        let max_slope = world
            .component::<Collision>(sprite)
            .map_or(0.0, |collision| collision.max_slope);
        let has_children = world.children(sprite).next().is_some();
        let counts = |other: Entity, solidity: crate::collider::Solidity| {
            solidity.can_collide
                && own.solidity.group.meets(solidity.group)
                && other != sprite
                && Some(other) != carrier
                && !(has_children && world.ancestors(other).any(|ancestor| ancestor == sprite))
        };

        let (mut slider, mut outcome) = (
            Slider::new(&own.pieces, bounds, max_slope),
            Outcome::default(),
        );
        let steps = step_count(delta);
        let (step, obstacles) = (delta / steps as f32, &mut self.obstacles);
        let drop = slider.longest_drop(step.x);
        let reach = Vec2::new(step.length(), step.length() + drop) + slider.tolerance;
        let around = |offset: Vec2, reach: Vec2| Rect {
            min: bounds.min + offset - reach,
            max: bounds.max + offset + reach,
        };

        for index in 0..steps {
            self.colliders
                .gather(world, around(slider.offset, reach), counts, obstacles);

            if index == 0 && carrier.is_none() && slider.is_stuck(obstacles) {
                let size = bounds.size().max_element().max(LONGEST_STEP);

                self.colliders
                    .gather(world, around(Vec2::ZERO, reach + size), counts, obstacles);
                slider.escape(obstacles, size);
                self.colliders
                    .gather(world, around(slider.offset, reach), counts, obstacles);
            }

            let before = slider.offset;
            let Met {
                floor,
                wall,
                ceiling,
            } = slider.slide(obstacles, step, footing.is_some());

            // It may have met a floor and then gone past its end.
            let floor = match floor.map(|(_, normal)| normal).or(footing) {
                _ if step.x == 0.0 && floor.is_some() || carrier.is_some() => floor,
                Some(normal) if step.y >= 0.0 => slider.settle(obstacles, drop, normal),
                None if step.y >= 0.0 => {
                    slider.settle(obstacles, slider.longest_drop(0.0), Vec2::NEG_Y)
                }
                _ => None,
            };

            footing = floor.map(|(_, normal)| normal);
            outcome.floor = floor.map(|(index, normal)| (obstacles[index].entity, normal));
            outcome.wall = wall
                .map(|(index, normal)| (obstacles[index].entity, normal))
                .or(outcome.wall);
            outcome.ceiling = ceiling
                .map(|index| obstacles[index].entity)
                .or(outcome.ceiling);

            if slider.offset == before {
                break;
            }
        }

        Outcome {
            offset: slider.offset,
            ..outcome
        }
    }

    /// Writes a sprite's `Position`, to move it by `offset` in the world.
    #[inline]
    fn shift(&self, world: &mut World, sprite: Entity, offset: Vec2) -> Result<(), GameError> {
        if offset == Vec2::ZERO {
            return Ok(());
        }

        let local = match world.parent(sprite) == Some(world.root_2d()) {
            true => offset,
            false => world.parent_transform(sprite).matrix2.inverse() * offset,
        };
        world.set(
            sprite,
            Property::SpritePosition,
            Value::Vector((own_position(world, sprite) + local).extend(0.0)),
            Origin::Script,
        )
    }

    /// Gets a loose sprite going as fast as what has walked into it.
    fn push(&mut self, world: &mut World, wall: Entity, direction: Vec2, distance: f32) {
        if let Some(body) = self
            .colliders
            .get(wall)
            .and_then(|wall| wall.body)
            .filter(|body| self.loose.contains(body))
        {
            let velocity = world.component_or_default::<Transform2D>(body).velocity;
            let lacking = (distance / self.last_step - velocity.dot(direction)).max(0.0);

            let _ = world.set(
                body,
                Property::SpriteVelocity,
                Value::Vector((velocity + direction * lacking).extend(0.0)),
                Origin::Script,
            );
        }
    }
}

#[inline]
fn step_count(delta: Vec2) -> u32 {
    (delta.abs().max_element() / LONGEST_STEP).clamp(0.0, MOST_STEPS - 1.0) as u32 + 1
}

#[inline]
fn own_position(world: &World, sprite: Entity) -> Vec2 {
    world
        .component::<Transform2D>(sprite)
        .map_or(Vec2::ZERO, |own| own.position)
}

/// Only a change is written, since each write is sent to clients.
#[inline]
fn set_footing(world: &mut World, sprite: Entity, new: [bool; 3]) -> Result<(), GameError> {
    let old = world
        .component::<Footing>(sprite)
        .map_or([false; 3], |own| {
            [own.is_on_floor, own.is_on_wall, own.is_on_ceiling]
        });
    let properties = [
        Property::IsOnFloor,
        Property::IsOnWall,
        Property::IsOnCeiling,
    ];

    (0..3)
        .filter(|&index| old[index] != new[index])
        .try_for_each(|index| {
            world.set(
                sprite,
                properties[index],
                Value::Bool(new[index]),
                Origin::Wire,
            )
        })
}
