//! One leaderboard, with a ranking for all time, for the day and for the week.

mod name;
mod ranking;
mod runs;

pub use name::BoardName;
pub use runs::RunParts;

use crate::database::{Database, values};
use crate::gate::{Address, Cost};
use crate::ledger::{LedgerAsk, ask_ledger};
use crate::objects::question;
use crate::refusal::{Outcome, Refusal, json, no_content, respond};
use crescent_protocol::{BoardKind, Page, Period, Score};
use ranking::Ranking;
use serde::{Deserialize, Serialize};
use worker::{DurableObject, Env, Request, Response, State, durable_object};

const MIGRATIONS: &[&str] = &[
    "
    CREATE TABLE scores (
        ranking INTEGER, place TEXT, player TEXT NOT NULL, name TEXT NOT NULL, score REAL NOT NULL,
        PRIMARY KEY (ranking, place)) WITHOUT ROWID;
    CREATE UNIQUE INDEX players ON scores (ranking, player);
    CREATE TABLE spans (
        ranking INTEGER, level INTEGER, start TEXT, count INTEGER NOT NULL,
        PRIMARY KEY (ranking, level, start)) WITHOUT ROWID;
    CREATE TABLE arrivals (count INTEGER NOT NULL);
    INSERT INTO arrivals VALUES (0)",
    "CREATE TABLE runs (
        place TEXT PRIMARY KEY, player TEXT NOT NULL, sketch TEXT NOT NULL, ghost BLOB NOT NULL,
        input BLOB NOT NULL);
    CREATE TABLE cutoffs (player TEXT PRIMARY KEY, unix_seconds INTEGER NOT NULL) WITHOUT ROWID;
    ALTER TABLE arrivals ADD is_listed INTEGER NOT NULL DEFAULT 0",
];

/// About the rows that a new best writes in one ranking, and that a new board writes.
const ROWS_A_RANKING: u32 = 8;
const ROWS_A_BOARD: u32 = 20;
/// In place of a player, for a cutoff that holds for all.
const EVERYONE: &str = "";

/// The largest that fits in a place.
const LAST_ARRIVAL: u64 = 0xffff_ffff_ffff;
/// A ranking's id is this times its period's index, plus the number of its day or week.
const IDS_A_PERIOD: i64 = 10_000_000;

/// Each `period` is an index in [`Period::ALL`].
#[derive(Serialize, Deserialize)]
pub enum BoardAsk {
    Submit {
        board: BoardName,
        sender: Sender,
        score: Score,
        run: Option<RunParts>,
    },
    Rename {
        player: String,
        name: String,
    },
    Query {
        period: usize,
        rows: Rows,
    },
    Run {
        period: usize,
        player: String,
        ghost: bool,
    },
    Export {
        period: usize,
        after: String,
        count: u32,
    },
    /// `for_good` refuses the scores that the player has made so far, which their game would send again.
    Remove {
        player: String,
        for_good: bool,
    },
    Reset,
    Erase,
}

#[derive(Serialize, Deserialize)]
pub struct Sender {
    pub player: String,
    /// Who pays for the rows. With none, the score is the backend's own.
    pub address: Option<Address>,
}

#[derive(Serialize, Deserialize)]
pub enum Rows {
    Top(u32),
    Around { player: String, count: u32 },
}

#[durable_object]
pub struct Board {
    env: Env,
    database: Database,
    span: u32,
}

impl DurableObject for Board {
    fn new(state: State, env: Env) -> Self {
        // Tests shrink the spans, so that a few hundred rows split them at both levels.
        let span = crate::setting(&env, "RANK_SPAN").unwrap_or(128).clamp(8, 1024);
        Self { database: Database::new(&state, MIGRATIONS), span, env }
    }

    async fn fetch(&self, request: Request) -> worker::Result<Response> {
        respond(self.answer(request).await)
    }
}

