//! The `play` mode of a game's own program, which `crescent play` runs.

use super::find::{Finding, find};
use super::interactive::converse;
use super::monkey::monkey;
use super::result::{explain, summary};
use super::script::{Command, Director, Goal, Script, written};
use super::script_file::ScriptFile;
use super::stagehand::Stagehand;
use super::trace::{check_trace_path, save_trace};
use super::{GameFolder, Playtest, PlaytestOptions};
use crate::error::{Error, Result};
use crate::game::Definition;
use serde_json::json;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// What plays the game, after the script if there is one.
pub(crate) enum Player {
    Script,
    Replay(PathBuf),
    Find(String),
    Monkey(u64),
    Interactive,
}

/// The flags of `play`.
pub(crate) struct Play {
    pub game: Definition,
    pub player: Player,
    pub script: Option<PathBuf>,
    pub options: PlaytestOptions,
    pub out: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    pub write: Option<PathBuf>,
    pub time_limit: Duration,
    pub minimal_gpu: bool,
}

impl Play {
    /// Plays, writes the recording even after a panic, and prints the result even after a failed `expect`.
    pub fn run(&self) -> Result {
        self.trace.as_deref().map_or(Ok(()), check_trace_path)?;
        let file = self.write.as_deref().map(ScriptFile::named).transpose()?;
        let opening = self.script.as_deref().map(Script::read).transpose()?.unwrap_or_default();
        match &self.player {
            Player::Script => {
                let mut game = self.start(&GameFolder::open(self.folder())?)?;
                self.perform(&mut game, json!({}), |game, director| {
                    opening.run_to_end(game, director)
                })
            }
            Player::Replay(path) => {
                let (mut game, recording) =
                    started(|| Playtest::begin_replay(self.game, self.folder(), path))?;
                self.perform(&mut game, json!({}), |game, director| {
                    game.repeat(&recording)?;
                    let Some(path) = self.out.as_ref().map(|out| out.join("end.png")) else {
                        return Ok(());
                    };
                    game.shot()?.save(&path)?;
                    director.files.push(path);
                    Ok(())
                })
            }
            Player::Find(goal) => {
                let goal = Goal::parse(goal).map_err(Error::new)?;
                self.find(&self.stagehand(opening)?, &goal, file)
            }
            Player::Monkey(steps) => self.monkey(&self.stagehand(opening)?, *steps, file),
            Player::Interactive => self.converse(&opening, file),
        }
    }

    fn find(&self, stagehand: &Stagehand, goal: &Goal, file: Option<ScriptFile>) -> Result {
        let deadline = Instant::now() + self.time_limit;
        let Finding { mut commands, is_found, panic, effort, ranges } =
            self.or_opening_fault(stagehand, find(stagehand, goal, deadline))?;
        let mut facts = json!({ "find": effort });
        facts["find"]["found"] = is_found.into();
        if let Some((panic, commands)) = panic {
            let about = format!("Reaches a panic at {}.", panic.place);
            let script = self.keep(stagehand, None, "panic", &about, &commands)?;
            eprintln!(
                "warning: the search met a panic at {}: {}; {} repeats it",
                panic.place, panic.message, script.name
            );
            facts["find"]["panic"] = script.name.into();
        }
        let script = if is_found {
            let expect = |it| Command::Expect { condition: it, patience: 0 };
            commands.extend(goal.0.iter().cloned().map(expect));
            self.keep(stagehand, file, "found", &format!("Reaches {goal}."), &commands)?
        } else {
            self.keep(stagehand, None, "nearest", &format!("Comes near {goal}."), &commands)?
        };
        facts["find"]["script"] = script.name.as_str().into();
        // It is played once more, as anyone would play it, so that what is printed is true of the file.
        self.perform(&mut self.start(&stagehand.folder)?, facts, |game, director| {
            script.run(game, director)?;
            let missed = goal.0.iter().find_map(|it| Some(it.complaint(it.miss(game)?, game)));
            let Some(missed) = missed else {
                eprintln!("Reached {goal} at step {}; the script is {}", game.steps(), script.name);
                return Ok(());
            };
            Err(Error::new(format!(
                "found no way to {goal} in {} s. The nearest is {}: {missed}.\n{ranges}\n\
                 Report what measures progress, begin nearer with --script, or raise --time-limit.",
                self.time_limit.as_secs_f32(),
                script.name,
            )))
        })
    }

    fn monkey(&self, stagehand: &Stagehand, steps: u64, file: Option<ScriptFile>) -> Result {
        let deadline = || Instant::now() + self.time_limit;
        let played = monkey(stagehand, steps, self.options.seed, deadline);
        let (mut commands, fault) = self.or_opening_fault(stagehand, played)?;
        commands.push(Command::Check);
        let about = match &fault {
            Some(fault) => format!("Shows a fault: {}", fault.description),
            None => format!("Plays {steps} steps at random."),
        };
        let script = self.keep(stagehand, file, "monkey", &about, &commands)?;
        let fault = fault.map(|fault| fault.description);
        let facts = json!({ "monkey": { "script": script.name, "fault": fault } });
        self.perform(&mut self.start(&stagehand.folder)?, facts, |game, director| {
            match &fault {
                Some(_) => eprintln!("Found a fault; {} is a short way to it.", script.name),
                None => eprintln!("Found no fault; {} is what was played.", script.name),
            }
            script.run(game, director)
        })
    }

