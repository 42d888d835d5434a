// Reads parts of images. `fetch` comes from `one_image.wgsl` or `eight_images.wgsl`.

// What a pixel needs to know of a part. Its places are in texels.
struct Part {
    // The least and the greatest place that may be read.
    window: vec4f,
    // 1 / the image's size; then, for crisp pixels, how much more quickly a place crosses from one to the next.
    scale: vec4f,
    // Half the quad's sides in pixels, and the mipmap.
    fit: vec3f,
}

// The place in the image, and the pixels from the quad's middle.
fn part_place(at: Corner) -> vec4f {
    return vec4(texels(at.detail.x) + at.share * texels(at.detail.y), (at.share - 0.5) / at.pixel);
}

fn part_of(at: Corner, size: vec2f) -> Part {
    let source = vec4(texels(at.detail.x), texels(at.detail.y));
    let step = source.zw * at.pixel;
    let lost = lost_levels(size);
    var level = clamp(log2(max(step.x, step.y)) - 0.4, lost, 13.0);
    // Neighbours on a sheet must not bleed in, so only the texels of a mipmap that lie wholly inside
    // the part are read. Where a mipmap has none, the next larger one serves.
    var low = source.xy;
    var high = source.xy + source.zw;
    for (var coarser = u32(ceil(level)); coarser > 0u; coarser--) {
        let count = max(vec2u(size) >> vec2(coarser), vec2(1u));
        let texel = size / vec2f(count);
        // Halving an odd size moves a texel's content by up to half of it.
        let stray = select(vec2(0.5), vec2(-0.001), (count << vec2(coarser)) == vec2u(size));
        let first = select(low, (ceil(low / texel + stray) + 0.5) * texel, low > vec2f());
        let last = select(high, (floor(high / texel - stray) - 0.5) * texel, high < size);
        if all(first <= last) {
            low = first;
            high = last;
            break;
        }
        level = f32(coarser - 1u);
    }
    let inset = min(vec2(0.5 * exp2(level)), 0.5 * source.zw);
    // At the image's own edges, the sampler stops by itself.
    low = select(low, max(low, min(source.xy + inset, high)), low > vec2f());
    high = select(high, min(high, max(source.xy + source.zw - inset, low)), high < size);
    let crispness = select(vec2(1.0), 1.0 / min(step, vec2(1.0)), (at.style & PIXELATED) != 0u);
    let half = 0.5 / at.pixel + select(2.0, 0.5, (at.style & SMOOTH) != 0u);
    return Part(vec4(low, high), vec4(1.0 / size, crispness), vec3(half, max(level - lost, 0.0)));
}

fn part_texel(part: Part, style: u32, at: vec2f) -> vec4f {
    return fetch((style >> 6u) & 7u, clamp(at, part.window.xy, part.window.zw) * part.scale.xy, part.fit.z);
}

fn part_pixel(part: Part, style: u32, place: vec4f) -> vec4f {
    let seam = round(place.xy);
    let at = seam + clamp((place.xy - seam) * part.scale.zw, vec2(-0.5), vec2(0.5));
    let inside = saturate(part.fit.xy - abs(place.zw));
    let texel = part_texel(part, style, at);
    return select(texel, texel.aaaa, (style & WHITE) != 0u) * (inside.x * inside.y);
}
