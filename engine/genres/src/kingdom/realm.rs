//! One kingdom: its stock, its buildings and its goals. It knows nothing of the screen.

use super::goods::{Goods, MOST_RESOURCES};
use super::land::Plot;
use super::plan::{Aim, Kind, Plan, Tier};
use super::raids::War;
use super::work::Worker;
use super::{EdictEffect, Feature, Role};
use crescent::STEP;
use crescent::math::IVec2;
use crescent::prelude::*;
use std::rc::Rc;

pub const MOST_BUILDINGS: usize = 200;
/// The share of a building's price that repairing its wreck costs.
const REPAIR: f32 = 0.5;

/// A building that stands on the map.
pub struct Site {
    /// Never used again, also by a later kingdom.
    pub id: u32,
    pub kind: usize,
    pub plot: Plot,
    /// From 1.
    pub level: u32,
    /// The share that is left.
    pub health: f32,
    /// It lost all its health, and does nothing until it has all of it again.
    pub is_wrecked: bool,
    pub worker: Option<Worker>,
    /// From where its work is done to the nearest store.
    pub road: Vec<Vec2>,
    /// Seconds until it can shoot.
    pub reload: f32,
}

/// Why an order cannot be carried out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Taken,
    CutOff,
    NotBeside(Feature),
    Full,
    KeepLevel(u32),
    /// A resource, and how much more of it.
    Short(usize, u32),
    Wrecked,
    TopLevel,
}

/// What the player should see and hear.
#[derive(Clone, Copy, Debug)]
pub enum News {
    Changed(Change, Mention),
    Delivered(Goods, Vec2),
    Foraged(Goods),
    Shot,
    Wounded(u32),
    Felled { kind: usize, at: Vec2 },
    Announced,
    Landed,
    Beaten,
    Reached(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Built,
    Upgraded,
    Removed,
    Struck,
    Wrecked,
    Repaired,
}

/// A building as it was when something happened to it.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub id: u32,
    pub kind: usize,
    pub plot: Plot,
    pub level: u32,
}

pub struct Realm {
    pub plan: Rc<Plan>,
    pub stock: Goods,
    /// All that workers have delivered.
    pub made: Goods,
    /// The keep is first.
    pub sites: Vec<Site>,
    /// Whether each goal has been reached.
    pub reached: Vec<bool>,
    pub war: War,
    /// The names of those that were chosen, known to the config or not, and their amounts by effect.
    pub edicts: Vec<String>,
    pub gains: [u32; EdictEffect::People as usize + 1],
    /// Ticks for which each resource has been short, with nobody making it.
    pub droughts: [u32; MOST_RESOURCES],
    /// Sixtieths of a second of the kingdom's own time.
    pub ticks: u32,
    /// Homes, and buildings that want a worker.
    pub people: u32,
    pub jobs: u32,
    pub news: Vec<News>,
    /// Whether buildings have changed since this was last cleared.
    pub is_altered: bool,
    pub next_id: u32,
    /// The site on each tile.
    holders: Vec<Option<usize>>,
}

impl Realm {
    pub fn new(plan: Rc<Plan>, next_id: u32) -> Self {
        let mut realm = Self {
            stock: plan.start,
            made: Goods::NONE,
            sites: Vec::new(),
            reached: vec![false; plan.goals.len()],
            war: War::new(&plan),
            edicts: Vec::new(),
            gains: Default::default(),
            droughts: Default::default(),
            ticks: 0,
            people: 0,
            jobs: 0,
            news: Vec::new(),
            is_altered: true,
            next_id,
            holders: vec![None; plan.land.size.element_product() as usize],
            plan,
        };
        realm.found(realm.plan.keep, realm.plan.keep_plot(), 1);
        realm.survey();
        realm
    }

    pub fn tick(&mut self, random: &mut Random) {
        self.ticks = self.ticks.saturating_add(1);
        self.work();
        self.forage();
        self.fight(random);
        if !self.war.is_ashore && !self.has_fallen() {
            self.mend();
        }
        if let Some(goal) = self.goal().filter(|_| !self.has_fallen()) {
            let (aim, reward) = self.plan.goals[goal];
            let (done, wanted) = self.progress(aim);
            if done >= wanted {
                self.reached[goal] = true;
                self.stock.add(reward);
                self.news.push(News::Reached(goal));
            }
        }
    }

