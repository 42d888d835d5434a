//! What names a board, and what a board answers.

use crescent_protocol::{BoardKind, Period, Verdict};

/// Names a board. A plain `&str` converts to the all-time board on which the highest score wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaderboard<'a> {
    pub(crate) name: &'a str,
    pub(crate) lowest_first: bool,
    pub(crate) period: Period,
    pub(crate) kind: BoardKind,
}

impl<'a> Leaderboard<'a> {
    /// A board exists from its first score. Its name is up to 64 letters, digits, dots, dashes and underscores.
    pub const fn new(name: &'a str) -> Self {
        Self { name, lowest_first: false, period: Period::AllTime, kind: BoardKind::Plain }
    }

    /// The board on which the lowest score wins, as with lap times. It shares no rows with the other.
    #[must_use]
    pub const fn lowest_first(self) -> Self {
        Self { lowest_first: true, ..self }
    }

    /// The stretch of time to read. A score always counts for every period.
    #[must_use]
    pub const fn period(self, period: Period) -> Self {
        Self { period, ..self }
    }

    /// The board whose rows come from [`Runs::finish`](super::Runs::finish), each proved by the backend's replay.
    /// It takes no plain score, and shares no rows with the board that does.
    #[must_use]
    pub const fn verified(self) -> Self {
        Self { kind: BoardKind::Verified, ..self }
    }

    /// The verified board of today's runs on [the seed of the day](super::Runs::begin_daily).
    #[must_use]
    pub const fn daily_seed(self) -> Self {
        Self { kind: BoardKind::Daily, ..self }
    }

    pub(super) fn of_run(verdict: &'a Verdict, is_daily: bool) -> Self {
        let board = Self { lowest_first: verdict.lowest_first, ..Self::new(&verdict.board) };
        if is_daily { board.daily_seed() } else { board.verified() }
    }

    /// A board of daily seeds has only the day's.
    pub(super) fn read_period(self) -> Period {
        if self.kind == BoardKind::Daily { Period::Daily } else { self.period }
    }

    pub(super) fn query(self) -> String {
        crate::host::board_query(self.kind, self.lowest_first, self.read_period())
    }
}

impl<'a> From<&'a str> for Leaderboard<'a> {
    fn from(name: &'a str) -> Self {
        Self::new(name)
    }
}

/// Some rows of a board.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Standings {
    /// Where the rows came from.
    pub status: StandingsStatus,
    /// Best first.
    pub entries: Vec<LeaderboardEntry>,
    /// The rows on the whole board.
    pub total: u32,
    /// On a verified board, this device's best if the backend has not proved it, as when it was played offline.
    pub unverified: Option<f64>,
}

/// Where [`Standings`] came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StandingsStatus {
    /// The backend has yet to answer, and there are no rows.
    #[default]
    Loading,
    /// From the backend, or from the device when the game has none.
    Ready,
    /// The backend cannot be reached: the rows are the last that it gave, or else this player's own.
    Offline,
}

/// One player's best.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LeaderboardEntry {
    /// From 1. The earlier of a tie ranks higher.
    pub rank: u32,
    /// The player's id on the backend; empty for a row from the device.
    pub player: String,
    /// The player's name.
    pub name: String,
    /// The best score.
    pub score: f64,
    /// Whether it is this player's.
    pub is_me: bool,
    /// Whether the backend has its run, which can then be [watched](super::Runs::watch).
    pub is_verified: bool,
}
