//! The camera: behind the player in a race, and circling them before and after.

use super::cars::Car;
use super::course::Course;
use crescent::math::{atan2, damping, lerp, sin_cos, wrap_angle};
use crescent::prelude::*;

/// What the picture is of.
#[derive(Clone, Copy)]
pub enum Shot {
    /// The car and its road. As `aside` goes from 0 to 1, the car leaves the middle of the screen to a menu.
    Road { aside: f32 },
    /// The car, from near and low, between the title and its buttons.
    Portrait,
}

#[derive(Default)]
pub struct Chase {
    /// Radians about Y of the way that it looks.
    heading: f32,
    height: f32,
    slope: f32,
    /// From 0 to 1 in a boost.
    pub rush: f32,
    settled: bool,
}

impl Chase {
    /// The next step does not ease from where the camera was.
    pub fn cut(&mut self) {
        self.settled = false;
    }

    /// `swing` is radians round the car, from behind it.
    pub fn step(&mut self, cx: &mut Context, course: &Course, car: &Car, swing: f32, shot: Shot) {
        let (state, dt) = (&car.state, cx.dt());
        let ease = |half_life: f32| if self.settled { damping(half_life, dt) } else { 1.0 };
        // Mostly along its path, so that a drift shows the car's side; and a little into the next bend.
        let road = course.near(car.run.distance + 18.0).forward;
        let onward = state.forward.dot(road).max(0.0);
        let way = state.forward + state.velocity * (state.speed / 300.0).max(0.0) + road * onward;
        self.heading += wrap_angle(atan2(-way.x, -way.z) - self.heading) * ease(0.08);
        self.height = lerp(self.height, state.position.y, ease(0.05));
        self.slope = lerp(self.slope, road.y * onward, ease(0.3));
        self.rush = lerp(self.rush, f32::from(state.boosting), ease(0.16));

        // An upright screen needs a higher, wider view to show the road's width.
        let aspect = cx.screen().aspect();
        let upright = if aspect < 1.3 { ((1.3 - aspect) / 0.8).min(1.0) } else { 0.0 };
        let (sin, cos) = sin_cos(self.heading + swing);
        let behind = math::cos(swing).max(0.0);
        let ahead = vec3(-sin, self.slope * behind * 0.7, -cos);
        let focus = state.position.with_y(self.height);
        let (eye, target) = match shot {
            Shot::Road { aside } => {
                let back = Vec3::Y * lerp(3.9, 5.0, upright) - ahead * lerp(8.8, 10.4, upright);
                let onward = ahead * lerp(2.0, 7.0, behind) + Vec3::Y * lerp(1.5, 1.2, upright);
                let clear = vec3(cos, 0.0, -sin) * 5.6 * (1.0 - upright)
                    + Vec3::Y * lerp(0.9, 3.6, upright);
                (focus + back, focus + onward + clear * aside)
            }
            Shot::Portrait => {
                let back = Vec3::Y * lerp(1.9, 2.3, upright) - ahead * lerp(7.0, 6.8, upright);
                // On a small phone the buttons reach the middle, so it looks down to lift the car over them.
                let cramped = ((800.0 - cx.screen().size.y) / 230.0).clamp(0.0, 1.0);
                (focus + back, focus + Vec3::Y * lerp(0.2, 0.4 - 1.9 * cramped, upright))
            }
        };
        let angle = lerp(0.95, 1.36, upright) + 0.14 * self.rush;
        let camera = Camera::looking_at(eye, target).projection(Projection::Perspective(angle));
        let camera = camera.near(0.6).far(2500.0);
        if std::mem::replace(&mut self.settled, true) {
            cx.scene().set_camera(camera);
        } else {
            cx.scene().cut_to(camera);
        }
    }
}
