//! Answers what happens on the board with sound, effects and events.

use super::level::Target;
use super::look::{Banner, Effect};
use super::round::News;
use super::{BlockerKind, Puzzle, PuzzleEvent, Special};
use crate::common::Cue;
use crescent::math::IVec2;
use crescent::prelude::*;

pub const START: Cue = Cue::new("start", Sound::Whoosh).tuned(0.8, 0.7);
pub const PICK: Cue = Cue::new("pick", Sound::Click).tuned(1.2, 0.7);
const SWAP: Cue = Cue::new("swap", Sound::Whoosh).tuned(2.0, 0.4);
pub const REFUSE: Cue = Cue::new("refuse", Sound::Land).tuned(1.3, 0.8);
const MATCH: Cue = Cue::new("match", Sound::Coin).tuned(0.5, 0.8);
const POP: Cue = Cue::new("pop", Sound::Pop).tuned(1.0, 0.55);
const LAND: Cue = Cue::new("land", Sound::Land).tuned(2.2, 0.25);
const CRACK: Cue = Cue::new("crack", Sound::Hit).tuned(1.9, 0.4);
const SPECIAL: Cue = Cue::new("special", Sound::PowerUp).tuned(1.5, 0.6);
const LINE: Cue = Cue::new("line", Sound::Shoot).tuned(0.9, 0.7);
pub const BOMB: Cue = Cue::new("bomb", Sound::Explosion).tuned(1.5, 0.6);
const COLOR_CLEAR: Cue = Cue::new("color_clear", Sound::PowerUp).tuned(0.75, 1.0);
const SPREAD: Cue = Cue::new("spread", Sound::Jump).tuned(0.55, 0.6);
const SHUFFLE: Cue = Cue::new("shuffle", Sound::Whoosh).tuned(0.55, 1.0);
const PRAISE: Cue = Cue::new("praise", Sound::PowerUp).tuned(1.0, 0.8);
const SPARE_MOVE: Cue = Cue::new("spare_move", Sound::Coin).tuned(1.0, 0.5);
pub const WIN: Cue = Cue::new("win", Sound::Win);
pub const LOSE: Cue = Cue::new("lose", Sound::Lose);

#[rustfmt::skip]
pub const CUES: [Cue; 18] = [
    START, PICK, SWAP, REFUSE, MATCH, POP, LAND, CRACK, SPECIAL, LINE, BOMB, COLOR_CLEAR, SPREAD,
    SHUFFLE, PRAISE, SPARE_MOVE, WIN, LOSE,
];

/// A cascade climbs this pentatonic scale.
const SCALE: [f32; 9] = [1.0, 1.125, 1.25, 1.5, 1.667, 2.0, 2.25, 2.5, 3.0];

/// A move earns its first praise at this worth, and the next word at each such step more.
const PRAISE_WORTH: [u32; 2] = [16, 11];

impl Puzzle {
    pub(super) fn tell(&mut self, cx: &mut Context, news: News) {
        self.show(self.round.time(cx.precise_time()), news);
        self.sound(cx, news);
        let event = match news {
            News::Swapped([from, to]) => {
                self.menus.retire_hint(cx);
                self.is_moving = true;
                PuzzleEvent::Swapped { from, to }
            }
            News::Matched { at: cell, color, count, .. } => {
                let piece = self.config.pieces[usize::from(color)].name.clone();
                PuzzleEvent::Matched { piece, count, cascade: self.round.cascade, cell }
            }
            News::Cracked { at: cell, blocker } => PuzzleEvent::BlockerHit {
                blocker: self.config.blockers[usize::from(blocker.id)].name.clone(),
                layers: blocker.layers.into(),
                cell,
            },
            News::Made { at: cell, special } => PuzzleEvent::SpecialMade { special, cell },
            News::Fired { at: cell, special } => PuzzleEvent::SpecialFired { special, cell },
            News::Combined { at: cell, specials } => PuzzleEvent::Combined { specials, cell },
            News::Shuffled => PuzzleEvent::Shuffled,
            News::Settled { cascades, pieces } => {
                self.report_board(cx);
                self.charge_boosters(pieces);
                if !std::mem::take(&mut self.is_moving) {
                    return;
                }
                self.praise(cx, pieces + 2 * cascades);
                PuzzleEvent::MoveEnded { pieces }
            }
            News::GoalsMet => {
                // A player who leaves during the flourish has still won.
                self.keep_win(cx);
                PuzzleEvent::GoalsMet
            }
            _ => return,
        };
        self.events.push(event);
    }

