//! One embedded game: its settings, its window, and whichever run of it is going.

use super::gamepads::{Gamepads, PadState};
use super::host_requests::{HostRequest, HostRequests};
use super::loader::Loader;
use super::run::{Plan, Run, Stage};
use super::window::has_tried_gpu;
use super::{CrescentStatus, Failure, NativeWindow, Package};
use crate::game::Status;
use crate::host::{
    DeviceEvent, DeviceSignal, Event, Key, Launch, Offer, PointerEvent, PointerPhase, Request,
    Screen, Sharing, ShellRequest, ShellSignal, Signal,
};
use crate::math::Vec2;
use crate::platform::native::{date_now, fresh_seed, language};
use crate::platform::state::state_json;
use std::{rc::Rc, time::Instant};

type Outcome = Result<(), Failure>;

pub(crate) struct Player {
    /// First, so that the game's GPU resources go before its window.
    run: Option<Run>,
    window: Option<NativeWindow>,
    package: Package,
    loader: Option<Loader>,
    loads_in_background: bool,
    /// When the first frame was asked of the present run.
    asked: Option<Instant>,
    /// What the next frame starts when nothing is running.
    next: Stage,
    requests: HostRequests,
    size: Vec2,
    pixel_ratio: f32,
    insets: [f32; 4],
    active: bool,
    visible: bool,
    reduced_motion: bool,
    exited: bool,
    launch_link: Option<String>,
    share_link: Option<String>,
    pub storage: Option<String>,
    seed: Option<u64>,
    language: Option<String>,
    /// The bits of the `Offer`s of ads.
    ads: u32,
    can_share: bool,
    gamepads: Gamepads,
    on_exit: Option<Rc<dyn Fn()>>,
}

impl Player {
    pub fn new(package: &Package) -> Result<Self, Failure> {
        package.open().map_err(|error| Failure(CrescentStatus::GameFailed, error.to_string()))?;
        Ok(Self {
            run: None,
            window: None,
            package: *package,
            loader: None,
            loads_in_background: false,
            asked: None,
            next: Stage::Game,
            requests: HostRequests::default(),
            size: Vec2::ZERO,
            pixel_ratio: 1.0,
            insets: [0.0; 4],
            active: true,
            visible: true,
            reduced_motion: false,
            exited: false,
            launch_link: None,
            share_link: None,
            storage: None,
            seed: None,
            language: None,
            ads: 0,
            can_share: false,
            gamepads: Gamepads::default(),
            on_exit: None,
        })
    }

    pub fn attach(&mut self, mut window: NativeWindow) -> Outcome {
        if self.window.is_some() {
            return Err(Failure(
                CrescentStatus::OutOfOrder,
                "a surface is already attached; detach it first".into(),
            ));
        }
        if !self.loads_in_background {
            window.connect()?;
        }
        self.window = Some(window);
        Ok(())
    }

    /// The game and its GPU resources are kept for the next surface.
    pub fn detach(&mut self) -> Outcome {
        self.window.take().map(drop).ok_or_else(no_surface)
    }

    pub fn resize(&mut self, size: Vec2, pixel_ratio: f32) -> Outcome {
        if !(size.is_finite()
            && size.min_element() >= 0.0
            && pixel_ratio.is_finite()
            && pixel_ratio > 0.0)
        {
            return Err(Failure::argument(
                "a size must be finite and at least 0, and a scale above 0",
            ));
        }
        self.size = size;
        self.pixel_ratio = pixel_ratio;
        self.send(Event::Screen(self.screen()))
    }

    pub fn set_insets(&mut self, insets: [f32; 4]) -> Outcome {
        self.insets = insets;
        self.send(Event::Screen(self.screen()))
    }

    pub fn set_active(&mut self, active: bool) -> Outcome {
        self.active = active;
        self.send(Event::Active(active))
    }

    pub fn set_visible(&mut self, visible: bool) -> Outcome {
        self.visible = visible;
        self.send(Event::Visible(visible))
    }

    pub fn set_reduced_motion(&mut self, reduced: bool) -> Outcome {
        self.reduced_motion = reduced;
        self.send(Event::ReducedMotion(reduced))
    }

    pub fn set_launch_link(&mut self, link: Option<String>) -> Outcome {
        self.launch_link = link.clone();
        link.map_or(Ok(()), |link| self.send(Event::LaunchLink(link)))
    }

    pub fn set_share_link(&mut self, link: Option<String>) -> Outcome {
        self.share_link = link;
        self.tell_offers()
    }

    pub fn set_language(&mut self, tag: Option<String>) -> Outcome {
        self.language = tag;
        Ok(())
    }

    pub fn set_ads(&mut self, breaks: bool, rewards: bool) -> Outcome {
        self.ads =
            u32::from(breaks) * Offer::Breaks.bit() + u32::from(rewards) * Offer::Rewards.bit();
        self.tell_offers()
    }

