//! The edge for storage and the backend. No token crosses it: the backend's driver keeps that.

use crescent_protocol::{
    BoardKind, Entry, Period, RoomWish, Roster, RunNote, RunTicket, Score, TicketWish, Verdict,
};
use serde::{Deserialize, Serialize};

/// Before a guarded key, names the copy that another run of the game left there.
pub const OTHER_COPY: &str = "other.";

/// All that these drivers report is for a step to see.
pub type NetEvent = NetSignal;

#[derive(Debug)]
pub enum NetRequest {
    /// Replaces a stored value whole; no bytes remove it. Where the key is `guarded` and another run of
    /// the game has changed it, that copy is first moved to [`OTHER_COPY`].
    Store {
        key: String,
        bytes: Vec<u8>,
        guarded: bool,
    },
    /// Each call gets exactly one answer.
    Call(Call),
    Room(RoomRequest),
    /// Removes every stored value.
    Wipe,
}

#[derive(Clone, Debug)]
pub enum Call {
    ListSaves,
    PullSave(String),
    /// No bytes remove the save. `base` is the tag that the backend's copy must have, if it is to have one.
    PushSave {
        slot: String,
        bytes: Vec<u8>,
        base: Option<String>,
    },
    Submit {
        board: String,
        lowest_first: bool,
        score: Score,
    },
    Query {
        ticket: u32,
        board: String,
        /// From [`board_query`].
        query: String,
        rows: Rows,
    },
    /// For a verified board, which learns a name from no score.
    Rename {
        board: String,
        query: String,
        name: String,
    },
    Ticket {
        serial: u32,
        wish: TicketWish,
    },
    HandIn {
        id: String,
        note: RunNote,
        run: Vec<u8>,
    },
    /// `route` leads to a ghost or a run's input.
    FetchRun {
        serial: u32,
        route: String,
    },
    KeepGhost(String),
    NewCode {
        name: String,
    },
    Join(String),
    DeletePlayer,
}

/// What a route needs besides a board's name.
pub fn board_query(kind: BoardKind, lowest_first: bool, period: Period) -> String {
    let order = if lowest_first { "lowest" } else { "highest" };
    ["order=", order, "&period=", period.word(), "&kind=", kind.word()].concat()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    Top(u32),
    Around(u32),
}

#[derive(Debug)]
pub enum RoomRequest {
    /// `visit` numbers this stay, so that news of an earlier one is not taken for it.
    Enter {
        visit: u32,
        door: Door,
        name: String,
    },
    Send {
        to: Option<u8>,
        data: String,
    },
    Set {
        key: String,
        data: Option<String>,
        serial: u32,
    },
    Away(bool),
    Rename(String),
    Lock(bool),
    /// Offers the player a link to pass on.
    Share(String),
    Leave,
}

#[derive(Clone, Debug)]
pub enum Door {
    Create(RoomWish),
    Match(RoomWish),
    Code(String),
}

/// Recordings store this and all that it holds by position: add variants only at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NetSignal {
    StoreFailed(String),
    /// What another run of the game had stored under a guarded key.
    Displaced {
        key: String,
        bytes: Vec<u8>,
    },
    /// Each slot and its tag.
    SaveList(Result<Vec<(String, String)>, Failure>),
    Pulled {
        slot: String,
        copy: Result<RemoteSave, Failure>,
    },
    Pushed {
        slot: String,
        tag: Result<Option<String>, Failure>,
    },
    Submitted {
        board: String,
        lowest_first: bool,
        outcome: Result<(), Failure>,
    },
    Page {
        ticket: u32,
        page: Result<BoardPage, Failure>,
    },
    Room {
        visit: u32,
        news: RoomNews,
    },
    /// A board's rows may have changed.
    Renamed,
    Run(RunNews),
    Account(AccountNews),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunNews {
    Ticket { serial: u32, ticket: Result<RunTicket, Failure> },
    Judged { id: String, judgement: Judgement },
    Fetched { serial: u32, bytes: Result<Vec<u8>, Failure> },
    Kept { id: String, is_answered: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Judgement {
    Verified(Verdict),
    Refused(String),
    /// Another deploy of the backend may take it.
    Later(String),
    Unreachable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AccountNews {
    Code(Result<String, Failure>),
    /// With the player's name.
    Joined(Result<String, Failure>),
    Deleted(Result<(), Failure>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// Down, slow or busy: worth another try.
    Unreachable,
    /// The backend's copy is not the one that the write was based on.
    Stale,
    /// It would be refused again, for this reason.
    Refused(String),
}

/// With no tag, the backend has no such save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemoteSave {
    pub tag: Option<String>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardPage {
    /// The id of this player.
    pub me: String,
    pub entries: Vec<Entry>,
    pub total: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoomNews {
    Welcome {
        code: String,
        seat: u8,
        roster: Roster,
        state: Vec<(String, String)>,
    },
    Roster(Roster),
    Message {
        from: u8,
        data: String,
    },
    State {
        from: u8,
        key: String,
        data: Option<String>,
        serial: u32,
    },
    /// The socket dropped, and the driver is opening another.
    Dropped,
    /// The inbox was full, so its oldest messages went.
    Missed,
    /// The stay is over, with a close code, or 0 when the backend could not be reached.
    Ended {
        code: u16,
        reason: String,
    },
    Shared(Sharing),
}

/// What came of sharing a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sharing {
    /// The system's share sheet took the link.
    Offered,
    /// It is on the clipboard, which the player needs to be told.
    Copied,
    /// Neither was allowed.
    Impossible,
}
