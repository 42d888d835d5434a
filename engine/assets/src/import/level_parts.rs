//! What the importers of levels share: limits, the list of images, and convex outlines.

use crate::level::{Cell, Levels, Pair, Tile};
use glam::{UVec2, Vec2};

/// In all the layers of one file.
const MOST_CELLS: u64 = 1 << 24;
/// Cutting an outline into triangles takes the cube of this, at worst.
const MOST_CORNERS: usize = 512;

/// Counts a file's cells as its grids are made, so that a huge one is refused before it takes memory.
#[derive(Default)]
pub(super) struct CellCount(u64);

impl CellCount {
    pub fn empty_cells(&mut self, size: UVec2) -> Result<Vec<Cell>, String> {
        let count = u64::from(size.x) * u64::from(size.y);
        self.0 = self.0.saturating_add(count);
        if self.0 > MOST_CELLS || u64::from(size.max_element()) > MOST_CELLS {
            return Err(format!(
                "its {} by {} cells take the file past the limit of 16,777,216 in all layers; split the map",
                size.x, size.y
            ));
        }
        Ok(vec![Cell::default(); count as usize])
    }
}

pub(super) fn image_place(levels: &mut Levels, name: &str) -> u32 {
    let known = levels.images.iter().position(|known| known == name);
    known.unwrap_or_else(|| {
        levels.images.push(name.into());
        levels.images.len() - 1
    }) as u32
}

/// Adds a tile that shows the part `source` of an image at `size`, and gives its loose cell, from the `top_left`.
pub(super) fn loose_picture(
    levels: &mut Levels,
    name: &str,
    source: [f32; 4],
    top_left: Vec2,
    size: Vec2,
) -> (Pair, Cell) {
    let (image, cell) = (Some(image_place(levels, name)), Cell::new(levels.tiles.len(), 0));
    levels.tiles.push(Tile {
        image,
        source,
        color: [255; 4],
        size: size.into(),
        ..Tile::default()
    });
    ((top_left + Vec2::new(0.0, size.y)).into(), cell)
}

pub(super) fn pairs(points: &[Vec2]) -> Vec<Pair> {
    points.iter().map(Vec2::to_array).collect()
}

/// Convex outlines that together cover a polygon. One with no area gives none.
pub(super) fn convex_parts(outline: &[Vec2]) -> Result<Vec<Vec<Pair>>, String> {
    if outline.len() > MOST_CORNERS {
        return Err(format!(
            "a polygon has {} corners, and the limit is {MOST_CORNERS}; split it",
            outline.len()
        ));
    }
    let mut points = outline.to_vec();
    points.dedup();
    points.pop_if(|last| outline.len() > 1 && *last == outline[0]);
    let corner =
        |points: &[Vec2], at: usize| [0, 1, 2].map(|next| points[(at + next) % points.len()]);
    let turn = |[a, b, c]: [Vec2; 3]| (b - a).perp_dot(c - b);
    let fan =
        (1..points.len().saturating_sub(1)).map(|at| turn([points[0], points[at], points[at + 1]]));
    if fan.sum::<f32>() < 0.0 {
        points.reverse();
    }
    let mut parts = Vec::new();
    while (0..points.len()).any(|at| turn(corner(&points, at)) < 0.0) {
        let is_ear = |&at: &usize| {
            let ear @ [a, b, c] = corner(&points, at);
            let holds = |&point: &Vec2| {
                !ear.contains(&point)
                    && [[a, b, point], [b, c, point], [c, a, point]]
                        .into_iter()
                        .all(|it| turn(it) >= 0.0)
            };
            turn(ear) > 0.0 && !points.iter().any(holds)
        };
        // An outline that crosses itself runs out of ears.
        let Some(at) = (0..points.len()).find(is_ear) else { return Ok(parts) };
        parts.push(pairs(&corner(&points, at)));
        points.remove((at + 1) % points.len());
    }
    if (0..points.len()).any(|at| turn(corner(&points, at)) > 0.0) {
        parts.push(pairs(&points));
    }
    Ok(parts)
}
