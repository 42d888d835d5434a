use super::{Context, Frame, Piece, View};
use std::fmt::Display;

/// Older toasts give way to newer ones past this many.
const MOST_TOASTS: usize = 3;

impl Context {
    /// Shows a short message over the HUD for a few seconds.
    pub fn toast(&mut self, message: impl Display) {
        let sent = self.piece(|cx| {
            cx.hooks.before_draw.set(Piece::Toasts, show);
            Sent::default()
        });
        sent.count += 1;
        add(&mut sent.latest, Toast { number: sent.count, text: message.to_string(), age: 0.0 });
    }
}

/// For a world that is about to be replaced, or put aside.
pub(super) fn forget(view: &mut View, cx: &mut Context) {
    view.pieces.take::<Shown>();
    hush(cx);
}

/// Drops what has been said and not yet shown.
pub(super) fn hush(cx: &mut Context) {
    if let Some(sent) = cx.pieces.get_mut::<Sent>() {
        sent.latest.clear();
    }
}

/// The world's side: what the game has said.
#[derive(Default)]
struct Sent {
    latest: Vec<Toast>,
    count: u32,
}

/// The view's side, which follows real time.
#[derive(Default)]
struct Shown {
    toasts: Vec<Toast>,
    /// The number of the last one that was taken over.
    count: u32,
}

#[derive(Clone)]
struct Toast {
    number: u32,
    text: String,
    /// Seconds.
    age: f32,
}

fn add(toasts: &mut Vec<Toast>, new: Toast) {
    toasts.retain(|toast| toast.text != new.text);
    if toasts.len() == MOST_TOASTS {
        toasts.remove(0);
    }
    toasts.push(new);
}

fn show(frame: &mut Frame) {
    let Some(sent) = frame.cx.pieces.get::<Sent>() else { return };
    let mut shown = std::mem::take(frame.piece(|_| Shown::default()));
    for toast in sent.latest.iter().filter(|toast| toast.number > shown.count) {
        add(&mut shown.toasts, toast.clone());
    }
    shown.count = sent.count;
    shown.toasts.retain_mut(|toast| {
        toast.age += frame.time.dt;
        let time_to_read = (2.0 + 0.03 * toast.text.len() as f32).min(6.0);
        toast.age < time_to_read
    });
    for toast in &shown.toasts {
        frame.hud().keyed(toast.number).toast(&toast.text);
    }
    *frame.piece(|_| Shown::default()) = shown;
}
