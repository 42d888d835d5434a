// The solid scene as the camera sees it, for the shaders that read it. `backdrop.rs` draws it.

@group(0) @binding(9) var cr_depths: texture_2d<f32>;
@group(0) @binding(10) var cr_backdrop: texture_2d<f32>;

fn cr_stored_depth(pixel: vec2f) -> f32 {
    return textureLoad(cr_depths, vec2i(clamp(pixel, vec2f(0.0), scene.size - 1.0)), 0).x;
}

fn cr_metres(stored: f32) -> f32 {
    let terms = scene.cr_depth_terms;
    return (terms.y - stored * terms.w) / (terms.x - stored * terms.z);
}
