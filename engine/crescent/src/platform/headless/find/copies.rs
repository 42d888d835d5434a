//! Bringing a game back to an earlier moment.
//!
//! A game cannot be cloned. Where the system can fork, a sleeping process is a bookmark, and a copy of
//! it costs a millisecond. Elsewhere the game is played again from its start.

use super::super::script::{Command, Goal, Script};
use super::super::stagehand::Stagehand;
use super::super::{GameFolder, PlaytestOptions};
#[cfg(unix)]
use super::forks::{Fork, Nursery};
use super::sight::{Player, Sight};
use crate::error::{Error, Result};
use crate::game::Definition;
use std::time::Instant;

/// A way from a bookmark that has more steps than this earns one of its own.
#[cfg(unix)]
const WORTH_A_BOOKMARK: u32 = 12;

#[cfg(unix)]
pub(super) type Bookmark = std::sync::Arc<Fork>;
#[cfg(not(unix))]
pub(super) type Bookmark = std::sync::Arc<std::convert::Infallible>;

/// The way to a moment.
pub(super) struct Route {
    /// With none, the way begins where the search does.
    pub from: Option<Bookmark>,
    pub commands: Vec<Command>,
}

/// What all cores share.
pub(super) struct Copies<'a> {
    game: Definition,
    options: &'a PlaytestOptions,
    opening: &'a Script,
    goal: &'a Goal,
    #[cfg(unix)]
    nursery: Option<Nursery>,
}

/// One core's share.
pub(super) struct Copier<'a> {
    copies: &'a Copies<'a>,
    #[cfg(unix)]
    core: usize,
    /// A game's files cannot be shared between threads.
    stagehand: Option<Stagehand>,
}

pub(super) enum GameCopy {
    Here(Box<Player>),
    #[cfg(unix)]
    Forked(Fork),
}

impl<'a> Copies<'a> {
    /// Call it while the process has one thread.
    pub fn of(
        player: Player,
        stagehand: &'a Stagehand,
        goal: &'a Goal,
        cores: usize,
        deadline: Instant,
    ) -> Result<Self> {
        #[cfg(not(unix))]
        let _ = (player, cores, deadline);
        Ok(Self {
            game: stagehand.game,
            options: &stagehand.options,
            opening: &stagehand.opening,
            goal,
            #[cfg(unix)]
            nursery: match std::env::var_os("CRESCENT_NO_FORK") {
                Some(_) => None,
                None => Some(Nursery::open(player, cores, deadline).map_err(|error| {
                    Error::new(format!(
                        "cannot copy the game's process: {error}; set CRESCENT_NO_FORK=1 to search more slowly without"
                    ))
                })?),
            },
        })
    }

    pub fn copier(&'a self, core: usize) -> Copier<'a> {
        #[cfg(not(unix))]
        let _ = core;
        Copier {
            copies: self,
            #[cfg(unix)]
            core,
            stagehand: None,
        }
    }
}

impl Copier<'_> {
    /// A copy of the game at the route's end, and perhaps a bookmark there.
    pub fn reach(&mut self, route: Route) -> Result<(GameCopy, Option<Bookmark>)> {
        #[cfg(unix)]
        if let Some(nursery) = &self.copies.nursery {
            let from = route.from.as_deref().unwrap_or(&nursery.first);
            let fork = nursery.copy(from, self.core)?;
            check_arrival(fork.play(&route.commands)?)?;
            if route.commands.iter().map(Command::steps).sum::<u32>() <= WORTH_A_BOOKMARK {
                return Ok((GameCopy::Forked(fork), None));
            }
            return Ok((GameCopy::Forked(nursery.copy(&fork, self.core)?), Some(fork.into())));
        }
        debug_assert!(route.from.is_none(), "only a fork makes a bookmark");
        let Copies { game, options, opening, goal, .. } = *self.copies;
        let stagehand = match &mut self.stagehand {
            Some(stagehand) => stagehand,
            none => {
                let folder = GameFolder::open(options.folder_of(game))?;
                let (options, opening) = (options.clone(), opening.clone());
                none.insert(Stagehand { game, folder, options, opening })
            }
        };
        let mut player = Player::new(stagehand, goal)?;
        check_arrival(player.play(&route.commands))?;
        Ok((GameCopy::Here(player.into()), None))
    }
}

fn check_arrival(sight: Sight) -> Result {
    match sight {
        Sight::Playing(_) => Ok(()),
        _ => Err(Error::new(
            "the same input did not play the same way twice; `crescent check` finds what does not replay",
        )),
    }
}

impl GameCopy {
    pub fn play(&mut self, commands: &[Command]) -> Result<Sight> {
        match self {
            Self::Here(player) => Ok(player.play(commands)),
            #[cfg(unix)]
            Self::Forked(fork) => Ok(fork.play(commands)?),
        }
    }
}
