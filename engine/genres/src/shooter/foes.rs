//! Enemies in play: arriving, moving, keeping apart, and how they are posed.

use super::attacks::Act;
use super::field::{heading, lift, turned, within};
use super::fighter::HURT_RADIUS;
use super::{Enemy, Movement, Shooter, cues};
use crate::art::Creature;
use crate::common::Models;
use crescent::prelude::*;

/// Seconds for which a portal warns of an enemy.
pub const ARRIVAL: f32 = 0.9;

#[derive(Default)]
pub struct Foe {
    pub id: u32,
    pub kind: usize,
    pub at: Vec2,
    pub radius: f32,
    pub velocity: Vec2,
    /// Knock-back, which dies away.
    pub push: Vec2,
    pub facing: Vec2,
    pub health: f32,
    pub full_health: f32,
    pub phase: usize,
    pub act: Act,
    /// Seconds left of its act.
    pub left: f32,
    /// Attacks made in this phase.
    pub attacks: usize,
    /// The way and the place of its attack.
    pub aim: Vec2,
    pub target: Vec2,
    /// Which way it circles: 1 or −1.
    pub side: f32,
    pub rammed_by: u32,
    /// It blew itself up, and so scores nothing.
    pub spent: bool,
    pub age: f32,
    pub height: f32,
    /// From 1 when it is hit down to 0.
    pub flinch: f32,
    pub runs: Option<bool>,
    pub node: NodeId,
    /// The warning on the floor, and the part of it that fills up.
    pub mark: Option<[NodeId; 2]>,
}

impl Foe {
    /// Whether it can hit and be hit.
    pub fn is_solid(&self) -> bool {
        self.health > 0.0 && !matches!(self.act, Act::Arriving | Act::Leaping { .. })
    }

    pub fn enter(&mut self, cx: &mut Context, act: Act, seconds: f32) {
        self.act = act;
        self.left = seconds;
        if !matches!(act, Act::Leaping { .. }) {
            self.height = 0.0;
            self.mark.take().into_iter().flatten().for_each(|node| cx.scene().despawn(node));
        }
    }

    pub fn pose(&mut self, cx: &mut Context, enemy: &Enemy) {
        let dt = cx.dt();
        self.age += dt;
        self.flinch = (self.flinch - dt * 6.0).max(0.0);
        let runs = !within(self.velocity, Vec2::ZERO, 0.3);
        if self.runs.replace(runs) != Some(runs) {
            Models::play_clip(
                cx,
                self.node,
                if runs { &["run", "walk", "fly"] } else { &["idle"] },
            );
        }
        let vigour = if runs { 1.0 } else { 0.35 };
        let beat = math::sin(self.age * 7.0 / self.radius.sqrt() + self.id as f32) * vigour;
        let (hop, mut stretch, mut roll) = match enemy.look {
            Creature::Slime | Creature::Frog => (beat.max(0.0) * 0.3, beat * 0.15, 0.0),
            Creature::Bat => (beat * 0.12, beat * 0.2, self.side * 0.2),
            Creature::Eye => (beat * 0.1, 0.0, beat * 0.05),
            _ => (beat.abs() * 0.08, beat * 0.025, beat * 0.1),
        };
        let mut size = Ease::OutBack.at(self.age * 3.5).max(0.01) * (1.0 + self.flinch * 0.1);
        match self.act {
            Act::Warning => {
                stretch = -0.16;
                roll = math::sin(self.age * 45.0) * 0.09;
                size *= 1.12;
            }
            Act::Dazed => roll = math::sin(self.age * 9.0) * 0.3,
            Act::Leaping { .. } => stretch = 0.2,
            _ => stretch -= self.flinch * 0.12,
        }
        let pose = Transform::at(lift(self.at, self.height + hop))
            .rotation(heading(self.facing) * Quat::from_rotation_z(roll))
            .scale(
                vec3(1.0 - stretch * 0.6, 1.0 + stretch, 1.0 - stretch * 0.6)
                    * size
                    * self.radius
                    * 2.1,
            );
        cx.scene().set_transform(self.node, pose);
    }
}

impl Shooter {
    /// It shows once its portal has opened.
    pub(super) fn add_foe(&mut self, cx: &mut Context, kind: usize, at: Vec2) -> &mut Foe {
        let enemy = &self.config.enemies[kind];
        let at = self.field.free(self.field.inside(at, enemy.radius), enemy.radius);
        let laps = self.wave().saturating_sub(1) / self.config.waves.len() as u32;
        let health = enemy.health * (1.0 + 2.0 * laps as f32);
        let node = self.look.enemy(cx, enemy, at);
        cx.scene().set_visible(node, false);
        self.round.arrivals += 1;
        let index = self.round.foes.len();
        self.round.foes.push(Foe {
            id: self.round.arrivals,
            kind,
            at,
            radius: enemy.radius,
            facing: Vec2::Y,
            health,
            full_health: health,
            left: ARRIVAL,
            side: if cx.random().chance(0.5) { 1.0 } else { -1.0 },
            node,
            mark: Some(self.look.portal(cx, at, enemy.radius + 0.35, enemy.color)),
            ..Foe::default()
        });
        &mut self.round.foes[index]
    }

