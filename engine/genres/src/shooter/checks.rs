//! Refuses a config that cannot be played.

use super::field::{Field, GAP};
use super::{Attack, AttackKind, Enemy, PickupEffect, ShooterConfig, UpgradeEffect, Weapon, cues};
use crate::common::check::{self, Checked, count, find, numbers, require, within};
use crate::common::{Models, Sounds};
use crescent::assets::Assets;
use crescent::prelude::*;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// The most enemies that one may become by splitting.
const LARGEST_BROOD: u32 = 50;

pub fn check(config: &ShooterConfig, assets: &Assets) -> Checked {
    check::name("title", &config.title)?;
    within("combo_seconds", config.combo_seconds, 0.5..=30.0)?;
    count("weapons", config.weapons.len(), 1..=32)?;
    count("enemies", config.enemies.len(), 1..=32)?;
    count("pickups", config.pickups.len(), 0..=32)?;
    count("upgrades", config.upgrades.len(), 0..=32)?;
    count("waves", config.waves.len(), 1..=100)?;
    within("countdown", config.countdown, 0..=9)?;
    check::names("weapons", &config.weapon_names())?;
    check::names("enemies", &config.enemy_names())?;
    check::names("pickups", &config.pickup_names())?;
    arena(config)?;
    hero(config)?;
    for (index, each) in config.weapons.iter().enumerate() {
        weapon(&format!("weapons[{index}]"), each)?;
    }
    for (index, each) in config.enemies.iter().enumerate() {
        enemy(&format!("enemies[{index}]"), each, config)?;
    }
    offspring(config)?;
    pickups(config)?;
    upgrades(config)?;
    waves(config)?;
    later_arenas(config)?;
    unlocks(config)?;
    let stock = vec!["hero", "tree", "crate", "wall", "pillar"];
    let models = [stock, config.enemy_names(), config.weapon_names(), config.pickup_names()];
    Models::check(&config.models, &models.concat(), assets)?;
    Sounds::check(&config.sounds, &cues::ALL.map(|cue| cue.name), assets)
}

fn later_arenas(config: &ShooterConfig) -> Checked {
    count("arenas", config.arenas.len(), 0..=7)?;
    config.contests.allow("arenas", config.arenas.len())?;
    let mut names = vec![&config.arena.name];
    for (index, battle) in config.arenas.iter().enumerate() {
        let (table, there) = (format_args!("arenas[{index}]"), config.in_arena(index + 1));
        within(format_args!("{table}.toughness"), battle.toughness, 0.5..=10.0)?;
        count(format_args!("{table}.waves"), battle.waves.len(), 1..=100)?;
        let enemies = there.enemies.iter().enumerate();
        let mut enemies = enemies.map(|(index, each)| (format!("enemies[{index}]"), each));
        (arena(&there).and_then(|()| waves(&there)))
            .and_then(|()| enemies.try_for_each(|(table, each)| enemy(&table, each, &there)))
            .map_err(|fault| check::inside(table, &["arena", "waves"], fault))?;
        let is_new = !names.contains(&&battle.arena.name);
        require(is_new, format_args!("{table}.arena.name"), "is taken; give each its own name")?;
        names.push(&battle.arena.name);
    }
    Ok(())
}

fn unlocks(config: &ShooterConfig) -> Checked {
    count("unlocks", config.unlocks.len(), 0..=32)?;
    check::names("unlocks", &config.unlocks.iter().map(|it| &*it.name).collect::<Vec<_>>())?;
    let mut least = 1;
    for (index, unlock) in config.unlocks.iter().enumerate() {
        within(format_args!("unlocks[{index}].defeated"), unlock.defeated, least..=1_000_000)?;
        within(format_args!("unlocks[{index}].amount"), unlock.amount, 1..=most_of(unlock.effect))?;
        least = unlock.defeated;
    }
    Ok(())
}

