//! Effects that live on the GPU: particles, grass and a game's own compute shaders.
//!
//! ```
//! # use crescent::prelude::*;
//! # fn example(cx: &mut Context, hero: NodeId, barrel: Vec3) {
//! cx.effects().burst(Particles::explosion(), barrel);
//! let torch = cx.effects().emit(Particles::fire().scaled(0.3), Vec3::Y);
//! cx.effects().attach(torch, hero);
//! cx.effects().add_grass(Grass::default().size(vec2(40.0, 40.0)));
//! cx.effects().bend_grass(hero, 0.8);
//! # }
//! ```

pub(crate) mod compute;
mod emitter;
pub(crate) mod grass;
mod particles;
pub(crate) mod pool;
mod presets;

pub use compute::{ComputeId, ComputeShader};
pub use emitter::EmitterId;
pub use grass::{Grass, GrassId};
pub use particles::{ParticleArea, ParticleKeys, ParticleLook, Particles};

use crate::collections::{SideList, Slots};
use crate::host::Outbox;
use crate::math::{Vec3, vec3};
use crate::scene::{BufferId, NodeId, Scene};

/// The world's effects. Get it with [`Context::effects`](crate::Context::effects).
///
/// Nothing is ever read back from the GPU, so effects cannot change a game. They follow the world's
/// clock, and go with [`Context::clear_level`](crate::Context::clear_level). A stale id is harmless.
pub struct Effects {
    pub(crate) pools: Slots<pool::PoolId, pool::Pool>,
    emitters: Slots<EmitterId, emitter::Emitter>,
    pub(crate) fields: Slots<GrassId, grass::Field>,
    pub(crate) benders: SideList<NodeId, grass::Bender>,
    pub(crate) programs: Slots<ComputeId, compute::Program>,
    pub(crate) buffers: Slots<BufferId, compute::Contents>,
    pub(crate) wind: Vec3,
    /// The renderer's code for grass and for compute shaders, once the game has added one.
    #[cfg(draws)]
    pub(crate) linked: crate::collections::Pieces,
    /// The world's clock at the end of this step, and when `commit` last ran.
    now: f64,
    committed: f64,
    outbox: Outbox,
}

impl Effects {
    pub(crate) fn new(outbox: Outbox, now: f64) -> Self {
        Self {
            pools: Slots::default(),
            emitters: Slots::default(),
            fields: Slots::default(),
            benders: SideList::default(),
            programs: Slots::default(),
            buffers: Slots::default(),
            wind: vec3(1.0, 0.0, 0.4),
            #[cfg(draws)]
            linked: Default::default(),
            now,
            committed: now,
            outbox,
        }
    }

    /// Sets the wind that sways grass and carries smoke, in metres a second. At first it is a breeze of about 1.
    pub fn set_wind(&mut self, wind: Vec3) {
        if self.accepts(wind.length().is_finite(), "set_wind") {
            self.wind = wind;
        }
    }

    /// The wind, in metres a second.
    pub fn wind(&self) -> Vec3 {
        self.wind
    }

    pub(crate) fn begin_step(&mut self, now: f64) {
        self.now = now;
    }

    pub(crate) fn commit(&mut self, scene: &Scene) {
        let since = std::mem::replace(&mut self.committed, self.now);
        self.run_emitters(scene, since);
        self.follow_benders(scene, (self.now - since) as f32);
    }

    pub(crate) fn clear(&mut self) {
        self.pools.clear();
        self.emitters.clear();
        self.fields.clear();
        self.benders.clear();
        self.programs.clear();
        self.buffers.clear();
    }

    fn accepts(&self, finite: bool, call: &str) -> bool {
        if !finite {
            self.outbox.warn(&format!(
                "Effects::{call} was given NaN or infinity, and did nothing; look for a division by zero or a normalised zero vector"
            ));
        }
        finite
    }
}
