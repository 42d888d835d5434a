//! Levels from Tiled and LDtk: their tiles, objects and properties, how they draw, and ways across them.
//!
//! ```
//! use crescent::prelude::*;
//!
//! fn coins(cx: &mut Context, map: Asset) -> Result<Vec<(Vec2, f32)>> {
//!     let level = cx.assets().level(map)?;
//!     let coins = level.objects().filter(|object| object.class == "coin");
//!     coins.map(|coin| Ok((coin.rect.center(), coin.properties.number("worth")?))).collect()
//! }
//! ```

mod drawing;
mod grid;
mod level;
mod properties;
mod routes;

pub(crate) use grid::Placement;
pub use level::{LevelObject, LevelTile, TileLevel};
pub use properties::LevelProperties;
pub use routes::StageRoutes;
