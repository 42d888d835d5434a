//! Which widget an event is for. Each finger stays with the widget that it came down on.

use super::InputDevice;
use super::tree::{Node, PartId};
use super::{Touch, Tree};
use crate::host::{Assist, DeviceEvent, DeviceSignal, Event, PointerEvent, PointerPhase, Signal};
use crate::input::Binding;
use crate::math::Vec2;

/// A finger that the HUD took.
pub(super) struct Grip {
    last: PointerEvent,
    /// `None` once its widget is gone; the game still never sees the rest of it.
    on: Option<PartId>,
    start: Vec2,
    /// It has moved far enough to have chosen between its widget and the list around it.
    decided: bool,
}

impl Tree {
    /// True when the HUD takes the event from the game.
    pub fn event(&mut self, event: &Event) -> bool {
        if let Some(id) = self.edited() {
            let Node { part, widget, .. } = &mut self.nodes[id];
            if widget.edit(part, event, &mut self.out) {
                if widget.editing().is_none() {
                    self.focus_on(None);
                }
                return true;
            }
        }
        match *event {
            Event::Pointer(pointer) if pointer.position.is_finite() => {
                return self.pointer(pointer);
            }
            Event::Wheel { position, delta } if delta.is_finite() => {
                let under = self.hit(position);
                if let Some(list) = under.and_then(|id| self.list_around(id)) {
                    self.nodes[list].part.scroll_by(delta.y);
                    return true;
                }
                return self.focus.modal.is_some();
            }
            Event::Key { key, down } => return self.device(&Signal::Key { key, down }),
            Event::Device(DeviceEvent::Signal(DeviceSignal::PointerLocked(locked))) => {
                self.pointer_locked = locked;
            }
            Event::Device(DeviceEvent::Signal(signal)) if signal.is_finite() => {
                return self.device(&Signal::Device(signal));
            }
            Event::Device(DeviceEvent::KeyboardCover(height)) => self.keyboard_cover = height,
            // Words in other scripts were measured without their fonts.
            Event::Text(_) => {
                self.nodes.0.iter_mut().for_each(|(_, node)| node.layout.stale = true)
            }
            Event::Device(DeviceEvent::WantsDescriptions) => self.mirror.start(),
            Event::Device(DeviceEvent::Assist { id, action }) => self.assist(id, action),
            Event::FocusLost => {
                self.devices.apply(&Signal::ReleaseAll);
                (0..self.live.len()).for_each(|index| self.let_go(self.live[index]));
                self.grips.clear();
                self.mouse = None;
                self.focus_on(None);
                self.navigate(None);
            }
            _ => {}
        }
        false
    }

    /// Lets the controls add what they have to the step's input.
    pub fn sense(&mut self, signal: Option<&Signal>) {
        if signal.is_none() {
            // Dialogs open and close over a resting mouse too.
            self.hide_mouse();
        }
        for &id in &self.live {
            let Node { part, widget, .. } = &mut self.nodes[id];
            widget.sense(part, signal, &self.devices, &mut self.out);
        }
    }

    /// Cancels the finger on a widget, and makes it release what it holds.
    pub(super) fn let_go(&mut self, id: PartId) {
        if let Some(grip) = self.grips.iter().position(|grip| grip.on == Some(id)) {
            self.hand_over(grip, None);
        }
        let Node { part, widget, .. } = &mut self.nodes[id];
        part.hovered = false;
        widget.release(part, &mut self.out);
    }

    /// The nearest list that can scroll: this part, or one that holds it.
    pub(super) fn list_around(&self, mut id: PartId) -> Option<PartId> {
        loop {
            let node = self.nodes.0.get(id)?;
            if node.part.overflow() > 0.0 {
                return Some(id);
            }
            id = node.parent;
        }
    }

    fn device(&mut self, signal: &Signal) -> bool {
        let pressed = Binding::changed_by(signal).and_then(|(key, down)| down.then_some(key));
        self.ambient.by_keys |= matches!(pressed, Some(Binding::Key(_) | Binding::Pad(_)));
        self.ambient.last_device = match (pressed, signal) {
            (Some(Binding::Key(_)), _) => Some(InputDevice::Keyboard),
            (Some(Binding::Pad(_)), _) => Some(InputDevice::Gamepad),
            // A stick at rest is seldom quite in the middle.
            (_, Signal::Device(DeviceSignal::PadSticks([stick, _])))
                if stick.length_squared() > 0.25 =>
            {
                Some(InputDevice::Gamepad)
            }
            _ => self.ambient.last_device,
        };
        // The press that closes a menu must not also make the hero jump.
        if pressed.is_some_and(|button| self.choose(button)) {
            return true;
        }
        self.devices.apply(signal);
        self.sense(Some(signal));
        self.navigate(pressed)
    }

    fn assist(&mut self, bits: u64, action: Assist) {
        use crate::collections::Handle;
        let Some(&id) = self.live.iter().find(|id| id.bits() == bits) else { return };
        if self.nodes[id].part.props.disabled {
            return;
        }
        if self.nodes[id].widget.is_focusable() {
            self.focus_on(Some(id));
        }
        let Node { part, widget, .. } = &mut self.nodes[id];
        match action {
            Assist::Focus => {}
            Assist::Activate => widget.activate(part, &mut self.out),
            Assist::Decrease => drop(widget.adjust(part, -1.0, &mut self.out)),
            Assist::Increase => drop(widget.adjust(part, 1.0, &mut self.out)),
        }
    }

