table! {
    /// How players compete. All of it needs `verified`.
    #[derive(Clone, Copy, Debug, PartialEq)]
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

impl Contests {
    #[cfg(feature = "any-genre")]
    pub(crate) fn has_daily(self) -> bool {
        self.verified && self.daily
    }

    /// For a list of things to choose between. Only a run builds the world anew for a round.
    #[cfg(any(feature = "race", feature = "shooter"))]
    pub(crate) fn allow(self, list: &str, length: usize) -> super::check::Checked {
        let rule = "needs each round to start afresh; add `contests = { verified = true }`";
        super::check::require(self.verified || length == 0, list, rule)
    }
}
