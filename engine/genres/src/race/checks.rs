//! Refuses a config that cannot be raced.

use super::course::{Course, HEADROOM};
use super::{RaceConfig, Racer, Track, cars, scenery, sounds};
use crate::common::check::{self, Checked, fault, numbers, require, within};
use crate::common::{Models, Sounds};
use crescent::assets::Assets;
use crescent::math::Vec3Swizzles;

/// Metres once round.
const LENGTHS: [f32; 2] = [250.0, 4000.0];
/// Metres on the map between one point and the next.
const NEAREST_POINTS: f32 = 8.0;
/// Rise over run.
const STEEPEST: f32 = 0.3;

pub fn config(config: &RaceConfig, assets: &Assets) -> Checked {
    check::name("title", &config.title)?;
    within("countdown", config.countdown, 0..=9)?;
    check::count("rivals", config.rivals.len(), 0..=7)?;
    within("win_place", config.win_place, 1..=(config.rivals.len() as u32).max(1))?;
    within("catch_up", config.catch_up, 0.0..=1.0)?;

    let mut names: Vec<&str> = config.rivals.iter().map(|rival| rival.name.as_str()).collect();
    check::names("rivals", &names)?;
    let player = config.player_name();
    check::name("player.name", player)?;
    require(!names.contains(&player), "player.name", "is a rival's too; give each their own")?;
    within("player.pace", config.player.pace, 0.5..=1.5)?;
    for (index, Racer { pace, .. }) in config.rivals.iter().enumerate() {
        within(format_args!("rivals[{index}].pace"), *pace, 0.5..=1.5)?;
    }

    check::count("classes", config.classes.len(), 1..=4)?;
    check::names("classes", &Vec::from_iter(config.classes.iter().map(|it| it.name.as_str())))?;
    for (index, class) in config.classes.iter().enumerate() {
        within(format_args!("classes[{index}].pace"), class.pace, 0.5..=1.5)?;
        within(format_args!("classes[{index}].rival_pace"), class.rival_pace, 0.5..=1.5)?;
    }

    let handling = &config.handling;
    let fields = [
        ("top_speed", handling.top_speed, 10.0..=50.0),
        ("acceleration", handling.acceleration, 6.0..=40.0),
        ("grip", handling.grip, 10.0..=60.0),
        ("drift_turn", handling.drift_turn, 1.0..=2.5),
        ("drift_charge", handling.drift_charge, 0.2..=5.0),
        ("boost", handling.boost, 1.0..=1.8),
        ("off_road", handling.off_road, 0.3..=1.0),
    ];
    numbers("handling", &fields)?;
    venue(&config.track, &config.scenery, config.laps)?;
    cup(config)?;
    prize_cars(config)?;

    names.push(player);
    names.extend(config.cars.iter().map(|car| car.name.as_str()));
    Models::check(&config.models, &[&names[..], &cars::BODIES, &scenery::PROPS].concat(), assets)?;
    Sounds::check(&config.sounds, &sounds::NAMES, assets)
}

fn cup(config: &RaceConfig) -> Checked {
    check::count("cup", config.cup.len(), 0..=11)?;
    config.contests.allow("cup", config.cup.len())?;
    let mut names = vec![&config.track.name];
    for (index, later) in config.cup.iter().enumerate() {
        let table = format_args!("cup[{index}]");
        venue(&later.track, &later.scenery, later.laps.unwrap_or(config.laps))
            .map_err(|fault| check::inside(table, &[""], fault))?;
        let is_new = !names.contains(&&later.track.name);
        require(is_new, format_args!("{table}.track.name"), "is taken; give each its own name")?;
        names.push(&later.track.name);
    }
    Ok(())
}

fn prize_cars(config: &RaceConfig) -> Checked {
    check::count("cars", config.cars.len(), 0..=7)?;
    config.contests.allow("cars", config.cars.len())?;
    check::names("cars", &Vec::from_iter(config.cars.iter().map(|car| car.name.as_str())))?;
    let (mut least, most) = (0, 3 * config.classes.len() * (config.cup.len() + 1));
    for (index, car) in config.cars.iter().enumerate() {
        let fields = [
            ("stars", car.stars as f32, least as f32..=most as f32),
            ("top_speed", car.top_speed, 0.7..=1.4),
            ("acceleration", car.acceleration, 0.7..=1.4),
            ("grip", car.grip, 0.7..=1.4),
        ];
        numbers(&format!("cars[{index}]"), &fields)?;
        least = car.stars;
    }
    Ok(())
}

