//! How one part of the backend asks an object for something: a line of JSON, then any bytes.

use crate::refusal::{Outcome, Refusal};
use serde::{Serialize, de::DeserializeOwned};
use worker::js_sys::Uint8Array;
use worker::{Env, Method, Request, RequestInit};

// The bindings in `wrangler.toml`.
pub const PLAYER: &str = "PLAYER";
pub const BOARD: &str = "BOARD";
pub const ROOM: &str = "ROOM";
pub const QUEUE: &str = "QUEUE";
pub const GATE: &str = "GATE";
pub const LEDGER: &str = "LEDGER";
pub const TRANSFER: &str = "TRANSFER";
pub const VERIFIER: &str = "VERIFIER";

/// The object's refusal becomes the caller's.
pub async fn ask(
    env: &Env,
    kind: &str,
    name: &str,
    question: &impl Serialize,
    bytes: &[u8],
) -> Outcome {
    let body = [&serde_json::to_vec(question)?, &b"\n"[..], bytes].concat();
    let mut init = RequestInit::new();
    init.with_method(Method::Post).with_body(Some(Uint8Array::from(&body[..]).into()));
    let object = env.durable_object(kind)?.get_by_name(name)?;
    let mut answer =
        object.fetch_with_request(Request::new_with_init("http://object/", &init)?).await?;
    match answer.status_code() {
        status @ 400.. => Err(Refusal { status, problem: answer.json().await? }),
        _ => Ok(answer),
    }
}

pub async fn question<T: DeserializeOwned>(mut request: Request) -> Outcome<(T, Vec<u8>)> {
    let (line, bytes) = split_line(request.bytes().await?);
    Ok((serde_json::from_slice(&line)?, bytes))
}

/// The first line, and all that follows it.
pub fn split_line(mut line: Vec<u8>) -> (Vec<u8>, Vec<u8>) {
    let rest = line.split_off(line.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    (line, rest)
}
