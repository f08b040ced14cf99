//! Which entities are in the 3D world, what each is measured from, and their components.

use std::sync::Arc;

use crate::components::{Body, Climate, Finish, Material, Model, Solid, Substance, Transform};
use crate::{Component, Dirty, Entity, Invalidates, Kind, Pose, Prefab, Property, World};

/// A part that is more levels than this below `World` is not in it.
pub(crate) const MAX_PART_DEPTH: usize = 256;

/// How a part is attached to the 3D world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    /// The part's `Position` is in world space, and it collides.
    Free,
    /// The entity follows its parent, and collides. It is inside that group, or is a light or a camera on that part.
    ToGroup(Entity),
    /// The part is a descendant of that character: it moves with its parent, and is drawn but never
    /// collides.
    ToCharacter(Entity),
}

impl Attachment {
    /// The outermost entity that the part follows. Its own `Position` is in world space.
    pub fn carrier(self) -> Option<Entity> {
        match self {
            Self::Free => None,
            Self::ToGroup(carrier) | Self::ToCharacter(carrier) => Some(carrier),
        }
    }
}

impl Finish {
    /// The roughness of a part that has only `Metallic` set.
    pub const USUAL_ROUGHNESS: f32 = 0.5;
}

impl World {
    /// How an entity is attached to the 3D world. `None` if it is not a part, or not under `World`.
    pub fn attachment(&self, entity: Entity) -> Option<Attachment> {
        let (attachment, is_in_world) = self.climb_to_world(entity);
        (is_in_world && self.components(entity).contains(Component::Transform))
            .then_some(attachment)
    }

    /// What an entity follows, and whether it is under `World`. A character walks in world space, so no
    /// group carries one.
    fn climb_to_world(&self, entity: Entity) -> (Attachment, bool) {
        let (prefab, mut attachment) = (self.prefab(entity), Attachment::Free);
        let mut rides = prefab.is_some_and(Prefab::rides_parent);
        let mut is_walking = prefab == Some(Prefab::Character);

        for node in self
            .ancestors(entity)
            .take(MAX_PART_DEPTH)
            .filter_map(|ancestor| self.node(ancestor))
        {
            match (node.prefab, node.kind) {
                (Prefab::World, _) => return (attachment, true),
                (_, Kind::Gui) => break,
                (Prefab::Character, _) => {
                    (attachment, is_walking) = (Attachment::ToCharacter(node.entity), true)
                }
                (Prefab::Group, _) if !is_walking => attachment = Attachment::ToGroup(node.entity),
                (_, Kind::Part) if rides => attachment = Attachment::ToGroup(node.entity),
                _ => {}
            }
            rides &= node.kind != Kind::Part;
        }
        (attachment, false)
    }

    /// The ancestors that an entity follows, nearest first.
    pub fn carriers(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let outermost = self.climb_to_world(entity).0.carrier();
        let next = move |&inner: &Entity| self.parent(inner).filter(|_| Some(inner) != outermost);

        std::iter::successors(outermost.and_then(|_| self.parent(entity)), next)
    }

    /// A part's pose, measured from what it follows: its `Position` and `Orientation`, on its `Bone`.
    #[inline]
    pub fn local_pose(&self, part: Entity) -> Pose {
        let own = self
            .component(part)
            .map_or_else(Pose::default, Transform::pose);

        match self.bone_poses.is_empty() {
            true => own,
            false => self.bone_poses.get(&part).map_or(own, |&bone| bone * own),
        }
    }

    /// What a part's `Position` and `Orientation` are measured from.
    pub fn parent_pose(&self, part: Entity) -> Option<Pose> {
        let carriers = self.carriers(part).map(|carrier| self.local_pose(carrier));
        let bone = self.bone_poses.get(&part).copied();

        bone.into_iter()
            .chain(carriers)
            .reduce(|inner, outer| outer * inner)
    }

    pub fn world_pose(&self, part: Entity) -> Pose {
        self.carriers(part)
            .fold(self.local_pose(part), |inner, outer| {
                self.local_pose(outer) * inner
            })
    }

