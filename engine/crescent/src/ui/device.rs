use super::Hud;
use super::widget::Ambient;
use std::fmt::Display;

/// Logical pixels along the shorter side of a screen that is taken for a phone's, until the player does something.
const PHONE_SIDE: f32 = 500.0;

/// What the player is playing with; see [`Hud::device`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputDevice {
    /// Fingers on the screen.
    Touch,
    /// Keys, or a mouse.
    Keyboard,
    /// A gamepad.
    Gamepad,
}

impl Ambient {
    pub fn device(&self) -> InputDevice {
        let is_phone = self.screen.size.min_element() < PHONE_SIDE;
        self.last_device.unwrap_or(if is_phone {
            InputDevice::Touch
        } else {
            InputDevice::Keyboard
        })
    }
}

impl Hud<'_> {
    /// What the player last used. Until they use anything, it is touch on a screen of a phone's size, and otherwise the keyboard.
    pub fn device(self) -> InputDevice {
        let tree = self.tree();
        // A replay has no devices.
        tree.witness.look_away();
        tree.ambient.device()
    }

    /// Text that names the player's own device: `hint("Tap to jump", "Space to jump", "A to jump")`.
    pub fn hint(self, touch: impl Display, keyboard: impl Display, gamepad: impl Display) -> Self {
        match self.device() {
            InputDevice::Touch => self.text(touch),
            InputDevice::Keyboard => self.text(keyboard),
            InputDevice::Gamepad => self.text(gamepad),
        }
    }
}
