//! Sends panics, and what wgpu and the sound library report, to the phone's log. Android throws standard
//! error away, and so does iOS outside Xcode.

#[cfg(target_os = "android")]
use crate::platform::android::write_log;
#[cfg(target_os = "ios")]
use crate::platform::ios::write_log;
use log::{Level, LevelFilter, Log, Metadata, Record};
use std::sync::Once;

struct SystemLog;

impl Log for SystemLog {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn
    }

    fn log(&self, record: &Record) {
        write_log(record.level(), &format!("{}: {}", record.target(), record.args()));
    }

    fn flush(&self) {}
}

/// The library has a Rust runtime of its own, so this takes nothing from the host.
pub(super) fn install() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        std::panic::set_hook(Box::new(|panic| write_log(Level::Error, &panic.to_string())));
        if log::set_logger(&SystemLog).is_ok() {
            log::set_max_level(LevelFilter::Warn);
        }
    });
}
