//! Random input that is shaped like a player's: controls are held for a while, and change one at a time.

use super::controls::{Button, Controls};
use super::script::Command;
use crate::host::{Key, PointerPhase};
use crate::math::{Random, Vec2, vec2};

/// Steps that a move lasts. Each is as likely as the next.
const LENGTHS: [u32; 12] = [2, 3, 5, 7, 9, 12, 12, 16, 20, 24, 32, 48];
/// Steps left for the game to answer a tap.
const PAUSES: [u32; 6] = [2, 6, 12, 24, 45, 90];
/// The chance that a move changes a stick, and that it presses or releases a button.
const TURN: f32 = 0.35;
const PRESS: f32 = 0.4;

/// How a game is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    /// With sticks, held buttons and keys.
    Controls,
    /// With taps and drags, anywhere on the screen.
    Touch,
}

/// What is being held.
#[derive(Clone, Default)]
pub(super) struct Hands {
    /// Each with its angle in degrees.
    sticks: Vec<(String, u32)>,
    pads: Vec<String>,
    keys: Vec<Key>,
}

impl Controls {
    pub fn can_be_held(&self) -> bool {
        self.sticks.len() + self.pads.len() + self.keys.len() + self.crosses.len() > 0
    }
}

impl Hands {
    /// What is still held after these commands.
    pub fn after(commands: &[Command]) -> Self {
        let mut hands = Self::default();
        for command in commands {
            match command {
                Command::Key(key, down) => hands.set_key(*key, *down, &mut Vec::new()),
                Command::Hold(label, down) => {
                    hands.pads.retain(|pad| pad != label);
                    hands.pads.extend(down.then(|| label.clone()));
                }
                Command::Stick { label: Some(label), degrees, tilt } => {
                    hands.sticks.retain(|(stick, _)| stick != label);
                    hands.sticks.extend((*tilt > 0.0).then(|| (label.clone(), *degrees as u32)));
                }
                _ => {}
            }
        }
        hands
    }

    /// The commands of one move, which always lets some time pass. `strays` allows pausing and the settings.
    pub fn next_move(
        &mut self,
        controls: &Controls,
        style: Style,
        strays: bool,
        random: &mut Random,
    ) -> Vec<Command> {
        let mut commands = Vec::new();
        let buttons: Vec<&Button> =
            controls.buttons.iter().filter(|button| strays || !button.leads_away()).collect();
        let holds = style == Style::Controls && controls.can_be_held();
        let taps_button = match (controls.in_menu, holds) {
            (true, _) => 0.75,
            (false, true) => 0.06,
            (false, false) => 0.35,
        };
        let button = random.pick(&buttons).filter(|_| random.chance(taps_button));
        // A control that a dialog has covered has let go of its finger.
        let nothing = Controls::default();
        self.keep_to(if holds { controls } else { &nothing }, &mut commands);
        let lengths = match button {
            Some(Button { label: Some(label), .. }) => {
                commands.push(Command::Tap(label.clone()));
                &PAUSES[..4]
            }
            Some(button) => {
                commands.extend(tap_at(button.at));
                &PAUSES[..4]
            }
            None if holds => {
                self.change(controls, random, &mut commands);
                &LENGTHS
            }
            None => {
                commands.extend(gesture(controls.screen, random));
                &PAUSES[..]
            }
        };
        commands.push(Command::Wait(lengths[random.range(0..lengths.len())]));
        commands
    }

    /// Lets go of all that is not among these controls.
    pub fn keep_to(&mut self, controls: &Controls, commands: &mut Vec<Command>) {
        for (label, _) in self.sticks.extract_if(.., |(it, _)| !controls.sticks.contains(it)) {
            commands.push(Command::Stick { label: Some(label), degrees: 0.0, tilt: 0.0 });
        }
        for label in self.pads.extract_if(.., |pad| !controls.pads.contains(pad)) {
            commands.push(Command::Hold(label, false));
        }
        let is_known = |key: &Key| {
            controls.keys.contains(key) || controls.crosses.as_flattened().contains(key)
        };
        for key in self.keys.extract_if(.., |key| !is_known(key)) {
            commands.push(Command::Key(key, false));
        }
    }

