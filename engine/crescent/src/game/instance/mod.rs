//! One run of one game, from loading to being dropped. This is all that a platform holds.

#[cfg(all(web, records))]
mod catch_up;
#[cfg(draws)]
mod display;
mod fresh_start;
#[cfg(replays)]
mod replay;
#[cfg(replays)]
mod verify;

#[cfg(all(web, records))]
pub(crate) use catch_up::{CatchUp, Obstacle};
#[cfg(replays)]
pub(crate) use verify::Verification;

#[cfg(draws)]
use super::pacing::Pacing;
#[cfg(records)]
use super::recording::{Note, Recording};
use super::session::Session;
use super::{Context, Definition, Element, Value, View};
use crate::assets::Assets;
use crate::collections::{Map, Witness};
use crate::error::Error;
use crate::host::{DeviceEvent, Event, FrameTime, Launch, Outbox, Request, ShellSignal, Signal};
#[cfg(draws)]
use crate::render::Renderer;
use crate::scene::Viewpoint;
use crate::shell::ShellChange;
use crescent_assets::Catalog;
#[cfg(records)]
use std::cell::RefCell;
use std::rc::Rc;

/// Where an instance is in its life. It never goes back: to play again, make another.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Status {
    Loading,
    Running,
    /// The player left, or the shell closed it.
    Ended,
    Failed(Error),
}

pub(crate) struct Instance {
    definition: Definition,
    status: Status,
    /// Kept up to date, so that a game that is still loading misses nothing.
    launch: Launch,
    shell_active: bool,
    visible: bool,
    assets: Assets,
    outbox: Outbox,
    session: Option<Session>,
    pub view: View,
    viewpoint: Viewpoint,
    #[cfg(draws)]
    pacing: Pacing,
    time: FrameTime,
    #[cfg(draws)]
    renderer: Option<Renderer>,
    /// The platform shares it, so that it outlasts a panic. Input is noted before the game sees it, so a
    /// step that panics is on record.
    #[cfg(records)]
    recording: Option<Rc<RefCell<Recording>>>,
    last_reports: Map<String, Value>,
}

impl Instance {
    /// Asks for the game's assets. It starts in the first frame after the last has arrived.
    pub fn new(definition: Definition, catalog: Rc<Catalog>, launch: Launch) -> Self {
        let (outbox, witness) = (Outbox::default(), Witness::default());
        Self {
            definition,
            status: Status::Loading,
            shell_active: launch.active,
            visible: true,
            assets: Assets::new(catalog, &launch.language, outbox.clone()),
            session: None,
            view: View {
                pieces: Default::default(),
                hooks: Default::default(),
                #[cfg(draws)]
                passes: Vec::new(),
                outbox: outbox.clone(),
                witness: witness.clone(),
                screen: launch.screen,
                reduced_motion: false,
                stage_shake: Default::default(),
                signals: Vec::new(),
            },
            viewpoint: Viewpoint::new(witness),
            #[cfg(draws)]
            pacing: Pacing::new(),
            time: FrameTime::default(),
            #[cfg(draws)]
            renderer: None,
            #[cfg(records)]
            recording: None,
            last_reports: Map::new(),
            launch,
            outbox,
        }
    }

