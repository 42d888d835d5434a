//! Dynamic bodies against each other, and sensors against all that moves.

use super::sweep::{Solid, sweep};
use super::{Bodies2d, Body2d, Body2dId};
use crate::math::Vec2;
use crate::physics::{BodyKind, CollisionLayers};

/// Whether two bodies meet here, and not as a mover and a solid.
fn is_pair(a: &Body2d, b: &Body2d) -> bool {
    let is_trigger = |body: &Body2d| body.sensor && !body.is_dynamic();
    (a.is_dynamic() && b.is_dynamic() || is_trigger(a) || is_trigger(b)) && a.meets(b)
}

impl Bodies2d {
    pub(super) fn meet_in_pairs(&mut self, gravity: Vec2, dt: f32) {
        // Where bodies meet only tiles, as bullets and debris do, there is nothing to search for.
        let mut layers = CollisionLayers::NONE;
        let mut wanted = CollisionLayers::NONE;
        for (_, entry) in self.entries.iter() {
            layers = layers | entry.body.layers;
            wanted = wanted | entry.body.collides_with;
        }
        if !layers.overlaps(wanted) {
            return;
        }
        self.index_everyone();
        let mut pairs = std::mem::take(&mut self.pairs);
        debug_assert!(pairs.is_empty(), "only its room is kept between steps");
        for (own, &(id, ref body, area)) in self.everyone.iter().enumerate() {
            if body.kind == BodyKind::Fixed || !body.collides_with.overlaps(layers) {
                continue;
            }
            self.index.search(area, |place| {
                let (other_id, other, _) = &self.everyone[place];
                // Each pair once: the earlier of two movers finds it, and a fixed body never searches.
                if (place > own || other.kind == BodyKind::Fixed) && is_pair(body, other) {
                    pairs.push([id, *other_id]);
                }
            });
        }
        for pair in pairs.drain(..) {
            self.meet(pair, gravity.length() * dt);
        }
        self.pairs = pairs;
    }

    /// `pull` is the speed that gravity gives in a step.
    fn meet(&mut self, ids: [Body2dId; 2], pull: f32) {
        let [Some(a), Some(b)] = ids.map(|id| self.entries.get(id)) else { return };
        let form = a.body.form();
        let solid = Solid::Plain(b.body.form());
        // Over the whole step, so that a bullet is seen to hit what it has passed through.
        let (from, to) = (a.last - b.last, a.body.position - b.body.position);
        let (hit, depth) = match sweep(form, from, to - from, solid) {
            Some(hit) if !hit.starts_inside() => (hit, hit.overshoot(to - from)),
            // They began the step overlapping, so only where they end it counts.
            Some(_) => match sweep(form, to, Vec2::ZERO, solid) {
                Some(hit) => (hit, hit.depth),
                None => return,
            },
            None => return,
        };
        let (a, b) = (a.body, b.body);
        let normal = hit.normal;
        self.contacts.add(ids[0], ids[1], normal);
        if a.sensor || b.sensor {
            return;
        }
        let [mass_a, mass_b] = [a.mass, b.mass].map(|mass| mass.max(1e-6));
        // The first body's share of giving way, and of the change of speed.
        let mut share = mass_b / (mass_a + mass_b);
        // What one cannot give way by, because a wall is behind it, the other must.
        let given = self.shove(ids[0], normal * depth * share).dot(normal);
        let left = depth - given + self.shove(ids[1], -normal * (depth - given)).dot(normal);
        if given < depth * share / 2.0 {
            share = 0.0;
        } else if left > (depth - given) / 2.0 {
            self.shove(ids[0], normal * left);
            share = 1.0;
        }
        let closing = (a.velocity - b.velocity).dot(normal).min(0.0);
        // What only gravity has brought does not bounce, or a pile would never come to rest.
        let bounce =
            if closing < -2.0 * pull { a.bounce.max(b.bounce).clamp(0.0, 1.0) } else { 0.0 };
        for (id, other, normal, share) in
            [(ids[0], ids[1], normal, share), (ids[1], ids[0], -normal, 1.0 - share)]
        {
            let Some(entry) = self.entries.get_mut(id) else { continue };
            entry.body.velocity -= normal * closing * (1.0 + bounce) * share;
            entry.touching.add(normal, Some(other), false);
        }
    }
}
