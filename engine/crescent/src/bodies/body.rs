use super::sweep::{Form, SKIN};
use crate::canvas::Circle;
use crate::collections::handle;
use crate::math::{Rect, Vec2};
use crate::physics::{BodyKind, CollisionLayers};

/// Stage units, and stage units a second. Far past this, numbers are too coarse to collide with.
const LARGEST: f32 = 1e7;

handle! {
    /// A body of [`Bodies2d`](super::Bodies2d).
    Body2dId
}

/// Where a new body is, and its shape. A [`Rect`] or a [`Circle`] converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape2d {
    rect: Rect,
    round: bool,
}

impl From<Rect> for Shape2d {
    fn from(rect: Rect) -> Self {
        Self { rect, round: false }
    }
}

impl From<Circle> for Shape2d {
    fn from(circle: Circle) -> Self {
        Self { rect: Rect::centered(circle.center, Vec2::splat(circle.radius * 2.0)), round: true }
    }
}

/// How a tile, or a fixed or kinematic body, meets what moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface2d {
    /// It stops nothing.
    Open,
    /// It stops bodies on every side.
    #[default]
    Solid,
    /// It stops only what comes down on it.
    OneWay,
    /// A [`Platformer`](crate::kit::Platformer) can climb it, and its top is one-way.
    Ladder,
}

options! {
    /// A box or a circle that never turns. Change one with `cx.bodies()[id].velocity.x = ..`.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Body2d {
        /// What moves it: gravity and collisions, only its velocity, or nothing.
        kind: BodyKind = BodyKind::Dynamic,
        /// Its middle. Setting it is a jump, which frames do not blend.
        position: Vec2 = Vec2::ZERO,
        /// Its width and height.
        size: Vec2 = Vec2::splat(16.0),
        /// Whether it is a circle, whose diameter is its width.
        round: bool = false,
        /// Stage units a second.
        velocity: Vec2 = Vec2::ZERO,
        /// Multiplies gravity.
        gravity_scale: f32 = 1.0,
        /// The share of its speed that it keeps in a bounce, from 0 to 1. The larger of two counts.
        bounce: f32 = 0.0,
        /// Stage units a second that it loses each second on the ground.
        friction: f32 = 0.0,
        /// How fast it loses speed anywhere, per second.
        damping: f32 = 0.0,
        /// Of two dynamic bodies that meet, the lighter gives way more.
        mass: f32 = 1.0,
        /// Whether it only reports the bodies that it meets, and pushes none. A dynamic one still lands on what is solid.
        sensor: bool = false,
        /// Whether it keeps to the ground as feet do: it stands still on slopes of up to 50°, keeps its pace up and down
        /// them, and steps over a fifth of its height.
        walks: bool = false,
        /// Whether it falls through one-way surfaces.
        drops: bool = false,
        /// How it meets others, if it is fixed or kinematic.
        surface: Surface2d = Surface2d::Solid,
        /// The layers that it is on. Tiles are on [`CollisionLayers::DEFAULT`].
        layers: CollisionLayers = CollisionLayers::DEFAULT,
        /// The layers that it meets. Two bodies meet only if each is on a layer that the other meets.
        collides_with: CollisionLayers = CollisionLayers::ALL,
    }
}

impl Body2d {
    /// A body that falls, bounces and is pushed.
    pub fn dynamic(shape: impl Into<Shape2d>) -> Self {
        let Shape2d { rect, round } = shape.into();
        Self { position: rect.center(), size: rect.size(), round, ..Self::default() }
    }

    /// A body that only its velocity moves, and that carries and pushes others: a platform, a paddle.
    pub fn kinematic(shape: impl Into<Shape2d>) -> Self {
        Self::dynamic(shape).kind(BodyKind::Kinematic)
    }

    /// A body that stays where it is: a wall, a door.
    pub fn fixed(shape: impl Into<Shape2d>) -> Self {
        Self::dynamic(shape).kind(BodyKind::Fixed)
    }

    /// A sensor that stays where it is, and notices all that moves: a coin, a goal.
    pub fn trigger(shape: impl Into<Shape2d>) -> Self {
        Self::fixed(shape).sensor(true)
    }

    /// The upright rectangle around it.
    pub fn rect(&self) -> Rect {
        Rect::centered(self.position, self.form().half * 2.0)
    }

    #[inline]
    pub(super) fn form(&self) -> Form {
        let size = if self.round { Vec2::splat(self.size.x) } else { self.size };
        // Anything thinner would slip between two tiles.
        Form { half: (size / 2.0).max(Vec2::splat(8.0 * SKIN)), round: self.round }
    }

    #[inline]
    pub(super) fn meets(&self, other: &Self) -> bool {
        self.collides_with.overlaps(other.layers) && other.collides_with.overlaps(self.layers)
    }

    pub(super) fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    /// Whether its numbers are small enough to collide with. NaN fails each comparison, and spoils the sum.
    #[inline]
    pub(super) fn is_sane(&self) -> bool {
        let rest = self.gravity_scale + self.bounce + self.friction + self.damping + self.mass;
        [self.position, self.size, self.velocity]
            .iter()
            .all(|it| it.abs().cmplt(Vec2::splat(LARGEST)).all())
            && rest.is_finite()
    }
}

/// What stopped a body in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Touching2d {
    /// It stands on something no steeper than 50°.
    pub ground: bool,
    /// It hit something above it.
    pub ceiling: bool,
    /// It hit something on its left.
    pub left: bool,
    /// It hit something on its right.
    pub right: bool,
    /// The way that the ground faces.
    pub ground_normal: Vec2,
    /// The ground, where that is a body.
    pub ground_body: Option<Body2dId>,
    /// The ground is one-way, so it could drop through.
    pub ground_is_one_way: bool,
    /// A kinematic body pressed it against something solid, and is passing through it.
    pub crushed: bool,
}
