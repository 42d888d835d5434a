//! A host's gamepads, as the one that a game sees.

use crate::collections::Map;
use crate::host::{Event, Pads};
use crate::math::Vec2;

/// A bit for each held button, in the order of `PadButton::ALL`, and the two raw sticks, with Y up.
pub(crate) type PadState = (u32, [Vec2; 2]);

#[derive(Default)]
pub(super) struct Gamepads {
    /// Those that are not at rest.
    in_use: Map<u32, PadState>,
    told: Pads,
}

impl Gamepads {
    /// Gives what a game is to hear of it.
    pub fn set(&mut self, pad: u32, state: PadState) -> Vec<Event> {
        if state == PadState::default() {
            self.in_use.remove(&pad);
        } else {
            self.in_use.insert(pad, state);
        }
        let (mut now, mut events) = (Pads::default(), Vec::new());
        for &(buttons, sticks) in self.in_use.values() {
            now.add(&|index| buttons >> index & 1 == 1, sticks);
        }
        self.told.update(now, &mut events);
        events
    }
}
