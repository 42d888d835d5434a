//! The config: the arena, the hero, and what they fight with and for. Enemies are in `bestiary`.

use super::{Enemy, Wave};
use crate::art::{Blaster, Palette, Tree};
use crate::{Contests, HudColors, ModelSwap};
use crescent::prelude::*;
use serde::Deserialize;

table! {
    /// A whole shooter. It needs at least a weapon, an enemy and a wave.
    #[derive(Clone, Debug, PartialEq)]
    pub struct ShooterConfig {
        /// Shown on the title screen.
        title: String = "Shooter".into() => into,
        /// The colours of the land around the arena.
        palette: Palette = Palette::MEADOW,
        /// Verified scores, ghosts, challenges and the daily seed.
        contests: Contests = Contests::default(),
        /// The colours of the menus.
        hud: HudColors = HudColors::default(),
        /// Seconds within which the next enemy must fall to keep a combo going.
        combo_seconds: f32 = 3.0,
        /// Where the fight is.
        arena: Arena = Arena::default(),
        /// Who the player is.
        hero: Hero = Hero::default(),
        /// The hero's and the enemies' alike.
        weapons: Vec<Weapon> = Vec::new() => into,
        /// The kinds of enemy, bosses included.
        enemies: Vec<Enemy> = Vec::new() => into,
        /// What enemies drop.
        pickups: Vec<Pickup> = Vec::new() => into,
        /// Three of these are offered after each wave.
        upgrades: Vec<Upgrade> = Vec::new() => into,
        /// Clearing the last one wins the round.
        waves: Vec<Wave> = Vec::new() => into,
        /// Up to 7 more arenas. A win in each opens the next.
        arenas: Vec<Battle> = Vec::new() => into,
        /// Gains that the hero keeps from round to round, in the order that they are earned.
        unlocks: Vec<Unlock> = Vec::new() => into,
        /// A mood, such as "calm", or a whole piece. A `music` file among the `sounds` plays in its place.
        music: Option<Tune> = None => into,
        /// Another number gives the stock sounds other voices.
        sound_seed: u32 = 0,
        /// The shading and the ink. The glow of shots stays as it is.
        look: Option<Look> = None => into,
        /// From 0 to 9: the number that play counts down from after a pause.
        countdown: u32 = 0,
        /// A maker's models: `hero`, `tree`, a cover's look, or an enemy, weapon or pickup by its name.
        models: Map<String, ModelSwap> = Map::new() => into,
        /// A maker's sounds and `music`.
        sounds: Map<String, Asset> = Map::new() => into,
    }
}

table! {
    /// A walled floor. Places on it are metres from its middle, to the right and down the screen.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Arena {
        /// Shown where there are several; saves know it by this.
        name: String = "Arena".into() => into,
        /// Metres across and down.
        size: Vec2 = Vec2::splat(24.0),
        /// From 0 for sharp corners to 1 for a circle or a stadium.
        rounding: f32 = 0.5,
        /// The colour of its tiles. Shots stand out best on a dark one.
        floor: Color = Color::hex(0x464aa8),
        /// What grows around it.
        trees: Tree = Tree::Round,
        /// What stands in it.
        cover: Vec<Cover> = Vec::new() => into,
    }
}

table! {
    /// A later arena, and who comes to it.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Battle {
        /// Where the fight is.
        arena: Arena = Arena::default(),
        /// The colours of the land around it.
        palette: Palette = Palette::MEADOW,
        /// Clearing the last one wins the round.
        waves: Vec<Wave> = Vec::new() => into,
        /// From 0.5 to 10: multiplies every enemy's health.
        toughness: f32 = 1.0,
        /// In place of the game's.
        music: Option<Tune> = None => into,
    }
}

table! {
    /// An upgrade that every later round starts with.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Unlock {
        /// Shown when it is earned.
        name: String = String::new() => into,
        /// The enemies that must have fallen, over all rounds.
        defeated: u32 = 100,
        /// What it raises.
        effect: UpgradeEffect = UpgradeEffect::Damage,
        /// By how much, in the effect's unit.
        amount: u32 = 1,
    }
}

table! {
    /// Something that stops shots and walkers. An enemy of a radius over 1 m smashes it until the next wave.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Cover {
        /// What it is.
        look: CoverLook = CoverLook::Crate,
        /// Its middle.
        at: Vec2 = Vec2::ZERO,
        /// Metres across and down.
        size: Vec2 = Vec2::splat(1.6),
    }
}

/// What a piece of [`Cover`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CoverLook {
    /// A wooden box.
    Crate,
    /// Stone blocks.
    Wall,
    /// A round plinth with a crystal.
    Pillar,
}

table! {
    /// The player's fighter.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Hero {
        /// Of the suit.
        color: Color = Color::hex(0x2f9bff),
        /// Hearts.
        health: u32 = 5,
        /// Metres a second.
        speed: f32 = 6.0,
        /// The name of the weapon to start with. The default is the first.
        weapon: Option<String> = None => into,
        /// Metres covered by a dash, during which nothing hurts.
        dash_distance: f32 = 4.5,
        /// Seconds from one dash to the next.
        dash_rest: f32 = 1.3,
        /// Whether the hero fires at the nearest enemy while the player does not aim. Players can change it.
        auto_aim: bool = true,
    }
}

