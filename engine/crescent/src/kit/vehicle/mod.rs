//! An arcade car.

mod handling;
mod options;
mod wheels;

pub use options::{VehicleInput, VehicleOptions, VehicleState};

use crate::assets::Asset;
use crate::collections::SideList;
use crate::error::Result;
use crate::game::Piece;
use crate::game::{BeforePass, Context, priority};
use crate::math::{Transform, Vec3, vec3};
use crate::physics::{Body, Collider, bounds_of};
use crate::scene::NodeId;
use handling::{Car, Mood};

/// A dynamic body on four sprung wheels, with grip, drift and boost, that rights itself. It goes with its node.
///
/// Nodes below it with "wheel" in their names steer, spin and ride the springs.
///
/// ```
/// use crescent::prelude::*;
///
/// fn step(cx: &mut Context, player: Vehicle, rival: Vehicle, track: &Spline) {
///     let stick = cx.input().stick();
///     player.drive(cx, VehicleInput::new(stick.y, stick.x).drift(cx.input().held("drift")));
///
///     let along = track.nearest(rival.state(cx).position).distance;
///     let input = rival.input_along(cx, track, along, 0.0);
///     rival.drive(cx, input);
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vehicle {
    node: NodeId,
}

#[derive(Default)]
struct Vehicles(SideList<NodeId, Car>);

impl Vehicle {
    /// Adds a model as a vehicle at the origin, fitted to its size, with the default options.
    pub fn spawn(cx: &mut Context, model: Asset) -> Result<Self> {
        let (node, _) = super::character::spawn_facing_forward(cx, model)?;
        Ok(Self::new(cx, node, VehicleOptions::default()))
    }

    /// Makes a vehicle of a node whose front is its −Z, where it stands. The ground is at the bottom
    /// of its meshes, or at its origin if it has none.
    pub fn new(cx: &mut Context, node: NodeId, options: VehicleOptions) -> Self {
        Self { node }.build(cx, "Vehicle::new", options);
        Self { node }
    }

    /// Its node, which has its body: what a camera follows, and what contacts name.
    pub fn node(self) -> NodeId {
        self.node
    }

    /// Works its controls in the next step. Left alone, it coasts to a stop.
    pub fn drive(self, cx: &mut Context, input: VehicleInput) {
        let input =
            input.throttle(input.throttle.clamp(-1.0, 1.0)).steer(input.steer.clamp(-1.0, 1.0));
        self.edit(cx, "Vehicle::drive", &[input.throttle, input.steer], |car| car.input = input);
    }

    /// Boosts it for these seconds, as a pad or a pick-up does.
    pub fn boost(self, cx: &mut Context, seconds: f32) {
        self.edit(cx, "Vehicle::boost", &[seconds], |car| {
            car.mood.boost = car.mood.boost.max(seconds)
        });
    }

    /// Puts it somewhere at once, at rest, with its wheels on this position or [`Transform`].
    pub fn teleport(self, cx: &mut Context, to: impl Into<Transform>) {
        let to = to.into();
        let placed = self.edit(
            cx,
            "Vehicle::teleport",
            &[to.position.length(), to.rotation.length()],
            |car| {
                let to =
                    Transform { position: to.position - to.rotation * Vec3::Y * car.base.y, ..to };
                car.mood = Mood::default();
                car.state = at_rest(to);
                to
            },
        );
        if let Some(to) = placed {
            cx.physics().teleport(self.node, to);
        }
    }

    /// The input that takes it to a point at up to `speed` metres per second. It slows to make the turn.
    pub fn input_toward(self, cx: &Context, target: Vec3, speed: f32) -> VehicleInput {
        let (state, options) = (self.state(cx), self.options(cx));
        let heading = if state.speed > 3.0 { state.velocity } else { state.forward };
        let (heading, gap) =
            (heading.with_y(0.0).normalize_or_zero(), (target - state.position).with_y(0.0));
        let aside = gap.dot(heading.cross(Vec3::Y));
        // The arc that leaves along its heading and passes through the target.
        let arc = if gap.dot(heading) < 0.0 {
            aside.signum() / options.turn_radius
        } else {
            2.0 * aside / gap.length_squared().max(1e-3)
        };
        let speed = speed.min((options.grip / arc.abs().min(1.0 / options.turn_radius)).sqrt());
        let excess = state.speed - speed;
        let throttle = if excess > 0.5 { -excess / 2.0 } else { speed / options.top_speed };
        VehicleInput::new(
            throttle.clamp(-1.0, 1.0),
            (arc / options.sharpest_turn(state.speed)).clamp(-1.0, 1.0),
        )
    }

    /// The input that races it along a spline, braking for the bends ahead. `distance` is how far along
    /// it is, as [`Spline::track`](crate::paths::Spline::track) gives; `lane` is metres right of the
    /// middle. For an easier rival, lower its top speed or its grip.
    pub fn input_along(
        self,
        cx: &Context,
        track: &crate::paths::Spline,
        distance: f32,
        lane: f32,
    ) -> VehicleInput {
        let (speed, options) = (self.state(cx).speed.max(0.0), self.options(cx));
        let (braking, fastest) = (0.6 * options.braking, options.top_speed * options.boost);
        let horizon = speed * speed / (2.0 * braking).max(1.0) + 4.0;
        let limit = |ahead: f32| {
            (0.8 * options.grip / track.curvature(distance + ahead).max(1e-6)
                + 2.0 * braking * ahead)
                .sqrt()
        };
        let safe =
            (0..=8).map(|sample| limit(horizon * sample as f32 / 8.0)).fold(fastest, f32::min);
        let aim = track.transform(distance + options.turn_radius + 0.3 * speed);
        self.input_toward(cx, aim.position + aim.right() * lane, safe)
    }

