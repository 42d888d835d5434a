//! Match-three: cascades, special pieces, blockers and goals, on a map of levels. It is all 2D.
//!
//! ```
//! use crescent::prelude::*;
//! use crescent_genres::puzzle::{Goal, LevelConfig, Puzzle, PuzzleConfig, PuzzleEvent};
//! use crescent_genres::Rules;
//!
//! #[derive(Default)]
//! struct BigMatchesAreFree;
//!
//! impl Rules for BigMatchesAreFree {
//!     type Genre = Puzzle;
//!
//!     fn config(_: &mut Context) -> Result<PuzzleConfig> {
//!         let hearts = Goal::default().collect("heart".to_owned()).count(30);
//!         let level = LevelConfig::default().moves(12).goals(vec![hearts]);
//!         Ok(PuzzleConfig::default().title("Heart Hunt").levels(vec![level]))
//!     }
//!
//!     fn on_event(&mut self, _: &mut Context, game: &mut Puzzle, event: PuzzleEvent) {
//!         if let PuzzleEvent::Matched { count: 4.., .. } = event {
//!             game.set_moves(game.moves() + 1);
//!         }
//!     }
//! }
//! ```

mod blasts;
mod board;
mod boosters;
mod checks;
mod config;
mod deal;
mod feedback;
mod hand;
mod hints;
mod hooks;
mod hud;
mod layout;
mod level;
mod look;
mod map;
mod matches;
mod report;
mod round;
mod save;
mod trial;

pub use config::{
    BlockerConfig, BlockerKind, Booster, BoosterEffect, Goal, LevelConfig, Look, PieceConfig,
    PieceShape, Points, PuzzleConfig, Scenery,
};
pub use hooks::{PuzzleEvent, Special};
pub use trial::Trial;

use crate::common::check::Checked;
use crate::common::{Choice, Ending, Menus, Progress, Sounds};
use crate::{Genre, Phase};
use boosters::{Belt, MORE_MOVES};
use crescent::assets::Assets;
use crescent::prelude::*;
use hand::Hand;
use layout::Layout;
use level::Level;
use look::{Art, Effects};
use map::LevelMap;
use round::{Beat, Outcome, Round};
use save::{Best, Save};

/// How much faster the flourish runs for a player who taps through it.
const HASTE: f32 = 4.0;

/// A match-three game. Its methods are for a maker's [`Rules`](crate::Rules).
pub struct Puzzle {
    config: PuzzleConfig,
    levels: Vec<Level>,
    menus: Menus,
    sounds: Sounds,
    art: Art,
    save: Save,
    /// For each level, from the save.
    bests: Vec<Best>,
    /// It shows in place of the title screen.
    map: Option<LevelMap>,
    /// The level of the round.
    level: usize,
    round: Round,
    hand: Hand,
    belt: Belt,
    effects: Effects,
    /// A swap of the player's is playing out.
    is_moving: bool,
    /// What the ghost had scored by this time.
    ghost_score: Option<u32>,
    events: Vec<PuzzleEvent>,
}

impl Genre for Puzzle {
    type Config = PuzzleConfig;
    type Event = PuzzleEvent;

    fn check(config: &PuzzleConfig, assets: &Assets) -> Checked {
        config.check(assets)
    }

    fn start(cx: &mut Context, config: PuzzleConfig) -> Result<Self> {
        let levels = (0..config.levels.len()).map(|index| Level::read(&config, index));
        let levels: Vec<_> = levels.collect::<Result<_, _>>().map_err(|it| Error::new(it.rule))?;
        cx.stage().set_background(config.look.sky);
        Hand::bind(cx);
        let theme = Theme::default().panel(config.look.board.lerp(config.look.sky, 0.4));
        let theme = config.hud.over(theme.secondary(Color::hex(0x8a5cf6)));
        let save = Save::load(cx);
        let mut puzzle = Self {
            menus: Menus::new(cx, &config.title, theme),
            sounds: Sounds::new(cx, &config.sounds, &config.music, config.sound_seed),
            art: Art::new(&config, theme, cx.assets()),
            bests: save.bests(&config.levels),
            save,
            map: None,
            level: 0,
            round: Round::new(&levels[0], config.points, Random::new(0), 0.0),
            hand: Hand::default(),
            belt: Belt::default(),
            effects: Effects::new(),
            is_moving: false,
            ghost_score: None,
            events: Vec::new(),
            levels,
            config,
        };
        let count = puzzle.levels.len();
        match puzzle.menus.hold_contests::<usize>(cx, puzzle.config.contests) {
            Some(_) if puzzle.menus.is_daily() => {
                let level = cx.random().range(0..count);
                puzzle.deal(cx, level);
            }
            Some(level) => puzzle.deal(cx, level.min(count - 1)),
            None => puzzle.show_board_of(puzzle.furthest_level()),
        }
        puzzle.report(cx);
        Ok(puzzle)
    }

