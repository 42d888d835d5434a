//! Camera rigs. The one in use moves the scene's camera in each step, after all else has moved.

use crate::game::Piece;
use crate::game::{Context, priority};
use crate::input::PointerPhase;
use crate::math::{self, EulerRot, Quat, Transform, Vec2, Vec3, vec2, vec3};
use crate::physics::{CastFilter, CollisionLayers};
use crate::scene::{NodeId, Picking, Projection, Ray, Scene};

/// Just short of straight up or down, where a heading has no meaning.
const STEEPEST: f32 = 1.55;
/// Radians past which a spin counts from zero again, before rounding can make it uneven.
const MOST_SPIN: f32 = 16.0 * math::TAU;

options! {
    /// Trails a node from above and behind. Start with [`FollowCamera::new`].
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct FollowCamera {
        /// What it follows.
        target: NodeId = NodeId::default(),
        /// Metres from the point that it looks at.
        distance: f32 = 9.0,
        /// Radians by which it looks down.
        pitch: f32 = 0.45,
        /// Radians anticlockwise from looking along −Z. With `behind`, it adds to the target's heading.
        yaw: f32 = 0.0,
        /// Metres from the target to the point that it looks at.
        offset: Vec3 = vec3(0.0, 1.0, 0.0),
        /// Seconds in which it closes half of the way to a target that has moved. 0 is rigid.
        lag: f32 = 0.08,
        /// Whether it swings round to look along the target's −Z, as for a car.
        behind: bool = false,
        /// Seconds in which it makes half of that swing.
        turn_lag: f32 = 0.15,
        /// Radians that it turns for each logical pixel dragged. With 0, drags leave it alone.
        sensitivity: f32 = 0.0,
        /// The fewest metres that show across the screen at the target. On a screen too narrow for
        /// that, such as an upright phone's, it backs away.
        least_width: f32 = 0.0,
    }
}

options! {
    /// Circles a point. A drag turns it, and the wheel or a pinch zooms it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct OrbitCamera {
        /// A node that `center` moves with.
        target: Option<NodeId> = None => into,
        /// The point that it circles, in metres from the target or from the origin.
        center: Vec3 = Vec3::ZERO,
        /// Metres from that point.
        distance: f32 = 8.0,
        /// The nearest and farthest that the player can zoom, in metres.
        distance_range: [f32; 2] = [1.0, 100.0],
        /// Radians by which it looks down.
        pitch: f32 = 0.45,
        /// The lowest and highest `pitch`.
        pitch_range: [f32; 2] = [0.05, 1.5],
        /// Radians anticlockwise from looking along −Z.
        yaw: f32 = 0.0,
        /// Radians a second that it turns by itself.
        spin: f32 = 0.0,
        /// Radians that it turns for each logical pixel dragged. With 0, the player neither turns nor zooms it.
        sensitivity: f32 = 0.008,
        /// Seconds in which it makes half of a turn or zoom.
        lag: f32 = 0.04,
    }
}

options! {
    /// Sees from a node's eyes. A drag turns it. Start with [`FirstPersonCamera::new`].
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct FirstPersonCamera {
        /// Whose eyes it is.
        target: NodeId = NodeId::default(),
        /// Metres from the target to the eyes.
        offset: Vec3 = vec3(0.0, 1.6, 0.0),
        /// Radians by which it looks down.
        pitch: f32 = 0.0,
        /// Radians anticlockwise from looking along −Z.
        yaw: f32 = 0.0,
        /// Radians that it turns for each logical pixel dragged.
        sensitivity: f32 = 0.005,
    }
}

options! {
    /// Looks down on the ground, with −Z at the top of the screen.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct TopDownCamera {
        /// A node that `center` moves with.
        target: Option<NodeId> = None => into,
        /// The point in the middle of the screen, in metres from the target or from the origin.
        center: Vec3 = Vec3::ZERO,
        /// Metres above that point.
        height: f32 = 18.0,
        /// Radians from straight down, toward the horizon.
        tilt: f32 = 0.35,
        /// Radians by which the view is turned anticlockwise.
        yaw: f32 = 0.0,
        /// The lowest and highest X and Z that the middle of the screen may reach.
        limits: Option<[Vec2; 2]> = None => into,
        /// Seconds in which it closes half of the way to a target that has moved.
        lag: f32 = 0.12,
    }
}

