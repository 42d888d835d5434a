//! A config that has been checked, with every name looked up.

use super::goods::{Goods, MOST, MOST_RESOURCES};
use super::land::{Land, Plot};
use super::*;
use crate::art::BuildingLook;
use crate::common::check::{self, Checked, Fault};
use crescent::math::IVec2;
use std::fmt::Display;

/// In one raid, however often it has repeated.
pub const MOST_RAIDERS: u32 = 60;
const LONGEST_HINT: usize = 120;
/// The models that are neither a building's nor a raider's.
pub const MODELS: [&str; 4] = ["worker", "ship", "tree", "rock"];

pub struct Plan {
    pub config: KingdomConfig,
    pub land: Land,
    pub kinds: Vec<Kind>,
    /// The keep's place among the kinds.
    pub keep: usize,
    pub start: Goods,
    /// By the kind of raider.
    pub loot: Vec<Goods>,
    pub raids: Vec<Landing>,
    /// Each with its reward.
    pub goals: Vec<(Aim, Goods)>,
}

/// A [`Building`].
pub struct Kind {
    pub name: String,
    pub look: BuildingLook,
    pub role: Role,
    pub size: i32,
    pub near: Option<Feature>,
    pub tiers: Vec<Tier>,
}

/// A [`BuildingLevel`].
pub struct Tier {
    pub cost: Goods,
    pub takes: Goods,
    pub makes: Goods,
    pub keep_level: u32,
    pub health: f32,
    pub homes: u32,
    pub seconds: f32,
    pub damage: f32,
    pub range: f32,
    pub reload: f32,
}

/// A [`Raid`].
pub struct Landing {
    pub seconds: f32,
    pub side: Side,
    pub shore: IVec2,
    /// Each raider's kind.
    pub crew: Vec<usize>,
}

/// What a [`Goal`] asks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Build { kind: usize, level: u32, count: u32 },
    Make { resource: usize, count: u32 },
    Raids(u32),
}

struct Names<'a> {
    resources: Vec<&'a str>,
    buildings: Vec<&'a str>,
    raiders: Vec<&'a str>,
}

impl Plan {
    pub fn new(config: KingdomConfig) -> Result<Self, Fault> {
        check_settings(&config)?;
        let (names, land) = (Names::of(&config)?, Land::read(&config.map)?);
        let mut start = Goods::NONE;
        for (index, resource) in config.resources.iter().enumerate() {
            check::within(format_args!("resources[{index}].start"), resource.start, 0..=MOST)?;
            start.0[index] = resource.start;
        }
        let kinds = each(&config.buildings, "buildings", |at, it| names.kind(at, it))?;
        let keep = find_keep(&kinds)?;
        let loot = each(&config.raiders, "raiders", |at, it| names.loot(at, it))?;
        let raids = each(&config.raids, "raids", |at, it| names.landing(at, it, &land))?;
        let goals = each(&config.goals, "goals", |at, goal| {
            let aim = names.aim(at, goal, &kinds, !raids.is_empty())?;
            Ok((aim, names.goods(format_args!("{at}.reward"), &goal.reward)?))
        })?;
        Ok(Self { config, land, kinds, keep, start, loot, raids, goals })
    }

    pub fn keep_plot(&self) -> Plot {
        Plot { corner: self.land.keep, size: self.kinds[self.keep].size }
    }

    pub fn kind_named(&self, name: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.name == name)
    }

    pub fn resource_named(&self, name: &str) -> Option<usize> {
        self.config.resources.iter().position(|resource| resource.name == name)
    }

    /// The kinds in the build menu.
    pub fn buildable(&self) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(|&kind| kind != self.keep)
    }
}

fn each<T, U>(
    list: &[T],
    name: &str,
    read: impl Fn(&str, &T) -> Result<U, Fault>,
) -> Result<Vec<U>, Fault> {
    list.iter().enumerate().map(|(index, entry)| read(&format!("{name}[{index}]"), entry)).collect()
}

