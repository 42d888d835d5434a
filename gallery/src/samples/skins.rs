//! A theme recolours every widget. With a font and a few nine-slices, the
//! HUD wears the game's own art.

use crescent::prelude::*;

pub struct Shop {
    skinned: Theme,
    things: SpriteAtlas,
    is_skinned: bool,
    coins: u32,
}

impl Game for Shop {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_background(Color::hex(0x4aa3f0));
        let pieces = cx.assets().atlas(asset!("art/hud.aseprite"))?;
        // Each of the art's pixels is three logical ones.
        let slice = |name| pieces.nine_slice(name).map(|it| it.scale(3.0));
        let skin = HudSkin::default()
            .button(slice("button")?)
            .secondary_button(slice("quiet")?)
            .panel(slice("panel")?)
            .pill(slice("pill")?);
        let font = Font::file(asset!("art/letters.ttf"));
        Ok(Self {
            skinned: Theme::default().skin(skin).typeface(font).radius(0.0),
            things: cx.assets().atlas(asset!("art/things.aseprite"))?,
            is_skinned: true,
            coins: 95,
        })
    }

    fn step(&mut self, cx: &mut Context) {
        self.is_skinned ^= cx.input().pressed("swap");
        if cx.input().pressed("buy") && self.coins >= 10 {
            self.coins -= 10;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let coin = self.things.at("coin", 0.0);
        let recoloured = Theme::default().accent(Color::hex(0xff4f8b));
        let theme = if self.is_skinned { self.skinned } else { recoloured };
        let hud = frame.hud().theme(theme);
        hud.top_bar().sprite_counter(coin, self.coins).label("Coins").spacer();

        let card = hud.center().card().width(280.0);
        card.heading("Shop").stat("Spring boots", 10);
        card.button("Buy", "buy").enabled(self.coins >= 10);
        card.button("Swap the skin", "swap").secondary();
    }
}

crescent::game!(Shop);
