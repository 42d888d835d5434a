//! Going on with a run that was left, by playing all its input again at once.

use super::Instance;
use super::runs::start_run;
use crate::host::{DeviceRequest, Outbox, Request, Signal};
use crate::net::runs::{Move, Playback, Tape};
use crate::shell::{Host, ShellChange};

pub(super) fn begin(instance: &mut Instance, mut run: Playback) {
    let mut news = Vec::new();
    instance.replace_world(|old| {
        let (start, heading) = (old.start, run.heading.clone());
        news.extend([
            Signal::ReleaseAll,
            Signal::Screen(old.cx.screen()),
            Signal::Date(old.cx.date()),
        ]);
        news.extend(old.cx.host.held_signals().map(Signal::Shell));
        let mut cx = old.cx.successor(heading.seed, heading.date);
        cx.launch.screen = heading.screen;
        let host = std::mem::replace(&mut cx.host, Host::for_replay(Outbox::default()));
        cx.is_hurrying = true;
        cx.run_state().enter(&heading, false);
        let mut session = start_run(start, cx, &heading)?;
        session.cx.run_state().tape = Some(Tape::new(&heading));
        loop {
            match run.advance() {
                Some(Move::Step) => session.step(&run.signals),
                Some(Move::Shell(change)) => session.shell_changed(change),
                Some(Move::End) | None => break,
            }
        }
        let cx = &mut session.cx;
        cx.host = host;
        cx.is_hurrying = false;
        cx.shell.exiting = false;
        cx.run_state().go_live();
        cx.outbox.retain(|request| !matches!(request, Request::Device(DeviceRequest::Haptic(_))));
        super::toasts::hush(cx);
        session.shell_changed(ShellChange::Active);
        Ok(session)
    });
    instance.view.signals.splice(..0, news);
}
