//! One kingdom between runs. It holds names, and places counted from the keep, so that it opens under a changed config.
//! What that config has no place for is carried from save to save, until one has.

use super::goods::{Goods, MOST};
use super::land::{Plot, middle, tile_at};
use super::plan::MOST_RAIDERS;
use super::realm::Realm;
use crescent::math::ivec2;
use crescent::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Chronicle {
    /// The first island has no name.
    pub island: String,
    edicts: Vec<String>,
    ticks: u32,
    stock: Map<String, u32>,
    made: Map<String, u32>,
    /// The keep is first.
    buildings: Vec<Entry>,
    goals: Vec<String>,
    raids: u32,
    /// Seconds until the next raid. With none, the config had no raids.
    raid_due: Option<f32>,
    /// Those of level 0 are still on the ship.
    raiders: Vec<Entry>,
}

/// A building or a raider.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    name: String,
    x: i16,
    y: i16,
    level: u32,
    health: f32,
    wrecked: bool,
}

/// What a saved kingdom has, and the config has no place for.
#[derive(Default)]
pub struct Carried {
    /// The resources, buildings, goals and raiders, and the wait for a raid, that are not in the realm.
    rest: Chronicle,
    /// By a site's id, a level that is past its kind's highest.
    levels: Map<u32, u32>,
    /// Whether any raider was put in the realm.
    has_raiders: bool,
}

impl Carried {
    /// For a new kingdom.
    pub fn on(island: &str) -> Self {
        Self {
            rest: Chronicle { island: island.into(), ..Chronicle::default() },
            ..Self::default()
        }
    }

    fn add_to(&self, chronicle: &mut Chronicle, realm: &Realm) {
        let rest = &self.rest;
        chronicle.island.clone_from(&rest.island);
        for (saved, site) in chronicle.buildings.iter_mut().zip(&realm.sites) {
            saved.level = self.levels.get(&site.id).copied().unwrap_or(saved.level);
        }
        chronicle.buildings.extend_from_slice(&rest.buildings);
        chronicle.stock.extend(rest.stock.clone());
        chronicle.made.extend(rest.made.clone());
        chronicle.goals.extend_from_slice(&rest.goals);
        chronicle.raid_due = chronicle.raid_due.or(rest.raid_due);
        // Raiders go with their raid: when it is beaten, or has landed afresh for want of them.
        if realm.war.beaten == rest.raids && realm.war.is_ashore == self.has_raiders {
            chronicle.raiders.extend_from_slice(&rest.raiders);
        }
    }
}

impl Chronicle {
    pub fn of(realm: &Realm, carried: &Carried) -> Self {
        let (plan, war) = (&realm.plan, &realm.war);
        let named = |goods: Goods| {
            plan.config.resources.iter().map(|it| it.name.clone()).zip(goods.0).collect()
        };
        let entry = |name: &str, tile: math::IVec2, level, health, wrecked| {
            let way = tile - plan.land.keep;
            Entry { name: name.into(), x: way.x as i16, y: way.y as i16, level, health, wrecked }
        };
        let mut stock = realm.stock;
        realm.sites.iter().flat_map(|site| &site.worker).for_each(|worker| stock.add(worker.load));
        let raider = |kind: usize| plan.config.raiders[kind].name.as_str();
        let aboard =
            war.aboard.iter().map(|&kind| entry(raider(kind), plan.land.keep, 0, 1.0, false));
        let ashore =
            war.foes.iter().map(|it| entry(raider(it.kind), tile_at(it.at), 1, it.health, false));
        let goals = plan.config.goals.iter().zip(&realm.reached).filter(|(_, reached)| **reached);
        let mut chronicle = Self {
            island: String::new(),
            edicts: realm.edicts.clone(),
            ticks: realm.ticks,
            stock: named(stock),
            made: named(realm.made),
            buildings: (realm.sites.iter())
                .map(|it| {
                    entry(&realm.kind(it).name, it.plot.corner, it.level, it.health, it.is_wrecked)
                })
                .collect(),
            goals: goals.map(|(goal, _)| goal.name.clone()).collect(),
            raids: war.beaten,
            raid_due: realm.raid().map(|_| war.due),
            raiders: aboard.chain(ashore).collect(),
        };
        carried.add_to(&mut chronicle, realm);
        chronicle
    }

