//! Four whole games, each from one config, and a low-poly [art] kit that any game can use.
//!
//! A game names its genre in [`Rules`], and hands [`GenreGame`] to `crescent::game!`. Each genre is
//! behind the feature of its name. All of it is written on Crescent's public API.

#![warn(missing_docs)]

// Configs have the same shape as the engine's options.
#[macro_use]
#[path = "../../crescent/src/options.rs"]
mod options;
#[macro_use]
mod table;

pub mod art;
mod common;

#[cfg(feature = "kingdom")]
pub mod kingdom;
#[cfg(feature = "puzzle")]
pub mod puzzle;
#[cfg(feature = "race")]
pub mod race;
#[cfg(feature = "shooter")]
pub mod shooter;

pub use common::{Contests, Genre, GenreGame, HudColors, ModelSwap, Phase, Rules};
