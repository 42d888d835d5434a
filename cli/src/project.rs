//! A game's folder, and its program for this machine.

use crate::build::{Build, Job};
use crate::stock::Stock;
use crate::toolchain::Toolchain;
use anyhow::{Context, Result, ensure};
use crescent_assets::import::{ImportedGame, import_game};
use crescent_assets::{Kind, Manifest};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

/// The `DIR` that most commands take.
#[derive(clap::Args, Clone, Debug)]
pub struct GameArg {
    /// The game's folder
    #[arg(default_value = ".", value_name = "DIR")]
    pub folder: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Project {
    /// Absolute.
    pub folder: PathBuf,
    pub manifest: Manifest,
}

/// A game's program for this machine.
pub struct Program {
    pub path: PathBuf,
    /// Keeps other commands from replacing the file.
    build: Option<Build>,
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        let manifest = Manifest::read(folder)?;
        ensure!(
            folder.join("Cargo.toml").is_file(),
            "{} has no Cargo.toml; restore it, or make a game with `crescent new`",
            folder.display()
        );
        Ok(Self { folder: std::path::absolute(folder)?, manifest })
    }

    /// The folder of the cargo workspace, which is the game's own unless it is one of several.
    pub fn workspace(&self) -> &Path {
        self.folder
            .ancestors()
            .find(|folder| folder.join("Cargo.lock").is_file())
            .unwrap_or(&self.folder)
    }

    /// Imports the game's assets and prints the importer's warnings.
    pub fn import(&self) -> Result<ImportedGame> {
        let game = import_game(&self.folder)?;
        game.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(game)
    }

    /// The same, and lists the files that will not ship.
    pub fn import_for_export(&self) -> Result<ImportedGame> {
        let game = self.import()?;
        for file in &game.left_out {
            eprintln!("Left out: {file}");
        }
        Ok(game)
    }

    /// The program that plays the game with no window.
    pub fn program(&self) -> Result<Program> {
        match Stock::find(self) {
            Some(stock) => Ok(Program { path: stock.program(), build: None }),
            None => self.compile_program(None, false),
        }
    }

    /// `feature` is one of the engine's.
    pub fn compile_program(&self, feature: Option<&str>, release: bool) -> Result<Program> {
        let profile = if release { "release" } else { "dev" };
        let build = Job { profile, feature, ..Job::build(&Toolchain::default()) }.run(self)?;
        Ok(Program { path: build.executable()?.to_owned(), build: Some(build) })
    }

    /// Starts the game with no window. Its own words on why it would not have gone to the terminal.
    pub fn try_start(&self) -> Result<()> {
        let no_script = tempfile::NamedTempFile::new()?;
        let status = self.program()?.run(|game| {
            game.args(["play", "--folder"]).arg(&self.folder).arg("--script").arg(no_script.path());
            game.stdout(Stdio::null());
        })?;
        ensure!(status.success(), "the game does not start; see the error above");
        Ok(())
    }

    /// Only a game's own code can tell whether its configs and levels can be played, so one that has any is started.
    /// So is a ready-built one, for which no compiler has looked whether its files are there.
    pub fn check_configs(&self, game: &ImportedGame) -> Result<()> {
        let is_judged = |kind| matches!(kind, Kind::Config | Kind::Level | Kind::Atlas);
        let has_configs = game.catalog.entries.iter().any(|entry| is_judged(entry.kind));
        if has_configs || Stock::find(self).is_some() {
            self.try_start()?;
        }
        Ok(())
    }
}

impl Program {
    /// Runs it to its end, with what `prepare` adds. Other builds go on as soon as it has started.
    pub fn run(self, prepare: impl FnOnce(&mut Command)) -> Result<ExitStatus> {
        let mut command = Command::new(&self.path);
        prepare(&mut command);
        let mut child =
            command.spawn().with_context(|| format!("cannot start {}", self.path.display()))?;
        drop(self.build);
        Ok(child.wait()?)
    }
}
