//! The device: open only while there is something to hear, and rebuilt when it stops asking for samples.

use super::{board::Board, lock};
use kira::effect::Effect;
use kira::{AudioManager, AudioManagerSettings, Frame, backend::Backend, info::Info};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A device that asks for nothing in this long has been taken away, as by a phone call.
const STALL: Duration = Duration::from_secs(1);

/// How long an inactive game keeps the device, so that its last samples are played.
const GRACE: Duration = Duration::from_millis(300);

/// The waits between tries at a device that will not open double up to this.
const LONGEST_WAIT: Duration = Duration::from_secs(16);

pub(super) struct Output<B: Backend> {
    board: Arc<Mutex<Board>>,
    device: Option<AudioManager<B>>,
    renders: u64,
    /// When the device was last seen to play for an active game, or was last tried.
    since: Option<Instant>,
    wait: Duration,
}

impl<B: Backend<Settings: Default>> Output<B> {
    pub fn new(board: Arc<Mutex<Board>>) -> Self {
        Self { board, device: None, renders: 0, since: None, wait: STALL }
    }

    pub fn tend(&mut self, now: Instant) {
        let (active, wanted, renders) = {
            let mut board = lock(&self.board);
            let audible = board.active && self.device.is_some();
            board.sweep(audible);
            (board.active, !board.voices.is_empty(), board.renders)
        };
        if std::mem::replace(&mut self.renders, renders) != renders && active {
            self.since = Some(now);
            self.wait = STALL;
        }
        let passed = |wait| self.since.is_none_or(|since| now - since >= wait);
        if !active && passed(GRACE) {
            self.device = None;
            self.since = None;
            self.wait = STALL;
        } else if active && passed(self.wait) {
            self.device = None;
            if wanted {
                self.wait = self.since.map_or(STALL, |_| (self.wait * 2).min(LONGEST_WAIT));
                self.device = self.open();
                self.since = Some(now);
            }
        }
    }

    fn open(&self) -> Option<AudioManager<B>> {
        let mut settings = AudioManagerSettings::<B>::default();
        settings.main_track_builder.add_built_effect(Box::new(Feed(self.board.clone())));
        AudioManager::new(settings).ok()
    }
}

/// Plays the board through kira, which follows the system's choice of device, rate and channels.
struct Feed(Arc<Mutex<Board>>);

impl Effect for Feed {
    fn process(&mut self, out: &mut [Frame], dt: f64, _info: &Info) {
        lock(&self.0).render(out, dt as f32);
    }
}

#[cfg(test)]
mod tests {
    use super::super::board::{Frames, Voice};
    use super::*;
    use crate::host::Mix;
    use kira::backend::Renderer;

    /// A device that opens, or never does, and plays only when asked.
    struct Fake<const OPENS: bool>(Option<Renderer>);

    impl<const OPENS: bool> Backend for Fake<OPENS> {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            OPENS.then_some((Self(None), 1024)).ok_or(())
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    /// An active output whose one voice is a ramp, so that each sample tells its place.
    fn ramp<const OPENS: bool>() -> Output<Fake<OPENS>> {
        let frames = (0..1000).map(|index| Frame::from_mono(index as f32 / 1024.0)).collect();
        let frames = Frames::Whole { frames, next: 0, looped: false };
        let output = Output::new(Arc::default());
        let voice = Voice::new(1, frames, 1024, Mix { gains: [1.0; 2], rate: 1.0 });
        lock(&output.board).voices.push(voice);
        lock(&output.board).active = true;
        output
    }

    /// Plays a hundred frames, and gives the place of the last.
    fn play(output: &mut Output<Fake<true>>) -> f32 {
        let mut samples = [0.0; 200];
        let renderer = output.device.as_mut().unwrap().backend_mut().0.as_mut().unwrap();
        renderer.on_start_processing();
        renderer.process(&mut samples, 2);
        samples[199] * 1024.0
    }

    #[test]
    fn a_stalled_device_is_rebuilt_and_goes_on_from_the_same_sample() {
        let (mut output, start) = (ramp::<true>(), Instant::now());
        output.tend(start);
        assert_eq!(play(&mut output), 99.0);
        output.tend(start + STALL);
        // Without its renderer the old device can play no more.
        output.device.as_mut().unwrap().backend_mut().0 = None;
        output.tend(start + STALL * 2);
        assert_eq!(play(&mut output), 199.0);
    }

    #[test]
    fn the_device_is_held_only_by_an_active_game_that_has_played() {
        let (mut output, start) = (ramp::<true>(), Instant::now());
        let voices = std::mem::take(&mut lock(&output.board).voices);
        output.tend(start);
        assert!(output.device.is_none());
        lock(&output.board).voices = voices;
        output.tend(start);
        assert_eq!(play(&mut output), 99.0);
        lock(&output.board).active = false;
        output.tend(start + GRACE);
        assert!(output.device.is_none());
        lock(&output.board).active = true;
        output.tend(start + GRACE);
        assert_eq!(play(&mut output), 199.0);
    }

    #[test]
    fn without_a_device_tries_slow_down_and_stopped_voices_are_freed() {
        let (mut output, start) = (ramp::<false>(), Instant::now());
        let tries: Vec<u32> = (0..50)
            .filter(|second| {
                let now = start + STALL * *second;
                output.tend(now);
                output.since == Some(now)
            })
            .collect();
        assert_eq!(tries, [0, 1, 3, 7, 15, 31, 47]);
        lock(&output.board).voices[0].stopping = true;
        output.tend(start + STALL * 50);
        assert!(lock(&output.board).voices.is_empty());
    }
}
