// Any quad, with any paint. `IMAGES` and `LOOPS` say whether those needs are served too.

struct Fragment {
    @builtin(position) position: vec4f,
    // In the shape's own units; then in its gradient's. An image's is its `part_place`.
    @location(0) place: vec4f,
    @location(1) @interpolate(flat, either) color: vec4f,
    // A box's or an arc's half sides and two more numbers, a mask's corner and gain, or a part's window.
    @location(2) @interpolate(flat, either) shape: vec4f,
    // How far the shape is grown and its blur; then a pixel's size in its own units. A part's scale.
    @location(3) @interpolate(flat, either) ink: vec4f,
    // A part's fit.
    @location(4) @interpolate(flat, either) fit: vec3f,
    // A short gradient: where its middle colour lies, whether it is radial, and its three colours.
    @location(5) @interpolate(flat, either) blend: vec2f,
    @location(6) @interpolate(flat, either) first: vec4f,
    @location(7) @interpolate(flat, either) middle: vec4f,
    @location(8) @interpolate(flat, either) last: vec4f,
    // The style, the first two numbers of the detail, and the gradient.
    @location(9) @interpolate(flat, either) ids: vec4u,
}

const PAGE_SIZE = 1024.0;

fn record(index: u32) -> vec4f {
    return stored(globals.frame_start + index);
}

// A point through the transform that a record and the next hold.
fn transformed(index: u32, point: vec2f) -> vec2f {
    let matrix = record(index);
    return matrix.xy * point.x + matrix.zw * point.y + record(index + 1u).xy;
}

fn stop_color(gradient: u32, stop: u32) -> vec4f {
    let color = record(gradient + 3u + 2u * stop);
    return vec4(color.rgb * color.a, color.a);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32) -> Fragment {
    let at = corner(vertex);
    let kind = at.style & 7u;
    let numbers = bitcast<vec3f>(at.detail.xyz);
    var out: Fragment;
    out.position = at.position;
    out.color = at.color;
    out.ids = vec4(at.style, at.detail.xyw);
    var ink = vec4(0.0, 0.0, numbers.z, 0.0);
    if kind == SILHOUETTE || kind > BOX {
        ink = record(at.detail.z);
    }
    if IMAGES && kind <= SILHOUETTE {
        let part = part_of(at, select(vec2(PAGE_SIZE), texels(at.detail.z), kind == IMAGE));
        out.place = part_place(at);
        out.shape = part.window;
        out.ink = select(vec4(part.scale.xy, ink.xy), part.scale, kind == IMAGE);
        out.fit = part.fit;
    } else if kind == MASK {
        out.place = vec4(0.5 + at.share * (texels(at.detail.y) - 1.0), 0.0, 0.0);
        out.shape = vec4(texels(at.detail.x), numbers.z, 0.0);
    } else if LOOPS && kind >= FIGURE {
        out.shape = ink;
        out.place = vec4(at.point, 0.0, 0.0);
        out.ink = globals.pixel.xyxy;
        if kind == FIGURE {
            let bounds = stored(at.detail.x);
            let size = bounds.zw + 2.0 * (ink.x + ink.y);
            out.place = vec4(bounds.xy - (ink.x + ink.y) + at.share * size, 0.0, 0.0);
            out.ink = (size * at.pixel).xyxy;
        }
    } else {
        let size = 2.0 * (numbers.xy + ink.x + ink.y);
        out.place = vec4((at.share - 0.5) * size, 0.0, 0.0);
        out.shape = vec4(numbers.xy, ink.zw);
        out.ink = vec4(ink.xy, size * at.pixel);
    }
    let gradient = at.detail.w;
    if gradient != 0u {
        let head = record(gradient + 1u);
        out.place = vec4(out.place.xy, transformed(gradient, at.point));
        out.blend = vec2(record(gradient + 4u).x, head.z);
        out.first = stop_color(gradient, 0u);
        out.middle = stop_color(gradient, 1u);
        out.last = stop_color(gradient, min(u32(head.w) - 1u, 2u));
        out.ids.w = select(gradient, 0xffffffffu, head.w <= 3.0);
    }
    return out;
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    let style = in.ids.x;
    let kind = style & 7u;
    var color = in.color;
    if IMAGES && kind <= SILHOUETTE {
        let part = Part(in.shape, in.ink, in.fit);
        if kind == IMAGE {
            color *= part_pixel(part, style, in.place);
        } else {
            color *= silhouette(part, style, in.place.xy, in.ink.zw, texels(in.ids.z).y);
        }
    } else if kind == MASK {
        color *= masked(in.place.xy, in.shape.xy, in.shape.z);
    } else if LOOPS && kind >= FIGURE {
        color *= saturate(outline(in));
    } else if (style & SMOOTH) != 0u {
        color *= saturate(formula(in.place.xy, in.shape, in.ink, kind));
    }
    // Much of a large figure's quad is clear, and even that would be blended.
    if all(color == vec4f()) {
        discard;
    }
    if LOOPS {
        for (var clip = style >> 10u; clip != 0u; clip = u32(record(clip + 1u).z)) {
            color *= clipped(clip, in.position.xy * globals.pixel);
        }
    }
    if in.ids.w != 0u {
        color *= gradient(in);
    }
    return color;
}

