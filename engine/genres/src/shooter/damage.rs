//! Hits, blasts and defeats, and the score that comes of them.

use super::attacks::Act;
use super::field::{lift, within};
use super::fighter::HURT_RADIUS;
use super::foes::Foe;
use super::look::DANGER;
use super::waves::MOST_FOES;
use super::{AttackKind, Enemy, Shooter, ShooterEvent, cues};
use crescent::prelude::*;

/// Seconds after a hit in which the hero takes no other.
const GRACE: f32 = 1.3;
/// Defeats in a row that raise the multiplier by one.
const COMBO_STEP: u32 = 5;
const TOP_MULTIPLIER: u32 = 8;

impl Shooter {
    pub(super) fn multiplier(&self) -> u32 {
        (1 + self.round.combo / COMBO_STEP).min(TOP_MULTIPLIER)
    }

    pub(super) fn earn(&mut self, points: u32) {
        if self.menus.is_playing() {
            self.round.score = self.round.score.saturating_add(points);
        }
    }

    /// False when it did not hurt.
    pub(super) fn hurt_hero(&mut self, cx: &mut Context, hearts: u32, from: Vec2) -> bool {
        let hero = &mut self.hero;
        if hearts == 0 || hero.is_safe() || !self.menus.is_playing() {
            return false;
        }
        hero.health = hero.health.saturating_sub(hearts);
        hero.grace_left = GRACE;
        hero.velocity = (hero.at - from).normalize_or_zero() * 14.0;
        let (at, health) = (hero.at, hero.health);
        self.round.combo = 0;
        self.round.schedule.flawless = false;
        self.events.push(ShooterEvent::HeroHurt { health });
        self.sounds.play(cx, cues::HURT);
        self.look.ring(cx, at, 3.0, DANGER);
        cx.flash_screen(DANGER.with_alpha(0.35));
        cx.haptic(Haptic::Heavy);
        cx.feel().shake(0.6);
        cx.feel().hit_stop(0.09);
        // Room to get away in.
        for foe in self.round.foes.iter_mut().filter(|foe| within(foe.at, at, 3.0)) {
            foe.shove((foe.at - at).normalize_or_zero() * 14.0);
        }
        if health == 0 {
            self.look.splat(cx, at, 1.0, self.config.hero.color);
            self.look.blast(cx, at, 2.0);
            self.remove_hero(cx);
            cx.feel().slow_motion(0.3, 1.0);
            self.finish(cx, false);
        }
        true
    }

    pub(super) fn strike(&mut self, cx: &mut Context, index: usize, damage: f32, push: Vec2) {
        let foe = &mut self.round.foes[index];
        foe.health -= damage;
        foe.shove(push);
        // Under steady fire it would be all white, and drown out every other sound.
        if foe.flinch < 0.3 {
            foe.flinch = 1.0;
            let strength = if foe.radius > 1.0 { 0.07 } else { 0.7 };
            cx.feel().flash(foe.node, Color::WHITE.with_alpha(strength));
            self.sounds.play_with(cx, cues::HIT, VoiceOptions::default().pitch_variation(0.15));
        }
    }

    /// It takes `damage` from enemies and `hearts` from the hero.
    pub(super) fn blast(
        &mut self,
        cx: &mut Context,
        at: Vec2,
        radius: f32,
        damage: f32,
        hearts: u32,
    ) {
        self.look.blast(cx, at, radius);
        self.sounds.play_with(cx, cues::BLAST, VoiceOptions::default().pitch_variation(0.15));
        cx.feel().shake((radius * 0.1).min(0.6));
        for index in 0..self.round.foes.len() {
            let foe = &self.round.foes[index];
            if damage > 0.0 && foe.is_solid() && within(at, foe.at, radius + foe.radius) {
                self.strike(cx, index, damage, (foe.at - at).normalize_or_zero() * 10.0);
            }
        }
        if within(at, self.hero.at, radius + HURT_RADIUS / 2.0) {
            self.hurt_hero(cx, hearts, at);
        }
    }

    /// Removes the fallen, and moves the weakened on to their next phase.
    pub(super) fn reap(&mut self, cx: &mut Context) {
        let config = self.config.clone();
        self.round.combo_left -= if self.round.foes.is_empty() { 0.0 } else { cx.dt() };
        if self.round.combo_left <= 0.0 {
            self.round.combo = 0;
        }
        for index in (0..self.round.foes.len()).rev() {
            let foe = &self.round.foes[index];
            let enemy = &config.enemies[foe.kind];
            let next = enemy.phases.get(foe.phase);
            if foe.health <= 0.0 {
                let foe = self.round.foes.remove(index);
                self.defeat(cx, foe, enemy);
            } else if foe.is_solid()
                && next.is_some_and(|it| foe.health < foe.full_health * it.below)
            {
                self.enrage(cx, index, enemy);
            }
        }
    }

