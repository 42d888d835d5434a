//! A game's own copy of the engine.

use crate::{embedded, files};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::{fs, path::Path};
use walkdir::{DirEntry, WalkDir};

/// The copy's list of its own files as they were written, by which edits are found.
pub const CHECKSUMS: &str = ".checksums.json";
/// Holds the manual that matches the engine.
const MANUAL: &str = "docs/";

pub type Checksums = BTreeMap<String, u32>;
/// The files that the engine is built from, by their paths in the copy.
pub type Sources = BTreeMap<String, Vec<u8>>;

/// Writes this command's engine into the folder `engine`.
pub fn write(engine: &Path) -> Result<()> {
    built_in().try_for_each(|(name, bytes)| files::write(&engine.join(name), bytes))?;
    files::write(
        &engine.join(CHECKSUMS),
        serde_json::to_string_pretty(&built_in_checksums())? + "\n",
    )
}

/// The paths of a copy's files, without what cargo and the system leave there. Links are followed.
pub fn names(engine: &Path) -> Result<Vec<String>> {
    let is_kept = |entry: &DirEntry| {
        let is_build_output =
            entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
        !is_build_output && entry.file_name() != CHECKSUMS && entry.file_name() != ".DS_Store"
    };
    let mut names = Vec::new();
    for entry in WalkDir::new(engine).follow_links(true).into_iter().filter_entry(is_kept) {
        let entry = match entry {
            // A link to nothing is how some editors lock a file.
            Err(error) if error.depth() > 0 && error.path().is_some_and(|path| !path.exists()) => {
                continue;
            }
            entry => entry.with_context(|| unreadable(engine))?,
        };
        if entry.file_type().is_file() {
            names.push(entry.path().strip_prefix(engine)?.to_string_lossy().replace('\\', "/"));
        }
    }
    Ok(names)
}

pub fn sources(engine: &Path) -> Result<Sources> {
    let names = names(engine)?.into_iter().filter(|name| is_source(name));
    names.map(|name| Ok((name.clone(), read(engine, &name)?))).collect()
}

pub fn built_in_sources() -> Vec<(&'static str, &'static [u8])> {
    embedded::folder("engine").filter(|(name, _)| is_source(name)).collect()
}

/// Whether a copy's sources differ from what was written there.
pub fn is_edited(engine: &Path, sources: &Sources) -> bool {
    let mut written = written_checksums(engine);
    written.retain(|name, _| is_source(name));
    written != sources.iter().map(|(name, bytes)| (name.clone(), checksum(bytes))).collect()
}

/// Whether a copy builds the engine that this command carries.
pub fn is_built_in(engine: &Path) -> bool {
    let built_in = built_in_sources();
    sources(engine).is_ok_and(|found| {
        let is_there = |(name, bytes): &(&str, &[u8])| {
            found.get(*name).is_some_and(|copy| is_same_text(copy, bytes))
        };
        found.len() == built_in.len() && built_in.iter().all(is_there)
    })
}

/// The files that differ between two copies, or that only one has.
pub fn differences(a: &Checksums, b: &Checksums) -> Vec<String> {
    let names: BTreeSet<&String> = a.keys().chain(b.keys()).collect();
    names.into_iter().filter(|name| a.get(*name) != b.get(*name)).cloned().collect()
}

pub fn checksums(engine: &Path) -> Result<Checksums> {
    names(engine)?
        .into_iter()
        .map(|name| Ok((name.clone(), checksum(&read(engine, &name)?))))
        .collect()
}

/// Empty where the list is lost, so that every file counts as edited.
pub fn written_checksums(engine: &Path) -> Checksums {
    let json = fs::read(engine.join(CHECKSUMS)).unwrap_or_default();
    serde_json::from_slice(&json).unwrap_or_default()
}

pub fn built_in_checksums() -> Checksums {
    built_in().map(|(name, bytes)| (name, checksum(bytes))).collect()
}

/// Git on Windows rewrites line ends, which is no edit.
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    bytes.split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    hasher.finalize()
}

/// Whether two files are the same but for their line ends.
pub fn is_same_text(a: &[u8], b: &[u8]) -> bool {
    let counts = |byte: &&u8| **byte != b'\r';
    a == b || a.iter().filter(counts).eq(b.iter().filter(counts))
}

fn built_in() -> impl Iterator<Item = (String, &'static [u8])> {
    let manual = embedded::folder("docs").map(|(name, bytes)| (format!("{MANUAL}{name}"), bytes));
    embedded::folder("engine").map(|(name, bytes)| (name.to_owned(), bytes)).chain(manual)
}

/// An editor's swap files and backups must not make another engine of it.
fn is_source(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    !name.starts_with(MANUAL) && !file.starts_with(['.', '#']) && !file.ends_with('~')
}

fn read(engine: &Path, name: &str) -> Result<Vec<u8>> {
    fs::read(engine.join(name)).with_context(|| unreadable(&engine.join(name)))
}

fn unreadable(path: &Path) -> String {
    format!(
        "cannot read {}; restore it, or remove engine/ and run `crescent upgrade`",
        path.display()
    )
}
