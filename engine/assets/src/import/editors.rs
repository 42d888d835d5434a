//! The files of map and sprite editors, and JSON configs: which is which, and the files that they link to.

use super::json::{self, Keys};
use super::{Folder, Picture, ending_of, json_config, kind_of, ldtk, sprites, tiled};
use crate::atlas::Atlas;
use crate::config::Item;
use crate::level::Levels;
use crate::{Error, Kind, Result};
use glam::{UVec2, uvec2};
use std::collections::{BTreeMap, BTreeSet};

/// What an editor's file turned out to hold.
#[derive(Debug)]
pub enum Imported {
    /// A Tiled map or an LDtk project.
    Levels(Levels),
    /// An Aseprite file or a JSON sprite sheet.
    Atlas(Atlas),
    /// Any other JSON.
    Config(Vec<Item>),
}

/// An editor's file, imported.
#[derive(Debug)]
pub struct EditorFile {
    /// The file itself.
    pub imported: Imported,
    /// The image files that it draws from.
    pub image_files: BTreeSet<String>,
    /// The PNG files that the import made for it, by name.
    pub made_images: BTreeMap<String, Vec<u8>>,
    /// The files whose contents it has taken in.
    pub parts: BTreeSet<String>,
    /// Its words that may be the names of more files.
    pub named: BTreeSet<String>,
    /// What was passed over, for the maker to read.
    pub warnings: Vec<String>,
}

/// Whether [`import_editor_file`] reads files with this name's ending. They ship only when the game names them.
pub fn is_editor_file(name: &str) -> bool {
    matches!(ending_of(name).as_str(), "tmx" | "tmj" | "ldtk" | "aseprite" | "ase" | "json")
}

/// Imports a map, a sprite file or a JSON config, with all that it links to.
pub fn import_editor_file(folder: &Folder, name: &str, bytes: &[u8]) -> Result<EditorFile> {
    let mut links = Links {
        folder,
        name,
        images: BTreeMap::new(),
        image_files: BTreeSet::new(),
        made_images: BTreeMap::new(),
        parts: BTreeSet::new(),
        named: BTreeSet::new(),
        warnings: Vec::new(),
    };
    let imported = read(&mut links, bytes);
    let imported = imported.map_err(|cause| Error(format!("{}: {cause}", folder.label(name))))?;
    let Links { image_files, made_images, parts, named, warnings, .. } = links;
    Ok(EditorFile { imported, image_files, made_images, parts, named, warnings })
}

fn read(links: &mut Links, bytes: &[u8]) -> Result<Imported, String> {
    let ending = ending_of(links.name);
    let file = match ending.as_str() {
        "aseprite" | "ase" => return sprites::import_aseprite(links, bytes).map(Imported::Atlas),
        "tmx" => tiled::parse(bytes)?,
        _ => json::parse(bytes)?,
    };
    let has = |key: &str| file.get(key).is_some();
    if ending == "tmx" || ending == "tmj" || has("layers") && has("tilesets") && has("tilewidth") {
        tiled::import(links, &file).map(Imported::Levels)
    } else if ending == "ldtk" || has("jsonVersion") && has("defs") {
        ldtk::import(links, &file).map(Imported::Levels)
    } else if has("frames") && !file["meta"].text("image").is_empty()
        || file["textures"][0].get("frames").is_some() && has("meta")
    {
        sprites::import_sheet(links, &file, json::text_of(bytes)?).map(Imported::Atlas)
    } else {
        let items = json_config::import(json::text_of(bytes)?);
        links.named.extend(items.iter().flat_map(|item| [item.key.clone(), item.text.clone()]));
        Ok(Imported::Config(items))
    }
}

/// An image asset.
#[derive(Clone)]
pub(super) struct LinkedImage {
    pub name: String,
    pub size: UVec2,
}

/// What one import reads beside its own file. Errors here are a cause and a fix.
pub(super) struct Links<'a> {
    folder: &'a Folder,
    /// The file that is being imported.
    pub name: &'a str,
    images: BTreeMap<String, LinkedImage>,
    image_files: BTreeSet<String>,
    pub made_images: BTreeMap<String, Vec<u8>>,
    parts: BTreeSet<String>,
    named: BTreeSet<String>,
    warnings: Vec<String>,
}

impl Links<'_> {
    /// The name and the parsed contents of the file that the file `from` means by `path`.
    pub fn part<T>(
        &mut self,
        from: &str,
        path: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<(String, T), String> {
        let name = self.folder.resolve_for("map", from, path)?;
        let parsed = parse(&self.folder.read(&name).map_err(|error| error.0)?);
        let parsed = parsed.map_err(|cause| format!("{}: {cause}", self.folder.label(&name)))?;
        self.parts.insert(name.clone());
        Ok((name, parsed))
    }

    /// The image that the file `from` means by `path`, with any pixels of the colour `clear` made so.
    pub fn image(
        &mut self,
        from: &str,
        path: &str,
        clear: Option<[u8; 4]>,
    ) -> Result<LinkedImage, String> {
        let file = self.folder.resolve_for("file", from, path)?;
        let is_aseprite = matches!(ending_of(&file).as_str(), "aseprite" | "ase");
        let name = match clear {
            Some([r, g, b, _]) => format!("{file}#without-{r:02x}{g:02x}{b:02x}"),
            None if kind_of(&file) == Kind::Image => file.clone(),
            None => format!("{file}#image"),
        };
        if let Some(known) = self.images.get(&name) {
            return Ok(known.clone());
        }
        let (bytes, label) =
            (self.folder.read(&file).map_err(|error| error.0)?, self.folder.label(&file));
        let image = match is_aseprite {
            true => {
                sprites::first_frame(&bytes).map_err(|cause| format!("{label}: {cause}"))?.into()
            }
            false => Picture::read(bytes).map_err(|cause| format!("{label} {cause}"))?.image,
        };
        let linked = LinkedImage { name: name.clone(), size: uvec2(image.width(), image.height()) };
        if name == file {
            self.image_files.insert(file);
        } else {
            let mut image = image.into_rgba8();
            for pixel in image.pixels_mut().filter(|pixel| Some(pixel.0) == clear) {
                pixel.0 = [0; 4];
            }
            self.made_images.insert(name.clone(), Picture::from_pixels(image.into()).bytes);
            self.parts.insert(file);
        }
        self.images.insert(name, linked.clone());
        Ok(linked)
    }

    /// The asset that a property of the file `from` names, which then ships. A path to nothing stays as it is.
    pub fn name_file(&mut self, from: &str, path: &str) -> String {
        let Ok(name) = self.folder.resolve_for("map", from, path) else { return path.into() };
        self.named.insert(name.clone());
        name
    }

    pub fn warn(&mut self, warning: &str) {
        let warning = format!("{}: {warning}", self.folder.label(self.name));
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
