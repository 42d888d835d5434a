//! Raids: their coming, the raiders' march on the keep, and the arrows that meet them.

use super::land::{BESIDE, middle, tile_at};
use super::plan::{Aim, Landing, MOST_RAIDERS, Plan};
use super::realm::{News, Realm};
use super::{EdictEffect, Role};
use crescent::STEP;
use crescent::math::IVec2;
use crescent::prelude::*;

/// Seconds between raiders leaving the ship, and between one's blows.
const DISEMBARK: f32 = 0.55;
pub const SWING: f32 = 1.0;
/// Seconds that an arrow flies.
pub const FLIGHT: f32 = 0.35;
/// Tiles from a tile's middle, along either axis, at which a raider can strike it.
const REACH: f32 = 0.72;
/// Tiles that raiders will walk to go round a wall.
const DETOUR: u8 = 10;

pub struct War {
    pub beaten: u32,
    /// Seconds until the next raid lands.
    pub due: f32,
    pub is_announced: bool,
    pub is_ashore: bool,
    /// The kinds still on the ship, last first.
    pub aboard: Vec<usize>,
    pub foes: Vec<Foe>,
    pub arrows: Vec<Arrow>,
    /// Seconds until the next leaves the ship.
    gangway: f32,
    ways: Option<FlowField>,
}

/// A raider on land.
pub struct Foe {
    pub id: u32,
    pub kind: usize,
    pub at: Vec2,
    pub facing: Vec2,
    /// The share that is left.
    pub health: f32,
    /// Seconds into a blow, while it is at a building.
    pub swing: Option<f32>,
    /// From the middle of each tile, so that a band spreads out.
    lane: Vec2,
}

pub struct Arrow {
    /// The building that shot it.
    pub site: u32,
    pub from: Vec2,
    pub to: Vec2,
    pub age: f32,
    foe: u32,
    damage: f32,
}

impl War {
    pub fn new(plan: &Plan) -> Self {
        Self {
            beaten: 0,
            due: plan.raids.first().map_or(0.0, |raid| raid.seconds),
            is_announced: false,
            is_ashore: false,
            aboard: Vec::new(),
            foes: Vec::new(),
            arrows: Vec::new(),
            gangway: 0.0,
            ways: None,
        }
    }

    pub fn forget_ways(&mut self) {
        self.ways = None;
    }
}

impl Realm {
    /// The raid that is coming or here.
    pub fn raid(&self) -> Option<&Landing> {
        self.plan.raids.get(self.war.beaten as usize).or(self.plan.raids.last())
    }

    /// How many it brings.
    pub fn raid_size(&self) -> usize {
        let repeats =
            self.war.beaten.saturating_add(1).saturating_sub(self.plan.raids.len() as u32);
        let growth = 1.0 + self.plan.config.raid_growth * repeats as f32;
        let size = self.raid().map_or(0.0, |raid| raid.crew.len() as f32 * growth);
        (size.round() as usize).min(MOST_RAIDERS as usize)
    }

    pub fn hasten_raid(&mut self) {
        self.war.due = self.war.due.min(self.plan.config.warning);
    }

    pub fn add_foe(&mut self, kind: usize, at: Vec2, health: f32, random: &mut Random) {
        let (id, lane) = (self.new_id(), vec2(random.range(-0.3..0.3), random.range(-0.3..0.3)));
        self.war.foes.push(Foe { id, kind, at, facing: Vec2::Y, health, swing: None, lane });
    }

    pub fn fight(&mut self, random: &mut Random) {
        let Some(shore) = self.raid().map(|raid| raid.shore) else { return };
        if !self.war.is_ashore {
            return self.approach();
        }
        self.war.gangway -= STEP;
        if self.war.gangway <= 0.0
            && let Some(kind) = self.war.aboard.pop()
        {
            self.war.gangway = DISEMBARK;
            self.add_foe(kind, middle(shore), 1.0, random);
        }
        (0..self.war.foes.len()).for_each(|foe| self.march(foe));
        self.shoot();
        self.land_arrows();
        if self.war.foes.is_empty() && self.war.aboard.is_empty() {
            let beaten = self.war.beaten.saturating_add(1);
            self.war = War { beaten, ..War::new(&self.plan) };
            self.war.due =
                self.raid().map_or(0.0, |raid| raid.seconds) * self.factor(EdictEffect::Peace);
            self.news.push(News::Beaten);
        }
    }

