//! Where a game's runs stand. This outlasts the fresh start with which each run begins.

use super::bests::Bests;
use super::courier::{Courier, Parcel};
use super::shares::Shares;
use super::unfinished::Unfinished;
use super::{Ghost, Heading, Playback, Run, RunStatus, Tape, challenge};
use crate::host::{Call, Failure, Launch, RunNews};
use crate::net::{Leaderboards, Link};
use crate::shell::Shell;
use crescent_protocol::{Period, RunTicket, TicketWish, Verdict, daily_seed};

/// Steps for which a run waits for its ticket, before it begins without one.
const TICKET_PATIENCE: u64 = 150;

/// Seconds after which a ticket is too old to begin with, since its run would seem slow.
const TICKET_FRESHNESS: i64 = 10;

/// Where a run's seed comes from. It is stored by position.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum Seed {
    Fresh,
    Daily,
    /// A challenge's, with its day if it was a day's.
    Given(u64, Option<i64>),
}

/// A run that has been asked for.
#[derive(Clone)]
pub(super) struct Wish {
    pub seed: Seed,
    pub setup: String,
    /// The ghost to show in place of the player's own best.
    pub rival: Option<Ghost>,
}

/// What the game is waiting for. An answer counts only with the latest serial number.
pub(super) enum Errand {
    /// No ticket is asked for while an ad shows.
    Wanted(Wish),
    Ticket {
        wish: Wish,
        since: u64,
    },
    Ticketed(Wish, Option<RunTicket>),
    RivalGhost {
        name: String,
        is_daily: bool,
    },
    RunToWatch {
        name: String,
    },
    Ready(Next),
}

/// The serial number of the call for a challenge's ghost.
const CHALLENGE: u32 = 0;

pub(crate) struct RunState {
    pub(super) link: Link,
    pub(super) current: Option<Run>,
    /// Of the current run, until it ends. A replay has none.
    pub tape: Option<Tape>,
    pub(super) wish: Option<Wish>,
    pub(super) ticket: Option<RunTicket>,
    pub(super) trail: Ghost,
    pub(super) ghost: Option<Ghost>,
    pub(super) status: RunStatus,
    /// What the game finished the current run with.
    pub verdict: Option<Verdict>,
    pub(super) challenge: Option<Ghost>,
    pub(super) errand: Option<Errand>,
    /// Words to share with the last run's link, when the step ends.
    pub(super) to_share: Option<String>,
    /// The latest that has finished, for tests.
    #[cfg(desktop)]
    pub last: Option<(Vec<u8>, Verdict)>,
    pub(super) bests: Bests,
    pub(super) unfinished: Option<Unfinished>,
    courier: Courier,
    shares: Shares,
    /// When the last ticket was asked for.
    asked: i64,
    serial: u32,
    build: String,
    step: u64,
    pub(super) now: i64,
}

/// What is to take the place of the game's world.
pub(crate) enum Next {
    /// With the seed and the day that it has, if they are not for the device to draw.
    Run {
        seed: Option<u64>,
        day: Option<i64>,
        setup: String,
    },
    Watch(Box<Playback>, String),
    Resume(Box<Playback>),
}

impl RunState {
    pub fn new(link: Link, launch: &Launch, build: String) -> Self {
        Self {
            link,
            current: None,
            tape: None,
            wish: None,
            ticket: None,
            trail: Ghost::default(),
            ghost: None,
            status: RunStatus::Idle,
            verdict: None,
            challenge: None,
            errand: None,
            to_share: None,
            #[cfg(desktop)]
            last: None,
            bests: Bests::new(launch),
            courier: Courier::new(launch),
            shares: Shares::new(launch),
            unfinished: Unfinished::load(launch, &build).filter(|run| run.open().is_some()),
            asked: 0,
            serial: CHALLENGE,
            build,
            step: 0,
            now: launch.date.unix_seconds(),
        }
    }

    pub fn set_clock(&mut self, step: u64, unix_seconds: i64) {
        self.step = step;
        self.now = unix_seconds;
    }

    pub fn follow_link(&mut self, shell: &Shell) {
        if let Some((run, id)) = challenge::read(shell) {
            self.challenge = Some(run);
            if let Some(id) = id.filter(|_| self.link.has_backend) {
                self.link
                    .call(Call::FetchRun { serial: CHALLENGE, route: ["ghosts/", &id].concat() });
            }
        }
    }

