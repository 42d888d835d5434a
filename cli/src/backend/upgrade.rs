//! `crescent backend upgrade`: the code is replaced as an engine copy is, and all else stays the maker's.

use super::CONFIG;
use crate::engine_copy::{self, CHECKSUMS, Checksums, checksum, differences};
use crate::{embedded, files};
use anyhow::{Context, Result, ensure};
use std::{fs, path::Path};
use toml_edit::{DocumentMut, Item};

/// The first backends were written with no list of their own.
const FIRST_CHECKSUMS: &str = include_str!("first_checksums.json");
/// Files that the command brings, and that are no edit when they change.
const UNWATCHED: [&str; 3] = [CONFIG, "Cargo.lock", ".gitignore"];

fn built_in() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    embedded::folder("backend").filter(|(name, _)| !UNWATCHED.contains(name))
}

fn built_in_checksums() -> Checksums {
    built_in().map(|(name, bytes)| (name.to_owned(), checksum(bytes))).collect()
}

pub fn write_checksums(folder: &Path) -> Result<()> {
    files::write(
        &folder.join(CHECKSUMS),
        serde_json::to_string_pretty(&built_in_checksums())? + "\n",
    )
}

pub fn run(folder: &Path, force: bool) -> Result<()> {
    let protocol = folder.join("../engine/protocol/src");
    ensure!(
        embedded::folder("engine/protocol/src").all(|(name, _)| protocol.join(name).is_file()),
        "the backend shares engine/protocol, which is older than this command; run `crescent upgrade` first"
    );
    let config = merged_config(&fs::read_to_string(folder.join(CONFIG))?)?;
    let mut written = engine_copy::written_checksums(folder);
    if written.is_empty() {
        written = serde_json::from_str(FIRST_CHECKSUMS)?;
    }
    let (present, new) = (code_checksums(folder, &written)?, built_in_checksums());
    // A file that is already the new one is what a run that was cut short leaves.
    let mut edited = differences(&present, &written);
    edited.retain(|name| present.get(name) != new.get(name));
    ensure!(
        edited.is_empty() || force,
        "the backend has been edited, so nothing was changed:\n    backend/{}\nRun `crescent backend upgrade --force` to upgrade and keep the edited code beside the new.",
        edited.join("\n    backend/")
    );
    if !edited.is_empty() {
        let places = (1..).map(|n| folder.with_file_name(format!("backend-edited-{n}")));
        let kept = places.into_iter().find(|path| !path.exists()).expect("some name is free");
        for name in present.keys().map(String::as_str).chain(UNWATCHED) {
            if let Ok(bytes) = fs::read(folder.join(name)) {
                files::write(&kept.join(name), bytes)?;
            }
        }
        println!("The edited code is in {}.", kept.display());
    }
    built_in().try_for_each(|(name, bytes)| files::write(&folder.join(name), bytes))?;
    for name in present.keys().filter(|name| !new.contains_key(*name)) {
        files::remove(&folder.join(name))?;
    }
    if present != new {
        files::write(&folder.join("Cargo.lock"), embedded::text("backend/Cargo.lock"))?;
    }
    ignore_what_it_must(folder)?;
    files::write(&folder.join(CONFIG), config)?;
    write_checksums(folder)?;
    match present == new {
        true => println!("The backend is up to date."),
        false => println!(
            "Upgraded the backend. Its data and settings are as they were; publish it with `crescent backend deploy`."
        ),
    }
    Ok(())
}

/// Of all under `src/`, and of the other files that this command or an earlier one wrote.
fn code_checksums(folder: &Path, written: &Checksums) -> Result<Checksums> {
    let mut found = Checksums::new();
    if folder.join("src").is_dir() {
        let sources = engine_copy::checksums(&folder.join("src"))?;
        found.extend(sources.into_iter().map(|(name, sum)| (format!("src/{name}"), sum)));
    }
    for name in written.keys().map(String::as_str).chain(built_in().map(|(name, _)| name)) {
        if let Ok(bytes) = fs::read(folder.join(name)) {
            found.insert(name.to_owned(), checksum(&bytes));
        }
    }
    Ok(found)
}

pub fn ignore_what_it_must(folder: &Path) -> Result<()> {
    let path = folder.join(".gitignore");
    let old = fs::read_to_string(&path).unwrap_or_default();
    let mut lines: Vec<&str> = old.lines().collect();
    let wanted = embedded::text("backend/.gitignore").lines();
    lines.extend(wanted.filter(|line| old.lines().all(|known| known != *line)));
    files::write(&path, lines.join("\n") + "\n")
}

/// The maker's settings, with the variables, the objects and the migrations that they lack.
fn merged_config(text: &str) -> Result<String> {
    let mut own: DocumentMut =
        text.parse().with_context(|| format!("backend/{CONFIG} is not valid"))?;
    let stock: DocumentMut = embedded::text("backend/wrangler.toml").parse()?;
    let unusual = |part: &str| {
        format!("backend/{CONFIG} has no {part}; compare it with one from `crescent backend add`")
    };

    let vars = own
        .entry("vars")
        .or_insert(toml_edit::table())
        .as_table_like_mut()
        .with_context(|| unusual("[vars]"))?;
    let stock_vars = stock["vars"].as_table().expect("it is built in");
    for (name, value) in stock_vars.iter() {
        if !vars.contains_key(name) {
            // The key carries its comment.
            vars.entry_format(stock_vars.key(name).expect("it was just listed"))
                .or_insert(value.clone());
        }
    }

    let bindings = own.get_mut("durable_objects").and_then(|table| table.get_mut("bindings"));
    let bindings = bindings.with_context(|| unusual("durable_objects"))?;
    let known = tables(bindings);
    let mut classes = toml_edit::Array::new();
    for binding in stock["durable_objects"]["bindings"].as_array().expect("it is built in") {
        let table = binding.as_inline_table().expect("it is built in");
        if known
            .iter()
            .any(|other| other.get("name").and_then(Item::as_str) == table["name"].as_str())
        {
            continue;
        }
        classes.push(table["class_name"].as_str().expect("it is built in"));
        match bindings {
            Item::ArrayOfTables(list) => list.push(table.clone().into_table()),
            _ => bindings
                .as_array_mut()
                .with_context(|| unusual("list of bindings"))?
                .push_formatted(binding.clone()),
        }
    }

    if !classes.is_empty() {
        let migrations = own.get_mut("migrations").and_then(Item::as_array_of_tables_mut);
        let migrations = migrations.with_context(|| unusual("[[migrations]]"))?;
        // The maker may have deployed migrations of their own.
        let is_free = |tag: &String| {
            migrations.iter().all(|it| it.get("tag").and_then(Item::as_str) != Some(tag))
        };
        let tag = (migrations.len() + 1..)
            .map(|n| format!("v{n}"))
            .find(is_free)
            .expect("some tag is free");
        let mut migration = toml_edit::Table::new();
        migration["tag"] = toml_edit::value(tag);
        migration["new_sqlite_classes"] = toml_edit::value(classes);
        migrations.push(migration);
    }
    Ok(own.to_string())
}

/// A list of tables, in either of the ways that TOML writes one.
fn tables(list: &Item) -> Vec<toml_edit::Table> {
    list.clone().into_array_of_tables().into_iter().flatten().collect()
}
