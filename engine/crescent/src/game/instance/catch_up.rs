//! Bringing a new instance to a moment of an earlier one, whose code or assets may have been different.
//!
//! No hash is compared, since nearly every edit changes it. The instance records what it repeats, so its
//! recording is one of the game as it is now.

use super::Instance;
use crate::collections::Map;
use crate::game::recording::{History, Moment};
use crate::game::session::Session;
use crate::host::{Date, DeviceSignal, Event, Request, Screen, ShellSignal, Signal};
use crate::ui::internals::Tree;
use std::cell::RefCell;

/// A frame takes up to five steps, so the HUD that sent an action may have been drawn this many moments earlier.
const HUD_LAG: usize = 5;

pub(crate) struct CatchUp {
    moments: Vec<Moment>,
    /// The place of the next moment, and the steps before it.
    next: usize,
    steps: u64,
    /// Whether the game has changed since the moments were played.
    is_edited: bool,
    /// Drawing costs more than stepping, so otherwise the game draws only when its HUD must be looked at.
    pub draws_each_moment: bool,
    /// For each action, the moment at which the HUD last had it.
    offered: Map<String, usize>,
    present: Present,
}

/// What the platform has said meanwhile, which the game hears once it has caught up.
struct Present {
    screen: Screen,
    date: Date,
    shell_active: bool,
    visible: bool,
    signals: Vec<Signal>,
}

/// Why the next moment was not repeated.
pub(crate) enum Obstacle {
    /// Files are on their way.
    Files,
    /// The player used a HUD element with this action, and there is none.
    MissingAction(String),
}

impl CatchUp {
    /// Gives an instance that has yet to start the seed, the screen, the date and the saves of the history.
    pub fn begin(instance: &mut Instance, history: History) -> Self {
        debug_assert!(instance.session.is_none(), "the game has started with another launch");
        let is_edited =
            !instance.recording.as_ref().is_some_and(|now| now.borrow().has_build_of(&history));
        let (launch, then) = (&mut instance.launch, history.launch);
        let present = Present {
            screen: std::mem::replace(&mut launch.screen, then.screen),
            date: std::mem::replace(&mut launch.date, then.date),
            shell_active: instance.shell_active,
            visible: instance.visible,
            signals: std::mem::take(&mut instance.view.signals),
        };
        launch.seed = then.seed;
        launch.active = then.active;
        launch.stored = then.stored;
        Self {
            moments: history.moments,
            next: 0,
            steps: 0,
            is_edited,
            draws_each_moment: false,
            offered: Map::new(),
            present,
        }
    }

