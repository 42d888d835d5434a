//! Saving a playtest's recording, and repeating any recording.

use super::{GameFolder, Playtest, PlaytestOptions};
use crate::error::{Error, Result};
use crate::game::{Definition, Recording};
use std::path::Path;

/// Refuses a file that holds something other than a recording.
pub(crate) fn check_recording_path(path: &Path) -> Result {
    match std::fs::read(path) {
        Ok(bytes) if !Recording::is_one(&bytes) => Err(Error::new(format!(
            "{} is not a recording, and would be overwritten; name another file",
            path.display()
        ))),
        _ => Ok(()),
    }
}

pub(crate) fn save_recording(recording: &Recording, path: &Path) -> Result {
    check_recording_path(path)?;
    std::fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| std::fs::write(path, recording.encode()))
        .map_err(|error| Error::new(format!("cannot write {}: {error}", path.display())))
}

impl Playtest {
    /// Writes all that has been played to a file that [`Playtest::replay`] repeats.
    pub fn save_recording(&self, path: impl AsRef<Path>) -> Result {
        save_recording(&self.recording.borrow(), path.as_ref())
    }

    /// Repeats a recording from any platform, and gives the game as it stands at the end. The error
    /// of a replay that differs names the first step that does.
    pub fn replay(game: Definition, path: impl AsRef<Path>) -> Result<Self> {
        let (mut playtest, recording) =
            Self::begin_replay(game, Path::new(game.origin.folder), path.as_ref())?;
        playtest.repeat(&recording)?;
        Ok(playtest)
    }

    pub(super) fn begin_replay(
        game: Definition,
        folder: &Path,
        path: &Path,
    ) -> Result<(Self, Recording)> {
        let folder = GameFolder::open(folder)?;
        let bytes = std::fs::read(path)
            .map_err(|error| Error::new(format!("cannot read {}: {error}", path.display())))?;
        let recording = Recording::decode(&bytes, &folder.catalog.id)
            .map_err(|error| Error::new(format!("{} {error}", path.display())))?;
        let (launch, options) = (recording.launch.clone(), PlaytestOptions::default());
        let playtest = Self::launch(game, folder, launch, options, Vec::new(), false)?;
        Ok((playtest, recording))
    }

    pub(super) fn repeat(&mut self, recording: &Recording) -> Result {
        self.instance.compare(recording, 0)?;
        for index in 0..recording.moments.len() {
            self.instance.repeat(recording, index);
            self.after_frame();
            self.instance.compare(recording, index + 1)?;
        }
        // The last frame may have lain between two steps.
        self.redraw();
        Ok(())
    }
}
