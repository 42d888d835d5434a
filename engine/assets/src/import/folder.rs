use crate::{Error, Result, composed};
use std::path::{Path, PathBuf};

/// The most bytes in any one asset.
pub const MOST_BYTES: u64 = 256 << 20;

/// The folder that an import may read from, and nothing outside it.
pub struct Folder {
    root: PathBuf,
    /// What messages put before a file's name.
    prefix: &'static str,
}

/// A file in a game's `assets/`.
pub(super) struct Listed {
    pub name: String,
    pub place: Place,
}

/// Where a file lies, once links are followed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// In the game's folder.
    Inside,
    Outside,
    /// The link is broken, or leads round in a circle.
    Nowhere,
}

impl Folder {
    /// A game's `assets/`.
    pub fn of_game(game: &Path) -> Self {
        Self { root: game.join("assets"), prefix: "assets/" }
    }

    /// The `assets/` that holds `file`, or outside a game the file's own folder, with the file's name in it.
    pub fn around(file: &Path) -> Result<(Self, String)> {
        let unreadable = |cause: String| Error(format!("cannot read {}: {cause}", file.display()));
        let file = std::path::absolute(file).map_err(|error| unreadable(error.to_string()))?;
        let (Some(parent), Some(name)) = (file.parent(), file.file_name()) else {
            return Err(unreadable("it is a folder; name a file".into()));
        };
        let parent = parent.canonicalize().map_err(|error| unreadable(error.to_string()))?;
        let is_assets = |folder: &&Path| folder.ends_with("assets");
        let folder = match parent.ancestors().find(is_assets) {
            Some(root) => Self { root: root.into(), prefix: "assets/" },
            None => Self { root: parent.clone(), prefix: "" },
        };
        let name = folder.name_of(&parent.join(name));
        Ok((folder, name))
    }

    /// Outside a game, the folder above this one, with a file's name in that.
    pub fn above(&self, name: &str) -> Option<(Self, String)> {
        let wider = Self {
            root: self.root.parent().filter(|_| self.prefix.is_empty())?.into(),
            prefix: "",
        };
        let name = wider.name_of(&self.root.join(name));
        Some((wider, name))
    }

    /// A file's name as messages give it.
    pub fn label(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// The bytes of a file, by its name in the folder.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let (path, label) = (self.root.join(name), self.label(name));
        let unreadable = |error| Error(format!("cannot read {label}: {error}"));
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(Error(format!("{label} is not a file; name a file")));
        }
        if metadata.len() > MOST_BYTES {
            let (size, limit) = (metadata.len().div_ceil(1 << 20), MOST_BYTES >> 20);
            return Err(Error(format!(
                "{label} is {size} MiB, and the limit is {limit} MiB; split it or make it smaller"
            )));
        }
        std::fs::read(path).map_err(unreadable)
    }

    /// Every file in order of name, but for hidden ones and those that file managers leave.
    pub(super) fn list(&self) -> Result<Vec<Listed>> {
        let mut files = Vec::new();
        if !self.root.is_dir() {
            return Ok(files);
        }
        // `assets/` itself may be a link, to a folder that several games share.
        let homes = [Some(&*self.root), self.root.parent()];
        let homes: Vec<PathBuf> =
            homes.into_iter().flatten().filter_map(|home| home.canonicalize().ok()).collect();
        let place_of = |path: &Path| match path.canonicalize() {
            Ok(real) if homes.iter().any(|home| real.starts_with(home)) => Place::Inside,
            Ok(_) => Place::Outside,
            Err(_) => Place::Nowhere,
        };
        let is_wanted =
            |path: &Path| !is_litter(&path.file_name().unwrap_or_default().to_string_lossy());
        let walk = walkdir::WalkDir::new(&self.root).min_depth(1).follow_links(true);
        for entry in walk.into_iter().filter_entry(|entry| is_wanted(entry.path())) {
            let (path, place) = match &entry {
                Ok(entry) if entry.file_type().is_file() => (entry.path(), place_of(entry.path())),
                Ok(_) => continue,
                Err(error) => match error.path() {
                    Some(path) if !is_wanted(path) => continue,
                    Some(path) if path.is_symlink() || place_of(path) == Place::Outside => {
                        (path, Place::Nowhere)
                    }
                    _ => return Err(Error(format!("cannot list the game's assets: {error}"))),
                },
            };
            files.push(Listed { name: self.name_of(path), place });
        }
        files.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(files)
    }

    /// The name of the file that the file `from` means by a relative URI, or the cause and the fix.
    /// Files from Windows and macOS often differ in letter case, slashes or how accents are stored, so none of those counts.
    pub(super) fn resolve(&self, from: &str, uri: &str) -> Result<String, String> {
        self.resolve_for("model", from, uri)
    }

    /// As [`Folder::resolve`], where messages call the file that links a `noun`.
    pub(super) fn resolve_for(&self, noun: &str, from: &str, uri: &str) -> Result<String, String> {
        let decoded = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        let place =
            if self.prefix.is_empty() { &format!("the {noun}'s folder") } else { self.prefix };
        let outside = || {
            format!(
                "\"{decoded}\" is outside {place}; move the file in, and link it by a relative path"
            )
        };
        let parts = join(from, &decoded).ok_or_else(outside)?;
        let found = self.find(&parts).or_else(|| self.find(&join(from, uri)?));
        found.ok_or_else(|| {
            format!("{} is missing; copy it along with the {noun}", self.label(&parts.join("/")))
        })
    }

    fn find(&self, parts: &[&str]) -> Option<String> {
        let mut path = self.root.clone();
        for part in parts {
            let (listing, wanted) =
                (path.read_dir().ok()?.flatten(), composed(part).to_lowercase());
            let found = listing
                .filter_map(|entry| entry.file_name().into_string().ok())
                .filter(|name| !is_litter(name) && composed(name).to_lowercase() == wanted)
                .max_by_key(|name| (name == part, name.clone()))?;
            path.push(found);
        }
        path.is_file().then(|| self.name_of(&path))
    }

    fn name_of(&self, path: &Path) -> String {
        let inside = path.strip_prefix(&self.root).unwrap_or(path);
        inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || matches!(name, "Thumbs.db" | "desktop.ini" | "__MACOSX")
}

/// `None` when the path is absolute, has a scheme or climbs out.
fn join<'a>(from: &'a str, path: &'a str) -> Option<Vec<&'a str>> {
    if path.starts_with(['/', '\\']) || path.split(['/', '\\']).next()?.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts)
}
