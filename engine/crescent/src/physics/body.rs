//! What a body is, and how one joins and leaves the world.

use super::stretch::Stretch;
use super::touching::Touching;
use super::world::{Entry, pose_of};
use super::{Collider, Physics, is_sane};
use crate::collections::Handle;
use crate::math::Vec3;
use crate::scene::NodeId;
use rapier3d::prelude::{
    ActiveCollisionTypes, ActiveEvents, CoefficientCombineRule, ColliderBuilder, Group,
    InteractionGroups, InteractionTestMode, MassProperties, Pose, RigidBodyBuilder, RigidBodyType,
    SharedShape,
};
use std::ops::{BitOr, Not};

/// What moves a [`Body`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Gravity, forces and collisions. It moves its node.
    Dynamic,
    /// The game, through its node or its velocity. It pushes and carries other bodies, and nothing stops it.
    Kinematic,
    /// Nothing. If its node moves, it jumps there.
    Fixed,
}

/// A set of the 32 collision layers. Combine them with `|`, and take the opposite with `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CollisionLayers(u32);

impl CollisionLayers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// Layer 0, which a body is on unless it says otherwise.
    pub const DEFAULT: Self = Self::layer(0);

    /// One layer, from 0 to 31. A higher number gives none.
    pub const fn layer(number: u32) -> Self {
        if number < 32 { Self(1 << number) } else { Self::NONE }
    }

    /// Whether the two share a layer.
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn group(self) -> Group {
        Group::from_bits_retain(self.0)
    }

    pub(super) fn of(collider: &rapier3d::prelude::Collider) -> Self {
        Self(collider.collision_groups().memberships.bits())
    }

    fn meeting(self, others: Self) -> InteractionGroups {
        InteractionGroups::new(self.group(), others.group(), InteractionTestMode::And)
    }
}

impl BitOr for CollisionLayers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for CollisionLayers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

options! {
    /// What [`Physics::add`] gives a node.
    #[derive(Clone, Debug)]
    pub struct Body {
        /// What moves it.
        kind: BodyKind = BodyKind::Dynamic,
        /// Its shape.
        collider: Collider = Collider::bounds(),
        /// Whether things pass through it. It still reports contacts.
        sensor: bool = false,
        /// Kilograms.
        mass: f32 = 1.0,
        /// 0 for ice, about 1 for rubber. Two bodies rub by the geometric mean of theirs.
        friction: f32 = 0.5,
        /// The share of its speed that it keeps in a bounce, from 0 to 1. The larger of two counts.
        bounce: f32 = 0.0,
        /// Metres per second, at the start.
        velocity: Vec3 = Vec3::ZERO,
        /// Radians per second about each axis, at the start.
        angular_velocity: Vec3 = Vec3::ZERO,
        /// How fast it loses speed, per second.
        damping: f32 = 0.0,
        /// How fast it loses spin, per second.
        angular_damping: f32 = 0.0,
        /// Metres per second that it loses each second while it touches something. Unlike damping, this
        /// brings a ball to rest, and holds it on a gentle slope.
        rolling_resistance: f32 = 0.0,
        /// Multiplies gravity.
        gravity_scale: f32 = 1.0,
        /// Keeps it from moving along the world's X, Y and Z.
        lock_position: [bool; 3] = [false; 3],
        /// Keeps it from turning about the world's X, Y and Z.
        lock_rotation: [bool; 3] = [false; 3],
        /// The layers that it is on.
        layers: CollisionLayers = CollisionLayers::DEFAULT,
        /// The layers that it meets. Two bodies meet only if each is on a layer that the other meets.
        collides_with: CollisionLayers = CollisionLayers::ALL,
        /// Whether it stops costing time while it is at rest.
        can_sleep: bool = true,
    }
}

impl Body {
    /// A body that falls, bounces and is pushed.
    pub fn dynamic(collider: Collider) -> Self {
        Self { collider, ..Self::default() }
    }

    /// A body that the game moves: a platform, a paddle, a door.
    pub fn kinematic(collider: Collider) -> Self {
        Self::dynamic(collider).kind(BodyKind::Kinematic)
    }

    /// A body that stays where it is: the ground, a wall.
    pub fn fixed(collider: Collider) -> Self {
        Self::dynamic(collider).kind(BodyKind::Fixed)
    }

    /// A sensor that follows its node and notices every kind of body but a fixed one: a coin, a goal.
    pub fn trigger(collider: Collider) -> Self {
        Self::fixed(collider).sensor(true)
    }