fn most_of(effect: UpgradeEffect) -> u32 {
    use UpgradeEffect::*;
    match effect {
        Count | Pierce | Bounces | Health | Magnet => 10,
        Speed => 50,
        Damage | Rate | Dash | Homing => 300,
        Ram => 10_000,
    }
}

/// A name that `user` cannot do without.
fn needed(table: &str, key: &str, given: Option<&str>, user: &str, known: &[&str]) -> Checked {
    let field = format_args!("{table}.{key}");
    require(given.is_some(), field, format_args!("must be given for {user}"))?;
    find(field, given.unwrap_or_default(), key, known).map(drop)
}

fn sides(field: impl Display, size: Vec2, range: RangeInclusive<f32>) -> Checked {
    (0..2).try_for_each(|axis| within(format_args!("{field}[{axis}]"), size[axis], range.clone()))
}

/// Lanes between all cover keep every place in reach, with no search for a way.
fn arena(config: &ShooterConfig) -> Checked {
    let arena = &config.arena;
    check::name("arena.name", &arena.name)?;
    sides("arena.size", arena.size, 12.0..=60.0)?;
    within("arena.rounding", arena.rounding, 0.0..=1.0)?;
    count("arena.cover", arena.cover.len(), 0..=40)?;
    let field = Field::new(arena);
    for (index, (cover, solid)) in arena.cover.iter().zip(&field.solids).enumerate() {
        sides(format_args!("arena.cover[{index}].size"), cover.size, 0.8..=8.0)?;
        let at = format_args!("arena.cover[{index}].at");
        let corners = [Vec2::ONE, -Vec2::ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)];
        let inside = |way: &Vec2| field.outside(cover.at + *way * cover.size / 2.0).0 < 0.01 - GAP;
        let rule = "must be inside the arena, with 2 m to walk between it and the wall";
        require(cover.at.is_finite() && corners.iter().all(inside), at, rule)?;
        let rule = "must leave 1 m around the middle, where the hero starts";
        require(!solid.hitbox.overlaps(Circle::new(Vec2::ZERO, 1.0)), at, rule)?;
        let lane = Hitbox::rounded(solid.bounds.expand(GAP - 0.01), GAP);
        if let Some(near) = field.solids[..index].iter().position(|it| lane.overlaps(it.bounds)) {
            let rule = "which leaves the arena too crowded to move in; keep them 2 m apart";
            return Err(check::fault(at, format_args!("is too near cover[{near}], {rule}")));
        }
    }
    Ok(())
}

fn hero(config: &ShooterConfig) -> Checked {
    let hero = &config.hero;
    within("hero.health", hero.health, 1..=99)?;
    if let Some(name) = &hero.weapon {
        find("hero.weapon", name, "weapon", &config.weapon_names())?;
    }
    let fields = [
        ("speed", hero.speed, 1.0..=15.0),
        ("dash_distance", hero.dash_distance, 1.0..=8.0),
        ("dash_rest", hero.dash_rest, 0.3..=30.0),
    ];
    numbers("hero", &fields)
}

fn weapon(table: &str, weapon: &Weapon) -> Checked {
    let fields = [
        ("rate", weapon.rate, 0.2..=30.0),
        ("count", weapon.count as f32, 1.0..=48.0),
        ("spread", weapon.spread, 0.0..=360.0),
        ("scatter", weapon.scatter, 0.0..=45.0),
        ("damage", weapon.damage, 0.1..=10_000.0),
        ("speed", weapon.speed, 1.0..=80.0),
        ("range", weapon.range, 2.0..=60.0),
        ("radius", weapon.radius, 0.05..=1.0),
        ("pierce", weapon.pierce as f32, 0.0..=20.0),
        ("bounces", weapon.bounces as f32, 0.0..=10.0),
        ("blast", weapon.blast, 0.0..=8.0),
        ("homing", weapon.homing, 0.0..=720.0),
        ("knockback", weapon.knockback, 0.0..=20.0),
    ];
    numbers(table, &fields)
}

