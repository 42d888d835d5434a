//! Turns a drag, or keys, into a direction and a power.

use crescent::prelude::*;

/// A shorter drag is no putt, so that a player can change their mind.
const DEAD_ZONE: f32 = 14.0;
const FULL_PULL: f32 = 170.0;
const POWER_A_SECOND: f32 = 0.9;

#[derive(Clone, Copy)]
pub struct Drag {
    finger: u32,
    pub start: Vec2,
    pub end: Vec2,
}

pub struct Aim {
    /// Radians to the right of −Z.
    pub heading: f32,
    /// From 0 to 1.
    pub power: f32,
    pub drag: Option<Drag>,
    pub uses_keys: bool,
    seconds_turning: f32,
}

pub fn bind_keys(cx: &mut Context) {
    for binding in
        [AxisBinding::Arrows, AxisBinding::Wasd, AxisBinding::LeftStick, AxisBinding::DirectionPad]
    {
        cx.bind_axis("aim", binding);
    }
    cx.bind("putt", Key::Space);
    cx.bind("putt", PadButton::South);
}

fn heading_of(way: Vec3) -> f32 {
    math::atan2(way.x, -way.z)
}

impl Aim {
    pub fn new() -> Self {
        Self { heading: 0.0, power: 0.0, drag: None, uses_keys: false, seconds_turning: 0.0 }
    }

    /// Gives the keys somewhere sensible to start from.
    pub fn suggest(&mut self, way: Vec3) {
        self.heading = heading_of(way);
        self.power = (0.15 + 0.08 * way.length()).min(0.5);
    }

    pub fn direction(&self) -> Vec3 {
        let (right, forward) = math::sin_cos(self.heading);
        vec3(right, 0.0, -forward)
    }

    pub fn is_pulled(&self) -> bool {
        self.drag.is_some_and(|drag| drag.start.distance(drag.end) > DEAD_ZONE)
    }

    /// Returns whether the player asks to putt.
    pub fn step(&mut self, cx: &mut Context, ball: Vec3) -> bool {
        self.follow_finger(cx, ball) || (self.drag.is_none() && self.follow_keys(cx))
    }

    fn follow_finger(&mut self, cx: &mut Context, ball: Vec3) -> bool {
        let mut is_released = false;
        for gesture in cx.stage().gestures() {
            match (*gesture, &mut self.drag) {
                (Gesture::Press { finger, position, .. }, None) => {
                    self.drag = Some(Drag { finger, start: position, end: position });
                    self.uses_keys = false;
                }
                (Gesture::Drag { finger, position, .. }, Some(drag)) if drag.finger == finger => {
                    drag.end = position;
                }
                (Gesture::Release { finger, position, cancelled, .. }, Some(drag))
                    if drag.finger == finger =>
                {
                    drag.end = if cancelled { drag.start } else { position };
                    is_released = true;
                }
                _ => {}
            }
        }
        let is_pulled = self.is_pulled();
        if let Some(drag) = self.drag.filter(|_| is_pulled) {
            self.pull(cx, ball, drag.start - drag.end);
        }
        if is_released {
            self.drag = None;
        }
        is_released && is_pulled
    }

    fn pull(&mut self, cx: &mut Context, ball: Vec3, pull: Vec2) {
        // Cast from the ball, so that on screen the guide is parallel to the drag.
        let ahead = cx.world_to_screen(ball).map(|point| point + pull.normalize() * 20.0);
        if let Some(target) = ahead.and_then(|point| cx.screen_to_ray(point).on_ground(ball.y)) {
            self.heading = heading_of(target - ball);
        }
        let power = ((pull.length() - DEAD_ZONE) / (FULL_PULL - DEAD_ZONE)).min(1.0);
        self.set_power(cx, power);
    }

    fn follow_keys(&mut self, cx: &mut Context) -> bool {
        let (tilt, dt) = (cx.input().axis("aim"), cx.dt());
        let [turn, push] = tilt.to_array().map(|it| if it.abs() > 0.4 { it.signum() } else { 0.0 });
        // A tap nudges the aim, and a held key swings it round.
        self.seconds_turning = if turn == 0.0 { 0.0 } else { self.seconds_turning + dt };
        self.heading += turn * (0.4 + 2.5 * self.seconds_turning).min(2.6) * dt;
        self.set_power(cx, (self.power + push * POWER_A_SECOND * dt).clamp(0.0, 1.0));
        let putts = cx.input().pressed("putt");
        self.uses_keys |= putts || turn != 0.0 || push != 0.0;
        putts
    }

    fn set_power(&mut self, cx: &mut Context, power: f32) {
        if (power * 8.0) as u32 != (self.power * 8.0) as u32 {
            cx.audio()
                .play_with(Sound::Click, VoiceOptions::default().pitch(0.8 + power).volume(0.35));
        }
        self.power = power;
    }
}
