//! What matches, special pieces and their combinations take off the board.

use super::board::{Motion, Piece, SIDES};
use super::level::Target;
use super::matches::{Match, Swap};
use super::round::{Beat, News, Round};
use super::{BlockerKind, Special};
use crescent::math::IVec2;

/// Seconds for a blast to cross a cell.
pub const BLAST_PACE: f32 = 0.028;
/// Seconds from the last hit until pieces fall.
const LINGER: f32 = 0.17;
const MOST_MULTIPLIER: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// With the cell in which the match makes a special piece.
    Match(Option<IVec2>),
    /// A match in the next cell.
    Neighbor,
    Blast,
    /// A colour clear hands on the special piece that it was swapped with.
    Charge(Special),
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    at: IVec2,
    cause: Cause,
    due: f32,
}

impl Round {
    pub fn schedule(&mut self, at: IVec2, cause: Cause, delay: f32) {
        if !self.board[at].is_hole {
            self.hits.push(Hit { at, cause, due: self.now + delay });
        }
    }

    /// Lands the hits that are due by this time, earliest first.
    pub fn land_hits(&mut self, time: f32) {
        loop {
            let due = self.hits.iter().enumerate().filter(|(_, hit)| hit.due <= time);
            let Some((first, _)) = due.min_by(|a, b| a.1.due.total_cmp(&b.1.due)) else { return };
            let hit = self.hits.remove(first);
            self.now = hit.due;
            self.strike(hit.at, hit.cause);
            self.due = self.due.max(hit.due + LINGER);
        }
    }

    /// A special piece is made in a `swapped` cell where it can be. False when nothing matches.
    pub fn clear_matches(&mut self, swapped: &[IVec2]) -> bool {
        let matches = self.board.matches();
        self.cascade += u32::from(!matches.is_empty());
        for Match { color, cells, makes } in &matches {
            let mut homes = swapped.iter().filter(|at| cells.contains(at)).chain(cells);
            let made = makes.zip(homes.find(|&&at| self.board[at].is_plain()).copied());
            let (before, mut beside) = (self.score, Vec::new());
            for &at in cells {
                self.strike(at, Cause::Match(made.map(|(_, home)| home)));
                for next in SIDES.map(|side| at + side) {
                    if !beside.contains(&next) {
                        beside.push(next);
                    }
                }
            }
            if let Some((special, at)) = made {
                let piece = Piece::plain(Some(*color), Motion::grow(self.now + 0.08));
                self.board[at].piece = Some(Piece { fresh: true, ..piece.with(special) });
                self.add_score(self.points.special);
                self.news.push(News::Made { at, special });
            }
            let (count, points) = (cells.len() as u32, self.score - before);
            self.news.push(News::Matched { at: cells[0], color: *color, count, points });
            beside.into_iter().for_each(|at| self.schedule(at, Cause::Neighbor, 0.04));
        }
        !matches.is_empty()
    }

    /// Sets off every special piece. False when there is none.
    pub fn fire_all(&mut self) -> bool {
        let specials = self.board.find(&|_, cell| cell.special().is_some());
        for (index, &at) in specials.iter().enumerate() {
            self.schedule(at, Cause::Blast, 0.2 + index.min(12) as f32 * 0.09);
            self.wait(Beat::Falling(0), 0.0);
        }
        !specials.is_empty()
    }

    /// Sets off two pieces that were swapped, of which one is a colour clear or both are special.
    pub fn combine(&mut self, [from, at]: Swap) {
        use Special::*;
        let pieces = [from, at].map(|cell| self.board[cell].piece.unwrap_or_default());
        let color = pieces[1].color.or(pieces[0].color);
        let prism = if pieces[0].special == Some(ColorClear) { from } else { at };
        for (cell, piece) in [from, at].into_iter().zip(pieces) {
            if piece.special.is_some() {
                self.hit_blocker(cell, Cause::Blast);
                self.pop(cell, None);
            }
        }
        let [Some(first), Some(second)] = pieces.map(|piece| piece.special) else {
            self.news.push(News::Fired { at: prism, special: ColorClear });
            return self.zap(prism, color, None);
        };
        self.news.push(News::Combined { at, specials: [first, second] });
        match (first, second) {
            (ColorClear, ColorClear) => self.explode(at, 16.0, None),
            (ColorClear, other) | (other, ColorClear) => self.zap(prism, color, Some(other)),
            (Bomb, Bomb) => self.explode(at, 3.2, color),
            _ => {
                let reach = i32::from(first == Bomb || second == Bomb);
                for along in IVec2::AXES {
                    (-reach..=reach)
                        .for_each(|lane| self.beam(at + along.perp() * lane, along, color));
                }
            }
        }
    }

