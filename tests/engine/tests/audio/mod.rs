//! Sound, checked on the samples that the native mixer renders.

mod files;
mod formats;
mod mixer;
mod music;
mod samples;
mod stock;
mod tunes;
mod vehicle;
mod world;
