//! One copy of the game, and what a search sees of it after each move.

use super::super::Playtest;
use super::super::controls::Controls;
use super::super::panics::{Panic, quietly};
use super::super::script::{Command, Director, Goal, Miss};
use super::super::stagehand::Stagehand;
use crate::canvas::Stage;
use crate::error::Result;
use crate::game::Value;
use crate::scene::Scene;
use serde::{Deserialize, Serialize};

/// The start of the names under which the camera's place is read. It stands in for the hero's where a game
/// reports none. No script can name a value with a line end.
pub(super) const CAMERA: &str = "\ncamera_";

#[derive(Serialize, Deserialize)]
pub(super) enum Reading {
    Number(f64),
    /// Text, or true or false.
    Word(String),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Sight {
    Playing(View),
    /// The goal holds. It did so before the move's end, and this is the part of the move that it took.
    Reached(Vec<Command>),
    /// The game has exited, or a command could not be followed.
    Ended,
    Panicked(Panic),
}

#[derive(Serialize, Deserialize)]
pub(super) struct View {
    pub values: Vec<(String, Reading)>,
    pub controls: Controls,
    /// For each of the goal's conditions.
    pub misses: Vec<Option<Miss>>,
    /// Why a condition can never hold.
    pub nonsense: Option<String>,
}

pub(super) struct Player {
    game: Playtest,
    director: Director,
    goal: Goal,
}

impl Player {
    pub fn new(stagehand: &Stagehand, goal: &Goal) -> Result<Self> {
        let (game, director) = stagehand.rehearsal()?;
        Ok(Self { game, director, goal: goal.clone() })
    }

    pub fn play(&mut self, commands: &[Command]) -> Sight {
        quietly(|| self.play_to_goal(commands)).unwrap_or_else(Sight::Panicked)
    }

    fn play_to_goal(&mut self, commands: &[Command]) -> Sight {
        let Self { game, director, goal } = self;
        if commands.is_empty() && goal.holds(game) {
            return Sight::Reached(Vec::new());
        }
        for (index, command) in commands.iter().enumerate() {
            // A goal may hold for a single step.
            let (part, parts) = match command {
                Command::Wait(steps) => (&Command::Wait(1), *steps),
                _ => (command, 1),
            };
            for done in 1..=parts {
                if director.obey(game, part).is_err() {
                    return Sight::Ended;
                } else if goal.holds(game) {
                    let last = if parts > 1 { Command::Wait(done) } else { command.clone() };
                    return Sight::Reached([&commands[..index], &[last]].concat());
                }
            }
        }
        if self.game.is_running() { Sight::Playing(self.view()) } else { Sight::Ended }
    }

    fn view(&mut self) -> View {
        let read = |(name, value): (&String, &Value)| match value {
            Value::Number(number) => (name.clone(), Reading::Number(*number)),
            _ => (name.clone(), Reading::Word(value.to_string())),
        };
        let mut values: Vec<_> = self.game.state().iter().map(read).collect();
        let camera = self.game.instance.world().and_then(|cx| match cx.pieces.get::<Scene>() {
            Some(scene) => Some(scene.camera().transform.position),
            None => Some(cx.pieces.get::<Stage>()?.visible().center().extend(0.0)),
        });
        for (axis, place) in
            ["x", "y", "z"].iter().zip(camera.into_iter().flat_map(|it| it.to_array()))
        {
            values.push((format!("{CAMERA}{axis}"), Reading::Number(place.into())));
        }
        let misses: Vec<_> = self.goal.0.iter().map(|it| it.miss(&self.game)).collect();
        let unlike = misses.iter().position(|miss| *miss == Some(Miss::Unlike));
        let nonsense = unlike.map(|index| self.goal.0[index].complaint(Miss::Unlike, &self.game));
        View { values, controls: self.game.controls(), misses, nonsense }
    }
}
