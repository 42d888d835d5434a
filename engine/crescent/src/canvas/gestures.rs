//! Turns a step's pointer events into gestures. It counts steps, never real time, so they replay.

use crate::host::{PointerEvent, PointerPhase};
use crate::math::{Affine2, Vec2, atan2};

/// Logical pixels that a finger may stray before it is dragging.
const SLOP: f32 = 10.0;
const LONG_PRESS_STEPS: u32 = 30;
/// A swipe goes at least this many logical pixels, and ends at this many a second or more.
const SWIPE_DISTANCE: f32 = 30.0;
const SWIPE_SPEED: f32 = 300.0;
/// The steps over which a finger's last speed is taken.
const TRAIL: usize = 6;

/// Something that the player did on the stage. Positions and distances are stage units, and `finger` is
/// the same from a `Press` to its `Release`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Gesture {
    /// A finger came down.
    #[non_exhaustive]
    Press { finger: u32, position: Vec2 },
    /// A finger lifted, at `velocity` units a second, or the system took it away and it was `cancelled`.
    #[non_exhaustive]
    Release { finger: u32, position: Vec2, velocity: Vec2, cancelled: bool },
    /// A finger lifted within half a second, having strayed under 10 logical pixels.
    #[non_exhaustive]
    Tap { position: Vec2 },
    /// A finger has stayed put for half a second. No tap follows.
    #[non_exhaustive]
    LongPress { position: Vec2 },
    /// A finger that came down at `start` moved by `delta`. The deltas add up to its whole way.
    #[non_exhaustive]
    Drag { finger: u32, start: Vec2, position: Vec2, delta: Vec2 },
    /// A drag from `start` ended in a flick, at `velocity` units a second.
    #[non_exhaustive]
    Swipe { start: Vec2, direction: SwipeDirection, velocity: Vec2 },
    /// In this step two fingers spread by the factor `scale`, turned by `rotation` radians clockwise, and
    /// moved their `center` by `delta`. They also drag, but neither taps nor swipes.
    #[non_exhaustive]
    Pinch { center: Vec2, delta: Vec2, scale: f32, rotation: f32 },
    /// The wheel turned over `position` by `delta` logical pixels. Positive Y scrolls down.
    #[non_exhaustive]
    Wheel { position: Vec2, delta: Vec2 },
}

/// The way that a swipe went on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SwipeDirection {
    /// Towards the left edge.
    Left,
    /// Towards the right edge.
    Right,
    /// Towards the top.
    Up,
    /// Towards the bottom.
    Down,
}

impl SwipeDirection {
    /// One unit that way, with Y down.
    pub fn vector(self) -> Vec2 {
        [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y][self as usize]
    }

    fn of(way: Vec2) -> Self {
        match (way.x.abs() > way.y.abs(), way.x < 0.0, way.y < 0.0) {
            (true, true, _) => Self::Left,
            (true, false, _) => Self::Right,
            (false, _, true) => Self::Up,
            (false, _, false) => Self::Down,
        }
    }
}

/// Positions are logical pixels, so that a camera that moves drags nothing.
struct Finger {
    id: u32,
    start: Vec2,
    start_on_stage: Vec2,
    position: Vec2,
    /// Where it was at the end of each of the last steps, latest first.
    trail: [Vec2; TRAIL],
    steps: u32,
    dragging: bool,
    pinched: bool,
}

#[derive(Default)]
pub(super) struct Recognizer {
    pub gestures: Vec<Gesture>,
    fingers: Vec<Finger>,
}

impl Recognizer {
    /// Adds this step's gestures.
    pub fn step(&mut self, events: &[PointerEvent], to_stage: Affine2) {
        for &event in events {
            self.apply(event, to_stage);
        }
        if let [a, b, ..] = &mut self.fingers[..] {
            let (before, after) = (b.trail[0] - a.trail[0], b.position - a.position);
            let moved = a.position != a.trail[0] || b.position != b.trail[0];
            if moved && (a.dragging || b.dragging) && before != Vec2::ZERO && after != Vec2::ZERO {
                a.pinched = true;
                b.pinched = true;
                let center = a.position + after / 2.0;
                self.gestures.push(Gesture::Pinch {
                    center: to_stage.transform_point2(center),
                    delta: to_stage.transform_vector2(center - a.trail[0] - before / 2.0),
                    scale: after.length() / before.length(),
                    rotation: atan2(before.perp_dot(after), before.dot(after)),
                });
            }
        }
        for finger in &mut self.fingers {
            finger.trail.copy_within(..TRAIL - 1, 1);
            finger.trail[0] = finger.position;
            finger.steps = finger.steps.saturating_add(1);
            if finger.steps == LONG_PRESS_STEPS && !finger.dragging && !finger.pinched {
                let position = to_stage.transform_point2(finger.position);
                self.gestures.push(Gesture::LongPress { position });
            }
        }
    }

    /// Where the oldest finger that is down is, in logical pixels.
    pub fn first_finger(&self) -> Option<Vec2> {
        self.fingers.first().map(|finger| finger.position)
    }

    fn apply(
        &mut self,
        PointerEvent { id, phase, position: at, .. }: PointerEvent,
        to_stage: Affine2,
    ) {
        let position = to_stage.transform_point2(at);
        if phase == PointerPhase::Down {
            self.fingers.push(Finger {
                id,
                start: at,
                start_on_stage: position,
                position: at,
                trail: [at; TRAIL],
                steps: 0,
                dragging: false,
                pinched: false,
            });
            return self.gestures.push(Gesture::Press { finger: id, position });
        }
        let Some(index) = self.fingers.iter().position(|finger| finger.id == id) else { return };
        let (finger, cancelled) = (&mut self.fingers[index], phase == PointerPhase::Cancel);
        let from = if finger.dragging { finger.position } else { finger.start };
        let start = finger.start_on_stage;
        finger.dragging |= at.distance(finger.start) >= SLOP;
        finger.position = at;
        if finger.dragging && at != from && !cancelled {
            let delta = to_stage.transform_vector2(at - from);
            self.gestures.push(Gesture::Drag { finger: id, start, position, delta });
        }
        if !(cancelled || phase == PointerPhase::Up) {
            return;
        }
        let finger = self.fingers.remove(index);
        let steps = (finger.steps as usize).clamp(1, TRAIL);
        let speed = if cancelled {
            Vec2::ZERO
        } else {
            (at - finger.trail[steps - 1]) * 60.0 / steps as f32
        };
        let velocity = to_stage.transform_vector2(speed);
        if !(cancelled || finger.pinched) {
            if !finger.dragging && finger.steps < LONG_PRESS_STEPS {
                self.gestures.push(Gesture::Tap { position });
            } else if at.distance(finger.start) >= SWIPE_DISTANCE && speed.length() >= SWIPE_SPEED {
                let direction = SwipeDirection::of(speed);
                self.gestures.push(Gesture::Swipe { start, direction, velocity });
            }
        }
        self.gestures.push(Gesture::Release { finger: id, position, velocity, cancelled });
    }
}
