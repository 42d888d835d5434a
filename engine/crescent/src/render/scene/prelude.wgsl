// The camera, the light and the air: what everything in the scene's pass is drawn with.

// `Uniforms` in `uniforms.rs`. Colours are linear.
struct cr_Scene {
    clip_from_world: mat4x4f,
    eye: vec3f,
    time: f32,
    right: vec3f,
    // The tangents of half the angles of view; 0 for an orthographic camera.
    cr_lens_x: f32,
    up: vec3f,
    cr_lens_y: f32,
    forward: vec3f,
    cr_exposure: f32,
    sun_direction: vec3f,
    cr_tone: f32,
    // The light on a white surface that faces the sun.
    sun_color: vec3f,
    cr_cascade_count: f32,
    cr_zenith: vec3f,
    cr_clouds: f32,
    cr_horizon: vec3f,
    cr_stars: f32,
    cr_nadir: vec3f,
    // 0 under a flat ambient light.
    cr_reflection: f32,
    cr_fog_color: vec3f,
    cr_fog_is_colored: f32,
    cr_fog_start: f32,
    cr_fog_rate: f32,
    cr_has_panorama: f32,
    cr_shadow_size: f32,
    // Pixels.
    size: vec2f,
    cr_lamp_count: f32,
    cr_soft_cascades: f32,
    // To metres across the sun's view, and depth from 0 to 1.
    cr_shadow_from_world: mat4x4f,
    // The centre, 1 / the half width, and the metres in a texel.
    cr_cascades: array<vec4f, 4>,
    cr_ambient: array<vec4f, 9>,
    cr_cloud_drift: vec2f,
    // What is written for white.
    cr_white: f32,
    // The scene's pixels across a logical one.
    cr_pixel_ratio: f32,
    // `Lens::depth_terms`.
    cr_depth_terms: vec4f,
    // The outline's width, the occlusion and its radius; the outline's encoded colour; the shadows' tint and
    // how much is toon; the rim's light.
    cr_style: array<vec4f, 4>,
}

// `Lamps` in `scene/lamps.rs`.
struct cr_Lamps {
    bands: array<vec4u, 96>,
    lamps: array<vec4f, 192>,
}

@group(0) @binding(0) var<uniform> scene: cr_Scene;
@group(0) @binding(1) var<uniform> cr_lamps: cr_Lamps;
@group(0) @binding(2) var cr_shadow_map: texture_depth_2d_array;
@group(0) @binding(4) var cr_panorama: texture_2d<f32>;
@group(0) @binding(5) var cr_panorama_sampler: sampler;

struct Surface {
    color: vec3f,
    alpha: f32,
    normal: vec3f,
    roughness: f32,
    metallic: f32,
    emissive: vec3f,
    occlusion: f32,
}

// The way from a place to the camera.
fn cr_view(position: vec3f) -> vec3f {
    return select(-scene.forward, normalize(scene.eye - position), scene.cr_lens_y > 0.0);
}

fn cr_panorama_at(way: vec3f, level: f32) -> vec3f {
    let uv = vec2f(atan2(way.x, -way.z + 1e-9) * 0.15915494 + 0.5, acos(clamp(way.y, -1.0, 1.0)) * 0.31830989);
    return textureSampleLevel(cr_panorama, cr_panorama_sampler, uv, level).rgb;
}

// The sky without its clouds, stars and disc.
fn cr_gradient(way: vec3f) -> vec3f {
    let low = 1.0 - abs(way.y);
    let haze = low * low * low * low;
    let pole = select(scene.cr_nadir, scene.cr_zenith, way.y > 0.0);
    let near_sun = max(dot(way, scene.sun_direction), 0.0);
    let glow = near_sun * near_sun * near_sun * near_sun;
    return mix(pole, scene.cr_horizon, haze * (0.55 + 0.45 * haze)) + scene.sun_color * glow * glow * 0.16;
}

// The sky's light on a white surface that faces this way.
fn sky_light(n: vec3f) -> vec3f {
    var sum = scene.cr_ambient[0] + scene.cr_ambient[1] * n.y;
    if scene.cr_has_panorama > 0.0 {
        sum += scene.cr_ambient[2] * n.z + scene.cr_ambient[3] * n.x + scene.cr_ambient[4] * n.x * n.y
            + scene.cr_ambient[5] * n.y * n.z + scene.cr_ambient[6] * (3.0 * n.z * n.z - 1.0)
            + scene.cr_ambient[7] * n.x * n.z + scene.cr_ambient[8] * (n.x * n.x - n.y * n.y);
    }
    return max(sum.rgb, vec3f(0.0));
}