    /// Records the game from its start. Call it before the first frame.
    #[cfg(records)]
    pub fn record(&mut self) -> Rc<RefCell<Recording>> {
        let recording = Rc::new(RefCell::new(Recording::new(
            self.definition,
            self.assets.catalog(),
            self.launch.clone(),
        )));
        self.recording = Some(recording.clone());
        recording
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Whether the game is on screen. While it is not, a platform need call `frame` only twice a second.
    #[cfg(draws)]
    pub fn is_active(&self) -> bool {
        self.launch.active
    }

    /// Whether the game has asked for an ad, and has yet to hear that it is over.
    pub fn awaits_ad(&self) -> bool {
        let is_end = |signal: &Signal| matches!(signal, Signal::Shell(ShellSignal::AdEnded { .. }));
        self.session.as_ref().is_some_and(|session| session.cx.host.is_in_ad())
            && !self.view.signals.iter().any(is_end)
    }

    fn takes_steps(&self) -> bool {
        self.launch.active && self.session.is_some() && !self.awaits_ad()
    }

    /// The tag of the language that the game is shown in.
    #[cfg(web)]
    pub fn language(&self) -> &str {
        self.assets.catalog().language_for(&self.launch.language)
    }

    /// What the game has reported, also after it has ended.
    pub fn reports(&self) -> &Map<String, Value> {
        self.session.as_ref().map_or(&self.last_reports, |session| &session.cx.reports)
    }

    /// A search saves the hashing of every step, which can cost as much as the step.
    #[cfg(desktop)]
    pub fn stop_recording(&mut self) {
        self.recording = None;
    }

    #[cfg(desktop)]
    pub fn shown_language(&self) -> crate::assets::Language {
        self.assets.language()
    }

    /// Lets a test reach into a running game.
    #[cfg(desktop)]
    pub fn between_steps<T>(&mut self, change: impl FnOnce(&mut Context) -> T) -> Option<T> {
        let session = self.session.as_mut()?;
        let result = change(&mut session.cx);
        session.commit();
        Some(result)
    }

    pub fn elements(&self) -> Vec<Element> {
        let mut elements = Vec::new();
        for list in self.view.hooks.elements.in_order() {
            list(&self.view, &mut elements);
        }
        elements
    }

    /// Moves the game's requests to the end of `into`. Call it after each `event` and `frame`.
    pub fn take_requests(&mut self, into: &mut Vec<Request>) {
        self.outbox.drain(into);
    }

    pub fn event(&mut self, event: Event) {
        let is_input = event.is_input();
        if is_input && !self.takes_steps() {
            return;
        }
        let mut taken = false;
        if let Some(Session { cx, .. }) = &self.session {
            for hook in cx.hooks.event.in_order() {
                hook(cx, &event, &mut self.view.signals);
            }
            let view = &mut self.view;
            taken = view.hooks.event.in_order().any(|hook| hook(view, &event) && is_input);
        }
        let signal = match event {
            _ if taken => return,
            Event::Pointer(pointer) if pointer.position.is_finite() => Signal::Pointer(pointer),
            Event::Wheel { position, delta } if position.is_finite() && delta.is_finite() => {
                Signal::Wheel { position, delta }
            }
            Event::Key { key, down } => Signal::Key { key, down },
            Event::Device(DeviceEvent::Signal(signal)) if signal.is_finite() => {
                Signal::Device(signal)
            }
            Event::FocusLost => Signal::ReleaseAll,
            Event::Screen(screen) if screen != self.launch.screen => {
                (self.launch.screen, self.view.screen) = (screen, screen);
                #[cfg(draws)]
                self.pacing.redraw_soon();
                self.view.signals.retain(|signal| !matches!(signal, Signal::Screen(_)));
                Signal::Screen(screen)
            }
            Event::Date(date) if date != self.launch.date => {
                self.launch.date = date;
                self.view.signals.retain(|signal| !matches!(signal, Signal::Date(_)));
                Signal::Date(date)
            }
            Event::LaunchLink(link) => {
                self.launch.launch_link = Some(link.clone());
                Signal::LaunchLink(link)
            }
            Event::Active(active) => return self.set_presence(active, self.visible),
            Event::Visible(visible) => return self.set_presence(self.shell_active, visible),
            Event::Closed => return self.shell_changed(ShellChange::Closed),
            Event::ReducedMotion(reduced) => return self.view.reduced_motion = reduced,
            // A game that is still loading hears it in its first step.
            Event::Shell(signal) => return self.view.signals.push(Signal::Shell(signal)),
            Event::Asset { index, data } => return self.assets.receive(index, data),
            _ => return,
        };
        if self.session.is_some() {
            self.view.signals.push(signal);
        }
    }

    /// Starts the game if its assets are in.
    pub fn try_start(&mut self) {
        let Some(loaded) =
            (self.status == Status::Loading).then(|| self.assets.outcome(None)).flatten()
        else {
            return;
        };
        #[cfg(records)]
        note(&self.recording, Note::Launch(&self.launch));
        let mut cx = Context::new(self.launch.clone(), self.assets.share(), self.outbox.clone());
        cx.sources = self.definition.origin.sources;
        match loaded.and_then(|()| Session::start(self.definition.start, cx)) {
            Ok(session) => {
                self.session = Some(session);
                self.status = Status::Running;
                self.outbox.send(Request::Ready);
                self.after_game_code();
            }
            Err(error) => {
                self.outbox.send(Request::Failed(error.to_string()));
                self.status = Status::Failed(error);
            }
        }
    }

    /// Calls the game's `draw` for a frame `dt` seconds after the last.
    pub fn draw(&mut self, dt: f32, blend: f32) {
        let Some(session) = &mut self.session else { return };
        let elapsed = self.time.elapsed + f64::from(dt);
        self.time = FrameTime { blend, dt, elapsed, world: session.cx.time_at(blend) };
        #[cfg(records)]
        let watch = self.recording.as_deref();
        #[cfg(not(records))]
        let watch = ();
        session.draw(&mut self.view, &self.viewpoint, self.time, watch);
    }

    /// Calls `draw` as if a frame were shown right on each step.
    #[cfg(desktop)]
    pub fn draw_on_step(&mut self) {
        self.draw(if self.launch.active { super::STEP } else { 0.0 }, 1.0);
    }

    fn step_with(&mut self, signals: &[Signal]) {
        let Some(session) = &mut self.session else { return };
        #[cfg(records)]
        note(&self.recording, Note::Step(signals));
        match session.cx.hooks.conductor {
            Some(step) => step(session, signals),
            None => session.step(signals),
        }
        self.after_game_code();
    }

    fn set_presence(&mut self, shell_active: bool, visible: bool) {
        self.shell_active = shell_active;
        self.visible = visible;
        let active = shell_active && visible;
        if active != self.launch.active {
            if !active {
                self.event(Event::FocusLost);
            }
            #[cfg(draws)]
            self.pacing.rest();
            self.shell_changed(if active { ShellChange::Active } else { ShellChange::Inactive });
        }
    }

    fn shell_changed(&mut self, change: ShellChange) {
        self.launch.active = change == ShellChange::Active;
        if let Some(interrupt) = self.world().and_then(|cx| cx.hooks.interruption) {
            interrupt(self);
        }
        if let Some(session) = &mut self.session {
            #[cfg(records)]
            note(&self.recording, Note::Shell(change));
            session.shell_changed(change);
            if change == ShellChange::Closed {
                session.cx.shell.exiting = false;
            }
        }
        self.after_game_code();
        if change == ShellChange::Closed {
            self.end();
        }
    }

    fn after_game_code(&mut self) {
        if let Some(cx) = self.world().filter(|cx| !cx.shell.exiting) {
            cx.hooks.between_steps.in_order().for_each(|hook| hook(self));
        }
        let Some(session) = &mut self.session else { return };
        let exiting = session.cx.shell.exiting;
        if exiting {
            session.shell_changed(ShellChange::Exit);
        }
        #[cfg(records)]
        note(&self.recording, Note::Done(&session.cx));
        if exiting {
            self.end();
            self.outbox.send(Request::Exit);
        }
    }

    /// Drops the game and all that it holds.
    fn end(&mut self) {
        if matches!(self.status, Status::Loading | Status::Running) {
            self.status = Status::Ended;
        }
        if let Some(session) = self.session.take() {
            self.last_reports = session.cx.reports;
        }
        #[cfg(draws)]
        {
            self.renderer = None;
        }
        (self.view.pieces, self.view.hooks) = Default::default();
        self.assets = Assets::new(Rc::default(), "", self.outbox.clone());
    }
}

#[cfg(records)]
fn note(recording: &Option<Rc<RefCell<Recording>>>, note: Note) {
    if let Some(recording) = recording {
        recording.borrow_mut().note(note);
    }
}
