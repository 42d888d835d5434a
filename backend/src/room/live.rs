//! A room while it is awake. All of it can be made again from the database and the open sockets.

use super::line::Line;
use super::seating::Seating;
use crate::database::{Database, values};
use crate::gate::Address;
use crate::refusal::Outcome;
use crescent_protocol::{FromRoom, Roster, ToRoom, close, limits};
use serde::Deserialize;
use wasm_bindgen::JsValue;
use worker::WebSocket;

/// Milliseconds that a socket has for its hello.
const HELLO_WITHIN: f64 = 10_000.0;
/// Milliseconds of silence after which a socket is dead. A hidden tab may ping only once a minute.
const SILENCE: f64 = 100_000.0;
/// Sockets that may be waiting to say hello.
const MOST_STRANGERS: usize = 2 * limits::ROOM_SIZE as usize;
/// Bytes in a message: its data with every byte escaped, and the rest.
const MESSAGE_BYTES: usize = 6 * limits::DATA_BYTES + 256;

/// A hello whose token has yet to be checked.
pub struct Greeting {
    pub token: String,
    pub name: String,
    pub seat: Option<u8>,
    pub address: Address,
}

pub struct Live {
    pub seating: Seating,
    stored: Option<Seating>,
    announced: Option<Roster>,
    lines: Vec<Line>,
    /// Whether [`Live::settle`] has something to do. Passing a message on leaves it false.
    pub unsettled: bool,
}

impl Live {
    pub fn new(seating: Seating) -> Self {
        Self { seating, stored: None, announced: None, lines: Vec::new(), unsettled: true }
    }

    pub fn load(database: &Database, sockets: Vec<WebSocket>) -> Outcome<Option<Self>> {
        let Some(json) = database.text("SELECT seating FROM room", values![])? else {
            return Ok(None);
        };
        let seating: Seating = serde_json::from_str(&json)?;
        let lines = sockets.into_iter().filter_map(Line::wake);
        Ok(Some(Self {
            stored: Some(seating.clone()),
            announced: Some(seating.roster()),
            lines: lines.collect(),
            ..Self::new(seating)
        }))
    }

    pub fn open(&mut self, socket: WebSocket, address: Address) -> Outcome<()> {
        let strangers = || self.lines.iter().filter(|line| line.note.seat.is_none());
        if let Some(oldest) =
            strangers().nth_back(MOST_STRANGERS - 1).map(|line| line.socket.clone())
        {
            self.close(&oldest, close::TOO_FAST, "too many sockets are waiting to say hello");
        }
        self.lines.push(Line::new(socket, address)?);
        self.unsettled = true;
        Ok(())
    }

    pub fn close(&mut self, socket: &WebSocket, code: u16, reason: &str) {
        // A closing socket is still listed after a wake, and must not count as its seat's.
        drop(socket.serialize_attachment(None::<()>));
        drop(socket.close(Some(code), Some(reason)));
        self.lines.retain(|line| line.socket != *socket);
        self.unsettled = true;
    }

    /// Acts on a message, or hands back a hello. `text` is none for a binary one.
    pub fn hear(
        &mut self,
        database: &Database,
        socket: &WebSocket,
        text: Option<&str>,
    ) -> Outcome<Option<Greeting>> {
        let Some(line) = self.lines.iter_mut().find(|line| line.socket == *socket) else {
            return Ok(None);
        };
        let now = crate::now();
        if now - line.note.heard > SILENCE / 4.0 {
            line.note.heard = now;
            line.keep_note()?;
        }
        // A parser's error could quote a token, so no reason repeats one.
        let (code, reason) = match (read(line, text), line.note.seat) {
            (Err(fault), _) => fault,
            (Ok(ToRoom::Hello { token, name, seat }), None) if !line.has_greeted => {
                line.has_greeted = true;
                let address = line.note.address.clone();
                return Ok(Some(Greeting { token, name, seat, address }));
            }
            (Ok(ToRoom::Read(mark)), Some(_)) => return line.has_read(mark).map(|()| None),
            (Ok(_), None) => {
                (close::MALFORMED, "say hello with a token, then wait for the welcome")
            }
            (Ok(message), Some(from)) => {
                line.run_up(match message {
                    ToRoom::Send { .. } => 0,
                    ToRoom::Set { .. } => 1,
                    // The seating and the alarm.
                    _ => 2,
                })?;
                match self.act(database, socket, from, message)? {
                    Some(fault) => fault,
                    None => return Ok(None),
                }
            }
        };
        self.close(socket, code, reason);
        Ok(None)
    }

