//! A run's time under `crescent dev`: paused, slowed, or replaying an earlier run's input.

use super::clock;
use super::held::Held;
use crate::game::{CatchUp, History, Instance, Obstacle, STEP, Status};
use crate::host::{AudioRequest, Event, Request};

pub(in crate::platform::web) struct Timeline {
    /// 1 is real time, and 0 is a pause.
    speed: f64,
    /// Milliseconds that the game's clock has fallen behind the page's.
    lag: f64,
    last_frame: Option<f64>,
    /// Seconds of single steps that no frame has shown yet.
    unshown: f32,
    /// It stays open while the game is paused in the past, so that the next step is the recorded one.
    replay: Option<Replay>,
    requests: Vec<Request>,
}

struct Replay {
    catch_up: CatchUp,
    held: Held,
    /// Whether the page has been told that the game is ready.
    is_shown: bool,
}

/// How far a replay has come: `Progress` in `page/engine.d.ts`.
pub(super) enum Progress {
    /// Its time was up.
    Busy,
    /// For files or for a device.
    Waiting,
    /// At the step that was asked for, with more to come.
    Past,
    End,
    /// A HUD element with this action was used next, and there is none.
    Missing(String),
    /// The run is over, for this reason.
    Over(String),
}

impl Timeline {
    pub fn new() -> Self {
        Self {
            speed: 1.0,
            lag: 0.0,
            last_frame: None,
            unshown: 0.0,
            replay: None,
            requests: Vec::new(),
        }
    }

    /// `Instance::frame`, at the chosen speed and with the steps timed.
    pub fn frame(&mut self, instance: &mut Instance, now: f64) -> bool {
        instance.try_start();
        let passed = now - self.last_frame.replace(now).unwrap_or(now);
        let is_running = *instance.status() == Status::Running;
        if let Some(replay) = &self.replay {
            if replay.is_shown {
                replay.catch_up.draw(instance);
            }
            return replay.is_shown && is_running;
        }
        // An inactive game times its redraws by the clock.
        if instance.is_active() {
            self.lag += passed * (1.0 - self.speed);
            if self.is_paused() {
                instance.draw(std::mem::take(&mut self.unshown), 1.0);
                return is_running;
            }
        }
        let due = super::timed(|| instance.advance(now - self.lag));
        instance.draw_due(due)
    }

    /// Gives the event back, unless it must not reach a game that is replaying.
    pub fn admit(&mut self, event: Event) -> Option<Event> {
        match &mut self.replay {
            Some(replay) => replay.catch_up.admit(event),
            None => Some(event),
        }
    }

    /// Takes out of the game's requests those that a replay or a pause must not have carried out.
    pub fn sift(&mut self, instance: &mut Instance) {
        if self.replay.is_none() && !self.is_paused() {
            return;
        }
        instance.take_requests(&mut self.requests);
        for request in self.requests.drain(..) {
            let passed = match &mut self.replay {
                Some(replay) => replay.held.admit(request),
                None => Some(request).filter(|request| !is_heard(request)),
            };
            if let Some(request) = passed {
                instance.ask(request);
            }
        }
    }

    pub(super) fn set_speed(&mut self, instance: &Instance, speed: f64) {
        let was_paused = self.is_paused();
        self.speed = speed;
        if was_paused != self.is_paused() {
            let sounds = was_paused && instance.is_active() && !instance.awaits_ad();
            instance.ask(Request::Audio(AudioRequest::Active(sounds)));
        }
    }

    /// One step of a paused game, with what the player holds.
    pub(super) fn step(&mut self, instance: &mut Instance) {
        if self.replay.is_none() {
            super::timed(|| instance.step());
            self.unshown += STEP;
        }
    }

    /// Call it before the game has started.
    pub(super) fn begin_replay(&mut self, instance: &mut Instance, history: History, draws: bool) {
        let held = Held::new(instance.stored(), &history.launch.stored);
        let mut catch_up = CatchUp::begin(instance, history);
        catch_up.draws_each_moment = draws;
        self.replay = Some(Replay { catch_up, held, is_shown: false });
    }

    /// Replays as far as this step, or until the page's clock reads `deadline`.
    pub(super) fn replay_to(
        &mut self,
        instance: &mut Instance,
        step: u64,
        deadline: f64,
    ) -> Progress {
        let progress = loop {
            // A step's answers are matched with the calls of the steps before it.
            self.sift(instance);
            let Some(Replay { catch_up, held, .. }) = &mut self.replay else {
                return Progress::End;
            };
            match instance.status() {
                Status::Running => {}
                Status::Loading => return Progress::Waiting,
                Status::Ended => return Progress::Over("the game exits".into()),
                Status::Failed(error) => return Progress::Over(error.to_string()),
            }
            if catch_up.has_reached(step) {
                break if catch_up.is_at_end() { Progress::End } else { Progress::Past };
            }
            if clock() >= deadline {
                return Progress::Busy;
            }
            match super::timed(|| catch_up.repeat_next(instance, |signals| held.hear(signals))) {
                Ok(()) => {}
                Err(Obstacle::Files) => return Progress::Waiting,
                Err(Obstacle::MissingAction(action)) => break Progress::Missing(action),
            }
        };
        if let Some(replay) = &mut self.replay {
            // Here a panic in `draw` still counts as the replay's.
            replay.catch_up.draw(instance);
            if !std::mem::replace(&mut replay.is_shown, true) {
                replay.held.let_ready_pass();
                instance.ask(Request::Ready);
            }
        }
        progress
    }

    /// Lets play go on from where the replay is.
    pub(super) fn end_replay(&mut self, instance: &mut Instance) {
        self.sift(instance);
        if let Some(Replay { catch_up, held, .. }) = self.replay.take() {
            held.release(instance);
            catch_up.end(instance);
        }
    }

    fn is_paused(&self) -> bool {
        self.speed == 0.0
    }
}

/// Whether a request would make a paused game sound, now or all at once when it goes on.
fn is_heard(request: &Request) -> bool {
    matches!(
        request,
        Request::Audio(AudioRequest::Active(true) | AudioRequest::Start { looped: false, .. })
    )
}
