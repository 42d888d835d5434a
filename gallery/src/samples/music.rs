//! The engine synthesises music from a mood, or from a few lines of notes.
//! Layers join as the intensity rises. A browser is silent until a first tap.

use crescent::prelude::*;

const OWN_TUNE: &str = "
    tempo 120; key A minor; chords 1 4 6 5
    pad volume 70:   x
    bass:            r..r f.r.
    marimba layer 2: 1.35 7.53 | 4-6- 1'-6- | 6.53 1.3. | 5--- 2-7,-
    kick layer 3:    x.x.
    hat layer 3:     .o.x .o.x
";

pub struct Jukebox {
    tunes: [(&'static str, Tune); 4],
    playing: usize,
    intensity: f32,
}

impl Game for Jukebox {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 360.0), StageFit::Extend);
        cx.stage().set_background(Color::hex(0xd8487a));
        let tunes = [
            ("Our own", Tune::new(OWN_TUNE)?),
            ("Calm", Mood::Calm.into()),
            ("Adventure", Mood::Adventure.into()),
            ("Racing", Mood::Racing.seed(7)),
        ];
        Ok(Self { tunes, playing: 0, intensity: 1.0 })
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.input().pressed("next") {
            self.playing = (self.playing + 1) % self.tunes.len();
        }
        self.intensity =
            cx.input().number("intensity").unwrap_or(self.intensity);
        // Asking for the piece that is playing lets it go on.
        cx.audio().play_tune(&self.tunes[self.playing].1);
        cx.audio().set_music_intensity(self.intensity);
    }

    fn draw(&self, frame: &mut Frame) {
        let spin = frame.time() * 2.0;
        let mut canvas = frame.canvas();
        let mut record =
            canvas.scope().translate(vec2(180.0, 100.0)).rotate(spin);
        record.circle(Vec2::ZERO, 85.0, Color::hex(0x201838));
        for radius in [46.0, 59.0, 72.0] {
            let groove = Stroke::new(2.0, Color::WHITE.with_alpha(0.3));
            record.arc(Vec2::ZERO, radius, radius, 4.0, groove);
        }
        record.circle(Vec2::ZERO, 32.0, Color::hex(0xffc83d));
        let label = Rect::centered(Vec2::ZERO, Vec2::splat(40.0));
        record.icon(Icon::MusicNote, label, Color::hex(0x201838));

        let card = frame.hud().dock(Dock::Bottom).card().width(320.0).gap(4.0);
        let row = card.row().heading(self.tunes[self.playing].0).spacer();
        row.icon_button(Icon::SkipNext, "Next", "next");
        card.slider("Intensity", "intensity", self.intensity);
    }
}

crescent::game!(Jukebox);
