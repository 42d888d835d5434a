//! Many walkers that keep apart and out of walls, with no physics.

use super::neighbours::floor;
use super::{FlowField, NavGrid, Neighbours};
use crate::collections::{Slots, handle};
use crate::math::{IVec2, Quat, Vec2, Vec3, Vec3Swizzles, ivec2, vec3};
use crate::scene::{NodeId, Scene};

/// Two agents begin to give way at this many times the distance at which they touch.
const NOTICE: f32 = 1.2;

/// The share of an overlap that each of two agents undoes in a step.
const FIRMNESS: f32 = 0.35;

/// The most others in a row of cells that an agent heeds, so that a heap costs no more than a crowd.
const MOST_HEEDED: usize = 24;

handle! {
    /// One walker in a [`Crowd`].
    AgentId
}

options! {
    /// One walker in a [`Crowd`]. A position converts to one.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Agent {
        /// Where it stands. The crowd leaves its height alone.
        position: Vec3 = Vec3::ZERO,
        /// Metres a second. Add to it for a shove.
        velocity: Vec3 = Vec3::ZERO,
        /// The way that it wants to go, up to a length of 1 for full speed.
        wish: Vec3 = Vec3::ZERO,
        /// Metres.
        radius: f32 = 0.4,
        /// Metres a second.
        speed: f32 = 3.0,
        /// Metres a second that it can gain or lose in a second.
        acceleration: f32 = 20.0,
        /// A node for [`Crowd::move_nodes`] to move.
        node: Option<NodeId> = None => into,
    }
}

impl From<Vec3> for Agent {
    fn from(position: Vec3) -> Self {
        Self::default().position(position)
    }
}

/// Walkers on level ground that keep apart and slide along a [`NavGrid`]'s blocked cells, at a small
/// part of what bodies cost. It is plain data that a game keeps and steps.
///
/// ```
/// # use crescent::prelude::*;
/// fn chase(cx: &mut Context, horde: &mut Crowd, land: &NavGrid, to_hero: &FlowField, hero: Vec3) {
///     horde.follow(to_hero);
///     horde.step(cx.dt(), land);
///     horde.move_nodes(cx.scene());
///     let bites = horde.within(hero, 1.0).count();
/// }
/// ```
pub struct Crowd {
    agents: Slots<AgentId, Agent>,
    /// Where the last step left the agents, by their places in `ids`.
    near: Neighbours,
    ids: Vec<AgentId>,
    /// Whether an agent may have come, gone or moved since then.
    is_stale: bool,
    /// One for each of `near`'s entries.
    walkers: Vec<Walker>,
}

/// An agent while it is steered.
#[derive(Clone, Copy)]
struct Walker {
    place: Vec2,
    radius: f32,
    wish: Vec2,
    /// Metres that its neighbours push it.
    push: Vec2,
}

impl Default for Crowd {
    fn default() -> Self {
        Self {
            agents: Slots::default(),
            near: Neighbours::new(1.0),
            ids: Vec::new(),
            is_stale: false,
            walkers: Vec::new(),
        }
    }
}

impl Crowd {
    /// Adds an agent, or one at a position.
    pub fn add(&mut self, agent: impl Into<Agent>) -> AgentId {
        self.is_stale = true;
        self.agents.insert(agent.into())
    }

    /// Takes an agent out. Its node stays.
    pub fn remove(&mut self, id: AgentId) -> Option<Agent> {
        self.is_stale = true;
        self.agents.remove(id)
    }

    /// The agent with this id.
    pub fn get(&self, id: AgentId) -> Option<&Agent> {
        self.agents.get(id)
    }

    /// The agent with this id, to steer, shove or move it.
    pub fn get_mut(&mut self, id: AgentId) -> Option<&mut Agent> {
        self.is_stale = true;
        self.agents.get_mut(id)
    }

    /// Every agent.
    pub fn iter(&self) -> impl Iterator<Item = (AgentId, &Agent)> {
        self.agents.iter()
    }

