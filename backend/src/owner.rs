//! The routes under `/v1/owner/`, which `crescent backend` calls with the owner's secret.

use crate::board::{BoardAsk, BoardName};
use crate::ledger::{LedgerAsk, ask_ledger};
use crate::player::{Order, order_player};
use crate::refusal::{Outcome, Refusal};
use crate::request::{bearer, count, parameter, player_id};
use crescent_protocol::sha256;
use worker::{Env, Method, Request};

/// Rows in one page of a board.
const PAGE: u32 = 1000;

pub async fn route(request: &Request, env: &Env, parts: &[&str]) -> Outcome {
    let wanted: String = crate::setting(env, "OWNER_HASH").unwrap_or_default();
    // Timing this comparison could reveal only the hash, which opens nothing.
    if bearer(request)?.is_none_or(|secret| sha256(secret.as_bytes()) != wanted) {
        let message = "that is not the owner's secret; `crescent backend secret` makes a new one, which counts from the next deploy";
        return Err(Refusal::new(403, "not_the_owner", message));
    }
    let board = |name| BoardName::asked_for(request, name);
    match (request.method(), parts) {
        (Method::Get, ["boards"]) => ask_ledger(env, LedgerAsk::List).await,
        (Method::Get, ["boards", name]) => {
            let after = parameter(request, "after")?.unwrap_or_default();
            let count = count(request, "top", 1, PAGE)?.unwrap_or(PAGE);
            let board = board(name)?;
            let period = board.period(request)?;
            board.ask(env, &BoardAsk::Export { period, after, count }, &[]).await
        }
        (Method::Delete, ["boards", name]) => {
            let board = board(name)?;
            board.ask(env, &BoardAsk::Erase, &[]).await?;
            ask_ledger(env, LedgerAsk::Strike(board)).await
        }
        (Method::Post, ["boards", name, "reset"]) => {
            board(name)?.ask(env, &BoardAsk::Reset, &[]).await
        }
        (Method::Delete, ["boards", name, player]) => {
            let remove = BoardAsk::Remove { player: player_id(player)?.into(), for_good: true };
            board(name)?.ask(env, &remove, &[]).await
        }
        (Method::Get, ["players", id]) => order_player(env, player_id(id)?, Order::Export).await,
        (method @ (Method::Put | Method::Delete), ["bans", id]) => {
            order_player(env, player_id(id)?, Order::Ban(method == Method::Put)).await
        }
        _ => Err(Refusal::new(404, "no_route", "the owner has no such route")),
    }
}
