//! Music from text, and stock sounds from seeds.

use crate::audio::samples::*;
use crescent::Playtest;
use crescent::prelude::*;

/// Starts a tune, and gives the game in the step before it is first heard.
fn begin(tune: impl Into<Tune>, intensity: f32) -> (Playtest, VoiceId) {
    let mut game = listen_to("", &[]);
    let voice = audio(&mut game, |audio| {
        audio.set_music_intensity(intensity);
        audio.play_tune(tune)
    });
    while game.sounds().is_empty() {
        assert!(game.steps() < 70, "it takes over a second to render");
        game.heard();
        game.wait(1);
    }
    (game, voice)
}

fn record(tune: impl Into<Tune>, intensity: f32, seconds: f32) -> Vec<[f32; 2]> {
    let (mut game, _) = begin(tune, intensity);
    game.wait((seconds * 60.0) as u32);
    game.heard()
}

fn tune(text: &'static str) -> Tune {
    Tune::new(text).unwrap()
}

fn power(samples: &[[f32; 2]]) -> f32 {
    samples.iter().map(|frame| frame[0] * frame[0]).sum::<f32>() / samples.len() as f32
}

fn hertz(semitones_above_c: i32) -> f32 {
    261.626 * math::exp2(semitones_above_c as f32 / 12.0)
}

/// The power at each of the twelve notes from C, over the two octaves above middle C.
fn chroma(samples: &[[f32; 2]]) -> [f32; 12] {
    let thinned: Vec<f32> = samples.chunks(8).map(|it| it.iter().map(|it| it[0]).sum()).collect();
    let mut chroma = [0.0; 12];
    for note in 0..24 {
        let coefficient = 2.0 * math::cos(TAU * hertz(note) * 8.0 / RATE as f32);
        for window in thinned.chunks(1500) {
            let (mut last, mut before) = (0.0, 0.0);
            for sample in window {
                (last, before) = (sample + coefficient * last - before, last);
            }
            chroma[note as usize % 12] +=
                last * last + before * before - coefficient * last * before;
        }
    }
    chroma
}

/// The beats a minute, within a sixth of `near`, at which the sound's onsets best repeat.
fn tempo(samples: &[[f32; 2]], near: f32) -> f32 {
    const HOP: usize = 240;
    let loudness: Vec<f32> = samples.chunks(HOP).map(|hop| power(hop).sqrt()).collect();
    let rise =
        |hops: &[f32]| (hops[4..].iter().sum::<f32>() - hops[..4].iter().sum::<f32>()).max(0.0);
    let onsets: Vec<f32> = loudness.windows(8).map(rise).collect();
    let hops_in_a_minute = 60.0 * (RATE / HOP) as f32;
    let fit = |tempo: &f32| {
        let lag = |beats: f32| (beats * hops_in_a_minute / tempo).round() as usize;
        let repeats =
            |lag: usize| onsets.iter().zip(&onsets[lag..]).map(|(a, b)| a * b).sum::<f32>();
        [1.0, 2.0, 3.0, 4.0].map(lag).map(repeats).iter().sum::<f32>()
    };
    let tempos = (-30..=30).map(|step| near * (1.0 + step as f32 / 180.0));
    tempos.max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap()
}

#[test]
fn every_mood_has_its_key_its_tempo_and_the_common_loudness() {
    // Each one's beats a minute, and the tonic of the major scale that has its notes.
    let written = [(84, 5), (124, 0), (104, 7), (116, 7), (144, 7), (156, 9), (108, 5), (96, 8)];
    assert_eq!(Mood::ALL.len(), written.len());
    for (&mood, (beats, tonic)) in Mood::ALL.iter().zip(written) {
        let heard = record(mood, 1.0, Tune::from(mood).duration());
        let chroma = chroma(&heard);
        let share = |tonic: usize| {
            let scale = [0, 2, 4, 5, 7, 9, 11].map(|note| chroma[(tonic + note) % 12]);
            scale.iter().sum::<f32>() / chroma.iter().sum::<f32>()
        };
        let best = (0..12).max_by(|a, b| share(*a).total_cmp(&share(*b))).unwrap();
        assert!(best == tonic && share(tonic) > 0.9, "{mood:?}: {best}, {}", share(tonic));
        let found = tempo(&heard, beats as f32);
        assert!((found / beats as f32 - 1.0).abs() < 0.01, "{mood:?} is at {found}");
        let decibels = 3.0103 * math::log2(power(&heard));
        assert!((-22.5..-20.0).contains(&decibels), "{mood:?} is at {decibels} dB");
        assert!(peak(&heard) < 0.8, "{mood:?} peaks at {}", peak(&heard));
        assert!(mood.notation().len() < 700);
    }
}

