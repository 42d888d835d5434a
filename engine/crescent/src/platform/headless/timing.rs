//! Timing frames with no screen, for benchmarks.

use super::{Playtest, Screenshot};
use crate::error::Result;
use crate::render::capture;
use std::time::{Duration, Instant};

/// What a frame costs. Get it from [`Playtest::time_frames`].
#[doc(hidden)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FrameCost {
    /// The median time to step, draw and hand a frame to the GPU.
    pub main_thread: Duration,
    /// The mean time from one finished frame to the next, with two in flight as on a screen.
    pub frame: Duration,
    /// The name of the GPU.
    pub gpu: String,
}

impl Playtest {
    /// Steps and renders this many frames as fast as the GPU allows. Call it twice, and keep the
    /// second answer: the first frames build shaders.
    #[doc(hidden)]
    pub fn time_frames(&mut self, frames: u32) -> Result<FrameCost> {
        let (gpu, frames) = (Screenshot::shared_gpu(self.minimal_gpu)?, frames.max(1));
        let size = self.instance.view.screen.pixels(gpu.abilities.longest_side);
        let (mut main_thread, mut whole) = (Vec::new(), Duration::ZERO);
        let finish = |submission_index| {
            // A lost device fails the capture.
            let _ = gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        };
        capture(&gpu, size.unwrap_or(crate::math::UVec2::ONE), |target| {
            let (began, mut last) = (Instant::now(), None);
            for _ in 0..frames {
                let started = Instant::now();
                self.wait(1);
                self.instance.render(&gpu, target);
                main_thread.push(started.elapsed());
                if let Some(before) = last.replace(gpu.queue.submit([])) {
                    finish(before);
                }
            }
            finish(None);
            whole = began.elapsed();
        })?;
        main_thread.sort();
        Ok(FrameCost {
            main_thread: main_thread[main_thread.len() / 2],
            frame: whole / frames,
            gpu: gpu.adapter.get_info().name,
        })
    }
}
