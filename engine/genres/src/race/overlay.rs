//! What is drawn under the HUD's widgets: the map, the rivals' names, a drift's charge and a boost's streaks.

use super::course::Course;
use super::traces::CHARGES;
use super::{PLAYER, Race};
use crescent::prelude::*;

const INK: Color = Color::hex(0x161a3a);

/// The track from above, in a square from −0.5 to 0.5.
pub struct Minimap {
    center: Vec2,
    size: f32,
    /// Lengths of road on the ground, and then on bridges.
    levels: [Vec<[Vec2; 2]>; 2],
}

impl Minimap {
    pub fn new(course: &Course) -> Self {
        let places = course.stations.iter().map(|station| station.position.xz());
        let (low, high) = places.fold((Vec2::MAX, Vec2::MIN), |(a, b), at| (a.min(at), b.max(at)));
        let (center, size) = (low.midpoint(high), (high - low).max_element());
        let mut map = Self { center, size, levels: Default::default() };
        let (count, mut from) = (course.stations.len(), 0);
        for to in 1..=count {
            let (first, last) = (course.station(from), course.station(to));
            // Straights need few lines.
            if to == count || first.forward.dot(last.forward) < 0.965 || first.bridge != last.bridge
            {
                let ends = [first, last].map(|it| map.place(it.position));
                map.levels[usize::from(first.bridge && !first.over_water)].push(ends);
                from = to;
            }
        }
        map
    }

    fn place(&self, at: Vec3) -> Vec2 {
        (at.xz() - self.center) / self.size
    }
}

impl Race {
    pub(super) fn draw_overlay(&self, frame: &mut Frame) {
        self.draw_names(frame);
        let (screen, calm, time) = (frame.screen(), frame.reduced_motion(), frame.wave_time());
        let below_car = frame.scene().world_to_screen(self.cars[PLAYER].state.position);
        let is_mirrored = frame.language().is_right_to_left();
        let mut canvas = frame.screen_canvas();
        if self.camera.rush > 0.1 && !calm {
            for streak in 0..18_u8 {
                let phase = time * 3.2 + f32::from(streak) * 0.37;
                let angle = (f32::from(streak) * 0.382 + phase.floor() * 0.13) * TAU;
                let way = Vec2::from(math::sin_cos(angle)) * screen.size;
                let from = screen.size * vec2(0.5, 0.45) + way * (0.36 + 0.3 * phase.fract());
                let color = Color::WHITE.with_alpha(0.5 * self.camera.rush * phase.fract());
                canvas.line(from, from + way * 0.12, Stroke::new(2.5, color));
            }
        }
        if let Some(at) = below_car.filter(|_| self.cars[PLAYER].state.drifting) {
            let charge = self.cars[PLAYER].run.charge;
            let corner = vec2(screen.size.x / 2.0 - 57.0, at.y + screen.size.y * 0.115);
            let meter = Rect::new(corner.x, corner.y, 114.0, 16.0);
            canvas.rounded_rect(meter, 8.0, INK.with_alpha(0.75));
            for (level, color) in [0.0, 1.0, 2.0].into_iter().zip(CHARGES) {
                let share = (charge - level).clamp(0.0, 1.0);
                let cell =
                    Rect::new(corner.x + 3.0 + level * 37.0, corner.y + 3.0, 34.0 * share, 10.0);
                canvas.rounded_rect(cell, 5.0, if share < 1.0 { Color::WHITE } else { color });
            }
        }

        let side = (screen.size.min_element() * 0.25).clamp(70.0, 170.0);
        // Across from the standings.
        let right = if is_mirrored {
            screen.safe_area.min.x + 20.0 + side
        } else {
            screen.safe_area.max.x - 20.0
        };
        let corner = vec2(right, screen.safe_area.min.y + 80.0);
        let on_map = |at: Vec2| corner + (at + vec2(-0.5, 0.5)) * side;
        let width = side * 0.05;
        for lines in &self.minimap.levels {
            for (width, color, overhang) in [(width + 5.0, INK, 0.0), (width, Color::WHITE, 3.0)] {
                for &[from, to] in lines {
                    // The white runs over the rounded ends of a bridge's outline.
                    let bridge = std::ptr::eq(lines, &self.minimap.levels[1]);
                    let more = (to - from).normalize_or_zero() * overhang * f32::from(bridge);
                    canvas.line(on_map(from) - more, on_map(to) + more, Stroke::new(width, color));
                }
            }
        }
        let line = self.course.station(0);
        let (middle, across) =
            (on_map(self.minimap.place(line.position)), line.across().xz() * width);
        canvas.line(middle - across, middle + across, Stroke::new(3.0, INK));
        if let Some(distance) = self.ghost.distance {
            let at = on_map(self.minimap.place(self.course.near(distance).position));
            canvas.circle(at, 0.75 * width + 2.0, Color::hex(0x7fe3ff));
        }
        for (index, car) in self.cars.iter().enumerate().rev() {
            let at = on_map(self.minimap.place(car.state.position));
            let (radius, rim) = if index == PLAYER { (1.15, Color::WHITE) } else { (0.75, INK) };
            canvas.circle(at, radius * width + 2.0, rim);
            canvas.circle(at, radius * width, car.color);
        }
    }

    /// Over the car that is next ahead, while it is near.
    fn draw_names(&self, frame: &mut Frame) {
        let player = &self.cars[PLAYER];
        let Some(car) = self.cars.iter().find(|car| car.run.place + 1 == player.run.place) else {
            return;
        };
        let gap = car.run.distance - player.run.distance;
        let alpha = ((45.0 - gap) / 10.0).min((gap - 2.0) / 4.0).min(self.clock - 1.0).min(1.0);
        let scene = frame.scene();
        let above = scene.position(car.vehicle.node()).map(|at| at + Vec3::Y * 2.4);
        if let Some(at) = above.and_then(|at| scene.world_to_screen(at)).filter(|_| alpha > 0.0) {
            let style = TextStyle::default().size(15.0).centered().outline(2.5, INK);
            let language = frame.language();
            frame.screen_canvas().opacity(alpha).text(
                language.text(&car.name),
                at - Vec2::Y * 8.0,
                &style,
            );
        }
    }
}
