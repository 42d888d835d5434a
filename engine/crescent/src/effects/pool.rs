//! All the living particles of one kind. The CPU knows only when and where each batch was given off,
//! so its work does not grow with their number, and a new device can work them all out again.

use super::particles::MOST_KEYS;
use super::{ParticleArea, ParticleLook, Particles};
use crate::assets::Asset;
use crate::collections::handle;
use crate::math::{PI, Quat, Vec3, Vec4, cos, vec4};
use std::collections::VecDeque;
use std::ops::Range;

/// The most of one kind that live at once, which keeps each buffer within what every GPU can bind.
pub(crate) const MOST_PARTICLES: u32 = 1 << 21;

/// Seconds.
const LONGEST_LIFE: f32 = 600.0;

/// Frames are drawn up to a step behind, and a step can be four sixtieths of a second.
const SLACK: f64 = 0.07;

handle!(PoolId);

/// `Kind` in `particles.wgsl`.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Kind {
    numbers: [Vec4; 9],
    colors: [Vec4; MOST_KEYS],
    palette: [Vec4; MOST_KEYS],
    sizes: [f32; MOST_KEYS],
}

/// Particles that were given off evenly over a stretch of time and of the emitter's path.
pub(crate) struct Batch {
    /// Each particle of a pool has the next number, which seeds all that is random about it.
    pub numbers: Range<u64>,
    /// By the world's clock.
    pub times: [f64; 2],
    #[cfg(draws)]
    pub places: [Vec3; 2],
    #[cfg(draws)]
    pub rotation: Quat,
}

pub(crate) struct Pool {
    pub kind: Kind,
    pub image: Option<Asset>,
    /// Whether it is drawn as a square, which needs two triangles where a round one needs one.
    #[cfg(draws)]
    pub is_square: bool,
    #[cfg(draws)]
    pub is_puff: bool,
    #[cfg(draws)]
    pub glows: bool,
    /// The oldest first.
    pub batches: VecDeque<Batch>,
    /// How many its streams will keep alive, so that the GPU need not grow its buffers bit by bit.
    pub expected: f32,
    pub(super) longest_life: f32,
    /// When it was last wanted, by the world's clock.
    pub(super) used: f64,
    born: u64,
}

impl Pool {
    pub(super) fn new(particles: &Particles, now: f64) -> Self {
        let (look, image) = match particles.look {
            ParticleLook::Glow => (0.0, None),
            ParticleLook::Dot => (1.0, None),
            ParticleLook::Puff => (2.0, None),
            ParticleLook::Ring => (3.0, None),
            ParticleLook::Star => (4.0, None),
            ParticleLook::Flake => (5.0, None),
            ParticleLook::Image(image) => (6.0, Some(image)),
        };
        let kind = Kind::new(particles, look);
        Self {
            kind,
            image,
            #[cfg(draws)]
            is_square: look >= 5.0,
            #[cfg(draws)]
            is_puff: matches!(particles.look, ParticleLook::Puff),
            #[cfg(draws)]
            glows: particles.glow > 0.0,
            batches: VecDeque::new(),
            expected: 0.0,
            longest_life: kind.numbers[0].x.max(kind.numbers[0].y),
            used: now,
            born: 0,
        }
    }

    pub(super) fn add(&mut self, count: u32, times: [f64; 2], places: [Vec3; 2], rotation: Quat) {
        let numbers = self.born..self.born + u64::from(count.min(MOST_PARTICLES));
        self.born = numbers.end;
        self.used = times[1];
        if count > 0 {
            self.batches.push_back(Batch {
                numbers,
                times,
                #[cfg(draws)]
                places,
                #[cfg(draws)]
                rotation,
            });
        }
        #[cfg(not(draws))]
        let _only_drawn = (places, rotation);
    }

    /// Forgets the batches that have died or been crowded out.
    pub(super) fn prune(&mut self, now: f64) {
        let (dead, crowded) = (now - f64::from(self.longest_life) - SLACK, self.crowded_out());
        let gone = |batch: &mut Batch| batch.times[1] < dead || batch.numbers.end <= crowded;
        while self.batches.pop_front_if(gone).is_some() {}
    }

    /// The numbers of all that may be alive at a time.
    pub fn living(&self, time: f64) -> Range<u64> {
        let Some(Batch { numbers, times: [start, end], .. }) = self.batches.front() else {
            return self.born..self.born;
        };
        let dead = (time - f64::from(self.longest_life) - start) / (end - start).max(1e-9);
        let dead = dead.clamp(0.0, 1.0) * (numbers.end - numbers.start) as f64;
        (numbers.start + dead as u64).max(self.crowded_out())..self.born
    }

    /// Whether particles are being dropped before their time.
    pub(super) fn is_crowded(&self, now: f64) -> bool {
        self.living(now).start == self.crowded_out() && self.crowded_out() > 0
    }

    fn crowded_out(&self) -> u64 {
        self.born.saturating_sub(u64::from(MOST_PARTICLES))
    }
}

impl Kind {
    fn new(particles: &Particles, look: f32) -> Self {
        let Particles { life, speed, size, color, palette, .. } = particles;
        let area = match particles.area {
            ParticleArea::Point => Vec4::ZERO,
            ParticleArea::Box(size) => size.extend(0.0),
            ParticleArea::Ball(radius) => Vec3::splat(radius).extend(1.0),
            ParticleArea::Disc(radius) => Vec3::splat(radius).extend(2.0),
            ParticleArea::Ring(radius) => Vec3::splat(radius).extend(3.0),
        };
        let wraps = particles.around_camera && area.w == 0.0 && area.truncate().min_element() > 0.0;
        let [shortest, longest] = [life.start, life.end].map(|life| life.clamp(1e-3, LONGEST_LIFE));
        let direction = match particles.direction {
            way if way.is_finite() => way.normalize_or(Vec3::Y),
            not_finite => not_finite,
        };
        let p = particles;
        Self {
            numbers: [
                vec4(shortest, longest, speed.start, speed.end),
                area,
                direction.extend(cos(p.spread.clamp(0.0, PI))),
                p.gravity.extend(p.drag.clamp(0.0, 1e3)),
                vec4(p.turbulence, p.eddy_size.clamp(1e-3, 1e6), p.swirl, p.attraction),
                vec4(p.floor.unwrap_or(f32::MIN), p.bounce, p.wind, p.inherit),
                vec4(p.size_variation, p.spin, p.stretch, look),
                vec4(p.glow, p.additive.clamp(0.0, 1.0), f32::from(wraps), p.outward),
                vec4(color.count as f32, palette.count as f32, size.count as f32, 0.0),
            ],
            colors: color.keys.map(|color| color.to_linear()),
            palette: palette.keys.map(|color| color.to_linear()),
            sizes: size.keys,
        }
    }

    pub(super) fn is_finite(&self) -> bool {
        let numbers: &[f32] = bytemuck::cast_slice(std::slice::from_ref(self));
        numbers.iter().all(|number| number.is_finite())
    }
}
