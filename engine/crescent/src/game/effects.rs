use super::Context;
use super::Piece;
use crate::effects::{ComputeId, ComputeShader, Effects, Grass, GrassId};
use crate::scene::Scene;

impl Context {
    /// Particles, grass and compute shaders, drawn in the 3D scene. The first call has the particles'
    /// shaders compiled, so make one in [`Game::start`](crate::Game::start), and no burst waits for them.
    #[inline]
    pub fn effects(&mut self) -> &mut Effects {
        self.piece(install)
    }
}

// These name the renderer's code, so that a game with only particles ships none of it.
impl Effects {
    /// Adds a field of grass. It takes the sun's shadows, and casts none.
    pub fn add_grass(&mut self, grass: Grass) -> GrassId {
        #[cfg(draws)]
        crate::render::effects::link_grass(self);
        self.add_field(grass)
    }

    /// Starts a compute shader over `count` items, with its buffers all zero. After the GPU is lost it starts again.
    pub fn add_compute(&mut self, shader: ComputeShader, count: u32) -> ComputeId {
        #[cfg(draws)]
        crate::render::effects::link_compute(self);
        self.add_program(shader, count)
    }
}

fn install(cx: &mut Context) -> Effects {
    cx.scene();
    #[cfg(draws)]
    cx.passes.push(crate::render::effects::EFFECTS_PASS);
    cx.hooks.begin_step.set(Piece::Effects, |cx| {
        let now = cx.time_at(1.0);
        cx.effects().begin_step(now);
    });
    cx.hooks.commit.set(Piece::Effects, |cx| {
        if let Some((effects, scene)) = cx.pieces.pair::<Effects, Scene>() {
            effects.commit(scene);
        }
    });
    cx.hooks.clear_level.set(Piece::Effects, |cx| cx.effects().clear());
    Effects::new(cx.outbox.clone(), cx.time_at(1.0))
}
