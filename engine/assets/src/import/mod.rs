//! Turns a game's folder into what players load. Exports, windows and headless runs all come
//! through here, so all see the same data.

mod config;
mod editors;
mod environment;
mod folder;
mod font;
mod gltf;
mod groups;
mod json;
mod json_config;
mod languages;
mod ldtk;
mod level_parts;
mod measure;
mod picture;
mod shipping;
mod sound;
mod source;
mod sprites;
mod texture;
mod tiled;

pub use editors::{EditorFile, Imported, import_editor_file, is_editor_file};
pub use environment::panorama_size;
pub use folder::Folder;
pub use font::import_font;
pub use gltf::{ImportedModel, import_model};
pub use languages::count_translations;
pub use picture::Picture;
pub use shipping::LeftOut;
pub use sound::Sound;

use crate::{Catalog, Entry, Error, IMPORTED, Kind, Manifest, Result, composed, conversion_advice};
use folder::Listed;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

/// A game's folder, imported.
#[derive(Debug)]
pub struct ImportedGame {
    /// Its `crescent.toml`.
    pub manifest: Manifest,
    /// The list of its files.
    pub catalog: Catalog,
    /// The bytes of each catalog entry, in the same order.
    pub files: Vec<Vec<u8>>,
    /// What was passed over, for the maker to read.
    pub warnings: Vec<String>,
    /// The files in `assets/` that players do not get, in order of name. Hidden files are not listed.
    pub left_out: Vec<LeftOut>,
    bad_sound: Option<Error>,
}

impl ImportedGame {
    /// A game plays on without a sound that cannot be decoded, but is not to be exported with one.
    pub fn check_for_export(&self) -> Result<()> {
        self.bad_sound.clone().map_or(Ok(()), Err)
    }
}

/// Imports the manifest and the files under `assets/` that ship: those of a kind that the engine reads,
/// and any other that the game names.
pub fn import_game(game: &Path) -> Result<ImportedGame> {
    let manifest = Manifest::read(game)?;
    let folder = Folder::of_game(game);
    let listed = folder.list()?;
    let names: Vec<String> = listed.iter().map(|file| file.name.clone()).collect();
    groups::check(&manifest, &names)?;
    shipping::check_include(&manifest, &names)?;
    let mut named = shipping::Named::default();
    let program = source::read(game);
    named.add(program.strings);
    let named_by_rules = named.clone();
    named.add(manifest.groups.values().flatten().cloned());
    let mut import = Import {
        manifest,
        folder,
        named,
        named_by_rules,
        reads_bytes: program.reads_bytes,
        sounds: sound::Cache::of_game(game),
        languages: Default::default(),
        files: BTreeMap::new(),
        buffers: BTreeSet::new(),
        taken_in: BTreeSet::new(),
        textures: Vec::new(),
        warnings: Vec::new(),
        bad_sound: None,
    };
    let left_out = import.add_all(listed)?;
    for (model, image) in import.textures.clone() {
        import.load_with(&model, &image);
        import.shrink_texture(&image);
    }
    import.respell();
    for table in import.languages.finish(&import.manifest.language) {
        let (name, bytes) = (format!("languages/{}.po", table.tag), table.encode());
        import.insert(entry(&name, Kind::Language, None, &bytes, "bin"), bytes);
    }
    let Import { manifest, sounds, files, warnings, bad_sound, .. } = import;
    sounds.sweep();
    let (entries, files) = files.into_values().unzip();
    let catalog = Catalog {
        id: manifest.id.clone(),
        title: manifest.title.clone(),
        orientation: manifest.orientation,
        language: manifest.language.clone(),
        backend_url: manifest.backend_url.clone(),
        groups: manifest.groups.keys().cloned().collect(),
        entries,
    };
    Ok(ImportedGame { manifest, catalog, files, warnings, left_out, bad_sound })
}

/// What a file's name, as a path under `assets/`, says that it holds.
pub fn kind_of(name: &str) -> Kind {
    match ending_of(name).as_str() {
        "png" | "jpg" | "jpeg" | "webp" if name.starts_with("pixels/") => Kind::Pixels,
        "png" | "jpg" | "jpeg" | "webp" => Kind::Image,
        "glb" | "gltf" => Kind::Model,
        "wav" | "mp3" | "ogg" | "oga" | "opus" | "flac" if name.starts_with("music/") => {
            Kind::Music
        }
        "wav" | "mp3" | "ogg" | "oga" | "opus" | "flac" => Kind::Sound,
        "ttf" | "otf" => Kind::Font,
        "hdr" => Kind::Environment,
        "toml" => Kind::Config,
        "po" if name.starts_with("languages/") => Kind::Language,
        _ => Kind::Bytes,
    }
}

fn ending_of(name: &str) -> String {
    name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase()
}