    pub fn end_ad(&mut self, earned: bool) -> Outcome {
        if !self.run.as_ref().is_some_and(|run| run.instance.awaits_ad()) {
            return Err(Failure(
                CrescentStatus::OutOfOrder,
                "the game is not waiting for an ad".into(),
            ));
        }
        self.send(Event::Shell(ShellSignal::AdEnded { earned }))
    }

    pub fn set_can_share(&mut self, can_share: bool) -> Outcome {
        self.can_share = can_share;
        self.tell_offers()
    }

    pub fn set_background_loading(&mut self, on: bool) -> Outcome {
        self.loads_in_background = on;
        Ok(())
    }

    pub fn set_storage(&mut self, folder: Option<String>) -> Outcome {
        self.storage = folder;
        Ok(())
    }

    pub fn set_seed(&mut self, seed: u64) -> Outcome {
        self.seed = Some(seed);
        Ok(())
    }

    pub fn set_exit_callback(&mut self, callback: Option<Rc<dyn Fn()>>) -> Outcome {
        self.on_exit = callback;
        Ok(())
    }

    pub fn touch(&mut self, id: u32, phase: PointerPhase, position: Vec2) -> Outcome {
        if !position.is_finite() {
            return Err(Failure::argument("a touch's place must be finite"));
        }
        self.send(Event::Pointer(PointerEvent::new(id % PointerEvent::MOUSE, phase, position)))
    }

    pub fn gamepad(&mut self, pad: u32, state: PadState) -> Outcome {
        self.gamepads.set(pad, state).into_iter().try_for_each(|event| self.send(event))
    }

    pub fn release_input(&mut self) -> Outcome {
        self.gamepads = Gamepads::default();
        self.send(Event::FocusLost)
    }

    pub fn device(&mut self, event: DeviceEvent) -> Outcome {
        self.send(Event::Device(event))
    }

    /// `gravity` is in g along the device's own right and top; `quarter_turns` is how far the device has
    /// been turned anticlockwise from the way up that those belong to.
    pub fn tilt(&mut self, gravity: Vec2, quarter_turns: u32) -> Outcome {
        let on_screen = (0..quarter_turns % 4).fold(gravity, |gravity, _| gravity.perp());
        self.device(DeviceEvent::Signal(DeviceSignal::Tilt(
            on_screen.clamp(Vec2::NEG_ONE, Vec2::ONE),
        )))
    }

    /// Offers Escape to the HUD, which pauses, resumes or closes a dialog by it. False when it has no use for it.
    pub fn back(&mut self) -> Result<bool, Failure> {
        let Some(Run { instance, .. }) = self.run.as_mut().filter(|run| run.instance.is_active())
        else {
            return Ok(false);
        };
        let waiting = instance.view.signals.len();
        instance.event(Event::Key { key: Key::Escape, down: true });
        let passed_on = instance.view.signals[waiting..]
            .contains(&Signal::Key { key: Key::Escape, down: true });
        self.send(Event::Key { key: Key::Escape, down: false })?;
        Ok(!passed_on)
    }

