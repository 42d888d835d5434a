//! Where the board and its cards lie on a screen, in logical pixels.

use super::boosters::BUTTON;
use super::round::Round;
use crescent::math::IVec2;
use crescent::prelude::*;

/// The room that the HUD's top bar takes.
const TOP_BAR: f32 = 56.0;
/// The room under an upright board for the first play's hint.
const HINT: f32 = 28.0;
const MARGIN: f32 = 12.0;
/// The board's frame on both sides, in cells.
const FRAME: f32 = 0.42;
const LARGEST_CELL: f32 = 92.0;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The middle of the top left cell.
    pub origin: Vec2,
    pub cell: f32,
    pub board: Rect,
    /// How much larger than on a phone the cards are.
    pub unit: f32,
    /// The cards stand beside the board, not over it.
    pub is_wide: bool,
    pub moves: Rect,
    pub goals: Rect,
    pub score: Rect,
    /// The middle of the boosters' lower edge.
    pub belt: Vec2,
    tasks: usize,
}

/// The middles of a task's picture and its number, which stand side by side where there is room.
pub struct GoalSlot {
    pub picture: Vec2,
    pub radius: f32,
    pub number: Vec2,
    pub size: f32,
}

impl Layout {
    pub fn new(screen: Screen, round: &Round) -> Self {
        let (cells, tasks) = (round.board.size.as_vec2(), round.level.tasks.len());
        let mut area = screen.safe_area.expand(-MARGIN);
        let is_wide = area.width() > area.height() * 1.15;
        let foot = area.max;
        if round.level.has_boosters {
            area.max -= if is_wide { Vec2::X * (BUTTON + 6.0) } else { Vec2::Y * (BUTTON + 20.0) };
        }
        let phone = if is_wide { vec2(780.0, 366.0) } else { vec2(366.0, 700.0) };
        let unit = (area.size() / phone).min_element().clamp(0.72, 1.45);
        let fit = |room: Vec2| (room / (cells + FRAME)).min_element().clamp(1.0, LARGEST_CELL);
        let (gap, height) = (8.0 * unit, 92.0 * unit);
        let (cell, center, moves, goals, score);
        if is_wide {
            let side = 150.0 * unit;
            cell = fit(area.size() - vec2(2.0 * (side + 2.0 * gap), 0.0));
            center = area.center();
            let reach = (cells.x + FRAME) * cell / 2.0 + 2.0 * gap;
            let (left, tall) =
                (center.x - reach - side, (16 + 76 * tasks.div_ceil(2)) as f32 * unit);
            moves = Rect::new(left, center.y - (height + gap + tall) / 2.0, side, height);
            goals = Rect::new(left, moves.max.y + gap, side, tall);
            score =
                Rect::new(center.x + reach, moves.min.y.max(area.min.y + TOP_BAR), side, height);
        } else {
            let (width, meter) = (area.width().min(400.0 * unit), 44.0 * unit);
            let below = area.min.y + TOP_BAR + height + meter + 2.5 * gap;
            cell = fit(vec2(area.width() + MARGIN, area.max.y - below - HINT));
            // The cards follow the board down, rather than leave a gulf between them.
            let spare = (area.max.y - below - (cells.y + FRAME) * cell).max(0.0);
            let corner = vec2(area.center().x - width / 2.0, area.min.y + TOP_BAR + spare * 0.12);
            center = vec2(area.center().x, below + spare * 0.36 + (cells.y + FRAME) * cell / 2.0);
            moves = Rect::new(corner.x, corner.y, 100.0 * unit, height);
            goals = Rect::new(moves.max.x + gap, corner.y, width - moves.width() - gap, height);
            score = Rect::new(corner.x, moves.max.y + gap, width, meter);
        }
        let board = Rect::centered(center, cells * cell);
        let belt = match is_wide {
            true => vec2(foot.x - BUTTON / 2.0, foot.y.min(area.center().y + 150.0)),
            false => {
                vec2(center.x, (board.max.y + FRAME * cell + BUTTON + 26.0).min(foot.y - HINT))
            }
        };
        Self {
            belt,
            origin: board.min + cell / 2.0,
            cell,
            board,
            unit,
            is_wide,
            moves,
            goals,
            score,
            tasks,
        }
    }

    pub fn to_screen(self, cell: Vec2) -> Vec2 {
        self.origin + cell * self.cell
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        // Kept near the board, so that stepping to a neighbour cannot overflow.
        ((point - self.origin) / self.cell).round().map(|it| it.clamp(-9.0, 99.0)).as_ivec2()
    }

    pub fn goal(&self, task: usize) -> GoalSlot {
        let (unit, across) = (self.unit, if self.is_wide { 2 } else { 4 });
        let (row, column) = (task / across, task % across);
        let in_row = (self.tasks - row * across).min(across) as f32;
        let spacing = (self.goals.width() - 12.0 * unit) / in_row;
        let x = self.goals.center().x + (column as f32 - (in_row - 1.0) / 2.0) * spacing;
        if spacing < 115.0 * unit || (self.is_wide && self.tasks > 1) {
            let picture = vec2(x, self.goals.min.y + (33.0 + 76.0 * row as f32) * unit);
            let number = picture + Vec2::Y * 35.0 * unit;
            return GoalSlot { picture, radius: 21.0 * unit, number, size: 22.0 * unit };
        }
        let middle = vec2(x, self.goals.min.y + (46.0 + 76.0 * row as f32) * unit);
        let (picture, number) = (middle - Vec2::X * 30.0 * unit, middle + Vec2::X * 31.0 * unit);
        GoalSlot { picture, radius: 25.0 * unit, number, size: 34.0 * unit }
    }
}
