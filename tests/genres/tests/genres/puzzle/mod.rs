mod boosters;
mod bot;
mod configs;
mod curve;
mod games;
mod hooks;
mod playing;
mod rules;

use crate::common::{phase, start};
use bot::Bot;
use crescent::Playtest;

/// Pieces `a` to `e` fall. `f`, `g` and `h` never do, so a board of them plays out as it is written.
fn config(board: &str, level: &str) -> String {
    let pieces =
        "abcdefgh".chars().map(|it| format!("[[pieces]]\nname = '{it}'\nletter = '{it}'\n"));
    let blockers =
        [("jelly", "jJ"), ("ice", "iI"), ("crate", "xXK"), ("stone", "sS"), ("moss", "m")].map(
            |(kind, letters)| {
                format!("[[blockers]]\nname = '{kind}'\nkind = '{kind}'\nletters = '{letters}'\n")
            },
        );
    let rows: Vec<_> = board.split('/').collect();
    let kinds: String = pieces.chain(blockers).collect();
    format!("{kinds}[[levels]]\npieces = ['a', 'b', 'c', 'd', 'e']\nboard = {rows:?}\n{level}")
}

const ENDLESS: &str = "moves = 50\ngoals = [{ score = 9999999 }]";

/// A bot before this board, whose rows are parted by slashes.
fn on_board(board: &str, level: &str) -> Bot {
    Bot::begin(start(::puzzle::GAME, &config(board, level)))
}

fn labels(game: &Playtest) -> Vec<String> {
    game.hud().into_iter().map(|element| element.label).collect()
}
