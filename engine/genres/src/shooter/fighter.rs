//! The hero in play: running, dashing, aiming and firing.

use super::controls::Orders;
use super::field::{heading, lift, turned, within};
use super::look::Look;
use super::{Shooter, ShooterConfig, UpgradeEffect, cues};
use crate::common::Models;
use crescent::STEP;
use crescent::prelude::*;

pub const RADIUS: f32 = 0.45;
/// Less than the body, so that a near miss is a miss.
pub const HURT_RADIUS: f32 = 0.3;
const DASH_SECONDS: f32 = 0.2;
/// The cosine of the angle within which a stick's aim snaps to an enemy.
const ASSIST: f32 = 0.96;
/// Metres within which aim is helped: about what every screen shows.
const SIGHT: f32 = 7.5;
/// Metres a second that no number of upgrades passes, so that no step crosses cover.
const TOP_SPEED: f32 = 24.0;

/// Times are seconds left.
#[derive(Default)]
pub struct Fighter {
    pub at: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    pub health: u32,
    pub full_health: u32,
    pub own_weapon: usize,
    pub loan: usize,
    pub loan_left: f32,
    pub shield_left: f32,
    pub frenzy_left: f32,
    /// Just after a hit, nothing else hurts.
    pub grace_left: f32,
    dash_left: f32,
    /// From 0 just after a dash to 1 when the next is ready.
    pub dash_charge: f32,
    pub dashes: u32,
    /// A press that comes a little early, or in a hit-stop, still counts.
    wish_left: f32,
    reload_left: f32,
    /// Times that each of the config's upgrades has been chosen.
    pub taken: Vec<u32>,
    /// The sum of their amounts, by effect.
    pub boosts: [u32; UpgradeEffect::Magnet as usize + 1],
    recoil: f32,
    stride: f32,
    runs: Option<bool>,
    pub node: NodeId,
    ring: NodeId,
    bubble: NodeId,
    /// The weapon that is shown in the hand.
    gun: Option<(usize, NodeId)>,
    exhaust: EmitterId,
}

impl Fighter {
    pub fn new(cx: &mut Context, config: &ShooterConfig, look: &mut Look) -> Self {
        let [node, ring, bubble] = look.hero(cx, &config.hero);
        let exhaust = cx.effects().emit(look.exhaust(config.hero.color), vec3(0.0, 0.45, 0.3));
        cx.effects().attach(exhaust, node);
        Self {
            facing: Vec2::Y,
            health: config.hero.health,
            full_health: config.hero.health,
            own_weapon: config.weapon_named(config.hero.weapon.as_deref()),
            dash_charge: 1.0,
            taken: vec![0; config.upgrades.len()],
            node,
            ring,
            bubble,
            exhaust,
            ..Self::default()
        }
    }

    pub fn gain(&mut self, effect: UpgradeEffect, amount: u32) {
        self.boosts[effect as usize] += amount;
        if effect == UpgradeEffect::Health {
            self.full_health += amount;
            self.health = self.full_health;
        }
    }

    pub fn boost(&self, effect: UpgradeEffect) -> u32 {
        self.boosts[effect as usize]
    }

    /// For effects that are in per cent.
    pub fn factor(&self, effect: UpgradeEffect) -> f32 {
        1.0 + self.boost(effect) as f32 / 100.0
    }

    pub fn weapon(&self) -> usize {
        if self.loan_left > 0.0 { self.loan } else { self.own_weapon }
    }

    pub fn is_safe(&self) -> bool {
        self.dash_left > 0.0 || self.grace_left > 0.0 || self.shield_left > 0.0
    }
}

