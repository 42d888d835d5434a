//! Moves one dynamic body among the solids. Every move is swept, so none ends inside a solid or beyond one.

use super::contacts::Contacts;
use super::solids::{Blocked, Obstacle, Probe, Solids};
use super::sweep::{SKIN, sweep};
use super::{Body2d, Body2dId, Touching2d};
use crate::math::{Vec2, move_towards, vec2};

/// The cosine of 50°, the steepest slope that is ground.
const GROUND: f32 = 0.64;
/// Surfaces that one move can slide along or bounce off.
const MOST_HITS: usize = 6;
/// A body that is deeper than this in a solid was put there.
const BURIED: f32 = 16.0 * SKIN;
/// The share of its height that a walker steps over, and of its width by which it dodges a corner overhead.
const STEP_SHARE: f32 = 0.2;
const DODGE_SHARE: f32 = 0.35;
/// How far ground can fall away for each unit walked: a little over the tangent of 50°.
const STEEPEST_FALL: f32 = 1.25;

impl Touching2d {
    pub(super) fn add(&mut self, normal: Vec2, body: Option<Body2dId>, is_one_way: bool) {
        if normal.y <= -GROUND {
            self.ground = true;
            self.ground_normal = normal;
            self.ground_body = body;
            self.ground_is_one_way = is_one_way;
        } else if normal.y >= GROUND {
            self.ceiling = true;
        } else if normal.x > 0.0 {
            self.left = true;
        } else {
            self.right = true;
        }
    }
}

pub(super) struct Moving<'a> {
    pub solids: &'a Solids,
    pub contacts: &'a mut Contacts,
    pub id: Body2dId,
    pub body: &'a mut Body2d,
    pub touching: &'a mut Touching2d,
    pub probe: Probe,
}

