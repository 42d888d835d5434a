//! Plays the clips that a model's maker gave it: bones, morph targets and moving parts alike.
//!
//! ```
//! use crescent::prelude::*;
//!
//! fn animate(cx: &mut Context, hero: NodeId, speed: f32) {
//!     if cx.input().pressed("attack") {
//!         cx.animation().play_once(hero, "Attack");
//!     } else if !cx.animation().is_playing(hero, "Attack") {
//!         // Asking for the clip that already plays changes nothing, so this can run in every step.
//!         cx.animation().play(hero, if speed > 0.1 { "Run" } else { "Idle" });
//!     }
//! }
//! ```

mod animator;
mod clips;
mod gaits;
mod layers;
mod player;
mod root_motion;

pub(crate) use animator::Players;
pub use animator::{Animation, ClipEnd, ClipOptions};
pub use layers::LayerOptions;
pub use root_motion::RootMotion;
