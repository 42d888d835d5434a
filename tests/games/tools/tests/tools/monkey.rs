use crate::Bench;

/// The commands of the script that the monkey cuts this scene's fault down to. It fails as the monkey did.
fn short_script(scene: &'static str, fault: &str) -> Vec<String> {
    let bench = Bench::new(scene);
    bench
        .play(&["--monkey", "20000", "--time-limit", "600"])
        .fails_with(&[fault, "shots/monkey.play"]);
    bench.play(&["--script", "shots/monkey.play"]).fails_with(&[fault]);
    bench.read("shots/monkey.play").lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn a_panic_is_cut_down_to_its_cause() {
    let script = short_script("panic", "the gun is gone");
    assert_eq!(script, ["active false", "active true", "key down KeyF", "wait 1", "check"]);
}

#[test]
fn a_warning_is_a_fault() {
    let script = short_script("nan", "the engine warned: ");
    assert_eq!(script.iter().filter(|line| *line == "key down KeyF").count(), 3);
    assert!(script.len() <= 10, "{script:?}");
}

#[test]
fn so_is_a_hud_element_off_screen() {
    let script = short_script("wide", "a HUD element is off screen: \"Star 5\"");
    assert_eq!(script, ["resize 360x640", "check"]);
}

#[test]
fn a_sound_game_is_paused_and_resized_the_same_way_for_the_same_seed() {
    let bench = Bench::new("walk");
    let script = |seed| {
        let played = bench.play(&["--monkey", "4000", "--seed", seed, "--write", "m.play"]);
        assert!(played.result()["state"]["dialogs"].as_u64() > Some(5));
        bench.read("m.play")
    };
    let first = script("1");
    assert!(["active false", "resize ", "stick ", "drag "].iter().all(|it| first.contains(it)));
    assert_eq!(script("1"), first);
    assert_ne!(
        script("2").lines().skip(1).collect::<String>(),
        first.lines().skip(1).collect::<String>()
    );
}
