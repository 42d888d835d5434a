//! Which race is run, and in which car: what is open, what comes next, and the choice on the title screen.

use super::course::Course;
use super::hud::Time;
use super::{PrizeCar, Race, RaceConfig, Track};
use crate::common::Menus;
use crescent::prelude::*;
use serde::{Deserialize, Serialize};

/// One race. Each counts from 0, and car 0 is the config's `player`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub class: usize,
    pub track: usize,
    pub car: usize,
}

/// What must be known of a track while another is built.
pub struct Listing {
    pub name: String,
    pub metres: u32,
    pub laps: u32,
}

impl Listing {
    /// One for each of the config's tracks.
    pub fn all(config: &RaceConfig) -> Result<Vec<Self>> {
        let later =
            config.cup.iter().map(|venue| (&venue.track, venue.laps.unwrap_or(config.laps)));
        let list = |(track, laps): (&Track, u32)| {
            let metres = Course::spline(track)?.length() as u32;
            Ok(Self { name: track.name.clone(), metres, laps })
        };
        std::iter::once((&config.track, config.laps)).chain(later).map(list).collect()
    }
}

impl Entry {
    /// A link may ask for anything.
    pub fn within(self, config: &RaceConfig) -> Self {
        Self {
            class: self.class.min(config.classes.len() - 1),
            track: self.track.min(config.cup.len()),
            car: self.car.min(config.cars.len()),
        }
    }

    pub fn prize_car(self, config: &RaceConfig) -> Option<&PrizeCar> {
        config.cars.get(self.car.checked_sub(1)?)
    }
}

impl Race {
    /// The next track in this class, or else the first of the next class, if it is open.
    pub(super) fn next_entry(&self) -> Option<Entry> {
        let Entry { class, track, car } = self.entry;
        let next = match track + 1 < self.tracks.len() {
            true => Entry { class, track: track + 1, car },
            false => Entry { class: class + 1, track: 0, car },
        };
        self.is_open(next).then_some(next)
    }

    pub(super) fn is_open(&self, entry: Entry) -> bool {
        entry.class < self.bests.open_classes && entry.track < self.open_tracks(entry.class)
    }

    pub(super) fn open_cars(&self) -> usize {
        1 + self.config.cars.iter().filter(|car| car.stars <= self.bests.stars).count()
    }

    /// Brings the choice back to what the player has earned.
    pub(super) fn choose(&mut self, wanted: Entry) {
        let class = wanted.class.min(self.bests.open_classes - 1);
        let track = wanted.track.min(self.open_tracks(class) - 1);
        self.entry = Entry { class, track, car: wanted.car.min(self.open_cars() - 1) };
        self.read_records();
    }

    /// The next race of a cup that is under way, or else of the last class, in the newest car.
    pub(super) fn choose_furthest(&mut self) {
        let (open, last) = (self.bests.open_classes, self.tracks.len() - 1);
        let is_under_way =
            |&class: &usize| self.stars_for(class, 0) > 0 && self.stars_for(class, last) == 0;
        let class = (0..open).find(is_under_way).unwrap_or(open - 1);
        self.choose(Entry { class, track: last, car: usize::MAX });
    }

    pub(super) fn step_choice(&mut self, cx: &Context) {
        let (input, mut wanted) = (cx.input(), self.entry);
        wanted.class = input.number("class").map_or(wanted.class, |class| class as usize);
        if input.pressed("track") {
            wanted.track = (wanted.track + 1) % self.open_tracks(self.entry.class);
        }
        if input.pressed("car") {
            wanted.car = (wanted.car + 1) % self.open_cars();
        }
        if wanted != self.entry {
            self.choose(wanted);
        }
    }

    pub(super) fn draw_choice(&self, body: Hud) {
        let Entry { class, track, .. } = self.entry;
        let classes = self.config.classes.iter().map(|class| &class.name);
        Menus::part_title(body);
        let line = || body.row().wrap().justify(Flex::Center).gap(8.0);
        let (first, language) = (line(), body.language());
        Menus::choice(first, "class", classes, class, self.bests.open_classes);
        let row = if body.is_short_and_wide() { first } else { line() };
        if self.tracks.len() > 1 {
            let (name, all) = (language.text(&self.tracks[track].name), self.tracks.len());
            let button = row.button(format_args!("{name}  {}/{all}", track + 1), "track");
            button.with_icon(Icon::Route).label("Track").secondary().size(16.0);
        }
        if self.open_cars() > 1 {
            let name = self.entry.prize_car(&self.config).map_or("First car", |car| &car.name);
            row.button(name, "car")
                .with_icon(Icon::DirectionsCar)
                .label("Car")
                .secondary()
                .size(16.0);
        }
        let notes = body.row().wrap().justify(Flex::Center).gap(14.0);
        if let (Some(race), Some(lap)) = (self.bests.race, self.bests.lap) {
            let bests = tr!(body, "Best {race}  ·  Lap {lap}", race = Time(race), lap = Time(lap));
            notes.text(bests).size(17.0);
        }
        self.draw_stars(notes);
    }

    /// The stars so far, and those that the next car takes.
    pub(super) fn draw_stars(&self, row: Hud) {
        let stars = self.bests.stars;
        match self.config.cars.get(self.open_cars() - 1) {
            Some(car) => {
                let name = row.language().text(&car.name).to_owned();
                row.text(format_args!("{stars}/{}  {name}", car.stars))
            }
            None if self.config.cars.is_empty() => return,
            None => row.text(stars),
        }
        .with_icon(Icon::Star)
        .size(17.0);
    }
}
