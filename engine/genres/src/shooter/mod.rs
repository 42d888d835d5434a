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
mod career;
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
mod offers;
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
use career::{Outset, Record};
use controls::Hands;
use crescent::assets::Assets;
use crescent::prelude::*;
use field::Field;
use fighter::Fighter;
use foes::Foe;
use look::Look;
use loot::Loot;
use shots::Shot;
use std::rc::Rc;
use waves::{Schedule, Stage};

/// The game. [`Rules`](crate::Rules) read and change it through its methods.
pub struct Shooter {
    /// As it was given, and as it is in the arena that is built.
    whole_config: ShooterConfig,
    config: Rc<ShooterConfig>,
    built_arena: usize,
    menus: Menus,
    sounds: Sounds,
    record: Record,
    look: Look,
    field: Field,
    hands: Hands,
    hero: Fighter,
    arena_names: Vec<String>,
    /// On the title screen.
    chosen_arena: usize,
    outset: Outset,
    aims_itself: bool,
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
    /// Those of them that the save has.
    counted: u32,
    has_unlocked: bool,
    combo: u32,
    combo_left: f32,
    best_combo: u32,
    has_revived: bool,
    /// The place on the floor that the camera faces.
    focus: Vec2,
    /// Metres by which the view's shorter side has widened.
    widening: f32,
}

impl Genre for Shooter {
    type Config = ShooterConfig;
    type Event = ShooterEvent;

    fn check(config: &ShooterConfig, assets: &Assets) -> Checked {
        checks::check(config, assets)
    }

    fn start(cx: &mut Context, config: ShooterConfig) -> Result<Self> {
        let theme = Theme::default().panel(Color::hex(0x2e2a6b)).secondary(Color::hex(0x5a62f0));
        let mut menus = Menus::new(cx, &config.title, config.hud.over(theme));
        menus.count_in_from(config.countdown);
        let run = menus.hold_contests::<Outset>(cx, config.contests).map(|asked| {
            match menus.is_daily() {
                true => Outset {
                    arena: cx.random().range(0..config.arenas.len() + 1),
                    unlocks: 0,
                    ..asked
                },
                false => Outset { arena: asked.arena.min(config.arenas.len()), ..asked },
            }
        });
        let later = config.arenas.iter().map(|battle| &battle.arena);
        let arena_names =
            [&config.arena].into_iter().chain(later).map(|it| it.name.clone()).collect();
        let (built_arena, whole_config) = (run.unwrap_or_default().arena, config);
        let config = whole_config.in_arena(built_arena);
        let mut game = Self {
            menus,
            sounds: Sounds::new(cx, &config.sounds, &config.music, config.sound_seed),
            record: Record::load(cx),
            look: Look::new(cx, &config),
            field: Field::new(&config.arena),
            hands: Hands::new(cx),
            hero: Fighter::default(),
            arena_names,
            chosen_arena: 0,
            outset: Outset::default(),
            aims_itself: false,
            ghost: None,
            round: Round::default(),
            events: Vec::new(),
            config: Rc::new(config),
            whole_config,
            built_arena,
        };
        match run {
            Some(outset) => game.begin_round(cx, outset),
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
        if let Some(arena) = cx.input().number("arena").filter(|_| self.phase() == Phase::Title) {
            let arena = (arena as usize).min(self.open_arenas() - 1);
            if arena != self.chosen_arena {
                self.show_title_in(cx, arena);
            }
        }
        match self.menus.step(cx) {
            Some(Choice::Play) => self.ask_for_round(cx, self.chosen_arena, false),
            Some(Choice::Daily) => self.ask_for_round(cx, 0, true),
            Some(Choice::Restart) => {
                let (now, then) = (self.outset_for(self.outset.arena), self.outset);
                let is_same = now.aims_itself == then.aims_itself && now.unlocks <= then.unlocks;
                if !(is_same && self.menus.ask_again(cx)) {
                    self.ask_for_round(cx, then.arena, self.menus.is_daily());
                }
            }
            Some(Choice::Next) if self.has_next_arena() => {
                self.ask_for_round(cx, self.outset.arena + 1, false);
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
        self.keep_progress(cx);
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
        self.keep_progress(cx);
        cx.clear_level();
        self.round = Round::default();
        self.look.furnish(cx, &self.config, &mut self.field);
        self.hero = Fighter::new(cx, &self.config, &mut self.look);
    }

    fn show_title(&mut self, cx: &mut Context) {
        self.show_title_in(cx, self.open_arenas() - 1);
    }

    fn show_title_in(&mut self, cx: &mut Context, arena: usize) {
        if std::mem::replace(&mut self.built_arena, arena) != arena {
            let config = self.whole_config.in_arena(arena);
            self.look.free(cx);
            self.sounds = Sounds::new(cx, &config.sounds, &config.music, config.sound_seed);
            self.look = Look::new(cx, &config);
            self.field = Field::new(&config.arena);
            self.config = Rc::new(config);
        }
        self.reset(cx);
        self.menus.leave(cx);
        self.choose_arena(arena);
        self.line_up(cx);
        self.follow(cx, true);
    }

    fn ask_for_round(&mut self, cx: &mut Context, arena: usize, is_daily: bool) {
        let outset = self.outset_for(arena);
        if !self.menus.ask_for_run(cx, &outset, is_daily) {
            self.begin_round(cx, outset);
        }
    }

    fn has_next_arena(&self) -> bool {
        self.outset.arena + 1 < self.open_arenas()
    }

    fn begin_round(&mut self, cx: &mut Context, outset: Outset) {
        (self.outset, self.aims_itself) = (outset, outset.aims_itself);
        self.reset(cx);
        self.choose_arena(outset.arena);
        for unlock in self.config.unlocks.iter().take(outset.unlocks) {
            self.hero.gain(unlock.effect, unlock.amount);
        }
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
        self.keep_result(cx, won);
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
            next: if won && self.has_next_arena() {
                Some("Next arena")
            } else {
                goes_on.then_some("Keep going")
            },
            second_chance: (self.hero.health == 0 && !self.round.has_revived).then_some("Revive"),
            delay: 1.4,
            ..Ending::default()
        };
        self.menus.finish(cx, ending);
        self.events.push(ShooterEvent::Ended { won, score });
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
            ("arena", self.chosen_arena as u32 + 1),
            ("unlocks", self.earned_unlocks() as u32),
        ];
        numbers.into_iter().for_each(|(name, value)| cx.report(name, value));
        cx.report("enemy_health", foes.iter().fold(0.0, |sum, foe| sum + foe.health.max(0.0)));
        cx.report("choosing", matches!(round.schedule.stage, Stage::Choosing));
        cx.report("x", hero.at.x);
        cx.report("y", hero.at.y);
    }
}
