// Draws meshes. The `CR_` constants, `cr_bend`, `cr_masked`, `vertex` and `surface` are added for each variant.

// `Uniforms` in `materials.rs`.
struct cr_Material {
    color: vec4f,
    emissive: vec3f,
    cr_cutoff: f32,
    roughness: f32,
    metallic: f32,
    cr_normal_scale: f32,
    cr_occlusion: f32,
    cr_unlit: f32,
    // 1 where alpha is ignored.
    cr_solid: f32,
    cr_additive: f32,
    // 1 where the colour texture has alpha multiplied in.
    cr_multiplied: f32,
    // The alpha from which a blended surface is drawn as a solid one; over 1 for never.
    cr_solid_alpha: f32,
    // For each texture: a 2x2 matrix; then an offset and the UV set.
    cr_uvs: array<vec4f, 10>,
    parameters: array<vec4f, 4>,
}

// 256 nodes to a row: the three rows of each one's pose, and its `Style` in `instances.rs`.
@group(0) @binding(6) var cr_poses: texture_2d<u32>;
@group(0) @binding(7) var cr_styles: texture_2d<u32>;

@group(1) @binding(0) var<uniform> material: cr_Material;
@group(1) @binding(1) var cr_color_map: texture_2d<f32>;
@group(1) @binding(2) var cr_color_sampler: sampler;
@group(1) @binding(3) var cr_emissive_map: texture_2d<f32>;
@group(1) @binding(4) var cr_emissive_sampler: sampler;
@group(1) @binding(5) var cr_rough_map: texture_2d<f32>;
@group(1) @binding(6) var cr_rough_sampler: sampler;
@group(1) @binding(7) var cr_normal_map: texture_2d<f32>;
@group(1) @binding(8) var cr_normal_sampler: sampler;
@group(1) @binding(9) var cr_occlusion_map: texture_2d<f32>;
@group(1) @binding(10) var cr_occlusion_sampler: sampler;
@group(1) @binding(11) var cr_coverage_map: texture_2d<f32>;

// Of a cut-out: the coverage that each of the pixel's four samples needs, and those that have it.
var<private> cr_needed: vec4f;
var<private> cr_kept: u32 = 15u;

struct Vertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
    custom: vec4f,
    local: vec3f,
    origin: vec3f,
    copy: u32,
}

struct Fragment {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    second_uv: vec2f,
    color: vec4f,
    custom: vec4f,
    view: vec3f,
    pixel: vec2f,
}

struct cr_In {
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) copy: u32,
    // In a merged mesh its fourth number is its node, and `node` is 0.
    @location(0) position: vec4f,
    @location(1) normal: vec4f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @location(4) tangent: vec4f,
    @location(5) node: u32,
}

struct cr_Between {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @location(4) tangent: vec4f,
    @location(5) custom: vec4f,
    // The tint, the flash, and a number that differs from one triangle to the next.
    @location(6) @interpolate(flat, either) style: vec3u,
}

// A vertex in its mesh's own space, and the matrix that takes it to the world.
struct cr_Placed {
    position: vec3f,
    normal: vec3f,
    pose: mat4x3f,
}

fn cr_pose_row(node: u32, row: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(cr_poses, vec2u((node & 255u) * 3u + row, node >> 8u), 0));
}

