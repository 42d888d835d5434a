//! Joints between two bodies, or between one and the world.

use super::{Physics, World, is_sane};
use crate::collections::{Handle, Slot, handle};
use crate::math::{Quat, Vec3};
use crate::scene::NodeId;
use rapier3d::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, Pose, RigidBodyHandle,
    RopeJoint, SpringJoint,
};

handle! {
    /// A joint that has been made with [`Physics::join`].
    JointId
}

/// How two bodies are held together. Points and axes are in the world, as the bodies stand when joined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    kind: Kind,
    /// On the first body and on the second. With none, at the first's origin.
    points: Option<[Vec3; 2]>,
    axis: Vec3,
    limits: Option<[f32; 2]>,
    motor: Option<[f32; 2]>,
    length: Option<f32>,
    collide: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Weld,
    Ball,
    Hinge,
    Slider,
    Rope,
    Spring([f32; 2]),
}

impl Joint {
    fn new(kind: Kind, points: Option<[Vec3; 2]>, axis: Vec3) -> Self {
        let collide = matches!(kind, Kind::Rope | Kind::Spring(_));
        Self { kind, points, axis, limits: None, motor: None, length: None, collide }
    }

    /// They move as one.
    pub fn weld() -> Self {
        Self::new(Kind::Weld, None, Vec3::X)
    }

    /// They turn freely about a point, as the links of a chain do.
    pub fn ball(point: Vec3) -> Self {
        Self::new(Kind::Ball, Some([point; 2]), Vec3::X)
    }

    /// They turn about an axis through a point, as a door or a wheel does.
    pub fn hinge(point: Vec3, axis: Vec3) -> Self {
        Self::new(Kind::Hinge, Some([point; 2]), axis)
    }

    /// They slide along an axis, as a piston does.
    pub fn slider(axis: Vec3) -> Self {
        Self::new(Kind::Slider, None, axis)
    }

    /// A point on the first stays no farther from a point on the second than it is now.
    pub fn rope(on_first: Vec3, on_second: Vec3) -> Self {
        Self::new(Kind::Rope, Some([on_first, on_second]), Vec3::X)
    }

    /// A point on each is drawn back to the distance that they have now. `stiffness` is in newtons per
    /// metre, and `damping` in newtons per metre per second.
    pub fn spring(on_first: Vec3, on_second: Vec3, stiffness: f32, damping: f32) -> Self {
        Self::new(Kind::Spring([stiffness, damping]), Some([on_first, on_second]), Vec3::X)
    }

    /// How far the first body of a hinge (in radians) or a slider (in metres) can go from where it is now.
    #[must_use]
    pub fn limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some([min, max]), ..self }
    }

    /// Drives the first body of a hinge or slider at `speed` radians or metres per second, with at
    /// most `strength` newton metres or newtons.
    #[must_use]
    pub fn motor(self, speed: f32, strength: f32) -> Self {
        Self { motor: Some([speed, strength]), ..self }
    }

    /// The metres of a rope or a resting spring, in place of the distance between its points.
    #[must_use]
    pub fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Whether the two bodies collide. At first only those of a rope or a spring do.
    #[must_use]
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    fn build(&self, first: &Pose, second: &Pose) -> Result<GenericJoint, &'static str> {
        let [on_first, on_second] = self.points.unwrap_or([first.translation; 2]);
        let length = self.length.unwrap_or(on_first.distance(on_second));
        let [min, max] = self.limits.unwrap_or_default();
        let [speed, strength] = self.motor.unwrap_or_default();
        let [stiffness, damping] =
            if let Kind::Spring(spring) = self.kind { spring } else { [0.0; 2] };
        let amounts =
            [on_first.length(), on_second.length(), length, stiffness, damping, max - min];
        if !is_sane(&amounts)
            || !is_sane(&[speed])
            || amounts.iter().any(|amount| *amount < 0.0)
            || strength.is_nan()
        {
            return Err(
                "a joint has a NaN, a negative length or stiffness, or limits in the wrong order",
            );
        }
        let axis = self.axis.try_normalize().ok_or("a joint's axis is zero or NaN")?;
        let mut joint = match self.kind {
            Kind::Weld => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
            Kind::Ball => GenericJoint::new(JointAxesMask::LOCKED_SPHERICAL_AXES),
            Kind::Hinge => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
            Kind::Slider => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
            Kind::Rope => RopeJoint::new(length.max(1e-3)).data,
            Kind::Spring(_) => SpringJoint::new(length, stiffness, damping).data,
        };
        // The solver measures its second body against its first, so ours change places.
        let frame = |point| Pose::from_parts(point, Quat::from_rotation_arc(Vec3::X, axis));
        joint.set_local_frame1(second.inv_mul(&frame(on_second)));
        joint.set_local_frame2(first.inv_mul(&frame(on_first)));
        joint.set_contacts_enabled(self.collide);
        match free_axis(&joint) {
            Some(free) => {
                if let Some(limits) = self.limits {
                    joint.set_limits(free, limits);
                }
                if self.motor.is_some() {
                    drive(&mut joint, free, speed, strength);
                }
            }
            None if self.limits.or(self.motor).is_some() => return Err(NOT_DRIVEN),
            None => {}
        }
        Ok(joint)
    }
}

