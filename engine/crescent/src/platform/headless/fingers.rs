//! A playtest's fingers on the HUD and its controls.

use super::{HudElement, Playtest};
use crate::controls::Joystick;
use crate::error::{Error, Result};
use crate::host::PointerPhase;
use crate::math::Vec2;

/// The finger that taps and drags. It is clear of the small ids that scripts give theirs, and those that hold follow it.
const FINGER: u32 = 1 << 30;

/// A finger that rests on a control, or has done.
pub(super) struct Grip {
    label: String,
    /// `None` once it is lifted.
    at: Option<Vec2>,
}

impl Playtest {
    /// Touches the middle of the HUD element with this label, a button if there is one. It takes two
    /// steps: one down, one up. Whatever lies on top gets the touch, as it would from a player. The label may be
    /// given before or after translation.
    pub fn tap(&mut self, label: &str) -> Result {
        let at = self.reachable(label)?.rect.center();
        for phase in [PointerPhase::Down, PointerPhase::Up] {
            self.touch(FINGER, phase, at);
            self.wait(1);
        }
        Ok(())
    }

    /// Puts a finger on the HUD element with this label, and leaves it there until [`Playtest::release`]. A
    /// finger that is there already presses afresh.
    pub(super) fn hold(&mut self, label: &str) -> Result {
        let at = self.reachable(label)?.rect.center();
        self.grip(label, at, at);
        Ok(())
    }

    /// Lifts the finger that [`Playtest::hold`] put on this element.
    pub(super) fn release(&mut self, label: &str) -> Result {
        match self.lift(label) {
            true => Ok(()),
            false => Err(Error::new(format!("no finger is on {label:?}; `hold` it first"))),
        }
    }

    /// Holds one of the HUD's sticks at a tilt, which is at most 1 long with Y up. Zero lets go. With no label
    /// it is the HUD's first stick, or a gamepad's left one where the HUD has none.
    pub(super) fn stick(&mut self, label: Option<&str>, tilt: Vec2) -> Result {
        let tilt = tilt.clamp_length_max(1.0);
        // A dialog may have covered the stick since it was taken.
        let name = label.unwrap_or_default();
        self.lift(name);
        let stick = match label {
            Some(_) if tilt == Vec2::ZERO => return Ok(()),
            Some(label) => Some(self.reachable(label)?),
            None => self.hud().into_iter().find(|element| element.role == "joystick"),
        };
        match stick {
            Some(HudElement { role: "joystick", rect, .. }) if tilt != Vec2::ZERO => {
                self.check_touchable()?;
                self.grip(name, rect.center(), rect.center() + Joystick::pull(tilt, rect));
            }
            Some(HudElement { role: "joystick", .. }) => {}
            Some(HudElement { role, .. }) => {
                return Err(Error::new(format!("{name:?} is a {role}, not a stick; `hold` it")));
            }
            None => self.pad_sticks(tilt, Vec2::ZERO),
        }
        Ok(())
    }

    /// Moves a finger evenly from one place to another in this many steps. Putting it down and lifting it take
    /// one more each.
    pub(super) fn drag(&mut self, from: Vec2, to: Vec2, steps: u32) -> Result {
        self.check_touchable()?;
        let steps = steps.max(1);
        let moves =
            (1..=steps).map(|step| (PointerPhase::Move, from.lerp(to, step as f32 / steps as f32)));
        let down = [(PointerPhase::Down, from)].into_iter();
        for (phase, at) in down.chain(moves).chain([(PointerPhase::Up, to)]) {
            self.touch(FINGER, phase, at);
            self.wait(1);
        }
        Ok(())
    }

    /// The element that a script means by this label.
    pub(super) fn labelled(&self, label: &str) -> Option<HudElement> {
        let language = self.instance.shown_language();
        let named = |it: &HudElement| it.label == label || it.label == language.text(label);
        let is_control = |it: &HudElement| (it.role == "button", it.role == "joystick");
        self.hud().into_iter().filter(named).max_by_key(is_control)
    }

    pub(super) fn lacks_label(&self, label: &str) -> String {
        let labels: Vec<String> = self.hud().iter().map(|it| format!("{:?}", it.label)).collect();
        let labels = if labels.is_empty() { "nothing".into() } else { labels.join(", ") };
        format!("nothing on screen is labelled {label:?}; on screen: {labels}")
    }

    fn reachable(&self, label: &str) -> Result<HudElement> {
        self.check_touchable()?;
        self.labelled(label).ok_or_else(|| Error::new(self.lacks_label(label)))
    }

    fn check_touchable(&self) -> Result {
        if self.is_running() && !self.instance.is_active() {
            return Err(Error::new(
                "the game is inactive, so it gets no touch; `active true` first",
            ));
        }
        if self.instance.awaits_ad() {
            return Err(Error::new(
                "an ad is showing, so the game gets no touch; `ad watched` or `ad skipped` first",
            ));
        }
        Ok(())
    }

    fn grip(&mut self, label: &str, from: Vec2, to: Vec2) {
        self.lift(label);
        let index = self.grips.iter().position(|grip| grip.label == label).unwrap_or_else(|| {
            self.grips.push(Grip { label: label.into(), at: None });
            self.grips.len() - 1
        });
        self.grips[index].at = Some(to);
        self.touch(finger_of(index), PointerPhase::Down, from);
        if to != from {
            self.touch(finger_of(index), PointerPhase::Move, to);
        }
    }

    /// False when no finger was there.
    fn lift(&mut self, label: &str) -> bool {
        let index = self.grips.iter().position(|grip| grip.label == label);
        let lifted = index.and_then(|index| Some((index, self.grips[index].at.take()?)));
        let Some((index, at)) = lifted else { return false };
        self.touch(finger_of(index), PointerPhase::Up, at);
        true
    }
}

fn finger_of(grip: usize) -> u32 {
    FINGER + 1 + grip as u32
}
