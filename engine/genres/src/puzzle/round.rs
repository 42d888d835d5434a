//! One go at a level: the order in which swaps, matches, falls and the end follow each other.

use super::blasts::Hit;
use super::board::{Blocker, Board, Gait, Motion, Piece, SIDES};
use super::level::{Level, Target, Task};
use super::matches::Swap;
use super::{BlockerKind, Points, Special};
use crescent::math::{IVec2, ivec2};
use crescent::prelude::*;

const SWAP_SECONDS: f32 = 0.15;
const REFUSE_SECONDS: f32 = 0.3;
const SPARE_MOVES: u32 = 5;
const SHUFFLE_SECONDS: f32 = 0.9;
/// A board of three colours can cascade for ever. Past this many, it is shuffled.
const LONGEST_CASCADE: u32 = 20;
/// The matches and volleys that a flourish may have.
const LONGEST_FLOURISH: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    OutOfMoves,
    /// No shuffle gives a move.
    Stuck,
}

/// What is under way until [`Round::due`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beat {
    /// The player may swap.
    Ready,
    Swapping(Swap),
    /// Counts the rows fallen so far, once all hits have landed.
    Falling(u32),
    /// The board is full, and may have matches.
    Landing,
    /// Spare moves turn into special pieces.
    Spending,
    Over(Outcome),
}

/// What the player should see and hear, in cells.
#[derive(Clone, Copy, Debug)]
pub enum News {
    Swapped(Swap),
    Refused,
    Matched {
        at: IVec2,
        color: u8,
        count: u32,
        points: u32,
    },
    /// `into` is the special piece that it helps to make.
    Popped {
        at: IVec2,
        piece: Piece,
        into: Option<IVec2>,
    },
    /// The blocker has the layers that are left.
    Cracked {
        at: IVec2,
        blocker: Blocker,
    },
    Made {
        at: IVec2,
        special: Special,
    },
    Fired {
        at: IVec2,
        special: Special,
    },
    Combined {
        at: IVec2,
        specials: [Special; 2],
    },
    Beam {
        at: IVec2,
        along: IVec2,
        color: Option<u8>,
    },
    Wave {
        at: IVec2,
        radius: f32,
        color: Option<u8>,
    },
    Bolt {
        from: IVec2,
        to: IVec2,
        delay: f32,
    },
    Landed,
    Spread,
    Shuffled,
    /// A move has played out.
    Settled {
        cascades: u32,
        pieces: u32,
    },
    GoalsMet,
    Spent {
        at: Option<IVec2>,
    },
}

pub struct Round {
    pub level: Level,
    pub points: Points,
    pub board: Board,
    pub beat: Beat,
    pub moves: u32,
    pub score: u32,
    /// For each task, how many have been collected or cleared.
    pub done: [u32; 4],
    /// The matches in a row so far.
    pub cascade: u32,
    /// The best move, while the beat is [`Beat::Ready`].
    pub hint: Option<super::hints::Hint>,
    pub is_flourish: bool,
    pub news: Vec<News>,
    pub hits: Vec<Hit>,
    pub random: Random,
    /// The time of what is being worked out, which may lie a little before the step's.
    pub now: f32,
    /// The world's time at which the round's own is 0.
    pub epoch: f64,
    pub due: f32,
    /// The pieces that this move has taken.
    pub popped: u32,
    pub moss_spreads: bool,
    has_had_spare_moves: bool,
}

impl Round {
    pub fn new(level: &Level, points: Points, mut random: Random, now: f32) -> Self {
        let mut board = level.deal(&mut random);
        for at in board.find(&|_, cell| cell.is_loose()) {
            let delay = (board.size.y - at.y) as f32 * 0.03 + at.x as f32 * 0.015;
            board.set_motion(at, Motion::new(Gait::Arrive, ivec2(0, -2), now + delay, 0.45));
        }
        Self {
            level: level.clone(),
            points,
            board,
            beat: Beat::Landing,
            moves: level.moves,
            score: 0,
            done: [0; 4],
            cascade: 0,
            hint: None,
            is_flourish: false,
            has_had_spare_moves: false,
            news: Vec::new(),
            hits: Vec::new(),
            random,
            now,
            epoch: 0.0,
            due: now + 0.4,
            popped: 0,
            moss_spreads: false,
        }
    }

