//! Sticks, pedals and buttons for thumbs, which also answer to keys and a gamepad.
//!
//! ```
//! # use crescent::prelude::*;
//! # fn draw(frame: &mut Frame) {
//! let dash = ControlButton::new("Dash", "dash").icon(Icon::Bolt).key(Key::ShiftLeft);
//! frame.hud().controls(CharacterControls::default().look(true).button(dash));
//! # }
//! # fn step(cx: &mut Context) {
//! let input = cx.input();
//! let (walk, turn) = (input.stick(), input.look());
//! let (jump, dash) = (input.pressed("jump"), input.held("dash"));
//! # }
//! ```

mod button;
mod joystick;
mod look;
mod schemes;

pub use button::ControlButton;
pub use joystick::Joystick;
pub use schemes::{CharacterControls, TouchControls};

use crate::host::Signal;
use crate::math::{Rect, Vec2, vec2};
use crate::ui::Hud;
use crate::ui::internals::Out;

/// What [`Hud::controls`] takes: one control, or a set of them.
pub trait Controls: Sized {
    /// Puts them on screen for this frame.
    fn declare(self, hud: Hud);

    /// The same with one more round button, in the next free place under the right thumb.
    fn button(self, button: ControlButton) -> impl Controls {
        (self, button)
    }
}

impl<A: Controls, B: Controls> Controls for (A, B) {
    fn declare(self, hud: Hud) {
        self.0.declare(hud);
        self.1.declare(hud);
    }
}

impl Hud<'_> {
    /// Shows controls under the rest of the HUD. They let go of everything when they are no longer
    /// declared, or a dialog covers them.
    pub fn controls(self, controls: impl Controls) -> Self {
        controls.declare(self);
        self
    }

    /// A square for a control, whose middle is `from_corner` in from a bottom corner. All controls
    /// shrink together on a screen that is too small for them.
    fn thumb_place(self, right: bool, from_corner: Vec2, side: f32) -> Rect {
        let area = self.tree().area().expand(-6.0);
        let scale = (area.size().min_element() / 354.0).clamp(0.78, 1.1);
        let inward = vec2(if right { -1.0 } else { 1.0 }, -1.0);
        let corner = vec2(if right { area.max.x } else { area.min.x }, area.max.y - 8.0);
        Rect::centered(corner + inward * from_corner * scale, Vec2::splat(side * scale))
    }
}

/// An axis as the game last heard it.
#[derive(Default)]
struct Sent(Vec2);

impl Sent {
    fn update(&mut self, axis: &'static str, value: Vec2, out: &mut Out) {
        if std::mem::replace(&mut self.0, value) != value {
            out.signals.push(Signal::Axis { name: axis.into(), value });
        }
    }
}
