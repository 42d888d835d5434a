//! Velocities, forces and impulses.

use super::world::node_of;
use super::{Physics, World};
use crate::math::Vec3;
use crate::scene::NodeId;
use rapier3d::prelude::{Aabb, QueryFilter, RigidBody, RigidBodyHandle};

/// The solver keeps forces until they are taken back.
#[derive(Default)]
pub(super) struct Loads {
    /// Bodies that have been given a force in this step.
    forced: Vec<RigidBodyHandle>,
    /// Forces and torques that last for one pass, as those added in mid-step do.
    brief: Vec<(RigidBodyHandle, Vec3, Vec3)>,
    pub in_step: bool,
}

impl World {
    pub(super) fn add_load(&mut self, handle: RigidBodyHandle, force: Vec3, point: Vec3) {
        let body = &mut self.bodies[handle];
        let torque = (point - body.center_of_mass()).cross(force);
        body.add_force(force, true);
        body.add_torque(torque, true);
        self.loads.forced.push(handle);
        self.loads.brief.extend(self.loads.in_step.then_some((handle, force, torque)));
    }

    pub(super) fn lift_loads(&mut self) {
        for (handle, force, torque) in self.loads.brief.drain(..) {
            self.bodies[handle].add_force(-force, false);
            self.bodies[handle].add_torque(-torque, false);
        }
    }

    pub fn drop_forces(&mut self) {
        for handle in self.loads.forced.drain(..) {
            if let Some(body) = self.bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
    }
}

impl Physics<'_> {
    /// Metres per second.
    pub fn velocity(&self, node: NodeId) -> Vec3 {
        self.body("Physics::velocity", node).map_or(Vec3::ZERO, RigidBody::linvel)
    }

    /// Radians per second about each axis.
    pub fn angular_velocity(&self, node: NodeId) -> Vec3 {
        self.body("Physics::angular_velocity", node).map_or(Vec3::ZERO, RigidBody::angvel)
    }

    /// The velocity of the part of the body that is at this point.
    pub fn velocity_at(&self, node: NodeId, point: Vec3) -> Vec3 {
        self.body("Physics::velocity_at", node)
            .map_or(Vec3::ZERO, |body| body.velocity_at_point(point))
    }

    /// Kilograms.
    pub fn mass(&self, node: NodeId) -> f32 {
        self.body("Physics::mass", node).map_or(0.0, RigidBody::mass)
    }

    /// Whether the body has come to rest. A touch or a push wakes it.
    pub fn is_asleep(&self, node: NodeId) -> bool {
        self.body("Physics::is_asleep", node).is_some_and(RigidBody::is_sleeping)
    }

    /// Sets the metres per second. A kinematic body keeps them, and moves its node.
    pub fn set_velocity(&mut self, node: NodeId, velocity: Vec3) {
        let Some(body) = self.body_mut("Physics::set_velocity", node, &velocity.to_array()) else {
            return;
        };
        body.set_linvel(velocity, true);
        if let Some(entry) = self.world.entry_mut(node) {
            entry.cruise.0 = velocity;
        }
    }

    /// Sets the radians per second about each axis. A kinematic body keeps them, and turns its node.
    pub fn set_angular_velocity(&mut self, node: NodeId, velocity: Vec3) {
        let Some(body) = self.body_mut("Physics::set_angular_velocity", node, &velocity.to_array())
        else {
            return;
        };
        body.set_angvel(velocity, true);
        if let Some(entry) = self.world.entry_mut(node) {
            entry.cruise.1 = velocity;
        }
    }

    /// Pushes a dynamic body through the next step, in newtons. Call it in every step for a steady push.
    pub fn apply_force(&mut self, node: NodeId, force: Vec3) {
        if let Some(body) = self.forced("Physics::apply_force", node, &force.to_array()) {
            body.add_force(force, true);
        }
    }

    /// As [`Physics::apply_force`], at a point, so that it also turns the body.
    pub fn apply_force_at(&mut self, node: NodeId, force: Vec3, point: Vec3) {
        if let Some(body) =
            self.forced("Physics::apply_force_at", node, &[force.length(), point.length()])
        {
            body.add_force_at_point(force, point, true);
        }
    }

    /// Twists a dynamic body through the next step, in newton metres about each axis.
    pub fn apply_torque(&mut self, node: NodeId, torque: Vec3) {
        if let Some(body) = self.forced("Physics::apply_torque", node, &torque.to_array()) {
            body.add_torque(torque, true);
        }
    }

    /// Kicks a dynamic body: its velocity changes at once by `impulse` over its mass.
    pub fn apply_impulse(&mut self, node: NodeId, impulse: Vec3) {
        if let Some(body) = self.body_mut("Physics::apply_impulse", node, &impulse.to_array()) {
            body.apply_impulse(impulse, true);
        }
    }

    /// As [`Physics::apply_impulse`], at a point, so that it also spins the body.
    pub fn apply_impulse_at(&mut self, node: NodeId, impulse: Vec3, point: Vec3) {
        if let Some(body) =
            self.body_mut("Physics::apply_impulse_at", node, &[impulse.length(), point.length()])
        {
            body.apply_impulse_at_point(impulse, point, true);
        }
    }

    /// Throws dynamic bodies away from `center`, whatever their mass: at `speed` metres per second
    /// there, fading to nothing at `radius` metres.
    pub fn explode(&mut self, center: Vec3, radius: f32, speed: f32) {
        if !self.accepts("Physics::explode", None, &[center.length(), radius, speed]) {
            return;
        }
        self.follow_changed_nodes();
        // The centre of a body, such as a ring, may lie outside all of its parts.
        let reach = Aabb::from_half_extents(center, Vec3::splat(radius + 2.0 * self.world.widest));
        let casts = self.world.casts(QueryFilter::only_dynamic());
        let nodes =
            casts.intersect_aabb_conservative(reach).map(|(_, part)| node_of(part.user_data));
        let mut places: Vec<usize> = nodes.filter_map(|node| self.world.place_of(node)).collect();
        places.sort();
        places.dedup();
        for entry in places.into_iter().map(|place| &self.world.entries[place]) {
            let body = &self.world.bodies[entry.handle];
            let away = body.center_of_mass() - center;
            if body.is_dynamic() && away.length() < radius {
                let impulse = away.normalize_or(Vec3::Y)
                    * speed
                    * (1.0 - away.length() / radius)
                    * body.mass();
                // Off centre, so that things tumble.
                let point = body.center_of_mass() + Vec3::Y * entry.thickness / 4.0;
                self.world.bodies[entry.handle].apply_impulse_at_point(impulse, point, true);
            }
        }
    }

    fn forced(&mut self, call: &str, node: NodeId, numbers: &[f32]) -> Option<&mut RigidBody> {
        let body = self.body_mut(call, node, numbers)?;
        let unforced = body.user_force() == Vec3::ZERO && body.user_torque() == Vec3::ZERO;
        let handle = self.world.entry(node)?.handle;
        self.world.loads.forced.extend(unforced.then_some(handle));
        self.world.bodies.get_mut(handle)
    }
}
