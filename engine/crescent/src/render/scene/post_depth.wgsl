@group(0) @binding(4) var cr_depths: texture_2d<f32>;

// Metres along the camera's forward to the solid surface at a place in the picture.
fn scene_depth(uv: vec2f) -> f32 {
    let stored = textureLoad(cr_depths, vec2i(clamp(uv * effects.size, vec2f(0.0), effects.size - 1.0)), 0).x;
    let terms = effects.cr_depth_terms;
    return (terms.y - stored * terms.w) / (terms.x - stored * terms.z);
}
