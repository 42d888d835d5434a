//! The HUD kit: bars, buttons, dialogs and the rest, laid out by flexbox inside the safe area.
//!
//! Declare in [`Game::draw`](crate::Game::draw) what should be on screen now. Widgets answer with
//! named actions, which the next step reads:
//!
//! ```
//! # use crescent::prelude::*;
//! # struct Coins { score: u32, won: bool }
//! # impl Game for Coins {
//! # fn start(_: &mut Context) -> Result<Self> { Ok(Self { score: 0, won: false }) }
//! fn draw(&self, frame: &mut Frame) {
//!     let hud = frame.hud();
//!     hud.top_bar().exit_button().counter(Icon::Star, self.score);
//!     if self.won {
//!         hud.result_screen("You win!").stat("Stars", self.score).share_button();
//!     }
//! }
//!
//! fn step(&mut self, cx: &mut Context) {
//!     if cx.input().pressed("restart") {
//!         (self.score, self.won) = (0, false);
//!     }
//! }
//! # }
//! ```

mod art;
mod describe;
mod device;
mod flexbox;
mod focus;
mod hud;
mod layers;
mod modifiers;
mod motion;
mod part;
mod routing;
pub(crate) mod skin;
#[cfg(desktop)]
mod survey;
mod theme;
mod tree;
mod widget;
mod widgets;

pub use art::HudSkin;
pub use device::InputDevice;
pub use hud::Hud;
pub use part::{Dock, Flex};
pub use theme::{HudWords, Theme};

/// What widgets are written with. It has a module of its own to keep these plain names out of the prelude.
pub(crate) mod internals {
    pub(crate) use crate::ui::motion::{Entrance, Spring, scale_about};
    pub(crate) use crate::ui::part::{Depth, Part, Place};
    #[cfg(desktop)]
    pub(crate) use crate::ui::survey::ControlKind;
    pub(crate) use crate::ui::tree::Tree;
    pub(crate) use crate::ui::widget::{Ambient, Out, Tick, Touch, Widget};
}

use internals::*;
