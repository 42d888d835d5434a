//! Plays every sample with no screen. With `GALLERY_SHOTS=DIR`, the pictures
//! are full size and are kept there.

use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions, PlaytestStorage, Screenshot};
use crescent_gallery::{GAME, samples};
use std::path::Path;
use std::{env, fs};

/// The size of the page's frame on a phone.
const SIZE: Vec2 = vec2(390.0, 390.0);

fn options(sample: &str) -> PlaytestOptions {
    PlaytestOptions::default()
        .size(SIZE)
        .launch_link(format!("?sample={sample}"))
}

fn open(sample: &str) -> Result<Playtest> {
    Playtest::with(GAME, options(sample))
}

/// The share of pixels that differ sharply from the one to their left. A bare
/// sky or background has next to none.
fn edges(shot: &Screenshot) -> f32 {
    let pixels: Vec<_> = shot.pixels().collect();
    let rows = pixels.chunks(shot.size().x as usize);
    let edges = rows.flat_map(|row| row.windows(2)).filter(|pair| {
        (0..3).any(|channel| pair[0][channel].abs_diff(pair[1][channel]) > 24)
    });
    edges.count() as f32 / pixels.len() as f32
}

fn shows(game: &Playtest, label: &str) -> bool {
    game.hud().iter().any(|element| element.label == label)
}

fn play(name: &str) -> Result {
    let kept = env::var_os("GALLERY_SHOTS");
    let ratio = if kept.is_some() { 1.0 } else { 0.25 };
    let mut game = Playtest::with(GAME, options(name).pixel_ratio(ratio))?;
    game.wait(140);
    let shot = game.shot()?;
    if let Some(folder) = &kept {
        shot.save(Path::new(folder).join(format!("{name}.png")))?;
    }
    // Long enough for each sample that loops to come round.
    game.wait(700);
    match game.warnings() {
        [] if edges(&shot) * ratio > 0.003 => Ok(()),
        [] => Err(Error::new("its picture is all but empty")),
        warnings => Err(Error::new(warnings.join("; "))),
    }
}

/// The time goes in compiling shaders, which takes one core, so two tests
/// share the samples.
fn play_every_other(first: usize) {
    let faults: Vec<_> = samples::ALL[first..]
        .iter()
        .step_by(2)
        .filter_map(|(name, _)| Some(format!("{name}: {}", play(name).err()?)))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn half_of_the_samples_draw_something_and_give_no_warning() {
    play_every_other(0);
}

#[test]
fn the_other_half_draw_something_and_give_no_warning() {
    play_every_other(1);
}

#[test]
fn every_file_is_listed_and_is_a_whole_game() -> Result {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/samples");
    // One of the files is the list.
    assert_eq!(fs::read_dir(&folder)?.count() - 1, samples::ALL.len());
    for (name, _) in samples::ALL {
        let source = fs::read_to_string(folder.join(format!("{name}.rs")))?;
        assert!(source.contains("\ncrescent::game!("), "{name} names no game");
        let leans = source.contains("crate::") || source.contains("super::");
        assert!(!leans, "{name} would not compile in a new game");
    }
    Ok(())
}

#[test]
fn an_unknown_sample_is_refused_with_the_names_of_the_others() {
    let error = open("watr").err().expect("an error").to_string();
    assert!(error.contains("\"watr\"") && error.contains("water"), "{error}");
}

#[test]
fn the_buttons_do_what_they_say() -> Result {
    let cases: [(&str, &[&str], &str); 7] = [
        ("looks", &["Next look"; 6], "Cartoon"),
        ("looks", &["Next look"], "Soft"),
        ("widgets", &["Collect"], "Coins: 130"),
        ("screens", &["Play", "Tap!", "Pause"], "Resume"),
        ("skins", &["Buy", "Swap the skin", "Buy"], "Coins: 75"),
        ("languages", &["Open a door"; 2], "1 door left"),
        ("music", &["Next"], "Calm"),
    ];
    for (name, taps, label) in cases {
        let mut game = open(name)?;
        for tap in taps {
            game.wait(30);
            game.tap(tap)?;
        }
        game.wait(30);
        assert!(shows(&game, label), "{name} shows {:?}", game.hud());
        assert!(game.warnings().is_empty(), "{name}: {:?}", game.warnings());
    }
    Ok(())
}

#[test]
fn the_languages_sample_is_translated() -> Result {
    let mut game = Playtest::with(GAME, options("languages").language("de"))?;
    game.wait(5);
    assert!(shows(&game, "Noch 3 Türen"), "{:?}", game.hud());
    Ok(())
}

#[test]
fn the_garden_outlasts_a_visit() -> Result {
    let storage = PlaytestStorage::new();
    for visit in ["Visit 1", "Visit 2"] {
        let options = options("saves").storage(storage.clone());
        let mut game = Playtest::with(GAME, options)?;
        game.wait(5);
        assert!(shows(&game, visit), "{:?}", game.hud());
    }
    Ok(())
}

#[test]
fn the_second_lap_has_a_ghost() -> Result {
    let mut game = open("runs")?;
    game.wait(60);
    assert!(game.context(|cx| cx.runs().ghost().is_none()));
    game.wait(270);
    assert!(game.context(|cx| cx.runs().ghost().is_some()));
    Ok(())
}