impl Moving<'_> {
    pub fn step(&mut self, gravity: Vec2, dt: f32) {
        debug_assert!(self.body.is_dynamic(), "any other body may be among the solids itself");
        let was = std::mem::take(self.touching);
        if self.solids.any_moves {
            self.follow_platforms(was.ground_body, dt);
        }
        let start = self.body.position;
        let body = &mut *self.body;
        let pull = gravity * body.gravity_scale * dt;
        // Damping divides, so that no amount of it turns a body round.
        body.velocity = (body.velocity + pull) / (1.0 + body.damping.max(0.0) * dt);
        self.slide(self.body.velocity * dt, pull, was.ground);
        if self.body.walks && self.body.velocity.y >= 0.0 && (was.ground || self.touching.ground) {
            self.keep_to_ground((self.body.position.x - start.x).abs());
        }
        if self.touching.ground && self.body.friction > 0.0 {
            let along = if self.body.walks { Vec2::X } else { self.touching.ground_normal.perp() };
            let speed = self.body.velocity.dot(along);
            self.body.velocity +=
                along * (move_towards(speed, 0.0, self.body.friction * dt) - speed);
        }
    }

    #[inline]
    fn cast(&self, from: Vec2, motion: Vec2) -> Option<Blocked> {
        self.solids.cast(&self.probe, from, motion)
    }

    /// Moves until something is in the way, and gives that with the motion that is left.
    #[inline]
    fn advance(&mut self, motion: Vec2) -> Option<(Blocked, Vec2)> {
        let Some(blocked @ Blocked { hit, .. }) = self.cast(self.body.position, motion) else {
            self.body.position += motion;
            return None;
        };
        if hit.depth > BURIED {
            self.dig_out(hit.normal * hit.depth);
            return None;
        }
        self.body.position += motion * hit.fraction + hit.normal * hit.depth;
        Some((blocked, motion * (1.0 - hit.fraction)))
    }

    fn touch(&mut self, blocked: &Blocked) {
        self.touching.add(blocked.hit.normal, blocked.body, blocked.is_one_way);
        if let Some(other) = blocked.body {
            self.contacts.add(self.id, other, blocked.hit.normal);
        }
    }

    /// Moves by its own velocity, which what it hits changes. `pull` is what gravity has just added to that.
    #[inline]
    fn slide(&mut self, mut motion: Vec2, pull: Vec2, was_on_ground: bool) {
        let mut last_normal = Vec2::ZERO;
        for _ in 0..MOST_HITS {
            let Some((blocked, rest)) = self.advance(motion) else { return };
            let normal = blocked.hit.normal;
            motion = rest;
            if rest.dot(normal) >= 0.0 {
                continue;
            }
            if self.body.walks && self.get_past(normal, &mut motion, was_on_ground) {
                continue;
            }
            self.touch(&blocked);
            let bounce = self.body.bounce.max(blocked.bounce).min(1.0);
            // What only gravity has brought does not bounce, or nothing would come to rest.
            let bounces =
                bounce > 0.0 && self.body.velocity.dot(normal) < 2.0 * pull.dot(normal).min(0.0);
            if self.body.walks && !bounces {
                motion = self.walk_along(normal, motion);
            } else {
                let keep = if bounces { 1.0 + bounce } else { 1.0 };
                self.body.velocity -= normal * self.body.velocity.dot(normal).min(0.0) * keep;
                motion -= normal * motion.dot(normal) * keep;
            }
            if !bounces
                && motion.dot(last_normal) < -SKIN / 16.0
                && !(self.body.walks && normal.y <= -GROUND && last_normal.y <= -GROUND)
            {
                // It is wedged between two surfaces.
                self.body.velocity = Vec2::ZERO;
                return;
            }
            if motion == Vec2::ZERO {
                return;
            }
            last_normal = normal;
        }
    }

    /// The motion that a walker has left on a surface.
    fn walk_along(&mut self, normal: Vec2, mut motion: Vec2) -> Vec2 {
        let velocity = &mut self.body.velocity;
        if normal.y <= -GROUND {
            velocity.y = velocity.y.min(0.0);
            return vec2(motion.x, -motion.x * normal.x / normal.y);
        }
        // Running at what is too steep lifts nobody.
        if normal.y < GROUND && motion.x * normal.x < 0.0 {
            motion = vec2(0.0, if velocity.y >= 0.0 { motion.y.max(0.0) } else { motion.y });
            velocity.x = 0.0;
        }
        *velocity -= normal * velocity.dot(normal).min(0.0);
        motion - normal * motion.dot(normal).min(0.0)
    }

    /// Steps a walker over a low ledge, or around a corner that its head has only just caught. True when it did.
    fn get_past(&mut self, normal: Vec2, motion: &mut Vec2, was_on_ground: bool) -> bool {
        let from = self.body.position;
        let size = self.probe.form.half * 2.0;
        let is_clear = |from, motion| self.cast(from, motion).is_none();
        if normal == Vec2::Y && self.body.velocity.y < 0.0 {
            // The smallest shift first, and none against the way that it is going.
            let shifts = [1.0, -1.0, 2.0, -2.0, 3.0, -3.0]
                .map(|thirds| Vec2::X * thirds * size.x * DODGE_SHARE / 3.0);
            let mut shifts = shifts.into_iter().filter(|shift| shift.x * motion.x >= 0.0);
            let up = vec2(0.0, motion.y.min(-4.0 * SKIN));
            let Some(shift) =
                shifts.find(|&shift| is_clear(from, shift) && is_clear(from + shift, up))
            else {
                return false;
            };
            self.body.position += shift;
            return true;
        }
        // A step is three moves: up, on, and down onto ground.
        let up = Vec2::NEG_Y * size.y * STEP_SHARE;
        let on = vec2(motion.x, 0.0);
        let is_ledge =
            normal.y.abs() < GROUND && was_on_ground && self.body.velocity.y >= 0.0 && on.x != 0.0;
        if !(is_ledge && is_clear(from, up) && is_clear(from + up, on)) {
            return false;
        }
        let Some(top) = self.cast(from + up + on, -up).filter(|top| top.hit.normal.y <= -GROUND)
        else {
            return false;
        };
        self.body.position += on + up * (1.0 - top.hit.fraction);
        *motion = Vec2::ZERO;
        true
    }

    /// Brings a walker that has gone this far down to the slope that it is on, if it still is on one.
    fn keep_to_ground(&mut self, distance: f32) {
        // At most twice its height counts, so that a very fast walker is not pulled down a cliff.
        let distance = distance.min(self.probe.form.half.y * 4.0);
        let down = Vec2::Y * (distance * STEEPEST_FALL + 4.0 * SKIN);
        let ground = self.cast(self.body.position, down);
        match ground.filter(|ground| ground.hit.normal.y <= -GROUND && ground.hit.depth <= BURIED) {
            Some(ground) => {
                self.body.position +=
                    down * ground.hit.fraction + ground.hit.normal * ground.hit.depth;
                self.body.velocity.y = 0.0;
                self.touch(&ground);
            }
            // It may stand on a dynamic body, or between two steep slopes.
            None if ground.is_some() => {}
            None => {
                self.touching.ground = false;
                self.touching.ground_body = None;
            }
        }
    }

    /// Moves it as far as solids allow, whatever its velocity. Gives how far it got.
    pub fn shove(&mut self, mut motion: Vec2) -> Vec2 {
        let start = self.body.position;
        for _ in 0..MOST_HITS / 2 {
            let Some((blocked, rest)) = self.advance(motion) else { break };
            motion = rest - blocked.hit.normal * rest.dot(blocked.hit.normal).min(0.0);
        }
        self.body.position - start
    }

    /// Rides the kinematic body that it stood on, and gives way to those that have run into it.
    fn follow_platforms(&mut self, ridden: Option<Body2dId>, dt: f32) {
        let solids = self.solids;
        let start = self.body.position;
        let area = self.body.rect().expand(BURIED);
        // The ride comes first, so that other platforms push it from where that leaves it.
        for is_ridden in [true, false] {
            solids.index.search(area, |place| {
                let platform = &solids.obstacles[place];
                if platform.motion != Vec2::ZERO
                    && (platform.id == ridden) == is_ridden
                    && self.probe.meets(platform)
                {
                    self.probe.skip = platform.id;
                    if is_ridden {
                        self.shove(platform.motion);
                    }
                    self.give_way(platform, start, dt);
                    self.probe.skip = None;
                }
            });
        }
    }

    fn give_way(&mut self, platform: &Obstacle, start: Vec2, dt: f32) {
        let Obstacle { id, body, motion, .. } = platform;
        // As the platform sees it: the platform stands still, and the body comes the other way.
        let hit =
            sweep(self.probe.form, start - (body.position - motion), -motion, platform.solid());
        let Some(hit) = hit.filter(|hit| self.probe.is_stopped(hit, -motion, body.surface)) else {
            return;
        };
        let needed = hit.overshoot(-motion) - (self.body.position - start).dot(hit.normal);
        // One that can give way by less than half has a wall behind it.
        if needed > 0.0 && self.shove(hit.normal * needed).dot(hit.normal) < needed / 2.0 - BURIED {
            self.touching.crushed = true;
        }
        let closing = (self.body.velocity - motion / dt).dot(hit.normal);
        let bounce = self.body.bounce.max(body.bounce).min(1.0);
        if closing < 0.0 && bounce > 0.0 {
            self.body.velocity -= hit.normal * closing * (1.0 + bounce);
        }
        // One that is already moving clear, as in a jump, does not stand on it.
        if closing < 0.0 && self.body.velocity.dot(hit.normal) <= 0.0 || bounce > 0.0 {
            self.touch(&Blocked {
                hit,
                body: *id,
                is_one_way: body.surface != super::Surface2d::Solid,
                bounce,
            });
        }
    }

    /// Moves a body that was put inside a solid to a free place nearby, trying `way_out` first.
    #[cold]
    fn dig_out(&mut self, way_out: Vec2) {
        const WAYS: [[f32; 2]; 8] = [
            [0.0, -1.0],
            [-1.0, 0.0],
            [1.0, 0.0],
            [0.0, 1.0],
            [-1.0, -1.0],
            [1.0, -1.0],
            [-1.0, 1.0],
            [1.0, 1.0],
        ];
        let from = self.body.position;
        let nearest = self.probe.form.half.min_element() / 4.0;
        // Each ring is a quarter wider than the last, so 64 reach a million times as far as the first.
        let distances =
            std::iter::successors(Some(nearest), |distance| Some(distance * 1.25)).take(64);
        let shifts = distances.flat_map(|distance| WAYS.map(|way| Vec2::from(way) * distance));
        let is_free = |shift: &Vec2| self.cast(from + shift, Vec2::ZERO).is_none();
        self.body.position += [way_out].into_iter().chain(shifts).find(is_free).unwrap_or_default();
    }
}