fn cr_place(in: cr_In) -> cr_Between {
    let node = in.node + u32(in.position.w);
    var style = vec3u(0xffffffffu, 0u, 0u);
    var own = mat4x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0);
    // Lines and trails belong to no node.
    if node != 0xffffffffu {
        style = textureLoad(cr_styles, vec2u(node & 255u, node >> 8u), 0).xyz;
        own = transpose(mat3x4f(cr_pose_row(node, 0u), cr_pose_row(node, 1u), cr_pose_row(node, 2u)));
    }
    let placed = cr_bend(cr_Placed(in.position.xyz, in.normal.xyz, own), in.index, style.z);
    let m = placed.pose;

    // Cofactors keep normals square to a stretched surface.
    let cofactors = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    let mirror = select(1.0, -1.0, dot(m[0], cofactors[0]) < 0.0);
    let tint = unpack4x8unorm(style.x);
    let out = vertex(Vertex(
        m * vec4f(placed.position, 1.0),
        cr_unit(cofactors * placed.normal) * mirror,
        in.uvs.xy,
        in.color * vec4f(cr_decode(tint.rgb), 1.0),
        vec4f(0.0),
        placed.position,
        own[3],
        select(0u, in.copy, CR_COPIES),
    ));
    return cr_Between(
        scene.clip_from_world * vec4f(out.position, 1.0),
        out.position,
        out.normal,
        vec4f(out.uv, in.uvs.zw),
        out.color,
        vec4f(cr_unit(m * vec4f(in.tangent.xyz, 0.0)), in.tangent.w * mirror),
        out.custom,
        vec3u(style.xy, in.index + (node + 1u + in.copy * u32(CR_COPIES)) * 7919u),
    );
}

// Zero stays zero.
fn cr_unit(way: vec3f) -> vec3f {
    return way * inverseSqrt(max(dot(way, way), 1e-36));
}

@vertex
fn cr_vertex(in: cr_In) -> cr_Between {
    return cr_place(in);
}

@vertex
fn cr_depth(in: cr_In) -> @builtin(position) vec4f {
    return cr_place(in).clip;
}

fn cr_uv(uvs: vec4f, map: i32) -> vec2f {
    let turn = material.cr_uvs[map * 2];
    let shift = material.cr_uvs[map * 2 + 1];
    return mat2x2f(turn.xy, turn.zw) * select(uvs.xy, uvs.zw, shift.z > 0.0) + shift.xy;
}

// The material's colour texture, as linear light and alpha.
fn sample_texture(uv: vec2f) -> vec4f {
    var texel = textureSample(cr_color_map, cr_color_sampler, uv);
    texel = vec4f(texel.rgb / select(1.0, max(texel.a, 1e-4), material.cr_multiplied > 0.0), texel.a);
    if CR_MASKED {
        // From afar a pixel holds both solid and clear texels, so it keeps that share of its samples.
        let coverage = textureSample(cr_coverage_map, cr_color_sampler, uv).r;
        let at = uv * vec2f(textureDimensions(cr_coverage_map));
        let far = saturate(max(length(dpdx(at)), length(dpdy(at))) * 2.0 - 1.0);
        let cutoff = material.cr_cutoff / max(material.color.a, 1e-4);
        if far > 0.0 {
            let share = mix(step(cutoff, texel.a), coverage, far);
            let kept = dot(vec4u(cr_needed < vec4f(share)), vec4u(1u, 2u, 4u, 8u));
            cr_kept = select(kept, 15u, kept == 0u);
            // The alpha of the solid texels, or of the clear ones.
            let solid = min(max(texel.a / max(share, 1e-4), cutoff * 1.001), 1.0);
            texel.a = select(solid, min(texel.a, cutoff * 0.99), kept == 0u);
        }
    }
    return texel;
}

// The normal without its bumps, on the side that the camera sees.
fn cr_level(in: cr_Between, front: bool) -> vec3f {
    let facet = cr_unit(cross(dpdy(in.position), dpdx(in.position)));
    let flat = select(cr_view(in.position), facet, CR_TRIANGLES);
    return select(flat, cr_unit(in.normal) * select(-1.0, 1.0, front), dot(in.normal, in.normal) > 1e-6);
}

