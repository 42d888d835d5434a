//! A search for input that reaches a goal.
//!
//! It keeps a tree of the moments that showed something new. Each attempt goes back to one of them, and
//! plays on at random for as long as that keeps showing something new. `lens` works out what the reported
//! values mean, `guides` choose the moment, and `copies` bring a game back to it.

mod aim;
mod copies;
#[cfg(unix)]
mod forks;
mod guides;
mod lens;
mod search;
mod sight;
mod tally;
mod tree;

use super::panics::Panic;
use super::script::{Command, Goal};
use super::stagehand::Stagehand;
use crate::error::{Error, Result};
use crate::math::Random;
use copies::{Copier, Copies};
use search::Search;
use sight::Player;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// Steps that an attempt goes on with nothing new. The longest outlasts a cheer or a slow lift.
const PATIENCE: [u32; 4] = [40, 60, 100, 220];
const LONGEST_ATTEMPT: u32 = 600;

pub(super) struct Finding {
    /// What reaches the goal, or else comes nearest to it.
    pub commands: Vec<Command>,
    pub is_found: bool,
    /// The first panic that was met, and what leads to it.
    pub panic: Option<(Panic, Vec<Command>)>,
    pub effort: serde_json::Value,
    /// In words, how far each value went.
    pub ranges: String,
}

pub(super) fn find(stagehand: &Stagehand, goal: &Goal, deadline: Instant) -> Result<Finding> {
    let began = Instant::now();
    let mut player = Player::new(stagehand, goal)?;
    let search = Mutex::new(Search::new(goal, player.play(&[]))?);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let copies = Copies::of(player, stagehand, goal, cores, deadline)?;
    std::thread::scope(|scope| {
        for core in 0..cores {
            let (search, copies) = (&search, &copies);
            let mut random = Random::new(stagehand.options.seed.wrapping_add(core as u64));
            scope.spawn(move || {
                let mut copier = copies.copier(core);
                while Instant::now() < deadline && !locked(search).is_over() {
                    if let Err(error) = attempt(search, &mut copier, &mut random) {
                        locked(search).mishap(error);
                    }
                }
            });
        }
    });
    let search = search.into_inner().unwrap_or_else(PoisonError::into_inner);
    search.finding(cores, began.elapsed())
}

fn attempt(search: &Mutex<Search>, copier: &mut Copier, random: &mut Random) -> Result<(), Error> {
    let (mut trail, route) = locked(search).plan(random);
    let (mut copy, bookmark) = copier.reach(route)?;
    if let Some(bookmark) = bookmark {
        locked(search).tree.keep_bookmark(trail.start, bookmark);
    }
    let patience = PATIENCE[random.range(0..PATIENCE.len())];
    let (mut steps, mut last_news) = (0, 0);
    while steps < LONGEST_ATTEMPT && steps - last_news < patience {
        let commands = trail.next_move(random);
        steps += commands.iter().map(Command::steps).sum::<u32>();
        let sight = copy.play(&commands)?;
        match locked(search).observe(&mut trail, commands, sight) {
            search::Verdict::News => last_news = steps,
            search::Verdict::Known => {}
            search::Verdict::End => break,
        }
    }
    locked(search).learn_from(&trail);
    Ok(())
}

fn locked(search: &Mutex<Search>) -> MutexGuard<'_, Search> {
    search.lock().unwrap_or_else(PoisonError::into_inner)
}
