//! Who the player is: their tokens, their transfer code, a ban, and leaving for good.

use super::{Caller, Player};
use crate::board::BoardAsk;
use crate::database::values;
use crate::gate::Cost;
use crate::objects::{self, ask};
use crate::refusal::{Outcome, Refusal, json, no_content};
use crate::token::{self, Claim, random};
use crate::transfer::{TransferAsk, ask_transfer};
use crescent_protocol::{Joined, Proofs, Transfer, proof, sha256, transfer_code_from};

/// Tokens that a player has at once. Past that, the oldest goes.
const MOST_DEVICES: i32 = 16;

// The names of facts.
const CODE: &str = "code_hash";
const NAME: &str = "name";
const BANNED: &str = "banned";

impl Player {
    pub(super) fn add_token(&self, hash: &str) -> Outcome<()> {
        self.database.run("INSERT INTO player VALUES (?, ?)", values![hash, crate::now()])?;
        let oldest = "DELETE FROM player WHERE rowid <= (SELECT max(rowid) FROM player) - ?";
        self.database.run(oldest, values![MOST_DEVICES]).map(drop)
    }

    pub(super) fn prove(&self, host: &str) -> Outcome {
        let hashes = self.database.texts("SELECT token_hash FROM player", values![])?;
        json(&Proofs { proofs: hashes.iter().map(|hash| proof(hash, host)).collect() })
    }

    pub(super) async fn new_code(&self, caller: &Caller, name: &str) -> Outcome {
        self.pay(caller, Cost::rows(8)).await?;
        let code = transfer_code_from(random());
        let hash = sha256(code.as_bytes());
        ask_transfer(&self.env, &hash, TransferAsk::LeadTo(caller.claim.id.clone())).await?;
        self.recognise(caller)?;
        let earlier = self.fact(CODE)?;
        self.set_fact(CODE, &hash)?;
        self.set_fact(NAME, name)?;
        if let Some(earlier) = earlier {
            ask_transfer(&self.env, &earlier, TransferAsk::Forget).await?;
        }
        json(&Transfer { code })
    }

    pub(super) fn join(&self, id: String, code_hash: &str) -> Outcome {
        if self.fact(CODE)?.as_deref() != Some(code_hash) {
            return Err(Refusal::new(404, "no_code", "this code has been replaced"));
        }
        let device = token::mint(id);
        self.add_token(&Claim::new(&device.token)?.hash)?;
        json(&Joined {
            id: device.id,
            token: device.token,
            name: self.fact(NAME)?.unwrap_or_default(),
        })
    }

    pub(super) fn refuse_if_banned(&self) -> Outcome<()> {
        match self.fact(BANNED)?.as_deref() {
            Some("true") => {
                Err(Refusal::new(403, "banned", "the game's owner has banned this player"))
            }
            _ => Ok(()),
        }
    }

    pub(super) async fn ban(&self, id: &str, banned: bool) -> Outcome {
        self.set_fact(BANNED, &banned.to_string())?;
        if banned {
            let _turn = self.ranking.lock().await;
            self.leave_boards(id, true).await?;
        }
        no_content()
    }

    /// The player's own record goes last, so that a call that is cut short can be made again.
    pub(super) async fn erase(&self, id: &str) -> Outcome {
        let _turn = self.ranking.lock().await;
        self.leave_boards(id, false).await?;
        if let Some(hash) = self.fact(CODE)? {
            ask_transfer(&self.env, &hash, TransferAsk::Forget).await?;
        }
        self.database.erase().await?;
        no_content()
    }

    pub(super) fn export(&self, id: &str) -> Outcome {
        let mut saves = serde_json::Map::new();
        for slot in self.database.texts("SELECT slot FROM saves", values![])? {
            let save = match String::from_utf8(self.saved(&slot)?.unwrap_or_default()) {
                Ok(text) => text.into(),
                Err(other) => other.into_bytes().into(),
            };
            saves.insert(slot, save);
        }
        let (boards, banned) = (self.boards()?, self.refuse_if_banned().is_err());
        json(
            &serde_json::json!({ "player": id, "banned": banned, "boards": boards, "saves": saves }),
        )
    }

    fn boards(&self) -> Outcome<Vec<String>> {
        self.database.texts("SELECT name FROM boards", values![])
    }

    async fn leave_boards(&self, id: &str, for_good: bool) -> Outcome<()> {
        let remove = BoardAsk::Remove { player: id.into(), for_good };
        for board in self.boards()? {
            ask(&self.env, objects::BOARD, &board, &remove, &[]).await?;
        }
        Ok(())
    }
}