    /// Sets where the bone that an entity follows is, measured from its parent. `None` is no bone.
    pub fn set_bone_pose(&mut self, follower: Entity, pose: Option<Pose>) {
        let old = match pose {
            Some(pose) => self.bone_poses.insert(follower, pose),
            None => self.bone_poses.remove(&follower),
        };
        if old != pose {
            self.mark_dirty(follower, Invalidates::POSE);
        }
    }

    /// Whether any `Group` exists. Without one, no collider follows another.
    #[inline]
    pub fn has_groups(&self) -> bool {
        self.group_count > 0
    }

    /// The entity whose rigid body a part belongs to: the outermost loose one that it follows, or else itself.
    pub fn body_of(&self, part: Entity) -> Entity {
        match self.has_groups() {
            true => self
                .carriers(part)
                .filter(|&carrier| !self.is_anchored(carrier))
                .last()
                .unwrap_or(part),
            false => part,
        }
    }

    /// Adds to a cursor's entries the parts that have moved or changed because their group has.
    pub fn add_carried(&self, dirty: &mut Vec<Dirty>) {
        if !self.has_groups() {
            return;
        }

        for index in 0..dirty.len() {
            let (entity, stale) = dirty[index];
            let inherited = stale & (Invalidates::POSE | Invalidates::COLLIDER);
            if !inherited.is_empty() {
                dirty.extend(self.carried_by(entity).map(|part| (part, inherited)));
            }
        }
    }

    /// The parts inside an entity, if it is a group or is in one.
    pub fn carried_by(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let carries = self.children(entity).next().is_some()
            && match self.attachment(entity) {
                Some(Attachment::ToGroup(_)) => true,
                Some(Attachment::Free) => self.prefab(entity) == Some(Prefab::Group),
                _ => false,
            };

        self.subtree(entity)
            .take_while(move |_| carries)
            .skip(1)
            .filter(|&inner| self.kind(inner) == Some(Kind::Part))
    }

    /// Whether an entity has something to draw and to collide as. A light, a camera and a bare group do not.
    pub fn has_volume(&self, entity: Entity) -> bool {
        self.node(entity).is_some_and(|node| match node.prefab {
            Prefab::Group => self.model_file(entity).is_some(),
            prefab => !prefab.rides_parent() && node.components.contains(Component::Body),
        })
    }

    /// The `Mesh` of a group or a character, which is shown at its own size.
    pub fn model_file(&self, entity: Entity) -> Option<&Arc<str>> {
        let mesh = &self.component::<Material>(entity)?.mesh;
        (!mesh.is_empty() && matches!(self.prefab(entity)?, Prefab::Group | Prefab::Character))
            .then_some(mesh)
    }

    pub fn model_scale(&self, model: Entity) -> f32 {
        self.component::<Model>(model).map_or(1.0, |own| own.scale)
    }

    #[inline]
    pub fn is_anchored(&self, part: Entity) -> bool {
        self.component::<Solid>(part)
            .is_none_or(|solid| solid.is_anchored)
    }

    /// The name of a part's collision group: its own, or else that of the nearest group that has one.
    pub fn collision_group_name(&self, part: Entity) -> &str {
        let mut lineage = [part].into_iter().chain(self.carriers(part));
        let named = lineage.find(|&entity| self.written(entity).contains(Property::CollisionGroup));

        named
            .and_then(|entity| self.component::<Solid>(entity))
            .map_or("Default", |solid| &solid.group)
    }

    pub fn climate(&self) -> Climate {
        self.component_or_default(self.world_root())
    }

    pub fn transform(&self, part: Entity) -> Transform {
        self.component_or_default(part)
    }

    pub fn body(&self, part: Entity) -> Body {
        self.component_or_default(part)
    }

    pub fn material(&self, part: Entity) -> Material {
        self.component_or_default(part)
    }

    pub fn solid(&self, part: Entity) -> Solid {
        self.component_or_default(part)
    }

    pub fn substance(&self, part: Entity) -> Substance {
        self.component_or_default(part)
    }
}
