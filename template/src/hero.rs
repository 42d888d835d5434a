//! The character that the player steers.

use crate::level::{self, Level};
use crate::{art, maps};
use crescent::prelude::*;

/// Metres per second, upward, off the mushroom.
const BOUNCE: f32 = 21.0;
/// The same, upward and away from a crab.
const PINCH: f32 = 13.0;

pub struct Hero {
    character: Character,
    /// The last island that it stood on, which is where it comes back after a swim.
    checkpoint: Vec3,
    /// What swings as it runs: left foot, right foot, left hand, right hand. Empty for a model.
    limbs: Vec<(NodeId, Vec3)>,
    /// Radians through its stride.
    stride: f32,
}

impl Hero {
    /// Put a `hero.glb` in `assets/` to play as your own model.
    pub fn spawn(cx: &mut Context) -> Result<Self> {
        let (character, limbs) = match cx.assets().find("hero.glb") {
            Ok(model) => (Character::spawn(cx, model)?, Vec::new()),
            Err(_) => build_rabbit(cx),
        };
        character.teleport(cx, level::HOME);
        cx.scene().set_name(character.node(), "hero");
        Ok(Self { character, checkpoint: level::HOME, limbs, stride: 0.0 })
    }

    pub fn node(&self) -> NodeId {
        self.character.node()
    }

    pub fn step(&mut self, cx: &mut Context, level: &Level) {
        let (stick, jump) = (cx.input().stick(), cx.input().pressed("jump"));
        self.character.steer(cx, stick, jump);

        let state = self.character.state(cx);
        if state.jumped {
            cx.audio().play(Sound::Jump);
            cx.feel().squash(self.character.model(), -0.2);
        }
        if state.landed && state.landing_speed > 4.0 {
            cx.audio().play(Sound::Land);
            cx.feel().squash(self.character.model(), 0.25);
        }
        if state.grounded {
            self.checkpoint = level.landing_place(state.position).unwrap_or(self.checkpoint);
        }
        if state.position.y < maps::SEA - 1.5 {
            cx.audio().play(Sound::Whoosh);
            self.character.teleport(cx, self.checkpoint);
        }
        if let Some(crab) = level.crab_at(cx.scene(), state.position) {
            let away = (state.position - crab).with_y(0.0).normalize_or(Vec3::Z);
            self.character.launch(cx, (away + Vec3::Y) * PINCH);
            cx.audio().play(Sound::Hit);
            cx.feel().shake(0.2);
        }
        self.swing_limbs(cx, state);
        self.play_clip(cx, state);
        cx.report("x", state.position.x);
        cx.report("y", state.position.y);
        cx.report("z", state.position.z);
    }

    pub fn bounce(&self, cx: &mut Context) {
        self.character.launch(cx, Vec3::Y * BOUNCE);
        cx.audio().play(Sound::PowerUp);
    }

    pub fn go_home(&mut self, cx: &mut Context) {
        self.checkpoint = level::HOME;
        self.character.teleport(cx, level::HOME);
    }

    /// A model plays its own clips by these names, if it has them.
    fn play_clip(&self, cx: &mut Context, state: CharacterState) {
        let clip = match (state.grounded, state.speed > 0.5) {
            (false, _) => "jump",
            (true, true) => "walk",
            (true, false) => "idle",
        };
        if self.limbs.is_empty() && cx.animation().duration(self.character.model(), clip).is_some()
        {
            cx.animation().play(self.character.model(), clip);
        }
    }

    fn swing_limbs(&mut self, cx: &mut Context, state: CharacterState) {
        self.stride += state.speed * 2.6 * cx.dt();
        let reach = (state.speed / 6.0).min(1.0);
        for (&(limb, rest), side) in self.limbs.iter().zip([1.0, -1.0, -1.0, 1.0]) {
            let (forward, up) = math::sin_cos(self.stride);
            let swing = vec3(0.0, (up * side).max(0.0) * 0.14, forward * side * 0.26) * reach;
            let offset =
                if state.grounded { swing } else { vec3(rest.x * 0.2, rest.y * 0.5, side * 0.12) };
            cx.scene().set_position(limb, rest + offset);
        }
    }
}

fn build_rabbit(cx: &mut Context) -> (Character, Vec<(NodeId, Vec3)>) {
    let scene = cx.scene();
    let fur = scene.add_material(Material::default().roughness(0.6));
    let [body, foot, hand] =
        [art::rabbit(), art::foot(), art::hand()].map(|mesh| scene.add_mesh(mesh));
    let rabbit = scene.spawn(body, fur, Vec3::ZERO);
    let places = [(foot, -0.2, 0.1), (foot, 0.2, 0.1), (hand, -0.47, 0.58), (hand, 0.47, 0.58)];
    let limbs = places.map(|(mesh, x, y)| {
        let rest = vec3(x, y, -0.05);
        let limb = scene.spawn(mesh, fur, rest);
        scene.set_parent(limb, rabbit);
        (limb, rest)
    });
    let options = CharacterOptions::default().height(1.5).radius(0.42);
    (Character::new(cx, rabbit, options), limbs.into())
}
