//! The HUD in words, for play scripts and screen readers.

use super::Tree;
use super::tree::Node;
use crate::collections::Handle;
use crate::host::{Description, DeviceRequest};
use crate::math::Rect;
use std::{cell::RefCell, rc::Rc};

/// Seconds between updates. A reader cannot follow a running clock, and a page pays for each change.
const INTERVAL: f32 = 0.2;
/// Past this many elements, those scrolled out of sight are left out.
const MOST_HIDDEN: usize = 200;

/// What the platform was last told.
#[derive(Default)]
pub(super) struct Mirror {
    /// `None` until a platform asks.
    told: Option<Rc<RefCell<Vec<Description>>>>,
    next: Description,
    wait: f32,
}

impl Mirror {
    pub fn start(&mut self) {
        self.told.get_or_insert_default();
    }
}

impl Tree {
    /// The role, label and visible rectangle of each element that the player can see and reach.
    pub fn list(&self, each: &mut dyn FnMut(&'static str, String, Rect)) {
        for node in self.live.iter().map(|&id| &self.nodes[id]) {
            let (role, rect) = (node.widget.role(), node.part.rect.intersection(node.part.clip));
            let mut label = String::new();
            if write_label(node, &mut label) && rect.size().min_element() > 0.0 {
                each(role, label, rect);
            }
        }
    }

    pub(super) fn describe(&mut self) {
        let Mirror { told: Some(shared), next, wait } = &mut self.mirror else { return };
        *wait -= self.ambient.dt;
        if *wait > 0.0 && self.ambient.dt > 0.0 {
            return;
        }
        *wait = INTERVAL;
        let mut told = shared.borrow_mut();
        let (mut count, mut changed) = (0, false);
        for &id in &self.live {
            let node @ Node { part, widget, .. } = &self.nodes[id];
            let hidden = count >= MOST_HIDDEN && !part.rect.overlaps(part.clip);
            if hidden || !write_label(node, &mut next.label) {
                continue;
            }
            next.id = id.bits();
            next.role = widget.role();
            next.rect = Rect { min: part.rect.min.round(), max: part.rect.max.round() };
            next.text.clear();
            if next.role == "textbox" {
                next.text.push_str(widget.editing().unwrap_or(&part.text));
            }
            let has_value = matches!(next.role, "slider" | "switch" | "progressbar" | "meter");
            next.percent = has_value.then(|| (part.props.share() * 100.0 + 0.5) as u8);
            // A field that is being edited has handed the focus to the platform's own.
            next.focused = self.focus.on == Some(id) && widget.editing().is_none();
            next.disabled = part.props.disabled;
            if count == told.len() {
                told.push(Description::default());
            }
            if told[count] != *next {
                std::mem::swap(&mut told[count], next);
                changed = true;
            }
            count += 1;
        }
        if changed || count < told.len() {
            told.truncate(count);
            self.out.ask(DeviceRequest::Describe(shared.clone()));
        }
    }
}

/// False for a part that has no role or nothing to say.
pub(super) fn write_label(node: &Node, into: &mut String) -> bool {
    let (label, text) = (node.part.label.as_str(), node.part.text.as_str());
    into.clear();
    if node.widget.role().is_empty() {
        return false;
    }
    into.push_str(label);
    // What can be pressed keeps one name; what is only read says its value too.
    if label.is_empty() || !(node.widget.is_focusable() || node.widget.is_pad() || text.is_empty())
    {
        into.push_str(if label.is_empty() { "" } else { ": " });
        into.push_str(text);
    }
    !into.is_empty()
}
