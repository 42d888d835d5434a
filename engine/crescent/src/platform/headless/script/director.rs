//! Carries out a script's lines, and keeps its `when` rules.

use super::super::Playtest;
use super::super::clip::Clip;
use super::command::offers;
use super::condition::Miss;
use super::reader::{Action, Head};
use super::{Command, Condition, Line};
use crate::error::Error;
use crate::math::{Vec2, sin_cos, vec2};
use std::path::PathBuf;
use std::rc::Rc;

/// Why a line failed.
#[derive(Debug)]
pub(crate) struct Slip {
    /// The innermost line, once that is known.
    line: Option<usize>,
    pub problem: String,
}

impl Slip {
    pub fn in_script(self, name: &str) -> Error {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        Error::new(format!("{name}{line}: {}", self.problem))
    }
}

impl From<Error> for Slip {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}

impl From<String> for Slip {
    fn from(problem: String) -> Self {
        Self { line: None, problem }
    }
}

type Outcome = Result<(), Slip>;

struct Rule {
    line: usize,
    condition: Condition,
    body: Rc<[Line]>,
    /// It has run, and its condition has held ever since.
    is_spent: bool,
}

pub(crate) struct Director {
    /// Where pictures go. With none this is a rehearsal, which takes the same steps and writes no file.
    shots: Option<PathBuf>,
    rules: Vec<Rule>,
    /// The line of each rule whose value has yet to be reported, with its condition.
    unheard: Vec<(usize, Condition)>,
    /// A rule's commands are running, which no other rule interrupts.
    is_reacting: bool,
    /// The pictures that have been written.
    pub files: Vec<PathBuf>,
    /// What `nodes` has listed.
    pub nodes: Vec<serde_json::Value>,
}

impl Director {
    pub fn new(shots: Option<PathBuf>) -> Self {
        Self {
            shots,
            rules: Vec::new(),
            unheard: Vec::new(),
            is_reacting: false,
            files: Vec::new(),
            nodes: Vec::new(),
        }
    }

    pub fn follow(&mut self, game: &mut Playtest, line: &Line) -> Outcome {
        let outcome = match &line.action {
            Action::Do(command) => self.obey(game, command),
            Action::Block(Head::Repeat(times), body) => {
                (0..*times).try_for_each(|_| self.follow_all(game, body))
            }
            Action::Block(Head::RepeatUntil { condition, patience }, body) => {
                self.repeat_until(game, condition, *patience, |director, game| {
                    director.follow_all(game, body)
                })
            }
            Action::Block(Head::When(condition), body) => {
                self.add_rule(game, line.number, condition, body)
            }
        };
        outcome.map_err(|slip| Slip { line: slip.line.or(Some(line.number)), ..slip })
    }

    pub fn obey(&mut self, game: &mut Playtest, command: &Command) -> Outcome {
        match command {
            Command::Wait(steps) => return (0..*steps).try_for_each(|_| self.step(game)),
            Command::Expect { condition, patience } => {
                return self.repeat_until(game, condition, *patience, Self::step);
            }
            Command::Clip(name, steps) => return self.clip(game, name, *steps),
            Command::Key(key, down) => game.key(*key, *down),
            Command::Touch(id, phase, position) => game.touch(*id, *phase, *position),
            Command::Tap(label) => game.tap(label)?,
            Command::Hold(label, true) => game.hold(label)?,
            Command::Hold(label, false) => game.release(label)?,
            Command::Stick { label, degrees, tilt } => {
                game.stick(label.as_deref(), direction(*degrees) * *tilt)?;
            }
            Command::Drag { from, to, steps } => game.drag(*from, *to, *steps)?,
            Command::Type(text) => game.type_text(text)?,
            Command::Active(active) => game.set_active(*active),
            Command::Offer(bits) => game.set_offers(&Vec::from_iter(offers(*bits).map(|it| it.1))),
            Command::Ad(watched) => game.end_ad(*watched)?,
            Command::Mute(muted) => game.set_host_muted(*muted),
            Command::Resize(size) => game.resize(*size),
            Command::Shot(name) => {
                if let Some(path) = self.picture_path(name) {
                    game.shot()?.save(&path)?;
                    self.files.push(path);
                }
            }
            Command::Nodes(name) => self.nodes.extend(game.nodes_in_view(name)),
            Command::Verify(file) => self.verify(game, file.as_deref())?,
            Command::Check => {
                return game.faults().into_iter().next().map_or(Ok(()), |it| Err(it.into()));
            }
            Command::Forget => self.rules.clear(),
        }
        if command.steps() > 0 { self.react(game) } else { Ok(()) }
    }

