//! What a game asks of its platform while it replays. The world has seen all that happen once, so only what
//! still holds at the end is carried out: the music, say, but no sound, save, score, ad or call.

use super::held_calls::HeldCalls;
use super::held_saves::HeldSaves;
use crate::collections::Map;
use crate::game::Instance;
use crate::host::{
    AudioRequest, ClipData, DeviceRequest, LogLevel, NetRequest, Request, ShellRequest, Signal,
};
use std::collections::VecDeque;
use std::mem::discriminant;

/// Enough to show a line that an edit has added, and too few to bury the terminal.
const MOST_LINES: usize = 20;

pub(super) struct Held {
    saves: HeldSaves,
    calls: HeldCalls,
    /// The clips that are loaded and the voices that last, in the order asked for.
    audio: Vec<AudioRequest>,
    /// The last of each kind among the requests that set something.
    settings: Vec<Request>,
    lines: VecDeque<Request>,
    has_started: bool,
    is_ready_due: bool,
}

impl Held {
    /// Takes what the device has stored now, and what it had when the history began.
    pub fn new(now: &Map<String, Vec<u8>>, then: &Map<String, Vec<u8>>) -> Self {
        Self {
            saves: HeldSaves::new(now, then),
            calls: HeldCalls::default(),
            audio: Vec::new(),
            settings: Vec::new(),
            lines: VecDeque::new(),
            has_started: false,
            is_ready_due: false,
        }
    }

    /// Gives a request back if it may be carried out at once.
    pub fn admit(&mut self, request: Request) -> Option<Request> {
        match request {
            Request::LoadAsset(_) | Request::Text(_) | Request::Log(LogLevel::Warning, _) => {
                return Some(request);
            }
            Request::Ready if self.is_ready_due => return Some(request),
            Request::Ready => self.has_started = true,
            // A game that cannot start has failed. One that fails later has met a replay that does not fit.
            Request::Failed(_) if !self.has_started => return Some(request),
            Request::Log(LogLevel::Info, _) => {
                if self.lines.len() == MOST_LINES {
                    self.lines.pop_front();
                }
                self.lines.push_back(request);
            }
            Request::Audio(request) => self.hold_audio(request),
            Request::Net(NetRequest::Store { key, bytes, .. }) => self.saves.note(key, bytes),
            Request::Net(NetRequest::Call(call)) => self.calls.note(call),
            Request::Net(NetRequest::Room(request)) => self.calls.note_room(request),
            Request::Failed(_)
            | Request::Exit
            | Request::Net(NetRequest::Wipe)
            | Request::Device(DeviceRequest::Haptic(_))
            | Request::Shell(
                ShellRequest::Ad(_) | ShellRequest::Score { .. } | ShellRequest::Share { .. },
            ) => {}
            Request::Connect(_)
            | Request::Device(_)
            | Request::Shell(ShellRequest::Playing(_) | ShellRequest::KeepPinch(_)) => {
                match self.settings.iter_mut().find(|known| sets_the_same(known, &request)) {
                    Some(known) => *known = request,
                    None => self.settings.push(request),
                }
            }
        }
        None
    }

    /// The page hears that the game is ready only when there is the right moment to show.
    pub fn let_ready_pass(&mut self) {
        self.is_ready_due = true;
    }

    /// Sees a step's signals before the game does.
    pub fn hear(&mut self, signals: &mut Vec<Signal>) {
        signals.retain(|signal| match signal {
            Signal::Net(news) => self.calls.expects(news),
            _ => true,
        });
    }

    /// Asks for what still holds.
    pub fn release(self, instance: &mut Instance) {
        // Each driver must be there before the requests that are for it.
        let (drivers, settings): (Vec<_>, Vec<_>) =
            self.settings.into_iter().partition(|request| matches!(request, Request::Connect(_)));
        let audio = self.audio.into_iter().map(Request::Audio);
        for request in drivers.into_iter().chain(settings).chain(audio).chain(self.lines) {
            instance.ask(request);
        }
        self.saves.release(instance);
        self.calls.release(instance);
    }

    fn hold_audio(&mut self, request: AudioRequest) {
        use AudioRequest::{Active, Load, Mix, Start, Stop, Unload};
        let held = &mut self.audio;
        match request {
            Load(..) => held.push(request),
            Unload(clip) => held.retain(|known| !matches!(known, Load(key, _) if *key == clip)),
            Start { clip, looped, .. } => {
                let is_its_music = |known: &AudioRequest| match known {
                    Load(key, ClipData::Stream(_) | ClipData::Stem(_)) => *key == clip,
                    _ => false,
                };
                if looped || held.iter().any(is_its_music) {
                    held.push(request);
                }
            }
            Mix(key, new) => {
                for known in held {
                    if let Start { voice, mix, .. } = known
                        && *voice == key
                    {
                        *mix = new;
                    }
                }
            }
            Stop(key) => {
                held.retain(|known| !matches!(known, Start { voice, .. } if *voice == key))
            }
            Active(_) => {
                held.retain(|known| !matches!(known, Active(_)));
                held.push(request);
            }
        }
    }
}

fn sets_the_same(earlier: &Request, later: &Request) -> bool {
    match (earlier, later) {
        (Request::Device(earlier), Request::Device(later)) => {
            discriminant(earlier) == discriminant(later)
        }
        (Request::Shell(earlier), Request::Shell(later)) => {
            discriminant(earlier) == discriminant(later)
        }
        _ => false,
    }
}
