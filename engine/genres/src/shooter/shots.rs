//! Shots: firing them, flying them, and what they meet.

use super::field::{heading, lift, turned, within};
use super::fighter::HURT_RADIUS;
use super::{Shooter, UpgradeEffect, Weapon, cues};
use crescent::prelude::*;

/// Metres above the floor.
pub const HEIGHT: f32 = 0.75;
/// Of each side's, so that neither can crowd the other's out.
const MOST_SHOTS: usize = 300;
/// Degrees that each shot from an upgrade adds to the fan.
const EXTRA_SPREAD: f32 = 7.0;
/// Metres within which a homing shot notices an enemy.
const SCENT: f32 = 5.0;

pub struct Shot {
    pub weapon: usize,
    pub at: Vec2,
    pub way: Vec2,
    /// What it costs the hero. The hero's own have none.
    pub hearts: Option<u32>,
    /// Metres.
    left: f32,
    damage: f32,
    pierce: u32,
    bounces: u32,
    /// Radians a second.
    homing: f32,
    /// The enemies that it last went through.
    passed: [u32; 4],
    node: NodeId,
}

impl Shooter {
    pub(super) fn fire(
        &mut self,
        cx: &mut Context,
        kind: usize,
        at: Vec2,
        aim: Vec2,
        hearts: Option<u32>,
    ) {
        let (weapon, hero, hostile) = (&self.config.weapons[kind], &self.hero, hearts.is_some());
        let boost = |effect| if hostile { 0 } else { hero.boost(effect) };
        let extra = boost(UpgradeEffect::Count);
        let count = weapon.count + extra;
        let share = (weapon.count as f32 + extra as f32 / 2.0) / count as f32;
        let spread = weapon.spread + EXTRA_SPREAD * extra as f32;
        let apart = (spread / (count - 1).max(1) as f32).min(360.0 / count as f32);
        // A ring has a shot on the aim; a fan is centred on it.
        let first = if spread < 360.0 { apart * (count - 1) as f32 / -2.0 } else { 0.0 };
        let flying =
            self.round.shots.iter().filter(|shot| shot.hearts.is_some() == hostile).count();
        for index in 0..count.min(MOST_SHOTS.saturating_sub(flying) as u32) {
            let stray = cx.random().range(-1.0..1.0) * weapon.scatter;
            let way =
                Vec2::from_angle((first + apart * index as f32 + stray).to_radians()).rotate(aim);
            let at = at + way * 0.2;
            self.round.shots.push(Shot {
                weapon: kind,
                at,
                way,
                hearts,
                left: weapon.range * (1.0 + 0.4 * boost(UpgradeEffect::Bounces) as f32),
                damage: weapon.damage * hero.factor(UpgradeEffect::Damage) * share,
                pierce: weapon.pierce + boost(UpgradeEffect::Pierce),
                bounces: weapon.bounces + boost(UpgradeEffect::Bounces),
                homing: (weapon.homing + boost(UpgradeEffect::Homing) as f32).to_radians(),
                passed: [0; 4],
                node: self.look.shot(
                    cx,
                    kind,
                    hostile,
                    Transform::at(lift(at, HEIGHT)).rotation(heading(way)),
                ),
            });
        }
        let voice = VoiceOptions::default().pitch_variation(0.08);
        self.sounds.play_with(cx, if hostile { cues::ENEMY_SHOOT } else { cues::SHOOT }, voice);
        if !hostile {
            self.look.muzzle(cx, at + aim * 1.3 + aim.perp() * 0.3, weapon.color);
            // Slow weapons kick.
            cx.feel().shake(if weapon.rate < 3.0 { 0.15 } else { 0.0 });
        }
    }

    pub(super) fn step_shots(&mut self, cx: &mut Context) {
        let (config, mut shots) = (self.config.clone(), std::mem::take(&mut self.round.shots));
        shots.retain_mut(|shot| {
            let weapon = &config.weapons[shot.weapon];
            let flies = self.fly(cx, shot, weapon);
            if flies {
                cx.scene().set_position(shot.node, lift(shot.at, HEIGHT));
                return true;
            }
            cx.scene().despawn(shot.node);
            if weapon.blast > 0.0 {
                let damage = if shot.hearts.is_some() { 0.0 } else { shot.damage };
                self.blast(cx, shot.at, weapon.blast, damage, shot.hearts.unwrap_or(0));
            }
            false
        });
        self.round.shots = shots;
    }

