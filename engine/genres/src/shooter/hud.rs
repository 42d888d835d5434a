//! The HUD in play, and this genre's part of the menus.

use super::Shooter;
use super::look::DANGER;
use super::waves::Stage;
use crate::common::Menus;
use crate::{Genre, Phase};
use crescent::prelude::*;

/// Seconds for which a wave is announced.
const BANNER: f32 = 2.0;
const GOLD: Color = Color::hex(0xffd84d);

impl Shooter {
    pub(super) fn draw_hud(&self, frame: &mut Frame) {
        let size = frame.screen().safe_area.size();
        let hud = self.menus.hud(frame);
        if self.menus.is_playing() {
            let is_wide = size.x > size.y.max(540.0);
            self.draw_status(hud, is_wide);
            if matches!(self.round.schedule.stage, Stage::Choosing) {
                self.draw_offers(hud, is_wide);
            } else {
                self.draw_ghost(hud);
                self.draw_banner(hud.dock(Dock::Top));
                self.hands.declare(hud, self.hero.dash_charge >= 1.0);
                let place = hud.dock(if is_wide { Dock::Bottom } else { Dock::Top });
                self.menus.hint(place.keyed(1), self.hands.hint(self.aims_itself()));
            }
        }
        self.menus.draw(hud, |screen| self.draw_menu(screen));
    }

    fn draw_status(&self, hud: Hud, is_wide: bool) {
        let (hero, round) = (&self.hero, &self.round);
        let bar = hud.top_bar().exit_button();
        bar.counter(Icon::Favorite, hero.health)
            .color(Color::hex(0xff5c7c))
            .label("Health")
            .spacer();
        let middle = if is_wide { bar } else { hud.dock(Dock::Top) }.column().gap(2.0);
        if let Some(boss) = self.bosses().next() {
            let (left, full) = self
                .bosses()
                .fold((0.0, 0.0), |(left, full), foe| (left + foe.health, full + foe.full_health));
            middle.text(&self.config.enemies[boss.kind].name).with_icon(Icon::Skull).size(18.0);
            middle.progress("Boss", left / full).color(DANGER).width(290.0).height(20.0);
        } else {
            let (wave, count) = (self.wave(), self.config.waves.len() as u32);
            middle
                .text(tr!(
                    hud,
                    "Wave {wave} of {all}",
                    wave = wave,
                    all = wave.div_ceil(count) * count
                ))
                .size(16.0);
            middle.progress("Wave", self.wave_progress()).width(170.0).height(14.0);
        }
        bar.spacer().counter(Icon::Star, round.score).label("Score").pause_button();

        let powers = [
            (Icon::Shield, "Shield", hero.shield_left),
            (Icon::Bolt, "Frenzy", hero.frenzy_left),
            (Icon::Target, "Weapon", hero.loan_left),
        ];
        let row = hud.dock(if is_wide { Dock::TopLeft } else { Dock::Top }).row();
        let row = row.gap(6.0).align(Flex::Start);
        if self.multiplier() > 1 {
            let combo = row.keyed(9).column().gap(2.0).land();
            let flame = Color::hex(0xff8a24);
            combo
                .counter(Icon::LocalFireDepartment, format_args!("×{}", self.multiplier()))
                .color(flame)
                .label("Combo");
            let time = round.combo_left / self.config.combo_seconds;
            combo.progress("Combo time", time).color(flame).width(64.0).height(10.0);
        }
        for (key, (icon, label, seconds)) in (0..).zip(powers).filter(|(_, power)| power.2 > 0.0) {
            row.keyed(key)
                .counter(icon, seconds.ceil() as u32)
                .color(Color::hex(0x7df9ff))
                .label(label);
        }
    }

    fn draw_ghost(&self, hud: Hud) {
        const PALE: Color = Color::hex(0xbff3ff);
        if let Some((at, score)) = self.ghost {
            let marker = hud.pin(super::field::lift(at, 0.0)).column().gap(0.0);
            marker
                .verbatim(format_args!("{} {score}", self.menus.rival_name()))
                .size(13.0)
                .color(PALE);
            marker.icon(Icon::DirectionsRun).size(34.0).color(PALE.with_alpha(0.6));
        }
    }

    fn draw_banner(&self, place: Hud) {
        let schedule = &self.round.schedule;
        if schedule.is_cleared() {
            let banner = place.keyed(2).column().gap(0.0).land().leave();
            banner.heading(if schedule.flawless { "Flawless!" } else { "Wave clear!" }).color(GOLD);
            banner.text(format_args!("+{}", self.wave_bonus())).size(22.0);
        } else if schedule.age < BANNER {
            let banner = place.keyed(3).column().gap(0.0).land().leave();
            match &self.current_wave().name {
                Some(name) => banner.heading(name),
                None => banner.heading(tr!(place, "Wave {wave}", wave = self.wave())),
            }
            .color(GOLD)
            .align(Flex::Center);
        }
    }

    fn draw_menu(&self, screen: Hud) {
        let (record, round) = (&self.record, &self.round);
        match self.phase() {
            Phase::Title => {
                Menus::part_title(screen);
                self.draw_arena_choice(screen);
                if record.furthest_wave > 0 {
                    let (score, wave) = (record.best_score, record.furthest_wave);
                    let notes = screen.row().wrap().justify(Flex::Center).gap(14.0);
                    let best =
                        tr!(screen, "Best {score} · Wave {wave}", score = score, wave = wave);
                    self.draw_unlock(notes.text(best).with_icon(Icon::Trophy).size(17.0));
                }
            }
            Phase::Paused => _ = screen.toggle("Auto-aim", "auto-aim", self.aims_itself()),
            Phase::Won | Phase::Lost => {
                let head = screen.row().wrap().justify(Flex::Center).gap(14.0);
                self.draw_unlock(head.heading(round.score).with_icon(Icon::Star).color(GOLD));
                let [first, second] = Menus::halves(screen, 8.0);
                first.stat("Wave", self.wave()).stat("Enemies defeated", round.defeated);
                second
                    .stat("Longest combo", round.best_combo)
                    .stat("Best score", record.best_score);
            }
            _ => {}
        }
    }
}
