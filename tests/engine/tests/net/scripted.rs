//! The engine against a stand-in for the backend, for timings and histories that a test must choose.

use crate::net::relay::until;
use crate::net::{on, start};
use crescent::prelude::*;
use crescent::{Playtest, PlaytestStorage};
use crescent_tests::fixture;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

#[derive(Default)]
struct Data {
    sign_ups: u32,
    tokens: Vec<String>,
    /// The slot "a".
    save: Option<String>,
    fails_removals: bool,
    fails_runs: bool,
    /// It has yet to be given the game's newest build.
    is_behind: bool,
    /// The last that was handed in.
    run: Option<String>,
    /// What each request to keep the run's ghost was answered.
    keepings: Vec<u16>,
}

impl Data {
    fn answer(&mut self, route: &str, token: &str, body: String) -> (u16, String) {
        match route {
            "POST /v1/players" => {
                self.sign_ups += 1;
                self.tokens.push(format!("t{}", self.sign_ups));
                (200, format!(r#"{{"id":"p","token":"t{}"}}"#, self.sign_ups))
            }
            _ if !self.tokens.iter().any(|known| known == token) => {
                (401, r#"{"error":"unknown_token","message":"who?"}"#.into())
            }
            "GET /v1/saves" => {
                let slots = self.save.as_ref().map_or("", |_| r#"{"slot":"a","etag":"\"1\""}"#);
                (200, format!(r#"{{"saves":[{slots}]}}"#))
            }
            "GET /v1/saves/a" if self.save.is_some() => (200, self.save.clone().unwrap()),
            "DELETE /v1/saves/a" if self.fails_removals => (503, String::new()),
            "PUT /v1/saves/a" | "DELETE /v1/saves/a" => {
                self.save = Some(body).filter(|body| !body.is_empty());
                (204, String::new())
            }
            "POST /v1/tickets" => (200, r#"{"id":"p/1","seed":"2a","ticket":"signed"}"#.into()),
            "POST /v1/runs" if self.fails_runs => (503, String::new()),
            "POST /v1/runs" if self.is_behind => {
                (409, r#"{"error":"unknown_build","message":"not yet"}"#.into())
            }
            "POST /v1/runs" => {
                self.run = Some(body);
                (200, r#"{"board":"chase","lowest_first":false,"score":12}"#.into())
            }
            // Once the run has come, the first meets an outage.
            "PUT /v1/ghosts/p/1" => {
                let status = match (&self.run, self.keepings.is_empty()) {
                    (None, _) => 404,
                    (Some(_), true) => 503,
                    (Some(_), false) => 204,
                };
                self.keepings.push(status);
                (status, String::new())
            }
            _ => (404, r#"{"error":"not_found","message":"none"}"#.into()),
        }
    }
}

struct StandIn {
    url: String,
    data: Arc<Mutex<Data>>,
    /// While this is locked, an upload is stored and not yet answered.
    gate: Arc<Mutex<()>>,
}

impl StandIn {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let backend = Self { url, data: Arc::default(), gate: Arc::default() };
        let (data, gate) = (backend.data.clone(), backend.gate.clone());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let mut reader = BufReader::new(&stream);
                let lines = reader.by_ref().lines().map_while(std::io::Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let Some((route, _)) = head.first().and_then(|line| line.rsplit_once(' ')) else {
                    continue;
                };
                let header = |name: &str| {
                    let line = head.iter().find(|line| line.to_lowercase().starts_with(name));
                    line.and_then(|line| line.rsplit(' ').next()).unwrap_or("0")
                };
                let mut body = Vec::new();
                drop(reader.take(header("content-length").parse().unwrap()).read_to_end(&mut body));
                let body = String::from_utf8_lossy(&body).into_owned();
                let (status, body) =
                    data.lock().unwrap().answer(route, header("authorization"), body);
                if route.starts_with("PUT") {
                    drop(gate.lock());
                }
                let head = format!("HTTP/1.1 {status} X\r\nConnection: close\r\nETag: \"1\"");
                drop(write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()));
            }
        });
        backend
    }

    fn data(&self) -> MutexGuard<'_, Data> {
        self.data.lock().unwrap()
    }

    fn device(&self, storage: &PlaytestStorage) -> Playtest {
        start(on(storage).backend_url(self.url.clone()))
    }
}

#[test]
fn after_a_rollback_the_player_is_who_they_were() {
    let (backend, storage) = (StandIn::new(), PlaytestStorage::new());
    let play = || {
        let mut game = backend.device(&storage);
        game.context(|cx| cx.saves().save("a", &1));
        until(&mut [&mut game], |cx| cx.saves().status("a") == SaveStatus::Synced);
        let key = format!("secret.{}", backend.url.replace([':', '/', '.'], "-"));
        let player: serde_json::Value =
            serde_json::from_slice(&storage.get(&key).unwrap()).unwrap();
        player["token"].as_str().unwrap().to_owned()
    };
    for token in ["t1", "t2", "t3"] {
        backend.data().tokens.clear();
        assert_eq!(play(), token);
    }
    for token in ["t1", "t3", "t2", "t1"] {
        backend.data().tokens = vec![token.into()];
        assert_eq!(play(), token);
    }
    assert_eq!(backend.data().sign_ups, 3);
}

#[test]
fn a_save_removed_during_its_upload_stays_removed_after_a_reload() {
    let (backend, storage) = (StandIn::new(), PlaytestStorage::new());
    backend.data().fails_removals = true;
    let (mut game, gate) = (backend.device(&storage), backend.gate.lock().unwrap());
    game.context(|cx| cx.saves().save("a", &1));
    until(&mut [&mut game], |_| backend.data().save.is_some());
    game.context(|cx| cx.saves().remove("a"));
    game.wait(1);
    drop(gate);
    // The record's second byte is 1 once it has a tag.
    until(&mut [&mut game], |_| storage.get("sync.a").is_some_and(|record| record[1] == 1));
    drop(game);
    backend.data().fails_removals = false;
    until(&mut [&mut backend.device(&storage)], |cx| {
        assert_eq!(cx.saves().load::<u32>("a"), None);
        backend.data().save.is_none()
    });
}

#[test]
fn a_waiting_run_of_format_1_is_still_handed_in() {
    const FILE: &str = "waiting.1.dat";
    let (backend, storage) = (StandIn::new(), PlaytestStorage::new());
    let folder = fixture("waiting-1", |folder| {
        backend.data().fails_runs = true;
        let mut game = backend.device(&storage);
        game.context(|cx| cx.runs().begin(&7));
        until(&mut [&mut game], |cx| cx.runs().status() == RunStatus::Playing);
        game.wait(30);
        game.context(|cx| cx.runs().finish("chase", 12));
        game.wait(1);
        std::fs::write(folder.join(FILE), storage.get("waiting.1").unwrap()).unwrap();
    });
    storage.set("waiting.1", std::fs::read(folder.path().join(FILE)).unwrap());
    let mut game = backend.device(&storage);
    game.context(|cx| cx.runs().status());
    until(&mut [&mut game], |_| storage.get("waiting.1").is_none());
    let run = backend.data().run.clone().unwrap();
    assert!(run.starts_with(r#"{"ticket":"signed","#) && run.contains("}\nCRESRUN"), "{run}");
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_run_shared_in_an_outage_has_its_ghost_kept_on_a_later_visit() {
    const KEYS: [&str; 2] = ["waiting.1", "shared.1"];
    let (backend, storage) = (StandIn::new(), PlaytestStorage::new());
    backend.data().fails_runs = true;
    let mut game = backend.device(&storage);
    game.context(|cx| cx.runs().begin(&7));
    until(&mut [&mut game], |cx| cx.runs().status() == RunStatus::Playing);
    game.context(|cx| cx.runs().finish("chase", 12));
    game.wait(1);
    game.context(|cx| cx.runs().share("Beat me"));
    game.wait(1);
    drop(game);

    let file = |key| format!("{key}.dat");
    let folder = fixture("shared-1", |folder| {
        for key in KEYS {
            std::fs::write(folder.join(file(key)), storage.get(key).unwrap()).unwrap();
        }
    });
    let of_format_1 = PlaytestStorage::new();
    for key in KEYS {
        of_format_1.set(key, std::fs::read(folder.path().join(file(key))).unwrap());
    }

    for storage in [storage, of_format_1] {
        let backend = StandIn::new();
        let mut game = backend.device(&storage);
        game.context(|cx| cx.runs().status());
        until(&mut [&mut game], |_| KEYS.iter().all(|key| storage.get(key).is_none()));
        assert_eq!(backend.data().keepings, [503, 204]);
    }
}

#[test]
fn a_shared_run_that_waits_for_the_next_start_has_its_ghost_kept_then() {
    let (backend, storage) = (StandIn::new(), PlaytestStorage::new());
    backend.data().is_behind = true;
    let mut game = backend.device(&storage);
    game.context(|cx| cx.runs().begin(&7));
    until(&mut [&mut game], |cx| cx.runs().status() == RunStatus::Playing);
    game.context(|cx| cx.runs().finish("chase", 12));
    game.wait(1);
    game.context(|cx| cx.runs().share("Beat me"));
    until(&mut [&mut game], |cx| cx.runs().status() == RunStatus::OnDevice);
    // A request for the ghost would have been answered by the time that this save has.
    game.wait(1);
    game.context(|cx| cx.saves().save("a", &1));
    until(&mut [&mut game], |cx| cx.saves().status("a") == SaveStatus::Synced);
    assert_eq!(backend.data().keepings, [0; 0]);
    drop(game);

    backend.data().is_behind = false;
    let mut game = backend.device(&storage);
    game.context(|cx| cx.runs().status());
    until(&mut [&mut game], |_| storage.get("shared.1").is_none());
    assert_eq!(backend.data().keepings, [503, 204]);
}
