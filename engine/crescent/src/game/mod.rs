//! What a game is, and the loop that runs one. Each optional piece is joined to the loop by one file
//! here, which holds its `Context` or `Frame` accessor and the hooks that its first use installs.

mod build_id;
mod context;
mod frame;
mod hooks;
mod instance;
#[cfg(draws)]
mod pacing;
#[cfg(records)]
mod recording;
mod render_hooks;
mod report;
mod roster;
mod session;

mod account;
mod animation;
mod audio;
pub(crate) mod bodies;
mod canvas;
mod controls;
mod effects;
mod feel;
mod net;
mod paths;
mod physics;
mod picking;
mod resuming;
mod runs;
mod scene;
mod style;
mod text;
mod toasts;
mod ui;
mod watching;

pub use crate::host::Date;
#[cfg(not(draws))]
pub(crate) use build_id::BuildId;
pub use context::{Context, STEP};
pub use frame::Frame;
pub(crate) use frame::{Element, View};
pub(crate) use hooks::Piece;
pub use hooks::priority;
#[cfg(replays)]
pub(crate) use instance::Verification;
#[cfg(all(web, records))]
pub(crate) use instance::{CatchUp, Obstacle};
pub(crate) use instance::{Instance, Status};
pub(crate) use physics::BeforePass;
#[cfg(all(web, records))]
pub(crate) use recording::History;
#[cfg(records)]
pub(crate) use recording::Recording;
pub use render_hooks::RenderReport;
pub use report::Value;
pub use roster::{RenderHookId, SystemId};
pub use scene::SceneView;

use crate::error::Result;
use crate::shell::ShellChange;
use std::any::Any;

/// A game. Its state is the type that implements this.
pub trait Game: Any {
    /// Builds the game. Its assets are already loaded.
    fn start(cx: &mut Context) -> Result<Self>
    where
        Self: Sized;

    /// Runs sixty times a second of game time. All rules live here.
    fn step(&mut self, cx: &mut Context);

    /// Declares the 2D layer and the HUD, once for each displayed frame. The scene draws itself.
    fn draw(&self, _frame: &mut Frame) {}

    /// Runs right after `start` with the current state, then at once on each change, even while the
    /// game takes no steps. What it saves on `Closed` or `Exit` is stored before the game is dropped.
    fn shell_changed(&mut self, _cx: &mut Context, _change: ShellChange) {}
}

pub(crate) type Start = fn(&mut Context) -> Result<Box<dyn Game>>;

/// A game that a platform can start. [`game!`](crate::game) makes one.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub(crate) start: Start,
    #[doc(hidden)]
    pub origin: Origin,
}

/// What the compiler saw of a game's folder.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// Empty in anything that ships.
    pub folder: &'static str,
    /// Whether `crescent.toml` names one.
    pub has_backend: bool,
    /// A hash of its code.
    pub sources: u32,
}

impl Definition {
    #[doc(hidden)]
    pub const fn new<G: Game>(origin: Origin) -> Self {
        Self { start: |cx| Ok(Box::new(G::start(cx)?)), origin }
    }
}

/// Names the crate's game: it declares `pub const GAME`, which [`run`](crate::run) and tests take.
#[macro_export]
macro_rules! game {
    ($game:ty) => {
        /// This crate's game.
        pub const GAME: $crate::Definition = $crate::Definition::new::<$game>($crate::Origin {
            folder: $crate::__game_folder!(),
            has_backend: $crate::__macros::has_backend!(),
            sources: $crate::__macros::sources_id!(),
        });
    };
}
