//! Someone who walks, runs and jumps.

mod gait;

use crate::assets::Asset;
use crate::collections::{Digest, SideList};
use crate::error::Result;
use crate::game::Piece;
use crate::game::{Context, priority};
use crate::math::{Quat, Transform, Vec2, Vec3, vec3};
use crate::physics::{Body, Collider, CollisionLayers, Mover, bounds_of, is_sane};
use crate::scene::NodeId;
use gait::Walker;

options! {
    /// How a [`Character`] is built and how it moves.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct CharacterOptions {
        /// Metres from its feet to the top of its head. With none, that of its meshes, or else 1.8.
        height: Option<f32> = None => into,
        /// Metres from its middle to its side. With none, it follows from its meshes, or else is 0.4.
        radius: Option<f32> = None => into,
        /// Metres per second, with the stick all the way over.
        speed: f32 = 6.0,
        /// Metres per second squared, on the ground. It stops and turns back half as fast again.
        acceleration: f32 = 45.0,
        /// The share of that acceleration that it has in the air.
        air_control: f32 = 0.5,
        /// Radians per second at which it turns to face its way. With 0 it never turns by itself.
        turn_speed: f32 = 14.0,
        /// Metres that a jump lifts it.
        jump_height: f32 = 1.6,
        /// How many more jumps it has before it lands: 1 for a double jump.
        air_jumps: u32 = 0,
        /// Metres per second squared while it rises. It falls half as fast again.
        gravity: f32 = 26.0,
        /// Seconds after it walks off an edge in which it can still jump.
        coyote_time: f32 = 0.12,
        /// Seconds before it lands in which a press of jump is remembered.
        jump_buffer: f32 = 0.15,
        /// Metres of the tallest step that it walks up, at most half of its height.
        step_height: f32 = 0.35,
        /// Radians of the steepest slope that it stands on. It slides down any steeper.
        max_slope: f32 = 0.87,
        /// Kilograms, for pushing and weighing down dynamic bodies.
        mass: f32 = 70.0,
        /// The layers that it is on.
        layers: CollisionLayers = CollisionLayers::DEFAULT,
        /// The layers that it meets.
        collides_with: CollisionLayers = CollisionLayers::ALL,
    }
}

/// What a [`Character`] is doing, as of its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CharacterState {
    /// Where its feet are.
    pub position: Vec3,
    /// Metres per second, apart from any platform that carries it.
    pub velocity: Vec3,
    /// The level part of that: metres per second over the ground.
    pub speed: f32,
    /// The level unit vector that it faces.
    pub facing: Vec3,
    /// Whether it stands on something.
    pub grounded: bool,
    /// What it stands on.
    pub ground: Option<NodeId>,
    /// A unit vector out of the ground; straight up while it is in the air.
    pub ground_normal: Vec3,
    /// Whether it has just jumped. True for one step.
    pub jumped: bool,
    /// Whether it has just landed. True for one step.
    pub landed: bool,
    /// Metres per second at which it last landed.
    pub landing_speed: f32,
}

/// A capsule that climbs slopes and steps, rides platforms, pushes things and jumps. It goes with its node.
///
/// It moves right after [`Game::step`](crate::Game::step), so that input shows in the same frame.
/// Steering lasts for one step: left alone, it comes to a stop.
///
/// ```
/// use crescent::prelude::*;
///
/// fn step(cx: &mut Context, hero: Character) {
///     let (stick, jump) = (cx.input().stick(), cx.input().pressed("jump"));
///     hero.steer(cx, stick, jump);
///     if hero.state(cx).position.y < -20.0 {
///         hero.teleport(cx, Vec3::ZERO);
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Character {
    node: NodeId,
    model: NodeId,
}

#[derive(Default)]
struct Characters(SideList<NodeId, Walker>);

/// Adds a model under a new node, and gives both. Models face +Z, and everything else −Z.
pub(super) fn spawn_facing_forward(cx: &mut Context, model: Asset) -> Result<(NodeId, NodeId)> {
    let scene = cx.scene();
    let model = scene
        .spawn_model(model, Transform::IDENTITY.rotation(Quat::from_xyzw(0.0, 1.0, 0.0, 0.0)))?;
    let node = scene.spawn_empty(Vec3::ZERO);
    scene.set_parent(model, node);
    Ok((node, model))
}

