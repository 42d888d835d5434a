//! A started game: the step order, and drawing.

use super::hooks::{Hooks, Piece, System, priority};
use super::render_hooks::RenderHooks;
use super::{Context, Frame, Game, Start, View};
use crate::error::Result;
use crate::host::{FrameTime, Signal};
use crate::scene::Viewpoint;
use crate::shell::ShellChange;

pub(crate) struct Session {
    pub start: Start,
    game: Box<dyn Game>,
    pub cx: Context,
    systems: Vec<System>,
    render_hooks: RenderHooks,
}

/// Is told when a game begins its part of a frame, and when it has ended it.
pub(super) trait Watch {
    fn begin(&mut self, _frame: &Frame) {}

    fn end(&mut self, _frame: &Frame) {}
}

/// Nobody is recording.
#[cfg(not(records))]
impl Watch for () {}

impl Session {
    pub fn start(start: Start, mut cx: Context) -> Result<Self> {
        let step = System {
            id: None,
            priority: priority::GAME,
            owner: Piece::Game,
            while_paused: true,
            run: Box::new(|game, cx| game.step(cx)),
        };
        let game = start(&mut cx)?;
        let first = if cx.shell.active { ShellChange::Active } else { ShellChange::Inactive };
        let mut session =
            Self { start, game, cx, systems: vec![step], render_hooks: RenderHooks::default() };
        session.shell_changed(first);
        Ok(session)
    }

    pub fn step(&mut self, signals: &[Signal]) {
        let cx = &mut self.cx;
        cx.begin_step(signals);
        for system in cx.hooks.new_systems.drain(..) {
            let rank = |system: &System| (system.priority, system.owner);
            let place = self.systems.partition_point(|known| rank(known) <= rank(&system));
            self.systems.insert(place, system);
        }
        // A pause begins and ends between steps, so that no step is half taken.
        let paused = cx.is_paused();
        for system in self.systems.iter_mut().filter(|system| system.while_paused || !paused) {
            if !system.is_removed(&cx.hooks.roster) {
                (system.run)(&mut *self.game, cx);
            }
        }
        self.commit();
        self.cx.input.end_step();
        self.cx.host.end_step();
    }

    pub fn shell_changed(&mut self, change: ShellChange) {
        let cx = &mut self.cx;
        cx.shell.active = change == ShellChange::Active;
        cx.shell.untaped_change = Some(change);
        self.game.shell_changed(cx, change);
        self.commit();
    }

    /// Follows all game code that is given the context.
    pub fn commit(&mut self) {
        self.cx.commit();
        let Hooks { new_systems, new_render_hooks, roster, .. } = &mut self.cx.hooks;
        self.render_hooks.append(new_render_hooks);
        if std::mem::take(&mut roster.has_leavers) {
            for systems in [&mut self.systems, new_systems] {
                systems.retain(|system| !system.is_removed(roster));
            }
            self.render_hooks.before.retain(|(id, _)| roster.runs(*id));
            self.render_hooks.after.retain(|(id, _)| roster.runs(*id));
        }
    }

    pub(super) fn draw(
        &mut self,
        view: &mut View,
        viewpoint: &Viewpoint,
        time: FrameTime,
        mut watch: impl Watch,
    ) {
        viewpoint.begin_frame();
        let frame = &mut Frame { cx: &self.cx, view, viewpoint, time };
        frame.run_hooks(self.cx.hooks.before_draw);
        frame.run_hooks(frame.view.hooks.begin);
        watch.begin(frame);
        for (_, hook) in &mut self.render_hooks.before {
            hook(&*self.game, frame);
        }
        self.game.draw(frame);
        // What such a hook learns may be shown, and is never the same twice.
        if !self.render_hooks.after.is_empty() {
            frame.view.witness.look_away();
        }
        watch.end(frame);
        frame.run_hooks(frame.view.hooks.end);
    }

    #[cfg(draws)]
    pub fn rendered(&mut self, report: super::RenderReport) {
        for (_, hook) in &mut self.render_hooks.after {
            hook(&*self.game, report);
        }
    }
}
