//! Sparks, dust and confetti on the 2D stage.

use crate::canvas::{Canvas, Sprite};
use crate::game::{Context, Frame, Piece, priority};
use crate::math::{Color, PI, Random, Rect, TAU, Vec2, lerp, vec2};

/// Past this many at once, the oldest go.
const MOST_PARTICLES: usize = 8192;

options! {
    /// A burst of particles on the stage, in stage units and seconds. A [`Color`] converts to it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct StageParticles {
        /// How many there are.
        count: u32 = 12,
        /// Their colour, or their sprite's tint.
        color: Color = Color::WHITE,
        /// What that has become by the end. With none, it stays.
        end_color: Option<Color> = None => into,
        /// Their width at the start.
        size: f32 = 4.0,
        /// The share of that which is left at the end.
        end_scale: f32 = 0.0,
        /// The longest life. Each gets at least half of it.
        seconds: f32 = 0.5,
        /// The greatest speed at the start. Each gets at least a third of it.
        speed: f32 = 90.0,
        /// Radians clockwise from the right. The default is up.
        direction: f32 = -PI / 2.0,
        /// Radians across the fan that they fly in.
        spread: f32 = TAU,
        /// The width and height of the area that they start in.
        area: Vec2 = Vec2::ZERO,
        /// Stage units a second that they gain each second.
        gravity: Vec2 = Vec2::ZERO,
        /// How fast they lose speed, per second.
        damping: f32 = 3.0,
        /// Radians a second that sprites and squares turn by, at most, either way.
        spin: f32 = 0.0,
        /// Whether they are squares, for pixel art, and not circles.
        square: bool = false,
        /// Whether they add light, as sparks and fire do.
        glow: bool = false,
        /// Drawn in place of a shape, as large as `size` each way.
        sprite: Option<Sprite> = None => into,
    }
}

impl From<Color> for StageParticles {
    fn from(color: Color) -> Self {
        Self::default().color(color)
    }
}

/// Its particles are worked out from its seed and its age, so it costs a step nothing.
struct Burst {
    options: StageParticles,
    position: Vec2,
    seed: u64,
    born: f64,
}

#[derive(Default)]
struct Bursts {
    list: Vec<Burst>,
    particles: usize,
    made: u64,
}

/// Marks a view that draws the bursts.
struct Drawn;

impl Context {
    /// Throws out particles on the stage, over what the game draws there. For a trail or a fire, add one or two in each
    /// step. They follow the world's clock, and take none of the game's random numbers.
    pub fn stage_burst(&mut self, position: Vec2, particles: impl Into<StageParticles>) {
        let (mut options, born) = (particles.into(), self.precise_time());
        options.count = options.count.min(MOST_PARTICLES as u32);
        let bursts = self.piece(install);
        bursts.made += 1;
        bursts.particles += options.count as usize;
        while bursts.particles > MOST_PARTICLES {
            bursts.particles -= bursts.list.remove(0).options.count as usize;
        }
        bursts.list.extend((options.count > 0).then_some(Burst {
            options,
            position,
            seed: bursts.made,
            born,
        }));
    }
}

fn install(cx: &mut Context) -> Bursts {
    cx.hooks.system(Piece::StageParticles, priority::FEEL, |cx| {
        // Frames show times since the last step.
        let shown = cx.precise_time() - f64::from(cx.dt());
        let bursts = cx.piece(install);
        bursts.list.retain(|burst| ((shown - burst.born) as f32) < burst.options.seconds);
        bursts.particles = bursts.list.iter().map(|burst| burst.options.count as usize).sum();
    });
    cx.hooks.clear_level.set(Piece::StageParticles, |cx| *cx.piece(install) = Bursts::default());
    cx.hooks.before_draw.set(Piece::StageParticles, |frame| {
        if !frame.view.pieces.has::<Drawn>() {
            frame.view.pieces.insert(Drawn);
            frame.view.hooks.end.set(Piece::StageParticles, draw);
        }
    });
    Bursts::default()
}

fn draw(frame: &mut Frame) {
    let (Some(bursts), now) = (frame.cx.pieces.get::<Bursts>(), frame.precise_time()) else {
        return;
    };
    let mut canvas = frame.canvas();
    for burst in &bursts.list {
        let canvas = canvas.scope();
        burst.draw(
            if burst.options.glow { canvas.additive() } else { canvas },
            ((now - burst.born) as f32).max(0.0),
        );
    }
}

impl Burst {
    fn draw(&self, mut canvas: Canvas, age: f32) {
        let options = &self.options;
        // How far a unit of speed, and a unit of gravity, have carried a particle against the damping.
        let damping = options.damping.max(0.05);
        let coasted = (1.0 - crate::math::exp(-damping * age)) / damping;
        let fallen = options.gravity * (age - coasted) / damping;
        let mut random = Random::new(self.seed);
        for _ in 0..options.count {
            let [life, speed, turn, spin, x, y] = [(); 6].map(|()| random.unit());
            let share = age / (options.seconds * lerp(0.5, 1.0, life));
            if share >= 1.0 {
                continue;
            }
            let velocity = Vec2::from_angle(options.direction + options.spread * (turn - 0.5))
                * options.speed
                * lerp(0.33, 1.0, speed);
            let at =
                self.position + (vec2(x, y) - 0.5) * options.area + velocity * coasted + fallen;
            let size = Vec2::splat(options.size * lerp(1.0, options.end_scale, share * share));
            let color = options.color.lerp(options.end_color.unwrap_or(options.color), share);
            let rotation = options.spin * (2.0 * spin - 1.0) * age;
            match options.sprite {
                Some(sprite) => canvas.sprite(sprite.size(size).rotation(rotation).tint(color), at),
                None if options.square => canvas
                    .scope()
                    .translate(at)
                    .rotate(rotation)
                    .rect(Rect::centered(Vec2::ZERO, size), color),
                None => canvas.circle(at, size.x / 2.0, color),
            }
        }
    }
}
