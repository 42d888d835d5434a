//! All that a race's config can say.

use crate::art::{CarBody, Palette};
use crate::{Contests, HudColors, ModelSwap};
use crescent::prelude::*;
use serde::Deserialize;

table! {
    /// A whole racing game. The default is three laps of an oval against three rivals.
    #[derive(Clone, Debug, PartialEq)]
    pub struct RaceConfig {
        /// Shown on the title screen.
        title: String = "Race".into() => into,
        /// From 1 to 20.
        laps: u32 = 3,
        /// The worst place that still wins.
        win_place: u32 = 1,
        /// Whether the player's car accelerates by itself, which leaves a thumb free to drift.
        auto_gas: bool = true,
        /// From 0 to 1: how much rivals ease off ahead of the player, and hurry behind.
        catch_up: f32 = 0.5,
        /// Starts at the back of the grid.
        player: Racer = Racer::default().name("You"),
        /// Up to seven, from the front of the grid.
        rivals: Vec<Racer> = stock_rivals() => into,
        /// From one to four. A win in each opens the next.
        classes: Vec<RaceClass> = vec![RaceClass::default()] => into,
        /// How every car drives.
        handling: Handling = Handling::default(),
        /// The road.
        track: Track = Track::default(),
        /// What lies around it.
        scenery: Scenery = Scenery::default(),
        /// The colours of the land.
        palette: Palette = Palette::MEADOW,
        /// Up to 11 more tracks. A win on each opens the next.
        cup: Vec<Venue> = Vec::new() => into,
        /// Up to 7 more cars for the player, which stars unlock.
        cars: Vec<PrizeCar> = Vec::new() => into,
        /// A mood, such as "calm", or a whole piece. A `music` file among the `sounds` plays in its place.
        music: Option<Tune> = None => into,
        /// Another number gives the stock sounds other voices.
        sound_seed: u32 = 0,
        /// The shading and the effects, in place of the genre's own.
        look: Option<Look> = None => into,
        /// From 0 to 9: the number that play counts down from after a pause.
        countdown: u32 = 0,
        /// Verified scores, ghosts, challenges and the daily seed.
        contests: Contests = Contests::default(),
        /// The colours of the HUD.
        hud: HudColors = HudColors::default(),
        /// A maker's models, by the name of a racer, a body or a prop.
        models: Map<String, ModelSwap> = Map::new(),
        /// A maker's sounds, by name.
        sounds: Map<String, Asset> = Map::new(),
    }
}

table! {
    /// A car and its driver.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Racer {
        /// Shown in the standings. No two may be the same.
        name: String = String::new() => into,
        /// Of the car, and of its dot on the map. The default is one of [`Palette::TEAMS`].
        color: Option<Color> = None => into,
        /// The shape of the car, which does not change how it drives.
        body: CarBody = CarBody::Coupe,
        /// Multiplies its top speed.
        pace: f32 = 1.0,
    }
}

table! {
    /// A later race of the cup.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Venue {
        /// The road.
        track: Track = Track::default(),
        /// What lies around it.
        scenery: Scenery = Scenery::default(),
        /// The colours of the land.
        palette: Palette = Palette::MEADOW,
        /// In place of the game's.
        laps: Option<u32> = None => into,
        /// In place of the game's.
        music: Option<Tune> = None => into,
    }
}

table! {
    /// A car that the player can earn. Its numbers multiply the game's [`Handling`], by 0.7 to 1.4.
    #[derive(Clone, Debug, PartialEq)]
    pub struct PrizeCar {
        /// Shown on the title screen.
        name: String = String::new() => into,
        /// How many unlock it. A race gives three for first place, two for second, and one for any other win.
        stars: u32 = 0,
        /// Its shape.
        body: CarBody = CarBody::Coupe,
        /// In place of the player's.
        color: Option<Color> = None => into,
        /// On a straight.
        top_speed: f32 = 1.0,
        /// From a standstill, or after a crash.
        acceleration: f32 = 1.0,
        /// In a bend.
        grip: f32 = 1.0,
    }
}

table! {
    /// A level of difficulty, with its own best times.
    #[derive(Clone, Debug, PartialEq)]
    pub struct RaceClass {
        /// Shown to the player; saves know it by this.
        name: String = "Open".into() => into,
        /// Multiplies every car's speed.
        pace: f32 = 1.0,
        /// Multiplies the rivals' speed as well.
        rival_pace: f32 = 0.9,
    }
}

table! {
    /// How the cars drive.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Handling {
        /// Metres per second.
        top_speed: f32 = 31.0,
        /// Metres per second squared.
        acceleration: f32 = 15.0,
        /// Metres per second squared in a turn, whose radius is then speed² / grip.
        grip: f32 = 27.0,
        /// How many times tighter a full drift turns.
        drift_turn: f32 = 1.7,
        /// Seconds of drifting for each of the three levels of boost.
        drift_charge: f32 = 0.55,
        /// Multiplies the top speed during a boost.
        boost: f32 = 1.3,
        /// Multiplies the top speed off the road, or along a barrier.
        off_road: f32 = 0.65,
        /// Whether following a car closely earns a boost.
        slipstream: bool = true,
    }
}

