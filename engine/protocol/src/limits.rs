//! The limits that both sides hold to. A game is stopped on the device, with a warning, before the backend has to refuse it.

/// Bytes in one save.
pub const SAVE_BYTES: usize = 256 * 1024;
/// Save slots for one player.
pub const SLOTS: usize = 32;
/// Boards that one player has a row on.
pub const BOARDS: usize = 256;
/// Bytes in a JSON request body.
pub const BODY_BYTES: usize = 4096;
/// Characters in the name of a slot, a board, a match queue or a key of a room's state.
pub const KEY_LENGTH: usize = 64;
/// Unicode code points in a player's name.
pub const NAME_LENGTH: usize = 32;
/// The largest `top` of a board query.
pub const TOP: u32 = 100;
/// The largest `around` of a board query.
pub const AROUND: u32 = 50;
/// Seats in a room.
pub const ROOM_SIZE: u8 = 32;
/// Bytes in a room message's data, or in one value of a room's state.
pub const DATA_BYTES: usize = 4096;
/// Keys in a room's state.
pub const STATE_KEYS: usize = 128;
/// Messages a second from one socket. Twice as many may come in a burst.
pub const MESSAGE_RATE: u32 = 100;
/// Bytes of input in one run.
pub const RUN_BYTES: usize = 1024 * 1024;
/// Steps in one run, with those on a pause screen: two hours.
pub const RUN_STEPS: u32 = 2 * 60 * 60 * 60;
/// Bytes in a run's setup, as JSON.
pub const SETUP_BYTES: usize = 256;
/// Bytes in a run's ghost. A longer run's ghost stops there.
pub const GHOST_BYTES: usize = 128 * 1024;

/// What [`is_key`] asks, for error messages.
pub const KEY_RULE: &str = "must be 1 to 64 letters, digits, dots, dashes and underscores, and start with a letter or digit";

/// Whether `text` can name a slot, a board, a match queue or a key of a room's state.
pub fn is_key(text: &str) -> bool {
    text.len() <= KEY_LENGTH
        && text.bytes().next().is_some_and(|first| first.is_ascii_alphanumeric())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}

/// What [`is_name`] asks, for error messages.
pub const NAME_RULE: &str = "must be at most 32 characters on one line, and not blank";

/// Whether `text` can be a player's name.
pub fn is_name(text: &str) -> bool {
    !text.trim().is_empty() && text.chars().count() <= NAME_LENGTH && text.chars().all(fits_name)
}

/// False for what would break a line, or turn around the text that follows the name.
pub fn fits_name(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
