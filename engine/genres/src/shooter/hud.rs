//! The HUD in play, the choice of upgrades, and this genre's part of the menus.

use super::look::DANGER;
use super::waves::Stage;
use super::{Shooter, Upgrade, UpgradeEffect};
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

    fn draw_offers(&self, hud: Hud, is_wide: bool) {
        let dialog = hud.dialog("Power up!");
        let list =
            if is_wide { dialog.width(660.0).row().align(Flex::Start) } else { dialog.column() };
        let (list, keys) = (list.gap(12.0).fill(), [Key::Digit1, Key::Digit2, Key::Digit3]);
        for (place, (&kind, key)) in self.round.schedule.offers.iter().zip(keys).enumerate() {
            let upgrade = &self.config.upgrades[kind];
            let (icon, color) = badge(upgrade);
            let offer = list.column().gap(5.0);
            let offer = if is_wide { offer.width(196.0).grow() } else { offer.fill() };
            if is_wide {
                offer.icon(icon).size(56.0).color(color);
            }
            let button =
                offer.keyed(place as u32).button(&upgrade.name, "upgrade").value(place as f32);
            button.color(color).shortcut(key).fill();
            if !is_wide {
                button.with_icon(icon);
            }
            match &upgrade.description {
                Some(words) => offer.text(words),
                None => describe(offer, upgrade),
            }
            .size(16.0)
            .align(Flex::Center);
        }
    }

    fn draw_menu(&self, screen: Hud) {
        let (record, round) = (&self.record, &self.round);
        match self.phase() {
            Phase::Title if record.furthest_wave > 0 => {
                let (score, wave) = (record.best_score, record.furthest_wave);
                screen
                    .text(tr!(screen, "Best {score} · Wave {wave}", score = score, wave = wave))
                    .with_icon(Icon::Trophy);
            }
            Phase::Paused => _ = screen.toggle("Auto-aim", "auto-aim", self.aims_itself()),
            Phase::Won | Phase::Lost => {
                screen.heading(round.score).with_icon(Icon::Star).color(GOLD);
                screen.stat("Wave", self.wave()).stat("Enemies defeated", round.defeated);
                screen
                    .stat("Longest combo", round.best_combo)
                    .stat("Best score", record.best_score);
            }
            _ => {}
        }
    }
}

fn badge(upgrade: &Upgrade) -> (Icon, Color) {
    let [attack, trick, body, magic] = [0xff8a3d, 0x4cc3ff, 0x5fdc7c, 0xc58bff].map(Color::hex);
    match upgrade.effect {
        UpgradeEffect::Damage => (Icon::Explosion, attack),
        UpgradeEffect::Rate => (Icon::Bolt, Color::hex(0xffc22e)),
        UpgradeEffect::Count => (Icon::Flare, attack),
        UpgradeEffect::Pierce => (Icon::KeyboardDoubleArrowRight, trick),
        UpgradeEffect::Bounces => (Icon::Shuffle, trick),
        UpgradeEffect::Homing => (Icon::Target, magic),
        UpgradeEffect::Speed => (Icon::DirectionsRun, body),
        UpgradeEffect::Health => (Icon::Favorite, Color::hex(0xff7b96)),
        UpgradeEffect::Dash => (Icon::Sprint, body),
        UpgradeEffect::Ram => (Icon::Swords, magic),
        UpgradeEffect::Magnet => (Icon::Radar, trick),
    }
}

fn describe<'a>(hud: Hud<'a>, upgrade: &Upgrade) -> Hud<'a> {
    let n = upgrade.amount;
    match upgrade.effect {
        UpgradeEffect::Damage => hud.text(tr!(hud, "Damage +{n}%", n = n)),
        UpgradeEffect::Rate => hud.text(tr!(hud, "Fire rate +{n}%", n = n)),
        UpgradeEffect::Count => hud.text(tr!(hud, "Shots +{n}", n = n)),
        UpgradeEffect::Pierce => hud.text(tr!(hud, "Shots pierce {n} more", n = n)),
        UpgradeEffect::Bounces => hud.text(tr!(hud, "Bounces +{n}", n = n)),
        UpgradeEffect::Homing => hud.text(tr!(hud, "Shots home in at {n}° a second", n = n)),
        UpgradeEffect::Speed => hud.text(tr!(hud, "Speed +{n}%", n = n)),
        UpgradeEffect::Health => hud.text(tr!(hud, "Hearts +{n}, and all filled", n = n)),
        UpgradeEffect::Dash => hud.text(tr!(hud, "Dash recharge +{n}%", n = n)),
        UpgradeEffect::Ram => hud.text(tr!(hud, "Dashes deal {n} damage", n = n)),
        UpgradeEffect::Magnet => hud.text(tr!(hud, "Pickup reach +{n} m", n = n)),
    }
}