    /// Every agent, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (AgentId, &mut Agent)> {
        self.is_stale = true;
        self.agents.iter_mut()
    }

    /// Sets every agent's wish from a flow.
    pub fn follow(&mut self, flow: &FlowField) {
        for (_, agent) in self.agents.iter_mut() {
            agent.wish = flow.direction(agent.position);
        }
    }

    /// The agents whose middles the last step left within `radius` metres of a place.
    pub fn within(&self, place: Vec3, radius: f32) -> impl Iterator<Item = AgentId> {
        let found = self.near.within(place, radius).map(|index| self.ids[index]);
        found.filter(|id| self.agents.get(*id).is_some())
    }

    /// The nearest of them.
    pub fn nearest(&self, place: Vec3, radius: f32) -> Option<AgentId> {
        // Floats that are not negative sort as their bits do.
        let distance = |id: &AgentId| {
            self.get(*id).map(|agent| agent.position.xz().distance_squared(place.xz()).to_bits())
        };
        self.within(place, radius).min_by_key(distance)
    }

    /// Moves every agent on by `dt` seconds: among the blocked cells of a grid, or with `None` on open ground.
    pub fn step<'a>(&mut self, dt: f32, grid: impl Into<Option<&'a NavGrid>>) {
        if dt > 0.0 && dt.is_finite() {
            self.advance(dt, grid.into());
        }
    }

    /// Puts each agent's node where the agent is, and turns its −Z the way that it is going.
    pub fn move_nodes(&self, scene: &mut Scene) {
        for (_, agent) in self.agents.iter() {
            let Some(node) = agent.node else { continue };
            let mut pose = scene.transform(node).position(agent.position);
            let way = agent.velocity.xz();
            let pace = way.length();
            // One that is only being jostled keeps its heading.
            if pace > agent.speed * 0.25 && pace > 1e-3 {
                // Halfway between −Z and the way, which is the turn's quaternion but for its length.
                let turn = Quat::from_xyzw(0.0, -way.x / pace, 0.0, 1.0 + 1e-6 - way.y / pace);
                // Straight along +Z there is no halfway, so it takes a half turn.
                let turn = if turn.w < 1e-4 { Quat::from_xyzw(0.0, 1.0, 0.0, 0.0) } else { turn };
                pose.rotation = pose.rotation.lerp(turn.normalize(), 0.2);
            }
            scene.set_transform(node, pose);
        }
    }

    fn advance(&mut self, dt: f32, grid: Option<&NavGrid>) {
        if self.is_stale {
            self.index();
        }
        self.walkers.clear();
        for entry in &self.near.entries {
            let agent =
                self.agents.get(self.ids[entry.index as usize]).expect("the index is fresh");
            let wish = Some(agent.wish.xz()).filter(|wish| wish.is_finite()).unwrap_or_default();
            let wish = wish.clamp_length_max(1.0);
            self.walkers.push(Walker {
                place: entry.place,
                radius: agent.radius,
                wish,
                push: Vec2::ZERO,
            });
        }
        self.give_way();
        for (walker, entry) in self.walkers.iter().zip(&self.near.entries) {
            let Some(agent) = self.agents.get_mut(self.ids[entry.index as usize]) else { continue };
            let wanted = walker.wish * agent.speed;
            let velocity = agent.velocity.xz().move_towards(wanted, agent.acceleration * dt);
            // A push is at most half a radius in a step, so that a heap spreads and does not burst.
            let by = velocity * dt + walker.push.clamp_length_max(walker.radius.max(0.0) * 0.5);
            let place = match grid {
                Some(grid) => grid.slide(walker.place, by, walker.radius),
                None => walker.place + by,
            };
            // An agent that was given NaN stands still, and troubles no other.
            let is_sound = place.is_finite() && velocity.is_finite();
            let (place, velocity) =
                if is_sound { (place, velocity) } else { (walker.place, Vec2::ZERO) };
            agent.position = vec3(place.x, agent.position.y, place.y);
            agent.velocity = vec3(velocity.x, 0.0, velocity.y);
        }
        self.index();
    }

    fn index(&mut self) {
        self.ids.clear();
        let mut widest = 0.0;
        for (id, agent) in self.agents.iter() {
            self.ids.push(id);
            widest = if agent.radius > widest { agent.radius } else { widest };
        }
        // Cells this wide put any two agents that notice each other in cells that touch.
        self.near.set_spacing(2.0 * NOTICE * widest);
        self.near.fill(self.agents.iter().map(|(_, agent)| agent.position));
        self.is_stale = false;
    }

    /// Meets each pair of neighbours once: an agent looks on along its own row of cells, and at the next row.
    fn give_way(&mut self) {
        let Self { near, walkers, .. } = self;
        debug_assert_eq!(walkers.len(), near.entries.len());
        for (own, entry) in near.entries.iter().enumerate() {
            let bucket = entry.bucket as usize;
            let [along, wrapped] = near.span(bucket, 2);
            let [below, wrapped_below] = near.span(bucket + near.stride - 1, 3);
            let mut walker = walkers[own];
            for range in [own + 1..along.end, wrapped, below, wrapped_below] {
                let end = range.end.min(range.start + MOST_HEEDED);
                for other in &mut walkers[range.start..end] {
                    let reach = (walker.radius + other.radius) * NOTICE;
                    if walker.place.distance_squared(other.place) < reach * reach {
                        walker.meet(other, own);
                    }
                }
            }
            walkers[own] = walker;
        }
    }
}

