//! A player's runs, from the ticket to the board.

use super::ticket::{self, Ticket};
use super::{Caller, Player};
use crate::board::{BoardAsk, BoardName, RunParts, Sender};
use crate::database::values;
use crate::gate::Cost;
use crate::objects::{self, ask};
use crate::refusal::{Outcome, Refusal, json, no_content};
use crate::token::random;
use crescent_protocol::{
    BoardKind, Problem, Replayed, RunNote, RunTicket, Score, Terms, TicketWish, Verdict, limits,
    sha256,
};
use serde::Deserialize;
use worker::Response;

const KEY: &str = "ticket_key";
/// Ghosts that are stored: of the latest runs, in case they are shared, and of those that have been.
const LATEST_GHOSTS: i32 = 4;
const KEPT_GHOSTS: i32 = 32;

#[derive(Deserialize)]
struct Row {
    digest: String,
    arrived_ms: f64,
    age: u32,
    outcome: Option<String>,
}

impl Player {
    pub(super) fn issue_ticket(&self, caller: &Caller, wish: &TicketWish) -> Outcome {
        self.refuse_if_banned()?;
        let ticket = Ticket::new(wish)?;
        json(&RunTicket {
            id: format!("{}/{}", caller.claim.id, ticket.id),
            seed: format!("{:x}", ticket.seed),
            day: ticket.day,
            ticket: ticket.sign(&self.ticket_key()?),
        })
    }

    /// The same run always gets the same answer, so a game that has lost one can ask again.
    pub(super) async fn hand_in(&self, caller: &Caller, note: &RunNote, run: &[u8]) -> Outcome {
        let refuse = |error, message| Refusal::new(422, error, message);
        let ticket = Ticket::read(&note.ticket, &self.ticket_key()?)
            .ok_or_else(|| refuse("bad_ticket", "this is no ticket of this player's"))?;
        if crate::now() - ticket.issued_ms as f64 > ticket::LIFE {
            return Err(refuse("old_ticket", "a run must be handed in within a week"));
        }
        // The time of arrival is stored first, so that a slow or failed replay counts against nobody.
        let (digest, arrived_ms) = (sha256(run), crate::now());
        self.pay(caller, Cost::rows(4)).await?;
        let insert = "INSERT OR IGNORE INTO runs (id, digest, arrived_ms, age) VALUES (?, ?, ?, ?)";
        self.database
            .run(insert, values![&*ticket.id, &*digest, arrived_ms, i64::from(note.age)])?;

        let _turn = self.ranking.lock().await;
        self.recognise(caller)?;
        self.refuse_if_banned()?;
        let select = "SELECT digest, arrived_ms, age, outcome FROM runs WHERE id = ?";
        let row = self.database.rows::<Row>(select, values![&*ticket.id])?.pop();
        let Some(row) = row.filter(|row| row.digest == digest) else {
            return Err(Refusal::new(
                409,
                "used_ticket",
                "this ticket has been used for another run",
            ));
        };
        if let Some(outcome) = &row.outcome {
            return json(&serde_json::from_str::<Outcome<Verdict>>(outcome)??);
        }
        let (outcome, ghost) = match self.judge(caller, note, &ticket, &row, run).await {
            Ok(Replayed { verdict, ghost, .. }) => (Ok(verdict), Some(ghost)),
            Err(refusal) if may_pass(&refusal) => return Err(refusal),
            Err(refusal) => (Err(refusal), None),
        };
        let update = "UPDATE runs SET outcome = ?, ghost = ? WHERE id = ?";
        self.database.run(update, values![serde_json::to_string(&outcome)?, ghost, ticket.id])?;
        self.forget_old_runs()?;
        json(&outcome?)
    }

