//! A stage camera that follows something.

use crate::bodies::{Bodies2d, Body2dId};
use crate::game::{Context, Piece, priority};
use crate::math::{Rect, Vec2, damping, vec2};

/// Seconds in which the camera's lead gets half-way to where it should be.
const LEAD_HALF_LIFE: f32 = 0.35;
/// However fast the target goes, it stays within this share of the view from the middle.
const FURTHEST: f32 = 0.4;

/// What the stage's camera follows. A [`Body2dId`] or a point converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum StageTarget {
    /// A body, wherever it goes.
    Body(Body2dId),
    /// A point. Give it again whenever it moves.
    Point(Vec2),
}

impl From<Body2dId> for StageTarget {
    fn from(body: Body2dId) -> Self {
        Self::Body(body)
    }
}

impl From<Vec2> for StageTarget {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

options! {
    /// How the stage's camera follows. A [`Rect`] converts to its `limits`.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct StageFollow {
        /// The width and height within which the target moves without the camera, as shares of the stage's shorter side.
        dead_zone: Vec2 = vec2(0.1, 0.3),
        /// How far the camera leads the target the way that it is going, in the same shares.
        look_ahead: Vec2 = vec2(0.18, 0.0),
        /// Stage units from the target to the middle of the view.
        offset: Vec2 = Vec2::ZERO,
        /// Seconds in which the camera gets half-way to where it should be. With 0 it never lags.
        half_life: f32 = 0.09,
        /// The view stays inside this, or is centred on it along a side that is too short.
        limits: Option<Rect> = None => into,
    }
}

impl From<Rect> for StageFollow {
    fn from(limits: Rect) -> Self {
        Self::default().limits(limits)
    }
}

#[derive(Default)]
struct Follower {
    target: Option<(StageTarget, StageFollow)>,
    /// The middle of the dead zone. With none, the camera has yet to cut to its target.
    focus: Option<Vec2>,
    /// The way that the target last pushed the dead zone, and the camera's lead on its way there.
    heading: Vec2,
    lead: Vec2,
}

impl Context {
    /// Makes the stage's camera follow a body or a point, with its zoom and rotation left to the game. It cuts to the first
    /// target of each level, and glides to later ones.
    pub fn follow_on_stage(
        &mut self,
        target: impl Into<StageTarget>,
        options: impl Into<StageFollow>,
    ) {
        self.piece(install).target = Some((target.into(), options.into()));
        if self.piece(install).focus.is_none() {
            follow(self);
        }
    }

    /// Leaves the stage's camera where it is. The next [`Context::follow_on_stage`] cuts.
    pub fn stop_following_on_stage(&mut self) {
        *self.piece(install) = Follower::default();
    }
}

fn install(cx: &mut Context) -> Follower {
    cx.stage();
    // Also in a pause, when the screen may still change its shape.
    cx.hooks.constant_system(Piece::StageFollow, priority::CAMERA, follow);
    cx.hooks.clear_level.set(Piece::StageFollow, Context::stop_following_on_stage);
    Follower::default()
}

fn follow(cx: &mut Context) {
    let Some((target, options)) = cx.piece(install).target else { return };
    let trail = match target {
        StageTarget::Body(id) => cx.pieces.get::<Bodies2d>().and_then(|bodies| bodies.trail(id)),
        StageTarget::Point(point) => Some([cx.stage().followed[0], point]),
    };
    let Some(trail @ [_, point]) = trail.filter(|[_, point]| point.is_finite()) else { return };
    let (dt, stage) = (cx.dt(), cx.stage());
    let (camera, view) = (stage.camera(), stage.view_size());
    let unit = stage.size().min_element() / camera.zoom;
    let follower = cx.piece(install);
    let is_first = follower.focus.is_none();
    let aim = follower.aim(point, &options, unit, dt);
    let from = camera.center.filter(|_| !is_first).unwrap_or(aim);
    let mut center =
        from.lerp(aim, if options.half_life > 0.0 { damping(options.half_life, dt) } else { 1.0 });
    // A target that has jumped out of sight is glided to; one that runs is never lost.
    if (trail[0] + options.offset - from).abs().cmple(view / 2.0).all() {
        center = within(center, Rect::centered(point + options.offset, view * FURTHEST * 2.0));
    }
    if let Some(limits) = options.limits {
        center =
            within(center, Rect::centered(limits.center(), (limits.size() - view).max(Vec2::ZERO)));
    }
    let stage = cx.stage();
    stage.followed = trail;
    match is_first {
        true => stage.cut_to(camera.center(center)),
        false => stage.set_camera(camera.center(center)),
    }
}

fn within(point: Vec2, area: Rect) -> Vec2 {
    point.max(area.min).min(area.max)
}

impl Follower {
    /// Where the camera should be. The options' shares are of `unit`.
    fn aim(&mut self, point: Vec2, options: &StageFollow, unit: f32, dt: f32) -> Vec2 {
        let before = self.focus.unwrap_or(point);
        let focus = within(before, Rect::centered(point, options.dead_zone.max(Vec2::ZERO) * unit));
        for axis in (0..2).filter(|&axis| (focus[axis] - before[axis]).abs() > unit * 1e-4) {
            self.heading[axis] = (focus[axis] - before[axis]).signum();
        }
        self.focus = Some(focus);
        self.lead =
            self.lead.lerp(self.heading * options.look_ahead * unit, damping(LEAD_HALF_LIFE, dt));
        focus + self.lead + options.offset
    }
}
