use super::json;
use super::room_message::Message;
use super::room_state::SharedState;
use super::{Link, RoomError, RoomEvent, RoomOptions, RoomPlayer, RoomStatus, Seat};
use crate::host::{Door, NetRequest, NetSignal, RoomNews, RoomRequest, Sharing};
use crate::shell::Shell;
use crescent_protocol::{Member, RoomWish, Roster, limits, room_code, room_code_from};
use serde::{Serialize, de::DeserializeOwned};

/// The launch link's parameter that holds a room's code.
const PARAMETER: &str = "room";
const FIX: &str = "; write and read one type, in the same version of the game";
/// Messages that each step earns: under the backend's limit, which leaves slack for a network that bunches them.
const MESSAGES_A_STEP: f32 = 1.5;
const MOST_IN_A_BURST: f32 = limits::MESSAGE_RATE as f32;

/// Players who play together. Get it with [`Context::room`](crate::Context::room).
///
/// Messages are for what soon goes out of date, such as positions; shared state is for what a player
/// who joins late or reconnects must know. With no backend, a room holds this player alone.
pub struct Room {
    link: Link,
    status: RoomStatus,
    visit: u32,
    code: Option<String>,
    seat: Option<Seat>,
    host: Option<Seat>,
    size: u8,
    locked: bool,
    players: Vec<RoomPlayer>,
    state: SharedState,
    /// What this step shows, and what gathers for the next.
    now: Arrivals,
    next: Arrivals,
    /// With no backend, the room's answers.
    own_news: Vec<RoomNews>,
    allowance: f32,
    /// Whether a message that could not be read has been reported in this visit. Other players
    /// choose what comes, and must not fill the log.
    has_warned: bool,
    name: String,
    away: bool,
    seed: u32,
    launch_link: Option<String>,
    share_link: Option<String>,
    launch_code: Option<String>,
}

#[derive(Default)]
struct Arrivals {
    events: Vec<RoomEvent>,
    messages: Vec<Message>,
}

impl Room {
    pub(crate) fn new(link: Link, shell: &Shell, name: &str, seed: u64) -> Self {
        let mut room = Self {
            link,
            status: RoomStatus::Outside,
            visit: 0,
            code: None,
            seat: None,
            host: None,
            size: 0,
            locked: false,
            players: Vec::new(),
            state: SharedState::default(),
            now: Arrivals::default(),
            next: Arrivals::default(),
            own_news: Vec::new(),
            allowance: MOST_IN_A_BURST,
            has_warned: false,
            name: name.to_owned(),
            away: false,
            seed: (seed as u32).wrapping_mul(0x9e37_79b9),
            launch_link: None,
            share_link: shell.share_link().map(str::to_owned),
            launch_code: None,
        };
        room.follow_link(shell);
        room
    }

    /// Makes a room that others join by its [code](Room::code) or [link](Room::invite_link).
    pub fn create(&mut self, options: RoomOptions) {
        let wish = self.wish(options);
        self.enter(Door::Create(wish));
    }

    /// Joins strangers who asked for the same kind of room, or opens one for them.
    pub fn quick_match(&mut self, options: RoomOptions) {
        let wish = self.wish(options);
        self.enter(Door::Match(wish));
    }

    /// Joins the room with this code. Letter case, spaces and dashes do not matter.
    pub fn join(&mut self, code: &str) {
        match room_code(code) {
            Some(code) => self.enter(Door::Code(code)),
            None => {
                self.leave();
                self.status = RoomStatus::Failed(RoomError::NotFound);
            }
        }
    }

    /// Gives up the seat, or the attempt to get one.
    pub fn leave(&mut self) {
        if self.is_inside() || self.status == RoomStatus::Joining {
            self.request(RoomRequest::Leave);
        }
        self.empty(RoomStatus::Outside);
    }

    /// The room code in the link that opened the game: pass it to [`Room::join`].
    pub fn launch_code(&self) -> Option<&str> {
        self.launch_code.as_deref()
    }

