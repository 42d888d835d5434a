//! Handles, error codes, and the fence that keeps panics on this side.

use super::package::CRESCENT_PACKAGES;
use super::{CrescentGame, CrescentStatus, Player};
use crate::collections::Map;
use crescent_assets::Catalog;
use std::cell::RefCell;
use std::ffi::CString;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

thread_local! {
    // Never dropped: by the time a thread ends, the host's windows may be gone.
    static PLAYERS: ManuallyDrop<RefCell<Map<CrescentGame, Player>>> = const { ManuallyDrop::new(RefCell::new(Map::new())) };
    static LAST_ERROR: ManuallyDrop<RefCell<CString>> = ManuallyDrop::default();
}

/// Why a call did nothing.
#[derive(Debug)]
pub(crate) struct Failure(pub CrescentStatus, pub String);

impl Failure {
    pub fn argument(message: impl Into<String>) -> Self {
        Self(CrescentStatus::InvalidArgument, message.into())
    }
}

/// Text for C, which cannot hold a NUL.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// The ids of the library's games.
pub(crate) fn games() -> &'static [CString] {
    static IDS: OnceLock<Vec<CString>> = OnceLock::new();
    let id = |catalog| c_text(&Catalog::decode(catalog).unwrap_or_default().id);
    IDS.get_or_init(|| CRESCENT_PACKAGES.iter().map(|package| id(package.catalog)).collect())
}

pub(crate) fn last_error<T>(read: impl FnOnce(&CString) -> T) -> T {
    LAST_ERROR.with(|error| read(&error.borrow()))
}

/// Runs one call of the interface.
pub(crate) fn guard(call: impl FnOnce() -> Result<(), Failure>) -> CrescentStatus {
    let Err(Failure(status, message)) = catch(call) else { return CrescentStatus::Ok };
    LAST_ERROR.with(|error| error.replace(c_text(&message)));
    status
}

fn catch<T>(call: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let words = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(Failure(
            CrescentStatus::GameFailed,
            format!("the game panicked: {}", words.unwrap_or("no message")),
        ))
    })
}

/// With no id, the library's first game.
pub(crate) fn create(id: Option<&str>) -> Result<CrescentGame, Failure> {
    // Never reused, and unique across threads, so that a stale or foreign handle finds nothing.
    static NEXT: AtomicU64 = AtomicU64::new(1);
    #[cfg(not(desktop))]
    super::system_log::install();
    let index =
        games().iter().position(|known| id.is_none_or(|id| known.as_bytes() == id.as_bytes()));
    let Some(index) = index else {
        let known: Vec<_> = games().iter().map(|id| id.to_string_lossy()).collect();
        let message = format!(
            "this library has no game \"{}\"; it has {}",
            id.unwrap_or_default(),
            known.join(", ")
        );
        return Err(Failure(CrescentStatus::UnknownGame, message));
    };
    let player = Player::new(&CRESCENT_PACKAGES[index])?;
    let game = NEXT.fetch_add(1, Ordering::Relaxed);
    PLAYERS.with(|players| players.borrow_mut().insert(game, player));
    Ok(game)
}

pub(crate) fn destroy(game: CrescentGame) -> CrescentStatus {
    guard(|| {
        let mut player = PLAYERS
            .with(|players| players.borrow_mut().remove(&game))
            .ok_or_else(unknown_handle)?;
        player.close()
    })
}

/// Runs a call on one game. A game that fails or panics in it gives way to a notice with a Play button.
pub(crate) fn with_player(
    game: CrescentGame,
    call: impl FnOnce(&mut Player) -> Result<(), Failure>,
) -> CrescentStatus {
    let mut exit = None;
    let status = guard(|| {
        PLAYERS.with(|players| {
            let mut players = players.try_borrow_mut().map_err(|_| {
                Failure(
                    CrescentStatus::OutOfOrder,
                    "another Crescent call is still running on this thread".into(),
                )
            })?;
            let player = players.get_mut(&game).ok_or_else(unknown_handle)?;
            let outcome = catch(|| call(player));
            if let Err(Failure(CrescentStatus::GameFailed, message)) = &outcome {
                player.fail(message);
            }
            exit = player.take_exit();
            outcome
        })
    });
    // Nothing is borrowed by now, so the host may destroy the game from its callback.
    if let Some(exit) = exit {
        exit();
    }
    status
}

fn unknown_handle() -> Failure {
    Failure(
        CrescentStatus::InvalidHandle,
        "the handle is 0, was destroyed, or was created on another thread".into(),
    )
}