fn check_settings(config: &KingdomConfig) -> Checked {
    check::name("title", &config.title)?;
    check::count("resources", config.resources.len(), 1..=MOST_RESOURCES)?;
    check::count("buildings", config.buildings.len(), 2..=20)?;
    check::count("raiders", config.raiders.len(), 0..=12)?;
    check::count("raids", config.raids.len(), 0..=50)?;
    check::count("goals", config.goals.len(), 1..=60)?;
    check::count("trees", config.trees.len(), 1..=8)?;
    check::within("walk_speed", config.walk_speed, 0.3..=8.0)?;
    check::within("refund", config.refund, 0.0..=1.0)?;
    check::within("mending", config.mending, 0.0..=1.0)?;
    check::within("warning", config.warning, 3.0..=120.0)?;
    check::within("away_work", config.away_work, 0.0..=300.0)?;
    check::count("islands", config.islands.len(), 0..=11)?;
    check::names("islands", &Vec::from_iter(config.islands.iter().map(|it| it.name.as_str())))?;
    check_edicts(config)?;
    check::within("raid_growth", config.raid_growth, 0.0..=3.0)
}

fn check_edicts(config: &KingdomConfig) -> Checked {
    let mut names = Vec::new();
    for (index, goal) in config.goals.iter().enumerate() {
        check::count(format_args!("goals[{index}].edicts"), goal.edicts.len(), 0..=3)?;
        for (place, edict) in goal.edicts.iter().enumerate() {
            let table = format_args!("goals[{index}].edicts[{place}]");
            let field = format_args!("{table}.name");
            check::name(field, &edict.name)?;
            check::require(
                !names.contains(&&edict.name),
                field,
                "is taken; give each its own name",
            )?;
            check::within(format_args!("{table}.amount"), edict.amount, 1..=200)?;
            names.push(&edict.name);
        }
    }
    Ok(())
}

fn find_keep(kinds: &[Kind]) -> Result<usize, Fault> {
    let mut keeps = (0..kinds.len()).filter(|&index| kinds[index].role == Role::Keep);
    match (keeps.next(), keeps.next()) {
        (None, _) => {
            Err(check::fault("buildings", "has no keep; give one of them role = \"keep\""))
        }
        (Some(keep), None) => Ok(keep),
        (_, Some(second)) => Err(check::fault(
            format_args!("buildings[{second}].role"),
            "makes a second keep; a kingdom has one",
        )),
    }
}

impl<'a> Names<'a> {
    fn of(config: &'a KingdomConfig) -> Result<Self, Fault> {
        let names = Self {
            resources: config.resources.iter().map(|it| it.name.as_str()).collect(),
            buildings: config.buildings.iter().map(|it| it.name.as_str()).collect(),
            raiders: config.raiders.iter().map(|it| it.name.as_str()).collect(),
        };
        check::names("resources", &names.resources)?;
        check::names("buildings", &names.buildings)?;
        check::names("raiders", &names.raiders)?;
        check::names("goals", &config.goals.iter().map(|it| it.name.as_str()).collect::<Vec<_>>())?;
        Ok(names)
    }

    fn goods(&self, field: impl Display, amounts: &Map<String, u32>) -> Result<Goods, Fault> {
        let mut goods = Goods::NONE;
        for (name, &amount) in amounts {
            let field = format_args!("{field}.{name}");
            goods.0[check::find(field, name, "resource", &self.resources)?] = amount;
            check::within(field, amount, 0..=MOST)?;
        }
        Ok(goods)
    }

    fn kind(&self, at: &str, building: &Building) -> Result<Kind, Fault> {
        let Building { look, role, size, near, ref name, ref levels } = *building;
        check::within(format_args!("{at}.size"), size, 1..=if role == Role::Wall { 1 } else { 3 })?;
        check::count(format_args!("{at}.levels"), levels.len(), 1..=5)?;
        let tiers = each(levels, &format!("{at}.levels"), |at, level| self.tier(at, level))?;
        Ok(Kind { name: name.clone(), look, role, size: size as i32, near, tiers })
    }

