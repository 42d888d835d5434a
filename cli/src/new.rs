//! `crescent new`.

use crate::files;
use crate::{check, embedded, engine_copy};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io::ErrorKind};
use toml_edit::{Array, DocumentMut, Item, Table, value};

/// Stands in a game's folder until all of it is written, so that an interrupted run can be repeated.
const UNFINISHED: &str = ".crescent-unfinished";

/// Each file's bytes, by its path in the game.
type GameFiles = BTreeMap<&'static str, Vec<u8>>;

#[derive(clap::Args)]
pub struct Args {
    /// A folder that is empty or not there yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start from a genre (race, puzzle, shooter, kingdom) or an example in place of the starter game
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let source = match &args.from {
        None => "template".into(),
        Some(name) => example(name)?,
    };
    let title = make(&std::path::absolute(&args.folder)?, &source)?;
    let place = shlex::try_quote(&args.folder.to_string_lossy())?.into_owned();
    println!("Made {title}. Play it in a browser:\n    cd {place}\n    crescent dev");
    Ok(())
}

/// Makes the game in the built-in folder `source` anew, and gives its title.
pub fn make(folder: &Path, source: &str) -> Result<String> {
    refuse_occupied(folder)?;
    let title = folder.file_name().map_or("Game".into(), |name| name.to_string_lossy());
    fs::create_dir_all(folder.join(UNFINISHED))
        .map_err(|error| files::cannot_write(folder, &error))?;
    write_game(folder, &title, game_files(source))?;
    files::remove(&folder.join(UNFINISHED))?;
    Ok(title.into())
}

/// Writes a game crate, given as files with their paths, as a workspace with its own engine.
pub fn write_game(folder: &Path, title: &str, mut game: GameFiles) -> Result<()> {
    let name = package_name(title);
    rename_package(&mut game, &name)?;
    let manifest = game.remove("crescent.toml").context("a game has a manifest")?;
    let mut manifest: DocumentMut = String::from_utf8(manifest)?.parse()?;
    manifest["id"] = value(format!("com.example.{}", name.replace('-', "")));
    manifest["title"] = value(title);
    game.insert("clippy.toml", embedded::text(check::CLIPPY_CONFIG).into());
    // It pins the versions that the engine was tested with; cargo drops the entries that a game has no use for.
    game.insert("Cargo.lock", embedded::text("Cargo.lock").into());

    game.iter().try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))?;
    engine_copy::write(&folder.join("engine"))?;
    // Last, since it is what makes the folder a game.
    files::write(&folder.join("crescent.toml"), manifest.to_string())
}

/// Whether all that cargo would compile in `folder` is as it was made from the built-in folder `source`.
pub fn has_rust_of(folder: &Path, source: &str) -> bool {
    let compare = || {
        let cargo: DocumentMut =
            fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()?;
        let mut made = game_files(source);
        rename_package(&mut made, cargo.get("package")?.get("name")?.as_str()?).ok()?;
        made.retain(|path, _| path.starts_with("src/") || *path == "Cargo.toml");
        Some(made.iter().all(|(path, bytes)| {
            fs::read(folder.join(path)).is_ok_and(|found| engine_copy::is_same_text(&found, bytes))
        }))
    };
    // Cargo finds these by itself. Any other new file counts only once an old one names it.
    let has_more = ["build.rs", "src/bin"].iter().any(|path| folder.join(path).exists());
    !has_more && compare() == Some(true)
}

fn rename_package(game: &mut GameFiles, name: &str) -> Result<()> {
    let mut cargo: DocumentMut = str::from_utf8(&game["Cargo.toml"])?.parse()?;
    let old_name = cargo["package"]["name"].as_str().context("a game's package has a name")?;
    let [old_path, new_path] = [old_name, name].map(|name| name.replace('-', "_") + "::");
    for (path, source) in game.iter_mut() {
        if path.ends_with(".rs") && (*path == "src/main.rs" || path.starts_with("tests/")) {
            *source = str::from_utf8(source)?.replace(&old_path, &new_path).into();
        }
    }
    stand_alone(&mut cargo, name)?;
    game.insert("Cargo.toml", cargo.to_string().into());
    Ok(())
}