    pub(super) fn ask_for(&mut self, mut wish: Wish) {
        // A challenge of today's seed is today's run too.
        if matches!(wish.seed, Seed::Given(_, day) if day == Some(Period::Daily.number(self.now))) {
            wish.seed = Seed::Daily;
        }
        self.errand = Some(match self.link.has_backend {
            true => Errand::Wanted(wish),
            false => Errand::Ticketed(wish, None),
        });
    }

    fn ask_for_ticket(&mut self, wish: Wish) {
        self.asked = self.now;
        let seed =
            if let Seed::Given(seed, _) = wish.seed { Some(format!("{seed:x}")) } else { None };
        let asked = TicketWish { daily: wish.seed == Seed::Daily, seed };
        let serial = self.wait_for(Errand::Ticket { wish, since: self.step });
        self.link.call(Call::Ticket { serial, wish: asked });
    }

    pub(super) fn wait_for(&mut self, errand: Errand) -> u32 {
        self.errand = Some(errand);
        self.serial += 1;
        self.serial
    }

    pub fn receive(&mut self, news: &RunNews, boards: &mut Leaderboards) {
        match news {
            RunNews::Judged { id, judgement } => {
                let status = self.courier.judged(&self.link, self.step, boards, (id, judgement));
                if self.ticket.as_ref().is_some_and(|ticket| ticket.id == *id) {
                    self.status = status;
                }
            }
            RunNews::Kept { id, is_answered } => {
                self.shares.hear(&self.link, self.step, id, *is_answered);
            }
            RunNews::Fetched { serial: CHALLENGE, bytes } => {
                self.take_challenge_ghost(
                    bytes.as_ref().ok().and_then(|bytes| Ghost::decode(bytes)),
                );
            }
            RunNews::Fetched { serial, bytes } if *serial == self.serial => self.fetched(bytes),
            RunNews::Ticket { serial, ticket } if *serial == self.serial => {
                if let Some(Errand::Ticket { wish, .. }) = self.errand.take() {
                    self.errand = Some(Errand::Ticketed(wish, ticket.clone().ok()));
                }
            }
            _ => {}
        }
    }

    /// The backend's word on the score takes the place of the link's. A player may have begun already.
    fn take_challenge_ghost(&mut self, ghost: Option<Ghost>) {
        let Some((linked, mut ghost)) = self.challenge.clone().zip(ghost) else { return };
        if (ghost.seed, &ghost.setup) != (linked.seed, &linked.setup) {
            return;
        }
        ghost.name.clone_from(&linked.name);
        let waiting = match &mut self.errand {
            Some(
                Errand::Wanted(wish) | Errand::Ticket { wish, .. } | Errand::Ticketed(wish, _),
            ) => Some(wish),
            _ => None,
        };
        let rivals = waiting.into_iter().chain(&mut self.wish).map(|wish| &mut wish.rival);
        for known in rivals.chain([&mut self.ghost, &mut self.challenge]).flatten() {
            if known.name == linked.name && known.seed == linked.seed {
                known.steps = std::mem::replace(known, ghost.clone()).steps;
            }
        }
    }

    fn fetched(&mut self, bytes: &Result<Vec<u8>, Failure>) {
        let bytes = bytes.clone().unwrap_or_default();
        match self.errand.take() {
            Some(Errand::RivalGhost { name, is_daily }) => {
                if let Some(mut ghost) = Ghost::decode(&bytes) {
                    ghost.name = name;
                    let seed = if is_daily { Seed::Daily } else { Seed::Fresh };
                    return self.ask_for(Wish {
                        seed,
                        setup: ghost.setup.clone(),
                        rival: Some(ghost),
                    });
                }
            }
            Some(Errand::RunToWatch { name }) => {
                self.errand =
                    Playback::new(bytes).map(|run| Errand::Ready(Next::Watch(Box::new(run), name)));
            }
            other => self.errand = other,
        }
        if self.errand.is_none() {
            self.status = RunStatus::Unavailable;
        }
    }

