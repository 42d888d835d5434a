//! The rules of one hole, from the tee to the cup.

use crate::aim::Aim;
use crate::ball::{Ball, GRAVITY};
use crate::course::Course;
use crate::guide::Guide;
use crate::holes::{HOLES, Hole};
use crate::island::SEA_LEVEL;
use crate::score::STROKE_LIMIT;
use crate::workshop::Workshop;
use crescent::prelude::*;

const SECONDS_LOST: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lie {
    Ready,
    Rolling,
    /// In the water or out of bounds, and about to be put back.
    Lost,
    Holed,
    /// Stopped at the stroke limit.
    PickedUp,
}

pub struct Turn {
    pub index: usize,
    pub strokes: u32,
    pub lie: Lie,
    /// Seconds since the lie last changed.
    pub seconds: f32,
    pub course: Course,
    pub ball: Ball,
    pub aim: Aim,
    guide: Guide,
    putted_from: Vec3,
}

impl Turn {
    pub fn tee_up(cx: &mut Context, workshop: &mut Workshop, index: usize) -> Result<Self> {
        let course = Course::build(cx, workshop, index)?;
        let ball = Ball::spawn(cx, workshop, course.lane.tee);
        let (guide, tee, mut aim) =
            (Guide::spawn(cx.scene(), workshop), ball.position(cx), Aim::new());
        aim.suggest(course.lane.way_on(tee) - tee);
        Ok(Self {
            index,
            strokes: 0,
            lie: Lie::Ready,
            seconds: 0.0,
            course,
            ball,
            aim,
            guide,
            putted_from: tee,
        })
    }

    pub fn hole(&self) -> &'static Hole {
        &HOLES[self.index]
    }

    pub fn is_over(&self) -> bool {
        matches!(self.lie, Lie::Holed | Lie::PickedUp)
    }

    pub fn step(&mut self, cx: &mut Context) {
        self.seconds += cx.dt();
        self.guide.hide(cx.scene());
        let lie = match self.lie {
            Lie::Ready | Lie::Rolling => self.play(cx),
            Lie::Lost if self.seconds > SECONDS_LOST => {
                self.ball.put_back(cx, self.putted_from);
                Lie::Rolling
            }
            waiting => waiting,
        };
        if lie != self.lie {
            self.lie = lie;
            self.seconds = 0.0;
        }
    }

    fn play(&mut self, cx: &mut Context) -> Lie {
        self.ball.roll(cx);
        self.course.obstacles.step(cx, &self.ball);
        let position = self.ball.position(cx);
        if self.ball.drops_into(cx, self.course.lane.cup) {
            self.celebrate(cx);
            return Lie::Holed;
        }
        if position.y < SEA_LEVEL + 0.25
            || cx.physics().are_touching(self.ball.node, self.course.rough)
        {
            self.penalise(cx, position);
            return Lie::Lost;
        }
        let asks_to_putt = self.aim.step(cx, position);
        if !self.ball.is_resting() {
            return Lie::Rolling;
        }
        if self.strokes >= STROKE_LIMIT {
            cx.audio().play(Sound::Lose);
            return Lie::PickedUp;
        }
        if self.lie == Lie::Rolling && !self.aim.is_pulled() {
            self.aim.suggest(self.course.lane.way_on(position) - position);
        }
        if asks_to_putt {
            self.strokes += 1;
            self.putted_from = position;
            self.ball.putt(cx, self.aim.direction(), self.aim.power);
            return Lie::Rolling;
        }
        self.guide.show(cx, position, &self.aim);
        Lie::Ready
    }

    fn celebrate(&self, cx: &mut Context) {
        let cup = self.course.lane.cup;
        self.ball.sink(cx, cup);
        cx.audio().play(Sound::Pop);
        cx.audio().play(if self.strokes < self.hole().par { Sound::PowerUp } else { Sound::Coin });
        cx.effects().burst(Particles::sparkle(), cup + Vec3::Y * 0.3);
        if self.strokes <= self.hole().par {
            cx.effects().burst(Particles::confetti(), cup);
        }
        if self.strokes == 1 {
            cx.flash_screen(Color::WHITE.with_alpha(0.35));
            cx.feel().shake(0.3);
        }
        cx.haptic(Haptic::Medium);
    }

    fn penalise(&mut self, cx: &mut Context, position: Vec3) {
        self.strokes = (self.strokes + 1).min(STROKE_LIMIT);
        self.aim.drag = None;
        let is_wet = position.y < SEA_LEVEL + 0.4;
        if is_wet {
            let spray =
                Particles::dust().color(Color::WHITE).count(30).direction(Vec3::Y).spread(0.5);
            cx.effects().burst(spray.speed(3.0..6.0).gravity(GRAVITY).size(0.25), position);
        }
        let call = if is_wet { "Splash! +1" } else { "Out! +1" };
        cx.score_text_with(call, position + Vec3::Y * 1.5, Color::hex(0xffd0c4));
        cx.audio().play_with(Sound::Whoosh, VoiceOptions::default().pitch(0.6));
        cx.audio().play_with(Sound::Lose, VoiceOptions::default().volume(0.5));
        cx.feel().shake(0.25);
    }
}
