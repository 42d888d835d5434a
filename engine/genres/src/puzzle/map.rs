//! The winding road of levels: upwards on a tall screen, and to the right on a wide one.

use super::look::{Stop, darker, label};
use super::{Puzzle, feedback, hand};
use crescent::STEP;
use crescent::prelude::*;

/// The HUD's bars, which no chosen level should lie under.
const BARS: f32 = 64.0;
/// The straight parts of the road between two levels.
const BENDS: usize = 9;

pub struct LevelMap {
    pub chosen: usize,
    /// The level in the middle of the screen, in this step and the last.
    scroll: [f32; 2],
    /// Levels a second, while the map glides after a drag. With none, it follows the chosen level.
    speed: Option<f32>,
    /// Where the marker is, on its way to the chosen level.
    marker: [f32; 2],
    opened: f32,
}

struct Road {
    center: Vec2,
    /// From one level to the next.
    pace: Vec2,
    sway: Vec2,
    unit: f32,
    /// The levels that fit between the middle and an edge.
    reach: f32,
}

impl Road {
    fn new(screen: Screen) -> Self {
        let size = screen.safe_area.size().max(Vec2::splat(200.0));
        let unit = (size.min_element() / 390.0).clamp(0.8, 1.5);
        let (pace, sway, length) = match size.x > size.y {
            true => (
                Vec2::X * 165.0 * unit,
                Vec2::Y * (size.y * 0.5 - BARS - 84.0 * unit).max(8.0),
                size.x,
            ),
            false => (
                Vec2::Y * -132.0 * unit,
                Vec2::X * (size.x * 0.5 - 92.0 * unit),
                size.y - 2.0 * BARS,
            ),
        };
        let sway = sway.clamp_length_max(170.0 * unit);
        Self {
            center: screen.safe_area.center(),
            pace,
            sway,
            unit,
            reach: length / 2.0 / pace.length(),
        }
    }

    fn at(&self, level: f32, scroll: f32) -> Vec2 {
        self.center + self.pace * (level - scroll) + self.sway * math::sin(level * 1.75 - 0.9)
    }

    /// Keeps the ends of the road near the edges of the screen.
    fn limit(&self, scroll: f32, levels: usize) -> f32 {
        let last = (levels - 1) as f32;
        let margin = (self.reach - 0.75).max(0.0).min(last / 2.0);
        scroll.max(margin).min(last - margin)
    }
}

impl LevelMap {
    pub fn new(from: usize, chosen: usize, now: f32) -> Self {
        let from = [from as f32; 2];
        Self { chosen, scroll: from, speed: None, marker: from, opened: now }
    }
}

impl Puzzle {
    pub(super) fn step_map(&mut self, cx: &mut Context) {
        let Some(mut map) = self.map.take().filter(|_| !cx.input().pressed("back")) else { return };
        let (road, levels) = (Road::new(cx.screen()), self.levels.len());
        let (mut scroll, mut tapped) = (road.limit(map.scroll[0], levels), None);
        let along = |way: Vec2| -way.dot(road.pace) / road.pace.length_squared();
        for gesture in cx.stage().gestures() {
            match *gesture {
                Gesture::Drag { delta, .. } => {
                    (scroll, map.speed) = (scroll + along(delta), Some(0.0))
                }
                Gesture::Release { velocity, .. } => map.speed = map.speed.map(|_| along(velocity)),
                Gesture::Wheel { delta, .. } => {
                    let turn = Vec2::splat(-delta.element_sum());
                    scroll += along(turn);
                    map.speed = Some(0.0);
                }
                Gesture::Tap { position, .. } => {
                    let near = |&level: &usize| {
                        road.at(level as f32, scroll).distance(position) < 52.0 * road.unit
                    };
                    tapped = (0..levels).find(near);
                }
                _ => {}
            }
        }
        let input = cx.input();
        let pressed = |actions: [&str; 3]| actions.iter().any(|action| input.pressed(action));
        let [right, down, left, up] = hand::WAYS;
        let stepped = match (pressed(["later", right, up]), pressed(["earlier", left, down])) {
            (true, false) => Some((map.chosen + 1).min(levels - 1)),
            (false, true) => Some(map.chosen.saturating_sub(1)),
            _ => None,
        };
        let plays = input.pressed(hand::PICK).then_some(map.chosen).or(tapped);
        if let Some(level) = stepped {
            map.chosen = level;
            map.speed = None;
            self.sounds.play(cx, feedback::PICK);
        }
        scroll += match &mut map.speed {
            Some(speed) => {
                *speed *= 0.93;
                *speed * STEP
            }
            None => (road.limit(map.chosen as f32, levels) - scroll) * 0.12,
        };
        map.scroll = [road.limit(scroll, levels), road.limit(map.scroll[0], levels)];
        map.marker = [math::lerp(map.marker[0], map.chosen as f32, 0.1), map.marker[0]];
        self.map = Some(map);
        match plays {
            Some(level) if self.is_open(level) => self.begin(cx, level),
            Some(_) => self.sounds.play(cx, feedback::REFUSE),
            None => {}
        }
    }

