//! A run's ticket. It is signed with a key of the player's object, so giving one out writes nothing.

use crate::refusal::{Outcome, Refusal};
use crate::token::random;
use crescent_protocol::{Period, TicketWish, daily_seed};

/// Milliseconds within which a run must be handed in.
pub const LIFE: f64 = 7.0 * 24.0 * 60.0 * 60_000.0;

pub struct Ticket {
    pub id: String,
    pub seed: u64,
    pub issued_ms: u64,
    pub day: Option<i64>,
    /// False when the player chose the seed.
    pub is_ranked: bool,
}

impl Ticket {
    pub fn new(wish: &TicketWish) -> Outcome<Self> {
        let issued_ms = crate::now() as u64;
        let day = wish.daily.then(|| Period::Daily.number(issued_ms as i64 / 1000));
        let seed = match (day, &wish.seed) {
            (Some(day), None) => daily_seed(day),
            (None, None) => u64::from_le_bytes(random()),
            (None, Some(seed)) => u64::from_str_radix(seed, 16)
                .map_err(|_| Refusal::bad("seed must be up to 16 hexadecimal digits"))?,
            (Some(_), Some(_)) => return Err(Refusal::bad("give daily or seed, not both")),
        };
        let id = hex::encode(random::<8>());
        Ok(Self { id, seed, issued_ms, day, is_ranked: wish.seed.is_none() })
    }

    pub fn sign(&self, key: &str) -> String {
        let Self { id, seed, issued_ms, day, is_ranked } = self;
        let day = day.map(|day| day.to_string()).unwrap_or_default();
        let text = format!("{id}.{seed:x}.{issued_ms}.{day}.{is_ranked}");
        format!("{text}.{}", hex::encode(hmac_sha256::HMAC::mac(&text, key)))
    }

    pub fn read(signed: &str, key: &str) -> Option<Self> {
        let (text, signature) = signed.rsplit_once('.')?;
        let signature = hex::decode(signature).ok()?.try_into().ok()?;
        hmac_sha256::HMAC::verify(text, key, &signature).then_some(())?;
        let [id, seed, issued_ms, day, is_ranked] =
            text.split('.').collect::<Vec<_>>().try_into().ok()?;
        Some(Self {
            id: id.into(),
            seed: u64::from_str_radix(seed, 16).ok()?,
            issued_ms: issued_ms.parse().ok()?,
            day: day.parse().ok(),
            is_ranked: is_ranked.parse().ok()?,
        })
    }
}
