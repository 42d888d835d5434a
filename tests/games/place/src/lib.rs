//! A game to edit under `crescent dev`. C takes a coin, with a sound, a save and a score. W walks, R shows a
//! reward, G loads a group and J joins a room. B begins a run, and F finishes it.

use crescent::prelude::*;

const STRIDE: u32 = 1;

struct Place {
    rules: Map<String, u32>,
    coins: u32,
    walked: u32,
    bought: u32,
}

impl Game for Place {
    fn start(cx: &mut Context) -> Result<Self> {
        let room = cx.assets().level(asset!("room.tmx"))?;
        cx.report("door", room.objects().next().map_or(0.0, |door| door.rect.min.x));
        let luck = cx.random().bits() as u32;
        cx.report("luck", luck);
        cx.audio().play_with(Sound::Hit, VoiceOptions::default().looped(true));
        cx.report("stride", STRIDE);
        let rules: Map<String, u32> = cx.assets().config(asset!("rules.toml"))?;
        let coins = match rules["saves_text"] {
            0 => cx.saves().load("coins"),
            _ => cx.saves().load::<String>("coins").and_then(|text| text.parse().ok()),
        };
        Ok(Self { rules, coins: coins.unwrap_or(0), walked: 0, bought: 0 })
    }

    fn step(&mut self, cx: &mut Context) {
        let [takes, rewards, loads, joins] =
            [Key::KeyC, Key::KeyR, Key::KeyG, Key::KeyJ].map(|key| cx.input().key_pressed(key));
        if takes {
            self.take_coin(cx);
        }
        if rewards {
            cx.host().show_reward("gem");
        }
        if loads {
            cx.assets().load_group("cave");
        }
        if joins {
            cx.room().join("BCDFGH");
        }
        if cx.host().earned("gem") {
            cx.report("gem", true);
        }
        if let Ok(bytes) = cx.assets().bytes(asset!("cave.txt")) {
            cx.report("cave", String::from_utf8_lossy(&bytes).trim().to_owned());
        }
        self.step_run(cx);
        let walks = cx.input().key_held(Key::KeyW);
        self.walked += STRIDE * u32::from(walks);
        self.bought += u32::from(cx.input().pressed("buy"));

        let other_coins = cx.saves().conflict("coins").unwrap_or(0_u32);
        let room = format!("{:?}", cx.room().status());
        cx.report("steps", cx.steps());
        cx.report("width", cx.screen().size.x);
        cx.report("coins", self.coins);
        cx.report("other_coins", other_coins);
        let aside = format!("{:?}", cx.saves().load_aside::<u32>("coins"));
        cx.report("aside", aside);
        cx.report("walks", walks);
        cx.report("walked", self.walked);
        cx.report("bought", self.bought);
        cx.report("room", room);
    }

    fn draw(&self, frame: &mut Frame) {
        if self.rules["has_shop"] == 1 {
            frame.hud().dock(Dock::TopLeft).button("Buy", "buy");
        }
    }
}

impl Place {
    fn step_run(&self, cx: &mut Context) {
        if cx.input().key_pressed(Key::KeyB) {
            cx.runs().begin(&());
        }
        if cx.input().key_pressed(Key::KeyF) {
            cx.runs().finish("walk", self.walked);
        }
        let seed = cx.runs().current().map(|run| format!("{:x}", run.seed()));
        let status = format!("{:?}", cx.runs().status());
        cx.report("run", seed.unwrap_or_default());
        cx.report("run_status", status);
    }

    fn take_coin(&mut self, cx: &mut Context) {
        self.coins += self.rules["coin"];
        assert!(self.coins != self.rules["panic_at"], "one coin too many");
        if self.coins == self.rules["exit_at"] {
            cx.exit();
        }
        cx.audio().play(Sound::Coin);
        match self.rules["saves_text"] {
            0 => cx.saves().save("coins", &self.coins),
            _ => cx.saves().save("coins", &self.coins.to_string()),
        };
        cx.leaderboards().submit("coins", self.coins);
        cx.host().send_score("coins", self.coins);
    }
}

crescent::game!(Place);
