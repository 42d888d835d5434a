//! The tools of `crescent play`, through a game's own program.

mod failures;
mod find;
mod interactive;
mod monkey;
mod scripts;

use serde_json::Value;
use std::io::Write;
use std::process::{Command, Stdio};

/// A scratch folder in which one scene is played.
struct Bench {
    folder: tempfile::TempDir,
    scene: &'static str,
    forks: bool,
}

struct Played {
    succeeded: bool,
    /// One for each line of standard output.
    answers: Vec<Value>,
    said: String,
}

impl Bench {
    fn new(scene: &'static str) -> Self {
        Self { folder: tempfile::tempdir().unwrap(), scene, forks: true }
    }

    fn play(&self, flags: &[&str]) -> Played {
        self.play_with_input(flags, b"")
    }

    fn play_with_input(&self, flags: &[&str], input: &[u8]) -> Played {
        let mut command = Command::new(env!("CARGO_BIN_EXE_test-tools"));
        command.current_dir(&self.folder).args(["play", "--out", "shots"]).args(flags);
        command.args(["--launch", &format!("test:?scene={}", self.scene)]);
        command.envs((!self.forks).then_some(("CRESCENT_NO_FORK", "1")));
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut game = piped.spawn().unwrap();
        game.stdin.take().unwrap().write_all(input).unwrap();
        let output = game.wait_with_output().unwrap();
        let lines = String::from_utf8(output.stdout).unwrap();
        Played {
            succeeded: output.status.success(),
            answers: lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
            said: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn script(&self, text: &str, flags: &[&str]) -> Played {
        std::fs::write(self.folder.path().join("a.play"), text).unwrap();
        self.play(&[&["--script", "a.play"], flags].concat())
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// A picture's width, and each of its frames as red, green and blue.
    fn picture(&self, name: &str) -> (usize, Vec<Vec<u8>>) {
        let file = std::fs::File::open(self.folder.path().join(name)).unwrap();
        let mut reader = png::Decoder::new(std::io::BufReader::new(file)).read_info().unwrap();
        let count = reader.info().animation_control.map_or(1, |control| control.num_frames);
        let mut frames = vec![vec![0; reader.output_buffer_size().unwrap()]; count as usize];
        for frame in &mut frames {
            reader.next_frame(frame).unwrap();
        }
        (reader.info().width as usize, frames)
    }
}

impl Played {
    #[track_caller]
    fn result(&self) -> &Value {
        assert!(self.succeeded, "{}", self.said);
        assert_eq!(self.answers.len(), 1);
        &self.answers[0]
    }

    #[track_caller]
    fn fails_with(&self, parts: &[&str]) -> &Self {
        assert!(!self.succeeded, "{}", self.said);
        for part in parts {
            assert!(self.said.contains(part), "{part:?} is not in:\n{}", self.said);
        }
        self
    }
}
