use super::gestures::Recognizer;
use super::scope::{bounds_of, rotation};
use super::{Canvas, Gesture, Painter, Plane, SwipeDirection};
use crate::collections::Digest;
use crate::host::{Outbox, PointerEvent, PointerPhase, Screen};
use crate::math::{Affine2, Color, Rect, Vec2, lerp, wrap_angle};

/// How a stage meets a screen of another shape. Its middle is always the screen's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StageFit {
    /// All of it shows, and the background fills the bars that are left.
    Fit,
    /// It covers the screen, and what is left over is cut off.
    Fill,
    /// All of it shows, and so does whatever lies around it, out to the screen's edges.
    #[default]
    Extend,
    /// As `Extend`, but a stage unit is a whole number of the screen's own pixels, and the camera and pixelated
    /// sprites keep to those. Pixel art then never shimmers.
    Pixels,
}

options! {
    /// What part of a 2D world the stage shows.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct StageCamera {
        /// The point in the middle of the screen, in stage units. With none, it is the stage's middle.
        center: Option<Vec2> = None => into,
        /// Above 1, things look larger.
        zoom: f32 = 1.0,
        /// Radians clockwise. The world seems to turn the other way.
        rotation: f32 = 0.0,
    }
}

/// The coordinates of a 2D game, and the gestures made in them; see [`Context::stage`](crate::Context::stage).
/// X runs right and Y down. Until it is given a size, a stage unit is a logical pixel.
pub struct Stage {
    size: Option<Vec2>,
    fit: StageFit,
    background: Color,
    camera: StageCamera,
    /// As it was before this step, for frames to blend from.
    last_camera: StageCamera,
    /// What the camera follows, before this step and after it.
    pub(crate) followed: [Vec2; 2],
    screen: Screen,
    recognizer: Recognizer,
    hover: Option<Vec2>,
    outbox: Outbox,
}

impl Stage {
    pub(crate) fn new(screen: Screen, outbox: Outbox) -> Self {
        Self {
            size: None,
            fit: StageFit::default(),
            background: Color::BLACK,
            camera: StageCamera::default(),
            last_camera: StageCamera::default(),
            followed: [Vec2::ZERO; 2],
            recognizer: Recognizer::default(),
            hover: None,
            screen,
            outbox,
        }
    }

    /// Sets the stage's size in its own units, and how it meets the screen.
    pub fn set_size(&mut self, size: Vec2, fit: StageFit) {
        if size.is_finite() && size.min_element() > 0.0 {
            self.size = Some(size);
            self.fit = fit;
        } else {
            self.outbox
                .warn("a stage's width and height must be above 0, so its size stays as it was");
        }
    }

    /// Its width and height, in its own units.
    pub fn size(&self) -> Vec2 {
        self.size.unwrap_or(self.screen.size)
    }

    /// Sets what lies behind everything, unless there is a 3D scene.
    pub fn set_background(&mut self, color: Color) {
        self.background = color;
    }

    /// Moves the camera. Frames between this step and the last show it on its way.
    pub fn set_camera(&mut self, camera: StageCamera) {
        let StageCamera { center, zoom, rotation } = camera;
        if center.is_none_or(Vec2::is_finite) && (zoom + rotation).is_finite() && zoom > 0.0 {
            self.camera = camera;
        } else {
            self.outbox
                .warn("a stage camera must be finite with a zoom above 0, so it stays as it was");
        }
    }

    /// Moves the camera at once, as for a new level.
    pub fn cut_to(&mut self, camera: StageCamera) {
        self.set_camera(camera);
        self.last_camera = self.camera;
    }

    /// The camera.
    pub fn camera(&self) -> StageCamera {
        self.camera
    }

    /// The part of the world that is on screen.
    pub fn visible(&self) -> Rect {
        bounds_of(self.view().inverse(), self.window(self.screen))
    }

    /// The part of the world that is on screen and clear of notches and system bars.
    pub fn safe_area(&self) -> Rect {
        bounds_of(
            self.view().inverse(),
            self.window(self.screen).intersection(self.screen.safe_area),
        )
    }

