//! Helpers that clearing pieces charges, and the offer of more moves that stars earn.

use super::layout::Layout;
use super::{BoosterEffect, Puzzle, Special, feedback, hand};
use crate::common::Progress;
use crate::{Genre, Phase};
use crescent::math::{IVec2, ivec2};
use crescent::prelude::*;

/// The width of their buttons, in logical pixels.
pub const BUTTON: f32 = 52.0;
pub const MORE_MOVES: &str = "more-moves";
const KEYS: [(Key, PadButton); 3] = [
    (Key::Digit1, PadButton::West),
    (Key::Digit2, PadButton::North),
    (Key::Digit3, PadButton::RightShoulder),
];

/// How the boosters stand in one round. They are counted as in the config.
#[derive(Default)]
pub struct Belt {
    /// The pieces that each has been charged with.
    charges: [u32; 3],
    /// The one that waits for a cell.
    armed: Option<usize>,
    /// What a booster clears charges none.
    is_at_work: bool,
}

impl Puzzle {
    /// Those that this level has.
    fn boosters(&self) -> impl Iterator<Item = usize> {
        let boosters = &self.config.boosters;
        (0..boosters.len()).filter(|&index| boosters[index].from_level as usize <= self.level + 1)
    }

    fn charge_of(&self, index: usize) -> f32 {
        (self.belt.charges[index] as f32 / self.config.boosters[index].pieces as f32).min(1.0)
    }

    pub(super) fn ready_boosters(&self) -> impl Iterator<Item = usize> {
        self.boosters().filter(|&index| self.charge_of(index) == 1.0)
    }

    pub(super) fn charge_boosters(&mut self, pieces: u32) {
        if !std::mem::take(&mut self.belt.is_at_work) {
            self.belt.charges = self.belt.charges.map(|charge| charge.saturating_add(pieces));
        }
    }

    /// True while a booster has the player's hand, which then swaps nothing.
    pub(super) fn step_boosters(&mut self, cx: &mut Context, layout: &Layout) -> bool {
        if let Some(number) = cx.input().number("booster") {
            let chosen = self.ready_boosters().find(|&index| index == number as usize);
            self.belt.armed = chosen.filter(|_| chosen != self.belt.armed);
            self.sounds.play(cx, feedback::PICK);
        }
        let Some(index) = self.belt.armed else { return false };
        self.hand.picked = None;
        let tapped = cx.stage().tap().map(|point| layout.cell_at(point));
        let target = tapped.or(self.hand.cursor.filter(|_| cx.input().pressed(hand::PICK)));
        match target.filter(|_| self.round.takes_swaps()) {
            Some(cell) if self.boost(self.config.boosters[index].effect, cell) => {
                (self.belt.charges[index], self.belt.armed) = (0, None);
                self.sounds.play(cx, feedback::BOMB);
                self.report_board(cx);
            }
            Some(_) => self.sounds.play(cx, feedback::REFUSE),
            None => {}
        }
        true
    }

    fn boost(&mut self, effect: BoosterEffect, cell: IVec2) -> bool {
        let size = self.board_size();
        match effect {
            _ if self.round.board[cell].is_hole => return false,
            BoosterEffect::Rainbow => return self.make_special(cell, Special::ColorClear),
            BoosterEffect::Hammer => self.blast(cell),
            BoosterEffect::Cross => {
                let row = (0..size.x).map(|x| ivec2(x, cell.y));
                let column = (0..size.y).filter(|&y| y != cell.y).map(|y| ivec2(cell.x, y));
                row.chain(column).for_each(|cell| self.blast(cell));
                let beam = |along| super::round::News::Beam { at: cell, along, color: None };
                self.round.news.extend([IVec2::X, IVec2::Y].map(beam));
            }
        }
        self.belt.is_at_work = true;
        true
    }

    pub(super) fn draw_boosters(&self, hud: Hud, layout: &Layout) {
        if self.boosters().next().is_none() || !self.menus.is_playing() {
            return;
        }
        let place = hud.pin_at(layout.belt);
        let belt = if layout.is_wide { place.column() } else { place.row() }.gap(12.0);
        for index in self.boosters() {
            let (booster, charge) = (&self.config.boosters[index], self.charge_of(index));
            let icon = match booster.effect {
                _ if self.belt.armed == Some(index) => Icon::Close,
                BoosterEffect::Hammer => Icon::Gavel,
                BoosterEffect::Cross => Icon::OpenWith,
                BoosterEffect::Rainbow => Icon::WandStars,
            };
            let slot = belt.keyed(index as u32).column().gap(3.0);
            let button = slot.icon_button(icon, &booster.name, "booster").value(index as f32);
            button.shortcut(KEYS[index].0).shortcut(KEYS[index].1).enabled(charge == 1.0);
            if charge == 1.0 {
                button.color(self.art.theme.accent);
            }
            slot.progress(&booster.name, charge).width(BUTTON).height(10.0);
        }
    }

    pub(super) fn is_aiming(&self) -> bool {
        self.belt.armed.is_some()
    }

    /// The offers of more moves that the player has earned and not yet taken.
    pub(super) fn offers_left(&self) -> u32 {
        let earned = self.total_stars().checked_div(self.config.stars_for_moves).unwrap_or(0);
        earned.saturating_sub(self.save.offers_taken)
    }

    pub(super) fn offers_moves(&self) -> bool {
        self.phase() == Phase::Lost && self.round.can_go_on() && self.offers_left() > 0
    }

    pub(super) fn take_offer(&mut self, cx: &mut Context) {
        self.save.offers_taken += 1;
        self.save.save(cx);
        self.round.add_spare_moves();
        self.menus.go_on(cx);
    }
}
