use super::{NineSlice, Sprite, SpriteTrim};
use crate::assets::{Asset, Assets, name_advice};
use crate::error::{Error, Result};
use crate::host::Outbox;
use crate::math::{Rect, Vec2, vec2};
use crescent_assets::Kind;
use crescent_assets::atlas::{Atlas, Slice};
use std::rc::Rc;

/// The frames, tags and slices of an Aseprite file, or of a JSON sheet from Aseprite or TexturePacker; see
/// [`Assets::atlas`]. It is cheap to clone.
#[derive(Clone)]
pub struct SpriteAtlas {
    file: Rc<File>,
    /// What every frame starts from.
    look: Sprite,
    anchor: Option<Vec2>,
}

struct File {
    name: String,
    atlas: Atlas,
    images: Vec<Asset>,
    outbox: Outbox,
}

/// One of an atlas's animations. It has no clock: keep the time at which it began in the game's state.
#[derive(Clone)]
pub struct SpriteClip {
    atlas: SpriteAtlas,
    index: usize,
    loops: bool,
}

impl Assets {
    /// An `.aseprite` file, or a `.json` sheet from Aseprite or TexturePacker. Each call reads it again, so keep the result.
    pub fn atlas(&self, asset: Asset) -> Result<SpriteAtlas> {
        let atlas = Atlas::decode(&self.imported(asset, Kind::Atlas)?);
        let atlas = atlas.map_err(|cause| self.fault(asset, cause))?;
        let look = Sprite::default().pixelated(atlas.pixelated);
        let images = atlas.images.iter().map(|name| Asset::named(name)).collect();
        let file =
            File { name: self.name(asset).into(), atlas, images, outbox: self.outbox().clone() };
        Ok(SpriteAtlas { file: Rc::new(file), look, anchor: None })
    }
}

impl SpriteAtlas {
    /// Shows enlarged pixels as crisp squares. Aseprite's files start so, and TexturePacker's do not.
    #[must_use]
    pub fn pixelated(self, pixelated: bool) -> Self {
        Self { look: self.look.pixelated(pixelated), ..self }
    }

    /// Places every frame by this point, such as `vec2(0.5, 1.0)` for the feet, and not by the file's pivot or its middle.
    #[must_use]
    pub fn anchor(self, anchor: Vec2) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> u32 {
        self.file.atlas.frames.len() as u32
    }

    /// A frame by its number, from 0. Past the end it is the last.
    pub fn frame(&self, index: u32) -> Sprite {
        let frame = &self.file.atlas.frames[index.min(self.frame_count() - 1) as usize];
        let (min, [width, height]) =
            (frame.corner.map(f32::from).into(), frame.size.map(f32::from));
        let stored = if frame.turned { vec2(height, width) } else { vec2(width, height) };
        Sprite {
            image: self.file.images[frame.image as usize],
            source: Some(Rect { min, max: min + stored }),
            anchor: self.anchor.unwrap_or(frame.pivot.into()),
            trim: SpriteTrim { offset: frame.offset, whole: frame.whole, turned: frame.turned },
            ..self.look
        }
    }

    /// A slice, a frame by its file's name with or without the ending, or the first frame of a tag.
    pub fn sprite(&self, name: &str) -> Result<Sprite> {
        let Atlas { frames, clips, slices, .. } = &self.file.atlas;
        if let Some(slice) = slices.iter().find(|slice| slice.name == name) {
            return Ok(self.cut(slice));
        }
        let is_named = |given: &str| {
            given
                .strip_prefix(name)
                .is_some_and(|rest| rest.is_empty() || rest.rfind('.') == Some(0))
        };
        let frame = frames.iter().position(|frame| is_named(&frame.name)).map(|place| place as u32);
        let frame = frame.or_else(|| Some(clips.iter().find(|clip| clip.name == name)?.frames[0]));
        frame.map(|frame| self.frame(frame)).ok_or_else(|| {
            let names = slices.iter().map(|it| &it.name).chain(clips.iter().map(|it| &it.name));
            self.lacks("sprite", name, &mut names.chain(frames.iter().map(|it| &it.name)))
        })
    }

