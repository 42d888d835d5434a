//! What a maker's rules hear, and what they can do.

use super::Puzzle;
use super::blasts::Cause;
use super::layout::Layout;
use super::round::{Beat, Outcome};
use crescent::math::IVec2;
use crescent::prelude::*;

/// A piece that clears more than itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Special {
    /// Clears its row. Four in a column make it.
    Row,
    /// Clears its column. Four in a row make it.
    Column,
    /// Clears two cells around it. Lines that cross make it.
    Bomb,
    /// Clears the colour that it is swapped with. Five in a line make it.
    ColorClear,
}

/// Something that happened in a puzzle. Cells count from (0, 0) at the top left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum PuzzleEvent {
    /// A level began.
    Started,
    /// The player spent a move.
    #[non_exhaustive]
    Swapped { from: IVec2, to: IVec2 },
    /// `count` pieces of this name matched around `cell`. `cascade` is 1 for the swap's own match.
    #[non_exhaustive]
    Matched { piece: String, count: u32, cascade: u32, cell: IVec2 },
    /// A match made a special piece.
    #[non_exhaustive]
    SpecialMade { special: Special, cell: IVec2 },
    /// A special piece went off.
    #[non_exhaustive]
    SpecialFired { special: Special, cell: IVec2 },
    /// Two special pieces were swapped, and went off as one.
    #[non_exhaustive]
    Combined { specials: [Special; 2], cell: IVec2 },
    /// A blocker of this name was hit. With no `layers` left, it is gone.
    #[non_exhaustive]
    BlockerHit { blocker: String, layers: u32, cell: IVec2 },
    /// A move has played out, having taken this many `pieces`. Moves that are added now still count.
    #[non_exhaustive]
    MoveEnded { pieces: u32 },
    /// The board had no move, and is being shuffled.
    Shuffled,
    /// The level is won, and the flourish begins.
    GoalsMet,
    /// The flourish is over, or no move is left.
    #[non_exhaustive]
    Ended { won: bool, stars: u32 },
}

impl Puzzle {
    /// The name of the level that is being played, or was last.
    pub fn level(&self) -> &str {
        &self.config.levels[self.level].name
    }

    /// The points so far in this level.
    pub fn score(&self) -> u32 {
        self.round.score
    }

    /// Adds points, which count towards goals and stars, or below 0 takes them away.
    pub fn add_score(&mut self, points: i32) {
        self.round.add_score(points.max(0).unsigned_abs());
        self.round.score = self.round.score.saturating_add_signed(points.min(0));
    }

    /// The moves that are left.
    pub fn moves(&self) -> u32 {
        self.round.moves
    }

    /// Changes the moves that are left, to at most 999, until the goals are met. With none, the level
    /// is lost once the board settles.
    pub fn set_moves(&mut self, moves: u32) {
        if self.is_undecided() {
            self.round.moves = moves.min(999);
        }
    }

    /// Columns and rows.
    pub fn board_size(&self) -> IVec2 {
        self.round.board.size
    }

    /// The name of the piece in a cell. A colour clear has none.
    pub fn piece_at(&self, cell: IVec2) -> Option<&str> {
        Some(&self.config.pieces[usize::from(self.round.board[cell].color()?)].name)
    }

    /// Where a cell is on this screen, in logical pixels.
    pub fn cell_rect(&self, screen: Screen, cell: IVec2) -> Rect {
        let layout = Layout::new(screen, &self.round);
        Rect::centered(layout.to_screen(cell.as_vec2()), Vec2::splat(layout.cell))
    }

    /// Makes a plain piece special. False when the cell has none, or the level is decided.
    pub fn make_special(&mut self, cell: IVec2, special: Special) -> bool {
        let can = self.is_undecided() && self.round.board[cell].is_plain();
        if can {
            self.round.upgrade(cell, special);
            self.round.hint = self.round.find_hint();
        }
        can
    }

    /// Hits a cell as a bomb would, at no cost in moves.
    pub fn blast(&mut self, cell: IVec2) {
        if self.is_undecided() && !self.round.board[cell].is_hole {
            self.round.schedule(cell, Cause::Blast, 0.0);
            if !matches!(self.round.beat, Beat::Swapping(_)) {
                self.round.beat = Beat::Falling(0);
            }
        }
    }

    /// Ends the level at once, with no flourish.
    pub fn end_round(&mut self, cx: &mut Context, won: bool) {
        if self.menus.is_playing() {
            let outcome = if won { Outcome::Won } else { Outcome::OutOfMoves };
            self.round.beat = Beat::Over(outcome);
            self.finish(cx, outcome);
        }
    }

    fn is_undecided(&self) -> bool {
        !self.round.is_flourish && !matches!(self.round.beat, Beat::Over(_))
    }
}
