//! What a maker writes.

use crate::art::{BuildingLook, Palette, Tree};
use crate::{HudColors, ModelSwap};
use crescent::prelude::*;
use serde::Deserialize;

table! {
    /// A whole kingdom game. It needs a map, a resource, a keep and a goal.
    #[derive(Clone, Debug, PartialEq)]
    pub struct KingdomConfig {
        /// On the title screen.
        title: String = "Kingdom".into() => into,
        /// The colours of the land and its buildings.
        palette: Palette = Palette::MEADOW,
        /// The HUD's colours.
        hud: HudColors = HudColors::default(),
        /// Rows of tiles from north to south: `~` water, `.` open ground, `T` woods, `^` rocks, and one
        /// `K` for the keep's north-west tile.
        map: Vec<String> = Vec::new() => into,
        /// What grows in the woods.
        trees: Vec<Tree> = vec![Tree::Round, Tree::Fir] => into,
        /// Tiles a second that a worker walks.
        walk_speed: f32 = 1.8,
        /// The share of its cost that a building gives back when it is removed.
        refund: f32 = 1.0,
        /// The share of its health that a building regains each second between raids.
        mending: f32 = 0.02,
        /// Seconds for which a raid is announced.
        warning: f32 = 20.0,
        /// The last raid repeats, and gains this share of its raiders each time.
        raid_growth: f32 = 0.3,
        /// What is made and spent.
        resources: Vec<Resource> = Vec::new() => into,
        /// The keep, and what can be built.
        buildings: Vec<Building> = Vec::new() => into,
        /// The kinds of attacker.
        raiders: Vec<Raider> = Vec::new() => into,
        /// In order. With none, there is peace.
        raids: Vec<Raid> = Vec::new() => into,
        /// In order. The last one wins the game.
        goals: Vec<Goal> = Vec::new() => into,
        /// Up to 11 more islands. A win on each opens the next.
        islands: Vec<Island> = Vec::new() => into,
        /// Up to 300: the seconds of work that each hour away brings, for at most eight hours.
        away_work: f32 = 0.0,
        /// A mood, such as "calm", or a whole piece. A `music` file among the `sounds` plays in its place.
        music: Option<Tune> = None => into,
        /// Another number gives the stock sounds other voices.
        sound_seed: u32 = 0,
        /// The shading and the effects, in place of the genre's own.
        look: Option<Look> = None => into,
        /// A maker's models, by the name of a building or raider, or `worker`, `ship`, `tree` or `rock`.
        models: Map<String, ModelSwap> = Map::new(),
        /// A maker's sounds, by name.
        sounds: Map<String, Asset> = Map::new(),
    }
}

table! {
    /// A later island, where a new kingdom is built with the same buildings.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Island {
        /// Shown on landing; saves know it by this.
        name: String = String::new() => into,
        /// As the game's own.
        map: Vec<String> = Vec::new() => into,
        /// The colours of the land.
        palette: Palette = Palette::MEADOW,
        /// What grows in the woods.
        trees: Vec<Tree> = vec![Tree::Round, Tree::Fir] => into,
        /// In order. With none, there is peace.
        raids: Vec<Raid> = Vec::new() => into,
        /// In order. The last one wins the island.
        goals: Vec<Goal> = Vec::new() => into,
    }
}

table! {
    /// A law that lasts as long as the kingdom.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Edict {
        /// Its button's label; saves know it by this.
        name: String = String::new() => into,
        /// What it raises.
        effect: EdictEffect = EdictEffect::Work,
        /// From 1 to 200, in the effect's unit.
        amount: u32 = 25,
    }
}

/// What an [`Edict`] raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EdictEffect {
    /// How fast workers walk and work, in per cent.
    Work,
    /// The damage of arrows, in per cent.
    Arrows,
    /// The damage that buildings stand, in per cent.
    Masonry,
    /// The time between raids, in per cent.
    Peace,
    /// Workers.
    People,
}

table! {
    /// Something that is made and spent.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Resource {
        /// What players and other fields call it.
        name: String = String::new() => into,
        /// Its picture.
        icon: ResourceIcon = ResourceIcon::Crate,
        /// Of its picture, and of a worker's load.
        color: Color = Color::hex(0xffc928),
        /// How much a new kingdom has.
        start: u32 = 0,
    }
}

table! {
    /// A kind of building.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Building {
        /// What players and other fields call it.
        name: String = String::new() => into,
        /// Its model and icon.
        look: BuildingLook = BuildingLook::House,
        /// What it does besides what its levels say.
        role: Role = Role::Plain,
        /// Tiles along each side.
        size: u32 = 1,
        /// What it must stand beside.
        near: Option<Feature> = None => into,
        /// As built, and after each upgrade.
        levels: Vec<BuildingLevel> = vec![BuildingLevel::default()] => into,
    }
}