    /// What a task still asks for.
    pub fn left(&self, task: usize) -> u32 {
        match self.level.tasks[task] {
            Task { count: None, target: Target::Blocker(id) } => self.board.count_blockers(id),
            Task { count, target } => {
                let done = if target == Target::Score { self.score } else { self.done[task] };
                count.unwrap_or(0).saturating_sub(done)
            }
        }
    }

    pub fn all_left(&self) -> u32 {
        (0..self.level.tasks.len()).map(|task| self.left(task)).sum()
    }

    pub fn task_for(&self, target: Target) -> Option<usize> {
        self.level.tasks.iter().position(|task| task.target == target)
    }

    pub fn is_won(&self) -> bool {
        self.is_flourish || self.beat == Beat::Over(Outcome::Won)
    }

    /// The stars that a win would give now.
    pub fn stars(&self) -> u32 {
        1 + self.level.stars.iter().filter(|&&score| self.score >= score).count() as u32
    }

    pub fn add_score(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    pub fn takes_swaps(&self) -> bool {
        self.beat == Beat::Ready && self.moves > 0 && self.hint.is_some()
    }

    /// Tries the player's swap. True when it is a move.
    pub fn swap(&mut self, swap @ [a, b]: Swap) -> bool {
        if !self.takes_swaps() || !self.board[a].is_loose() || self.board[b].is_hole {
            return false;
        }
        let is_move = self.board.is_move(swap);
        let (gait, seconds) =
            if is_move { (Gait::Swap, SWAP_SECONDS) } else { (Gait::Refuse, REFUSE_SECONDS) };
        let motion = |from| Motion::new(gait, from, self.now, seconds);
        if is_move {
            self.board.exchange(a, b);
            self.moves -= 1;
            self.moss_spreads = true;
        }
        if self.board[b].is_loose() {
            self.board.set_motion(a, motion(b - a));
            self.board.set_motion(b, motion(a - b));
        } else {
            self.board.set_motion(a, Motion { from: (b - a).as_vec2() * 0.3, ..motion(b) });
        }
        self.news.push(if is_move { News::Swapped(swap) } else { News::Refused });
        if is_move {
            self.wait(Beat::Swapping(swap), seconds);
        }
        is_move
    }

    /// The round's own time, given the world's.
    pub fn time(&self, world: f64) -> f32 {
        (world - self.epoch) as f32
    }

    /// Whether it was lost for want of moves, and for the first time.
    pub fn can_go_on(&self) -> bool {
        self.beat == Beat::Over(Outcome::OutOfMoves) && self.moves == 0 && !self.has_had_spare_moves
    }

    pub fn add_spare_moves(&mut self) {
        self.moves = SPARE_MOVES;
        self.has_had_spare_moves = true;
        self.wait(Beat::Ready, 0.0);
    }

    /// Plays on to this time.
    pub fn advance(&mut self, time: f32) {
        // The end is judged a step after the board settles, so that a maker's rules can still add moves.
        if self.beat == Beat::Ready {
            self.now = time;
            self.judge();
        }
        loop {
            self.land_hits(time);
            if time < self.due || !self.hits.is_empty() {
                break;
            }
            self.now = self.due;
            match self.beat {
                Beat::Ready | Beat::Over(_) => break,
                Beat::Swapping(swap) => self.after_swap(swap),
                Beat::Falling(rows) => self.fall(rows),
                Beat::Landing => self.land(),
                Beat::Spending => self.spend(),
            }
        }
        self.now = time;
    }

    pub fn wait(&mut self, beat: Beat, seconds: f32) {
        self.beat = beat;
        self.due = self.now + seconds;
    }

    fn after_swap(&mut self, swap: Swap) {
        self.wait(Beat::Falling(0), 0.0);
        if self.board.is_combination(swap) {
            self.cascade = 1;
            self.combine(swap);
        } else {
            self.clear_matches(&swap);
        }
    }

    fn fall(&mut self, rows: u32) {
        let seconds = (0.26 / (rows as f32 + 2.4)).max(0.042);
        if self.board.fall(&self.level.colors, &mut self.random, self.now, seconds) {
            return self.wait(Beat::Falling(rows + 1), seconds);
        }
        let grew = self.board.fill_pockets(&self.level.colors, &mut self.random, self.now);
        self.news.extend((rows > 0).then_some(News::Landed));
        self.wait(Beat::Landing, if grew { 0.2 } else { 0.07 });
    }

    fn land(&mut self) {
        let longest = if self.is_flourish { LONGEST_FLOURISH } else { LONGEST_CASCADE };
        let goes_on = self.cascade < longest;
        if goes_on && self.clear_matches(&[]) {
            self.wait(Beat::Falling(0), 0.0);
        } else if !self.is_flourish {
            self.settle();
        } else if goes_on && self.fire_all() {
            self.cascade += 1;
        } else {
            self.wait(Beat::Over(Outcome::Won), 0.0);
        }
    }

    fn settle(&mut self) {
        if std::mem::take(&mut self.moss_spreads) && self.all_left() > 0 {
            self.spread_moss();
        }
        self.hint = if self.board.has_match() { None } else { self.find_hint() };
        let (cascades, pieces) =
            (std::mem::take(&mut self.cascade), std::mem::take(&mut self.popped));
        self.news.push(News::Settled { cascades, pieces });
        self.wait(Beat::Ready, 0.0);
    }

    fn judge(&mut self) {
        if self.all_left() == 0 {
            self.start_flourish();
        } else if self.moves == 0 {
            self.wait(Beat::Over(Outcome::OutOfMoves), 0.0);
        } else if self.hint.is_none() {
            let motion = Motion::new(Gait::Shuffle, IVec2::ZERO, self.now + 0.4, SHUFFLE_SECONDS);
            let Some(board) = self.board.shuffled(&self.level.colors, &mut self.random, motion)
            else {
                return self.wait(Beat::Over(Outcome::Stuck), 0.0);
            };
            self.board = board;
            self.news.push(News::Shuffled);
            self.wait(Beat::Landing, 0.4 + SHUFFLE_SECONDS);
        }
    }

    pub fn start_flourish(&mut self) {
        self.is_flourish = true;
        self.cascade = 0;
        self.news.push(News::GoalsMet);
        self.wait(Beat::Spending, 1.0);
    }

    fn spend(&mut self) {
        if self.moves == 0 {
            self.wait(Beat::Landing, 0.2);
            self.fire_all();
            return;
        }
        let at = self.random.pick(&self.board.find(&|_, cell| cell.is_plain())).copied();
        if let Some(at) = at {
            let line = self.any_line();
            self.upgrade(at, line);
        }
        self.moves -= 1;
        self.add_score(self.points.spare_move);
        self.news.push(News::Spent { at });
        self.wait(Beat::Spending, (0.8 / (self.moves + 1) as f32).min(0.1));
    }

    pub fn any_line(&mut self) -> Special {
        if self.random.chance(0.5) { Special::Row } else { Special::Column }
    }

    pub fn upgrade(&mut self, at: IVec2, special: Special) {
        let motion = Motion::grow(self.now - 0.04);
        self.board[at].piece = self.board[at].piece.map(|it| Piece { motion, ..it.with(special) });
    }

    fn spread_moss(&mut self) {
        let board = &self.board;
        let moss_beside = |at: IVec2| {
            let mut beside = SIDES.iter().filter_map(|&side| board[at + side].blocker);
            beside.find(|blocker| blocker.kind == BlockerKind::Moss)
        };
        let prey = board.find(&|at, cell| {
            cell.is_plain() && cell.blocker.is_none() && moss_beside(at).is_some()
        });
        if let Some(&at) = self.random.pick(&prey) {
            let blocker = moss_beside(at).map(|it| Blocker { layers: 1, shaken: self.now, ..it });
            (self.board[at].piece, self.board[at].blocker) = (None, blocker);
            self.news.push(News::Spread);
        }
    }
}
