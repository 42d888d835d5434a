//! One car in the race: its model, and how far it has come.

use super::course::Course;
use super::{Handling, Racer};
use crate::art::{self, Palette};
use crate::common::{Fit, Models};
use crescent::prelude::*;

/// The names of the bodies in `[models]`, in their enum's order.
pub const BODIES: [&str; 4] = ["coupe", "formula", "truck", "kart"];
/// Metres. Every car has the same, whatever its model, so that all drive alike.
pub const SIZE: Vec3 = vec3(2.1, 1.3, 3.9);

pub struct Car {
    pub name: String,
    pub color: Color,
    pub vehicle: Vehicle,
    pub flames: NodeId,
    pub sound: Option<VehicleSound>,
    /// From the config.
    pub pace: f32,
    pub state: VehicleState,
    pub run: Run,
}

/// What a new race forgets.
#[derive(Clone, Copy, Default)]
pub struct Run {
    /// Metres past the start line, laps included.
    pub distance: f32,
    /// The last such distance at which it was on the track.
    pub safe_distance: f32,
    /// Metres right of the middle.
    pub lane: f32,
    /// The lane that its driver is making for.
    pub wanted_lane: f32,
    pub gates: u32,
    pub place: u32,
    pub lap_began: f32,
    pub best_lap: Option<f32>,
    pub finished: Option<f32>,
    /// What a maker's rules have added to its pace.
    pub extra_pace: f32,
    pub off_road: bool,
    pub on_pad: bool,
    /// Levels of boost that this drift has earned, up to 3.
    pub charge: f32,
    /// 1 in a drift to the right, and −1 to the left.
    pub drift_side: f32,
    /// Seconds for which each has gone on.
    pub towed: f32,
    pub stuck: f32,
    pub wrong_way: f32,
    pub astray: f32,
    /// Where the rear wheels' marks end.
    pub skids: [Option<Vec3>; 2],
}

/// The lane and distance of a place on the grid, counted from the front.
pub fn grid_slot(course: &Course, slot: usize) -> (f32, f32) {
    let distance = -6.0 - 4.2 * slot as f32;
    (course.near(distance).half_width * [-0.45, 0.45][slot % 2], distance)
}

/// `pace` multiplies the speed. Grip grows with it, so that the bends stay nearly as wide.
pub fn options(handling: &Handling, pace: f32, top_speed: f32) -> VehicleOptions {
    VehicleOptions::default()
        .size(SIZE)
        .top_speed(handling.top_speed * pace * top_speed)
        .acceleration(handling.acceleration * pace)
        .grip(handling.grip * pace * pace.sqrt())
        .drift_turn(handling.drift_turn)
        .boost(handling.boost)
        .turn_radius(7.0)
        .suspension(2.3)
        .gravity_scale(2.2)
}

impl Car {
    /// `model` is the name of a maker's model for it. `materials` are the paint's and the flames'.
    pub fn new(
        cx: &mut Context,
        models: &mut Models,
        racer: &Racer,
        model: &str,
        index: usize,
        [paint, glow]: [MaterialId; 2],
    ) -> Self {
        let color = racer.color.unwrap_or(Palette::TEAMS[index % 8]).with_alpha(1.0);
        let swapped = [model, BODIES[racer.body as usize]]
            .into_iter()
            .find_map(|name| models.spawn_swapped(cx, name, Fit::Length(SIZE.z), Vec3::ZERO));
        let node = swapped.unwrap_or_else(|| {
            let (wheel, scene) = (models.mesh(cx, "wheel", art::wheel), cx.scene());
            let body = models.add_mesh(scene, art::car(racer.body, color));
            let body = scene.spawn(body, paint, Vec3::ZERO);
            for place in art::wheel_places(racer.body) {
                let wheel = scene.spawn(wheel, models.material, place);
                scene.set_name(wheel, "wheel");
                scene.set_parent(wheel, body);
            }
            body
        });
        let vehicle = Vehicle::new(cx, node, options(&Handling::default(), 1.0, 1.0));
        let (flames, scene) = (models.mesh(cx, "flames", flames), cx.scene());
        let flames = scene.spawn(flames, glow, vec3(0.0, 0.48, SIZE.z / 2.0));
        scene.set_parent(flames, node);
        scene.set_casts_shadow(flames, false);
        let (name, pace, state, run) =
            (racer.name.clone(), racer.pace, vehicle.state(cx), Run::default());
        Self { name, color, vehicle, flames, sound: None, pace, state, run }
    }

    /// Stands it on the road, at rest.
    pub fn put(&mut self, cx: &mut Context, course: &Course, lane: f32, distance: f32) {
        self.vehicle.teleport(cx, course.slice(distance).transform(lane, 0.05));
        self.state = self.vehicle.state(cx);
        let Run { gates, place, lap_began, best_lap, finished, extra_pace, .. } = self.run;
        let kept =
            Run { gates, place, lap_began, best_lap, finished, extra_pace, ..Run::default() };
        self.run = Run { distance, safe_distance: distance, lane, wanted_lane: lane, ..kept };
    }
}

/// Two jets, a metre long, that point along +Z.
fn flames() -> Mesh {
    let jet = |x: f32| {
        let core = art::post(Color::hex(0xfff2a8), [0.0, 0.3], [0.1, 0.24], 6);
        let tip = art::post(Color::hex(0xff8a1e), [0.3, 1.0], [0.24, 0.0], 6);
        let back = Transform::at(Vec3::X * x).rotation(Quat::from_rotation_x(PI / 2.0));
        core.merged(tip).transformed(back)
    };
    jet(-0.45).merged(jet(0.45))
}
