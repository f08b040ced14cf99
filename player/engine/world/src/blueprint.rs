//! Blueprints, the parsed nodes of scene and prefab files: instantiating them, and patching the
//! instances on hot reload.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::{
    Component, Entity, GameError, Kind, Origin, Owner, Prefab, Property, Scalar, TileLayer, Value,
    World, bail,
};

/// One node of a scene or prefab file, with the game prefab that it references already merged in.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    pub base: Prefab,
    /// Property values in file order. The last value for a property wins.
    pub values: Vec<(Property, Value)>,
    /// Properties that reference another node of the same file, by name.
    pub links: Vec<(Property, Arc<str>)>,
    pub attributes: Vec<(Arc<str>, Scalar)>,
    pub tags: Vec<Arc<str>>,
    /// The cells of a level's layer.
    pub tiles: Option<Arc<TileLayer>>,
    pub children: Vec<Arc<Blueprint>>,
}

/// A blueprint's instance: the entities made from it, even if scripts have since renamed, moved or
/// destroyed them.
pub struct Placed {
    pub entity: Entity,
    blueprint: Arc<Blueprint>,
    children: Vec<Placed>,
}

impl Blueprint {
    pub fn new(base: Prefab) -> Self {
        Self {
            base,
            values: Vec::new(),
            links: Vec::new(),
            attributes: Vec::new(),
            tags: Vec::new(),
            tiles: None,
            children: Vec::new(),
        }
    }

    pub fn value(&self, property: Property) -> Option<&Value> {
        self.values
            .iter()
            .rfind(|&&(other, _)| other == property)
            .map(|(_, value)| value)
    }

    pub fn name(&self) -> &str {
        match self.value(Property::Name) {
            Some(Value::String(name)) => name,
            _ => self.base.name(),
        }
    }
}

impl Placed {
    fn find(&self, name: &str) -> Option<Entity> {
        let here = (self.blueprint.name() == name).then_some(self.entity);
        here.or_else(|| self.children.iter().find_map(|child| child.find(name)))
    }
}

impl World {
    /// Instantiates a blueprint. The top entity has no parent.
    pub fn place(&mut self, blueprint: &Arc<Blueprint>, owner: Owner) -> Result<Placed, GameError> {
        let placed = self.place_unlinked(blueprint, owner)?;
        self.connect_links(&placed, &mut Vec::new(), &[]);
        Ok(placed)
    }

    /// Updates an instance to match a new blueprint. Only the differences between the blueprints are
    /// written, so scripts' changes survive. Entities to destroy are added to `removed`, still alive.
    pub fn patch(
        &mut self,
        placed: &mut Placed,
        new: &Arc<Blueprint>,
        removed: &mut Vec<Entity>,
    ) -> Result<(), GameError> {
        self.patch_node(placed, new, removed)?;
        self.connect_links(placed, &mut Vec::new(), &[]);
        Ok(())
    }

    /// Like [`Self::patch`], for a scene's top-level nodes. Also parents each to the root that suits it.
    pub fn patch_scene(
        &mut self,
        tops: &mut Vec<Placed>,
        new: &[Arc<Blueprint>],
        removed: &mut Vec<Entity>,
    ) -> Result<(), GameError> {
        self.patch_siblings(tops, new, Owner::ENGINE, removed)?;

        for top in tops.iter() {
            self.connect_links(top, &mut Vec::new(), tops);
            if self.is_alive(top.entity)
                && self
                    .parent(top.entity)
                    .is_none_or(|parent| self.fixtures().contains(&parent))
            {
                self.set_parent(top.entity, Some(self.home_for(top.entity)))?;
            }
        }
        self.order_like(tops);
        Ok(())
    }

    /// Like [`Self::patch`], for the layers and objects of the level that a tile map has loaded.
    pub fn patch_level(
        &mut self,
        map: Entity,
        children: &mut Vec<Placed>,
        new: &[Arc<Blueprint>],
        removed: &mut Vec<Entity>,
    ) -> Result<(), GameError> {
        let (owner, serial) = (self.live(map)?.owner, self.serial);
        let outcome = self.patch_siblings(children, new, owner, removed);

        for child in children.iter() {
            self.connect_links(child, &mut Vec::new(), children);

            if self.made(child.entity) > serial && self.parent(child.entity).is_none() {
                self.set_parent(child.entity, Some(map))?;
            }
        }
        self.order_like(children);
        outcome
    }