    fn converse(&self, opening: &Script, file: Option<ScriptFile>) -> Result {
        let mut game = self.start(&GameFolder::open(self.folder())?)?;
        let (mut director, mut lines) = (self.begin(&mut game), String::new());
        let outcome = survived(&mut game, |game| {
            opening.run(game, &mut director)?;
            converse(game, &mut director, &mut lines)
        });
        let kept = file.map_or(Ok(()), |file| {
            file.save(&self.heading("Played turn by turn.", opening, &lines), &self.shots())
        });
        let saved = self.save_files(&game, &mut director);
        outcome.and(kept).and(saved)
    }

    /// Plays, and prints the result with `facts` added.
    fn perform(
        &self,
        game: &mut Playtest,
        mut facts: serde_json::Value,
        play: impl FnOnce(&mut Playtest, &mut Director) -> Result,
    ) -> Result {
        let mut director = self.begin(game);
        let outcome = survived(game, |game| play(game, &mut director));
        let saved = self.save_files(game, &mut director);
        let outcome = outcome.map_err(|error| {
            let (failure, words) = explain(game, &error, &self.shots());
            facts["failure"] = failure;
            Error::new(words)
        });
        let mut summary = summary(game, &director);
        for (key, value) in facts.as_object_mut().map(std::mem::take).unwrap_or_default() {
            summary[key] = value;
        }
        // A reader that has left, as `head` does, is no fault of the game's.
        let _ = writeln!(std::io::stdout(), "{summary}");
        outcome.and(saved)
    }

    /// A script that fails before a tool takes over is played aloud, so that it explains itself.
    fn or_opening_fault<T>(&self, stagehand: &Stagehand, outcome: Result<T>) -> Result<T> {
        if outcome.is_err() && stagehand.rehearsal().is_err() {
            let mut game = self.start(&stagehand.folder)?;
            self.perform(&mut game, json!({}), |game, it| stagehand.opening.run(game, it))?;
        }
        outcome
    }

    fn start(&self, folder: &GameFolder) -> Result<Playtest> {
        started(|| Playtest::in_folder(self.game, folder.clone(), self.options.clone(), false))
    }

    fn begin(&self, game: &mut Playtest) -> Director {
        game.set_minimal_gpu(self.minimal_gpu);
        game.open_journal(self.trace.is_some());
        Director::new(Some(self.shots()))
    }

    fn save_files(&self, game: &Playtest, director: &mut Director) -> Result {
        let recorded = self.record.as_ref().map_or(Ok(()), |path| game.save_recording(path));
        if let Some((path, journal)) = self.trace.as_ref().zip(game.journal.as_ref()) {
            director.files.extend(save_trace(journal, path)?);
        }
        recorded
    }

    /// Writes the opening and `commands` as one script, to `file` or else to `NAME.play` among the screenshots.
    fn keep(
        &self,
        stagehand: &Stagehand,
        file: Option<ScriptFile>,
        name: &str,
        about: &str,
        commands: &[Command],
    ) -> Result<Script> {
        let usual = || ScriptFile::named(&self.shots().join(format!("{name}.play")));
        let file = file.map_or_else(usual, Ok)?;
        let text = self.heading(about, &stagehand.opening, &written(commands));
        file.save(&text, &self.shots())?;
        Script::parse(file.name(), &text)
    }

    /// A whole script: what it is for, the flags that it needs, the opening, and `lines`.
    fn heading(&self, about: &str, opening: &Script, lines: &str) -> String {
        let (usual, given) = (PlaytestOptions::default(), &self.options);
        let flags = [
            (given.seed != usual.seed).then(|| format!("--seed {}", given.seed)),
            (given.size != usual.size).then(|| format!("--size {}x{}", given.size.x, given.size.y)),
            (given.language != usual.language).then(|| format!("--language {:?}", given.language)),
            given.launch_link.as_ref().map(|link| format!("--launch {link:?}")),
        ];
        let flags: Vec<String> = flags.into_iter().flatten().collect();
        let needs = if flags.is_empty() {
            String::new()
        } else {
            format!(" It needs {}.", flags.join(" "))
        };
        let before = if opening.text.is_empty() {
            String::new()
        } else {
            format!("{}\n\n", opening.text.trim_end())
        };
        format!("{before}# {}{needs}\n{lines}", about.replace(['\n', '\r'], " "))
    }

    fn stagehand(&self, opening: Script) -> Result<Stagehand> {
        let folder = GameFolder::open(self.folder())?;
        Ok(Stagehand { game: self.game, folder, options: self.options.clone(), opening })
    }

    fn folder(&self) -> &Path {
        self.options.folder_of(self.game)
    }

    fn shots(&self) -> PathBuf {
        self.out.clone().unwrap_or_else(|| self.folder().join("shots"))
    }
}

fn started<T>(start: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(start)).unwrap_or_else(|_| {
        Err(Error::new("the game panicked at step 0, in `start` or the first `draw`"))
    })
}

fn survived(game: &mut Playtest, play: impl FnOnce(&mut Playtest) -> Result) -> Result {
    catch_unwind(AssertUnwindSafe(|| play(game))).unwrap_or_else(|_| {
        // What the step logged before it panicked is what its maker most needs to read.
        game.take_last_words();
        Err(Error::new(format!("the game panicked at step {}", game.steps())))
    })
}
