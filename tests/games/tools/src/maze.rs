//! A maze with no HUD, whose keys are read by name. The key (`k`) lies away from the door (`D`).

use crescent::prelude::*;

const ROWS: [&str; 9] = [
    "###############",
    "#   #     #  k#",
    "# # # ### # ###",
    "# #   #   #   #",
    "# ##### ##### #",
    "#   #         #",
    "###D###########",
    "#            G#",
    "###############",
];

pub struct Maze {
    column: usize,
    row: usize,
    keys: u32,
}

impl Game for Maze {
    fn start(_: &mut Context) -> Result<Self> {
        Ok(Self { column: 1, row: 1, keys: 0 })
    }

    fn step(&mut self, cx: &mut Context) {
        let pressed = |key| usize::from(cx.input().key_pressed(key));
        let (column, row) = match (
            pressed(Key::KeyL),
            pressed(Key::KeyH),
            pressed(Key::KeyJ),
            pressed(Key::KeyK),
        ) {
            (0, 0, down, up) => (self.column, self.row + down - up),
            (right, left, ..) => (self.column + right - left, self.row),
        };
        let tile = ROWS[row].as_bytes()[column];
        if tile != b'#' && (tile != b'D' || self.keys > 0) {
            (self.column, self.row) = (column, row);
            self.keys |= u32::from(tile == b'k');
        }
        cx.report("column", self.column);
        cx.report("row", self.row);
        cx.report("keys", self.keys);
        cx.report("won", ROWS[self.row].as_bytes()[self.column] == b'G');
    }

    fn draw(&self, frame: &mut Frame) {
        frame.canvas().circle(vec2(self.column as f32, self.row as f32) * 20.0, 8.0, Color::WHITE);
    }
}
