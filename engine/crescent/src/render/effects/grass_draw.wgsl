// Blades are thin and lie many deep, so they are lit at their corners and not at each pixel.

@group(1) @binding(0) var<uniform> field: Field;
@group(1) @binding(1) var first_halves: texture_2d<u32>;
@group(1) @binding(2) var second_halves: texture_2d<u32>;

// `FLAT_VERTEX` in `grass.rs`: the vertices before it are the seven corners of a blade that may curve.
const FLAT_VERTEX = 9u;

struct Between {
    @builtin(position) clip: vec4f,
    // A thin triangle can miss the middle of a pixel that it touches, where its colour would be far out of range.
    @location(0) @interpolate(perspective, centroid) color: vec3f,
}

// One read of the finest shadow map that holds the place: among so many blades a softer edge would not show.
fn sunlit(position: vec3f) -> f32 {
    for (var cascade = 0; cascade < i32(scene.cr_cascade_count); cascade++) {
        let area = scene.cr_cascades[cascade];
        let at = scene.cr_shadow_from_world * vec4f(position + vec3f(0.0, area.w * 2.0, 0.0), 1.0);
        let inside = (at.xy - area.xy) * area.z;
        if max(abs(inside.x), abs(inside.y)) < 0.95 {
            return cr_lit(inside * vec2f(0.5, -0.5) + 0.5, cascade, min(at.z, 1.0));
        }
    }
    return 1.0;
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Between {
    let may_curve = vertex < FLAT_VERTEX;
    let index = select((vertex - FLAT_VERTEX) / 3u, instance, may_curve);
    let texel = vec2u(index & 1023u, index >> 10u);
    let second = textureLoad(second_halves, texel, 0);
    if second.w == 0u {
        return Between(vec4f(0.0, 0.0, -1.0, 1.0), vec3f());
    }
    let first = textureLoad(first_halves, texel, 0);
    let blade = Blade(bitcast<vec3f>(first.xyz), first.w, second.x, second.y, second.z, second.w);
    let shine = unpack2x16float(blade.brightness_and_gust);
    let corner = select(vertex % 3u, vertex, may_curve);
    let level = f32(corner / 2u);
    let along = select(min(level, 1.0), level * (0.45 - level * 0.03889), shine.x > 0.0);
    let edge = f32(corner & 1u) * 2.0 - 1.0;

    let lean = unpack2x16float(blade.lean);
    let rise = unpack2x16float(blade.rise_and_patch);
    let side = unpack2x16float(blade.side) * edge * (1.0 - along * along);
    let knee = 0.45 * rise.x + 0.3 * length(vec3f(lean, rise.x));
    let level_offset = lean * along * along + side;
    let position = blade.root + vec3f(level_offset.x, along * mix(2.0 * knee, rise.x, along), level_offset.y);
    let clip = scene.clip_from_world * vec4f(position, 1.0);

    let tip = mix(field.tip_color.rgb, field.patch_color.rgb, rise.y);
    let color = mix(field.root_color.rgb, tip, along) * abs(shine.x) * (1.0 + 0.45 * shine.y * along);
    // Lit as the ground is, so that a field reads as one soft surface.
    let slope = unpack2x16float(blade.ground_normal);
    let normal = vec3f(slope.x, sqrt(max(1.0 - dot(slope, slope), 0.0)), slope.y);
    let open = 0.55 + 0.45 * along;
    let shadow = sunlit(position);
    let sun = scene.sun_color * shadow;
    let leaf = Surface(color * open, 1.0, normal, 1.0, 0.0, vec3f(), 1.0);
    var light = cr_styled(leaf.color * (sky_light(normal) + sun * saturate(dot(normal, scene.sun_direction))), leaf, normal, shadow);
    if scene.cr_lamp_count > 0.0 {
        light = shade(leaf, position);
    }
    // A low sun strikes standing blades though it only grazes the ground, and shines through their tips.
    let toward = saturate(dot(normalize(position - scene.eye), scene.sun_direction));
    let through = (1.0 - abs(scene.sun_direction.y)) * 0.3 + toward * toward * 0.55;
    light += color * vec3f(1.1, 1.0, 0.6) * sun * through * along;
    return Between(clip, present(light, position));
}

@fragment
fn fragment_main(in: Between) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}
