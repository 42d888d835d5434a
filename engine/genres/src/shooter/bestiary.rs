//! The config's enemies, and the waves that bring them.

use crate::art::Creature;
use crescent::prelude::*;
use serde::Deserialize;

table! {
    /// A kind of enemy. It moves in one way, and takes its attacks in turn.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Enemy {
        /// What other fields call it, and what a boss's bar says.
        name: String = String::new() => into,
        /// Its stock model.
        look: Creature = Creature::Slime,
        /// Of that model, and of what it bursts into.
        color: Color = Color::hex(0x6fdc4b),
        /// Metres.
        radius: f32 = 0.55,
        /// The damage that defeats it.
        health: f32 = 20.0,
        /// Hearts that its touch, shots and blasts cost.
        damage: u32 = 1,
        /// For defeating it, before the combo's multiplier.
        points: u32 = 10,
        /// Metres a second.
        speed: f32 = 2.5,
        /// How it gets about between attacks.
        movement: Movement = Movement::Chase,
        /// Metres that it keeps from the hero, for [`Movement::KeepAway`] and [`Movement::Orbit`].
        distance: f32 = 5.5,
        /// With none, only its touch hurts.
        attacks: Vec<Attack> = Vec::new() => into,
        /// What it splits into when it is defeated.
        splits: Option<Split> = None => into,
        /// Whether it has a health bar, and takes all other enemies with it when the last boss falls.
        boss: bool = false,
        /// How it changes as it weakens, in that order.
        phases: Vec<EnemyPhase> = Vec::new() => into,
    }
}

/// How an [`Enemy`] gets about. All go round cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Movement {
    /// Straight for the hero.
    Chase,
    /// For the hero, from side to side.
    Weave,
    /// To its `distance` and a clear shot, and back when the hero comes near.
    KeepAway,
    /// Round the hero at its `distance`.
    Orbit,
    /// Not at all.
    Still,
}

table! {
    /// One attack. The enemy stands and shows what is coming, attacks, and moves on.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Attack {
        /// What it does.
        kind: AttackKind = AttackKind::Charge,
        /// Metres within which the hero must be for it to begin.
        range: f32 = 6.5,
        /// Seconds for which it is shown first.
        warning: f32 = 0.8,
        /// Seconds until the next attack.
        rest: f32 = 2.0,
        /// Metres a second of a charge.
        speed: f32 = 13.0,
        /// The radius in metres that a leap or an explosion hurts within.
        blast: f32 = 2.2,
        /// The name of the weapon that it shoots.
        weapon: Option<String> = None => into,
        /// The name of the enemy that it summons.
        enemy: Option<String> = None => into,
        /// Volleys shot, or enemies summoned.
        count: u32 = 1,
        /// Degrees from each volley to the next, which makes spirals. With 0, each is aimed at the hero.
        turn: f32 = 0.0,
    }
}

/// What an [`Attack`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AttackKind {
    /// Rushes down a marked lane, and is dazed if it hits a wall.
    Charge,
    /// Fires its `weapon`.
    Shoot,
    /// Jumps over everything, on to a marked circle.
    Leap,
    /// Blows itself up, and other enemies with it. If it is defeated first, the blast spares the hero.
    Explode,
    /// Calls more enemies.
    Summon,
}

table! {
    /// What an [`Enemy`] leaves in its place.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Split {
        /// The name of their kind.
        enemy: String = String::new() => into,
        /// How many.
        count: u32 = 2,
    }
}

table! {
    /// How an [`Enemy`] fights once it has weakened.
    #[derive(Clone, Debug, PartialEq)]
    pub struct EnemyPhase {
        /// The share of its health under which this begins.
        below: f32 = 0.5,
        /// Metres a second. The default is the enemy's own.
        speed: Option<f32> = None => into,
        /// The default is the enemy's own.
        movement: Option<Movement> = None => into,
        /// In place of those before.
        attacks: Vec<Attack> = Vec::new() => into,
    }
}

table! {
    /// Enemies that must all be defeated before the next come.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Wave {
        /// Announces it, in place of its number.
        name: Option<String> = None => into,
        /// Who comes, and when.
        squads: Vec<Squad> = Vec::new() => into,
    }
}

table! {
    /// Enemies of one kind in a [`Wave`]. They come sooner to an empty arena, and wait while it is full.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Squad {
        /// The name of their kind.
        enemy: String = String::new() => into,
        /// How many.
        count: u32 = 1,
        /// Seconds into the wave at which the first comes.
        delay: f32 = 0.0,
        /// Seconds from one to the next.
        every: f32 = 1.0,
    }
}

impl Enemy {
    /// Phase 0 is how it starts.
    pub(super) fn attacks_in(&self, phase: usize) -> &[Attack] {
        self.phase(phase).map_or(&self.attacks, |phase| &phase.attacks)
    }

    pub(super) fn phase(&self, phase: usize) -> Option<&EnemyPhase> {
        self.phases.get(phase.checked_sub(1)?)
    }

    pub(super) fn smashes_cover(&self) -> bool {
        self.radius > super::field::GAP / 2.0
    }
}
