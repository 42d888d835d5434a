use serde::Deserialize;

options! {
    /// How players compete. All of it needs `verified`.
    #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
    #[serde(default)]
    pub struct Contests {
        /// Whether each round is a [run](crescent::net::Runs): the game and its [`Rules`](crate::Rules) start
        /// afresh for it, a backend proves its score, and it outlasts a reload.
        verified: bool = false,
        /// Whether the title offers a round with the seed of the day, which has its own board.
        daily: bool = true,
        /// Whether the player's best round, or a rival's, shows beside their own.
        ghosts: bool = true,
        /// Whether a shared link challenges others to the same round.
        challenges: bool = true,
    }
}