#[test]
fn a_loop_has_no_seam_and_its_last_note_rings_into_its_start() {
    let tune = tune("tempo 120; flute: .5");
    assert_eq!(tune.duration(), 2.0);
    let heard = record(&tune, 1.0, 4.5);
    let (first, second) = (&heard[RATE / 4..][..RATE * 2], &heard[RATE / 4 + RATE * 2..]);
    assert!(first.iter().zip(second).all(|(a, b)| (a[0] - b[0]).abs() < 1e-3));
    let (held, seam) = (&heard[RATE * 3 / 2..][..4800], &heard[RATE * 2 - 2400..][..4800]);
    assert!(peak(&seam[3400..]) > peak(held) * 0.3);
    assert!(sharpest_bend(seam) <= sharpest_bend(held) * 1.2);
}

#[test]
fn each_sign_plays_the_note_that_the_manual_says() {
    for (text, semitones) in [
        ("flute: 1", 12),
        ("key D minor; flute: 3", 17),
        ("key A; flute: 7,", 8),
        ("key Bb lydian; flute octave -1: 4", 4),
        ("flute: 4#", 18),
        ("chords 6; flute: r", 9),
        ("chords 2; flute: t", 17),
        ("\u{feff}chords 5 // dominant; of C\r\n  flute: f'\r\n", 26),
        ("flute:\n| 2b", 13),
    ] {
        let heard = record(tune(text), 1.0, 0.5);
        let strength = |note: &i32| level(&heard[RATE / 4..][..4800], hertz(*note))[0];
        let found = (0..30).max_by(|a, b| strength(a).total_cmp(&strength(b)));
        assert_eq!(found, Some(semitones), "{text}");
    }
}

#[test]
fn layers_follow_the_intensity_and_all_follow_the_voice() {
    let text = "tempo 40; flute: 1; flute layer 2: 2; flute layer 3: 3";
    let (mut game, voice) = begin(tune(text), 0.0);
    let layers = |game: &mut Playtest| {
        let heard = settled(game);
        [12, 14, 16].map(|note| level(&heard, hertz(note))[0] > 0.12)
    };
    assert_eq!(layers(&mut game), [true, false, false]);
    for (intensity, wanted) in [(0.5, [true, true, false]), (1.0, [true; 3])] {
        audio(&mut game, |audio| audio.set_music_intensity(intensity));
        game.wait(60);
        assert_eq!(layers(&mut game), wanted);
    }
    assert_eq!(audio(&mut game, |audio| audio.play_tune(tune(text))), voice);
    assert_eq!(layers(&mut game), [true; 3]);
    assert_eq!(game.sounds(), ["tune"; 3]);
    audio(&mut game, |audio| audio.stop_music(0.1));
    game.wait(10);
    assert_eq!(peak(&settled(&mut game)), 0.0);
}

#[test]
fn a_tune_that_is_not_looped_rings_out_and_ends() {
    let mut game = listen_to("", &[]);
    let once = MusicOptions::default().looped(false);
    let voice = audio(&mut game, |audio| audio.play_tune_with(tune("tempo 240; bell: .1"), once));
    let heard = hear(&mut game, 200);
    assert_eq!(peak(&heard[..RATE / 2]), 0.0);
    assert!(peak(&heard[RATE * 5 / 4..]) > 0.02 && peak(&heard[RATE * 3..]) == 0.0);
    assert!(!audio(&mut game, |audio| audio.is_playing(voice)));
}

