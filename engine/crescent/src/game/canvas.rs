use super::Piece;
use super::{Context, Frame, View, text};
use crate::canvas::{Canvas, Painter, Plane, Stage};
use crate::host::Signal;
use crate::math::Vec2;

impl Context {
    /// The 2D stage: its size, its camera, and this step's gestures. Gestures are followed from the
    /// first call on, so make one in `start`.
    #[inline]
    pub fn stage(&mut self) -> &mut Stage {
        self.piece(install_stage)
    }
}

impl Frame<'_> {
    /// The 2D layer in the units of the [`Stage`], as its camera sees them. It lies over the 3D scene and
    /// under the HUD.
    pub fn canvas(&mut self) -> Canvas<'_> {
        let shake = self.view.stage_shake;
        let painter = painter(self.view, self.cx);
        match self.cx.pieces.get::<StageView>() {
            Some(StageView(canvas)) => canvas(self.cx, painter, self.time.blend, shake),
            None => painter.canvas(Plane::Stage),
        }
    }

    /// The 2D layer in logical pixels, whatever the stage and its camera. It lies over [`Frame::canvas`]
    /// and under the HUD.
    pub fn screen_canvas(&mut self) -> Canvas<'_> {
        painter(self.view, self.cx).canvas(Plane::Screen)
    }
}

/// A pointer, so that a game that draws without a stage ships none.
struct StageView(for<'a> fn(&Context, &'a mut Painter, f32, (Vec2, f32)) -> Canvas<'a>);

/// The piece that all 2D drawing goes to. It is emptied before each `Game::draw`.
pub(crate) fn painter<'a>(view: &'a mut View, cx: &Context) -> &'a mut Painter {
    if !view.pieces.has::<Painter>() {
        let mut new = Painter::new(view.screen, &cx.assets, &view.outbox);
        new.witness = view.witness.clone();
        view.pieces.insert(new);
        #[cfg(draws)]
        view.passes.push(crate::render::canvas::CANVAS_PASS);
        view.hooks.begin.set(Piece::Painter, |frame| {
            let screen = frame.screen();
            let painter = painter(frame.view, frame.cx);
            painter.time = frame.time.world;
            painter.begin_frame(screen);
        });
        text::install(view);
    }
    view.pieces.get_mut().expect("it was just installed")
}

fn install_stage(cx: &mut Context) -> Stage {
    cx.hooks.signal.set(Piece::Stage, |cx, signal| {
        if let Signal::Wheel { position, delta } = *signal {
            cx.stage().wheel(position, delta);
        }
    });
    cx.hooks.begin_step.set(Piece::Stage, |cx| {
        if let Some(stage) = cx.pieces.get_mut::<Stage>() {
            stage.begin_step(cx.launch.screen, cx.input.pointer_events());
        }
    });
    cx.hooks.commit.set(Piece::Stage, |cx| cx.stage().end_step());
    cx.hooks.add_to_hash(|cx, digest| {
        if let Some(stage) = cx.pieces.get::<Stage>() {
            stage.digest(digest);
        }
    });
    cx.hooks.before_draw.set(Piece::Stage, |frame| {
        if let Some(stage) = frame.cx.pieces.get::<Stage>() {
            painter(frame.view, frame.cx).background = stage.background();
        }
    });
    cx.pieces.insert(StageView(|cx, painter, blend, shake| match cx.pieces.get::<Stage>() {
        Some(stage) => stage.canvas(painter, blend, shake),
        None => painter.canvas(Plane::Stage),
    }));
    Stage::new(cx.screen(), cx.outbox.clone())
}