impl FollowCamera {
    /// Follows a hero: a drag turns it, and it shows 6.5 m across however the screen is held.
    pub fn third_person(target: NodeId) -> Self {
        Self::new(target).sensitivity(0.007).least_width(6.5)
    }

    /// Follows this node.
    pub fn new(target: NodeId) -> Self {
        Self::default().target(target)
    }
}

impl FirstPersonCamera {
    /// Sees from this node.
    pub fn new(target: NodeId) -> Self {
        Self::default().target(target)
    }
}

/// A way to move the camera. Each kind of rig converts to one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CameraRig {
    /// Trails a node.
    Follow(FollowCamera),
    /// Circles a point.
    Orbit(OrbitCamera),
    /// Sees from a node.
    FirstPerson(FirstPersonCamera),
    /// Looks down.
    TopDown(TopDownCamera),
}

macro_rules! into_rig {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for CameraRig {
            fn from(rig: $kind) -> Self {
                Self::$variant(rig)
            }
        }
    )*};
}
into_rig!(
    Follow(FollowCamera),
    Orbit(OrbitCamera),
    FirstPerson(FirstPersonCamera),
    TopDown(TopDownCamera)
);

impl Context {
    /// Hands the camera's position and direction to a rig, and cuts to it; the lens stays as it is.
    /// Set the rig again after teleporting its target. Clearing the level removes it.
    pub fn set_camera_rig(&mut self, rig: impl Into<CameraRig>) {
        let rigging = self.piece(install);
        rigging.rig = Some(rig.into());
        rigging.arm = None;
        place(self, 0.0);
    }

    /// The rig in use. The camera glides to suit what is changed through this.
    pub fn camera_rig(&mut self) -> Option<&mut CameraRig> {
        self.pieces.get_mut::<Rigging>()?.rig.as_mut()
    }

    /// Leaves the camera where it is, for the game to move.
    pub fn remove_camera_rig(&mut self) {
        if let Some(rigging) = self.pieces.get_mut::<Rigging>() {
            rigging.rig = None;
        }
    }

    /// Makes follow and orbit rigs move in, rather than pass behind a body on one of these layers. The
    /// target's own body never counts. It lasts until it is given `None`, and brings in physics.
    pub fn set_camera_obstacles(&mut self, layers: impl Into<Option<CollisionLayers>>) {
        self.piece(install).obstacles =
            layers.into().map(|layers| (layers, clearance as Clearance));
    }

    /// Turns the rig by these radians, X to the right and Y up, as the look control gives them.
    pub fn turn_camera(&mut self, turn: Vec2) {
        if let Some(rig) = self.camera_rig().filter(|_| turn.is_finite()) {
            rig.turn(turn);
        }
    }
}

/// Every rig is an arm: a camera at a distance from a pivot, facing it.
#[derive(Clone, Copy)]
struct Arm {
    pivot: Vec3,
    yaw: f32,
    pitch: f32,
    length: f32,
}

type Clearance = fn(&mut Context, Ray, f32, CastFilter) -> Option<f32>;

#[derive(Default)]
struct Rigging {
    rig: Option<CameraRig>,
    arm: Option<Arm>,
    /// A pointer, so that a game that does not ask for obstacles holds no physics.
    obstacles: Option<(CollisionLayers, Clearance)>,
    /// Where each pointer that is down was last seen.
    fingers: Vec<(u32, Vec2)>,
}

