//! `crescent backend`.

mod build;
mod owner;
mod tools;
mod upgrade;
mod verifier;
mod workerd;

use crate::embedded;
use crate::files;
use crate::project::{GameArg, Project};
use crate::web::Profile;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, value};
use verifier::Verifier;

const CONFIG: &str = "wrangler.toml";

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Put a backend in the game, as its `backend` folder
    Add(GameArg),
    /// Run the backend on this machine, with its data in `backend/data`
    Dev {
        #[command(flatten)]
        game: GameArg,
        /// The port to listen on; 0 takes any that is free
        #[arg(long, value_name = "N", default_value_t = 8787)]
        port: u16,
        /// Let other devices on the network connect
        #[arg(long)]
        lan: bool,
        /// Replay runs in the optimised build that `deploy` makes
        #[arg(long)]
        release: bool,
    },
    /// Publish the backend on Cloudflare, through wrangler
    Deploy {
        #[command(flatten)]
        game: GameArg,
        /// Build and check it, but publish nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Replace the backend's code with this command's, and keep its data and settings
    Upgrade {
        #[command(flatten)]
        game: GameArg,
        /// Upgrade even an edited backend, and keep the edited code beside the new
        #[arg(long)]
        force: bool,
    },
    /// Make a new secret for the owner's commands, which counts from the next start or deploy
    Secret(GameArg),
    #[command(flatten)]
    Owner(owner::Action),
}

pub fn run(args: Args) -> Result<()> {
    match args.action {
        Action::Add(game) => add(&Project::open(&game.folder)?),
        Action::Dev { game, port, lan, release } => {
            let (folder, profile) =
                (backend_of(&game)?, if release { Profile::Ship } else { Profile::Quick });
            workerd::serve(&folder, port, lan, || Ok(build_all(&game, &folder, profile)?.0))
        }
        Action::Deploy { game, dry_run } => deploy(&game, dry_run),
        Action::Upgrade { game, force } => {
            let folder = backend_of(&game)?;
            upgrade::run(&folder, force)?;
            if owner::has_owner(&folder) { Ok(()) } else { owner::new_secret(&folder) }
        }
        Action::Secret(game) => {
            owner::new_secret(&backend_of(&game)?)?;
            println!(
                "Wrote backend/owner.secret. Keep it out of version control, and deploy for it to count."
            );
            Ok(())
        }
        Action::Owner(action) => owner::run(action),
    }
}

/// Gives the paths of all the Worker's built modules, and the game's verifier if it has one.
fn build_all(
    game: &GameArg,
    folder: &Path,
    profile: Profile,
) -> Result<(Vec<String>, Option<Verifier>)> {
    let (mut modules, mut verifier) = (build::build(folder)?, None);
    if folder.join("verifier.js").is_file() {
        verifier = Verifier::build(&Project::open(&game.folder)?, profile)?;
        modules.extend(verifier::write_modules(folder, verifier.as_ref())?);
    } else {
        eprintln!(
            "warning: this backend has no limits on strangers, and replays no runs; run `crescent backend upgrade`"
        );
    }
    Ok((modules, verifier))
}

fn add(game: &Project) -> Result<()> {
    let folder = game.folder.join("backend");
    ensure!(
        !folder.exists(),
        "{} is already there, so nothing was written; move it away to start afresh",
        folder.display()
    );
    ensure!(
        game.folder.join("engine/protocol").is_dir(),
        "the game has no engine/protocol for a backend to share; run `crescent upgrade`"
    );
    embedded::unpack("backend", &folder)?;
    let mut config: DocumentMut = embedded::text("backend/wrangler.toml").parse()?;
    config["name"] = value(worker_name(&game.manifest.id));
    files::write(&folder.join(CONFIG), config.to_string())?;
    upgrade::write_checksums(&folder)?;
    owner::new_secret(&folder)?;
    println!(
        "Added {}. Run it with `crescent backend dev`, and put this line at the top of crescent.toml:\n    backend_url = \"http://127.0.0.1:8787\"",
        folder.display()
    );
    Ok(())
}

/// A Worker's name is a label of its address: up to 63 small letters, digits and inner dashes.
fn worker_name(id: &str) -> String {
    let name = id.to_ascii_lowercase().replace(['.', '_'], "-");
    name[name.len().saturating_sub(63)..].trim_matches('-').to_owned()
}

fn backend_of(game: &GameArg) -> Result<PathBuf> {
    let folder = std::path::absolute(game.folder.join("backend"))?;
    ensure!(
        folder.join(CONFIG).is_file(),
        "there is no {}; in a game's folder, run `crescent backend add`",
        folder.join(CONFIG).display()
    );
    Ok(folder)
}

fn deploy(game: &GameArg, dry_run: bool) -> Result<()> {
    let folder = &backend_of(game)?;
    let mut wrangler = tools::wrangler()?;
    let (_, verifier) = build_all(game, folder, Profile::for_export()?)?;
    wrangler.current_dir(folder).arg("deploy").args(dry_run.then_some("--dry-run"));
    let status = wrangler.status().context("cannot run wrangler")?;
    ensure!(status.success(), "wrangler failed; see its message above");
    if !dry_run {
        verifier.map(|verifier| verifier.keep(folder)).transpose()?;
        println!(
            "Put the https:// address above in crescent.toml as backend_url, then export the game."
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_id_gives_a_name_that_cloudflare_takes() {
        assert_eq!(super::worker_name("com.Example.my_game."), "com-example-my-game");
        assert_eq!(
            super::worker_name(&format!("{}.{}", "a".repeat(37), "b".repeat(62))),
            "b".repeat(62)
        );
    }
}
