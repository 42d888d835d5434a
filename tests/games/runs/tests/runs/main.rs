//! Runs, ghosts, challenges and accounts. The tests in `online` need a backend: `scripts/test-backend` runs them.

mod alone;
mod online;

use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions, PlaytestStorage};

fn on(storage: &PlaytestStorage) -> PlaytestOptions {
    PlaytestOptions::default()
        .storage(storage.clone())
        .share_link("https://example.com/chase".to_owned())
}

fn start(options: PlaytestOptions) -> Playtest {
    let mut game = Playtest::with(test_runs::GAME, options).unwrap();
    game.set_offers(&[Offer::Sharing]);
    game.wait(1);
    game
}

/// The link that the Share button gives.
fn share(game: &mut Playtest) -> String {
    game.tap("Share").unwrap();
    let call = game.host_calls().pop().unwrap();
    format!("https://example.com/chase{}", &call[call.find('?').unwrap()..])
}

fn shows(game: &Playtest, label: &str) -> bool {
    game.hud().iter().any(|element| element.label == label)
}
