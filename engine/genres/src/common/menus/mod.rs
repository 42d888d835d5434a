//! The screens around play: title, pause, result and leaderboard, and the first play's hint.

#[cfg(any(feature = "race", feature = "puzzle", feature = "shooter"))]
mod runs;
mod scores;

use super::{Contests, Phase, Progress};
use crescent::STEP;
use crescent::prelude::*;
use scores::Page;
use serde::{Deserialize, Serialize};

/// What the player asked for. The genre answers with [`Menus::begin`] or [`Menus::leave`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// The title screen's button.
    Play,
    /// The title screen's button for the seed of the day.
    Daily,
    /// The same round again, from the pause or result screen.
    Restart,
    /// What follows a round, where [`Ending::next`] offered it.
    Next,
    /// Back to the title.
    Quit,
    /// The same round goes on, where [`Ending::second_chance`] offered it and the player has watched the ad.
    SecondChance,
}

/// How a round ended.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ending {
    pub won: bool,
    pub heading: String,
    /// For the leaderboard.
    pub score: Option<f64>,
    /// For a host that keeps one list, where that is another number.
    pub host_score: Option<f64>,
    /// The label of a main button that leads on, such as "Next level".
    pub next: Option<&'static str>,
    /// The label of a button that undoes a loss for an ad, where the host has any.
    pub second_chance: Option<&'static str>,
    /// Seconds for which the end plays out before the result screen covers it.
    pub delay: f32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    muted: bool,
    knows_how: bool,
    was_asked_name: bool,
}

impl Progress for Settings {
    const SLOT: &'static str = "settings";

    fn merge(&mut self, other: Self) {
        self.knows_how |= other.knows_how;
        self.was_asked_name |= other.was_asked_name;
    }
}

const SECOND_CHANCE: &str = "second-chance";
/// A tune keeps its drums for play.
const MENU_MUSIC: f32 = 0.5;

/// Pointers, so that a genre with no contests ships no runs.
#[derive(Clone, Copy)]
struct RunHooks {
    step: fn(&mut Menus, &mut Context),
    finish: fn(&mut Menus, &mut Context, Option<f64>) -> bool,
    share: fn(&mut Context, String),
    draw: fn(&Menus, Hud),
}

/// The menus, and with them the [`Phase`].
pub(crate) struct Menus {
    title: String,
    theme: Theme,
    phase: Phase,
    settings: Settings,
    settings_screen: SettingsScreen,
    /// The number that play counts down from after a pause.
    count_from: u32,
    countdown: Countdown,
    ending: Ending,
    is_record: bool,
    /// A round has been played, so a break may come before the next.
    has_played: bool,
    board: String,
    style: ScoreStyle,
    card: LeaderboardCard,
    card_for: fn(&Self) -> LeaderboardCard,
    account: AccountCard,
    page: Option<Page>,
    contests: Contests,
    runs: Option<RunHooks>,
    #[cfg(any(feature = "race", feature = "puzzle", feature = "shooter"))]
    shown: runs::Shown,
    is_daily: bool,
    /// As it is being typed. With no backend nobody else would see it, so there is none.
    player_name: Option<String>,
}

impl Menus {
    pub(crate) fn new(cx: &mut Context, title: &str, theme: Theme) -> Self {
        let settings = Settings::load(cx);
        cx.audio().set_muted(Bus::MASTER, settings.muted);
        cx.audio().set_music_intensity(MENU_MUSIC);
        // The name is on the account's page.
        let settings_screen = SettingsScreen::new(cx, SettingsOptions::default().name(false));
        let player = cx.player();
        Self {
            title: title.into(),
            theme,
            phase: Phase::Title,
            settings,
            settings_screen,
            count_from: 0,
            countdown: Countdown::default(),
            ending: Ending::default(),
            is_record: false,
            has_played: false,
            board: "score".into(),
            style: ScoreStyle::Whole,
            card: LeaderboardCard::new("score"),
            card_for: Self::plain_card,
            account: AccountCard::default(),
            page: None,
            contests: Contests::default(),
            runs: None,
            #[cfg(any(feature = "race", feature = "puzzle", feature = "shooter"))]
            shown: runs::Shown::default(),
            is_daily: false,
            player_name: player.has_backend().then(|| player.name().into()),
        }
    }

