//! The forces that drive a vehicle.
//!
//! Four sprung rays hold the body up. Drive, grip and steering act on the body as a whole, as
//! accelerations, so that it handles the same at any size or mass and cannot trip over its own tyres.

use super::wheels::Wheel;
use super::{VehicleInput, VehicleOptions, VehicleState};
use crate::math::{TAU, Vec3, atan2, lerp, move_towards, vec3};
use crate::physics::{Motion, Physics};
use crate::scene::NodeId;

/// Per second: how fast it takes up the turn asked for, and how fast a sideways slide dies.
const YAW_RESPONSE: f32 = 12.0;
const SIDE_RESPONSE: f32 = 14.0;
/// Metres per second squared with no throttle.
const COASTING: f32 = 3.0;
/// Seconds of the hop that puts it back on its wheels.
const RIGHTING_TIME: f32 = 0.7;

pub(super) struct Car {
    pub node: NodeId,
    pub options: VehicleOptions,
    pub size: Vec3,
    /// The middle of its underside at rest, level with the ground, in its own space.
    pub base: Vec3,
    pub wheels: Vec<Wheel>,
    pub input: VehicleInput,
    pub state: VehicleState,
    pub mood: Mood,
}

/// What passes, and a teleport forgets.
#[derive(Default)]
pub(super) struct Mood {
    /// Seconds of boost in hand.
    pub boost: f32,
    /// Metres by which each spring is shorter than at rest.
    pub squeeze: [f32; 4],
    /// 1 in a drift to the right, −1 to the left.
    drift_side: f32,
    /// From 0 while it grips to 1 in a drift.
    slide: f32,
    airborne: f32,
    stranded: f32,
    righting: f32,
}

/// What the wheels stand on, as one surface.
struct Ground {
    normal: Vec3,
    velocity: Vec3,
    /// From 0 to 1, by how many wheels are down and how slippery it is.
    hold: f32,
}

impl Car {
    /// Metres between the ground and the body at rest.
    pub fn clearance(&self) -> f32 {
        (0.075 * self.size.z).min(0.4 * self.size.y)
    }

    pub fn drive(&mut self, physics: &mut Physics, dt: f32) {
        let Some(motion) = physics.motion(self.node) else { return };
        let centring = self.input.steer * self.state.steer < 0.0 || self.input.steer == 0.0;
        self.state.steer = move_towards(
            self.state.steer,
            self.input.steer,
            dt * if centring { 10.0 } else { 6.0 },
        );
        self.state.boosting = self.input.boost || self.mood.boost > 0.0;
        self.state.throttle = self.input.throttle;
        self.mood.boost = (self.mood.boost - dt).max(0.0);
        self.mood.righting = (self.mood.righting - dt).max(0.0);

        let ground = self.suspend(physics, &motion, dt);
        self.state.grounded = ground.is_some();
        self.state.landed |= ground.is_some() && self.mood.airborne > 0.25;
        self.mood.airborne = if ground.is_some() { 0.0 } else { self.mood.airborne + dt };
        match &ground {
            Some(ground) => self.roll(physics, &motion, ground, dt),
            None => {
                self.state.speed = motion.velocity.dot(motion.rotation * Vec3::NEG_Z);
                self.state.skid = 0.0;
            }
        }
        if ground.is_none() || self.mood.righting > 0.0 {
            self.level_out(physics, &motion, dt);
        }
        self.right_itself(physics, &motion, dt);
    }

