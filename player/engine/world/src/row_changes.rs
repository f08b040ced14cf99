//! Adding and removing rows. An entity has its own rows, and those of its look that no script has
//! removed.

use crate::journal::Aspects;
use crate::node::Node;
use crate::property::{Access, Invalidates, Row, RowSet, Value};
use crate::{Entity, Kind, Origin, Refusal, World};

impl Node {
    fn wanted_rows(&self) -> RowSet {
        let Some(look) = &self.styling.look else {
            return self.own_rows;
        };

        let mut rows = self.own_rows;
        for row in look.rows.without(self.removed_rows).iter() {
            if row.rival().is_none_or(|rival| !rows.contains(rival)) {
                rows.set(row, true);
            }
        }
        rows
    }
}

impl World {
    pub fn add_row(&mut self, entity: Entity, row: Row) -> Result<(), Refusal> {
        self.live(entity)?.admit(row)?;
        if let Some(kind) = row.kind() {
            self.decide(entity, kind);
        }

        match row.presence() {
            Some((property, when)) => self.set(entity, property, Value::Bool(when), Origin::Script),
            None => {
                self.attach_companions(entity, row);
                self.attach(entity, row);
                Ok(())
            }
        }
    }

    /// Strips that layer alone. No style brings it back.
    pub fn remove_row(&mut self, entity: Entity, row: Row) -> Result<(), Refusal> {
        self.live(entity)?;
        if !self.has_component(entity, row) {
            return Ok(());
        }

        match row.presence() {
            Some((property, when)) => {
                self.commit(entity, property, Value::Bool(!when), Origin::Script)
            }
            None => self.banish(entity, row, Origin::Script),
        }
        Ok(())
    }

    /// The rows that scripts have attached, and those that they have removed. A row that is only
    /// a switch goes by its property instead.
    pub fn authored_rows(&self, entity: Entity) -> (RowSet, RowSet) {
        self.node(entity).map_or_else(Default::default, |node| {
            (
                node.own_rows
                    .iter()
                    .filter(|row| !row.is_switch())
                    .collect(),
                node.removed_rows,
            )
        })
    }

    /// Any Gui row brings a default `UIRect`, and a control that shows text brings its text.
    pub(crate) fn attach_companions(&mut self, entity: Entity, row: Row) {
        if row.kind() == Some(Kind::Gui) {
            self.attach(entity, Row::UIRect);
        }
        if matches!(row, Row::UITextInput | Row::UIDropdown) {
            self.attach(entity, Row::UITextSource);
        }
    }

    pub(crate) fn attach(&mut self, entity: Entity, row: Row) {
        let Some(node) = self
            .node_mut(entity)
            .filter(|node| !node.own_rows.contains(row))
        else {
            return;
        };
        node.own_rows.set(row, true);
        node.removed_rows.set(row, false);

        if let Some(rival) = row.rival() {
            self.strip(entity, rival, Origin::Wire);
        }
        self.touch(entity, Aspects::ROWS, Invalidates::empty());
        self.sync_rows(entity);
    }

    /// Makes a row no longer the entity's own, and forgets what was written to its fields.
    pub(crate) fn strip(&mut self, entity: Entity, row: Row, origin: Origin) {
        if !self.rows(entity).contains(row) {
            return;
        }
        for &property in row.properties() {
            if property.access() == Access::Field(row) && self.written(entity).contains(property) {
                self.unwrite(entity, property, origin);
            }
        }

        if let Some(node) = self.node_mut(entity) {
            node.own_rows.set(row, false);
        }
        self.touch(entity, Aspects::ROWS, Invalidates::empty());
        self.sync_rows(entity);
    }

    /// Strips a row, and keeps styles from attaching it.
    pub(crate) fn banish(&mut self, entity: Entity, row: Row, origin: Origin) {
        if let Some(node) = self.node_mut(entity) {
            node.removed_rows.set(row, true);
        }
        self.strip(entity, row, origin);
    }

    pub(crate) fn sync_rows(&mut self, entity: Entity) {
        let Some(node) = self.node_mut(entity) else {
            return;
        };
        let (wanted, has_look) = (node.wanted_rows(), node.styling.look.is_some());
        let had = std::mem::replace(&mut node.rows, wanted);

        for row in had.without(wanted).iter() {
            self.rows.detach(entity, row);
            self.announce_row(entity, row);
        }

        for row in wanted.without(had).iter() {
            self.rows.attach(entity, row, None);
            self.announce_row(entity, row);

            for &property in row
                .properties()
                .iter()
                .filter(|p| has_look && p.access() == Access::Field(row))
            {
                self.fill(entity, property);
            }
        }
    }

    fn announce_row(&mut self, entity: Entity, row: Row) {
        if let Some((property, _)) = row.presence() {
            self.note_change(entity, property);
        }
        self.touch(entity, Aspects::ROWS, row.invalidates());
    }
}
