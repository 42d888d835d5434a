//! Crescent is an engine for instant games. A game implements [`Game`], names itself with
//! [`game!`], and plays the same in a browser, on a phone, in a window and with no screen at all.

#![warn(missing_docs)]

// The pieces, lowest first. Each imports only from those above it; a test holds that.

#[macro_use]
mod options;

pub mod math;

mod error;

pub mod collections;

mod host;

pub mod shell;

pub mod assets;

pub mod input;

pub mod scene;

pub mod text;

pub mod audio;

pub mod net;

pub mod animation;

pub mod physics;

pub mod paths;

pub mod feel;

pub mod effects;

pub mod canvas;

pub mod levels;

pub mod bodies;

pub mod ui;

pub mod controls;

#[cfg(draws)]
mod render;

mod game;

pub mod kit;

#[allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "I/O, clocks and threads live here"
)]
mod platform;

pub mod prelude;

#[doc(hidden)]
pub use crescent_macros as __macros;
pub use error::{Error, Result};
pub use game::*;
pub use platform::*;
