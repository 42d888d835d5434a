//! Seeded random play that looks for faults, and cuts what led to one down to a few lines.

use super::Playtest;
use super::hands::{Hands, Style};
use super::panics::quietly;
use super::script::{Command, Director, joined};
use super::stagehand::Stagehand;
use crate::error::Result;
use crate::math::{Random, Vec2, vec2};
use std::time::Instant;

/// Small and common phones both ways up, a tablet, a portal's frame and a desktop.
const SCREENS: [Vec2; 8] = [
    vec2(360.0, 640.0),
    vec2(640.0, 360.0),
    vec2(390.0, 844.0),
    vec2(844.0, 390.0),
    vec2(768.0, 1024.0),
    vec2(836.0, 470.0),
    vec2(1280.0, 720.0),
    vec2(1920.0, 1080.0),
];

pub(super) struct Fault {
    /// What stays the same when the same fault is reached another way.
    kind: String,
    pub description: String,
}

/// Plays for this many steps, or to the first fault. It gives what was played, cut down if there was a fault.
pub(super) fn monkey(
    stagehand: &Stagehand,
    steps: u64,
    seed: u64,
    deadline: impl FnOnce() -> Instant,
) -> Result<(Vec<Command>, Option<Fault>)> {
    let (mut game, mut director) = stagehand.rehearsal()?;
    let (mut random, mut hands) = (Random::new(seed), Hands::default());
    let (mut played, mut passed, mut style) = (Vec::new(), 0, Style::Controls);
    let mut fault = fault_after(&mut game, &mut director, &Command::Wait(0));
    while fault.is_none() && passed < steps && game.is_running() {
        if random.chance(0.1) {
            style = if random.chance(0.65) { Style::Controls } else { Style::Touch };
        }
        let commands = match random.range(0..40_u32) {
            _ if game.instance.awaits_ad() => vec![Command::Ad(random.chance(0.5))],
            _ if !game.instance.is_active() => vec![Command::Active(true), Command::Wait(1)],
            0 => vec![Command::Active(false), Command::Wait(random.range(1..30_u32))],
            1 => vec![Command::Resize(SCREENS[random.range(0..SCREENS.len())]), Command::Wait(2)],
            _ => hands.next_move(&game.controls(), style, true, &mut random),
        };
        for command in commands.iter().flat_map(one_step_at_a_time) {
            if fault.is_some() || passed + u64::from(command.steps()) > steps {
                passed = steps;
                break;
            }
            passed += u64::from(command.steps());
            let before = played.len();
            played.push(command);
            fault = fault_after(&mut game, &mut director, &played[before]);
            // A script's own rules may have taken a button away.
            if fault.take_if(|fault| fault.kind.is_empty()).is_some() {
                played.pop();
            }
        }
    }
    let Some(mut fault) = fault else { return Ok((played, None)) };
    let mut cutter = Cutter { stagehand, deadline: deadline(), fault: &mut fault };
    let short = cutter.cut(joined(&played))?;
    Ok((short, Some(fault)))
}

/// A HUD element may be off screen for a single step.
fn one_step_at_a_time(command: &Command) -> Vec<Command> {
    match command {
        Command::Wait(steps) => vec![Command::Wait(1); *steps as usize],
        _ => vec![command.clone()],
    }
}

/// A command that cannot be followed gives a fault with no kind.
fn fault_after(game: &mut Playtest, director: &mut Director, command: &Command) -> Option<Fault> {
    match quietly(|| director.obey(game, command).map(|()| game.faults())) {
        Err(panic) => Some(Fault {
            description: format!("the game panicked at {}: {}", panic.place, panic.message),
            kind: panic.place,
        }),
        Ok(Err(slip)) => Some(Fault { kind: String::new(), description: slip.problem }),
        Ok(Ok(faults)) => faults.into_iter().next().map(|description| Fault {
            kind: description.replace(|it: char| it.is_ascii_digit() || it == '-', ""),
            description,
        }),
    }
}

struct Cutter<'a> {
    stagehand: &'a Stagehand,
    deadline: Instant,
    fault: &'a mut Fault,
}

impl Cutter<'_> {
    /// Leaves out ever smaller runs of commands, and shortens the waits, for as long as the fault stays.
    fn cut(&mut self, mut commands: Vec<Command>) -> Result<Vec<Command>> {
        loop {
            let before = commands.clone();
            let mut length = commands.len().div_ceil(2);
            while length > 0 {
                self.leave_out(&mut commands, length, |_| false)?;
                // A fault that comes with time needs the waits, whatever else can go.
                self.leave_out(&mut commands, length, |it| matches!(it, Command::Wait(_)))?;
                length /= 2;
            }
            self.shorten_waits(&mut commands)?;
            if commands == before {
                return Ok(commands);
            }
        }
    }

    fn leave_out(
        &mut self,
        commands: &mut Vec<Command>,
        length: usize,
        stays: fn(&Command) -> bool,
    ) -> Result {
        let mut start = 0;
        while start < commands.len() {
            let end = (start + length).min(commands.len());
            let kept = commands[start..end].iter().filter(|command| stays(command));
            let trial = commands[..start].iter().chain(kept).chain(&commands[end..]);
            let trial = joined(&Vec::from_iter(trial.cloned()));
            if !(trial.len() < commands.len() && self.accept(trial, commands)?) {
                start = end;
            }
        }
        Ok(())
    }

    fn shorten_waits(&mut self, commands: &mut Vec<Command>) -> Result {
        let mut index = 0;
        while index < commands.len() {
            let mut cut = commands[index].steps();
            while let (Some(&Command::Wait(steps @ 2..)), 1..) = (commands.get(index), cut) {
                let mut trial = commands.clone();
                trial[index] = Command::Wait(steps.saturating_sub(cut).max(1));
                if !self.accept(trial, commands)? {
                    cut /= 2;
                }
            }
            index += 1;
        }
        Ok(())
    }

    /// Plays `trial`. If it meets the same fault, it takes the place of `best`, up to that point.
    fn accept(&mut self, trial: Vec<Command>, best: &mut Vec<Command>) -> Result<bool> {
        if Instant::now() > self.deadline {
            return Ok(false);
        }
        let (mut game, mut director) = self.stagehand.rehearsal()?;
        let mut played = Vec::new();
        for command in trial.iter().flat_map(one_step_at_a_time) {
            let fault = fault_after(&mut game, &mut director, &command);
            played.push(command);
            match fault {
                Some(fault) if fault.kind == self.fault.kind => {
                    *self.fault = fault;
                    *best = joined(&played);
                    return Ok(true);
                }
                Some(_) => break,
                None => {}
            }
        }
        Ok(false)
    }
}