    /// A rule on a misspelt value would do nothing, and nobody would know why.
    pub fn check_rules(&self, game: &Playtest) -> Outcome {
        let is_unreported = |(_, it): &&(_, Condition)| it.miss(game) == Some(Miss::Unreported);
        self.unheard.iter().find(is_unreported).map_or(Ok(()), |(line, condition)| {
            Err(Slip { line: Some(*line), problem: condition.complaint(Miss::Unreported, game) })
        })
    }

    fn follow_all(&mut self, game: &mut Playtest, lines: &[Line]) -> Outcome {
        lines.iter().try_for_each(|line| self.follow(game, line))
    }

    fn step(&mut self, game: &mut Playtest) -> Outcome {
        game.wait(1);
        self.react(game)
    }

    fn repeat_until(
        &mut self,
        game: &mut Playtest,
        condition: &Condition,
        patience: u32,
        mut round: impl FnMut(&mut Self, &mut Playtest) -> Outcome,
    ) -> Outcome {
        let began = game.waited;
        while let Some(miss) = condition.miss(game) {
            let before = game.waited;
            if patience == 0 {
                return Err(condition.complaint(miss, game).into());
            } else if before - began >= u64::from(patience) {
                let complaint = condition.complaint(miss, game);
                return Err(format!("after {patience} steps, {complaint}").into());
            }
            round(self, game)?;
            if game.waited == before {
                let problem = "this block lets no time pass, so it would never end; add a `wait`";
                return Err(problem.to_owned().into());
            }
        }
        Ok(())
    }

    fn add_rule(
        &mut self,
        game: &mut Playtest,
        line: usize,
        condition: &Condition,
        body: &[Line],
    ) -> Outcome {
        // A rule inside `repeat` is met again and again.
        let is_known = |rule: &Rule| rule.line == line && rule.condition == *condition;
        if !self.rules.iter().any(is_known) {
            let (condition, body) = (condition.clone(), body.into());
            self.unheard.push((line, condition.clone()));
            self.rules.push(Rule { line, condition, body, is_spent: false });
        }
        self.react(game)
    }

    /// Runs each rule whose condition has come to hold.
    fn react(&mut self, game: &mut Playtest) -> Outcome {
        self.unheard.retain(|(_, condition)| condition.miss(game) == Some(Miss::Unreported));
        // A rule's commands can add and forget rules.
        let mut index = 0;
        while let Some(rule) = self.rules.get_mut(index) {
            index += 1;
            match rule.condition.miss(game) {
                Some(Miss::Unlike) => {
                    let Rule { line, condition, .. } = self.rules.remove(index - 1);
                    let problem = condition.complaint(Miss::Unlike, game);
                    return Err(Slip { line: Some(line), problem });
                }
                Some(_) => rule.is_spent = false,
                None if rule.is_spent || self.is_reacting => {}
                None => {
                    rule.is_spent = true;
                    let body = rule.body.clone();
                    self.is_reacting = true;
                    let outcome = self.follow_all(game, &body);
                    self.is_reacting = false;
                    outcome?;
                }
            }
        }
        Ok(())
    }

    fn picture_path(&self, name: &str) -> Option<PathBuf> {
        Some(self.shots.as_ref()?.join(format!("{name}.png")))
    }

    fn clip(&mut self, game: &mut Playtest, name: &str, steps: u32) -> Outcome {
        let Some(path) = self.picture_path(name) else {
            return (0..steps).try_for_each(|_| self.step(game));
        };
        let mut clip = Clip::new(steps);
        clip.watch(game, 0)?;
        for step in 1..=steps {
            self.step(game)?;
            clip.watch(game, step)?;
        }
        self.files.extend(clip.save(&path)?);
        Ok(())
    }

    fn verify(&self, game: &mut Playtest, file: Option<&str>) -> Outcome {
        if self.shots.is_none() {
            return Ok(());
        }
        game.verify_run()?;
        let Some((file, run)) = file.zip(game.last_run()) else { return Ok(()) };
        if !file.ends_with(".run") {
            let problem = "does not end in .run, and might be overwritten; name another file";
            return Err(format!("{file} {problem}").into());
        }
        std::fs::write(file, run).map_err(|error| format!("cannot write {file}: {error}").into())
    }
}

/// 0 is right and 90 is up. Those and their opposites are exact, so that a stick held sideways has no lean.
fn direction(degrees: f32) -> Vec2 {
    let (up, right) = sin_cos(degrees.rem_euclid(360.0).to_radians());
    let exact = vec2(right, up);
    if degrees % 90.0 == 0.0 { exact.round() } else { exact }
}