    pub fn close(&mut self) -> Outcome {
        match &self.run {
            Some(Run { stage: Stage::Game, .. }) => self.send(Event::Closed),
            None if self.next == Stage::Game => {
                self.end(Stage::PlayScreen { failed: false });
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub fn frame(&mut self, milliseconds: f64) -> Outcome {
        self.window.as_ref().ok_or_else(no_surface)?;
        // iOS ends an app that draws in the background, and a game should not start on an empty screen.
        if !self.visible || self.run.is_none() && self.size.min_element() == 0.0 {
            return Ok(());
        }
        if self.run.is_none() {
            self.start()?;
        }
        self.send(Event::Date(date_now()))?;
        if let (Some(run), Some(window)) = (&mut self.run, &mut self.window)
            && run.instance.frame(milliseconds)
        {
            let shown = window.present(run.instance.view.screen, |gpu, target| {
                run.instance.render(gpu, target);
            })?;
            if let Some(asked) = self.asked.take_if(|_| shown && run.stage == Stage::Game) {
                let line = format!("first frame shown after {} ms", asked.elapsed().as_millis());
                self.requests.push(HostRequest::Log(line));
            }
        }
        self.settle()
    }

    pub fn send(&mut self, event: Event) -> Outcome {
        if let Some(run) = &mut self.run {
            run.instance.event(event);
        }
        self.settle()
    }

    pub fn next_request(&mut self) -> Option<HostRequest> {
        self.requests.pop()
    }

    /// The stage, the reported values and the HUD, as JSON.
    pub fn describe(&self) -> String {
        let stage = match self.run.as_ref().map_or(self.next, |run| run.stage) {
            Stage::Game if self.run.is_none() => "waiting",
            Stage::Game => "playing",
            Stage::PlayScreen { failed: false } => "ended",
            Stage::PlayScreen { failed: true } => "failed",
        };
        let mut json = self.run.as_ref().map(|run| state_json(&run.instance)).unwrap_or_default();
        json["stage"] = stage.into();
        json.to_string()
    }

    pub(super) fn fail(&mut self, message: &str) {
        self.end(Stage::PlayScreen { failed: true });
        self.requests.push(HostRequest::Error(message.into()));
    }

    pub(super) fn take_exit(&mut self) -> Option<Rc<dyn Fn()>> {
        std::mem::take(&mut self.exited).then(|| self.on_exit.clone()).flatten()
    }

    fn screen(&self) -> Screen {
        Screen::new(self.size, self.pixel_ratio, self.insets)
    }

    fn plan(&self) -> Plan {
        let launch = Launch {
            active: self.active,
            language: self.language.clone().unwrap_or_else(language),
            can_exit: self.on_exit.is_some(),
            launch_link: self.launch_link.clone(),
            share_link: self.share_link.clone(),
            ..Launch::new(self.seed.unwrap_or_else(fresh_seed), self.screen(), date_now())
        };
        let (storage, reduced_motion) = (self.storage.clone(), self.reduced_motion);
        Plan { package: self.package, stage: self.next, launch, storage, reduced_motion }
    }

    /// Starts a run, or takes loading one a stage further.
    fn start(&mut self) -> Outcome {
        self.asked.get_or_insert_with(Instant::now);
        if let Some(loader) = self.loader.take_if(|loader| loader.is_done()) {
            let new_link =
                self.launch_link.clone().filter(|_| self.launch_link != loader.launch_link);
            let mut run = loader.finish()?;
            // All that may have changed meanwhile.
            run.instance.event(Event::Screen(self.screen()));
            run.instance.event(Event::Active(self.active));
            run.instance.event(Event::ReducedMotion(self.reduced_motion));
            if let Some(link) = new_link {
                run.instance.event(Event::LaunchLink(link));
            }
            self.run = Some(run);
        } else if self.loader.is_some() {
            return Ok(());
        } else if !self.loads_in_background {
            self.run = Some(Run::new(self.plan())?);
        } else if has_tried_gpu() {
            let screen = self.screen();
            let rehearsal = self.window.as_mut().ok_or_else(no_surface)?.rehearsal(screen)?;
            self.loader =
                rehearsal.map(|rehearsal| Loader::start(self.plan(), rehearsal)).transpose()?;
        }
        self.gamepads = Gamepads::default();
        self.tell_offers()
    }

    fn tell_offers(&mut self) -> Outcome {
        let Some(run) = &mut self.run else { return Ok(()) };
        run.invites.set_can_share(self.can_share);
        let sharing = u32::from(self.can_share && self.share_link.is_some()) * Offer::Sharing.bit();
        let offers = self.ads | sharing;
        if std::mem::replace(&mut run.offers, offers) == offers {
            return Ok(());
        }
        self.send(Event::Shell(ShellSignal::Offers(offers)))
    }

    /// Carries out the game's requests, and moves on when its run is over.
    fn settle(&mut self) -> Outcome {
        let Some(run) = &mut self.run else { return Ok(()) };
        let is_game = run.stage == Stage::Game;
        run.exchange();
        for request in run.requests.drain(..) {
            match request {
                Request::Exit if is_game => {
                    self.exited = true;
                    self.requests.push(HostRequest::Exit);
                }
                Request::Ready if is_game => self.requests.push(HostRequest::Ready),
                Request::Shell(ShellRequest::Share { text, query }) => {
                    let link = with_query(self.share_link.as_deref().unwrap_or_default(), &query);
                    self.requests.push(HostRequest::share(&text, &link));
                    run.instance.event(Event::Shell(ShellSignal::Shared(Sharing::Offered)));
                }
                request => self.requests.forward(request),
            }
        }
        for link in run.invites.take() {
            self.requests.push(HostRequest::share("", &link));
        }
        match run.instance.status() {
            Status::Failed(error) => {
                return Err(Failure(CrescentStatus::GameFailed, error.to_string()));
            }
            Status::Ended => {
                self.end(if is_game { Stage::PlayScreen { failed: false } } else { Stage::Game })
            }
            Status::Loading | Status::Running => {}
        }
        Ok(())
    }

    fn end(&mut self, next: Stage) {
        self.next = next;
        self.asked = None;
        self.loader = None;
        self.requests.push(HostRequest::HideKeyboard);
        drop(self.run.take());
    }
}

/// The link with more parameters, and without its fragment, as a browser shares it.
fn with_query(link: &str, query: &str) -> String {
    let link = link.split('#').next().unwrap_or_default();
    match (query.is_empty(), link.contains('?')) {
        (true, _) => link.to_owned(),
        (false, true) => format!("{link}&{query}"),
        (false, false) => format!("{link}?{query}"),
    }
}

fn no_surface() -> Failure {
    Failure(
        CrescentStatus::NoSurface,
        "no surface is attached; call crescent_attach_surface first".into(),
    )
}
