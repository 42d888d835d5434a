//! What outlasts a round: the bests, the arenas that are open, and the hero's unlocks.

use super::{Shooter, Unlock};
use crate::common::{Menus, Progress};
use crescent::prelude::*;
use serde::{Deserialize, Serialize};

const GOLD: Color = Color::hex(0xffd84d);

/// All that a round takes from the save, since its replay has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outset {
    /// From 0.
    pub arena: usize,
    /// How many of the config's the hero has.
    pub unlocks: usize,
    pub aims_itself: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub best_score: u32,
    pub furthest_wave: u32,
    /// The player's own choice, over the config's.
    pub auto_aim: Option<bool>,
    /// Over all rounds.
    pub defeated: u32,
    /// The names of the arenas that were won.
    won: Vec<String>,
}

impl Progress for Record {
    const SLOT: &'static str = "shooter";

    fn merge(&mut self, other: Self) {
        self.best_score = self.best_score.max(other.best_score);
        self.furthest_wave = self.furthest_wave.max(other.furthest_wave);
        self.auto_aim = self.auto_aim.or(other.auto_aim);
        self.defeated = self.defeated.max(other.defeated);
        other.won.into_iter().for_each(|name| self.add_win(name));
    }
}

impl Record {
    fn add_win(&mut self, arena: String) {
        if !self.won.contains(&arena) {
            self.won.push(arena);
        }
    }
}

impl Shooter {
    pub(super) fn open_arenas(&self) -> usize {
        let won = self.arena_names.iter().rposition(|name| self.record.won.contains(name));
        won.map_or(1, |arena| self.arena_names.len().min(arena + 2))
    }

    pub(super) fn earned_unlocks(&self) -> usize {
        self.config.unlocks.iter().filter(|unlock| unlock.defeated <= self.record.defeated).count()
    }

    pub(super) fn outset_for(&self, arena: usize) -> Outset {
        let aims_itself = self.record.auto_aim.unwrap_or(self.config.hero.auto_aim);
        Outset { arena, unlocks: self.earned_unlocks(), aims_itself }
    }

    /// Each arena has its own board.
    pub(super) fn choose_arena(&mut self, arena: usize) {
        self.chosen_arena = arena;
        let board = if arena == 0 { "score".into() } else { format!("score-{}", arena + 1) };
        self.menus.set_board(&board, ScoreStyle::Whole);
    }

    /// For a round that is left. A run can be continued, so its score counts only once it has ended.
    pub(super) fn keep_progress(&mut self, cx: &mut Context) {
        let (best_score, furthest_wave) = (self.round.score, self.wave());
        let is_better =
            best_score > self.record.best_score || furthest_wave > self.record.furthest_wave;
        if is_better && !self.menus.has_runs() {
            self.record.merge(Record { best_score, furthest_wave, ..Record::default() });
            self.record.save(cx);
            self.menus.submit(cx, best_score.into());
        }
    }

    pub(super) fn keep_result(&mut self, cx: &mut Context, won: bool) {
        let (before, arena, round) = (self.earned_unlocks(), self.outset.arena, &mut self.round);
        let fallen = round.defeated - std::mem::replace(&mut round.counted, round.defeated);
        let defeated = self.record.defeated.saturating_add(fallen);
        let (best_score, furthest_wave) = (round.score, round.schedule.wave);
        self.record.merge(Record { best_score, furthest_wave, defeated, ..Record::default() });
        // A link or the day's seed may lead to an arena that is still shut.
        if won && arena < self.open_arenas() {
            self.record.add_win(self.arena_names[arena].clone());
        }
        self.record.save(cx);
        self.round.has_unlocked = self.earned_unlocks() > before;
    }

    pub(super) fn draw_arena_choice(&self, screen: Hud) {
        Menus::choice(
            screen,
            "arena",
            self.arena_names.iter(),
            self.chosen_arena,
            self.open_arenas(),
        );
    }

    /// The unlock that was just earned, or else the way to the next.
    pub(super) fn draw_unlock(&self, place: Hud) {
        let (earned, language) = (self.earned_unlocks(), place.language());
        if self.round.has_unlocked {
            let name = language.text(&self.config.unlocks[earned - 1].name);
            let news = place.text(tr!(place, "Unlocked: {name}", name = name));
            news.with_icon(Icon::LockOpen).color(GOLD).land();
        } else if let Some(Unlock { name, defeated, .. }) = self.config.unlocks.get(earned) {
            let (name, done) = (language.text(name), self.record.defeated);
            place.text(format_args!("{done}/{defeated}  {name}")).with_icon(Icon::Skull).size(17.0);
        }
    }
}
