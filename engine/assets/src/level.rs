//! The exported form of a Tiled map or an LDtk project. Lengths are pixels, with Y down.

use crate::{Error, Result};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// An X and a Y.
pub type Pair = [f32; 2];

/// The levels of one file, and the tiles that they share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    /// The names of image assets.
    pub images: Vec<String>,
    /// All that is drawn, image layers' pictures too.
    pub tiles: Vec<Tile>,
    /// At least one.
    pub levels: Vec<Level>,
}

/// One map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// LDtk's identifier, or the file's name.
    pub name: String,
    /// Where it lies in an LDtk world.
    pub world_position: Pair,
    /// Its top left and bottom right corners.
    pub bounds: [Pair; 2],
    /// Red, green, blue and alpha.
    pub background: Option<[u8; 4]>,
    /// With the middle of the view here, parallax moves nothing.
    pub parallax_origin: Pair,
    /// The maker's own.
    pub properties: Vec<Property>,
    /// From the back, with groups worked in.
    pub layers: Vec<Layer>,
}

/// Whatever its kind in the editor, a layer draws its cells, its loose tiles and then its objects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// As in the editor.
    pub name: String,
    /// The names of the groups that hold it.
    pub groups: Vec<String>,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether it is an integer grid for which the next layer, of the same name, has the art.
    pub drawn_by_next: bool,
    /// Whether it adds light to what lies behind.
    pub additive: bool,
    /// Multiplies red, green, blue and alpha.
    pub tint: [f32; 4],
    /// How far it moves for each unit that the camera does.
    pub parallax: Pair,
    /// Whether its loose tiles repeat across and down.
    pub repeats: [bool; 2],
    /// The maker's own.
    pub properties: Vec<Property>,
    /// Empty in a layer of another kind.
    pub grid: Grid,
    /// Tiles that fit no cell, each with its bottom left corner.
    pub loose: Vec<(Pair, Cell)>,
    /// In the order in which they are drawn.
    pub objects: Vec<Object>,
}

/// Cells in rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The top left corner of cell (0, 0), or its top corner in an isometric grid.
    pub origin: Pair,
    /// A cell's width and height.
    pub cell_size: Pair,
    /// Whether cells are diamonds.
    pub isometric: bool,
    /// Whether columns are drawn from the right, and rows from the bottom.
    pub backwards: [bool; 2],
    /// The first column and row, which an infinite map may have below 0.
    pub first: [i32; 2],
    /// Columns and rows.
    pub size: [u32; 2],
    /// Row by row.
    pub cells: Vec<Cell>,
}

/// A tile and how it is flipped, or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell(pub u32);

impl Cell {
    /// Swaps X and Y, before the other two.
    pub const DIAGONAL: u32 = 1;
    /// Mirrors top and bottom.
    pub const VERTICAL: u32 = 2;
    /// Mirrors left and right.
    pub const HORIZONTAL: u32 = 4;

    /// A place in [`Levels::tiles`], with some of the three flips.
    pub fn new(tile: usize, flips: u32) -> Self {
        Self((tile as u32 + 1) << 3 | flips)
    }

    /// A place in [`Levels::tiles`].
    pub fn tile(self) -> Option<usize> {
        (self.0 as usize >> 3).checked_sub(1)
    }

    /// Whether it has this flip.
    pub fn has(self, flip: u32) -> bool {
        self.0 & flip != 0
    }

    /// Where its flips take a point that is measured from the tile's middle.
    pub fn flipped(self, point: Vec2) -> Vec2 {
        let sign = |flip| if self.has(flip) { -1.0 } else { 1.0 };
        let point = if self.has(Self::DIAGONAL) { vec2(point.y, point.x) } else { point };
        point * vec2(sign(Self::HORIZONTAL), sign(Self::VERTICAL))
    }
}

/// A picture, and what the maker has said of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// Its number in its tileset, or its value in an integer grid.
    pub id: u32,
    /// Its class in Tiled, or its value's name in LDtk.
    pub class: String,
    /// A place in [`Levels::images`]. With none, it is a block of `color`.
    pub image: Option<u32>,
    /// X, Y, width and height in the image.
    pub source: [f32; 4],
    /// Multiplies red, green, blue and alpha.
    pub color: [u8; 4],
    /// As it is drawn in a cell.
    pub size: Pair,
    /// From the cell's bottom left corner to its own.
    pub offset: Pair,
    /// The tiles that it shows in turn, each with its milliseconds.
    pub frames: Vec<(u32, u32)>,
    /// Convex outlines for collision, from its top left corner.
    pub shapes: Vec<Vec<Pair>>,
    /// The maker's own.
    pub properties: Vec<Property>,
}

/// A Tiled object or an LDtk entity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// Unique in its file, from 1.
    pub id: u32,
    /// Empty for an entity.
    pub name: String,
    /// Its class, or its entity's identifier.
    pub class: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// Its top left corner, once it is turned.
    pub corner: Pair,
    /// Before it is turned.
    pub size: Pair,
    /// Radians clockwise about `corner`.
    pub rotation: f32,
    /// The corners of a polygon or a line, in the level.
    pub points: Vec<Pair>,
    /// Convex outlines that make up its area, in the level.
    pub shapes: Vec<Vec<Pair>>,
    /// What it shows.
    pub tile: Cell,
    /// What it says.
    pub text: Option<Text>,
    /// The maker's own, over those of its template and its tile.
    pub properties: Vec<Property>,
}

/// The words of a text object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Text {
    /// What it says.
    pub words: String,
    /// The font's size.
    pub size: f32,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
    /// Where the words lie in the object's box, from 0 to 1 each way.
    pub anchor: Pair,
    /// Whether lines break at the box's width.
    pub wraps: bool,
}

/// A custom property or a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Property {
    /// Empty in a list.
    pub name: String,
    /// What it holds.
    pub value: Value,
}

/// What a [`Property`] holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// True or false.
    Flag(bool),
    /// A number, or the id of an object.
    Number(f64),
    /// A string, an enum's value or a file's name under `assets/`.
    Text(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// A place in the level.
    Point(Pair),
    /// The elements of a list, or the members of a class.
    Group(Vec<Property>),
}

impl Levels {
    /// The bytes that an export carries.
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data always encodes")
    }

    /// Reads and checks what [`Levels::encode`] wrote.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).ok().filter(Self::is_sound).ok_or_else(Error::damaged)
    }

    /// Tiles and images are looked up with care wherever they are used.
    fn is_sound(&self) -> bool {
        let is_whole = |Layer { grid, .. }: &Layer| {
            u64::from(grid.size[0]) * u64::from(grid.size[1]) == grid.cells.len() as u64
        };
        !self.levels.is_empty() && self.levels.iter().all(|level| level.layers.iter().all(is_whole))
    }
}
