//! Keeps fast bodies from passing through things, with nothing for a game to switch on.
//!
//! The solver sweeps each fast body against where others end the step. That leaves two gaps: a paddle
//! that sweeps over a ball, and two fast bodies that meet. Both are closed here, with contacts made
//! ahead of time and, for a paddle, a step cut into passes.

use super::BodyKind;
use super::binding::turn_between;
use super::world::{Entry, World, node_of};
use crate::math::Vec3;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::prelude::{Aabb, BoundingVolume, QueryFilter, Ray, RayCast};

/// Bounds the cost of a step. Each covers 0.8 of a ball's radius, so a paddle may cross 12 radii in a step.
const MOST_PASSES: u32 = 16;

/// The fast bodies whose paths cross a box, by their places among the fast ones, in order.
fn crossing(paths: &Bvh, bounds: &Aabb) -> impl Iterator<Item = usize> + use<> {
    let mut found: Vec<usize> = paths.intersect_aabb(bounds).map(|fast| fast as usize).collect();
    found.sort();
    found.into_iter()
}

impl World {
    /// Readies the bodies that are at risk in this step, and says how many passes it needs.
    pub(super) fn guard_fast_bodies(&mut self, dt: f32) -> u32 {
        for handle in self.scratch.wary.drain(..) {
            if let Some(body) = self.bodies.get_mut(handle) {
                body.set_soft_ccd_prediction(0.0);
            }
        }
        self.mark_fast_bodies(dt);
        let paths: Vec<Aabb> =
            self.scratch.fast.iter().map(|&place| self.path_of(&self.entries[place], dt)).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &paths);
        self.find_meetings(&paths, &tree, dt);
        let passes = self.find_paddles(&tree, dt);
        for place in 0..self.scratch.wary.len() {
            let handle = self.scratch.wary[place];
            let body = &mut self.bodies[handle];
            body.set_soft_ccd_prediction(2.0 * body.linvel().length() * dt);
            self.show_to_casts(handle);
        }
        passes
    }

    fn mark_fast_bodies(&mut self, dt: f32) {
        self.scratch.fast.clear();
        for (place, entry) in
            self.entries.iter().enumerate().filter(|(_, entry)| entry.kind == BodyKind::Dynamic)
        {
            let body = &self.bodies[entry.handle];
            let fast = body.linvel().length() * dt > entry.thickness / 2.0;
            if fast != body.is_ccd_enabled() {
                self.bodies[entry.handle].enable_ccd(fast);
            }
            if fast {
                self.scratch.fast.push(place);
            }
        }
    }

    /// A box around all that the body may cover in the step, with room for rounding.
    fn path_of(&self, entry: &Entry, dt: f32) -> Aabb {
        let body = &self.bodies[entry.handle];
        let (from, to) = (body.translation(), body.translation() + body.linvel() * dt);
        Aabb::new(from.min(to), from.max(to)).loosened(1.01 * entry.reach)
    }

    fn find_meetings(&mut self, paths: &[Aabb], tree: &Bvh, dt: f32) {
        self.scratch.meetings.clear();
        for (count, &first) in self.scratch.fast.iter().enumerate() {
            let a = &self.entries[first];
            let (position, velocity) =
                (self.bodies[a.handle].translation(), self.bodies[a.handle].linvel());
            let earlier = crossing(tree, &paths[count]).take_while(|&second| second < count);
            for second in earlier.map(|second| self.scratch.fast[second]) {
                let b = &self.entries[second];
                let other = &self.bodies[b.handle];
                let (gap, travel) =
                    (other.translation() - position, (velocity - other.linvel()) * dt);
                if travel.length() > a.thickness + b.thickness {
                    let nearest =
                        travel * (gap.dot(travel) / travel.length_squared()).clamp(0.0, 1.0);
                    if gap.distance(nearest) < a.reach + b.reach {
                        // Contacts made that far ahead are not sound for triangles, so meshes are swept.
                        if a.hollow || b.hollow {
                            self.scratch.meetings.extend([(first, second), (second, first)]);
                        } else {
                            self.scratch.wary.extend([a.handle, b.handle]);
                        }
                    }
                }
            }
        }
        self.scratch.meetings.sort();
    }

    fn find_paddles(&mut self, tree: &Bvh, dt: f32) -> u32 {
        let (mut passes, mut wary) = (1, std::mem::take(&mut self.scratch.wary));
        let dynamic = self.casts(QueryFilter::only_dynamic().exclude_sensors());
        for paddle in self.entries.iter().filter(|entry| entry.kind == BodyKind::Kinematic) {
            let body = &self.bodies[paddle.handle];
            let (from, to) = (paddle.stepped, body.position());
            let swing = turn_between(from.rotation, to.rotation).length() * paddle.reach;
            let travel = from.translation.distance(to.translation) + swing;
            let parts = body.colliders().iter().map(|&part| &self.colliders[part]);
            for part in parts.filter(|part| travel > 0.0 && !part.is_sensor()) {
                let start = part.shape().compute_aabb(&(from * to.inv_mul(part.position())));
                let swept =
                    start.merged(&part.compute_aabb()).add_half_extents(Vec3::splat(swing / 2.0));
                let inside = dynamic.intersect_aabb_conservative(swept);
                let inside = inside.filter_map(|(_, ball)| self.entry(node_of(ball.user_data)));
                let arriving = crossing(tree, &swept)
                    .map(|fast| &self.entries[self.scratch.fast[fast]])
                    .filter(|ball| {
                        let body = &self.bodies[ball.handle];
                        swept
                            .loosened(ball.reach)
                            .intersects_local_ray(&Ray::new(body.translation(), body.linvel()), dt)
                    });
                for ball in inside.chain(arriving) {
                    if self
                        .groups(ball.node)
                        .is_some_and(|groups| groups.test(part.collision_groups()))
                    {
                        passes = passes.max((travel / (0.8 * ball.thickness)).ceil() as u32);
                        wary.extend(
                            self.bodies[ball.handle].is_ccd_enabled().then_some(ball.handle),
                        );
                    }
                }
            }
        }
        self.scratch.wary = wary;
        passes.min(MOST_PASSES)
    }
}
