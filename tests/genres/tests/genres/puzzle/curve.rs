//! How hard the example's levels are.

use super::games::{SUGAR, idle_moves};
use super::{Bot, phase};
use crate::common::{Career, read, show, start};
use crescent_genres::Genre;
use crescent_genres::puzzle::{Puzzle, PuzzleConfig, Trial};
use puzzle::GAME;

fn load(text: &str) -> PuzzleConfig {
    start(GAME, text).context(|cx| Puzzle::load(cx, cx.assets().find("game.toml")?)).unwrap()
}

fn trials(config: &PuzzleConfig, level: usize, seeds: std::ops::Range<u64>) -> Vec<Trial> {
    seeds.map(|seed| config.try_level(level, seed).unwrap()).collect()
}

/// The levels were tuned on other seeds.
#[test]
fn sixty_levels_can_all_be_won_and_the_best_moves_win_ever_fewer() {
    let config = load(&read(SUGAR));
    let wins = |level| trials(&config, level, 1000..1030).iter().filter(|it| it.won).count();
    let wins: Vec<usize> = (0..config.levels.len()).map(wins).collect();
    let fifths: Vec<usize> =
        wins.chunks(12).map(|fifth| fifth.iter().sum::<usize>() * 100 / 360).collect();
    println!("{fifths:?} {wins:?}");
    assert!(wins.len() == 60 && wins.iter().all(|&wins| wins >= 3), "{wins:?}");
    assert!(fifths.is_sorted_by(|a, b| a > b) && fifths[0] > 75 && fifths[4] < 50, "{fifths:?}");
    assert!(config.try_level(60, 0).is_err());
}

#[test]
fn following_only_the_hints_loses() {
    let config = load(&read(SUGAR));
    let wins =
        |level| (1000..1012).filter(|&seed| config.try_hints(level, seed).unwrap().won).count();
    let wins: Vec<usize> = (0..config.levels.len()).map(wins).collect();
    println!("{} of 720: {wins:?}", wins.iter().sum::<usize>());
    assert!(
        wins[..12].contains(&0),
        "twelve tries at each level get through the first twelve: {wins:?}"
    );
    assert!(wins.iter().sum::<usize>() < 720 / 10, "{wins:?}");
}

#[test]
#[ignore = "prints the moves that the best play needs on each level, and their scores, for tuning"]
fn difficulty() {
    let mut config = load(&read(&std::env::var("CRESCENT_PUZZLE").unwrap_or(SUGAR.into())));
    for level in 0..config.levels.len() {
        let won = trials(&config, level, 0..100).into_iter().filter(|trial| trial.won);
        let mut scores: Vec<u32> = won.map(|trial| trial.score).collect();
        config.levels[level].moves = 99;
        let mut moves: Vec<u32> =
            trials(&config, level, 0..100).iter().map(|it| it.moves).collect();
        moves.sort();
        scores.sort();
        println!("level {}: needs {moves:?} and scores {scores:?}", level + 1);
    }
}

/// Aims each booster that is ready at the thickest blocker, or else at the hint.
fn use_boosters(bot: &mut Bot) {
    for name in ["Hammer", "Cross", "Rainbow"] {
        let is_there = bot.game.hud().iter().any(|element| element.label == name);
        if is_there && phase(&bot.game) == "playing" && bot.number("boosters") > 0 {
            let [x, y, ..] = bot.hint();
            let rows = bot.grid("layers").into_iter().zip(0..);
            let cells = rows.flat_map(|(row, y)| {
                row.into_iter().zip(0..).map(move |(layers, x)| (layers, x, y))
            });
            let thickest = cells.filter(|cell| cell.0.is_ascii_digit() && name != "Rainbow").max();
            let (_, x, y) = thickest.unwrap_or((0, x, y));
            bot.boost(name, x, y);
        }
    }
}

#[test]
#[ignore = "prints how long the whole game takes"]
fn careers() {
    const THOUGHT: f64 = 3.0;
    for skill in ["poor", "fair", "good"] {
        let (mut bot, mut career) = (Bot::begin(start(GAME, &read(SUGAR))), Career::default());
        let mut losses = 0;
        while losses < 12 {
            let (began, mut moves) = (bot.game.steps(), 0);
            while phase(&bot.game) == "playing" {
                let is_careless = skill == "poor" && moves % 2 == 0;
                let idle = is_careless.then(|| idle_moves(&bot.grid("pieces")).pop()).flatten();
                bot.swap(idle.unwrap_or(bot.hint()));
                moves += 1;
                if moves == 6 && skill == "good" && career.wins % 10 == 9 {
                    show(&mut bot.game, &format!("puzzle-{}", career.wins + 1));
                }
                if skill == "good" {
                    use_boosters(&mut bot);
                }
            }
            let won = phase(&bot.game) == "won";
            career.add((bot.game.steps() - began) as f64 / 60.0 + f64::from(moves) * THOUGHT, won);
            losses = if won { 0 } else { losses + 1 };
            if career.wins == 60 {
                break;
            }
            bot.choose(if won { "Next level" } else { "Menu" });
            bot.game.tap("Play").unwrap();
            bot.settle();
        }
        career.print("puzzle", skill, 60);
    }
}
