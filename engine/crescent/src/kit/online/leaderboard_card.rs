use super::{GOLD, OnlineWords, QUIET};
use crate::canvas::Icon;
use crate::game::Context;
use crate::math::Color;
use crate::net::{Leaderboard, LeaderboardEntry, LeaderboardPeriod, Standings, StandingsStatus};
use crate::ui::{Flex, Hud};
use crescent_protocol::BoardKind;
use std::fmt;

const MEDALS: [Color; 3] = [GOLD, Color::hex(0xd5dcec), Color::hex(0xe8975a)];

/// How a score is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreStyle {
    /// Rounded to a whole number.
    #[default]
    Whole,
    /// With this many digits after the point.
    Decimals(u8),
    /// Seconds, as `1:07.25`.
    Time,
}

impl ScoreStyle {
    /// A score in this style.
    pub fn write(self, score: f64) -> impl fmt::Display {
        Written(score, self)
    }
}

/// The top of a board with tabs for its periods, and the player's own row when it lies further down.
///
/// ```
/// # use crescent::prelude::*;
/// struct Results(LeaderboardCard);
///
/// impl Game for Results {
///     fn start(_cx: &mut Context) -> Result<Self> {
///         Ok(Self(LeaderboardCard::new("score")))
///     }
///
///     fn step(&mut self, cx: &mut Context) {
///         self.0.step(cx);
///     }
///
///     fn draw(&self, frame: &mut Frame) {
///         self.0.draw(frame.hud().result_screen("Time's up"));
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct LeaderboardCard {
    name: String,
    /// But for its name.
    board: Leaderboard<'static>,
    /// What its tabs send.
    action: String,
    /// What its rows' buttons send.
    watch_action: String,
    beside_action: String,
    /// A pointer, so that a game whose boards are plain ships no runs.
    follow_rows: Option<fn(&Self, &mut Context)>,
    rows: u32,
    style: ScoreStyle,
    words: OnlineWords,
    top: Standings,
    own: Option<LeaderboardEntry>,
}

