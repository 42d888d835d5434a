// A round particle is one triangle around its disc; a square one is two.
// The entry points are in `particles_exact.wgsl` and `particles_packed.wgsl`.

@group(1) @binding(0) var<uniform> pool: Pool;
@group(1) @binding(2) var image: texture_2d<f32>;
@group(1) @binding(3) var image_sampler: sampler;

struct Between {
    @builtin(position) clip: vec4f,
    // Encoded, and not yet multiplied by alpha.
    @location(0) @interpolate(flat, either) color: vec4f,
    // From -1 to 1 across it; then how far toward the sun that is, and its own random angle.
    @location(1) place: vec4f,
}

fn particle_corner(vertex: u32) -> Between {
    var index = vertex / 3u;
    let corner = vertex % 3u;
    var uv = select(vec2f(f32(corner) * 3.4641 - 5.19615, -1.0), vec2f(0.0, 2.0), corner == 0u);
    if pool.kind.look >= FLAKE {
        uv = (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0) * (1.0 - 2.0 * f32(index & 1u));
        index /= 2u;
    }
    let sprite = sprite_in(slot_of(index));
    if sprite.blue_alpha == 0u {
        return Between(vec4f(0.0, 0.0, -1.0, 1.0), vec4f(), vec4f());
    }
    let reach = uv * mat3x2f(unpack2x16float(sprite.axes.x), unpack2x16float(sprite.axes.y), unpack2x16float(sprite.axes.z));
    var out = Between(scene.clip_from_world * vec4f(sprite.center + reach, 1.0), vec4f(), vec4f(uv, 0.0, 0.0));
    if pool.kind.look == PUFF {
        out.place.z = dot(normalize(reach), scene.sun_direction) * length(uv);
        out.place.w = f32(((pool.first + index) * 157u) & 255u) * 0.1;
    }
    // A flat value comes from a triangle's first corner or its last.
    if corner != 1u {
        let color = vec4f(unpack2x16float(sprite.red_green), unpack2x16float(sprite.blue_alpha));
        var light = vec3f(pool.kind.glow);
        if pool.kind.glow <= 0.0 {
            light = sky_light(vec3f(0.0, 1.0, 0.0)) + scene.sun_color * 0.6;
            // It has no side that faces away. The limit keeps one that passes through a lamp from flashing.
            var near = cr_lamps_near(sprite.center);
            while (near.x | near.y) != 0u {
                let lamp = cr_next_lamp(&near, sprite.center).light * 0.6;
                light += lamp / (1.0 + max(lamp.r, max(lamp.g, lamp.b)) / 3.0);
            }
        }
        let unfogged = 1.0 - fog_amount(sprite.center) * pool.kind.additive;
        out.color = vec4f(present(color.rgb * light, sprite.center), min(color.a, 1.0) * unfogged);
    }
    return out;
}

fn particle_pixel(in: Between) -> vec4f {
    let uv = in.place.xy;
    let square = dot(uv, uv);
    let look = pool.kind.look;
    var color = in.color.rgb;
    var cover = saturate(1.0 - square);
    if look == GLOW {
        cover *= cover;
    } else if look == DOT {
        cover = saturate(cover / (length(fwidth(uv)) * 1.5));
    } else if look == PUFF {
        let p = uv * 2.6 + in.place.w;
        let lumps = sin(p.x * 1.3 + sin(p.y * 1.7) * 1.2) * sin(p.y * 1.1 + sin(p.x * 1.9) * 1.2)
            + 0.35 * sin(p.x * 3.1 + p.y * 1.3) * sin(p.y * 3.7 - p.x);
        cover = smoothstep(0.0, 0.9, cover * (0.85 + 0.3 * lumps) - 0.12 * square);
        color *= 0.95 + 0.05 * lumps + select(0.14 * in.place.z, 0.0, pool.kind.glow > 0.0);
    } else if look == RING {
        cover = smoothstep(0.0, 0.08, cover) * (1.0 - smoothstep(0.1, 0.4, cover));
    } else if look == STAR {
        let arms = sqrt(abs(uv));
        cover = saturate(saturate((1.0 - arms.x - arms.y) * 6.0) + 0.4 * cover * cover * cover * cover);
    } else {
        let texel = textureSample(image, image_sampler, uv * vec2f(0.5, -0.5) + 0.5);
        color *= texel.rgb / max(texel.a, 1e-4);
        cover = texel.a;
    }
    return vec4f(color, 1.0 - pool.kind.additive) * (cover * in.color.a);
}
