//! A token is `ID.SECRET`. The id finds the player's object, which keeps only the token's hash.

use crate::refusal::{Outcome, Refusal};
use crescent_protocol::{Credentials, sha256};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

const ID_BYTES: usize = 12;
const SECRET_BYTES: usize = 32;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_randomly(bytes: &mut [u8]);
}

pub fn random<const COUNT: usize>() -> [u8; COUNT] {
    let mut bytes = [0; COUNT];
    fill_randomly(&mut bytes);
    bytes
}

pub fn new_id() -> String {
    hex::encode(random::<ID_BYTES>())
}

/// A token for one of a player's devices.
pub fn mint(id: String) -> Credentials {
    Credentials { token: format!("{id}.{}", hex::encode(random::<SECRET_BYTES>())), id }
}

pub fn is_id(text: &str) -> bool {
    is_hex(text, ID_BYTES)
}

fn is_hex(text: &str, bytes: usize) -> bool {
    text.len() == 2 * bytes && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// Who a token says that its sender is. Only the player's object can tell whether that is so.
#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub id: String,
    pub hash: String,
}

impl Claim {
    pub fn new(token: &str) -> Outcome<Self> {
        match token.split_once('.') {
            Some((id, secret)) if is_id(id) && is_hex(secret, SECRET_BYTES) => {
                Ok(Self { id: id.to_owned(), hash: sha256(token.as_bytes()) })
            }
            _ => Err(Refusal::unknown_token()),
        }
    }
}
