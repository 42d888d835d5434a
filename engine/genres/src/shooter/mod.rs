//! A twin-stick arena: waves of enemies, pickups, upgrades between the waves, and bosses.
//!
//! Places are `Vec2`s in metres from the arena's middle, to the right and down the screen: the
//! scene's X and Z.
//!
//! ```
//! use crescent::prelude::*;
//! use crescent_genres::Rules;
//! use crescent_genres::shooter::*;
//!
//! /// Each cleared wave gives a heart back.
//! #[derive(Default)]
//! struct Merciful;
//!
//! impl Rules for Merciful {
//!     type Genre = Shooter;
//!
//!     fn config(_cx: &mut Context) -> Result<ShooterConfig> {
//!         let wave = |count| Wave::default().squads([Squad::default().enemy("slime").count(count)]);
//!         Ok(ShooterConfig::default()
//!             .weapons([Weapon::default().name("fan").count(3).spread(20.0)])
//!             .enemies([Enemy::default().name("slime").movement(Movement::Weave)])
//!             .waves([wave(5), wave(20)]))
//!     }
//!
//!     fn on_event(&mut self, _cx: &mut Context, game: &mut Shooter, event: ShooterEvent) {
//!         if let ShooterEvent::WaveCleared { .. } = event {
//!             game.heal(1);
//!         }
//!     }
//! }
//! ```

mod attacks;
mod bestiary;
mod checks;
mod config;
mod controls;
mod cues;
mod damage;
mod field;
mod fighter;
mod foes;
mod hooks;
mod hud;
mod look;
mod loot;
mod markers;
mod scenery;
mod shots;
mod view;
mod waves;

pub use bestiary::*;
pub use config::*;
pub use hooks::{ShooterEvent, Sighting};

use crate::common::check::Checked;
use crate::common::{Choice, Ending, Menus, Progress, Sounds};
use crate::{Genre, Phase};
use controls::Hands;
use crescent::assets::Assets;
use crescent::prelude::*;
use field::Field;
use fighter::Fighter;
use foes::Foe;
use look::Look;
use loot::Loot;
use serde::{Deserialize, Serialize};
use shots::Shot;
use std::rc::Rc;
use waves::{Schedule, Stage};

/// The game. [`Rules`](crate::Rules) read and change it through its methods.
pub struct Shooter {
    config: Rc<ShooterConfig>,
    menus: Menus,
    sounds: Sounds,
    record: Record,
    look: Look,
    field: Field,
    hands: Hands,
    hero: Fighter,
    /// A run cannot follow the save, which its replay lacks.
    aims_itself: bool,
    began_aiming: bool,
    /// Where the ghost stands, and what it has scored.
    ghost: Option<(Vec2, u32)>,
    round: Round,
    events: Vec<ShooterEvent>,
}

/// All that starts afresh with a round, but for the hero.
#[derive(Default)]
struct Round {
    schedule: Schedule,
    foes: Vec<Foe>,
    /// How many there have been, which numbers the next.
    arrivals: u32,
    shots: Vec<Shot>,
    loot: Vec<Loot>,
    score: u32,
    defeated: u32,
    combo: u32,
    combo_left: f32,
    best_combo: u32,
    has_revived: bool,
    /// The place on the floor that the camera faces.
    focus: Vec2,
    /// How far the view has shifted for a boss, and in Z how far it has widened.
    lean: Vec3,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Record {
    best_score: u32,
    furthest_wave: u32,
    /// The player's own choice, over the config's.
    auto_aim: Option<bool>,
}

impl Progress for Record {
    const SLOT: &'static str = "shooter";

    fn merge(&mut self, other: Self) {
        self.best_score = self.best_score.max(other.best_score);
        self.furthest_wave = self.furthest_wave.max(other.furthest_wave);
        self.auto_aim = self.auto_aim.or(other.auto_aim);
    }
}

impl Genre for Shooter {
    type Config = ShooterConfig;
    type Event = ShooterEvent;

    fn check(config: &ShooterConfig, assets: &Assets) -> Checked {
        checks::check(config, assets)
    }

    fn start(cx: &mut Context, config: ShooterConfig) -> Result<Self> {
        let theme = Theme::default().panel(Color::hex(0x2e2a6b)).secondary(Color::hex(0x5a62f0));
        let mut game = Self {
            menus: Menus::new(cx, &config.title, config.hud.over(theme)),
            sounds: Sounds::new(cx, &config.sounds),
            record: Record::load(cx),
            look: Look::new(cx, &config),
            field: Field::new(&config.arena),
            hands: Hands::new(cx),
            hero: Fighter::default(),
            aims_itself: false,
            began_aiming: false,
            ghost: None,
            round: Round::default(),
            events: Vec::new(),
            config: Rc::new(config),
        };
        match game.menus.hold_contests::<bool>(cx, game.config.contests) {
            Some(aims_itself) => game.begin_round(cx, aims_itself),
            None => game.show_title(cx),
        }
        game.report(cx);
        Ok(game)
    }

