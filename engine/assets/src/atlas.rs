//! The exported form of an Aseprite file or a JSON sprite sheet. Lengths are pixels.

use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// Named frames on one or more images.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Atlas {
    /// Whether it comes from a pixel-art editor.
    pub pixelated: bool,
    /// The names of image assets.
    pub images: Vec<String>,
    /// At least one.
    pub frames: Vec<Frame>,
    /// Its animations.
    pub clips: Vec<Clip>,
    /// Its named areas.
    pub slices: Vec<Slice>,
}

/// One picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Empty where the editor gives none.
    pub name: String,
    /// A place in [`Atlas::images`].
    pub image: u32,
    /// The top left corner of what is stored, in the image.
    pub corner: [u16; 2],
    /// The size of what is stored, when it stands upright.
    pub size: [u16; 2],
    /// Whether it is stored a quarter turn clockwise.
    pub turned: bool,
    /// Where that lies in the whole frame, whose clear edges are not stored.
    pub offset: [u16; 2],
    /// The whole frame's size.
    pub whole: [u16; 2],
    /// The point that it is placed by, as a share of `whole`.
    pub pivot: [f32; 2],
    /// How long it shows.
    pub milliseconds: u32,
}

/// Frames in the order in which they play, with any direction worked in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// Its tag.
    pub name: String,
    /// At least one place in [`Atlas::frames`].
    pub frames: Vec<u32>,
    /// Whether it starts again at its end.
    pub loops: bool,
}

/// An area of the frames, from one frame on. A slice that moves has one for each change, in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    /// As in the editor.
    pub name: String,
    /// A place in [`Atlas::frames`].
    pub first_frame: u32,
    /// X, Y, width and height, in the whole frame.
    pub area: [f32; 4],
    /// The top, right, bottom and left borders of a nine-slice, or zeros.
    pub borders: [f32; 4],
    /// The point that it is placed by, as a share of its size.
    pub pivot: [f32; 2],
}

impl Atlas {
    /// The bytes that an export carries.
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data always encodes")
    }

    /// Reads and checks what [`Atlas::encode`] wrote.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).ok().filter(Self::is_sound).ok_or_else(Error::damaged)
    }

    fn is_sound(&self) -> bool {
        let is_frame = |frame: &u32| (*frame as usize) < self.frames.len();
        !self.frames.is_empty()
            && self.frames.iter().all(|frame| (frame.image as usize) < self.images.len())
            && self
                .clips
                .iter()
                .all(|clip| !clip.frames.is_empty() && clip.frames.iter().all(is_frame))
            && self.slices.iter().all(|slice| is_frame(&slice.first_frame))
    }
}
