//! These effects need no files. Each seed gives them other timbres, so that
//! your game does not sound like every other.

use crescent::prelude::*;

const SOUNDS: [(&str, Sound, u32); 9] = [
    ("Coin", Sound::Coin, 0xffc83d),
    ("Jump", Sound::Jump, 0x7fe07a),
    ("Hit", Sound::Hit, 0xff8a7a),
    ("Shoot", Sound::Shoot, 0x7ad0ff),
    ("Pop", Sound::Pop, 0xff9fd0),
    ("Boom", Sound::Explosion, 0xffa24a),
    ("Power", Sound::PowerUp, 0xc9a8ff),
    ("Win", Sound::Win, 0x5fe8c8),
    ("Lose", Sound::Lose, 0xb8c0e0),
];

pub struct SoundBoard {
    seed: u32,
    pitch: f32,
}

impl Game for SoundBoard {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_background(Color::hex(0x5a3fc0));
        Ok(Self { seed: 0, pitch: 0.0 })
    }

    fn step(&mut self, cx: &mut Context) {
        let input = cx.input();
        self.seed = input.number("seed").map_or(self.seed, |seed| seed as u32);
        self.pitch = input.number("pitch").unwrap_or(self.pitch);
        for (name, sound, _) in SOUNDS {
            if cx.input().pressed(name) {
                cx.audio().play(sound.seed(self.seed).pitch(self.pitch));
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let card = frame.hud().center().card().width(340.0).gap(8.0);
        for sounds in SOUNDS.chunks(3) {
            let row = card.row().gap(8.0);
            for &(name, _, color) in sounds {
                row.button(name, name)
                    .color(Color::hex(color))
                    .width(90.0)
                    .grow();
            }
        }
        card.slider("Seed", "seed", self.seed as f32)
            .range(0.0..=20.0)
            .step(1.0);
        card.slider("Pitch", "pitch", self.pitch).range(-12.0..=12.0).step(1.0);
    }
}

crescent::game!(SoundBoard);
