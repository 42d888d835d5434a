//! What a game's owner does to a running backend, behind a secret.

use super::{CONFIG, upgrade};
use crate::files;
use crate::project::GameArg;
use anyhow::{Context, Result, anyhow, bail, ensure};
use crescent_assets::Manifest;
use crescent_protocol::{limits, sha256};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};
use toml_edit::DocumentMut;

const SECRET: &str = "owner.secret";
const VARIABLE: &str = "CRESCENT_BACKEND_SECRET";

#[derive(clap::Subcommand)]
pub enum Action {
    /// List the boards, or the best rows of one
    List {
        /// As the list of boards gives it, such as `lowest/laps` or `verified/highest/score`
        board: Option<String>,
        /// How many rows
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1000))]
        top: u32,
        #[command(flatten)]
        place: Place,
    },
    /// Take a player's rows off a board
    Remove {
        board: String,
        /// The id that `list` shows
        player: String,
        #[command(flatten)]
        place: Place,
    },
    /// Take a player off every board, and keep them from boards and rooms
    Ban {
        /// The id that `list` shows
        player: String,
        /// Let them back
        #[arg(long)]
        undo: bool,
        #[command(flatten)]
        place: Place,
    },
    /// Empty a board
    Reset {
        board: String,
        /// Take it off the list of boards too, as for one that a stranger made
        #[arg(long)]
        forget: bool,
        #[command(flatten)]
        place: Place,
    },
    /// Print every row of every board, or of one, as JSON
    Export {
        board: Option<String>,
        /// Print this player's saves and boards instead
        #[arg(long, value_name = "ID", conflicts_with = "board")]
        player: Option<String>,
        #[command(flatten)]
        place: Place,
    },
}

#[derive(clap::Args)]
pub struct Place {
    /// The game's folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    game: PathBuf,
    /// The backend's address, in place of `backend_url` in crescent.toml
    #[arg(long)]
    url: Option<String>,
}

/// Writes a new secret, and its hash into the backend's settings.
pub fn new_secret(folder: &Path) -> Result<()> {
    let mut config: DocumentMut = fs::read_to_string(folder.join(CONFIG))?
        .parse()
        .with_context(|| format!("backend/{CONFIG} is not valid"))?;
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|error| anyhow!("the system gives no random numbers: {error}"))?;
    let secret = sha256(&bytes);
    upgrade::ignore_what_it_must(folder)?;
    // A temporary file is its owner's alone.
    let file = tempfile::NamedTempFile::new_in(folder)?;
    fs::write(&file, format!("{secret}\n"))?;
    file.persist(folder.join(SECRET))?;
    config["vars"]["OWNER_HASH"] = toml_edit::value(sha256(secret.as_bytes()));
    files::write(&folder.join(CONFIG), config.to_string())
}

/// Whether the backend's settings name an owner.
pub fn has_owner(folder: &Path) -> bool {
    let config = fs::read_to_string(folder.join(CONFIG))
        .ok()
        .and_then(|text| text.parse::<DocumentMut>().ok());
    config.is_some_and(|config| {
        config
            .get("vars")
            .and_then(|vars| vars.get("OWNER_HASH")?.as_str())
            .is_some_and(|hash| !hash.is_empty())
    })
}

pub fn run(action: Action) -> Result<()> {
    match action {
        Action::List { board: None, place, .. } => {
            Owner::of(place)?.boards()?.iter().for_each(|board| println!("{board}"));
        }
        Action::List { board: Some(board), top, place } => {
            let page =
                Owner::of(place)?.call("GET", &format!("{}&top={top}", route(&board, "")?))?;
            for row in page["entries"].as_array().into_iter().flatten() {
                // A name is shown as JSON, so that it cannot steer the terminal.
                println!(
                    "{}\t{}\t{}\t{}",
                    row["rank"],
                    row["score"],
                    row["player"].as_str().unwrap_or_default().escape_debug(),
                    row["name"]
                );
            }
            eprintln!("{} rows in all", page["total"]);
        }
        Action::Remove { board, player, place } => {
            let answer =
                Owner::of(place)?.call("DELETE", &route(&board, &format!("/{}", id(&player)?))?)?;
            ensure!(
                answer["removed"] == true,
                "{player} has no row on {board}; see `crescent backend list`"
            );
            println!("Removed {player} from {board}.");
        }
        Action::Ban { player, undo, place } => {
            Owner::of(place)?
                .call(if undo { "DELETE" } else { "PUT" }, &format!("bans/{}", id(&player)?))?;
            println!("{} {player}.", if undo { "Lifted the ban on" } else { "Banned" });
        }
        Action::Reset { board, forget: true, place } => {
            Owner::of(place)?.call("DELETE", &route(&board, "")?)?;
            println!("Deleted {board}.");
        }
        Action::Reset { board, place, .. } => {
            let answer = Owner::of(place)?.call("POST", &route(&board, "/reset")?)?;
            ensure!(
                answer["removed"] == true,
                "there is no board {board}; see `crescent backend list`"
            );
            println!("Emptied {board}.");
        }
        Action::Export { player: Some(player), place, .. } => {
            println!("{:#}", Owner::of(place)?.call("GET", &format!("players/{}", id(&player)?))?);
        }
        Action::Export { board, place, .. } => {
            let owner = Owner::of(place)?;
            let mut all = serde_json::Map::new();
            for board in board.map_or_else(|| owner.boards(), |board| Ok(vec![board]))? {
                let rows = owner.rows(&board)?;
                all.insert(board, rows.into());
            }
            println!("{:#}", Value::from(all));
        }
    }
    Ok(())
}

