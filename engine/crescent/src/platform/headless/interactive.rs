//! Playing turn by turn: a command on each line of standard input, and a line of JSON for each.

use super::Playtest;
use super::panics::quietly;
use super::result::state_of;
use super::script::{Director, Reader};
use crate::error::{Error, Result};
use serde_json::json;
use std::io::{BufRead, Read, Write};

/// In bytes. No command is near as long.
const LONGEST_LINE: u64 = 65_536;

/// How much of each of the game's lists the answers have told.
#[derive(Default)]
struct Told {
    sounds: usize,
    host: usize,
    warnings: usize,
}

/// Answers until the input ends or says `quit`. `script` gathers the lines that took effect.
pub(super) fn converse(
    game: &mut Playtest,
    director: &mut Director,
    script: &mut String,
) -> Result {
    let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
    let (mut reader, mut told, mut block) = (Reader::default(), Told::default(), String::new());
    for number in 1.. {
        let Some(text) = next_line(&mut input)? else { break };
        let quits = text.as_ref().is_ok_and(|text| text.eq_ignore_ascii_case("quit"));
        let mut ended = None;
        let outcome = match text {
            Ok(_) if quits => Ok(()),
            Ok(text) => reader.read(number, &text).and_then(|line| {
                block += &(text + "\n");
                let Some(line) = line else { return Ok(()) };
                let (lines, began) = (std::mem::take(&mut block), game.waited);
                match quietly(|| director.follow(game, &line)) {
                    Ok(Ok(())) => *script += &lines,
                    Ok(Err(slip)) => {
                        // An `until` that gave up has let its time pass all the same.
                        if game.waited > began {
                            *script += &format!("wait {}\n", game.waited - began);
                        }
                        return Err(slip.problem);
                    }
                    Err(panic) => {
                        game.take_last_words();
                        *script += &lines;
                        ended = Some(format!("the game panicked at step {}", game.steps()));
                        return Err(format!(
                            "the game panicked at {}: {}",
                            panic.place, panic.message
                        ));
                    }
                }
                Ok(())
            }),
            Err(problem) => Err(problem),
        };
        let mut answer = news(game, director, &mut told);
        answer["ok"] = outcome.is_ok().into();
        if let Err(problem) = outcome {
            answer["error"] = problem.into();
        }
        if reader.open_block().is_some() {
            answer["waiting"] = "end".into();
        }
        // Whoever asked has left.
        let has_left = writeln!(output, "{answer}").and_then(|()| output.flush()).is_err();
        if let Some(panic) = ended {
            return Err(Error::new(panic));
        } else if quits || has_left {
            break;
        }
    }
    Ok(())
}

/// `None` at the end of the input. The inner error is for a line that is no text.
fn next_line(input: &mut impl BufRead) -> Result<Option<Result<String, String>>> {
    let mut bytes = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64;
    if length == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("the line is over {LONGEST_LINE} bytes; send one command"))));
    }
    let text = String::from_utf8(bytes).map_err(|_| "the line is not UTF-8 text".to_owned());
    Ok((length > 0).then(|| text.map(|text| text.trim_start_matches('\u{feff}').trim().into())))
}

/// The game as it stands, and what has happened since the last answer.
fn news(game: &mut Playtest, director: &mut Director, told: &mut Told) -> serde_json::Value {
    let mut answer = state_of(game);
    answer["running"] = game.is_running().into();
    let log = game.journal.as_mut().map(|journal| std::mem::take(&mut journal.log));
    let since =
        |all: Vec<String>, told: &mut usize| json!(all[std::mem::replace(told, all.len())..]);
    let files = director.files.drain(..).map(|path| path.display().to_string());
    for (name, list) in [
        ("sounds", since(game.sounds(), &mut told.sounds)),
        ("host", since(game.host_calls(), &mut told.host)),
        ("warnings", since(game.warnings().to_vec(), &mut told.warnings)),
        ("log", log.into_iter().flatten().map(|(_, line)| line).collect()),
        ("files", files.collect()),
        ("nodes", director.nodes.drain(..).collect()),
    ] {
        answer[name] = list;
    }
    answer
}
