use crate::Bench;
use serde_json::json;

#[test]
fn each_line_gets_one_answer_and_a_bad_one_leaves_the_game_alive() {
    let bench = Bench::new("walk");
    let mut input = b"tap Jump\r\njump\n\xff\xfe\ntap Nothing\nuntil x > 1 5\n".to_vec();
    input.extend([b'x'; 70_000]);
    input.extend(b"\n\nrepeat 2\ntap Jump\nend\nnodes ball\nquit\nwait 1\n");
    let played = bench.play_with_input(&["--interactive", "--write", "i.play"], &input);
    assert!(played.succeeded, "{}", played.said);
    let column = |key: &str| json!(played.answers.iter().map(|it| &it[key]).collect::<Vec<_>>());
    let (yes, no) = (true, false);
    assert_eq!(column("ok"), json!([yes, no, no, no, no, no, yes, yes, yes, yes, yes, yes]));
    assert_eq!(column("steps"), json!([2, 2, 2, 2, 7, 7, 7, 7, 7, 11, 11, 11]));
    let answers = &played.answers;
    let errors = [
        "`jump` is no command",
        "not UTF-8",
        "on screen: \"Move\"",
        "after 5 steps",
        "over 65536 bytes",
    ];
    for (answer, error) in answers[1..].iter().zip(errors) {
        assert!(answer["error"].as_str().unwrap().contains(error), "{answer}");
    }
    assert_eq!(
        (&answers[0]["log"], &answers[9]["log"]),
        (&json!(["jump 1"]), &json!(["jump 2", "jump 3"]))
    );
    assert_eq!(
        (&answers[8]["waiting"], &answers[10]["nodes"][0]["name"]),
        (&json!("end"), &json!("ball"))
    );
    assert_eq!(bench.play(&["--script", "i.play"]).result()["hash"], answers[11]["hash"]);
}

#[test]
fn an_answer_comes_before_the_next_line_is_sent() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    let mut command = Command::new(env!("CARGO_BIN_EXE_test-tools"));
    command.args(["play", "--interactive"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut game = command.spawn().unwrap();
    let mut answers = BufReader::new(game.stdout.take().unwrap()).lines();
    for steps in [5, 10] {
        writeln!(game.stdin.as_ref().unwrap(), "wait 5").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(&format!("\"steps\":{steps},")));
    }
    assert!(game.wait().unwrap().success());
}

#[test]
fn a_panic_is_answered_and_ends_the_game() {
    let input = b"active false\nactive true\nkey down KeyF\nwait 1\nwait 1\n";
    let played = Bench::new("panic").play_with_input(&["--interactive"], input);
    played.fails_with(&["the game panicked at step 1"]);
    assert_eq!(
        (played.answers.len(), &played.answers[3]["log"]),
        (4, &json!(["firing after a pause"]))
    );
    assert!(played.answers[3]["error"].as_str().unwrap().ends_with("the gun is gone"));
}
