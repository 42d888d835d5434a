//! Pictures about a game, such as plots, drawn with the engine's own canvas.

use super::{GameFolder, Playtest, PlaytestOptions, Screenshot};
use crate::canvas::Canvas;
use crate::error::Result;
use crate::game::{Context, Definition, Frame, Game, Origin};
use crate::math::{Color, Vec2};
use std::rc::Rc;

pub(super) const PAPER: Color = Color::hex(0xffffff);
pub(super) const INK: Color = Color::hex(0x1d2233);

struct Easel;

impl Game for Easel {
    fn start(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }

    fn step(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Frame) {}
}

/// A picture of this many pixels, with what `draw` puts on the paper.
pub(super) fn paint(size: Vec2, draw: impl Fn(&mut Canvas) + 'static) -> Result<Screenshot> {
    let game = Definition::new::<Easel>(Origin { folder: "", has_backend: false, sources: 0 });
    let folder = GameFolder {
        catalog: Rc::default(),
        read: Rc::new(|_| Err("a plot has no files".into())),
        warnings: Vec::new(),
    };
    let mut easel = Playtest::in_folder(game, folder, PlaytestOptions::default().size(size), true)?;
    easel.context(|cx| {
        cx.before_render(move |_: &Easel, frame| {
            let mut canvas = frame.screen_canvas();
            canvas.fill(PAPER);
            draw(&mut canvas);
        })
    });
    // Letters that the engine's font lacks come from the system a frame later.
    easel.wait(2);
    easel.shot()
}
