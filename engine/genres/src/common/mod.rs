//! What the genres share: the way in for a maker's rules, the menus around play, saved progress,
//! config checks, and swapping models and sounds.

mod colors;
mod contests;
mod model_swap;
mod phase;
mod rules;

pub use colors::HudColors;
pub use contests::Contests;
pub use model_swap::ModelSwap;
pub use phase::Phase;
pub use rules::{Genre, GenreGame, Rules};

#[cfg(feature = "any-genre")]
pub(crate) mod check;
#[cfg(feature = "any-genre")]
mod menus;
#[cfg(feature = "any-3d-genre")]
mod models;
#[cfg(feature = "any-genre")]
mod progress;
#[cfg(feature = "any-genre")]
mod sounds;

#[cfg(feature = "any-3d-genre")]
pub(crate) use models::{Fit, Models};
#[cfg(feature = "any-genre")]
pub(crate) use {
    menus::{Choice, Ending, Menus},
    progress::Progress,
    sounds::{Cue, Sounds},
};