    /// The animation with this tag. In a sheet with no tags, `run_1.png`, `run_2.png` and so on make `run`.
    pub fn clip(&self, tag: &str) -> Result<SpriteClip> {
        let clips = &self.file.atlas.clips;
        match clips.iter().position(|clip| clip.name == tag) {
            Some(index) => Ok(SpriteClip { atlas: self.clone(), index, loops: clips[index].loops }),
            None => Err(self.lacks("tag", tag, &mut clips.iter().map(|clip| &clip.name))),
        }
    }

    /// The frame of a tag that shows this many seconds after its start. An unknown tag warns, and gives the first frame.
    pub fn at(&self, tag: &str, seconds: f32) -> Sprite {
        self.clip(tag).map(|clip| clip.at(seconds)).unwrap_or_else(|error| {
            self.file.outbox.warn(&error.to_string());
            self.frame(0)
        })
    }

    /// Where a slice, such as a hit box, lies on a frame, in pixels from the frame's top left.
    pub fn slice(&self, name: &str, frame: u32) -> Result<Rect> {
        let [x, y, width, height] = self.slice_key(name, frame)?.area;
        Ok(Rect::new(x, y, width, height))
    }

    /// A slice with the borders of its 9-slice centre.
    pub fn nine_slice(&self, name: &str) -> Result<NineSlice> {
        let slice = self.slice_key(name, 0)?;
        Ok(NineSlice::new(self.cut(slice), 0.0).borders(slice.borders))
    }

    fn slice_key(&self, name: &str, frame: u32) -> Result<&Slice> {
        let slices = &self.file.atlas.slices;
        let mut keys = slices.iter().filter(|slice| slice.name == name);
        let key = keys.clone().rfind(|key| key.first_frame <= frame).or_else(|| keys.next());
        key.ok_or_else(|| self.lacks("slice", name, &mut slices.iter().map(|slice| &slice.name)))
    }

    /// What a slice covers of its first frame.
    fn cut(&self, slice: &Slice) -> Sprite {
        let ([x, y, width, height], frame) = (slice.area, self.frame(slice.first_frame));
        let (area, stored) = (Rect::new(x, y, width, height), frame.source.unwrap_or_default());
        let offset = Vec2::from(frame.trim.offset.map(f32::from));
        let source = area.translate(stored.min - offset).intersection(stored);
        let narrow = |pair: Vec2| pair.to_array().map(|length| length as u16);
        let trim = SpriteTrim {
            offset: narrow(offset - area.min),
            whole: narrow(area.size()),
            turned: false,
        };
        frame.source(source).trim(trim).anchor(self.anchor.unwrap_or(slice.pivot.into()))
    }

    fn lacks(&self, what: &str, name: &str, known: &mut dyn Iterator<Item = &String>) -> Error {
        let mut known: Vec<&str> =
            known.map(String::as_str).filter(|name| !name.is_empty()).collect();
        known.dedup();
        let advice = if known.is_empty() {
            "add it in the editor".into()
        } else {
            name_advice(name, &known)
        };
        Error::new(format!("assets/{} has no {what} \"{name}\"; {advice}", self.file.name))
    }
}

impl SpriteClip {
    /// Plays once, and stays on the last frame.
    #[must_use]
    pub fn once(self) -> Self {
        Self { loops: false, ..self }
    }

    /// Seconds from the start of the first frame to the end of the last.
    pub fn duration(&self) -> f32 {
        self.milliseconds() as f32 / 1000.0
    }

    /// The number in the atlas of the frame that shows this many seconds after the start.
    pub fn frame_at(&self, seconds: f32) -> u32 {
        let (mut left, mut shown) = ((seconds * 1000.0) as u64, 0);
        if self.loops {
            left %= self.milliseconds().max(1);
        }
        for (frame, length) in self.frames() {
            shown = frame;
            let Some(rest) = left.checked_sub(length) else { break };
            left = rest;
        }
        shown
    }

    /// The frame that shows this many seconds after the start.
    pub fn at(&self, seconds: f32) -> Sprite {
        self.atlas.frame(self.frame_at(seconds))
    }

    fn frames(&self) -> impl Iterator<Item = (u32, u64)> {
        let Atlas { frames, clips, .. } = &self.atlas.file.atlas;
        clips[self.index]
            .frames
            .iter()
            .map(|&frame| (frame, frames[frame as usize].milliseconds.into()))
    }

    fn milliseconds(&self) -> u64 {
        self.frames().map(|(_, length)| length).sum()
    }
}
