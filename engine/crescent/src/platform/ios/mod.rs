//! The iOS view and app, on the same calls as the C interface.

#![allow(
    clippy::missing_safety_doc,
    reason = "the header's preface states the one rule for pointers"
)]

mod app;
mod devices;
mod gamepads;
mod keyboard;
mod listener;
mod network;
mod system_text;
mod view;
mod web_view;

pub(super) use devices::write_log;
pub(super) use network::SessionTransport;
pub(super) use system_text::UiKitFonts;
