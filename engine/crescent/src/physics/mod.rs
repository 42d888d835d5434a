//! Rigid bodies on scene nodes: colliders, sensors, contacts, joints and casts.
//!
//! ```
//! use crescent::prelude::*;
//!
//! fn drop_a_ball(cx: &mut Context) -> NodeId {
//!     let floor = cx.scene().spawn_empty(vec3(0.0, -0.5, 0.0));
//!     cx.physics().add(floor, Body::fixed(Collider::cuboid(vec3(20.0, 1.0, 20.0))));
//!     let ball = cx.scene().spawn_empty(vec3(0.0, 5.0, 0.0));
//!     cx.physics().add(ball, Body::dynamic(Collider::sphere(0.5)).bounce(0.8));
//!     ball
//! }
//!
//! fn step(cx: &mut Context, ball: NodeId) {
//!     for contact in cx.physics().contacts_of(ball) {
//!         cx.log(format!("hit at {} m/s", contact.speed));
//!     }
//! }
//! ```

mod atlas;
mod binding;
mod body;
mod casts;
mod chassis;
mod collider;
mod contacts;
mod continuous;
mod debug;
mod facet;
mod gliding;
mod joints;
mod mesh_sweep;
mod motion;
mod mover;
mod planes;
mod rolling;
mod seams;
mod stretch;
mod touching;
mod world;

pub use body::{Body, BodyKind, CollisionLayers};
pub use casts::{CastFilter, CastHit};
pub(crate) use chassis::Motion;
pub use collider::Collider;
pub(crate) use collider::bounds_of;
pub use contacts::Contact;
pub use joints::{Joint, JointId};
pub(crate) use mover::{Footing, Mover, Stride};
pub(crate) use world::World;

use crate::math::Vec3;
use crate::scene::{NodeId, Scene};

/// The physics world. Get it with [`Context::physics`](crate::Context::physics).
///
/// A body is known by its node, and goes when the node is despawned. Positions, directions and
/// velocities are in the world's space, whatever the node's parent.
pub struct Physics<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) scene: &'a mut Scene,
}

/// Past this, sums overflow or lose all precision.
const LARGEST: f32 = 1e9;

/// Whether every number is one that the solver can work with.
pub(crate) fn is_sane(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() <= LARGEST)
}

impl Physics<'_> {
    /// Sets the pull on every dynamic body, in metres per second squared. At first it is 9.81 down.
    pub fn set_gravity(&mut self, gravity: Vec3) {
        if self.accepts("Physics::set_gravity", None, &gravity.to_array()) {
            self.world.gravity = gravity;
            self.world.bodies.iter_mut().for_each(|(_, body)| body.wake_up(true));
        }
    }

    /// The pull on every dynamic body.
    pub fn gravity(&self) -> Vec3 {
        self.world.gravity
    }

    pub(crate) fn accepts(&self, call: &str, node: Option<NodeId>, numbers: &[f32]) -> bool {
        let sane = is_sane(numbers);
        if !sane {
            self.refuse(call, node, "it was given NaN, infinity or a number past a billion; look for a division by zero or a normalised zero vector");
        }
        sane
    }

    #[cold]
    pub(crate) fn refuse(&self, call: &str, node: Option<NodeId>, reason: &str) {
        self.scene.outbox.warn(&match node.and_then(|node| self.scene.name(node)) {
            Some(name) => format!("{call} did nothing for \"{name}\": {reason}"),
            None => format!("{call} did nothing: {reason}"),
        });
    }
}
