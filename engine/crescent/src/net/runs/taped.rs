//! Signals as a tape stores them: just as a recording does, but for the kinds that no run may hold. Those
//! are refused unread, so that a game carries no code to write or read them.

use crate::host::{
    AudioSignal, Date, DeviceSignal, Key, Name, NetSignal, PointerEvent, Screen, ShellSignal,
    Signal,
};
use crate::math::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// In the order of [`Signal`].
#[derive(Serialize, Deserialize)]
#[serde(remote = "Signal")]
pub enum Taped {
    Action { name: Name, down: bool },
    Axis { name: Name, value: Vec2 },
    Number { name: Name, value: f32 },
    Text { name: Name, value: String },
    Key { key: Key, down: bool },
    Pointer(PointerEvent),
    Wheel { position: Vec2, delta: Vec2 },
    ReleaseAll,
    Screen(Screen),
    Date(Date),
    LaunchLink(String),
    Group { name: String, error: Option<String> },
    Exit,
    Audio(#[serde(with = "refused")] AudioSignal),
    Device(DeviceSignal),
    Net(#[serde(with = "refused")] NetSignal),
    Shell(ShellSignal),
}

mod refused {
    use super::*;

    const REASON: &str = "no run holds such a signal";

    pub fn serialize<T, S: Serializer>(_: &T, _: S) -> Result<S::Ok, S::Error> {
        Err(serde::ser::Error::custom(REASON))
    }

    pub fn deserialize<'de, T, D: Deserializer<'de>>(_: D) -> Result<T, D::Error> {
        Err(serde::de::Error::custom(REASON))
    }
}

pub mod list {
    use super::*;

    #[derive(Serialize)]
    struct Lent<'a>(#[serde(with = "Taped")] &'a Signal);

    #[derive(Deserialize)]
    struct Owned(#[serde(with = "Taped")] Signal);

    pub fn serialize<S: Serializer>(signals: &[Signal], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(signals.iter().map(Lent))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Signal>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().map(|Owned(signal)| signal).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Zeros after a variant's number are a value of nearly every kind.
    #[test]
    fn each_kind_has_the_number_that_it_has_in_a_recording() {
        for number in 0..64 {
            let bytes = [&[number][..], &[0; 200]].concat();
            let recorded = postcard::from_bytes::<Signal>(&bytes).ok();
            let allowed = recorded.filter(|it| !matches!(it, Signal::Audio(_) | Signal::Net(_)));
            let taped = Taped::deserialize(&mut postcard::Deserializer::from_bytes(&bytes));
            assert_eq!(taped.ok(), allowed);
        }
    }
}
