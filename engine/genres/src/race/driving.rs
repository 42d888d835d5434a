//! Works every car's controls, and hands out boosts.

use super::course::Pad;
use super::{BoostCause, PLAYER, Race, RaceEvent, cars, driver, sounds};
use crescent::prelude::*;

/// Seconds of boost.
const DRIFT_BOOSTS: [f32; 3] = [0.6, 1.1, 1.7];
const PAD_BOOST: f32 = 1.1;
const SLIPSTREAM_BOOST: f32 = 0.8;
const START_BOOST: f32 = 1.4;
/// Seconds behind a car that earn its slipstream.
const TOW: f32 = 1.1;
/// Seconds on either side of the green light in which a press gives a flying start.
const START_WINDOW: f32 = 0.3;
/// Metres by which the quickest rival tries to lead the player early in a race.
const BREAKAWAY: f32 = 150.0;

impl Race {
    pub(super) fn drive(&mut self, cx: &mut Context) {
        let steers = self.menus.is_playing();
        if steers && self.clock > -1.0 && !self.tried_start && cx.input().pressed("drift") {
            self.tried_start = true;
            self.flying_start = self.clock.abs() < START_WINDOW;
        }
        if self.clock < 0.0 {
            return;
        }
        if std::mem::take(&mut self.flying_start) {
            self.boost(cx, PLAYER, START_BOOST, BoostCause::Start);
        }
        for index in 0..self.cars.len() {
            let options = self.options(index);
            let input = if index == PLAYER && steers {
                let input = cx.input();
                let coasts = input.throttle() == 0.0 && self.config.auto_gas;
                let throttle = if coasts { 1.0 } else { input.throttle() };
                VehicleInput::new(throttle, input.steer()).drift(input.held("drift"))
            } else {
                let lane = driver::choose_lane(&self.course, &self.cars, index, cx.dt());
                self.cars[index].run.wanted_lane = lane;
                driver::input(&self.course, &self.cars, index, &options)
            };
            let vehicle = self.cars[index].vehicle;
            vehicle.set_options(cx, options);
            vehicle.drive(cx, input);
            self.glance_off_barrier(cx, index);
            self.charge_drift(cx, index, input.steer);
            self.cross_pads(cx, index);
            self.follow_closely(cx, index);
        }
    }

    pub(super) fn options(&self, index: usize) -> VehicleOptions {
        let (car, class) = (&self.cars[index], &self.config.classes[self.entry.class]);
        let mut top_speed = car.pace * (1.0 + car.run.extra_pace);
        if index != PLAYER {
            top_speed *= self.catch_up(car);
        }
        if index != PLAYER || !self.menus.is_playing() {
            top_speed *= class.rival_pace;
        }
        if car.run.off_road {
            top_speed *= self.config.handling.off_road;
        }
        let mut handling = self.config.handling;
        if let Some(prize) = self.driven.prize_car(&self.config).filter(|_| index == PLAYER) {
            top_speed *= prize.top_speed;
            handling.acceleration *= prize.acceleration;
            handling.grip *= prize.grip;
        }
        cars::options(&handling, class.pace, top_speed)
    }

    /// Multiplies a rival's speed. Early on they string out ahead of the player, the quickest
    /// farthest, so that there is someone to chase on every lap.
    fn catch_up(&self, car: &cars::Car) -> f32 {
        let (player, rivals) = (self.cars[PLAYER].run.distance, &self.cars[1..]);
        let rank = rivals.iter().filter(|other| other.pace <= car.pace).count() as f32;
        let progress = player / (self.course.length * self.config.laps as f32);
        let early = 1.0 - math::smoothstep(0.2, 0.85, progress);
        let wanted = BREAKAWAY * early * rank / rivals.len() as f32;
        let short = (wanted - (car.run.distance - player)) / 70.0;
        // Their hurry fades toward the end, so that the driving decides.
        let hurry = short.clamp(0.0, 1.0) * math::lerp(0.2, 0.55, early);
        1.0 + self.config.catch_up * (hurry + 0.5 * short.clamp(-0.4, 0.0))
    }

