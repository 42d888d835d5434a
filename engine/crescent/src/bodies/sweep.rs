//! When a moving box or circle meets one convex solid.
//!
//! A body comes to rest exactly on a surface, but only a move that would go more than [`SKIN`] into a solid is a hit.
//! So a body that slides along one tile never meets the side of the next, and one just as wide as a gap fits it.

use crate::math::{Rect, Vec2, vec2};

/// Stage units: far less than shows, and more than rounding comes to within 100,000 of the origin.
pub(super) const SKIN: f32 = 1.0 / 64.0;

/// A box, or a circle whose radius is `half.x`.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub half: Vec2,
    pub round: bool,
}

/// A convex outline that runs clockwise on the screen.
#[derive(Clone)]
pub(super) struct Polygon {
    pub bounds: Rect,
    points: Vec<Vec2>,
}

impl Polygon {
    pub fn new(mut points: Vec<Vec2>) -> Self {
        let first = points.first().copied().unwrap_or_default();
        if edges(&points).map(|(a, b)| (a - first).perp_dot(b - first)).sum::<f32>() < 0.0 {
            points.reverse();
        }
        let grow = |rect: Rect, point: &Vec2| Rect {
            min: rect.min.min(*point),
            max: rect.max.max(*point),
        };
        Self { bounds: points.iter().fold(Rect { min: first, max: first }, grow), points }
    }
}

/// What is swept against, around the origin.
#[derive(Clone, Copy)]
pub(super) enum Solid<'a> {
    Plain(Form),
    Polygon(&'a Polygon),
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// The earliest is met first. It is below 0 for a body that starts inside, and lower the deeper that is.
    pub order: f32,
    /// The share of the motion that brings it to the surface.
    pub fraction: f32,
    /// Out of the solid.
    pub normal: Vec2,
    /// How far below the surface it starts.
    pub depth: f32,
}

impl Hit {
    fn inside(normal: Vec2, depth: f32) -> Self {
        Self { order: -depth, fraction: 0.0, normal, depth }
    }

    /// For a motion that is a skin deep at `time`.
    fn entering(time: f32, normal: Vec2, motion: Vec2) -> Self {
        let approach = -normal.dot(motion);
        let gap = time * approach - SKIN;
        let fraction = if gap > 0.0 { gap / approach } else { 0.0 };
        Self { order: time, fraction, normal, depth: (-gap).max(0.0) }
    }

    pub fn starts_inside(&self) -> bool {
        self.order < 0.0
    }

    /// How far below the surface the whole motion would end.
    pub fn overshoot(&self, motion: Vec2) -> f32 {
        self.depth - self.normal.dot(motion) * (1.0 - self.fraction)
    }
}

fn edges(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn normal_of(from: Vec2, to: Vec2) -> Option<Vec2> {
    (from - to).perp().try_normalize()
}

/// The first hit of a form that starts at `from`, measured from the solid's origin.
#[inline]
pub(super) fn sweep(form: Form, from: Vec2, motion: Vec2, solid: Solid) -> Option<Hit> {
    let bounds = match solid {
        Solid::Plain(other) => Rect { min: -other.half, max: other.half },
        Solid::Polygon(polygon) => polygon.bounds,
    };
    // The two boxes first: that rules out most solids, and is the whole answer for two boxes.
    let before = bounds.min - form.half - from;
    let past = from - form.half - bounds.max;
    let mut clip = Clip::new(motion);
    clip.side(Vec2::NEG_Y, before.y)?;
    clip.side(Vec2::Y, past.y)?;
    clip.side(Vec2::NEG_X, before.x)?;
    clip.side(Vec2::X, past.x)?;
    let corners = |Vec2 { x, y }| [vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)];
    match (form.round, solid) {
        (false, Solid::Plain(Form { round: false, .. })) => clip.finish(),
        (false, Solid::Polygon(polygon)) => {
            // Level and upright edges are sides of the bounds, which are already clipped.
            for (a, b) in edges(&polygon.points).filter(|(a, b)| a.x != b.x && a.y != b.y) {
                let Some(normal) = normal_of(a, b) else { continue };
                clip.side(normal, normal.dot(from - a) - normal.abs().dot(form.half))?;
            }
            clip.finish()
        }
        (false, Solid::Plain(circle)) => {
            sweep_point(from, motion, &corners(form.half), circle.half.x)
        }
        (true, Solid::Plain(Form { half, round: true })) => {
            sweep_point(from, motion, &[Vec2::ZERO], form.half.x + half.x)
        }
        (true, Solid::Plain(Form { half, .. })) => {
            sweep_point(from, motion, &corners(half), form.half.x)
        }
        (true, Solid::Polygon(polygon)) => sweep_point(from, motion, &polygon.points, form.half.x),
    }
}

