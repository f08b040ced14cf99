//! Parses scene and prefab files. Each node is validated by building it in a scratch world.

use std::sync::Arc;

use marquee_world::{
    Blueprint, Entity, Kind, Origin, Owner, Prefab, Property, Side, Type, Value, World,
    did_you_mean,
};

use super::document::{Document, Item, Shape};
use crate::{GamePath, Role};

pub(super) const MAX_DEPTH: usize = 128;
pub(super) const TOO_DEEP: &str = "a scene or prefab is limited to 128 levels";
const MAX_NODES: usize = 1_000_000;

const FIELDS: [&str; 4] = ["Prefab", "Attributes", "Tags", "Children"];

/// What a scene or prefab file holds.
#[derive(Clone, Default)]
pub(super) struct Nodes {
    pub tops: Vec<Arc<Blueprint>>,
    /// The number of nodes, with nested prefabs expanded.
    count: usize,
    depth: usize,
    /// The scripts and assets that this file references directly, each with its line number.
    pub references: Vec<(usize, Property, Arc<str>)>,
}

impl Nodes {
    pub(super) fn of(built_in: Prefab) -> Self {
        Self {
            tops: vec![Arc::new(Blueprint::new(built_in))],
            count: 1,
            depth: 1,
            references: Vec::new(),
        }
    }

    /// Reduces the file to one root node, named after the prefab by default. Several top-level nodes are
    /// wrapped in a part.
    pub(super) fn into_prefab(mut self, name: &str) -> Self {
        let mut top = match &self.tops[..] {
            [only] => Blueprint::clone(only),
            _ => {
                (self.count, self.depth) = (self.count + 1, self.depth + 1);
                Blueprint {
                    children: self.tops,
                    ..Blueprint::new(Prefab::Part)
                }
            }
        };

        if top.value(Property::Name).is_none() {
            top.values
                .insert(0, (Property::Name, Value::String(name.into())));
        }
        self.tops = vec![Arc::new(top)];
        self
    }
}

/// Looks up one of the game's prefabs by name, or returns an error message.
pub(super) type FindPrefab<'a> = dyn FnMut(&str) -> Result<Nodes, String> + 'a;

struct Reader<'a, 'b> {
    document: &'b Document<'a>,
    find_prefab: &'b mut FindPrefab<'b>,
    scratch_world: World,
    nodes: Nodes,
    links: Vec<(Item<'a>, Arc<str>)>,
}

pub(super) fn read<'a, 'b>(
    document: &'b Document<'a>,
    item: Item<'a>,
    find_prefab: &'b mut FindPrefab<'b>,
) -> Nodes {
    let mut reader = Reader {
        document,
        find_prefab,
        scratch_world: World::new(Side::Server),
        nodes: Nodes::default(),
        links: Vec::new(),
    };

    let tops = if let Shape::List(items) = item.shape() {
        items
    } else {
        vec![item]
    };
    reader.nodes.tops = tops
        .into_iter()
        .filter_map(|top| reader.node(top, 1, Prefab::Part))
        .collect();

    if reader.nodes.count > MAX_NODES {
        document.report(item, "a scene or prefab is limited to 1,000,000 nodes");
    } else if !reader.links.is_empty() {
        reader.check_links();
    }
    reader.nodes
}

impl<'a> Reader<'a, '_> {
    /// `plain` is what the node is if it names no prefab.
    fn node(&mut self, item: Item<'a>, level: usize, plain: Prefab) -> Option<Arc<Blueprint>> {
        let document = self.document;
        if level > MAX_DEPTH {
            document.report(item, TOO_DEEP);
            return None;
        }

        let fields = document.fields(item, "a node, such as (Name: \"Score\", Text: \"0\")");
        if let Some(label) = item
            .label()
            .filter(|_| fields.iter().all(|(name, _)| name != "Prefab"))
        {
            document.report(
                item,
                format!(
                    "a node has no name before its brackets; write (Prefab: \"{label:.40}\", …)"
                ),
            );
        }

        let prefab = fields
            .iter()
            .find(|(name, _)| name == "Prefab")
            .and_then(|&(_, item)| self.prefab(item, level));
        let mut node = prefab.unwrap_or_else(|| Blueprint::new(plain));
        (self.nodes.count, self.nodes.depth) = (self.nodes.count + 1, self.nodes.depth.max(level));

        let stand_in = self.scratch_world.spawn(node.base, Owner::ENGINE).ok()?;
        for (property, value) in &node.values {
            let _ = self
                .scratch_world
                .set(stand_in, *property, value.clone(), Origin::Script);
        }

        for (name, item) in fields {
            match &*name {
                "Prefab" => {}
                "Children" => {
                    let children = document.list(item, &name).into_iter();
                    let plain = match self.scratch_world.kind(stand_in) {
                        Some(Kind::Sprite) => Prefab::Sprite,
                        _ => Prefab::Part,
                    };
                    node.children
                        .extend(children.filter_map(|child| self.node(child, level + 1, plain)));
                }
                "Tags" => self.tags(&mut node, stand_in, item),
                "Attributes" => self.attributes(&mut node, item),
                _ => self
                    .property(&mut node, stand_in, &name, item)
                    .unwrap_or(()),
            }
        }

        self.scratch_world.delete(stand_in, &[]);
        Some(Arc::new(node))
    }

