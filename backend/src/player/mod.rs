//! One player: the hashes of their tokens, their saves and runs, and the limits that are counted by player.

mod identity;
mod runs;
mod saves;
mod ticket;

pub use saves::Conditions;

use crate::allowance::Allowance;
use crate::board::BoardName;
use crate::database::{Database, values};
use crate::gate::{Address, Cost};
use crate::objects::{self, ask, question};
use crate::refusal::{OVER_ALLOWANCE, Outcome, Refusal, no_content, respond};
use crate::token::Claim;
use crescent_protocol::{RunNote, TicketWish, limits};
use futures_util::lock::Mutex;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use worker::{DurableObject, Env, Request, Response, State, durable_object};

/// Requests a second from one player, and in one burst.
const RATE: (u32, u32) = (50, 500);
/// Writes a second, and in one burst, so that one player cannot soon spend what a whole network may.
const WRITE_RATE: (f64, f64) = (0.1, 400.0);

const MIGRATIONS: &[&str] = &[
    "CREATE TABLE player (token_hash TEXT NOT NULL, created_ms INTEGER NOT NULL);
    CREATE TABLE saves (slot TEXT PRIMARY KEY, etag TEXT NOT NULL, bytes BLOB NOT NULL);
    CREATE TABLE boards (name TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE runs (
        id TEXT PRIMARY KEY, digest TEXT NOT NULL, arrived_ms REAL NOT NULL, age INTEGER NOT NULL,
        outcome TEXT, ghost BLOB, kept INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID",
];

/// What the player asks for themselves.
#[derive(Serialize, Deserialize)]
pub enum Errand {
    Identify,
    /// Something that others will see, which a banned player may not do, and which writes about so many rows.
    Mingle {
        rows: u32,
    },
    EnterBoard(BoardName),
    ListSaves,
    GetSave(String),
    PutSave(String, Conditions),
    DeleteSave(String, Conditions),
    Ticket(TicketWish),
    HandIn(RunNote),
    KeepGhost(String),
    NewCode {
        name: String,
    },
    Erase,
}

/// What the backend asks, with none of the player's tokens.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// With the first token's hash.
    Register(String),
    Prove {
        host: String,
    },
    Join {
        id: String,
        code_hash: String,
    },
    Ghost(String),
    Ban(bool),
    Export,
}

#[derive(Serialize, Deserialize)]
pub struct Caller {
    pub claim: Claim,
    pub address: Address,
}

#[derive(Serialize, Deserialize)]
enum Question<C> {
    Errand(C, Errand),
    Order(String, Order),
}

impl Caller {
    pub fn of(request: &Request) -> Outcome<Self> {
        Ok(Self { claim: crate::request::claim(request)?, address: Address::of(request)? })
    }

    /// Succeeds only when the claim is true.
    pub async fn ask(&self, env: &Env, errand: Errand, bytes: &[u8]) -> Outcome {
        ask(env, objects::PLAYER, &self.claim.id, &Question::Errand(self, errand), bytes).await
    }
}

pub async fn order_player(env: &Env, id: &str, order: Order) -> Outcome {
    ask(env, objects::PLAYER, id, &Question::<()>::Order(id.into(), order), &[]).await
}

#[durable_object]
pub struct Player {
    env: Env,
    database: Database,
    requests: RefCell<Allowance>,
    writes: RefCell<Allowance>,
    /// Held while boards are changed for this player, so that a run cannot land after a ban or an erasure.
    ranking: Mutex<()>,
}

impl DurableObject for Player {
    fn new(state: State, env: Env) -> Self {
        Self {
            env,
            database: Database::new(&state, MIGRATIONS),
            requests: RefCell::default(),
            writes: RefCell::default(),
            ranking: Mutex::new(()),
        }
    }

    async fn fetch(&self, request: Request) -> worker::Result<Response> {
        respond(match question(request).await {
            Ok((Question::Errand(caller, errand), bytes)) => self.run(&caller, errand, bytes).await,
            Ok((Question::Order(id, order), _)) => self.obey(&id, order).await,
            Err(refusal) => Err(refusal),
        })
    }
}

impl Player {
    async fn run(&self, caller: &Caller, errand: Errand, bytes: Vec<u8>) -> Outcome {
        self.recognise(caller)?;
        if !self.requests.borrow_mut().spend(RATE.0, RATE.1) {
            let message = format!("a player may make {} requests a second", RATE.0);
            return Err(Refusal::new(429, "too_fast", message));
        }
        match errand {
            Errand::Identify => no_content(),
            Errand::Mingle { rows } => {
                self.refuse_if_banned()?;
                if rows > 0 {
                    self.pay(caller, Cost::rows(rows)).await?;
                }
                no_content()
            }
            Errand::EnterBoard(board) => {
                self.count_write()?;
                self.enter_board(caller, &board).await?;
                no_content()
            }
            Errand::ListSaves => self.list_saves(),
            Errand::GetSave(slot) => self.get_save(&slot),
            Errand::PutSave(slot, conditions) => {
                self.put_save(caller, &slot, &conditions, bytes).await
            }
            Errand::DeleteSave(slot, conditions) => {
                self.delete_save(caller, &slot, &conditions).await
            }
            Errand::Ticket(wish) => self.issue_ticket(caller, &wish),
            Errand::HandIn(note) => self.hand_in(caller, &note, &bytes).await,
            Errand::KeepGhost(run) => self.keep_ghost(caller, &run).await,
            Errand::NewCode { name } => self.new_code(caller, &name).await,
            Errand::Erase => self.erase(&caller.claim.id).await,
        }
    }

    async fn obey(&self, id: &str, order: Order) -> Outcome {
        if !matches!(order, Order::Register(_)) && !self.database.open()? {
            return Err(Refusal::new(404, "no_player", "no player has this id"));
        }
        match order {
            Order::Register(hash) => {
                self.database.create()?;
                self.add_token(&hash)?;
                no_content()
            }
            Order::Prove { host } => self.prove(&host),
            Order::Join { id, code_hash } => self.join(id, &code_hash),
            Order::Ghost(run) => self.ghost(&run),
            Order::Ban(banned) => self.ban(id, banned).await,
            Order::Export => self.export(id),
        }
    }

    fn recognise(&self, caller: &Caller) -> Outcome<()> {
        // Timing this comparison could reveal only the hash, which opens nothing.
        let is_theirs = "SELECT count(*) FROM player WHERE token_hash = ?";
        let is_known = self.database.open()?
            && self.database.number(is_theirs, values![&*caller.claim.hash])? > 0.0;
        is_known.then_some(()).ok_or_else(Refusal::unknown_token)
    }

    fn count_write(&self) -> Outcome<()> {
        if self.writes.borrow_mut().spend_some(1.0, WRITE_RATE.0, WRITE_RATE.1) {
            return Ok(());
        }
        let message = "a player may write 400 times at once, and then once in 10 seconds";
        Err(Refusal::new(429, OVER_ALLOWANCE, message))
    }

    /// Other requests go on meanwhile, so whatever was read before this must be read again.
    async fn pay(&self, caller: &Caller, cost: Cost) -> Outcome<()> {
        self.count_write()?;
        caller.address.pay(&self.env, cost).await?;
        self.recognise(caller)
    }

    /// Notes the board, so that the player's rows can all be found again.
    async fn enter_board(&self, caller: &Caller, board: &BoardName) -> Outcome<()> {
        self.refuse_if_banned()?;
        let database = &self.database;
        if database.number("SELECT 1 FROM boards WHERE name = ?", values![board.object()])? > 0.0 {
            return Ok(());
        }
        caller.address.pay(&self.env, Cost::rows(1)).await?;
        self.recognise(caller)?;
        if database.number("SELECT count(*) FROM boards", values![])? >= limits::BOARDS as f64 {
            let message = format!("a player can be on at most {} boards", limits::BOARDS);
            return Err(Refusal::new(409, "too_many_boards", message));
        }
        database.run("REPLACE INTO boards VALUES (?)", values![board.object()]).map(drop)
    }

    fn fact(&self, name: &str) -> Outcome<Option<String>> {
        self.database.text("SELECT value FROM facts WHERE name = ?", values![name])
    }

    fn set_fact(&self, name: &str, value: &str) -> Outcome<()> {
        self.database.run("REPLACE INTO facts VALUES (?, ?)", values![name, value]).map(drop)
    }
}