    /// Gives the close code and reason when the message ends the socket.
    fn act(
        &mut self,
        database: &Database,
        socket: &WebSocket,
        from: u8,
        message: ToRoom,
    ) -> Outcome<Option<(u16, &'static str)>> {
        self.unsettled |= !matches!(message, ToRoom::Send { .. } | ToRoom::Set { .. });
        match message {
            ToRoom::Hello { .. } => return Ok(Some((close::MALFORMED, "say hello only once"))),
            ToRoom::Read(_) => {}
            ToRoom::Send { to, data } => {
                let is_for = |seat| to.map_or(seat != from, |to| seat == to);
                self.tell(is_for, &FromRoom::Message { from, data })?;
            }
            ToRoom::Set { key, data, serial } => {
                if !store(database, &key, data.as_deref())? {
                    return Ok(Some((close::TOO_LARGE, "a room's state has at most 128 keys")));
                }
                self.tell(|_| true, &FromRoom::State { from, key, data, serial })?;
            }
            ToRoom::Away(away) => {
                self.seating.seat(from).into_iter().for_each(|seat| seat.away = away)
            }
            ToRoom::Rename(name) => {
                self.seating.seat(from).into_iter().for_each(|seat| seat.name.clone_from(&name));
            }
            ToRoom::Lock(locked) if from == self.seating.host => self.seating.locked = locked,
            // The role may have just moved on, so this is no fault; the sender is put right.
            ToRoom::Lock(_) => {
                self.tell(|seat| seat == from, &FromRoom::Roster(self.seating.roster()))?
            }
            ToRoom::Leave => {
                self.seating.remove(from);
                self.close(socket, 1000, "left");
            }
        }
        Ok(None)
    }

    /// Seats a player whose token is good. The welcome follows in [`Live::welcome`], once the room has settled.
    pub fn admit(
        &mut self,
        socket: &WebSocket,
        player: &str,
        greeting: Greeting,
    ) -> Outcome<Option<u8>> {
        if self.lines.iter().all(|line| line.socket != *socket) {
            return Ok(None);
        }
        self.unsettled = true;
        let seat = match self.seating.admit(player, greeting.name, greeting.seat) {
            Ok(seat) => seat,
            Err((code, reason)) => {
                self.close(socket, code, reason);
                return Ok(None);
            }
        };
        if let Some(old) = self.lines.iter().find(|line| line.note.seat == Some(seat)) {
            self.close(&old.socket.clone(), close::REPLACED, "this seat was resumed elsewhere");
        }
        for line in self.lines.iter_mut().filter(|line| line.socket == *socket) {
            line.note.seat = Some(seat);
            line.keep_note()?;
        }
        Ok(Some(seat))
    }

    pub fn welcome(&mut self, database: &Database, seat: u8) -> Outcome<()> {
        #[derive(Deserialize)]
        struct Row {
            key: String,
            data: String,
        }
        let rows: Vec<Row> =
            database.rows("SELECT key, data FROM state ORDER BY key", values![])?;
        let state = rows.into_iter().map(|row| (row.key, row.data)).collect();
        self.tell(
            |to| to == seat,
            &FromRoom::Welcome { seat, roster: self.seating.roster(), state },
        )
    }

    /// The rows that a socket has caused and not paid for, once they are worth a visit to its gate.
    pub fn take_bill(&mut self, socket: &WebSocket) -> Outcome<Option<(Address, u32)>> {
        let line = self.lines.iter_mut().find(|line| line.socket == *socket);
        line.map_or(Ok(None), Line::take_bill)
    }