    fn suspend(&mut self, physics: &mut Physics, motion: &Motion, dt: f32) -> Option<Ground> {
        let (options, up) = (self.options, motion.rotation * Vec3::Y);
        // Any stiffer, and a step would overshoot.
        let rate = TAU * options.suspension.min(3.5);
        let weight = physics.gravity().length() * options.gravity_scale;
        let (droop, clearance, mount) =
            (weight / (rate * rate), self.clearance(), self.size.y * 0.6);
        let mut sum = Ground { normal: Vec3::ZERO, velocity: Vec3::ZERO, hold: 0.0 };
        self.state.ground = None;
        for (wheel, [x, z]) in
            [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].into_iter().enumerate()
        {
            let corner = self.base + vec3(0.42 * x * self.size.x, mount, 0.34 * z * self.size.z);
            let origin = motion.position + motion.rotation * corner;
            // A little past where the spring ends, so that it keeps its grip over a crest.
            let reach = mount + droop + clearance / 2.0;
            let tread = physics
                .tread(self.node, origin, -up, reach)
                .filter(|tread| tread.normal.dot(up) > 0.5);
            self.state.wheels[wheel] = tread.map(|tread| tread.point);
            let squeeze = tread.map_or(-droop, |tread| mount - tread.distance);
            self.mood.squeeze[wheel] = squeeze.clamp(-droop.min(clearance), clearance);
            let Some(tread) = tread else { continue };
            let closing = (tread.velocity - motion.velocity_at(origin)).dot(tread.normal);
            // Where the body itself is about to take a blow, the wheel's push as well would throw it back up.
            let closing =
                if closing > 2.0 && squeeze + closing * dt > clearance { -1.0 } else { closing };
            // It gives back little of what it takes, so that a hard landing does not bounce.
            let bump_stop = (squeeze.min(clearance) - 0.4 * clearance).max(0.0)
                * 600.0
                * (1.0 + closing).clamp(0.0, 1.0);
            let spring = rate * rate * (droop + squeeze.min(clearance)) + bump_stop;
            let damper = (2.0 * options.suspension_damping * rate).min(24.0) * closing;
            let lift = if spring > 0.0 {
                tread.normal * (spring + damper).max(0.0) / 4.0
            } else {
                Vec3::ZERO
            };
            physics.exert(self.node, lift * options.mass, origin);
            physics.press(tread.node, -lift, tread.point, options.mass);
            self.state.ground = Some(tread.node);
            sum.normal += tread.normal;
            sum.velocity += tread.velocity;
            sum.hold += (2.0 * tread.friction).clamp(0.1, 1.0);
        }
        let count = self.state.wheels.iter().flatten().count() as f32;
        let normal = sum.normal.try_normalize()?;
        Some(Ground { normal, velocity: sum.velocity / count, hold: sum.hold / count.max(2.0) })
    }

    fn roll(&mut self, physics: &mut Physics, motion: &Motion, ground: &Ground, dt: f32) {
        let options = self.options;
        let right = (motion.rotation * Vec3::NEG_Z).cross(ground.normal).normalize_or_zero();
        let forward = ground.normal.cross(right);
        let velocity = (motion.velocity - ground.velocity).reject_from_normalized(ground.normal);
        let (ahead, aside, speed) = (velocity.dot(forward), velocity.dot(right), velocity.length());
        let slip = if speed > 1.0 { atan2(-aside, ahead.abs()) } else { 0.0 };
        self.choose_drift(ahead, dt);

        // Radians per second to the right. In a drift the slip bends the path, and the steering sets the slip.
        let (steer, side, slide) = (self.state.steer, self.mood.drift_side, self.mood.slide);
        let tightest = options.sharpest_turn(speed) * speed;
        let bend = slip / options.drift_angle * tightest * options.drift_turn;
        let wanted_slip =
            options.drift_angle * if side == 0.0 { 0.0 } else { 0.55 * side + 0.45 * steer };
        let turn = lerp(
            steer * options.sharpest_turn(speed) * ahead,
            bend + 5.0 * (wanted_slip - slip),
            slide,
        );
        let yaw = (-turn - motion.spin.dot(ground.normal)) * YAW_RESPONSE * ground.hold.max(0.4);
        physics.nudge(self.node, Vec3::ZERO, ground.normal * yaw * dt);

        let gravity = physics.gravity() * options.gravity_scale;
        let most = 1.5 * options.grip * ground.hold;
        let gripping = (-aside * SIDE_RESPONSE - gravity.dot(right)).clamp(-most, most);
        // Across its path and not its body, so that a turn costs no speed; but a skid after a crash does.
        let path = velocity.normalize_or_zero() * ahead.signum();
        let steady = speed > 2.0 && (slide > 0.0 || slip.abs() < 0.5);
        let across = if steady { path.cross(ground.normal) } else { right };
        let sliding = bend * speed * ground.hold - gravity.dot(across);
        let along = if steady { path } else { forward };
        let over_ground = if steady { speed * ahead.signum() } else { ahead };
        let push = self.thrust(over_ground, gravity.dot(along), dt) * ground.hold.max(0.5);
        let acceleration = across * lerp(gripping, sliding, slide) + along * push;
        // Below its centre, so that it leans out of turns and dives under braking.
        let lean = (0.09 * self.size.x).min(0.4 * self.size.y);
        physics.exert(self.node, acceleration * options.mass, motion.center - ground.normal * lean);

        let braking = self.input.throttle < 0.0 && ahead > 0.3 * options.top_speed;
        let skid = ((slip.abs() - 0.12) / 0.3).clamp(0.0, 1.0) * (speed / 6.0).min(1.0);
        self.state.speed = over_ground;
        self.state.slip = slip;
        self.state.skid = skid.max(if braking { -0.5 * self.input.throttle } else { 0.0 });
    }

