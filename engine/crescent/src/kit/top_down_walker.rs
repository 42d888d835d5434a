//! A hero for a 2D game seen from above.

use crate::bodies::{Body2d, Body2dId};
use crate::canvas::Circle;
use crate::game::Context;
use crate::math::{Vec2, vec2};

options! {
    /// How a [`TopDownWalker`] moves, in stage units and seconds. A radius converts to options that are scaled to suit it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct TopDownWalkerOptions {
        /// Its body is a circle, so that it slips round corners and into doorways.
        radius: f32 = 6.0,
        /// Its speed at a full tilt.
        speed: f32 = 90.0,
        /// From standing to full speed, or back.
        start_seconds: f32 = 0.09,
    }
}

impl From<f32> for TopDownWalkerOptions {
    fn from(radius: f32) -> Self {
        let usual = Self::default();
        usual.radius(radius).speed(usual.speed * radius / usual.radius)
    }
}

/// A 2D body that walks any way with no gravity, by a stick or along a route. Keep it in the game's state, and call
/// [`TopDownWalker::step`] in each step.
#[derive(Clone, Debug, Default)]
pub struct TopDownWalker {
    /// They can change at any time, but for the radius.
    pub options: TopDownWalkerOptions,
    body: Body2dId,
    facing: Vec2,
    is_walking: bool,
    /// From its end.
    route: Vec<Vec2>,
}

impl TopDownWalker {
    /// Adds its body, with its middle at `position`.
    pub fn new(cx: &mut Context, position: Vec2, options: impl Into<TopDownWalkerOptions>) -> Self {
        let options = options.into();
        let body = Body2d::dynamic(Circle::new(position, options.radius)).gravity_scale(0.0);
        Self { options, body: cx.bodies().add(body), facing: Vec2::Y, ..Self::default() }
    }

    /// Its body, for contacts, the camera and drawing.
    pub fn body(&self) -> Body2dId {
        self.body
    }

    /// The way that it last walked, one unit long.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// The nearest of `left`, `right`, `up` and `down` to that, to use in the tag of an animation.
    pub fn facing_name(&self) -> &'static str {
        match (self.facing.x.abs() >= self.facing.y.abs(), self.facing.x < 0.0, self.facing.y < 0.0)
        {
            (true, true, _) => "left",
            (true, false, _) => "right",
            (false, _, true) => "up",
            (false, _, false) => "down",
        }
    }

    /// Whether it is being steered, or is on a route.
    pub fn is_walking(&self) -> bool {
        self.is_walking
    }

    /// Walks through these points, as [`StageRoutes::route`](crate::levels::StageRoutes::route) gives them, until it is steered.
    pub fn follow(&mut self, mut route: Vec<Vec2>) {
        route.reverse();
        self.route = route;
    }

    /// Steers it by the player's stick.
    pub fn step(&mut self, cx: &mut Context) {
        self.step_with(cx, cx.input().stick() * vec2(1.0, -1.0));
    }

    /// Steers it this way on the stage, where Y is down. A length of 1 is full speed, and zero leaves it to its route.
    pub fn step_with(&mut self, cx: &mut Context, way: Vec2) {
        let (dt, TopDownWalkerOptions { radius, speed, start_seconds }) = (cx.dt(), self.options);
        let body = &mut cx.bodies()[self.body];
        let mut way = if way.is_finite() { way / way.length().max(1.0) } else { Vec2::ZERO };
        if way != Vec2::ZERO {
            self.route.clear();
        }
        let near = (radius / 2.0).max(speed * dt);
        while self.route.pop_if(|point| point.distance(body.position) < near).is_some() {}
        if let Some(&point) = self.route.last() {
            way = (point - body.position).normalize_or_zero();
        }
        self.is_walking = way != Vec2::ZERO;
        self.facing = way.normalize_or(self.facing);
        body.velocity =
            body.velocity.move_towards(way * speed, speed * dt / start_seconds.max(1e-3));
    }
}
