//! A circuit race against rivals, with drifts, boosts and best times.
//!
//! ```
//! use crescent::prelude::*;
//! use crescent_genres::Rules;
//! use crescent_genres::race::{PLAYER, Race, RaceConfig, RaceEvent, Track, TrackPoint};
//!
//! /// Three crashes, and the player is out.
//! #[derive(Default)]
//! struct Fragile {
//!     crashes: u32,
//! }
//!
//! impl Rules for Fragile {
//!     type Genre = Race;
//!
//!     fn config(_: &mut Context) -> Result<RaceConfig> {
//!         let corners = [(0.0, 0.0), (70.0, -70.0), (140.0, 0.0), (70.0, 70.0)];
//!         let points = corners.map(|(x, z)| TrackPoint::at(x, z));
//!         Ok(RaceConfig::default().laps(2).track(Track::default().points(points)))
//!     }
//!
//!     fn on_event(&mut self, cx: &mut Context, race: &mut Race, event: RaceEvent) {
//!         match event {
//!             RaceEvent::Started => self.crashes = 0,
//!             RaceEvent::Crashed { racer: PLAYER, .. } => self.crashes += 1,
//!             _ => {}
//!         }
//!         if self.crashes == 3 {
//!             race.end_round(cx, false);
//!         }
//!     }
//! }
//! ```

mod camera;
mod cars;
mod checks;
mod config;
mod course;
mod cup;
mod driver;
mod driving;
mod ghost;
mod hooks;
mod hud;
mod land;
mod marshal;
mod overlay;
mod records;
mod road;
mod scenery;
mod sounds;
mod stage;
mod traces;
mod world;

pub use config::{
    Handling, Plant, PrizeCar, RaceClass, RaceConfig, Racer, Scenery, TimeOfDay, Track, TrackPoint,
    Venue,
};
pub use hooks::{BoostCause, PLAYER, RaceEvent, RacerState};

use crate::art::CarBody;
use crate::common::check::Checked;
use crate::common::{Choice, Ending, Menus, Models, Progress, Sounds};
use crate::{Genre, Phase};
use camera::Shot;
use cars::{Car, Run};
use crescent::assets::Assets;
use crescent::prelude::*;
use cup::{Entry, Listing};
use records::{Bests, Records};
use stage::Stage;

/// Seconds.
const COUNTDOWN: f32 = 3.0;
const CELEBRATION: f32 = 2.2;
/// Seconds that the player has to finish in, once the winning places are taken.
const GRACE: f32 = 20.0;
/// Metres per second of closing speed from which a touch is a crash.
const CRASH: f32 = 4.0;

/// The racing game.
pub struct Race {
    /// As it was given, and as it is on the track that is built.
    whole_config: RaceConfig,
    config: RaceConfig,
    menus: Menus,
    sounds: Sounds,
    models: Models,
    records: Records,
    bests: Bests,
    course: course::Course,
    world: world::World,
    minimap: overlay::Minimap,
    traces: traces::Traces,
    camera: camera::Chase,
    cars: Vec<Car>,
    ghost: ghost::GhostCar,
    tracks: Vec<Listing>,
    /// The race that is chosen, and the one that the world was built for.
    entry: Entry,
    driven: Entry,
    /// The prize that this race has won.
    new_car: Option<usize>,
    /// Seconds since the green light.
    clock: f32,
    since_end: f32,
    tried_start: bool,
    flying_start: bool,
    /// Words over the road, and their seconds left.
    notice: (String, f32),
    events: Vec<RaceEvent>,
}

impl Genre for Race {
    type Config = RaceConfig;
    type Event = RaceEvent;

    fn check(config: &RaceConfig, assets: &Assets) -> Checked {
        checks::config(config, assets)
    }

    fn start(cx: &mut Context, config: RaceConfig) -> Result<Self> {
        let theme = config.hud.over(Theme::default().panel(Color::hex(0x232a5c)));
        let mut menus = Menus::new(cx, &config.title, theme);
        menus.set_board("time", ScoreStyle::Time);
        menus.count_in_from(config.countdown);
        let run = match menus.hold_contests::<Entry>(cx, config.contests) {
            Some(_) if menus.is_daily() => {
                let track = cx.random().range(0..config.cup.len() + 1);
                Some(Entry { class: config.classes.len() / 2, track, car: 0 })
            }
            asked => asked.map(|entry| entry.within(&config)),
        };
        let (entry, tracks) = (run.unwrap_or_default(), Listing::all(&config)?);
        cx.bind("respawn", Key::KeyR);
        cx.bind("respawn", PadButton::North);
        let stage = Stage::build(cx, &config, entry)?;
        let mut race = Self {
            whole_config: config,
            config: stage.config,
            menus,
            sounds: stage.sounds,
            models: stage.models,
            records: Records::load(cx),
            bests: Bests::default(),
            minimap: overlay::Minimap::new(&stage.course),
            course: stage.course,
            world: stage.world,
            traces: stage.traces,
            camera: camera::Chase::default(),
            cars: stage.cars,
            ghost: stage.ghost,
            tracks,
            entry,
            driven: entry,
            new_car: None,
            clock: 0.0,
            since_end: 0.0,
            tried_start: false,
            flying_start: false,
            notice: (String::new(), 0.0),
            events: Vec::new(),
        };
        race.read_records();
        if run.is_some() {
            race.begin(cx, entry);
        } else {
            race.choose_furthest();
            race.line_up(cx);
            race.stage_choice(cx);
        }
        race.show(cx);
        race.report(cx);
        Ok(race)
    }

