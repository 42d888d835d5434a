//! Workers, who fetch from a store, work at their building, and carry back what they make.

use super::goods::Goods;
use super::land::{Plot, middle};
use super::realm::{News, Realm, Site};
use super::{EdictEffect, Role};
use crescent::STEP;
use crescent::math::IVec2;
use crescent::prelude::*;

/// What a tile counts as to a worker. They squeeze through a building only where there is no other way.
const THROUGH_BUILDING: u8 = 40;
const THROUGH_WALL: u8 = 5;
/// Seconds that a worker waits for goods before the building shows it.
const PATIENCE: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// At the store, for this many seconds so far.
    Wait(f32),
    Fetch,
    /// Seconds so far.
    Work(f32),
    Deliver,
}

/// Someone who lives in a building with no work of its own takes the same walks, with empty hands.
pub struct Worker {
    pub at: Vec2,
    pub facing: Vec2,
    pub task: Task,
    pub load: Goods,
    /// The places still to pass, last first.
    way: Vec<Vec2>,
}

/// Why a building makes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Idle {
    Wrecked,
    NoWorker,
    Lacks(usize),
}

impl Worker {
    /// True when there is no farther to go.
    fn walk(&mut self, distance: f32) -> bool {
        let Some(&next) = self.way.last() else { return true };
        let (x, y) = (next.x - self.at.x, next.y - self.at.y);
        let left = (x * x + y * y).sqrt();
        if left <= distance {
            self.at = next;
            self.way.pop();
        } else {
            self.facing = vec2(x / left, y / left);
            self.at += self.facing * distance;
        }
        false
    }
}

impl Realm {
    pub fn idle(&self, site: &Site) -> Option<Idle> {
        match &site.worker {
            _ if site.is_wrecked => Some(Idle::Wrecked),
            None => (self.tier(site).makes != Goods::NONE).then_some(Idle::NoWorker),
            Some(Worker { task: Task::Wait(seconds), .. }) if *seconds > PATIENCE => {
                self.stock.lacks(&self.tier(site).takes).map(|(resource, _)| Idle::Lacks(resource))
            }
            Some(_) => None,
        }
    }

    pub fn work(&mut self) {
        let effort = STEP * self.factor(EdictEffect::Work);
        let stride = self.plan.config.walk_speed * effort;
        for site in &mut self.sites {
            let Some(worker) = &mut site.worker else { continue };
            let tier = &self.plan.kinds[site.kind].tiers[site.level as usize - 1];
            let task = worker.task;
            worker.task = match task {
                Task::Wait(seconds) if self.stock.lacks(&tier.takes).is_some() => {
                    Task::Wait(seconds + STEP)
                }
                Task::Wait(_) => {
                    self.stock.take(tier.takes);
                    worker.load = tier.takes;
                    worker.way.clone_from(&site.road);
                    Task::Fetch
                }
                Task::Fetch if worker.walk(stride) => Task::Work(0.0),
                Task::Work(seconds) if seconds < tier.seconds => Task::Work(seconds + effort),
                Task::Work(_) => {
                    worker.load = tier.makes;
                    worker.way.extend(site.road.iter().rev());
                    Task::Deliver
                }
                Task::Deliver if worker.walk(stride) => {
                    let load = std::mem::take(&mut worker.load);
                    self.stock.add(load);
                    self.made.add(load);
                    self.news
                        .extend((load != Goods::NONE).then_some(News::Delivered(load, worker.at)));
                    Task::Wait(0.0)
                }
                walking => walking,
            };
        }
    }

    /// The oldest buildings get workers first.
    pub fn hire(&mut self) {
        let standing = self.sites.iter().filter(|site| !site.is_wrecked);
        let homes: u32 = standing.map(|site| self.tier(site).homes).sum();
        self.people = homes + self.gains[EdictEffect::People as usize];
        self.jobs = 0;
        for site in &mut self.sites {
            let kind = &self.plan.kinds[site.kind];
            let tier = &kind.tiers[site.level as usize - 1];
            let is_job = !site.is_wrecked && tier.makes != Goods::NONE;
            self.jobs += u32::from(is_job);
            let is_home = !site.is_wrecked && tier.homes > 0 && kind.role == Role::Plain;
            if !if is_job { self.jobs <= self.people } else { is_home } {
                self.stock.add(site.worker.take().map_or(Goods::NONE, |worker| worker.load));
            } else if let (None, Some(&at)) = (&site.worker, site.road.last()) {
                let (task, load) = (Task::Wait(0.0), Goods::NONE);
                site.worker = Some(Worker { at, facing: Vec2::Y, task, load, way: Vec::new() });
            }
        }
    }

    pub fn lay_roads(&mut self) {
        let mut grid = self.plan.land.grid.clone();
        let is_store = |site: &Site| matches!(self.kind(site).role, Role::Keep | Role::Store);
        for site in self.sites.iter().filter(|site| !is_store(site)) {
            let cost =
                if self.kind(site).role == Role::Wall { THROUGH_WALL } else { THROUGH_BUILDING };
            site.plot.tiles().for_each(|tile| grid.set_cost(tile, cost));
        }
        let is_open =
            |site: &&Site| is_store(site) && (!site.is_wrecked || site.id == self.keep().id);
        let stores: Vec<Plot> = self.sites.iter().filter(is_open).map(|site| site.plot).collect();
        let nearest = |site: &Site| {
            let far =
                |store: usize| stores[store].middle().distance_squared(site.plot.middle()) as u32;
            (0..stores.len()).min_by_key(|&store| far(store)).unwrap_or(0)
        };
        let mut flows = vec![None; stores.len()];
        let roads = self.sites.iter().map(|site| {
            let tier = self.tier(site);
            if tier.makes == Goods::NONE && (tier.homes == 0 || is_store(site)) {
                return Vec::new();
            }
            let store = nearest(site);
            let door = stores[store].corner + IVec2::Y * (stores[store].size - 1);
            self.road(site, stores[store], flows[store].get_or_insert_with(|| grid.flow_to(door)))
        });
        let roads: Vec<_> = roads.collect();
        self.sites.iter_mut().zip(roads).for_each(|(site, road)| site.road = road);
    }

    fn road(&self, site: &Site, store: Plot, flow: &FlowField) -> Vec<Vec2> {
        let cost = |tile: &IVec2| flow.cost(*tile).map_or(u32::MAX, |cost| (cost * 10.0) as u32);
        let first = site.plot.tiles().min_by_key(cost).unwrap_or(site.plot.corner);
        let (mut road, mut tile) = (Vec::new(), first);
        while let Some(next) = flow.next(tile).filter(|_| !store.holds(tile)) {
            if tile == first || store.holds(next) {
                road.push(middle(tile).lerp(middle(next), if tile == first { 0.55 } else { 0.42 }));
            }
            road.extend((!store.holds(next)).then(|| middle(next)));
            tile = next;
        }
        let door = *road.first().unwrap_or(&(middle(first) + Vec2::Y * 0.6));
        let near = self.kind(site).near;
        let sources =
            site.plot.border().filter(|&it| near.is_some() && self.plan.land.feature(it) == near);
        let source = sources.min_by_key(|&it| (middle(it).distance_squared(door) * 100.0) as u32);
        let spot = source.map(|it| middle(it).move_towards(site.plot.middle(), 0.55));
        road.splice(0..0, spot.or(road.is_empty().then_some(door)));
        road
    }
}
