//! `draw` declares the widgets, and they answer with actions that the next
//! `step` reads. The game owns every value.

use crescent::prelude::*;

pub struct Widgets {
    name: String,
    coins: u32,
    power: f32,
    has_shield: bool,
}

impl Game for Widgets {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_background(Color::hex(0x4a7fe0));
        Ok(Self {
            name: "Nova".into(),
            coins: 120,
            power: 0.6,
            has_shield: true,
        })
    }

    fn step(&mut self, cx: &mut Context) {
        let input = cx.input();
        if let Some(name) = input.text("name") {
            self.name = name.into();
        }
        self.power = input.number("power").unwrap_or(self.power);
        self.has_shield ^= input.pressed("shield");
        if input.pressed("collect") {
            self.coins += 10;
            cx.toast("+10 coins");
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let hud = frame.hud();
        let bar = hud.top_bar().counter(Icon::Paid, self.coins).label("Coins");
        bar.progress("Power left", self.power).grow();

        let card = hud.center().card().width(300.0).rise();
        card.text_field("Name", "name", &self.name).max_length(16);
        card.slider("Power", "power", self.power);
        card.toggle("Shield", "shield", self.has_shield);
        card.button("Collect", "collect").with_icon(Icon::Redeem);
    }
}

crescent::game!(Widgets);