    fn step(&mut self, cx: &mut Context) {
        if self.records.sync(cx) {
            self.read_records();
        }
        if self.phase() == Phase::Title {
            self.step_choice(cx);
        }
        match self.menus.step(cx) {
            Some(Choice::Quit) => {
                self.menus.leave(cx);
                self.choose(self.entry);
                self.line_up(cx);
            }
            Some(Choice::Restart) if self.menus.ask_again(cx) => {}
            Some(choice) => {
                let entry =
                    self.next_entry().filter(|_| choice == Choice::Next).unwrap_or(self.entry);
                if !self.menus.ask_for_run(cx, &entry, choice == Choice::Daily) {
                    self.begin(cx, entry);
                }
            }
            // In the step that pauses, the world has already moved; in the one that resumes, it has not.
            None if cx.dt() > 0.0 => self.race(cx),
            None => {}
        }
        if self.phase() == Phase::Title {
            self.stage_choice(cx);
        }
        if self.phase() != Phase::Paused {
            self.show(cx);
        }
        self.report(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw_hud(frame);
    }

    fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        self.menus.shell_changed(cx, change);
    }

    fn menu_phase(&self) -> Phase {
        self.menus.phase()
    }

    fn events(&mut self) -> &mut Vec<RaceEvent> {
        &mut self.events
    }
}

impl Race {
    /// Ends the race that is being run. Only one that the player has finished has a time.
    pub fn end_round(&mut self, cx: &mut Context, won: bool) {
        if !self.menus.is_playing() {
            return;
        }
        let Run { place, finished, .. } = self.cars[PLAYER].run;
        if let Some(seconds) = finished {
            self.records.note(cx, self.race_key(), seconds);
            self.menus.retire_hint(cx);
        }
        let (Entry { class, track, .. }, cars) = (self.entry, self.open_cars());
        // A link or the day's seed may lead to a race that is still shut.
        if won && self.is_open(self.entry) {
            let counted = place.min(self.config.win_place);
            self.records.note(cx, self.place_key(class, track), counted as f32);
        }
        self.read_records();
        self.new_car = (self.open_cars() > cars).then(|| self.open_cars() - 2);
        let (language, rank) = (cx.language(), hud::Place(place, cx.language()));
        let heading = match finished {
            Some(_) if won && track > 0 && track + 1 == self.tracks.len() => {
                "The cup is yours!".into()
            }
            Some(_) if place == 1 && won => "You win!".into(),
            Some(_) if won => tr!(language, "{rank} place!", rank = rank).to_string(),
            Some(_) => tr!(language, "{rank} place", rank = rank).to_string(),
            None => if won { "You win!" } else { "Did not finish" }.into(),
        };
        let next = self.next_entry().filter(|_| won);
        let next = next.map(|next| if next.track == 0 { "Next class" } else { "Next track" });
        self.sounds.play(cx, if won { sounds::WIN } else { sounds::LOSE });
        self.tell(RaceEvent::Ended { won, place });
        let score = finished.map(f64::from);
        self.menus.finish(
            cx,
            Ending { won, heading, score, next, delay: CELEBRATION, ..Ending::default() },
        );
    }

    fn begin(&mut self, cx: &mut Context, entry: Entry) {
        self.entry = entry;
        self.menus.begin(cx);
        self.line_up(cx);
        self.tell(RaceEvent::Started);
        self.sounds.play(cx, sounds::COUNT);
    }

    /// Puts the cars on the grid: for a race, or to drive by themselves behind the title.
    fn line_up(&mut self, cx: &mut Context) {
        let (racing, count) = (self.menus.is_playing(), self.cars.len());
        for (index, car) in self.cars.iter_mut().enumerate() {
            let slot = if racing { (index + count - 1) % count } else { index };
            let (lane, distance) = cars::grid_slot(&self.course, slot);
            car.run = Run { place: slot as u32 + 1, ..Run::default() };
            car.put(cx, &self.course, lane, distance);
            if let Some(sound) = car.sound.take() {
                sound.stop(cx);
            }
            let racer =
                self.config.rivals.get(index.wrapping_sub(1)).unwrap_or(&self.config.player);
            let pitch = match racer.body {
                CarBody::Coupe => 1.0,
                CarBody::Formula => 1.25,
                CarBody::Truck => 0.75,
                CarBody::Kart => 1.45,
            };
            let sound = VehicleSoundOptions::default()
                .volume(if index == PLAYER { 0.8 } else { 0.3 })
                .pitch(pitch)
                .engine(self.sounds.file(sounds::ENGINE))
                .tyres(self.sounds.file(sounds::TYRES));
            car.sound = racing.then(|| VehicleSound::new(cx, car.vehicle, sound));
        }
        self.clock = if racing { -COUNTDOWN } else { 0.0 };
        self.since_end = 0.0;
        self.notice.1 = 0.0;
        self.tried_start = false;
        self.flying_start = false;
        self.camera.cut();
        self.read_records();
    }

