//! All that stops a body: tiles, a level's outlines, and fixed and kinematic bodies.

use super::index::Index;
use super::sweep::{Form, Hit, Polygon, SKIN, Solid, sweep, swept_area};
use super::tiles::Tiles;
use super::{Body2d, Body2dId, Surface2d};
use crate::math::{Rect, Vec2};
use crate::physics::{BodyKind, CollisionLayers};

/// The most cells along each side that one search of a grid covers. A longer motion is taken in pieces.
const PIECE_CELLS: f32 = 4.0;

pub(super) struct Obstacle {
    pub id: Option<Body2dId>,
    pub body: Body2d,
    /// How far it has come in this step.
    pub motion: Vec2,
    /// Around its position, in place of the body's own shape.
    outline: Option<Polygon>,
}

impl Obstacle {
    pub fn new(id: Body2dId, body: Body2d, motion: Vec2) -> Self {
        Self { id: Some(id), body, motion, outline: None }
    }

    pub fn outline(body: Body2d, outline: Polygon) -> Self {
        Self { id: None, body, motion: Vec2::ZERO, outline: Some(outline) }
    }

    pub fn solid(&self) -> Solid<'_> {
        self.outline.as_ref().map_or(Solid::Plain(self.body.form()), Solid::Polygon)
    }

    pub fn area(&self) -> Rect {
        match &self.outline {
            Some(outline) => outline.bounds.translate(self.body.position),
            None => swept_area(self.body.form(), self.body.position, -self.motion),
        }
    }
}

/// What is swept, and what it lets through.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub form: Form,
    pub layers: CollisionLayers,
    pub collides_with: CollisionLayers,
    pub drops: bool,
    /// What is carrying or pushing it.
    pub skip: Option<Body2dId>,
    /// A ray passes out of what it starts in.
    pub is_ray: bool,
}

impl Probe {
    #[inline]
    pub fn of(body: &Body2d) -> Self {
        let Body2d { layers, collides_with, drops, .. } = *body;
        Self { form: body.form(), layers, collides_with, drops, skip: None, is_ray: false }
    }

    pub fn meets(&self, obstacle: &Obstacle) -> bool {
        let is_skipped = self.skip.is_some() && self.skip == obstacle.id;
        !is_skipped
            && self.collides_with.overlaps(obstacle.body.layers)
            && obstacle.body.collides_with.overlaps(self.layers)
    }

    #[inline]
    pub fn is_stopped(&self, hit: &Hit, motion: Vec2, surface: Surface2d) -> bool {
        let is_leaving = hit.normal.dot(motion) >= 0.0;
        match surface {
            _ if self.is_ray && is_leaving => false,
            Surface2d::Solid => true,
            Surface2d::Open => false,
            // One-way: only its top stops a body, and not one that is already part of the way through.
            _ => !self.drops && !is_leaving && hit.normal.y < -0.5 && hit.depth < 3.0 * SKIN,
        }
    }
}

/// A hit, and what it is on.
#[derive(Clone, Copy)]
pub(super) struct Blocked {
    pub hit: Hit,
    pub body: Option<Body2dId>,
    pub is_one_way: bool,
    pub bounce: f32,
}

#[derive(Default)]
pub(super) struct Solids {
    pub tiles: Vec<Tiles>,
    /// Levels' outlines, and then the bodies.
    pub obstacles: Vec<Obstacle>,
    /// How many of the obstacles are levels' outlines.
    outlines: usize,
    pub index: Index,
    pub any_moves: bool,
}

impl Solids {
    pub fn add_outline(&mut self, outline: Obstacle) {
        debug_assert!(outline.id.is_none(), "a body's obstacle would outlast the body here");
        // The bodies are gathered again before the next search.
        self.obstacles.truncate(self.outlines);
        self.obstacles.push(outline);
        self.outlines += 1;
    }

    pub fn set_bodies(&mut self, bodies: impl Iterator<Item = Obstacle>) {
        self.obstacles.truncate(self.outlines);
        self.obstacles.extend(bodies);
        self.any_moves = self.obstacles.iter().any(|obstacle| obstacle.motion != Vec2::ZERO);
        self.index.fill(self.obstacles.iter().map(Obstacle::area));
    }

    /// The first thing that stops a probe.
    #[inline]
    pub fn cast(&self, probe: &Probe, from: Vec2, motion: Vec2) -> Option<Blocked> {
        let mut first: Option<Blocked> = None;
        if probe.collides_with.overlaps(CollisionLayers::DEFAULT) {
            for tiles in &self.tiles {
                cast_on_tiles(tiles, probe, from, motion, &mut first);
            }
        }
        self.index.search(swept_area(probe.form, from, motion), |place| {
            let obstacle @ Obstacle { body, .. } = &self.obstacles[place];
            if probe.meets(obstacle)
                && let Some(hit) = sweep(probe.form, from - body.position, motion, obstacle.solid())
                && first.is_none_or(|first| hit.order < first.hit.order)
                && probe.is_stopped(&hit, motion, body.surface)
                // What crushes a body passes through it, so that nothing is ever pressed into a wall.
                && (body.kind != BodyKind::Kinematic || hit.depth < 3.0 * SKIN)
            {
                let is_one_way = body.surface != Surface2d::Solid;
                first = Some(Blocked { hit, body: obstacle.id, is_one_way, bounce: body.bounce });
            }
        });
        first
    }
}

#[inline]
fn cast_on_tiles(
    tiles: &Tiles,
    probe: &Probe,
    from: Vec2,
    motion: Vec2,
    first: &mut Option<Blocked>,
) {
    // The stride, the start and the end are shares of the motion.
    let stride = (PIECE_CELLS / (motion.abs() / tiles.cell_size).max_element()).min(1.0);
    let (mut start, mut end) = (0.0_f32, 1.0_f32);
    if stride < 1.0 {
        // Only the part of a long motion that is over the grid costs anything.
        let bounds = tiles.bounds().expand(probe.form.half.max_element());
        for axis in (0..2).filter(|&axis| motion[axis] != 0.0) {
            let [a, b] =
                [bounds.min, bounds.max].map(|side| (side[axis] - from[axis]) / motion[axis]);
            start = start.max(a.min(b));
            end = end.min(a.max(b));
        }
    }
    let mut piece = 0.0;
    // A piece that begins past the first hit has no earlier one. The first piece may have a deeper one.
    while start + stride * piece
        < first.map_or(end, |first| end.min(first.hit.order.max(f32::MIN_POSITIVE)))
    {
        let area =
            swept_area(probe.form, from + motion * (start + stride * piece), motion * stride);
        tiles.search(area, |middle, solid, surface| {
            if surface != Surface2d::Ladder
                && let Some(hit) = sweep(probe.form, from - middle, motion, solid)
                && first.is_none_or(|first| hit.order < first.hit.order)
                && probe.is_stopped(&hit, motion, surface)
            {
                *first = Some(Blocked {
                    hit,
                    body: None,
                    is_one_way: surface != Surface2d::Solid,
                    bounce: 0.0,
                });
            }
        });
        piece += 1.0;
    }
}
