//! What one kind of widget adds to a [`Part`]. The tree knows kinds only through this trait, so those
//! that a game never declares are not linked.

use super::{InputDevice, Part, Theme};
use crate::canvas::{Canvas, Painter};
use crate::host::{DeviceRequest, Event, Name, Outbox, PointerEvent, PointerPhase};
use crate::host::{Request, Screen, Signal};
use crate::input::Devices;
use crate::math::Vec2;
use std::any::Any;

#[allow(unused_variables, reason = "the defaults do nothing")]
pub(crate) trait Widget: Any {
    /// An ARIA role, `text` or `joystick`; empty for what only arranges or decorates.
    fn role(&self) -> &'static str {
        ""
    }

    /// Whether the focus can rest on it.
    fn is_focusable(&self) -> bool {
        false
    }

    /// The size of its content, given at most `room` across, and the least width that it looks right
    /// in. Only a part with no children is asked.
    fn measure(&mut self, part: &Part, room: f32, painter: &mut Painter) -> (Vec2, f32) {
        (Vec2::ZERO, 0.0)
    }

    /// Runs once a frame, after layout.
    fn animate(&mut self, part: &mut Part, tick: &mut Tick) {}

    /// Draws it under its children.
    fn paint(&self, part: &Part, canvas: &mut Canvas, ambient: &Ambient) {}

    /// Whether a finger that comes down here is this widget's.
    fn takes(&self, part: &Part, point: Vec2) -> bool {
        self.is_focusable() && part.rect.contains(point)
    }

    /// Whether it keeps a mouse that hovers here from the game.
    fn hides(&self, part: &Part, point: Vec2) -> bool {
        self.takes(part, point)
    }

    /// Whether a finger can slide to it from another such widget, as between pedals.
    fn is_pad(&self) -> bool {
        false
    }

    fn touch(&mut self, part: &mut Part, touch: Touch, out: &mut Out) {
        if touch.is_tap() {
            self.activate(part, out);
        }
    }

    /// A tap, Enter, a shortcut or a screen reader's click.
    fn activate(&mut self, part: &mut Part, out: &mut Out) {}

    /// Left (−1) or right (1) while it has the focus. False lets the focus move on.
    fn adjust(&mut self, part: &mut Part, direction: f32, out: &mut Out) -> bool {
        false
    }

    /// The text being edited, while it is.
    fn editing(&self) -> Option<&str> {
        None
    }

    /// Sees every event first while it is being edited. True takes the event.
    fn edit(&mut self, part: &mut Part, event: &Event, out: &mut Out) -> bool {
        false
    }

    /// Runs after each key or device signal, and with none just before each step.
    fn sense(&mut self, part: &Part, signal: Option<&Signal>, devices: &Devices, out: &mut Out) {}

    /// It lost the focus, was covered or is gone: it must let go of all that it holds.
    fn release(&mut self, part: &Part, out: &mut Out) {}
}

/// One event of a finger that a widget took.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub event: PointerEvent,
    pub start: Vec2,
    /// Since its last event.
    pub moved: Vec2,
    /// Whether it is still near enough to count as on the widget.
    pub inside: bool,
}

impl Touch {
    /// Logical pixels that a finger wanders without meaning to.
    pub const SLOP: f32 = 10.0;

    pub fn is_tap(self) -> bool {
        self.event.phase == PointerPhase::Up && self.inside
    }

    pub fn is_down(self) -> bool {
        matches!(self.event.phase, PointerPhase::Down | PointerPhase::Move)
    }
}

/// Where widgets leave what the game and the platform should hear.
pub(crate) struct Out {
    pub signals: Vec<Signal>,
    pub outbox: Outbox,
}

impl Out {
    pub fn hold(&mut self, action: &Name, down: bool) {
        self.signals.push(Signal::Action { name: action.clone(), down });
    }

    /// Presses and releases an action, with a number if there is one.
    pub fn send(&mut self, action: &Name, value: Option<f32>) {
        if let Some(value) = value {
            self.signals.push(Signal::Number { name: action.clone(), value });
        }
        self.hold(action, true);
        self.hold(action, false);
    }

    pub fn ask(&self, request: DeviceRequest) {
        self.outbox.send(Request::Device(request));
    }
}

/// What is the same for every widget in a frame.
#[derive(Clone, Copy)]
pub(crate) struct Ambient {
    pub theme: Theme,
    pub screen: Screen,
    pub reduced_motion: bool,
    /// Real seconds since the last frame; 0 while the game is off screen.
    pub dt: f32,
    /// The player last used keys or a pad, not a finger or the mouse.
    pub by_keys: bool,
    pub last_device: Option<InputDevice>,
}

pub(crate) struct Tick<'a> {
    pub ambient: &'a Ambient,
    pub painter: &'a mut Painter,
    pub out: &'a mut Out,
    /// Its text is not what it was in the last frame.
    pub text_changed: bool,
}
