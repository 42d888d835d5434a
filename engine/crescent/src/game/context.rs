use super::hooks::{HookList, Hooks, Piece, System};
use super::roster::Timing;
use super::{Game, SystemId, Value};
use crate::assets::{Assets, GroupState, Language};
use crate::collections::{Map, Pieces};
use crate::error::Error;
use crate::host::{Date, Launch, LogLevel, Outbox, Request, Screen, Signal};
use crate::input::Input;
use crate::math::Random;
#[cfg(draws)]
use crate::render::PassKind;
use crate::shell::{Host, Shell};
use std::any::{Any, type_name};
use std::fmt::Display;

/// Seconds of game time in one step.
pub const STEP: f32 = 1.0 / 60.0;

pub(super) fn wave_time(seconds: f64) -> f32 {
    const PERIOD: f64 = 200.0 * std::f64::consts::TAU;
    (seconds - (seconds / PERIOD).floor() * PERIOD) as f32
}

/// A game's way to the engine, in `start`, `step` and `shell_changed`.
pub struct Context {
    pub(crate) pieces: Pieces,
    pub(crate) hooks: Hooks,
    #[cfg(draws)]
    pub(crate) passes: Vec<PassKind>,
    pub(crate) outbox: Outbox,
    pub(crate) assets: Assets,
    pub(crate) input: Input,
    pub(crate) shell: Shell,
    pub(crate) host: Host,
    /// As the game was launched, but for `screen` and `date`, which follow the signals.
    pub(crate) launch: Launch,
    pub(crate) reports: Map<String, Value>,
    /// Game feel's share of the time scale, so that a hit-stop leaves the game's own setting alone.
    pub(crate) feel_time_scale: f32,
    /// Those of the worlds that this one has taken the place of.
    pub(super) earlier_steps: u64,
    /// The hash of the game's code.
    pub(super) sources: u32,
    /// Whether its steps are being taken all at once, with nobody to hear them.
    pub(super) is_hurrying: bool,
    random: Random,
    steps: u64,
    time: f64,
    dt: f32,
    time_scale: f32,
    paused: bool,
}

impl Context {
    pub(crate) fn new(launch: Launch, assets: Assets, outbox: Outbox) -> Self {
        Self {
            pieces: Pieces::default(),
            hooks: Hooks::default(),
            #[cfg(draws)]
            passes: Vec::new(),
            input: Input::default(),
            shell: Shell::new(&launch),
            host: Host::new(outbox.clone()),
            random: Random::new(launch.seed),
            reports: Map::new(),
            feel_time_scale: 1.0,
            earlier_steps: 0,
            sources: 0,
            is_hurrying: false,
            steps: 0,
            time: 0.0,
            dt: STEP,
            time_scale: 1.0,
            paused: false,
            launch,
            assets,
            outbox,
        }
    }

    /// What the player did in this step.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The game's seeded random numbers.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// The game's files and load groups.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The app or page around the game.
    pub fn shell(&self) -> &Shell {
        &self.shell
    }

    /// Ads, scores and sharing, where a portal or a feed offers them.
    pub fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    /// The language that the game is shown in.
    pub fn language(&self) -> Language {
        self.assets.language()
    }

    /// Leaves the game when this step ends: it is told, dropped, and the shell takes over.
    pub fn exit(&mut self) {
        self.shell.exiting = true;
    }

    /// The screen's size and safe area.
    pub fn screen(&self) -> Screen {
        self.launch.screen
    }

    /// The player's date and time. It is recorded, so it replays. In `shell_changed` it is still that of the
    /// last step, so work out the time that a player was away in the next one.
    pub fn date(&self) -> Date {
        self.launch.date
    }

    /// The number of this step: 0 in `start`, then from 1. It goes on while the world is paused.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Seconds that the world moves in this step: [`STEP`] times the time scale, and 0 while it is paused.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// Seconds that the world has moved since `start`. After some hours an `f32` is too coarse for smooth
    /// motion, so move things by [`Context::wave_time`], [`Context::precise_time`] or a tween.
    pub fn time(&self) -> f32 {
        self.time as f32
    }

    /// [`Context::time`] in full. To time a motion, subtract its start from this, and narrow only the difference.
    pub fn precise_time(&self) -> f64 {
        self.time
    }

    /// [`Context::time`], but back to 0 every 21 minutes, so that it is as fine after a day as at the start.
    /// A wave or a spin such as `sin(cx.wave_time() * 2.35)` shows no seam if its rate has at most two decimals.
    pub fn wave_time(&self) -> f32 {
        wave_time(self.time)
    }

    /// Slows or quickens the world from the next step on. It is clamped to between 0 and 4.
    pub fn set_time_scale(&mut self, scale: f32) {
        self.time_scale = if scale.is_nan() { 1.0 } else { scale.clamp(0.0, 4.0) };
    }

    /// The factor given to [`Context::set_time_scale`].
    pub fn time_scale(&self) -> f32 {
        self.time_scale
    }

