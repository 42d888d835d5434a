//! Each call as an HTTP request, and each reply as a signal.

use super::{Errand, HttpReply, HttpRequest, PATIENCE};
use crate::host::{
    AccountNews, BoardPage, Call, Failure, Judgement, NetSignal, RemoteSave, Rows, RunNews,
};
use crescent_protocol::{Joined, Naming, Page, Problem, SaveList, Transfer};
use serde::{Serialize, de::DeserializeOwned};

/// Milliseconds for a run to go up a slow line, wait its turn and be replayed.
const RUN_PATIENCE: u32 = 90_000;

pub(super) fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap_or_default()
}

/// Names have passed `limits::is_key`, so they need no escaping.
pub(super) fn request(base: &str, errand: &Errand) -> HttpRequest {
    let order = |lowest_first: &bool| if *lowest_first { "lowest" } else { "highest" };
    let (mut headers, mut patience) = (Vec::new(), PATIENCE);
    let (method, path, body) = match errand {
        Errand::Call(Call::ListSaves) => ("GET", "saves".into(), vec![]),
        Errand::Call(Call::PullSave(slot)) => ("GET", format!("saves/{slot}"), vec![]),
        Errand::Call(Call::PushSave { slot, bytes, base }) => {
            headers
                .push(base.clone().map_or(("If-None-Match", "*".into()), |tag| ("If-Match", tag)));
            let method = if bytes.is_empty() { "DELETE" } else { "PUT" };
            (method, format!("saves/{slot}"), bytes.clone())
        }
        Errand::Call(Call::Submit { board, lowest_first, score }) => {
            ("POST", format!("boards/{board}/scores?order={}", order(lowest_first)), json(score))
        }
        Errand::Call(Call::Query { board, query, rows, .. }) => {
            let (kind, count) = match rows {
                Rows::Top(count) => ("top", count),
                Rows::Around(count) => ("around", count),
            };
            ("GET", format!("boards/{board}?{kind}={count}&{query}"), vec![])
        }
        Errand::Call(Call::Rename { board, query, name }) => {
            ("POST", format!("boards/{board}/name?{query}"), json(&Naming { name: name.clone() }))
        }
        Errand::Call(Call::Ticket { wish, .. }) => ("POST", "tickets".into(), json(wish)),
        Errand::Call(Call::HandIn { note, run, .. }) => {
            patience = RUN_PATIENCE;
            ("POST", "runs".into(), [&json(note), &b"\n"[..], run].concat())
        }
        Errand::Call(Call::FetchRun { route, .. }) => ("GET", route.clone(), vec![]),
        Errand::Call(Call::KeepGhost(id)) => ("PUT", format!("ghosts/{id}"), vec![]),
        Errand::Call(Call::NewCode { name }) => {
            ("POST", "transfers".into(), json(&Naming { name: name.clone() }))
        }
        Errand::Call(Call::Join(code)) => {
            ("POST", "joins".into(), json(&Transfer { code: code.clone() }))
        }
        Errand::Call(Call::DeletePlayer) => ("DELETE", "players/me".into(), vec![]),
        Errand::Ticket(_, route, wish) => ("POST", (*route).into(), json(wish)),
    };
    HttpRequest { method, url: [base, "/v1/", &path].concat(), headers, body, patience }
}

pub(super) fn answer(call: Call, reply: &HttpReply, me: &str) -> NetSignal {
    // A captive portal says 200 too, but has no tag.
    let tag = || check(reply).and_then(|()| reply.etag.clone().ok_or(Failure::Unreachable));
    match call {
        Call::ListSaves => NetSignal::SaveList(read(reply).map(|list: SaveList| {
            list.saves.into_iter().map(|save| (save.slot, save.etag)).collect()
        })),
        Call::PullSave(slot) => {
            let copy = if reply.status == 404 && problem(reply).is_some() {
                Ok(RemoteSave { tag: None, bytes: Vec::new() })
            } else {
                tag().map(|tag| RemoteSave { tag: Some(tag), bytes: reply.body.clone() })
            };
            NetSignal::Pulled { slot, copy }
        }
        Call::PushSave { slot, bytes, .. } => {
            let tag = if bytes.is_empty() { check(reply).map(|()| None) } else { tag().map(Some) };
            NetSignal::Pushed { slot, tag }
        }
        Call::Submit { board, lowest_first, .. } => {
            let outcome = read::<Page>(reply).map(drop);
            NetSignal::Submitted { board, lowest_first, outcome }
        }
        Call::Query { ticket, .. } => {
            let page = |Page { entries, total }| BoardPage { me: me.to_owned(), entries, total };
            NetSignal::Page { ticket, page: read(reply).map(page) }
        }
        Call::Rename { .. } => NetSignal::Renamed,
        Call::Ticket { serial, .. } => {
            NetSignal::Run(RunNews::Ticket { serial, ticket: read(reply) })
        }
        Call::HandIn { id, .. } => {
            // A backend that has no runs at all may be upgraded too.
            let may_pass =
                |why: Problem| [Problem::UNKNOWN_BUILD, "no_route"].contains(&&*why.error);
            let judgement = match read(reply) {
                Ok(verdict) => Judgement::Verified(verdict),
                Err(Failure::Refused(why)) if problem(reply).is_some_and(may_pass) => {
                    Judgement::Later(why)
                }
                Err(Failure::Refused(why)) => Judgement::Refused(why),
                Err(_) => Judgement::Unreachable,
            };
            NetSignal::Run(RunNews::Judged { id, judgement })
        }
        Call::FetchRun { serial, .. } => NetSignal::Run(RunNews::Fetched {
            serial,
            bytes: check(reply).map(|()| reply.body.clone()),
        }),
        Call::KeepGhost(id) => {
            let is_answered = check(reply) != Err(Failure::Unreachable);
            NetSignal::Run(RunNews::Kept { id, is_answered })
        }
        Call::NewCode { .. } => {
            NetSignal::Account(AccountNews::Code(read(reply).map(|it: Transfer| it.code)))
        }
        Call::Join(_) => {
            NetSignal::Account(AccountNews::Joined(read(reply).map(|it: Joined| it.name)))
        }
        Call::DeletePlayer => {
            let deleted = if reply.status == 204 { Ok(()) } else { Err(Failure::Unreachable) };
            NetSignal::Account(AccountNews::Deleted(deleted))
        }
    }
}

pub(super) fn read<T: DeserializeOwned>(reply: &HttpReply) -> Result<T, Failure> {
    check(reply)?;
    serde_json::from_slice(&reply.body).map_err(|_| Failure::Unreachable)
}

pub(super) fn problem(reply: &HttpReply) -> Option<Problem> {
    serde_json::from_slice(&reply.body).ok()
}

/// Only the backend's own word refuses for good; a proxy's error page is an outage.
fn check(reply: &HttpReply) -> Result<(), Failure> {
    Err(match reply.status {
        200..300 => return Ok(()),
        412 => Failure::Stale,
        400..429 => {
            problem(reply).map_or(Failure::Unreachable, |why| Failure::Refused(why.message))
        }
        _ => Failure::Unreachable,
    })
}
