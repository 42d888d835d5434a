use crate::math::{Mat4, Vec3, Vec4};
use crate::scene::lanes;
use wide::f32x4;

/// A box along the world's axes.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub min: Vec3,
    pub max: Vec3,
}

impl Extent {
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    /// The box round some balls. A NaN is passed over.
    pub fn around(balls: &[Vec4]) -> Self {
        let (mut min, mut max) = (lanes(f32::MAX), lanes(f32::MIN));
        for ball in balls {
            let centre = f32x4::from_array(ball.to_array());
            let (low, high) = (centre - lanes(ball.w), centre + lanes(ball.w));
            min = low.simd_lt(min).select(low, min);
            max = high.simd_gt(max).select(high, max);
        }
        Self { min: Vec3::from_slice(min.as_array()), max: Vec3::from_slice(max.as_array()) }
    }

    /// Grows to hold a box. A NaN is passed over.
    #[inline(always)]
    pub fn include(&mut self, min: Vec3, max: Vec3) {
        let lower = |new: f32, old: f32| if new < old { new } else { old };
        let higher = |new: f32, old: f32| if new > old { new } else { old };
        self.min =
            Vec3::new(lower(min.x, self.min.x), lower(min.y, self.min.y), lower(min.z, self.min.z));
        self.max = Vec3::new(
            higher(max.x, self.max.x),
            higher(max.y, self.max.y),
            higher(max.z, self.max.z),
        );
    }
}

/// The space that a camera or a shadow map sees, as planes that face inward.
pub(super) struct Frustum([Vec4; 6]);

impl Frustum {
    pub fn new(clip_from_world: Mat4) -> Self {
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = clip_from_world.transpose();
        let mut planes = [w + x, w - x, w + y, w - y, z, w - z];
        for plane in &mut planes {
            *plane /= plane.truncate().length().max(1e-30);
        }
        Self(planes)
    }

    /// Adds to `seen` the members whose balls it touches. `extent` holds all the balls.
    pub fn cull(&self, extent: &Extent, members: &[u32], balls: &[Vec4], seen: &mut Vec<u32>) {
        let (centre, half) = (extent.min.midpoint(extent.max), (extent.max - extent.min) / 2.0);
        let (mut crossing, mut count) = ([Vec4::ZERO; 6], 0);
        for plane in &self.0 {
            let (inside, reach) = (plane.dot(centre.extend(1.0)), plane.truncate().abs().dot(half));
            if inside < -reach {
                return;
            }
            crossing[count] = *plane;
            count += usize::from(inside < reach);
        }
        if count == 0 {
            return seen.extend_from_slice(members);
        }
        'members: for (&member, ball) in members.iter().zip(balls) {
            for plane in &crossing[..count] {
                if plane.x * ball.x + plane.y * ball.y + plane.z * ball.z + plane.w < -ball.w {
                    continue 'members;
                }
            }
            seen.push(member);
        }
    }
}
