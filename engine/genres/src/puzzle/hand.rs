//! Turns swipes, taps, keys and a pad into swaps.

use super::board::SIDES;
use super::feedback;
use super::layout::Layout;
use super::matches::Swap;
use super::round::Round;
use crate::common::Sounds;
use crescent::math::IVec2;
use crescent::prelude::*;

pub const PICK: &str = "pick";
/// In the order of [`SIDES`].
pub const WAYS: [&str; 4] = ["right", "down", "left", "up"];

/// The share of a cell that a finger must go to swap.
const SWIPE: f32 = 0.35;
/// Steps until a held key repeats, and between repeats.
const REPEAT: [u32; 2] = [18, 6];
/// Seconds for which a swap that was made a little too early waits for the board.
const PATIENCE: f32 = 0.2;

#[derive(Default)]
pub struct Hand {
    /// The piece that waits to be swapped.
    pub picked: Option<IVec2>,
    /// Shown once a key has been used.
    pub cursor: Option<IVec2>,
    pub hovered: Option<IVec2>,
    /// Seconds for which the board has waited for a move.
    pub idle: f32,
    /// The finger that may swipe, and the cell on which it came down.
    grip: Option<(u32, IVec2)>,
    early: Option<(Swap, f32)>,
    held_steps: u32,
}

impl Hand {
    pub fn bind(cx: &mut Context) {
        use Key::*;
        for (action, keys, button) in [
            (WAYS[0], [ArrowRight, KeyD], PadButton::Right),
            (WAYS[1], [ArrowDown, KeyS], PadButton::Down),
            (WAYS[2], [ArrowLeft, KeyA], PadButton::Left),
            (WAYS[3], [ArrowUp, KeyW], PadButton::Up),
            (PICK, [Space, Enter], PadButton::South),
        ] {
            keys.into_iter().for_each(|key| cx.bind(action, key));
            cx.bind(action, button);
        }
    }

    /// The swap to try in this step.
    pub fn step(
        &mut self,
        cx: &mut Context,
        layout: &Layout,
        round: &Round,
        sounds: &Sounds,
    ) -> Option<Swap> {
        let (before, now) = (self.picked, round.time(cx.precise_time()));
        self.idle = if round.takes_swaps() { self.idle + cx.dt() } else { 0.0 };
        self.hovered = cx.stage().hover().map(|point| layout.cell_at(point));
        let touched = self.follow_fingers(cx.stage().gestures(), layout, round);
        if let Some(swap) = self.follow_keys(cx.input(), round).or(touched) {
            self.picked = None;
            self.early = Some((swap, now + PATIENCE));
        }
        self.picked = self.picked.filter(|&at| round.board[at].is_loose());
        if self.picked.is_some() && self.picked != before {
            sounds.play(cx, feedback::PICK);
        }
        let (swap, until) = self.early.take_if(|_| round.takes_swaps())?;
        (now <= until).then_some(swap)
    }

    fn follow_fingers(
        &mut self,
        gestures: &[Gesture],
        layout: &Layout,
        round: &Round,
    ) -> Option<Swap> {
        let mut swap = None;
        for gesture in gestures {
            match (*gesture, self.grip) {
                (Gesture::Press { finger, position, .. }, _) => {
                    self.grip = Some((finger, layout.cell_at(position)));
                    self.cursor = None;
                }
                (Gesture::Drag { finger, start, position, .. }, Some((own, at)))
                    if finger == own =>
                {
                    let way = position - start;
                    if way.abs().max_element() >= SWIPE * layout.cell {
                        let axis = if way.x.abs() > way.y.abs() { IVec2::X } else { IVec2::Y };
                        swap = Some([at, at + axis * way.signum().as_ivec2()]);
                        self.grip = None;
                    }
                }
                (Gesture::Release { finger, cancelled, .. }, Some((own, at))) if finger == own => {
                    self.grip = None;
                    if !cancelled {
                        swap = self.pick(at, round);
                    }
                }
                _ => {}
            }
        }
        swap
    }

    fn follow_keys(&mut self, input: &Input, round: &Round) -> Option<Swap> {
        let pressed = WAYS.iter().position(|way| input.pressed(way));
        let held = WAYS.iter().position(|way| input.held(way));
        self.held_steps = if pressed.is_none() && held.is_some() { self.held_steps + 1 } else { 0 };
        let repeats = self.held_steps >= REPEAT[0] && self.held_steps.is_multiple_of(REPEAT[1]);
        let way =
            pressed.or(held.filter(|_| repeats && self.picked.is_none())).map(|way| SIDES[way]);
        if way.is_none() && !input.pressed(PICK) {
            return None;
        }
        let board = &round.board;
        let Some(at) = self.cursor else {
            let middle = |at: &IVec2| (*at - board.size / 2).length_squared();
            self.cursor = self.picked.or(board.find(&|_, _| true).into_iter().min_by_key(middle));
            return None;
        };
        let Some(way) = way else { return self.pick(at, round) };
        if self.picked.is_some() {
            self.cursor = Some(if board[at + way].is_hole { at } else { at + way });
            return Some([at, at + way]);
        }
        // The nearest cell that way, so that the cursor reaches every island of a board.
        let ahead = board.find(&|to, _| (to - at).dot(way) > 0).into_iter();
        let distance = |to: &IVec2| (*to - at).dot(way) + (*to - at).perp_dot(way).abs() * 16;
        self.cursor = ahead.min_by_key(distance).or(self.cursor);
        None
    }

    /// Picks a piece up, puts it down again, or swaps it with the neighbour that was picked before.
    fn pick(&mut self, at: IVec2, round: &Round) -> Option<Swap> {
        match self.picked.take() {
            Some(first) if round.board.can_swap([first, at]) => return Some([first, at]),
            Some(first) if first == at => {}
            _ => self.picked = Some(at),
        }
        None
    }

    /// The piece that is picked, or under a finger.
    pub fn lifted(&self) -> Option<IVec2> {
        self.picked.or(self.grip.map(|(_, at)| at))
    }
}