impl Character {
    /// Adds a model as a character at the origin, fitted to its size, with the default options.
    pub fn spawn(cx: &mut Context, model: Asset) -> Result<Self> {
        let (node, model) = spawn_facing_forward(cx, model)?;
        Ok(Self { model, ..Self::new(cx, node, CharacterOptions::default()) })
    }

    /// Makes a character of a node whose front is its −Z, where it stands. Its feet are at the
    /// bottom of its meshes, or at its origin if it has none.
    pub fn new(cx: &mut Context, node: NodeId, options: CharacterOptions) -> Self {
        let character = Self { node, model: node };
        character.build(cx, "Character::new", options);
        character
    }

    /// The node that moves and turns: what a camera follows, and what contacts name.
    pub fn node(self) -> NodeId {
        self.node
    }

    /// The node to animate or squash: the model below [`Character::node`], or else that node itself.
    pub fn model(self) -> NodeId {
        self.model
    }

    /// Runs the way that the stick points on the screen, as the camera sees it, and jumps on `jump`.
    pub fn steer(self, cx: &mut Context, stick: Vec2, jump: bool) {
        let right = cx.scene().camera().transform.right().with_y(0.0).normalize_or(Vec3::X);
        let direction = right * stick.x + Vec3::Y.cross(right) * stick.y;
        self.edit(cx, "Character::steer", direction, |walker| {
            walker.wish.direction = direction.clamp_length_max(1.0);
            walker.wish.jump |= jump;
        });
    }

    /// Runs along a direction in the world. A length of 1 or more is full speed.
    pub fn walk(self, cx: &mut Context, direction: Vec3) {
        self.edit(cx, "Character::walk", direction, |walker| {
            walker.wish.direction = direction.with_y(0.0).clamp_length_max(1.0)
        });
    }

    /// Turns toward a direction in the world in this step, whichever way it runs.
    pub fn face(self, cx: &mut Context, direction: Vec3) {
        self.edit(cx, "Character::face", direction, |walker| {
            walker.wish.facing = direction.with_y(0.0)
        });
    }

    /// Jumps now, or as soon as it can within the jump buffer.
    pub fn jump(self, cx: &mut Context) {
        self.edit(cx, "Character::jump", Vec3::ZERO, |walker| walker.wish.jump = true);
    }

    /// Ends the rise of a jump early. Call it when the button is let go, for short hops.
    pub fn cut_jump(self, cx: &mut Context) {
        self.edit(cx, "Character::cut_jump", Vec3::ZERO, |walker| walker.wish.cut = true);
    }

    /// Throws it at these metres per second, as a spring or a blow does.
    pub fn launch(self, cx: &mut Context, velocity: Vec3) {
        self.edit(cx, "Character::launch", velocity, |walker| walker.launch(velocity));
    }

    /// Puts its feet somewhere at once, at rest.
    pub fn teleport(self, cx: &mut Context, position: Vec3) {
        let to = self.edit(cx, "Character::teleport", position, |walker| walker.place(position));
        if let Some(to) = to {
            cx.physics().teleport(self.node, to);
        }
    }

    /// What it is doing. All zero once its node is gone.
    pub fn state(self, cx: &Context) -> CharacterState {
        self.walker(cx).map(|walker| walker.state).unwrap_or_default()
    }

    /// Its options.
    pub fn options(self, cx: &Context) -> CharacterOptions {
        self.walker(cx).map(|walker| walker.options).unwrap_or_default()
    }

    /// Changes its options, as for a sprint, a crouch or a power-up. It keeps its joints and contacts.
    pub fn set_options(self, cx: &mut Context, options: CharacterOptions) {
        self.build(cx, "Character::set_options", options);
    }

    fn walker(self, cx: &Context) -> Option<&Walker> {
        cx.pieces.get::<Characters>()?.0.get(self.node)
    }

    fn edit<T>(
        self,
        cx: &mut Context,
        call: &str,
        given: Vec3,
        change: impl FnOnce(&mut Walker) -> T,
    ) -> Option<T> {
        if !cx.physics().admits_call(call, self.node, &given.to_array()) {
            return None;
        }
        cx.piece(install).0.get_mut(self.node).map(change)
    }