    /// After a pause the world stands still for this count, while the controls show.
    #[cfg(any(feature = "race", feature = "shooter"))]
    pub(crate) fn count_in_from(&mut self, number: u32) {
        self.count_from = number;
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.phase == Phase::Playing
    }

    pub(crate) fn begin(&mut self, cx: &mut Context) {
        // A run has had its break before it began.
        if self.runs.is_none() || self.phase == Phase::Won {
            self.offer_break(cx);
        }
        self.has_played = true;
        self.enter(cx, Phase::Playing);
    }

    fn offer_break(&self, cx: &mut Context) {
        if self.has_played {
            cx.host().take_break();
        }
    }

    pub(crate) fn leave(&mut self, cx: &mut Context) {
        self.enter(cx, Phase::Title);
    }

    /// Goes on with a round that was lost.
    pub(crate) fn go_on(&mut self, cx: &mut Context) {
        self.enter(cx, Phase::Playing);
    }

    /// Ends the round that is being played, and submits its score.
    pub(crate) fn finish(&mut self, cx: &mut Context, ending: Ending) {
        if !self.is_playing() {
            return;
        }
        self.is_record = match self.runs {
            Some(runs) => (runs.finish)(self, cx, ending.score),
            None => ending.score.is_some_and(|score| self.submit(cx, score)),
        };
        if let Some(score) =
            ending.host_score.or(ending.score).filter(|_| self.style != ScoreStyle::Time)
        {
            cx.host().send_score(&self.board, score);
        }
        cx.haptic(if ending.won { Haptic::Light } else { Haptic::Heavy });
        self.enter(cx, if ending.won { Phase::Won } else { Phase::Lost });
        if ending.score.is_some() {
            self.ask_for_name(cx);
        }
        self.ending = ending;
    }

    /// For a round that is no run. True for the player's best.
    pub(crate) fn submit(&self, cx: &mut Context, score: f64) -> bool {
        cx.leaderboards().submit(self.leaderboard(), score)
    }

    /// Whether the player has yet to show that they know how to play.
    pub(crate) fn is_first_play(&self) -> bool {
        !self.settings.knows_how
    }

    /// The player has done what the hint asks, so it never shows again.
    pub(crate) fn retire_hint(&mut self, cx: &mut Context) {
        if self.is_first_play() {
            self.settings.knows_how = true;
            self.settings.save(cx);
        }
    }

    /// Call it first in every step.
    pub(crate) fn step(&mut self, cx: &mut Context) -> Option<Choice> {
        self.settings.sync(cx);
        self.ending.delay = (self.ending.delay - STEP).max(0.0);
        if let Some(on) = cx.input().number("sound") {
            self.settings.muted = on == 0.0;
            self.settings.save(cx);
            cx.audio().set_muted(Bus::MASTER, self.settings.muted);
        }
        let was_covered =
            self.page.is_some() || self.settings_screen.is_open() && !self.is_playing();
        self.count_down(cx);
        self.settings_screen.step(cx);
        self.step_pages(cx);
        if let Some(runs) = self.runs {
            (runs.step)(self, cx);
        }
        self.step_sharing(cx);
        let has_second_chance = self.phase == Phase::Lost && self.ending.second_chance.is_some();
        if has_second_chance && cx.host().earned(SECOND_CHANCE) {
            self.go_on(cx);
            return Some(Choice::SecondChance);
        }
        // A backend sees actions and not buttons, so each counts only where its button is offered.
        let pressed = |action| !was_covered && cx.input().pressed(action);
        match self.phase {
            Phase::Playing if pressed("pause") => self.enter(cx, Phase::Paused),
            Phase::Paused if pressed("resume") => {
                self.enter(cx, Phase::Playing);
                self.countdown = Countdown::new(self.count_from);
                cx.set_paused(self.countdown.is_running());
            }
            Phase::Playing => {}
            Phase::Title if self.contests.has_daily() && pressed("daily") => {
                return Some(Choice::Daily);
            }
            Phase::Title => return pressed("play").then_some(Choice::Play),
            _ if pressed("restart") => return Some(Choice::Restart),
            _ if has_second_chance && pressed(SECOND_CHANCE) => {
                cx.host().show_reward(SECOND_CHANCE)
            }
            Phase::Won if self.ending.next.is_some() && pressed("next") => {
                return Some(Choice::Next);
            }
            _ if pressed("quit") => return Some(Choice::Quit),
            _ => {}
        }
        None
    }

