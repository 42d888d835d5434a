//! Helpers that join several pieces through [`Context`](crate::Context).

mod cameras;
mod character;
mod online;
mod pause;
mod score_text;
mod settings;
mod vehicle;
mod vehicle_sound;
mod water;

pub use cameras::*;
pub use character::*;
pub use online::*;
pub use pause::*;
pub use score_text::*;
pub use settings::*;
pub use vehicle::*;
pub use vehicle_sound::*;
pub use water::*;