    fn prefab(&mut self, item: Item, level: usize) -> Option<Blueprint> {
        let name = self.document.string(item, "Prefab")?;
        if let Some(built_in) = Prefab::built_in(&name).filter(|prefab| !prefab.yields_to_games()) {
            return Some(Blueprint::new(built_in));
        }

        let found = (self.find_prefab)(&name)
            .map_err(|cause| self.document.report(item, cause))
            .ok()?;
        self.nodes.count = self.nodes.count.saturating_add(found.count - 1);
        self.nodes.depth = self.nodes.depth.max(level - 1 + found.depth);
        if level - 1 + found.depth > MAX_DEPTH {
            self.document.report(item, TOO_DEEP);
        }
        found.tops.first().map(|top| Blueprint::clone(top))
    }

    fn property(
        &mut self,
        node: &mut Blueprint,
        stand_in: Entity,
        name: &str,
        item: Item<'a>,
    ) -> Option<()> {
        let document = self.document;
        let Some(property) = Property::named(name) else {
            let names = Property::ALL
                .iter()
                .map(|property| property.name())
                .chain(FIELDS);
            document.report(
                item,
                format!("no property {name:.64}{}", did_you_mean(name, names)),
            );
            return None;
        };

        let property = self
            .scratch_world
            .stored_namesake(stand_in, property)
            .filter(|_| property.component().is_none())
            .unwrap_or(property);
        let own = self
            .scratch_world
            .kind(stand_in)
            .filter(|&kind| kind == Kind::Sprite)
            .and_then(|kind| property.for_kind(kind));

        let mut value = match property.ty() {
            _ if property.component().is_none() => {
                document.report(item, format!("{name} cannot be set in a file"));
                return None;
            }
            Type::Entity => {
                let target = Arc::<str>::from(
                    document.string(item, &format!("{name}, which names a node,"))?,
                );
                self.links.push((item, target.clone()));
                node.links.push((property, target));
                return Some(());
            }
            _ => document.value(item, own.unwrap_or(property))?,
        };

        match (property, &mut value) {
            (Property::Scripts, Value::Strings(paths)) => *paths = self.scripts(node, item, paths),
            (Property::Cursor, Value::String(name))
                if marquee_world::PointerShape::named(name).is_some() => {}
            (_, Value::String(asset)) if property.asset().is_some() => {
                self.nodes
                    .references
                    .push((document.line(item), property, asset.clone()));
            }
            _ => {}
        }

        let written = self
            .scratch_world
            .set(stand_in, property, value.clone(), Origin::Script);
        written.map_err(|error| document.report(item, error)).ok()?;
        node.values.push((property, value));
        Some(())
    }

    /// Appends a node's scripts to those inherited from its prefab.
    fn scripts(&mut self, node: &Blueprint, item: Item, written: &[Arc<str>]) -> Arc<[Arc<str>]> {
        let mut paths = match node.value(Property::Scripts) {
            Some(Value::Strings(inherited)) => inherited.to_vec(),
            _ => Vec::new(),
        };

        for text in written {
            match GamePath::parse(text) {
                Ok(path)
                    if matches!(path.role(), Some(Role::ClientScript | Role::ServerScript)) =>
                {
                    paths.push(path.as_str().into());
                    self.nodes.references.push((
                        self.document.line(item),
                        Property::Scripts,
                        path.as_str().into(),
                    ));
                }
                Ok(_) => self.document.report(
                    item,
                    format!(
                        "{text} cannot be attached; its name must end in .client.lua or .server.lua"
                    ),
                ),
                Err(error) => self.document.report(item, error),
            }
        }
        paths.into()
    }

    fn tags(&mut self, node: &mut Blueprint, stand_in: Entity, item: Item<'a>) {
        let document = self.document;

        for tag in document
            .list(item, "Tags")
            .into_iter()
            .filter_map(|tag| document.string(tag, "a tag"))
        {
            match self.scratch_world.set_tag(stand_in, &tag, true) {
                Ok(()) => node.tags.push(tag.into()),
                Err(error) => document.report(item, error),
            }
        }
    }

    fn attributes(&mut self, node: &mut Blueprint, item: Item<'a>) {
        for (name, item) in self
            .document
            .fields(item, "attributes, such as {\"lives\": 3}")
        {
            let Some(value) = self.document.scalar(item, &name) else {
                continue;
            };
            if let Err(error) = World::check_attribute(&name, Some(&value)) {
                self.document.report(item, error);
            }

            node.attributes
                .retain(|(inherited, _)| **inherited != *name);
            node.attributes.push((name.into(), value));
        }
    }

    fn check_links(&self) {
        let (mut names, mut pending) = (
            std::collections::BTreeSet::new(),
            Vec::from_iter(&self.nodes.tops),
        );
        while let Some(node) = pending.pop() {
            names.insert(node.name());
            pending.extend(&node.children);
        }

        for (item, name) in self
            .links
            .iter()
            .filter(|(_, name)| !names.contains(&**name))
        {
            let hint = did_you_mean(name, names.iter().copied());
            self.document.report(
                *item,
                format!("no node of this file is named {name:.64}{hint}"),
            );
        }
    }
}
