//! The accessibility tree that screen readers get, through AccessKit.

mod actions;
mod describe;

use accesskit::{Node, NodeId, Role, TreeId, TreeInfo, TreeUpdate};
pub(crate) use describe::{Description, set_range};
use marquee_world::{Entity, World};
use rustc_hash::FxHashMap;

use crate::Ui;

const WINDOW: NodeId = NodeId(0);

/// The accessibility tree as last sent. The game's UI and the shell's share it, one at a time.
#[derive(Default)]
pub struct AccessTree {
    sent: FxHashMap<NodeId, Node>,
    focus: Option<NodeId>,
    /// The last update's `is_shell`, UI revision and window title.
    described: Option<(bool, u64, String)>,
    targets: FxHashMap<NodeId, Target>,
}

/// The entity, or part of a control, that an accessibility node stands for.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    entity: Entity,
    /// A part of a control, such as one of a dropdown's options, from 0.
    part: Option<usize>,
}

impl AccessTree {
    /// The changes since the last call, or the whole tree on the first. `is_shell` says whether `ui` is
    /// the shell's or the game's.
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

    /// The target of an accessibility node. None if the node has gone, or belongs to the other UI.
    pub fn target(&self, id: NodeId, is_shell: bool) -> Option<Target> {
        self.described
            .as_ref()
            .filter(|(was_shell, ..)| *was_shell == is_shell)?;
        self.targets.get(&id).copied()
    }
}