table! {
    /// A way to shoot. In an enemy's hands its shots cost that enemy's `damage`, and do not pierce.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Weapon {
        /// What other fields call it.
        name: String = String::new() => into,
        /// The gun that the hero holds.
        look: Blaster = Blaster::Pistol,
        /// Of its shots.
        color: Color = Color::hex(0x4de3ff),
        /// Volleys a second.
        rate: f32 = 5.0,
        /// Shots in a volley.
        count: u32 = 1,
        /// Degrees over which a volley fans out; 360 is a ring.
        spread: f32 = 0.0,
        /// Degrees by which each shot may stray.
        scatter: f32 = 0.0,
        /// The health that a shot takes from an enemy.
        damage: f32 = 10.0,
        /// Metres a second.
        speed: f32 = 22.0,
        /// Metres that a shot flies.
        range: f32 = 10.0,
        /// A shot's radius in metres.
        radius: f32 = 0.18,
        /// Enemies that a shot passes through.
        pierce: u32 = 0,
        /// Times that a shot bounces off walls and cover.
        bounces: u32 = 0,
        /// The radius in metres of the explosion where a shot ends.
        blast: f32 = 0.0,
        /// Degrees a second by which a shot turns toward its prey.
        homing: f32 = 0.0,
        /// Metres a second given to an enemy of radius 0.5 m. Larger ones move less.
        knockback: f32 = 3.0,
    }
}

table! {
    /// Something that a defeated enemy may leave.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Pickup {
        /// Shown when it is taken.
        name: String = String::new() => into,
        /// What it does.
        effect: PickupEffect = PickupEffect::Points,
        /// The default suits its effect.
        color: Option<Color> = None => into,
        /// The share of defeated enemies that leave it. An enemy leaves one pickup at most.
        chance: f32 = 0.05,
        /// Points, hearts, damage or seconds, as its effect says.
        amount: u32 = 1,
        /// The name of the weapon that [`PickupEffect::Weapon`] gives.
        weapon: Option<String> = None => into,
    }
}

/// What a [`Pickup`] does with its `amount`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PickupEffect {
    /// Adds points, times the combo's multiplier.
    Points,
    /// Gives back hearts.
    Heal,
    /// Nothing hurts for those seconds.
    Shield,
    /// Doubles the rate of fire for those seconds.
    Frenzy,
    /// Does that damage to every enemy, and clears their shots.
    Bomb,
    /// Gives the pickup's `weapon` for those seconds.
    Weapon,
}

table! {
    /// A gain that lasts for the rest of the round, whatever the weapon.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Upgrade {
        /// Its button's label.
        name: String = String::new() => into,
        /// Words under the button. The default says the effect and the amount, in English.
        description: Option<String> = None => into,
        /// What it raises.
        effect: UpgradeEffect = UpgradeEffect::Damage,
        /// By how much, in the effect's unit.
        amount: u32 = 1,
        /// Times that it can be chosen.
        limit: u32 = 3,
    }
}

/// What an [`Upgrade`] raises, and the unit of its `amount`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UpgradeEffect {
    /// Each shot's damage, in per cent.
    Damage,
    /// The rate of fire, in per cent.
    Rate,
    /// Shots in a volley. Each adds half a shot's damage to the whole.
    Count,
    /// Enemies that a shot passes through.
    Pierce,
    /// Bounces of a shot, each of which also lengthens its flight.
    Bounces,
    /// Degrees a second by which shots turn toward enemies.
    Homing,
    /// The hero's speed, in per cent.
    Speed,
    /// Hearts. All are filled too.
    Health,
    /// How quickly the dash comes back, in per cent.
    Dash,
    /// The damage done to each enemy that a dash passes through.
    Ram,
    /// Metres from which pickups are drawn in.
    Magnet,
}

impl ShooterConfig {
    /// The game as it is in one of its arenas, counted from 0.
    pub(super) fn in_arena(&self, arena: usize) -> Self {
        let Some(battle) = self.arenas.get(arena.wrapping_sub(1)).cloned() else {
            return self.clone();
        };
        let Battle { arena, palette, waves, toughness, music } = battle;
        let music = music.or_else(|| self.music.clone());
        let mut config = Self { arena, palette, waves, music, ..self.clone() };
        config.enemies.iter_mut().for_each(|enemy| enemy.health *= toughness);
        config
    }
}

/// Where each list holds a name. A checked config names nothing that is missing.
impl ShooterConfig {
    pub(super) fn weapon_named(&self, name: Option<&str>) -> usize {
        self.weapons.iter().position(|weapon| Some(&*weapon.name) == name).unwrap_or(0)
    }

    pub(super) fn enemy_named(&self, name: &str) -> usize {
        self.enemies.iter().position(|enemy| enemy.name == name).unwrap_or(0)
    }

    pub(super) fn weapon_names(&self) -> Vec<&str> {
        self.weapons.iter().map(|weapon| &*weapon.name).collect()
    }

    pub(super) fn enemy_names(&self) -> Vec<&str> {
        self.enemies.iter().map(|enemy| &*enemy.name).collect()
    }

    pub(super) fn pickup_names(&self) -> Vec<&str> {
        self.pickups.iter().map(|pickup| &*pickup.name).collect()
    }
}
