use super::pool::{MOST_PARTICLES, Pool, PoolId};
use super::{Effects, Particles};
use crate::collections::handle;
use crate::math::{Quat, Transform, Vec3, clamp};
use crate::scene::{NodeId, Scene};

/// Each kind is a draw call.
const MOST_KINDS: usize = 256;

/// Seconds that a kind with nothing alive keeps its buffers, since it is likely to be used again.
const IDLE: f64 = 10.0;

/// A burst is this many seconds old when it is first drawn, so that a hit-stop freezes more than a point.
const HEAD_START: f64 = 1.0 / 60.0;

/// An emitter that moves more metres than this in a step has been put there, and leaves no trail.
const LONGEST_STRIDE: f32 = 5.0;

handle! {
    /// A stream of particles.
    EmitterId
}

pub(super) struct Emitter {
    streams: Vec<Stream>,
    transform: Transform,
    node: Option<NodeId>,
    strength: f32,
    /// Where it was in the world; `None` until it has begun.
    place: Option<Vec3>,
}

struct Stream {
    pool: PoolId,
    rate: f32,
    prewarm: bool,
    /// The part of a particle that is still to be given off.
    owed: f32,
}

impl Effects {
    /// Gives off [`Particles::count`] particles at once. `at` is a position, or a [`Transform`] to aim them.
    pub fn burst(&mut self, particles: Particles, at: impl Into<Transform>) {
        self.burst_at(&particles, at.into());
    }

    /// Starts a stream of [`Particles::rate`] particles a second. `at` is a position, or a [`Transform`] to aim them.
    pub fn emit(&mut self, particles: Particles, at: impl Into<Transform>) -> EmitterId {
        self.emit_at(&particles, at.into())
    }

    /// Has a node carry the stream, whose own place is then relative to it. The stream ends with the node.
    pub fn attach(&mut self, emitter: EmitterId, node: NodeId) {
        if let Some(emitter) = self.emitters.get_mut(emitter) {
            emitter.node = Some(node);
        }
    }

    /// Moves a stream. Particles are laid along the way, with no gaps.
    pub fn move_emitter(&mut self, emitter: EmitterId, to: impl Into<Transform>) {
        let to = to.into();
        if self.accepts(to.is_finite(), "move_emitter")
            && let Some(emitter) = self.emitters.get_mut(emitter)
        {
            emitter.transform = to;
        }
    }

    /// Multiplies a stream's rate. At 0 it rests.
    pub fn set_emission(&mut self, emitter: EmitterId, factor: f32) {
        if self.accepts(factor.is_finite(), "set_emission")
            && let Some(emitter) = self.emitters.get_mut(emitter)
        {
            emitter.strength = factor;
        }
    }

    /// Ends a stream. Its particles live out their lives.
    pub fn stop(&mut self, emitter: EmitterId) {
        self.emitters.remove(emitter);
    }

    pub(super) fn run_emitters(&mut self, scene: &Scene, since: f64) {
        let Self { pools, emitters, outbox, now, .. } = self;
        pools.iter_mut().for_each(|(_, pool)| pool.expected = 0.0);
        emitters.retain(|_, emitter| {
            let Some((place, rotation)) = emitter.pose(scene) else { return false };
            let last = emitter.place.replace(place);
            let from = last.filter(|last| last.distance(place) < LONGEST_STRIDE).unwrap_or(place);
            for stream in &mut emitter.streams {
                let Some(pool) = pools.get_mut(stream.pool) else { continue };
                let most = MOST_PARTICLES as f32 * 2.0 / pool.longest_life;
                let rate = clamp(stream.rate * emitter.strength, 0.0, most);
                let warms = stream.prewarm && last.is_none();
                let start = if warms { *now - f64::from(pool.longest_life) } else { since };
                stream.owed += rate * (*now - start) as f32;
                pool.add(stream.owed as u32, [start, *now], [from, place], rotation);
                pool.expected += rate * pool.longest_life;
                stream.owed = stream.owed.fract();
            }
            true
        });
        pools.retain(|_, pool| {
            pool.prune(*now);
            if pool.is_crowded(*now) {
                outbox.warn("over 2,097,152 particles of one kind would be alive, so the oldest go early; lower their count, rate or life");
            }
            !pool.batches.is_empty() || *now - pool.used < IDLE
        });
    }

    fn burst_at(&mut self, particles: &Particles, at: Transform) {
        if self.accepts(at.is_finite(), "burst") {
            let time = self.now - HEAD_START;
            self.each_pool(particles, "burst", &mut |layer, _, pool| {
                pool.add(layer.count, [time; 2], [at.position; 2], at.rotation);
            });
        }
    }

    fn emit_at(&mut self, particles: &Particles, transform: Transform) -> EmitterId {
        if !self.accepts(transform.is_finite(), "emit") {
            return EmitterId::default();
        }
        let mut streams = Vec::new();
        self.each_pool(particles, "emit", &mut |layer, pool, _| {
            streams.push(Stream { pool, rate: layer.rate, prewarm: layer.prewarm, owed: 0.0 });
        });
        self.emitters.insert(Emitter { streams, transform, node: None, strength: 1.0, place: None })
    }

    /// Visits the pool of each layer. Kinds that differ only in count and rate share one.
    fn each_pool(
        &mut self,
        particles: &Particles,
        call: &str,
        visit: &mut dyn FnMut(&Particles, PoolId, &mut Pool),
    ) {
        let wanted = Pool::new(particles, self.now);
        if self.accepts(wanted.kind.is_finite() && particles.rate.is_finite(), call)
            && let Some(id) = self.find_pool(wanted)
            && let Some(pool) = self.pools.get_mut(id)
        {
            visit(particles, id, pool);
        }
        particles.layers.iter().for_each(|layer| self.each_pool(layer, call, visit));
    }

    fn find_pool(&mut self, wanted: Pool) -> Option<PoolId> {
        let same = |pool: &Pool| pool.kind == wanted.kind && pool.image == wanted.image;
        if let Some((id, _)) = self.pools.iter().find(|(_, pool)| same(pool)) {
            return Some(id);
        }
        if self.pools.len() == MOST_KINDS {
            let streams = || self.emitters.iter().flat_map(|(_, emitter)| &emitter.streams);
            self.pools.retain(|id, pool| {
                !pool.batches.is_empty() || streams().any(|stream| stream.pool == id)
            });
        }
        if self.pools.len() == MOST_KINDS {
            self.outbox.warn("256 kinds of particle are alive, so more are left out; reuse kinds, and vary their colour with a palette");
            return None;
        }
        Some(self.pools.insert(wanted))
    }
}

impl Emitter {
    /// In the world. `None` once its node has gone.
    fn pose(&self, scene: &Scene) -> Option<(Vec3, Quat)> {
        let Transform { position, rotation, .. } = self.transform;
        let Some(node) = self.node else { return Some((position, rotation)) };
        let carrier = scene.contains(node).then(|| scene.world_transform(node))?;
        Some((carrier.matrix().transform_point3(position), carrier.rotation * rotation))
    }
}
