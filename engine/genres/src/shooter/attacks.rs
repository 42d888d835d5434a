//! An enemy's round of moving, warning and attacking.

use super::field::{turned, within};
use super::look::DANGER;
use super::{Attack, AttackKind, Enemy, Shooter, cues};
use crescent::prelude::*;

const LEAP_SECONDS: f32 = 0.6;
/// Metres that a charge runs on past where the hero stood.
const OVERRUN: f32 = 3.0;

#[derive(Clone, Copy, Default)]
pub enum Act {
    #[default]
    Arriving,
    Moving,
    Warning,
    Charging,
    Leaping {
        from: Vec2,
    },
    Firing {
        volleys: u32,
    },
    Dazed,
}

impl Shooter {
    pub(super) fn act(&mut self, cx: &mut Context, index: usize, enemy: &Enemy) {
        let (foe, dt) = (&mut self.round.foes[index], cx.dt());
        let attacks = enemy.attacks_in(foe.phase);
        let attack = attacks.get(foe.attacks % attacks.len().max(1));
        if !matches!(foe.act, Act::Moving | Act::Charging) {
            foe.velocity = Vec2::ZERO;
            foe.facing = turned(foe.facing, foe.aim, 12.0 * dt);
        }
        let is_due = foe.left <= 0.0;
        match (foe.act, attack) {
            (Act::Moving, _) => {
                self.wander(index, enemy, dt);
                if let Some(attack) = attack.filter(|_| is_due && self.menus.is_playing()) {
                    self.warn(cx, index, enemy, attack);
                }
            }
            (Act::Warning, Some(attack)) if is_due => self.unleash(cx, index, enemy, attack),
            (Act::Warning, Some(attack)) => {
                let share = (1.0 - foe.left / attack.warning).max(0.01);
                // Pushed off its mark, it would strike where it gave no warning.
                foe.push = Vec2::ZERO;
                if let Some([outline, fill]) = foe.mark {
                    let part = match attack.kind {
                        AttackKind::Charge => vec3(1.0, 1.0, share),
                        _ => Vec3::splat(share),
                    };
                    let whole = cx.scene().scale(outline);
                    cx.scene().set_scale(fill, whole * part);
                }
            }
            (Act::Leaping { from }, Some(attack)) => {
                let share = (1.0 - foe.left / LEAP_SECONDS).min(1.0);
                foe.at = from.lerp(foe.target, share);
                foe.height = 12.0 * share * (1.0 - share);
                if is_due {
                    let at = foe.at;
                    self.rest(cx, index, attack);
                    self.blast(cx, at, attack.blast, 0.0, enemy.damage);
                }
            }
            (Act::Firing { volleys }, Some(attack)) if is_due => {
                self.volley(cx, index, enemy, attack, volleys);
            }
            (Act::Charging | Act::Dazed, Some(attack)) if is_due => self.rest(cx, index, attack),
            (_, None) if is_due => foe.enter(cx, Act::Moving, 0.0),
            _ => {}
        }
    }

    fn rest(&mut self, cx: &mut Context, index: usize, attack: &Attack) {
        let (foe, rest) = (&mut self.round.foes[index], cx.random().range(0.85..1.15));
        foe.attacks += 1;
        foe.velocity *= 0.3;
        foe.enter(cx, Act::Moving, attack.rest * rest);
    }

    /// Fixes the attack's aim, and shows it.
    fn warn(&mut self, cx: &mut Context, index: usize, enemy: &Enemy, attack: &Attack) {
        let (foe, hero) = (&mut self.round.foes[index], self.hero.at);
        let needs_sight = matches!(attack.kind, AttackKind::Charge | AttackKind::Shoot);
        if !within(foe.at, hero, attack.range)
            || needs_sight && !enemy.smashes_cover() && !self.field.is_clear(foe.at, hero)
        {
            return;
        }
        foe.enter(cx, Act::Warning, attack.warning);
        foe.aim = (hero - foe.at).normalize_or(Vec2::Y);
        foe.target = match attack.kind {
            AttackKind::Charge => self.field.inside(hero + foe.aim * OVERRUN, 0.0),
            AttackKind::Leap => self.field.inside(hero, foe.radius),
            _ => foe.at,
        };
        foe.mark = Some(match attack.kind {
            AttackKind::Charge => {
                let length = foe.at.distance(foe.target) + foe.radius;
                self.look.mark_lane(cx, foe.at, foe.aim, vec2(foe.radius * 2.0, length))
            }
            AttackKind::Leap | AttackKind::Explode => {
                self.look.mark_circle(cx, foe.target, attack.blast, DANGER)
            }
            AttackKind::Shoot | AttackKind::Summon => {
                self.look.mark_circle(cx, foe.at, foe.radius + 0.55, Color::hex(0xffc23d))
            }
        });
        cx.feel().flash(foe.node, DANGER);
        self.sounds.play(cx, cues::WARNING);
    }

    fn unleash(&mut self, cx: &mut Context, index: usize, enemy: &Enemy, attack: &Attack) {
        let foe = &mut self.round.foes[index];
        match attack.kind {
            AttackKind::Charge => {
                foe.enter(cx, Act::Charging, foe.at.distance(foe.target) / attack.speed);
                foe.velocity = foe.aim * attack.speed;
                foe.facing = foe.aim;
            }
            AttackKind::Leap => foe.enter(cx, Act::Leaping { from: foe.at }, LEAP_SECONDS),
            AttackKind::Shoot => self.volley(cx, index, enemy, attack, 0),
            AttackKind::Explode => {
                foe.health = 0.0;
                foe.spent = true;
                let (at, damage) = (foe.target, foe.full_health * 2.0);
                self.blast(cx, at, attack.blast, damage, enemy.damage);
            }
            AttackKind::Summon => {
                let kind = self.config.enemy_named(attack.enemy.as_deref().unwrap_or_default());
                let (at, reach) = (foe.at, foe.aim * (foe.radius + 1.6));
                for each in 0..attack.count {
                    if self.has_room() {
                        let turn =
                            Vec2::from_angle(TAU * (each as f32 + 0.5) / attack.count as f32);
                        self.add_foe(cx, kind, at + turn.rotate(reach));
                    }
                }
                self.rest(cx, index, attack);
            }
        }
    }

    fn volley(
        &mut self,
        cx: &mut Context,
        index: usize,
        enemy: &Enemy,
        attack: &Attack,
        done: u32,
    ) {
        let foe = &mut self.round.foes[index];
        let weapon = self.config.weapon_named(attack.weapon.as_deref());
        foe.aim = if attack.turn == 0.0 || done == 0 {
            (self.hero.at - foe.at).normalize_or(foe.aim)
        } else {
            Vec2::from_angle(attack.turn.to_radians()).rotate(foe.aim)
        };
        foe.flinch = 1.0;
        foe.enter(cx, Act::Firing { volleys: done + 1 }, 1.0 / self.config.weapons[weapon].rate);
        let (at, aim) = (foe.at, foe.aim);
        self.fire(cx, weapon, at, aim, Some(enemy.damage));
        if done + 1 >= attack.count {
            self.rest(cx, index, attack);
        }
    }
}