    fn count_down(&mut self, cx: &mut Context) {
        if self.countdown.is_running() {
            self.countdown.step();
            cx.set_paused(self.countdown.is_running());
        }
    }

    /// A player who is called away comes back to the pause screen.
    pub(crate) fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        if change != ShellChange::Active && self.is_playing() {
            self.enter(cx, Phase::Paused);
        }
    }

    /// The frame's HUD, in this game's colours.
    pub(crate) fn hud<'a>(&self, frame: &'a mut Frame) -> Hud<'a> {
        frame.hud().theme(self.theme)
    }

    /// Two places for a result's figures: side by side on a short screen, and else one under the other.
    #[cfg(any(feature = "race", feature = "shooter"))]
    pub(crate) fn halves(screen: Hud, gap: f32) -> [Hud; 2] {
        if !screen.is_short_and_wide() {
            return [screen.column().fill().gap(gap); 2];
        }
        let row = screen.row().fill().gap(32.0).align(Flex::Start);
        [(); 2].map(|()| row.column().width(220.0).grow().gap(2.0))
    }

    /// Parts the title from what follows, which goes to the foot of the screen, so that the scene shows between them.
    #[cfg(feature = "any-3d-genre")]
    pub(crate) fn part_title(screen: Hud) {
        // On a shorter screen, the body shrinks to what there is.
        const BODY_HEIGHT: f32 = 500.0;
        screen.height(BODY_HEIGHT).spacer();
    }

    /// A row of buttons that send `action` with their number. Those from `open` on are locked.
    #[cfg(any(feature = "race", feature = "shooter"))]
    pub(crate) fn choice<'a>(
        screen: Hud,
        action: &str,
        names: impl ExactSizeIterator<Item = &'a String>,
        chosen: usize,
        open: usize,
    ) {
        if names.len() < 2 {
            return;
        }
        let row = screen.row().wrap().justify(Flex::Center).gap(8.0);
        for (index, name) in names.enumerate() {
            let button = row.keyed(index as u32).button(name, action).value(index as f32);
            let button = button.size(16.0).padding(12.0).enabled(index < open);
            match index == chosen {
                true => button.with_icon(Icon::Check),
                false if index < open => button.secondary(),
                false => button.secondary().with_icon(Icon::Lock),
            };
        }
    }

    /// Shows the hint at `place` during the first play. It takes no touches.
    pub(crate) fn hint(&self, place: Hud, words: impl std::fmt::Display) {
        if self.is_playing() && self.is_first_play() {
            place.text(words).size(20.0).align(Flex::Center).max_width(340.0).rise().leave();
        }
    }

    /// Shows this phase's screen, if it has one. `body` adds the genre's own part, such as stars and
    /// stats, ahead of the buttons that all genres have.
    pub(crate) fn draw(&self, hud: Hud, body: impl FnOnce(Hud)) {
        let is_ending = matches!(self.phase, Phase::Won | Phase::Lost) && self.ending.delay > 0.0;
        if !self.is_playing() && self.settings_screen.draw(hud).is_some() {
            return;
        }
        if let Some(page) = self.page.filter(|_| !is_ending) {
            return self.draw_page(hud, page);
        }
        let screen = match self.phase {
            Phase::Playing => return self.countdown.draw(hud.keyed(1)),
            _ if is_ending => return,
            Phase::Title => hud.title_screen(&self.title),
            Phase::Paused => hud.pause_screen(),
            Phase::Won | Phase::Lost => match self.ending.next {
                None => hud.result_screen(&self.ending.heading),
                Some(next) => {
                    let screen = hud.dialog(&self.ending.heading);
                    screen.button(next, "next").with_icon(Icon::PlayArrow);
                    screen.button("Play again", "restart").with_icon(Icon::Replay);
                    screen
                }
            },
        };
        if matches!(self.phase, Phase::Won | Phase::Lost) {
            self.draw_news(screen);
        }
        body(screen);
        match self.phase {
            Phase::Paused => {
                screen.toggle("Sound", "sound", !self.settings.muted);
                screen.button("Restart", "restart").with_icon(Icon::Replay);
                let row = screen.button_row();
                row.button("Menu", "quit").with_icon(Icon::Home).secondary().grow();
                row.icon_button(Icon::Settings, "Settings", "settings");
            }
            Phase::Title => self.draw_title(screen),
            _ => self.draw_result(screen),
        }
    }

    fn draw_title(&self, screen: Hud) {
        if let Some(runs) = self.runs {
            (runs.draw)(self, screen);
        }
        let row = screen.button_row();
        if self.contests.has_daily() {
            row.button("Daily", "daily").with_icon(Icon::CalendarToday).secondary().padding(12.0);
            row.icon_button(Icon::Trophy, "Scores", "scores");
        } else {
            row.button("Scores", "scores").with_icon(Icon::Trophy).secondary().grow();
        }
        row.icon_button(Icon::Settings, "Settings", "settings");
    }

    /// It comes first, so that it never scrolls out of sight.
    fn draw_news(&self, screen: Hud) {
        if screen.is_short_and_wide() {
            screen.width(640.0);
        }
        let news = screen.row().wrap().justify(Flex::Center).gap(12.0).fill();
        if self.is_record {
            news.text("New best!").with_icon(Icon::Trophy).color(self.theme.accent).land();
        }
        if let Some(runs) = self.runs {
            (runs.draw)(self, news);
        }
    }

    fn draw_result(&self, screen: Hud) {
        if let Some(label) = self.ending.second_chance {
            screen.reward_button(label, SECOND_CHANCE);
        }
        // On one line, so that a small phone still has room for the result.
        let row = screen.button_row();
        row.icon_button(Icon::Trophy, "Scores", "scores").grow();
        if self.can_share() && screen.host_offers(Offer::Sharing) {
            row.icon_button(Icon::Share, "Share", "share").grow();
        }
        row.icon_button(Icon::Home, "Menu", "quit").grow();
    }

    fn enter(&mut self, cx: &mut Context, phase: Phase) {
        self.phase = phase;
        self.page = None;
        self.countdown = Countdown::default();
        cx.audio().set_music_intensity(if phase == Phase::Playing { 1.0 } else { MENU_MUSIC });
        cx.set_paused(phase == Phase::Paused);
        cx.host().set_playing(phase == Phase::Playing);
    }

    fn challenges(&self) -> Option<RunHooks> {
        self.runs.filter(|_| self.contests.challenges && self.ending.score.is_some())
    }

    fn can_share(&self) -> bool {
        self.phase == Phase::Won || self.phase == Phase::Lost && self.challenges().is_some()
    }

    fn step_sharing(&self, cx: &mut Context) {
        if self.can_share() && cx.input().pressed("share") {
            let language = cx.language();
            let text =
                tr!(language, "Can you beat me at {game}?", game = language.text(&self.title))
                    .to_string();
            match self.challenges() {
                Some(runs) => (runs.share)(cx, text),
                None => cx.host().share(text, &[]),
            }
        }
        if cx.host().shared() == Some(Sharing::Copied) {
            cx.toast("Link copied");
        }
    }
}
