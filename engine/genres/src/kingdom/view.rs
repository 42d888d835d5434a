//! The camera, which pans over the map and zooms.

use super::land::{Land, TILE, world};
use crescent::STEP;
use crescent::prelude::*;

/// Radians round from the south, and down from level.
const YAW: f32 = 0.5;
const PITCH: f32 = 0.8;
/// Metres across a square screen: nearest, at first, and farthest for each tile of the map's longer side.
const NEAREST: f32 = 12.0;
const USUAL: f32 = 26.0;
const FARTHEST_A_TILE: f32 = 3.6;
/// The camera's distance, in spans.
const DISTANCE: f32 = 2.0;
const ZOOM_STEP: f32 = 1.3;

pub struct View {
    /// The place in the middle of the screen.
    pub focus: Vec2,
    pub span: f32,
    wanted_focus: Vec2,
    wanted_span: f32,
    yaw: f32,
    map: Vec2,
}

impl View {
    pub fn new(land: &Land) -> Self {
        let (focus, span) = (Vec2::ZERO, USUAL);
        Self {
            focus,
            span,
            wanted_focus: focus,
            wanted_span: span,
            yaw: YAW,
            map: land.size.as_vec2(),
        }
    }

    pub fn cut_to(&mut self, cx: &mut Context, place: Vec2) {
        *self = Self {
            focus: place,
            wanted_focus: place,
            span: USUAL * 1.25,
            wanted_span: USUAL,
            yaw: YAW,
            ..*self
        };
        let camera = self.camera(cx);
        cx.scene().cut_to(camera);
    }

    pub fn glide_to(&mut self, place: Vec2) {
        self.wanted_focus = place;
    }

    /// Glides from a place toward another, only so far that the first stays clear of the HUD's bars.
    pub fn look_toward(&mut self, cx: &Context, place: Vec2, other: Vec2) {
        let aspect = cx.screen().aspect().clamp(0.3, 3.0);
        let shorter_side = self.wanted_span / TILE * aspect.min(1.0 / aspect).sqrt();
        self.glide_to(place.move_towards(place.midpoint(other), shorter_side * 0.17));
    }

    /// Glides to a place, unless it is already well clear of the HUD.
    pub fn reveal(&mut self, cx: &mut Context, place: Vec2) {
        let size = cx.screen().size;
        let clear = if size.x > size.y {
            Rect::new(0.3, 0.35, 0.3, 0.45)
        } else {
            Rect::new(0.14, 0.33, 0.72, 0.27)
        };
        if !cx.world_to_screen(world(place)).is_some_and(|point| clear.contains(point / size)) {
            self.glide_to(place.move_towards(self.focus, self.span / 20.0));
        }
    }

    /// The place on the map that shows at a point of the screen, for things at this height.
    pub fn place_under(&self, cx: &Context, point: Vec2, height: f32) -> Option<Vec2> {
        let hit = self.camera(cx).screen_to_ray(point, cx.screen().size).on_ground(height)?;
        Some(vec2(hit.x, hit.z) / TILE).filter(|place| place.is_finite())
    }

    /// Swings slowly to and fro, behind the title.
    pub fn sway(&mut self, seconds: f32) {
        self.yaw = YAW + math::sin(seconds * 0.2) * 0.3;
    }

    /// Pans and zooms as the player asks.
    pub fn steer(&mut self, cx: &mut Context) {
        let steps =
            f32::from(cx.input().pressed("zoom-out")) - f32::from(cx.input().pressed("zoom-in"));
        self.wanted_span = self.limited(self.wanted_span * math::pow(ZOOM_STEP, steps));
        let fingers =
            cx.input().pointers().iter().filter(|it| it.phase != PointerPhase::Hover).count();
        for index in 0..cx.stage().gestures().len() {
            match cx.stage().gestures()[index] {
                Gesture::Drag { position, delta, .. } if fingers < 2 => {
                    self.pull(cx, position - delta, position, 1.0)
                }
                Gesture::Pinch { center, delta, scale, .. } => {
                    self.pull(cx, center - delta, center, scale)
                }
                Gesture::Wheel { position, delta, .. } => {
                    self.pull(
                        cx,
                        position,
                        position,
                        math::exp(-delta.y.clamp(-400.0, 400.0) * 0.0015),
                    );
                }
                Gesture::Swipe { velocity, .. } => {
                    let middle = cx.screen().size / 2.0;
                    let flung =
                        self.place_under(cx, middle - velocity.clamp_length_max(1500.0) * 0.1, 0.0);
                    self.wanted_focus = flung.unwrap_or(self.focus);
                }
                _ => {}
            }
        }
        if self.wanted_span < self.limited(f32::MAX) {
            cx.host().keep_pinch();
        }
    }

    pub fn step(&mut self, cx: &mut Context) {
        let share = math::damping(0.07, STEP);
        self.wanted_focus = self.wanted_focus.max(Vec2::ZERO).min(self.map);
        let left = self.wanted_focus - self.focus;
        // It comes to a full stop, since a camera at rest is cheaper to draw.
        self.focus =
            if left.length() < 0.003 { self.wanted_focus } else { self.focus + left * share };
        let left = self.wanted_span - self.span;
        self.span = if left.abs() < 0.01 { self.wanted_span } else { self.span + left * share };
        let (camera, scene) = (self.camera(cx), cx.scene());
        if camera != scene.camera() {
            scene.set_camera(camera);
            let shadows =
                Shadows::default().cascades(1).size(2048).distance((self.span / 8.0).ceil() * 16.0);
            scene.set_graphics(scene.graphics().shadows(shadows));
        }
    }

    /// Zooms by a factor, and brings the ground that showed at one point to another.
    fn pull(&mut self, cx: &Context, from: Vec2, to: Vec2, zoom: f32) {
        let held = self.place_under(cx, from, 0.0);
        if zoom != 1.0 {
            self.span = self.limited(self.span / zoom);
            self.wanted_span = self.span;
        }
        if let (Some(held), Some(found)) = (held, self.place_under(cx, to, 0.0)) {
            self.focus = (self.focus + held - found).max(Vec2::ZERO).min(self.map);
            self.wanted_focus = self.focus;
        }
    }

    fn limited(&self, span: f32) -> f32 {
        span.max(NEAREST).min((self.map.max_element() * FARTHEST_A_TILE).max(USUAL * ZOOM_STEP))
    }

    /// Every shape of screen shows about as much land.
    fn camera(&self, cx: &Context) -> Camera {
        let tall = 1.0 / cx.screen().aspect().clamp(0.3, 3.0).sqrt();
        let turn = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-PITCH);
        let eye = world(self.focus) + turn * Vec3::Z * self.span * DISTANCE;
        Camera::default()
            .transform(Transform::at(eye).rotation(turn))
            .projection(Projection::Perspective(2.0 * math::atan(tall / 2.0 / DISTANCE)))
            .near(self.span * 0.5)
            .far(self.span * 6.0)
    }
}