    fn change(&mut self, controls: &Controls, random: &mut Random, commands: &mut Vec<Command>) {
        for label in &controls.sticks {
            let held = self.sticks.iter().position(|(it, _)| it == label);
            if !random.chance(if held.is_some() { TURN } else { 0.7 }) {
                continue;
            }
            let before = held.map(|index| self.sticks.remove(index).1);
            let angle = next_angle(before, random);
            self.sticks.extend(angle.map(|angle| (label.clone(), angle)));
            if angle != before {
                let (degrees, tilt) = angle.map_or((0.0, 0.0), |angle| (angle as f32, 1.0));
                commands.push(Command::Stick { label: Some(label.clone()), degrees, tilt });
            }
        }
        for cross in &controls.crosses {
            if random.chance(0.5) {
                // One of four ways, one of the four between them, or none.
                let (way, width) =
                    (random.range(0..4_usize), [0, 1, 1, 1, 2][random.range(0..5_usize)]);
                for turn in 0..4 {
                    let key = cross[(way + turn) % 4];
                    // A game that counts presses needs a fresh one.
                    self.set_key(key, false, commands);
                    self.set_key(key, turn < width, commands);
                }
            }
        }
        // With many buttons, fewer of them are down at once.
        let count = (controls.pads.len() + controls.keys.len()) as f32;
        let press = PRESS.min(1.0 / count);
        for label in &controls.pads {
            let held = self.pads.iter().position(|pad| pad == label);
            if random.chance(if held.is_some() { 0.55 } else { press }) {
                let down = held.is_none() || random.chance(0.35);
                self.pads.retain(|pad| pad != label);
                self.pads.extend(down.then(|| label.clone()));
                commands.push(Command::Hold(label.clone(), down));
            }
        }
        for &key in &controls.keys {
            let held = self.keys.contains(&key);
            if random.chance(if held { 0.65 } else { press }) {
                self.set_key(key, false, commands);
                self.set_key(key, !held || random.chance(0.3), commands);
            }
        }
    }

    fn set_key(&mut self, key: Key, down: bool, commands: &mut Vec<Command>) {
        if self.keys.contains(&key) != down {
            self.keys.retain(|held| *held != key);
            self.keys.extend(down.then_some(key));
            commands.push(Command::Key(key, down));
        }
    }
}

/// `None` lets go. Straight ways are the likeliest, since in many games only they give full speed.
fn next_angle(before: Option<u32>, random: &mut Random) -> Option<u32> {
    match (random.range(0..10_u32), before) {
        (0, _) => None,
        (1 | 2, Some(before)) => Some((before + 320 + random.range(0..17_u32) * 5) % 360),
        (1..=4, _) => Some(random.range(0..72_u32) * 5),
        (5 | 6, _) => Some(random.range(0..2_u32) * 180),
        _ => Some(random.range(0..4_u32) * 90),
    }
}

fn gesture(screen: Vec2, random: &mut Random) -> Vec<Command> {
    let from = (screen * vec2(random.unit(), random.unit())).floor();
    if random.chance(0.4) {
        return tap_at(from).into();
    }
    let straight = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][random.range(0..4_usize)];
    let way = if random.chance(0.35) { straight } else { random.direction_2d() };
    let to = (from + way * random.range(30.0_f32..220.0)).clamp(Vec2::ZERO, screen).round();
    vec![Command::Drag { from, to, steps: random.range(2..8_u32) }]
}

fn tap_at(at: Vec2) -> [Command; 3] {
    let touch = |phase| Command::Touch(1, phase, at);
    [touch(PointerPhase::Down), Command::Wait(1), touch(PointerPhase::Up)]
}