    /// A car that noses into a barrier is turned along it, so that a mistake costs speed and no more.
    fn glance_off_barrier(&self, cx: &mut Context, index: usize) {
        let car = &self.cars[index];
        let (station, side) = (self.course.near(car.run.distance), car.run.lane.signum());
        let into = car.state.forward.dot(station.right) * side;
        let touches = station.walled && (station.reach - car.run.lane.abs() - 1.0).abs() < 1.2;
        let onward = car.state.forward.dot(station.forward) > -0.3 && car.state.throttle > 0.0;
        if touches && onward && into > 0.1 && !car.state.drifting {
            cx.physics().set_angular_velocity(car.vehicle.node(), station.up * side * into * 4.0);
        }
    }

    fn charge_drift(&mut self, cx: &mut Context, index: usize, steer: f32) {
        let (state, run) = (self.cars[index].state, &mut self.cars[index].run);
        let level = run.charge as usize;
        if state.drifting {
            // Weaving down a straight slides too little to earn much.
            let effort = (state.slip.abs() / 0.25).min(1.0) * f32::from(!run.off_road);
            run.charge =
                (run.charge + effort * cx.dt() / self.config.handling.drift_charge).min(3.0);
            if run.charge as usize > level && self.is_heard(index) {
                let rising = VoiceOptions::default().pitch(1.0 + 0.25 * level as f32);
                self.sounds.play_with(cx, sounds::CHARGE, rising);
            }
        } else {
            run.charge = 0.0;
            run.drift_side = steer.signum();
            if level > 0 && state.speed > 5.0 {
                // Rivals never miss a drift, so theirs are worth less.
                let share = if index == PLAYER { 1.0 } else { 0.6 };
                self.boost(cx, index, DRIFT_BOOSTS[level - 1] * share, BoostCause::Drift);
            }
        }
    }

    fn cross_pads(&mut self, cx: &mut Context, index: usize) {
        let car = &mut self.cars[index];
        let covers = |pad: &Pad| {
            (pad.lane - car.run.lane).abs() < Pad::HALF.x + 0.8
                && self.course.gap(car.run.distance, pad.distance).abs() < Pad::HALF.y + 1.0
        };
        let on_pad = car.state.grounded && self.course.pads.iter().any(covers);
        if !std::mem::replace(&mut car.run.on_pad, on_pad) && on_pad {
            self.boost(cx, index, PAD_BOOST, BoostCause::Pad);
        }
    }

    fn follow_closely(&mut self, cx: &mut Context, index: usize) {
        let car = &self.cars[index];
        let tows = |other: &cars::Car| {
            (other.run.lane - car.run.lane).abs() < 1.6
                && (3.0..18.0).contains(&self.course.gap(car.run.distance, other.run.distance))
        };
        let fast = car.state.speed > 0.6 * self.config.handling.top_speed && !car.state.boosting;
        let towed = self.config.handling.slipstream && fast && self.cars.iter().any(tows);
        let run = &mut self.cars[index].run;
        run.towed = (run.towed + if towed { cx.dt() } else { -cx.dt() }).max(0.0);
        if run.towed > TOW {
            run.towed = 0.0;
            self.boost(cx, index, SLIPSTREAM_BOOST, BoostCause::Slipstream);
        }
    }

    fn boost(&mut self, cx: &mut Context, racer: usize, seconds: f32, cause: BoostCause) {
        self.cars[racer].vehicle.boost(cx, seconds);
        self.tell(RaceEvent::Boosted { racer, cause });
        if self.is_heard(racer) {
            self.sounds.play(cx, sounds::BOOST);
            cx.haptic(Haptic::Light);
            match cause {
                BoostCause::Drift => self.menus.retire_hint(cx),
                BoostCause::Slipstream => self.announce("Slipstream!"),
                BoostCause::Start => self.announce("Flying start!"),
                BoostCause::Pad => {}
            }
        }
    }
}