table! {
    /// What a building costs and does at one level. Amounts are by the resource's name.
    #[derive(Clone, Debug, PartialEq)]
    pub struct BuildingLevel {
        /// To build it, or to upgrade to it. Repairs are priced from the first level's.
        cost: Map<String, u32> = Map::new() => into,
        /// The level that the keep must have first.
        keep_level: u32 = 1,
        /// The damage that wrecks it.
        health: f32 = 60.0,
        /// How many workers live in it.
        homes: u32 = 0,
        /// What its worker fetches for each batch.
        takes: Map<String, u32> = Map::new() => into,
        /// What its worker delivers from each batch.
        makes: Map<String, u32> = Map::new() => into,
        /// Of work for each batch, besides the walking.
        seconds: f32 = 3.0,
        /// Of each arrow. With 0 it does not shoot.
        damage: f32 = 0.0,
        /// Tiles that its arrows reach.
        range: f32 = 4.0,
        /// Seconds between arrows.
        reload: f32 = 1.0,
    }
}

table! {
    /// A kind of attacker.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Raider {
        /// What raids call it.
        name: String = String::new() => into,
        /// The damage that fells it.
        health: f32 = 30.0,
        /// Tiles a second.
        speed: f32 = 0.9,
        /// Of each blow. It strikes once a second.
        damage: f32 = 5.0,
        /// Multiplies its height.
        size: f32 = 1.0,
        /// Of its shirt.
        color: Color = Color::hex(0xd9342b),
        /// What the kingdom gains when it falls.
        loot: Map<String, u32> = Map::new() => into,
    }
}

table! {
    /// One ship's attack.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Raid {
        /// From the start, or the end of the raid before, to its landing. A goal that waits for it brings it sooner.
        seconds: f32 = 90.0,
        /// The shore that it lands on.
        from: Side = Side::South,
        /// How many of each kind.
        raiders: Map<String, u32> = Map::new() => into,
    }
}

table! {
    /// One thing to achieve. Give it one of `build`, `make` and `raids`.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Goal {
        /// What it asks, as players read it.
        name: String = String::new() => into,
        /// A line that teaches how.
        hint: String = String::new() => into,
        /// A building, of which `count` must stand at `level` or above.
        build: Option<String> = None => into,
        /// A resource, of which workers must have delivered `count` since the start.
        make: Option<String> = None => into,
        /// How many raids must have been beaten since the start.
        raids: Option<u32> = None => into,
        /// For `build` and `make`.
        count: u32 = 1,
        /// For `build`.
        level: u32 = 1,
        /// What reaching it gives.
        reward: Map<String, u32> = Map::new() => into,
        /// Whether a button shows the next move toward it.
        guided: bool = true,
        /// Up to three, of which the player picks one on reaching it.
        edicts: Vec<Edict> = Vec::new() => into,
    }
}

/// What a [`Building`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Only what its levels say.
    Plain,
    /// It stands from the start and is a store. The game is lost when it falls.
    Keep,
    /// Workers fetch from and deliver to the nearest store.
    Store,
    /// Raiders go round it where they can, and workers pass through. Each tap builds another.
    Wall,
}

/// What a [`Building`] can need beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Feature {
    /// `T` on the map.
    Woods,
    /// `^` on the map.
    Rocks,
    /// `~` on the map, and all around it.
    Water,
}

/// An edge of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Side {
    /// The first row.
    North,
    /// The rows' ends.
    East,
    /// The last row.
    South,
    /// The rows' starts.
    West,
}

/// The picture of a [`Resource`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is its name")]
pub enum ResourceIcon {
    Crate,
    Wood,
    Stone,
    Wheat,
    Sack,
    Bread,
    Coin,
    Gem,
    Water,
    Fruit,
    Tools,
    Fire,
}

impl KingdomConfig {
    /// The game as it is on a later island.
    pub(super) fn on_island(self, island: &Island) -> Self {
        let Island { map, palette, trees, raids, goals, .. } = island.clone();
        Self { map, palette, trees, raids, goals, ..self }
    }
}

impl Feature {
    pub(super) fn name(self) -> &'static str {
        ["woods", "rocks", "water"][self as usize]
    }
}

impl Side {
    pub(super) fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// One tile out to sea.
    pub(super) fn outward(self) -> math::IVec2 {
        super::land::BESIDE[self as usize]
    }
}