    fn step(&mut self, cx: &mut Context) {
        if self.save.sync(cx) {
            self.bests = self.save.bests(&self.config.levels);
        }
        match self.menus.step(cx) {
            Some(Choice::Play) => self.choose(cx),
            Some(Choice::Daily) => _ = self.menus.ask_for_run(cx, &0, true),
            Some(Choice::Restart) if self.menus.ask_again(cx) => {}
            Some(Choice::Restart) => self.begin(cx, self.level),
            Some(Choice::Next) => self.open_map(cx, self.level + 1),
            Some(Choice::SecondChance) => self.round.add_spare_moves(),
            Some(Choice::Quit) if !self.is_open(self.level) => {
                self.level = self.furthest_level();
                self.open_map(cx, self.level);
            }
            Some(Choice::Quit) => self.open_map(cx, self.level),
            None if self.offers_moves() && cx.input().pressed(MORE_MOVES) => self.take_offer(cx),
            None if self.map.is_some() => self.step_map(cx),
            None if self.menus.is_playing() => self.play(cx),
            None => {}
        }
        self.effects.step(self.round.time(cx.precise_time()), self.round.score);
        self.report(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        if frame.screen().safe_area.size().min_element() < 1.0 {
            return;
        }
        let (time, is_calm) = (self.round.time(frame.precise_time()), frame.reduced_motion());
        let drift = if is_calm { 0.0 } else { time };
        self.art.backdrop(&mut frame.canvas(), drift);
        match &self.map {
            Some(map) => self.draw_map(frame, map, drift),
            None if self.phase() == Phase::Title => self.draw_title(frame, drift),
            None => self.draw_round(frame, time),
        }
    }

    fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        self.menus.shell_changed(cx, change);
    }

    fn menu_phase(&self) -> Phase {
        self.menus.phase()
    }

    fn events(&mut self) -> &mut Vec<PuzzleEvent> {
        &mut self.events
    }
}

impl Puzzle {
    /// A new player goes straight to the first level.
    fn choose(&mut self, cx: &mut Context) {
        match &self.map {
            Some(map) => self.begin(cx, map.chosen),
            None if self.total_stars() == 0 => self.begin(cx, 0),
            None => {
                self.level = self.furthest_level();
                self.open_map(cx, self.level);
            }
        }
    }

    fn begin(&mut self, cx: &mut Context, level: usize) {
        if self.is_open(level) && !self.menus.ask_for_run(cx, &level, false) {
            self.deal(cx, level);
        }
    }

    fn furthest_level(&self) -> usize {
        self.bests.iter().position(|best| best.stars == 0).unwrap_or(self.levels.len() - 1)
    }

    /// A run proves one level's score, so each has its own board.
    fn show_board_of(&mut self, level: usize) {
        if self.menus.has_runs() {
            self.menus.set_board(&format!("level-{}", level + 1), ScoreStyle::Whole);
        }
    }