    fn tier(&self, at: &str, level: &BuildingLevel) -> Result<Tier, Fault> {
        let BuildingLevel { keep_level, health, homes, seconds, damage, range, reload, .. } =
            *level;
        check::within(format_args!("{at}.keep_level"), keep_level, 1..=5)?;
        check::within(format_args!("{at}.health"), health, 1.0..=100_000.0)?;
        check::within(format_args!("{at}.homes"), homes, 0..=50)?;
        check::within(format_args!("{at}.seconds"), seconds, 0.2..=600.0)?;
        check::within(format_args!("{at}.damage"), damage, 0.0..=10_000.0)?;
        check::within(format_args!("{at}.range"), range, 1.0..=20.0)?;
        check::within(format_args!("{at}.reload"), reload, 0.1..=30.0)?;
        let cost = self.goods(format_args!("{at}.cost"), &level.cost)?;
        let takes = self.goods(format_args!("{at}.takes"), &level.takes)?;
        let makes = self.goods(format_args!("{at}.makes"), &level.makes)?;
        let is_used = takes == Goods::NONE || makes != Goods::NONE;
        check::require(is_used, format_args!("{at}.takes"), "is for nothing; add what it `makes`")?;
        Ok(Tier { cost, takes, makes, keep_level, health, homes, seconds, damage, range, reload })
    }

    fn loot(&self, at: &str, raider: &Raider) -> Result<Goods, Fault> {
        let is_free = !self.buildings.contains(&raider.name.as_str());
        check::require(
            is_free,
            format_args!("{at}.name"),
            "is a building's; give each its own name",
        )?;
        check::within(format_args!("{at}.health"), raider.health, 1.0..=100_000.0)?;
        check::within(format_args!("{at}.speed"), raider.speed, 0.1..=6.0)?;
        check::within(format_args!("{at}.damage"), raider.damage, 0.1..=10_000.0)?;
        check::within(format_args!("{at}.size"), raider.size, 0.5..=3.0)?;
        self.goods(format_args!("{at}.loot"), &raider.loot)
    }

    fn landing(&self, at: &str, raid: &Raid, land: &Land) -> Result<Landing, Fault> {
        check::within(format_args!("{at}.seconds"), raid.seconds, 3.0..=3600.0)?;
        let mut crew = Vec::new();
        for (name, &count) in &raid.raiders {
            let field = format_args!("{at}.raiders.{name}");
            let kind = check::find(field, name, "raider", &self.raiders)?;
            check::within(field, count, 0..=MOST_RAIDERS)?;
            // In the order of the kinds.
            (0..count).for_each(|_| crew.insert(crew.partition_point(|&it| it < kind), kind));
        }
        let fits = (1..=MOST_RAIDERS as usize).contains(&crew.len());
        let rule = format_args!("must have from 1 to {MOST_RAIDERS} raiders in all");
        check::require(fits, format_args!("{at}.raiders"), rule)?;
        let rule = "has no shore from which the keep can be reached; clear a way through the rocks or water";
        let shore =
            land.landing(raid.from).ok_or_else(|| check::fault(format_args!("{at}.from"), rule))?;
        Ok(Landing { seconds: raid.seconds, side: raid.from, shore, crew })
    }

    fn aim(&self, at: &str, goal: &Goal, kinds: &[Kind], has_raids: bool) -> Result<Aim, Fault> {
        let Goal { count, level, .. } = *goal;
        let rule = format_args!("must have at most {LONGEST_HINT} characters");
        check::require(
            goal.hint.chars().nth(LONGEST_HINT).is_none(),
            format_args!("{at}.hint"),
            rule,
        )?;
        check::within(format_args!("{at}.count"), count, 1..=MOST)?;
        match (&goal.build, &goal.make, goal.raids) {
            (Some(name), None, None) => {
                let kind =
                    check::find(format_args!("{at}.build"), name, "building", &self.buildings)?;
                check::within(
                    format_args!("{at}.level"),
                    level,
                    1..=kinds[kind].tiers.len() as u32,
                )?;
                Ok(Aim::Build { kind, level, count })
            }
            (None, Some(name), None) => {
                let field = format_args!("{at}.make");
                Ok(Aim::Make {
                    resource: check::find(field, name, "resource", &self.resources)?,
                    count,
                })
            }
            (None, None, Some(raids)) => {
                let field = format_args!("{at}.raids");
                check::require(has_raids, field, "can never be reached; add a [[raids]] entry")?;
                check::within(field, raids, 1..=100).map(|()| Aim::Raids(raids))
            }
            _ => Err(check::fault(at, "must have exactly one of `build`, `make` and `raids`")),
        }
    }
}