    fn race(&mut self, cx: &mut Context) {
        let before = self.clock;
        self.clock += cx.dt();
        self.notice.1 -= cx.dt();
        if before < 0.0 && self.clock >= 0.0 {
            self.sounds.play(cx, sounds::GO);
            self.tell(RaceEvent::GreenLight);
        } else if before < 0.0 && before.floor() < self.clock.floor() {
            self.sounds.play(cx, sounds::COUNT);
        }
        self.marshal(cx);
        if self.menus.is_playing() && self.clock > 0.0 && cx.input().pressed("respawn") {
            self.respawn(cx, PLAYER);
        }
        self.drive(cx);
        self.step_ghost(cx);
        self.feel_crashes(cx);

        let player = self.cars[PLAYER].run;
        let last_winner = self.cars.iter().find(|car| car.run.place == self.config.win_place);
        let closed = last_winner.and_then(|car| car.run.finished);
        if player.finished.is_some() {
            self.end_round(cx, player.place <= self.config.win_place);
        } else if closed.is_some_and(|since| self.clock - since > GRACE) {
            self.end_round(cx, false);
        }
    }

    fn feel_crashes(&mut self, cx: &mut Context) {
        for racer in 0..self.cars.len() {
            let (node, state) = (self.cars[racer].vehicle.node(), self.cars[racer].state);
            let hard = |contact: &Contact| {
                !contact.sensor && contact.speed > CRASH && contact.normal.y.abs() < 0.7
            };
            let Some(Contact { point, speed, .. }) = cx.physics().contacts_of(node).find(hard)
            else {
                continue;
            };
            self.tell(RaceEvent::Crashed { racer, speed });
            self.traces.sparks(cx.scene(), point, state.velocity * 0.8);
            if self.is_heard(racer) {
                let force = (speed / 18.0).min(1.0);
                self.sounds.play_with(cx, sounds::CRASH, VoiceOptions::default().volume(force));
                cx.feel().shake(0.5 * force);
                cx.haptic(Haptic::Heavy);
            }
        }
    }

    /// Moves what only shows the race.
    fn show(&mut self, cx: &mut Context) {
        let (phase, player) = (self.phase(), &self.cars[PLAYER]);
        let (swing, shot) = match phase {
            Phase::Title => (3.3 + 0.3 * math::cos(self.clock * 0.3), Shot::Portrait),
            Phase::Won | Phase::Lost => {
                self.since_end += cx.dt();
                let since = |from: f32| math::smoothstep(from, from + CELEBRATION, self.since_end);
                (3.3 * since(0.0), Shot::Road { aside: since(1.2) })
            }
            _ => {
                let swing = -0.9 * (1.0 - math::smoothstep(-COUNTDOWN, -0.8, self.clock));
                (swing, Shot::Road { aside: 0.0 })
            }
        };
        if phase == Phase::Won && self.since_end < 2.0 * CELEBRATION {
            self.traces.confetti(cx.scene(), player);
        }
        self.camera.step(cx, &self.course, player, swing, shot);
        self.traces.step(cx, &mut self.cars);
        self.world.step(cx, self.clock);
    }

    fn report(&self, cx: &mut Context) {
        let car = &self.cars[PLAYER];
        for (name, value) in [
            ("class", self.entry.class as f32 + 1.0),
            ("track", self.entry.track as f32 + 1.0),
            ("car", self.entry.car as f32 + 1.0),
            ("stars", self.bests.stars as f32),
            ("time", car.run.finished.unwrap_or(self.clock)),
            ("place", car.run.place as f32),
            ("lap", self.lap(car) as f32),
            ("checkpoints", car.run.gates as f32),
            ("distance", car.run.distance),
            ("lane", car.run.lane),
            ("speed", car.state.speed),
            ("charge", car.run.charge),
            ("best_lap", self.bests.lap.unwrap_or(0.0)),
            ("best_time", self.bests.race.unwrap_or(0.0)),
        ] {
            cx.report(name, value);
        }
        cx.report("boosting", car.state.boosting);
        cx.report("wrong_way", car.run.wrong_way > marshal::WRONG_WAY_NOTICE);
    }

    fn lap(&self, car: &Car) -> u32 {
        self.config.laps.min(car.run.gates / self.course.gates + 1)
    }

    /// Whether a racer is the player, in a race.
    fn is_heard(&self, racer: usize) -> bool {
        racer == PLAYER && self.is_on()
    }

    fn is_on(&self) -> bool {
        matches!(self.phase(), Phase::Playing | Phase::Paused)
    }

    /// The rules hear nothing of the cars that drive behind the menus.
    fn tell(&mut self, event: RaceEvent) {
        if self.is_on() {
            self.events.push(event);
        }
    }
}
