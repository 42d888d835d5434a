//! Reading a request, within its limits.

use crate::refusal::{Outcome, Refusal};
use crate::token::{self, Claim};
use crescent_protocol::limits;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use worker::Request;

pub fn bearer(request: &Request) -> Outcome<Option<String>> {
    let header = request.headers().get("Authorization")?.unwrap_or_default();
    let parts = header.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Bearer"));
    Ok(parts.map(|(_, token)| token.trim().to_owned()))
}

pub fn claim(request: &Request) -> Outcome<Claim> {
    Claim::new(&bearer(request)?.unwrap_or_default())
}

/// Stops reading as soon as the body is past `limit`, whatever its headers say.
pub async fn body(request: &mut Request, limit: usize) -> Outcome<Vec<u8>> {
    let too_large = || Refusal::new(413, "too_large", format!("the body is over {limit} bytes"));
    let stated = request.headers().get("Content-Length")?.and_then(|text| text.parse::<u64>().ok());
    if stated.is_some_and(|length| length > limit as u64) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    if request.inner().body().is_some() {
        let mut chunks = request.stream()?;
        while let Some(chunk) = chunks.next().await {
            bytes.extend(chunk?);
            if bytes.len() > limit {
                return Err(too_large());
            }
        }
    }
    Ok(bytes)
}

/// `shape` shows the caller what was expected.
pub async fn json_body<T: DeserializeOwned>(request: &mut Request, shape: &str) -> Outcome<T> {
    read_json(&body(request, limits::BODY_BYTES).await?, shape)
}

pub fn read_json<T: DeserializeOwned>(bytes: &[u8], shape: &str) -> Outcome<T> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // serde would also take an array of the fields.
    serde_json::from_slice::<serde_json::Map<_, _>>(text)
        .and_then(|object| serde_json::from_value(object.into()))
        .map_err(|error| Refusal::bad(format!("the body must be JSON like {shape}: {error}")))
}

pub fn key<'a>(noun: &str, text: &'a str) -> Outcome<&'a str> {
    let refusal = || Refusal::bad(format!("the name of a {noun} {}", limits::KEY_RULE));
    limits::is_key(text).then_some(text).ok_or_else(refusal)
}

pub fn name(name: &str) -> Outcome<()> {
    let refusal = || Refusal::bad(format!("name {}", limits::NAME_RULE));
    limits::is_name(name).then_some(()).ok_or_else(refusal)
}

pub fn player_id(text: &str) -> Outcome<&str> {
    let refusal =
        || Refusal::bad("a player's id is 24 hexadecimal digits, as a board's row gives it");
    token::is_id(text).then_some(text).ok_or_else(refusal)
}

pub fn parameter(request: &Request, name: &str) -> Outcome<Option<String>> {
    let url = request.url()?;
    Ok(url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned()))
}

pub fn count(request: &Request, name: &str, least: u32, most: u32) -> Outcome<Option<u32>> {
    let read = |text: String| {
        let refusal =
            || Refusal::bad(format!("{name} must be a whole number from {least} to {most}"));
        text.parse().ok().filter(|count| (least..=most).contains(count)).ok_or_else(refusal)
    };
    parameter(request, name)?.map(read).transpose()
}
