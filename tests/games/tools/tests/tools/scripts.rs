use crate::Bench;
use serde_json::json;

fn walks(script: &str) -> serde_json::Value {
    Bench::new("walk").script(script, &[]).result().clone()
}

#[test]
fn a_stick_is_held_at_its_angle_and_tilt_until_it_is_let_go() {
    let state = &walks("stick 30\nwait 20\nexpect tilt > 0.9999\nstick off\nwait 9")["state"];
    let [x, y] = ["x", "y"].map(|name| state[name].as_f64().unwrap());
    assert!((x - 0.75_f64.sqrt()).abs() < 1e-3 && (y - 0.5).abs() < 1e-3, "{state}");
    walks("stick Move 180 0.5\nwait 20\nexpect y == 0\nexpect x < -0.499\nexpect x > -0.501");
    Bench::new("walk")
        .script("stick Jump 0", &[])
        .fails_with(&["\"Jump\" is a button, not a stick"]);
}

#[test]
fn a_button_is_held_and_a_finger_dragged() {
    walks(
        "hold Jump\nwait 9\nexpect jumping == true\nrelease Jump\nwait 2\nexpect jumping == false",
    );
    assert_eq!(walks("drag 200 100 320 100 12\nexpect dragged == 120")["steps"], 14);
    Bench::new("walk")
        .script("release Jump", &[])
        .fails_with(&["a.play:1: no finger is on \"Jump\""]);
}

#[test]
fn a_rule_runs_each_time_that_its_label_or_condition_appears() {
    walks(
        "when \"Go on\" tap \"Go on\"\nwait 350\nexpect dialogs == 3\nforget\nwait 200\nexpect dialogs == 3",
    );
    // It holds for many steps, and runs once.
    walks(
        "when x > 0.5\n  stick off\n  tap Jump\nend\nstick 0\nwait 60\nexpect jumps == 1\nexpect x < 0.6",
    );
    walks("until \"Go on\"\nexpect \"Still there?\"");
    let bench = Bench::new("walk");
    bench.script("wait 1\nwhen scor > 1 tap Jump\nwait 5", &[]).fails_with(&[
        "a.play:2: the game has not reported `scor`; it has reported dialogs, dragged,",
    ]);
    bench
        .script("when x > 0\nwait 1\ntap Nothing\nend\nstick 0\nwait 5", &[])
        .fails_with(&["a.play:3: nothing on screen"]);
}

#[test]
fn blocks_repeat_a_number_of_times_or_until_a_condition_holds() {
    walks("repeat 3\n  repeat 2 tap Jump\n  wait 1\nend\nexpect jumps == 6\nrepeat 0 tap Jump");
    assert_eq!(walks("wait 1\nrepeat until jumps == 4 tap Jump")["steps"], 9);
    let bench = Bench::new("walk");
    bench
        .script("repeat until x > 1 20\ntap Jump\nend", &[])
        .fails_with(&["a.play:1: after 20 steps, expected x > 1"]);
    bench.script("repeat until x > 1 key down KeyA", &[]).fails_with(&["lets no time pass"]);
}

#[test]
fn nodes_in_view_are_listed_with_their_places_on_screen() {
    let nodes = &walks("wait 1\nnodes\nnodes POS")["nodes"];
    let names: Vec<_> = nodes.as_array().unwrap().iter().map(|node| &node["name"]).collect();
    assert_eq!(names, ["ball", "post", "post"]);
    assert_eq!((&nodes[0]["at"], &nodes[1]["position"]), (&json!([195, 422]), &json!([0, 2, 0])));
    assert!(nodes[1]["at"][1].as_f64().unwrap() < nodes[0]["rect"][1].as_f64().unwrap());
}

#[test]
fn a_clip_shows_the_motion_as_an_animation_and_on_one_sheet() {
    let bench = Bench::new("walk");
    let played = bench.script("key down KeyD\nwait 1\nclip roll 5", &["--size", "160x120"]);
    assert_eq!(played.result()["files"], json!(["shots/roll.png", "shots/roll.apng"]));
    assert!(played.result()["cost"]["gpu"]["triangles"].as_u64().unwrap() > 0);
    let red_columns = |width: usize, frame: &[u8]| -> Vec<usize> {
        let is_red = |(_, it): &(usize, &[u8])| it[0] > 90 && it[0] / 3 > it[1].max(it[2]);
        frame.chunks(3).enumerate().filter(is_red).map(|(index, _)| index % width).collect()
    };
    let (width, frames) = bench.picture("shots/roll.apng");
    let middle = |frame: &Vec<u8>| {
        let columns = red_columns(width, frame);
        columns.iter().sum::<usize>() as f32 / columns.len() as f32
    };
    let middles: Vec<f32> = frames.iter().map(middle).collect();
    assert!(
        middles.len() == 6 && middles.is_sorted() && middles[5] > middles[0] + 0.5,
        "{middles:?}"
    );
    let (sheet_width, sheet) = bench.picture("shots/roll.png");
    let in_frames: usize = frames.iter().map(|frame| red_columns(width, frame).len()).sum();
    assert_eq!(red_columns(sheet_width, &sheet[0]).len(), in_frames);
}
