//! The development server. It answers only from memory, so no request can reach a file outside the build.

use super::Args;
use crate::embedded;
use crate::files;
use crate::project::Project;
use crate::web::{DEV_TRANSLATOR, FILES_FOLDER, PAGE, Site, Translator};
use anyhow::{Context, Result};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header, uri::Authority};
use axum::response::{IntoResponse, Response};
use axum_server::tls_rustls::RustlsConfig;
use serde_json::json;
use std::collections::BTreeMap;
use std::net::{IpAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Many hours of play.
const MOST_RECORDING_BYTES: usize = 256 << 20;
const FEED_CARDS: usize = 5;
/// A page of another origin cannot send a header of its own without a consent that is never given.
const OWN_PAGE_HEADER: &str = "x-crescent-dev";
const WAITING_PAGE: &str = "<!doctype html><html><head><meta charset=\"utf-8\">\
    <meta name=\"viewport\" content=\"width=device-width\"><link rel=\"icon\" href=\"data:,\"></head>\
    <body style=\"background:#12142b;color:#d5d8f5;font:16px system-ui;text-align:center;margin-top:40vh\">\
    Building the game. The first time takes a few minutes.</body></html>";

#[derive(Clone)]
pub struct Server(Arc<Shared>);

struct Shared {
    game: PathBuf,
    /// The feed's list of games, when there is a feed.
    feed: Option<String>,
    /// Whether an edit starts the game afresh, unless the overlay says otherwise.
    is_fresh: bool,
    shown: Mutex<Shown>,
    translator: Mutex<Option<Translator>>,
}

#[derive(Default)]
struct Shown {
    files: BTreeMap<String, Bytes>,
    /// A hash of the page, which names every other file by its contents.
    version: u32,
    /// The last version that an open page had to reload for.
    generation: u32,
    problem: Option<String>,
}

impl Server {
    /// Serves on a thread of its own; with a `certificate` (and its key, as PEM), over HTTPS.
    pub fn start(
        listener: TcpListener,
        certificate: Option<Vec<u8>>,
        project: &Project,
        args: &Args,
    ) -> Result<Self> {
        let manifest = &project.manifest;
        let card =
            json!({ "url": "../", "title": manifest.title, "description": manifest.description });
        let feed = args.feed.then(|| json!(vec![card; FEED_CARDS]).to_string());
        let game = project.folder.clone();
        let (shown, translator) = Default::default();
        let server = Self(Arc::new(Shared { game, feed, is_fresh: args.fresh, shown, translator }));
        let service = axum::Router::new()
            .fallback(answer)
            .layer(DefaultBodyLimit::max(MOST_RECORDING_BYTES))
            .with_state(server.clone())
            .into_make_service();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let tls = certificate.map(|pem| runtime.block_on(RustlsConfig::from_pem(pem.clone(), pem)));
        let tls = tls.transpose().context(
            "the kept certificate is damaged; delete `certificates` in Crescent's cache folder",
        )?;
        listener.set_nonblocking(true)?;
        std::thread::spawn(move || {
            let ended = runtime.block_on(async {
                match tls {
                    Some(tls) => axum_server::from_tcp_rustls(listener, tls)?.serve(service).await,
                    None => axum_server::from_tcp(listener)?.serve(service).await,
                }
            });
            if let Err(error) = ended {
                eprintln!("error: the server stopped: {error}; start it again");
                std::process::exit(1);
            }
        });
        Ok(server)
    }

    /// Serves a new build. False when open pages will see no change.
    pub fn show(&self, site: Site, only_assets_changed: bool) -> bool {
        let version = crc32fast::hash(&site[PAGE]);
        let files = site.into_iter().map(|(name, bytes)| (name, bytes.into())).collect();
        let mut shown = self.shown();
        let keeps_page = only_assets_changed || shown.version == version;
        let generation = if keeps_page { shown.generation } else { version };
        let old =
            std::mem::replace(&mut *shown, Shown { files, version, generation, problem: None });
        old.version != version || old.problem.is_some()
    }

    /// Says where the WebGL2 fallback's translator comes from, should a browser ask for it.
    pub fn offer(&self, translator: Option<Translator>) {
        *self.0.translator.lock().unwrap_or_else(PoisonError::into_inner) = translator;
    }

    /// The first time, this takes a minute.
    fn translator(&self) -> Option<Bytes> {
        let source = self.0.translator.lock().unwrap_or_else(PoisonError::into_inner).clone()?;
        let built = source.get().inspect_err(|error| eprintln!("error: {error:#}"));
        Some(built.ok()?.wasm.into())
    }

    /// Lays the problem over the last build that worked.
    pub fn show_problem(&self, problem: String) {
        self.shown().problem = Some(problem);
    }

    fn shown(&self) -> MutexGuard<'_, Shown> {
        self.0.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, name: &str) -> Option<Bytes> {
        let shown = self.shown();
        if let (Some(name), Some(games)) = (name.strip_prefix("feed/"), &self.0.feed) {
            let file = embedded::folder("hosts/web").find(|(known, _)| *known == name);
            return if name == "games.json" {
                Some(games.clone().into())
            } else {
                Some(file?.1.into())
            };
        }
        match name {
            PAGE => {
                let page = shown.files.get(PAGE).map(|page| String::from_utf8_lossy(page));
                let Shown { generation, version, .. } = *shown;
                let is_fresh = u8::from(self.0.is_fresh);
                let script = format!(
                    "<script src=\"/dev/page.js?{generation}-{version}-{is_fresh}\"></script></head>"
                );
                Some(page.unwrap_or(WAITING_PAGE.into()).replacen("</head>", &script, 1).into())
            }
            "dev/page.js" => Some(include_str!("page.js").into()),
            "dev/overlay.js" => Some(include_str!("overlay.js").into()),
            "dev/status.json" => {
                let Shown { generation, version, problem, .. } = &*shown;
                let status =
                    json!({ "generation": generation, "version": version, "problem": problem });
                Some(status.to_string().into())
            }
            _ => shown.files.get(name).cloned(),
        }
    }

    fn post(&self, name: &str, body: &[u8]) -> Response {
        let folder = self.0.game.join("recordings");
        let path = match name {
            "dev/log" => {
                // A player's name in a log line must not drive the terminal.
                let is_printable = |c: &char| !c.is_control() || matches!(c, '\n' | '\t');
                eprintln!(
                    "{}",
                    String::from_iter(String::from_utf8_lossy(body).chars().filter(is_printable))
                );
                return StatusCode::NO_CONTENT.into_response();
            }
            "dev/panic" => folder.join("panic.rec"),
            "dev/recording" => {
                let mut paths = (1..).map(|number| folder.join(format!("play-{number}.rec")));
                paths.find(|path| !path.exists()).expect("the numbers never end")
            }
            _ => return StatusCode::NOT_FOUND.into_response(),
        };
        match files::write(&path, body) {
            Ok(()) => {
                let short = path.strip_prefix(&self.0.game).unwrap_or(&path).display();
                eprintln!(
                    "Recorded to {}; repeat it with: crescent play --replay {short}",
                    path.display()
                );
                format!("Saved {short}").into_response()
            }
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")).into_response(),
        }
    }
}