    /// A link that opens the game with this room's code: the share link, or else the launch link. With
    /// neither, show the code.
    pub fn invite_link(&self) -> Option<String> {
        let (code, link) = (self.code()?, self.share_link.as_ref().or(self.launch_link.as_ref())?);
        let (link, fragment) = link.split_at(link.find('#').unwrap_or(link.len()));
        let (page, query) = link.split_once('?').unwrap_or((link, ""));
        let mut invite = [page, "?"].concat();
        for pair in query.split('&') {
            if !pair.is_empty() && pair.split('=').next() != Some(PARAMETER) {
                invite.extend([pair, "&"]);
            }
        }
        invite.extend([PARAMETER, "=", code, fragment]);
        Some(invite)
    }

    /// Opens the browser's share sheet with the invite link, or else copies the link. Call it when a
    /// button is pressed; a [`RoomEvent`] says how it went.
    pub fn share_invite(&mut self) {
        match self.invite_link().filter(|_| self.link.has_backend) {
            Some(link) => self.request(RoomRequest::Share(link)),
            None => self.next.events.push(RoomEvent::InviteNotShared),
        }
    }

    /// Whether the player is in a room.
    pub fn status(&self) -> RoomStatus {
        self.status
    }

    /// Whether the player has a seat, connected or not.
    pub fn is_inside(&self) -> bool {
        self.seat.is_some()
    }

    /// The six characters that others join by.
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// This player's seat.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The seat that should run the game's shared rules. The role moves on when its holder leaves,
    /// pauses or stays dropped.
    pub fn host(&self) -> Option<Seat> {
        self.host
    }

    /// Whether this player is the host, and connected.
    pub fn is_host(&self) -> bool {
        self.status == RoomStatus::Joined && self.seat == self.host
    }

    /// Seats in all; 0 outside a room.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Everyone with a seat, this player included, in order of seat.
    pub fn players(&self) -> &[RoomPlayer] {
        &self.players
    }

    /// Whether newcomers are shut out.
    pub fn is_locked(&self) -> bool {
        self.locked
    }

    /// Shuts newcomers out, or lets them in again. Only the host can.
    pub fn set_locked(&mut self, locked: bool) {
        if self.is_host() && locked != self.locked && self.spend() {
            self.locked = locked;
            self.request(RoomRequest::Lock(locked));
        }
    }

    /// What happened just before this step.
    pub fn events(&self) -> &[RoomEvent] {
        &self.now.events
    }

    /// Sends to everyone else: up to 4 KiB as JSON, and 90 times a second.
    pub fn send<T: Serialize + DeserializeOwned>(&mut self, message: &T) {
        self.post(None, json::encode(message));
    }

    /// Sends to one seat, which may be this player's own.
    pub fn send_to<T: Serialize + DeserializeOwned>(&mut self, seat: Seat, message: &T) {
        self.post(Some(seat), json::encode(message));
    }

    /// The messages that came for this step, in order, each with its sender's seat. Any that is not a
    /// `T` is left out, so use one enum for all of a game's messages. One that no call could read gives a warning.
    pub fn messages<T: DeserializeOwned>(&self) -> Vec<(Seat, T)> {
        self.now.messages.iter().filter_map(Message::read).collect()
    }

    /// Sets one of 128 shared values, of up to 4 KiB as JSON. Anyone may; the last write to reach the
    /// room wins. This player reads it back at once.
    pub fn set<T: Serialize + DeserializeOwned>(&mut self, key: &str, value: &T) {
        if let Some(data) = self.checked(json::encode(value)) {
            self.write(key, Some(data));
        }
    }

    /// Removes a shared value.
    pub fn remove(&mut self, key: &str) {
        self.write(key, None);
    }

