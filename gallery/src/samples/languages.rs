//! The HUD translates its texts from the tables in `assets/languages/`, and
//! `tr!` fills in values and plurals. In Arabic, the layout is mirrored.

use crescent::prelude::*;

pub struct Quest {
    settings: SettingsScreen,
    doors: u32,
}

impl Game for Quest {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_background(Color::hex(0xe0705a));
        let only_language =
            SettingsOptions::default().music(false).sound(false).name(false);
        Ok(Self { settings: SettingsScreen::new(cx, only_language), doors: 3 })
    }

    fn step(&mut self, cx: &mut Context) {
        self.settings.step(cx);
        if cx.input().pressed("open") {
            self.doors = if self.doors > 1 { self.doors - 1 } else { 3 };
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let hud = frame.hud();
        if self.settings.draw(hud).is_some() {
            return;
        }
        let card = hud.center().card().width(320.0);
        card.heading("Find the key");
        let doors = self.doors;
        let left =
            tr!(hud, "{doors} door left" | "{doors} doors left", doors = doors);
        card.row().icon(Icon::DoorOpen).text(left);
        card.button("Open a door", "open").with_icon(Icon::Key);
        card.button("Change the language", "settings").secondary();
    }
}

crescent::game!(Quest);