    pub(super) fn step_foes(&mut self, cx: &mut Context) {
        let (config, dt) = (self.config.clone(), cx.dt());
        let fade = 1.0 - math::damping(0.08, dt);
        self.keep_apart();
        for index in 0..self.round.foes.len() {
            let foe = &mut self.round.foes[index];
            let enemy = &config.enemies[foe.kind];
            foe.left -= dt;
            if matches!(foe.act, Act::Arriving) {
                self.arrive(cx, index, enemy);
                continue;
            }
            self.act(cx, index, enemy);
            let foe = &mut self.round.foes[index];
            foe.at += (foe.velocity + foe.push) * dt;
            foe.push *= fade;
            if foe.is_solid() {
                self.collide(cx, index, enemy);
            }
            self.round.foes[index].pose(cx, enemy);
        }
    }

    fn arrive(&mut self, cx: &mut Context, index: usize, enemy: &Enemy) {
        let foe = &mut self.round.foes[index];
        if let Some([_, fill]) = foe.mark.filter(|_| foe.left > 0.0) {
            let grown = (foe.radius + 0.35) * (1.0 - foe.left / ARRIVAL);
            return cx.scene().set_scale(fill, Vec3::splat(grown.max(0.01)));
        }
        let rest = cx.random().range(0.5..1.4);
        foe.enter(cx, Act::Moving, rest);
        cx.scene().set_visible(foe.node, true);
        self.look.ring(cx, foe.at, foe.radius * 2.0, enemy.color);
        if enemy.boss {
            cx.feel().shake(0.7);
            self.sounds.play(cx, cues::BOSS);
        }
    }

    /// Between attacks.
    pub(super) fn wander(&mut self, index: usize, enemy: &Enemy, dt: f32) {
        let foe = &mut self.round.foes[index];
        let phase = enemy.phase(foe.phase);
        let offset = self.hero.at - foe.at;
        let (toward, spare) = (offset.normalize_or(Vec2::Y), offset.length() - enemy.distance);
        let across = toward.perp() * foe.side;
        let mut way = match phase.and_then(|phase| phase.movement).unwrap_or(enemy.movement) {
            Movement::Still => Vec2::ZERO,
            _ if self.hero.health == 0 => across * 0.4,
            Movement::Chase => toward,
            _ if !self.field.is_clear(foe.at, self.hero.at) => toward,
            Movement::Weave => (toward + across * math::sin(foe.age * PI) * 1.3).normalize(),
            Movement::KeepAway => toward * spare.clamp(-0.8, 1.0) + across * 0.35,
            Movement::Orbit => (toward * spare.clamp(-1.5, 1.5) + across).normalize(),
        };
        let (beyond, out) = self.field.outside(foe.at);
        if beyond + foe.radius > -0.05 && across.dot(out) > 0.3 {
            foe.side = -foe.side;
        }
        if !enemy.smashes_cover() {
            way = self.field.steer(foe.at, foe.radius, way);
        }
        let speed = phase.and_then(|phase| phase.speed).unwrap_or(enemy.speed);
        foe.velocity = foe.velocity.lerp(way * speed, (dt * 7.0).min(1.0));
        foe.facing = turned(foe.facing, toward, 6.0 * dt);
    }

    fn collide(&mut self, cx: &mut Context, index: usize, enemy: &Enemy) {
        let foe = &mut self.round.foes[index];
        if enemy.smashes_cover() {
            for solid in &mut self.field.solids {
                if solid.standing && solid.hitbox.overlaps(Circle::new(foe.at, foe.radius + 0.1)) {
                    solid.standing = false;
                    cx.scene().set_visible(solid.node, false);
                    self.look.splat(cx, solid.center, 1.0, self.config.palette.stone);
                    self.sounds.play(cx, cues::BLAST);
                    cx.feel().shake(0.3);
                }
            }
        }
        let free = self.field.free(foe.at, foe.radius);
        let blocked = (free - foe.at).normalize_or_zero().dot(foe.aim) < -0.6;
        foe.at = free;
        if blocked && matches!(foe.act, Act::Charging) {
            foe.push = foe.aim * -4.0;
            foe.velocity = Vec2::ZERO;
            foe.enter(cx, Act::Dazed, 1.2);
            self.look.hit(cx, free + foe.aim * foe.radius, Color::WHITE);
            cx.feel().shake(foe.radius * 0.3);
        }
        if within(free, self.hero.at, foe.radius + HURT_RADIUS) {
            self.hurt_hero(cx, enemy.damage, free);
        }
    }

    /// The smaller of two gives way the more.
    pub(super) fn keep_apart(&mut self) {
        let mut rest = &mut self.round.foes[..];
        while let [first, others @ ..] = rest {
            for other in &mut *others {
                let reach = first.radius + other.radius;
                if within(first.at, other.at, reach) && first.is_solid() && other.is_solid() {
                    let offset = other.at - first.at;
                    let shove =
                        offset.normalize_or(Vec2::X) * (reach - offset.length()).min(0.5) * 0.3;
                    let share = Ease::InOut.at(first.radius / reach);
                    other.at += shove * share;
                    first.at -= shove * (1.0 - share);
                }
            }
            rest = others;
        }
    }
}
