//! The engine, through its public API. It is one program, so that the engine is linked once.

mod audio;
mod canvas;
mod core;
mod effects;
mod flat;
mod hud;
mod models;
mod net;
mod physics;
mod render;

#[global_allocator]
static ALLOCATOR: crescent_tests::CountingAllocator = crescent_tests::CountingAllocator;
