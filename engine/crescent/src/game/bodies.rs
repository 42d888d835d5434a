use super::{Context, Frame, Piece, priority};
use crate::bodies::{Bodies2d, DrawnBodies};

impl Context {
    /// The 2D bodies. A game that never calls this ships none of their code.
    #[inline]
    pub fn bodies(&mut self) -> &mut Bodies2d {
        self.piece(install)
    }
}

impl<'a> Frame<'a> {
    /// Where to draw the 2D bodies in this frame. Take it before the canvas, and use the two together.
    pub fn bodies(&self) -> DrawnBodies<'a> {
        DrawnBodies { bodies: self.cx.pieces.get(), blend: self.time.blend }
    }
}

fn install(cx: &mut Context) -> Bodies2d {
    // Also in a pause, so that frames stop blending and a contact is reported once.
    cx.hooks.constant_system(Piece::Bodies2d, priority::CHARACTERS, |cx| {
        let dt = cx.dt();
        cx.bodies().step(dt);
    });
    cx.hooks.clear_level.set(Piece::Bodies2d, |cx| cx.bodies().clear());
    cx.hooks.add_to_hash(|cx, digest| {
        if let Some(bodies) = cx.pieces.get::<Bodies2d>() {
            bodies.digest(digest);
        }
    });
    Bodies2d::new(cx.outbox.clone())
}