impl CameraRig {
    fn turn(&mut self, turn: Vec2) {
        let (yaw, pitch, [low, high]) = match self {
            Self::Follow(rig) => (&mut rig.yaw, &mut rig.pitch, [0.0, STEEPEST]),
            Self::Orbit(rig) => (&mut rig.yaw, &mut rig.pitch, rig.pitch_range),
            Self::FirstPerson(rig) => (&mut rig.yaw, &mut rig.pitch, [-STEEPEST, STEEPEST]),
            Self::TopDown(rig) => return rig.yaw = math::wrap_angle(rig.yaw - turn.x),
        };
        *yaw = math::wrap_angle(*yaw - turn.x);
        *pitch = (*pitch - turn.y).max(low).min(high);
    }

    /// Where the arm belongs, with its lag in moving and in turning. `None` once the target is gone.
    fn goal(&self, scene: &Scene, aspect: f32) -> Option<(Arm, f32, f32)> {
        let point = |node: Option<NodeId>, offset: Vec3| match node {
            Some(node) => scene.contains(node).then(|| scene.world_position(node) + offset),
            None => Some(offset),
        };
        Some(match *self {
            Self::Follow(rig) => {
                let ahead = scene.world_transform(rig.target).forward();
                let heading = if rig.behind { math::atan2(-ahead.x, -ahead.z) } else { 0.0 };
                let pivot = point(Some(rig.target), rig.offset)?;
                let length = match scene.camera().projection {
                    Projection::Perspective(angle) if rig.least_width > 0.0 => {
                        rig.distance.max(rig.least_width / (2.0 * math::tan(angle / 2.0) * aspect))
                    }
                    _ => rig.distance,
                };
                let arm = Arm { pivot, yaw: heading + rig.yaw, pitch: rig.pitch, length };
                (arm, rig.lag, if rig.behind { rig.turn_lag } else { rig.lag / 2.0 })
            }
            Self::Orbit(rig) => {
                let pivot = point(rig.target, rig.center)?;
                (
                    Arm { pivot, yaw: rig.yaw, pitch: rig.pitch, length: rig.distance },
                    rig.lag,
                    rig.lag,
                )
            }
            Self::FirstPerson(rig) => {
                let pivot = point(Some(rig.target), rig.offset)?;
                (Arm { pivot, yaw: rig.yaw, pitch: rig.pitch, length: 0.0 }, 0.0, 0.0)
            }
            Self::TopDown(rig) => {
                let mut pivot = point(rig.target, rig.center)?;
                if let Some([low, high]) = rig.limits {
                    let ground = vec2(pivot.x, pivot.z).max(low).min(high);
                    pivot = vec3(ground.x, pivot.y, ground.y);
                }
                let (pitch, length) = (math::PI / 2.0 - rig.tilt, rig.height / math::cos(rig.tilt));
                (Arm { pivot, yaw: rig.yaw, pitch, length }, rig.lag, rig.lag)
            }
        })
    }
}

fn install(cx: &mut Context) -> Rigging {
    cx.scene();
    cx.hooks.system(Piece::CameraRig, priority::CAMERA, |cx| {
        follow_fingers(cx);
        place(cx, cx.dt());
    });
    cx.hooks.clear_level.set(Piece::CameraRig, Context::remove_camera_rig);
    Rigging::default()
}

