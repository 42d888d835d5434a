//! Which board a request means, and what `wrangler.toml` says of it.

use super::BoardAsk;
use crate::objects::{self, ask};
use crate::refusal::{Outcome, Refusal};
use crate::request::{key, parameter};
use crescent_protocol::{BoardKind, Period};
use serde::{Deserialize, Serialize};
use worker::{Env, Request};

const BILLION: f64 = 1e9;

#[derive(Clone, Serialize, Deserialize)]
pub struct BoardName {
    pub name: String,
    pub lowest_first: bool,
    pub kind: BoardKind,
}

impl BoardName {
    pub fn asked_for(request: &Request, name: &str) -> Outcome<Self> {
        let name = key("board", name)?.to_owned();
        let lowest_first = match parameter(request, "order")?.as_deref() {
            None | Some("highest") => false,
            Some("lowest") => true,
            _ => return Err(Refusal::bad("order must be highest or lowest")),
        };
        let word = parameter(request, "kind")?.unwrap_or("plain".into());
        let kind = BoardKind::ALL.into_iter().find(|kind| kind.word() == word);
        let kind = kind.ok_or_else(|| Refusal::bad("kind must be plain, verified or daily"))?;
        Ok(Self { name, lowest_first, kind })
    }

    /// The same, if players may use it. A verified board needs no listing, since only the game can name one.
    pub fn allowed(request: &Request, env: &Env, name: &str) -> Outcome<Self> {
        let board = Self::asked_for(request, name)?;
        if board.kind == BoardKind::Plain
            && !listed(env).iter().any(|item| board.is_covered_by(item))
        {
            return Err(Refusal::new(
                404,
                "no_board",
                "this board is not in BOARDS in wrangler.toml",
            ));
        }
        Ok(board)
    }

    /// Whether a stranger may have made its name up.
    pub fn is_unforeseen(&self, env: &Env) -> bool {
        self.kind == BoardKind::Plain && !listed(env).contains(&self.name)
    }

    /// The name of its Durable Object.
    pub fn object(&self) -> String {
        let order = if self.lowest_first { "lowest" } else { "highest" };
        match self.kind {
            BoardKind::Plain => format!("{order}/{}", self.name),
            kind => format!("{}/{order}/{}", kind.word(), self.name),
        }
    }

    pub async fn ask(&self, env: &Env, question: &BoardAsk, bytes: &[u8]) -> Outcome {
        ask(env, objects::BOARD, &self.object(), question, bytes).await
    }

    /// The index in [`Period::ALL`] that a request asks for. A board of daily seeds has only the day's.
    pub fn period(&self, request: &Request) -> Outcome<usize> {
        let word = match self.kind {
            BoardKind::Daily => Period::Daily.word().into(),
            _ => parameter(request, "period")?.unwrap_or("all".into()),
        };
        let period = Period::ALL.iter().position(|period| period.word() == word);
        period.ok_or_else(|| Refusal::bad("period must be all, daily or weekly"))
    }

    pub fn check_range(&self, env: &Env, score: f64) -> Outcome<()> {
        let (least, most) = self.range(env)?;
        if (least..=most).contains(&score) {
            return Ok(());
        }
        let message = format!(
            "this board takes scores from {least} to {most}; change that with BOARD_RANGES in wrangler.toml"
        );
        Err(Refusal::new(422, "out_of_range", message))
    }

    fn range(&self, env: &Env) -> Outcome<(f64, f64)> {
        let ranges: String = crate::setting(env, "BOARD_RANGES").unwrap_or_default();
        for item in ranges.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let read = || {
                let (names, range) = item.split_once(' ')?;
                let (least, most) = range.split_once("..")?;
                Some((names, (least.trim().parse().ok()?, most.trim().parse().ok()?)))
            };
            let Some((names, range)) = read() else {
                let message =
                    format!("BOARD_RANGES has \"{item}\"; write it like \"laps 20..600\"");
                return Err(Refusal::new(500, "bad_setting", message));
            };
            if self.is_covered_by(names) {
                return Ok(range);
            }
        }
        Ok((if self.lowest_first { 0.0 } else { -BILLION }, BILLION))
    }

    fn is_covered_by(&self, item: &str) -> bool {
        item.strip_suffix('*').map_or(item == self.name, |start| self.name.starts_with(start))
    }
}

fn listed(env: &Env) -> Vec<String> {
    let list = crate::setting(env, "BOARDS").unwrap_or_else(|| "*".to_owned());
    list.split(',').map(|item| item.trim().to_owned()).collect()
}
