//! The example's two configs, played whole.

use super::{Bot, phase};
use crate::common::{assert_survives_ten_minutes, read, start, start_with};
use crescent::{Playtest, PlaytestOptions};
use crescent_tests::repository;
use puzzle::GAME;

pub const SUGAR: &str = "examples/puzzle/assets/game.toml";
pub const REEF: &str = "examples/puzzle/configs/reef.toml";

/// Plays a script, after writing it anew if `CRESCENT_UPDATE_SCRIPTS` is set.
fn play_script(name: &str, about: &str, end: &str, write: fn(&mut Bot, usize)) {
    let path = repository().join(format!("examples/puzzle/tests/{name}.play"));
    if std::env::var_os("CRESCENT_UPDATE_SCRIPTS").is_some() {
        let mut tries = (0..50).map(|attempt| {
            let mut bot = Bot::begin(Playtest::new(GAME).unwrap());
            write(&mut bot, attempt);
            bot
        });
        let bot = tries.find(|bot| phase(&bot.game) == end).expect("no attempt ended so");
        let proof = if end == "won" { "verify\n" } else { "" };
        let script = format!("# {about}\n{}expect phase == {end}\n{proof}", bot.script);
        std::fs::write(&path, script).unwrap();
    }
    let mut game = Playtest::new(GAME).unwrap();
    game.play_file(path).unwrap();
    assert_eq!((phase(&game), game.warnings()), (end.into(), &[][..]));
}

#[test]
fn the_winning_script_wins() {
    play_script("win", "Wins the first level by following the hints.", "won", |bot, _| {
        bot.play_level();
    });
}

/// The moves that make a line of three, without the first colour and highest first.
fn idle_moves(board: &[Vec<u8>]) -> Vec<[i32; 4]> {
    let cells = (0..board.len()).flat_map(|y| (0..board[0].len()).map(move |x| (x, y)));
    let pairs = cells.flat_map(|(x, y)| [[x, y, x + 1, y], [x, y, x, y + 1]]);
    let moves = pairs.filter(|&[x, y, to_x, to_y]| {
        let Some(&other) = board.get(to_y).and_then(|row| row.get(to_x)) else { return false };
        let mut swapped = board.to_vec();
        (swapped[y][x], swapped[to_y][to_x]) = (other, board[y][x]);
        let lines = super::rules::lines(&swapped);
        let are_pieces = other.is_ascii_lowercase() && board[y][x].is_ascii_lowercase();
        are_pieces && lines.len() == 1 && lines != [b'a']
    });
    moves.map(|cells| cells.map(|it| it as i32)).collect()
}

#[test]
fn the_losing_script_loses() {
    play_script(
        "lose",
        "Runs out of moves by matching all but the hearts.",
        "lost",
        |bot, attempt| {
            while phase(&bot.game) == "playing" {
                let idle = idle_moves(&bot.grid("pieces"));
                bot.swap(idle.get(attempt % idle.len().max(1)).copied().unwrap_or(bot.hint()));
            }
        },
    );
}

#[test]
fn the_bot_climbs_the_whole_map_of_each_config() {
    for file in [SUGAR, REEF] {
        let config = read(file);
        let levels = config.matches("[[levels]]").count() as u32;
        let mut bot = Bot::begin(start(GAME, &config));
        for level in 1..=levels {
            assert_eq!(bot.number("level"), level);
            let mut tries = 1;
            while !bot.play_level() {
                tries += 1;
                assert!(tries <= 6, "{file}: level {level} is too hard");
                bot.choose("Play again");
                bot.settle();
            }
            if level < levels {
                bot.choose("Next level");
                bot.game.tap("Play").unwrap();
                bot.settle();
            }
        }
        assert!(bot.number("total_stars") > levels, "{file}");
        assert_eq!(bot.game.warnings(), [""; 0]);
    }
}

#[test]
#[ignore = "prints how the bot fares on each level, for tuning"]
fn difficulty() {
    let config = read(&std::env::var("CRESCENT_PUZZLE").unwrap_or(SUGAR.into()));
    let mut parts = config.split("[[levels]]");
    let head = parts.next().unwrap();
    for (number, level) in parts.enumerate() {
        let (mut scores, mut moves) = (Vec::new(), Vec::new());
        for seed in 0..12 {
            let (config, options) =
                (format!("{head}[[levels]]{level}"), PlaytestOptions::default());
            let mut bot = Bot::begin(start_with(GAME, &config, &[], options.seed(seed)).unwrap());
            if bot.play_level() {
                scores.push(bot.number("score"));
                moves.push(bot.script.matches("down").count());
            }
        }
        scores.sort();
        moves.sort();
        println!("level {}: won {} of 12 in {moves:?} with {scores:?}", number + 1, scores.len());
    }
}

#[test]
fn it_survives_ten_minutes_at_random() {
    assert_survives_ten_minutes(GAME);
}
