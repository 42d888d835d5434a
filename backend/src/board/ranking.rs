//! Rows in order of place, with a rank found in about the same time however many there are.
//!
//! SQLite can find a row at once, but counts the rows before it one by one. So the order is cut into
//! spans that know their counts: short ones at level 0, and runs of those at level 1. A rank is the
//! sum of the long spans before the row's, the short ones since, and the rows since that.

use crate::database::{Database, values};
use crate::refusal::Outcome;
use crescent_protocol::{Entry, Page, Score};
use serde::Deserialize;

const COLUMNS: &str = "0 AS rank, player, name, score";

pub struct Ranking<'a> {
    pub database: &'a Database,
    pub id: i64,
    /// The most rows in a short span.
    pub span: u32,
}

/// It runs to the next span's start. The first starts at the empty text.
#[derive(Deserialize)]
struct Span {
    start: String,
    count: u32,
}

impl Ranking<'_> {
    pub fn top(&self, count: u32) -> Outcome<Page> {
        self.page(1, self.from("", count)?)
    }

    pub fn around(&self, player: &str, count: u32) -> Outcome<Page> {
        let Some(place) = self.place_of(player)? else { return self.page(1, Vec::new()) };
        let before = format!(
            "SELECT {COLUMNS} FROM scores WHERE ranking = ? AND place < ? ORDER BY place DESC LIMIT ?"
        );
        let mut entries: Vec<Entry> =
            self.database.rows(&before, values![self.id, &*place, i64::from(count)])?;
        entries.reverse();
        let first = self.rank(&place)? - entries.len() as u32;
        entries.extend(self.from(&place, count + 1)?);
        self.page(first, entries)
    }

    /// Whether a score at `place` would be the player's best.
    pub fn would_take(&self, player: &str, place: &str) -> Outcome<bool> {
        Ok(self.place_of(player)?.is_none_or(|old| *place < *old))
    }

    /// Up to `count` rows that follow the place `after`, and the place of the last.
    pub fn export(&self, after: &str, count: u32) -> Outcome<(Page, Option<String>)> {
        let first = if after.is_empty() { 1 } else { self.rank(&format!("{after} "))? };
        let page = self.page(first, self.from(&format!("{after} "), count)?)?;
        let last = page.entries.last().map(|entry| self.place_of(&entry.player));
        Ok((page, last.transpose()?.flatten()))
    }

    /// Takes the player's row away, and gives the place that it had.
    pub fn withdraw(&self, player: &str) -> Outcome<Option<String>> {
        let Some(place) = self.place_of(player)? else { return Ok(None) };
        let delete = "DELETE FROM scores WHERE ranking = ? AND place = ?";
        self.database.run(delete, values![self.id, &*place])?;
        self.count(&place, -1)?;
        Ok(Some(place))
    }

    /// The player must have no row.
    pub fn insert(&self, player: &str, score: &Score, place: &str) -> Outcome<()> {
        let row = values![self.id, place, player, &*score.name, score.score];
        self.database.run("INSERT INTO scores VALUES (?, ?, ?, ?, ?)", row)?;
        self.count(place, 1)
    }

    pub fn rename(&self, player: &str, name: &str) -> Outcome<()> {
        let update =
            "UPDATE scores SET name = ?3 WHERE ranking = ?1 AND player = ?2 AND name != ?3";
        self.database.run(update, values![self.id, player, name]).map(drop)
    }

    /// Deletes a few rows of the rankings from `oldest` up to this one, so that no request pays for a whole day's.
    /// Gives the places that they had.
    pub fn sweep(&self, oldest: i64) -> Outcome<Vec<String>> {
        let delete = |table: &str, key: &str, returned: &str| {
            let delete = format!(
                "DELETE FROM {table} WHERE ({key}) IN
                    (SELECT {key} FROM {table} WHERE ranking >= ? AND ranking < ? LIMIT 2)
                    RETURNING {returned}"
            );
            self.database.texts(&delete, values![oldest, self.id])
        };
        delete("spans", "ranking, level, start", "start")?;
        delete("scores", "ranking, place", "place")
    }

    pub fn place_of(&self, player: &str) -> Outcome<Option<String>> {
        let select = "SELECT place FROM scores WHERE ranking = ? AND player = ?";
        self.database.text(select, values![self.id, player])
    }

    fn from(&self, place: &str, count: u32) -> Outcome<Vec<Entry>> {
        let select = format!(
            "SELECT {COLUMNS} FROM scores WHERE ranking = ? AND place >= ? ORDER BY place LIMIT ?"
        );
        self.database.rows(&select, values![self.id, place, i64::from(count)])
    }

    fn page(&self, first_rank: u32, mut entries: Vec<Entry>) -> Outcome<Page> {
        entries.iter_mut().zip(first_rank..).for_each(|(entry, rank)| entry.rank = rank);
        let total = "SELECT sum(count) FROM spans WHERE ranking = ? AND level = 1";
        Ok(Page { entries, total: self.database.number(total, values![self.id])? as u32 })
    }

    fn rank(&self, place: &str) -> Outcome<u32> {
        let (long, short) = (self.span_at(1, place)?, self.span_at(0, place)?);
        let rank = "SELECT 1
            + (SELECT total(count) FROM spans WHERE ranking = ?1 AND level = 1 AND start < ?2)
            + (SELECT total(count) FROM spans WHERE ranking = ?1 AND level = 0 AND start >= ?2 AND start < ?3)
            + (SELECT count(*) FROM scores WHERE ranking = ?1 AND place >= ?3 AND place < ?4)";
        Ok(self.database.number(rank, values![self.id, long.start, short.start, place])? as u32)
    }

    fn span_at(&self, level: i32, place: &str) -> Outcome<Span> {
        let select = "SELECT start, count FROM spans WHERE ranking = ? AND level = ? AND start <= ?
            ORDER BY start DESC LIMIT 1";
        let found = self.database.rows(select, values![self.id, level, place])?.pop();
        Ok(found.unwrap_or(Span { start: String::new(), count: 0 }))
    }

    fn set_span(&self, level: i32, start: &str, count: u32) -> Outcome<()> {
        let span = values![self.id, level, start, i64::from(count)];
        self.database.run("REPLACE INTO spans VALUES (?, ?, ?, ?)", span).map(drop)
    }

    /// Counts a row that has come to `place`, or gone from it.
    fn count(&self, place: &str, change: i32) -> Outcome<()> {
        let (long, short) = (self.span_at(1, place)?, self.span_at(0, place)?);
        for (level, span, most) in [(0, &short, self.span), (1, &long, self.span * self.span / 2)] {
            let count = span.count.saturating_add_signed(change);
            if count == 0 && span.start != long.start {
                let delete = "DELETE FROM spans WHERE ranking = ? AND level = 0 AND start = ?";
                self.database.run(delete, values![self.id, &*span.start])?;
            } else if count > most
                && let Some(middle) = self.middle(level, &span.start, count / 2)?
            {
                self.set_span(level, &span.start, middle.count)?;
                self.set_span(level, &middle.start, count - middle.count)?;
            } else {
                self.set_span(level, &span.start, count)?;
            }
        }
        Ok(())
    }

    /// Where to cut a span so that about `half` rows come first, and how many do.
    fn middle(&self, level: i32, start: &str, half: u32) -> Outcome<Option<Span>> {
        let select = if level == 0 {
            "SELECT place AS start, ?3 AS count FROM scores WHERE ranking = ?1 AND place >= ?2
                ORDER BY place LIMIT 1 OFFSET ?3"
        } else {
            "SELECT start, before AS count FROM (
                SELECT start, sum(count) OVER (ORDER BY start) - count AS before
                FROM spans WHERE ranking = ?1 AND level = 0 AND start >= ?2
            ) WHERE before >= ?3 LIMIT 1"
        };
        Ok(self.database.rows(select, values![self.id, start, i64::from(half)])?.pop())
    }
}
