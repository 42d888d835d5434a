//! How wishes become running and jumping.

use super::{CharacterOptions, CharacterState};
use crate::math::{Quat, Transform, Vec3, atan2, wrap_angle};
use crate::physics::{Footing, Mover, Physics, Stride};

/// A fall that is quicker than the rise feels weighty and not floaty.
const FALL_GRAVITY: f32 = 1.5;
const BRAKING: f32 = 1.5;
/// Metres per second.
const FASTEST_FALL: f32 = 45.0;
/// Metres per second. A platform that seems faster was teleported, and gives no speed.
const FASTEST_PLATFORM: f32 = 50.0;
/// Metres per second. Touching down more softly is a bump, not a landing.
const SOFTEST_LANDING: f32 = 2.0;

/// What the game has asked for in this step.
#[derive(Default)]
pub(super) struct Wish {
    pub direction: Vec3,
    pub facing: Vec3,
    pub jump: bool,
    pub cut: bool,
}

pub(super) struct Walker {
    pub options: CharacterOptions,
    pub mover: Mover,
    /// Metres from the node's origin up to the feet.
    pub sole: f32,
    pub wish: Wish,
    pub state: CharacterState,
    footing: Option<Footing>,
    /// The velocity of the platform that it stands on, or last stood on.
    carry: Vec3,
    /// Seconds for which it can still jump from the ground that it left.
    coyote: f32,
    /// Seconds for which a press of jump still counts.
    buffered: Option<f32>,
    air_jumps: u32,
    /// Rising from a jump, which can be cut short.
    jumping: bool,
    /// Seconds for which a launch overrides steering.
    reeling: f32,
    /// It has been put somewhere, perhaps inside the floor.
    placed: bool,
}

fn yaw_of(direction: Vec3) -> f32 {
    atan2(-direction.x, -direction.z)
}

impl Walker {
    pub fn new(options: CharacterOptions, mover: Mover, sole: f32, at: Transform) -> Self {
        let state = CharacterState {
            position: at.position + Vec3::Y * sole,
            facing: at.forward().with_y(0.0).normalize_or(Vec3::NEG_Z),
            ground_normal: Vec3::Y,
            ..CharacterState::default()
        };
        Self {
            options,
            mover,
            sole,
            state,
            wish: Wish::default(),
            footing: None,
            carry: Vec3::ZERO,
            coyote: 0.0,
            buffered: None,
            air_jumps: 0,
            jumping: false,
            reeling: 0.0,
            placed: true,
        }
    }

    /// Starts afresh with its feet here, and gives the transform of its node.
    pub fn place(&mut self, feet: Vec3) -> Transform {
        let at = Transform::at(feet - Vec3::Y * self.sole)
            .rotation(Quat::from_rotation_y(yaw_of(self.state.facing)));
        *self = Self::new(self.options, self.mover, self.sole, at);
        at
    }

    pub fn launch(&mut self, velocity: Vec3) {
        self.state.velocity = velocity;
        self.jumping = false;
        self.reeling = if velocity.with_y(0.0) == Vec3::ZERO { 0.0 } else { 0.25 };
        if velocity.y > 0.0 {
            self.footing = None;
            self.coyote = 0.0;
            self.air_jumps = self.options.air_jumps;
        }
    }

