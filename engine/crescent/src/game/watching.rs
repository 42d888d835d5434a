//! Watching another's run, in a second copy of the game. The player's own waits meanwhile, just as it was.

use super::runs::start_run;
use super::session::Session;
use super::{Context, Frame, Instance, Piece};
use crate::assets::GroupState;
use crate::audio::{Audio, Desk};
use crate::canvas::Icon;
use crate::host::{DeviceSignal, PointerPhase, Signal};
use crate::net::queue_signal;
use crate::net::runs::{Move, Playback, RunState};
use crate::ui::Dock;

/// Steps for which a run's end plays out.
const AFTERMATH: u32 = 90;

struct Watching {
    own: Session,
    desk: Option<Desk>,
    run: Playback,
    name: String,
    /// What has come meanwhile that the player's own game must hear.
    missed: Vec<Signal>,
    steps_left: u32,
}

/// Loads the groups that a run uses, if one is waiting to be played again. False while they are on their way.
pub(super) fn has_its_files(cx: &Context) -> bool {
    let Some(run) = cx.pieces.get::<RunState>().and_then(RunState::to_replay) else { return true };
    let mut are_in = true;
    let mut load = |_, signals: &[Signal]| {
        for signal in signals {
            if let Signal::Group { name, .. } = signal {
                if cx.assets.group(name) == GroupState::Unloaded {
                    cx.assets.load_group(name);
                }
                are_in &= cx.assets.group(name) != GroupState::Loading;
            }
        }
    };
    if !cx.assets.catalog().groups.is_empty() {
        load(0, &run.heading.held);
        run.clone().survey(load);
    }
    are_in
}

pub(super) fn begin(instance: &mut Instance, run: Playback, name: String) {
    instance.replace_world(|mut own| {
        let old = &mut own.cx;
        let mut cx =
            Context::for_replay(&run.heading, &old.assets, &old.outbox, &old.launch.language);
        cx.host.is_silenced = old.host.is_muted();
        // Lent before `start`, and by a game that has made no sound yet too, since there is only one mixer.
        let desk = old.pieces.get_mut::<Audio>().map(Audio::lend);
        cx.take_piece::<Audio>(old, Piece::Audio);
        // The game has started once with these files, and the backend has started this run.
        let mut session = start_run(own.start, cx, &run.heading)?;
        let hooks = &mut session.cx.hooks;
        hooks.conductor = Some(step);
        hooks.interruption = Some(end);
        hooks.before_draw.set(Piece::Runs, draw_banner);
        hooks.between_steps.set(Piece::Watching, |instance| {
            let is_over =
                |cx: &mut Context| cx.pieces.get::<Watching>().is_some_and(|it| it.steps_left == 0);
            if instance.world().is_some_and(is_over) {
                end(instance);
            }
        });
        let missed = vec![Signal::ReleaseAll];
        session.cx.pieces.insert(Watching { own, desk, run, name, missed, steps_left: AFTERMATH });
        Ok(session)
    });
}

/// Takes a step of the run. The player's `signals` can only end it.
fn step(session: &mut Session, signals: &[Signal]) {
    let Some(mut watching) = session.cx.pieces.take::<Watching>() else { return };
    for signal in signals {
        match signal {
            Signal::Action { down: true, .. }
            | Signal::Key { down: true, .. }
            | Signal::Device(DeviceSignal::PadButton { down: true, .. })
            | Signal::Exit => watching.steps_left = 0,
            Signal::Pointer(pointer) if pointer.phase == PointerPhase::Up => {
                watching.steps_left = 0
            }
            Signal::Net(news) => queue_signal(&mut watching.missed, news),
            Signal::Screen(_) | Signal::Date(_) | Signal::LaunchLink(_) => {
                watching.missed.push(signal.clone())
            }
            Signal::Group { .. } | Signal::Shell(_) => watching.missed.push(signal.clone()),
            _ => {}
        }
    }
    // A pause is played through quickly.
    for _ in 0..600 {
        match watching.run.advance() {
            Some(Move::Step) => session.step(&watching.run.signals),
            Some(Move::Shell(change)) => {
                session.shell_changed(change);
                continue;
            }
            Some(Move::End) | None => {
                watching.steps_left = watching.steps_left.saturating_sub(1);
                session.step(&[]);
                break;
            }
        }
        if !session.cx.is_paused() {
            break;
        }
    }
    if std::mem::take(&mut session.cx.shell.exiting) {
        watching.steps_left = 0;
    }
    session.cx.pieces.insert(watching);
}

fn end(instance: &mut Instance) {
    let Some(watching) = instance.world().and_then(|cx| cx.pieces.take::<Watching>()) else {
        return;
    };
    let Watching { mut own, desk, mut missed, .. } = watching;
    instance.replace_world(|mut watched| {
        own.cx.take_piece::<Audio>(&mut watched.cx, Piece::Audio);
        match (own.cx.pieces.get_mut::<Audio>(), desk) {
            (Some(audio), Some(desk)) => audio.take_back(desk),
            (Some(audio), None) => {
                audio.hand_over();
                audio.stop_music(0.0);
            }
            (None, _) => {}
        }
        Ok(own)
    });
    missed.append(&mut instance.view.signals);
    instance.view.signals = missed;
}

fn draw_banner(frame: &mut Frame) {
    let Some(watching) = frame.cx.pieces.get::<Watching>() else { return };
    let row = frame.hud().dock(Dock::Bottom).card().padding(8.0).row().gap(10.0);
    row.icon(Icon::Visibility).size(24.0);
    row.verbatim(&watching.name).size(18.0);
    row.icon_button(Icon::Close, "Stop watching", "stop-watching");
}
