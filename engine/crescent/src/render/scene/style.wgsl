// Toon light, tinted shadows and rim light. `plain` is the daylight that the surface would have shown.

fn cr_styled(plain: vec3f, s: Surface, view: vec3f, shadow: f32) -> vec3f {
    let tint = scene.cr_style[2];
    let facing = dot(s.normal, scene.sun_direction);
    let lit = smoothstep(0.06, 0.12, facing) * smoothstep(0.35, 0.65, shadow);
    // Two bands in the light, so that a shape keeps its form. Level ground stays as bright as it was.
    let level = clamp(scene.sun_direction.y, 0.35, 0.85);
    let band = mix(0.55, 1.0, smoothstep(0.57, 0.63, facing / level)) * level;
    let glint = smoothstep(0.985, 0.99, dot(s.normal, normalize(view + scene.sun_direction))) * saturate(1.0 - s.roughness * 1.6);
    let sky = sky_light(vec3f(0.0, 0.6 + 0.4 * s.normal.y, 0.0)) * s.occlusion;
    let toon = s.color * sky + (s.color * band + glint) * scene.sun_color * lit;
    let sunny = mix(shadow * saturate(facing * 4.0), lit, tint.w);
    // Metal shows only what it mirrors.
    let light = mix(plain, toon, tint.w * (1.0 - 0.7 * s.metallic)) * mix(tint.rgb, vec3f(1.0), sunny);

    // Level ground, which is seen edge on from afar, gets none.
    let edge = 1.0 - saturate(dot(s.normal, view));
    let rim = mix(edge * edge * edge, smoothstep(0.6, 0.68, edge) * 0.6, tint.w) * saturate(4.0 - 4.0 * abs(s.normal.y));
    return light + scene.cr_style[3].rgb * (s.color * 0.7 + 0.3) * (rim * s.occlusion * (0.5 + 0.5 * sunny));
}