struct Import {
    manifest: Manifest,
    folder: Folder,
    named: shipping::Named,
    /// What the code and the configs name, which is less.
    named_by_rules: shipping::Named,
    /// Whether the game may read a file as bytes.
    reads_bytes: bool,
    sounds: sound::Cache,
    languages: languages::Languages,
    files: BTreeMap<String, (Entry, Vec<u8>)>,
    /// The files whose contents models have taken in.
    buffers: BTreeSet<String>,
    /// The tilesets, templates and level files whose contents maps have taken in.
    taken_in: BTreeSet<String>,
    /// Each model, map or atlas with each image file that it uses.
    textures: Vec<(String, String)>,
    warnings: Vec<String>,
    bad_sound: Option<Error>,
}

impl Import {
    /// Goes round until nothing is added, since each model and config may name more files.
    fn add_all(&mut self, mut waiting: Vec<Listed>) -> Result<Vec<LeftOut>> {
        loop {
            let ships = |file: &mut Listed| shipping::ships(file, &self.manifest, &self.named);
            let (models, others): (Vec<_>, Vec<_>) =
                waiting.extract_if(.., ships).partition(|file| kind_of(&file.name) == Kind::Model);
            if models.is_empty() && others.is_empty() {
                let is_used = |name| self.buffers.contains(name) || self.taken_in.contains(name);
                let unused = waiting.iter().filter(|file| !is_used(&file.name));
                return Ok(unused.map(LeftOut::new).collect());
            }
            for Listed { name, .. } in models {
                let model = self.add_model(&name)?;
                self.buffers.extend(model.buffer_files);
                self.named.add(model.image_files.iter().cloned());
                self.textures
                    .extend(model.image_files.into_iter().map(|image| (name.clone(), image)));
            }
            for Listed { name, .. } in others {
                if is_editor_file(&name) {
                    self.add_editor_file(&name)?;
                } else if !self.buffers.contains(&name) {
                    self.add_file(&name)?;
                }
            }
        }
    }

    fn add_file(&mut self, name: &str) -> Result<()> {
        let (bytes, label, kind) =
            (self.folder.read(name)?, self.folder.label(name), kind_of(name));
        let named = |cause: String| Error(format!("{label} {cause}"));
        let (mut ending, mut seconds) = ("bin".to_owned(), 0.0);
        let bytes = match kind {
            Kind::Image => {
                let picture = Picture::read(bytes).map_err(named)?;
                ending = picture.ending.into();
                picture.bytes
            }
            Kind::Sound | Kind::Music => {
                match sound::import(&bytes, kind == Kind::Music, &mut self.sounds) {
                    Ok(sound) => {
                        ending = sound.ending().into();
                        seconds = sound.seconds;
                        sound.bytes
                    }
                    Err(cause) => {
                        let error = named(cause);
                        self.warnings.push(error.0.clone());
                        self.bad_sound.get_or_insert(error);
                        ending = ending_of(name);
                        bytes
                    }
                }
            }
            Kind::Pixels => picture::import_pixels(bytes).map_err(named)?,
            Kind::Environment => environment::import(&bytes).map_err(named)?,
            Kind::Config => {
                let items = config::import(&label, &bytes)?;
                for named in [&mut self.named, &mut self.named_by_rules] {
                    named.add(items.iter().flat_map(|item| [item.key.clone(), item.text.clone()]));
                }
                crate::config::encode(&items)
            }
            Kind::Language => return self.languages.add(name, &label, &bytes),
            Kind::Font => import_font(&bytes).map_err(|cause| named(cause.0))?,
            _ => {
                if let Some(advice) = conversion_advice(name)
                    && !shipping::is_included(&self.manifest, name)
                {
                    self.warnings.push(format!(
                        "{label} is in a format that Crescent does not read; {advice}. If the game reads its bytes, list it under `include` in crescent.toml"
                    ));
                }
                bytes
            }
        };
        let group = groups::group_of(&self.manifest, name);
        self.insert(Entry { seconds, ..entry(name, kind, group, &bytes, &ending) }, bytes);
        Ok(())
    }

    fn add_editor_file(&mut self, name: &str) -> Result<()> {
        let (bytes, group) = (self.folder.read(name)?, groups::group_of(&self.manifest, name));
        let imported = import_editor_file(&self.folder, name, &bytes);
        // A game with a reader of its own gets the file as it is, even one that ours refuses.
        let keeps_bytes = self.reads_bytes || shipping::is_included(&self.manifest, name);
        let mut imported_name = name.to_owned();
        if keeps_bytes {
            self.insert(entry(name, Kind::Bytes, group.clone(), &bytes, "bin"), bytes);
            imported_name += IMPORTED;
        }
        let (kind, bytes) = match imported {
            Ok(file) => self.take_in(name, file),
            Err(error) if keeps_bytes => (Kind::Bytes, error.0.into_bytes()),
            Err(error) => return Err(error),
        };
        self.insert(entry(&imported_name, kind, group, &bytes, "bin"), bytes);
        Ok(())
    }

