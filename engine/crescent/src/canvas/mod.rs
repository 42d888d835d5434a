//! The 2D layer: shapes, paths, sprites and text on a stage, alone or over the 3D scene.
//!
//! ```
//! use crescent::prelude::*;
//!
//! struct Dot(Vec2);
//!
//! impl Game for Dot {
//!     fn start(cx: &mut Context) -> Result<Self> {
//!         cx.stage().set_size(vec2(360.0, 640.0), StageFit::Extend);
//!         Ok(Self(vec2(180.0, 320.0)))
//!     }
//!
//!     fn step(&mut self, cx: &mut Context) {
//!         self.0 = cx.stage().tap().unwrap_or(self.0);
//!     }
//!
//!     fn draw(&self, frame: &mut Frame) {
//!         let mut canvas = frame.canvas();
//!         canvas.circle(self.0, 24.0, Color::hex(0xffc83d));
//!         canvas.text("Tap", vec2(180.0, 80.0), &TextStyle::default().size(32.0).centered());
//!     }
//! }
//! ```

mod atlas;
mod cells;
mod figures;
mod flatten;
mod gestures;
mod hitbox;
mod icons;
mod lettering;
mod loose;
mod masks;
mod outlines;
mod paint;
mod painter;
mod parallax;
mod path;
mod quads;
mod scope;
mod shapes;
mod sheet;
mod sorted;
mod sprite;
mod stage;
mod stroke;
mod svg;
mod tiles;
mod witness;

pub use atlas::{SpriteAtlas, SpriteClip};
pub use gestures::{Gesture, SwipeDirection};
pub use hitbox::{Circle, Hitbox, SweepHit};
pub use icons::Icon;
pub use lettering::TextStyle;
pub use paint::{Brush, DropShadow, Gradient, Paint};
pub(crate) use painter::{Painter, Plane, Source};
pub use parallax::Parallax;
pub use path::Path;
pub use scope::Canvas;
pub use sheet::{SpriteAnimation, SpriteSheet};
pub use sorted::SortedSprites;
pub use sprite::{NineSlice, Sprite, SpriteTrim};
pub use stage::{Stage, StageCamera, StageFit};
pub use stroke::{Dash, LineCap, LineJoin, Stroke};
pub use tiles::TileMap;
#[cfg(draws)]
pub(crate) use {masks::ATLAS_SIZE, masks::Mask, quads::*};