    pub fn seconds(&self) -> f32 {
        self.ticks as f32 / 60.0
    }

    pub fn keep(&self) -> &Site {
        &self.sites[0]
    }

    pub fn has_fallen(&self) -> bool {
        self.keep().is_wrecked
    }

    pub fn kind(&self, site: &Site) -> &Kind {
        &self.plan.kinds[site.kind]
    }

    pub fn tier(&self, site: &Site) -> &Tier {
        &self.kind(site).tiers[site.level as usize - 1]
    }

    pub fn site_at(&self, tile: IVec2) -> Option<usize> {
        self.holders[self.plan.land.index(tile)?]
    }

    pub fn site_with(&self, id: u32) -> Option<usize> {
        self.sites.iter().position(|site| site.id == id)
    }

    /// The first that has not been reached.
    pub fn goal(&self) -> Option<usize> {
        self.reached.iter().position(|reached| !reached)
    }

    pub fn goals_reached(&self) -> usize {
        self.reached.iter().filter(|reached| **reached).count()
    }

    pub fn aim(&self) -> Option<Aim> {
        self.goal().map(|goal| self.plan.goals[goal].0)
    }

    /// How much is done, and of how much.
    pub fn progress(&self, aim: Aim) -> (u32, u32) {
        match aim {
            Aim::Build { kind, level, count } => (self.count(kind, level), count),
            Aim::Make { resource, count } => (self.made.0[resource], count),
            Aim::Raids(count) => (self.war.beaten, count),
        }
    }

    pub fn count(&self, kind: usize, least_level: u32) -> u32 {
        self.sites.iter().filter(|site| site.kind == kind && site.level >= least_level).count()
            as u32
    }

    /// What keeps a kind off a plot, whatever it costs.
    pub fn misfit(&self, kind: usize, plot: Plot) -> Option<Obstacle> {
        let land = &self.plan.land;
        if plot.tiles().any(|tile| land.feature(tile).is_some() || self.site_at(tile).is_some()) {
            return Some(Obstacle::Taken);
        }
        match self.plan.kinds[kind].near {
            _ if !land.is_reached(plot.corner) => Some(Obstacle::CutOff),
            Some(feature) if !land.is_beside(plot, feature) => Some(Obstacle::NotBeside(feature)),
            _ => (self.sites.len() >= MOST_BUILDINGS).then_some(Obstacle::Full),
        }
    }

    /// What keeps the player from paying for a level.
    pub fn want(&self, tier: &Tier) -> Option<Obstacle> {
        if tier.keep_level > self.keep().level {
            return Some(Obstacle::KeepLevel(tier.keep_level));
        }
        self.shortage(tier.cost)
    }

    pub fn shortage(&self, cost: Goods) -> Option<Obstacle> {
        self.stock.lacks(&cost).map(|(resource, amount)| Obstacle::Short(resource, amount))
    }

    pub fn build_obstacle(&self, kind: usize, plot: Plot) -> Option<Obstacle> {
        self.misfit(kind, plot).or_else(|| self.want(&self.plan.kinds[kind].tiers[0]))
    }

    pub fn upgrade_obstacle(&self, site: &Site) -> Option<Obstacle> {
        match self.kind(site).tiers.get(site.level as usize) {
            None => Some(Obstacle::TopLevel),
            Some(_) if site.is_wrecked => Some(Obstacle::Wrecked),
            Some(next) => self.want(next),
        }
    }

    pub fn repair_cost(&self, site: &Site) -> Goods {
        self.kind(site).tiers[0]
            .cost
            .times(REPAIR * site.level as f32 * (1.0 - site.health), f32::ceil)
    }

    /// All that was paid for a kind up to a level.
    pub fn worth(&self, kind: usize, level: u32) -> Goods {
        let mut worth = Goods::NONE;
        self.plan.kinds[kind].tiers[..level as usize].iter().for_each(|tier| worth.add(tier.cost));
        worth
    }

