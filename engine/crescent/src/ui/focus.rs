//! Menus by keyboard and gamepad.

use super::Tree;
use super::tree::{Node, PartId};
use crate::host::{DeviceRequest, Key, PadButton};
use crate::input::{AxisBinding, Binding};
use crate::math::Vec2;

/// Seconds in which a new dialog ignores the jump button, which the player may still be mashing.
const MASHING: f32 = 0.4;
/// Seconds before a held direction repeats, and between repeats.
const REPEAT: [f32; 2] = [0.4, 0.1];

#[derive(Default)]
pub(super) struct Focus {
    pub on: Option<PartId>,
    /// The dialog on top.
    pub modal: Option<PartId>,
    /// The direction being held, with Y down, and the seconds until it repeats.
    direction: Vec2,
    repeat_in: f32,
}

impl Tree {
    /// The text field being edited.
    pub(super) fn edited(&self) -> Option<PartId> {
        self.focus
            .on
            .filter(|&id| self.nodes.0.get(id).is_some_and(|node| node.widget.editing().is_some()))
    }

    pub(super) fn set_modal(&mut self, modal: Option<PartId>) {
        if modal.is_some() != self.focus.modal.is_some() {
            self.out.ask(DeviceRequest::MenuShown(modal.is_some()));
        }
        if modal != self.focus.modal {
            // A direction held from the game must not run on through the menu.
            self.focus.modal = modal;
            self.focus.repeat_in = f32::INFINITY;
        }
    }

    pub(super) fn focus_on(&mut self, id: Option<PartId>) {
        let old = std::mem::replace(&mut self.focus.on, id).filter(|&old| Some(old) != id);
        if let Some(Node { part, widget, .. }) = old.and_then(|old| self.nodes.0.get_mut(old)) {
            widget.release(part, &mut self.out);
        }
        let Some(id) = id else { return };
        let wanted = self.nodes[id].part.rect.expand(8.0);
        if let Some(list) = self.list_around(id) {
            let list = &mut self.nodes[list].part;
            let (above, below) = (wanted.min.y - list.rect.min.y, wanted.max.y - list.rect.max.y);
            list.scroll_by(above.min(below.max(0.0)));
        }
    }

    /// Once a frame: keeps the focus on something that is there, and repeats a held direction.
    pub(super) fn keep_focus(&mut self) {
        if !self.focus.on.is_some_and(|id| self.can_focus(id)) {
            let first = self.main_button().filter(|_| self.ambient.by_keys && self.in_menu());
            self.focus_on(first);
        }
        if self.focus.direction != Vec2::ZERO {
            self.focus.repeat_in -= self.ambient.dt;
            if self.focus.repeat_in <= 0.0 {
                self.focus.repeat_in = REPEAT[1];
                self.move_focus(self.focus.direction);
            }
        }
    }

    /// Shortcuts, Tab, and the buttons that confirm or go back. True when the press was used.
    pub(super) fn choose(&mut self, button: Binding) -> bool {
        let back = button == PadButton::East.into() && self.in_menu();
        let button = if back { Key::Escape.into() } else { button };
        let has_shortcut = |&id: &PartId| {
            self.can_focus(id) && self.nodes[id].part.props.shortcuts.contains(&Some(button))
        };
        let confirmed = || self.focus.on.or_else(|| self.main_button().filter(|_| self.in_menu()));
        let chosen = self.live.iter().copied().rfind(has_shortcut).or_else(|| match button {
            Binding::Key(Key::Enter | Key::NumpadEnter) => confirmed(),
            Binding::Key(Key::Space) | Binding::Pad(PadButton::South) => confirmed()
                .filter(|_| self.focus.modal.is_none_or(|id| self.nodes[id].part.age > MASHING)),
            _ => None,
        });
        if let Some(id) = chosen {
            // Outside a menu the keys go back to the game, unless there is typing to do.
            let stays = self.in_menu() || self.nodes[id].widget.role() != "button";
            self.focus_on(stays.then_some(id));
            let Node { part, widget, .. } = &mut self.nodes[id];
            widget.activate(part, &mut self.out);
            return true;
        }
        match button {
            Binding::Key(Key::Tab) | Binding::Pad(PadButton::Select) => self.tab(),
            Binding::Key(Key::Escape) if self.focus.on.is_some() && !self.in_menu() => {
                self.focus_on(None);
                true
            }
            _ => false,
        }
    }

