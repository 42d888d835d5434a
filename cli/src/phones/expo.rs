//! The files of an Expo module that both platforms share, and a feed app around one.

use super::folder::Files;
use crate::project::Project;
use crate::{embedded, files};
use anyhow::{Context, Result};
use serde_json::json;
use std::path::Path;

/// Where the feed app has its module.
pub const MODULE_IN_FEED: &str = "modules/games";

pub fn write_shared(module: &Path) -> Result<()> {
    // The view speaks to the native halves, and so must be renewed with them.
    let (mut view, folder) = (Files::default(), module.join("src"));
    view.add_built_in("hosts/expo/src", "", &[]);
    view.write(&folder).context(
        "the module's view was not renewed; if you have not edited its src/ folder, delete that",
    )?;
    write_once("hosts/expo", module, |path| !path.contains('/'))
}

pub fn write_feed(games: &[Project], out: &Path) -> Result<()> {
    const LIST: &str = "built-in.json";
    write_once("hosts/expo-feed", out, |path| path != LIST)?;
    let entry = |game: &Project| json!({ "id": game.manifest.id, "title": game.manifest.title });
    let list: serde_json::Value = games.iter().map(entry).collect();
    files::write(&out.join(LIST), format!("{list:#}\n"))
}

/// From then on the files are the maker's.
fn write_once(folder: &str, out: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    embedded::folder(folder)
        .filter(|(path, _)| is_wanted(path) && !out.join(path).exists())
        .try_for_each(|(path, bytes)| files::write(&out.join(path), bytes))
}
