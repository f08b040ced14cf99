//! The `World` struct and its read accessors.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::child_names::ChildNames;
use crate::ids::{Entity, Handles, Owner, Side, UserId, WireId};
use crate::journal::Journal;
use crate::kind::Kind;
use crate::ledger::Ledger;
use crate::locale::Locale;
use crate::motion::Motion;
use crate::node::Node;
use crate::prefab::Prefab;
use crate::property::components::{ComponentData, Identity, UITextSource};
use crate::property::{Access, Component, ComponentSet, Components, Property, PropertySet, Value};
use crate::signal::Pending;
use crate::style::Sheet;
use crate::text::{Interner, TextId};
use crate::{GameError, bail};

pub struct World {
    side: Side,
    /// The entity ID allocator, which never repeats an ID.
    pub(crate) handles: Handles,
    /// Each entity's bookkeeping, by [`Entity::index`].
    pub(crate) nodes: Vec<Option<Node>>,
    pub(crate) components: Components,
    pub(crate) count: usize,
    pub(crate) serial: u64,
    /// One entity for each of [`Prefab::FIXTURES`].
    fixtures: Vec<Entity>,

    pub(crate) journal: Journal,
    pub(crate) pending: Pending,
    pub(crate) texts: Interner,
    pub(crate) ledger: Ledger,
    pub(crate) child_names: RefCell<ChildNames>,
    pub(crate) sheet: Sheet,
    pub(crate) locale: Locale,
    pub(crate) motion: Motion,
    /// The approximate size of all attributes and tags.
    pub(crate) attribute_bytes: usize,
    /// The characters whose limbs have yet to be fitted to a new `Size`, each with its old one.
    pub(crate) resized_characters: BTreeMap<Entity, glam::Vec3>,
    pub(crate) script_changes: Vec<Entity>,
    /// The server's. A client is sent it.
    pub timeline: crate::Timeline,
    /// The tags whose coming and going scripts listen for.
    pub(crate) watched_tags: std::collections::HashSet<Arc<str>>,
    /// For each tag, its entities in creation order.
    pub(crate) tagged: HashMap<Arc<str>, BTreeMap<u64, Entity>>,
    /// On a client, the entities that the server sent.
    pub(crate) replicas: HashMap<WireId, Entity>,
    pub(crate) players: FxHashMap<UserId, Entity>,
    /// On a server, the owned entities that their owners do not have.
    pub(crate) unattended: BTreeSet<Entity>,
    pub(crate) local_user: Option<UserId>,
    pub(crate) camera: Option<Entity>,
    pub(crate) camera_2d: Option<Entity>,
    /// On a client, where the sprites that the server is moving are drawn.
    pub(crate) drawn_poses: FxHashMap<Entity, crate::Pose2>,
    /// For each entity that has a `Bone`, where that was when it was last asked for, measured from the parent.
    pub(crate) bone_poses: FxHashMap<Entity, crate::Pose>,
    pub(crate) group_count: usize,
    pub(crate) collision_groups: crate::collision_groups::Rules,
    /// On a server, the sounds of its latest tick that had any. On a client, those that it has yet to play.
    pub(crate) sound_cues: Vec<crate::SoundCue>,
    /// The tile maps whose `Map` or `Level` has changed.
    pub(crate) map_changes: Vec<Entity>,
    /// How many chunks all tile maps hold.
    pub(crate) tile_chunks: usize,
}

impl World {
    pub fn new(side: Side) -> Self {
        let mut world = Self {
            side,
            components: Components::default(),
            handles: Handles::default(),
            nodes: Vec::new(),
            count: 0,
            serial: 0,
            fixtures: Vec::new(),
            journal: Journal::new(side),
            pending: Pending::default(),
            texts: Interner::default(),
            ledger: Ledger::default(),
            child_names: RefCell::default(),
            sheet: Sheet::default(),
            locale: Locale::default(),
            motion: Motion::default(),
            attribute_bytes: 0,
            resized_characters: BTreeMap::new(),
            script_changes: Vec::new(),
            tagged: HashMap::new(),
            timeline: Default::default(),
            watched_tags: Default::default(),
            replicas: HashMap::new(),
            players: FxHashMap::default(),
            unattended: BTreeSet::new(),
            local_user: None,
            camera: None,
            camera_2d: None,
            drawn_poses: FxHashMap::default(),
            map_changes: Vec::new(),
            bone_poses: FxHashMap::default(),
            group_count: 0,
            collision_groups: Default::default(),
            sound_cues: Vec::new(),
            tile_chunks: 0,
        };

        for prefab in Prefab::FIXTURES {
            let fixture = world.make(prefab, Owner::ENGINE);
            world.fixtures.push(fixture);

            // Every world makes the fixtures first, so they have the same IDs on both sides.
            if side == Side::Client {
                world.adopt_as_replica(fixture, fixture.wire_id());
            }
        }

        world
    }

    #[inline]
    pub fn side(&self) -> Side {
        self.side
    }

    /// The root entities that every world has. Their descendants replicate.
    pub fn fixtures(&self) -> &[Entity] {
        &self.fixtures
    }

    pub fn screen(&self) -> Entity {
        self.fixtures[0]
    }

    pub fn overlay(&self) -> Entity {
        self.fixtures[1]
    }

    /// The root of the 3D world.
    pub fn world_root(&self) -> Entity {
        self.fixtures[2]
    }

    /// The parent of every player.
    pub fn players_root(&self) -> Entity {
        self.fixtures[3]
    }