#[test]
fn a_config_names_a_mood_or_a_variant_and_a_mistake_names_its_line() {
    #[derive(serde::Deserialize)]
    struct Config {
        mood: Mood,
        tune: Tune,
        coin: SoundVariant,
    }
    let good = b"mood = 'tense'\ntune = 'calm; seed 7'\ncoin = { sound = 'power_up', seed = 3 }";
    let mut game = listen_to("", &[("good.toml", good), ("bad.toml", b"tune = 'clam'")]);
    let mut read = |name| game.context(|cx| cx.assets().config::<Config>(cx.assets().find(name)?));
    let config = read("good.toml").unwrap();
    assert_eq!((config.mood, config.coin), (Mood::Tense, Sound::PowerUp.seed(3)));
    assert_eq!(config.tune, Mood::Calm.seed(7));
    assert_ne!(config.tune.duration(), Tune::from(Mood::Calm).duration());
    let error = read("bad.toml").err().unwrap().to_string();
    assert!(error.contains("bad.toml") && error.contains("clam") && error.contains("calm"));

    for (text, words) in [
        (String::new(), "needs a mood"),
        ("tempo 9000".into(), "40 to 240"),
        ("key H".into(), "F# minor"),
        ("bass: r\nflute: 1 8".into(), "\"flute: 1 8\""),
        ("flute layer 4: 1".into(), "layer 1 to 3"),
        ("tempo 90 key C".into(), "put ; between"),
        (format!("flute: {}", "1|".repeat(50)), "90 seconds"),
        (format!("pad: {}", "x".repeat(3000)), "6,000 notes"),
        (" ".repeat(20_000), "16,000"),
    ] {
        let error = Tune::new(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn no_text_panics() {
    let mut random = Random::new(5);
    let mut game = listen_to("", &[]);
    for _ in 0..1500 {
        let mut text: Vec<char> = random.pick(Mood::ALL).unwrap().notation().chars().collect();
        let signs: Vec<char> = "0179xo-.',#b|:; \né".chars().collect();
        let place = random.range(0..text.len());
        text[place] = *random.pick(&signs).unwrap();
        if let Ok(tune) = Tune::new(String::from_iter(text))
            && random.chance(0.02)
        {
            audio(&mut game, |audio| audio.play_tune(tune));
            assert!(peak(&hear(&mut game, 3)).is_finite());
        }
    }
}

#[test]
fn a_seed_or_a_number_changes_a_stock_sound() {
    let render = |seed: u32, sound: SoundSource| {
        let mut game = listen_to("", &[]);
        let seconds = audio(&mut game, |audio| {
            audio.set_sound_seed(seed);
            audio.play(sound);
            audio.duration(sound)
        });
        (hear(&mut game, 10), seconds)
    };
    let stock = render(0, Sound::Beep.into());
    assert!(level(&stock.0, 659.3)[0] > 0.5);
    assert!(render(4, Sound::Beep.into()) == render(0, Sound::Beep.seed(4).into()));
    let (higher, seconds) = render(0, Sound::Beep.seed(0).pitch(12.0).length(2.0).into());
    assert!(level(&higher, 1318.6)[0] > 0.5 && level(&higher, 659.3)[0] < 0.05);
    assert_eq!(seconds, stock.1 * 2.0);
    let overtone = |brightness| {
        level(&render(0, Sound::Beep.seed(0).brightness(brightness).into()).0, 659.3 * 3.0)[0]
    };
    assert!(overtone(-1.0) < overtone(0.0) * 0.5);
    for sound in [Sound::Coin, Sound::Explosion, Sound::Click] {
        let heard: Vec<_> = (0..6).map(|seed| render(seed, sound.into()).0).collect();
        for (index, one) in heard.iter().enumerate() {
            assert!((0.1..0.81).contains(&peak(one)) && !heard[..index].contains(one));
        }
        let wild = sound.seed(9).pitch(1e9).length(f32::NAN).brightness(f32::INFINITY);
        assert!((0.1..0.81).contains(&peak(&render(0, wild.into()).0)));
    }
}

#[test]
fn a_tune_starts_in_the_same_step_whether_or_not_anything_listens() {
    for &mood in Mood::ALL.iter() {
        let mut unheard = crescent_tests::play::<crescent_tests::Blank>();
        audio(&mut unheard, |audio| audio.play_tune(mood));
        let (heard, _) = begin(mood, 1.0);
        unheard.wait(heard.steps() as u32 - 1);
        assert_eq!(unheard.sounds(), [""; 0], "{mood:?}");
        unheard.wait(1);
        assert_eq!(unheard.sounds(), heard.sounds(), "{mood:?}");
    }
}
