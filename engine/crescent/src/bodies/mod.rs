//! 2D bodies: upright boxes and circles that move, bounce and meet each other and tile maps, in stage units.
//!
//! ```
//! use crescent::prelude::*;
//!
//! struct Ball(Body2dId);
//!
//! impl Game for Ball {
//!     fn start(cx: &mut Context) -> Result<Self> {
//!         cx.bodies().add(Body2d::fixed(Rect::new(0.0, 400.0, 360.0, 40.0)));
//!         Ok(Self(cx.bodies().add(Body2d::dynamic(Circle::new(vec2(180.0, 80.0), 12.0)).bounce(0.8))))
//!     }
//!
//!     fn step(&mut self, _cx: &mut Context) {}
//!
//!     fn draw(&self, frame: &mut Frame) {
//!         let bodies = frame.bodies();
//!         frame.canvas().circle(bodies.position(self.0), 12.0, Color::WHITE);
//!     }
//! }
//! ```

mod body;
mod contacts;
mod index;
mod motion;
mod pairs;
mod queries;
mod solids;
mod sweep;
mod tiles;
mod world;

pub use body::{Body2d, Body2dId, Shape2d, Surface2d, Touching2d};
pub use contacts::Contact2d;
pub use queries::RayHit2d;
pub use world::{Bodies2d, DrawnBodies};