fn formula(local: vec2f, shape: vec4f, ink: vec4f, kind: u32) -> f32 {
    // Under an uneven scale, only square corners can be worked out in pixels.
    if kind == BOX && abs(ink.z - ink.w) * shape.z <= ink.z * shape.z * 1e-3 {
        return filled_box(local / ink.zw, shape.xy / ink.zw, shape.z / ink.z);
    }
    var distance = box(local, shape.xy + ink.x, shape.z);
    var hollow = distance + 2.0 * min(shape.x, shape.y);
    if LOOPS && kind == ARC {
        // It has the radius `shape.x`, and turns `shape.z` to each side of +X. `shape.w` is 1 for round ends.
        let angle = abs(atan2(local.y, local.x));
        let nearest = min(angle, select(4.0, shape.z, shape.w > 0.0));
        distance = length(vec2(local.x, abs(local.y)) - shape.x * vec2(cos(nearest), sin(nearest))) - ink.x;
        if shape.w == 0.0 {
            distance = max(distance, (angle - shape.z) * length(local));
        }
        hollow = distance + 2.0 * ink.x;
    } else if ink.x > 0.0 {
        hollow = box(local, shape.xy - ink.x, shape.w);
    }
    // Under an uneven scale, the pixel's width across the nearest side.
    let side = abs(local) - shape.xy;
    let width = select(ink.w, ink.z, side.x > side.y);
    return edge(distance, width, ink.y) - edge(hollow, width, ink.y);
}

fn outline(in: Fragment) -> f32 {
    let point = in.place.xy;
    var span = globals.frame_start + in.ids.y + vec2(0u, in.ids.z);
    if (in.ids.x & 7u) == FIGURE {
        if in.ids.z != 0u {
            // Its coarse mask spares the pixels that are far from every edge.
            let to_atlas = record(in.ids.z);
            let rough = textureSampleLevel(atlas, smoothly, (point * to_atlas.xy + to_atlas.zw) / ATLAS_SIZE, 0.0).r;
            if abs(rough - 0.5) > 0.4999 {
                return rough;
            }
        }
        span = band(in.ids.y, point.y);
    }
    return traced(span, point, in.ink.xy, in.shape.xyz, (in.ids.x & EVEN_ODD) != 0u);
}

fn clipped(clip: u32, point: vec2f) -> f32 {
    let figure = record(clip + 1u).w;
    let shape = record(clip + 2u);
    if figure > 0.0 {
        return traced(band(globals.frame_start + u32(figure), point.y), point, globals.pixel, vec3f(), shape.x > 0.0);
    }
    return edge(box(transformed(clip, point), shape.xy, shape.z), shape.w * globals.pixel.x, 0.0);
}

fn gradient(in: Fragment) -> vec4f {
    let at = select(in.place.z, length(in.place.zw), in.blend.y > 0.0);
    var color = mix(in.first, in.middle, saturate(at / max(in.blend.x, 1e-6)));
    if LOOPS && in.ids.w != 0xffffffffu {
        var last = in.blend.x;
        for (var stop = 2u; stop < u32(record(in.ids.w + 1u).w); stop++) {
            let end = record(in.ids.w + 2u + 2u * stop).x;
            color = mix(color, stop_color(in.ids.w, stop), saturate((at - last) / max(end - last, 1e-6)));
            last = end;
        }
    } else {
        color = mix(color, in.last, saturate((at - in.blend.x) / max(1.0 - in.blend.x, 1e-6)));
    }
    // Half a level of noise hides the bands of a slow blend.
    let noise = fract(dot(floor(in.position.xy), vec2(0.7548777, 0.5698403))) - 0.5;
    return vec4(color.rgb + noise * color.a / 255.0, color.a);
}

// System text has no edges to measure from, so its outline and its blur are gathered from a spiral of
// samples. `halo` is in font sizes, and its picture is two of those high.
fn silhouette(part: Part, style: u32, at: vec2f, halo: vec2f, height: f32) -> f32 {
    var most = part_texel(part, style, at).a;
    let radius = min(halo.x + halo.y, 0.4) * 0.5 * height;
    if LOOPS && radius > 0.0 {
        var sum = most;
        for (var tap = 1.0; tap < 40.0; tap += 1.0) {
            let out = select(min(tap / 16.0, 1.0), sqrt(tap / 40.0), halo.y > 0.0);
            let alpha = part_texel(part, style, at + radius * out * vec2(cos(2.4 * tap), sin(2.4 * tap))).a;
            most = max(most, alpha);
            sum += alpha;
        }
        return select(most, saturate(sum / 40.0 * (1.0 + 8.0 * halo.x)), halo.y > 0.0);
    }
    return most;
}
