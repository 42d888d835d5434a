//! `submit` keeps each player's best, for today, this week and all time.
//! With no backend the board is this device's; with one, it is everyone's.

use crescent::prelude::*;

const ROLLS: Leaderboard = Leaderboard::new("rolls");

pub struct Dice {
    card: LeaderboardCard,
    roll: u32,
}

impl Dice {
    fn roll(&mut self, cx: &mut Context) -> bool {
        self.roll = cx.random().range(1..=1000);
        cx.leaderboards().submit(ROLLS, self.roll)
    }
}

impl Game for Dice {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_background(Color::hex(0xf0a030));
        let mut game =
            Self { card: LeaderboardCard::new(ROLLS).rows(3), roll: 0 };
        game.roll(cx);
        Ok(game)
    }

    fn step(&mut self, cx: &mut Context) {
        self.card.step(cx);
        if cx.input().pressed("roll") && self.roll(cx) {
            cx.toast("New best!");
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let hud = frame.hud().theme(Theme::default().dim(0.0));
        let dialog = hud.dialog(format_args!("You rolled {}", self.roll));
        self.card.draw(dialog);
        dialog.button("Roll again", "roll").with_icon(Icon::Casino);
    }
}

crescent::game!(Dice);