    fn approach(&mut self) {
        if matches!(self.aim(), Some(Aim::Raids(count)) if count > self.war.beaten) {
            self.hasten_raid();
        }
        self.war.due -= STEP;
        if self.war.due <= self.plan.config.warning && !self.war.is_announced {
            self.war.is_announced = true;
            self.news.push(News::Announced);
        }
        if let Some(raid) = self.raid().filter(|_| self.war.due <= 0.0) {
            let size = self.raid_size();
            let crew = (0..size).rev().map(|place| raid.crew[place * raid.crew.len() / size]);
            self.war.aboard = crew.collect();
            self.war.is_ashore = true;
            self.war.due = 0.0;
            self.news.push(News::Landed);
        }
    }

    /// The raiders' ways to the keep. They never go diagonally, so a diagonal wall holds them.
    pub fn invasion_ways(&self) -> FlowField {
        let mut grid = self.plan.land.grid.clone().diagonals(false);
        for site in self.sites.iter().filter(|site| !site.is_wrecked) {
            if self.kind(site).role == Role::Wall {
                grid.set_cost(site.plot.corner, DETOUR);
            }
        }
        grid.flow_to(self.keep().plot.corner)
    }

    /// A raider attacks what is in its way, and plunders whatever it passes but walls.
    fn march(&mut self, index: usize) {
        if self.war.ways.is_none() {
            self.war.ways = Some(self.invasion_ways());
        }
        let here = tile_at(self.war.foes[index].at);
        let next = self.war.ways.as_ref().and_then(|ways| ways.next(here)).unwrap_or(here);
        let standing = |tile: IVec2| {
            self.site_at(tile).filter(|&site| !self.sites[site].is_wrecked).map(|site| (tile, site))
        };
        let is_plunder =
            |&(_, site): &(IVec2, usize)| self.kind(&self.sites[site]).role != Role::Wall;
        let target = standing(here)
            .or_else(|| standing(next))
            .or_else(|| BESIDE.iter().find_map(|&way| standing(here + way).filter(is_plunder)));
        let foe = &mut self.war.foes[index];
        let raider = &self.plan.config.raiders[foe.kind];
        let tile = middle(target.map_or(next, |(tile, _)| tile));
        foe.facing = (tile + foe.lane - foe.at).normalize_or(foe.facing);
        let Some((_, site)) = target.filter(|_| (tile - foe.at).abs().max_element() <= REACH)
        else {
            foe.swing = None;
            foe.at = foe.at.move_towards(tile + foe.lane, raider.speed * STEP);
            return;
        };
        let swing = foe.swing.unwrap_or(SWING / 2.0) + STEP;
        foe.swing = Some(swing % SWING);
        if swing >= SWING {
            self.strike(site, raider.damage);
        }
    }

    fn shoot(&mut self) {
        let force = self.factor(EdictEffect::Arrows);
        for site in self.sites.iter_mut().filter(|site| !site.is_wrecked) {
            let tier = &self.plan.kinds[site.kind].tiers[site.level as usize - 1];
            site.reload -= STEP;
            if tier.damage == 0.0 || site.reload > 0.0 {
                continue;
            }
            let from = site.plot.middle();
            let far = |foe: &&Foe| (foe.at.distance(from) * 1000.0) as u32;
            let nearest = self.war.foes.iter().min_by_key(far);
            if let Some(foe) = nearest.filter(|foe| foe.at.distance(from) <= tier.range) {
                site.reload = tier.reload;
                let (site, damage) = (site.id, tier.damage * force);
                self.war.arrows.push(Arrow {
                    site,
                    from,
                    to: foe.at,
                    age: 0.0,
                    foe: foe.id,
                    damage,
                });
                self.news.push(News::Shot);
            }
        }
    }

    fn land_arrows(&mut self) {
        let War { arrows, foes, .. } = &mut self.war;
        arrows.retain_mut(|arrow| {
            arrow.age += STEP;
            if let Some(foe) = foes.iter_mut().find(|foe| foe.id == arrow.foe) {
                arrow.to = foe.at;
                if arrow.age >= FLIGHT {
                    foe.health -= arrow.damage / self.plan.config.raiders[foe.kind].health;
                    self.news.push(News::Wounded(foe.id));
                }
            }
            arrow.age < FLIGHT
        });
        // Shares that add up to the whole can leave a rounding error.
        for Foe { kind, at, .. } in foes.extract_if(.., |foe| foe.health < 1e-5) {
            self.stock.add(self.plan.loot[kind]);
            self.news.push(News::Felled { kind, at });
        }
    }
}