impl Board {
    async fn answer(&self, request: Request) -> Outcome {
        let (ask, bytes) = question(request).await?;
        match ask {
            BoardAsk::Submit { board, sender, score, run } => {
                let age = score.age.max(run.as_ref().map_or(0, |run| run.age));
                self.refuse_if_cut_off(&sender.player, age)?;
                self.charge(&board, &sender, &score, bytes.len()).await?;
                let submit = || self.submit(&board, &sender.player, &score, run.as_ref(), &bytes);
                self.database.transaction(submit)?;
                json(&self.ranking(periods(&board)[0]).around(&sender.player, 0)?)
            }
            BoardAsk::Run { .. } if !self.database.open()? => self.run_at(None, false),
            _ if !self.database.open()? => json(&Page { entries: Vec::new(), total: 0 }),
            BoardAsk::Rename { player, name } => {
                (0..Period::ALL.len())
                    .try_for_each(|at| self.ranking(at).rename(&player, &name))?;
                no_content()
            }
            BoardAsk::Query { period, rows } => json(&match rows {
                Rows::Top(count) => self.ranking(period).top(count)?,
                Rows::Around { player, count } => self.ranking(period).around(&player, count)?,
            }),
            BoardAsk::Run { period, player, ghost } => {
                self.run_at(self.ranking(period).place_of(&player)?, ghost)
            }
            BoardAsk::Export { period, after, count } => {
                let (Page { entries, total }, last) = self.ranking(period).export(&after, count)?;
                json(&serde_json::json!({ "entries": entries, "total": total, "last": last }))
            }
            BoardAsk::Remove { player, for_good } => {
                let had = self.stored_rankings()?.iter().try_fold(false, |had, ranking| {
                    Outcome::Ok(had || ranking.place_of(&player)?.is_some())
                })?;
                self.database.transaction(|| self.remove(&player, for_good && had))?;
                json(&serde_json::json!({ "removed": had }))
            }
            BoardAsk::Reset => {
                self.database.erase().await?;
                self.database.create()?;
                self.cut_off(EVERYONE)?;
                json(&serde_json::json!({ "removed": true }))
            }
            BoardAsk::Erase => {
                self.database.erase().await?;
                no_content()
            }
        }
    }

    /// Has the sender pay for what the score will write, and makes the board if it is new.
    async fn charge(
        &self,
        board: &BoardName,
        sender: &Sender,
        score: &Score,
        bytes: usize,
    ) -> Outcome<()> {
        let database = &self.database;
        let exists = database.open()?;
        let counts = board.is_unforeseen(&self.env);
        let (mut cost, mut is_listed) = (Cost::default(), false);
        if exists {
            is_listed = database.number("SELECT is_listed FROM arrivals", values![])? > 0.0;
            let place = place(score.score, board.lowest_first, LAST_ARRIVAL);
            for ranking in self.rankings_for(board, score) {
                cost.rows +=
                    ROWS_A_RANKING * u32::from(ranking.would_take(&sender.player, &place)?);
            }
            cost.bytes = if cost.rows > 0 { bytes } else { 0 };
            let is_renamed = "SELECT 1 FROM scores WHERE ranking = 0 AND player = ? AND name != ?";
            cost.rows +=
                3 * database.number(is_renamed, values![&*sender.player, &*score.name])? as u32;
        } else {
            let rows = ROWS_A_BOARD + 3 * ROWS_A_RANKING;
            cost = Cost { rows, bytes, boards: counts.into(), ..cost };
        }
        if let Some(address) = sender.address.as_ref().filter(|_| cost.rows > 0) {
            address.pay(&self.env, cost).await?;
        }
        if !is_listed {
            // One that is already there is never turned away.
            let enter = LedgerAsk::Enter { board: board.clone(), counts: counts && !exists };
            ask_ledger(&self.env, enter).await?;
        }
        database.create()?;
        database.run("UPDATE arrivals SET is_listed = 1 WHERE NOT is_listed", values![]).map(drop)
    }

