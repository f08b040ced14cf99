//! Keeps a server's or client's colliders in sync with its world.
//!
//! A part whose mesh is still loading has a placeholder: its bounding box. Whatever needs the true shape,
//! such as a script's ray or a nearby body, blocks on just that mesh.

use marquee_assets::{Jobs, Meshes};
use marquee_world::components::Body;
use marquee_world::{Attachment, Dirty, Entity, Invalidates, Pose, Prefab, Ray, World};
use rapier3d::geometry::SharedShape;
use rustc_hash::FxHashMap;

use crate::colliders::Surface;
use crate::contacts::Contacts;
use crate::shape_cache::ShapeCache;
use crate::shapes::ShapeKey;
use crate::{Collider, Colliders, Hit, Probe, ProbeHit};

/// A body this many metres from a placeholder could reach it within a few ticks.
const BODY_REACH: f32 = 10.0;

pub struct CollisionWorld {
    pub colliders: Colliders,
    pub(crate) shapes: ShapeCache,
    contacts: Contacts,
    /// The parts that are waiting for each shape. Entries may be stale.
    placeholders: FxHashMap<ShapeKey, Vec<Entity>>,
}

impl CollisionWorld {
    pub fn new(jobs: Jobs) -> Self {
        Self {
            colliders: Colliders::default(),
            shapes: ShapeCache::new(jobs),
            contacts: Contacts::default(),
            placeholders: FxHashMap::default(),
        }
    }

    pub fn update(&mut self, world: &World, dirty: &[Dirty]) {
        for &(entity, stale) in dirty {
            if stale.contains(Invalidates::COLLIDER) {
                self.contacts.follow(world, entity);
                self.rebuild_collider(world, entity);
            } else if stale.contains(Invalidates::POSE) {
                self.colliders.place(entity, pose_of(world, entity));
            }
        }
    }

    /// Call this when a mesh's file has changed. Parts that have meshes are marked dirty.
    pub fn forget_meshes(&mut self, world: &mut World) {
        self.shapes.clear();

        let has_mesh = |&part: &Entity| !world.material(part).mesh.is_empty();
        for part in world
            .subtree(world.world_root())
            .filter(has_mesh)
            .collect::<Vec<_>>()
        {
            self.colliders.remove(part);
            world.mark_dirty(part, Invalidates::all());
        }
    }

    /// Replaces the placeholders whose shapes jobs have built, and starts the jobs that the rest need.
    #[inline]
    pub fn load_shapes(&mut self, world: &mut World, meshes: &mut Meshes) {
        let mut built = Vec::new();

        self.placeholders.retain(|key, parts| {
            parts.retain(|&part| waiting_for(&self.colliders, part, key).is_some());
            if !parts.is_empty() {
                built.extend(
                    self.shapes
                        .request(key, meshes)
                        .map(|shape| (key.clone(), shape)),
                );
            }
            !parts.is_empty()
        });
        for (key, shape) in built {
            self.replace_placeholders(world, &key, &shape);
        }
    }

    /// Blocks until every part has its true shape.
    pub fn wait_for_all_shapes(&mut self, world: &mut World, meshes: &mut Meshes) {
        self.wait_for_shapes(world, meshes, |_, _| true);
    }

    /// Blocks until each collider that `is_body` accepts, and all near one, has its true shape.
    pub fn wait_for_shapes_near(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        is_body: impl Fn(&Collider) -> bool,
    ) {
        self.wait_for_shapes(world, meshes, |colliders, placeholder| {
            colliders.near(placeholder, BODY_REACH).any(&is_body)
        });
    }

    /// The nearest hit on a collider that `counts` accepts. Blocks on any mesh that the ray may hit.
    pub fn raycast(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        ray: Ray,
        counts: impl Fn(&World, &Collider) -> bool,
    ) -> Option<Hit> {
        self.wait_for_shapes(world, meshes, |_, placeholder| {
            placeholder.is_crossed_by(ray)
        });
        self.colliders.cast_ray(ray, |collider| {
            !collider.is_placeholder && counts(world, collider)
        })
    }

