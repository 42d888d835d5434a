// `Water` in `water.rs` fills the parameters: the shallow colour and the clarity; the deep colour and
// the reflection; the foam's colour and width; the waves' height, length and speed, and the refraction.

// The height, and its slope along X and Z. `Water::height_at` gives the same height.
fn swell(at: vec2f) -> vec3f {
    let waves = material.parameters[3];
    var sum = vec3f(0.0);
    for (var wave = 0.0; wave < 3.0; wave += 1.0) {
        let way = vec2f(cos(wave * 2.2 + 0.4), sin(wave * 2.2 + 0.4)) * (1.0 + wave * 0.6) * 6.2831853 / waves.y;
        let phase = dot(at, way) + scene.time * floor(waves.z * (10.0 + wave * 3.0) + 0.5) / 10.0;
        sum += vec3f(sin(phase), cos(phase) * way) * (0.25 - wave / 12.0);
    }
    return sum * waves.x;
}

// From -1 to 1 each, drifting.
fn ripples(at: vec2f) -> vec2f {
    let t = scene.time * floor(material.parameters[3].z * 10.0 + 0.5) / 10.0;
    let bent = at + sin(at.yx * vec2f(0.83, 0.61) + t) * 0.9;
    return sin(bent * vec2f(1.3, 1.7) + bent.yx * vec2f(0.7, -0.5) + t * 2.0) * 0.6
        + sin(bent.yx * vec2f(2.9, 3.3) - bent * vec2f(1.1, -1.9) - t * 3.0) * 0.4;
}

fn pixel_of(clip: vec4f) -> vec2f {
    return (clip.xy / max(clip.w, 1e-3) * vec2f(0.5, -0.5) + 0.5) * scene.size;
}

fn depth_of(position: vec3f) -> f32 {
    return dot(position - scene.eye, scene.forward);
}

// Follows a ray across the picture in growing strides. Where it meets nothing on screen, it shows the sky.
fn mirrored(start: vec3f, way: vec3f) -> vec3f {
    var sky = cr_gradient(way);
    if scene.cr_has_panorama > 0.0 {
        sky = cr_expose(cr_panorama_at(way, 1.0));
    }
    // Its place on the screen, before the division, and its depth both change evenly along it.
    var origin = scene.clip_from_world * vec4f(start, 1.0);
    var along = scene.clip_from_world * vec4f(way, 0.0);
    origin.z = depth_of(start);
    along.z = dot(way, scene.forward);
    var near = 0.0;
    var far = 0.4 + 0.02 * abs(origin.z);
    for (var stride = 0; stride < 8; stride++) {
        var at = origin + along * far;
        if max(abs(at.x), abs(at.y)) > at.w * 1.2 {
            break;
        }
        let behind = at.z - scene_depth(pixel_of(at));
        if behind > 0.0 && behind < (far - near) * 1.5 + 0.3 {
            for (var half = 0; half < 4; half++) {
                let middle = (near + far) / 2.0;
                at = origin + along * middle;
                let is_behind = at.z > scene_depth(pixel_of(at));
                far = select(far, middle, is_behind);
                near = select(middle, near, is_behind);
            }
            let pixel = pixel_of(origin + along * far);
            let margin = min(pixel, scene.size - pixel) / scene.size;
            return mix(sky, scene_color(pixel), saturate(min(margin.x * 40.0 + 0.5, margin.y * 12.0)));
        }
        near = far;
        far *= 1.7;
    }
    return sky;
}

fn vertex(in: Vertex) -> Vertex {
    var out = in;
    out.position.y += swell(in.position.xz).x;
    return out;
}

fn surface(in: Fragment, base: Surface) -> Surface {
    let shallow = material.parameters[0];
    let deep = material.parameters[1];
    let froth = material.parameters[2];
    let waves = material.parameters[3];
    let place = in.position.xz * 9.0 / waves.y;
    // Ripples that are finer than a pixel would only glitter.
    let fine = saturate(1.0 - length(fwidth(place)) * 0.7);
    let ripple = ripples(place) * fine;
    let slope = swell(in.position.xz).yz * (0.3 + 0.7 * fine) + ripple * 0.045;
    let normal = normalize(vec3f(-slope.x, 1.0, -slope.y));

    // Metres of water along the line of sight, and from those, straight down.
    let own = depth_of(in.position);
    let slant = 1.0 / max(-dot(in.view, scene.forward), 0.1);
    let straight = max(scene_depth(in.pixel) - own, 0.0) * slant;
    let sink = straight * abs(in.view.y);
    var pixel = pixel_of(scene.clip_from_world * vec4f(in.position + vec3f(slope.x, 0.0, slope.y) * waves.w * min(sink, 1.0) * 3.0, 1.0));
    // What stands in front of the water must not be seen through it.
    let bent = scene_depth(pixel) - own;
    pixel = select(in.pixel, pixel, bent > 0.0);
    let through = select(straight, bent * slant, bent > 0.0) * (0.25 + 0.75 * abs(in.view.y)) / shallow.w;

    let shadow = sun_shadow(in.position, vec3f(0.0, 1.0, 0.0));
    let light = sky_light(normal) + scene.sun_color * saturate(dot(normal, scene.sun_direction)) * (0.35 + 0.65 * shadow);
    let body = cr_expose(mix(shallow.rgb, deep.rgb, 1.0 - exp(-through * 0.9)) * light);
    let bed = scene_color(pixel) * mix(vec3f(1.0), shallow.rgb * 0.7 + 0.3, saturate(through * 5.0));
    var color = mix(body, bed, 0.85 * exp(-through * 3.0));
    // Ripples gather the sun into a net of bright lines in the shallows.
    let net = 1.0 - saturate(min(abs(ripple.x + 0.3 * ripple.y), abs(ripple.y - 0.2)) * 4.0);
    color += scene.sun_color * (net * net * 0.1 * fine * fine * shadow * waves.w * saturate(through * 6.0) * exp(-through * 0.8));

    if deep.w > 0.0 {
        let edge = 1.0 - saturate(dot(normal, in.view));
        var way = reflect(-in.view, normalize(normal + vec3f(0.0, 1.0, 0.0)));
        way.y = abs(way.y);
        color = mix(color, mirrored(in.position, way), deep.w * (0.14 + 0.86 * edge * edge * edge));
        let glint = smoothstep(0.9975, 0.999, dot(normal, normalize(in.view + scene.sun_direction)));
        color += scene.sun_color * glint * shadow * deep.w * fine;
    }
    if sink < froth.w * 1.7 {
        // A rim along the shore, and lines that wash in toward it.
        let shore = sink / froth.w + (ripple.x + ripple.y) * 0.09;
        let wash = sin(shore * 7.0 + scene.time * floor(waves.z * 15.0 + 0.5) / 10.0) + ripple.y * 0.5;
        let foam = max(1.0 - smoothstep(0.35, 0.45, shore), smoothstep(0.6, 0.8, wash) * saturate(1.5 - shore) * 0.8);
        color = mix(color, cr_expose(froth.rgb * light), foam);
    }
    var out = base;
    out.color = color * base.color;
    return out;
}