    pub(super) fn draw_map(&self, frame: &mut Frame, map: &LevelMap, drift: f32) {
        let language = frame.language();
        let (road, age) =
            (Road::new(frame.screen()), self.round.time(frame.precise_time()) - map.opened);
        let [scroll, marker] =
            [map.scroll, map.marker].map(|it| math::lerp(it[1], it[0], frame.blend()));
        let scroll = road.limit(scroll, self.levels.len());
        let first = (scroll - road.reach - 2.0).max(0.0) as usize;
        let shown = first..((scroll + road.reach + 3.0) as usize).min(self.levels.len());
        let (mut canvas, art) = (frame.canvas(), &self.art);
        canvas.fill(art.look.sky.with_alpha(0.22));
        let trim = art.look.trim;
        let edge = darker(art.look.sky.lerp(art.theme.panel, 0.6), 0.1);
        for (drop, width, color) in [(18.0, 24.0, edge), (16.0, 15.0, trim)] {
            for level in shown.clone().filter(|&level| level > 0) {
                let color = color.lerp(art.look.sky, if self.is_open(level) { 0.0 } else { 0.4 });
                let at = |bend: f32| {
                    road.at(level as f32 - bend / BENDS as f32, scroll) + Vec2::Y * drop * road.unit
                };
                for bend in (0..BENDS).map(|bend| bend as f32) {
                    canvas.line(at(bend), at(bend + 1.0), Stroke::new(width * road.unit, color));
                }
            }
        }
        for level in shown.rev() {
            let bob = Vec2::Y * math::sin(drift * 1.3 + level as f32 * 2.0) * 3.0;
            let growth = Ease::OutBack.at(age * 3.0 + 0.5 - (level as f32 - scroll).abs() * 0.15);
            let stop = Stop {
                number: level + 1,
                stars: self.bests[level].stars,
                is_open: self.is_open(level),
                is_chosen: level == map.chosen,
                target: self.levels[level].tasks[0].target,
            };
            let at = road.at(level as f32, scroll) + bob;
            art.island(&mut canvas.scope().translate(at).scale(road.unit * growth), &stop, drift);
        }
        let hop = math::sin(drift * 4.0).abs() * 8.0;
        let at = road.at(marker, scroll) - Vec2::Y * (60.0 + hop) * road.unit;
        art.marker(&mut canvas.scope().translate(at).scale(road.unit));
        let at = road.at(map.chosen as f32, scroll) + Vec2::Y * 66.0 * road.unit;
        let style = label(18.0 * road.unit, art.ink).wrap(170.0 * road.unit).max_lines(1);
        if !self.is_numbered(map.chosen) {
            canvas.text(language.text(&self.config.levels[map.chosen].name), at, &style);
        }

        let hud = self.menus.hud(frame);
        let bar = hud.top_bar().exit_button().icon_button(Icon::Home, "Back", "back");
        self.star_counter(bar.shortcut(Key::Escape).shortcut(PadButton::East).spacer());
        let (bar, is_open) = (hud.bottom_bar(), self.is_open(map.chosen));
        bar.icon_button(Icon::ChevronLeft, "Earlier level", "earlier").enabled(map.chosen > 0);
        let play = bar
            .button(tr!(hud, "Level {level}", level = map.chosen + 1), "play")
            .label("Play")
            .width(180.0);
        play.with_icon(if is_open { Icon::PlayArrow } else { Icon::Lock }).enabled(is_open);
        let has_more = map.chosen + 1 < self.levels.len();
        bar.icon_button(Icon::ChevronRight, "Later level", "later").enabled(has_more);
    }
}
