//! A player's saves.

use super::{Caller, Player};
use crate::database::values;
use crate::gate::Cost;
use crate::refusal::{Outcome, Refusal, json, no_content};
use crescent_protocol::{SaveList, limits, sha256};
use serde::{Deserialize, Serialize};
use worker::Response;

#[derive(Serialize, Deserialize)]
pub struct Conditions {
    pub if_match: Option<String>,
    pub if_none_match: Option<String>,
}

impl Player {
    pub(super) fn list_saves(&self) -> Outcome {
        let list = "SELECT slot, etag FROM saves ORDER BY slot";
        json(&SaveList { saves: self.database.rows(list, values![])? })
    }

    pub(super) fn get_save(&self, slot: &str) -> Outcome {
        let (Some(etag), Some(bytes)) = (self.etag(slot)?, self.saved(slot)?) else {
            return Err(Refusal::new(404, "no_save", "nothing is saved in this slot"));
        };
        tagged(Response::from_bytes(bytes)?, &etag)
    }

    pub(super) async fn put_save(
        &self,
        caller: &Caller,
        slot: &str,
        conditions: &Conditions,
        bytes: Vec<u8>,
    ) -> Outcome {
        let database = &self.database;
        let old_length = "SELECT length(bytes) FROM saves WHERE slot = ?";
        let growth =
            bytes.len().saturating_sub(database.number(old_length, values![slot])? as usize);
        let paid_for = self.etag(slot)?;
        self.pay(caller, Cost { bytes: growth, ..Cost::rows(2) }).await?;

        let current = self.etag(slot)?;
        conditions.check(current.as_deref())?;
        if current != paid_for {
            // Another write came between, and may have been a smaller one.
            return Box::pin(self.put_save(caller, slot, conditions, bytes)).await;
        }
        let others =
            database.number("SELECT count(*) FROM saves WHERE slot != ?", values![slot])?;
        if others >= limits::SLOTS as f64 {
            let message = format!("a player has at most {} slots; delete one", limits::SLOTS);
            return Err(Refusal::new(409, "too_many_slots", message));
        }
        let etag = format!("\"{}\"", &sha256(&bytes)[..32]);
        database.run("REPLACE INTO saves VALUES (?, ?, ?)", values![slot, &*etag, bytes])?;
        tagged(no_content()?, &etag)
    }

    pub(super) async fn delete_save(
        &self,
        caller: &Caller,
        slot: &str,
        conditions: &Conditions,
    ) -> Outcome {
        self.pay(caller, Cost::rows(2)).await?;
        conditions.check(self.etag(slot)?.as_deref())?;
        self.database.run("DELETE FROM saves WHERE slot = ?", values![slot])?;
        no_content()
    }

    pub(super) fn saved(&self, slot: &str) -> Outcome<Option<Vec<u8>>> {
        self.database.bytes("SELECT bytes FROM saves WHERE slot = ?", values![slot])
    }

    fn etag(&self, slot: &str) -> Outcome<Option<String>> {
        self.database.text("SELECT etag FROM saves WHERE slot = ?", values![slot])
    }
}

fn tagged(response: Response, etag: &str) -> Outcome {
    response.headers().set("ETag", etag)?;
    Ok(response)
}

impl Conditions {
    fn check(&self, etag: Option<&str>) -> Outcome<()> {
        // A proxy that compresses an answer marks its tag as weak.
        let names_it = |list: &String| {
            let mut tags = list.split(',').map(|tag| tag.trim().trim_start_matches("W/"));
            etag.is_some_and(|etag| tags.any(|tag| tag == "*" || tag == etag))
        };
        if self.if_match.as_ref().is_none_or(names_it)
            && !self.if_none_match.as_ref().is_some_and(names_it)
        {
            return Ok(());
        }
        Err(Refusal::new(412, "changed", "the save has changed; read it, merge, and write again"))
    }
}
