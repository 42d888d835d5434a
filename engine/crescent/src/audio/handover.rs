//! The mixer goes from one world to the next when a game starts afresh, so that its music plays on.

use super::Audio;
use super::bus::{STOCK_BUSES, Strip};
use super::variant::Reseed;
use crate::math::Transform;

/// A world's settings, while another has the mixer.
pub(crate) struct Desk(Vec<Strip>, Option<Transform>, Option<Reseed>);

impl Audio {
    /// Leaves the music, the interface and the stock buses' settings. The new world adds its own buses again.
    pub(crate) fn hand_over(&mut self) {
        self.clear();
        for voice in self.voices.iter_mut().filter(|voice| !voice.bus.is_stock()) {
            voice.presence.fade(0.0, 0.0);
        }
        self.buses.truncate(STOCK_BUSES);
        self.listener = None;
        self.reseed = None;
    }

    /// For a world that is only watched. It has no saves, so it must not undo the player's volumes.
    pub(crate) fn lend(&mut self) -> Desk {
        let desk = Desk(self.buses.clone(), self.listener, self.reseed);
        self.hand_over();
        self.is_lent = true;
        desk
    }

    pub(crate) fn choose_volumes(&mut self, volumes: [f32; 2]) {
        if !self.is_lent {
            self.chosen_volumes = volumes;
        }
    }

    pub(crate) fn take_back(&mut self, desk: Desk) {
        self.hand_over();
        (Desk(self.buses, self.listener, self.reseed), self.is_lent) = (desk, false);
    }
}
