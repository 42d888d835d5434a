use super::{Audio, Bus, SoundSource, VoiceId, VoiceOptions};

options! {
    /// How a piece of music is played.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct MusicOptions {
        /// An amplitude from 0 to 4; 1 is the file as it is.
        volume: f32 = 1.0,
        /// Seconds over which it takes the place of the music that is playing.
        cross_fade: f32 = 1.0,
        /// Whether it repeats, with no gap, until it is replaced or stopped.
        looped: bool = true,
    }
}

impl Audio {
    /// Loops a piece on [`Bus::MUSIC`], cross-fading from the last. Asking for the piece that is
    /// playing lets it go on. Files under `assets/music/` stream, and do not delay the game's start.
    pub fn play_music(&mut self, music: impl Into<SoundSource>) -> VoiceId {
        self.play_music_with(music, MusicOptions::default())
    }

    /// Plays a piece as the options say. For the piece that is playing, only the volume changes.
    pub fn play_music_with(
        &mut self,
        music: impl Into<SoundSource>,
        options: MusicOptions,
    ) -> VoiceId {
        self.change_music(music.into(), options)
    }

    /// Fades the music out over some seconds.
    pub fn stop_music(&mut self, seconds: f32) {
        if self.accepts(&[seconds], "stop_music")
            && let Some((_, voice)) = self.music.take()
        {
            self.fade_out(voice, seconds);
        }
    }

    pub(super) fn change_music(&mut self, source: SoundSource, options: MusicOptions) -> VoiceId {
        let MusicOptions { volume, cross_fade, looped } = options;
        if !self.accepts(&[volume, cross_fade], "play_music") {
            return VoiceId::default();
        }
        let playing = self.music.filter(|(_, voice)| self.is_playing(*voice));
        if let Some((_, voice)) = playing.filter(|(current, _)| *current == source) {
            self.fade(voice, volume, cross_fade);
            return voice;
        }
        self.stop_music(cross_fade);
        // However fast a game changes its mind, only a few pieces are ever fading at once.
        let fading = self.voices.iter_mut().filter(|voice| voice.is_music);
        fading.rev().skip(3).for_each(|voice| voice.presence.fade(0.0, 0.0));
        // Out of silence, a piece begins as it was written.
        let fade_in = playing.map_or(0.0, |_| cross_fade);
        let options =
            VoiceOptions { volume, looped, fade_in, bus: Some(Bus::MUSIC), ..Default::default() };
        let voice = self.start(source, options, true);
        self.music = Some((source, voice));
        voice
    }
}
