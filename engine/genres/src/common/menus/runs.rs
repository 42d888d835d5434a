//! Rounds as runs: the day's seed, challenges, ghosts, and going on after a reload.

use super::scores::Page;
use super::{Menus, Phase, RunHooks};
use crate::Contests;
use crescent::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What the screens show of the runs, as of the last step.
#[derive(Default)]
pub(super) struct Shown {
    can_resume: bool,
    is_starting: bool,
    /// The name and the score in the link that opened the game.
    challenge: Option<(String, f64)>,
    rival: Option<Rival>,
    note: Option<(Icon, &'static str)>,
}

struct Rival {
    name: String,
    is_own: bool,
    score: f64,
    /// Once the round is over.
    is_beaten: Option<bool>,
}

impl Menus {
    /// Gives the setup of the run that the game was started for, which the genre is to begin at once.
    pub(crate) fn hold_contests<T: DeserializeOwned + Default>(
        &mut self,
        cx: &mut Context,
        contests: Contests,
    ) -> Option<T> {
        self.contests = contests;
        if !contests.verified {
            return None;
        }
        self.runs = Some(RunHooks {
            step: Self::step_runs,
            finish: Self::finish_run,
            share: |cx, text| cx.runs().share(text),
            draw: Self::draw_runs,
        });
        self.card_for = |menus| {
            let board = menus.leaderboard();
            let board = if menus.page == Some(Page::DailyBoard) {
                daily(menus.style)
            } else {
                board.verified()
            };
            LeaderboardCard::new(board).style(menus.style).with_runs()
        };
        self.look_at_runs(cx);
        let runs = cx.runs();
        let run = runs.current()?;
        self.is_daily = run.is_daily();
        Some(run.setup().unwrap_or_default())
    }

    pub(crate) fn has_runs(&self) -> bool {
        self.runs.is_some()
    }

    /// Whether the game was started for a run with the seed of the day.
    pub(crate) fn is_daily(&self) -> bool {
        self.is_daily
    }

    /// Starts the game afresh for a round. False where rounds are not runs, and the genre must begin one itself.
    pub(crate) fn ask_for_run<T: Serialize + DeserializeOwned>(
        &mut self,
        cx: &mut Context,
        setup: &T,
        is_daily: bool,
    ) -> bool {
        if self.has_runs() {
            self.offer_break(cx);
            if is_daily { cx.runs().begin_daily(setup) } else { cx.runs().begin(setup) }
        }
        self.has_runs()
    }

    /// The same, for the round that was played last.
    pub(crate) fn ask_again(&mut self, cx: &mut Context) -> bool {
        if self.has_runs() {
            self.offer_break(cx);
            cx.runs().again();
        }
        self.has_runs()
    }

    /// Leaves numbers for this round's ghost, and gives those of the ghost that is shown.
    pub(crate) fn trace<const N: usize>(
        &self,
        cx: &mut Context,
        numbers: [f32; N],
    ) -> Option<[f32; N]> {
        if !self.has_runs() || !self.contests.ghosts || cx.runs().status() != RunStatus::Playing {
            return None;
        }
        let mut runs = cx.runs();
        runs.trace(numbers);
        runs.ghost()?.now()
    }

    /// Whose ghost is shown, in words for the player.
    pub(crate) fn rival_name(&self) -> &str {
        self.shown.rival.as_ref().map_or("", |rival| &rival.name)
    }

    fn step_runs(&mut self, cx: &mut Context) {
        if self.phase == Phase::Title {
            let pressed = |action| self.page.is_none() && cx.input().pressed(action);
            if pressed("continue") {
                cx.runs().resume();
            } else if pressed("challenge") && self.contests.challenges {
                cx.runs().accept_challenge();
            }
            cx.runs().abandon();
        }
        self.look_at_runs(cx);
    }

    fn look_at_runs(&mut self, cx: &mut Context) {
        let (language, has_backend) = (cx.language(), self.player_name.is_some());
        let runs = cx.runs();
        let status = runs.status();
        let was_starting =
            std::mem::replace(&mut self.shown.is_starting, status == RunStatus::Starting);
        self.shown.can_resume = runs.can_resume();
        self.shown.note = match status {
            RunStatus::Checking => Some((Icon::Sync, "Checking…")),
            RunStatus::Verified => Some((Icon::Verified, "Verified")),
            RunStatus::OnDevice | RunStatus::Refused if has_backend => {
                Some((Icon::CloudOff, "On this device only"))
            }
            _ => None,
        };
        let challenge = runs.challenge().filter(|_| self.contests.challenges);
        if challenge.map(Ghost::score) != self.shown.challenge.as_ref().map(|shown| shown.1) {
            self.shown.challenge = challenge.map(|ghost| (ghost.name().into(), ghost.score()));
        }
        let rival = runs.ghost().map(|ghost| (ghost.score(), runs.beat_ghost()));
        if rival != self.shown.rival.as_ref().map(|shown| (shown.score, shown.is_beaten)) {
            self.shown.rival = runs.ghost().map(|ghost| {
                let is_own = ghost.name().is_empty();
                let name = if is_own { language.text("Your best") } else { ghost.name() }.into();
                Rival { name, is_own, score: ghost.score(), is_beaten: runs.beat_ghost() }
            });
        }
        if was_starting && status == RunStatus::Unavailable {
            cx.toast("Offline");
        }
    }

    /// A round that goes on after its run has ended, as for an ad, has no more verified scores.
    fn finish_run(&mut self, cx: &mut Context, score: Option<f64>) -> bool {
        let board = if self.is_daily { daily(self.style) } else { self.leaderboard() };
        let is_record = score.is_some_and(|score| cx.runs().finish(board, score));
        cx.runs().abandon();
        is_record
    }

    fn draw_runs(&self, screen: Hud) {
        let Shown { can_resume, challenge, rival, note, .. } = &self.shown;
        if self.phase == Phase::Title {
            if let Some((name, score)) = challenge {
                let words = tr!(
                    screen,
                    "Beat {name}: {score}",
                    name = name,
                    score = self.style.write(*score)
                );
                screen.button(words, "challenge").with_icon(Icon::Swords).label("Challenge");
            }
            if *can_resume {
                screen.button("Continue", "continue").with_icon(Icon::History);
            }
            return;
        }
        if let Some(Rival { name, score, is_own: false, is_beaten: Some(is_beaten) }) = rival {
            let score = self.style.write(*score);
            match is_beaten {
                true => screen
                    .text(tr!(screen, "You beat {name}: {score}", name = name, score = score))
                    .color(self.theme.accent),
                false => screen.text(tr!(
                    screen,
                    "{name} stays ahead: {score}",
                    name = name,
                    score = score
                )),
            }
            .with_icon(Icon::Swords)
            .size(18.0);
        }
        if let Some((icon, words)) = note {
            screen.text(words).with_icon(*icon).size(15.0);
        }
    }
}

/// A genre has one board for the day, whichever level or track the seed picks.
fn daily(style: ScoreStyle) -> Leaderboard<'static> {
    let board = Leaderboard::new("daily");
    (if style == ScoreStyle::Time { board.lowest_first() } else { board }).daily_seed()
}
