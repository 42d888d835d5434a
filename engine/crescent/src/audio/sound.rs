//! The sounds that every game has.

use super::synth::Wave::{self, Hiss, Rumble, Tone};
use super::synth::{Made, Recipe, part};
use super::variant::Varied;
use crate::assets::Asset;

/// A synthesised effect, which needs no file. A config names it as `coin` or `power_up`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sound {
    /// Two bright rising notes.
    Coin,
    /// A springy upward slide.
    Jump,
    /// A soft thud.
    Land,
    /// A short, hard blow.
    Hit,
    /// A blast with a long rumble.
    Explosion,
    /// A falling zap.
    Shoot,
    /// A rush of air.
    Whoosh,
    /// A bubble bursting.
    Pop,
    /// A button's tick. It plays on [`Bus::INTERFACE`](super::Bus::INTERFACE) by default.
    Click,
    /// A plain note, as in a countdown.
    Beep,
    /// A quick climbing run.
    PowerUp,
    /// A short fanfare.
    Win,
    /// Four sinking notes.
    Lose,
}

/// Anything that can be played: a [`Sound`], a [`SoundVariant`](super::SoundVariant), or an [`Asset`] that is a sound file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundSource(pub(crate) Source);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Stock(Sound),
    File(Asset),
    Made(&'static Made),
    Varied(Varied),
    /// The silent voice that a tune's layers follow, by the hash of its text.
    Tune(u64),
}

impl From<Sound> for SoundSource {
    fn from(sound: Sound) -> Self {
        Self(Source::Stock(sound))
    }
}

impl From<Asset> for SoundSource {
    fn from(asset: Asset) -> Self {
        Self(Source::File(asset))
    }
}

const PURE: Wave = Tone(&[1.0]);
/// A few overtones, so that a low note carries on a phone's speaker.
const ROUND: Wave = Tone(&[1.0, 0.4, 0.2, 0.08]);
const CHIME: Wave = Tone(&[1.0, 0.22, 0.3, 0.05, 0.1]);
const REED: Wave = Tone(&[1.0, 0.08, 0.33, 0.04, 0.16, 0.0, 0.07]);
const BRASS: Wave = Tone(&[1.0, 0.6, 0.42, 0.26, 0.16, 0.1, 0.06, 0.03]);

/// What a seed chooses from.
pub(super) const TIMBRES: [Wave; 6] =
    [ROUND, CHIME, REED, BRASS, Tone(&[1.0, 0.0, 0.12, 0.0, 0.05]), Tone(&[1.0, 0.1, 0.0, 0.45])];

macro_rules! recipes {
    ($($sound:ident $name:literal, peak $peak:literal, echo $echo:literal: $parts:expr;)*) => {
        impl Sound {
            pub(super) fn recipe(self) -> &'static Recipe<'static> {
                match self {
                    $(Self::$sound => {
                        const { &Recipe { name: $name, peak: $peak, echo: $echo, parts: &$parts } }
                    })*
                }
            }
        }
    };
}