    fn tell(&mut self, is_for: impl Fn(u8) -> bool, message: &FromRoom) -> Outcome<()> {
        let json = serde_json::to_string(message)?;
        // Made into a JavaScript string once, however many get it.
        let (text, mut deaf) = (JsValue::from(&json), Vec::new());
        for line in self.lines.iter_mut().filter(|line| line.note.seat.is_some_and(&is_for)) {
            if !line.send(&text, json.len())? {
                deaf.push(line.socket.clone());
            }
        }
        for socket in deaf {
            self.close(&socket, close::SILENT, "too much was sent that was never read");
        }
        Ok(())
    }

    /// Closes silent sockets, stores the seating and announces it to all but `newcomer`. Gives the time
    /// at which to do so again.
    pub fn settle(
        &mut self,
        database: &Database,
        last_ping: impl Fn(&WebSocket) -> f64,
        hold: f64,
        newcomer: Option<u8>,
    ) -> Outcome<f64> {
        let (now, mut next) = (crate::now(), f64::INFINITY);
        let lines = self.lines.iter().map(|line| (line.socket.clone(), line.note.clone()));
        for (socket, note) in lines.collect::<Vec<_>>() {
            let deadline = match note.seat {
                Some(_) => note.heard.max(last_ping(&socket)) + SILENCE,
                None => note.heard + HELLO_WITHIN,
            };
            if now >= deadline {
                self.close(&socket, close::SILENT, "nothing came for too long");
            } else {
                next = next.min(deadline);
            }
        }
        let is_connected = |seat| self.lines.iter().any(|line| line.note.seat == Some(seat));
        next = next.min(self.seating.settle(is_connected, hold, now));
        if self.stored.as_ref() != Some(&self.seating) {
            database.run(
                "REPLACE INTO room VALUES (1, ?)",
                values![serde_json::to_string(&self.seating)?],
            )?;
            self.stored = Some(self.seating.clone());
        }
        self.unsettled = false;
        let roster = self.seating.roster();
        if self.announced.as_ref() != Some(&roster) {
            self.tell(|seat| Some(seat) != newcomer, &FromRoom::Roster(roster.clone()))?;
            self.announced = Some(roster);
        }
        Ok(next)
    }
}

/// A message that keeps every limit, or the close code and the reason.
fn read(line: &mut Line, text: Option<&str>) -> Result<ToRoom, (u16, &'static str)> {
    let too_large = (close::TOO_LARGE, "data is at most 4096 bytes");
    if !line.allowance.spend(limits::MESSAGE_RATE, 2 * limits::MESSAGE_RATE) {
        return Err((close::TOO_FAST, "send at most 100 messages a second"));
    } else if text.is_some_and(|text| text.len() > MESSAGE_BYTES) {
        return Err(too_large);
    }
    let message = text.and_then(|text| serde_json::from_str(text).ok());
    match message.ok_or((close::MALFORMED, "that is not one of a room's JSON messages"))? {
        ToRoom::Send { data, .. } | ToRoom::Set { data: Some(data), .. }
            if data.len() > limits::DATA_BYTES =>
        {
            Err(too_large)
        }
        ToRoom::Set { key, .. } if !limits::is_key(&key) => Err((
            close::MALFORMED,
            "a key is 1 to 64 letters, digits, dots, dashes and underscores",
        )),
        ToRoom::Hello { name, .. } | ToRoom::Rename(name) if !limits::is_name(&name) => {
            Err((close::MALFORMED, "a name is 1 to 32 characters on one line"))
        }
        message => Ok(message),
    }
}

/// False when there is no space for another key.
fn store(database: &Database, key: &str, data: Option<&str>) -> Outcome<bool> {
    let Some(data) = data else {
        return database.run("DELETE FROM state WHERE key = ?", values![key]).map(|_| true);
    };
    let is_known = database.number("SELECT 1 FROM state WHERE key = ?", values![key])? > 0.0;
    if !is_known
        && database.number("SELECT count(*) FROM state", values![])? >= limits::STATE_KEYS as f64
    {
        return Ok(false);
    }
    database.run("REPLACE INTO state VALUES (?, ?)", values![key, data]).map(|_| true)
}
