//! The laws that a player chooses between on reaching a goal.

use super::hud::{FAINT, Room};
use super::realm::Realm;
use super::{Edict, EdictEffect, Kingdom};
use crescent::prelude::*;

impl Realm {
    /// The choice that the player owes. Time stands still until it is made.
    pub fn edicts_on_offer(&self) -> Option<&[Edict]> {
        let goals =
            self.plan.config.goals.iter().zip(&self.reached).filter(|(_, reached)| **reached);
        let is_open = |offer: &&[Edict]| {
            !offer.is_empty() && offer.iter().all(|edict| !self.edicts.contains(&edict.name))
        };
        goals.map(|(goal, _)| &goal.edicts[..]).find(is_open)
    }

    pub fn proclaim(&mut self, place: usize) {
        if let Some(edict) = self.edicts_on_offer().and_then(|offer| offer.get(place)) {
            self.edicts.push(edict.name.clone());
            self.survey();
        }
    }

    pub fn add_up_edicts(&mut self) {
        self.gains = Default::default();
        let known = self.plan.config.goals.iter().flat_map(|goal| &goal.edicts);
        for edict in known.filter(|edict| self.edicts.contains(&edict.name)) {
            self.gains[edict.effect as usize] += edict.amount;
        }
    }

    /// For effects that are in per cent.
    pub fn factor(&self, effect: EdictEffect) -> f32 {
        1.0 + self.gains[effect as usize] as f32 / 100.0
    }
}

impl Kingdom {
    pub(super) fn draw_edicts(&self, hud: Hud, room: Room, offer: &[Edict]) {
        let dialog = hud.dialog("Choose an edict");
        let list = if room.is_wide {
            dialog.width(600.0).row().align(Flex::Start)
        } else {
            dialog.column()
        };
        let list = list.gap(14.0).fill();
        for (place, Edict { name, effect, amount: n }) in offer.iter().enumerate() {
            let choice = list.column().gap(4.0);
            let choice = if room.is_wide { choice.width(170.0).grow() } else { choice.fill() };
            let icons = [Icon::Handyman, Icon::Target, Icon::Fort, Icon::Sailing, Icon::Groups];
            choice.icon(icons[*effect as usize]).size(44.0).color(self.accent);
            let button = choice.keyed(place as u32).button(name, "edict").value(place as f32);
            button
                .secondary()
                .size(18.0)
                .fill()
                .shortcut([Key::Digit1, Key::Digit2, Key::Digit3][place]);
            match effect {
                EdictEffect::Work => choice.text(tr!(hud, "Workers are {n}% faster", n = n)),
                EdictEffect::Arrows => choice.text(tr!(hud, "Arrows hit {n}% harder", n = n)),
                EdictEffect::Masonry => choice.text(tr!(hud, "Buildings are {n}% stronger", n = n)),
                EdictEffect::Peace => choice.text(tr!(hud, "Peace lasts {n}% longer", n = n)),
                EdictEffect::People => choice.text(tr!(hud, "Workers +{n}", n = n)),
            }
            .size(15.0)
            .color(FAINT)
            .align(Flex::Center);
        }
    }
}
