//! A Crescent game's backend. `routes` checks each request and hands it to a Durable Object: one for
//! each player, board, room, match queue and network address. Add routes of your own there.

mod allowance;
mod board;
mod database;
mod gate;
mod ledger;
mod objects;
mod owner;
mod player;
mod queue;
mod refusal;
mod request;
mod room;
mod routes;
mod token;
mod transfer;

use worker::{Context, Env, Request, Response, Result, event};

#[event(fetch)]
async fn fetch(request: Request, env: Env, _context: Context) -> Result<Response> {
    let response = refusal::respond(routes::route(request, &env).await)?;
    if response.status_code() == 101 {
        return Ok(response);
    }
    // Any origin may call, since a token in a header, unlike a cookie, is never sent unasked.
    let headers = response.headers().clone();
    for (name, value) in [
        ("Access-Control-Allow-Origin", "*"),
        ("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE"),
        ("Access-Control-Allow-Headers", "Authorization, Content-Type, If-Match, If-None-Match"),
        ("Access-Control-Expose-Headers", "ETag, Retry-After"),
        ("Access-Control-Max-Age", "86400"),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
    ] {
        headers.set(name, value)?;
    }
    Ok(response.with_headers(headers))
}

/// Milliseconds since 1970.
fn now() -> f64 {
    worker::js_sys::Date::now()
}

/// A value from `[vars]` in `wrangler.toml`.
fn setting<T: std::str::FromStr>(env: &Env, name: &str) -> Option<T> {
    env.var(name).ok()?.to_string().parse().ok()
}