    /// Stops or restarts the world: every system rests, while [`Game::step`] and the HUD go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether the world is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Removes the level's nodes, terrain, bodies, timers, effects and voices. The game's own meshes and
    /// materials, the sky, systems and reported values stay.
    pub fn clear_level(&mut self) {
        self.hooks.roster.level += 1;
        self.run_hooks(self.hooks.clear_level);
    }

    /// Runs `system` in each later step at this [`priority`](crate::priority), unless the world is
    /// paused. `G` is the game's own type.
    ///
    /// It lasts until [`Context::remove_system`], or until the same code is added at the same priority
    /// after a [`Context::clear_level`]: a system that each level adds takes the place of the last level's.
    #[track_caller]
    pub fn add_system<G: Game>(
        &mut self,
        priority: i32,
        mut system: impl FnMut(&mut G, &mut Context) + 'static,
    ) -> SystemId {
        let id = self.enrol(&system, Timing::Step { priority });
        let run = Box::new(move |game: &mut dyn Game, cx: &mut Context| {
            match (game as &mut dyn Any).downcast_mut() {
                Some(game) => system(game, cx),
                None => cx.outbox.warn(&format!(
                    "a system takes {}, which is not the type given to game!, so it never runs",
                    type_name::<G>()
                )),
            }
        });
        self.hooks.new_systems.push(System {
            id: Some(id),
            priority,
            owner: Piece::Game,
            while_paused: false,
            run,
        });
        id
    }

    /// Publishes a value for play scripts to `expect`, and adds it to the replay hash.
    pub fn report(&mut self, name: &str, value: impl Into<Value>) {
        match self.reports.get_mut(name) {
            Some(known) => *known = value.into(),
            None => drop(self.reports.insert(name.to_owned(), value.into())),
        }
    }

    /// Writes a line to the terminal or the console. `println!` goes nowhere in a browser or an app.
    pub fn log(&self, message: impl Display) {
        self.outbox.send(Request::Log(LogLevel::Info, message.to_string()));
    }

    /// A clock that a fresh start does not set back.
    pub(super) fn lifetime_steps(&self) -> u64 {
        self.earlier_steps + self.steps
    }

    pub(super) fn build_id(&self) -> String {
        super::build_id::BuildId::of(self.sources, self.assets.catalog()).text()
    }

    /// An optional piece, which `install` makes and hooks in on first use.
    #[inline]
    pub(crate) fn piece<T: Any>(&mut self, install: fn(&mut Context) -> T) -> &mut T {
        if !self.pieces.has::<T>() {
            let piece = install(self);
            self.pieces.insert(piece);
        }
        self.pieces.get_mut().expect("it was just installed")
    }

    pub(super) fn begin_step(&mut self, signals: &[Signal]) {
        self.steps += 1;
        self.dt = if self.paused { 0.0 } else { STEP * self.time_scale * self.feel_time_scale };
        self.time += f64::from(self.dt);
        self.host.begin_step();
        for signal in signals {
            self.apply(signal);
            for hook in self.hooks.signal.in_order() {
                hook(self, signal);
            }
        }
        self.run_hooks(self.hooks.begin_step);
    }

    /// Lets each piece take in what game code has just done.
    pub(super) fn commit(&mut self) {
        self.run_hooks(self.hooks.commit);
        self.input.warn_of_slips(&self.outbox);
    }

    fn run_hooks(&mut self, hooks: HookList<fn(&mut Self)>) {
        for hook in hooks.in_order() {
            hook(self);
        }
    }

    /// The world's clock, `blend` of the way through the last step.
    pub(super) fn time_at(&self, blend: f32) -> f64 {
        (self.time - f64::from(self.dt * (1.0 - blend))).max(0.0)
    }

    /// A hash of the random state, the reported values and every piece that has state to compare.
    #[cfg(records)]
    pub(crate) fn hash(&self) -> u64 {
        let mut digest = crate::collections::Digest::new();
        digest.word(self.steps);
        digest.word(self.random.state());
        for (name, value) in &self.reports {
            digest.bytes(name.as_bytes());
            value.digest(&mut digest);
        }
        for hook in &self.hooks.digest {
            hook(self, &mut digest);
        }
        digest.finish()
    }

    pub(super) fn apply(&mut self, signal: &Signal) {
        match signal {
            Signal::Screen(screen) => self.launch.screen = *screen,
            Signal::Date(date) => self.launch.date = *date,
            Signal::LaunchLink(link) => self.shell.launch_link = Some(link.clone()),
            Signal::Exit => self.exit(),
            Signal::Shell(signal) => self.host.apply(*signal),
            Signal::Group { name, error } => {
                self.assets.set_group(
                    name,
                    error
                        .as_ref()
                        .map_or(GroupState::Ready, |error| GroupState::Failed(Error::new(error))),
                );
            }
            _ => self.input.apply(signal),
        }
    }
}
