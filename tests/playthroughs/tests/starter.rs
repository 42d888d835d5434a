//! The starter game, with another hero.

use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions};
use crescent_playthroughs::repository;
use std::{fs, path::PathBuf};

#[test]
#[cfg_attr(not(corpus), ignore = "CRESCENT_CORPUS is not set")]
fn a_kenney_model_in_the_hero_s_place_is_drawn_textured() {
    let corpus = crescent_tests::corpus();
    let (models, folder) = (corpus.join("kenney-platformer/models"), tempfile::tempdir().unwrap());
    let assets = folder.path().join("assets");
    fs::create_dir_all(assets.join("Textures")).unwrap();
    fs::copy(repository().join("template/crescent.toml"), folder.path().join("crescent.toml"))
        .unwrap();
    fs::copy(models.join("character.glb"), assets.join("hero.glb")).unwrap();
    let shot = |name: &str| {
        let options =
            PlaytestOptions::default().size(vec2(480.0, 480.0)).folder(folder.path().to_owned());
        let mut game = Playtest::with(starter::GAME, options).unwrap();
        game.play("key down KeyS\nwait 15\nkey up KeyS\nwait 30").unwrap();
        assert_eq!(game.warnings(), [""; 0]);
        let shot = game.shot().unwrap();
        shot.save(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)).unwrap();
        shot
    };
    let texture = assets.join("Textures/colormap.png");
    fs::write(&texture, fs::read(models.join("Textures/colormap.png")).unwrap()).unwrap();
    let textured = shot("kenney-hero.png");
    // Any other picture in the texture's place changes the hero, and nothing else.
    Playtest::new(gallery::GAME).unwrap().shot().unwrap().save(&texture).unwrap();
    let other = shot("kenney-hero-retextured.png");
    let changed: Vec<usize> = textured
        .pixels()
        .zip(other.pixels())
        .enumerate()
        .filter(|(_, (a, b))| a != b)
        .map(|(index, _)| index)
        .collect();
    assert!(changed.len() > 300, "only {} pixels show the texture", changed.len());
    assert!(changed.iter().all(|index| (index % 480).abs_diff(240) < 50));
}

/// Runs at the next star, and jumps at whim.
fn wander_to_a_win(game: &mut Playtest) {
    let (mut random, began) = (Random::new(3), game.steps());
    while game.text("won") == "false" {
        assert!(game.steps() - began < 60_000, "{:?}", game.state());
        let [x, z] =
            ["x", "z"].map(|axis| game.number(&format!("star_{axis}")) - game.number(axis));
        let least = 0.4 * x.abs().max(z.abs());
        game.key(Key::KeyD, x > least);
        game.key(Key::KeyA, x < -least);
        game.key(Key::KeyS, z > least);
        game.key(Key::KeyW, z < -least);
        game.key(Key::Space, random.chance(0.2));
        game.wait(4);
    }
    [Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD, Key::Space]
        .into_iter()
        .for_each(|key| game.key(key, false));
}

#[test]
fn each_level_can_be_won_and_a_player_comes_back_to_the_next() {
    let storage = crescent::PlaytestStorage::new();
    let open = || {
        Playtest::with(starter::GAME, PlaytestOptions::default().storage(storage.clone())).unwrap()
    };
    let mut game = open();
    game.play_file(repository().join("template/tests/win.play")).unwrap();
    game.close();

    let mut game = open();
    for (level, next) in [(2, "Next level"), (3, "First level")] {
        game.play(&format!("wait 30\nexpect level == {level}")).unwrap();
        game.shot()
            .unwrap()
            .save(repository().join(format!("shots/starter-level-{level}.png")))
            .unwrap();
        wander_to_a_win(&mut game);
        game.play(&format!("wait 60\ntap \"{next}\"")).unwrap();
    }
    game.play("wait 2\nexpect level == 1\nexpect score == 0").unwrap();
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_crab_throws_the_hero_but_not_during_a_pause() {
    let mut game = Playtest::new(starter::GAME).unwrap();
    game.play("wait 20\nkey down KeyD\nwait 40\nkey up KeyD\ntap Pause\nwait 600\nexpect x > 3")
        .unwrap();
    game.play("expect y < 0.1\ntap Settings\nwait 30\ntap Close\nwait 30\ntap Resume").unwrap();
    let heights = (0..400).map(|_| {
        game.wait(1);
        game.number("y")
    });
    assert!(heights.fold(0.0, f64::max) > 1.5);
}