fn cr_reflection(way: vec3f, roughness: f32) -> vec3f {
    if scene.cr_reflection <= 0.0 {
        return scene.cr_ambient[0].rgb;
    }
    if scene.cr_has_panorama > 0.0 {
        return cr_panorama_at(way, sqrt(roughness) * 6.0) * scene.cr_reflection;
    }
    // Paler than the sky, and with ground below, or gold would look green and chrome flat.
    let sky = cr_gradient(way) * scene.cr_reflection;
    let pale = mix(sky, vec3f(dot(sky, vec3f(0.3, 0.5, 0.2))), 0.65);
    let matte = scene.cr_ambient[0].rgb + scene.cr_ambient[1].rgb * way.y;
    let blur = 0.02 + roughness;
    let sharp = mix(matte * 0.85, pale * 1.9, smoothstep(-blur, blur, way.y));
    return mix(sharp, matte * 1.5, roughness * roughness);
}

// A tent five texels wide, from nine filtered reads.
fn cr_shadow_in(cascade: i32, position: vec3f, offset: vec3f) -> f32 {
    let area = scene.cr_cascades[cascade];
    let at = position + offset * area.w;
    let uv = (at.xy - area.xy) * area.z * vec2f(0.5, -0.5) + 0.5;
    let depth = min(at.z, 1.0);
    if f32(cascade) >= scene.cr_soft_cascades {
        return cr_lit(uv, cascade, depth);
    }
    let texel = uv * scene.cr_shadow_size;
    let base = floor(texel + 0.5);
    let s = texel + 0.5 - base;
    let w0 = 4.0 - 3.0 * s;
    let w2 = 1.0 + 3.0 * s;
    let p0 = (base + (3.0 - 2.0 * s) / w0 - 2.5) / scene.cr_shadow_size;
    let p1 = (base + (3.0 + s) / 7.0 - 0.5) / scene.cr_shadow_size;
    let p2 = (base + s / w2 + 1.5) / scene.cr_shadow_size;
    let xs = vec3f(p0.x, p1.x, p2.x);
    let weights = vec3f(w0.x, 7.0, w2.x);
    return (w0.y * dot(weights, cr_shadow_row(xs, p0.y, cascade, depth))
        + 7.0 * dot(weights, cr_shadow_row(xs, p1.y, cascade, depth))
        + w2.y * dot(weights, cr_shadow_row(xs, p2.y, cascade, depth))) / 144.0;
}

fn cr_shadow_row(xs: vec3f, y: f32, cascade: i32, depth: f32) -> vec3f {
    return vec3f(cr_lit(vec2f(xs.x, y), cascade, depth), cr_lit(vec2f(xs.y, y), cascade, depth), cr_lit(vec2f(xs.z, y), cascade, depth));
}

// 1 in sunlight and 0 in shadow.
fn sun_shadow(position: vec3f, normal: vec3f) -> f32 {
    let at = (scene.cr_shadow_from_world * vec4f(position, 1.0)).xyz;
    // Looking a little off the surface, most where it slants from the sun, keeps it from shading itself.
    let facing = dot(normal, scene.sun_direction);
    let lift = normal * (0.4 + 1.6 * sqrt(max(1.0 - facing * facing, 0.0)));
    let offset = (scene.cr_shadow_from_world * vec4f(lift, 0.0)).xyz;
    // The finest map that holds the place counts most, and fades into the next toward its edge.
    var lit = 0.0;
    var rest = 1.0;
    for (var cascade = 0; cascade < i32(scene.cr_cascade_count) && rest > 0.0; cascade++) {
        let area = scene.cr_cascades[cascade];
        let off_centre = abs(at.xy - area.xy) * area.z;
        let share = rest * saturate((0.98 - max(off_centre.x, off_centre.y)) * 10.0);
        if share > 0.0 {
            lit += share * cr_shadow_in(cascade, at, offset);
            rest -= share;
        }
    }
    return lit + rest;
}

// What a light of strength 1 from `way` sends to the eye: Lambert and GGX.
fn cr_reflect(way: vec3f, view: vec3f, normal: vec3f, matte: vec3f, shine: vec3f, alpha: f32) -> vec3f {
    let halfway = normalize(way + view);
    let nl = saturate(dot(normal, way));
    let nv = saturate(dot(normal, view)) + 1e-4;
    let nh = saturate(dot(normal, halfway));
    let peak = alpha / (nh * nh * (alpha * alpha - 1.0) + 1.0);
    let seen = 0.5 / mix(2.0 * nl * nv, nl + nv, alpha);
    let edge = 1.0 - saturate(dot(view, halfway));
    let fresnel = mix(shine, vec3f(1.0), edge * edge * edge * edge * edge);
    // Rough facets lose light to one another that real ones pass on; this fit gives it back.
    let kept = 1.0 - alpha * mix(0.4, 0.69, nv) * mix(0.5, 1.0, alpha);
    return (matte + fresnel * (1.0 + shine * (1.0 / kept - 1.0)) * min(peak * peak * seen, 60.0)) * nl;
}

// The light that leaves a surface, from the sun, the sky and the lamps.
fn shade(s: Surface, position: vec3f) -> vec3f {
    return cr_shade(s, s.normal, position);
}