    fn step(&mut self, cx: &mut Context) {
        self.record.sync(cx);
        if let Some(on) = cx.input().number("auto-aim").filter(|_| self.phase() == Phase::Paused) {
            self.aims_itself = on != 0.0;
            self.record.auto_aim = Some(on != 0.0);
            self.record.save(cx);
        }
        match self.menus.step(cx) {
            Some(choice @ (Choice::Play | Choice::Daily | Choice::Restart)) => {
                let aims_itself = self.record.auto_aim.unwrap_or(self.config.hero.auto_aim);
                let is_same = choice == Choice::Restart && aims_itself == self.began_aiming;
                let is_daily =
                    choice == Choice::Daily || choice == Choice::Restart && self.menus.is_daily();
                if !(is_same && self.menus.ask_again(cx)
                    || self.menus.ask_for_run(cx, &aims_itself, is_daily))
                {
                    self.begin_round(cx, aims_itself);
                }
            }
            Some(Choice::Next) => {
                self.menus.begin(cx);
                self.offer_upgrades(cx);
            }
            Some(Choice::SecondChance) => self.revive_hero(cx),
            Some(Choice::Quit) => self.show_title(cx),
            None => {}
        }
        let orders = self.hands.read(cx, self.hero.at);
        match self.phase() {
            Phase::Title => self.parade(cx),
            Phase::Paused => {}
            _ => self.play(cx, orders),
        }
        self.follow(cx, false);
        self.report(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        if matches!(self.phase(), Phase::Playing | Phase::Paused) {
            self.draw_markers(frame);
        }
        self.draw_hud(frame);
    }

    fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        self.keep_record(cx);
        self.menus.shell_changed(cx, change);
    }

    fn menu_phase(&self) -> Phase {
        self.menus.phase()
    }

    fn events(&mut self) -> &mut Vec<ShooterEvent> {
        &mut self.events
    }
}

impl Shooter {
    fn reset(&mut self, cx: &mut Context) {
        self.keep_record(cx);
        cx.clear_level();
        self.round = Round::default();
        self.look.furnish(cx, &self.config, &mut self.field);
        self.hero = Fighter::new(cx, &self.config, &mut self.look);
    }

    fn show_title(&mut self, cx: &mut Context) {
        self.reset(cx);
        self.menus.leave(cx);
        self.line_up(cx);
        self.follow(cx, true);
    }

    fn begin_round(&mut self, cx: &mut Context, aims_itself: bool) {
        (self.aims_itself, self.began_aiming) = (aims_itself, aims_itself);
        self.reset(cx);
        self.menus.begin(cx);
        self.events.push(ShooterEvent::Started);
        self.next_wave(cx);
        self.follow(cx, true);
    }

    /// The world goes on behind the result screen, where nothing counts.
    fn play(&mut self, cx: &mut Context, orders: controls::Orders) {
        let fights =
            self.menus.is_playing() && !matches!(self.round.schedule.stage, Stage::Choosing);
        self.step_hero(cx, if fights { orders } else { Default::default() });
        if cx.dt() > 0.0 {
            self.step_foes(cx);
            self.step_shots(cx);
            self.reap(cx);
            self.step_loot(cx);
        }
        if self.menus.is_playing() {
            if fights {
                let seen =
                    self.menus.trace(cx, [self.hero.at.x, self.hero.at.y, self.round.score as f32]);
                self.ghost = seen.map(|[x, y, score]| (vec2(x, y), score as u32));
            }
            self.step_waves(cx);
        }
    }

    fn finish(&mut self, cx: &mut Context, won: bool) {
        if !self.menus.is_playing() {
            return;
        }
        self.keep_record(cx);
        self.sounds.play(cx, if won { cues::WIN } else { cues::LOSE });
        if won {
            cx.effects().burst(Particles::confetti().scaled(1.6), field::lift(self.hero.at, 1.0));
        }
        let (score, waves) = (self.round.score, &self.round.schedule);
        let goes_on = won && matches!(waves.stage, Stage::Cleared);
        let ending = Ending {
            won,
            heading: if won { "Victory!" } else { "Defeated" }.into(),
            score: Some(score.into()),
            next: goes_on.then_some("Keep going"),
            second_chance: (self.hero.health == 0 && !self.round.has_revived).then_some("Revive"),
            delay: 1.4,
            ..Ending::default()
        };
        self.menus.finish(cx, ending);
        self.events.push(ShooterEvent::Ended { won, score });
    }

    fn keep_record(&mut self, cx: &mut Context) {
        let (best_score, furthest_wave) = (self.round.score, self.wave());
        if best_score > self.record.best_score || furthest_wave > self.record.furthest_wave {
            self.record.merge(Record { best_score, furthest_wave, auto_aim: None });
            self.record.save(cx);
        }
    }

    fn aims_itself(&self) -> bool {
        self.aims_itself
    }

    fn report(&self, cx: &mut Context) {
        let Self { round, hero, record, .. } = self;
        let foes = if self.phase() == Phase::Title { &[] } else { &round.foes[..] };
        let numbers = [
            ("score", round.score),
            ("wave", self.wave()),
            ("health", hero.health),
            ("combo", round.combo),
            ("defeated", round.defeated),
            ("enemies", foes.len() as u32),
            ("upgrades", hero.taken.iter().sum()),
            ("best_score", record.best_score),
            ("furthest_wave", record.furthest_wave),
        ];
        numbers.into_iter().for_each(|(name, value)| cx.report(name, value));
        cx.report("enemy_health", foes.iter().fold(0.0, |sum, foe| sum + foe.health.max(0.0)));
        cx.report("choosing", matches!(round.schedule.stage, Stage::Choosing));
        cx.report("x", hero.at.x);
        cx.report("y", hero.at.y);
    }
}
