//! The kingdom's save, and what happens when two windows or devices have each written it.

use super::chronicle::Chronicle;
use crate::common::Progress;
use crescent::net::Saves;
use crescent::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Save {
    /// How often it has been written, over all kingdoms.
    pub edition: u32,
    /// There is none before the first game, or after a loss.
    pub kingdom: Option<Chronicle>,
    /// Where a new kingdom is founded. The first island has no name.
    pub island: String,
    /// When it was last played, in seconds since 1970.
    pub left_at: Option<i64>,
    /// The one that lost the last conflict, which the title screen offers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Chronicle>,
}

impl Progress for Save {
    const SLOT: &'static str = "kingdom";

    /// For a copy that follows from this one. Two that have parted go through [`Save::take_in`].
    fn merge(&mut self, other: Self) {
        if other.edition >= self.edition {
            *self = other;
        }
    }
}

impl Save {
    /// Call it in every step. True when another copy came in.
    ///
    /// Two kingdoms cannot be mixed, so the one that is open stays, or else the one that has been played
    /// more. The loser becomes the other kingdom, and is also kept aside, where the next loser leaves it be.
    pub fn take_in(&mut self, cx: &mut Context, is_open: bool) -> bool {
        let saves = cx.saves();
        let is_changed = saves.changed(Self::SLOT);
        let is_conflict = saves.status(Self::SLOT) == SaveStatus::Conflict;
        let mut rival: Self = match (is_changed, is_open) {
            (true, false) => return self.sync(cx),
            (true, true) => saves.load(Self::SLOT).unwrap_or_default(),
            _ if is_conflict => saves.conflict(Self::SLOT).unwrap_or_default(),
            _ => return false,
        };
        if !is_open && rival.edition > self.edition {
            std::mem::swap(self, &mut rival);
        }
        self.edition = self.edition.max(rival.edition);
        let is_new =
            |one: &Option<Chronicle>| one.is_some() && *one != self.kingdom && *one != self.other;
        if is_new(&rival.kingdom) || is_new(&rival.other) {
            saves.save_aside(Self::SLOT, &rival);
            let offered = if is_new(&rival.kingdom) { rival.kingdom } else { rival.other };
            if let Some(earlier) = std::mem::replace(&mut self.other, offered) {
                self.keep_aside(saves, earlier);
            }
        }
        if is_changed {
            saves.save(Self::SLOT, self);
        } else {
            saves.resolve(Self::SLOT, self);
        }
        true
    }

    /// It may have been played since it lost, or have lost on another device.
    fn keep_aside(&self, saves: &mut Saves, kingdom: Chronicle) {
        let kingdom = Some(kingdom);
        if !saves.load_aside::<Self>(Self::SLOT).iter().any(|kept| kept.kingdom == kingdom) {
            saves.save_aside(
                Self::SLOT,
                &Self { edition: self.edition, kingdom, ..Self::default() },
            );
        }
    }

    /// Takes up the other kingdom, and offers this one in its place.
    pub fn swap(&mut self, cx: &mut Context) {
        std::mem::swap(&mut self.kingdom, &mut self.other);
        self.edition = self.edition.saturating_add(1);
        self.save(cx);
    }
}
