//! A game's own WGSL.

use crate::collections::handle;

handle! {
    /// Data on the GPU, which a compute shader writes and a material can read.
    BufferId
}

/// WGSL that moves a [`Material`](super::Material)'s vertices or colours its surface. [`wgsl!`](crate::wgsl) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaterialShader {
    /// It defines both `vertex` and `surface`.
    pub(crate) source: &'static str,
    pub(crate) moves_vertices: bool,
    /// The least that its `var<storage>` can be bound to; 0 when it has none.
    pub(crate) buffer_bytes: u32,
    pub(crate) reading: Option<Reading>,
}

/// Says that a shader reads the scene's depth, and brings in the code that draws it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    /// Whether it reads the scene's colours too.
    pub color: bool,
    #[cfg(draws)]
    pub create: fn() -> Box<dyn std::any::Any>,
}

impl PartialEq for Reading {
    fn eq(&self, other: &Self) -> bool {
        self.color == other.color
    }
}

impl Eq for Reading {}

impl MaterialShader {
    #[doc(hidden)]
    pub const fn new(source: &'static str, moves_vertices: bool, buffer_bytes: u32) -> Self {
        Self { source, moves_vertices, buffer_bytes, reading: None }
    }
}

/// WGSL that changes the scene's finished picture. [`wgsl!`](crate::wgsl) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PostShader {
    pub(crate) source: &'static str,
    pub(crate) reading: Option<Reading>,
}

impl PostShader {
    #[doc(hidden)]
    pub const fn new(source: &'static str) -> Self {
        Self { source, reading: None }
    }
}

/// Checks WGSL while the game compiles, and gives a constant. It takes a `.wgsl` file's path from the
/// game's folder, or the code itself. A mistake fails the build with its file and line.
///
/// | The code defines | It gives |
/// |---|---|
/// | `fn vertex(in: Vertex) -> Vertex`, `fn surface(in: Fragment, base: Surface) -> Surface`, or both | [`MaterialShader`] |
/// | `fn post(uv: vec2f) -> vec3f` | [`PostShader`] |
/// | a `@compute` entry point | a compute shader |
///
/// WebGL2 has no compute shaders, so a game with one plays only on WebGPU. If it is an ornament, write
/// `wgsl!(optional "…")`: the game then plays everywhere, and without it where it cannot run.
///
/// ```
/// use crescent::prelude::*;
///
/// const PULSE: MaterialShader = wgsl!(
///     "fn surface(in: Fragment, base: Surface) -> Surface {
///         var out = base;
///         out.emissive = base.color * (0.5 + 0.5 * sin(scene.time));
///         return out;
///     }"
/// );
/// let material = Material::default().shader(PULSE);
/// ```
#[macro_export]
macro_rules! wgsl {
    ($code:literal) => {
        $crate::__macros::checked_wgsl!($crate, false, $code)
    };
    (optional $code:literal) => {
        $crate::__macros::checked_wgsl!($crate, true, $code)
    };
}
