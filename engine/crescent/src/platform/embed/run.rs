//! One run of an embedded game, or of the Play screen that stands in for it.

use super::drivers::drivers;
use super::invites::Invites;
use super::play_screen::play_screen;
use super::{CrescentStatus, Failure, Package};
use crate::game::Instance;
use crate::host::{Event, Launch, Request};
use crate::platform::driver::Drivers;
use crescent_assets::Catalog;
use std::{path::Path, rc::Rc};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Game,
    PlayScreen { failed: bool },
}

/// All that a run starts from. It may go to another thread.
pub(super) struct Plan {
    pub package: Package,
    pub stage: Stage,
    pub launch: Launch,
    pub storage: Option<String>,
    pub reduced_motion: bool,
}

pub(super) struct Run {
    pub instance: Instance,
    drivers: Drivers,
    pub stage: Stage,
    pub invites: Invites,
    /// What the drivers have seen, and the player has yet to.
    pub requests: Vec<Request>,
    /// What the game has been told that its host offers.
    pub offers: u32,
}

impl Run {
    /// It shares nothing with any other value, which `Loader` counts on.
    pub fn new(plan: Plan) -> Result<Self, Failure> {
        let Plan { package, stage, mut launch, storage, reduced_motion } = plan;
        let (catalog, read) = package
            .open()
            .map_err(|error| Failure(CrescentStatus::GameFailed, error.to_string()))?;
        let (game, catalog, storage) = match stage {
            Stage::Game => (package.game, catalog, storage.as_deref().map(Path::new)),
            Stage::PlayScreen { failed } => {
                let only_title = Catalog { title: catalog.title.clone(), ..Catalog::default() };
                (play_screen(failed), Rc::new(only_title), None)
            }
        };
        let invites = Invites::default();
        let drivers = drivers(&catalog, &read, storage, &invites, &mut launch);
        let mut instance = Instance::new(game, catalog, launch);
        instance.event(Event::ReducedMotion(reduced_motion));
        Ok(Self { instance, drivers, stage, invites, requests: Vec::new(), offers: 0 })
    }

    /// Lets the drivers carry out what the game has asked for.
    pub fn exchange(&mut self) {
        self.drivers.exchange(&mut self.instance, |request| self.requests.push(request));
    }
}
