use crate::Bench;
use serde_json::json;

#[test]
fn a_failure_shows_the_last_values_the_log_and_a_picture() {
    let bench = Bench::new("walk");
    let played = bench.script("tap Jump\nstick 0\nwait 58\nexpect x > 5", &["--size", "300x400"]);
    played.fails_with(&[
        "a.play:4: expected x > 5, but x is 2.",
        "    45  2.150\n",
        "step 1: jump 1",
        "A picture of that moment: shots/failure.png",
    ]);
    let failure = &played.answers[0]["failure"];
    let steps: Vec<_> =
        failure["values"].as_array().unwrap().iter().map(|row| &row["step"]).collect();
    assert_eq!(steps, [15, 30, 45, 60]);
    assert_eq!(failure["log"], json!([{ "step": 1, "line": "jump 1" }]));
    assert_eq!(bench.picture("shots/failure.png").0, 300);
}

#[test]
fn a_panic_explains_itself_too() {
    let played =
        Bench::new("panic").script("wait 4\nactive false\nactive true\nkey down KeyF\nwait 1", &[]);
    played.fails_with(&[
        "the game panicked at step 5",
        "step 5: firing after a pause",
        "A picture",
    ]);
    assert_eq!(played.answers[0]["state"]["shots"], 1);
}

#[test]
fn the_result_has_the_warnings_and_what_steps_cost() {
    let script = "repeat 3\nkey down KeyF\nkey up KeyF\nwait 1\nend\n";
    let bench = Bench::new("nan");
    let played = bench.script(script, &[]);
    assert!(played.result()["warnings"][0].as_str().unwrap().contains("set_position"));
    let cost = &played.result()["cost"]["draw"];
    assert!(
        cost["worst_ms"].as_f64() >= cost["mean_ms"].as_f64()
            && cost["worst_ms"].as_f64() > Some(0.0)
    );
    bench
        .script(&format!("check\n{script}check"), &[])
        .fails_with(&["a.play:7: the engine warned: "]);
}

#[test]
fn a_trace_has_a_row_for_each_step_and_a_plot_and_is_the_same_from_a_replay() {
    let bench = Bench::new("walk");
    bench.script("stick 0\nwait 250", &["--trace", "t/x.csv", "--record", "a.rec"]).result();
    let table = bench.read("t/x.csv");
    let rows: Vec<&str> = table.lines().collect();
    assert_eq!(rows[0], "step,dialogs,dragged,jumping,jumps,says,tilt,x,y");
    assert_eq!((rows[1], rows.len()), ("0,,,,,,,,", 252));
    assert!(rows[2].starts_with("1,0,0,false,0,\"'=a, \"\"b\"\"\",1,0.05"), "{}", rows[2]);
    let (_, plot) = bench.picture("t/x.csv.png");
    assert!(plot[0].chunks(3).filter(|pixel| pixel == &[0x24, 0x63, 0xd1]).count() > 1000);

    bench.play(&["--replay", "a.rec", "--trace", "again.csv"]).result();
    assert_eq!(bench.read("again.csv"), table);
    bench.script("wait 2", &["--trace", "x.jsonl"]).result();
    assert!(bench.read("x.jsonl").ends_with("\"x\":0,\"y\":0},\"step\":2}\n"));
    bench.script("wait 2", &["--trace", "a.play"]).fails_with(&["must end in .csv"]);
    assert_eq!(bench.read("a.play"), "wait 2");
}
