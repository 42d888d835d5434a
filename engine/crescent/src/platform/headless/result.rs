//! What `crescent play` tells at its end.

use super::Playtest;
use super::journal::LAST_LINES;
use super::panics::quietly;
use super::script::Director;
use super::trace::row_json;
use crate::error::Error;
use crate::platform::state::state_json;
use serde_json::json;
use std::path::Path;

/// The reported values and the HUD, with the steps and the hash.
pub(super) fn state_of(game: &Playtest) -> serde_json::Value {
    // A panic in `draw` may have left the HUD half made.
    let mut state = quietly(|| state_json(&game.instance)).unwrap_or_else(|_| json!({}));
    state["steps"] = game.steps().into();
    state["hash"] = format!("{:016x}", game.hash()).into();
    state
}

pub(super) fn summary(game: &Playtest, director: &Director) -> serde_json::Value {
    let mut summary = state_of(game);
    summary["sounds"] = game.sounds().into();
    summary["host"] = game.host_calls().into();
    summary["warnings"] = game.warnings().into();
    summary["files"] = director.files.iter().map(|path| path.display().to_string()).collect();
    summary["nodes"] = director.nodes.clone().into();
    if let Some(journal) = &game.journal {
        summary["cost"] = journal.costs();
    }
    summary
}

/// Takes a picture of a game that has failed, and gives the failure as JSON and in words.
pub(super) fn explain(
    game: &mut Playtest,
    error: &Error,
    shots: &Path,
) -> (serde_json::Value, String) {
    let path = shots.join("failure.png");
    let mut failure = json!({ "error": error.to_string() });
    let mut words = format!("{error}\n");
    if let Some(journal) = &game.journal {
        words += &journal.last_seconds();
        let rows = journal.last_rows().into_iter().map(|step| row_json(journal, step));
        let log = journal.log.iter().skip(journal.log.len().saturating_sub(LAST_LINES));
        failure["values"] = rows.collect();
        failure["log"] = log.map(|(step, line)| json!({ "step": step, "line": line })).collect();
    }
    // With no GPU, or after a panic in `draw`, the rest must still be told.
    match quietly(|| game.shot()?.save(&path)) {
        Ok(Ok(())) => {
            words += &format!("A picture of that moment: {}", path.display());
            failure["picture"] = path.display().to_string().into();
        }
        Ok(Err(error)) => words += &format!("There is no picture: {error}"),
        Err(_) => words += "There is no picture: the game panicked as it was drawn",
    }
    (failure, words)
}
