//! The contacts that are dropped: with a tile's hidden sides, and with a one-way collider from anywhere but above.

use glam::Vec2;
use rapier2d::prelude::{ContactModificationContext, PhysicsHooks};

use super::{from_rapier, to_rapier};

pub(super) const SIDES: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];

/// A collider's user data has its entity's number in the low half. The high half has a bit for each side that
/// another tile covers, and then this.
const ONE_WAY: u128 = 1 << 68;

/// How far from straight up a one-way collider still blocks, in radians.
const WIDEST_LANDING: f32 = 1.0;

pub(super) struct Surfaces;

pub(super) fn rules(is_one_way: bool, covered: [bool; 4]) -> u128 {
    (0..4)
        .map(|side| u128::from(covered[side]) << (64 + side))
        .sum::<u128>()
        | if is_one_way { ONE_WAY } else { 0 }
}

impl PhysicsHooks for Surfaces {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let [first, second] =
            [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);

        // The normal points out of the first collider.
        for (collider, sign) in [(first, 1.0), (second, -1.0)] {
            if collider.user_data & ONE_WAY != 0 {
                context.update_as_oneway_platform(
                    first.rotation().inverse() * to_rapier(Vec2::NEG_Y * sign),
                    WIDEST_LANDING,
                );
            }

            if let Some(contact) = context.rigid_mut() {
                let normal = from_rapier(*contact.normal) * sign;

                if (0..4).any(|side| {
                    collider.user_data >> (64 + side) & 1 == 1 && normal.dot(SIDES[side]) > 0.05
                }) {
                    contact.solver_contacts.clear();
                }
            }
        }
    }
}
