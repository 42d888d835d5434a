//! The development overlay, which F3 shows and hides.

use crate::canvas::TextStyle;
use crate::game::{Frame, Piece, View};
use crate::math::{Color, Rect, vec2};
use crate::render::RenderStats;
use std::time::{Duration, Instant};

/// Figures are averaged over this long, so that they can be read.
const PERIOD: Duration = Duration::from_millis(500);

struct Overlay {
    since: Instant,
    frames: u32,
    stepping: Duration,
    text: String,
    shown: bool,
}

pub(super) fn toggle(view: &mut View) {
    if let Some(overlay) = view.pieces.get_mut::<Overlay>() {
        overlay.shown = !overlay.shown;
    } else {
        view.pieces.insert(Overlay {
            since: Instant::now(),
            frames: 0,
            stepping: Duration::ZERO,
            text: String::new(),
            shown: true,
        });
        view.hooks.end.set(Piece::Overlay, draw);
    }
}

/// Counts one frame, whose steps took `stepping`.
pub(super) fn count(view: &mut View, stepping: Duration, stats: RenderStats) {
    let Some(overlay) = view.pieces.get_mut::<Overlay>() else { return };
    overlay.frames += 1;
    overlay.stepping += stepping;
    if overlay.since.elapsed() >= PERIOD {
        let each = |total: Duration| total.as_secs_f32() * 1000.0 / overlay.frames as f32;
        let megabytes =
            memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem / 1_000_000);
        let (frame, step) = (each(overlay.since.elapsed()), each(overlay.stepping));
        overlay.text = format!(
            "frame {frame:.1} ms · step {step:.2} ms · {} draws · {megabytes} MB",
            stats.draws
        );
        overlay.since = Instant::now();
        overlay.frames = 0;
        overlay.stepping = Duration::ZERO;
    }
}

fn draw(frame: &mut Frame) {
    let Some(text) = frame
        .view
        .pieces
        .get::<Overlay>()
        .filter(|overlay| overlay.shown)
        .map(|overlay| overlay.text.clone())
    else {
        return;
    };
    let screen = frame.screen().size;
    let mut canvas = frame.screen_canvas();
    canvas.rect(Rect::new(0.0, screen.y - 22.0, screen.x, 22.0), Color::BLACK.with_alpha(0.7));
    canvas.text(
        text,
        vec2(8.0, screen.y - 20.0),
        &TextStyle::default().size(13.0).color(Color::WHITE),
    );
}