impl Shooter {
    pub(super) fn step_hero(&mut self, cx: &mut Context, orders: Orders) {
        let (dt, hero) = (cx.dt(), &mut self.hero);
        hero.wish_left = if orders.dash { 0.2 } else { hero.wish_left - STEP };
        if dt == 0.0 || hero.health == 0 {
            return;
        }
        // What a pickup gave keeps between waves.
        let lasting = if self.round.foes.is_empty() { 0.0 } else { dt };
        for left in [&mut hero.loan_left, &mut hero.shield_left, &mut hero.frenzy_left] {
            *left = (*left - lasting).max(0.0);
        }
        hero.grace_left -= dt;
        self.run(cx, orders);
        let aim = self.choose_aim(orders).filter(|_| self.menus.is_playing());
        let hero = &mut self.hero;
        let wanted = aim.or(orders.walk.try_normalize()).unwrap_or(hero.facing);
        hero.facing = turned(hero.facing, wanted, 22.0 * dt).normalize_or(Vec2::Y);
        hero.reload_left = (hero.reload_left - dt).max(-dt);
        if let Some(aim) = aim.filter(|_| hero.reload_left <= 0.0) {
            let frenzy = if hero.frenzy_left > 0.0 { 2.0 } else { 1.0 };
            let rate = self.config.weapons[hero.weapon()].rate * hero.factor(UpgradeEffect::Rate);
            hero.reload_left += 1.0 / (rate * frenzy);
            hero.recoil = 1.0;
            let (weapon, at) = (hero.weapon(), hero.at);
            self.fire(cx, weapon, at, aim, None);
        }
        self.pose_hero(cx);
    }

    fn run(&mut self, cx: &mut Context, orders: Orders) {
        let (dt, hero, settings) = (cx.dt(), &mut self.hero, &self.config.hero);
        let charge = dt * hero.factor(UpgradeEffect::Dash) / settings.dash_rest;
        hero.dash_charge = (hero.dash_charge + charge).min(1.0);
        let speed = (settings.speed * hero.factor(UpgradeEffect::Speed)).min(TOP_SPEED);
        if hero.wish_left > 0.0 && hero.dash_charge >= 1.0 {
            let way = orders.walk.normalize_or(hero.facing);
            hero.velocity = way * settings.dash_distance / DASH_SECONDS;
            hero.dash_left = DASH_SECONDS;
            hero.dash_charge = 0.0;
            hero.wish_left = 0.0;
            hero.dashes += 1;
            self.sounds.play(cx, cues::DASH);
            self.look.ring(cx, hero.at, 1.2, settings.color);
            self.menus.retire_hint(cx);
        } else if hero.dash_left > dt * 1.5 {
            hero.dash_left -= dt;
        } else if hero.dash_left > 0.0 {
            (hero.dash_left, hero.velocity) = (0.0, hero.velocity.clamp_length_max(speed));
        } else {
            hero.velocity = hero.velocity.lerp(orders.walk * speed, math::damping(0.04, dt));
        }
        hero.at = self.field.free(hero.at + hero.velocity * dt, RADIUS);
        if hero.dash_left > 0.0 && hero.boost(UpgradeEffect::Ram) > 0 {
            self.ram(cx);
        }
    }

    fn ram(&mut self, cx: &mut Context) {
        let Fighter { at, dashes, .. } = self.hero;
        for index in 0..self.round.foes.len() {
            let foe = &mut self.round.foes[index];
            if foe.is_solid() && foe.rammed_by != dashes && within(at, foe.at, foe.radius + 1.0) {
                foe.rammed_by = dashes;
                let push = (foe.at - at).normalize_or_zero() * 10.0;
                self.strike(cx, index, self.hero.boost(UpgradeEffect::Ram) as f32, push);
            }
        }
    }