impl Walker {
    #[inline]
    fn meet(&mut self, other: &mut Self, number: usize) {
        let gap = other.place - self.place;
        let touching = self.radius + other.radius;
        let distance = gap.length();
        // Those on one spot each leave it by another way: 2.4 radians is the golden angle.
        let way = if distance > 1e-5 {
            gap * distance.recip()
        } else {
            Vec2::from_angle(number as f32 * 2.4)
        };
        // From 0 where they notice each other to 1 where they touch.
        let closeness = ((NOTICE - distance / touching) * (1.0 / (NOTICE - 1.0))).min(1.0);
        // Nobody walks into another, so those behind do not crush those in front. Each steps a little to
        // its own right, so that two who meet head on pass.
        let aside = way - way.perp() * 0.3;
        let [ahead, behind] = [self.wish.dot(way), -other.wish.dot(way)];
        if ahead > 0.0 {
            self.wish -= aside * (ahead * closeness);
        }
        if behind > 0.0 {
            other.wish += aside * (behind * closeness);
        }
        if distance < touching {
            // The larger is moved less.
            let push = way * ((touching - distance) * 2.0 * FIRMNESS / touching);
            self.push -= push * other.radius;
            other.push += push * self.radius;
        }
    }
}

impl NavGrid {
    /// Where a disc ends up when it moves among the blocked cells. One that is inside them may walk out.
    fn slide(&self, from: Vec2, by: Vec2, radius: f32) -> Vec2 {
        let scale = self.cell_size.recip();
        let start = (from - self.corner.xz()) * scale;
        // Under a cell in a step, so that it jumps no wall.
        let mut place = start + (by * scale).clamp_length_max(0.9);
        let radius = (radius * scale).clamp(1e-3, 8.0);
        let (low, high) = (floor(place.min(start) - radius), floor(place.max(start) + radius));
        let is_open = |y| (low.x..=high.x).all(|x| !self.is_blocked(ivec2(x, y)));
        if !place.is_finite() || self.is_blocked(floor(start)) || (low.y..=high.y).all(is_open) {
            return from + (place - start) * self.cell_size;
        }
        // Its middle moves one axis at a time, so that a wall stops only the part that goes into it.
        let wanted = std::mem::replace(&mut place, start);
        for axis in 0..2 {
            place[axis] = wanted[axis];
            if self.is_blocked(floor(place)) {
                place[axis] = start[axis];
            }
        }
        // Then its rim is pushed out of each blocked cell, but never into another.
        for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let gap = place - place.clamp(cell.as_vec2(), cell.as_vec2() + 1.0);
            if self.is_blocked(cell) && gap.length_squared() < radius * radius {
                let out = place + gap.normalize_or_zero() * (radius - gap.length()).min(0.5);
                place = if self.is_blocked(floor(out)) { place } else { out };
            }
        }
        from + (place - start) * self.cell_size
    }
}