    fn strike(&mut self, at: IVec2, cause: Cause) {
        if let Cause::Charge(special) = cause {
            if self.board[at].is_plain() {
                let special = if special == Special::Bomb { special } else { self.any_line() };
                self.upgrade(at, special);
            }
            return;
        }
        if self.board[at].piece.is_some_and(|piece| piece.fresh) || self.hit_blocker(at, cause) {
            return;
        }
        let into = match cause {
            Cause::Neighbor => return,
            Cause::Match(into) => into,
            _ => None,
        };
        let Some(Piece { special: Some(special), color, .. }) = self.pop(at, into) else { return };
        self.news.push(News::Fired { at, special });
        match special {
            Special::Row => self.beam(at, IVec2::X, color),
            Special::Column => self.beam(at, IVec2::Y, color),
            Special::Bomb => self.explode(at, 2.0, color),
            Special::ColorClear => {
                let count = |color| self.board.find(&|_, cell| cell.color() == Some(color)).len();
                let commonest = self.level.colors.iter().copied().max_by_key(|&it| count(it));
                self.zap(at, commonest, None);
            }
        }
    }

    /// True when a blocker keeps the hit from the cell's piece.
    fn hit_blocker(&mut self, at: IVec2, cause: Cause) -> bool {
        let Some(mut blocker) = self.board[at].blocker else { return false };
        let is_brittle = matches!(blocker.kind, BlockerKind::Crate | BlockerKind::Moss);
        if cause == Cause::Neighbor && !is_brittle {
            return true;
        }
        blocker.layers -= 1;
        blocker.shaken = self.now;
        self.board[at].blocker = (blocker.layers > 0).then_some(blocker);
        self.moss_spreads &= blocker.kind != BlockerKind::Moss;
        self.add_score(self.points.blocker);
        if blocker.layers == 0 {
            self.count(Target::Blocker(blocker.id));
        }
        self.news.push(News::Cracked { at, blocker });
        blocker.kind != BlockerKind::Jelly
    }

    fn pop(&mut self, at: IVec2, into: Option<IVec2>) -> Option<Piece> {
        let piece = self.board[at].piece.take()?;
        self.popped += 1;
        self.add_score(self.points.piece * self.cascade.clamp(1, MOST_MULTIPLIER));
        if let Some(color) = piece.color {
            self.count(Target::Piece(color));
        }
        self.news.push(News::Popped { at, piece, into });
        Some(piece)
    }

    fn count(&mut self, target: Target) {
        if let Some(task) = self.task_for(target) {
            self.done[task] = self.done[task].saturating_add(1);
        }
    }

    fn beam(&mut self, at: IVec2, along: IVec2, color: Option<u8>) {
        self.news.push(News::Beam { at, along, color });
        self.blast(at, &|offset| offset.perp_dot(along) == 0);
    }

    fn explode(&mut self, at: IVec2, radius: f32, color: Option<u8>) {
        self.news.push(News::Wave { at, radius, color });
        self.blast(at, &|offset| offset.length_squared() as f32 <= radius * radius);
    }

    /// Hits the cells whose offsets it reaches, but for one that has just been emptied by it.
    fn blast(&mut self, from: IVec2, reaches: &dyn Fn(IVec2) -> bool) {
        for at in self.board.find(&|at, _| at != from && reaches(at - from)) {
            self.schedule(at, Cause::Blast, 0.03 + (at - from).as_vec2().length() * BLAST_PACE);
        }
    }

    /// Takes every piece of a colour, after making each a `charge` if there is one.
    fn zap(&mut self, from: IVec2, color: Option<u8>, charge: Option<Special>) {
        let prey = self.board.find(&|_, cell| color.is_some() && cell.color() == color);
        let gap = 0.4 / prey.len().max(8) as f32;
        for (index, to) in prey.into_iter().enumerate() {
            let delay = index as f32 * gap;
            self.news.push(News::Bolt { from, to, delay });
            match charge {
                Some(special) => {
                    self.schedule(to, Cause::Charge(special), delay + 0.1);
                    self.schedule(to, Cause::Blast, 0.8 + delay * 2.0);
                }
                None => self.schedule(to, Cause::Blast, 0.25 + delay),
            }
        }
    }
}
