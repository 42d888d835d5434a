//! Weighs the moves by what they do for the goals.

use super::board::{Board, SIDES};
use super::level::Target;
use super::matches::Swap;
use super::round::Round;
use super::{BlockerKind, Special};
use crescent::math::IVec2;

/// Two of the moves that a board allows. In each, the first cell has the piece that makes the match.
#[derive(Clone, Copy, Debug)]
pub struct Hint {
    /// For bots.
    pub best: Swap,
    /// For a player who is stuck: it shows that there is a move, and leaves the thinking to them.
    pub least: Swap,
}

impl Round {
    pub fn find_hint(&self) -> Option<Hint> {
        let (mut board, mut best, mut least) = (self.board.clone(), None, None);
        for [a, b] in self.board.pairs() {
            if !board.is_move([a, b]) {
                continue;
            }
            board.exchange(a, b);
            let worths = [a, b].map(|at| self.worth_of_match(&board, at));
            board.exchange(a, b);
            let specials =
                [a, b].iter().filter(|&&at| board[at].special().is_some()).count() as i32;
            let worth =
                if board.is_combination([a, b]) { 40 * specials } else { worths[0] + worths[1] };
            // A low move stirs more of the board.
            let worth = worth * 8 + b.y;
            let swap = if worths[0] > worths[1] { [b, a] } else { [a, b] };
            if best.is_none_or(|(most, _)| worth > most) {
                best = Some((worth, swap));
            }
            if least.is_none_or(|(lowest, _)| worth < lowest) {
                least = Some((worth, swap));
            }
        }
        Some(Hint { best: best?.1, least: least?.1 })
    }

    fn worth_of_match(&self, board: &Board, at: IVec2) -> i32 {
        let Some(found) = board.match_at(at) else { return 0 };
        let blocker = |at: IVec2, kinds: &[BlockerKind]| match board[at].blocker {
            Some(blocker) if kinds.contains(&blocker.kind) => {
                if self.wants(Target::Blocker(blocker.id)) { 6 } else { 2 }
            }
            _ => 0,
        };
        let piece = if self.wants(Target::Piece(found.color)) { 3 } else { 1 };
        let cells = found.cells.iter().map(|&at| {
            let beside =
                SIDES.map(|side| blocker(at + side, &[BlockerKind::Crate, BlockerKind::Moss]));
            let fired = if board[at].special().is_some() { 10 } else { 0 };
            piece
                + fired
                + blocker(at, &[BlockerKind::Jelly, BlockerKind::Ice])
                + beside.iter().sum::<i32>()
        });
        let made = match found.makes {
            Some(Special::ColorClear) => 30,
            Some(Special::Bomb) => 14,
            Some(_) => 10,
            None => 0,
        };
        made + cells.sum::<i32>()
    }

    fn wants(&self, target: Target) -> bool {
        self.task_for(target).is_some_and(|task| self.left(task) > 0)
    }
}
