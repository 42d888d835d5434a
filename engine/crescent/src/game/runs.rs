//! Joins runs to the loop: it tapes their input, and starts the game afresh for each.

use super::net::link;
use super::session::Session;
use super::{Context, Instance, Piece, Start};
use crate::assets::{Assets, GroupState};
use crate::error::Result;
use crate::host::{Launch, NetSignal, Outbox, Signal};
use crate::net::runs::{Heading, Next, RunState, Tape, tape};
use crate::net::{Leaderboards, Link, LocalPlayer, Runs};
use crate::shell::{Host, ShellChange};

impl Context {
    /// Rounds that the backend replays, with their ghosts, challenges and daily seeds.
    pub fn runs(&mut self) -> Runs<'_> {
        self.piece(install);
        self.leaderboards();
        let (state, boards) = self.pieces.pair().expect("both are installed");
        Runs { state, boards }
    }

    pub(super) fn run_state(&mut self) -> &mut RunState {
        self.piece(install)
    }

    /// A world for a run whose input comes from a tape. It has no saves, and reaches no backend and no host.
    pub(super) fn for_replay(
        heading: &Heading,
        assets: &Assets,
        outbox: &Outbox,
        language: &str,
    ) -> Self {
        let launch = Launch {
            language: language.into(),
            ..Launch::new(heading.seed, heading.screen, heading.date)
        };
        let nowhere = Outbox::default();
        let silent_link = Link::new(&launch, nowhere.clone());
        let mut cx = Self::new(launch, assets.fork(), outbox.clone());
        cx.host = Host::for_replay(nowhere);
        link(&mut cx);
        *cx.pieces.get_mut().expect("it was just installed") = silent_link;
        cx.run_state().enter(heading, false);
        cx
    }
}

/// Starts a game for a run. The player's device, a watcher's and the backend all begin with this.
pub(super) fn start_run(start: Start, mut cx: Context, heading: &Heading) -> Result<Session> {
    let is_input = |signal: &&Signal| matches!(signal, Signal::Key { .. } | Signal::Device(_));
    heading.held.iter().filter(|signal| !is_input(signal)).for_each(|signal| cx.apply(signal));
    let mut session = Session::start(start, cx)?;
    // After `start`, which binds the keys. They are down, but were not pressed in this run.
    let cx = &mut session.cx;
    heading.held.iter().filter(is_input).for_each(|signal| cx.apply(signal));
    cx.input.end_step();
    cx.shell.untaped_change = None;
    Ok(session)
}

fn install(cx: &mut Context) -> RunState {
    cx.leaderboards();
    cx.hooks.before_step.set(Piece::Runs, |cx, signals| {
        if cx.pieces.get::<RunState>().is_some_and(|state| state.tape.is_some()) {
            signals.iter_mut().for_each(tape::round);
        }
    });
    cx.hooks.signal.set(Piece::Runs, hear);
    cx.hooks.begin_step.set(Piece::Runs, |cx| {
        let (step, now) = (cx.lifetime_steps(), cx.date().unix_seconds());
        let state = cx.run_state();
        state.set_clock(step, now);
        state.tape.iter_mut().for_each(Tape::step);
    });
    cx.hooks.commit.set(Piece::Runs, commit);
    cx.hooks.between_steps.set(Piece::Runs, begin_what_is_due);
    let mut state = RunState::new(link(cx), &cx.launch, cx.build_id());
    state.set_clock(cx.lifetime_steps(), cx.date().unix_seconds());
    state.follow_link(&cx.shell);
    state
}

fn hear(cx: &mut Context, signal: &Signal) {
    let Some((state, boards)) = cx.pieces.pair::<RunState, Leaderboards>() else { return };
    match (signal, &mut state.tape) {
        (Signal::Net(NetSignal::Run(news)), _) => state.receive(news, boards),
        (Signal::LaunchLink(_), _) => state.follow_link(&cx.shell),
        (_, Some(tape)) => tape.signal(signal),
        _ => {}
    }
}

fn commit(cx: &mut Context) {
    let Some((state, player)) = cx.pieces.pair::<RunState, LocalPlayer>() else { return };
    if let (Some(change), Some(tape)) = (cx.shell.untaped_change.take(), &mut state.tape) {
        tape.shell_changed(change);
        if change != ShellChange::Active {
            state.put_by();
        }
    }
    state.seal();
    if let Some((text, parameters)) = state.commit(player.name()) {
        let parameters: Vec<_> = parameters.iter().map(|(name, value)| (*name, &**value)).collect();
        cx.host.share(text, &parameters);
    }
}

fn begin_what_is_due(instance: &mut Instance) {
    let Some(cx) = instance.world().filter(|cx| cx.shell.active && !cx.host.is_in_ad()) else {
        return;
    };
    if !super::watching::has_its_files(cx) {
        return;
    }
    match cx.run_state().take_next() {
        Some(Next::Run { seed, day, setup }) => {
            let mut held = cx.input.held_signals();
            held.extend(cx.host.held_signals().map(Signal::Shell));
            let groups = cx.assets.catalog().groups.iter();
            let ready = groups.filter(|name| cx.assets.group(name) == GroupState::Ready);
            held.extend(ready.map(|name| Signal::Group { name: name.clone(), error: None }));
            let seed = seed.unwrap_or_else(|| cx.random().bits());
            let heading =
                Heading { seed, day, setup, screen: cx.screen(), date: cx.date().utc(), held };
            instance.replace_world(|old| {
                let start = old.start;
                let mut cx = old.cx.successor(heading.seed, heading.date);
                cx.run_state().enter(&heading, true);
                let mut session = start_run(start, cx, &heading)?;
                let state = session.cx.run_state();
                // One that `start` has abandoned needs none.
                state.tape =
                    (state.is_playing() || state.verdict.is_some()).then(|| Tape::new(&heading));
                Ok(session)
            });
        }
        Some(Next::Watch(run, name)) => super::watching::begin(instance, *run, name),
        Some(Next::Resume(run)) => super::resuming::begin(instance, *run),
        None => {}
    }
}
