use super::{Asset, Language};
use crate::collections::Map;
use crate::error::{Error, Result};
use crate::host::{AssetData, Outbox, Picture, Request};
use crate::math::UVec2;
use crescent_assets::{Catalog, Entry, IMPORTED, Kind, Phrases, conversion_advice};
use std::cell::RefCell;
use std::rc::Rc;

/// How far a load group has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GroupState {
    /// Not asked for, or unloaded again.
    #[default]
    Unloaded,
    /// On its way.
    Loading,
    /// Its assets can be used.
    Ready,
    /// A file did not arrive. Loading it again retries.
    Failed(Error),
}

/// The game's files. Get it with [`Context::assets`](crate::Context::assets).
pub struct Assets(Rc<Store>);

struct Store {
    catalog: Rc<Catalog>,
    indices: Map<Asset, usize>,
    files: RefCell<Vec<File>>,
    groups: RefCell<Map<String, GroupState>>,
    outbox: Outbox,
    /// The player's, whose table alone is loaded at the start.
    tag: String,
    language: RefCell<Option<Language>>,
    /// A replay cannot wait for a file, so its store never lets go of one.
    keeps_files: bool,
}

#[derive(Clone)]
enum File {
    Absent,
    Requested,
    Arrived(Result<AssetData>),
}

impl Assets {
    /// Asks the platform for every file that the game needs before it starts.
    pub(crate) fn new(catalog: Rc<Catalog>, language: &str, outbox: Outbox) -> Self {
        // One by one, since collecting a map would put a sort of its own into every game.
        let (mut indices, mut groups) = (Map::new(), Map::new());
        for (index, entry) in catalog.entries.iter().enumerate() {
            indices.insert(Asset::named(&entry.name), index);
        }
        for name in &catalog.groups {
            groups.insert(name.clone(), GroupState::Unloaded);
        }
        let assets = Self(Rc::new(Store {
            indices,
            files: RefCell::new(vec![File::Absent; catalog.entries.len()]),
            groups: RefCell::new(groups),
            tag: catalog.language_for(language).into(),
            language: RefCell::new(None),
            keeps_files: false,
            catalog,
            outbox,
        }));
        assets.request(None);
        assets
    }

    /// Another way in to the same files, for a piece to keep. Not `Clone`, so that a game cannot
    /// carry one into `draw` and load groups from there.
    pub(crate) fn share(&self) -> Self {
        Self(self.0.clone())
    }

    /// The files that are in, for a replay, with load groups of its own that are all unloaded.
    pub(crate) fn fork(&self) -> Self {
        let mut groups = self.0.groups.borrow().clone();
        groups.values_mut().for_each(|state| *state = GroupState::Unloaded);
        Self(Rc::new(Store {
            catalog: self.0.catalog.clone(),
            indices: self.0.indices.clone(),
            files: self.0.files.clone(),
            groups: RefCell::new(groups),
            outbox: Outbox::default(),
            tag: self.0.tag.clone(),
            language: self.0.language.clone(),
            keeps_files: true,
        }))
    }

    /// The asset with this name, for names that come from a config. Prefer `asset!` elsewhere.
    pub fn find(&self, name: &str) -> Result<Asset> {
        let asset = Asset::named(name);
        match self.entry(asset) {
            Ok(_) => Ok(asset),
            Err(_) => Err(Error::new(format!(
                "there is no asset \"{name}\"; put the file in assets/, and mind the letter case. If it is there, list it under `include` in crescent.toml"
            ))),
        }
    }

    /// The contents of a file that the engine has no other use for, such as a `.bin` or `.txt`.
    /// Such a file ships when the code or a config gives its whole name, or `include` in `crescent.toml` lists it.
    pub fn bytes(&self, asset: Asset) -> Result<Rc<[u8]>> {
        self.bytes_of(asset, Kind::Bytes)
    }

    /// An image's width and height in pixels.
    pub fn image_size(&self, asset: Asset) -> Result<UVec2> {
        Ok(self.picture(asset)?.size)
    }

    /// Starts to load a group named in `crescent.toml`. It is ready in a later step; see [`Assets::group`].
    pub fn load_group(&self, name: &str) {
        if !self.0.groups.borrow().contains_key(name) {
            self.0.outbox.warn(&no_group(name));
        } else if matches!(self.group(name), GroupState::Unloaded | GroupState::Failed(_)) {
            self.set_group(name, GroupState::Loading);
            self.request(Some(name));
        }
    }

    /// Frees a group's files. Remove what uses them first.
    pub fn unload_group(&self, name: &str) {
        self.set_group(name, GroupState::Unloaded);
        if !self.0.keeps_files {
            let mut files = self.0.files.borrow_mut();
            self.members(Some(name)).for_each(|(index, _)| files[index] = File::Absent);
        }
    }

