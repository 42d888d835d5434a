//! The play script language.

mod command;
mod condition;
mod director;
mod reader;

pub(crate) use command::parse_size;
pub(super) use command::{Command, joined, written};
pub(super) use condition::{Condition, Goal, Miss, unreported};
pub(super) use director::Director;
pub(super) use reader::{Line, Reader};

use super::Playtest;
use crate::error::{Error, Result};
use std::path::Path;

/// A script whose every line has been checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Script {
    pub name: String,
    /// As it was written, but with plain line ends.
    pub text: String,
    lines: Vec<Line>,
}

impl Script {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let text = std::fs::read_to_string(path).map_err(|error| {
            Error::new(format!("cannot read {name}: {error}; a script is a UTF-8 text file"))
        })?;
        Self::parse(name, &text)
    }

    pub fn parse(name: String, text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let (mut reader, mut lines) = (Reader::default(), Vec::new());
        let at = |number, problem| Error::new(format!("{name}:{number}: {problem}"));
        for (line, number) in text.lines().zip(1..) {
            lines.extend(reader.read(number, line).map_err(|problem| at(number, problem))?);
        }
        if let Some(number) = reader.open_block() {
            return Err(at(number, "this block is never closed; add a line `end` after it".into()));
        }
        Ok(Self { name, text, lines })
    }

    pub fn run(&self, game: &mut Playtest, director: &mut Director) -> Result {
        let outcome = self.lines.iter().try_for_each(|line| director.follow(game, line));
        outcome.map_err(|slip| slip.in_script(&self.name))
    }

    /// As [`Script::run`], when nothing follows it.
    pub fn run_to_end(&self, game: &mut Playtest, director: &mut Director) -> Result {
        self.run(game, director)?;
        director.check_rules(game).map_err(|slip| slip.in_script(&self.name))
    }
}

impl Playtest {
    /// Follows the play script in a file. Its screenshots go to `shots/`.
    pub fn play_file(&mut self, path: impl AsRef<Path>) -> Result {
        self.play_explained(&Script::read(path.as_ref())?)
    }

    /// Follows a play script. Its screenshots go to `shots/`. If it fails, the last seconds of the reported
    /// values go to standard error.
    pub fn play(&mut self, script: &str) -> Result {
        self.play_explained(&Script::parse("script".into(), script)?)
    }

    fn play_explained(&mut self, script: &Script) -> Result {
        self.open_journal(false);
        let outcome = script.run_to_end(self, &mut Director::new(Some("shots".into())));
        if let (Some(journal), Err(_)) = (self.journal.take(), &outcome) {
            eprint!("{}", journal.last_seconds());
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(text: &str) -> Vec<Command> {
        let lines = Script::parse("a.play".into(), text).unwrap().lines;
        let command = |line: Line| match line.action {
            reader::Action::Do(command) => command,
            block => panic!("{block:?}"),
        };
        lines.into_iter().map(command).collect()
    }

    #[test]
    fn scripts_as_people_save_them_read_the_same() {
        let clean = commands("key down KeyW\ntap \"Play #1\"\nresize 10x20\nactive false\n");
        assert_eq!(clean[1], Command::Tap("Play #1".into()));
        let saved = "\u{feff}KEY\tDown  keyw # it's held\r\n\r\n  # \"note\r\n\tTap \"Play #1\" \rResize 10X20\r\nactive FALSE";
        assert_eq!(commands(saved), clean);
    }

    #[test]
    fn what_a_tool_writes_reads_back_the_same() {
        let text = "wait 3\nkey up Space\ntouch 2 move 1.5 -3\ntap \"a \\\"b\\\" \\\\ $c #d\"\nhold Jump\n\
            release Jump\nstick 45 0.5\nstick \"Aim\" off\nstick \"7\" 90 1\ndrag 1 2 3 4 5\nactive false\n\
            resize 10x20\nad watched\nexpect name == \"two words\"\nuntil \"Play on\" 7\ncheck\n";
        let original = commands(text);
        assert_eq!(commands(&written(&original)), original);
        assert_eq!(written(&commands("wait 2\nwait 0\nwait 3\ncheck")), "wait 5\ncheck\n");
    }

    #[test]
    fn a_wrong_line_gets_its_number_and_what_was_expected() {
        for (line, expected) in [
            ("jump", "`jump` is no command; expected one of: wait STEPS, key"),
            ("wait -1", "`-1` is not a whole number from 0 to 1000000; expected `wait STEPS`"),
            ("wait 99999999", "`99999999` is not a whole number"),
            ("key down W", "`W` is not a W3C key code"),
            ("key press KeyW", "`press` does not belong here; expected `key down|up CODE`"),
            ("touch 1 down NaN 2", "`NaN` is not a number of pixels"),
            ("tap Play again", "`tap` has 2 words after it; expected `tap \"LABEL\"`"),
            ("tap \"Play", "a quote is never closed"),
            ("resize 99999x1", "`99999x1` is not a size"),
            ("shot ../up", "`../up` is not a plain file name"),
            ("clip ../up 9", "`../up` is not a plain file name"),
            ("clip run 9999", "`9999` is not a whole number from 1 to 3600"),
            ("expect score => 1", "`=>` is no comparison"),
            ("stick 90 2", "`2` is not a tilt from 0 to 1"),
            ("stick Move up", "`up` is not a number of degrees"),
            ("end", "this `end` closes nothing"),
            ("repeat 2\nwait 1", "this block is never closed"),
            ("repeat 2000 repeat 2000 wait 1", "this would run 4000000 times"),
            ("when score => 1 wait 1", "`=>` is no comparison"),
            ("when Play jump", "`jump` is no command"),
        ] {
            let error = Script::parse("a.play".into(), &format!("wait 1\r\n\r\n{line}"))
                .unwrap_err()
                .to_string();
            assert!(error.starts_with(&format!("a.play:3: {expected}")), "{error}");
        }
    }
}
