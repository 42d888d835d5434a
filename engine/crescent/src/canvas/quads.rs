//! Everything is drawn as parallelograms, in the form that `render/canvas/quads.wgsl` reads.

use crate::math::{Rect, Vec2};
use bytemuck::{Pod, Zeroable};

/// Images that one draw call can mix.
pub(crate) const TEXTURES_PER_BATCH: u32 = 8;
/// The most in one plane.
const MOST_QUADS: usize = 500_000;
/// Square logical pixels, up to which unlike quads share a run. So little is not worth a draw call.
const SMALL_RUN: f32 = 4096.0;

/// The bits of [`Quad::style`]. Each kind says what the first three of [`Quad::detail`] are.
pub(super) mod style {
    /// The part's corner and size and the whole image's size, in texels.
    pub const IMAGE: u32 = 0;
    /// An image's alpha, in the quad's colour: the part's corner and size, and an ink.
    pub const SILHOUETTE: u32 = 1;
    /// A mask's corner and size in the atlas, and how much its edge is sharpened.
    pub const MASK: u32 = 2;
    /// Half its width and height, and its corners' radius.
    pub const BOX: u32 = 3;
    /// A box with a stroke or a blur: half its width and height, and an ink.
    pub const EDGED_BOX: u32 = 4;
    /// Its radius twice, and an ink.
    pub const ARC: u32 = 5;
    /// A figure, the record that leads to its coarse mask, and an ink.
    pub const FIGURE: u32 = 6;
    /// A cell of a path: its first edge, the number of edges, and an ink.
    pub const CELL: u32 = 7;
    pub const ADDITIVE: u32 = 1 << 3;
    /// The quad grows a little, to make room for a smooth edge.
    pub const SMOOTH: u32 = 1 << 4;
    pub const PIXELATED: u32 = 1 << 5;
    pub const EVEN_ODD: u32 = 1 << 5;
    pub const TEXTURE_SHIFT: u32 = 6;
    /// A part of an image counts as white wherever it is not clear.
    pub const WHITE: u32 = 1 << 9;
    pub const CLIP_SHIFT: u32 = 10;
}

/// What a quad asks of a shader. The renderer picks the cheapest shaders that give it.
pub(crate) mod needs {
    pub const WHOLE_IMAGE: u32 = 1;
    /// A part of an image, or crisp pixels.
    pub const IMAGE_PART: u32 = 2;
    /// Several textures of one group.
    pub const TEXTURES: u32 = 4;
    pub const BOX: u32 = 8;
    pub const MASK: u32 = 16;
    /// A gradient of up to three colours, a stroke, a blur or an uneven scale.
    pub const PAINT: u32 = 32;
    /// What takes a loop in each pixel, or is seldom drawn: edges to trace, clips, arcs and long gradients.
    pub const LOOPS: u32 = 64;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    /// Where its two sides start, and the sides, in logical pixels.
    pub corner: Vec2,
    pub across: Vec2,
    pub down: Vec2,
    pub color: u32,
    pub style: u32,
    /// Pairs of texels take 16 bits each. The last is the record of its gradient, or 0.
    pub detail: [u32; 4],
}

/// Quads that follow one another, and are drawn with one shader.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub needs: u32,
    /// One of the textures that it reads, which are all of one group.
    pub texture: u32,
    /// About how many square logical pixels it covers.
    pub area: f32,
    pub count: u32,
}

impl Run {
    pub const NO_TEXTURE: u32 = u32::MAX;

    /// Takes in an unlike run, if both are small. True when it did.
    fn absorb(&mut self, next: Self) -> bool {
        if self.area + next.area > SMALL_RUN {
            return false;
        }
        if self.texture == Self::NO_TEXTURE {
            self.texture = next.texture;
        } else if next.texture != Self::NO_TEXTURE && next.texture != self.texture {
            if next.texture / TEXTURES_PER_BATCH != self.texture / TEXTURES_PER_BATCH {
                return false;
            }
            self.needs |= needs::TEXTURES;
        }
        self.needs |= next.needs;
        self.area += next.area;
        self.count += next.count;
        true
    }
}

/// One plane's drawing.
#[derive(Default)]
pub(crate) struct QuadList {
    pub quads: Vec<Quad>,
    pub runs: Vec<Run>,
    /// The logical pixels outside which none of it shows.
    pub window: Option<Rect>,
}

impl QuadList {
    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.runs.clear();
        self.window = None;
    }

    /// False when it is full.
    #[inline(always)]
    pub(super) fn add(&mut self, quad: Quad, needs: u32, texture: u32, area: f32) -> bool {
        if self.quads.len() >= MOST_QUADS {
            return false;
        }
        self.quads.push(quad);
        match self.runs.last_mut() {
            Some(run) if run.needs == needs && run.texture == texture => {
                run.area += area;
                run.count += 1;
            }
            _ => self.add_unlike(Run { needs, texture, area, count: 1 }),
        }
        true
    }

    #[inline(never)]
    fn add_unlike(&mut self, run: Run) {
        if !self.runs.last_mut().is_some_and(|last| last.absorb(run)) {
            self.runs.push(run);
        }
    }
}

/// Two whole numbers of texels, as a quad carries them.
#[inline(always)]
pub(super) fn texels(Vec2 { x, y }: Vec2) -> u32 {
    whole(x, 65535.0) | whole(y, 65535.0) << 16
}

/// The nearest whole number from 0 to `most`, and 0 for NaN. In a browser, `as` costs several times as much.
#[inline(always)]
pub(super) fn whole(number: f32, most: f32) -> u32 {
    /// From here on a float has no fraction, so its low bits count from 0.
    const WHOLE: f32 = 8_388_608.0;
    let above = if number > 0.0 { number } else { 0.0 };
    ((if above < most { above } else { most }) + WHOLE).to_bits() & 0xffff
}
