//! What the browser tests listen to. The launch parameters `loop`, `once` and `music` each name a
//! file to play from the start, and `tune` is a tune's text. Keys change the mix.

use crescent::prelude::*;

struct Speaker {
    voice: VoiceId,
}

impl Game for Speaker {
    fn start(cx: &mut Context) -> Result<Self> {
        let file = |cx: &Context, parameter| {
            cx.shell().launch_parameter(parameter).map(|name| cx.assets().find(&name)).transpose()
        };
        let mut voice = VoiceId::default();
        if let Some(file) = file(cx, "loop")? {
            voice = cx.audio().play_with(file, VoiceOptions::default().looped(true));
        }
        if let Some(file) = file(cx, "once")? {
            // Slowed, so that it would still be playing whenever a test looks.
            cx.audio().play_with(file, VoiceOptions::default().pitch(0.0625));
        }
        if let Some(file) = file(cx, "music")? {
            cx.audio().play_music(file);
        }
        if let Some(text) = cx.shell().launch_parameter("tune") {
            cx.audio().play_tune(Tune::new(text)?);
        }
        Ok(Self { voice })
    }

    fn step(&mut self, cx: &mut Context) {
        let keys = [Key::KeyL, Key::KeyF, Key::KeyR, Key::KeyB, Key::KeyP, Key::KeyS, Key::KeyW];
        let pressed = keys.into_iter().find(|key| cx.input().key_pressed(*key));
        let audio = cx.audio();
        match pressed {
            Some(Key::KeyL) => audio.set_pan(self.voice, -1.0),
            Some(Key::KeyF) => audio.set_position(self.voice, Vec3::NEG_Z * 32.0),
            Some(Key::KeyR) => audio.set_position(self.voice, Vec3::X * 5.0),
            Some(Key::KeyB) => audio.set_bus_volume(Bus::EFFECTS, 0.5),
            Some(Key::KeyP) => audio.set_pitch(self.voice, 1.5),
            Some(Key::KeyS) => audio.stop(self.voice),
            Some(Key::KeyW) => {
                self.voice = audio.play_with(Sound::Beep, VoiceOptions::default().looped(true));
            }
            _ => {}
        }
        cx.report("steps", cx.steps() as u32);
    }
}

crescent::game!(Speaker);
