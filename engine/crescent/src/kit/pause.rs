//! Pausing, and counting the player back in.

use super::Countdown;
use crate::audio::{Bus, Sound, VoiceOptions};
use crate::game::Context;
use crate::shell::ShellChange;
use crate::ui::Hud;

options! {
    /// How a [`PauseMenu`] goes back to the game.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct PauseOptions {
        /// The number that the countdown starts from, up to 9; each takes 0.6 s. With 0 the game goes on at once.
        countdown: u32 = 3,
    }
}

/// Pauses the world on `pause`, as [`Hud::pause_button`] sends, and when the player is called away.
/// After Resume it counts down, so that they can put their thumbs back before the world moves.
///
/// ```
/// # use crescent::prelude::*;
/// struct Run(PauseMenu);
///
/// impl Game for Run {
///     fn start(_cx: &mut Context) -> Result<Self> {
///         Ok(Self(PauseMenu::default()))
///     }
///
///     fn step(&mut self, cx: &mut Context) {
///         if self.0.step(cx) {
///             return;
///         }
///         // The game's rules go here.
///     }
///
///     fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
///         self.0.shell_changed(cx, change);
///     }
///
///     fn draw(&self, frame: &mut Frame) {
///         let hud = frame.hud();
///         hud.top_bar().pause_button();
///         if let Some(screen) = self.0.draw(hud) {
///             screen.button("Restart", "restart");
///         }
///     }
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct PauseMenu {
    options: PauseOptions,
    state: State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Playing,
    Paused,
    Counting(Countdown),
}

impl PauseMenu {
    /// A menu for a game that is not paused.
    pub fn new(options: PauseOptions) -> Self {
        Self { options, state: State::Playing }
    }

    /// Call it in each step of play. True while the game must wait: on the pause screen, and during the countdown.
    pub fn step(&mut self, cx: &mut Context) -> bool {
        match self.state {
            State::Paused if cx.input().pressed("resume") => {
                self.count(cx, Countdown::new(self.options.countdown));
            }
            _ if cx.input().pressed("pause") => self.pause(cx),
            State::Counting(mut count) => {
                count.step();
                self.count(cx, count);
            }
            State::Playing | State::Paused => {}
        }
        self.state != State::Playing
    }

    /// Pass on [`Game::shell_changed`](crate::Game::shell_changed) during play, and a player who is
    /// called away comes back to the pause screen.
    pub fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        if change != ShellChange::Active {
            self.pause(cx);
        }
    }

    /// Pauses the world and shows the screen.
    pub fn pause(&mut self, cx: &mut Context) {
        self.enter(cx, State::Paused);
    }

    /// Goes on at once, with no countdown, as after Restart.
    pub fn dismiss(&mut self, cx: &mut Context) {
        self.enter(cx, State::Playing);
    }

    /// Whether the pause screen is showing.
    pub fn is_open(&self) -> bool {
        self.state == State::Paused
    }

    /// Shows the countdown or the pause screen. For the screen, it gives the place where the game can add buttons.
    pub fn draw<'a>(&self, hud: Hud<'a>) -> Option<Hud<'a>> {
        if let State::Counting(count) = self.state {
            count.draw(hud);
        }
        self.is_open().then(|| hud.pause_screen())
    }

    fn count(&mut self, cx: &mut Context, count: Countdown) {
        if count.is_on_beat() && self.options.countdown > 0 {
            let beep = VoiceOptions::default().bus(Bus::INTERFACE).volume(0.6);
            cx.audio()
                .play_with(Sound::Beep, beep.pitch(if count.is_running() { 1.0 } else { 2.0 }));
        }
        self.enter(cx, if count.is_running() { State::Counting(count) } else { State::Playing });
    }

    fn enter(&mut self, cx: &mut Context, state: State) {
        let is_playing = state == State::Playing;
        if is_playing != (std::mem::replace(&mut self.state, state) == State::Playing) {
            cx.set_paused(!is_playing);
            cx.host().set_playing(is_playing);
        }
    }
}
