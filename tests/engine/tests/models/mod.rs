//! Models, animation, picking, cameras, terrain and the other kinds of asset.

mod acting;
mod animation;
mod assets;
mod bad_input;
pub mod builder;
mod cameras;
mod configs;
mod corpus;
mod drawing;
mod geometry;
mod lamps;
mod materials;
mod mutation;
mod picking;
mod shipping;
mod terrain;
mod textures;