    pub fn step(&mut self, physics: &mut Physics, dt: f32) {
        let wish = std::mem::take(&mut self.wish);
        self.state.jumped = false;
        self.state.landed = false;
        if wish.jump {
            self.buffered = Some(self.options.jump_buffer);
        }
        if dt == 0.0 {
            return;
        }
        // The node has the last word, so that a game can also move it through the scene.
        let at = physics.scene.rigid_transform(self.mover.node);
        let (mut feet, mut yaw) = (at.position + Vec3::Y * self.sole, yaw_of(at.forward()));
        if feet.distance(self.state.position) > self.mover.radius {
            self.footing = None;
            self.placed = true;
        }
        if std::mem::take(&mut self.placed) {
            feet = physics.surface(&self.mover, feet);
        }
        if let Some(footing) = &mut self.footing {
            let (shift, turn) = physics.carried(footing).unwrap_or_default();
            feet += shift;
            yaw += turn;
            footing.point += shift;
            self.carry = Some(shift / dt)
                .filter(|carry| carry.length() < FASTEST_PLATFORM)
                .unwrap_or_default();
        }
        self.run(wish.direction, dt);
        self.leap(wish.cut, dt);
        let feet = self.travel(physics, feet, dt);

        let aim = if wish.facing == Vec3::ZERO { wish.direction } else { wish.facing };
        if aim.length_squared() > 1e-6 {
            let most = self.options.turn_speed * dt;
            yaw += wrap_angle(yaw_of(aim) - yaw).clamp(-most, most);
        }
        let rotation = Quat::from_rotation_y(yaw);
        physics.shift(self.mover.node, feet - Vec3::Y * self.sole, rotation);
        self.state = CharacterState {
            position: feet,
            speed: self.state.velocity.with_y(0.0).length(),
            facing: rotation * Vec3::NEG_Z,
            grounded: self.footing.is_some(),
            ground: self.footing.map(|footing| footing.node),
            ground_normal: self.footing.map_or(Vec3::Y, |footing| footing.normal),
            ..self.state
        };
    }

    fn run(&mut self, direction: Vec3, dt: f32) {
        let (options, velocity) = (&self.options, self.state.velocity);
        let (now, wanted) = (velocity.with_y(0.0), direction * options.speed);
        self.reeling = (self.reeling - dt).max(0.0);
        let grip = match self.footing {
            _ if self.reeling > 0.0 => 0.0,
            Some(_) if wanted.dot(now) <= 0.0 && now != Vec3::ZERO => BRAKING,
            Some(_) => 1.0,
            // A launch keeps its reach, unless the player fights it.
            None if now.length() > options.speed * 1.01 && wanted.dot(now) >= 0.0 => {
                options.air_control / 5.0
            }
            None => options.air_control,
        };
        self.state.velocity =
            now.move_towards(wanted, options.acceleration * grip * dt).with_y(velocity.y);
    }

    fn leap(&mut self, cut: bool, dt: f32) {
        let (options, rise) = (&self.options, &mut self.state.velocity.y);
        if self.footing.is_some() {
            self.coyote = options.coyote_time + dt;
            self.air_jumps = options.air_jumps;
        }
        if self.buffered.is_some()
            && options.jump_height > 0.0
            && (self.coyote > 0.0 || self.air_jumps > 0)
        {
            let from_ground = self.coyote > 0.0;
            self.air_jumps -= u32::from(!from_ground);
            *rise = (2.0 * options.gravity * options.jump_height).sqrt()
                + if from_ground { self.carry.y.max(0.0) } else { 0.0 };
            self.footing = None;
            self.coyote = 0.0;
            self.buffered = None;
            self.jumping = true;
            self.state.jumped = true;
        }
        self.jumping &= *rise > 0.0;
        if cut && std::mem::take(&mut self.jumping) {
            *rise *= 0.5;
        }
        self.coyote -= dt;
        self.buffered = self.buffered.map(|left| left - dt).filter(|left| *left >= 0.0);
    }

    fn travel(&mut self, physics: &mut Physics, feet: Vec3, dt: f32) -> Vec3 {
        let mut velocity = self.state.velocity;
        let mut travel = velocity.with_y(0.0) * dt;
        if self.footing.is_none() {
            let pull = self.options.gravity * if velocity.y > 0.0 { 1.0 } else { FALL_GRAVITY };
            let rise = (velocity.y - pull * dt).max(-FASTEST_FALL);
            // The mean of both speeds makes the arc exact at any time scale.
            travel.y = (velocity.y + rise) / 2.0 * dt;
            velocity.y = rise;
            // In the step of a jump, the platform has already carried it.
            if !(self.state.jumped && self.state.grounded) {
                travel += self.carry.with_y(0.0) * dt;
            }
        }
        let mut stride = Stride { feet, velocity, footing: self.footing };
        physics.walk(&self.mover, &mut stride, travel, dt);
        if self.footing.is_none() && stride.footing.is_some() && -velocity.y >= SOFTEST_LANDING {
            self.state.landed = true;
            self.state.landing_speed = -velocity.y;
        }
        self.footing = stride.footing;
        self.state.velocity = stride.velocity;
        stride.feet
    }
}
