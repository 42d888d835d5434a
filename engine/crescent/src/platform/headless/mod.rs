//! Playing with no screen.

mod command;
mod folder;
mod host;
mod playtest;
mod replay;
mod runs;
mod screenshot;
mod script;
mod sounds;
mod storage;
mod terminal;
mod typing;

pub(crate) use command::{Source, play};
pub(crate) use folder::GameFolder;
pub use playtest::{HudElement, Playtest, PlaytestOptions};
pub(crate) use replay::check_recording_path;
#[cfg(window)]
pub(crate) use replay::save_recording;
pub use screenshot::Screenshot;
pub(crate) use script::{Script, parse_size};
pub use storage::PlaytestStorage;
pub(crate) use terminal::{print_last_words, print_log};
mod timing;
pub use timing::FrameCost;