fn follow_fingers(cx: &mut Context) {
    let dt = cx.dt();
    // A finger that holds a node is moving the node.
    let holder = cx.pieces.get::<Picking>().and_then(|picking| picking.holder());
    let Some(Rigging { rig: Some(rig), fingers, .. }) = cx.pieces.get_mut() else { return };
    let free = || cx.input.pointers().iter().filter(|pointer| Some(pointer.id) != holder);
    let landed = |id| {
        let mut events = cx.input.pointer_events().iter();
        events.find(|event| event.id == id && event.phase == PointerPhase::Down)
    };
    let mut moves = free().filter_map(|now| {
        let known = || fingers.iter().find(|(id, _)| *id == now.id).map(|&(_, before)| before);
        Some((landed(now.id).map(|down| down.position).or_else(known)?, now.position))
    });
    let (drag, pinch) = match (moves.next(), moves.next()) {
        (Some((before, now)), None) => (now - before, 1.0),
        (Some(a), Some(b)) => (Vec2::ZERO, a.0.distance(b.0).max(1.0) / a.1.distance(b.1).max(1.0)),
        _ => (Vec2::ZERO, 1.0),
    };
    drop(moves);
    fingers.clear();
    fingers.extend(free().map(|pointer| (pointer.id, pointer.position)));
    let turn = match rig {
        CameraRig::Orbit(orbit) => {
            let zoom = pinch * math::exp(cx.input.wheel().y * 0.0015);
            if orbit.sensitivity != 0.0 && zoom != 1.0 {
                let [nearest, farthest] = orbit.distance_range;
                orbit.distance = (orbit.distance * zoom).max(nearest).min(farthest);
            }
            if orbit.sensitivity != 0.0 && orbit.distance < orbit.distance_range[1] {
                cx.host.keep_pinch();
            }
            orbit.yaw += orbit.spin * dt;
            if orbit.spin != 0.0 && orbit.yaw.abs() > MOST_SPIN {
                orbit.yaw = math::wrap_angle(orbit.yaw);
            }
            drag * orbit.sensitivity
        }
        CameraRig::FirstPerson(eyes) => drag * eyes.sensitivity,
        CameraRig::Follow(follow) => drag * follow.sensitivity,
        CameraRig::TopDown(_) => return,
    };
    if turn != Vec2::ZERO {
        rig.turn(vec2(turn.x, -turn.y));
    }
}

fn place(cx: &mut Context, dt: f32) {
    let aspect = cx.screen().aspect();
    let Some((rigging, scene)) = cx.pieces.pair::<Rigging, Scene>() else { return };
    let Some((goal, lag, turn_lag)) = rigging.rig.and_then(|rig| rig.goal(scene, aspect)) else {
        return;
    };
    let (moved, turned) = (math::damping(lag, dt), math::damping(turn_lag, dt));
    let mut arm = rigging.arm.map_or(goal, |arm| Arm {
        pivot: arm.pivot.lerp(goal.pivot, moved),
        yaw: math::wrap_angle(arm.yaw + math::wrap_angle(goal.yaw - arm.yaw) * turned),
        pitch: math::lerp(arm.pitch, goal.pitch, turned),
        length: math::lerp(arm.length, goal.length, moved),
    });
    let rotation = Quat::from_euler(EulerRot::YXZ, arm.yaw, -arm.pitch, 0.0);
    let target = match rigging.rig {
        Some(CameraRig::Follow(rig)) => Some(Some(rig.target)),
        Some(CameraRig::Orbit(rig)) => Some(rig.target),
        _ => None,
    };
    if let Some(((layers, clearance), target)) = rigging.obstacles.zip(target) {
        let filter = CastFilter::default().layers(layers).ignore(target);
        // It moves in at once, and eases out again by its lag.
        arm.length = clearance(cx, Ray::new(arm.pivot, rotation * Vec3::Z), arm.length, filter)
            .unwrap_or(arm.length);
    }
    let transform = Transform::at(arm.pivot + rotation * Vec3::Z * arm.length).rotation(rotation);
    if !transform.is_finite() {
        return cx.outbox.warn(
            "a camera rig holds NaN or infinity, and did nothing; look for a division by zero",
        );
    }
    let camera = cx.scene().camera().transform(transform);
    match cx.piece(install).arm.replace(arm) {
        Some(_) => cx.scene().set_camera(camera),
        None => cx.scene().cut_to(camera),
    }
}

/// How long an arm along this ray may be, if something is in its way.
fn clearance(cx: &mut Context, ray: Ray, length: f32, filter: CastFilter) -> Option<f32> {
    /// Metres kept from a surface, so that the near plane does not cut it.
    const MARGIN: f32 = 0.25;
    let hit = cx.physics().cast_ray(ray.origin, ray.direction, length + 4.0 * MARGIN, filter)?;
    let back = MARGIN / hit.normal.dot(-ray.direction).max(0.25);
    (hit.distance > 0.0).then(|| (hit.distance - back).max(0.0).min(length))
}
