//! A file that a tool writes a script to.

use crate::error::{Error, Result};
use std::path::{Path, PathBuf};

pub(super) struct ScriptFile(PathBuf);

impl ScriptFile {
    /// Refuses a file that is not named as a script, since it would be overwritten.
    pub fn named(path: &Path) -> Result<Self> {
        if path.extension().is_none_or(|extension| extension != "play") {
            return Err(Error::new(format!(
                "--write {} does not end in .play, and might be overwritten; name another file",
                path.display()
            )));
        }
        Ok(Self(path.to_owned()))
    }

    pub fn name(&self) -> String {
        self.0.display().to_string()
    }

    /// The script that it replaces may be someone's work, so a copy of that goes among the screenshots.
    pub fn save(&self, text: &str, shots: &Path) -> Result {
        let write = || {
            if self.0.exists() && !self.0.starts_with(shots) {
                let copy = shots.join(self.0.file_name().unwrap_or_default());
                let copy = copy.with_extension("before.play");
                std::fs::create_dir_all(shots)?;
                std::fs::copy(&self.0, &copy)?;
                eprintln!("note: what {} held before is now in {}", self.name(), copy.display());
            }
            std::fs::create_dir_all(self.0.parent().unwrap_or(&self.0))?;
            std::fs::write(&self.0, text)
        };
        write().map_err(|error| Error::new(format!("cannot write {}: {error}", self.name())))
    }
}
