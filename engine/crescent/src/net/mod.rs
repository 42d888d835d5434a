//! Saves, leaderboards, runs and rooms. With no `backend_url` in `crescent.toml` they stay on the device;
//! with one, the same calls also reach the game's backend. No call waits: answers come in later steps.
//!
//! ```
//! use crescent::prelude::*;
//!
//! fn finish_run(cx: &mut Context, score: u32) {
//!     let runs: u32 = cx.saves().load("runs").unwrap_or(0);
//!     cx.saves().save("runs", &(runs + 1));
//!     cx.leaderboards().submit("score", score);
//! }
//!
//! fn show_leader(cx: &mut Context) {
//!     let leader = cx.leaderboards().top("score", 10).entries.first().map(|row| row.name.clone());
//!     cx.report("leader", leader.unwrap_or_default());
//! }
//! ```

mod account;
mod aside;
mod inbox;
mod json;
mod leaderboard;
mod leaderboards;
mod link;
mod motion;
mod player;
mod room;
mod room_message;
mod room_state;
mod room_types;
pub(crate) mod runs;
mod save_slot;
mod saves;

pub use account::{Account, AccountStatus};
pub use crescent_protocol::Period as LeaderboardPeriod;
pub(crate) use inbox::queue_signal;
pub use leaderboard::{Leaderboard, LeaderboardEntry, Standings, StandingsStatus};
pub use leaderboards::Leaderboards;
pub(crate) use link::Link;
pub use motion::RemoteMotion;
pub use player::LocalPlayer;
pub use room::Room;
pub use room_types::{RoomError, RoomEvent, RoomOptions, RoomPlayer, RoomStatus, Seat};
pub use runs::{Ghost, Run, RunStatus, Runs};
pub use save_slot::SaveStatus;
pub use saves::Saves;
#[cfg(draws)]
pub(crate) use {
    aside::{aside_key, origin_of},
    save_slot::{SAVE, SYNC},
};