fn cr_surface(in: cr_Between, level: vec3f, front: bool) -> Surface {
    if CR_MASKED {
        // Each triangle keeps other samples, so that layers of leaves add up.
        let seed = in.style.z * 0x9e3779b1u;
        let noise = cr_dither(in.clip.xy) * 255.0 + f32(((seed ^ (seed >> 15u)) * 0x2c1b3c6du) >> 22u) / 1024.0;
        cr_needed = fract(noise + vec4f(0.0, 0.5, 0.25, 0.75)) * 0.998;
    }
    var base = material.color * in.color;
    if CR_TEXTURED {
        base *= sample_texture(cr_uv(in.uvs, 0));
    }
    var s = Surface(base.rgb, base.a, level, material.roughness, material.metallic, material.emissive, 1.0);
    if CR_MAPPED {
        s.emissive *= textureSample(cr_emissive_map, cr_emissive_sampler, cr_uv(in.uvs, 1)).rgb;
        let rough = textureSample(cr_rough_map, cr_rough_sampler, cr_uv(in.uvs, 2));
        s.roughness *= rough.g;
        s.metallic *= rough.b;
        let open = textureSample(cr_occlusion_map, cr_occlusion_sampler, cr_uv(in.uvs, 4)).r;
        s.occlusion = mix(1.0, open, material.cr_occlusion);

        // The bumps' X runs along U, and their Y up the image, against V.
        let uv = cr_uv(in.uvs, 3);
        let side = select(-1.0, 1.0, front);
        let over_x = cross(dpdy(in.position), level);
        let over_y = cross(level, dpdx(in.position));
        var x = -cr_unit(over_x * dpdx(uv).x + over_y * dpdy(uv).x) * side;
        var y = cr_unit(over_x * dpdx(uv).y + over_y * dpdy(uv).y) * side;
        if abs(in.tangent.w) > 0.5 {
            x = cr_unit(in.tangent.xyz) * side;
            y = cross(level, x) * in.tangent.w * side;
        }
        let bump = textureSample(cr_normal_map, cr_normal_sampler, uv).xyz * 2.0 - 1.0;
        s.normal = cr_unit((x * bump.x + y * bump.y) * material.cr_normal_scale + level * max(bump.z, 1e-3));
    }
    return surface(Fragment(in.position, level, in.uvs.xy, in.uvs.zw, in.color, in.custom, cr_view(in.position), in.clip.xy), s);
}

fn cr_finish(in: cr_Between, level: vec3f, s: Surface) -> vec4f {
    var color = s.color + s.emissive;
    if material.cr_unlit <= 0.0 {
        color = cr_expose(cr_shade(s, level, in.position));
    }
    let flash = unpack4x8unorm(in.style.y);
    if flash.a > 0.0 {
        color = mix(color, cr_decode(flash.rgb), flash.a);
    }
    let alpha = saturate(max(s.alpha, material.cr_solid)) * unpack4x8unorm(in.style.x).a;
    if material.cr_additive > 0.0 {
        return vec4f(cr_encode(color) * (alpha * (1.0 - fog_amount(in.position)) * scene.cr_white), 0.0);
    }
    return vec4f((cr_encode(cr_fogged(color, in.position)) + cr_dither(in.clip.xy) * (1.0 - material.cr_unlit)) * (alpha * scene.cr_white), alpha);
}

fn cr_is_solid_part(in: cr_Between, s: Surface) -> bool {
    return min(s.alpha, 1.0) >= material.cr_solid_alpha && in.style.x >= 0xff000000u;
}

// It has no `discard`, which would keep a GPU from skipping what is hidden.
@fragment
fn cr_fragment(in: cr_Between, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let level = cr_level(in, front);
    let s = cr_surface(in, level, front);
    if cr_is_solid_part(in, s) {
        return vec4f(0.0);
    }
    return cr_finish(in, level, s);
}

// What `cr_fragment` leaves out of a blended surface.
@fragment
fn cr_solid_part(in: cr_Between, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let level = cr_level(in, front);
    var s = cr_surface(in, level, front);
    if !cr_is_solid_part(in, s) {
        discard;
    }
    s.alpha = 1.0;
    return cr_finish(in, level, s);
}

fn cr_cut(in: cr_Between, front: bool) -> vec4f {
    let level = cr_level(in, front);
    let s = cr_surface(in, level, front);
    if s.alpha < material.cr_cutoff {
        discard;
    }
    return cr_finish(in, level, s);
}

@fragment
fn cr_cutout(in: cr_Between) {
    let s = cr_surface(in, cr_level(in, true), true);
    if s.alpha < material.cr_cutoff || (cr_kept & 1u) == 0u {
        discard;
    }
}
