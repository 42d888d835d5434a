//! A hero for a game seen from the side.

use crate::bodies::{Body2d, Body2dId, Touching2d};
use crate::game::Context;
use crate::input::Input;
use crate::math::{Rect, Vec2, move_towards, vec2};

/// The height that the defaults suit: a hero among tiles of 16.
const USUAL_HEIGHT: f32 = 14.0;
/// How far a stick must be tilted up or down to climb or drop.
const FIRM: f32 = 0.6;
/// Seconds for which steering counts for little after a wall jump, and one-way ground lets a drop through.
const KICK_SECONDS: f32 = 0.16;
const DROP_SECONDS: f32 = 0.1;

options! {
    /// How a [`Platformer`] moves, in stage units and seconds. A size converts to options that are scaled to suit it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct PlatformerOptions {
        /// Its box's width and height.
        size: Vec2 = vec2(10.0, USUAL_HEIGHT),
        /// Its speed at a full tilt.
        run_speed: f32 = 110.0,
        /// From standing to full speed, or back, on the ground.
        ground_seconds: f32 = 0.09,
        /// The same in the air.
        air_seconds: f32 = 0.15,
        /// How high a jump goes while the button is held.
        jump_height: f32 = 54.0,
        /// From the ground to the top of that jump. With the height, it sets gravity.
        jump_seconds: f32 = 0.38,
        /// Multiplies gravity on the way down.
        fall_gravity: f32 = 1.4,
        /// Multiplies gravity on the way up, once the button is let go.
        cut_gravity: f32 = 3.0,
        /// Its greatest speed in a fall.
        fall_speed: f32 = 320.0,
        /// How long after leaving a ledge or a wall a jump still counts.
        coyote_seconds: f32 = 0.1,
        /// How long before landing a press still jumps.
        buffer_seconds: f32 = 0.12,
        /// More jumps before it lands: 1 for a double jump.
        air_jumps: u32 = 0,
        /// Its speed down a wall that it presses against. With none, it falls past walls.
        wall_slide_speed: Option<f32> = Some(55.0) => into,
        /// Whether it can jump off walls.
        wall_jump: bool = true,
        /// Its speed on a ladder.
        climb_speed: f32 = 70.0,
    }
}

impl From<Vec2> for PlatformerOptions {
    fn from(size: Vec2) -> Self {
        let (usual, scale) = (Self::default(), size.y / USUAL_HEIGHT);
        Self {
            size,
            run_speed: usual.run_speed * scale,
            jump_height: usual.jump_height * scale,
            fall_speed: usual.fall_speed * scale,
            wall_slide_speed: usual.wall_slide_speed.map(|speed| speed * scale),
            climb_speed: usual.climb_speed * scale,
            ..usual
        }
    }
}

impl PlatformerOptions {
    fn gravity(&self) -> f32 {
        2.0 * self.jump_height / (self.jump_seconds * self.jump_seconds).max(1e-4)
    }
}

options! {
    /// What a [`Platformer`] is told in one step. An [`Input`] converts to it, by its stick and its action `jump`.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct PlatformerInput {
        /// As a stick gives it: X runs, and Y up climbs.
        stick: Vec2 = Vec2::ZERO,
        /// Whether the button went down in this step.
        jump_pressed: bool = false,
        /// Whether it is down.
        jump_held: bool = false,
    }
}

impl From<&Input> for PlatformerInput {
    fn from(input: &Input) -> Self {
        Self {
            stick: input.stick(),
            jump_pressed: input.pressed("jump"),
            jump_held: input.held("jump"),
        }
    }
}

/// What a [`Platformer`] is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlatformerState {
    /// Standing.
    #[default]
    Idle,
    /// Moving on the ground.
    Run,
    /// On its way up.
    Jump,
    /// On its way down.
    Fall,
    /// Sliding down a wall.
    Slide,
    /// On a ladder.
    Climb,
}

impl PlatformerState {
    /// `idle`, `run`, `jump`, `fall`, `slide` or `climb`, to use as the tag of an animation.
    pub fn name(self) -> &'static str {
        ["idle", "run", "jump", "fall", "slide", "climb"][self as usize]
    }
}

/// A 2D body that runs, jumps, climbs ladders and kicks off walls. Down and jump drop it through one-way ground.
/// Keep it in the game's state, and call [`Platformer::step`] in each step.
#[derive(Clone, Debug, Default)]
pub struct Platformer {
    /// They can change at any time, but for the size.
    pub options: PlatformerOptions,
    body: Body2dId,
    state: PlatformerState,
    state_seconds: f32,
    faces_left: bool,
    /// Seconds left in which the ground, a wall or a press still counts, and of a wall jump's kick and a drop.
    ground_left: f32,
    wall_left: f32,
    press_left: f32,
    kick_left: f32,
    drop_left: f32,
    /// The way out of the wall that it last touched.
    wall_normal: f32,
    air_jumps: u32,
    /// It is rising in a jump of its own, which letting go cuts short.
    is_jumping: bool,
    jumped: bool,
    landed: bool,
}