    /// A shared value, if there is one. One that is not a `T` gives `None` and a warning.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let reading = json::decode(self.state.get(key)?);
        if reading.is_err() {
            let wanted = std::any::type_name::<T>();
            self.link.warn(&["the shared value \"", key, "\" is not a `", wanted, "`", FIX]);
        }
        Some(reading.ok()?.value)
    }

    /// The keys of the shared state, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.state.keys()
    }

    fn wish(&self, RoomOptions { size, queue }: RoomOptions) -> RoomWish {
        if !(1..=limits::ROOM_SIZE).contains(&size) {
            self.link.warn(&["a room's size must be from 1 to 32, so the nearest is used"]);
        }
        let queue = self.link.accepts("match queue", &queue).then_some(queue);
        RoomWish { size: size.clamp(1, limits::ROOM_SIZE), queue }
    }

    fn enter(&mut self, door: Door) {
        self.leave();
        self.status = RoomStatus::Joining;
        self.away = false;
        let name = self.name.clone();
        if self.link.has_backend {
            return self.request(RoomRequest::Enter { visit: self.visit, door, name });
        }
        let (code, size) = match door {
            Door::Code(code) => (code, RoomOptions::default().size),
            Door::Create(wish) | Door::Match(wish) => {
                (room_code_from(self.seed.wrapping_add(self.visit)), wish.size)
            }
        };
        let me = Member { seat: 0, player: String::new(), name, connected: true, away: false };
        let roster = Roster { members: vec![me], host: 0, size, locked: false };
        self.own_news.push(RoomNews::Welcome { code, seat: 0, roster, state: Vec::new() });
    }

    fn empty(&mut self, status: RoomStatus) {
        self.next.messages.clear();
        self.next.events.extend(self.players.drain(..).map(|player| RoomEvent::Left(player.seat)));
        self.code = None;
        self.seat = None;
        self.host = None;
        self.size = 0;
        self.locked = false;
        self.status = status;
        self.state = SharedState::default();
        self.own_news.clear();
        self.has_warned = false;
        self.visit += 1;
    }

    fn request(&self, request: RoomRequest) {
        if self.link.has_backend {
            self.link.send(NetRequest::Room(request));
        }
    }

    fn checked(&self, json: serde_json::Result<String>) -> Option<String> {
        let reason = match json {
            Ok(data) if data.len() <= limits::DATA_BYTES => return Some(data),
            Ok(_) => "it is over 4 KiB as JSON".into(),
            Err(error) => error.to_string(),
        };
        self.link.warn(&["a room's message or shared value is dropped: ", &reason]);
        None
    }

    fn spend(&mut self) -> bool {
        let can = self.allowance >= 1.0;
        self.allowance -= f32::from(u8::from(can));
        can
    }

    fn post(&mut self, to: Option<Seat>, json: serde_json::Result<String>) {
        let (Some(data), Some(seat)) = (self.checked(json), self.seat) else { return };
        if to == self.seat {
            self.next.messages.push(Message::new(seat, data));
        } else if !self.spend() {
            self.link.warn(&["room messages are dropped: send at most 90 a second"]);
        } else if self.status == RoomStatus::Joined {
            self.request(RoomRequest::Send { to, data });
        }
    }

    fn write(&mut self, key: &str, data: Option<String>) {
        let reason = if !self.link.accepts("shared value", key) {
            return;
        } else if !self.is_inside() {
            "the player is not in a room yet"
        } else if !self.state.write(key, data, &mut self.next.events) {
            "a room holds at most 128; remove one"
        } else {
            return;
        };
        self.link.warn(&["the shared value \"", key, "\" is not set: ", reason]);
    }

    pub(crate) fn receive(&mut self, signal: &NetSignal) {
        if let NetSignal::Room { visit, news } = signal
            && *visit == self.visit
        {
            self.take_in(news);
        }
    }

    fn take_in(&mut self, news: &RoomNews) {
        let events = &mut self.next.events;
        match news {
            RoomNews::Welcome { code, seat, roster, state } => {
                if self.seat.replace(*seat).is_some() {
                    events.push(RoomEvent::MissedMessages);
                }
                self.status = RoomStatus::Joined;
                self.code = Some(code.clone());
                self.seat_players(roster);
                self.state.replace(state, &mut self.next.events);
            }
            RoomNews::Roster(roster) => self.seat_players(roster),
            RoomNews::Message { from, data } => {
                self.next.messages.push(Message::new(*from, data.clone()))
            }
            RoomNews::State { from, key, data, serial } => {
                let own_serial = (self.seat == Some(*from)).then_some(*serial);
                self.state.stored(key, data.clone(), own_serial, events);
            }
            RoomNews::Dropped => self.status = RoomStatus::Reconnecting,
            RoomNews::Missed => events.push(RoomEvent::MissedMessages),
            RoomNews::Shared(Sharing::Impossible) => events.push(RoomEvent::InviteNotShared),
            RoomNews::Shared(how) => {
                events.push(RoomEvent::InviteShared { copied: *how == Sharing::Copied })
            }
            RoomNews::Ended { code, reason } => {
                let error = RoomError::from_close(*code);
                if error == RoomError::Refused {
                    self.link.warn(&["the room turned the game away: ", reason]);
                }
                self.empty(RoomStatus::Failed(error));
            }
        }
    }

    fn seat_players(&mut self, roster: &Roster) {
        let players = roster.members.iter().map(|member| RoomPlayer {
            seat: member.seat,
            id: member.player.clone(),
            name: member.name.clone(),
            connected: member.connected,
            away: member.away,
        });
        let old = std::mem::replace(&mut self.players, players.collect());
        let changes = [
            (&old, &self.players, RoomEvent::Left as fn(Seat) -> RoomEvent),
            (&self.players, &old, RoomEvent::Joined),
        ];
        for (these, those, event) in changes {
            let is_new = |one: &&RoomPlayer| {
                !those.iter().any(|other| other.seat == one.seat && other.id == one.id)
            };
            self.next.events.extend(these.iter().filter(is_new).map(|player| event(player.seat)));
        }
        if self.host.replace(roster.host) != Some(roster.host) {
            self.next.events.push(RoomEvent::HostChanged(roster.host));
        }
        self.size = roster.size;
        self.locked = roster.locked;
    }

    pub(crate) fn follow_link(&mut self, shell: &Shell) {
        self.launch_link = shell.launch_link().map(str::to_owned);
        self.launch_code = shell.launch_parameter(PARAMETER).and_then(|code| room_code(&code));
    }

    pub(crate) fn rename(&mut self, name: &str) {
        if self.name != name && self.spend() {
            name.clone_into(&mut self.name);
            self.request(RoomRequest::Rename(name.to_owned()));
            if let Some(me) = self.players.iter_mut().find(|player| Some(player.seat) == self.seat)
            {
                name.clone_into(&mut me.name);
            }
        }
    }

    /// A game may ask for several types in turn, so a message counts as unread only after all have tried.
    fn warn_of_unread(&mut self) {
        if !self.has_warned
            && let Some(fault) = self.now.messages.iter().find_map(Message::fault)
        {
            self.link.warn(&["a room's message is left out: ", &fault, FIX]);
            self.has_warned = true;
        }
    }

    pub(crate) fn begin_step(&mut self) {
        // Messages can also be read in `draw`, after their step has ended.
        self.warn_of_unread();
        std::mem::take(&mut self.own_news).iter().for_each(|news| self.take_in(news));
        std::mem::swap(&mut self.now, &mut self.next);
        self.next.events.clear();
        self.next.messages.clear();
        self.allowance = (self.allowance + MESSAGES_A_STEP).min(MOST_IN_A_BURST);
    }

    pub(crate) fn commit(&mut self, active: bool) {
        self.warn_of_unread();
        while self.status == RoomStatus::Joined
            && self.allowance >= 1.0
            && let Some((key, data, serial)) = self.state.next_unsent()
        {
            self.spend();
            if self.link.has_backend {
                self.request(RoomRequest::Set { key, data, serial });
            } else {
                self.own_news.push(RoomNews::State { from: 0, key, data, serial });
            }
        }
        if self.away == active {
            self.away = !active;
            self.request(RoomRequest::Away(self.away));
        }
    }
}
