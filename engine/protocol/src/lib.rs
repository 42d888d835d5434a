//! What a Crescent game and its backend say to each other, as JSON. `docs/backend.md` gives the routes.
//!
//! Old games outlive new backends, so a released field or variant never changes, and a new field is optional.

#![warn(missing_docs)]

mod boards;
pub mod limits;
mod players;
mod rooms;
mod runs;

pub use boards::*;
pub use players::*;
pub use rooms::*;
pub use runs::*;

use serde::{Deserialize, Serialize};

/// The answer to `POST /v1/players`. It has no `Debug`, so that the token cannot slip into a log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Credentials {
    /// Public: other players see it.
    pub id: String,
    /// Secret: whoever holds it is the player.
    pub token: String,
}

/// The body of every 4xx and 5xx answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Problem {
    /// A fixed word for programs, such as [`Problem::UNKNOWN_TOKEN`].
    pub error: String,
    /// The cause and the fix, for people.
    pub message: String,
}

impl Problem {
    /// The backend has no player with this token.
    pub const UNKNOWN_TOKEN: &str = "unknown_token";
    /// The backend cannot replay runs of this build of the game. A later deploy may.
    pub const UNKNOWN_BUILD: &str = "unknown_build";
}

/// The answer to `GET /v1/saves`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SaveList {
    /// The caller's slots, in order of name.
    pub saves: Vec<SaveTag>,
}

/// One of a player's slots.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SaveTag {
    /// Its name.
    pub slot: String,
    /// Its `ETag`, quotes included.
    pub etag: String,
}
