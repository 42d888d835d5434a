//! Games as views in someone else's app. `c_interface` is the way in; the Android and iOS views make
//! the same calls. All the logic lies here, where Linux tests reach it.

mod c_interface;
mod drivers;
mod gamepads;
mod host_requests;
mod invites;
#[cfg(any(not(desktop), test))]
pub(super) mod keys;
mod loader;
mod package;
mod play_screen;
mod player;
mod registry;
mod run;
#[cfg(not(desktop))]
mod system_log;
#[cfg(any(not(desktop), test))]
pub(super) mod web_game;
mod window;

pub(super) use c_interface::*;
#[cfg(target_os = "ios")]
pub(super) use gamepads::PadState;
pub(super) use host_requests::HostRequest;
pub use package::Package;
pub(super) use player::Player;
pub(super) use registry::{
    Failure, c_text, create, destroy, games, guard, last_error, with_player,
};
pub(super) use window::NativeWindow;
