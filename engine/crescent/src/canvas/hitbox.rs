//! Overlap and sweep tests for circles and upright boxes.

use crate::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

/// A disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    /// Its middle.
    pub center: Vec2,
    /// From its middle to its edge.
    pub radius: f32,
}

impl Circle {
    /// A circle from its middle and radius.
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }
}

/// Where a sweep first touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// The share of the motion that was free, from 0 to 1.
    pub fraction: f32,
    /// The way that the obstacle's surface faces there, 1 long. `velocity.reflect(normal)` bounces off it.
    pub normal: Vec2,
    /// The point of contact.
    pub point: Vec2,
}

/// A shape to test against another. A [`Circle`], a [`Rect`] or a point converts to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hitbox {
    /// Every shape is all that lies within `radius` of a box.
    center: Vec2,
    half: Vec2,
    radius: f32,
}

impl From<Circle> for Hitbox {
    fn from(Circle { center, radius }: Circle) -> Self {
        Self { center, half: Vec2::ZERO, radius }
    }
}

impl From<Rect> for Hitbox {
    fn from(rect: Rect) -> Self {
        Self::rounded(rect, 0.0)
    }
}

impl From<Vec2> for Hitbox {
    fn from(point: Vec2) -> Self {
        Circle::new(point, 0.0).into()
    }
}

