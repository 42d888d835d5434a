//! The HUD in a race, and the race's part of the menus.

use super::marshal::WRONG_WAY_NOTICE;
use super::{PLAYER, Race};
use crate::Phase;
use crate::common::Menus;
use crescent::assets::Language;
use crescent::prelude::*;
use std::fmt::{self, Display};

const GOLD: Color = Color::hex(0xffd23a);
const KM_PER_HOUR: f32 = 3.6;

/// Seconds, as `1:07.25`.
pub struct Time(pub f32);

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hundredths = (self.0 * 100.0).round() as u32;
        write!(f, "{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    }
}

/// A place up to the 20th, as `2nd`.
pub struct Place(pub u32, pub Language);

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match ["1st", "2nd", "3rd"].get((self.0 as usize).wrapping_sub(1)) {
            Some(podium) => f.write_str(self.1.text(podium)),
            None => write!(f, "{}", tr!(self.1, "{place}th", place = self.0)),
        }
    }
}

impl Race {
    pub(super) fn draw_hud(&self, frame: &mut Frame) {
        let (screen, phase) = (frame.screen(), self.menus.phase());
        if phase == Phase::Playing {
            self.draw_overlay(frame);
        }
        let hud = self.menus.hud(frame);
        match phase {
            Phase::Playing => self.draw_race(hud, screen.safe_area),
            Phase::Won | Phase::Lost if self.since_end < super::CELEBRATION => {
                let place = Place(self.cars[PLAYER].run.place, hud.language());
                let color = if phase == Phase::Won { GOLD } else { Color::WHITE };
                hud.dock(Dock::Top).padding(30.0).heading(place).size(96.0).color(color).land();
            }
            _ => {}
        }
        self.menus.draw(hud, |body| match phase {
            Phase::Title => self.draw_choice(body),
            Phase::Won | Phase::Lost => self.draw_result(body),
            _ => {}
        });
    }

    fn draw_race(&self, hud: Hud, area: Rect) {
        let (car, laps) = (&self.cars[PLAYER], self.config.laps);
        let (size, tenths) = (area.size(), (self.clock * 10.0) as u32);
        let wide = size.x >= 760.0 && size.x > size.y;
        let bar = hud.top_bar().exit_button();
        bar.counter(Icon::Flag, format_args!("{}/{laps}", self.lap(car))).label("Lap");
        // Whole seconds, since a counter pops at each change.
        let time = format_args!("{}:{:02}", tenths / 600, tenths / 10 % 60);
        bar.counter(Icon::Timer, time).label("Time").spacer().pause_button();

        let corner = hud.dock(Dock::TopLeft).align(Flex::Start).gap(0.0);
        let color = if car.run.place <= self.config.win_place { GOLD } else { Color::WHITE };
        let tall = wide && size.y > 600.0;
        let place = corner.keyed(car.run.place).heading(Place(car.run.place, hud.language()));
        place.size(if tall { 68.0 } else { 48.0 }).color(color).land();
        if tall {
            for (index, car) in self.standings() {
                let color = if index == PLAYER { GOLD } else { Color::WHITE };
                corner
                    .text(format_args!("{}  {}", car.run.place, hud.language().text(&car.name)))
                    .size(18.0)
                    .color(color);
            }
        }

        if self.ghost.distance.is_some() {
            let name = hud.pin_to(self.ghost.node, Vec3::Y * 2.0).verbatim(self.menus.rival_name());
            name.size(15.0).color(Color::hex(0xbff3ff));
        }

        let dial = if tall { 140.0 } else { 88.0 };
        let foot = match wide {
            true => vec2(area.max.x - 215.0 - dial / 2.0, area.max.y - 16.0),
            false => vec2(area.min.x + 14.0 + dial / 2.0, area.max.y - 122.0),
        };
        let handling = &self.config.handling;
        let most = handling.top_speed * handling.boost * self.config.classes[self.entry.class].pace;
        let speed = car.state.speed.abs() * KM_PER_HOUR;
        hud.pin_at(foot).gauge(speed, most * KM_PER_HOUR, "km/h").size(dial);

        let down =
            if size.x > size.y { (0.2 * size.y).max(132.0) } else { (0.3 * size.y).max(240.0) };
        let notices = hud.pin_at(vec2(area.center().x, area.min.y + down));
        let notices = notices.max_width(size.x.max(24.0) - 24.0);
        if car.run.wrong_way > WRONG_WAY_NOTICE {
            notices.keyed(1).heading("Wrong way!").size(36.0).color(Color::hex(0xff5a4f)).land();
        } else if self.notice.1 > 0.0 {
            notices
                .heading(&self.notice.0)
                .size(26.0)
                .align(Flex::Center)
                .color(GOLD)
                .land()
                .leave();
        } else if self.clock < 0.0 && self.config.win_place > 1 {
            let goal = tr!(hud, "Finish in the top {places}", places = self.config.win_place);
            notices.keyed(2).heading(goal).size(26.0).rise().leave();
        } else if (1.0..30.0).contains(&self.clock) {
            self.menus.hint(notices, "Hold Drift (Space) in a bend.\nLet go for a boost!");
        }
        hud.countdown(-self.clock);

        let drift = ControlButton::new("Drift", "drift").key(Key::Space).pad(PadButton::South);
        let (drift, pedals) = (drift.second_key(Key::ShiftLeft), TouchControls::default());
        if self.config.auto_gas {
            hud.controls(drift).controls(pedals.gas(None));
        } else {
            hud.controls(pedals).controls(drift);
        }
    }

    fn draw_result(&self, body: Hud) {
        let notes = body.row().wrap().justify(Flex::Center).gap(14.0);
        if let Some(lap) = self.cars[PLAYER].run.best_lap {
            notes.row().gap(6.0).text("Best lap").size(17.0).text(Time(lap)).size(17.0).color(GOLD);
        }
        match self.new_car.and_then(|car| self.config.cars.get(car)) {
            Some(car) => {
                let name = body.language().text(&car.name).to_owned();
                let news = notes.text(tr!(body, "Unlocked: {name}", name = name));
                news.with_icon(Icon::DirectionsCar).color(GOLD).land();
            }
            None => self.draw_stars(notes),
        }
        let halves = Menus::halves(body, 2.0);
        for (index, car) in self.standings() {
            let table = halves[usize::from(car.run.place as usize > self.cars.len().div_ceil(2))];
            let language = body.language();
            let name = format_args!(
                "{}  {}",
                Place(car.run.place, body.language()),
                language.text(&car.name)
            );
            let row = match car.run.finished {
                Some(seconds) => table.stat(name, Time(seconds)),
                None => table.stat(name, "\u{2013}"),
            };
            if index == PLAYER {
                row.color(GOLD);
            }
        }
    }

    fn standings(&self) -> impl Iterator<Item = (usize, &super::cars::Car)> {
        let in_place = |place| self.cars.iter().enumerate().find(|(_, car)| car.run.place == place);
        (1..=self.cars.len() as u32).filter_map(in_place)
    }
}