    fn submit(
        &self,
        board: &BoardName,
        player: &str,
        score: &Score,
        run: Option<&RunParts>,
        bytes: &[u8],
    ) -> Outcome<()> {
        let arrival = self.database.number("SELECT count + 1 FROM arrivals", values![])?;
        let place = place(score.score, board.lowest_first, arrival as u64);
        if let Some(run) = run {
            self.refuse_copy(player, &place, run)?;
        }
        let (mut is_placed, mut given_up) = (false, Vec::new());
        for ranking in self.rankings_for(board, score) {
            if ranking.would_take(player, &place)? {
                given_up.extend(ranking.withdraw(player)?);
                ranking.insert(player, score, &place)?;
                is_placed = true;
            }
        }
        for &period in periods(board) {
            self.ranking(period).rename(player, &score.name)?;
            if is_placed && period > 0 {
                given_up.extend(self.ranking(period).sweep(period as i64 * IDS_A_PERIOD)?);
            }
        }
        if is_placed {
            self.database.run("UPDATE arrivals SET count = ?", values![arrival])?;
            if let Some(run) = run {
                self.store_run(player, &place, run, bytes)?;
            }
        }
        given_up.iter().try_for_each(|place| self.release_run(place))
    }

    fn remove(&self, player: &str, for_good: bool) -> Outcome<()> {
        for ranking in self.stored_rankings()? {
            if let Some(place) = ranking.withdraw(player)? {
                self.release_run(&place)?;
            }
        }
        if for_good { self.cut_off(player) } else { Ok(()) }
    }

    fn cut_off(&self, player: &str) -> Outcome<()> {
        self.database
            .run("REPLACE INTO cutoffs VALUES (?, ?)", values![player, unix_seconds()])
            .map(drop)
    }

    fn refuse_if_cut_off(&self, player: &str, age: u32) -> Outcome<()> {
        if !self.database.open()? {
            return Ok(());
        }
        let select = "SELECT max(unix_seconds) FROM cutoffs WHERE player IN (?, ?)";
        let cutoff = self.database.number(select, values![player, EVERYONE])? as i64;
        if cutoff > 0 && age > 0 && unix_seconds() - i64::from(age) <= cutoff {
            let message = "the game's owner has taken the scores of that time off this board";
            return Err(Refusal::new(409, "removed", message));
        }
        Ok(())
    }

    /// Today's, this week's or that of all time.
    fn ranking(&self, period: usize) -> Ranking<'_> {
        let id = period as i64 * IDS_A_PERIOD + Period::ALL[period].number(unix_seconds());
        Ranking { database: &self.database, id, span: self.span }
    }

    /// Those that were already running when the score was made.
    fn rankings_for(&self, board: &BoardName, score: &Score) -> impl Iterator<Item = Ranking<'_>> {
        let [now, then] = [0, score.age].map(|age| unix_seconds() - i64::from(age));
        let lasts = move |period: &&usize| {
            Period::ALL[**period].number(now) == Period::ALL[**period].number(then)
        };
        periods(board).iter().filter(lasts).map(|&period| self.ranking(period))
    }

    /// With those of past days and weeks that have yet to be swept away.
    fn stored_rankings(&self) -> Outcome<Vec<Ranking<'_>>> {
        let next = "SELECT coalesce(min(ranking), -1) FROM scores WHERE ranking > ?";
        let (mut rankings, mut id) = (Vec::new(), -1);
        loop {
            id = self.database.number(next, values![id])? as i64;
            if id < 0 {
                return Ok(rankings);
            }
            rankings.push(Ranking { database: &self.database, id, span: self.span });
        }
    }
}

fn unix_seconds() -> i64 {
    (crate::now() / 1000.0) as i64
}

/// The indices in [`Period::ALL`] that a board ranks by.
fn periods(board: &BoardName) -> &'static [usize] {
    if board.kind == BoardKind::Daily { &[1] } else { &[0, 1, 2] }
}

/// Text that sorts as the board does: by score, then by arrival.
fn place(score: f64, lowest_first: bool, arrival: u64) -> String {
    // Adding zero makes the two zeros one.
    let bits = (if lowest_first { score } else { -score } + 0.0).to_bits();
    let ordered = if bits >> 63 == 0 { bits | 1 << 63 } else { !bits };
    format!("{ordered:016x}{arrival:012x}")
}
