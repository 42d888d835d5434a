//! The driver that speaks to a game's backend, over whichever [`Transport`] the platform has. The
//! player's token is here and on the shelf, and goes nowhere else.

mod calls;
mod keyring;
mod seat;

use super::driver::Driver;
use super::storage::Shelf;
use crate::host::{Call, Event, Failure, NetRequest, NetSignal, Request, RoomNews, Sharing};
use crescent_protocol::{Credentials, Problem, Proofs, RoomWish, proof, sha256};
use keyring::Keyring;
use seat::Stay;

/// Milliseconds after which a request or a socket's opening counts as failed.
pub(crate) const PATIENCE: u32 = 10_000;

/// A platform's HTTP and WebSocket. No method blocks.
pub(crate) trait Transport {
    /// Answers with [`Arrival::Reply`] within the request's patience.
    fn fetch(&mut self, id: u32, request: HttpRequest);
    /// Opens the one socket, in place of any other.
    fn open(&mut self, url: &str);
    fn send(&mut self, text: &str);
    /// Nothing more arrives from the socket after this.
    fn close(&mut self);
    /// Milliseconds, which go on while the device sleeps.
    fn now(&self) -> f64;
    /// Answers with [`Arrival::Shared`].
    fn share(&mut self, link: &str);
    fn take(&mut self) -> Option<Arrival>;
}

pub(crate) struct HttpRequest {
    pub method: &'static str,
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
    /// Milliseconds.
    pub patience: u32,
}

/// The status is 0 when no answer came.
#[derive(Default)]
pub(crate) struct HttpReply {
    pub status: u16,
    pub etag: Option<String>,
    pub body: Vec<u8>,
}

pub(crate) enum Arrival {
    Reply(u32, HttpReply),
    Opened,
    Text(String),
    /// With code 0 when the socket broke or never opened.
    Closed(u16, String),
    Shared(Sharing),
}

/// What needs a token.
enum Errand {
    Call(Call),
    /// Asks a route for a room code, for the stay with this number.
    Ticket(u32, &'static str, RoomWish),
}

/// The id of the request that makes a player, or asks after one from another address.
const SIGN_UP: u32 = 0;

pub(crate) struct BackendDriver {
    url: String,
    transport: Box<dyn Transport>,
    keyring: Keyring,
    player: Option<Credentials>,
    /// Whether `player` stands in for a refused one, and has yet to be accepted.
    on_trial: bool,
    /// Whether this run has made a player in place of a refused one, which it does only once.
    renewed: bool,
    signing_up: bool,
    /// Players from other addresses that this backend has yet to be asked about, the next one last.
    movers: Vec<Credentials>,
    /// True from a player's deletion until the game has started afresh. No call goes out meanwhile.
    is_deleted: bool,
    /// Without an id while they wait for a token.
    errands: Vec<(Option<u32>, Errand)>,
    last_id: u32,
    stay: Option<Stay>,
    signals: Vec<NetSignal>,
}

impl BackendDriver {
    pub fn new(url: &str, transport: Box<dyn Transport>, shelf: Box<dyn Shelf>) -> Self {
        let url = url.trim_end_matches('/');
        let keyring = Keyring::new(url, shelf);
        Self {
            url: url.to_owned(),
            transport,
            movers: keyring.elsewhere(),
            keyring,
            player: None,
            on_trial: false,
            renewed: false,
            signing_up: false,
            is_deleted: false,
            errands: Vec::new(),
            last_id: SIGN_UP,
            stay: None,
            signals: Vec::new(),
        }
    }

    /// The player's token. With none, it asks the backend for one.
    fn token(&mut self) -> Option<String> {
        if self.player.is_none() && !self.signing_up {
            self.player = self.keyring.best();
            self.signing_up = self.player.is_none();
            if self.signing_up {
                let (method, url) = match self.movers.last() {
                    Some(mover) => ("GET", [&self.url, "/v1/players/", &mover.id].concat()),
                    None => ("POST", [&self.url, "/v1/players"].concat()),
                };
                let request =
                    HttpRequest { method, url, headers: vec![], body: vec![], patience: PATIENCE };
                self.transport.fetch(SIGN_UP, request);
            }
        }
        Some(self.player.as_ref()?.token.clone())
    }

    /// Gives up a token that the backend does not know. False when no other will be tried.
    fn disown(&mut self, token: String) -> bool {
        if self.keyring.refused.contains(&token) {
            return true;
        }
        if !self.renewed {
            self.keyring.refused.push(token);
            self.player = None;
            self.on_trial = true;
            self.errands.iter_mut().for_each(|(id, _)| *id = None);
        }
        !self.renewed
    }

    /// The backend has taken the token.
    fn confirm_player(&mut self) {
        if let Some(player) = &self.player
            && (std::mem::take(&mut self.on_trial) || self.keyring.has_failed)
        {
            self.keyring.adopt(player);
        }
    }

