// Bloom, tilt-shift, grading and the vignette.

fn texel() -> vec2f {
    return 1.0 / vec2f(textureDimensions(cr_source));
}

// White is `BRIGHT_WHITE` of `post.rs`.
fn scene_light(uv: vec2f) -> vec3f {
    return cr_decode(picture(uv) * 4.0);
}

fn excess(uv: vec2f) -> vec3f {
    let light = scene_light(uv);
    let peak = max(max(light.r, light.g), max(light.b, 1e-4));
    let knee = clamp(peak - effects.cr_threshold * 0.8, 0.0, effects.cr_threshold * 0.4);
    let over = max(knee * knee / (effects.cr_threshold * 0.8 + 1e-4), peak - effects.cr_threshold);
    // Easing off the very brightest keeps a lone glint from flickering as a large blot.
    return light / peak * over / (1.0 + over / 8.0);
}

@fragment
fn pick(in: cr_Corner) -> @location(0) vec4f {
    let d = texel();
    let e = vec2f(d.x, -d.y);
    return vec4f((excess(in.uv + d) + excess(in.uv - d) + excess(in.uv + e) + excess(in.uv - e)) / 4.0, 1.0);
}

fn diagonals(uv: vec2f, d: vec2f) -> vec3f {
    let e = vec2f(d.x, -d.y);
    return picture(uv + d) + picture(uv - d) + picture(uv + e) + picture(uv - e);
}

@fragment
fn shrink(in: cr_Corner) -> @location(0) vec4f {
    return vec4f((picture(in.uv) * 4.0 + diagonals(in.uv, texel())) / 8.0, 1.0);
}

// Alpha 0 adds it to the larger level.
@fragment
fn spread(in: cr_Corner) -> @location(0) vec4f {
    let x = vec2f(texel().x, 0.0);
    let y = vec2f(0.0, texel().y);
    let sides = picture(in.uv + x) + picture(in.uv - x) + picture(in.uv + y) + picture(in.uv - y);
    return vec4f((sides + diagonals(in.uv, texel() / 2.0) * 2.0) / 12.0 * 0.85, 0.0);
}

@fragment
fn finish(in: cr_Corner) -> @location(0) vec4f {
    var color = picture(in.uv);
    let blur = smoothstep(0.16, 0.55, abs(in.uv.y - 0.5)) * effects.cr_tilt_shift * 0.008 * min(effects.size.x, effects.size.y);
    if blur > 0.3 {
        for (var tap = 1.0; tap < 12.5; tap += 1.0) {
            color += picture(in.uv + vec2f(cos(tap * 2.4), sin(tap * 2.4)) * sqrt(tap / 12.0) * blur * texel());
        }
        color /= 13.0;
    }
    var light = cr_decode(color * 4.0);
    if effects.cr_bloom > 0.0 {
        light += textureSampleLevel(cr_glow, cr_sampler, in.uv, 0.0).rgb * effects.cr_bloom;
    }
    light *= effects.cr_gain;
    light = mix(vec3f(dot(light, vec3f(0.2126, 0.7152, 0.0722))), light, effects.cr_saturation);
    color = saturate((cr_encode(cr_tone_map(light, effects.cr_tone)) - 0.5) * effects.cr_contrast + 0.5);
    let corner = smoothstep(0.25, 0.75, length(in.uv - 0.5));
    color = mix(color, effects.cr_vignette.rgb, corner * effects.cr_vignette.a);
    return vec4f(color + cr_dither(in.clip.xy), 1.0);
}