// `level` is the normal without its bumps.
fn cr_shade(s: Surface, level: vec3f, position: vec3f) -> vec3f {
    let view = cr_view(position);
    let roughness = clamp(s.roughness, 0.06, 1.0);
    let alpha = roughness * roughness;
    let matte = s.color * (1.0 - s.metallic);
    let shine = mix(vec3f(0.04), s.color, s.metallic);

    let edge = 1.0 - saturate(dot(s.normal, view));
    let gloss = 1.0 - roughness;
    let mirrored = mix(mix(vec3f(0.03 * gloss), s.color * (1.0 - 0.3 * alpha), s.metallic), vec3f(1.0), edge * edge * edge * edge * edge * gloss * gloss * gloss);
    let bounce = normalize(mix(reflect(-view, s.normal), s.normal, alpha));
    var light = (matte * sky_light(s.normal) + mirrored * cr_reflection(bounce, saturate(s.roughness))) * s.occlusion;

    var shadow = 0.0;
    if dot(s.normal, scene.sun_direction) > 0.0 {
        shadow = sun_shadow(position, level);
        light += cr_reflect(scene.sun_direction, view, s.normal, matte, shine, alpha) * scene.sun_color * shadow;
    }
    light = cr_styled(light, s, view, shadow);
    var near = cr_lamps_near(position);
    while (near.x | near.y) != 0u {
        let lamp = cr_next_lamp(&near, position);
        light += cr_reflect(lamp.way, view, s.normal, matte, shine, alpha) * lamp.light;
    }
    return light + s.emissive;
}

// A bit for each lamp that may reach a place.
fn cr_lamps_near(position: vec3f) -> vec2u {
    if scene.cr_lamp_count <= 0.0 {
        return vec2u(0u);
    }
    let clip = scene.clip_from_world * vec4f(position, 1.0);
    let across = saturate(clip.xy / max(clip.w, 1e-6) * vec2f(0.5, -0.5) + 0.5);
    let depth = max(dot(position - scene.eye, scene.forward), 1.0);
    let band = min(vec3u(vec3f(across * 32.0, log2(depth) * 4.0)), vec3u(31u));
    return (cr_lamps.bands[band.x] & cr_lamps.bands[band.y + 32u] & cr_lamps.bands[band.z + 64u]).xy;
}

struct cr_Lamp {
    way: vec3f,
    // On a white surface that faces it.
    light: vec3f,
}

// Takes one lamp out of the bits.
fn cr_next_lamp(bits: ptr<function, vec2u>, position: vec3f) -> cr_Lamp {
    let near = *bits;
    // The lowest bit's place is its exponent as a float. WebGL2 has no `firstTrailingBit`.
    let word = select(near.y, near.x, near.x != 0u);
    let bit = (bitcast<u32>(f32(word & (~word + 1u))) >> 23u) - select(95u, 127u, near.x != 0u);
    *bits = select(vec2u(0u, near.y & (near.y - 1u)), vec2u(near.x & (near.x - 1u), near.y), near.x != 0u);
    let place = cr_lamps.lamps[bit * 3u];
    let color = cr_lamps.lamps[bit * 3u + 1u];
    let axis = cr_lamps.lamps[bit * 3u + 2u];
    var way = axis.xyz;
    var strength = 0.31830989;
    if place.w > 0.0 {
        let gap = place.xyz - position;
        let square = max(dot(gap, gap), 0.01);
        let spent = square / (place.w * place.w);
        let window = saturate(1.0 - spent * spent);
        way = gap * inverseSqrt(square);
        let cone = saturate(dot(way, axis.xyz) * color.w + axis.w);
        strength *= window * window * cone * cone / square;
    }
    return cr_Lamp(way, color.rgb * strength);
}

// From 0 in clear air to 1 where fog hides everything.
fn fog_amount(position: vec3f) -> f32 {
    let gap = position - scene.eye;
    let far = select(dot(gap, scene.forward), length(gap), scene.cr_lens_y > 0.0);
    let t = saturate((far - scene.cr_fog_start) * scene.cr_fog_rate);
    return t * t * (3.0 - 2.0 * t);
}

fn cr_expose(light: vec3f) -> vec3f {
    return cr_tone_map(min(light * scene.cr_exposure, vec3f(1000.0)), scene.cr_tone);
}

fn cr_fogged(color: vec3f, position: vec3f) -> vec3f {
    if scene.cr_fog_rate <= 0.0 {
        return color;
    }
    let amount = fog_amount(position);
    var fog = scene.cr_fog_color;
    if scene.cr_fog_is_colored <= 0.0 {
        let way = -cr_view(position);
        if scene.cr_has_panorama > 0.0 {
            fog = cr_expose(cr_panorama_at(way, 5.0 * sqrt(1.0 - amount)));
        } else {
            fog = cr_gradient(way);
        }
    }
    return mix(color, fog, amount);
}

// What to write for this light at this place: tone-mapped, fogged and encoded.
fn present(light: vec3f, position: vec3f) -> vec3f {
    return cr_encode(cr_fogged(cr_expose(light), position)) * scene.cr_white;
}