    /// Brings a new realm to this state, and gives what did not go into it.
    pub fn restore(&self, realm: &mut Realm, random: &mut Random) -> Carried {
        let (plan, mut carried) = (realm.plan.clone(), Carried::on(&self.island));
        realm.ticks = self.ticks;
        realm.edicts.clone_from(&self.edicts);
        realm.add_up_edicts();
        let rest = &mut carried.rest;
        rest.stock.clone_from(&self.stock);
        rest.made.clone_from(&self.made);
        for (index, resource) in plan.config.resources.iter().enumerate() {
            realm.stock.0[index] =
                rest.stock.remove(&resource.name).map_or(resource.start, |it| it.min(MOST));
            realm.made.0[index] = rest.made.remove(&resource.name).map_or(0, |it| it.min(MOST));
        }
        let goals = &plan.config.goals;
        realm.reached = goals.iter().map(|goal| self.goals.contains(&goal.name)).collect();
        rest.goals.clone_from(&self.goals);
        rest.goals.retain(|name| goals.iter().all(|goal| goal.name != *name));
        self.restore_buildings(realm, &mut carried);
        self.restore_war(realm, random, &mut carried);
        realm.survey();
        carried
    }

    /// One whose place is gone moves to the nearest that fits, and is carried if there is none.
    fn restore_buildings(&self, realm: &mut Realm, carried: &mut Carried) {
        let plan = realm.plan.clone();
        let mut settle = |realm: &mut Realm, index: usize, saved: &Entry| {
            let site = &mut realm.sites[index];
            site.level = saved.level.min(plan.kinds[site.kind].tiers.len() as u32).max(1);
            site.health = saved.health.clamp(0.001, 1.0);
            site.is_wrecked = saved.wrecked && index > 0;
            if saved.level > site.level {
                carried.levels.insert(site.id, saved.level);
            }
        };
        let Some((keep, others)) = self.buildings.split_first() else { return };
        settle(realm, 0, keep);
        let mut homeless = Vec::new();
        for saved in others {
            let Some(kind) = plan.kind_named(&saved.name).filter(|&kind| kind != plan.keep) else {
                carried.rest.buildings.push(saved.clone());
                continue;
            };
            let corner = plan.land.keep + ivec2(saved.x.into(), saved.y.into());
            let plot = Plot { corner, size: plan.kinds[kind].size };
            if realm.misfit(kind, plot).is_some() {
                homeless.push((saved, kind, plot));
            } else {
                realm.found(kind, plot, 1);
                settle(realm, realm.sites.len() - 1, saved);
            }
        }
        for (saved, kind, old) in homeless {
            match realm.plots(kind).min_by_key(|plot| plot.corner.manhattan_distance(old.corner)) {
                Some(plot) => {
                    realm.found(kind, plot, 1);
                    settle(realm, realm.sites.len() - 1, saved);
                }
                None => carried.rest.buildings.push(saved.clone()),
            }
        }
    }

    fn restore_war(&self, realm: &mut Realm, random: &mut Random, carried: &mut Carried) {
        let (plan, rest) = (realm.plan.clone(), &mut carried.rest);
        realm.war.beaten = self.raids;
        rest.raids = self.raids;
        let Some((shore, seconds)) = realm.raid().map(|raid| (raid.shore, raid.seconds)) else {
            rest.raid_due = self.raid_due;
            rest.raiders.clone_from(&self.raiders);
            return;
        };
        for saved in self.raiders.iter().take(MOST_RAIDERS as usize) {
            let Some(kind) = plan.config.raiders.iter().position(|it| it.name == saved.name) else {
                rest.raiders.push(saved.clone());
                continue;
            };
            let tile = plan.land.keep + ivec2(saved.x.into(), saved.y.into());
            let tile = if plan.land.is_reached(tile) { tile } else { shore };
            match saved.level {
                0 => realm.war.aboard.push(kind),
                _ => realm.add_foe(kind, middle(tile), saved.health.clamp(0.001, 1.0), random),
            }
            realm.war.is_ashore = true;
            realm.war.is_announced = true;
        }
        let longest = seconds * realm.factor(super::EdictEffect::Peace);
        carried.has_raiders = realm.war.is_ashore;
        realm.war.due = self.raid_due.map_or(seconds, |due| due.min(longest).max(0.0));
    }
}