    fn choose_aim(&self, orders: Orders) -> Option<Vec2> {
        if orders.aim.map_or(!self.aims_itself(), |_| orders.by_pointer) {
            return orders.aim;
        }
        let (at, weapon) = (self.hero.at, &self.config.weapons[self.hero.weapon()]);
        let (mut aim, mut nearest) = (orders.aim, weapon.range.min(SIGHT));
        for foe in self.round.foes.iter().filter(|foe| foe.is_solid()) {
            if !within(at, foe.at, nearest + foe.radius) {
                continue;
            }
            let distance = at.distance(foe.at);
            let lead = foe.velocity * (0.6 * distance / weapon.speed).min(0.4);
            let way = (foe.at + lead - at).normalize_or(Vec2::Y);
            if orders.aim.is_none_or(|aim| aim.dot(way) > ASSIST) && self.field.is_clear(at, foe.at)
            {
                aim = Some(way);
                nearest = distance - foe.radius;
            }
        }
        aim
    }

    pub(super) fn pose_hero(&mut self, cx: &mut Context) {
        let (dt, time, hero) = (cx.dt(), cx.wave_time(), &mut self.hero);
        if hero.gun.is_none_or(|(weapon, _)| weapon != hero.weapon()) {
            hero.gun.iter().for_each(|(_, node)| cx.scene().despawn(*node));
            let node = self.look.gun(cx, &self.config.weapons[hero.weapon()]);
            cx.scene().set_parent(node, hero.node);
            hero.gun = Some((hero.weapon(), node));
        }
        let pace = (hero.velocity.length() / self.config.hero.speed).min(2.0);
        let runs = pace > 0.2;
        if hero.runs.replace(runs) != Some(runs) {
            Models::play_clip(cx, hero.node, if runs { &["run", "walk"] } else { &["idle"] });
        }
        let emission = if hero.dash_left > 0.0 { 8.0 } else { pace * 0.5 };
        cx.effects().set_emission(hero.exhaust, emission);
        hero.stride += dt * (3.0 + 12.0 * pace);
        hero.recoil *= 1.0 - math::damping(0.04, dt);
        let sway = math::sin(hero.stride);
        let lean = Quat::from_scaled_axis(
            lift(-hero.velocity.normalize_or_zero().perp(), 0.0) * pace * 0.16,
        );
        let turn = lean * heading(hero.facing) * Quat::from_rotation_z(sway * pace * 0.08);
        let pose = Transform::at(lift(hero.at, sway.abs() * pace * 0.12)).rotation(turn);
        let scene = cx.scene();
        scene.set_transform(hero.node, pose.scale(vec3(1.0, 1.0 + sway * 0.02, 1.0) * 1.15));
        let blinks = hero.grace_left > 0.0 && (hero.grace_left * 6.0).fract() < 0.5;
        scene.set_tint(hero.node, if blinks { Color::hex(0xff7b8a) } else { Color::WHITE });
        scene.set_transform(
            hero.ring,
            Transform::at(lift(hero.at, 0.06)).rotation(heading(hero.facing)),
        );
        let fading = hero.shield_left < 1.5 && (time * 5.0).fract() < 0.4;
        scene.set_visible(hero.bubble, hero.shield_left > 0.0 && !fading);
        scene.set_position(hero.bubble, lift(hero.at, 0.85));
        if let Some((_, gun)) = hero.gun {
            scene.set_position(gun, vec3(0.34, 0.62, -0.3 + hero.recoil * 0.2));
        }
    }

    /// With every upgrade, where they fell.
    pub(super) fn revive_hero(&mut self, cx: &mut Context) {
        /// Seconds in which to get clear of the crowd.
        const SHIELD: f32 = 3.0;
        let fresh = Fighter::new(cx, &self.config, &mut self.look);
        let Fighter { at, full_health, own_weapon, taken, boosts, .. } =
            std::mem::take(&mut self.hero);
        let health = full_health;
        self.hero = Fighter {
            at,
            health,
            full_health,
            own_weapon,
            taken,
            boosts,
            shield_left: SHIELD,
            ..fresh
        };
        self.round.has_revived = true;
    }

    pub(super) fn remove_hero(&mut self, cx: &mut Context) {
        cx.scene().despawn(self.hero.node);
        cx.scene().despawn(self.hero.ring);
    }
}