// Each part is a wave, its start and length in seconds, its frequency in hertz, and its gain.
recipes! {
    Coin "coin", peak 0.38, echo 0.16: [
        part(CHIME, 0.0, 0.08, 1046.5, 0.8).held(),
        part(CHIME, 0.065, 0.42, 1568.0, 1.0).lasting(),
        part(PURE, 0.065, 0.3, 3143.0, 0.14),
    ];
    Jump "jump", peak 0.4, echo 0.0: [
        part(REED, 0.0, 0.19, 230.0, 1.0).sliding_to(680.0).held(),
        part(Hiss, 0.0, 0.12, 900.0, 0.5).sliding_to(2600.0),
    ];
    Land "land", peak 0.45, echo 0.0: [
        part(ROUND, 0.0, 0.14, 150.0, 1.0).sliding_to(60.0).lasting(),
        part(Rumble, 0.0, 0.11, 1600.0, 2.6).sliding_to(300.0),
    ];
    Hit "hit", peak 0.65, echo 0.0: [
        part(ROUND, 0.0, 0.22, 240.0, 1.0).sliding_to(52.0).lasting(),
        part(Rumble, 0.0, 0.17, 6000.0, 1.9).sliding_to(350.0),
        part(Hiss, 0.0, 0.04, 2600.0, 1.2),
    ];
    Explosion "explosion", peak 0.8, echo 0.12: [
        part(Rumble, 0.0, 0.16, 9000.0, 0.9).sliding_to(1500.0),
        part(Rumble, 0.0, 1.2, 2200.0, 3.2).sliding_to(110.0).lasting(),
        part(Rumble, 0.02, 1.5, 260.0, 5.0).sliding_to(60.0).lasting(),
        part(ROUND, 0.0, 0.6, 105.0, 0.75).sliding_to(30.0).lasting(),
    ];
    Shoot "shoot", peak 0.38, echo 0.0: [
        part(BRASS, 0.0, 0.24, 1500.0, 1.0).sliding_to(130.0).lasting(),
        part(REED, 0.0, 0.16, 760.0, 0.4).sliding_to(110.0),
        part(Hiss, 0.0, 0.05, 4200.0, 0.8).sliding_to(1500.0),
    ];
    Whoosh "whoosh", peak 0.42, echo 0.0: [
        part(Hiss, 0.0, 0.3, 380.0, 1.0).sliding_to(2400.0).swelling(),
        part(Hiss, 0.12, 0.34, 1900.0, 0.7).sliding_to(420.0).swelling(),
    ];
    Pop "pop", peak 0.45, echo 0.0: [
        part(PURE, 0.0, 0.1, 380.0, 1.0).sliding_to(1500.0),
        part(Hiss, 0.0, 0.012, 2400.0, 0.6),
    ];
    Click "click", peak 0.3, echo 0.0: [
        part(PURE, 0.0, 0.035, 1500.0, 1.0).sliding_to(1000.0),
        part(PURE, 0.0, 0.05, 520.0, 0.45),
        part(Hiss, 0.0, 0.012, 4500.0, 0.9),
    ];
    Beep "beep", peak 0.3, echo 0.0: [part(REED, 0.0, 0.22, 659.3, 1.0).held()];
    PowerUp "power_up", peak 0.4, echo 0.25: [
        part(REED, 0.0, 0.07, 392.0, 0.8).held(),
        part(REED, 0.055, 0.07, 523.3, 0.8).held(),
        part(REED, 0.11, 0.07, 659.3, 0.8).held(),
        part(REED, 0.165, 0.07, 784.0, 0.8).held(),
        part(CHIME, 0.22, 0.4, 1046.5, 1.0),
        part(CHIME, 0.275, 0.45, 1568.0, 0.7),
    ];
    Win "win", peak 0.55, echo 0.22: [
        part(BRASS, 0.0, 0.12, 523.3, 0.8).held(),
        part(BRASS, 0.11, 0.12, 659.3, 0.8).held(),
        part(BRASS, 0.22, 0.12, 784.0, 0.8).held(),
        part(BRASS, 0.35, 0.7, 1046.5, 0.6).held(),
        part(REED, 0.35, 0.7, 784.0, 0.35).held(),
        part(REED, 0.35, 0.7, 659.3, 0.35).held(),
        part(ROUND, 0.35, 0.75, 261.6, 0.4).held(),
        part(CHIME, 0.35, 1.0, 2093.0, 0.3),
    ];
    Lose "lose", peak 0.45, echo 0.15: [
        part(BRASS, 0.0, 0.2, 392.0, 0.9).held(),
        part(BRASS, 0.2, 0.2, 349.2, 0.9).held(),
        part(BRASS, 0.4, 0.2, 311.1, 0.9).held(),
        part(BRASS, 0.6, 0.7, 261.6, 0.8).sliding_to(233.0).held(),
        part(ROUND, 0.6, 0.7, 132.5, 0.45).sliding_to(118.5).held(),
    ];
}
