//! Learning a game's controls from its HUD and its bindings.

use super::Playtest;
use crate::host::Key;
use crate::math::Vec2;
use crate::ui::internals::{ControlKind, Tree};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

/// The actions of the engine's own buttons that lead away from play.
const ASIDE: [&str; 4] = ["pause", "exit", "share", "settings"];

/// All that a player could do now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Controls {
    /// The labels of the HUD's sticks, and of its buttons that are held.
    pub sticks: Vec<String>,
    pub pads: Vec<String>,
    pub buttons: Vec<Button>,
    /// A key for each bound action, and each key that the game reads by name.
    pub keys: Vec<Key>,
    /// For each bound axis: right, up, left and down.
    pub crosses: Vec<[Key; 4]>,
    pub in_menu: bool,
    pub screen: Vec2,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Button {
    /// `None` where a script could not name it, as when two have one label.
    pub label: Option<String>,
    pub action: String,
    pub at: Vec2,
}

impl Button {
    pub fn leads_away(&self) -> bool {
        ASIDE.contains(&self.action.as_str())
    }
}

impl Playtest {
    pub(super) fn controls(&mut self) -> Controls {
        let screen = self.instance.view.screen.size;
        let mut controls = Controls { screen, ..Controls::default() };
        let mut worked_by_hud = Vec::new();
        if let Some(tree) = self.instance.view.pieces.get::<RefCell<Tree>>() {
            let tree = tree.borrow();
            let all = tree.controls();
            controls.in_menu = tree.in_menu();
            for control in &all {
                let is_unique = all.iter().filter(|it| it.label == control.label).count() == 1;
                let fits_a_line =
                    !control.label.is_empty() && !control.label.contains(['\n', '\r']);
                let label = (is_unique && fits_a_line).then(|| control.label.clone());
                let (action, at) = (control.action.to_owned(), control.rect.center().round());
                match (control.kind, label) {
                    (ControlKind::Stick, Some(label)) => controls.sticks.push(label),
                    (ControlKind::Pad, Some(label)) => controls.pads.push(label),
                    (_, label) => controls.buttons.push(Button { label, action, at }),
                }
                worked_by_hud.push(control.action.to_owned());
            }
        }
        if let Some(cx) = self.instance.world() {
            let is_new = |name: &str| {
                !ASIDE.contains(&name) && !worked_by_hud.iter().any(|known| known == name)
            };
            (controls.keys, controls.crosses) = cx.input.useful_keys(is_new);
        }
        controls
    }

    /// What `check` fails on: the engine's warnings, and HUD elements that are off screen.
    pub(super) fn faults(&self) -> Vec<String> {
        // Those about files are the same whatever is played.
        let warnings = &self.warnings()[self.folder.warnings.len()..];
        let mut faults: Vec<String> =
            warnings.iter().map(|warning| format!("the engine warned: {warning}")).collect();
        let screen = self.instance.view.screen.size;
        let tree = self.instance.view.pieces.get::<RefCell<Tree>>();
        for (label, rect) in tree.map(|tree| tree.borrow().off_screen()).unwrap_or_default() {
            let (min, max) = (rect.min.round(), rect.max.round());
            faults.push(format!(
                "a HUD element is off screen: {label:?} runs from {}, {} to {}, {} on a screen of {}x{}",
                min.x, min.y, max.x, max.y, screen.x, screen.y
            ));
        }
        faults
    }
}
