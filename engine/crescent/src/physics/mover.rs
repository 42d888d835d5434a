//! Walks an upright capsule through the world: along walls, up slopes and steps, and down onto the ground.
//!
//! It moves in short hops and pushes out of what it enters, by nearest points. Unlike sweeps, those are
//! exact on boxes and triangles of any size, so that nothing trembles and seams cannot be felt.

use super::world::node_of;
use super::{CastFilter, Physics};
use crate::math::{Quat, Vec3, vec3};
use crate::scene::NodeId;
use rapier3d::prelude::{self as rapier, Aabb, QueryFilter, Ray};

/// Metres of overlap that count as none.
const SLACK: f32 = 1e-4;
const MOST_HOPS: f32 = 32.0;
const MOST_PUSHES: usize = 6;

/// A capsule that stands on its lowest point.
#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub node: NodeId,
    pub radius: f32,
    pub height: f32,
    pub step_height: f32,
    /// The least upward part of a normal that can be stood on.
    pub least_upright: f32,
    /// Kilograms.
    pub mass: f32,
}

/// Where a mover stands.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub node: NodeId,
    pub point: Vec3,
    pub normal: Vec3,
    /// The point in the ground's own space, and the ground's rotation, to tell how it has moved since.
    local: Vec3,
    rotation: Quat,
}

/// One step of a mover.
pub(crate) struct Stride {
    pub feet: Vec3,
    /// Loses whatever walls, floors and ceilings take.
    pub velocity: Vec3,
    pub footing: Option<Footing>,
}

#[derive(Clone, Copy)]
struct Touch {
    part: rapier::ColliderHandle,
    point: Vec3,
    /// Toward the mover.
    normal: Vec3,
    depth: f32,
}

