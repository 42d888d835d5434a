//! What game feel draws over the scene: floating text, and flashes of the whole screen.

use crate::canvas::{Canvas, Stage, TextStyle};
use crate::feel::REDUCED_FLASH;
use crate::game::Piece;
use crate::game::{Context, Frame, STEP, priority};
use crate::math::{Color, Ease, Vec2, Vec3, smoothstep};
use crate::scene::Scene;
use crate::text::Font;
use std::fmt::Display;

/// Past this many at once, the oldest goes.
const MOST_TEXTS: usize = 64;
const FLASH_SECONDS: f32 = 0.25;

/// Where a floating text starts. A `Vec3` converts to a place in the scene, and a `Vec2` to one on the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ScorePlace {
    /// Metres, in the 3D scene.
    Scene(Vec3),
    /// Stage units, which are logical pixels until the stage is given a size.
    Stage(Vec2),
    /// Logical pixels.
    Screen(Vec2),
}

impl From<Vec3> for ScorePlace {
    fn from(point: Vec3) -> Self {
        Self::Scene(point)
    }
}

impl From<Vec2> for ScorePlace {
    fn from(point: Vec2) -> Self {
        Self::Stage(point)
    }
}

options! {
    /// How a floating text looks. A [`Color`] converts to it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct ScoreTextOptions {
        /// The letters' colour. They have a dark outline.
        color: Color = Color::hex(0xffd84d),
        /// The font's size, in logical pixels.
        size: f32 = 28.0,
        /// The typeface. The default is Nunito Black.
        font: Font = Font::BLACK,
        /// Logical pixels by which it floats up.
        rise: f32 = 64.0,
        /// Real seconds until it has faded.
        seconds: f32 = 0.9,
    }
}

impl From<Color> for ScoreTextOptions {
    fn from(color: Color) -> Self {
        Self::default().color(color)
    }
}

struct Floating {
    text: String,
    place: ScorePlace,
    options: ScoreTextOptions,
    age: f32,
}

#[derive(Default)]
struct Overlay {
    texts: Vec<Floating>,
    /// Its colour and its age.
    flash: Option<(Color, f32)>,
}

/// Marks a view that draws the overlay.
struct Drawn;

impl Context {
    /// Pops up a text, such as `"+10"`, that floats away from a place in the scene or on the stage.
    pub fn score_text(&mut self, text: impl Display, at: impl Into<ScorePlace>) {
        self.score_text_with(text, at, ScoreTextOptions::default());
    }

    /// As [`Context::score_text`], in a colour or with [`ScoreTextOptions`].
    pub fn score_text_with(
        &mut self,
        text: impl Display,
        at: impl Into<ScorePlace>,
        options: impl Into<ScoreTextOptions>,
    ) {
        let (place, options) = (at.into(), options.into());
        let ScoreTextOptions { color: Color { r, g, b, a }, size, rise, seconds, .. } = options;
        let Vec3 { x, y, z } = match place {
            ScorePlace::Scene(point) => point,
            ScorePlace::Stage(point) | ScorePlace::Screen(point) => point.extend(0.0),
        };
        // A text may stay for ever.
        let seconds = if seconds == f32::INFINITY { 0.0 } else { seconds };
        let numbers = [x, y, z, r, g, b, a, size, rise, seconds];
        if self.outbox.accepts(["Context", "score_text"], &numbers) {
            let texts = &mut self.piece(install).texts;
            texts.drain(..(texts.len() + 1).saturating_sub(MOST_TEXTS));
            texts.push(Floating { text: text.to_string(), place, options, age: 0.0 });
        }
    }

    /// Covers all but the HUD with a colour that fades in a quarter of a second. Alpha is its strength.
    /// It is softer for a player who has asked for less motion.
    pub fn flash_screen(&mut self, color: Color) {
        let numbers = [color.r, color.g, color.b, color.a];
        if self.outbox.accepts(["Context", "flash_screen"], &numbers) {
            self.piece(install).flash = Some((color, 0.0));
        }
    }
}

fn install(cx: &mut Context) -> Overlay {
    cx.hooks.constant_system(Piece::ScoreText, priority::FEEL, |cx| {
        let overlay = cx.piece(install);
        overlay.texts.iter_mut().for_each(|text| text.age += STEP);
        overlay.texts.retain(|text| text.age < text.options.seconds);
        overlay.flash = overlay
            .flash
            .map(|(color, age)| (color, age + STEP))
            .filter(|(_, age)| *age < FLASH_SECONDS);
    });
    cx.hooks.clear_level.set(Piece::ScoreText, |cx| cx.piece(install).texts.clear());
    cx.hooks.before_draw.set(Piece::ScoreText, |frame| {
        let view = &mut *frame.view;
        if !view.pieces.has::<Drawn>() {
            view.pieces.insert(Drawn);
            view.hooks.end.set(Piece::ScoreText, draw);
        }
    });
    Overlay::default()
}

fn draw(frame: &mut Frame) {
    let (cx, time) = (frame.cx, frame.time);
    let Some(overlay) = cx.pieces.get::<Overlay>() else { return };
    let (calm, size, later) = (frame.reduced_motion(), frame.screen().size, time.blend * STEP);
    if let Some((color, age)) = overlay.flash {
        let left = (1.0 - (age + later) / FLASH_SECONDS).max(0.0);
        frame
            .screen_canvas()
            .fill(color.with_alpha(color.a * left * if calm { REDUCED_FLASH } else { 1.0 }));
    }
    for text in &overlay.texts {
        let start = match text.place {
            ScorePlace::Scene(point) => cx.pieces.get::<Scene>().and_then(|scene| {
                frame.viewpoint.camera(scene, time.blend).world_to_screen(point, size)
            }),
            ScorePlace::Stage(point) if cx.pieces.has::<Stage>() => {
                Some(frame.canvas().to_screen(point))
            }
            ScorePlace::Stage(point) | ScorePlace::Screen(point) => Some(point),
        };
        if let Some(start) = start.filter(|start| start.is_finite()) {
            text.draw(frame.screen_canvas().translate(start), text.age + later, calm);
        }
    }
}

impl Floating {
    fn draw(&self, canvas: Canvas, age: f32, calm: bool) {
        let ScoreTextOptions { color, size, font, rise, seconds } = self.options;
        let life = age / seconds;
        let (rise, pop) = if calm {
            (0.0, 1.0)
        } else {
            (rise * Ease::Out.at(life), 0.4 + 0.6 * Ease::OutBack.at(age / 0.18))
        };
        let style = TextStyle::default().font(font).size(size).color(color).centered();
        let mut canvas = canvas
            .translate(Vec2::NEG_Y * rise)
            .scale(pop)
            .opacity(1.0 - smoothstep(0.65, 1.0, life));
        canvas.text(&self.text, Vec2::ZERO, &style.outline(size / 9.0, Color::hex(0x1d1a33)));
    }
}
