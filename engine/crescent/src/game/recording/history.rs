//! A recording without its hashes: what a game needs to come back to a moment after it has been edited.

use super::{Moment, Recording};
use crate::game::build_id::BuildId;
use crate::host::{DeviceSignal, Key, Launch, PointerPhase, Signal};
use serde::{Deserialize, Serialize};

/// It lasts only from one load of a page to the next, so it has no format version.
#[derive(Serialize, Deserialize)]
pub(crate) struct History {
    pub game: String,
    pub(in crate::game) build: Option<BuildId>,
    pub launch: Launch,
    pub moments: Vec<Moment>,
}

impl History {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    pub fn steps(&self) -> u64 {
        Moment::count_steps(&self.moments)
    }
}

impl Recording {
    /// What [`History::decode`] reads.
    pub fn encode_history(&self) -> Vec<u8> {
        let history = (&self.game, &self.build, &self.launch, &self.moments);
        postcard::to_allocvec(&history).expect("plain data always encodes")
    }

    /// Whether a history was played with the code and the assets that this is being recorded with.
    pub(in crate::game) fn has_build_of(&self, history: &History) -> bool {
        self.build == history.build
    }

    /// Whether the player has pressed anything since this many moments had passed.
    pub fn has_press_after(&self, moments: usize) -> bool {
        self.moments.iter().skip(moments).flat_map(Moment::signals).any(is_press)
    }
}

impl Moment {
    pub fn signals(&self) -> &[Signal] {
        match self {
            Self::Step(signals) => signals,
            Self::Shell(_) => &[],
        }
    }
}

fn is_press(signal: &Signal) -> bool {
    use Key::{AltLeft, AltRight, ControlLeft, ControlRight, Tab};
    match signal {
        // A maker presses these to get to the editor.
        Signal::Key { key: AltLeft | AltRight | ControlLeft | ControlRight | Tab, .. } => false,
        Signal::Key { down, .. }
        | Signal::Action { down, .. }
        | Signal::Device(DeviceSignal::PadButton { down, .. }) => *down,
        Signal::Axis { value, .. } => value.length_squared() > 0.0,
        Signal::Pointer(pointer) => pointer.phase == PointerPhase::Down,
        _ => false,
    }
}