    pub(super) fn clear_enemy_shots(&mut self, cx: &mut Context) {
        for shot in self.round.shots.extract_if(.., |shot| shot.hearts.is_some()) {
            self.look.muzzle(cx, shot.at, self.config.weapons[shot.weapon].color);
            cx.scene().despawn(shot.node);
        }
    }

    /// False once the shot has ended.
    fn fly(&mut self, cx: &mut Context, shot: &mut Shot, weapon: &Weapon) -> bool {
        if shot.homing > 0.0
            && let Some(prey) = self.prey(shot)
        {
            shot.way = turned(shot.way, prey - shot.at, shot.homing * cx.dt());
            cx.scene().set_rotation(shot.node, heading(shot.way));
        }
        let stride = weapon.speed * cx.dt();
        let cover =
            self.field.sweep(shot.at, weapon.radius * 0.5, shot.way * stride).map(|it| it.0);
        let motion = shot.way * stride * cover.map_or(1.0, |hit| hit.fraction);
        if self.meets_body(cx, shot, weapon, motion) {
            return false;
        }
        shot.at += motion;
        shot.left -= stride;
        let (beyond, out) = self.field.outside(shot.at);
        let wall = (beyond > 0.0 && out.dot(shot.way) > 0.0).then(|| -out);
        if let Some(normal) = cover.map(|hit| hit.normal).or(wall) {
            self.look.hit(cx, shot.at, weapon.color);
            if shot.bounces == 0 {
                return false;
            }
            (shot.bounces, shot.way, shot.passed) =
                (shot.bounces - 1, shot.way.reflect(normal), [0; 4]);
            cx.scene().set_rotation(shot.node, heading(shot.way));
        }
        shot.left > 0.0
    }

    fn prey(&self, shot: &Shot) -> Option<Vec2> {
        if shot.hearts.is_some() {
            return Some(self.hero.at);
        }
        let (mut prey, mut nearest) = (None, SCENT);
        for foe in &self.round.foes {
            if within(shot.at, foe.at, nearest) && foe.is_solid() && !shot.passed.contains(&foe.id)
            {
                prey = Some(foe.at);
                nearest = foe.at.distance(shot.at);
            }
        }
        prey
    }

    /// True when a body stops the shot.
    fn meets_body(
        &mut self,
        cx: &mut Context,
        shot: &mut Shot,
        weapon: &Weapon,
        motion: Vec2,
    ) -> bool {
        let (from, reach) = (shot.at, weapon.radius + motion.length());
        let touch = |at: Vec2, radius: f32| {
            let (body, own) = (Circle::new(at, radius), Hitbox::circle(from, weapon.radius));
            if own.overlaps(body) {
                Some(0.0)
            } else {
                own.sweep(motion, body).map(|it| it.fraction)
            }
        };
        if let Some(hearts) = shot.hearts {
            let hero = self.hero.at;
            return within(from, hero, reach + HURT_RADIUS)
                && touch(hero, HURT_RADIUS).is_some()
                && self.hurt_hero(cx, hearts, from);
        }
        let mut first: Option<(usize, f32)> = None;
        for (index, foe) in self.round.foes.iter().enumerate() {
            if within(from, foe.at, reach + foe.radius)
                && foe.is_solid()
                && !shot.passed.contains(&foe.id)
                && let Some(share) = touch(foe.at, foe.radius)
                && first.is_none_or(|(_, known)| share < known)
            {
                first = Some((index, share));
            }
        }
        let Some((index, share)) = first else { return false };
        let point = from + motion * share;
        self.look.hit(cx, point, weapon.color);
        let stops = shot.pierce == 0;
        // The blast that follows does the damage.
        if !(stops && weapon.blast > 0.0) {
            self.strike(cx, index, shot.damage, shot.way * weapon.knockback);
        }
        if stops {
            shot.at = point;
            return true;
        }
        shot.pierce -= 1;
        shot.passed.rotate_right(1);
        shot.passed[0] = self.round.foes[index].id;
        // It may meet another in the same stride.
        self.meets_body(cx, shot, weapon, motion)
    }
}
