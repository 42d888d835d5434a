//! Setting the same game up again and again.

use super::panics::quietly;
use super::script::{Director, Script};
use super::{GameFolder, Playtest, PlaytestOptions};
use crate::error::{Error, Result};
use crate::game::Definition;

/// A game, its files, and the script that brings it to where a tool takes over.
pub(super) struct Stagehand {
    pub game: Definition,
    pub folder: GameFolder,
    pub options: PlaytestOptions,
    pub opening: Script,
}

impl Stagehand {
    /// The game after its opening. It prints nothing, writes no file and is not recorded.
    pub fn rehearsal(&self) -> Result<(Playtest, Director)> {
        let rehearse = || {
            let (folder, options) = (self.folder.clone(), self.options.clone());
            let mut game = Playtest::in_folder(self.game, folder, options, true)?;
            game.instance.stop_recording();
            let mut director = Director::new(None);
            self.opening.run(&mut game, &mut director)?;
            Ok((game, director))
        };
        quietly(rehearse).unwrap_or_else(|panic| {
            Err(Error::new(format!("the game panicked at {}: {}", panic.place, panic.message)))
        })
    }
}