    /// What it is doing. All zero once its node is gone.
    pub fn state(self, cx: &Context) -> VehicleState {
        self.car(cx).map(|car| car.state).unwrap_or_default()
    }

    /// Its options.
    pub fn options(self, cx: &Context) -> VehicleOptions {
        self.car(cx).map(|car| car.options).unwrap_or_default()
    }

    /// Changes its options, as for an upgrade or rough ground. It keeps its motion, joints and contacts.
    pub fn set_options(self, cx: &mut Context, options: VehicleOptions) {
        self.build(cx, "Vehicle::set_options", options);
    }

    fn car(self, cx: &Context) -> Option<&Car> {
        cx.pieces.get::<Vehicles>()?.0.get(self.node)
    }

    fn edit<T>(
        self,
        cx: &mut Context,
        call: &str,
        given: &[f32],
        change: impl FnOnce(&mut Car) -> T,
    ) -> Option<T> {
        if !cx.physics().admits_call(call, self.node, given) {
            return None;
        }
        cx.piece(install).0.get_mut(self.node).map(change)
    }

    fn build(self, cx: &mut Context, call: &str, mut options: VehicleOptions) {
        if !options.is_sound() {
            cx.physics().refuse(call, Some(self.node), "a vehicle's options must be numbers from 0 up, and its size, mass, top speed, turn radius, grip, drift angle, boost and suspension above 0; it keeps those that it had, or else the defaults");
            options = self.options(cx);
        }
        let cars = &mut cx.piece(install).0;
        let build =
            |of: VehicleOptions| (of.size, of.mass, of.gravity_scale, of.layers, of.collides_with);
        if let Some(car) =
            cars.get_mut(self.node).filter(|car| build(car.options) == build(options))
        {
            return car.options = options;
        }
        let old = cars.remove(self.node);
        let is_refit = old.is_some();
        let mut car = old.unwrap_or_else(|| self.measure(cx, options));
        (car.options, car.size) = (options, options.size.unwrap_or(car.size));
        let hull = car.size.with_y(car.size.y - car.clearance());
        // Round and slick, so that it glances off walls and seams.
        let collider = Collider::rounded_cuboid(hull, 0.35 * hull.min_element())
            .at(car.base + Vec3::Y * (car.size.y - hull.y / 2.0));
        let body = Body::dynamic(collider)
            .mass(options.mass)
            .friction(0.02)
            .bounce(0.1)
            .gravity_scale(options.gravity_scale);
        let body = body
            .velocity(car.state.velocity)
            .layers(options.layers)
            .collides_with(options.collides_with);
        let body = body.can_sleep(false);
        let built = match is_refit {
            true => cx.physics().refit(call, self.node, &body),
            false => cx.physics().add_unscaled(call, self.node, &body),
        };
        if built {
            cx.piece(install).0.push(self.node, car);
        }
    }

    fn measure(self, cx: &mut Context, options: VehicleOptions) -> Car {
        let scene = cx.scene();
        let placed = scene.world_transform(self.node);
        let bounds = bounds_of(scene, self.node, placed.scale)
            .filter(|(min, max)| (*max - *min).min_element() > 0.01);
        let (min, max) = bounds.unwrap_or((vec3(-0.9, 0.0, -2.0), vec3(0.9, 1.2, 2.0)));
        let mut car = Car {
            node: self.node,
            options,
            size: max - min,
            base: ((min + max) / 2.0).with_y(min.y),
            wheels: Vec::new(),
            input: VehicleInput::default(),
            state: at_rest(placed),
            mood: Mood::default(),
        };
        car.wheels = car.find_wheels(scene);
        car
    }
}

fn at_rest(at: Transform) -> VehicleState {
    VehicleState { position: at.position, forward: at.forward(), ..VehicleState::default() }
}

fn install(cx: &mut Context) -> Vehicles {
    cx.hooks.constant_system(Piece::Vehicles, priority::VEHICLES, |cx| {
        cx.piece(install).0.iter_mut().for_each(|car| car.state.landed = false)
    });
    // Springs are stiff, so they are worked out for each of the solver's passes.
    cx.pieces.insert(BeforePass(|cx, dt| each_car(cx, |car, physics| car.drive(physics, dt))));
    cx.hooks.constant_system(Piece::Vehicles, priority::PHYSICS + 1, |cx| {
        let dt = cx.dt();
        each_car(cx, |car, physics| {
            let at = physics.scene.rigid_transform(car.node);
            car.state.position = at.position;
            car.state.forward = at.forward();
            car.state.velocity = physics.velocity(car.node);
            car.input = VehicleInput::default();
            car.show_wheels(physics.scene, dt);
        });
    });
    cx.hooks.clear_level.set(Piece::Vehicles, |cx| cx.piece(install).0.clear());
    cx.hooks.add_to_hash(|cx, digest| {
        let cars = cx.pieces.get::<Vehicles>().into_iter().flat_map(|vehicles| vehicles.0.iter());
        cars.for_each(|car| digest.floats(&[car.state.steer, car.state.slip, car.mood.boost]));
    });
    Vehicles::default()
}

fn each_car(cx: &mut Context, mut visit: impl FnMut(&mut Car, &mut crate::physics::Physics)) {
    let mut cars = std::mem::take(&mut cx.piece(install).0);
    let mut physics = cx.physics();
    cars.retain(|car| physics.contains(car.node));
    cars.iter_mut().for_each(|car| visit(car, &mut physics));
    cx.piece(install).0 = cars;
}