const NOT_DRIVEN: &str = "only a hinge or a slider has limits and a motor";

fn free_axis(joint: &GenericJoint) -> Option<JointAxis> {
    match joint.locked_axes {
        axes if axes == JointAxesMask::LOCKED_REVOLUTE_AXES => Some(JointAxis::AngX),
        axes if axes == JointAxesMask::LOCKED_PRISMATIC_AXES => Some(JointAxis::LinX),
        _ => None,
    }
}

fn drive(joint: &mut GenericJoint, axis: JointAxis, speed: f32, strength: f32) {
    /// Per second: the motor makes up its whole error within a step, if it has the strength.
    const EAGERNESS: f32 = 1e4;
    joint.set_motor_model(axis, MotorModel::AccelerationBased);
    joint.set_motor_velocity(axis, speed, EAGERNESS);
    joint.set_motor_max_force(axis, strength.clamp(0.0, super::LARGEST));
}

impl World {
    /// Makes stale the ids of the joints that are about to go with a body.
    pub(super) fn forget_joints_of(&mut self, body: RigidBodyHandle) {
        let tags = self.joint_set.attached_joints(body).map(|(.., joint)| joint.data.user_data);
        let mut slots: Vec<Slot> =
            tags.map(|tag| Slot { index: tag as u32, generation: (tag >> 32) as u32 }).collect();
        // In the order of their indices, which decides the ids of later joints.
        slots.sort();
        for slot in slots {
            self.joints.remove(JointId::from_slot(slot));
        }
    }
}

impl Physics<'_> {
    /// Joins a body to another, or with `None` to the world. The joint goes when either body does.
    pub fn join(
        &mut self,
        first: NodeId,
        second: impl Into<Option<NodeId>>,
        joint: Joint,
    ) -> JointId {
        self.try_join(first, second.into(), joint).unwrap_or_default()
    }

    fn try_join(&mut self, first: NodeId, second: Option<NodeId>, joint: Joint) -> Option<JointId> {
        const CALL: &str = "Physics::join";
        let mut end = |node| {
            Some((*self.body_mut(CALL, node, &[])?.position(), self.world.entry(node)?.handle))
        };
        let (pose, handle) = end(first)?;
        let (other_pose, other) = match second {
            Some(second) => end(second)?,
            None => (Pose::IDENTITY, self.world.anchor),
        };
        let joint = if handle == other {
            Err("a body cannot be joined to itself")
        } else {
            joint.build(&pose, &other_pose)
        };
        let mut joint = joint.inspect_err(|reason| self.refuse(CALL, Some(first), reason)).ok()?;
        let world = &mut *self.world;
        let id = world.joints.insert(ImpulseJointHandle::invalid());
        joint.user_data = id.bits().into();
        *world.joints.get_mut(id)? = world.joint_set.insert(other, handle, joint, true);
        Some(id)
    }

    /// Parts the two bodies of a joint.
    pub fn remove_joint(&mut self, joint: JointId) {
        if let Some(handle) = self.world.joints.remove(joint) {
            self.world.joint_set.remove(handle, true);
        }
    }

    /// Changes the motor of a hinge or slider, as in [`Joint::motor`]. A `strength` of 0 lets it run free.
    pub fn set_motor(&mut self, joint: JointId, speed: f32, strength: f32) {
        const CALL: &str = "Physics::set_motor";
        if !self.accepts(CALL, None, &[speed, strength.clamp(0.0, 1.0)]) {
            return;
        }
        let world = &mut *self.world;
        let found =
            world.joints.get(joint).and_then(|handle| world.joint_set.get_mut(*handle, true));
        match found.map(|joint| (free_axis(&joint.data), joint)) {
            Some((Some(axis), joint)) => drive(&mut joint.data, axis, speed, strength),
            Some(_) => self.refuse(CALL, None, NOT_DRIVEN),
            None => {
                self.refuse(CALL, None, "its joint, or one of the joint's bodies, has been removed")
            }
        }
    }

    /// The newtons with which the joint held its bodies together in the last step; remove it past some
    /// figure to make it break. `None` once it is gone.
    pub fn joint_force(&self, joint: JointId) -> Option<f32> {
        let joint = self.world.joint_set.get(*self.world.joints.get(joint)?)?;
        let along = |axis: usize| {
            joint.impulses[axis] + joint.data.limits[axis].impulse + joint.data.motors[axis].impulse
        };
        let parameters = &self.world.parameters;
        Some(
            Vec3::from([0, 1, 2].map(along)).length() * parameters.num_solver_iterations as f32
                / parameters.dt,
        )
    }
}
