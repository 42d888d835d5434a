//! A genre's sounds by name, each of which a config's `[sounds]` table can swap for a file.

use super::check::{self, Checked};
use crescent::assets::Assets;
use crescent::prelude::*;

/// The entry of `[sounds]` that loops behind the whole game.
const MUSIC: &str = "music";

/// One moment that makes a sound, and the stock sound for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cue {
    pub name: &'static str,
    sound: Sound,
    pitch: f32,
    volume: f32,
}

impl Cue {
    pub const fn new(name: &'static str, sound: Sound) -> Self {
        Self { name, sound, pitch: 1.0, volume: 1.0 }
    }

    /// Only the stock sound is tuned so; a maker's file plays as it is.
    pub const fn tuned(self, pitch: f32, volume: f32) -> Self {
        Self { pitch, volume, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sounds(Map<String, Asset>);

impl Sounds {
    /// `known` is every name that the genre plays.
    pub fn check(table: &Map<String, Asset>, known: &[&str], assets: &Assets) -> Checked {
        let known = [known, &[MUSIC]].concat();
        table.iter().try_for_each(|(name, &file)| {
            let field = format_args!("sounds.{name}");
            check::find(field, name, "sound of this game", &known)?;
            check::sound(field, assets, file)
        })
    }

    /// Starts the music, if there is any.
    pub fn new(
        cx: &mut Context,
        table: &Map<String, Asset>,
        tune: &Option<Tune>,
        seed: u32,
    ) -> Self {
        cx.audio().set_sound_seed(seed);
        match (table.get(MUSIC), tune) {
            (Some(&file), _) => _ = cx.audio().play_music(file),
            (None, Some(tune)) => _ = cx.audio().play_tune(tune),
            (None, None) => {}
        }
        Self(table.clone())
    }

    /// The maker's file for a name.
    pub fn file(&self, name: &str) -> Option<Asset> {
        self.0.get(name).copied()
    }

    pub fn play(&self, cx: &mut Context, cue: Cue) {
        self.play_with(cx, cue, VoiceOptions::default());
    }

    pub fn play_with(&self, cx: &mut Context, cue: Cue, options: VoiceOptions) {
        let tuned = options.pitch(options.pitch * cue.pitch).volume(options.volume * cue.volume);
        match self.file(cue.name) {
            Some(file) => cx.audio().play_with(file, options),
            None => cx.audio().play_with(cue.sound, tuned),
        };
    }
}