    /// The root of the 2D world.
    #[inline]
    pub fn root_2d(&self) -> Entity {
        self.fixtures[4]
    }

    pub fn entity_count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn is_alive(&self, entity: Entity) -> bool {
        self.node(entity).is_some()
    }

    /// The live entity with that network ID, on either side.
    pub fn by_wire_id(&self, id: WireId) -> Option<Entity> {
        match self.side {
            Side::Client => self.replicas.get(&id).copied(),
            Side::Server => {
                let node = self.nodes.get(id.index())?.as_ref()?;
                (node.entity.wire_id() == id).then_some(node.entity)
            }
        }
    }

    /// The live entity that has that [`Entity::index`].
    pub fn by_index(&self, index: usize) -> Option<Entity> {
        Some(self.nodes.get(index)?.as_ref()?.entity)
    }

    /// The live entity that has that [`Entity::number`].
    pub fn by_number(&self, number: u64) -> Option<Entity> {
        let node = self.nodes.get(number as u32 as usize)?.as_ref()?;
        Some(node.entity).filter(|entity| entity.number() == number)
    }

    /// An entity's network ID, or `None` for a client's local entity.
    pub fn wire_id(&self, entity: Entity) -> Option<WireId> {
        let node = self.node(entity)?;

        match self.side {
            Side::Client => node.replica.as_ref().map(|replica| replica.id),
            Side::Server => Some(entity.wire_id()),
        }
    }

    pub fn name(&self, entity: Entity) -> &str {
        match (self.component::<Identity>(entity), self.node(entity)) {
            (Some(component), Some(node)) if node.written.contains(Property::Name) => {
                &component.name
            }
            (_, node) => node.map_or("", |node| node.prefab.name()),
        }
    }

    pub fn prefab(&self, entity: Entity) -> Option<Prefab> {
        self.node(entity).map(|node| node.prefab)
    }

    #[inline]
    pub fn kind(&self, entity: Entity) -> Option<Kind> {
        self.node(entity).map(|node| node.kind)
    }

    /// A sort key that orders entities by creation.
    pub fn made(&self, entity: Entity) -> u64 {
        self.node(entity).map_or(0, |node| node.made)
    }

    /// The only player to whom the subtree replicates, or `None` for everyone.
    pub fn audience(&self, entity: Entity) -> Option<UserId> {
        self.node(entity)?.audience
    }

    pub fn text_id(&self, entity: Entity) -> TextId {
        let source = self.component::<UITextSource>(entity);
        source.map_or_else(TextId::default, |source| self.texts.id(&source.text))
    }

    #[inline]
    pub fn component<R: ComponentData>(&self, entity: Entity) -> Option<&R> {
        R::find(self, entity)
    }

    #[inline]
    pub fn component_or_default<R: ComponentData + Clone + Default>(&self, entity: Entity) -> R {
        self.component(entity).cloned().unwrap_or_default()
    }

    #[inline]
    pub fn components(&self, entity: Entity) -> ComponentSet {
        self.node(entity)
            .map_or_else(ComponentSet::default, |n| n.components)
    }

    /// Whether the entity has the component, as scripts see it.
    pub fn has_component(&self, entity: Entity, component: Component) -> bool {
        // Check the kind too: an undecided entity can hold a provisional value in a component such as
        // `Body`.
        self.components(entity).contains(component) && self.kind(entity) == component.kind()
    }

    /// The entities that have `component`, in arbitrary order.
    pub fn holders(&self, component: Component) -> impl Iterator<Item = Entity> {
        self.components.holders(component)
    }

    pub fn written(&self, entity: Entity) -> PropertySet {
        self.node(entity).map(|n| n.written).unwrap_or_default()
    }

    /// A stored property's effective value, as a script reads it. Reading attaches no component.
    #[inline]
    pub fn get(&self, entity: Entity, property: Property) -> Result<Value, GameError> {
        let property = self.live(entity)?.property_to_read(property)?;

        match (self.stored(entity, property), property.rules().read) {
            (Some(stored), Some(read)) => Ok(read(self, entity, stored)),
            (Some(stored), None) => Ok(stored),
            (None, _) if property == Property::IsMirrored => {
                Ok(Value::Bool(self.is_mirrored(entity)))
            }
            (None, _)
                if property.access() == Access::Converted || property == Property::LookVector =>
            {
                self.read_world_space(entity, property).map(Value::Vector)
            }
            (None, _) => bail!("{} is not a stored property", property.name()),
        }
    }

    /// The effective value of exactly this property, without resolving its name for the entity's kind.
    #[inline]
    pub fn stored(&self, entity: Entity, property: Property) -> Option<Value> {
        match property.access() {
            Access::Presence { component, when } => Some(Value::Bool(
                self.components(entity).contains(component) == when,
            )),
            _ => {
                (self.components.read(entity, property)).or_else(|| self.fallback(entity, property))
            }
        }
    }

    #[inline]
    pub(crate) fn node(&self, entity: Entity) -> Option<&Node> {
        let node = self.nodes.get(entity.index())?.as_ref()?;
        (node.entity == entity).then_some(node)
    }

    #[inline]
    pub(crate) fn node_mut(&mut self, entity: Entity) -> Option<&mut Node> {
        let node = self.nodes.get_mut(entity.index())?.as_mut()?;
        (node.entity == entity).then_some(node)
    }

    #[inline]
    pub(crate) fn live(&self, entity: Entity) -> Result<&Node, GameError> {
        match self.node(entity) {
            Some(node) => Ok(node),
            None => bail!("the entity was destroyed"),
        }
    }
}