    /// How far a group has come. It changes only between steps, and is recorded.
    pub fn group(&self, name: &str) -> GroupState {
        let state = self.0.groups.borrow().get(name).cloned();
        state.unwrap_or_else(|| GroupState::Failed(Error::new(no_group(name))))
    }

    pub(crate) fn language(&self) -> Language {
        self.0.language.borrow_mut().get_or_insert_with(|| self.read_language(&self.0.tag)).clone()
    }

    fn read_language(&self, tag: &str) -> Language {
        let read = || {
            let index = self.catalog().entries.iter().position(|it| it.language() == Some(tag))?;
            let File::Arrived(Ok(AssetData::Bytes(bytes))) = &self.0.files.borrow()[index] else {
                return None;
            };
            Phrases::decode(bytes).ok()
        };
        let untranslated = || Phrases { tag: tag.into(), ..Phrases::default() };
        Language(Rc::new(read().unwrap_or_else(untranslated)))
    }

    /// The tags of the game's languages, its own first.
    pub(crate) fn languages(&self) -> impl Iterator<Item = &str> {
        let first = self.catalog().language.as_str();
        let tables = self.catalog().entries.iter().filter_map(Entry::language);
        std::iter::once(first).chain(tables.filter(move |tag| *tag != first))
    }

    /// Asks for another language's table. It is a load group of its own, named as its file is, so
    /// the step in which it arrives is recorded.
    pub(crate) fn load_language(&self, tag: &str) {
        if let Some(name) = self.table_of(tag) {
            self.0.groups.borrow_mut().entry(name.into()).or_default();
            self.load_group(name);
        }
    }

    /// Shows the game in a language that [`Assets::load_language`] has asked for, if it is ready.
    pub(crate) fn show_language(&self, tag: &str) -> GroupState {
        let state = self.table_of(tag).map_or(GroupState::Ready, |name| self.group(name));
        if state == GroupState::Ready {
            self.0.language.replace(Some(self.read_language(tag)));
        }
        state
    }

    fn table_of(&self, tag: &str) -> Option<&str> {
        Some(&self.catalog().entries.iter().find(|entry| entry.language() == Some(tag))?.name)
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        &self.0.catalog
    }

    pub(crate) fn entry(&self, asset: Asset) -> Result<&Entry> {
        Ok(&self.0.catalog.entries[self.index(asset)?])
    }

    /// The asset's name, for messages.
    pub(crate) fn name(&self, asset: Asset) -> &str {
        self.entry(asset).map_or("?", |entry| &entry.name)
    }

    /// The error for an asset whose bytes do not read back.
    pub(crate) fn fault(&self, asset: Asset, cause: crescent_assets::Error) -> Error {
        Error::new(format!("assets/{} {cause}", self.name(asset)))
    }

    /// Whether a step may use the asset: it is in no group, or its group is ready.
    pub(crate) fn is_ready(&self, asset: Asset) -> bool {
        let groups = self.0.groups.borrow();
        let is_ready = |group: &String| groups.get(group) == Some(&GroupState::Ready);
        self.entry(asset).is_ok_and(|entry| entry.group.as_ref().is_none_or(is_ready))
    }

    /// The imported bytes of an asset that must be of this kind.
    pub(crate) fn bytes_of(&self, asset: Asset, kind: Kind) -> Result<Rc<[u8]>> {
        match self.data(asset, kind)? {
            AssetData::Bytes(bytes) => Ok(bytes),
            AssetData::Picture(_) => Err(Error::new("an image has no bytes to read")),
        }
    }

    /// As [`Assets::bytes_of`], for a kind of file that the game may also read as it is.
    pub(crate) fn imported(&self, asset: Asset, kind: Kind) -> Result<Rc<[u8]>> {
        let twin = asset.followed_by(IMPORTED);
        match self.entry(twin).map(|entry| entry.kind) {
            Ok(Kind::Bytes) => {
                Err(Error::new(str::from_utf8(&self.bytes(twin)?).unwrap_or_default()))
            }
            Ok(_) => self.bytes_of(twin, kind),
            Err(_) => self.bytes_of(asset, kind),
        }
    }

    pub(crate) fn outbox(&self) -> &Outbox {
        &self.0.outbox
    }

    pub(crate) fn picture(&self, asset: Asset) -> Result<Picture> {
        match self.data(asset, Kind::Image)? {
            AssetData::Picture(picture) => Ok(picture),
            AssetData::Bytes(_) => Err(Error::new("the platform did not decode an image")),
        }
    }

