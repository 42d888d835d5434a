//! The one list of boards, by which their number is bounded and the owner finds them.

use crate::board::BoardName;
use crate::database::{Database, values};
use crate::objects::{self, ask, question};
use crate::refusal::{Outcome, Refusal, json, no_content, respond};
use serde::{Deserialize, Serialize};
use worker::{DurableObject, Env, Request, Response, State, durable_object};

const MIGRATIONS: &[&str] =
    &["CREATE TABLE boards (name TEXT PRIMARY KEY, counts INTEGER NOT NULL) WITHOUT ROWID"];

#[derive(Serialize, Deserialize)]
pub enum LedgerAsk {
    /// A board `counts` toward the limit when a stranger chose its name.
    Enter {
        board: BoardName,
        counts: bool,
    },
    Strike(BoardName),
    List,
}

pub async fn ask_ledger(env: &Env, question: LedgerAsk) -> Outcome {
    ask(env, objects::LEDGER, "boards", &question, &[]).await
}

#[durable_object]
pub struct Ledger {
    database: Database,
    most: f64,
}

impl DurableObject for Ledger {
    fn new(state: State, env: Env) -> Self {
        let most = crate::setting(&env, "MOST_BOARDS").unwrap_or(1000.0);
        Self { database: Database::new(&state, MIGRATIONS), most }
    }

    async fn fetch(&self, request: Request) -> worker::Result<Response> {
        respond(question(request).await.and_then(|(ask, _)| self.answer(ask)))
    }
}

impl Ledger {
    fn answer(&self, ask: LedgerAsk) -> Outcome {
        let database = &self.database;
        database.create()?;
        match ask {
            LedgerAsk::Enter { board, counts } => {
                let others = "SELECT total(counts) FROM boards WHERE name != ?";
                if counts && database.number(others, values![board.object()])? >= self.most {
                    let message = "the backend has all the boards that MOST_BOARDS allows; name this one in BOARDS in wrangler.toml";
                    return Err(Refusal::new(409, "too_many_boards", message));
                }
                let row = values![board.object(), i32::from(counts)];
                database.run("REPLACE INTO boards VALUES (?, ?)", row)?;
            }
            LedgerAsk::Strike(board) => {
                database.run("DELETE FROM boards WHERE name = ?", values![board.object()])?;
            }
            LedgerAsk::List => {
                let boards = database.texts("SELECT name FROM boards ORDER BY name", values![])?;
                return json(&serde_json::json!({ "boards": boards }));
            }
        }
        no_content()
    }
}
