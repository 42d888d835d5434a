//! "Beat my run", as the parameters of a link. Anyone can write one, so it is read as a stranger's words.

use super::Ghost;
use crate::shell::Shell;
use crescent_protocol::limits;

/// The run that a link carries, and the id under which the backend has its ghost.
pub(super) fn read(shell: &Shell) -> Option<(Ghost, Option<String>)> {
    let seed = u64::from_str_radix(&shell.launch_parameter("seed")?, 16).ok()?;
    let (score, lowest_first) = match shell.launch_parameter("under") {
        Some(score) => (score, true),
        None => (shell.launch_parameter("over")?, false),
    };
    let setup = shell.launch_parameter("setup").unwrap_or("null".into());
    let day = shell.launch_parameter("day").and_then(|day| day.parse().ok());
    let day = day.filter(|&day| crescent_protocol::daily_seed(day) == seed);
    let mut run =
        Ghost::for_run(seed, day, Some(setup).filter(|it| it.len() <= limits::SETUP_BYTES)?);
    run.score = serde_json::from_str(&score).ok()?;
    run.lowest_first = lowest_first;
    run.name =
        shell.launch_parameter("from").filter(|name| limits::is_name(name)).unwrap_or("?".into());
    let is_id = |id: &String| {
        id.split_once('/')
            .is_some_and(|(player, run)| limits::is_key(player) && limits::is_key(run))
    };
    Some((run, shell.launch_parameter("ghost").filter(is_id)))
}

pub(super) fn write(run: &Ghost, name: &str, id: Option<&str>) -> Vec<(&'static str, String)> {
    let score = serde_json::to_string(&run.score).unwrap_or_default();
    let mut parameters = vec![
        ("seed", format!("{:x}", run.seed)),
        (if run.lowest_first { "under" } else { "over" }, score),
        ("from", name.to_owned()),
    ];
    parameters.extend((run.setup != "null").then(|| ("setup", run.setup.clone())));
    parameters.extend(run.day.map(|day| ("day", day.to_string())));
    parameters.extend(id.map(|id| ("ghost", id.to_owned())));
    parameters
}