    async fn judge(
        &self,
        caller: &Caller,
        note: &RunNote,
        ticket: &Ticket,
        row: &Row,
        run: &[u8],
    ) -> Outcome<Replayed> {
        let seconds = (row.arrived_ms - ticket.issued_ms as f64) / 1000.0;
        // What a game says of its wait cannot make a replay cheaper, since it must fit in the whole time.
        let replay_seconds = (seconds as u32).min(limits::RUN_STEPS / 60) + 5;
        caller.address.pay(&self.env, Cost { replay_seconds, ..Cost::default() }).await?;
        let slowest = crate::setting(&self.env, "SLOWEST_RUN").unwrap_or(4.0);
        let seed = format!("{:x}", ticket.seed);
        let terms = Terms { seed, day: ticket.day, seconds, age: row.age, slowest };
        // Each of 256 verifiers serves the players whose ids begin alike.
        let verifier = &caller.claim.id[..2];
        let mut answer =
            ask(&self.env, objects::VERIFIER, verifier, &(&note.build, terms), run).await?;
        let replayed: Replayed = answer.json().await?;
        caller
            .address
            .pay(&self.env, Cost { bytes: replayed.ghost.len(), ..Cost::default() })
            .await?;
        if ticket.is_ranked {
            self.rank(caller, note, ticket, row, &replayed, run).await?;
        }
        Ok(replayed)
    }

    async fn rank(
        &self,
        caller: &Caller,
        note: &RunNote,
        ticket: &Ticket,
        row: &Row,
        Replayed { verdict, sketch, ghost }: &Replayed,
        run: &[u8],
    ) -> Outcome<()> {
        let kind = if ticket.day.is_some() { BoardKind::Daily } else { BoardKind::Verified };
        let board =
            BoardName { name: verdict.board.clone(), lowest_first: verdict.lowest_first, kind };
        self.enter_board(caller, &board).await?;
        // A daily run belongs to the day of its seed, and any other to the day of its arrival.
        let made_ms = if ticket.day.is_some() { ticket.issued_ms as f64 } else { row.arrived_ms };
        let since = |ms: f64| ((crate::now() / 1000.0).floor() - (ms / 1000.0).floor()) as u32;
        let submit = BoardAsk::Submit {
            board: board.clone(),
            sender: Sender {
                player: caller.claim.id.clone(),
                address: Some(caller.address.clone()),
            },
            score: Score { score: verdict.score, name: note.name.clone(), age: since(made_ms) },
            run: Some(RunParts {
                sketch: sketch.clone(),
                ghost_length: ghost.len(),
                age: since(row.arrived_ms).saturating_add(row.age),
            }),
        };
        board.ask(&self.env, &submit, &[ghost, run].concat()).await.map(drop)
    }

    pub(super) async fn keep_ghost(&self, caller: &Caller, run: &str) -> Outcome {
        self.pay(caller, Cost::rows(2)).await?;
        self.ghost(run)?;
        self.database.run("UPDATE runs SET kept = 1 WHERE id = ?", values![run])?;
        no_content()
    }

    pub(super) fn ghost(&self, run: &str) -> Outcome {
        let ghost = self.database.bytes("SELECT ghost FROM runs WHERE id = ?", values![run])?;
        let missing = || Refusal::new(404, "no_run", "this run is not stored, or no longer");
        Ok(Response::from_bytes(ghost.ok_or_else(missing)?)?)
    }

    /// A run's row outlasts its ticket, so that the ticket cannot be used again.
    fn forget_old_runs(&self) -> Outcome<()> {
        let drop_ghosts = "UPDATE runs SET ghost = NULL WHERE id IN (SELECT id FROM runs
            WHERE ghost NOT NULL AND kept = ? ORDER BY arrived_ms DESC LIMIT -1 OFFSET ?)";
        self.database.run(drop_ghosts, values![0, LATEST_GHOSTS])?;
        self.database.run(drop_ghosts, values![1, KEPT_GHOSTS])?;
        let delete = "DELETE FROM runs WHERE ghost IS NULL AND arrived_ms < ?";
        self.database.run(delete, values![crate::now() - ticket::LIFE]).map(drop)
    }

    fn ticket_key(&self) -> Outcome<String> {
        if let Some(key) = self.fact(KEY)? {
            return Ok(key);
        }
        let key = hex::encode(random::<32>());
        self.set_fact(KEY, &key)?;
        Ok(key)
    }
}

/// Whether the same run might be taken later.
fn may_pass(refusal: &Refusal) -> bool {
    refusal.status >= 429 || refusal.problem.error == Problem::UNKNOWN_BUILD
}
