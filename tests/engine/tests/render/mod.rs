//! The 3D renderer, through what it draws.

mod batching;
mod clear;
mod clock;
mod deforming;
mod lighting;
mod lines;
mod looks;
mod materials;
mod merging;
mod meshes;
mod minimal;
mod motion;
mod post;
mod shaders;
mod studio;
mod styles;
