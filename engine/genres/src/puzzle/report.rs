//! The values that play scripts can read.

use super::board::Cell;
use super::layout::Layout;
use super::{Puzzle, Special};
use crescent::prelude::*;

impl Puzzle {
    pub(super) fn report(&self, cx: &mut Context) {
        let round = &self.round;
        cx.report("on_map", self.map.is_some());
        cx.report("level", self.map.as_ref().map_or(self.level, |map| map.chosen) + 1);
        cx.report("total_stars", self.total_stars());
        cx.report("ready", self.menus.is_playing() && round.takes_swaps());
        cx.report("moves", round.moves);
        cx.report("score", round.score);
        cx.report("stars", if round.is_won() { round.stars() } else { 0 });
        cx.report("goals_left", round.all_left());
        cx.report("boosters", self.ready_boosters().count());
        cx.report("offers", self.offers_left());
        cx.report("hint_shown", self.shows_hint());
        let layout = Layout::new(cx.screen(), round);
        cx.report("cell_x", layout.origin.x);
        cx.report("cell_y", layout.origin.y);
        cx.report("cell_size", layout.cell);
    }

    /// The board as text, whenever it settles.
    pub(super) fn report_board(&self, cx: &mut Context) {
        let board = &self.round.board;
        let text = |letter: fn(&Cell) -> u8| {
            let mut text = String::new();
            for (index, row) in board.cells.chunks(board.size.x as usize).enumerate() {
                text.extend((index > 0).then_some('/'));
                text.extend(row.iter().map(|it| if it.is_hole { '-' } else { letter(it).into() }));
            }
            text
        };
        let pieces = text(|cell| match cell.piece {
            Some(piece) => piece.color.map_or(b'@', |color| b'a' + color),
            None => b'.',
        });
        let specials = text(|cell| match cell.special() {
            Some(Special::Row) => b'=',
            Some(Special::Column) => b'|',
            Some(Special::Bomb) => b'*',
            Some(Special::ColorClear) => b'@',
            None => b'.',
        });
        cx.report("pieces", pieces);
        cx.report("specials", specials);
        cx.report("layers", text(|cell| cell.blocker.map_or(b'.', |it| b'0' + it.layers)));
        let hint = self
            .round
            .hint
            .map(|hint| hint.best)
            .map(|[a, b]| format!("{} {} {} {}", a.x, a.y, b.x, b.y));
        cx.report("hint", hint.unwrap_or_default());
    }
}
