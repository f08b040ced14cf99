//! The accessibility tree, as elements with ARIA attributes.
//!
//! A page cannot tell whether a screen reader is listening, so the tree is always kept, but only as often as
//! a small share of the time allows.

use std::collections::BTreeMap;
use std::time::Duration;

use accesskit::{Action, ActionData, ActionRequest, Node, NodeId, Role, Toggled, TreeId};
use marquee_session::Client;

use crate::player::CLOCK;
use crate::protocol::{AccessAction, AccessNode, AccessUpdate};

const SHORTEST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// The wait after an update, as a multiple of the time that it took. The page then takes several times that.
const WAIT_PER_COST: u32 = 200;

#[derive(Default)]
pub(crate) struct ScreenReader {
    next_update: Duration,
}

impl ScreenReader {
    pub(crate) fn update(&mut self, client: &mut Client) -> Option<AccessUpdate> {
        let began = Some(CLOCK.now()).filter(|&now| now >= self.next_update)?;
        let (update, scale) = (client.take_access_update(), client.viewport().scale);

        let update = update.map(|update| AccessUpdate {
            nodes: update
                .nodes
                .iter()
                .map(|(id, node)| describe(*id, node, scale))
                .collect(),
            focus: update.focus.0.to_string(),
        });
        self.next_update =
            began + (CLOCK.since(began) * WAIT_PER_COST).clamp(SHORTEST_WAIT, LONGEST_WAIT);
        update
    }
}

pub(crate) fn request(
    id: &str,
    action: AccessAction,
    value: Option<String>,
) -> Option<ActionRequest> {
    Some(ActionRequest {
        action: match action {
            AccessAction::Click => Action::Click,
            AccessAction::Focus => Action::Focus,
            AccessAction::Increment => Action::Increment,
            AccessAction::Decrement => Action::Decrement,
            AccessAction::SetValue => Action::SetValue,
        },
        target_tree: TreeId::ROOT,
        target_node: NodeId(id.parse().ok()?),
        data: value.map(|value| ActionData::Value(value.into())),
    })
}

fn describe(id: NodeId, node: &Node, scale: f32) -> AccessNode {
    // A phone's screen reader can adjust only a real slider, and dictate only into a real field.
    let (tag, kind) = match node.role() {
        Role::Slider => ("input", Some(("type", "range"))),
        Role::TextInput => ("input", Some(("type", "text"))),
        Role::PasswordInput => ("input", Some(("type", "password"))),
        Role::MultilineTextInput => ("textarea", None),
        role => ("div", aria_role(role).map(|role| ("role", role))),
    };

    let mut attributes = BTreeMap::from_iter(kind.map(|(name, value)| (name, value.to_owned())));
    let mut add = |name, value: Option<String>| attributes.extend(value.map(|value| (name, value)));
    let flag = |is_set: bool| is_set.then(|| "true".to_owned());
    let number = |value: Option<f64>| value.map(|value| value.to_string());

    add("aria-label", node.label().map(str::to_owned));
    add("aria-disabled", flag(node.is_disabled()));
    add("aria-modal", flag(node.is_modal()));
    add("aria-readonly", flag(node.is_read_only()));
    add(
        "aria-rowcount",
        node.row_count().map(|count| count.to_string()),
    );
    add(
        "aria-rowindex",
        node.row_index().map(|index| (index + 1).to_string()),
    );
    add(
        "aria-checked",
        node.toggled()
            .map(|toggled| (toggled == Toggled::True).to_string()),
    );
    add(
        "aria-expanded",
        node.is_expanded()
            .map(|is_expanded| is_expanded.to_string()),
    );
    add(
        "aria-selected",
        node.is_selected()
            .map(|is_selected| is_selected.to_string()),
    );
    add("placeholder", node.placeholder().map(str::to_owned));
    add(
        "tabindex",
        (tag != "div"
            || node.supports_action(Action::Focus)
            || matches!(node.role(), Role::ListBoxOption | Role::Link))
        .then(|| "-1".to_owned()),
    );
    match node.role() {
        Role::Slider => add("max", number(node.max_numeric_value())),
        _ => {
            add("aria-valuemax", number(node.max_numeric_value()));
            add("aria-valuenow", number(node.numeric_value()));
        }
    }

    AccessNode {
        id: id.0.to_string(),
        tag,
        attributes,
        text: match node.role() {
            Role::Slider => number(node.numeric_value()).unwrap_or_default(),
            _ => node.value().unwrap_or_default().to_owned(),
        },
        place: node.bounds().map(|rect| {
            [rect.x0, rect.y0, rect.width(), rect.height()].map(|length| length as f32 / scale)
        }),
        children: node
            .children()
            .iter()
            .map(|child| child.0.to_string())
            .collect(),
    }
}

fn aria_role(role: Role) -> Option<&'static str> {
    Some(match role {
        Role::Button => "button",
        Role::CheckBox => "checkbox",
        Role::ComboBox => "combobox",
        Role::Dialog => "dialog",
        Role::Image => "img",
        Role::ListBoxOption => "option",
        Role::ProgressIndicator => "progressbar",
        Role::Switch => "switch",
        Role::Link => "link",
        Role::Paragraph => "paragraph",
        Role::Table => "table",
        Role::RowGroup => "rowgroup",
        Role::Row => "row",
        Role::ColumnHeader => "columnheader",
        Role::Cell => "cell",
        Role::Group | Role::ScrollView | Role::Window => "group",
        _ => return None,
    })
}