    /// Gives one entity of a scene new properties, attributes and tags, and leaves its children alone. Returns
    /// false if the result may not be what placing the scene afresh would give.
    pub fn patch_fields(
        &mut self,
        tops: &mut [Placed],
        entity: Entity,
        fields: &Blueprint,
    ) -> bool {
        let mut lineage: Vec<_> = [entity].into_iter().chain(self.ancestors(entity)).collect();
        lineage.pop();

        let mut siblings = tops;
        while let Some(next) = lineage.pop() {
            let Some(placed) = siblings.iter_mut().find(|placed| placed.entity == next) else {
                return false;
            };

            if next == entity {
                return self.rewrite_in_place(placed, fields);
            }
            siblings = &mut placed.children;
        }
        false
    }

    fn rewrite_in_place(&mut self, placed: &mut Placed, fields: &Blueprint) -> bool {
        let (old, entity) = (&placed.blueprint, placed.entity);
        let is_same_node = old.base == fields.base
            && old.name() == fields.name()
            && old.value(Property::UIRoot) == fields.value(Property::UIRoot)
            && old.children.starts_with(&fields.children)
            && old.links.is_empty()
            && fields.links.is_empty();

        // Taking a field away can leave behind what it brought, such as the node's kind.
        let keeps_all = old
            .values
            .iter()
            .all(|&(property, _)| fields.value(property).is_some());
        let is_done = is_same_node
            && keeps_all
            && matches!(
                self.kind(entity),
                Some(Kind::Gui | Kind::Sprite | Kind::Part)
            )
            && self.rewrite(placed, fields).is_ok();

        if is_done {
            placed.blueprint = Arc::new(Blueprint {
                children: placed.blueprint.children.clone(),
                ..fields.clone()
            });
        }
        is_done
    }

    fn home_for(&self, top: Entity) -> Entity {
        let decided = self.subtree(top).find(|&entity| {
            matches!(
                self.kind(entity),
                Some(Kind::Gui | Kind::Part | Kind::Sprite)
            )
        });

        match decided {
            Some(entity) if self.kind(entity) == Some(Kind::Part) => self.world_root(),
            Some(entity) if self.kind(entity) == Some(Kind::Sprite) => self.root_2d(),
            // A part with only z = 0 vectors is still undecided, but a surface panel under it shows that
            // it is 3D.
            Some(entity) if self.components(entity).contains(Component::UISurface) => {
                self.world_root()
            }
            Some(entity) if self.components(entity).contains(Component::UIRoot) => self.overlay(),
            _ => self.screen(),
        }
    }

    fn place_unlinked(
        &mut self,
        blueprint: &Arc<Blueprint>,
        owner: Owner,
    ) -> Result<Placed, GameError> {
        let mut placed = Placed {
            entity: self.spawn(blueprint.base, owner)?,
            blueprint: Arc::new(Blueprint::new(blueprint.base)),
            children: Vec::new(),
        };

        let filled = self
            .rewrite(&placed, blueprint)
            .and_then(|()| self.patch_children(&mut placed, blueprint, &mut Vec::new()));
        if let Err(error) = filled {
            let loose = placed.children.iter().map(|child| child.entity);
            loose
                .chain([placed.entity])
                .for_each(|entity| self.delete(entity, &[]));
            return Err(error);
        }
        Ok(placed)
    }

    fn patch_node(
        &mut self,
        placed: &mut Placed,
        new: &Arc<Blueprint>,
        removed: &mut Vec<Entity>,
    ) -> Result<(), GameError> {
        let Some(owner) = self
            .owner(placed.entity)
            .filter(|_| placed.blueprint != *new)
        else {
            return Ok(());
        };
        if placed.blueprint.base == new.base && self.rewrite(placed, new).is_ok() {
            return self.patch_children(placed, new, removed);
        }

        // The node cannot be patched in place, as when its prefab or kind has changed, so replace it.
        let old = std::mem::replace(placed, self.place_unlinked(new, owner)?).entity;
        removed.push(old);
        self.set_parent(placed.entity, self.parent(old))?;
        self.move_before(placed.entity, old);
        Ok(())
    }

    fn patch_children(
        &mut self,
        placed: &mut Placed,
        new: &Arc<Blueprint>,
        removed: &mut Vec<Entity>,
    ) -> Result<(), GameError> {
        let (owner, serial) = (self.live(placed.entity)?.owner, self.serial);
        self.patch_siblings(&mut placed.children, &new.children, owner, removed)?;

        for child in &placed.children {
            if self.made(child.entity) > serial && self.parent(child.entity).is_none() {
                self.set_parent(child.entity, Some(placed.entity))?;
            }
        }
        self.order_like(&placed.children);
        placed.blueprint = new.clone();
        Ok(())
    }

