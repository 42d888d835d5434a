//! Getting a seat in a room and keeping it. This goes on while the game is paused.

use super::{BackendDriver, Errand, PATIENCE};
use crate::host::{Door, Failure, NetSignal, RoomNews, RoomRequest};
use crescent_protocol::{FromRoom, PING, RoomTicket, Roster, ToRoom, close};

/// Milliseconds of silence before a ping, and then before the socket counts as dead.
const PING_AFTER: f64 = 5_000.0;
/// Milliseconds between pings however much is heard: the room must hear from a player who only listens.
const PING_AT_LEAST_EVERY: f64 = 20_000.0;
/// Tries at a first entry. A player who has had a seat never stops trying.
const MOST_TRIES: u32 = 3;
/// Changes of state that a paused game is told one by one. Then the whole state takes their place.
const MOST_CHANGES: u32 = 512;

pub(super) struct Stay {
    visit: u32,
    door: Door,
    name: String,
    away: bool,
    code: String,
    seat: Option<u8>,
    phase: Phase,
    failures: u32,
    /// The token that the last hello carried.
    token: String,
    roster: Option<Roster>,
    state: Vec<(String, String)>,
    /// Changes of state since the game was paused or given the whole state.
    changes: u32,
}

impl Stay {
    /// Follows the room, and gives what to tell the game. A welcome clears the inbox of changes,
    /// which would otherwise pile up without end where keys come and go.
    fn follow(&mut self, news: RoomNews) -> RoomNews {
        match &news {
            RoomNews::Welcome { roster, state, .. } => {
                self.roster = Some(roster.clone());
                self.state = state.clone();
                self.changes = 0;
            }
            RoomNews::Roster(roster) => self.roster = Some(roster.clone()),
            RoomNews::State { key, data, .. } => {
                self.state.retain(|(known, _)| known != key);
                self.state.extend(data.clone().map(|data| (key.clone(), data)));
                self.changes = if self.away { self.changes + 1 } else { 0 };
            }
            _ => {}
        }
        match (self.seat, &self.roster) {
            (Some(seat), Some(roster)) if self.changes > MOST_CHANGES => {
                self.changes = 0;
                let (code, state) = (self.code.clone(), self.state.clone());
                RoomNews::Welcome { code, seat, roster: roster.clone(), state }
            }
            _ => news,
        }
    }
}

/// Times are the transport's.
#[derive(Clone, Copy)]
enum Phase {
    AskingForCode,
    Resting { until: f64 },
    Opening { since: f64 },
    Seated { heard: f64, pinged: f64, unanswered: bool },
}

impl BackendDriver {
    pub(super) fn room_request(&mut self, request: &RoomRequest) {
        let message = match (request, &mut self.stay) {
            (RoomRequest::Enter { visit, door, name }, _) => return self.enter(*visit, door, name),
            (RoomRequest::Leave, _) | (_, None) => return self.leave(),
            (RoomRequest::Send { to, data }, _) => ToRoom::Send { to: *to, data: data.clone() },
            (RoomRequest::Set { key, data, serial }, _) => {
                ToRoom::Set { key: key.clone(), data: data.clone(), serial: *serial }
            }
            (RoomRequest::Share(link), _) => return self.transport.share(link),
            (RoomRequest::Lock(locked), _) => ToRoom::Lock(*locked),
            (RoomRequest::Away(away), Some(stay)) => {
                stay.away = *away;
                stay.changes = 0;
                ToRoom::Away(*away)
            }
            (RoomRequest::Rename(name), Some(stay)) => {
                stay.name.clone_from(name);
                ToRoom::Rename(name.clone())
            }
        };
        if matches!(self.stay, Some(Stay { phase: Phase::Seated { .. }, .. })) {
            self.say(&message);
        }
    }

    fn enter(&mut self, visit: u32, door: &Door, name: &str) {
        self.leave();
        let (door, name, code) = (door.clone(), name.to_owned(), String::new());
        let phase = Phase::Resting { until: 0.0 };
        self.stay = Some(Stay {
            visit,
            door,
            name,
            away: false,
            code,
            seat: None,
            phase,
            failures: 0,
            token: String::new(),
            roster: None,
            state: Vec::new(),
            changes: 0,
        });
    }

    pub(super) fn leave(&mut self) {
        if self.stay.take().is_some() {
            self.say(&ToRoom::Leave);
            self.transport.close();
        }
    }

    fn say(&mut self, message: &ToRoom) {
        self.transport.send(&serde_json::to_string(message).unwrap_or_default());
    }

    pub(super) fn tell(&mut self, news: RoomNews) {
        self.signals
            .extend(self.stay.as_ref().map(|stay| NetSignal::Room { visit: stay.visit, news }));
    }

    pub(super) fn take_ticket(&mut self, visit: u32, ticket: Result<RoomTicket, Failure>) {
        let Some(stay) = self.stay.as_mut().filter(|stay| stay.visit == visit) else { return };
        match ticket {
            Ok(ticket) => (stay.code, stay.phase) = (ticket.code, Phase::Resting { until: 0.0 }),
            Err(Failure::Refused(reason)) => self.lose_socket(close::MALFORMED, &reason),
            Err(_) => self.lose_socket(0, ""),
        }
    }