    /// Sends what is due, and gives the words and the parameters of a link to share, if any.
    pub fn commit(&mut self, name: &str) -> Option<(String, Vec<(&'static str, String)>)> {
        let id = self.ticket.as_ref().map(|ticket| ticket.id.as_str());
        let share =
            self.to_share.take().map(|text| (text, challenge::write(&self.trail, name, id)));
        if let Some(id) = id.filter(|_| share.is_some()) {
            self.shares.add(&self.link, id);
        }
        self.courier.send(&self.link, self.step, self.now, name);
        self.shares.send(&self.link, self.step, &self.courier);
        share
    }

    /// The run that is waiting to be played again, whose load groups must come first.
    pub fn to_replay(&self) -> Option<&Playback> {
        match &self.errand {
            Some(Errand::Ready(Next::Watch(run, _) | Next::Resume(run))) => Some(run),
            _ => None,
        }
    }

    /// Stores the run as it stands, since the game may not be back.
    pub fn put_by(&mut self) {
        let is_live = self.is_playing() && self.current.as_ref().is_some_and(|run| run.is_live);
        let tape = self.tape.as_ref().filter(|_| is_live).and_then(|tape| tape.clone().finish());
        if let (Some(tape), Some(wish)) = (tape, &self.wish) {
            let rival = wish.rival.as_ref().map(|ghost| (ghost.name.clone(), ghost.encode()));
            let (build, ticket) = (self.build.clone(), self.ticket.clone());
            self.unfinished = Some(Unfinished { build, ticket, seed: wish.seed, rival, tape });
            Unfinished::store(self.unfinished.as_ref(), &self.link);
        }
    }

    pub(super) fn forget_unfinished(&mut self) {
        if self.unfinished.take().is_some() {
            Unfinished::store(None, &self.link);
        }
    }

    pub(super) fn resume(&mut self) {
        let Some(left) = &self.unfinished else { return };
        if let Some((run, wish)) = left.open() {
            self.wish = Some(wish);
            self.ticket = left.ticket.clone();
            self.errand = Some(Errand::Ready(Next::Resume(Box::new(run))));
        }
    }

    /// A resumed run has caught up.
    pub fn go_live(&mut self) {
        self.current.iter_mut().for_each(|run| run.is_live = true);
    }

    pub fn take_next(&mut self) -> Option<Next> {
        let (wish, ticket) = match self.errand.take()? {
            Errand::Ready(next) => return Some(next),
            Errand::Wanted(wish) => {
                self.ask_for_ticket(wish);
                return None;
            }
            Errand::Ticketed(wish, Some(_)) if self.now - self.asked > TICKET_FRESHNESS => {
                self.ask_for_ticket(wish);
                return None;
            }
            Errand::Ticketed(wish, ticket) => (wish, ticket),
            Errand::Ticket { wish, since } if self.step >= since + TICKET_PATIENCE => (wish, None),
            waiting => {
                self.errand = Some(waiting);
                return None;
            }
        };
        let today = Period::Daily.number(self.now);
        let (seed, day) = match (&ticket, wish.seed) {
            (_, Seed::Given(seed, _)) => (Some(seed), None),
            (Some(ticket), _) => (u64::from_str_radix(&ticket.seed, 16).ok(), ticket.day),
            (None, Seed::Daily) => (Some(daily_seed(today)), Some(today)),
            (None, Seed::Fresh) => (None, None),
        };
        let setup = wish.setup.clone();
        self.forget_unfinished();
        self.wish = Some(wish);
        self.ticket = ticket;
        Some(Next::Run { seed, day, setup })
    }

    /// Call it before the run's `start`. Unless it `is_live`, its input comes from a tape.
    pub fn enter(&mut self, heading: &Heading, is_live: bool) {
        let Heading { seed, day, setup, .. } = heading;
        self.current =
            Some(Run { seed: *seed, is_daily: day.is_some(), setup: setup.clone(), is_live });
        self.trail = Ghost::for_run(*seed, *day, setup.clone());
        let rival = self.wish.as_ref().and_then(|wish| wish.rival.clone());
        self.ghost = rival.or_else(|| self.bests.like(&self.trail));
        self.tape = None;
        self.verdict = None;
        self.status = RunStatus::Playing;
    }

    pub fn is_playing(&self) -> bool {
        self.status == RunStatus::Playing
    }

    /// Sends off a run that the game has finished. The step in which it did must be on the tape.
    pub fn seal(&mut self) {
        let Some(claim) = self.verdict.clone() else { return };
        let Some(tape) = self.tape.take() else { return };
        let tape = tape.finish();
        #[cfg(desktop)]
        {
            self.last = tape.clone().map(|tape| (tape, claim.clone()));
        }
        match (self.ticket.clone(), tape) {
            (Some(ticket), Some(tape)) => {
                let parcel =
                    Parcel { ticket, build: self.build.clone(), claim, ended: self.now, tape };
                self.courier.add(&self.link, parcel);
            }
            (Some(_), None) => {
                self.ticket = None;
                self.status = RunStatus::OnDevice;
                self.link
                    .warn(&["a run stays on this device: it is over 2 hours, or 1 MiB of input"]);
            }
            (None, _) => {}
        }
    }

    #[cfg(replays)]
    pub fn trail(&self) -> &Ghost {
        &self.trail
    }
}