    /// Ships what an editor's file needs, and gives its own exported form.
    fn take_in(&mut self, name: &str, mut file: EditorFile) -> (Kind, Vec<u8>) {
        let group = groups::group_of(&self.manifest, name);
        for (image, bytes) in file.made_images {
            // Levels that share a tileset each make the same picture.
            let is_shared = self.files.get(&image).is_some_and(|(known, _)| known.group != group);
            let group = group.clone().filter(|_| !is_shared);
            self.insert(entry(&image, Kind::Image, group, &bytes, "png"), bytes);
        }
        for named in [&mut self.named, &mut self.named_by_rules] {
            named.add(file.image_files.iter().chain(&file.named).cloned());
        }
        self.textures.extend(file.image_files.into_iter().map(|image| (name.to_owned(), image)));
        self.taken_in.extend(file.parts);
        self.warnings.append(&mut file.warnings);
        match file.imported {
            Imported::Levels(levels) => (Kind::Level, levels.encode()),
            Imported::Atlas(atlas) => (Kind::Atlas, atlas.encode()),
            Imported::Config(items) => (Kind::Config, crate::config::encode(&items)),
        }
    }

    fn add_model(&mut self, name: &str) -> Result<ImportedModel> {
        let mut imported = import_model(&self.folder, name, &self.folder.read(name)?)?;
        let group = groups::group_of(&self.manifest, name);
        for (image, mut bytes) in std::mem::take(&mut imported.images) {
            let mut ending = ending_of(&image);
            if let Some(smaller) = texture::shrink(&bytes, self.manifest.max_texture_size) {
                bytes = smaller.bytes;
                ending = smaller.ending.into();
            }
            // The models of one pack often each hold the same picture.
            let twin = self.files.values().find(|(entry, known)| {
                entry.kind == Kind::Image && entry.group == group && *known == bytes
            });
            let Some((twin, _)) = twin else {
                self.insert(entry(&image, Kind::Image, group.clone(), &bytes, &ending), bytes);
                continue;
            };
            let materials = imported.model.materials.iter_mut();
            (materials.flat_map(|material| material.textures.iter_mut().flatten()))
                .filter(|texture| texture.image == image)
                .for_each(|texture| texture.image.clone_from(&twin.name));
        }
        let bytes = imported.model.encode();
        self.insert(entry(name, Kind::Model, group, &bytes, "bin"), bytes);
        self.warnings.append(&mut imported.warnings);
        Ok(imported)
    }

    /// Makes sure that a texture is there whenever its model is.
    fn load_with(&mut self, model: &str, image: &str) {
        let wanted = groups::group_of(&self.manifest, model);
        let Some((entry, _)) = self.files.get_mut(image) else { return };
        if let Some(group) = entry.group.take_if(|group| wanted.as_ref() != Some(group)) {
            self.warnings.push(format!(
                "assets/{image} is in the load group \"{group}\", but assets/{model} needs it and is not, so it loads before the game starts"
            ));
        }
    }

    /// An image that the game uses by itself keeps its size, which rules and 2D drawing go by.
    fn shrink_texture(&mut self, image: &str) {
        if !(self.named_by_rules.holds(image) || shipping::is_included(&self.manifest, image))
            && let Some((known, bytes)) = self.files.get(image)
            && let Some(Picture { bytes, ending, .. }) =
                texture::shrink(bytes, self.manifest.max_texture_size)
        {
            self.insert(entry(image, Kind::Image, known.group.clone(), &bytes, ending), bytes);
        }
    }

    /// A running game finds a file by its exact name, so each takes its accents as the game writes them.
    fn respell(&mut self) {
        let accented = self.files.keys().filter(|name| !name.is_ascii());
        let on_disk: BTreeMap<String, String> =
            accented.map(|name| (composed(name), name.clone())).collect();
        let mut respelt = Vec::new();
        for spelling in &self.named.spellings {
            if !self.files.contains_key(spelling)
                && let Some(name) = on_disk.get(&composed(spelling))
            {
                let (entry, bytes) = self.files[name].clone();
                self.files
                    .insert(spelling.clone(), (Entry { name: spelling.clone(), ..entry }, bytes));
                if let Some((entry, bytes)) = self.files.get(&format!("{name}{IMPORTED}")).cloned()
                {
                    let name = format!("{spelling}{IMPORTED}");
                    self.files.insert(name.clone(), (Entry { name, ..entry }, bytes));
                }
                respelt.push(name);
            }
        }
        for name in respelt.into_iter().filter(|name| !self.named.spellings.contains(*name)) {
            self.files.remove(name);
        }
    }

    fn insert(&mut self, entry: Entry, bytes: Vec<u8>) {
        self.files.insert(entry.name.clone(), (entry, bytes));
    }
}

fn entry(name: &str, kind: Kind, group: Option<String>, bytes: &[u8], ending: &str) -> Entry {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    let file = format!("{:016x}.{ending}", hasher.finish());
    Entry { name: name.into(), kind, group, file, size: bytes.len() as u32, seconds: 0.0 }
}