    /// Opens, pings or gives up on the socket, as the time asks.
    pub(super) fn tend_socket(&mut self) {
        let Some(stay) = &mut self.stay else { return };
        let now = self.transport.now();
        match &mut stay.phase {
            Phase::Resting { until } if now >= *until => self.connect(now),
            Phase::Opening { since } if now - *since > f64::from(PATIENCE) => {
                self.lose_socket(0, "")
            }
            Phase::Seated { pinged, unanswered: true, .. } if now - *pinged > PING_AFTER => {
                self.lose_socket(0, "");
            }
            Phase::Seated { heard, pinged, unanswered: unanswered @ false }
                if now - *heard > PING_AFTER || now - *pinged > PING_AT_LEAST_EVERY =>
            {
                *pinged = now;
                *unanswered = true;
                self.transport.send(PING);
            }
            _ => {}
        }
    }

    fn connect(&mut self, now: f64) {
        let (Some(_), Some(stay)) = (self.token(), &mut self.stay) else { return };
        match &stay.door {
            Door::Code(code) => stay.code.clone_from(code),
            Door::Create(wish) | Door::Match(wish) if stay.code.is_empty() => {
                let route = if matches!(stay.door, Door::Match(_)) { "matches" } else { "rooms" };
                stay.phase = Phase::AskingForCode;
                return self.errands.push((None, Errand::Ticket(stay.visit, route, wish.clone())));
            }
            _ => {}
        }
        stay.phase = Phase::Opening { since: now };
        let place = self.url.strip_prefix("http").unwrap_or(&self.url);
        self.transport.open(&["ws", place, "/v1/rooms/", &stay.code].concat());
    }

    pub(super) fn greet(&mut self) {
        let (Some(player), Some(stay)) = (&self.player, &mut self.stay) else { return };
        stay.token.clone_from(&player.token);
        let (token, name, seat) = (stay.token.clone(), stay.name.clone(), stay.seat);
        self.say(&ToRoom::Hello { token, name, seat });
    }

    pub(super) fn hear(&mut self, text: &str) {
        let Some(stay) = &mut self.stay else { return };
        let now = self.transport.now();
        if let Phase::Seated { heard, unanswered, .. } = &mut stay.phase {
            *heard = now;
            *unanswered = false;
        }
        let news = match serde_json::from_str(text) {
            Ok(FromRoom::Welcome { seat, roster, state }) => {
                stay.phase = Phase::Seated { heard: now, pinged: now, unanswered: false };
                stay.seat = Some(seat);
                stay.failures = 0;
                let (code, away, name) = (stay.code.clone(), stay.away, stay.name.clone());
                self.confirm_player();
                if away {
                    self.say(&ToRoom::Away(true));
                }
                if roster.members.iter().any(|member| member.seat == seat && member.name != name) {
                    self.say(&ToRoom::Rename(name));
                }
                RoomNews::Welcome { code, seat, roster, state }
            }
            Ok(FromRoom::Roster(roster)) => RoomNews::Roster(roster),
            Ok(FromRoom::Message { from, data }) => RoomNews::Message { from, data },
            Ok(FromRoom::State { from, key, data, serial }) => {
                RoomNews::State { from, key, data, serial }
            }
            Ok(FromRoom::Mark(mark)) => return self.say(&ToRoom::Read(mark)),
            Err(_) => return,
        };
        if let Some(news) = self.stay.as_mut().map(|stay| stay.follow(news)) {
            self.tell(news);
        }
    }

    pub(super) fn lose_socket(&mut self, code: u16, reason: &str) {
        self.transport.close();
        let refused = self.stay.as_ref().filter(|_| code == close::UNKNOWN_TOKEN);
        let refused = refused.map(|stay| stay.token.clone());
        let is_stale_token = refused.is_some_and(|token| self.disown(token));
        let Some(stay) = &mut self.stay else { return };
        // A quick match can lose its room's last seat to someone who came by code.
        let can_match_again = matches!((&stay.door, stay.seat), (Door::Match(_), None))
            && [close::FULL, close::LOCKED, close::NOT_FOUND].contains(&code);
        if can_match_again {
            stay.code.clear();
        }
        let may_pass = code < 4000
            || [close::SILENT, close::TOO_FAST, close::TOO_LARGE].contains(&code)
            || is_stale_token
            || can_match_again;
        stay.failures += u32::from(!is_stale_token);
        if !may_pass || (stay.seat.is_none() && stay.failures >= MOST_TRIES) {
            let code = if code < 4000 { 0 } else { code };
            self.tell(RoomNews::Ended { code, reason: reason.to_owned() });
            self.stay = None;
            return;
        }
        // The clock's last digits spread out the players whom one deploy has dropped.
        let now = self.transport.now();
        let rest = f64::from(125 << stay.failures.min(5)) * (1.0 + now % 16.0 / 32.0);
        let was_seated = matches!(stay.phase, Phase::Seated { .. });
        stay.phase = Phase::Resting { until: now + rest };
        if was_seated {
            self.tell(RoomNews::Dropped);
        }
    }
}
