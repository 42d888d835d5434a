use super::Screen;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// All that `Game::start` can observe besides its assets. A recording begins with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    pub seed: u64,
    pub screen: Screen,
    pub date: Date,
    pub active: bool,
    /// Whether leaving the game leads anywhere.
    pub can_exit: bool,
    pub launch_link: Option<String>,
    pub share_link: Option<String>,
    /// What this game has stored on the device, by key. Secrets stay with the platform and are never in here.
    pub stored: BTreeMap<String, Vec<u8>>,
    /// False where storage is refused, as in a sandboxed frame.
    pub storage_lasts: bool,
    /// Whether a driver answers calls to a backend.
    pub has_backend: bool,
    /// A BCP 47 tag, or empty where it is not known. A recording stores it apart.
    #[serde(skip)]
    pub language: String,
    /// Nothing listens, as in most playtests, so tunes need no samples. A game cannot tell.
    #[serde(skip)]
    pub is_unheard: bool,
}

impl Launch {
    /// An active game with no shell and nothing stored.
    pub fn new(seed: u64, screen: Screen, date: Date) -> Self {
        Self {
            seed,
            screen,
            date,
            active: true,
            can_exit: false,
            launch_link: None,
            share_link: None,
            stored: BTreeMap::new(),
            storage_lasts: true,
            has_backend: false,
            language: String::new(),
            is_unheard: false,
        }
    }
}

/// The player's date and time, to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Date {
    unix_seconds: i64,
    utc_offset_seconds: i32,
}

const DAY: i64 = 24 * 60 * 60;

impl Date {
    /// A moment, seen from a time zone that is `utc_offset_seconds` ahead of UTC.
    pub const fn new(unix_seconds: i64, utc_offset_seconds: i32) -> Self {
        Self { unix_seconds, utc_offset_seconds }
    }

    /// Seconds since 1970 began in UTC.
    pub fn unix_seconds(self) -> i64 {
        self.unix_seconds
    }

    /// The same moment in UTC, for a day that all players share.
    #[must_use]
    pub fn utc(self) -> Self {
        Self::new(self.unix_seconds, 0)
    }

    /// Days since 1 January 1970. A good seed for a daily puzzle.
    pub fn day_number(self) -> i64 {
        self.local_seconds().div_euclid(DAY)
    }

    /// Seconds since midnight.
    pub fn second_of_day(self) -> u32 {
        self.local_seconds().rem_euclid(DAY) as u32
    }

    /// From 1 for Monday to 7 for Sunday.
    pub fn weekday(self) -> u32 {
        (self.day_number() + 3).rem_euclid(7) as u32 + 1
    }

    /// The year, the month from 1 and the day of the month from 1.
    pub fn year_month_day(self) -> (i32, u32, u32) {
        // Years counted from March put each leap day last. Day 0 is 1 March of the year 0.
        let quarter_days = 4 * (self.day_number() + 719_468) + 3;
        let (century, in_century) =
            (quarter_days.div_euclid(146_097), quarter_days.rem_euclid(146_097) | 3);
        let (year, day_of_year) = (century * 100 + in_century / 1461, in_century % 1461 / 4);
        let (month, day) = ((5 * day_of_year + 2) / 153, (5 * day_of_year + 2) % 153 / 5);
        ((year + month / 10) as i32, ((month + 2) % 12 + 1) as u32, day as u32 + 1)
    }

    /// Another moment in the same time zone.
    #[doc(hidden)]
    pub fn at(self, unix_seconds: i64) -> Self {
        Self { unix_seconds, ..self }
    }

    fn local_seconds(self) -> i64 {
        self.unix_seconds.saturating_add(i64::from(self.utc_offset_seconds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_calendar_knows_leap_days_and_time_zones() {
        assert_eq!(Date::new(0, 0).year_month_day(), (1970, 1, 1));
        assert_eq!(Date::new(0, -3600).year_month_day(), (1969, 12, 31));
        assert_eq!(Date::new(951_782_400, 0).year_month_day(), (2000, 2, 29));
        assert_eq!(Date::new(4_107_542_400, 0).year_month_day(), (2100, 3, 1));
        assert_eq!(Date::new(0, 0).weekday(), 4);
        assert_eq!(Date::new(0, -3600).second_of_day(), 23 * 3600);
    }
}
