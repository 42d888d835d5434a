use crate::Bench;

/// Far more than any of these takes, since the machine may be busy.
const TIME: [&str; 2] = ["--time-limit", "600"];

/// Finds a way, and follows the file that it was written to.
fn wins(bench: &Bench, goal: &str) -> serde_json::Value {
    let found = bench.play(&[&["--find", goal, "--write", "win.play"], &TIME[..]].concat());
    let again = bench.play(&["--script", "win.play"]);
    assert_eq!(again.result()["hash"], found.result()["hash"]);
    again.result()["state"].clone()
}

#[test]
fn a_maze_is_solved_by_the_keys_that_it_reads() {
    assert_eq!(wins(&Bench::new("maze"), "won == true")["won"], true);
}

#[test]
fn a_game_of_taps_is_played_from_its_title_screen() {
    assert_eq!(wins(&Bench::new("flap"), "score>=4")["score"], 4);
}

#[test]
fn a_system_that_cannot_fork_finds_a_way_too() {
    let bench = Bench { forks: false, ..Bench::new("maze") };
    assert_eq!(wins(&bench, "keys == 1")["keys"], 1);
}

#[test]
fn a_search_goes_on_from_a_script_whose_rules_still_apply_and_keeps_the_file_that_it_replaces() {
    let bench = Bench::new("walk");
    let opening = "when \"Go on\" tap \"Go on\"\nrepeat 3 tap Jump\n";
    let goal = "x < -9 and y > 4 and jumps == 3";
    let found =
        bench.script(opening, &[&["--find", goal, "--write", "a.play"], &TIME[..]].concat());
    let (state, script) = (&found.result()["state"], bench.read("a.play"));
    assert!(state["x"].as_f64() < Some(-9.0) && state["jumps"] == 3, "{state}");
    assert!(script.starts_with(opening) && script.ends_with("expect jumps == 3\n"), "{script}");
    assert_eq!(bench.read("shots/a.before.play"), opening);
    // Nothing is left held.
    bench.script(&(script + "wait 2\nexpect tilt == 0\nexpect jumping == false"), &[]).result();
}

#[test]
fn a_search_that_fails_says_how_near_it_came_and_writes_no_win() {
    let bench = Bench::new("maze");
    let played =
        bench.play(&["--find", "column == 40", "--time-limit", "1", "--write", "win.play"]);
    played.fails_with(&[
        "found no way to column == 40 in 1 s",
        "shots/nearest.play",
        "column 1 to ",
    ]);
    assert!(!bench.folder.path().join("win.play").exists());
    let nearest =
        bench.play(&["--script", "shots/nearest.play"]).result()["state"]["column"].clone();
    assert!(played.said.contains(&format!("column is {nearest} at step")), "{}", played.said);
    assert!(played.said.contains(&format!("column 1 to {nearest},")), "{}", played.said);
}

#[test]
fn a_panic_on_the_way_is_written_down_and_the_search_goes_on() {
    let bench = Bench::new("jam");
    let played = bench.play(&["--find", "shots == -1", "--time-limit", "2"]);
    played.fails_with(&["the search met a panic at ", "the gun has jammed", "found no way"]);
    bench.play(&["--script", "shots/panic.play"]).fails_with(&["the gun has jammed"]);
}

#[test]
fn a_goal_that_can_never_hold_is_refused() {
    let bench = Bench::new("maze");
    let find = |goal| bench.play(&[&["--find", goal], &TIME[..]].concat());
    find("wonn == true")
        .fails_with(&["not reported `wonn`; it has reported column, keys, row, won"]);
    find("won > 3").fails_with(&["won is false, which cannot be compared by `> 3`"]);
    find("won").fails_with(&["`won` is compared with nothing"]);
    bench
        .play(&["--find", "won == true", "--write", "lib.rs"])
        .fails_with(&["does not end in .play"]);
    bench
        .script("wait 3\nexpect keys == 1", &["--find", "won == true"])
        .fails_with(&["a.play:2: expected keys == 1", "at step 3"]);
}
