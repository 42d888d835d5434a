//! Keeping a player: on a second device, after a site's data is cleared, and at a new address.

use crate::CODE_ALPHABET;
use serde::{Deserialize, Serialize};

/// Characters in a transfer code, which makes 60 bits.
pub const TRANSFER_LENGTH: usize = 12;

/// The body of `POST /v1/transfers`, and of `POST /v1/boards/NAME/name`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Naming {
    /// The player's name.
    pub name: String,
}

/// The answer to `POST /v1/transfers`, and the body of `POST /v1/joins`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Transfer {
    /// Secret: whoever holds it can become the player.
    pub code: String,
}

/// The answer to `POST /v1/joins`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Joined {
    /// The player's id.
    pub id: String,
    /// A token for the device that asked.
    pub token: String,
    /// The player's name when the code was made.
    pub name: String,
}

/// The answer to `GET /v1/players/ID`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proofs {
    /// A [`proof`] for each of the player's tokens.
    pub proofs: Vec<String>,
}

/// A transfer code as typed, in either case and with any spaces or dashes, in its one true form.
pub fn transfer_code(typed: &str) -> Option<String> {
    crate::rooms::code_of_length(typed, TRANSFER_LENGTH)
}

/// The code that random bytes spell.
pub fn transfer_code_from(bytes: [u8; TRANSFER_LENGTH]) -> String {
    bytes.iter().map(|byte| char::from(CODE_ALPHABET[usize::from(byte % 32)])).collect()
}

/// SHA-256, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hmac_sha256::Hash::hash(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Shows that the backend at `host` already holds a token's hash, so that a game can send it the token. It names
/// the host, so that another cannot pass it on as its own.
pub fn proof(token_hash: &str, host: &str) -> String {
    sha256([token_hash, "@", &host.to_ascii_lowercase()].concat().as_bytes())
}
