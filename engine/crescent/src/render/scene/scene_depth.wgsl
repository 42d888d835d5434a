// Metres along the camera's `forward` to the solid surface at a pixel.
fn scene_depth(pixel: vec2f) -> f32 {
    return cr_metres(cr_stored_depth(pixel));
}
