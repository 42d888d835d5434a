//! The backend during a replay. Nothing is sent, and the game hears the answers that the history holds.

use crate::game::Instance;
use crate::host::{
    Call, Door, Event, NetRequest, NetSignal, Request, RoomNews, RoomRequest, RunNews,
};
use crate::platform::backend::unanswered;
use std::mem::discriminant;

#[derive(Default)]
pub(super) struct HeldCalls {
    /// For each call that has had no answer, the one that says that the backend was out of reach.
    open: Vec<NetSignal>,
    stay: Option<Stay>,
}

/// The room that the game is in, or is entering.
struct Stay {
    visit: u32,
    door: Door,
    name: String,
    is_seated: bool,
    is_away: bool,
}

impl HeldCalls {
    pub fn note(&mut self, call: Call) {
        self.open.push(unanswered(call));
    }

    pub fn note_room(&mut self, request: RoomRequest) {
        match (request, &mut self.stay) {
            (RoomRequest::Enter { visit, door, name }, _) => {
                self.stay = Some(Stay { visit, door, name, is_seated: false, is_away: false });
            }
            (RoomRequest::Leave, _) => self.stay = None,
            (RoomRequest::Rename(name), Some(stay)) => stay.name = name,
            (RoomRequest::Away(is_away), Some(stay)) => stay.is_away = is_away,
            _ => {}
        }
    }

    /// Whether the game is to hear recorded news. It gets no answer to a call that it has not made this time.
    pub fn expects(&mut self, news: &NetSignal) -> bool {
        match news {
            NetSignal::StoreFailed(_) | NetSignal::Displaced { .. } => true,
            NetSignal::Room { visit, news } => {
                match (news, self.stay.as_mut().filter(|stay| stay.visit == *visit)) {
                    (RoomNews::Welcome { code, .. }, Some(stay)) => {
                        stay.door = Door::Code(code.clone());
                        stay.is_seated = true;
                    }
                    (RoomNews::Ended { .. }, Some(_)) => self.stay = None,
                    _ => {}
                }
                true
            }
            _ => {
                let call = self.open.iter().position(|open| answer_one_call(open, news));
                call.map(|place| self.open.remove(place)).is_some()
            }
        }
    }

    /// To the game, the end of a replay is the end of an outage: it tries again what it would after one.
    pub fn release(self, instance: &mut Instance) {
        for failure in self.open {
            instance.event(Event::Net(failure));
        }
        let Some(Stay { visit, door, name, is_seated, is_away }) = self.stay else { return };
        if is_seated {
            instance.event(Event::Net(NetSignal::Room { visit, news: RoomNews::Dropped }));
        }
        for request in [RoomRequest::Enter { visit, door, name }, RoomRequest::Away(is_away)] {
            instance.ask(Request::Net(NetRequest::Room(request)));
        }
    }
}

fn answer_one_call(first: &NetSignal, second: &NetSignal) -> bool {
    use NetSignal::{Account, Page, Pulled, Pushed, Run, Submitted};
    use RunNews::{Fetched, Judged, Ticket};
    match (first, second) {
        (Pulled { slot: a, .. }, Pulled { slot: b, .. })
        | (Pushed { slot: a, .. }, Pushed { slot: b, .. })
        | (Submitted { board: a, .. }, Submitted { board: b, .. })
        | (Run(Judged { id: a, .. }), Run(Judged { id: b, .. })) => a == b,
        (Page { ticket: a, .. }, Page { ticket: b, .. })
        | (Run(Ticket { serial: a, .. }), Run(Ticket { serial: b, .. }))
        | (Run(Fetched { serial: a, .. }), Run(Fetched { serial: b, .. })) => a == b,
        (Run(a), Run(b)) => discriminant(a) == discriminant(b),
        (Account(a), Account(b)) => discriminant(a) == discriminant(b),
        _ => discriminant(first) == discriminant(second),
    }
}
