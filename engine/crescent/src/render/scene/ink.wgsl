// Outlines and ambient occlusion, laid over the solid scene. Both come from one fact: on a plane, the
// stored depth at a pixel is the mean of those at two opposite neighbours.

@group(1) @binding(0) var occlusion: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;

struct Ink {
    @location(0) color: vec4f,
    // That of what is inked, so that grass and water hide the ink behind them.
    @builtin(frag_depth) depth: f32,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> cr_Corner {
    return cr_corner(index);
}

fn pixels_in_a_metre(metres: f32) -> f32 {
    let m = scene.clip_from_world;
    return 0.5 * scene.size.y * length(vec3f(m[0].y, m[1].y, m[2].y)) / select(1.0, metres, scene.cr_lens_y > 0.0);
}

// The depths on both sides of a pixel. The step is kept whole and on the screen, or a plane would seem bent.
fn pair(pixel: vec2f, by: vec2f) -> vec2f {
    let room = floor(min(pixel, scene.size - pixel));
    let whole = clamp(round(by), -room, room);
    return vec2f(cr_stored_depth(pixel + whole), cr_stored_depth(pixel - whole));
}

const ACROSS = vec2f(2.0, -2.0);

fn occlusion_at(pixel: vec2f) -> f32 {
    return textureSampleLevel(occlusion, smoothly, pixel / scene.size, 0.0).x;
}

// Runs first, at half the size. Each pixel in a square of 4 by 4 looks in other directions.
@fragment
fn occlude(in: cr_Corner) -> @location(0) vec4f {
    let pixel = floor(in.uv * scene.size - 0.25) + 0.5;
    let radius = scene.cr_style[0].z;
    let metres = cr_metres(cr_stored_depth(pixel));
    let scale = pixels_in_a_metre(metres);
    let reach = min(radius * scale, scene.size.y * 0.08);
    let square = vec2u(in.clip.xy) & vec2u(3u);
    let turn = f32(square.x + square.y * 4u);
    var shade = 0.0;
    for (var tap = 0.0; tap < 6.0; tap += 1.0) {
        let angle = tap * 2.39996 + turn * 0.19635;
        let far = max(reach * (tap + 0.5 + fract(turn * 0.4375)) / 6.5, 1.0);
        let sides = pair(pixel, vec2f(cos(angle), sin(angle)) * far);
        // How steeply the two sides rise around it. Something far in front is no wall beside it.
        let rise = (metres - cr_metres((sides.x + sides.y) / 2.0)) * scale / far;
        let gap = (metres - cr_metres(max(sides.x, sides.y))) / radius;
        shade += saturate(rise * 1.2 - 0.06) * saturate(1.8 - gap);
    }
    return vec4f(shade / 6.0);
}

@fragment
fn fragment_main(in: cr_Corner) -> Ink {
    let pixel = in.clip.xy;
    let style = scene.cr_style[0];
    let own = cr_stored_depth(pixel);
    // The nearest that a sample of a slanted pixel can be.
    var nearest = own + fwidth(own);

    var shade = 0.0;
    if style.y > 0.0 && own > 0.0 {
        // Four filtered reads cover one whole square. Those across an edge count for little.
        let reads = vec4f(occlusion_at(pixel - 2.0), occlusion_at(pixel + 2.0), occlusion_at(pixel + ACROSS), occlusion_at(pixel - ACROSS));
        if any(reads > vec4f(0.0)) {
            let depths = vec4f(cr_stored_depth(pixel - 2.0), cr_stored_depth(pixel + 2.0), cr_stored_depth(pixel + ACROSS), cr_stored_depth(pixel - ACROSS));
            let metres = cr_metres(own);
            let gaps = abs(depths - own) / own * (cr_metres(own * 0.999) - metres) * 1000.0;
            let weights = saturate(1.5 - gaps * 4.0 / style.z) + 0.01;
            shade = saturate(dot(reads, weights) / dot(weights, vec4f(1.0)) * 1.5) * style.y * 0.65;
        }
    }

    var line = 0.0;
    if style.x > 0.0 {
        let full = style.x * scene.cr_pixel_ratio / 2.0;
        let reach = max(full, 1.0);
        let a = pair(pixel, vec2f(reach, 0.0));
        let b = pair(pixel, vec2f(0.0, reach));
        let c = pair(pixel, vec2f(0.7071, 0.7071) * reach);
        let d = pair(pixel, vec2f(0.7071, -0.7071) * reach);
        let one = vec4f(a.x, b.x, c.x, d.x);
        let other = vec4f(a.y, b.y, c.y, d.y);
        let both = max(one, other);
        let near = max(own, max(max(both.x, both.y), max(both.z, both.w)));
        let there = cr_metres(near);
        let scale = pixels_in_a_metre(there);
        // The break in the surface along each of the four ways, in widths of the line.
        let behind = near - abs(one + other - 2.0 * own) / 2.0;
        let terms = scene.cr_depth_terms;
        let jumps = ((terms.y - behind * terms.w) / (terms.x - behind * terms.z) - there) * scale / reach;
        // Where things are only a few lines wide, ink would blot them out.
        line = dot(smoothstep(vec4f(1.2), vec4f(3.0), jumps), vec4f(1.0)) * saturate(scale / (full * 14.0) + 0.15) * min(full, 1.0);
        nearest = select(nearest, max(nearest, near), line > 0.0);
    }

    // Most pixels have neither, and are spared the blending.
    if line + shade <= 0.0 {
        discard;
    }
    let clear = 1.0 - fog_amount(scene.eye + scene.forward * cr_metres(nearest));
    let ink = scene.cr_style[1];
    line = saturate(line * 0.45) * ink.a * clear;
    let color = ink.rgb * line + vec3f(0.04, 0.03, 0.12) * shade * clear * (1.0 - line);
    return Ink(vec4f(color * scene.cr_white, 1.0 - (1.0 - line) * (1.0 - shade * clear)), min(nearest * 1.0005, 1.0));
}
