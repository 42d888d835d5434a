//! The forms in which a game's files reach players, and the importers that make them.

#![warn(missing_docs)]

mod advice;
pub mod atlas;
mod catalog;
pub mod config;
mod environment;
mod error;
mod face;
#[cfg(feature = "import")]
pub mod import;
pub mod level;
#[cfg(feature = "manifest")]
mod manifest;
pub mod model;
mod mp3;
mod phrases;
mod pieces;
mod pixels;
mod replay_pack;
pub mod shader_marks;
mod shelves;
mod spelling;

pub use advice::conversion_advice;
pub use catalog::{Catalog, Entry, IMPORTED, Kind, Orientation};
pub use environment::Environment;
pub use error::{Error, Result};
pub use face::Face;
#[cfg(feature = "manifest")]
pub use manifest::Manifest;
pub use phrases::{Phrase, Phrases};
pub use pieces::{Mp3Pieces, Piece};
pub use pixels::Pixels;
pub use replay_pack::{Packed, ReplayPack};
pub use shelves::Shelves;
#[cfg(feature = "manifest")]
pub use spelling::composed;
pub use spelling::nearest;