fn enemy(table: &str, enemy: &Enemy, config: &ShooterConfig) -> Checked {
    let fields = [
        ("radius", enemy.radius, 0.25..=3.0),
        ("health", enemy.health, 1.0..=100_000.0),
        ("damage", enemy.damage as f32, 0.0..=99.0),
        ("points", enemy.points as f32, 0.0..=100_000.0),
        ("speed", enemy.speed, 0.0..=15.0),
        ("distance", enemy.distance, 1.0..=20.0),
    ];
    numbers(table, &fields)?;
    let rule = "leaves the arena too crowded to move in; keep it to an eighth of the shorter side";
    let fits = enemy.radius * 8.0 <= config.arena.size.min_element();
    require(fits, format_args!("{table}.radius"), rule)?;
    if let Some(split) = &enemy.splits {
        find(format_args!("{table}.splits.enemy"), &split.enemy, "enemy", &config.enemy_names())?;
        within(format_args!("{table}.splits.count"), split.count, 1..=12)?;
    }
    attacks(table, &enemy.attacks, config)?;
    count(format_args!("{table}.phases"), enemy.phases.len(), 0..=8)?;
    let mut before = 1.0;
    for (index, phase) in enemy.phases.iter().enumerate() {
        let table = format!("{table}.phases[{index}]");
        let speed = phase.speed.unwrap_or(0.0);
        numbers(&table, &[("below", phase.below, 0.01..=0.99), ("speed", speed, 0.0..=15.0)])?;
        let rule = "must be less than that of the phase before";
        require(phase.below < before, format_args!("{table}.below"), rule)?;
        before = phase.below;
        attacks(&table, &phase.attacks, config)?;
    }
    Ok(())
}

fn attacks(owner: &str, attacks: &[Attack], config: &ShooterConfig) -> Checked {
    count(format_args!("{owner}.attacks"), attacks.len(), 0..=12)?;
    for (index, attack) in attacks.iter().enumerate() {
        let table = format!("{owner}.attacks[{index}]");
        let fields = [
            ("range", attack.range, 1.0..=60.0),
            ("warning", attack.warning, 0.2..=5.0),
            ("rest", attack.rest, 0.0..=60.0),
            ("speed", attack.speed, 3.0..=30.0),
            ("blast", attack.blast, 0.5..=8.0),
            ("count", attack.count as f32, 1.0..=60.0),
            ("turn", attack.turn, -180.0..=180.0),
        ];
        numbers(&table, &fields)?;
        let (weapon, enemy) = (attack.weapon.as_deref(), attack.enemy.as_deref());
        if attack.kind == AttackKind::Shoot || weapon.is_some() {
            needed(&table, "weapon", weapon, "an attack that shoots", &config.weapon_names())?;
        }
        if attack.kind == AttackKind::Summon || enemy.is_some() {
            needed(&table, "enemy", enemy, "an attack that summons", &config.enemy_names())?;
        }
        let uses = [(weapon, AttackKind::Shoot, "shoot"), (enemy, AttackKind::Summon, "summon")];
        for (name, kind, word) in uses {
            let rule = format_args!("must be \"{word}\" to use \"{}\"", name.unwrap_or_default());
            require(name.is_none() || attack.kind == kind, format_args!("{table}.kind"), rule)?;
        }
    }
    Ok(())
}

