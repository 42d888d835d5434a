//! One run of the game in a page: its instance, its drivers and its device.

use super::display::Display;
use super::drivers::drivers;
use super::page::Page;
use super::services::Services;
use crate::game::{Definition, Instance, Status};
use crate::host::{Event, Launch, LogLevel, Request, ShellRequest, Signal};
use crate::platform::driver::{Driver, Drivers};
use crate::render::{Abilities, Presented, RenderStats};
use crescent_assets::Catalog;
use std::{cell::RefCell, rc::Rc};
use web_sys::HtmlCanvasElement;

/// What came of a frame: `Outcome` in `page/engine.d.ts`.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Skipped = 0,
    Shown = 1,
    GpuLost = 2,
}

pub(super) struct Run {
    pub instance: Instance,
    pub stats: RenderStats,
    #[cfg(feature = "dev")]
    pub timeline: super::dev::Timeline,
    page: Page,
    drivers: Drivers,
    /// Shared with the future that opens it, so that a device that comes too late is destroyed too.
    display: Rc<RefCell<Option<Display>>>,
}

impl Run {
    pub fn new(game: Definition, catalog: Catalog, mut launch: Launch, page: Page) -> Self {
        let (catalog, inbox) = (Rc::new(catalog), Rc::default());
        let services = Services::new(catalog.clone(), page.clone(), &inbox);
        let mut drivers = drivers(&services, &mut launch);
        drivers.push(Box::new(Inbox(inbox)));
        Self {
            instance: Instance::new(game, catalog, launch),
            stats: RenderStats::default(),
            #[cfg(feature = "dev")]
            timeline: super::dev::Timeline::new(),
            drivers: Drivers::new(drivers),
            display: Rc::default(),
            page,
        }
    }

    /// Takes the page's device in place of any that it had. The page hears when it has.
    pub fn open_gpu(&self, canvas: HtmlCanvasElement, is_bgra: bool, abilities: Abilities) {
        let (page, display) = (self.page.clone(), self.display.clone());
        display.take();
        let opening = Display::open(canvas, is_bgra, abilities);
        wasm_bindgen_futures::spawn_local(async move {
            match opening.await {
                Ok(opened) => {
                    display.replace(Some(opened));
                    page.gpu_answered(None);
                }
                Err(error) => page.gpu_answered(Some(&error.to_string())),
            }
        });
    }

    /// Starts the game once it has its files and a device.
    pub fn try_start(&mut self) {
        if self.display.borrow().is_some() {
            self.instance.try_start();
        }
    }

    /// Hands over an event. For a pointer or a key, says whether a control or a HUD element took it.
    pub fn event(&mut self, event: Event) -> bool {
        #[cfg(feature = "dev")]
        let Some(event) = self.timeline.admit(event) else { return false };
        let instance = &mut self.instance;
        let before = instance.view.signals.len();
        instance.event(event);
        let reached_game = instance.view.signals.iter().skip(before).any(is_raw_input);
        instance.is_active() && *instance.status() == Status::Running && !reached_game
    }

    /// Steps and draws. With no device the game waits, since its player could not see it.
    pub fn frame(&mut self, now: f64) -> Outcome {
        let mut slot = self.display.borrow_mut();
        let Some(Display { gpu, surface }) = &mut *slot else { return Outcome::Skipped };
        let (instance, stats) = (&mut self.instance, &mut self.stats);
        #[cfg(feature = "dev")]
        let mut advance = |instance: &mut Instance, now| self.timeline.frame(instance, now);
        #[cfg(not(feature = "dev"))]
        let advance = Instance::frame;
        let presented = if gpu.is_lost() {
            Presented::Lost
        } else if advance(instance, now) {
            surface
                .present(gpu, instance.view.screen, |target| *stats = instance.render(gpu, target))
        } else {
            Presented::Skipped
        };
        match presented {
            Presented::Shown => Outcome::Shown,
            Presented::Skipped => Outcome::Skipped,
            Presented::Lost => {
                *slot = None;
                Outcome::GpuLost
            }
        }
    }

    /// Carries out what the game has asked for, and tells it what its drivers have seen.
    pub fn exchange(&mut self) {
        #[cfg(feature = "dev")]
        self.timeline.sift(&mut self.instance);
        let page = &self.page;
        self.drivers.exchange(&mut self.instance, |request| tell(page, request));
    }

    /// After a panic: carries out the game's last requests, such as its log lines, and drops the drivers
    /// so that its sound stops. It runs no game code, not even a destructor.
    pub fn abandon(&mut self) {
        #[cfg(feature = "dev")]
        self.timeline.sift(&mut self.instance);
        let mut requests = Vec::new();
        self.instance.take_requests(&mut requests);
        requests.into_iter().for_each(|request| tell(&self.page, request));
        self.drivers = Drivers::new(Vec::new());
        if let Some(display) = Rc::get_mut(&mut self.display) {
            *display.get_mut() = None;
        }
    }
}

fn is_raw_input(signal: &Signal) -> bool {
    matches!(signal, Signal::Pointer(_) | Signal::Key { .. })
}

fn tell(page: &Page, request: Request) {
    match request {
        Request::LoadAsset(index) => page.load(index),
        Request::Log(level, message) => page.log(level == LogLevel::Warning, &message),
        Request::Ready => page.started(),
        Request::Failed(message) => page.failed(&message),
        Request::Exit => page.exited(),
        Request::Shell(ShellRequest::Playing(playing)) => page.host().playing(playing),
        Request::Shell(ShellRequest::Ad(reward)) => page.host().ad(reward.as_deref()),
        Request::Shell(ShellRequest::Score { board, score }) => page.host().score(&board, score),
        Request::Shell(ShellRequest::Share { text, query }) => page.host().share(&text, &query),
        Request::Shell(ShellRequest::KeepPinch(keeps)) => page.host().keep_pinch(keeps),
        _ => {}
    }
}

/// Hands over what `Services::send` was given.
struct Inbox(Rc<RefCell<Vec<Event>>>);

impl Driver for Inbox {
    fn request(&mut self, _request: &Request) {}

    fn poll(&mut self, events: &mut Vec<Event>) {
        events.append(&mut self.0.borrow_mut());
    }
}