    fn hit(&self, point: Vec2) -> Option<PartId> {
        self.live.iter().copied().rfind(|&id| {
            let Node { part, widget, .. } = &self.nodes[id];
            part.clip.contains(point)
                && !part.is_put_away(&self.ambient)
                && widget.takes(part, point)
        })
    }

    /// To the game, a mouse over the HUD has left the screen. True when the game needs no other word of it.
    fn hide_mouse(&mut self) -> bool {
        let Some(mouse) = self.mouse else { return false };
        let hides = |&id: &PartId| {
            let Node { part, widget, .. } = &self.nodes[id];
            part.clip.contains(mouse.position)
                && !part.is_put_away(&self.ambient)
                && widget.hides(part, mouse.position)
        };
        let hidden = !self.pointer_locked && self.live.iter().any(hides);
        let changed = std::mem::replace(&mut self.mouse_hidden, hidden) != hidden;
        if changed {
            let position = if hidden { Vec2::NEG_ONE } else { mouse.position };
            self.out.signals.push(Signal::Pointer(PointerEvent::new(
                mouse.id,
                mouse.phase,
                position,
            )));
        }
        hidden || changed
    }

    fn pointer(&mut self, event: PointerEvent) -> bool {
        match (event.id == PointerEvent::MOUSE, event.phase) {
            (true, PointerPhase::Down) => self.ambient.last_device = Some(InputDevice::Keyboard),
            // A knock on the desk takes nobody from their pad or their screen.
            (true, _) => {
                self.ambient.last_device = self.ambient.last_device.or(Some(InputDevice::Keyboard))
            }
            (false, PointerPhase::Down) => self.ambient.last_device = Some(InputDevice::Touch),
            (false, _) => {}
        }
        let rests = event.phase == PointerPhase::Hover
            || (event.phase == PointerPhase::Up && event.id == PointerEvent::MOUSE);
        self.mouse =
            rests.then_some(PointerEvent::new(event.id, PointerPhase::Hover, event.position));
        let known = self.grips.iter().position(|grip| grip.last.id == event.id);
        let locked = self.pointer_locked && event.id == PointerEvent::MOUSE;
        match (event.phase, known) {
            (PointerPhase::Hover, _) => {
                let under = self.hit(event.position).filter(|_| !locked);
                self.live.iter().for_each(|&id| self.nodes[id].part.hovered = under == Some(id));
                self.hide_mouse()
            }
            (PointerPhase::Down, _) => {
                // A platform that lost this finger's release.
                if let Some(grip) = known {
                    self.hand_over(grip, None);
                    self.grips.remove(grip);
                }
                !locked && self.press(event)
            }
            (_, Some(grip)) => {
                self.deliver(grip, event);
                if event.phase == PointerPhase::Move {
                    self.reconsider(grip);
                } else {
                    self.grips.remove(grip);
                }
                true
            }
            (_, None) => false,
        }
    }

    fn press(&mut self, event: PointerEvent) -> bool {
        self.ambient.by_keys = false;
        let under = self.hit(event.position);
        let on = under.filter(|&id| {
            let part = &self.nodes[id].part;
            !part.held && !part.props.disabled
        });
        self.focus_on(on.filter(|&id| self.edited() == Some(id)));
        if under.is_some() {
            self.grips.push(Grip { last: event, on, start: event.position, decided: false });
            self.deliver(self.grips.len() - 1, event);
        }
        under.is_some()
    }

    fn deliver(&mut self, grip: usize, event: PointerEvent) {
        let Grip { last, on, start, .. } = &mut self.grips[grip];
        let moved = event.position - std::mem::replace(last, event).position;
        let Some(id) = *on else { return };
        let Node { part, widget, .. } = &self.nodes[id];
        let inside = part.rect.expand(Touch::SLOP * 2.0).contains(event.position)
            || start.distance(event.position) < Touch::SLOP;
        let touch = Touch { event, start: *start, moved, inside };
        // Only a field takes the focus from a finger: elsewhere it would keep the arrows from the game.
        if touch.is_tap() && widget.role() == "textbox" {
            self.focus_on(Some(id));
        }
        let Node { part, widget, .. } = &mut self.nodes[id];
        part.held = touch.is_down();
        if !(part.props.disabled && event.phase == PointerPhase::Up) {
            widget.touch(part, touch, &mut self.out);
        }
    }

    /// Gives a finger to the list that it is dragging, or to the pedal that it has slid onto.
    fn reconsider(&mut self, index: usize) {
        let Grip { last, on, start, decided } = self.grips[index];
        let under = self.hit(last.position);
        let is_pad = |id: &PartId| self.nodes[*id].widget.is_pad();
        let travel = (last.position - start).abs();
        let next = if on.as_ref().is_some_and(is_pad) {
            under.filter(is_pad)
        } else if !decided && travel.max_element() > Touch::SLOP {
            self.grips[index].decided = true;
            on.or(under).and_then(|id| self.list_around(id)).filter(|_| travel.y > travel.x)
        } else {
            None
        };
        if let Some(id) = next.filter(|&id| !self.nodes[id].part.held) {
            self.hand_over(index, Some(id));
            if !self.nodes[id].widget.is_pad() {
                // The list catches up with the finger.
                self.grips[index].last.position = start;
                self.deliver(index, last);
            }
        }
    }

    fn hand_over(&mut self, grip: usize, to: Option<PartId>) {
        let last = self.grips[grip].last;
        self.deliver(grip, PointerEvent::new(last.id, PointerPhase::Cancel, last.position));
        self.grips[grip].on = to;
        self.deliver(grip, PointerEvent::new(last.id, PointerPhase::Down, last.position));
    }
}
