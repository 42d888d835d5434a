//! The public routes. Whatever an object is asked has been checked here.

use crate::board::{BoardAsk, BoardName, Rows, Sender};
use crate::gate::{Address, Cost};
use crate::objects::{self, ask, split_line};
use crate::player::{Caller, Conditions, Errand, Order, order_player};
use crate::refusal::{Outcome, Refusal, json, no_content};
use crate::request::{self, body, count, json_body, key, player_id, read_json};
use crate::token::{self, Claim};
use crate::transfer::{TransferAsk, ask_transfer};
use crate::{owner, queue, room};
use crescent_protocol::{
    BoardKind, Naming, RoomTicket, RoomWish, RunNote, Score, Transfer, limits, room_code, sha256,
    transfer_code,
};
use worker::{Env, Method, Request};

/// Rows that a room writes when it is made, and when a socket comes and goes.
const ROOM_ROWS: u32 = 14;
const SOCKET_ROWS: u32 = 6;

pub async fn route(mut request: Request, env: &Env) -> Outcome {
    let path = request.path();
    let parts: Vec<&str> = path.split('/').skip(1).collect();
    let request = &mut request;
    match (request.method(), parts.as_slice()) {
        (Method::Options, _) => no_content(),
        (Method::Get | Method::Head, ["v1", "health"]) => json(&serde_json::json!({ "ok": true })),
        (_, ["v1", "owner", rest @ ..]) => owner::route(request, env, rest).await,

        (Method::Post, ["v1", "players"]) => sign_up(request, env).await,
        (Method::Delete, ["v1", "players", "me"]) => errand(request, env, Errand::Erase).await,
        (Method::Get, ["v1", "players", id]) => {
            let host = request.url()?.authority().to_owned();
            order_player(env, player_id(id)?, Order::Prove { host }).await
        }
        (Method::Post, ["v1", "transfers"]) => {
            let name = naming(request).await?;
            errand(request, env, Errand::NewCode { name }).await
        }
        (Method::Post, ["v1", "joins"]) => join(request, env).await,

        (Method::Get, ["v1", "saves"]) => errand(request, env, Errand::ListSaves).await,
        (Method::Get | Method::Put | Method::Delete, ["v1", "saves", slot]) => {
            save(request, env, slot).await
        }

        (Method::Post, ["v1", "boards", name, "scores"]) => submit(request, env, name).await,
        (Method::Post, ["v1", "boards", name, "name"]) => rename(request, env, name).await,
        (Method::Get, ["v1", "boards", name]) => query(request, env, name).await,
        (Method::Get, ["v1", "boards", name, part @ ("runs" | "ghosts"), player]) => {
            let board = BoardName::asked_for(request, name)?;
            let (period, player) = (board.period(request)?, player_id(player)?.to_owned());
            errand(request, env, Errand::Identify).await?;
            board.ask(env, &BoardAsk::Run { period, player, ghost: *part == "ghosts" }, &[]).await
        }

        (Method::Post, ["v1", "tickets"]) => {
            let wish = json_body(request, r#"{"daily": false}"#).await?;
            errand(request, env, Errand::Ticket(wish)).await
        }
        (Method::Post, ["v1", "runs"]) => hand_in(request, env).await,
        (Method::Put, ["v1", "ghosts", _, run]) => {
            errand(request, env, Errand::KeepGhost(key("run", run)?.into())).await
        }
        (Method::Get, ["v1", "ghosts", player, run]) => {
            errand(request, env, Errand::Identify).await?;
            order_player(env, player_id(player)?, Order::Ghost(key("run", run)?.into())).await
        }

        (Method::Post, ["v1", door @ ("rooms" | "matches")]) => ticket(request, env, door).await,
        (Method::Get, ["v1", "rooms", code]) => socket(request, env, code).await,
        (
            _,
            ["v1", "health" | "players" | "saves" | "rooms" | "matches"]
            | ["v1", "transfers" | "joins" | "tickets" | "runs"]
            | ["v1", "saves" | "boards" | "rooms" | "players", _]
            | ["v1", "boards", _, "scores" | "name"]
            | ["v1", "boards", _, "runs" | "ghosts", _]
            | ["v1", "ghosts", _, _],
        ) => Err(Refusal::new(405, "wrong_method", "this route does not take that method")),
        _ => Err(Refusal::new(404, "no_route", "there is no such route; all start with /v1/")),
    }
}

async fn errand(request: &Request, env: &Env, errand: Errand) -> Outcome {
    Caller::of(request)?.ask(env, errand, &[]).await
}

async fn naming(request: &mut Request) -> Outcome<String> {
    let Naming { name } = json_body(request, r#"{"name": "Ada"}"#).await?;
    request::name(&name).map(|()| name)
}

async fn sign_up(request: &Request, env: &Env) -> Outcome {
    Address::of(request)?.pay(env, Cost { sign_ups: 1, ..Cost::rows(16) }).await?;
    let player = token::mint(token::new_id());
    order_player(env, &player.id, Order::Register(Claim::new(&player.token)?.hash)).await?;
    json(&player)
}

async fn join(request: &mut Request, env: &Env) -> Outcome {
    let Transfer { code } = json_body(request, r#"{"code": "ABCD-EFGH-JKLM"}"#).await?;
    // Each try costs a sign-up, so that codes cannot be guessed.
    Address::of(request)?.pay(env, Cost { sign_ups: 1, ..Cost::rows(2) }).await?;
    let unknown =
        || Refusal::new(404, "no_code", "no player has this code; check it, or make a new one");
    let code_hash = sha256(transfer_code(&code).ok_or_else(unknown)?.as_bytes());
    let id = ask_transfer(env, &code_hash, TransferAsk::Find).await?.ok_or_else(unknown)?;
    let joined = order_player(env, &id, Order::Join { id: id.clone(), code_hash }).await;
    joined.map_err(|refusal| if refusal.status == 404 { unknown() } else { refusal })
}

async fn save(request: &mut Request, env: &Env, slot: &str) -> Outcome {
    let (caller, slot) = (Caller::of(request)?, key("slot", slot)?.to_owned());
    let conditions = Conditions {
        if_match: request.headers().get("If-Match")?,
        if_none_match: request.headers().get("If-None-Match")?,
    };
    let (errand, bytes) = match request.method() {
        Method::Put => {
            (Errand::PutSave(slot, conditions), body(request, limits::SAVE_BYTES).await?)
        }
        Method::Delete => (Errand::DeleteSave(slot, conditions), Vec::new()),
        _ => (Errand::GetSave(slot), Vec::new()),
    };
    caller.ask(env, errand, &bytes).await
}

async fn submit(request: &mut Request, env: &Env, name: &str) -> Outcome {
    let (caller, board) = (Caller::of(request)?, BoardName::allowed(request, env, name)?);
    if board.kind != BoardKind::Plain {
        let message = "this board takes no scores; send a run to POST /v1/runs";
        return Err(Refusal::new(403, "verified_board", message));
    }
    // JSON has no NaN, and a number too large to be finite does not parse.
    let score: Score = json_body(request, r#"{"score": 12.5, "name": "Ada"}"#).await?;
    request::name(&score.name)?;
    board.check_range(env, score.score)?;
    caller.ask(env, Errand::EnterBoard(board.clone()), &[]).await?;
    let sender = Sender { player: caller.claim.id, address: Some(caller.address) };
    board.ask(env, &BoardAsk::Submit { board: board.clone(), sender, score, run: None }, &[]).await
}

async fn rename(request: &mut Request, env: &Env, name: &str) -> Outcome {
    let (caller, board) = (Caller::of(request)?, BoardName::allowed(request, env, name)?);
    let name = naming(request).await?;
    caller.ask(env, Errand::Mingle { rows: 3 }, &[]).await?;
    board.ask(env, &BoardAsk::Rename { player: caller.claim.id, name }, &[]).await
}

async fn query(request: &Request, env: &Env, name: &str) -> Outcome {
    let (caller, board) = (Caller::of(request)?, BoardName::allowed(request, env, name)?);
    let top = count(request, "top", 1, limits::TOP)?;
    let rows = match (top, count(request, "around", 0, limits::AROUND)?) {
        (Some(_), Some(_)) => return Err(Refusal::bad("give top or around, not both")),
        (None, Some(count)) => Rows::Around { player: caller.claim.id.clone(), count },
        (top, None) => Rows::Top(top.unwrap_or(10)),
    };
    let period = board.period(request)?;
    caller.ask(env, Errand::Identify, &[]).await?;
    board.ask(env, &BoardAsk::Query { period, rows }, &[]).await
}

async fn hand_in(request: &mut Request, env: &Env) -> Outcome {
    let caller = Caller::of(request)?;
    let (line, run) = split_line(body(request, limits::BODY_BYTES + limits::RUN_BYTES).await?);
    let shape = r#"{"ticket": "…", "build": "…", "name": "Ada"}, a line break, and the run"#;
    let note: RunNote = read_json(&line, shape)?;
    request::name(&note.name)?;
    caller.ask(env, Errand::HandIn(note), &run).await
}

async fn ticket(request: &mut Request, env: &Env, door: &str) -> Outcome {
    let caller = Caller::of(request)?;
    let RoomWish { size, queue } = json_body(request, r#"{"size": 4}"#).await?;
    if !(1..=limits::ROOM_SIZE).contains(&size) {
        return Err(Refusal::bad(format!("size must be from 1 to {}", limits::ROOM_SIZE)));
    }
    let queue = format!("{size}/{}", key("queue", queue.as_deref().unwrap_or("default"))?);
    caller.ask(env, Errand::Mingle { rows: ROOM_ROWS }, &[]).await?;
    let wish = queue::Wish { size, player: caller.claim.id };
    match door {
        "rooms" => json(&RoomTicket { code: room::create(env, size).await? }),
        _ => ask(env, objects::QUEUE, &queue, &wish, &[]).await,
    }
}

async fn socket(request: &Request, env: &Env, code: &str) -> Outcome {
    let upgrade = request.headers().get("Upgrade")?;
    if !upgrade.is_some_and(|to| to.eq_ignore_ascii_case("websocket")) {
        return Err(Refusal::new(426, "not_a_socket", "open a WebSocket to this address"));
    }
    let Some(code) = room_code(code) else { return room::not_found() };
    let address = Address::of(request)?;
    address.pay(env, Cost::rows(SOCKET_ROWS)).await?;
    room::connect(env, &code, &address).await
}
