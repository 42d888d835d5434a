//! One socket to a room: what it has been sent and not read, and what it has caused to be written.

use crate::allowance::Allowance;
use crate::gate::Address;
use crate::refusal::Outcome;
use crate::token::random;
use crescent_protocol::FromRoom;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use worker::WebSocket;

#[wasm_bindgen]
extern "C" {
    type Sender;
    #[wasm_bindgen(method, catch)]
    fn send(this: &Sender, text: &JsValue) -> Result<(), JsValue>;
}

/// The runtime queues without limit for a socket that does not read, and does not say how much. So after this
/// many bytes the room sends a mark, which only a reader can give back.
const MARK_AFTER: usize = 256 * 1024;
/// Bytes that may be unread. A welcome alone can be 3 MiB.
const MOST_UNREAD: usize = 4 * 1024 * 1024;
/// The count of unread bytes outlasts a sleep to within this many.
const NOTE_EVERY: usize = 1024;
/// Rows that are paid for together. A socket's opening has paid for those that are left over.
const BILL: u32 = 4;

/// What stays with a socket while the room hibernates.
#[derive(Clone, Serialize, Deserialize)]
pub struct Note {
    pub seat: Option<u8>,
    pub heard: f64,
    pub address: Address,
    unread: usize,
    /// The mark that is awaited, and the unread bytes before it.
    mark: Option<(u32, usize)>,
    unpaid_rows: u32,
}

pub struct Line {
    pub socket: WebSocket,
    pub note: Note,
    pub has_greeted: bool,
    pub allowance: Allowance,
}

impl Line {
    pub fn new(socket: WebSocket, address: Address) -> Outcome<Self> {
        let heard = crate::now();
        let note = Note { seat: None, heard, address, unread: 0, mark: None, unpaid_rows: 0 };
        let line = Self { socket, note, has_greeted: false, allowance: Allowance::default() };
        line.keep_note()?;
        Ok(line)
    }

    /// `None` for a socket that the room has closed.
    pub fn wake(socket: WebSocket) -> Option<Self> {
        let note = socket.deserialize_attachment::<Option<Note>>().ok()???;
        Some(Self { socket, note, has_greeted: false, allowance: Allowance::default() })
    }

    pub fn keep_note(&self) -> Outcome<()> {
        Ok(self.socket.serialize_attachment(&self.note)?)
    }

    /// False, with nothing sent, when the socket has stopped reading.
    pub fn send(&mut self, text: &JsValue, length: usize) -> Outcome<bool> {
        let before = self.note.unread;
        self.note.unread += length;
        if self.note.unread > MOST_UNREAD {
            return Ok(false);
        }
        // A socket that has broken reports so by itself.
        let sender: &Sender = self.socket.as_ref().unchecked_ref();
        drop(sender.send(text));
        if self.note.unread >= MARK_AFTER && self.note.mark.is_none() {
            let mark = u32::from_le_bytes(random());
            self.note.mark = Some((mark, self.note.unread));
            drop(sender.send(&serde_json::to_string(&FromRoom::Mark(mark))?.into()));
            self.keep_note()?;
        } else if before / NOTE_EVERY != self.note.unread / NOTE_EVERY {
            self.keep_note()?;
        }
        Ok(true)
    }

    pub fn has_read(&mut self, answer: u32) -> Outcome<()> {
        if let Some((_, read)) = self.note.mark.take_if(|(mark, _)| *mark == answer) {
            self.note.unread = self.note.unread.saturating_sub(read);
        }
        self.keep_note()
    }

    pub fn run_up(&mut self, rows: u32) -> Outcome<()> {
        self.note.unpaid_rows += rows;
        if rows > 0 { self.keep_note() } else { Ok(()) }
    }

    pub fn take_bill(&mut self) -> Outcome<Option<(Address, u32)>> {
        if self.note.unpaid_rows < BILL {
            return Ok(None);
        }
        let rows = std::mem::take(&mut self.note.unpaid_rows);
        self.keep_note()?;
        Ok(Some((self.note.address.clone(), rows)))
    }
}