    /// Follows the arrows, the direction pad and the left stick. True when `pressed` was one of them.
    pub(super) fn navigate(&mut self, pressed: Option<Binding>) -> bool {
        let sources = [AxisBinding::Arrows, AxisBinding::DirectionPad, AxisBinding::LeftStick];
        let tilt: Vec2 = sources.into_iter().map(|source| self.devices.axis(source)).sum();
        let direction = match tilt.abs() {
            size if size.max_element() < 0.6 => Vec2::ZERO,
            size if size.x > size.y => Vec2::X * tilt.x.signum(),
            _ => Vec2::NEG_Y * tilt.y.signum(),
        };
        let turned = std::mem::replace(&mut self.focus.direction, direction) != direction;
        if !turned || direction == Vec2::ZERO || !(self.in_menu() || self.focus.on.is_some()) {
            return false;
        }
        self.focus.repeat_in = REPEAT[0];
        self.ambient.by_keys = true;
        self.move_focus(direction);
        pressed.is_some()
    }

    fn move_focus(&mut self, direction: Vec2) {
        let Some(from) = self.focus.on.filter(|&id| self.can_focus(id)) else {
            return self.focus_on(self.main_button().filter(|_| self.in_menu()));
        };
        let Node { part, widget, .. } = &mut self.nodes[from];
        if direction.x != 0.0 && widget.adjust(part, direction.x, &mut self.out) {
            return;
        }
        let (here, list) = (part.rect, self.list_around(from));
        let mut best = (f32::INFINITY, None);
        for &id in self.live.iter().filter(|&&id| self.can_focus(id)) {
            let part = &self.nodes[id].part;
            let gaps = (part.rect.min - here.max).max(here.min - part.rect.max);
            let ahead = (part.rect.center() - here.center()).dot(direction);
            let aside = gaps.dot(direction.perp().abs()).max(0.0);
            // The rest of a list comes before what lies under its edge, and is not reached from outside.
            let same_list = self.list_around(id) == list;
            let cost = ahead + 3.0 * aside + if same_list { 0.0 } else { 1e4 };
            let reachable = same_list || part.rect.overlaps(part.clip);
            if ahead > 0.0 && gaps.dot(direction.abs()) > -1.0 && reachable && cost < best.0 {
                best = (cost, Some(id));
            }
        }
        if best.1.is_some() {
            return self.focus_on(best.1);
        }
        // A list of plain text has nothing to focus, and must still be read to its end.
        let any_list =
            || self.live.iter().copied().find(|&id| self.nodes[id].part.overflow() > 0.0);
        if let Some(list) = list.or_else(any_list) {
            self.nodes[list].part.scroll_by(direction.y * 60.0);
        }
    }

    /// Past the last element the key is not taken, so that a page's focus can leave the game.
    fn tab(&mut self) -> bool {
        let backward = self.devices.holds(Key::ShiftLeft) || self.devices.holds(Key::ShiftRight);
        let count = self.live.len();
        let in_order =
            (0..count).map(|index| self.live[if backward { count - 1 - index } else { index }]);
        let mut passed = self.focus.on.is_none();
        let mut next = None;
        for id in in_order {
            if passed && self.can_focus(id) {
                next = Some(id);
                break;
            }
            passed |= self.focus.on == Some(id);
        }
        self.focus_on(next);
        self.ambient.by_keys = next.is_some();
        next.is_some()
    }

    fn can_focus(&self, id: PartId) -> bool {
        let node = self.nodes.0.get(id);
        node.is_some_and(|node| {
            node.live && node.widget.is_focusable() && !node.part.props.disabled
        })
    }

    pub fn in_menu(&self) -> bool {
        self.live.iter().any(|&id| self.nodes[id].part.props.menu)
    }

    /// The menu's first main button, or else its first element, of those in sight.
    fn main_button(&self) -> Option<PartId> {
        let menu = self.live.iter().position(|&id| self.nodes[id].part.props.menu)?;
        let mut all = self.live[menu..].iter().copied().filter(|&id| {
            let part = &self.nodes[id].part;
            self.can_focus(id) && part.clip.contains(part.rect.center())
        });
        let is_main = |node: &Node| node.widget.role() == "button" && !node.part.props.secondary;
        all.clone().find(|&id| is_main(&self.nodes[id])).or_else(|| all.next())
    }
}
