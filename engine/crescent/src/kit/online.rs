//! Ready-made parts of the HUD for leaderboards, rooms and accounts.

mod account_card;
mod leaderboard_card;
mod lobby;

pub use account_card::AccountCard;
pub use leaderboard_card::{LeaderboardCard, ScoreStyle};
pub use lobby::{Lobby, LobbyOptions};

use crate::math::Color;

/// For words that matter less than those beside them.
const QUIET: Color = Color::WHITE.with_alpha(0.7);
const GOLD: Color = Color::hex(0xffc22e);

options! {
    /// What the leaderboard card and the lobby say, for translating them.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct OnlineWords {
        /// The card's tabs, for all time, the day and the week.
        periods: [&'static str; 3] = ["Ever", "Today", "Week"],
        /// In place of rows that have yet to come.
        loading: &'static str = "Loading…",
        /// In place of the rows of an empty board.
        no_scores: &'static str = "No scores yet",
        /// Under rows that may be out of date.
        offline: &'static str = "Offline",
        /// Beside a best that the backend has not proved.
        unverified: &'static str = "On this device only",
        /// The button that watches a row's run.
        watch: &'static str = "Watch",
        /// The button that plays beside a row's ghost.
        beside: &'static str = "Play against",
        /// The name field's label.
        name: &'static str = "Your name",
        /// The button that joins strangers.
        quick_match: &'static str = "Quick match",
        /// The button that makes a room.
        create: &'static str = "Play with friends",
        /// The one button of a game with no backend.
        play_alone: &'static str = "Play",
        /// The label of a room's code.
        code: &'static str = "Room code",
        /// The button beside the code field.
        join: &'static str = "Join",
        /// While on the way into a room, or back into it.
        connecting: &'static str = "Connecting…",
        /// The button that shares the room's link.
        invite: &'static str = "Invite",
        /// Once the link is on the clipboard.
        copied: &'static str = "Link copied",
        /// The host's button.
        start: &'static str = "Start",
        /// For all but the host.
        waiting_for_host: &'static str = "Waiting for the host",
        /// While there are too few to start.
        waiting_for_players: &'static str = "Waiting for players",
        /// The button that leaves a room, or gives up joining one.
        leave: &'static str = "Leave",
    }
}