/// Narrows a motion down to the part that is behind every side of a solid.
struct Clip {
    motion: Vec2,
    /// The last side to be crossed inward, and when.
    enter: (f32, Vec2),
    /// When the one before that is crossed.
    earlier: f32,
    /// When the first side is crossed outward. Each time is a share of the motion.
    leave: f32,
    /// The gap to the side that the start is least far behind.
    shallowest: (f32, Vec2),
}

impl Clip {
    #[inline]
    fn new(motion: Vec2) -> Self {
        let never = (f32::MIN, Vec2::NEG_Y);
        Self { motion, enter: never, earlier: f32::MIN, leave: 1.0, shallowest: never }
    }

    /// Takes in a side that the start is `gap` in front of. `None` when the motion never gets behind it.
    #[inline]
    fn side(&mut self, normal: Vec2, gap: f32) -> Option<()> {
        let room = gap + SKIN;
        let approach = -normal.dot(self.motion);
        if room >= 0.0 {
            if approach <= room {
                return None;
            }
            let time = room / approach;
            self.earlier = self.earlier.max(time.min(self.enter.0));
            if time > self.enter.0 {
                self.enter = (time, normal);
            }
        } else if approach < 0.0 {
            self.leave = self.leave.min(room / approach);
        }
        if gap > self.shallowest.0 {
            self.shallowest = (gap, normal);
        }
        Some(())
    }

    #[inline]
    fn finish(self) -> Option<Hit> {
        let (time, normal) = self.enter;
        if time < 0.0 {
            return Some(Hit::inside(self.shallowest.1, -self.shallowest.0));
        }
        let mut hit = (time < self.leave).then(|| Hit::entering(time, normal, self.motion))?;
        // A hit right on a corner may be on a seam, so it yields to the face beside it.
        let moment = 0.25 * SKIN / self.motion.abs().max_element();
        if time - self.earlier < moment {
            hit.order += moment;
        }
        Some(hit)
    }
}

/// Sweeps a point against all that lies within `radius` of a convex outline, which may be one point.
fn sweep_point(from: Vec2, motion: Vec2, points: &[Vec2], radius: f32) -> Option<Hit> {
    let reach = radius - SKIN;
    let (distance, away) = distance_to(from, points);
    if distance < reach {
        return Some(Hit::inside(away, radius - distance));
    }
    let (way, length) = motion.normalize_and_length();
    let mut first = (1.0, Vec2::ZERO);
    for (a, b) in edges(points).filter(|_| length > 0.0) {
        // The circle around this corner.
        let ahead = way.dot(a - from);
        let aside = way.perp_dot(a - from);
        if ahead > 0.0 && aside.abs() < reach {
            let time = ((ahead - (reach * reach - aside * aside).sqrt()) / length).max(0.0);
            if time < first.0 {
                first = (time, (from + motion * time - a).normalize_or(away));
            }
        }
        // The edge itself, moved out by the reach.
        let Some(normal) =
            normal_of(a, b).filter(|normal| normal.dot(motion) < 0.0 && normal.dot(from - a) > 0.0)
        else {
            continue;
        };
        let time = ((normal.dot(from - a) - reach) / -normal.dot(motion)).max(0.0);
        let along = (from + motion * time - a).dot(b - a);
        if time <= first.0 && time < 1.0 && (0.0..=(b - a).length_squared()).contains(&along) {
            first = (time, normal);
        }
    }
    (first.0 < 1.0).then(|| Hit::entering(first.0, first.1, motion))
}

/// How far a point is outside a convex outline, or less than 0 inside it, and the way out.
fn distance_to(point: Vec2, points: &[Vec2]) -> (f32, Vec2) {
    let mut nearest = Vec2::MAX;
    let mut shallowest = (f32::MIN, Vec2::NEG_Y);
    for (a, b) in edges(points) {
        let along = (point - a).dot(b - a) / (b - a).length_squared().max(1e-12);
        let offset = point - a - (b - a) * along.clamp(0.0, 1.0);
        if offset.length_squared() < nearest.length_squared() {
            nearest = offset;
        }
        if let Some(normal) = normal_of(a, b).filter(|normal| normal.dot(point - a) > shallowest.0)
        {
            shallowest = (normal.dot(point - a), normal);
        }
    }
    match points.len() > 2 && shallowest.0 <= 0.0 {
        true => shallowest,
        false => (nearest.length(), nearest.normalize_or(shallowest.1)),
    }
}

/// The upright rectangle around all that a form passes over.
#[inline]
pub(super) fn swept_area(form: Form, from: Vec2, motion: Vec2) -> Rect {
    Rect { min: from.min(from + motion) - form.half, max: from.max(from + motion) + form.half }
}