    fn deal(&mut self, cx: &mut Context, level: usize) {
        self.show_board_of(level);
        self.end_haste(cx);
        let random = Random::new(cx.random().bits());
        /// Seconds past which the clock starts again, so that it is as fine after a day of play as at first.
        const LONGEST_CLOCK: f32 = 1024.0;
        let world = cx.precise_time();
        let epoch = if self.round.time(world) > LONGEST_CLOCK { world } else { self.round.epoch };
        let now = (world - epoch) as f32;
        self.round = Round::new(&self.levels[level], self.config.points, random, now);
        self.round.epoch = epoch;
        self.level = level;
        self.map = None;
        self.is_moving = false;
        self.hand = Hand::default();
        self.belt = Belt::default();
        self.effects = Effects::new();
        self.menus.begin(cx);
        self.sounds.play(cx, feedback::START);
        self.events.push(PuzzleEvent::Started);
    }

    fn open_map(&mut self, cx: &mut Context, chosen: usize) {
        self.end_haste(cx);
        self.map = Some(LevelMap::new(
            self.level,
            chosen.min(self.levels.len() - 1),
            self.round.time(cx.precise_time()),
        ));
        self.menus.leave(cx);
    }

    fn play(&mut self, cx: &mut Context) {
        let layout = Layout::new(cx.screen(), &self.round);
        self.round.advance(self.round.time(cx.precise_time()));
        if self.round.is_flourish {
            if cx.input().pressed(hand::PICK) || cx.stage().tap().is_some() {
                cx.set_time_scale(HASTE);
            }
        } else {
            let swap = self.hand.step(cx, &layout, &self.round, &self.sounds);
            if let (false, Some(swap)) = (self.step_boosters(cx, &layout), swap) {
                self.round.swap(swap);
            }
        }
        for index in 0..self.round.news.len() {
            self.tell(cx, self.round.news[index]);
        }
        self.round.news.clear();
        self.ghost_score =
            self.menus.trace(cx, [self.round.score as f32]).map(|[score]| score as u32);
        if let Beat::Over(outcome) = self.round.beat {
            self.finish(cx, outcome);
        }
    }

    fn finish(&mut self, cx: &mut Context, outcome: Outcome) {
        self.end_haste(cx);
        let (won, is_last) = (outcome == Outcome::Won, self.level + 1 == self.levels.len());
        if won {
            // A link or the day's seed may lead to a level that is still shut.
            if self.is_open(self.level) {
                self.keep_win(cx);
            }
            self.effects.confetti(self.round.time(cx.precise_time()), &self.art);
        }
        let heading = match outcome {
            Outcome::Won if is_last => "All clear!",
            Outcome::Won => "Level clear!",
            Outcome::OutOfMoves => "Out of moves",
            Outcome::Stuck => "No match is left",
        };
        let total = won.then(|| self.bests.iter().map(|best| f64::from(best.score)).sum());
        let ending = Ending {
            won,
            heading: heading.into(),
            score: if self.menus.has_runs() {
                won.then_some(self.round.score.into())
            } else {
                total
            },
            host_score: total,
            next: (won && !is_last && self.is_open(self.level + 1)).then_some("Next level"),
            second_chance: (self.round.can_go_on() && self.offers_left() == 0)
                .then_some("5 more moves"),
            delay: 0.7,
        };
        self.menus.finish(cx, ending);
        self.sounds.play(cx, if won { feedback::WIN } else { feedback::LOSE });
        let stars = self.round.stars();
        self.events.push(PuzzleEvent::Ended { won, stars: if won { stars } else { 0 } });
    }

    fn keep_win(&mut self, cx: &mut Context) {
        let best = Best { stars: self.round.stars(), score: self.round.score };
        self.save.record(&self.config.levels[self.level].name, best);
        self.save.save(cx);
        self.bests = self.save.bests(&self.config.levels);
    }

    fn end_haste(&self, cx: &mut Context) {
        if self.round.is_flourish && cx.time_scale() == HASTE {
            cx.set_time_scale(1.0);
        }
    }

    fn is_open(&self, level: usize) -> bool {
        level == 0 || self.bests[level - 1].stars + self.bests[level].stars > 0
    }

    fn total_stars(&self) -> u32 {
        self.bests.iter().map(|best| best.stars).sum()
    }

    fn shows_hint(&self) -> bool {
        let after = self.config.hint_after;
        let is_due = self.menus.is_first_play() || (after > 0.0 && self.hand.idle >= after);
        is_due && self.menus.is_playing() && self.round.takes_swaps()
    }
}
