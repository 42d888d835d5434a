//! Cuts a path into cells of the screen. A cell is solid, or has the few edges that matter to it, from
//! which the shader works out exactly how much of each pixel is covered.

use super::painter::Record;
use crate::collections::Lookup;
use crate::math::{Rect, clamp, vec2};
use std::ops::Range;

/// A cell is halved until it has this few edges, or is this many logical pixels along its longer side.
const FEW_EDGES: usize = 12;
const SMALLEST_CELL: f32 = 8.0;
/// A larger one with any edge is halved too, since a solid part costs far less to draw.
const LARGEST_TRACED_CELL: f32 = 64.0;
/// Cells and edges, past which all are forgotten.
const CROWDED: usize = 1 << 16;

pub(super) struct Cell {
    pub rect: Rect,
    /// Places in [`CutPaths::edges`]. A solid cell has none.
    pub edges: Range<u32>,
}

#[derive(Clone)]
pub(super) struct CutPath {
    /// Places in [`CutPaths::cells`].
    pub cells: Range<usize>,
    /// The shorter side of its bounds, in logical pixels.
    pub breadth: f32,
}

/// The paths of recent frames, so that one which stays as it is need not be worked out again.
#[derive(Default)]
pub(super) struct CutPaths {
    pub cells: Vec<Cell>,
    pub edges: Vec<Record>,
    paths: Vec<CutPath>,
    places: Lookup,
}

#[derive(Clone, Copy)]
pub(super) struct Cutter {
    /// Logical pixels within which an edge changes a pixel.
    pub margin: f32,
    pub even_odd: bool,
}

impl CutPaths {
    pub fn find(&self, key: u64) -> Option<CutPath> {
        Some(self.paths[self.places.get(key)? as usize].clone())
    }

    /// Cuts the part that lies within `seen` of a path with these edges and bounds.
    pub fn add(
        &mut self,
        key: u64,
        cutter: Cutter,
        edges: &mut Vec<Record>,
        bounds: Rect,
        seen: Rect,
    ) -> CutPath {
        if self.paths.len() + self.cells.len() + self.edges.len() > CROWDED {
            self.paths.clear();
            self.cells.clear();
            self.edges.clear();
            self.places.clear();
        }
        let (first, whole) = (self.cells.len(), bounds.expand(cutter.margin).intersection(seen));
        if whole.size().min_element() > 0.0 {
            // Whole numbers halve exactly, so that neighbouring cells meet without a crack.
            self.cut(cutter, Rect { min: whole.min.floor(), max: whole.max.ceil() }, edges, 0);
        }
        let path = CutPath { cells: first..self.cells.len(), breadth: bounds.size().min_element() };
        self.places.insert(key, self.paths.len() as u32);
        self.paths.push(path.clone());
        path
    }

    /// `edges` is a stack, whose part from `first` on is what mattered to the cell's parent.
    fn cut(&mut self, cutter: Cutter, cell: Rect, edges: &mut Vec<Record>, first: usize) {
        let own = edges.len();
        let is_crossed = gather(cell.expand(cutter.margin), edges, first);
        let (count, size) = (edges.len() - own, cell.size());
        let longest = if count > FEW_EDGES { SMALLEST_CELL } else { LARGEST_TRACED_CELL };
        if !is_crossed {
            let rise: f32 = edges[own..].iter().map(|edge| edge[3] - edge[1]).sum();
            let winding = (rise.abs() / (size.y + 2.0 * cutter.margin) + 0.5) as u32;
            if if cutter.even_odd { winding % 2 == 1 } else { winding > 0 } {
                self.cells.push(Cell { rect: cell, edges: 0..0 });
            }
        } else if size.max_element() > longest.max(cutter.margin) {
            let middle = cell.center().floor();
            let (end, start) = if size.x > size.y {
                (vec2(middle.x, cell.max.y), vec2(middle.x, cell.min.y))
            } else {
                (vec2(cell.max.x, middle.y), vec2(cell.min.x, middle.y))
            };
            self.cut(cutter, Rect { max: end, ..cell }, edges, own);
            self.cut(cutter, Rect { min: start, ..cell }, edges, own);
        } else {
            let start = self.edges.len() as u32;
            self.edges.extend_from_slice(&edges[own..]);
            self.cells.push(Cell { rect: cell, edges: start..self.edges.len() as u32 });
        }
        edges.truncate(own);
    }
}

/// Adds to `edges` those from `first` on that matter to an area. True when any passes through it.
fn gather(Rect { min, max }: Rect, edges: &mut Vec<Record>, first: usize) -> bool {
    let (own, mut is_crossed) = (edges.len(), false);
    for index in first..own {
        let edge @ [x0, y0, x1, y1] = edges[index];
        if y0 < min.y && y1 < min.y || y0 > max.y && y1 > max.y {
            continue;
        }
        // The part of it that is level with the area.
        let (top, bottom) = (clamp(y0, min.y, max.y), clamp(y1, min.y, max.y));
        let slope = (x1 - x0) / (y1 - y0);
        let from = if top == y0 { x0 } else { x0 + (top - y0) * slope };
        let to = if bottom == y1 { x1 } else { x1 + (bottom - y1) * slope };
        if from > max.x && to > max.x {
            continue;
        }
        if from > min.x || to > min.x {
            edges.push(edge);
            is_crossed = true;
            continue;
        }
        // Of an edge to the left only the height counts, so a chain of them becomes one.
        match edges[own..].last_mut() {
            Some(last) if [last[0], last[2], last[3]] == [min.x, min.x, top] => last[3] = bottom,
            _ => edges.push([min.x, top, min.x, bottom]),
        }
        edges.pop_if(|last| last[1] == last[3]);
    }
    is_crossed
}
