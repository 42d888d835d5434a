// What all 2D shaders start with. `canvas/quads.rs` describes the quads. Colours are sRGB, with alpha
// multiplied in.

struct Globals {
    // The screen, and one pixel of the target, in logical pixels.
    size: vec2f,
    pixel: vec2f,
    // The figures come first in `records`, and this frame's own start here.
    frame_start: u32,
    longest_side: u32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var quads: texture_2d<u32>;
@group(0) @binding(2) var records: texture_2d<u32>;
@group(0) @binding(3) var atlas: texture_2d<f32>;
@group(0) @binding(4) var smoothly: sampler;

const IMAGE = 0u;
const SILHOUETTE = 1u;
const MASK = 2u;
const BOX = 3u;
const EDGED_BOX = 4u;
const ARC = 5u;
const FIGURE = 6u;
const CELL = 7u;
const ADDITIVE = 8u;
const SMOOTH = 16u;
const PIXELATED = 32u;
const EVEN_ODD = 32u;
const WHITE = 512u;

const ATLAS_SIZE = 2048.0;

struct Corner {
    position: vec4f,
    // From 0 to 1 across the quad, and in logical pixels.
    share: vec2f,
    point: vec2f,
    // The share of each side that one pixel takes.
    pixel: vec2f,
    color: vec4f,
    style: u32,
    detail: vec4u,
}

// One of the three parts of the quad that a vertex belongs to.
fn quad_part(vertex: u32, part: u32) -> vec4u {
    return textureLoad(quads, vec2(((vertex >> 2u) & 511u) * 3u + part, vertex >> 11u), 0);
}

// Four vertices a quad and no instancing, which has a cost for each instance on some GPUs, and a great
// one on a browser's software GPU.
fn corner(vertex: u32) -> Corner {
    let first = bitcast<vec4f>(quad_part(vertex, 0u));
    let second = quad_part(vertex, 1u);
    let across = first.zw;
    let down = bitcast<vec2f>(second.xy);
    let area = max(abs(across.x * down.y - across.y * down.x), 1e-12);
    let pixel = vec2(length(down), length(across)) * globals.pixel.x / area;
    var share = vec2f(vec2(vertex, vertex >> 1u) & vec2(1u));
    if (second.w & SMOOTH) != 0u {
        // Half a pixel holds a smooth edge. A thin line needs more, since GPUs round corners to a grid.
        share += (share * 2.0 - 1.0) * pixel * select(1.0, 0.56, (second.w & 7u) == IMAGE);
    }
    let point = first.xy + across * share.x + down * share.y;
    let position = vec4((point / globals.size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    let straight = unpack4x8unorm(second.z);
    let color = vec4(straight.rgb * straight.a, select(straight.a, 0.0, (second.w & ADDITIVE) != 0u));
    return Corner(position, share, point, pixel, color, second.w, quad_part(vertex, 2u));
}

fn texels(pair: u32) -> vec2f {
    return vec2f(vec2(pair & 0xffffu, pair >> 16u));
}

// How many of an image's largest mipmaps this GPU could not hold.
fn lost_levels(size: vec2f) -> f32 {
    return max(ceil(log2(max(size.x, size.y) / f32(globals.longest_side)) - 1e-5), 0.0);
}

// Reads an image between two of its mipmaps. One that is not shrunk needs only the first.
fn sample_level(image: texture_2d<f32>, at: vec2f, level: f32) -> vec4f {
    let finer = textureSampleLevel(image, smoothly, at, floor(level));
    if level > 0.0 {
        return mix(finer, textureSampleLevel(image, smoothly, at, floor(level) + 1.0), fract(level));
    }
    return finer;
}

fn stored(index: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(records, vec2(index & 2047u, index >> 11u), 0));
}

fn box(point: vec2f, half: vec2f, radius: f32) -> f32 {
    let beyond = abs(point) - half + radius;
    return length(max(beyond, vec2f())) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// The share of a pixel that a filled box covers, all in pixels. It is exact for square corners, however thin the box.
fn filled_box(point: vec2f, half: vec2f, radius: f32) -> f32 {
    let across = saturate(min(half + 0.5 - abs(point), 2.0 * half));
    return min(across.x * across.y, saturate(0.5 - box(point, half, radius)));
}

// The share of a pixel that lies inside an edge this far away.
fn edge(distance: f32, pixel: f32, blur: f32) -> f32 {
    let share = saturate(0.5 - distance / (pixel + 2.0 * blur));
    return select(share, smoothstep(0.0, 1.0, share), blur > 0.0);
}

// A mask's coverage, `place` texels from its `corner`. Rounding the place makes it the same wherever the
// mask lies in the atlas.
fn masked(place: vec2f, corner: vec2f, gain: f32) -> f32 {
    let at = (floor(place * 64.0 + 0.5) / 64.0 + corner) / ATLAS_SIZE;
    return saturate((textureSampleLevel(atlas, smoothly, at, 0.0).r - 0.5) * gain + 0.5);
}
