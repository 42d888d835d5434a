//! A player who follows the goals through real input, and writes down what they do as a play script.

use crate::common::phase;
use crescent::Playtest;

/// Something that the bot does besides what a goal asks.
#[derive(Clone, Copy)]
pub enum Extra {
    Build(&'static str),
    /// This many, where the game suggests.
    Walls(u32),
    /// The first of this name.
    Upgrade(&'static str),
}

pub struct Bot {
    pub game: Playtest,
    /// Whether it knows what to do where no button shows it.
    pub thinks: bool,
    script: Vec<String>,
    /// Steps that have passed since the script's last line.
    waited: u32,
}

impl Bot {
    pub fn new(game: Playtest) -> Self {
        Self { game, thinks: true, script: Vec::new(), waited: 0 }
    }

    pub fn script(&mut self, heading: &str, ending: &str) -> String {
        self.run(&format!("expect phase == {ending}"));
        format!("# {heading}\n{}\n", self.script.join("\n"))
    }

    /// It takes the first edict of any that are offered meanwhile.
    pub fn wait(&mut self, steps: u32) {
        self.game.wait(steps);
        self.waited += steps;
        if self.shows("Choose an edict") {
            self.run("key down Digit1\nkey up Digit1\nwait 2");
        }
    }

    pub fn tap(&mut self, label: &str) {
        if self.is_playing() && !self.shows(label) {
            self.wait(30);
        }
        if self.shows(label) {
            self.run(&format!("tap \"{label}\""));
        }
        self.wait(2);
    }

    pub fn is_playing(&self) -> bool {
        phase(&self.game) == "playing" && self.game.number("time") < 1800.0
    }

    /// Each extra is done once that many goals have been reached. `pause` is its steps of thought before each order.
    pub fn rule(&mut self, extras: &[(u32, Extra)], pause: u32) {
        let mut extras = extras.iter().peekable();
        while self.is_playing() {
            self.wait(pause);
            let goals = self.game.number("goals") as u32;
            let is_at_war = self.game.number("raid_due") <= 20.0;
            match extras.next_if(|(after, _)| *after <= goals) {
                _ if !self.is_playing() => {}
                Some((_, Extra::Build(name))) => self.build(name),
                Some((_, Extra::Walls(count))) => {
                    ["Build", "Wall"].into_iter().for_each(|label| self.tap(label));
                    (0..*count).for_each(|_| self.tap("Build here"));
                    self.tap("Close");
                }
                Some((_, Extra::Upgrade(name))) => self.upgrade(name),
                None if self.shows("Show me") && !is_at_war => {
                    self.tap("Show me");
                    self.confirm(if self.shows("Build here") { "Build here" } else { "Upgrade" });
                }
                None if self.thinks && !is_at_war => self.follow_goal(),
                None => self.wait(20),
            }
        }
    }

    fn follow_goal(&mut self) {
        match (self.game.text("to_build"), self.game.number("to_upgrade") as u32) {
            (name, 0) if name.is_empty() => self.wait(20),
            (name, 0) => self.build(&name),
            (_, site) => {
                (0..site).for_each(|_| self.run("key down KeyE\nkey up KeyE\nwait 1"));
                self.confirm("Upgrade");
            }
        }
    }

    fn build(&mut self, name: &str) {
        self.tap("Build");
        self.tap(name);
        self.confirm("Build here");
    }

    fn upgrade(&mut self, name: &str) {
        for _ in 0..self.game.number("buildings") as u32 {
            self.run("key down KeyE\nkey up KeyE");
            self.wait(2);
            if self.shows(name) {
                break;
            }
        }
        self.confirm("Upgrade");
    }

    /// Presses a button as soon as it can be paid for, and closes its card.
    fn confirm(&mut self, label: &str) {
        while self.is_playing() && self.shows(label) {
            let before = self.game.number("levels");
            self.game.tap(label).unwrap();
            if self.game.number("levels") > before {
                self.note(&format!("tap \"{label}\""));
                break;
            }
            // A tap on a grey button only passes its two steps.
            self.waited += 2;
            self.wait(10);
        }
        self.wait(2);
        if self.shows("Close") {
            self.tap("Close");
        }
    }

    fn shows(&self, label: &str) -> bool {
        super::shows(&self.game, label)
    }

    fn run(&mut self, lines: &str) {
        self.game.play(lines).unwrap();
        self.note(lines);
    }

    fn note(&mut self, lines: &str) {
        if self.waited > 0 {
            self.script.push(format!("wait {}", std::mem::take(&mut self.waited)));
        }
        self.script.push(lines.into());
    }
}