impl Platformer {
    /// Adds its body, with the middle of its bottom edge at `feet`.
    pub fn new(cx: &mut Context, feet: Vec2, options: impl Into<PlatformerOptions>) -> Self {
        let options = options.into();
        let rect = Rect::centered(feet - vec2(0.0, options.size.y / 2.0), options.size);
        let body = cx.bodies().add(Body2d::dynamic(rect).walks(true).gravity_scale(0.0));
        Self { options, body, ..Self::default() }
    }

    /// Its body, for contacts, the camera and drawing.
    pub fn body(&self) -> Body2dId {
        self.body
    }

    /// What it is doing.
    pub fn state(&self) -> PlatformerState {
        self.state
    }

    /// How long it has been doing that, for an animation. On a ladder, only moving counts.
    pub fn state_seconds(&self) -> f32 {
        self.state_seconds
    }

    /// Whether it last steered or kicked off to the left.
    pub fn faces_left(&self) -> bool {
        self.faces_left
    }

    /// Whether it jumped in this step.
    pub fn jumped(&self) -> bool {
        self.jumped
    }

    /// Whether it landed in this step.
    pub fn landed(&self) -> bool {
        self.landed
    }

    /// Throws it this high, as off a spring or an enemy's head.
    pub fn launch(&mut self, cx: &mut Context, height: f32) {
        cx.bodies()[self.body].velocity.y =
            -(2.0 * self.options.gravity() * height).max(0.0).sqrt();
        self.state = PlatformerState::Jump;
        self.is_jumping = false;
        self.ground_left = 0.0;
        self.air_jumps = self.options.air_jumps;
    }

    /// Puts it at rest with its feet here, as at a checkpoint.
    pub fn place(&mut self, cx: &mut Context, feet: Vec2) {
        let body = &mut cx.bodies()[self.body];
        body.position = feet - vec2(0.0, body.size.y / 2.0);
        body.velocity = Vec2::ZERO;
        *self = Self { options: self.options, body: self.body, ..Self::default() };
    }

    /// Steers it by the player's stick and the action `jump`, as [`CharacterControls`](crate::controls::CharacterControls) send them.
    pub fn step(&mut self, cx: &mut Context) {
        self.step_with(cx, cx.input().into());
    }

    /// Steers it by the game's own input, such as an enemy's or a second player's.
    pub fn step_with(&mut self, cx: &mut Context, input: PlatformerInput) {
        let dt = cx.dt();
        self.jumped = false;
        self.landed = false;
        if dt == 0.0 {
            return;
        }
        let stick = if input.stick.is_finite() { input.stick } else { Vec2::ZERO };
        let (mut body, touching) = (cx.bodies()[self.body], cx.bodies().touching(self.body));
        let on_ground = touching.ground && body.velocity.y >= 0.0;
        self.count_down(dt, input, on_ground, touching);
        let ladder = self.ladder(cx, &body, stick, on_ground);
        if ladder.is_some() {
            self.ground_left = self.options.coyote_seconds + dt;
        }
        self.try_jump(
            &mut body,
            stick,
            on_ground && touching.ground_is_one_way && ladder.is_none(),
        );
        let state = match ladder.filter(|_| !self.jumped) {
            Some(middle) => {
                body.velocity = vec2(
                    ((middle - body.position.x) * 15.0)
                        .min(self.options.run_speed)
                        .max(-self.options.run_speed),
                    -stick.y * self.options.climb_speed,
                );
                PlatformerState::Climb
            }
            None => {
                if self.state == PlatformerState::Climb && !self.jumped {
                    body.velocity.y = body.velocity.y.max(0.0);
                }
                self.run_and_fall(
                    &mut body,
                    PlatformerInput { stick, ..input },
                    on_ground && !self.jumped,
                    touching,
                    dt,
                )
            }
        };
        body.drops = state == PlatformerState::Climb || self.drop_left > 0.0;
        cx.bodies()[self.body] = body;
        self.landed =
            on_ground && matches!(self.state, PlatformerState::Fall | PlatformerState::Slide);
        if std::mem::replace(&mut self.state, state) != state {
            self.state_seconds = 0.0;
        } else if state != PlatformerState::Climb || stick.y != 0.0 {
            self.state_seconds += dt;
        }
    }

