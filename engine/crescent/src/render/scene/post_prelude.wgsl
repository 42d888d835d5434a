// What post effects and a game's own pass share.

// `Uniforms` in `post.rs`.
struct cr_Effects {
    parameters: array<vec4f, 4>,
    // Pixels.
    size: vec2f,
    time: f32,
    cr_tone: f32,
    cr_gain: vec3f,
    cr_saturation: f32,
    cr_vignette: vec4f,
    cr_bloom: f32,
    cr_threshold: f32,
    cr_contrast: f32,
    cr_tilt_shift: f32,
    // `Lens::depth_terms`.
    cr_depth_terms: vec4f,
}

@group(0) @binding(0) var cr_source: texture_2d<f32>;
@group(0) @binding(1) var cr_sampler: sampler;
@group(0) @binding(2) var<uniform> effects: cr_Effects;
@group(0) @binding(3) var cr_glow: texture_2d<f32>;

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> cr_Corner {
    return cr_corner(index);
}

// The picture so far, from (0, 0) at its top left to (1, 1).
fn picture(uv: vec2f) -> vec3f {
    return textureSampleLevel(cr_source, cr_sampler, uv, 0.0).rgb;
}
