//! Where the sun's shadow maps lie. Each is a square of fixed size that moves by whole texels, so that
//! shadows stay still while the camera moves and turns.

use super::frustum::Extent;
use super::uniforms::Lens;
use crate::math::{Mat4, Vec2, Vec3, Vec4, vec3, vec4};
use crate::scene::Shadows;

/// Metres toward the sun, past what is in view, from which things still cast shadows.
const CASTER_REACH: f32 = 300.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Cascades {
    pub count: usize,
    /// Texels along a side.
    pub size: u32,
    /// To metres across the sun's view, and depth from 0 to 1.
    pub shadow_from_world: Mat4,
    /// The centre, 1 / the half width, and the metres in a texel.
    pub areas: [Vec4; 4],
}

impl Cascades {
    /// `sun` is a unit vector, and `all` holds every node.
    pub fn fit(shadows: Shadows, lens: &Lens, sun: Vec3, all: &Extent) -> Self {
        let (count, size) = (shadows.cascades.clamp(1, 4) as usize, shadows.size.clamp(64, 4096));
        let right = Vec3::Y.cross(sun).normalize_or(Vec3::X);
        let up = sun.cross(right);
        let (eye, forward) = (lens.camera.transform.position, lens.camera.transform.forward());
        let start = nearest_depth(lens, all.max.y);
        let distance = shadows.distance.min(lens.camera.far - start).max(0.01);
        let (mut areas, mut near) = ([Vec4::ZERO; 4], start);
        let (mut highest, mut lowest) = (f32::MIN, f32::MAX);
        for (index, area) in areas[..count].iter_mut().enumerate() {
            let share = (index + 1) as f32 / count as f32;
            let far = start + distance * share * (0.25 + 0.75 * share * share);
            // The smallest ball round this slice of the view, which no turn of the camera changes.
            let [near_reach, far_reach] =
                [near, far].map(|depth| lens.half_size(depth).length_squared());
            let middle =
                ((near + far) / 2.0 + (far_reach - near_reach) / (2.0 * (far - near))).min(far);
            let radius = (far_reach + (far - middle) * (far - middle)).sqrt() * 1.04;
            let (centre, texel) = (eye + forward * middle, 2.0 * radius / size as f32);
            let across = (Vec2::new(right.dot(centre), up.dot(centre)) / texel).round() * texel;
            *area = vec4(across.x, across.y, radius.recip(), texel);
            highest = highest.max(sun.dot(centre) + radius);
            lowest = lowest.min(sun.dot(centre) - radius);
            near = far;
        }
        let tallest = sun.dot(Vec3::select(sun.cmpgt(Vec3::ZERO), all.max, all.min));
        let highest = (tallest.max(highest).min(highest + CASTER_REACH) / 8.0).ceil() * 8.0;
        let depth = highest - (lowest / 8.0).floor() * 8.0;
        let rows = [right.extend(0.0), up.extend(0.0), (-sun).extend(highest) / depth];
        let shadow_from_world = Mat4::from_cols(rows[0], rows[1], rows[2], Vec4::W).transpose();
        Self { count, size, shadow_from_world, areas }
    }

    pub fn clip_from_world(&self, cascade: usize) -> Mat4 {
        let Vec4 { x, y, z: scale, .. } = self.areas[cascade];
        let mut fit = Mat4::from_diagonal(vec4(scale, scale, 1.0, 1.0));
        fit.w_axis = vec3(-x * scale, -y * scale, 0.0).extend(1.0);
        fit * self.shadow_from_world
    }
}

/// The depth at which the view first dips below `top`, so that a camera high above everything wastes no
/// map on empty air. It moves in coarse steps, since each one resizes the maps.
fn nearest_depth(lens: &Lens, top: f32) -> f32 {
    let pose = lens.camera.transform;
    let tilt = Vec2::new(pose.right().y, pose.up().y).abs();
    let lowest_at =
        |depth: f32| pose.position.y + pose.forward().y * depth - tilt.dot(lens.half_size(depth));
    let (mut depth, mut next) = (0.0, 8.0);
    while lowest_at(0.0) > top && next < lens.camera.far && lowest_at(next) > top {
        depth = next;
        next *= 1.25;
    }
    depth
}