/// An enemy that leads back to its own kind would make a wave endless.
fn offspring(config: &ShooterConfig) -> Checked {
    let children = |kind: usize| {
        let enemy = &config.enemies[kind];
        let attacks = (0..=enemy.phases.len()).flat_map(|phase| enemy.attacks_in(phase));
        let summoned = attacks.filter_map(|attack| attack.enemy.as_ref());
        let names = enemy.splits.iter().map(|split| &split.enemy).chain(summoned);
        names.fold(0_u32, |set, name| set | 1 << config.enemy_named(name))
    };
    // A bit for each kind that can come of each kind.
    let mut heirs: Vec<u32> = (0..config.enemies.len()).map(children).collect();
    for through in 0..heirs.len() {
        let further = heirs[through];
        heirs.iter_mut().filter(|set| **set >> through & 1 == 1).for_each(|set| *set |= further);
    }
    for (kind, enemy) in config.enemies.iter().enumerate() {
        let leads_back = |name: &str| heirs[config.enemy_named(name)] >> kind & 1 == 1;
        let rule = format_args!("leads back to \"{}\", so the wave would never end", enemy.name);
        let splits = enemy.splits.as_ref().is_some_and(|split| leads_back(&split.enemy));
        require(!splits, format_args!("enemies[{kind}].splits.enemy"), rule)?;
        let field = format_args!("enemies[{kind}].name");
        require(!leads_back(&enemy.name), field, format_args!("summons an enemy that {rule}"))?;
    }
    for (kind, mut enemy) in config.enemies.iter().enumerate() {
        let mut brood = 1;
        while let Some(split) = &enemy.splits {
            brood *= split.count;
            let rule = format_args!("ends in more than {LARGEST_BROOD} enemies from one");
            require(brood <= LARGEST_BROOD, format_args!("enemies[{kind}].splits.count"), rule)?;
            enemy = &config.enemies[config.enemy_named(&split.enemy)];
        }
    }
    Ok(())
}

fn pickups(config: &ShooterConfig) -> Checked {
    let mut total = 0.0;
    for (index, pickup) in config.pickups.iter().enumerate() {
        let table = format!("pickups[{index}]");
        let amount = pickup.amount as f32;
        numbers(
            &table,
            &[("chance", pickup.chance, 0.0..=1.0), ("amount", amount, 1.0..=10_000.0)],
        )?;
        total += pickup.chance;
        let rule = "takes the pickups' chances past 1 in all; an enemy leaves only one";
        require(total < 1.001, format_args!("{table}.chance"), rule)?;
        let (arms, weapon) = (pickup.effect == PickupEffect::Weapon, pickup.weapon.as_deref());
        if arms || weapon.is_some() {
            needed(&table, "weapon", weapon, "this effect", &config.weapon_names())?;
            require(arms, format_args!("{table}.effect"), "must be \"weapon\" to give one")?;
        }
    }
    Ok(())
}

fn upgrades(config: &ShooterConfig) -> Checked {
    check::names("upgrades", &config.upgrades.iter().map(|it| &*it.name).collect::<Vec<_>>())?;
    for (index, upgrade) in config.upgrades.iter().enumerate() {
        let most = most_of(upgrade.effect);
        within(format_args!("upgrades[{index}].amount"), upgrade.amount, 1..=most)?;
        within(format_args!("upgrades[{index}].limit"), upgrade.limit, 1..=10)?;
        if let Some(words) = &upgrade.description {
            check::name(format_args!("upgrades[{index}].description"), words)?;
        }
    }
    Ok(())
}

fn waves(config: &ShooterConfig) -> Checked {
    let known = config.enemy_names();
    for (number, wave) in config.waves.iter().enumerate() {
        if let Some(name) = &wave.name {
            check::name(format_args!("waves[{number}].name"), name)?;
        }
        count(format_args!("waves[{number}].squads"), wave.squads.len(), 1..=16)?;
        for (index, squad) in wave.squads.iter().enumerate() {
            let table = format!("waves[{number}].squads[{index}]");
            find(format_args!("{table}.enemy"), &squad.enemy, "enemy", &known)?;
            let fields = [
                ("count", squad.count as f32, 1.0..=200.0),
                ("delay", squad.delay, 0.0..=600.0),
                ("every", squad.every, 0.0..=60.0),
            ];
            numbers(&table, &fields)?;
        }
    }
    Ok(())
}
