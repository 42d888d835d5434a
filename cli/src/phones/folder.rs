//! Writes a generated project that its maker goes on to edit.

use crate::embedded;
use crate::engine_copy::{Checksums, checksum};
use crate::files;
use anyhow::{Context, Result, ensure};
use std::{collections::BTreeMap, fs, io::ErrorKind, path::Path};

/// What the last export generated, by which the maker's edits are found.
const RECORD: &str = ".crescent-export.json";

#[derive(Default)]
pub struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.trim_start_matches('/').into(), bytes.into());
    }

    pub fn add_all(&mut self, under: &str, files: Files) {
        files.0.into_iter().for_each(|(path, bytes)| self.add(&format!("{under}/{path}"), bytes));
    }

    /// Adds a built-in folder of text files, each through [`fill`].
    pub fn add_built_in(&mut self, folder: &str, under: &str, values: &[(&str, &str)]) {
        for (path, bytes) in embedded::folder(folder) {
            self.add(&format!("{under}/{path}"), fill(&String::from_utf8_lossy(bytes), values));
        }
    }

    /// Keeps each file that the maker has edited. If one of those would also change, nothing is written.
    pub fn write(&self, root: &Path) -> Result<()> {
        let earlier = earlier_export(root)?;
        let now: Checksums =
            self.0.iter().map(|(path, bytes)| (path.clone(), checksum(bytes))).collect();
        let on_disk = |path: &str| fs::read(root.join(path)).ok().map(|bytes| checksum(&bytes));
        let is_edited = |path: &str| {
            on_disk(path)
                .is_some_and(|sum| Some(&sum) != earlier.get(path) && Some(&sum) != now.get(path))
        };
        let clashes: Vec<&str> = now
            .keys()
            .map(String::as_str)
            .filter(|path| is_edited(path) && earlier.get(*path) != now.get(*path))
            .collect();
        ensure!(
            clashes.is_empty(),
            "you have edited files in {} that this export would change, so nothing was written:\n    {}\nMove them away, export again, and bring your edits back.",
            root.display(),
            clashes.join("\n    ")
        );
        // It comes first, so that an interrupted export leaves a folder that the next one knows.
        if !root.join(RECORD).exists() {
            files::write(&root.join(RECORD), "{}")?;
        }
        for (path, bytes) in &self.0 {
            if is_edited(path) {
                eprintln!("Kept your {path}");
            } else {
                files::write(&root.join(path), bytes)?;
                #[cfg(unix)]
                if bytes.starts_with(b"#!") {
                    let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
                    fs::set_permissions(root.join(path), runnable)?;
                }
            }
        }
        let is_inside = |path: &str| {
            Path::new(path).components().all(|part| matches!(part, std::path::Component::Normal(_)))
        };
        for (path, sum) in
            earlier.iter().filter(|(path, _)| !now.contains_key(*path) && is_inside(path))
        {
            if on_disk(path) == Some(*sum) {
                fs::remove_file(root.join(path))?;
            }
        }
        files::write(&root.join(RECORD), serde_json::to_string_pretty(&now)? + "\n")
    }
}

fn earlier_export(root: &Path) -> Result<Checksums> {
    match fs::read(root.join(RECORD)) {
        Ok(json) => serde_json::from_slice(&json).with_context(|| {
            format!(
                "{RECORD} in {} is damaged; export to another folder with --out",
                root.display()
            )
        }),
        Err(error) => {
            let is_empty =
                root.read_dir().map_or(error.kind() == ErrorKind::NotFound, |mut entries| {
                    entries.all(|entry| {
                        entry.is_ok_and(|entry| {
                            entry.file_name().to_string_lossy().ends_with(files::UNFINISHED)
                        })
                    })
                });
            ensure!(
                is_empty,
                "{} is not an earlier export, so nothing was written; name a new folder with --out",
                root.display()
            );
            Ok(Checksums::new())
        }
    }
}

/// Replaces each `{{name}}` in one pass, so that a value's own braces stay text.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut parts = template.split("{{");
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once("}}").expect("a template closes its braces");
        filled += values
            .iter()
            .find(|(known, _)| *known == name)
            .unwrap_or_else(|| panic!("no value for {name}"))
            .1;
        filled += rest;
    }
    filled
}
