use serde::{Deserialize, Serialize};

/// The body of `POST /v1/boards/NAME/scores`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Score {
    /// Any finite number.
    pub score: f64,
    /// The player's name.
    pub name: String,
    /// Seconds since it was scored. One that waited offline counts only for its own day and week.
    #[serde(default)]
    pub age: u32,
}

/// The answer to `GET /v1/boards/NAME`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Page {
    /// Best first.
    pub entries: Vec<Entry>,
    /// The rows on the whole board.
    pub total: u32,
}

/// One player's best. Recordings store these fields by position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// From 1. No two rows share one: the earlier of a tie ranks higher.
    pub rank: u32,
    /// The player's id.
    pub player: String,
    /// The name sent with the player's latest score.
    pub name: String,
    /// The best score.
    pub score: f64,
}

/// Who says what a board's scores are. Boards of different kinds share no rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardKind {
    /// The players.
    Plain,
    /// The backend, which replays each run.
    Verified,
    /// The same, for runs on the seed of the day.
    Daily,
}

impl BoardKind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Plain, Self::Verified, Self::Daily];

    /// The value of a query's `kind`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Verified => "verified",
            Self::Daily => "daily",
        }
    }
}

/// The stretch of time that a board covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Period {
    /// Every score ever sent.
    #[default]
    AllTime,
    /// Since midnight UTC.
    Daily,
    /// Since Monday began in UTC.
    Weekly,
}

// The type is also `crescent::net::LeaderboardPeriod`, and these are no part of the games' API.
#[doc(hidden)]
impl Period {
    /// Every period. A score counts for all three.
    pub const ALL: [Self; 3] = [Self::AllTime, Self::Daily, Self::Weekly];

    /// The value of a query's `period`.
    pub fn word(self) -> &'static str {
        match self {
            Self::AllTime => "all",
            Self::Daily => "daily",
            Self::Weekly => "weekly",
        }
    }

    /// Which day or week a moment lies in.
    pub fn number(self, unix_seconds: i64) -> i64 {
        let day = unix_seconds.div_euclid(24 * 60 * 60);
        match self {
            Self::AllTime => 0,
            Self::Daily => day,
            // 1970 began on a Thursday.
            Self::Weekly => (day + 3).div_euclid(7),
        }
    }
}
