use std::collections::BTreeSet;
use std::{cell::RefCell, rc::Rc};

/// Something that a game asks its platform to do. A platform ignores what it cannot do.
#[derive(Debug)]
pub enum Request {
    /// Load the catalog entry at this index, and answer with `Event::Asset`.
    LoadAsset(usize),
    Log(LogLevel, String),
    /// `Game::start` has returned.
    Ready,
    /// The game could not start, and never will.
    Failed(String),
    /// The game was dropped because the player left.
    Exit,
    /// A piece's first use brings its driver; see `OnDemand` in the runtime.
    Connect(&'static dyn std::any::Any),
    Audio(super::AudioRequest),
    Device(super::DeviceRequest),
    Net(super::NetRequest),
    Text(super::TextRequest),
    Shell(super::ShellRequest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogLevel {
    Info,
    Warning,
}

/// Past this many different warnings, only the first of each kind is reported, so that a flood of one
/// neither fills memory nor hides another.
const MOST_WARNINGS: usize = 200;
/// Far more than the engine has.
const MOST_KINDS: usize = 1000;
const FLOOD: &str = "there are over 200 warnings, so more that differ from an earlier one only in a name or a number are left out; fix those above to see them";

/// Where one game's pieces leave their requests. Clones share it.
#[derive(Clone, Default)]
pub struct Outbox(Rc<RefCell<Pending>>);

#[derive(Default)]
struct Pending {
    requests: Vec<Request>,
    warned: BTreeSet<String>,
    kinds: BTreeSet<String>,
    connected: Vec<&'static str>,
}

/// A warning without its numbers and quoted names.
fn kind_of(message: &str) -> String {
    let (mut kind, mut is_quoted) = (String::new(), false);
    for letter in message.chars() {
        is_quoted ^= letter == '"';
        if !is_quoted && !letter.is_ascii_digit() {
            kind.push(letter);
        }
    }
    kind
}

impl Outbox {
    pub fn send(&self, request: Request) {
        self.0.borrow_mut().requests.push(request);
    }

    /// Sends `Request::Connect`, the first time that this name is given.
    pub fn connect_once(&self, name: &'static str, driver: &'static dyn std::any::Any) {
        let mut pending = self.0.borrow_mut();
        if !pending.connected.contains(&name) {
            pending.connected.push(name);
            pending.requests.push(Request::Connect(driver));
        }
    }

    /// Reports bad input that the game survives. The same words are reported only once.
    #[cold]
    pub fn warn(&self, message: &str) {
        let mut pending = self.0.borrow_mut();
        if pending.warned.contains(message) {
            return;
        }
        let is_new_kind =
            pending.kinds.len() < MOST_KINDS && pending.kinds.insert(kind_of(message));
        let message =
            if is_new_kind || pending.warned.len() < MOST_WARNINGS { message } else { FLOOD };
        if pending.warned.insert(message.to_owned()) {
            pending.requests.push(Request::Log(LogLevel::Warning, message.to_owned()));
        }
    }

    /// Whether all the numbers that a call was given are finite. It warns when not.
    pub fn accepts(&self, [owner, call]: [&str; 2], numbers: &[f32]) -> bool {
        let finite = numbers.iter().all(|number| number.is_finite());
        if !finite {
            self.warn(&format!(
                "{owner}::{call} was given NaN or infinity, and did nothing; look for a division by zero"
            ));
        }
        finite
    }

    pub fn retain(&self, keeps: fn(&Request) -> bool) {
        self.0.borrow_mut().requests.retain(keeps);
    }

    /// Moves every request to the end of `into`.
    pub fn drain(&self, into: &mut Vec<Request>) {
        into.append(&mut self.0.borrow_mut().requests);
    }
}
