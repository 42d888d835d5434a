use super::aside::{Aside, origin_of};
use super::link::{Link, Turn, decode_record, encode_record};
use super::{Leaderboard, LeaderboardEntry, Standings, StandingsStatus};
use crate::host::{BoardPage, Call, Failure, Launch, NetSignal, OTHER_COPY, Rows};
use crescent_protocol::{BoardKind, Period, Score, limits};
use serde::{Deserialize, Serialize};

/// Before a board's name in storage, by its kind and by whether the lowest score wins.
const KEYS: [&str; 6] =
    ["highest.", "lowest.", "highest-run.", "lowest-run.", "highest-daily.", "lowest-daily."];
/// Steps for which fetched rows count as fresh.
const FRESH: u64 = 30 * 60;
/// Steps from one submission to the next, once a game that submits all the time has had its first few.
const SUBMIT_REST: u64 = 30 * 60;
const SUBMIT_BURST: u64 = 4;

/// Boards with one best score for each player. Get it with
/// [`Context::leaderboards`](crate::Context::leaderboards).
///
/// With no backend, a board holds this player alone.
pub struct Leaderboards {
    link: Link,
    boards: Vec<Board>,
    views: Vec<View>,
    tickets: u32,
    name: String,
    step: u64,
    now: i64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Best {
    score: f64,
    unix_seconds: i64,
    /// On a verified board, whether its run has been proved.
    sent: bool,
}

/// In the order of [`Period::ALL`].
type Bests = [Option<Best>; 3];

struct Board {
    name: String,
    lowest_first: bool,
    kind: BoardKind,
    bests: Bests,
    sending: Option<Best>,
    unwritten: bool,
    /// Whether the backend has turned a score down, so that its lack of one is no loss.
    was_refused: bool,
    must_rename: bool,
    /// The step by which the submissions so far would have been made at their lasting pace.
    paced_until: u64,
    turn: Turn,
    aside: Aside,
}

/// Rows that the game has asked for.
struct View {
    ticket: u32,
    board: usize,
    period: Period,
    rows: Rows,
    standings: Standings,
    /// Whether `standings` came from the backend.
    fetched: bool,
    outdated: bool,
    turn: Turn,
    asked_at: u64,
}

impl Board {
    /// Keeps `new` for each period in which it is the best. True when it is the best of all time, or of a daily seed.
    fn offer(&mut self, new: Best) -> bool {
        let mut is_record = false;
        for (best, period) in self.bests.iter_mut().zip(Period::ALL) {
            let wins = best.is_none_or(|old| {
                let [ours, theirs] = [new, old].map(|best| period.number(best.unix_seconds));
                let better =
                    if self.lowest_first { new.score < old.score } else { new.score > old.score };
                ours != theirs || better
            });
            if wins {
                *best = Some(new);
                self.unwritten = true;
                is_record |=
                    period == Leaderboard { kind: self.kind, ..Leaderboard::new("") }.read_period();
            }
        }
        is_record
    }

    fn best(&self, period: Period, now: i64) -> Option<Best> {
        let best = self.bests[Period::ALL.iter().position(|known| *known == period)?]?;
        (period.number(best.unix_seconds) == period.number(now)).then_some(best)
    }

    fn unsent(&self) -> Option<Best> {
        self.bests.into_iter().flatten().find(|best| !best.sent && self.kind == BoardKind::Plain)
    }

    fn id(&self) -> Leaderboard<'_> {
        Leaderboard {
            lowest_first: self.lowest_first,
            kind: self.kind,
            ..Leaderboard::new(&self.name)
        }
    }
}

impl Leaderboards {
    pub(crate) fn new(link: Link, launch: &Launch, name: &str) -> Self {
        let mut boards = Self {
            link,
            boards: Vec::new(),
            views: Vec::new(),
            tickets: 0,
            name: name.to_owned(),
            step: 0,
            now: launch.date.unix_seconds(),
        };
        for (key, bytes) in &launch.stored {
            boards.take_in(key, bytes);
        }
        boards
    }

