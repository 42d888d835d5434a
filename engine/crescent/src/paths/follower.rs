//! Nodes that travel along splines.

use super::Spline;
use crate::collections::{Digest, SideList};
use crate::math::{Quat, Transform, Vec3};
use crate::scene::{NodeId, Scene};

/// What a follower does at the end of its spline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FollowEnd {
    /// It goes on round a looped spline, and stops at the end of an open one.
    Continue,
    /// It stops, after one lap of a looped spline.
    Stop,
    /// It jumps back to the start.
    Restart,
    /// It goes back and forth.
    Reverse,
}

/// Which way a follower's −Z is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FollowFacing {
    /// It is left alone, as suits a platform.
    Fixed,
    /// The way that it goes, but upright, as suits a walker.
    Upright,
    /// The way that it goes, with the spline's climb and bank, as suits a train or a plane.
    Along,
}

options! {
    /// How a node follows a [`Spline`].
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct FollowOptions {
        /// Metres per second. Below 0 it goes from the end toward the start.
        speed: f32 = 2.0,
        /// Metres along the spline at which it begins.
        start: f32 = 0.0,
        /// What it does at the end.
        end: FollowEnd = FollowEnd::Continue,
        /// Seconds that it waits at an end before it goes on.
        wait: f32 = 0.0,
        /// Which way it faces.
        facing: FollowFacing = FollowFacing::Upright,
        /// Radians per second at which it can turn, so that corners are not snapped round.
        turn_speed: f32 = 12.0,
        /// Metres right of the spline, above it and behind, as for a lane.
        offset: Vec3 = Vec3::ZERO,
    }
}

/// Seconds on one leg after which a stride is so small beside the distance that rounding would change the speed.
const LONG_LEG: f32 = 600.0;

struct Follower {
    node: NodeId,
    spline: Spline,
    options: FollowOptions,
    distance: f32,
    /// Seconds that it has moved since it was last at an end.
    leg: f32,
    /// Metres that rounding has kept out of `distance`, on a long leg.
    owed: f32,
    /// −1 on the way back.
    way: f32,
    /// Seconds that it has yet to wait at an end.
    waiting: f32,
    arrived: bool,
    done: bool,
}

#[derive(Default)]
pub(crate) struct Followers(SideList<NodeId, Follower>);

/// Moves nodes along splines, ahead of physics, so that a kinematic body on one carries what stands on it.
/// Get it with [`Context::paths`](crate::Context::paths). A spline is in the space of the node's parent.
pub struct Paths<'a> {
    pub(crate) followers: &'a mut Followers,
    pub(crate) scene: &'a mut Scene,
}

impl Paths<'_> {
    /// Puts a node on a spline and sets it going, in place of any that it follows.
    pub fn follow(&mut self, node: NodeId, spline: &Spline, options: FollowOptions) {
        // A sum is finite only if each part is. The turn speed alone may be infinite.
        let numbers = options.speed + options.start + options.wait + options.offset.length();
        if !self.accepts("follow", numbers + options.turn_speed.clamp(0.0, 1.0)) {
            return;
        }
        self.stop(node);
        let length = spline.length();
        let distance = match options.start {
            0.0 if options.speed < 0.0 => length,
            start if spline.is_looped() && length > 0.0 => start.rem_euclid(length),
            start => start.clamp(0.0, length),
        };
        let follower = Follower {
            node,
            spline: spline.clone(),
            options,
            distance,
            leg: 0.0,
            owed: 0.0,
            way: 1.0,
            waiting: 0.0,
            arrived: false,
            done: false,
        };
        // One that is already there, such as a worker with a new route, turns at its own pace.
        let there =
            follower.place(self.scene, 0.0).position.distance(self.scene.position(node)) < 1e-3;
        if !there {
            self.scene.teleport(node, follower.place(self.scene, f32::INFINITY));
        }
        self.followers.0.push(node, follower);
    }

    /// Leaves a node where it is.
    pub fn stop(&mut self, node: NodeId) {
        self.followers.0.remove(node);
    }

    /// Changes a follower's metres per second.
    pub fn set_speed(&mut self, node: NodeId, speed: f32) {
        if self.accepts("set_speed", speed)
            && let Some(follower) = self.followers.0.get_mut(node)
        {
            follower.options.speed = speed;
        }
    }

    /// Whether the node is still on its way.
    pub fn is_following(&self, node: NodeId) -> bool {
        self.find(node).is_some_and(|follower| !follower.done)
    }

    /// Whether the node reached an end, or finished a lap, in this step.
    pub fn arrived(&self, node: NodeId) -> bool {
        self.find(node).is_some_and(|follower| follower.arrived)
    }

    /// Metres from the start of its spline. `None` from the step after it stops.
    pub fn distance(&self, node: NodeId) -> Option<f32> {
        Some(self.find(node)?.distance)
    }

    /// That distance as a share of the spline's length, from 0 to 1.
    pub fn progress(&self, node: NodeId) -> Option<f32> {
        self.find(node).map(|follower| (follower.distance / follower.spline.length()).min(1.0))
    }

    fn find(&self, node: NodeId) -> Option<&Follower> {
        self.followers.0.get(node).filter(|_| self.scene.contains(node))
    }

    fn accepts(&self, call: &str, sum: f32) -> bool {
        self.scene.outbox.accepts(["Paths", call], &[sum])
    }

    pub(crate) fn step(&mut self, dt: f32) {
        self.followers.0.retain(|follower| !follower.done && self.scene.contains(follower.node));
        for follower in self.followers.0.iter_mut() {
            follower.arrived = false;
            if dt > 0.0 {
                let jumped = follower.advance(dt);
                let to = follower.place(
                    self.scene,
                    if jumped { f32::INFINITY } else { follower.options.turn_speed * dt },
                );
                if jumped {
                    self.scene.teleport(follower.node, to)
                } else {
                    self.scene.set_transform(follower.node, to)
                }
            }
        }
    }
}

