//! Trades the scene's quality for frame rate, but only where the GPU is what holds frames up. A display
//! that is held to 30 Hz, or a busy CPU, would gain nothing by it.

use crate::render::Gpu;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// How finely a frame is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Quality {
    /// The share of each side that is drawn.
    pub scale: f32,
    /// How many of the shadow maps, from the nearest, are read with a wide filter.
    pub soft_cascades: u32,
}

impl Quality {
    pub const FULL: Self = Self { scale: 1.0, soft_cascades: 4 };
}

/// What shows least goes first.
const STEPS: [Quality; 6] = [
    Quality::FULL,
    Quality { scale: 1.0, soft_cascades: 1 },
    Quality { scale: 0.85, soft_cascades: 1 },
    Quality { scale: 0.7, soft_cascades: 1 },
    Quality { scale: 0.6, soft_cascades: 0 },
    Quality { scale: 0.5, soft_cascades: 0 },
];
/// A frame longer than this has missed its turn at 60 Hz.
const LONG: f32 = 1.0 / 48.0;
/// No display is held this slow, and whatever the cause, anything is worth a try.
const VERY_LONG: f32 = 1.0 / 14.0;
/// Seconds of frames that are judged together.
const WINDOW: f32 = 0.6;

pub(super) struct Governor {
    level: usize,
    seconds: f32,
    frames: u32,
    long_frames: u32,
    /// Those long frames that began with the GPU still at work on the last.
    held_frames: u32,
    /// Seconds of good frames in a row, and how many earn a try at a step up.
    calm: f32,
    patience: f32,
    /// Whether the last change was such a try.
    trying: bool,
    /// Asking the GPU costs a little, so that is done only while frames run long.
    watches: bool,
    is_busy: Arc<AtomicBool>,
}

impl Default for Governor {
    fn default() -> Self {
        Self {
            level: 0,
            seconds: 0.0,
            frames: 0,
            long_frames: 0,
            held_frames: 0,
            calm: 0.0,
            patience: 3.0,
            trying: false,
            watches: false,
            is_busy: Arc::default(),
        }
    }
}

impl Governor {
    /// Whether the GPU has yet to finish a frame that was watched.
    pub fn is_gpu_busy(&self, gpu: &Gpu) -> bool {
        if cfg!(native) && self.watches {
            // A native device tells of finished work only when asked. A lost one is noticed elsewhere.
            let _ = gpu.device.poll(wgpu::PollType::Poll);
        }
        self.is_busy.load(Ordering::Relaxed)
    }

    /// Call it when a frame has been sent.
    pub fn watch(&mut self, gpu: &Gpu) {
        if self.watches {
            let is_busy = Arc::new(AtomicBool::new(true));
            self.is_busy = is_busy.clone();
            gpu.queue.on_submitted_work_done(move || is_busy.store(false, Ordering::Relaxed));
        }
    }

    /// Takes the seconds since the last frame, and gives this one's quality.
    pub fn advance(&mut self, dt: f32, is_gpu_busy: bool) -> Quality {
        self.seconds += dt;
        self.frames += u32::from(dt > 0.0);
        self.long_frames += u32::from(dt > LONG);
        self.held_frames += u32::from(dt > LONG && is_gpu_busy || dt > VERY_LONG);
        self.watches |= dt > LONG;
        if self.seconds >= WINDOW {
            self.judge();
            self.watches = self.long_frames > 0;
            self.seconds = 0.0;
            self.frames = 0;
            self.long_frames = 0;
            self.held_frames = 0;
        }
        STEPS[self.level]
    }

    fn judge(&mut self) {
        // A lone hitch, such as a level loading, counts for nothing.
        if self.held_frames * 4 < self.frames {
            self.calm += self.seconds;
            if self.calm >= self.patience {
                self.trying = self.level > 0;
                self.calm = 0.0;
                self.level = self.level.saturating_sub(1);
            }
            return;
        }
        self.calm = 0.0;
        if std::mem::take(&mut self.trying) {
            self.patience = (self.patience * 2.0).min(60.0);
        }
        self.level = (self.level + 1).min(STEPS.len() - 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The quality of each frame on a display of this rate, where the GPU takes `work(scale)` seconds.
    fn run(
        governor: &mut Governor,
        frames: usize,
        hertz: f32,
        work: impl Fn(f32) -> f32,
    ) -> Vec<Quality> {
        let mut quality = governor.advance(0.0, false);
        let mut frame = || {
            let turns = work(quality.scale) * hertz;
            quality = governor.advance(turns.ceil() / hertz, turns > 1.0);
            quality
        };
        (0..frames).map(|_| frame()).collect()
    }

    #[test]
    fn a_slow_gpu_settles_where_it_keeps_up_and_recovers_when_the_load_lifts() {
        let mut governor = Governor::default();
        let steps = run(&mut governor, 6000, 60.0, |scale| 0.03 * scale * scale);
        assert!(steps[120..].iter().all(|step| step.scale == 0.7 || step.scale == 0.85));
        assert!(steps.iter().filter(|step| step.scale > 0.7).count() < 200);
        assert_eq!(run(&mut governor, 12_000, 60.0, |_| 0.005).last(), Some(&Quality::FULL));
    }

    #[test]
    fn far_shadows_give_way_before_any_pixels_do() {
        let steps = run(&mut Governor::default(), 100, 60.0, |_| 0.03);
        let first = steps.iter().find(|step| **step != Quality::FULL);
        assert_eq!(first, Some(&Quality { scale: 1.0, soft_cascades: 1 }));
    }

    #[test]
    fn a_display_held_to_thirty_hertz_never_loses_any() {
        let steps = run(&mut Governor::default(), 2000, 30.0, |_| 0.02);
        assert!(steps.iter().all(|step| *step == Quality::FULL));
    }

    #[test]
    fn a_hitch_changes_nothing() {
        let mut governor = Governor::default();
        let dt = |frame| if frame % 30 == 0 { 0.08 } else { 1.0 / 60.0 };
        assert!((0..600).all(|frame| governor.advance(dt(frame), true) == Quality::FULL));
    }
}
