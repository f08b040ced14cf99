//! The UI as a screen reader finds it, through AccessKit.

mod actions;
mod describe;

use accesskit::{Node, NodeId, Role, TreeId, TreeInfo, TreeUpdate};
pub(crate) use describe::{Description, set_range};
use marquee_world::{Entity, World};
use rustc_hash::FxHashMap;

use crate::Ui;

const WINDOW: NodeId = NodeId(0);

/// What a screen reader has been told. One serves a game's UI and the player's own in turn.
#[derive(Default)]
pub struct AccessTree {
    sent: FxHashMap<NodeId, Node>,
    focus: Option<NodeId>,
    /// Which UI was last described, at which revision, and the window's title then.
    described: Option<(bool, u64, String)>,
    targets: FxHashMap<NodeId, Target>,
}

/// What one of the tree's nodes stands for.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    entity: Entity,
    /// A part of a control, such as one of a dropdown's options, from 0.
    part: Option<usize>,
}

impl AccessTree {
    /// What has changed since the last call; the first gives it all. `is_shell` tells the player's
    /// own screens from the game's.
    pub fn update(
        &mut self,
        ui: &Ui,
        world: &World,
        is_shell: bool,
        title: &str,
    ) -> Option<TreeUpdate> {
        let state = Some((is_shell, ui.revision, title.to_owned()));
        if std::mem::replace(&mut self.described, state.clone()) == state {
            return None;
        }

        let mut description = Description::new(ui, world, is_shell);
        let mut window = Node::new(Role::Window);
        window.set_label(title);
        window.set_children(description.describe_all());
        description.nodes.insert(WINDOW, window);

        let (is_first, focus) = (self.sent.is_empty(), description.focus.unwrap_or(WINDOW));
        let changed = description
            .nodes
            .iter()
            .filter(|&(id, node)| self.sent.get(id) != Some(node));
        let nodes: Vec<_> = changed.map(|(&id, node)| (id, node.clone())).collect();
        (self.sent, self.targets) = (description.nodes, description.targets);

        (self.focus.replace(focus) != Some(focus) || !nodes.is_empty()).then(|| TreeUpdate {
            nodes,
            tree: is_first.then(|| TreeInfo::new(WINDOW)),
            tree_id: TreeId::ROOT,
            focus,
        })
    }

    /// None for a node that has gone, or that was described for the other UI.
    pub fn target(&self, id: NodeId, is_shell: bool) -> Option<Target> {
        self.described
            .as_ref()
            .filter(|(was_shell, ..)| *was_shell == is_shell)?;
        self.targets.get(&id).copied()
    }
}
