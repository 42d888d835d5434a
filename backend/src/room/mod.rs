//! One room. Its sockets hibernate, so it may lose its memory between any two events.

mod line;
mod live;
mod seating;

use crate::database::Database;
use crate::gate::{Address, Cost};
use crate::objects::{self, ask, question};
use crate::player::{Caller, Errand};
use crate::refusal::{Outcome, Refusal, json, respond};
use crate::token::{Claim, random};
use crescent_protocol::{PING, PONG, close, room_code_from};
use live::{Greeting, Live};
use seating::Seating;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use worker::{
    DurableObject, Env, Method, Request, Response, State, WebSocket, WebSocketIncomingMessage,
    WebSocketPair, WebSocketRequestResponsePair, durable_object, js_sys,
};

const MIGRATIONS: &[&str] = &["
    CREATE TABLE room (one INTEGER PRIMARY KEY, seating TEXT NOT NULL);
    CREATE TABLE state (key TEXT PRIMARY KEY, data TEXT NOT NULL) WITHOUT ROWID"];

const ADDRESS: &str = "Address";
const NO_ROOM: &str = "no room has this code";

#[wasm_bindgen]
extern "C" {
    type Pings;
    #[wasm_bindgen(method, js_name = getWebSocketAutoResponseTimestamp)]
    fn last(this: &Pings, socket: &JsValue) -> Option<js_sys::Date>;
}

/// Each is answered with whether it was done.
#[derive(Serialize, Deserialize)]
enum RoomAsk {
    Create { size: u8, first_player: Option<String> },
    Reserve(String),
}

/// Makes a room and gives its code.
pub async fn create(env: &Env, size: u8) -> Outcome<String> {
    create_for(env, size, None).await
}

pub async fn create_for(env: &Env, size: u8, first_player: Option<String>) -> Outcome<String> {
    let create = RoomAsk::Create { size, first_player };
    for _ in 0..8 {
        let code = room_code_from(u32::from_le_bytes(random()));
        if ask(env, objects::ROOM, &code, &create, &[]).await?.json().await? {
            return Ok(code);
        }
    }
    Err(Refusal::new(503, "no_code", "no room code is free; try again"))
}

pub async fn reserve(env: &Env, code: &str, player: &str) -> Outcome<bool> {
    let reserve = RoomAsk::Reserve(player.to_owned());
    Ok(ask(env, objects::ROOM, code, &reserve, &[]).await?.json().await?)
}

/// Passes a socket's opening on to its room.
pub async fn connect(env: &Env, code: &str, address: &Address) -> Outcome {
    let mut request = Request::new("http://object/", Method::Get)?;
    let headers = request.headers_mut()?;
    headers.set("Upgrade", "websocket")?;
    headers.set(ADDRESS, &serde_json::to_string(address)?)?;
    Ok(env.durable_object(objects::ROOM)?.get_by_name(code)?.fetch_with_request(request).await?)
}

/// A browser hides the status of a failed handshake, so the reason goes in a close code.
pub fn not_found() -> Outcome {
    let pair = WebSocketPair::new()?;
    pair.server.accept()?;
    pair.server.close(Some(close::NOT_FOUND), Some(NO_ROOM))?;
    Ok(Response::from_websocket(pair.client)?)
}

#[durable_object]
pub struct Room {
    state: State,
    env: Env,
    database: Database,
    live: RefCell<Option<Live>>,
    /// When the alarm is next wanted, until it has been set.
    wake_at: Cell<Option<f64>>,
}

impl DurableObject for Room {
    fn new(state: State, env: Env) -> Self {
        if let Ok(pair) = WebSocketRequestResponsePair::new(PING, PONG) {
            state.set_websocket_auto_response(&pair);
        }
        let database = Database::new(&state, MIGRATIONS);
        Self { state, env, database, live: RefCell::new(None), wake_at: Cell::new(None) }
    }

    async fn fetch(&self, request: Request) -> worker::Result<Response> {
        // Only a socket's GET comes from outside the backend.
        let outcome = match request.method() {
            Method::Get => self.connect_socket(&request),
            _ => question(request).await.and_then(|(ask, _)| self.answer(ask)),
        };
        self.set_alarm().await?;
        respond(outcome)
    }

    async fn websocket_message(
        &self,
        socket: WebSocket,
        message: WebSocketIncomingMessage,
    ) -> worker::Result<()> {
        let text = match &message {
            WebSocketIncomingMessage::String(text) => Some(text.as_str()),
            WebSocketIncomingMessage::Binary(_) => None,
        };
        if let Err(refusal) = self.hear(&socket, text).await {
            let code = match refusal.status {
                401 => close::UNKNOWN_TOKEN,
                403 => close::LOCKED,
                429 => close::TOO_FAST,
                _ => 1011,
            };
            self.hang_up(&socket, code, &refusal.problem.message);
        }
        self.set_alarm().await
    }

    async fn websocket_close(
        &self,
        socket: WebSocket,
        _: usize,
        _: String,
        _: bool,
    ) -> worker::Result<()> {
        self.hang_up(&socket, 1000, "closed");
        self.set_alarm().await
    }

    async fn websocket_error(&self, socket: WebSocket, _: worker::Error) -> worker::Result<()> {
        self.hang_up(&socket, 1011, "broken");
        self.set_alarm().await
    }

    async fn alarm(&self) -> worker::Result<Response> {
        let outcome = self.tidy().await;
        self.set_alarm().await?;
        // Cloudflare tries an alarm again only when it throws.
        outcome.map_err(|refusal| refusal.problem.message)?;
        Response::empty()
    }
}

impl Room {
    /// Runs `work` on the room, waking it if need be. None where there is no such room.
    fn with<T>(&self, work: impl FnOnce(&mut Live) -> Outcome<T>) -> Outcome<Option<T>> {
        let mut slot = self.live.borrow_mut();
        if slot.is_none() && self.database.open()? {
            *slot = Live::load(&self.database, self.state.get_websockets())?;
        }
        let Some(live) = slot.as_mut() else { return Ok(None) };
        // Seats whose sockets went with a restart must show as dropped before anyone asks for one.
        self.settle(live, None)?;
        let result = work(live)?;
        self.settle(live, None)?;
        Ok(Some(result))
    }

    fn settle(&self, live: &mut Live, newcomer: Option<u8>) -> Outcome<()> {
        if live.unsettled {
            let pings: &Pings = self.state.as_raw().unchecked_ref();
            let last_ping = |socket: &WebSocket| {
                pings.last(socket.as_ref()).map_or(0.0, |date| date.get_time())
            };
            let hold =
                f64::from(crate::setting(&self.env, "SEAT_HOLD_SECONDS").unwrap_or(120)) * 1000.0;
            self.wake_at.set(Some(live.settle(&self.database, last_ping, hold, newcomer)?));
        }
        Ok(())
    }

    async fn set_alarm(&self) -> worker::Result<()> {
        match self.wake_at.take().filter(|time| time.is_finite()) {
            Some(time) => self.state.storage().set_alarm((time - crate::now()) as i64 + 1).await,
            None => Ok(()),
        }
    }

    fn answer(&self, ask: RoomAsk) -> Outcome {
        let now = crate::now();
        match ask {
            RoomAsk::Create { .. } if self.database.open()? => json(&false),
            RoomAsk::Create { size, first_player } => {
                self.database.create()?;
                self.live.replace(Some(Live::new(Seating::new(size, first_player, now))));
                json(&self.with(|_| Ok(()))?.is_some())
            }
            RoomAsk::Reserve(player) => {
                let reserved = self.with(|live| {
                    live.unsettled = true;
                    Ok(live.seating.reserve(player, now))
                })?;
                json(&reserved.unwrap_or(false))
            }
        }
    }

    fn connect_socket(&self, request: &Request) -> Outcome {
        let address = serde_json::from_str(&request.headers().get(ADDRESS)?.unwrap_or_default())?;
        let response = self.with(|live| {
            let pair = WebSocketPair::new()?;
            self.state.accept_web_socket(&pair.server);
            live.open(pair.server, address)?;
            Ok(Response::from_websocket(pair.client)?)
        })?;
        response.map_or_else(not_found, Ok)
    }

    async fn hear(&self, socket: &WebSocket, text: Option<&str>) -> Outcome<()> {
        match self.with(|live| live.hear(&self.database, socket, text))? {
            Some(Some(greeting)) => return self.greet(socket, greeting).await,
            Some(None) => {}
            None => self.hang_up(socket, close::NOT_FOUND, NO_ROOM),
        }
        match self.with(|live| live.take_bill(socket))?.flatten() {
            Some((address, rows)) => address.pay(&self.env, Cost::rows(rows)).await,
            None => Ok(()),
        }
    }

    async fn greet(&self, socket: &WebSocket, greeting: Greeting) -> Outcome<()> {
        let caller =
            Caller { claim: Claim::new(&greeting.token)?, address: greeting.address.clone() };
        caller.ask(&self.env, Errand::Mingle { rows: 0 }, &[]).await?;
        self.with(|live| {
            let Some(seat) = live.admit(socket, &caller.claim.id, greeting)? else { return Ok(()) };
            self.settle(live, Some(seat))?;
            live.welcome(&self.database, seat)
        })?;
        Ok(())
    }

    fn hang_up(&self, socket: &WebSocket, code: u16, reason: &str) {
        let closed = self.with(|live| {
            live.close(socket, code, reason);
            Ok(())
        });
        if !matches!(closed, Ok(Some(()))) {
            drop(socket.close(Some(code), Some(reason)));
        }
    }

    async fn tidy(&self) -> Outcome<()> {
        let is_abandoned = self.with(|live| {
            live.unsettled = true;
            Ok(live.seating.is_abandoned(crate::now()))
        })?;
        if is_abandoned == Some(true) {
            self.live.take();
            self.wake_at.take();
            self.database.erase().await?;
        }
        Ok(())
    }
}