    /// Every hit of a probe on a collider that `counts` accepts, in no order. Blocks on any mesh that it may hit.
    pub fn probe(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        probe: &Probe,
        counts: impl Fn(&World, &Collider) -> bool,
    ) -> Vec<ProbeHit> {
        self.wait_for_shapes(world, meshes, |_, placeholder| {
            probe.meet(placeholder, placeholder.pose).is_some()
        });

        let near = self
            .colliders
            .within(probe.bounds())
            .filter(|collider| !collider.is_placeholder && counts(world, collider));
        near.filter_map(|collider| probe.meet(collider, collider.pose))
            .collect()
    }

    /// Queues `Touched` and `TouchEnded`. `impacts` are pairs that met during the tick.
    pub fn find_contacts(&mut self, world: &mut World, impacts: &[[Entity; 2]]) {
        self.contacts.find(world, &self.colliders, impacts);
    }

    /// Whether any script listens for contacts.
    pub(crate) fn has_listeners(&self) -> bool {
        !self.contacts.is_empty()
    }

    fn wait_for_shapes(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        is_needed: impl Fn(&Colliders, &Collider) -> bool,
    ) {
        let needed = self.placeholders.iter().filter(|(key, parts)| {
            let mut waiting = parts
                .iter()
                .filter_map(|&part| waiting_for(&self.colliders, part, key));
            waiting.any(|placeholder| is_needed(&self.colliders, placeholder))
        });

        for key in needed.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            let shape = self.shapes.build_now(&key, meshes);
            self.replace_placeholders(world, &key, &shape);
        }
    }

    fn replace_placeholders(&mut self, world: &mut World, key: &ShapeKey, shape: &SharedShape) {
        for part in self.placeholders.remove(key).unwrap_or_default() {
            if let Some(placeholder) = waiting_for(&self.colliders, part, key) {
                self.colliders.put(Collider {
                    shape: shape.clone(),
                    is_placeholder: false,
                    is_visible: world.material(part).transparency < 1.0,
                    ..placeholder.clone()
                });

                // Mark the part dirty, so that rigid bodies and panel occlusion pick up its new shape.
                world.mark_dirty(part, Invalidates::empty());
            }
        }
    }

    fn rebuild_collider(&mut self, world: &World, entity: Entity) {
        let collides = |_: &_| {
            world.has_volume(entity)
                && matches!(
                    world.attachment(entity),
                    Some(Attachment::Free | Attachment::ToGroup(_))
                )
        };
        let Some(own) = world.component::<Body>(entity).filter(collides) else {
            return self.colliders.remove(entity);
        };

        let body = world.body_of(entity);
        let key = ShapeKey::of(world, entity, own, !world.is_anchored(body));
        let (shape, is_placeholder) = match self.colliders.get(entity) {
            Some(old) if old.key == key => (old.shape.clone(), old.is_placeholder),
            _ if let Some(shape) = self.shapes.find(&key) => (shape, false),
            _ => {
                self.placeholders
                    .entry(key.clone())
                    .or_default()
                    .push(entity);
                (key.placeholder(), true)
            }
        };

        let (solid, substance) = (world.solid(entity), world.substance(entity));
        self.colliders.put(Collider {
            entity,
            body,
            pose: pose_of(world, entity),
            is_anchored: world.is_anchored(body),
            can_collide: solid.can_collide,
            can_query: solid.can_query,
            is_climbable: solid.is_climbable,
            surface: Surface {
                group: world.collision_group(world.collision_group_name(entity)),
                friction: substance.friction,
                restitution: substance.restitution,
                density: substance.density,
            },
            is_character: world.prefab(entity) == Some(Prefab::Character),
            is_visible: !is_placeholder && world.material(entity).transparency < 1.0,
            is_simulated: world.simulates(body),
            is_shared: world.wire_id(entity).is_some(),
            is_placeholder,
            key,
            shape,
        });
    }
}

/// Where a part's collider belongs.
#[inline]
pub(crate) fn pose_of(world: &World, part: Entity) -> Pose {
    if world.has_groups() {
        world.world_pose(part)
    } else {
        world.local_pose(part)
    }
}

/// The part's collider, if that is still a placeholder for this shape.
fn waiting_for<'a>(colliders: &'a Colliders, part: Entity, key: &ShapeKey) -> Option<&'a Collider> {
    colliders
        .get(part)
        .filter(|collider| collider.is_placeholder && collider.key == *key)
}