    fn signed_up(&mut self, reply: &HttpReply) {
        self.signing_up = false;
        // Another window may have got there first.
        self.player = self.keyring.best();
        let new = match self.movers.last().filter(|_| self.player.is_none()) {
            None => calls::read::<Credentials>(reply).ok(),
            Some(mover) => match calls::read::<Proofs>(reply) {
                Ok(known) if known.proofs.contains(&self.proof_for(mover)) => self.movers.pop(),
                // An outage must not make a new player of one who has only moved.
                Err(Failure::Unreachable) => None,
                _ => return drop(self.movers.pop()),
            },
        };
        self.player = self.player.take().or_else(|| {
            let player = new?;
            self.keyring.adopt(&player);
            self.renewed = std::mem::take(&mut self.on_trial);
            Some(player)
        });
        if self.player.is_none() {
            let unsent: Vec<_> = self.errands.extract_if(.., |(id, _)| id.is_none()).collect();
            unsent.into_iter().for_each(|(_, errand)| self.finish(errand, &HttpReply::default()));
            self.lose_socket(0, "");
        }
    }

    fn proof_for(&self, player: &Credentials) -> String {
        let (scheme, rest) = self.url.split_once("://").unwrap_or_default();
        let host = rest.split('/').next().unwrap_or_default();
        let host =
            host.strip_suffix(if scheme == "https" { ":443" } else { ":80" }).unwrap_or(host);
        proof(&sha256(player.token.as_bytes()), host)
    }

    fn send_errands(&mut self) {
        // While the player is being deleted, any other call would make a new one of them.
        let is_deletion = |errand: &Errand| matches!(errand, Errand::Call(Call::DeletePlayer));
        let is_deleting = self.errands.iter().any(|(_, errand)| is_deletion(errand));
        let is_due = |(id, errand): &(Option<u32>, Errand)| {
            id.is_none() && is_deleting == is_deletion(errand)
        };
        while let Some(place) = self.errands.iter().position(is_due)
            && let Some(token) = self.token()
        {
            self.last_id += 1;
            let (id, errand) = &mut self.errands[place];
            let mut request = calls::request(&self.url, errand);
            request.headers.push(("Authorization", ["Bearer ", &token].concat()));
            *id = Some(self.last_id);
            self.transport.fetch(self.last_id, request);
        }
    }

    fn replied(&mut self, id: u32, reply: &HttpReply) {
        let Some(place) = self.errands.iter().position(|(sent, _)| *sent == Some(id)) else {
            return;
        };
        let is_unknown = reply.status == 401
            && calls::problem(reply).is_some_and(|problem| problem.error == Problem::UNKNOWN_TOKEN);
        let token = self.player.as_ref().filter(|_| is_unknown).map(|player| player.token.clone());
        if token.is_some_and(|token| self.disown(token)) {
            return;
        }
        if (200..300).contains(&reply.status) {
            self.confirm_player();
        }
        let (_, errand) = self.errands.remove(place);
        match (&errand, reply.status) {
            (Errand::Call(Call::Join(_)), 200) => {
                if let Ok(player) = calls::read::<Credentials>(reply) {
                    self.keyring.adopt(&player);
                    self.player = Some(player);
                    // Their answers would be the last player's.
                    self.errands.iter_mut().for_each(|(id, _)| *id = None);
                }
            }
            (Errand::Call(Call::DeletePlayer), 204) => {
                self.player.take().inspect(|player| self.keyring.forget(player));
                self.errands.clear();
                self.is_deleted = true;
            }
            _ => {}
        }
        self.finish(errand, reply);
    }

    fn finish(&mut self, errand: Errand, reply: &HttpReply) {
        match errand {
            Errand::Call(call) => {
                let me = self.player.as_ref().map_or("", |player| &player.id);
                self.signals.push(calls::answer(call, reply, me));
            }
            Errand::Ticket(visit, ..) => self.take_ticket(visit, calls::read(reply)),
        }
    }
}

impl Driver for BackendDriver {
    fn request(&mut self, request: &Request) {
        match request {
            Request::Net(NetRequest::Wipe) => self.is_deleted = false,
            Request::Net(NetRequest::Call(call)) if !self.is_deleted => {
                self.errands.push((None, Errand::Call(call.clone())));
            }
            Request::Net(NetRequest::Room(request)) => self.room_request(request),
            _ => {}
        }
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        while let Some(arrival) = self.transport.take() {
            match arrival {
                Arrival::Reply(SIGN_UP, reply) => self.signed_up(&reply),
                Arrival::Reply(id, reply) => self.replied(id, &reply),
                Arrival::Shared(how) => self.tell(RoomNews::Shared(how)),
                Arrival::Opened => self.greet(),
                Arrival::Text(text) => self.hear(&text),
                Arrival::Closed(code, reason) => self.lose_socket(code, &reason),
            }
        }
        self.tend_socket();
        self.send_errands();
        events.extend(self.signals.drain(..).map(Event::Net));
    }
}

impl Drop for BackendDriver {
    fn drop(&mut self) {
        self.leave();
    }
}

/// What a game hears when a call gets no reply.
#[cfg(all(web, records))]
pub(crate) fn unanswered(call: Call) -> NetSignal {
    calls::answer(call, &HttpReply::default(), "")
}