fn example(name: &str) -> Result<String> {
    let known: BTreeSet<&str> = embedded::folder("examples")
        .filter_map(|(path, _)| path.strip_suffix("/crescent.toml"))
        .collect();
    let Some(found) = known.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
        bail!(
            "there is no genre or example named {name:?}; --from takes {}",
            Vec::from_iter(known).join(", ")
        );
    };
    Ok(format!("examples/{found}"))
}

/// The game in `source`, with the template's instructions and settings around it.
fn game_files(source: &str) -> GameFiles {
    let is_starter_game =
        |path: &str| ["src/", "assets/", "tests/"].iter().any(|folder| path.starts_with(folder));
    let shared = embedded::folder("template").filter(|(path, _)| !is_starter_game(path));
    shared.chain(embedded::folder(source)).map(|(path, bytes)| (path, bytes.to_vec())).collect()
}

fn refuse_occupied(folder: &Path) -> Result<()> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => {
            bail!("cannot make a game in {}: {error}; name a new or empty folder", folder.display())
        }
        Ok(_) if folder.join(UNFINISHED).exists() && !folder.join("crescent.toml").exists() => {
            Ok(())
        }
        Ok(entries) => {
            // A fresh repository, or a folder that Finder has looked at, is empty to its owner.
            let occupied = entries
                .flatten()
                .any(|entry| entry.file_name() != ".git" && entry.file_name() != ".DS_Store");
            ensure!(
                !occupied,
                "{} already has files, so nothing was written; name a new or empty folder",
                folder.display()
            );
            Ok(())
        }
    }
}

/// Points the package at its own engine, and gives it the build profiles.
fn stand_alone(cargo: &mut DocumentMut, name: &str) -> Result<()> {
    cargo["package"]["name"] = value(name);
    if let Some(bins) = cargo.get_mut("bin").and_then(Item::as_array_of_tables_mut) {
        bins.iter_mut().for_each(|bin| bin["name"] = value(name));
    }
    for (_, dependency) in
        cargo["dependencies"].as_table_mut().into_iter().flat_map(Table::iter_mut)
    {
        if let Some(path) = dependency
            .get("path")
            .and_then(Item::as_str)
            .map(|path| path.trim_start_matches("../").to_owned())
        {
            dependency["path"] = value(path);
        }
    }
    let mut workspace = Table::new();
    workspace.decor_mut().set_prefix(
        "\n# Left out, the engine is built optimised and is not linted with the game.\n",
    );
    workspace["exclude"] = value(Array::from_iter(["engine", "backend"]));
    cargo["workspace"] = Item::Table(workspace);
    *cargo = format!("{cargo}\n{}", include_str!("profiles.toml")).parse()?;
    // Cargo warns of settings for a package that the game does not have.
    if cargo["dependencies"].get("crescent-genres").is_none() {
        let settings = cargo["profile"]["web"]["package"].as_table_mut();
        settings.expect("profiles.toml has it").remove("crescent-genres");
    }
    let mut own_settings = Table::from_iter([("opt-level", 0)]);
    own_settings.set_dotted(true);
    cargo["profile"]["dev"]["package"][name] = Item::Table(own_settings);
    Ok(())
}

/// A name that cargo and Rust accept whatever the title. The ending keeps it clear of keywords and of
/// the engine's own dependencies.
fn package_name(title: &str) -> String {
    let plain = deunicode::deunicode(title).to_ascii_lowercase();
    let mut words: Vec<&str> = plain
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    words.pop_if(|word| *word == "game");
    if !words.first().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_alphabetic())) {
        words.insert(0, "my");
    }
    let mut name = words.join("-");
    name.truncate(60);
    name + "-game"
}

#[cfg(test)]
mod tests {
    use super::package_name;

    #[test]
    fn any_title_gives_a_valid_package_name() {
        let names =
            ["Mon Jeu d'Été", "2048", "my-game", "game", "loop", "!!!", "游戏"].map(package_name);
        assert_eq!(
            names,
            [
                "mon-jeu-d-ete-game",
                "my-2048-game",
                "my-game",
                "my-game",
                "loop-game",
                "my-game",
                "you-xi-game"
            ]
        );
    }
}