    fn praise(&mut self, cx: &mut Context, worth: u32) {
        let last = self.config.praise.len().checked_sub(1);
        if let (Some(last), Some(above)) = (last, worth.checked_sub(PRAISE_WORTH[0])) {
            let word = last.min((above / PRAISE_WORTH[1]) as usize);
            self.effects.banner = Some((Banner::Praise(word), self.round.time(cx.precise_time())));
            let pitch = SCALE[word.min(3)];
            self.sounds.play_with(cx, PRAISE, VoiceOptions::default().pitch(pitch));
        }
    }

    fn sound(&mut self, cx: &mut Context, news: News) {
        let note = SCALE[(self.round.cascade.max(1) as usize - 1).min(SCALE.len() - 1)];
        let (cue, pitch, shake) = match news {
            News::Swapped(_) => (SWAP, 1.0, 0.0),
            News::Refused => (REFUSE, 1.0, 0.0),
            News::Matched { .. } => (MATCH, note, 0.0),
            News::Popped { .. } => (POP, 1.0 + (self.round.popped % 8) as f32 * 0.06, 0.0),
            News::Cracked { .. } => (CRACK, 1.0, 0.0),
            News::Made { .. } => (SPECIAL, 1.0, 0.0),
            News::Beam { .. } => (LINE, 1.0, 0.16),
            News::Wave { radius, .. } => {
                (BOMB, if radius > 3.0 { 0.7 } else { 1.0 }, radius * 0.16)
            }
            News::Fired { special: Special::ColorClear, .. } => (COLOR_CLEAR, 1.0, 0.25),
            News::Combined { .. } => {
                cx.flash_screen(Color::WHITE.with_alpha(0.35));
                (COLOR_CLEAR, 1.25, 0.3)
            }
            News::Landed => (LAND, 1.0, 0.0),
            News::Spread => (SPREAD, 1.0, 0.0),
            News::Shuffled => (SHUFFLE, 1.0, 0.0),
            News::GoalsMet => (PRAISE, 1.5, 0.0),
            News::Spent { .. } => (SPARE_MOVE, 1.0 + 2.0 / (self.round.moves + 2) as f32, 0.0),
            _ => return,
        };
        // Many at once would only be louder.
        if self.effects.is_first_of_late(cue.name, self.round.time(cx.precise_time())) {
            self.sounds.play_with(cx, cue, VoiceOptions::default().pitch(pitch));
            if shake > 0.0 {
                cx.feel().shake(shake.min(0.7));
                cx.haptic(Haptic::Light);
            }
        }
    }

    fn show(&mut self, now: f32, news: News) {
        let (effects, art, round) = (&mut self.effects, &self.art, &self.round);
        let collect = |effects: &mut super::look::Effects, at: IVec2, target| {
            if let Some(task) = round.task_for(target).filter(|_| !round.is_flourish) {
                effects.collect(now, at, task, target, round.left(task));
            }
        };
        match news {
            News::Matched { at, color, points, .. } => {
                effects.add(now + 0.08, at, art.color(Some(color)), Effect::Points(points));
            }
            News::Popped { at, piece, into } => {
                let color = art.color(piece.color);
                effects.add(now, at, color, Effect::Pop(piece, into.map(|to| (to - at).as_vec2())));
                if into.is_none() {
                    effects.shatter(now + 0.06, at, color, 5, false);
                }
                if let Some(it) = piece.color {
                    collect(effects, at, Target::Piece(it));
                }
            }
            News::Cracked { at, blocker } => {
                let is_hard = !matches!(blocker.kind, BlockerKind::Jelly | BlockerKind::Moss);
                effects.shatter(now, at, art.blocker_color(blocker.id), 7, is_hard);
                if blocker.layers == 0 {
                    collect(effects, at, Target::Blocker(blocker.id));
                }
            }
            News::Made { at, .. } => effects.add(now + 0.1, at, Color::WHITE, Effect::Wave(0.9)),
            News::Beam { at, along, color } => {
                effects.add(now, at, art.color(color), Effect::Beam(along.as_vec2()));
            }
            News::Wave { at, radius, color } => {
                effects.add(now, at, art.color(color), Effect::Wave(radius));
            }
            News::Bolt { from, to, delay } => {
                let color = art.color(round.board[to].color());
                effects.add(now + delay, from, color, Effect::Bolt(to.as_vec2()));
            }
            News::Spent { at: Some(at) } => {
                effects.add(now, at, art.theme.accent, Effect::Comet);
                effects.add(now, at, art.theme.accent, Effect::Points(round.points.spare_move));
            }
            News::Shuffled => effects.banner = Some((Banner::Shuffle, now)),
            News::GoalsMet => {
                effects.banner = Some((Banner::GoalsMet, now));
                effects.confetti(now, art);
            }
            _ => {}
        }
    }
}