    fn build(self, cx: &mut Context, call: &str, mut options: CharacterOptions) {
        if !options.is_sound() {
            cx.physics().refuse(call, Some(self.node), "a character's options must be numbers from 0 up, and its height, radius and mass above 0; it keeps those that it had, or else the defaults");
            options = self.options(cx);
        }
        let known = self.walker(cx).map(|walker| (walker.options, walker.mover, walker.sole));
        let placed = cx.scene().world_transform(self.node);
        let shape = |of: CharacterOptions| (of.height, of.radius, of.layers, of.collides_with);
        let (radius, height, sole) = match known {
            Some((old, mover, sole)) if shape(old) == shape(options) => {
                (mover.radius, mover.height, sole)
            }
            _ => {
                let (radius, height, sole) =
                    options.fit(bounds_of(cx.scene(), self.node, placed.scale));
                let collider =
                    Collider::capsule(radius, height).at(vec3(0.0, sole + height / 2.0, 0.0));
                let body = Body::kinematic(collider)
                    .layers(options.layers)
                    .collides_with(options.collides_with);
                let body = body.can_sleep(false);
                let built = match known {
                    Some(_) => cx.physics().refit(call, self.node, &body),
                    None => cx.physics().add_unscaled(call, self.node, &body),
                };
                if !built {
                    return;
                }
                (radius, height, sole)
            }
        };
        let mover = Mover {
            node: self.node,
            radius,
            height,
            step_height: options.step_height.min(height / 2.0),
            least_upright: crate::math::cos(options.max_slope.min(1.4)),
            mass: options.mass,
        };
        let walkers = &mut cx.piece(install).0;
        match walkers.get_mut(self.node) {
            Some(walker) => (walker.options, walker.mover, walker.sole) = (options, mover, sole),
            None => walkers.push(self.node, Walker::new(options, mover, sole, placed)),
        }
    }
}

impl CharacterOptions {
    fn is_sound(&self) -> bool {
        let sizes = [self.height.unwrap_or(1.0), self.radius.unwrap_or(1.0), self.mass];
        let amounts = [
            self.speed,
            self.acceleration,
            self.air_control,
            self.turn_speed,
            self.jump_height,
            self.gravity,
            self.coyote_time,
            self.jump_buffer,
            self.step_height,
            self.max_slope,
        ];
        is_sane(&sizes)
            && is_sane(&amounts)
            && sizes.iter().all(|size| *size > 0.0)
            && amounts.iter().all(|amount| *amount >= 0.0)
    }

    /// The radius, the height, and how far the feet are above the node's origin.
    fn fit(&self, bounds: Option<(Vec3, Vec3)>) -> (f32, f32, f32) {
        let bounds = bounds.filter(|(min, max)| max.y - min.y > 0.01);
        let (min, max) = bounds.unwrap_or((vec3(-0.4, 0.0, -0.4), vec3(0.4, 1.8, 0.4)));
        let (size, height) = (max - min, self.height.unwrap_or(max.y - min.y));
        // The narrower way, since a model's arms are often spread.
        let radius = self.radius.unwrap_or((size.x.min(size.z) / 2.0).max(0.2 * height));
        (radius.min(height / 2.0), height, min.y)
    }
}

fn install(cx: &mut Context) -> Characters {
    // Also in a pause, so that a jump is reported once and steering does not linger.
    cx.hooks.constant_system(Piece::Characters, priority::CHARACTERS, step);
    cx.hooks.clear_level.set(Piece::Characters, |cx| cx.piece(install).0.clear());
    cx.hooks.add_to_hash(|cx, digest: &mut Digest| {
        let walkers =
            cx.pieces.get::<Characters>().into_iter().flat_map(|characters| characters.0.iter());
        walkers.for_each(|walker| digest.floats(&walker.state.velocity.to_array()));
    });
    Characters::default()
}

fn step(cx: &mut Context) {
    let (dt, mut walkers) = (cx.dt(), std::mem::take(&mut cx.piece(install).0));
    let mut physics = cx.physics();
    physics.follow_nodes(dt == 0.0);
    walkers.retain(|walker| physics.contains(walker.mover.node));
    walkers.iter_mut().for_each(|walker| walker.step(&mut physics, dt));
    cx.piece(install).0 = walkers;
}