async fn answer(
    State(server): State<Server>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    if !host.as_ref().or(uri.authority()).is_some_and(|host| is_local(host.host())) {
        return (StatusCode::FORBIDDEN, "Use the address that `crescent dev` printed.")
            .into_response();
    }
    let path = uri.path();
    let name =
        format!("{}{}", path.trim_start_matches('/'), if path.ends_with('/') { PAGE } else { "" });
    match method {
        Method::POST if headers.contains_key(OWN_PAGE_HEADER) => server.post(&name, &body),
        Method::GET | Method::HEAD => match find(server, &name).await {
            Some(bytes) => {
                let lasts = name.starts_with(FILES_FOLDER);
                let cache = if lasts { "max-age=3600, immutable" } else { "no-store" };
                ([(header::CONTENT_TYPE, media_type(&name)), (header::CACHE_CONTROL, cache)], bytes)
                    .into_response()
            }
            None => StatusCode::NOT_FOUND.into_response(),
        },
        _ => StatusCode::METHOD_NOT_ALLOWED.into_response(),
    }
}

async fn find(server: Server, name: &str) -> Option<Bytes> {
    if name == DEV_TRANSLATOR {
        return tokio::task::spawn_blocking(move || server.translator()).await.ok()?;
    }
    server.get(name)
}

/// A site could point a name of its own at this machine, and so read the build as its own origin.
fn is_local(host: &str) -> bool {
    let top_level = host.rsplit('.').next();
    matches!(top_level, Some("localhost" | "local"))
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

/// Only where a browser insists on one.
fn media_type(name: &str) -> &'static str {
    match Path::new(name).extension().and_then(|ending| ending.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
