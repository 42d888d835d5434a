//! One transfer code. The object is named by the code's hash, and holds the id of its player.

use crate::objects::{self, ask, question};
use crate::refusal::{Outcome, json, respond};
use serde::{Deserialize, Serialize};
use worker::{DurableObject, Env, Request, Response, State, durable_object};

const KEY: &str = "player";

/// Each is answered with the player that the code then leads to, if any.
#[derive(Serialize, Deserialize)]
pub enum TransferAsk {
    Find,
    LeadTo(String),
    Forget,
}

pub async fn ask_transfer(env: &Env, hash: &str, question: TransferAsk) -> Outcome<Option<String>> {
    Ok(ask(env, objects::TRANSFER, hash, &question, &[]).await?.json().await?)
}

#[durable_object]
pub struct Transfer {
    state: State,
}

impl DurableObject for Transfer {
    fn new(state: State, _env: Env) -> Self {
        Self { state }
    }

    async fn fetch(&self, request: Request) -> worker::Result<Response> {
        respond(self.answer(request).await)
    }
}

impl Transfer {
    async fn answer(&self, request: Request) -> Outcome {
        let storage = self.state.storage();
        match question(request).await?.0 {
            TransferAsk::Find => {}
            TransferAsk::LeadTo(player) => storage.put(KEY, player).await?,
            TransferAsk::Forget => storage.delete_all().await?,
        }
        json(&storage.get::<String>(KEY).await?)
    }
}
