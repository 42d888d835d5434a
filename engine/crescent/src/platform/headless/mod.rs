//! Playing with no screen.

mod clip;
mod command;
mod controls;
mod easel;
mod find;
mod fingers;
mod folder;
mod hands;
mod host;
mod interactive;
mod journal;
mod monkey;
mod nodes;
mod panics;
mod playtest;
mod replay;
mod result;
mod runs;
mod screenshot;
mod script;
mod script_file;
mod sounds;
mod stagehand;
mod storage;
mod terminal;
mod timing;
mod trace;
mod typing;

pub(crate) use command::{Play, Player};
pub(crate) use folder::GameFolder;
pub use playtest::{HudElement, Playtest, PlaytestOptions};
pub(crate) use replay::check_recording_path;
#[cfg(window)]
pub(crate) use replay::save_recording;
pub use screenshot::Screenshot;
pub(crate) use script::parse_size;
pub use storage::PlaytestStorage;
#[cfg(window)]
pub(crate) use terminal::{print_last_words, print_log};
pub use timing::FrameCost;