    /// Where a point of the stage lies on the screen, in logical pixels.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.view().transform_point2(point)
    }

    /// The point of the stage that lies under a point of the screen.
    pub fn to_stage(&self, point: Vec2) -> Vec2 {
        self.view().inverse().transform_point2(point)
    }

    /// What the fingers that no HUD element or control took did in this step, in order. A mouse is one finger.
    pub fn gestures(&self) -> &[Gesture] {
        &self.recognizer.gestures
    }

    /// Where the player tapped in this step.
    pub fn tap(&self) -> Option<Vec2> {
        self.gestures().iter().find_map(|gesture| match *gesture {
            Gesture::Tap { position } => Some(position),
            _ => None,
        })
    }

    /// The way that the player swiped in this step.
    pub fn swipe(&self) -> Option<SwipeDirection> {
        self.gestures().iter().find_map(|gesture| match *gesture {
            Gesture::Swipe { direction, .. } => Some(direction),
            _ => None,
        })
    }

    /// Where the oldest finger that is down is.
    pub fn finger(&self) -> Option<Vec2> {
        self.recognizer.first_finger().map(|point| self.to_stage(point))
    }

    /// Where the mouse went in this step with its button up.
    pub fn hover(&self) -> Option<Vec2> {
        self.hover.map(|point| self.to_stage(point))
    }

    /// The width and height of what is on screen, with the camera's zoom and without its turn.
    pub(crate) fn view_size(&self) -> Vec2 {
        self.window(self.screen).size() / (self.scale(self.screen) * self.camera.zoom)
    }

    pub(crate) fn wheel(&mut self, position: Vec2, delta: Vec2) {
        let position = self.to_stage(position);
        self.recognizer.gestures.push(Gesture::Wheel { position, delta });
    }

    pub(crate) fn begin_step(&mut self, screen: Screen, events: &[PointerEvent]) {
        self.screen = screen;
        self.last_camera = self.camera;
        self.followed[0] = self.followed[1];
        self.recognizer.step(events, self.view().inverse());
        let hover = events.iter().rfind(|event| event.phase == PointerPhase::Hover);
        // The HUD puts a mouse that it covers off the screen.
        self.hover = hover.map(|event| event.position).filter(|point| point.min_element() >= 0.0);
    }

    pub(crate) fn end_step(&mut self) {
        self.recognizer.gestures.clear();
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        let (size, center) =
            (self.size.unwrap_or_default(), self.camera.center.unwrap_or_default());
        digest.floats(&[
            size.x,
            size.y,
            center.x,
            center.y,
            self.camera.zoom,
            self.camera.rotation,
        ]);
    }

    pub(crate) fn background(&self) -> Color {
        self.background
    }

    /// A canvas in stage units, with the camera `blend` of the way through the last step, and shaken.
    pub(crate) fn canvas<'a>(
        &self,
        painter: &'a mut Painter,
        blend: f32,
        (shift, roll): (Vec2, f32),
    ) -> Canvas<'a> {
        let screen = painter.screen;
        let (from, to, middle) =
            (self.last_camera, self.camera, self.size.unwrap_or(screen.size) / 2.0);
        let camera = StageCamera {
            center: Some(from.center.unwrap_or(middle).lerp(to.center.unwrap_or(middle), blend)),
            zoom: lerp(from.zoom, to.zoom, blend),
            rotation: to.rotation - wrap_angle(to.rotation - from.rotation) * (1.0 - blend) + roll,
        };
        let canvas = painter.canvas(Plane::Stage);
        let canvas =
            if self.fit == StageFit::Fit { canvas.window(self.window(screen)) } else { canvas };
        let mut canvas = canvas
            .translate(shift * screen.size.min_element())
            .transform(self.view_of(screen, camera));
        if self.fit == StageFit::Pixels
            && camera.rotation == 0.0
            && screen.size.min_element() >= 1.0
        {
            // A screen is a whole number of pixels, so its true ratio is a little off the one that it states.
            canvas.snap = (screen.size * screen.pixel_ratio).round() / screen.size;
            canvas.transform =
                Affine2::from_scale(screen.pixel_ratio / canvas.snap) * canvas.transform;
            // Rounded about what it follows, or that would tremble by a pixel as both move.
            let followed =
                canvas.transform.matrix2 * self.followed[0].lerp(self.followed[1], blend);
            canvas.transform.translation =
                canvas.snapped(canvas.transform.translation + followed) - canvas.snapped(followed);
        }
        canvas
    }

    fn view(&self) -> Affine2 {
        self.view_of(self.screen, self.camera)
    }

    /// From stage units to logical pixels.
    fn view_of(&self, screen: Screen, camera: StageCamera) -> Affine2 {
        let matrix = rotation(-camera.rotation) * (self.scale(screen) * camera.zoom);
        let center = camera.center.unwrap_or(self.size.unwrap_or(screen.size) / 2.0);
        Affine2::from_mat2_translation(matrix, screen.size / 2.0 - matrix * center)
    }

    fn scale(&self, screen: Screen) -> f32 {
        let Some(size) = self.size.filter(|_| screen.size.min_element() > 0.0) else { return 1.0 };
        let ratios = screen.size / size;
        let whole = (ratios.min_element() * screen.pixel_ratio + 1e-3).floor();
        match self.fit {
            StageFit::Fill => ratios.max_element(),
            StageFit::Pixels if whole >= 1.0 => whole / screen.pixel_ratio,
            _ => ratios.min_element(),
        }
    }

    /// The logical pixels in which the stage shows.
    fn window(&self, screen: Screen) -> Rect {
        let fitted = self.size.filter(|_| self.fit == StageFit::Fit);
        let size = fitted.map_or(screen.size, |size| size * self.scale(screen));
        Rect::centered(screen.size / 2.0, size)
    }
}