    /// Whether every moment up to the step after this one has been repeated.
    pub fn has_reached(&self, step: u64) -> bool {
        match self.moments.get(self.next) {
            Some(Moment::Step(_)) => self.steps >= step,
            Some(Moment::Shell(_)) => false,
            None => true,
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.next == self.moments.len()
    }

    /// Keeps an event for later or drops it, unless it is one that the instance may have at once.
    pub fn admit(&mut self, event: Event) -> Option<Event> {
        let present = &mut self.present;
        match event {
            Event::Asset { .. } | Event::ReducedMotion(_) => return Some(event),
            Event::Screen(screen) => present.screen = screen,
            Event::Date(date) => present.date = date,
            Event::Active(active) => present.shell_active = active,
            Event::Visible(visible) => present.visible = visible,
            Event::Shell(signal) => present.signals.push(Signal::Shell(signal)),
            _ => {}
        }
        None
    }

    /// Repeats the next moment. `adjust` has the last word on a step's signals.
    pub fn repeat_next(
        &mut self,
        instance: &mut Instance,
        adjust: impl FnOnce(&mut Vec<Signal>),
    ) -> Result<(), Obstacle> {
        if self.draws_each_moment {
            self.look_at_hud(instance);
        }
        if self.is_edited {
            self.check_hud(instance)?;
        }
        instance.view.signals.clear();
        match &self.moments[self.next] {
            Moment::Shell(change) => instance.shell_changed(*change),
            Moment::Step(recorded) => {
                let mut signals = self.with_groups_in(instance, recorded)?;
                adjust(&mut signals);
                instance.repeat_step(signals);
                self.steps += 1;
            }
        }
        self.next += 1;
        Ok(())
    }

    /// Draws the moment that has been reached, on the screen as it is now.
    pub fn draw(&self, instance: &mut Instance) {
        if let Some(session) = &mut instance.session {
            crate::game::toasts::forget(&mut instance.view, &mut session.cx);
        }
        instance.view.screen = self.present.screen;
        instance.draw(0.0, 1.0);
    }

    /// Gives the game back to the player, who holds nothing that the history held.
    pub fn end(self, instance: &mut Instance) {
        let Present { screen, date, shell_active, visible, signals } = self.present;
        instance.view.signals.push(Signal::ReleaseAll);
        if let Some(Session { cx, .. }) = &instance.session {
            let (input, signals) = (cx.input(), &mut instance.view.signals);
            if input.is_pointer_locked() {
                signals.push(Signal::Device(DeviceSignal::PointerLocked(false)));
            }
            if input.is_full_screen() {
                signals.push(Signal::Device(DeviceSignal::FullScreen(false)));
            }
        }
        if instance.awaits_ad() {
            instance.view.signals.push(AD_SKIPPED);
        }
        instance.view.signals.extend(signals);
        instance.view.screen = screen;
        instance.event(Event::Screen(screen));
        instance.event(Event::Date(date));
        instance.set_presence(shell_active, visible);
    }

    /// Fails when the next moment presses something that the HUD does not have.
    fn check_hud(&mut self, instance: &mut Instance) -> Result<(), Obstacle> {
        let coming = self.moments.get(self.next + HUD_LAG);
        let is_press_coming = coming.is_some_and(|moment| actions_of(moment).next().is_some());
        if is_press_coming || self.missing_action().is_some() {
            self.look_at_hud(instance);
        }
        match self.missing_action() {
            Some(action) => Err(Obstacle::MissingAction(action.to_owned())),
            None => Ok(()),
        }
    }

    fn missing_action(&self) -> Option<&str> {
        let is_offered =
            |action| self.offered.get(action).is_some_and(|seen| seen + HUD_LAG >= self.next);
        actions_of(&self.moments[self.next]).find(|action| !is_offered(*action))
    }

    fn look_at_hud(&mut self, instance: &mut Instance) {
        instance.view.screen = instance.launch.screen;
        // When no time passes, an element that is no longer declared goes at once.
        instance.draw(0.0, 1.0);
        if let Some(tree) = instance.view.pieces.get::<RefCell<Tree>>() {
            for action in tree.borrow().actions() {
                self.offered.insert(action.to_owned(), self.next);
            }
        }
    }

    /// A step's signals, with news of just those load groups that the game is waiting for. One arrives in the
    /// step in which it did, or at once if it never did.
    fn with_groups_in(
        &self,
        instance: &Instance,
        recorded: &[Signal],
    ) -> Result<Vec<Signal>, Obstacle> {
        let loading = instance.assets.loading_groups();
        let mut signals = recorded.to_vec();
        signals.retain(|signal| match signal {
            Signal::Group { name, .. } => loading.contains(name),
            _ => true,
        });
        for group in loading {
            let is_its_news =
                |signal: &Signal| matches!(signal, Signal::Group { name, .. } if *name == group);
            let mut to_come = self.moments[self.next..].iter().flat_map(Moment::signals);
            let place = signals.iter().position(is_its_news);
            if place.is_none() && to_come.any(is_its_news) {
                continue;
            }
            let outcome = instance.assets.outcome(Some(&group)).ok_or(Obstacle::Files)?;
            let failure = outcome.err().map(|error| error.to_string());
            match place.map(|place| &mut signals[place]) {
                Some(Signal::Group { error, .. }) => *error = error.take().or(failure),
                _ => signals.push(Signal::Group { name: group, error: failure }),
            }
        }
        Ok(signals)
    }
}

/// Ends an ad that the history has no end for.
const AD_SKIPPED: Signal = Signal::Shell(ShellSignal::AdEnded { earned: false });

/// The actions that a moment sends. Only the HUD and its controls send one by name.
fn actions_of(moment: &Moment) -> impl Iterator<Item = &str> {
    moment.signals().iter().filter_map(|signal| match signal {
        Signal::Action { name, down: true }
        | Signal::Number { name, .. }
        | Signal::Text { name, .. } => Some(&**name).filter(|name| !name.is_empty()),
        _ => None,
    })
}

impl Instance {
    fn repeat_step(&mut self, mut signals: Vec<Signal>) {
        let mut awaits_ad = self.awaits_ad();
        for signal in &signals {
            match signal {
                Signal::Screen(screen) => self.launch.screen = *screen,
                Signal::Date(date) => self.launch.date = *date,
                Signal::Shell(ShellSignal::AdEnded { .. }) => awaits_ad = false,
                _ => {}
            }
        }
        if awaits_ad {
            signals.push(AD_SKIPPED);
        }
        if let Some(cx) = self.world() {
            cx.hooks.before_step.in_order().for_each(|hook| hook(cx, &mut signals));
        }
        self.step_with(&signals);
    }

    /// What the device had stored when the instance was made, until a [`CatchUp`] begins.
    pub fn stored(&self) -> &Map<String, Vec<u8>> {
        &self.launch.stored
    }

    /// Asks something of the platform on the game's behalf.
    pub fn ask(&self, request: Request) {
        self.outbox.send(request);
    }
}
