//! The HUD as a tool that plays the game sees it.

use super::describe::write_label;
use super::tree::PartId;
use super::{Place, Tree};
use crate::math::Rect;

/// Logical pixels by which rounding may put a part over the screen's edge.
const LEEWAY: f32 = 1.0;

/// Something that a player can work.
pub(crate) struct Control<'a> {
    pub kind: ControlKind,
    pub label: String,
    pub action: &'a str,
    pub rect: Rect,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ControlKind {
    Stick,
    /// A button that is held.
    Pad,
    /// Anything that is tapped.
    Button,
}

impl Tree {
    pub fn controls(&self) -> Vec<Control<'_>> {
        let control = |&id: &PartId| {
            let node = &self.nodes[id];
            let kind = match node.widget.role() {
                _ if node.widget.is_pad() => ControlKind::Pad,
                "joystick" => ControlKind::Stick,
                _ if node.widget.is_focusable() => ControlKind::Button,
                _ => return None,
            };
            let (mut label, rect) = (String::new(), node.part.rect.intersection(node.part.clip));
            write_label(node, &mut label);
            let can_be_worked = !node.part.props.disabled && rect.size().min_element() > 0.0;
            can_be_worked.then_some(Control { kind, label, action: &node.part.action, rect })
        };
        self.live.iter().filter_map(control).collect()
    }

    /// The label and the whole rectangle of each element that reaches past the screen's edge. What a list
    /// scrolls to is no such element, nor a label that follows a thing in the world.
    pub fn off_screen(&self) -> Vec<(String, Rect)> {
        let screen = self.ambient.screen.size;
        let is_pinned = |id| {
            let mut lineage = std::iter::successors(Some(id), |&id| {
                Some(self.nodes[id].parent).filter(|&parent| parent != self.root)
            });
            lineage.any(|id| matches!(self.nodes[id].part.props.place, Place::Pin(_)))
        };
        let outside = |&id: &PartId| {
            let (node, mut label) = (&self.nodes[id], String::new());
            let rect = node.part.rect;
            let beyond = (-rect.min).max(rect.max - screen);
            let is_out = beyond.x > LEEWAY || (beyond.y > LEEWAY && self.list_around(id).is_none());
            (is_out && !is_pinned(id) && write_label(node, &mut label)).then_some((label, rect))
        };
        self.live.iter().filter_map(outside).collect()
    }
}