fn venue(road: &Track, land: &super::Scenery, laps: u32) -> Checked {
    within("laps", laps, 1..=20)?;
    check::name("track.name", &road.name)?;
    let fields = [
        ("hills", land.hills, 0.0..=40.0),
        ("density", land.density, 0.0..=3.0),
        ("stands", land.stands as f32, 0.0..=12.0),
        ("balloons", land.balloons as f32, 0.0..=20.0),
    ];
    numbers("scenery", &fields)?;
    let fields = [
        ("width", road.width, 8.0..=30.0),
        ("verge", road.verge, 0.0..=10.0),
        ("banking", road.banking, 0.0..=25.0),
        ("checkpoints", road.checkpoints as f32, 1.0..=12.0),
    ];
    numbers("track", &fields)?;
    check::count("scenery.plants", land.plants.len(), 0..=16)?;
    points(road)?;
    shape(road)
}

fn points(track: &Track) -> Checked {
    check::count("track.points", track.points.len(), 4..=200)?;
    for (index, point) in track.points.iter().enumerate() {
        for (field, value, low, high) in [
            ("x", Some(point.x), -1000.0, 1000.0),
            ("z", Some(point.z), -1000.0, 1000.0),
            ("height", Some(point.height), -100.0, 100.0),
            ("width", point.width, 8.0, 30.0),
            ("bank", point.bank, -25.0, 25.0),
            ("pad", point.pad, -1.0, 1.0),
        ] {
            let field = format_args!("track.points[{index}].{field}");
            value.map_or(Ok(()), |value| within(field, value, low..=high))?;
        }
    }
    for (index, point) in track.points.iter().enumerate() {
        let next = (index + 1) % track.points.len();
        require(
            (track.points[next].position() - point.position()).xz().length() >= NEAREST_POINTS,
            format_args!("track.points[{}]", index.max(next)),
            format_args!(
                "must be at least {} m from points[{}] on the map; the loop closes by itself",
                NEAREST_POINTS as u32,
                index.min(next)
            ),
        )?;
    }
    Ok(())
}

fn shape(track: &Track) -> Checked {
    let spline = Course::spline(track).map_err(|error| fault("track.points", error))?;
    let [length, shortest, longest] = [spline.length(), LENGTHS[0], LENGTHS[1]].map(|it| it as u32);
    require(
        (shortest..=longest).contains(&length),
        "track.points",
        format_args!("makes a lap of {length} m, and must make one from {shortest} to {longest} m"),
    )?;
    let course = Course::new(track, spline);
    let blame = |at: usize, what: &str, why: std::fmt::Arguments| {
        let station = &course.stations[at];
        let (x, z) = (station.position.x.round() as i32, station.position.z.round() as i32);
        let field = format_args!("track.points[{}]", station.nearest_point);
        Err(fault(field, format_args!("is where the track {what}, at x = {x}, z = {z}: {why}")))
    };
    for (at, station) in course.stations.iter().enumerate() {
        let grade = station.forward.y.abs() / station.forward.xz().length().max(0.01);
        if grade > STEEPEST {
            let most = (STEEPEST * 100.0).round() as u32;
            let why = format_args!("it may rise or fall {most} m in 100; even out the heights");
            return blame(at, "is too steep", why);
        }
        let least = (2.0 * station.half_width).max(station.reach + 2.0);
        if station.turn.abs() * least > 1.0 {
            let least = least.ceil() as u32;
            let why = format_args!(
                "it needs a radius of {least} m; spread the points out, or narrow the road"
            );
            return blame(at, "bends tighter than its width", why);
        }
    }
    for (at, other) in course.overlaps(2.0) {
        let (here, there) = (&course.stations[at], &course.stations[other]);
        // Each road's height, as it leans, where the other is.
        let middle = here.position.midpoint(there.position);
        if (here.height_beside(middle) - there.height_beside(middle)).abs() < HEADROOM {
            let (point, gap) = (there.nearest_point, HEADROOM as u32);
            let why = format_args!(
                "it meets the road near points[{point}]; move them apart, or lift one {gap} m clear \
                 of the other to make a bridge"
            );
            return blame(at, "crosses itself on one level", why);
        }
    }
    Ok(())
}
