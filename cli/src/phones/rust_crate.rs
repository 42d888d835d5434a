//! The crate that links games, their files and one engine into a library with the C interface.

use super::folder::{Files, fill};
use crate::files;
use crate::project::Project;
use crate::{embedded, engine_copy};
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, Item, Table, value};

const MANIFEST: &str = r#"[package]
name = "crescent-games"
version = "1.0.0"
edition = "2024"
publish = false

[dependencies]

[build-dependencies]

[workspace]

# A panic must unwind, so that it ends one game and not the app.
[profile.release]
lto = "thin"
strip = "debuginfo"
panic = "unwind"
"#;

struct Game<'a> {
    project: &'a Project,
    cargo: DocumentMut,
    engine: PathBuf,
}

impl<'a> Game<'a> {
    fn read(project: &'a Project) -> Result<Self> {
        let path = project.folder.join("Cargo.toml");
        let cargo: DocumentMut = fs::read_to_string(&path)?
            .parse()
            .with_context(|| format!("{} is not valid", path.display()))?;
        let runtime =
            cargo.get("dependencies").and_then(|all| all.get("crescent")?.get("path")?.as_str());
        let engine =
            runtime.and_then(|runtime| project.folder.join(runtime).join("..").canonicalize().ok());
        let engine = engine.with_context(|| {
            format!("{} must have crescent = {{ path = \"engine/crescent\" }}", path.display())
        })?;
        Ok(Self { project, cargo, engine })
    }

    fn package(&self) -> Result<&str> {
        self.cargo
            .get("package")
            .and_then(|package| package.get("name")?.as_str())
            .context("the game's Cargo.toml has no package name")
    }
}

/// The crate's files, for the folder `root`. Its paths are relative, so that it can be committed.
pub fn files(projects: &[Project], root: &Path) -> Result<Files> {
    let games = projects.iter().map(Game::read).collect::<Result<Vec<_>>>()?;
    check_together(&games)?;
    let (engine, mut files) = (&games[0].engine, Files::default());
    let mut cargo: DocumentMut = MANIFEST.parse()?;
    cargo["dependencies"]["crescent"] = dependency(
        &relative(&engine.join("crescent"), root)?,
        "features",
        ["embed"].into_iter().collect(),
    );
    cargo["build-dependencies"]["crescent-assets"] = dependency(
        &relative(&engine.join("assets"), root)?,
        "features",
        ["import"].into_iter().collect(),
    );

    let (mut list, mut folders) = (String::new(), Vec::new());
    for (number, game) in games.iter().enumerate() {
        let folder = relative(&game.project.folder, root)?;
        let path = if game.engine == *engine { folder.clone() } else { format!("games/{number}") };
        if game.engine != *engine {
            files.add_all(&path, stand_in(game, engine, &root.join(&path))?);
        }
        cargo["dependencies"][&format!("game_{number}")] =
            dependency(&path, "package", game.package()?.into());
        list += &format!("    {number} => game_{number}::GAME,\n");
        folders.push(format!("{folder:?}"));
    }
    // In a shared target folder, cargo would take two of these crates for one, and pack the wrong game's files.
    let ids: Vec<_> = projects.iter().map(|game| &game.manifest.id).collect();
    let mark = engine_copy::checksum(format!("{ids:?}{folders:?}").as_bytes());
    cargo["package"]["version"] = value(format!("1.0.0+{mark}"));
    files.add("Cargo.toml", cargo.to_string());
    files.add(
        "build.rs",
        fill(embedded::text("hosts/rust/build.rs.in"), &[("folders", &folders.join(", "))]),
    );
    files.add(
        "src/lib.rs",
        format!("//! The games that this library holds.\n\ncrescent::__library! {{\n{list}}}\n"),
    );
    files.add(".gitignore", "target/\n");
    Ok(files)
}

/// Starts the crate on the versions that the game is built with. From then on the lock file is cargo's.
pub fn seed_lock_file(game: &Project, root: &Path) -> Result<()> {
    match fs::read(game.workspace().join("Cargo.lock")) {
        Ok(lock) if !root.join("Cargo.lock").exists() => {
            files::write(&root.join("Cargo.lock"), lock)
        }
        _ => Ok(()),
    }
}

fn check_together(games: &[Game]) -> Result<()> {
    let name = |game: &Game| game.project.folder.display().to_string();
    for (index, game) in games.iter().enumerate().skip(1) {
        for other in &games[..index] {
            let id = &game.project.manifest.id;
            ensure!(
                *id != other.project.manifest.id,
                "{} and {} both have the id \"{id}\"; change one in its crescent.toml",
                name(other),
                name(game)
            );
            ensure!(
                game.package()? != other.package()?,
                "{} and {} have the same package name; change one in its Cargo.toml",
                name(other),
                name(game)
            );
        }
        let mut differences = engine_copy::differences(
            &engine_copy::checksums(&games[0].engine)?,
            &engine_copy::checksums(&game.engine)?,
        );
        differences.retain(|name| !name.starts_with("docs/"));
        if let Some(first) = differences.first() {
            bail!(
                "a library holds one engine, but the copy in {} differs from that in {} ({} files, such as engine/{first}); run `crescent upgrade` in each",
                name(game),
                name(&games[0]),
                differences.len()
            );
        }
    }
    Ok(())
}

/// A package that compiles a game's sources against the shared engine in place of its own copy.
fn stand_in(game: &Game, engine: &Path, root: &Path) -> Result<Files> {
    let folder = &game.project.folder;
    let mut cargo = DocumentMut::new();
    for key in ["package", "features", "dependencies"] {
        cargo[key] = game.cargo.get(key).cloned().unwrap_or_default();
    }
    cargo["lib"] =
        Item::Table(Table::from_iter([("path", relative(&folder.join("src/lib.rs"), root)?)]));
    for (_, dependency) in
        cargo["dependencies"].as_table_mut().into_iter().flat_map(Table::iter_mut)
    {
        if let Some(path) = dependency.get("path").and_then(Item::as_str) {
            let path = folder.join(path).canonicalize()?;
            let shared =
                path.strip_prefix(&game.engine).map_or(path.clone(), |inside| engine.join(inside));
            dependency["path"] = value(relative(&shared, root)?);
        }
    }
    let mut files = Files::default();
    files.add("Cargo.toml", cargo.to_string());
    files.add(
        "build.rs",
        fill(
            embedded::text("hosts/rust/stand_in.rs.in"),
            &[("folder", &format!("{:?}", relative(folder, root)?))],
        ),
    );
    Ok(files)
}

fn dependency(path: &str, key: &str, setting: toml_edit::Value) -> Item {
    value(InlineTable::from_iter([("path", path.into()), (key, setting)]))
}

/// The way from a folder that may not exist yet to a path that does.
fn relative(to: &Path, from: &Path) -> Result<String> {
    let existing = from
        .ancestors()
        .find(|folder| folder.exists())
        .context("the export's drive does not exist")?;
    let (to, from) =
        (to.canonicalize()?, existing.canonicalize()?.join(from.strip_prefix(existing)?));
    Ok(pathdiff::diff_paths(&to, from)
        .unwrap_or(to)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/"))
}
