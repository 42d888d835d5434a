//! Plays by real touches, always taking the hinted move, and can write down what it did.

use super::phase;
use crescent::Playtest;
use crescent::prelude::*;

pub const PHONE: Vec2 = vec2(390.0, 844.0);

pub struct Bot {
    pub game: Playtest,
    pub script: String,
}

impl Bot {
    /// Presses Play, and waits for the board.
    pub fn begin(game: Playtest) -> Self {
        let mut bot = Self { game, script: String::new() };
        bot.run("wait 1\ntap \"Play\"\n");
        bot.settle();
        bot
    }

    pub fn run(&mut self, commands: &str) {
        self.game.play(commands).unwrap();
        self.script += commands;
    }

    pub fn cell(&self, x: i32, y: i32) -> Vec2 {
        let number = |name| self.game.number(name) as f32;
        let origin = vec2(number("cell_x"), number("cell_y"));
        (origin + vec2(x as f32, y as f32) * number("cell_size")).round()
    }

    pub fn swipe(&mut self, [x, y, to_x, to_y]: [i32; 4]) {
        let (from, to) = (self.cell(x, y), self.cell(to_x, to_y));
        let (from, to) = (format!("{} {}", from.x, from.y), format!("{} {}", to.x, to.y));
        self.run(&format!("touch 0 down {from}\ntouch 0 move {to}\ntouch 0 up {to}\nwait 1\n"));
    }

    /// Swipes, and lets the move play out.
    pub fn swap(&mut self, cells: [i32; 4]) {
        self.swipe(cells);
        self.settle();
    }

    pub fn hint(&self) -> [i32; 4] {
        let hint = self.game.text("hint");
        hint.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
    }

    /// Waits until the board takes a move or the level ends. A screen with no room draws nothing, which
    /// is many times faster.
    pub fn settle(&mut self) {
        let before = self.game.steps();
        self.game.resize(Vec2::ZERO);
        let is_busy = |game: &Playtest| phase(game) == "playing" && game.text("ready") == "false";
        while is_busy(&self.game) {
            self.game.wait(1);
            assert!(self.game.steps() - before < 6000, "the board never settles");
        }
        self.game.resize(PHONE);
        self.game.wait(1);
        self.script += &format!("wait {}\n", self.game.steps() - before);
    }

    /// True when it wins.
    pub fn play_level(&mut self) -> bool {
        while phase(&self.game) == "playing" {
            self.swap(self.hint());
        }
        phase(&self.game) == "won"
    }

    /// Aims a booster at a cell.
    pub fn boost(&mut self, name: &str, x: i32, y: i32) {
        let Vec2 { x, y } = self.cell(x, y);
        self.run(&format!("tap {name}\ntouch 0 down {x} {y}\ntouch 0 up {x} {y}\nwait 1\n"));
        self.settle();
    }

    /// Presses a button of the result screen, once that shows.
    pub fn choose(&mut self, label: &str) {
        self.game.resize(Vec2::ZERO);
        self.game.wait(45);
        self.game.resize(PHONE);
        self.game.wait(2);
        self.game.tap(label).unwrap();
        self.game.wait(1);
    }

    pub fn grid(&self, name: &str) -> Vec<Vec<u8>> {
        self.game.text(name).split('/').map(Vec::from).collect()
    }

    pub fn number(&self, name: &str) -> u32 {
        self.game.number(name) as u32
    }
}
