//! Outliving a game's panic.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    /// While it is `Some`, this thread's panics are not printed, and the last is kept here.
    static HEARD: RefCell<Option<Panic>> = const { RefCell::new(None) };
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Panic {
    /// The file, the line and the column.
    pub place: String,
    pub message: String,
}

/// Runs `play`, and gives its panic in place of printing it. A search may meet one panic a thousand times.
pub(super) fn quietly<T>(play: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: std::sync::Once = std::sync::Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            HEARD.with_borrow_mut(|heard| match heard {
                Some(panic) => {
                    panic.place = info.location().map(ToString::to_string).unwrap_or_default();
                    panic.message = info.payload_as_str().unwrap_or_default().into();
                }
                None => usual(info),
            });
        }));
    });
    let outer = HEARD.replace(Some(Panic::default()));
    let outcome = catch_unwind(AssertUnwindSafe(play));
    let heard = HEARD.replace(outer);
    outcome.map_err(|_| heard.unwrap_or_default())
}
