//! Which entities are in the 3D world, and their components.

use crate::components::{Body, Climate, Material, Solid, Transform};

use crate::{Component, Entity, Kind, Pose, Prefab, World};

/// A part that is more levels than this below `World` is not in it.
pub(crate) const MAX_PART_DEPTH: usize = 256;

/// How a part is attached to the 3D world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    /// The part's `Position` is in world space, and it collides.
    Free,
    /// The part is a descendant of that character: it moves with its parent, and is drawn but never
    /// collides.
    ToCharacter(Entity),
}

impl World {
    /// How an entity is attached to the 3D world. `None` if it is not a part, or not under `World`.
    pub fn attachment(&self, entity: Entity) -> Option<Attachment> {
        let mut attachment = Attachment::Free;

        for ancestor in self.ancestors(entity).take(MAX_PART_DEPTH) {
            match self.prefab(ancestor)? {
                Prefab::World => {
                    return self
                        .components(entity)
                        .contains(Component::Transform)
                        .then_some(attachment);
                }
                Prefab::Character => attachment = Attachment::ToCharacter(ancestor),
                _ if self.kind(ancestor) == Some(Kind::Gui) => return None,
                _ => {}
            }
        }
        None
    }

    /// What a part's `Position` and `Orientation` are measured from: the world, except inside a character.
    pub(crate) fn parent_pose(&self, part: Entity) -> Pose {
        let (mut pose, mut so_far) = (Pose::default(), Pose::default());

        for ancestor in self.ancestors(part).take(MAX_PART_DEPTH) {
            so_far = self.transform(ancestor).pose() * so_far;
            if self.prefab(ancestor) == Some(Prefab::Character) {
                pose = so_far;
            }
        }
        pose
    }

    pub fn climate(&self) -> Climate {
        self.component(self.world_root())
            .cloned()
            .unwrap_or_default()
    }

    pub fn transform(&self, part: Entity) -> Transform {
        self.component(part).cloned().unwrap_or_default()
    }

    pub fn body(&self, part: Entity) -> Body {
        self.component(part).cloned().unwrap_or_default()
    }

    pub fn material(&self, part: Entity) -> Material {
        self.component(part).cloned().unwrap_or_default()
    }

    pub fn solid(&self, part: Entity) -> Solid {
        self.component(part).cloned().unwrap_or_default()
    }
}
