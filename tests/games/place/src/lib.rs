//! A game to edit under `crescent dev`. C takes a coin, with a sound, a save and a score. W walks, R shows a
//! reward, G loads a group and J joins a room.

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
        let coins = cx.saves().load("coins").unwrap_or(0);
        Ok(Self { rules: cx.assets().config(asset!("rules.toml"))?, coins, walked: 0, bought: 0 })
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
        let walks = cx.input().key_held(Key::KeyW);
        self.walked += STRIDE * u32::from(walks);
        self.bought += u32::from(cx.input().pressed("buy"));

        let other_coins = cx.saves().conflict("coins").unwrap_or(0_u32);
        let room = format!("{:?}", cx.room().status());
        cx.report("steps", cx.steps());
        cx.report("width", cx.screen().size.x);
        cx.report("coins", self.coins);
        cx.report("other_coins", other_coins);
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
    fn take_coin(&mut self, cx: &mut Context) {
        self.coins += self.rules["coin"];
        assert!(self.coins != self.rules["panic_at"], "one coin too many");
        if self.coins == self.rules["exit_at"] {
            cx.exit();
        }
        cx.audio().play(Sound::Coin);
        cx.saves().save("coins", &self.coins);
        cx.leaderboards().submit("coins", self.coins);
        cx.host().send_score("coins", self.coins);
    }
}

crescent::game!(Place);