    fn choose_drift(&mut self, ahead: f32, dt: f32) {
        let (mood, share) = (&mut self.mood, ahead / self.options.top_speed);
        if !self.input.drift || share < 0.12 {
            mood.drift_side = 0.0;
        } else if mood.drift_side == 0.0 && share > 0.25 && self.input.steer.abs() > 0.2 {
            mood.drift_side = self.input.steer.signum();
        }
        self.state.drifting = mood.drift_side != 0.0;
        mood.slide = move_towards(
            mood.slide,
            mood.drift_side.abs(),
            dt * if self.state.drifting { 8.0 } else { 2.5 },
        );
    }

    /// Metres per second squared along its way, given what the slope adds.
    fn thrust(&self, speed: f32, slope: f32, dt: f32) -> f32 {
        let options = &self.options;
        let boosted = self.state.boosting && self.input.throttle >= 0.0;
        let throttle = if boosted { 1.0 } else { self.input.throttle };
        if throttle * speed < 0.0 && speed.abs() > 0.5 {
            return (-speed / dt)
                .clamp(-options.braking * throttle.abs(), options.braking * throttle.abs());
        }
        if throttle == 0.0 {
            // At a crawl the handbrake comes on, and holds it on a hill.
            let most = if speed.abs() < 1.5 { COASTING + slope.abs() } else { COASTING };
            return (-speed / dt - slope).clamp(-most, most);
        }
        let (top, power) = match throttle > 0.0 {
            true if boosted => (options.top_speed * options.boost, options.acceleration * 2.0),
            true => (options.top_speed, options.acceleration),
            false => (options.reverse_speed, options.acceleration),
        };
        // Part throttle is a lower top speed, which suits a stick and a rival alike.
        let (way, short) = (throttle.signum(), top * throttle.abs() - speed * throttle.signum());
        let pull = power * (short / (0.7 * top).max(1e-3)).clamp(0.0, 1.0).sqrt();
        // Most of a climb is forgiven, or strong gravity would stall it on a ramp.
        let climb = (-slope * way).max(0.0) * 0.75;
        way * (short / dt - slope * way).clamp(-2.5 * COASTING, pull + climb)
    }

    /// In the air it steadies itself to land on its wheels, and the steering turns it a little.
    fn level_out(&self, physics: &mut Physics, motion: &Motion, dt: f32) {
        let (up, sky) = (motion.rotation * Vec3::Y, (-physics.gravity()).normalize_or(Vec3::Y));
        let axis = up.cross(sky).normalize_or(motion.rotation * Vec3::Z);
        let tilt = atan2(up.cross(sky).length(), up.dot(sky));
        let (stiffness, damping) = match self.mood.righting > 0.0 {
            true => (110.0, 18.0),
            false if self.options.righting_delay.is_none() && tilt > 1.2 => return,
            false => (7.0, 4.0),
        };
        let wanted = sky * -1.2 * self.state.steer;
        physics.nudge(
            self.node,
            Vec3::ZERO,
            (axis * tilt * stiffness + (wanted - motion.spin) * damping) * dt,
        );
    }

    fn right_itself(&mut self, physics: &mut Physics, motion: &Motion, dt: f32) {
        let gravity = physics.gravity() * self.options.gravity_scale;
        let tipped = (motion.rotation * Vec3::Y).dot(-gravity.normalize_or_zero()) < 0.5;
        let wheels = self.state.wheels.iter().flatten().count();
        let beached = wheels == 0 && self.input.throttle != 0.0;
        let stuck = ((tipped && wheels < 3) || beached)
            && motion.velocity.length() < 4.0
            && physics.is_touched(self.node);
        self.mood.stranded =
            if stuck { self.mood.stranded + dt } else { (self.mood.stranded - dt).max(0.0) };
        if self.options.righting_delay.is_some_and(|delay| self.mood.stranded > delay) {
            self.mood.stranded = 0.0;
            self.mood.righting = RIGHTING_TIME;
            let off = (motion.rotation * Vec3::NEG_Z).with_y(0.0) * 3.0 * self.input.throttle;
            physics.nudge(self.node, off - gravity * RIGHTING_TIME / 2.0, Vec3::ZERO);
        }
    }
}