fn id(player: &str) -> Result<&str> {
    ensure!(
        limits::is_key(player),
        "\"{player}\" is no player's id; copy one from `crescent backend list BOARD`"
    );
    Ok(player)
}

/// From `NAME`, `ORDER/NAME` or `KIND/ORDER/NAME`.
fn route(board: &str, more: &str) -> Result<String> {
    let (kind, order, name) = match board.split('/').collect::<Vec<_>>()[..] {
        [name] => ("plain", "highest", name),
        [order, name] => ("plain", order, name),
        [kind, order, name] => (kind, order, name),
        _ => Default::default(),
    };
    ensure!(
        [kind, order, name].into_iter().all(limits::is_key),
        "\"{board}\" is no board's name; copy one from `crescent backend list`"
    );
    Ok(format!("boards/{name}{more}?kind={kind}&order={order}"))
}

struct Owner {
    url: String,
    secret: String,
    agent: ureq::Agent,
}

impl Owner {
    fn of(place: Place) -> Result<Self> {
        let url = match place.url {
            Some(url) => url,
            None => Manifest::read(&place.game)?
                .backend_url
                .context("crescent.toml has no backend_url; give the address with --url")?,
        };
        let uri: ureq::http::Uri = url.parse().with_context(|| format!("{url} is no address"))?;
        let is_local = matches!(uri.host(), Some("127.0.0.1" | "localhost" | "[::1]"));
        ensure!(
            is_local || uri.scheme_str() == Some("https"),
            "the secret would travel in the open to {url}; use its https:// address"
        );
        let secret = match env::var(VARIABLE) {
            Ok(secret) => secret,
            Err(_) => {
                let path = super::backend_of(&GameArg { folder: place.game })?.join(SECRET);
                fs::read_to_string(&path).with_context(|| {
                    format!("cannot read {}; set {VARIABLE}, or make a new secret with `crescent backend secret` and deploy", path.display())
                })?
            }
        };
        #[allow(deprecated, reason = "ring is what the command already links, for `dev --lan`")]
        let provider = rustls::crypto::ring::default_provider().into();
        let tls =
            ureq::tls::TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build();
        let config = ureq::Agent::config_builder()
            .tls_config(tls)
            .http_status_as_error(false)
            .max_redirects(0);
        let config = if is_local { config.proxy(None) } else { config };
        Ok(Self {
            url: url.trim_end_matches('/').to_owned(),
            secret: secret.trim_start_matches('\u{feff}').trim().to_owned(),
            agent: config.timeout_global(Some(Duration::from_secs(60))).build().into(),
        })
    }

    fn call(&self, method: &str, route: &str) -> Result<Value> {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}/v1/owner/{route}", self.url));
        let request =
            request.header("Authorization", format!("Bearer {}", self.secret)).body(Vec::new())?;
        let mut response = self
            .agent
            .run(request)
            .with_context(|| format!("cannot reach {}; is the backend running?", self.url))?;
        let body = response.body_mut().with_config().limit(64 << 20).read_to_vec()?;
        let answer = serde_json::from_slice(&body).unwrap_or(json!({}));
        match (response.status().is_success(), answer["error"].as_str(), answer["message"].as_str())
        {
            (true, ..) => Ok(answer),
            (_, Some("no_route"), _) => bail!(
                "this backend has no owner's routes; run `crescent backend upgrade`, and deploy it"
            ),
            (.., Some(message)) => bail!("{}", message.replace(char::is_control, " ")),
            _ => bail!("{} answered {}; check the address", self.url, response.status()),
        }
    }

    fn boards(&self) -> Result<Vec<String>> {
        Ok(serde_json::from_value(self.call("GET", "boards")?["boards"].take())?)
    }

    fn rows(&self, board: &str) -> Result<Vec<Value>> {
        let (mut rows, mut after) = (Vec::new(), String::new());
        loop {
            let mut page = self.call("GET", &format!("{}&after={after}", route(board, "")?))?;
            rows.append(page["entries"].as_array_mut().unwrap_or(&mut Vec::new()));
            match page["last"].as_str() {
                Some(last) => after = last.into(),
                None => return Ok(rows),
            }
        }
    }
}
