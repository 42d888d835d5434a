//! The course of a round: who comes when, and the upgrades between waves.

use super::field::within;
use super::{Shooter, ShooterEvent, Wave, cues};
use crescent::prelude::*;

/// Squads and summons wait at this many, or once enemies cover this share of the floor.
const CROWD: usize = 40;
const CROWDED_SHARE: f32 = 0.15;
/// Splits and a maker's rules may go on to this many.
pub const MOST_FOES: usize = 120;
/// Metres from the hero within which no portal opens, where there is any choice.
const CLEARANCE: f32 = 5.5;
const OFFERS: usize = 3;
/// Seconds from a wave's end to the upgrades.
const BREATHER: f32 = 1.4;
/// Points for a wave, times its number; twice that with no heart lost.
const WAVE_BONUS: u32 = 50;

#[derive(Clone, Copy, Default)]
pub enum Stage {
    #[default]
    Fighting,
    Cleared,
    Choosing,
}

#[derive(Default)]
pub struct Schedule {
    /// From 1. Past the config's last, its waves come round again with tougher enemies.
    pub wave: u32,
    pub stage: Stage,
    /// Seconds into the stage.
    pub age: f32,
    /// The seconds that squads go by, which skip ahead while the arena is empty.
    clock: f32,
    /// How many of each squad have come.
    sent: Vec<u32>,
    pub flawless: bool,
    pub offers: Vec<usize>,
}

impl Schedule {
    pub fn is_cleared(&self) -> bool {
        !matches!(self.stage, Stage::Fighting)
    }
}

impl Shooter {
    pub(super) fn current_wave(&self) -> &Wave {
        &self.config.waves[self.wave().saturating_sub(1) as usize % self.config.waves.len()]
    }

    /// The share of the wave that has been defeated.
    pub(super) fn wave_progress(&self) -> f32 {
        let total: u32 = self.current_wave().squads.iter().map(|squad| squad.count).sum();
        let sent: u32 = self.round.schedule.sent.iter().sum();
        sent.saturating_sub(self.round.foes.len() as u32) as f32 / total as f32
    }

    pub(super) fn has_room(&self) -> bool {
        let taken: f32 = self.round.foes.iter().map(|foe| PI * foe.radius * foe.radius).sum();
        self.round.foes.len() < CROWD && taken < self.field.area() * CROWDED_SHARE
    }

    pub(super) fn next_wave(&mut self, cx: &mut Context) {
        let wave = self.wave() + 1;
        self.round.schedule = Schedule { wave, clock: -0.6, flawless: true, ..Schedule::default() };
        self.round.schedule.sent = vec![0; self.current_wave().squads.len()];
        for solid in &mut self.field.solids {
            solid.standing = true;
            cx.scene().set_visible(solid.node, true);
        }
        self.sounds.play(cx, cues::WAVE);
        self.events.push(ShooterEvent::WaveStarted { wave });
    }

    pub(super) fn step_waves(&mut self, cx: &mut Context) {
        let schedule = &mut self.round.schedule;
        schedule.age += cx.dt();
        match schedule.stage {
            Stage::Fighting => self.send_squads(cx),
            Stage::Cleared if schedule.age < BREATHER => {}
            Stage::Cleared if (schedule.wave as usize).is_multiple_of(self.config.waves.len()) => {
                self.finish(cx, true);
            }
            Stage::Cleared => self.offer_upgrades(cx),
            Stage::Choosing => {
                let chosen = cx.input().number("upgrade");
                if let Some(&kind) = chosen.and_then(|place| schedule.offers.get(place as usize)) {
                    self.upgrade(cx, kind);
                    self.next_wave(cx);
                }
            }
        }
    }

    fn send_squads(&mut self, cx: &mut Context) {
        let (config, wave) = (self.config.clone(), self.wave() as usize - 1);
        self.round.schedule.clock += cx.dt();
        let mut next_due = f32::MAX;
        for (index, squad) in config.waves[wave % config.waves.len()].squads.iter().enumerate() {
            let sent = self.round.schedule.sent[index];
            if sent == squad.count {
                continue;
            }
            let due = squad.delay + squad.every * sent as f32;
            next_due = next_due.min(due);
            if due <= self.round.schedule.clock && self.has_room() {
                self.round.schedule.sent[index] += 1;
                let kind = config.enemy_named(&squad.enemy);
                let at = self.portal(cx, config.enemies[kind].boss);
                self.add_foe(cx, kind, at);
            }
        }
        let schedule = &mut self.round.schedule;
        if next_due == f32::MAX && self.round.foes.is_empty() {
            self.clear_wave(cx);
        } else if self.round.foes.is_empty() && schedule.clock > 0.0 {
            schedule.clock = schedule.clock.max(next_due);
        }
    }

    /// A boss comes from up the screen where it can, so as to be seen face on.
    fn portal(&self, cx: &mut Context, for_boss: bool) -> Vec2 {
        let (hero, mut at) = (self.hero.at, Vec2::ZERO);
        for attempt in 0..16 {
            let way = if for_boss && attempt == 0 { -Vec2::Y } else { cx.random().direction_2d() };
            at = self.field.inside(hero + way * cx.random().range(7.0..11.0), 1.2);
            if !within(at, hero, CLEARANCE) {
                break;
            }
        }
        at
    }

    fn clear_wave(&mut self, cx: &mut Context) {
        let schedule = &mut self.round.schedule;
        schedule.stage = Stage::Cleared;
        schedule.age = 0.0;
        self.earn(self.wave_bonus());
        self.clear_enemy_shots(cx);
        self.menus.retire_hint(cx);
        self.sounds.play(cx, cues::CLEAR);
        self.events.push(ShooterEvent::WaveCleared { wave: self.wave() });
    }

    pub(super) fn wave_bonus(&self) -> u32 {
        WAVE_BONUS * self.wave() * (1 + u32::from(self.round.schedule.flawless))
    }

    pub(super) fn offer_upgrades(&mut self, cx: &mut Context) {
        let upgrades = &self.config.upgrades;
        let open = |&kind: &usize| self.hero.taken[kind] < upgrades[kind].limit;
        let mut offers: Vec<usize> = (0..upgrades.len()).filter(open).collect();
        cx.random().shuffle(&mut offers);
        offers.truncate(OFFERS);
        if offers.is_empty() {
            return self.next_wave(cx);
        }
        self.round.schedule.stage = Stage::Choosing;
        self.round.schedule.offers = offers;
    }

    fn upgrade(&mut self, cx: &mut Context, kind: usize) {
        let (upgrade, hero) = (&self.config.upgrades[kind], &mut self.hero);
        hero.taken[kind] += 1;
        hero.gain(upgrade.effect, upgrade.amount);
        self.look.twinkle(cx, hero.at, Color::hex(0xffd84d));
        self.look.ring(cx, hero.at, 3.0, Color::hex(0xffd84d));
        self.sounds.play(cx, cues::UPGRADE);
        self.events.push(ShooterEvent::UpgradeChosen { name: upgrade.name.clone() });
    }
}