    pub(crate) fn receive(&self, index: usize, data: Result<AssetData, String>) {
        if let Some(file @ File::Requested) = self.0.files.borrow_mut().get_mut(index) {
            let name = &self.0.catalog.entries[index].name;
            *file = File::Arrived(data.map_err(|cause| {
                Error::new(format!("assets/{name} could not be loaded: {cause}"))
            }));
        }
    }

    /// `None` while files of the group are on their way. Group `None` is what `start` waits for.
    pub(crate) fn outcome(&self, group: Option<&str>) -> Option<Result> {
        let (files, mut complete) = (self.0.files.borrow(), true);
        for (index, entry) in self.members(group) {
            match &files[index] {
                // A game goes on without a sound.
                File::Arrived(Err(error)) if entry.kind != Kind::Sound => {
                    return Some(Err(error.clone()));
                }
                File::Arrived(_) => {}
                _ => complete = false,
            }
        }
        complete.then_some(Ok(()))
    }

    /// The share of a group's bytes that has arrived, from 0 to 1.
    pub(crate) fn progress(&self, group: Option<&str>) -> f32 {
        let (files, mut arrived, mut total) = (self.0.files.borrow(), 0.0, 0.0);
        for (index, entry) in self.members(group) {
            total += entry.size as f32;
            if matches!(files[index], File::Arrived(_)) {
                arrived += entry.size as f32;
            }
        }
        if total > 0.0 { arrived / total } else { 1.0 }
    }

    /// Adds a signal for each loading group whose files are all in.
    #[cfg(draws)]
    pub(crate) fn announce_groups(&self, signals: &mut Vec<crate::host::Signal>) {
        for (name, _) in
            self.0.groups.borrow().iter().filter(|(_, state)| **state == GroupState::Loading)
        {
            if let Some(outcome) = self.outcome(Some(name)) {
                signals.push(crate::host::Signal::Group {
                    name: name.clone(),
                    error: outcome.err().map(|error| error.to_string()),
                });
            }
        }
    }

    /// The groups that the game is waiting for.
    #[cfg(all(web, records))]
    pub(crate) fn loading_groups(&self) -> Vec<String> {
        let groups = self.0.groups.borrow();
        let loading = groups.iter().filter(|(_, state)| **state == GroupState::Loading);
        loading.map(|(name, _)| name.clone()).collect()
    }

    pub(crate) fn set_group(&self, name: &str, state: GroupState) {
        if let Some(current) = self.0.groups.borrow_mut().get_mut(name) {
            *current = state;
        }
    }

    fn index(&self, asset: Asset) -> Result<usize> {
        let index = self.0.indices.get(&asset).copied();
        index.ok_or_else(|| {
            Error::new(
                "an asset that the code names is not among this game's files; build the game again",
            )
        })
    }

    fn data(&self, asset: Asset, kind: Kind) -> Result<AssetData> {
        let index = self.index(asset)?;
        let Entry { name, group, kind: found, .. } = &self.0.catalog.entries[index];
        if *found != kind {
            let (found, needed) = (found.noun(), kind.noun());
            let mut message = format!("assets/{name} is {found}, but {needed} is needed here");
            if let Some(advice) = conversion_advice(name) {
                message.extend(["; ", advice]);
            }
            return Err(Error::new(message));
        }
        // Files that are in but not yet announced stay hidden, or download speed would reach the step.
        match &self.0.files.borrow()[index] {
            File::Arrived(data) if self.is_ready(asset) => data.clone(),
            _ => Err(Error::new(format!(
                "assets/{name} is in the load group \"{}\", which is not ready; call load_group and wait for it",
                group.as_deref().unwrap_or_default()
            ))),
        }
    }

    /// Music streams, so it is no part of any download. Nor are the other languages.
    fn members(&self, group: Option<&str>) -> impl Iterator<Item = (usize, &Entry)> {
        let entries = self.0.catalog.entries.iter().enumerate();
        entries.filter(move |(_, entry)| {
            let is_foreign = entry.language().is_some_and(|tag| tag != self.0.tag);
            let is_asked_for = entry.kind == Kind::Language && group == Some(&entry.name);
            is_asked_for
                || (entry.group.as_deref() == group && entry.kind != Kind::Music && !is_foreign)
        })
    }

    fn request(&self, group: Option<&str>) {
        let mut files = self.0.files.borrow_mut();
        for (index, _) in self.members(group) {
            if matches!(files[index], File::Absent | File::Arrived(Err(_))) {
                files[index] = File::Requested;
                self.0.outbox.send(Request::LoadAsset(index));
            }
        }
    }
}

fn no_group(name: &str) -> String {
    format!("there is no load group \"{name}\"; add it under [groups] in crescent.toml")
}
