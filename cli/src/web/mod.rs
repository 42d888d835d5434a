//! Builds a game into a static site, for `crescent export web` and `crescent dev`.

mod module;
mod ordering;
mod page;
mod panics;
pub mod portal;
mod pruning;
pub mod replay;
mod script;
mod translator;
mod ways;

pub use module::{Compiled, Module, Profile};
pub use page::{
    DEV_TRANSLATOR, FALLBACK_PREFIX, FILES_FOLDER, GENERATOR, PAGE, Site, is_early, site,
};
pub use portal::Portal;
pub use translator::Translator;

/// The bytes that a host which serves brotli sends.
pub fn brotli_size(bytes: &[u8], quality: i32) -> usize {
    let parameters = brotli::enc::BrotliEncoderParams { quality, ..Default::default() };
    brotli::BrotliCompress(&mut &*bytes, &mut std::io::sink(), &parameters).unwrap_or(bytes.len())
}
