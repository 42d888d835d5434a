//! Music with no files: a text is read into notes, which are rendered as one loop for each layer.

mod band;
mod instruments;
mod moods;
mod notation;
mod studio;

pub(super) use band::Band;
pub use moods::Mood;

use crate::error::{Error, Result};
use std::borrow::Cow;

/// The most layers that a tune can have.
const LAYERS: usize = 3;

/// A piece of music as text, for [`Audio::play_tune`](super::Audio::play_tune). A config gives it
/// as one string: a [`Mood`]'s name, that and some changes (`"calm; seed 7"`), or a whole piece.
///
/// ```
/// # use crescent::prelude::*;
/// # fn example(cx: &mut Context) -> Result {
/// let tune = Tune::new(
///     "tempo 120; key D minor; chords 1 6 3 7
///      bass: r.r. r.f.
///      flute layer 2: 5-3- 1-3- | 6--- ..65 | 3-5- 7-5- | 4--- 2---
///      kick layer 3: xxxx",
/// )?;
/// cx.audio().play_tune(&tune);
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Tune(Cow<'static, str>);

impl Tune {
    /// Reads a piece. An error names the line and what belongs there.
    pub fn new(text: impl Into<Cow<'static, str>>) -> Result<Self> {
        let text = text.into();
        notation::read(&text)?;
        Ok(Self(text))
    }

    /// Seconds until it repeats.
    pub fn duration(&self) -> f32 {
        notation::read(&self.0).map_or(0.0, |score| score.seconds())
    }
}

impl TryFrom<String> for Tune {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        Self::new(text)
    }
}

impl From<Mood> for Tune {
    fn from(mood: Mood) -> Self {
        Self(mood.name().into())
    }
}

impl From<&Tune> for Tune {
    fn from(tune: &Tune) -> Self {
        tune.clone()
    }
}