    /// Damage takes up to half, so that removing and rebuilding is no cheaper than repair.
    pub fn refund(&self, site: &Site) -> Goods {
        let share = self.plan.config.refund * (1.0 - REPAIR * (1.0 - site.health));
        self.worth(site.kind, site.level).times(share, f32::floor)
    }

    pub fn build(&mut self, kind: usize, plot: Plot) -> bool {
        let can = self.build_obstacle(kind, plot).is_none();
        if can {
            self.stock.take(self.plan.kinds[kind].tiers[0].cost);
            self.found(kind, plot, 1);
            self.alter(self.sites.len() - 1, Change::Built);
        }
        can
    }

    /// Puts up a building for nothing, on a plot that fits. Follow it with a survey.
    pub fn found(&mut self, kind: usize, plot: Plot, level: u32) {
        self.hold(plot, self.sites.len());
        let (id, road) = (self.new_id(), Vec::new());
        let (health, is_wrecked, worker, reload) = (1.0, false, None, 0.0);
        self.sites.push(Site { id, kind, plot, level, health, is_wrecked, worker, road, reload });
    }

    pub fn upgrade(&mut self, index: usize) -> bool {
        let can = self.upgrade_obstacle(&self.sites[index]).is_none();
        if can {
            self.sites[index].level += 1;
            self.sites[index].health = 1.0;
            self.stock.take(self.tier(&self.sites[index]).cost);
            self.alter(index, Change::Upgraded);
        }
        can
    }

    pub fn repair(&mut self, index: usize) -> bool {
        let cost = self.repair_cost(&self.sites[index]);
        let can = self.sites[index].health < 1.0 && self.shortage(cost).is_none();
        if can {
            self.stock.take(cost);
            self.restore(index);
        }
        can
    }

    pub fn remove(&mut self, index: usize) -> bool {
        if self.kind(&self.sites[index]).role == Role::Keep {
            return false;
        }
        self.tell(index, Change::Removed);
        let site = self.sites.remove(index);
        self.stock.add(self.refund(&site));
        self.stock.add(site.worker.map_or(Goods::NONE, |worker| worker.load));
        self.holders.fill(None);
        (0..self.sites.len()).for_each(|index| self.hold(self.sites[index].plot, index));
        self.survey();
        true
    }

    pub fn strike(&mut self, index: usize, damage: f32) {
        let share =
            damage / (self.tier(&self.sites[index]).health * self.factor(EdictEffect::Masonry));
        let site = &mut self.sites[index];
        site.health = (site.health - share).max(0.0);
        if site.health > 0.0 {
            self.tell(index, Change::Struck);
        } else if !std::mem::replace(&mut site.is_wrecked, true) {
            self.alter(index, Change::Wrecked);
        }
    }

    pub fn new_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id
    }

    /// Works out again all that follows from what stands where.
    pub fn survey(&mut self) {
        self.is_altered = true;
        self.add_up_edicts();
        self.lay_roads();
        self.hire();
        self.war.forget_ways();
    }

    pub fn alter(&mut self, index: usize, change: Change) {
        self.tell(index, change);
        self.survey();
    }

    fn tell(&mut self, index: usize, change: Change) {
        let Site { id, kind, plot, level, .. } = self.sites[index];
        self.news.push(News::Changed(change, Mention { id, kind, plot, level }));
    }

    fn hold(&mut self, plot: Plot, site: usize) {
        for index in plot.tiles().filter_map(|tile| self.plan.land.index(tile)) {
            self.holders[index] = Some(site);
        }
    }

    fn restore(&mut self, index: usize) {
        (self.sites[index].health, self.sites[index].is_wrecked) = (1.0, false);
        self.alter(index, Change::Repaired);
    }

    fn mend(&mut self) {
        for index in 0..self.sites.len() {
            let site = &mut self.sites[index];
            site.health = (site.health + self.plan.config.mending * STEP).min(1.0);
            if site.is_wrecked && site.health == 1.0 {
                self.restore(index);
            }
        }
    }
}