impl Followers {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn digest(&self, digest: &mut Digest) {
        for follower in self.0.iter() {
            digest.floats(&[follower.distance, follower.way]);
        }
    }
}

impl Follower {
    /// True when it has jumped from one end to the other.
    fn advance(&mut self, dt: f32) -> bool {
        debug_assert!(self.way == 1.0 || self.way == -1.0);
        let length = self.spline.length();
        let looped = self.spline.is_looped();
        let mut time = dt;
        let mut jumped = false;
        // Twice, so that the time left over at an end is not lost.
        for _ in 0..2 {
            let rested = self.waiting.min(time);
            self.waiting -= rested;
            time -= rested;
            let velocity = self.options.speed * self.way;
            if time <= 0.0 || velocity == 0.0 || self.done {
                break;
            }
            let (start, end) = if velocity > 0.0 { (0.0, length) } else { (length, 0.0) };
            let goes_round = self.options.end == FollowEnd::Restart
                || (looped && self.options.end == FollowEnd::Continue);
            if self.distance == end && goes_round {
                self.distance = start;
                // A loop's two ends are one place.
                jumped = !looped;
            }
            let needed = (end - self.distance) / velocity;
            if needed > time {
                let stride = velocity * time + self.owed;
                let reached = self.distance + stride;
                self.leg += time;
                if self.leg > LONG_LEG {
                    self.owed = stride - (reached - self.distance);
                }
                self.distance = reached.clamp(0.0, length);
                if self.distance != end {
                    break;
                }
            }
            self.distance = end;
            self.arrived = true;
            time = (time - needed).max(0.0);
            self.leg = 0.0;
            self.owed = 0.0;
            self.waiting = self.options.wait.max(0.0);
            match self.options.end {
                FollowEnd::Reverse => self.way = -self.way,
                _ => self.done = !goes_round,
            }
        }
        jumped
    }

    /// The node's transform at this distance, turned by at most `most_turn` radians.
    fn place(&self, scene: &Scene, most_turn: f32) -> Transform {
        let now = scene.transform(self.node);
        let on = self.spline.transform(self.distance);
        let back = self.options.speed * self.way < 0.0;
        let half_turn = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
        let along = if back { on.rotation * half_turn } else { on.rotation };
        let level = (along * Vec3::NEG_Z).with_y(0.0);
        let wanted = match self.options.facing {
            _ if self.spline.length() == 0.0 => now.rotation,
            FollowFacing::Along => along,
            FollowFacing::Upright if level.length() > 1e-3 => {
                Transform::IDENTITY.looking_at(level).rotation
            }
            _ => now.rotation,
        };
        let angle = now.rotation.angle_between(wanted);
        let rotation = if angle > most_turn && wanted != now.rotation {
            now.rotation.slerp(wanted, most_turn.max(0.0) / angle)
        } else {
            wanted
        };
        Transform {
            position: on.position + on.rotation * self.options.offset,
            rotation,
            scale: now.scale,
        }
    }
}