    /// Patches a list of siblings, matched by name and then by order. New entities have no parent yet.
    fn patch_siblings(
        &mut self,
        siblings: &mut Vec<Placed>,
        new: &[Arc<Blueprint>],
        owner: Owner,
        removed: &mut Vec<Entity>,
    ) -> Result<(), GameError> {
        let mut old: HashMap<String, VecDeque<Placed>> = HashMap::new();
        for placed in siblings.drain(..) {
            old.entry(placed.blueprint.name().to_owned())
                .or_default()
                .push_back(placed);
        }

        let result = new.iter().try_for_each(|blueprint| {
            // A node that a script has destroyed is recreated only if its blueprint has changed.
            let namesake = old.get_mut(blueprint.name()).and_then(VecDeque::pop_front);
            match namesake
                .filter(|placed| self.is_alive(placed.entity) || placed.blueprint == *blueprint)
            {
                Some(placed) => self.patch_node(siblings.push_mut(placed), blueprint, removed),
                None => self
                    .place_unlinked(blueprint, owner)
                    .map(|placed| siblings.push(placed)),
            }
        });

        let first = removed.len();
        removed.extend(old.into_values().flatten().map(|placed| placed.entity));
        removed[first..].sort_by_key(|&entity| self.made(entity));
        result
    }

    /// Writes the differences between a node's blueprint and `new`, except for links and children.
    fn rewrite(&mut self, placed: &Placed, new: &Blueprint) -> Result<(), GameError> {
        let (entity, old) = (placed.entity, &placed.blueprint);

        let dropped_values = old
            .values
            .iter()
            .map(|&(property, _)| property)
            .filter(|&p| new.value(p).is_none());
        for property in dropped_values.chain(old.links.iter().map(|&(property, _)| property)) {
            if self.kind(entity) == Some(Kind::Part) {
                bail!("it may no longer be a world entity");
            }
            self.reset(entity, property, Origin::Script)?;
            self.detach_if_unwritten(entity, property);
        }
        for (property, value) in &new.values {
            if old.value(*property) != new.value(*property) {
                self.set(entity, *property, value.clone(), Origin::Script)?;
            }
        }

        for (name, _) in old
            .attributes
            .iter()
            .filter(|(name, _)| new.attributes.iter().all(|(other, _)| other != name))
        {
            self.set_attribute(entity, name, None, Origin::Script)?;
        }
        for (name, value) in new
            .attributes
            .iter()
            .filter(|attribute| !old.attributes.contains(attribute))
        {
            self.set_attribute(entity, name, Some(value.clone()), Origin::Script)?;
        }

        if let Some(tiles) = new.tiles.as_ref().filter(|_| old.tiles != new.tiles) {
            self.patch_tiles(entity, &old.tiles.clone().unwrap_or_default(), tiles)?;
        }

        for (tags, others, is_tagged) in
            [(&old.tags, &new.tags, false), (&new.tags, &old.tags, true)]
        {
            for tag in tags.iter().filter(|tag| !others.contains(tag)) {
                self.set_tag(entity, tag, is_tagged)?;
            }
        }
        Ok(())
    }

    /// Removes the component of `property` once none of its properties is written, as a fresh load would.
    fn detach_if_unwritten(&mut self, entity: Entity, property: Property) {
        let is_prefabs = |component| {
            self.prefab(entity)
                .is_some_and(|prefab| prefab.components().contains(&component))
        };
        let is_written = |component: Component| {
            component
                .group()
                .flat_map(Component::properties)
                .any(|&p| self.written(entity).contains(p))
        };

        if let Some(component) = property.component().filter(|&component| {
            component != Component::UIRect
                && !component.is_marker()
                && !is_prefabs(component)
                && !is_written(component)
        }) {
            component
                .group()
                .for_each(|member| self.detach(entity, member, Origin::Script));
        }
    }

    /// Resolves each link to the nearest node of that name, so each prefab instance links within itself.
    fn connect_links<'a>(
        &mut self,
        placed: &'a Placed,
        ancestors: &mut Vec<&'a Placed>,
        tops: &[Placed],
    ) {
        ancestors.push(placed);

        for (property, name) in &placed.blueprint.links {
            let target = ancestors
                .iter()
                .rev()
                .copied()
                .chain(tops)
                .find_map(|scope| scope.find(name));
            if let Some(target) = target {
                let _ = self.set(
                    placed.entity,
                    *property,
                    Value::Link(self.link_to(target)),
                    Origin::Script,
                );
            }
        }
        for child in &placed.children {
            self.connect_links(child, ancestors, tops);
        }
        ancestors.pop();
    }

    /// Puts siblings in the file's order, moving only those that are out of order.
    fn order_like(&mut self, siblings: &[Placed]) {
        // Track order per parent, because a scene's top-level nodes can have different parents.
        let mut next_under = HashMap::new();

        for entity in siblings.iter().rev().map(|placed| placed.entity) {
            let next = next_under.insert(self.parent(entity), entity);
            if let Some(next) =
                next.filter(|&next| self.sibling_order(entity) > self.sibling_order(next))
            {
                self.move_before(entity, next);
            }
        }
    }
}