impl Hitbox {
    /// A circle.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Circle::new(center, radius).into()
    }

    /// A box with round corners, as [`Canvas::rounded_rect`](super::Canvas::rounded_rect) draws it.
    pub fn rounded(rect: Rect, radius: f32) -> Self {
        let half = rect.size() / 2.0;
        let radius = radius.min(half.min_element()).max(0.0);
        Self { center: rect.center(), half: half - radius, radius }
    }

    /// The box around it.
    pub fn bounds(self) -> Rect {
        Rect::centered(self.center, 2.0 * (self.half + self.radius))
    }

    /// Whether the two share any area. Shapes that only touch do not.
    pub fn overlaps(self, other: impl Into<Self>) -> bool {
        self.push_out(other).is_some()
    }

    /// The shortest move that takes this shape out of the other, if they overlap.
    pub fn push_out(self, other: impl Into<Self>) -> Option<Vec2> {
        let (distance, normal) = self.grown_by(other.into()).distance(self.center);
        (distance < 0.0).then(|| normal * -distance)
    }

    /// Where this shape first touches the other as it moves by `motion`, however fast. When both move,
    /// give the difference of their motions. Shapes that already overlap hit at once, unless they are parting.
    pub fn sweep(self, motion: Vec2, other: impl Into<Self>) -> Option<SweepHit> {
        let other = other.into();
        let (fraction, normal) = self.grown_by(other).ray(self.center, motion)?;
        let core = Rect::centered(other.center, 2.0 * other.half);
        let nearest = (self.center + motion * fraction).max(core.min).min(core.max);
        Some(SweepHit { fraction, normal, point: nearest + normal * other.radius })
    }

    /// The shape that this one's middle is inside whenever the two overlap.
    fn grown_by(self, other: Self) -> Self {
        Self { half: self.half + other.half, radius: self.radius + other.radius, ..other }
    }

    /// How far a point is outside, and the way out.
    fn distance(self, point: Vec2) -> (f32, Vec2) {
        let offset = point - self.center;
        let (beyond, sign) = (offset.abs() - self.half, offset.signum());
        let (distance, way) = if beyond.x > 0.0 && beyond.y > 0.0 {
            (beyond.length(), beyond.normalize_or(Vec2::Y))
        } else if beyond.x > beyond.y {
            (beyond.x, Vec2::X)
        } else {
            (beyond.y, Vec2::Y)
        };
        (if beyond.is_finite() { distance - self.radius } else { f32::INFINITY }, way * sign)
    }

    fn ray(self, start: Vec2, motion: Vec2) -> Option<(f32, Vec2)> {
        let (distance, normal) = self.distance(start);
        if normal.dot(motion) >= 0.0 || !(distance + motion.x + motion.y).is_finite() {
            return None;
        }
        if distance <= 0.0 {
            return Some((0.0, normal));
        }
        // First against the box around it, then, where that is met at a corner, against the corner's circle.
        let (offset, outer) = (start - self.center, self.half + self.radius);
        let (mut enter, mut leave, mut normal) = (0.0, 1.0_f32, normal);
        for axis in 0..2 {
            let sign = motion[axis].signum();
            let time = |side: f32| (side * sign * outer[axis] - offset[axis]) / motion[axis];
            if motion[axis] != 0.0 {
                if time(-1.0) > enter {
                    enter = time(-1.0);
                    normal = Vec2::AXES[axis] * -sign;
                }
                leave = leave.min(time(1.0));
            } else if offset[axis].abs() >= outer[axis] {
                return None;
            }
        }
        if enter > leave {
            return None;
        }
        let entry = offset + motion * enter;
        if self.radius == 0.0 || entry.abs().cmplt(self.half).any() {
            return Some((enter, normal));
        }
        let from_corner = entry - self.half * entry.signum();
        let (a, b) = (motion.length_squared(), from_corner.dot(motion));
        let root = (b * b - a * (from_corner.length_squared() - self.radius * self.radius)).sqrt();
        let further = ((-b - root) / a).max(0.0);
        let hit = root >= 0.0 && b < 0.0 && enter + further <= 1.0;
        hit.then(|| (enter + further, (from_corner + motion * further).normalize_or(normal)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Random, vec2};

    #[test]
    fn a_sweep_stops_where_small_steps_first_overlap() {
        let mut random = Random::new(7);
        let mut point = |reach: f32| vec2(random.range(-reach..reach), random.range(-reach..reach));
        let mut hits = 0;
        for case in 0..4000 {
            let mut shape = |kind: u32| match kind % 3 {
                0 => Hitbox::circle(point(30.0), point(9.0).x.abs() + 1.0),
                1 => Rect::centered(point(30.0), point(20.0).abs() + 1.0).into(),
                _ => Hitbox::rounded(Rect::centered(point(30.0), point(20.0).abs() + 1.0), 4.0),
            };
            let (mover, wall, motion) = (shape(case), shape(case / 3), point(90.0));
            let depth = |t: f32| -mover.grown_by(wall).distance(mover.center + motion * t).0;
            if mover.overlaps(wall) {
                let out = Hitbox { center: mover.center + mover.push_out(wall).unwrap(), ..mover };
                assert!(out.grown_by(wall).distance(out.center).0.abs() < 1e-3);
                continue;
            }
            let hit = mover.sweep(motion, wall);
            let free = hit.map_or(1.0, |hit| hit.fraction);
            assert!((0..=200).all(|step| depth(free * step as f32 / 200.0) < 1e-2), "case {case}");
            if let Some(hit) = hit {
                hits += 1;
                assert!(depth(free).abs() < 1e-2 && hit.normal.dot(motion) < 0.0, "case {case}");
                assert!(wall.distance(hit.point).0.abs() < 1e-2, "case {case}");
            }
        }
        assert!(hits > 200);
    }

    #[test]
    fn a_fast_ball_meets_a_thin_wall() {
        let wall = Rect::new(500.0, -50.0, 0.1, 100.0);
        let hit = Hitbox::circle(Vec2::ZERO, 4.0).sweep(vec2(1e4, 0.0), wall).unwrap();
        assert!((hit.fraction - 0.0496).abs() < 1e-6);
        assert_eq!(hit.normal, -Vec2::X);
    }

    #[test]
    fn shapes_that_part_or_slide_or_are_senseless_do_not_hit() {
        let (floor, crate_) = (Rect::new(0.0, 10.0, 100.0, 10.0), Rect::new(5.0, 0.0, 10.0, 10.0));
        assert_eq!(Hitbox::from(crate_).sweep(vec2(20.0, 0.0), floor), None);
        assert_eq!(Hitbox::circle(vec2(9.0, 9.0), 3.0).sweep(-Vec2::Y, floor), None);
        assert_eq!(Hitbox::from(crate_).sweep(Vec2::NAN, floor), None);
        assert!(!Hitbox::circle(vec2(f32::NAN, 15.0), 3.0).overlaps(floor));
    }
}
