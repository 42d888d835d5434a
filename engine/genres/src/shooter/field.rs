//! The arena as shapes on a plane: what stops a body or a shot, and the way round it.

use super::{Arena, CoverLook};
use crescent::prelude::*;

/// The least metres between two pieces of cover, or between one and the wall.
pub const GAP: f32 = 2.0;

/// A place on the floor, at a height.
pub fn lift(at: Vec2, height: f32) -> Vec3 {
    vec3(at.x, height, at.y)
}

/// Turns −Z along a way on the floor.
pub fn heading(way: Vec2) -> Quat {
    Quat::from_rotation_y(math::atan2(-way.x, -way.y))
}

/// In plain arithmetic, since every pair of bodies comes through here.
pub fn within(a: Vec2, b: Vec2, reach: f32) -> bool {
    let (x, y) = (a.x - b.x, a.y - b.y);
    x * x + y * y < reach * reach
}

/// `from`, turned toward `to` by at most these radians.
pub fn turned(from: Vec2, to: Vec2, most: f32) -> Vec2 {
    let angle = math::atan2(from.perp_dot(to), from.dot(to));
    Vec2::from_angle(angle.min(most).max(-most)).rotate(from)
}

pub struct Solid {
    pub hitbox: Hitbox,
    pub bounds: Rect,
    pub center: Vec2,
    reach: f32,
    pub standing: bool,
    pub node: NodeId,
}

pub struct Field {
    pub half: Vec2,
    corner: f32,
    pub solids: Vec<Solid>,
}

impl Field {
    pub fn new(arena: &Arena) -> Self {
        let solids = arena.cover.iter().map(|cover| {
            let bounds = Rect::centered(cover.at, cover.size);
            let corner = if cover.look == CoverLook::Pillar { f32::MAX } else { 0.2 };
            let (hitbox, reach) = (Hitbox::rounded(bounds, corner), cover.size.length() / 2.0);
            Solid {
                hitbox,
                bounds,
                center: cover.at,
                reach,
                standing: true,
                node: NodeId::default(),
            }
        });
        let half = arena.size / 2.0;
        Self { half, corner: half.min_element() * arena.rounding, solids: solids.collect() }
    }

    /// Square metres, cover included.
    pub fn area(&self) -> f32 {
        4.0 * self.half.x * self.half.y - (4.0 - PI) * self.corner * self.corner
    }

    /// Metres by which a point is beyond the wall, and the way out.
    pub fn outside(&self, at: Vec2) -> (f32, Vec2) {
        let x = at.x.abs() - self.half.x + self.corner;
        let y = at.y.abs() - self.half.y + self.corner;
        let (beyond, x, y) = if x > 0.0 && y > 0.0 {
            let length = (x * x + y * y).sqrt().max(1e-6);
            (length, x / length, y / length)
        } else if x > y {
            (x, 1.0, 0.0)
        } else {
            (y, 0.0, 1.0)
        };
        (beyond - self.corner, vec2(x.copysign(at.x), y.copysign(at.y)))
    }

    /// Places about `spacing` apart, all round and `out` metres beyond the wall, each with the way out.
    pub fn rim(&self, out: f32, spacing: f32) -> Vec<(Vec2, Vec2)> {
        let (core, radius) = (self.half - self.corner, (self.corner + out).max(0.01));
        let length = 4.0 * (core.x + core.y) + 2.0 * PI * radius;
        let count = (length / spacing).ceil();
        let place = |index: u32| {
            let mut left = length * index as f32 / count;
            let (mut way, mut sides) = (Vec2::X, core);
            loop {
                if left <= 2.0 * sides.y {
                    return (way * (sides.x + radius) + way.perp() * (left - sides.y), way);
                }
                left -= 2.0 * sides.y;
                if left <= radius * PI / 2.0 {
                    let out = Vec2::from_angle(left / radius).rotate(way);
                    return (way * sides.x + way.perp() * sides.y + out * radius, out);
                }
                left -= radius * PI / 2.0;
                way = way.perp();
                sides = vec2(sides.y, sides.x);
            }
        };
        (0..count as u32).map(place).collect()
    }

    /// The nearest place within the wall for a body.
    pub fn inside(&self, mut at: Vec2, radius: f32) -> Vec2 {
        // Twice, for the two walls of a sharp corner.
        for _ in 0..2 {
            let (beyond, out) = self.outside(at);
            if beyond + radius <= 0.0 {
                break;
            }
            at -= out * (beyond + radius);
        }
        at
    }

    /// The nearest place for a body that is within the wall and clear of cover.
    pub fn free(&self, mut at: Vec2, radius: f32) -> Vec2 {
        for solid in &self.solids {
            if solid.standing && within(at, solid.center, solid.reach + radius) {
                at += Hitbox::circle(at, radius).push_out(solid.hitbox).unwrap_or_default();
            }
        }
        self.inside(at, radius)
    }

    /// The first cover that a moving circle meets.
    pub fn sweep(&self, at: Vec2, radius: f32, motion: Vec2) -> Option<(SweepHit, &Solid)> {
        let (middle, reach) = (at + motion / 2.0, radius + motion.length() / 2.0);
        let mut first: Option<(SweepHit, &Solid)> = None;
        for solid in &self.solids {
            if solid.standing
                && within(middle, solid.center, solid.reach + reach)
                && let Some(hit) = Hitbox::circle(at, radius).sweep(motion, solid.hitbox)
                && first.is_none_or(|(known, _)| hit.fraction < known.fraction)
            {
                first = Some((hit, solid));
            }
        }
        first
    }

    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.sweep(from, 0.2, to - from).is_none()
    }

    /// `way`, or else along the cover that blocks it, toward that cover's nearer end.
    pub fn steer(&self, at: Vec2, radius: f32, way: Vec2) -> Vec2 {
        match self.sweep(at, radius * 0.9, way * 0.6) {
            Some((hit, solid)) => hit.normal.perp() * way.perp_dot(solid.center - at).signum(),
            None => way,
        }
    }
}
