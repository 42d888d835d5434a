//! Counting a player in.

use crate::ui::Hud;

/// Steps that each number shows for.
const BEAT: u32 = 36;

/// The count that follows a pause, for a game with menus of its own. A [`PauseMenu`](super::PauseMenu) has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Countdown {
    steps_left: u32,
}

impl Countdown {
    /// It counts down from `number`, up to 9; each takes 0.6 s. From 0 it is over at once.
    pub fn new(number: u32) -> Self {
        Self { steps_left: number.min(9) * BEAT }
    }

    /// Call it in every step.
    pub fn step(&mut self) {
        self.steps_left = self.steps_left.saturating_sub(1);
    }

    /// Whether the game must still wait.
    pub fn is_running(self) -> bool {
        self.steps_left > 0
    }

    /// Shows the number, while it runs.
    pub fn draw(self, hud: Hud) {
        if self.is_running() {
            hud.countdown(self.steps_left.div_ceil(BEAT) as f32);
        }
    }

    /// Whether a new number has just come, or the end.
    pub(super) fn is_on_beat(self) -> bool {
        self.steps_left.is_multiple_of(BEAT)
    }
}
