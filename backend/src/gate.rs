//! What one network address may use in a day. Whatever writes for a stranger pays here first.

use crate::objects::{self, ask, question};
use crate::refusal::{OVER_ALLOWANCE, Outcome, Refusal, no_content, respond};
use crate::token::random;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;
use worker::{DurableObject, Env, Request, Response, State, durable_object, js_sys};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const KEY: &str = "spent";
/// About how often the count is stored while a whole day's allowance is spent.
const WRITES: f64 = 200.0;

/// In the order of [`Cost::amounts`]: the name in `wrangler.toml`, its default, and what one of it is.
const ALLOWANCES: [(&str, f64, f64); 5] = [
    ("ROWS_A_DAY", 20_000.0, 1.0),
    ("MEGABYTES_A_DAY", 40.0, 1e6),
    ("SIGN_UPS_A_DAY", 400.0, 1.0),
    ("NEW_BOARDS_A_DAY", 100.0, 1.0),
    ("REPLAY_HOURS_A_DAY", 100.0, 3600.0),
];

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cost {
    /// Written, as Cloudflare counts them.
    pub rows: u32,
    /// Added to what is stored.
    pub bytes: usize,
    pub sign_ups: u32,
    pub boards: u32,
    /// Of play.
    pub replay_seconds: u32,
}

impl Cost {
    pub fn rows(rows: u32) -> Self {
        Self { rows, ..Self::default() }
    }

    fn amounts(self) -> [f64; 5] {
        let Self { rows, bytes, sign_ups, boards, replay_seconds } = self;
        [rows.into(), bytes as f64, sign_ups.into(), boards.into(), replay_seconds.into()]
    }
}

/// Where a request came from. It is kept only as a hash, which names its gate.
#[derive(Clone, Serialize, Deserialize)]
pub struct Address(String);

impl Address {
    /// Cloudflare gives it in a header, and workerd alone in `cf`. A client can set neither.
    pub fn of(request: &Request) -> Outcome<Self> {
        let field = |of: &_, name: &str| js_sys::Reflect::get(of, &name.into()).ok();
        let peer = field(request.inner(), "cf").and_then(|cf| field(&cf, "clientIp")?.as_string());
        let address = match peer {
            Some(peer) => peer.parse::<SocketAddr>().ok().map(|peer| peer.ip()),
            None => request.headers().get("CF-Connecting-IP")?.and_then(|text| text.parse().ok()),
        };
        let network = match address.map(|address| address.to_canonical()) {
            Some(IpAddr::V4(address)) => address.octets().to_vec(),
            // One home may be given a whole /56.
            Some(IpAddr::V6(address)) => address.octets()[..7].to_vec(),
            None => Vec::new(),
        };
        Ok(Self(crescent_protocol::sha256(&network)[..24].to_owned()))
    }

    /// Spends all of `cost`, or none and refuses.
    pub async fn pay(&self, env: &Env, cost: Cost) -> Outcome<()> {
        ask(env, objects::GATE, &self.0, &cost, &[]).await.map(drop)
    }
}

/// Shares of a day's allowances, which come back evenly over a day.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Spent {
    shares: [f64; 5],
    at: f64,
}

impl Spent {
    fn with(self, more: [f64; 5]) -> Self {
        let now = crate::now();
        let earned = (now - self.at).max(0.0) / DAY.as_millis() as f64;
        let share = |index: usize| (self.shares[index] - earned).max(0.0) + more[index];
        Self { shares: std::array::from_fn(share), at: now }
    }
}

#[durable_object]
pub struct Gate {
    state: State,
    env: Env,
    /// Exact, for as long as the object is awake.
    spent: Cell<Option<Spent>>,
}

impl DurableObject for Gate {
    fn new(state: State, env: Env) -> Self {
        Self { state, env, spent: Cell::new(None) }
    }

    async fn fetch(&self, request: Request) -> worker::Result<Response> {
        respond(self.answer(request).await)
    }

    async fn alarm(&self) -> worker::Result<Response> {
        let storage = self.state.storage();
        let stored: Spent = storage.get(KEY).await?.unwrap_or_default();
        match stored.with([0.0; 5]).shares == [0.0; 5] {
            true => storage.delete_all().await?,
            false => storage.set_alarm(DAY).await?,
        }
        Response::empty()
    }
}

impl Gate {
    async fn answer(&self, request: Request) -> Outcome {
        let amounts = question::<Cost>(request).await?.0.amounts();
        let shares: [f64; 5] = std::array::from_fn(|index| {
            let (name, default, unit) = ALLOWANCES[index];
            let allowed = crate::setting(&self.env, name).unwrap_or(default) * unit;
            amounts[index] / allowed.max(f64::MIN_POSITIVE)
        });
        // Cloudflare lets no other request in while storage is awaited.
        let storage = self.state.storage();
        let stored: Option<Spent> = storage.get(KEY).await?;
        let spent = self.spent.get().or(stored).unwrap_or_default().with(shares);
        if let Some(index) = (0..5).find(|&at| shares[at] > 0.0 && spent.shares[at] > 1.0 + 1e-9) {
            let name = ALLOWANCES[index].0;
            let message = format!(
                "this network has used up its {name}; try later, or raise that in wrangler.toml"
            );
            return Err(Refusal::new(429, OVER_ALLOWANCE, message));
        }
        self.spent.set(Some(spent));

        // An object soon forgets, but storing every payment would double the rows written. So a few are stored,
        // by chance, and each stands for those that were not.
        let chance = (shares.into_iter().fold(0.0, f64::max) * WRITES).min(1.0);
        if f64::from(u32::from_le_bytes(random())) < chance * (f64::from(u32::MAX) + 1.0) {
            let estimate = stored.unwrap_or_default().with(shares.map(|share| share / chance));
            storage.put(KEY, estimate).await?;
            if stored.is_none() {
                storage.set_alarm(DAY).await?;
            }
        }
        no_content()
    }
}
