//! Good places to build, and what a goal needs next.

use super::Role;
use super::goods::MOST_RESOURCES;
use super::land::{Plot, middle, tile_at};
use super::plan::Aim;
use super::realm::Realm;
use super::work::Idle;
use crescent::prelude::*;

/// Tiles from the keep at which walls are suggested, so that they form a ring.
const RAMPART: f32 = 4.5;

/// The next thing to do for a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    /// A kind.
    Build(usize),
    /// A site.
    Upgrade(usize),
}

impl Realm {
    /// Every plot that a kind fits.
    pub fn plots(&self, kind: usize) -> impl Iterator<Item = Plot> {
        let size = self.plan.kinds[kind].size;
        let plots = self.plan.land.tiles().map(move |corner| Plot { corner, size });
        plots.filter(move |&plot| self.misfit(kind, plot).is_none())
    }

    /// Defences go toward the next raid and the rest near the keep, off the roads and with room between.
    pub fn suggest(&self, kind: usize) -> Option<Plot> {
        let (keep, wanted) = (self.keep().plot.middle(), &self.plan.kinds[kind]);
        let is_wall = wanted.role == Role::Wall;
        let front = self.raid().map_or(keep, |raid| middle(raid.shore));
        let ideal = match wanted.tiers[0].damage > 0.0 {
            _ if is_wall => keep.move_towards(front, RAMPART),
            true => keep.move_towards(front, 1.5),
            false => keep + Vec2::Y * 0.5,
        };
        let roads: Set<_> = self
            .sites
            .iter()
            .flat_map(|site| &site.road)
            .map(|&it| tile_at(it).to_array())
            .collect();
        self.plots(kind).min_by_key(|plot| {
            let crowd =
                plot.border().filter(|&tile| !is_wall && self.site_at(tile).is_some()).count();
            let paved = plot.tiles().filter(|tile| roads.contains(&tile.to_array())).count();
            let off_ring = (plot.middle().distance(keep) - RAMPART).abs() * f32::from(is_wall);
            let far = plot.middle().distance(ideal) + off_ring * 5.0;
            (far * 100.0) as usize + crowd * 110 + paved * 250
        })
    }

    /// Whether the player is shown [`Realm::advice`].
    pub fn is_guided(&self) -> bool {
        self.goal().is_some_and(|goal| self.plan.config.goals[goal].guided)
    }

    pub fn advice(&self) -> Option<Advice> {
        let is_short_of_hands =
            self.sites.iter().any(|site| self.idle(site) == Some(Idle::NoWorker));
        let first = |has: &dyn Fn(usize) -> bool| self.plan.buildable().find(|&kind| has(kind));
        let tier = |kind: usize| &self.plan.kinds[kind].tiers[0];
        let (kind, level, count) = match self.aim()? {
            _ if is_short_of_hands => {
                return first(&|kind| tier(kind).homes > 0).map(Advice::Build);
            }
            Aim::Build { kind, level, count } => (kind, level, count),
            Aim::Make { resource, .. } => {
                return self.missing_maker(resource, MOST_RESOURCES).map(Advice::Build);
            }
            Aim::Raids(_) => return first(&|kind| tier(kind).damage > 0.0).map(Advice::Build),
        };
        if self.count(kind, 1) < count {
            return Some(Advice::Build(kind));
        }
        self.sites
            .iter()
            .position(|site| site.kind == kind && site.level < level)
            .map(Advice::Upgrade)
    }

    /// The kind that is missing from the chain that ends in a resource, within this many links.
    fn missing_maker(&self, resource: usize, links: usize) -> Option<usize> {
        match self.sites.iter().map(|site| self.tier(site)).find(|tier| tier.makes.0[resource] > 0)
        {
            Some(tier) => {
                self.missing_maker(self.stock.lacks(&tier.takes)?.0, links.checked_sub(1)?)
            }
            None => self
                .plan
                .buildable()
                .find(|&kind| self.plan.kinds[kind].tiers[0].makes.0[resource] > 0),
        }
    }

    /// Fills the land with some of everything, for the title screen.
    pub fn flourish(&mut self) {
        let plan = self.plan.clone();
        self.sites[0].level = plan.kinds[plan.keep].tiers.len() as u32;
        for round in 0..2 {
            for index in plan.buildable() {
                let kind = &plan.kinds[index];
                let is_common =
                    kind.tiers[0].homes > 0 || kind.tiers[0].damage > 0.0 || kind.near.is_some();
                if kind.role != Role::Wall
                    && (round == 0 || is_common)
                    && let Some(plot) = self.suggest(index)
                {
                    self.found(index, plot, (kind.tiers.len() as u32 - round).max(1));
                }
            }
        }
        self.survey();
    }
}
