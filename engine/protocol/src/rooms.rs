use serde::{Deserialize, Serialize};

/// The characters of a room code: none that is easily taken for another.
pub const CODE_ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/// Characters in a room code.
pub const CODE_LENGTH: usize = 6;
/// A client sends this bare word to keep its socket alive. The answer does not wake the room.
pub const PING: &str = "ping";
/// The answer to [`PING`].
pub const PONG: &str = "pong";

/// A room code as typed, in either case and with any spaces or dashes, in its one true form.
pub fn room_code(typed: &str) -> Option<String> {
    code_of_length(typed, CODE_LENGTH)
}

pub(crate) fn code_of_length(typed: &str, length: usize) -> Option<String> {
    let letters = typed.chars().filter(|letter| !letter.is_whitespace() && *letter != '-');
    let code: String = letters.take(length + 1).map(|letter| letter.to_ascii_uppercase()).collect();
    (code.len() == length && code.bytes().all(|byte| CODE_ALPHABET.contains(&byte))).then_some(code)
}

/// The code that 30 random bits spell.
pub fn room_code_from(bits: u32) -> String {
    (0..CODE_LENGTH).map(|at| char::from(CODE_ALPHABET[(bits >> (5 * at)) as usize % 32])).collect()
}

/// The body of `POST /v1/rooms` and `POST /v1/matches`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomWish {
    /// Seats.
    pub size: u8,
    /// A quick match joins only players who name the same queue and size.
    #[serde(default)]
    pub queue: Option<String>,
}

/// The answer to a [`RoomWish`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomTicket {
    /// The room to open a socket to.
    pub code: String,
}

/// A taken seat. Recordings store these fields by position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// From 0 to one less than the room's size.
    pub seat: u8,
    /// The player's id.
    pub player: String,
    /// The player's name.
    pub name: String,
    /// False while the seat is held for a player whose socket dropped.
    pub connected: bool,
    /// True while the player's game is paused.
    pub away: bool,
}

/// Who is in a room. Recordings store these fields by position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// In order of seat.
    pub members: Vec<Member>,
    /// The host's seat.
    pub host: u8,
    /// Seats in all.
    pub size: u8,
    /// Whether the host has shut newcomers out.
    pub locked: bool,
}

/// What a player sends on a room's socket.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToRoom {
    /// The first message.
    Hello {
        /// The player's token.
        token: String,
        /// The player's name.
        name: String,
        /// The seat to resume.
        seat: Option<u8>,
    },
    /// A message, which the room does not keep.
    Send {
        /// One seat, or with none everyone else.
        to: Option<u8>,
        /// Any text.
        data: String,
    },
    /// A change to the shared state.
    Set {
        /// What to change.
        key: String,
        /// Any text, or none to remove the key.
        data: Option<String>,
        /// Comes back in [`FromRoom::State`], so that the writer knows which write was stored.
        #[serde(default)]
        serial: u32,
    },
    /// Whether the player's game is paused.
    Away(bool),
    /// The player's new name.
    Rename(String),
    /// Shuts newcomers out, or lets them in again. Ignored from all but the host.
    Lock(bool),
    /// Gives up the seat.
    Leave,
    /// Answers [`FromRoom::Mark`] with its number.
    Read(u32),
}

/// What a room sends. A client ignores a message that it does not know.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromRoom {
    /// The answer to [`ToRoom::Hello`].
    Welcome {
        /// The player's seat.
        seat: u8,
        /// Who is here.
        roster: Roster,
        /// All shared state, as pairs of key and data.
        state: Vec<(String, String)>,
    },
    /// Someone came, went, dropped, paused or was renamed, or the host or the lock changed.
    Roster(Roster),
    /// A player's message.
    Message {
        /// The sender's seat, as the room knows it.
        from: u8,
        /// What was sent.
        data: String,
    },
    /// A change to the shared state has been stored. The writer gets it too.
    State {
        /// The writer's seat.
        from: u8,
        /// What changed.
        key: String,
        /// The new value, if any.
        data: Option<String>,
        /// The writer's own number for this write.
        serial: u32,
    },
    /// Asks for [`ToRoom::Read`], by which the room learns that all before it has arrived.
    Mark(u32),
}

/// Why a room closed a socket.
pub mod close {
    /// The message was not one of [`ToRoom`](crate::ToRoom), or broke a rule.
    pub const MALFORMED: u16 = 4400;
    /// The token is not a player's.
    pub const UNKNOWN_TOKEN: u16 = 4401;
    /// The host has locked the room.
    pub const LOCKED: u16 = 4403;
    /// No room has this code.
    pub const NOT_FOUND: u16 = 4404;
    /// No hello came, or nothing for a long time, or the socket has stopped reading.
    pub const SILENT: u16 = 4408;
    /// Every seat is taken.
    pub const FULL: u16 = 4409;
    /// The same player resumed this seat on another socket.
    pub const REPLACED: u16 = 4410;
    /// A message or the shared state is past its limit.
    pub const TOO_LARGE: u16 = 4413;
    /// Messages or sockets came too fast.
    pub const TOO_FAST: u16 = 4429;
}
