//! A game of four-second runs: steer a dot to a target, or tap it. F1, F2 and F3 misbehave, in a replay only.

use crescent::prelude::*;

pub const BOARD: Leaderboard = Leaderboard::new("chase");
const STEPS: u32 = 240;

struct Chase {
    steps_left: u32,
    /// Both in shares of the screen.
    dot: Vec2,
    target: Vec2,
    score: u32,
    ghost: Option<[f32; 2]>,
    is_replay: bool,
    card: LeaderboardCard,
    account: AccountCard,
    shows_account: bool,
}

impl Game for Chase {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.bind_axis("move", AxisBinding::Wasd);
        cx.bind("pause", Key::KeyP);
        let run = cx.runs().current().cloned();
        cx.report("seed", run.as_ref().map(|run| format!("{:x}", run.seed())).unwrap_or_default());
        let game = Self {
            steps_left: if run.is_some() { STEPS } else { 0 },
            dot: Vec2::splat(0.5),
            target: vec2(cx.random().unit(), cx.random().unit()),
            score: run.as_ref().and_then(Run::setup).unwrap_or(0_u32).min(5),
            ghost: None,
            is_replay: run.is_some_and(|run| run.is_replay()),
            card: LeaderboardCard::new(BOARD.verified()).rows(3).with_runs(),
            account: AccountCard::default(),
            shows_account: false,
        };
        game.report(cx);
        Ok(game)
    }

    fn step(&mut self, cx: &mut Context) {
        match self.steps_left {
            0 => self.menu(cx),
            _ if cx.input().pressed("pause") => cx.set_paused(!cx.is_paused()),
            _ if cx.is_paused() => {}
            _ => self.play(cx),
        }
        self.report(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        let size = frame.screen().size;
        let mut canvas = frame.screen_canvas();
        canvas.circle(self.target * size, 14.0, Color::hex(0xffc22e));
        canvas.circle(self.dot * size, 10.0, Color::WHITE);
        if let Some(ghost) = self.ghost {
            canvas.circle(Vec2::from(ghost) * size, 10.0, Color::WHITE.with_alpha(0.4));
        }
        if self.steps_left > 0 {
            return;
        }
        let column = frame.hud().dock(Dock::Top).card().column();
        if self.shows_account {
            return self.account.draw(column);
        }
        let row = column.row().wrap();
        for label in ["Play", "Daily", "Challenge", "Resume", "Share", "Account"] {
            row.button(label, label).size(14.0).padding(4.0);
        }
        self.card.draw(column);
    }
}

impl Chase {
    fn report(&self, cx: &mut Context) {
        let runs = cx.runs();
        let (status, ghost, beat) = (runs.status(), runs.ghost().cloned(), runs.beat_ghost());
        let (challenge, is_replay) =
            (runs.challenge().map(Ghost::score), runs.current().is_some_and(Run::is_replay));
        cx.report("status", format!("{status:?}"));
        cx.report("score", self.score);
        cx.report("left", self.steps_left);
        cx.report("x", self.dot.x);
        cx.report("rival", ghost.as_ref().map_or("nobody", Ghost::name));
        cx.report("ghost_x", self.ghost.map_or(-1.0, |[x, _]| x));
        cx.report("beat", format!("{beat:?}"));
        cx.report("challenge", challenge.unwrap_or(-1.0));
        cx.report("replay", is_replay);
        let finished: u32 = cx.saves().load("finished").unwrap_or(0);
        cx.report("finished", finished);
    }

    fn menu(&mut self, cx: &mut Context) {
        self.card.step(cx);
        self.shows_account |= cx.input().pressed("Account");
        if self.shows_account {
            self.account.step(cx);
        }
        let pressed =
            ["Play", "Daily", "Challenge", "Resume", "Share"].map(|it| cx.input().pressed(it));
        match pressed.iter().position(|pressed| *pressed) {
            Some(0) => cx.runs().begin(&2),
            Some(1) => cx.runs().begin_daily(&2),
            Some(2) => cx.runs().accept_challenge(),
            Some(3) => cx.runs().resume(),
            Some(_) => cx.runs().share("Beat this"),
            None => {}
        }
    }

    fn play(&mut self, cx: &mut Context) {
        if self.is_replay {
            misbehave(cx.input());
        }
        self.dot =
            (self.dot + cx.input().stick() * vec2(0.004, -0.004)).clamp(Vec2::ZERO, Vec2::ONE);
        let size = cx.screen().size.max(Vec2::ONE);
        let mut taps =
            cx.input().pointer_events().iter().filter(|event| event.phase == PointerPhase::Down);
        if let Some(tap) = taps.next_back() {
            self.dot = self.dot.lerp((tap.position / size).clamp(Vec2::ZERO, Vec2::ONE), 0.5);
        }
        self.score += (100.0 - 100.0 * self.dot.distance(self.target)).max(0.0) as u32;
        if self.dot.distance(self.target) < 0.1 {
            self.target = vec2(cx.random().unit(), cx.random().unit());
            self.score += 1000;
        }
        cx.runs().trace(self.dot.to_array());
        self.ghost = cx.runs().ghost().and_then(Ghost::now);
        self.steps_left -= 1;
        if self.steps_left == 0 {
            let finished: u32 = cx.saves().load("finished").unwrap_or(0);
            // As no game should: F4 adds what only this device knows.
            self.score += if cx.input().key_held(Key::F4) { finished } else { 0 };
            cx.runs().finish(BOARD, self.score);
            cx.saves().save("finished", &(finished + 1));
        }
    }
}

fn misbehave(input: &Input) {
    assert!(!input.key_pressed(Key::F1), "F1 was pressed");
    while std::hint::black_box(input.key_pressed(Key::F2)) {}
    let mut hoard = Vec::new();
    while std::hint::black_box(input.key_pressed(Key::F3)) {
        hoard.push(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
    }
}

crescent::game!(Chase);
