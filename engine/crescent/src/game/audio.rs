use super::Piece;
use super::{Context, STEP};
use crate::audio::Audio;
use crate::host::{AudioEvent, Event, Request, Signal};
use crate::scene::Scene;

impl Context {
    /// The mixer. No sound device is opened until something plays.
    #[inline]
    pub fn audio(&mut self) -> &mut Audio {
        self.piece(install)
    }
}

fn install(cx: &mut Context) -> Audio {
    cx.outbox.send(Request::Connect(&Audio::DRIVER));
    cx.hooks.begin_step.set(Piece::Audio, |cx| {
        let audio = cx.audio();
        audio.advance(STEP);
        audio.clips().release_unloaded();
    });
    cx.hooks.signal.set(Piece::Audio, |cx, signal| {
        if let Signal::Group { .. } = signal {
            cx.audio().clips().preload();
        }
    });
    cx.hooks.event.set(Piece::Audio, |cx, event, _| {
        if let Event::Audio(AudioEvent::Failed { clip, cause }) = event
            && let Some(audio) = cx.pieces.get::<Audio>()
        {
            audio.report_failure(*clip, cause);
        }
    });
    cx.hooks.commit.set(Piece::Audio, commit);
    cx.hooks.clear_level.set(Piece::Audio, |cx| cx.audio().clear());
    Audio::new(cx.assets.share(), cx.outbox.clone(), &cx.launch)
}

/// `cx.scene()` here would link the 3D renderer into a 2D game.
fn commit(cx: &mut Context) {
    // A voice that ends before the platform has heard of it costs nothing.
    if cx.is_hurrying && !cx.steps().is_multiple_of(600) {
        return;
    }
    let (active, paused) = (cx.shell.active && !cx.host.is_in_ad(), cx.is_paused());
    let muted = cx.host.silences();
    match cx.pieces.pair::<Audio, Scene>() {
        Some((audio, scene)) => audio.commit(Some(scene), active, paused, muted),
        None => cx.audio().commit(None, active, paused, muted),
    }
}