impl Physics<'_> {
    /// How far the ground has carried a footing since it was found, and the radians by which it has turned it.
    pub(crate) fn carried(&self, footing: &Footing) -> Option<(Vec3, f32)> {
        let pose = self.world.bodies[self.world.entry(footing.node)?.handle].position();
        let turn = super::binding::turn_between(footing.rotation, pose.rotation);
        let was = footing.point;
        let shift = *pose * footing.local - was;
        // The round trip through the ground's own space must not make still ground creep.
        let noise = 4.0 * f32::EPSILON * (was.length() + footing.local.length());
        Some((if shift.length() > noise { shift } else { Vec3::ZERO }, turn.y))
    }

    /// Moves by `travel` over `dt` seconds. With a footing, it keeps to the ground.
    pub(crate) fn walk(&mut self, mover: &Mover, stride: &mut Stride, travel: Vec3, dt: f32) {
        let hops = (travel.length() / (mover.radius / 2.0)).ceil().clamp(1.0, MOST_HOPS);
        let mut hop = (travel / hops).clamp_length_max(mover.radius * 0.9);
        self.gather(mover, stride.feet, travel.length());
        for _ in 0..hops as u32 {
            let (start, stood) = (stride.feet, stride.footing.take());
            stride.feet += hop;
            let wedge = self.push_out(mover, stride, stood, dt / hops);
            if let Some(stood) = stood {
                self.keep_to_ground(mover, stride, &stood, hop.length());
            } else if hop.y < 0.0 && stride.feet.y - start.y > 0.1 * hop.y {
                // Caught between slopes that are each too steep, it must still be able to jump out.
                stride.footing = stride.footing.or(wedge.map(|touch| self.footing(touch, Vec3::Y)));
            }
            if stride.footing.is_some() {
                hop.y = 0.0;
                stride.velocity.y = 0.0;
            }
        }
        if let Some(footing) = stride.footing {
            self.press(footing.node, self.world.gravity, footing.point, mover.mass);
        }
    }

    /// Where feet that were put inside the floor belong.
    pub(crate) fn surface(&mut self, mover: &Mover, feet: Vec3) -> Vec3 {
        self.gather(mover, feet, 0.0);
        let floor =
            self.floor_below(mover, feet + Vec3::Y * mover.height * 0.9, mover.height * 0.9);
        floor.map_or(feet, |(height, _)| feet.with_y(height))
    }

    /// Rests a load of `mass` on a dynamic body. Light bodies feel less, or they would shoot out from under it.
    pub(crate) fn press(&mut self, node: NodeId, acceleration: Vec3, point: Vec3, mass: f32) {
        let Some(handle) = self.world.entry(node).map(|entry| entry.handle) else { return };
        let body = &self.world.bodies[handle];
        if body.is_dynamic() {
            self.world.add_load(handle, acceleration * mass.min(4.0 * body.mass()), point);
        }
    }

    fn gather(&mut self, mover: &Mover, feet: Vec3, travel: f32) {
        let groups = self.world.groups(mover.node);
        let half = vec3(mover.radius, mover.height / 2.0, mover.radius)
            + 2.0 * travel
            + mover.radius
            + mover.step_height;
        let bounds = Aabb::from_half_extents(feet + Vec3::Y * mover.height / 2.0, half);
        let mut nearby = std::mem::take(&mut self.world.scratch.nearby);
        nearby.clear();
        let admits = |_, part: &rapier::Collider| {
            self.admits(CastFilter::default().ignore(mover.node), part)
        };
        let casts =
            self.world.casts(QueryFilter { groups, ..QueryFilter::new().predicate(&admits) });
        nearby.extend(casts.intersect_aabb_conservative(bounds).map(|(part, _)| part));
        self.world.scratch.nearby = nearby;
    }

    /// Resolves overlaps, deepest first: by then the edges of flush neighbours no longer overlap.
    /// Gives the last steep slope that it slid on, if there were two that face each other.
    fn push_out(
        &mut self,
        mover: &Mover,
        stride: &mut Stride,
        stood: Option<Footing>,
        dt: f32,
    ) -> Option<Touch> {
        let (mut slope, mut wedge) = (Vec3::ZERO, None);
        for _ in 0..MOST_PUSHES {
            let mut deepest: Option<Touch> = None;
            self.touches(mover, stride.feet, mover.height, &mut |touch| {
                deepest = deepest.filter(|known| known.depth >= touch.depth).or(Some(touch));
            });
            let Some(touch) = deepest else { break };
            let level = touch.normal.with_y(0.0);
            if let Some((height, footing)) = self.rest_on(mover, stride.feet, touch, stood.as_ref())
            {
                stride.feet.y = height;
                stride.footing =
                    Some(footing).filter(|_| stood.is_some() || stride.velocity.y <= 0.0);
                continue;
            }
            // On the ground, a leaning wall must neither lift it nor press it into the floor.
            let sideways = stood.is_some() && level.length() > 0.3;
            stride.feet +=
                if sideways { level / level.length_squared() } else { touch.normal } * touch.depth;
            if touch.normal.y < -0.7 {
                stride.velocity.y = stride.velocity.y.min(0.0);
            } else if let Some(out) = level.try_normalize() {
                let into = self.shove(mover, touch, -out, stride.velocity, dt);
                stride.velocity += out * into;
            }
            if touch.normal.y > 0.05 {
                wedge = wedge.or(Some(touch).filter(|_| slope.dot(level) < 0.0));
                slope = level;
            }
        }
        wedge
    }

    /// Pushes what it has walked into, and gives the speed along `toward` that it must lose.
    fn shove(&mut self, mover: &Mover, touch: Touch, toward: Vec3, velocity: Vec3, dt: f32) -> f32 {
        /// Metres per second squared: it pushes with this times its own mass.
        const STRENGTH: f32 = 12.0;
        let speed = velocity.dot(toward).max(0.0);
        let Some(handle) = self.world.colliders[touch.part].parent() else { return speed };
        let body = &self.world.bodies[handle];
        let mut yielded = body.velocity_at_point(touch.point).dot(toward).max(0.0);
        if body.is_dynamic() && speed > yielded {
            let gain = (speed - yielded).min(STRENGTH * mover.mass * dt / body.mass());
            // Level with its centre, so that crates slide and do not trip.
            let (impulse, point) =
                (toward * gain * body.mass(), touch.point.with_y(body.center_of_mass().y));
            self.world.bodies[handle].apply_impulse_at_point(impulse, point, true);
            yielded += gain;
        }
        (speed - yielded).max(0.0)
    }

    /// Follows the ground down slopes and stairs. Over a drop it keeps its height until the edge is well behind.
    fn keep_to_ground(&self, mover: &Mover, stride: &mut Stride, stood: &Footing, travel: f32) {
        let fall = mover.step_height
            + (travel + mover.radius) * (1.0 / mover.least_upright - 1.0)
            + travel;
        let floor =
            self.floor_below(mover, stride.feet + Vec3::Y * mover.radius, mover.radius + fall);
        let deepest =
            floor.map_or(0.0, |(height, _)| stride.feet.y - height).max(0.0) + 0.2 * mover.radius;
        let probes = (deepest / (mover.radius / 2.0)).ceil();
        for probe in 1..=probes as u32 {
            let lowered = stride.feet - Vec3::Y * deepest * probe as f32 / probes;
            let mut best: Option<(f32, Footing)> = None;
            self.touches(mover, lowered, 0.0, &mut |touch| {
                let rest = self.rest_on(mover, lowered, touch, Some(stood));
                best = [best, rest].into_iter().flatten().max_by(|a, b| a.0.total_cmp(&b.0));
            });
            if let Some((height, footing)) = best {
                if floor.is_some() && height < stride.feet.y - SLACK {
                    stride.feet.y = height;
                }
                stride.footing = Some(footing);
                return;
            }
        }
    }

    /// The height at which the feet rest on what was touched, if it is a floor or the edge of a low step.
    fn rest_on(
        &self,
        mover: &Mover,
        feet: Vec3,
        touch: Touch,
        stood: Option<&Footing>,
    ) -> Option<(f32, Footing)> {
        let inward = -touch.normal.with_y(0.0).normalize_or_zero();
        let limit = stood
            .map_or(feet.y + mover.radius / 2.0, |stood| stood.point.y + mover.step_height)
            + 0.005;
        if touch.normal.y > 0.9999 {
            return Some((
                feet.y + touch.depth / touch.normal.y,
                self.footing(touch, touch.normal),
            ));
        }
        let walkable = touch.normal.y >= mover.least_upright;
        if touch.point.y > limit && !walkable {
            return None;
        }
        let start = (touch.point + inward * 0.02).with_y(limit.max(touch.point.y + 0.05));
        let top = self.floor_below(mover, start, start.y - touch.point.y + 0.03);
        let on_edge = |edge: f32| {
            let aside = (touch.point - feet).with_y(0.0).length_squared();
            edge + (mover.radius * mover.radius - aside).max(0.0).sqrt() - mover.radius
        };
        match top {
            Some((_, normal)) if walkable && normal.dot(touch.normal) < 0.9999 => {
                Some((on_edge(touch.point.y), self.footing(touch, normal)))
            }
            _ if walkable => {
                Some((feet.y + touch.depth / touch.normal.y, self.footing(touch, touch.normal)))
            }
            Some((height, normal)) if height <= limit => {
                // Beside a step taller than its own radius, the touch is below the edge.
                let edge = if touch.normal.y < 0.01 { height } else { touch.point.y };
                let point = touch.point.with_y(edge);
                Some((on_edge(edge), self.footing(Touch { point, ..touch }, normal)))
            }
            _ => None,
        }
    }

    /// The height and normal of the first surface straight down, if it can be stood on.
    fn floor_below(&self, mover: &Mover, from: Vec3, distance: f32) -> Option<(f32, Vec3)> {
        let ray = Ray::new(from, Vec3::NEG_Y);
        let parts = self.world.scratch.nearby.iter().map(|&part| &self.world.colliders[part]);
        let hits = parts.filter_map(|part| {
            part.shape().cast_ray_and_get_normal(part.position(), &ray, distance, true)
        });
        let hit = hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))?;
        let normal = hit.normal.normalize_or_zero();
        (hit.time_of_impact > 0.0 && normal.y >= mover.least_upright)
            .then_some((from.y - hit.time_of_impact, normal))
    }

    /// Each overlap of the lowest `height` metres of the capsule, or at least of its lower ball.
    fn touches(&self, mover: &Mover, feet: Vec3, height: f32, each: &mut dyn FnMut(Touch)) {
        let radius = mover.radius;
        let (low, span) = (feet.y + radius, (height - 2.0 * radius).max(0.0));
        let gaps = (span / radius).ceil().min(16.0);
        for &handle in &self.world.scratch.nearby {
            let part = &self.world.colliders[handle];
            let (shape, solid) = (part.shape(), part.shape().is_convex());
            let nearest = |center: Vec3| match solid {
                true => Some(shape.project_point(part.position(), center, false)),
                false => {
                    shape.project_point_with_max_dist(part.position(), center, false, 1.2 * radius)
                }
            };
            for ball in 0..=gaps as u32 {
                let mut center = feet.with_y(low + span * ball as f32 / gaps.max(1.0));
                let Some(mut found) = nearest(center) else { continue };
                let level = found.point.y.clamp(low, low + span);
                if level != center.y && found.point.distance(center) < 1.2 * radius {
                    center.y = level;
                    found = nearest(center).unwrap_or(found);
                }
                let side = if solid && found.is_inside { -1.0 } else { 1.0 };
                let depth = radius - side * center.distance(found.point);
                if depth > SLACK {
                    let normal = ((center - found.point) * side).normalize_or(Vec3::Y);
                    each(Touch { part: handle, point: found.point, normal, depth });
                }
            }
        }
    }

    fn footing(&self, touch: Touch, normal: Vec3) -> Footing {
        let part = &self.world.colliders[touch.part];
        let pose = part.parent().map_or(part.position(), |body| self.world.bodies[body].position());
        let local = pose.inverse_transform_point(touch.point);
        Footing {
            node: node_of(part.user_data),
            point: touch.point,
            normal,
            local,
            rotation: pose.rotation,
        }
    }
}
