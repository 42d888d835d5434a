//! What a game asks of a portal or a feed, and what it hears back.

use crate::host::{Offer, Outbox, Request, Sharing, ShellRequest, ShellSignal};

/// Ads, scores and sharing, the same on every host. Get it with [`Context::host`](crate::Context::host).
/// What a host does not offer is passed over, so a game need ask only in order to hide a button.
pub struct Host {
    outbox: Outbox,
    offers: u32,
    is_muted: bool,
    is_playing: bool,
    /// The ad that is under way, with its reward's name unless it is a break.
    ad: Option<Option<String>>,
    /// What has come of this step's, and what the next will hear of those that were passed over.
    outcomes: Outcomes,
    next_outcomes: Outcomes,
    wants_pinch: bool,
    has_pinch: bool,
    /// A replay's ads are on its tape, and nobody waits for them.
    is_replay: bool,
    /// Whether the host of someone who watches a replay has muted them.
    pub(crate) is_silenced: bool,
}

#[derive(Default)]
struct Outcomes {
    rewards: Vec<(String, bool)>,
    shared: Option<Sharing>,
}

impl Host {
    pub(crate) fn new(outbox: Outbox) -> Self {
        Self {
            outbox,
            offers: 0,
            is_muted: false,
            is_playing: false,
            ad: None,
            outcomes: Outcomes::default(),
            next_outcomes: Outcomes::default(),
            wants_pinch: false,
            has_pinch: false,
            is_replay: false,
            is_silenced: false,
        }
    }

    pub(crate) fn for_replay(outbox: Outbox) -> Self {
        Self { is_replay: true, ..Self::new(outbox) }
    }

    /// What would bring a new host to where this one is.
    pub(crate) fn held_signals(&self) -> [ShellSignal; 2] {
        [ShellSignal::Offers(self.offers), ShellSignal::Muted(self.is_muted)]
    }

    /// Whether the engine is to be silent.
    pub(crate) fn silences(&self) -> bool {
        if self.is_replay { self.is_silenced } else { self.is_muted }
    }

    /// Whether the host does this. Nothing is on offer in `start`, and a slow host may say so only later.
    pub fn offers(&self, offer: Offer) -> bool {
        self.offers & offer.bit() != 0
    }

    /// Whether the player has turned the sound off in the host. The engine is then silent by itself.
    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    /// Says whether the player is in a round, and not in a menu or a pause. It may be said in every step.
    pub fn set_playing(&mut self, playing: bool) {
        if std::mem::replace(&mut self.is_playing, playing) != playing {
            self.ask(ShellRequest::Playing(playing));
        }
    }

    /// Says that an ad would do no harm now, as before a new round. The host decides whether to show one.
    /// Until it is over, the game takes no further step and makes no sound.
    pub fn take_break(&mut self) {
        if self.offers(Offer::Breaks) && self.ad.is_none() {
            self.show(None);
        }
    }

    /// Shows an ad that the player has asked for. The game waits as in a break, and in its next step
    /// either [`Host::earned`] or [`Host::missed`] is true of `reward`, which is any name.
    pub fn show_reward(&mut self, reward: &str) {
        if self.offers(Offer::Rewards) && self.ad.is_none() {
            self.show(Some(reward.into()));
        } else {
            self.next_outcomes.rewards.push((reward.into(), false));
        }
    }

    /// Whether the player has just watched this reward's ad to its end.
    pub fn earned(&self, reward: &str) -> bool {
        self.came_to(reward, true)
    }

    /// Whether this reward's ad has just failed, been skipped, or not been on offer.
    pub fn missed(&self, reward: &str) -> bool {
        self.came_to(reward, false)
    }

    /// Gives the host a score, of which more is better. A host with one list ignores `board`.
    pub fn send_score(&mut self, board: &str, score: impl Into<f64>) {
        let score = score.into();
        if !score.is_finite() {
            self.outbox.warn("Host::send_score was given NaN or infinity, and sent nothing");
        } else if self.offers(Offer::Scores) {
            self.ask(ShellRequest::Score { board: board.into(), score });
        }
    }

    /// Offers the player the game's link, with `text`: in the share sheet, or else on the clipboard. Whoever
    /// opens it has the `parameters` as [launch parameters](super::Shell::launch_parameter). Call it in the
    /// step of a tap, since browsers allow it at no other time.
    pub fn share(&mut self, text: impl std::fmt::Display, parameters: &[(&str, &str)]) {
        if self.offers(Offer::Sharing) {
            let query =
                form_urlencoded::Serializer::new(String::new()).extend_pairs(parameters).finish();
            self.ask(ShellRequest::Share { text: text.to_string(), query });
        } else {
            self.next_outcomes.shared = Some(Sharing::Impossible);
        }
    }

    /// What came of [`Host::share`], in the step that learns it.
    pub fn shared(&self) -> Option<Sharing> {
        self.outcomes.shared
    }

    /// Keeps a pinch from closing the game. Call it in each step in which a pinch would zoom out further.
    pub fn keep_pinch(&mut self) {
        self.wants_pinch = true;
    }

    pub(crate) fn is_in_ad(&self) -> bool {
        self.ad.is_some() && !self.is_replay
    }

    pub(crate) fn begin_step(&mut self) {
        self.outcomes = std::mem::take(&mut self.next_outcomes);
    }

    pub(crate) fn end_step(&mut self) {
        let wants_pinch = std::mem::take(&mut self.wants_pinch);
        if std::mem::replace(&mut self.has_pinch, wants_pinch) != wants_pinch {
            self.ask(ShellRequest::KeepPinch(wants_pinch));
        }
    }

    pub(crate) fn apply(&mut self, signal: ShellSignal) {
        match signal {
            ShellSignal::Offers(offers) => self.offers = offers,
            ShellSignal::Muted(muted) => self.is_muted = muted,
            ShellSignal::Shared(how) => self.outcomes.shared = Some(how),
            ShellSignal::AdEnded { earned } => {
                if let Some(Some(reward)) = self.ad.take() {
                    self.outcomes.rewards.push((reward, earned));
                }
            }
        }
    }

    fn came_to(&self, reward: &str, earned: bool) -> bool {
        self.outcomes.rewards.iter().any(|outcome| outcome.0 == reward && outcome.1 == earned)
    }

    fn show(&mut self, reward: Option<String>) {
        self.ad = Some(reward.clone());
        self.ask(ShellRequest::Ad(reward));
    }

    fn ask(&self, request: ShellRequest) {
        self.outbox.send(Request::Shell(request));
    }
}