table! {
    /// A loop of road through control points.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Track {
        /// Shown in a cup; saves know a later track by this.
        name: String = "Circuit".into() => into,
        /// From 4 to 200, in the order driven. The start line is at the first.
        points: Vec<TrackPoint> = oval() => into,
        /// Metres from kerb to kerb.
        width: f32 = 15.0,
        /// Metres of slow ground between each kerb and its barrier.
        verge: f32 = 2.5,
        /// The most degrees by which bends lean of their own accord.
        banking: f32 = 8.0,
        /// Gates that must be passed in order, evenly spread between the start line and itself.
        checkpoints: u32 = 3,
        /// The colour of the road.
        road_color: Color = Color::hex(0x565b6e),
        /// The colour of every other kerbstone, the signs and the gantry.
        kerb_color: Color = Color::hex(0xee3f3a),
        /// The colour of every other length of barrier, and of the checkpoints.
        barrier_color: Color = Color::hex(0x2f7df0),
    }
}

table! {
    /// A place that the middle of the road passes through.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct TrackPoint {
        /// Metres to the right on the map.
        x: f32 = 0.0,
        /// Metres down the map.
        z: f32 = 0.0,
        /// Metres up.
        height: f32 = 0.0,
        /// Metres, in place of the track's.
        width: Option<f32> = None => into,
        /// Degrees of lean, to the right when positive, in place of the track's own banking.
        bank: Option<f32> = None => into,
        /// Puts a boost pad here, from −1 at the left edge to 1 at the right.
        pad: Option<f32> = None => into,
        /// Whether there are barriers from here to the next point. A bridge always has them.
        barriers: bool = true,
        /// Whether the road crosses water from here to the next point.
        bridge: bool = false,
    }
}

impl TrackPoint {
    /// A plain point at this place on the map.
    pub fn at(x: f32, z: f32) -> Self {
        Self { x, z, ..Self::default() }
    }

    pub(super) fn position(&self) -> Vec3 {
        vec3(self.x, self.height, self.z)
    }
}

table! {
    /// The land, the light and the crowd.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Scenery {
        /// At night, lamps light the road.
        time: TimeOfDay = TimeOfDay::Day,
        /// Whether snow falls.
        snow: bool = false,
        /// Metres by which the land rolls away from the road.
        hills: f32 = 14.0,
        /// What grows there. Name one twice for twice as much of it.
        plants: Vec<Plant> = vec![Plant::Tree, Plant::Fir, Plant::Bush, Plant::Rock] => into,
        /// Multiplies how thickly it grows.
        density: f32 = 1.0,
        /// Grandstands, from the start line on, where there is room.
        stands: u32 = 4,
        /// Hot-air balloons.
        balloons: u32 = 5,
        /// Another number gives other hills and woods.
        seed: u32 = 1,
    }
}

/// The light that a race is run in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TimeOfDay {
    /// Under the palette's sky.
    Day,
    /// Under a low sun.
    Sunset,
    /// Under stars and lamps.
    Night,
}

/// Something that is scattered over the land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Plant {
    /// A leafy tree.
    Tree,
    /// A fir.
    Fir,
    /// A palm.
    Palm,
    /// A cactus.
    Cactus,
    /// A bush.
    Bush,
    /// A boulder.
    Rock,
}

fn stock_rivals() -> Vec<Racer> {
    let rivals = [("Pip", CarBody::Kart), ("Moose", CarBody::Truck), ("Vega", CarBody::Formula)];
    rivals.map(|(name, body)| Racer::default().name(name).body(body)).into()
}

fn oval() -> Vec<TrackPoint> {
    let half = [(-50.0, 0.0), (-50.0, -60.0), (-35.0, -98.0), (0.0, -112.0), (35.0, -98.0)];
    let half = half.into_iter().chain([(50.0, -60.0)]);
    let other = half.clone().map(|(x, z): (f32, f32)| (-x, -z));
    half.chain(other).map(|(x, z)| TrackPoint::at(x, z)).collect()
}

impl RaceConfig {
    /// The game as it is on one of its tracks, counted from 0.
    pub(super) fn on_track(&self, track: usize) -> Self {
        let Some(venue) = self.cup.get(track.wrapping_sub(1)).cloned() else { return self.clone() };
        let Venue { track, scenery, palette, laps, music } = venue;
        let (laps, music) = (laps.unwrap_or(self.laps), music.or_else(|| self.music.clone()));
        Self { track, scenery, palette, laps, music, ..self.clone() }
    }

    /// A `[player]` table need not give one.
    pub(super) fn player_name(&self) -> &str {
        if self.player.name.is_empty() { "You" } else { &self.player.name }
    }
}
