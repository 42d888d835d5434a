use super::solids::Probe;
use super::sweep::{Form, SKIN, Solid, sweep, swept_area};
use super::{Bodies2d, Body2d, Body2dId, Shape2d, Surface2d};
use crate::math::{Rect, Vec2};
use crate::physics::CollisionLayers;

/// Half a ray's width. One with none would pass between two tiles.
const RAY: f32 = 1.25 * SKIN;

/// Where a ray met something; see [`Bodies2d::cast_ray`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit2d {
    /// The body, or none for a level's tiles and outlines.
    pub body: Option<Body2dId>,
    /// On its surface.
    pub point: Vec2,
    /// Out of its surface.
    pub normal: Vec2,
    /// Stage units from the ray's start.
    pub distance: f32,
}

impl Bodies2d {
    /// The first tile or body on these layers between two points. It passes through sensors, out of a body that it starts
    /// in, and through one-way surfaces except from above.
    pub fn cast_ray(&mut self, from: Vec2, to: Vec2, layers: CollisionLayers) -> Option<RayHit2d> {
        let motion = to - from;
        if !Body2d::default().position(from).velocity(motion).is_sane() {
            self.outbox
                .warn("a 2D ray's ends are NaN or over ten million units out, so it meets nothing");
            return None;
        }
        self.catch_up();
        let form = Form { half: Vec2::splat(RAY), round: false };
        let probe = Probe {
            form,
            layers: CollisionLayers::ALL,
            collides_with: layers,
            drops: false,
            skip: None,
            is_ray: true,
        };
        let mut first =
            self.solids.cast(&probe, from, motion).map(|blocked| (blocked.hit, blocked.body));
        // Dynamic bodies are not among the solids.
        self.index.search(swept_area(form, from, motion), |place| {
            let (id, body, _) = &self.everyone[place];
            if body.is_dynamic()
                && !body.sensor
                && layers.overlaps(body.layers)
                && let Some(hit) =
                    sweep(form, from - body.position, motion, Solid::Plain(body.form()))
                && !hit.starts_inside()
                && first.is_none_or(|(first, _)| hit.order < first.order)
            {
                first = Some((hit, Some(*id)));
            }
        });
        let (hit, body) = first?;
        // From where the ray's edge meets the surface to where its middle does.
        let further = (RAY * hit.normal.abs().element_sum() - hit.depth).max(0.0)
            / -hit.normal.dot(motion).min(-1e-6);
        let along = motion * (hit.fraction + further).min(1.0);
        Some(RayHit2d { body, point: from + along, normal: hit.normal, distance: along.length() })
    }

    /// The bodies on these layers that overlap a rectangle or a circle, sensors too.
    pub fn overlapping(
        &mut self,
        shape: impl Into<Shape2d>,
        layers: CollisionLayers,
    ) -> Vec<Body2dId> {
        let probe = Body2d::dynamic(shape);
        let mut found = Vec::new();
        if probe.is_sane() {
            self.catch_up();
            self.index.search(probe.rect(), |place| {
                let (id, body, _) = &self.everyone[place];
                let offset = probe.position - body.position;
                if layers.overlaps(body.layers)
                    && sweep(probe.form(), offset, Vec2::ZERO, Solid::Plain(body.form())).is_some()
                {
                    found.push(*id);
                }
            });
        }
        found
    }

    /// The X of the middle of a ladder that touches an area.
    pub fn ladder_in(&mut self, area: Rect) -> Option<f32> {
        if !Body2d::dynamic(area).is_sane() {
            return None;
        }
        self.catch_up_solids();
        let mut found = None;
        for tiles in &self.solids.tiles {
            tiles.search(area, |middle, _, surface| {
                if surface == Surface2d::Ladder
                    && Rect::centered(middle, tiles.cell_size).overlaps(area)
                {
                    found = Some(middle.x);
                }
            });
        }
        self.solids.index.search(area, |place| {
            let obstacle = &self.solids.obstacles[place];
            if obstacle.body.surface == Surface2d::Ladder {
                found = Some(obstacle.area().center().x);
            }
        });
        found
    }
}
