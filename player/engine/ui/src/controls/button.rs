//! A button: any node that takes the pointer and is no other control.

use accesskit::Role;
use marquee_world::{Entity, World};

use super::Control;
use crate::access::Description;
use crate::tree::NodeId;

pub(super) struct Button;

impl Control for Button {
    fn draws_to_its_edge(&self) -> bool {
        false
    }

    fn role(&self, _: &World, _: Entity) -> Role {
        Role::Button
    }

    fn name(&self, description: &Description, id: NodeId) -> Option<String> {
        Some(description.words_within(id).join(" ")).filter(|words| !words.is_empty())
    }
}