    fn enrage(&mut self, cx: &mut Context, index: usize, enemy: &Enemy) {
        let foe = &mut self.round.foes[index];
        foe.phase += 1;
        foe.attacks = 0;
        foe.enter(cx, Act::Moving, 1.0);
        let fury = foe.phase as f32 / enemy.phases.len() as f32;
        cx.scene().set_tint(foe.node, Color::WHITE.lerp(Color::hex(0xffa898), fury));
        self.look.ring(cx, foe.at, foe.radius * 5.0, enemy.color);
        let (name, phase) = (enemy.name.clone(), foe.phase as u32);
        self.events.push(ShooterEvent::EnemyChanged { name, phase });
        if enemy.boss {
            self.clear_enemy_shots(cx);
            self.sounds.play(cx, cues::BOSS);
            cx.feel().hit_stop(0.15);
            cx.feel().shake(0.8);
        }
    }

    fn defeat(&mut self, cx: &mut Context, mut foe: Foe, enemy: &Enemy) {
        foe.enter(cx, Act::Dazed, 0.0);
        cx.scene().despawn(foe.node);
        self.look.splat(cx, foe.at, foe.radius, enemy.color);
        if !foe.spent {
            if self.menus.is_playing() {
                self.reward(cx, &foe, enemy);
            }
            let mut attacks = enemy.attacks_in(foe.phase).iter();
            if let Some(bomb) = attacks.find(|attack| attack.kind == AttackKind::Explode) {
                self.blast(cx, foe.at, bomb.blast, foe.full_health * 2.0, 0);
            }
        }
        if let Some(split) = &enemy.splits {
            let (kind, first) = (self.config.enemy_named(&split.enemy), cx.random().direction_2d());
            for each in 0..split.count.min(MOST_FOES.saturating_sub(self.round.foes.len()) as u32) {
                let way = Vec2::from_angle(TAU * each as f32 / split.count as f32).rotate(first);
                let child = self.add_foe(cx, kind, foe.at + way * foe.radius * 0.5);
                child.left = 0.0;
                child.push = way * 8.0;
            }
        }
        if enemy.boss {
            self.look.blast(cx, foe.at, foe.radius * 3.0);
            self.sounds.play(cx, cues::BOSS);
            cx.flash_screen(Color::WHITE.with_alpha(0.6));
            cx.feel().shake(1.0);
            cx.feel().slow_motion(0.25, 1.2);
            if enemy.splits.is_none() && self.bosses().next().is_none() {
                self.round.foes.iter_mut().for_each(|foe| foe.health = 0.0);
            }
        }
    }

    fn reward(&mut self, cx: &mut Context, foe: &Foe, enemy: &Enemy) {
        let round = &mut self.round;
        round.defeated += 1;
        round.combo += 1;
        round.combo_left = self.config.combo_seconds;
        round.best_combo = round.best_combo.max(round.combo);
        let pitch = 1.0 + round.combo.min(30) as f32 * 0.03;
        let points = enemy.points * self.multiplier();
        self.earn(points);
        let name = enemy.name.clone();
        self.events.push(ShooterEvent::EnemyDefeated { name, position: foe.at, points });
        self.sounds.play_with(cx, cues::DEFEAT, VoiceOptions::default().pitch(pitch));
        let style =
            ScoreTextOptions::default().size(15.0 + foe.radius * 9.0).rise(36.0).seconds(0.7);
        cx.score_text_with(format_args!("+{points}"), lift(foe.at, 1.4), style);
        cx.feel().shake(foe.radius * 0.25);
        if foe.radius >= 0.65 {
            cx.feel().hit_stop(0.035);
        }
        self.drop_loot(cx, foe.at);
    }

    pub(super) fn bosses(&self) -> impl Iterator<Item = &Foe> {
        self.round.foes.iter().filter(|foe| self.config.enemies[foe.kind].boss)
    }
}

impl Foe {
    fn shove(&mut self, push: Vec2) {
        let lightness = (0.25 / (self.radius * self.radius)).min(1.5);
        self.push = (self.push + push * lightness).clamp_length_max(16.0);
    }
}