    /// Offers a score, under the [player's name](super::LocalPlayer::name). True when it is the
    /// player's best ever on this device. It is stored at once, and reaches the backend when it can.
    pub fn submit<'a>(&mut self, board: impl Into<Leaderboard<'a>>, score: impl Into<f64>) -> bool {
        let board = board.into();
        if board.kind != BoardKind::Plain {
            self.link.warn(&[
                "a score for \"",
                board.name,
                "\" is ignored: a verified board takes only Runs::finish",
            ]);
            return false;
        }
        self.keep(board, score.into(), self.now)
    }

    /// This player's best on this device.
    pub fn best<'a>(&self, board: impl Into<Leaderboard<'a>>) -> Option<f64> {
        let board = board.into();
        Some(self.boards[self.find(board)?].best(board.read_period(), self.now)?.score)
    }

    /// The first `count` rows, at most 100. Ask in every step that shows them: they are fetched at
    /// first, after a new best and then twice a minute.
    pub fn top<'a>(&mut self, board: impl Into<Leaderboard<'a>>, count: u32) -> &Standings {
        self.view(board.into(), Rows::Top(count.clamp(1, limits::TOP)))
    }

    /// This player's row and up to `count` on each side, at most 50; none while the player has no row.
    /// They are fetched as for [`Leaderboards::top`].
    pub fn around_me<'a>(&mut self, board: impl Into<Leaderboard<'a>>, count: u32) -> &Standings {
        self.view(board.into(), Rows::Around(count.min(limits::AROUND)))
    }

    /// The backend has proved a run with this score, which was sent under `name`.
    pub(super) fn confirm(&mut self, board: Leaderboard, score: f64, name: &str) {
        let index = self.board(board);
        let board = &mut self.boards[index];
        for best in board.bests.iter_mut().flatten().filter(|best| best.score == score) {
            best.sent = true;
            board.unwritten = true;
        }
        board.must_rename |= name != self.name;
        self.views.iter_mut().for_each(|view| view.outdated |= view.board == index);
    }

    pub(super) fn keep(&mut self, board: Leaderboard, score: f64, unix_seconds: i64) -> bool {
        let index = self.board(board);
        let others = self.boards.iter().filter(|known| known.bests[0].is_some()).count();
        let reason = if !self.link.accepts("leaderboard", board.name) {
            return false;
        } else if !score.is_finite() {
            "it is not a finite number"
        } else if others >= limits::BOARDS && self.boards[index].bests[0].is_none() {
            "a player can be on at most 256 boards"
        } else {
            return self.boards[index].offer(Best { score, unix_seconds, sent: false });
        };
        self.link.warn(&["a score for \"", board.name, "\" is ignored: ", reason]);
        false
    }

    fn view(&mut self, board: Leaderboard, rows: Rows) -> &Standings {
        let (index, period) = (self.board(board), board.read_period());
        let is_it = |view: &View| (view.board, view.period, view.rows) == (index, period, rows);
        let place = self.views.iter().position(is_it).unwrap_or_else(|| {
            self.tickets += 1;
            self.views.push(View {
                ticket: self.tickets,
                board: index,
                period,
                rows,
                standings: Standings::default(),
                fetched: false,
                outdated: false,
                turn: Turn::default(),
                asked_at: 0,
            });
            self.views.len() - 1
        });
        let view = &mut self.views[place];
        view.asked_at = self.step;
        if !self.link.accepts("leaderboard", board.name) || !self.link.has_backend {
            view.standings.status = StandingsStatus::Ready;
        } else if view.turn.is_due(if view.outdated { u64::MAX } else { self.step }) {
            view.outdated = false;
            view.turn.begin();
            let (ticket, query) = (view.ticket, board.query());
            self.link.call(Call::Query { ticket, board: board.name.into(), query, rows });
        }
        let own = self.boards[index].best(period, self.now);
        let is_unproved =
            |best: &Best| board.kind != BoardKind::Plain && self.link.has_backend && !best.sent;
        view.standings.unverified = own.filter(is_unproved).map(|best| best.score);
        if !view.fetched && view.standings.status != StandingsStatus::Loading {
            let shown = own.filter(|best| !is_unproved(best));
            show_own(&mut view.standings, &self.name, shown.map(|best| best.score));
        }
        &view.standings
    }

    fn find(&self, wanted: Leaderboard) -> Option<usize> {
        self.boards.iter().position(|board| board.id() == wanted.period(Period::AllTime))
    }

    fn board(&mut self, wanted: Leaderboard) -> usize {
        self.find(wanted).unwrap_or_else(|| {
            self.boards.push(Board {
                name: wanted.name.to_owned(),
                lowest_first: wanted.lowest_first,
                kind: wanted.kind,
                was_refused: false,
                must_rename: false,
                paced_until: 0,
                bests: [None; 3],
                sending: None,
                unwritten: false,
                turn: Turn::default(),
                aside: Aside::default(),
            });
            self.boards.len() - 1
        })
    }

    /// Reads a stored board. Another window's copy is merged with ours, best for best.
    fn take_in(&mut self, key: &str, bytes: &[u8]) {
        let origin = origin_of(key).map(|(origin, _)| origin);
        let own_key = origin.or(key.strip_prefix(OTHER_COPY)).unwrap_or(key);
        let Some(order) = KEYS.iter().position(|start| own_key.starts_with(start)) else { return };
        let index = self.board(Leaderboard {
            lowest_first: order % 2 == 1,
            kind: BoardKind::ALL[order / 2],
            ..Leaderboard::new(&own_key[KEYS[order].len()..])
        });
        let board = &mut self.boards[index];
        if origin.is_some() {
            board.aside.note(key, bytes);
            return board.aside.trim(&self.link);
        }
        match decode_record::<Bests>(bytes) {
            Some(bests) if key == own_key && board.bests[0].is_none() => board.bests = bests,
            Some(bests) => {
                let ours = std::mem::take(&mut board.bests);
                let mut all: Vec<Best> = ours.into_iter().chain(bests).flatten().collect();
                while let Some(first) = (0..all.len()).min_by_key(|&at| all[at].unix_seconds) {
                    board.offer(all.remove(first));
                }
            }
            None => {
                board.aside.keep(&self.link, own_key, bytes);
                self.link.warn(&[
                    "the scores for \"",
                    &board.name,
                    "\" are damaged, and kept aside",
                ]);
            }
        }
        if key != own_key {
            self.flush(index);
            self.link.store(&[key], Vec::new());
        }
    }

    fn flush(&mut self, index: usize) {
        let board = &mut self.boards[index];
        if std::mem::take(&mut board.unwritten) {
            let key =
                [KEYS[2 * board.kind as usize + usize::from(board.lowest_first)], &board.name];
            self.link.store_guarded(&key, encode_record(&board.bests));
        }
    }

    pub(crate) fn set_clock(&mut self, step: u64, unix_seconds: i64) {
        self.step = step;
        self.now = unix_seconds;
    }

    /// The backend learns a name from a score, so each board's best is sent again.
    pub(crate) fn rename(&mut self, name: &str) {
        if self.name != name {
            name.clone_into(&mut self.name);
            for board in &mut self.boards {
                match &mut board.bests[0] {
                    Some(best) if board.kind == BoardKind::Plain => {
                        best.sent = false;
                        board.sending = None;
                        board.unwritten = true;
                    }
                    best => board.must_rename = best.is_some(),
                }
            }
        }
    }

    /// The device's plain bests are offered to the new player's rows.
    pub(crate) fn change_player(&mut self) {
        for board in self.boards.iter_mut().filter(|board| board.kind == BoardKind::Plain) {
            board.bests.iter_mut().flatten().for_each(|best| best.sent = false);
            board.unwritten = board.bests[0].is_some();
        }
        self.views.iter_mut().for_each(|view| view.outdated = true);
    }

    pub(crate) fn receive(&mut self, signal: &NetSignal) {
        match signal {
            NetSignal::Displaced { key, bytes } if origin_of(key).is_some() => {
                self.take_in(key, bytes)
            }
            NetSignal::Displaced { key, bytes } => self.take_in(&[OTHER_COPY, key].concat(), bytes),
            NetSignal::Submitted { board, lowest_first, outcome } => {
                let index = self
                    .board(Leaderboard { lowest_first: *lowest_first, ..Leaderboard::new(board) });
                self.submitted(index, outcome);
            }
            NetSignal::Renamed => self.views.iter_mut().for_each(|view| view.outdated = true),
            NetSignal::Page { ticket, page } => self.fetched(*ticket, page),
            _ => {}
        }
    }

    fn submitted(&mut self, index: usize, outcome: &Result<(), Failure>) {
        let board = &mut self.boards[index];
        match outcome {
            Ok(()) => {}
            // It is not sent again, and holds up no later score.
            Err(Failure::Refused(reason)) => {
                self.link.warn(&["scores for \"", &board.name, "\" stay on this device: ", reason]);
                board.was_refused = true;
            }
            Err(_) => return board.turn.fail(self.step),
        }
        board.paced_until = board.paced_until.max(self.step) + SUBMIT_REST;
        board.turn.rest_until(board.paced_until.saturating_sub(SUBMIT_BURST * SUBMIT_REST));
        for best in board.bests.iter_mut().flatten().filter(|best| Some(**best) == board.sending) {
            best.sent = true;
            board.unwritten = true;
        }
        self.views.iter_mut().for_each(|view| view.outdated |= view.board == index);
    }

    fn fetched(&mut self, ticket: u32, page: &Result<BoardPage, Failure>) {
        let Some(view) = self.views.iter_mut().find(|view| view.ticket == ticket) else { return };
        let page = match page {
            Ok(page) => page,
            Err(failure) => {
                if let Failure::Refused(reason) = failure {
                    let name = &self.boards[view.board].name;
                    self.link.warn(&["the leaderboard \"", name, "\" cannot be read: ", reason]);
                }
                view.standings.status = StandingsStatus::Offline;
                return view.turn.fail(self.step);
            }
        };
        let Board { kind, was_refused, .. } = self.boards[view.board];
        let entries = page.entries.iter().map(|entry| LeaderboardEntry {
            rank: entry.rank,
            player: entry.player.clone(),
            name: entry.name.clone(),
            score: entry.score,
            is_me: entry.player == page.me,
            is_verified: kind != BoardKind::Plain,
        });
        view.standings = Standings {
            status: StandingsStatus::Ready,
            entries: entries.collect(),
            total: page.total,
            unverified: None,
        };
        view.fetched = true;
        // A backend that is new to this player, or has lost its data, gets the bests again.
        let would_show_me =
            matches!(view.rows, Rows::Around(_)) || page.entries.len() as u32 == page.total;
        if would_show_me
            && kind == BoardKind::Plain
            && !was_refused
            && view.period == Period::AllTime
            && !view.outdated
            && page.entries.iter().all(|entry| entry.player != page.me)
        {
            self.boards[view.board].bests.iter_mut().flatten().for_each(|best| best.sent = false);
        }
        view.turn.rest_until(self.step + FRESH);
    }

    pub(crate) fn commit(&mut self, active: bool) {
        for index in 0..self.boards.len() {
            self.flush(index);
            let board = &mut self.boards[index];
            if self.link.has_backend && std::mem::take(&mut board.must_rename) {
                let (query, name) = (board.id().query(), self.name.clone());
                self.link.call(Call::Rename { board: board.name.clone(), query, name });
            }
            if self.link.has_backend
                && board.turn.is_due(if active { self.step } else { u64::MAX })
                && let Some(best) = board.unsent()
            {
                board.turn.begin();
                board.sending = Some(best);
                let age =
                    self.now.saturating_sub(best.unix_seconds).clamp(0, u32::MAX.into()) as u32;
                self.link.call(Call::Submit {
                    board: board.name.clone(),
                    lowest_first: board.lowest_first,
                    score: Score { score: best.score, name: self.name.clone(), age },
                });
            }
        }
        self.views.retain(|view| view.turn.is_waiting() || view.asked_at + FRESH > self.step);
    }
}

fn show_own(standings: &mut Standings, name: &str, best: Option<f64>) {
    let shown = standings.entries.first().map(|entry| (entry.name.as_str(), entry.score));
    if shown != best.map(|score| (name, score)) {
        standings.entries.clear();
        standings.entries.extend(best.map(|score| LeaderboardEntry {
            rank: 1,
            player: String::new(),
            name: name.to_owned(),
            score,
            is_me: true,
            is_verified: false,
        }));
        standings.total = standings.entries.len() as u32;
    }
}