    fn count_down(
        &mut self,
        dt: f32,
        input: PlatformerInput,
        on_ground: bool,
        touching: Touching2d,
    ) {
        for left in [
            &mut self.ground_left,
            &mut self.wall_left,
            &mut self.press_left,
            &mut self.kick_left,
            &mut self.drop_left,
        ] {
            *left = (*left - dt).max(0.0);
        }
        if on_ground {
            self.ground_left = self.options.coyote_seconds + dt;
            self.wall_left = 0.0;
            self.air_jumps = self.options.air_jumps;
        } else if touching.left != touching.right && self.options.wall_jump {
            self.wall_left = self.options.coyote_seconds + dt;
            self.wall_normal = if touching.left { 1.0 } else { -1.0 };
        }
        if input.jump_pressed {
            self.press_left = self.options.buffer_seconds + dt;
        }
    }

    /// The middle of the ladder that it is on, or takes hold of.
    fn ladder(&self, cx: &mut Context, body: &Body2d, stick: Vec2, on_ground: bool) -> Option<f32> {
        let is_climbing = self.state == PlatformerState::Climb;
        let is_firm = stick.y.abs() > FIRM && stick.y.abs() >= stick.x.abs();
        let steps_off = stick.x.abs() > FIRM && stick.y.abs() < FIRM / 2.0;
        if if is_climbing { steps_off } else { !is_firm || self.is_jumping } {
            return None;
        }
        // Its lower half, or from the ground on the way down, what is under its feet.
        let (half, under) = (body.size.y / 2.0, on_ground && stick.y < 0.0);
        let reach = if under { [half * 1.05, half * 0.1] } else { [0.0, half * 0.99] };
        cx.bodies().ladder_in(Rect::new(
            body.position.x - body.size.x / 4.0,
            body.position.y + reach[0],
            body.size.x / 2.0,
            reach[1],
        ))
    }

    fn try_jump(&mut self, body: &mut Body2d, stick: Vec2, can_drop: bool) {
        if self.press_left == 0.0 {
            return;
        }
        if can_drop && stick.y < -FIRM {
            self.drop_left = DROP_SECONDS;
        } else {
            if self.ground_left > 0.0 {
                // A plain jump.
            } else if self.wall_left > 0.0 {
                body.velocity.x = self.wall_normal * self.options.run_speed * 1.2;
                self.faces_left = self.wall_normal < 0.0;
                self.kick_left = KICK_SECONDS;
            } else if self.air_jumps > 0 {
                self.air_jumps -= 1;
            } else {
                return;
            }
            body.velocity.y = -self.options.gravity() * self.options.jump_seconds;
            self.jumped = true;
            self.is_jumping = true;
        }
        self.press_left = 0.0;
        self.ground_left = 0.0;
        self.wall_left = 0.0;
    }

    fn run_and_fall(
        &mut self,
        body: &mut Body2d,
        input: PlatformerInput,
        on_ground: bool,
        touching: Touching2d,
        dt: f32,
    ) -> PlatformerState {
        let (options, velocity) = (&self.options, &mut body.velocity);
        // A diagonal of keys or of a thumb still runs at full speed.
        let steer = (input.stick.x * std::f32::consts::SQRT_2).clamp(-1.0, 1.0);
        let seconds = if on_ground { options.ground_seconds } else { options.air_seconds };
        let grip = if self.kick_left > 0.0 { 0.2 } else { 1.0 };
        velocity.x = move_towards(
            velocity.x,
            steer * options.run_speed,
            options.run_speed / seconds.max(dt) * grip * dt,
        );
        if steer != 0.0 && self.kick_left == 0.0 {
            self.faces_left = steer < 0.0;
        }
        self.is_jumping &= velocity.y < 0.0;
        let weight = match velocity.y < 0.0 {
            // Half a step of gravity at take-off makes the steps add up to the very height asked for.
            _ if self.jumped => 0.5,
            true if self.is_jumping && !input.jump_held => options.cut_gravity,
            true => 1.0,
            false => options.fall_gravity,
        };
        let presses_wall =
            !on_ground && (touching.left && steer < 0.0 || touching.right && steer > 0.0);
        let slide_speed = options.wall_slide_speed.filter(|_| presses_wall);
        velocity.y = (velocity.y + options.gravity() * weight * dt)
            .min(slide_speed.unwrap_or(options.fall_speed));
        match on_ground {
            true if steer != 0.0 => PlatformerState::Run,
            true => PlatformerState::Idle,
            false if velocity.y < 0.0 => PlatformerState::Jump,
            false if slide_speed.is_some() => PlatformerState::Slide,
            false => PlatformerState::Fall,
        }
    }
}