impl LeaderboardCard {
    /// A card of five rows, which opens on the board's period.
    pub fn new<'a>(board: impl Into<Leaderboard<'a>>) -> Self {
        let Leaderboard { name, lowest_first, period, kind } = board.into();
        Self {
            name: name.to_owned(),
            board: Leaderboard { name: "", lowest_first, period, kind },
            watch_action: ["watch.", name].concat(),
            beside_action: ["beside.", name].concat(),
            follow_rows: None,
            action: ["leaderboard.", name].concat(),
            rows: 5,
            style: ScoreStyle::Whole,
            words: OnlineWords::default(),
            top: Standings::default(),
            own: None,
        }
    }

    /// Shows this many rows, at most 100.
    #[must_use]
    pub fn rows(self, rows: u32) -> Self {
        Self { rows, ..self }
    }

    /// Writes scores in this style.
    #[must_use]
    pub fn style(self, style: ScoreStyle) -> Self {
        Self { style, ..self }
    }

    /// Gives each verified row a button that watches its run, and one that plays beside its ghost.
    #[must_use]
    pub fn with_runs(self) -> Self {
        Self { follow_rows: Some(Self::follow_rows), ..self }
    }

    /// Says these words.
    #[must_use]
    pub fn words(self, words: OnlineWords) -> Self {
        Self { words, ..self }
    }

    /// Keeps the rows fresh and follows the tabs. Call it in each step while the card is shown.
    pub fn step(&mut self, cx: &mut Context) {
        if let Some(tab) = cx.input().number(&self.action) {
            self.board.period =
                LeaderboardPeriod::ALL.get(tab as usize).copied().unwrap_or_default();
        }
        if let Some(follow) = self.follow_rows {
            follow(self, cx);
        }
        let board = Leaderboard { name: &self.name, ..self.board };
        let top = cx.leaderboards().top(board, self.rows);
        if *top != self.top {
            self.top = top.clone();
        }
        let is_below =
            top.total as usize > top.entries.len() && top.entries.iter().all(|row| !row.is_me);
        let own = is_below.then(|| cx.leaderboards().around_me(board, 0).entries.first()).flatten();
        if own != self.own.as_ref() {
            self.own = own.cloned();
        }
    }

    /// Adds the tabs and the rows to a dialog or a card.
    pub fn draw(&self, hud: Hud) {
        let column = hud.column().fill().align(Flex::Stretch).gap(8.0);
        let idle = hud.tree().ambient.theme.panel.lerp(Color::BLACK, 0.25);
        if self.board.kind != BoardKind::Daily {
            let tabs = column.row().fill().gap(6.0);
            for index in [1, 2, 0] {
                let tab = tabs.button(self.words.periods[index], &self.action).value(index as f32);
                // None is the dialog's main button, which Enter presses.
                tab.secondary().size(15.0).padding(6.0).height(44.0).grow();
                if LeaderboardPeriod::ALL[index] != self.board.period {
                    tab.color(idle);
                }
            }
        }
        for entry in self.entries() {
            self.row(column.keyed(entry.rank).row().fill().gap(8.0), entry);
        }
        if let Some(score) = self.top.unverified {
            let row = column.keyed(0).row().fill().gap(8.0);
            row.text(self.words.unverified)
                .with_icon(Icon::CloudOff)
                .size(16.0)
                .color(QUIET)
                .grow();
            row.text(self.style.write(score)).size(20.0).color(QUIET);
        }
        let note = match self.top.status {
            StandingsStatus::Offline => column.text(self.words.offline).with_icon(Icon::CloudOff),
            StandingsStatus::Loading => column.text(self.words.loading),
            _ if self.top.entries.is_empty() && self.top.unverified.is_none() => {
                column.text(self.words.no_scores)
            }
            _ => return,
        };
        note.size(16.0).color(QUIET).align(Flex::Center);
    }

    fn entries(&self) -> impl Iterator<Item = &LeaderboardEntry> {
        self.top.entries.iter().chain(&self.own)
    }

    fn follow_rows(&self, cx: &mut Context) {
        let board = Leaderboard { name: &self.name, ..self.board };
        let chosen = |action| {
            let rank = cx.input().number(action)?;
            self.entries().find(|entry| entry.rank == rank as u32)
        };
        match (chosen(&self.watch_action), chosen(&self.beside_action)) {
            (Some(row), _) => cx.runs().watch(board, row),
            (_, Some(row)) => cx.runs().begin_beside(board, row),
            _ => {}
        }
    }

    fn row(&self, row: Hud, entry: &LeaderboardEntry) {
        let medal = MEDALS.get((entry.rank as usize).wrapping_sub(1));
        let rank = row.text(entry.rank).size(18.0).color(*medal.unwrap_or(&QUIET));
        if entry.rank < 100 {
            rank.width(24.0).align(Flex::Center);
        }
        let color = if entry.is_me { GOLD } else { Color::WHITE };
        row.verbatim(&entry.name).size(18.0).color(color).grow();
        row.text(self.style.write(entry.score)).size(20.0).color(color);
        if entry.is_verified && self.follow_rows.is_some() {
            let rank = entry.rank as f32;
            row.icon_button(Icon::Visibility, self.words.watch, &self.watch_action).value(rank);
            row.icon_button(Icon::SportsScore, self.words.beside, &self.beside_action).value(rank);
        }
    }
}

/// By whole numbers, so that no game carries the formatting of floats for it.
struct Written(f64, ScoreStyle);

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = match self.1 {
            ScoreStyle::Whole => 0,
            ScoreStyle::Decimals(digits) => usize::from(digits.min(9)),
            ScoreStyle::Time => 2,
        };
        let scale = 10u64.pow(digits as u32);
        let units = (self.0.abs() * scale as f64).round() as u64;
        let (sign, whole) = (if self.0 < 0.0 && units > 0 { "-" } else { "" }, units / scale);
        match self.1 {
            ScoreStyle::Time => write!(f, "{sign}{}:{:02}", whole / 60, whole % 60)?,
            _ => write!(f, "{sign}{whole}")?,
        }
        if digits > 0 { write!(f, ".{:0digits$}", units % scale) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::{ScoreStyle::*, Written};

    #[test]
    fn rounding_carries_into_the_seconds_and_the_minutes() {
        let scores = [(59.999, Time), (67.25, Time), (-0.2, Whole), (-1.05, Decimals(3))];
        let written = scores.map(|(score, style)| Written(score, style).to_string());
        assert_eq!(written, ["1:00.00", "1:07.25", "0", "-1.050"]);
    }
}
