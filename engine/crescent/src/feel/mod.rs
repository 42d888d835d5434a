//! Game feel: shake, hit-stop, slow motion, flashes, squash and stretch, tweens, springs and timers.
//!
//! [`Feel`] runs what a game starts and forgets. [`Tween`], [`Spring`] and [`Timer`] are plain values
//! for a game's own state, in 2D or 3D.
//!
//! ```
//! use crescent::prelude::*;
//!
//! fn hit(cx: &mut Context, enemy: NodeId) {
//!     let feel = cx.feel();
//!     feel.shake(0.4);
//!     feel.hit_stop(0.06);
//!     feel.flash(enemy, Color::WHITE);
//!     feel.scale_to(enemy, Vec3::ZERO, TweenOptions::from(0.3).ease(Ease::InBack));
//!     feel.despawn_after(enemy, 0.3);
//!     feel.after(2.0, "next wave");
//! }
//! ```

mod accents;
mod nodes;
mod shake;
mod spring;
mod tempo;
mod timer;
mod tween;

pub use spring::Spring;
pub use timer::Timer;
pub use tween::{Tween, TweenOptions, TweenRepeat};

use crate::collections::{Digest, SideList};
use crate::host::Outbox;
use crate::scene::{NodeId, Scene};

/// What a flash keeps of its strength when the player has asked for less motion.
pub(crate) const REDUCED_FLASH: f32 = 0.3;

/// Effects that a game starts and forgets. Get it with [`Context::feel`](crate::Context::feel).
///
/// Shake, hit-stop and slow motion run in real time. The rest follow the world's clock.
pub struct Feel {
    pub(crate) shake: shake::Shake,
    pub(crate) tempo: tempo::Tempo,
    pub(crate) timers: timer::Timers,
    tweens: SideList<NodeId, nodes::NodeTween>,
    accents: SideList<NodeId, accents::Accent>,
    /// Set by the first effect on a node, so that a 2D game ships nothing that touches the scene.
    pub(crate) drive_nodes: Option<fn(&mut Feel, &mut Scene, f32)>,
    outbox: Outbox,
}

impl Feel {
    pub(crate) fn new(outbox: Outbox) -> Self {
        Self {
            shake: shake::Shake::default(),
            tempo: tempo::Tempo::default(),
            timers: timer::Timers::default(),
            tweens: SideList::default(),
            accents: SideList::default(),
            drive_nodes: None,
            outbox,
        }
    }

    pub(crate) fn clear(&mut self) {
        let mut timers = std::mem::take(&mut self.timers);
        timers.clear();
        *self = Self { timers, ..Self::new(self.outbox.clone()) };
    }

    /// Nodes show their own tweens in the scene's share of the hash.
    pub(crate) fn digest(&self, digest: &mut Digest) {
        digest.floats(&[self.tempo.scale()]);
        self.timers.digest(digest);
    }

    fn accepts(&self, call: &str, numbers: &[f32]) -> bool {
        self.outbox.accepts(["Feel", call], numbers)
    }

    fn wake_nodes(&mut self) {
        self.drive_nodes = Some(|feel, scene, dt| {
            feel.lift_accents(scene);
            feel.run_tweens(scene, dt);
            feel.show_accents(scene, dt);
        });
    }
}
