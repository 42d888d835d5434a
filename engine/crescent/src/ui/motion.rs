//! Springs, and the ways that a part comes and goes.

use super::{Ambient, Part};
use crate::math::{Affine2, Rect, Vec2, vec2};

/// Seconds that `leave` takes.
pub(super) const LEAVE: f32 = 0.18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entrance {
    Fade,
    Rise,
    Land,
}

/// A number that follows a target, overshooting a little unless motion is reduced.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spring {
    pub value: f32,
    speed: f32,
}

impl Spring {
    pub fn at(value: f32) -> Self {
        Self { value, speed: 0.0 }
    }

    /// Quick, with a wobble: for what a finger pushes.
    pub fn bounce(&mut self, target: f32, ambient: &Ambient) {
        self.follow(target, 900.0, 24.0, ambient);
    }

    /// With no overshoot: for values that are read.
    pub fn glide(&mut self, target: f32, ambient: &Ambient) {
        self.follow(target, 324.0, 36.0, ambient);
    }

    fn follow(&mut self, target: f32, stiffness: f32, damping: f32, ambient: &Ambient) {
        let resting = (self.value - target).abs() + self.speed.abs() * 0.05 < 1e-3;
        if resting || ambient.reduced_motion {
            return *self = Self::at(target);
        }
        // Longer steps than this would make a stiff spring fly apart.
        let steps = (ambient.dt * 240.0).ceil();
        for _ in 0..steps as u32 {
            let dt = ambient.dt / steps;
            self.speed += ((target - self.value) * stiffness - self.speed * damping) * dt;
            self.value += self.speed * dt;
        }
    }
}

/// The transform and opacity of a part that is coming or going; `None` at rest. With reduced motion it
/// only fades.
pub(super) fn pose(part: &Part, leaving: Option<f32>, ambient: &Ambient) -> Option<(Affine2, f32)> {
    let (drop, scale, opacity) = if let Some(seconds) = leaving.filter(|_| part.props.leaves) {
        let t = seconds / LEAVE;
        let shrink = if part.props.entrance == Some(Entrance::Fade) { 0.0 } else { 0.12 };
        (0.0, 1.0 - shrink * t * t, 1.0 - t)
    } else {
        let entrance = part.props.entrance?;
        let t = ((part.age - part.props.delay) / 0.36).max(0.0);
        if t >= 1.0 {
            return None;
        }
        // From 1 to 0, passing it by a tenth on the way.
        let away = (1.0 - t) * (1.0 - t) * (1.0 - 2.7 * t);
        let opacity = (t * 2.5).min(1.0);
        match entrance {
            Entrance::Fade => (0.0, 1.0, opacity),
            Entrance::Rise => (36.0 * away, 1.0, opacity),
            Entrance::Land => (0.0, 1.0 + 0.7 * away, opacity),
        }
    };
    if ambient.reduced_motion {
        return Some((Affine2::IDENTITY, opacity));
    }
    let inward = shift_to_fit(part.rect, scale, ambient.screen.safe_area);
    let moved = Affine2::from_translation(inward + vec2(0.0, drop));
    Some((moved * scale_about(part.rect.center(), scale), opacity))
}

/// The least move that keeps a part from growing out over the edge of `area`.
fn shift_to_fit(rect: Rect, scale: f32, area: Rect) -> Vec2 {
    let growth = rect.size() * (scale - 1.0) / 2.0;
    let least = growth - (rect.min - area.min).max(Vec2::ZERO);
    let most = (area.max - rect.max).max(Vec2::ZERO) - growth;
    // They cross where it has grown larger than the area.
    Vec2::ZERO.max(least.min(most)).min(least.max(most))
}

pub(crate) fn scale_about(center: Vec2, scale: f32) -> Affine2 {
    Affine2::from_cols(Vec2::X * scale, Vec2::Y * scale, center * (1.0 - scale))
}