    /// Keeps it to the plane of X and Y, where it turns only about Z: physics for a 2D game, with a
    /// [`StagePlane`](crate::kit::StagePlane).
    #[must_use]
    pub fn in_plane(self) -> Self {
        Self { angular_velocity: Vec3::Z * self.angular_velocity.z, ..self }
            .lock_position([false, false, true])
            .lock_rotation([true, true, false])
    }

    fn fault(&self) -> Option<&'static str> {
        let amounts = [
            self.friction,
            self.bounce,
            self.damping,
            self.angular_damping,
            self.rolling_resistance,
        ];
        if !(is_sane(&[self.mass]) && self.mass >= 1e-6) {
            Some(
                "a body's mass must be a number above 0; for one that nothing moves, use Body::fixed",
            )
        } else if !is_sane(&amounts) || amounts.iter().any(|amount| *amount < 0.0) {
            Some(
                "a body's friction, bounce, damping and rolling resistance must be numbers from 0 up",
            )
        } else if !is_sane(&[
            self.velocity.length(),
            self.angular_velocity.length(),
            self.gravity_scale,
        ]) {
            Some("a body's velocity or gravity_scale is NaN, infinite or past a billion")
        } else {
            None
        }
    }

    fn rigid_body(&self) -> RigidBodyBuilder {
        let [x, y, z] = if self.plane_axis().is_some() { [false; 3] } else { self.lock_position };
        let [pitch, yaw, roll] = self.lock_rotation;
        let moving = if self.kind == BodyKind::Dynamic { 1.0 } else { 0.0 };
        RigidBodyBuilder::new(self.kind.into_rapier())
            .linvel(self.velocity * moving)
            .angvel(self.angular_velocity * moving)
            .linear_damping(self.damping)
            .angular_damping(self.angular_damping)
            .gravity_scale(self.gravity_scale)
            .enabled_translations(!x, !y, !z)
            .enabled_rotations(!pitch, !yaw, !roll)
            .can_sleep(self.can_sleep)
    }

    fn part(&self, shape: SharedShape) -> ColliderBuilder {
        ColliderBuilder::new(shape)
            .sensor(self.sensor)
            .friction(self.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(self.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(self.layers.meeting(self.collides_with))
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
    }
}

impl BodyKind {
    fn into_rapier(self) -> RigidBodyType {
        match self {
            Self::Dynamic => RigidBodyType::Dynamic,
            // Set from the node's motion before each step, so that contacts know it in good time.
            Self::Kinematic => RigidBodyType::KinematicVelocityBased,
            Self::Fixed => RigidBodyType::Fixed,
        }
    }
}

/// Each part's share of `mass`, and the whole body's thickness and reach.
fn measure(parts: &[(Pose, SharedShape)], mass: f32) -> (Vec<MassProperties>, f32, f32) {
    let mut masses: Vec<_> =
        parts.iter().map(|(_, shape)| super::collider::bulk(&**shape)).collect();
    let volume: f32 = masses.iter().map(|bulk| bulk.mass()).sum();
    let (mut thickness, mut reach) = (f32::MAX, 0.0_f32);
    for ((offset, shape), bulk) in parts.iter().zip(&mut masses) {
        let bounds = shape.compute_local_aabb();
        thickness = thickness.min(bounds.half_extents().min_element());
        reach = reach
            .max(offset.translation.length() + bounds.mins.abs().max(bounds.maxs.abs()).length());
        bulk.set_mass(mass * bulk.mass() / volume, true);
    }
    (masses, thickness.max(0.01), reach)
}

impl Physics<'_> {
    /// Gives the node a body, in place of any that it has. The collider takes the node's scale as it
    /// is now; later changes of scale are for the eye alone.
    pub fn add(&mut self, node: NodeId, body: Body) {
        self.scene.brace(node);
        let stretch = Stretch::of(self.scene, node);
        if let Some(parts) = self.parts_for("Physics::add", node, &body, stretch) {
            self.insert(node, &body, parts);
        }
    }

    /// As `add`, for a collider whose sizes are metres whatever the node's scale.
    pub(crate) fn add_unscaled(&mut self, call: &str, node: NodeId, body: &Body) -> bool {
        self.scene.brace(node);
        let Some(parts) = self.parts_for(call, node, body, Vec3::ONE.into()) else { return false };
        self.insert(node, body, parts);
        true
    }

    /// Gives the node's body the shape, mass, layers and gravity scale of `body`, unscaled. It keeps
    /// its motion, joints and contacts. A node with no body of as many parts gets a new one.
    pub(crate) fn refit(&mut self, call: &str, node: NodeId, body: &Body) -> bool {
        let Some(parts) = self.parts_for(call, node, body, Vec3::ONE.into()) else { return false };
        let world = &mut *self.world;
        let handle = world.entry(node).map(|entry| entry.handle);
        let handle = handle.filter(|&handle| world.bodies[handle].colliders().len() == parts.len());
        let Some(handle) = handle else {
            self.insert(node, body, parts);
            return true;
        };
        let (masses, thickness, reach) = measure(&parts, body.mass);
        for (index, ((offset, shape), bulk)) in parts.into_iter().zip(masses).enumerate() {
            let part = &mut world.colliders[world.bodies[handle].colliders()[index]];
            part.set_shape(shape);
            part.set_position_wrt_parent(offset);
            part.set_mass_properties(bulk);
            part.set_collision_groups(body.layers.meeting(body.collides_with));
        }
        world.bodies[handle].set_gravity_scale(body.gravity_scale, true);
        world.bodies[handle].recompute_mass_properties_from_colliders(&world.colliders);
        world.show_to_casts(handle);
        if let Some(entry) = world.entry_mut(node) {
            entry.thickness = thickness;
            entry.reach = reach;
        }
        world.take_in(node);
        true
    }

    /// The body's parts, or else a warning in the name of `call`.
    fn parts_for(
        &self,
        call: &str,
        node: NodeId,
        body: &Body,
        stretch: Stretch,
    ) -> Option<Vec<(Pose, SharedShape)>> {
        let placed = self.scene.world_transform(node);
        let parts = if !self.scene.contains(node) {
            Err("its node has been despawned")
        } else if !is_sane(&placed.position.to_array()) {
            Err("its node is more than a billion metres away")
        } else {
            body.fault().map_or_else(|| body.collider.parts(self.scene, node, stretch), Err)
        };
        parts.inspect_err(|reason| self.refuse(call, Some(node), reason)).ok()
    }

    fn insert(&mut self, node: NodeId, body: &Body, parts: Vec<(Pose, SharedShape)>) {
        let placed = self.scene.rigid_transform(node);
        let hollow = parts.iter().any(|(_, shape)| !shape.is_convex());
        let world = &mut *self.world;
        world.vacate(node);
        let (pose, tag) = (pose_of(placed), u128::from(node.bits()));
        let handle = world.bodies.insert(body.rigid_body().pose(pose).user_data(tag));
        let (masses, thickness, reach) = measure(&parts, body.mass);
        for ((offset, shape), bulk) in parts.into_iter().zip(masses) {
            let part = body.part(shape).position(offset).mass_properties(bulk).user_data(tag);
            world.colliders.insert_with_parent(part, handle, &mut world.bodies);
        }
        world.bodies[handle].recompute_mass_properties_from_colliders(&world.colliders);
        world.show_to_casts(handle);
        world.register(Entry {
            node,
            handle,
            kind: body.kind,
            seen: pose_of(self.scene.transform(node)),
            stepped: pose,
            cruise: (body.velocity, body.angular_velocity),
            thickness,
            reach,
            rolling_resistance: body.rolling_resistance,
            plane: body.plane_axis().map(|axis| (axis, 0.0)),
            hollow,
            touching: Touching::default(),
        });
        world.take_in(node);
    }

    /// Takes the node's body away, with its joints. The node stays.
    pub fn remove(&mut self, node: NodeId) {
        if self.world.entry(node).is_some() {
            self.world.vacate(node);
        }
    }

    /// Whether the node has a body.
    pub fn contains(&self, node: NodeId) -> bool {
        self.scene.contains(node) && self.world.entry(node).is_some()
    }

    /// What moves the node's body, if it has one.
    pub fn kind(&self, node: NodeId) -> Option<BodyKind> {
        Some(self.world.entry(node).filter(|_| self.scene.contains(node))?.kind)
    }

    /// Changes what moves the body: to pick up a crate, or let a platform fall.
    pub fn set_kind(&mut self, node: NodeId, kind: BodyKind) {
        let Some(body) = self.body_mut("Physics::set_kind", node, &[]) else { return };
        body.set_body_type(kind.into_rapier(), true);
        let pose = *body.position();
        if let Some(entry) = self.world.entry_mut(node) {
            entry.kind = kind;
            entry.stepped = pose;
            entry.cruise = Default::default();
            entry.seen = pose_of(self.scene.transform(node));
        }
        self.world.take_in(node);
    }

    /// Changes the layers that the body is on, and those that it meets.
    pub fn set_layers(
        &mut self,
        node: NodeId,
        layers: CollisionLayers,
        collides_with: CollisionLayers,
    ) {
        let Some(body) = self.body_mut("Physics::set_layers", node, &[]) else { return };
        body.wake_up(true);
        for part in body.colliders().to_vec() {
            self.world.colliders[part].set_collision_groups(layers.meeting(collides_with));
        }
        self.world.take_in(node);
    }
}
