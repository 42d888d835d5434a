//! Curves into straight edges, which is all that the shader knows.

use super::painter::{MOST_RECORDS, Record};
use crate::math::Vec2;
use crescent_assets::Face;

/// A point of an outline, and its role as [`Face`] names them or [`CLOSE`].
pub(super) type Point = (i32, Vec2);

/// The role of a contour's start when it is reached again, to join its ends.
pub(super) const CLOSE: i32 = -1;

/// Physical pixels by which an edge may miss its curve.
pub(super) const TOLERANCE: f32 = 0.08;

/// Lists that are used again for each shape, so that drawing allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    pub curves: Vec<Point>,
    /// Only `MOVE`, `ON` and `CLOSE`.
    pub lines: Vec<Point>,
    pub dashes: Vec<Point>,
    pub stroked: Vec<Point>,
    /// The start and end of each.
    pub edges: Vec<Record>,
}

pub(super) fn flatten(curves: &[Point], tolerance: f32, lines: &mut Vec<Point>) {
    lines.clear();
    let (mut rest, mut pen) = (curves, Vec2::ZERO);
    while lines.len() < MOST_RECORDS {
        let (controls, taken) = match *rest {
            [(Face::QUADRATIC, control), (role, next), ..] => {
                let end = if role == Face::QUADRATIC { (control + next) / 2.0 } else { next };
                let third = |from: Vec2| from.lerp(control, 2.0 / 3.0);
                ([pen, third(pen), third(end), end], if role == Face::QUADRATIC { 1 } else { 2 })
            }
            [(Face::CUBIC, a), (_, b), (_, end), ..] => ([pen, a, b, end], 3),
            [point, ..] => {
                lines.push(point);
                rest = &rest[1..];
                pen = point.1;
                continue;
            }
            [] => return,
        };
        let [a, b, c, d] = controls;
        // Wang's formula for the number of even steps.
        let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
        let steps = ((0.75 * bend / tolerance).sqrt() as u32).min(255) + 1;
        for step in 1..steps {
            let t = step as f32 / steps as f32;
            let s = 1.0 - t;
            lines.push((Face::ON, s * s * (s * a + 3.0 * t * b) + t * t * (3.0 * s * c + t * d)));
        }
        lines.push((Face::ON, d));
        rest = &rest[taken..];
        pen = d;
    }
}

pub(super) fn contours(lines: &[Point]) -> impl Iterator<Item = &[Point]> {
    lines.chunk_by(|_, next| next.0 != Face::MOVE)
}

/// The edges of the contours, each closed.
pub(super) fn edges(lines: &[Point], edges: &mut Vec<Record>) {
    edges.clear();
    for contour in contours(lines) {
        let mut from = contour[contour.len() - 1].1;
        for &(_, to) in contour {
            if to != from {
                edges.push([from.x, from.y, to.x, to.y]);
            }
            from = to;
        }
    }
}
