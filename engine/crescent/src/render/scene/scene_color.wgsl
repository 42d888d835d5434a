// What the solid scene and the sky show at a pixel, as an unlit material's colour.
fn scene_color(pixel: vec2f) -> vec3f {
    let uv = clamp(pixel, vec2f(1.5), scene.size - 1.5) / scene.size;
    return cr_decode(textureSampleLevel(cr_backdrop, cr_panorama_sampler, uv, 0.0).rgb / scene.cr_white);
}
