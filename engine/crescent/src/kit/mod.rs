//! Helpers that join several pieces through [`Context`](crate::Context).

mod cameras;
mod character;
mod countdown;
mod online;
mod pause;
mod platformer;
mod score_text;
mod settings;
mod stage_follow;
mod stage_particles;
mod stage_plane;
mod top_down_walker;
mod vehicle;
mod vehicle_sound;
mod water;

pub use cameras::*;
pub use character::*;
pub use countdown::*;
pub use online::*;
pub use pause::*;
pub use platformer::*;
pub use score_text::*;
pub use settings::*;
pub use stage_follow::*;
pub use stage_particles::*;
pub use stage_plane::*;
pub use top_down_walker::*;
pub use vehicle::*;
pub use vehicle_sound::*;
pub use water::*;
