//! The camera, and the chase that runs behind the title.

use super::Shooter;
use super::attacks::Act;
use super::field::{lift, turned, within};
use crate::{Genre, Phase};
use crescent::prelude::*;

/// Metres that the screen's shorter side shows at least, in play and behind the title.
const SHORT_SIDE: f32 = 11.5;
const TITLE_SIDE: f32 = 12.5;
/// Metres from the camera to the place that it faces.
pub const DISTANCE: f32 = 34.0;
/// Radians down from level.
const PITCH: f32 = 0.93;
/// Metres of land that show beyond a wall that the hero stands at.
const MARGIN: f32 = 5.0;
/// Metres beyond its range from which an enemy is kept in view, so that it shows before it warns.
const APPROACH: f32 = 1.5;
/// Metres that show around what is kept in view.
const BORDER: f32 = 1.6;
/// The most enemies in the title's chase.
const PARADE: usize = 9;

impl Shooter {
    pub(super) fn follow(&mut self, cx: &mut Context, cuts: bool) {
        let aspect = cx.screen().aspect().clamp(0.4, 2.6);
        let is_title = self.phase() == Phase::Title;
        let (pitch, yaw) = match is_title {
            true => (0.62, math::sin(cx.wave_time() * 0.2) * 0.2),
            false => (PITCH, 0.0),
        };
        // The floor that shows, for each metre of the shorter side.
        let floor = vec2(aspect, 1.0 / math::sin(pitch)) / aspect.min(1.0);
        let fight = self.fight_bounds();
        let needed = ((fight.size() / floor).max_element() - SHORT_SIDE).max(0.0);
        // It opens at once and closes slowly, so that it does not pump.
        let haste = if needed > self.round.widening { 0.08 } else { 1.5 };
        self.round.widening =
            math::lerp(self.round.widening, needed, math::damping(haste, cx.dt()));
        let side = if is_title { TITLE_SIDE } else { SHORT_SIDE + self.round.widening };
        let (height, seen) = (side / aspect.min(1.0), floor * side / 2.0);
        let share = ((self.field.half + MARGIN - seen) / self.field.half).max(Vec2::splat(0.5));
        let wanted = match is_title {
            true if aspect < 1.0 => vec2(0.0, 11.0 - self.field.half.y).min(Vec2::ZERO),
            true => vec2(0.0, 0.4),
            false => {
                let ahead = self.hero.at + self.hero.velocity * 0.08;
                let play = (seen - fight.size() / 2.0).max(Vec2::ZERO);
                (ahead * share.min(Vec2::ONE) - Vec2::Y)
                    .clamp(fight.center() - play, fight.center() + play)
            }
        };
        let pull = if cuts { 1.0 } else { math::damping(0.09, cx.dt()) };
        self.round.focus = self.round.focus.lerp(wanted, pull);
        let focus = lift(self.round.focus, 0.0);
        let back = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch) * Vec3::Z;
        let lens = Projection::Perspective(2.0 * math::atan(height / 2.0 / DISTANCE));
        let camera = Camera::looking_at(focus + back * DISTANCE, focus)
            .projection(lens)
            .near(8.0)
            .far(200.0);
        if cuts { cx.scene().cut_to(camera) } else { cx.scene().set_camera(camera) }
    }

    /// The floor that must show: the hero, and every enemy that could attack from where it is.
    fn fight_bounds(&self) -> Rect {
        let hero = self.hero.at;
        let mut bounds = Rect::centered(hero, Vec2::splat(4.0));
        for foe in &self.round.foes {
            let attacks = self.config.enemies[foe.kind].attacks_in(foe.phase);
            let is_near =
                attacks.iter().any(|attack| within(foe.at, hero, attack.range + APPROACH));
            if is_near || !matches!(foe.act, Act::Arriving | Act::Moving | Act::Dazed) {
                // A tall one reaches up the screen.
                bounds.min = bounds.min.min(foe.at - vec2(0.5, 2.5) * foe.radius);
                bounds.max = bounds.max.max(foe.at + foe.radius * 0.5);
            }
        }
        bounds.expand(BORDER)
    }

    /// Every kind is spawned, so that no model is first met in mid-play.
    pub(super) fn line_up(&mut self, cx: &mut Context) {
        self.hero.at = self.field.free(self.parade_place(cx, 0), 0.5);
        for kind in 0..self.config.enemies.len() {
            let at = self.place_of(cx, kind);
            let foe = self.add_foe(cx, kind, at);
            foe.enter(cx, Act::Moving, 0.0);
            foe.age = 1.0;
            let node = foe.node;
            cx.scene().set_visible(node, kind < PARADE || self.config.enemies[kind].boss);
        }
        self.parade(cx);
    }

    pub(super) fn parade(&mut self, cx: &mut Context) {
        let (config, dt) = (self.config.clone(), cx.dt());
        let chase = |at: Vec2, goal: Vec2, radius: f32| {
            let velocity = self.field.steer(at, radius, (goal - at).clamp_length_max(1.0)) * 4.0;
            (self.field.free(at + velocity * dt, radius), velocity)
        };
        (self.hero.at, self.hero.velocity) = chase(self.hero.at, self.parade_place(cx, 0), 0.5);
        self.hero.facing = turned(self.hero.facing, self.hero.velocity, 8.0 * dt);
        for index in 0..self.round.foes.len() {
            let goal = self.place_of(cx, self.round.foes[index].kind);
            let foe = &mut self.round.foes[index];
            let enemy = &config.enemies[foe.kind];
            if enemy.boss {
                foe.at = goal;
                foe.facing = vec2(-goal.x, 14.0).normalize();
                for solid in &self.field.solids {
                    let is_clear = !solid.hitbox.overlaps(Circle::new(goal, foe.radius));
                    cx.scene().set_visible(solid.node, is_clear);
                }
            } else {
                (foe.at, foe.velocity) = chase(foe.at, goal, foe.radius);
                foe.facing = turned(foe.facing, foe.velocity, 8.0 * dt);
            }
            foe.pose(cx, enemy);
        }
        self.pose_hero(cx);
    }

    /// Bosses look on from where the title's words leave room, and the last has the best place.
    fn place_of(&self, cx: &Context, kind: usize) -> Vec2 {
        let enemies = &self.config.enemies;
        if !enemies[kind].boss {
            return self.parade_place(cx, kind % PARADE + 1);
        }
        let later = enemies[kind + 1..].iter().filter(|enemy| enemy.boss).count();
        let first = if cx.screen().aspect() < 1.0 { vec2(0.0, -1.0) } else { vec2(-0.95, -0.3) };
        let way = Vec2::from_angle(later as f32 * 2.6).rotate(first);
        self.field.inside(way * self.field.half, enemies[kind].radius)
    }

    fn parade_place(&self, cx: &Context, place: usize) -> Vec2 {
        let reach = if cx.screen().aspect() < 1.0 { vec2(4.4, 5.6) } else { vec2(7.0, 2.6) };
        let angle = 1.1 + place as f32 * TAU / (PARADE + 3) as f32 - cx.wave_time() * 0.35;
        self.field.inside(Vec2::from_angle(angle) * reach + vec2(0.0, -0.5), 1.0)
    }
}
