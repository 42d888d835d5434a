use super::fingers::Grip;
use super::journal::{Journal, push_line};
use super::sounds::Sounds;
use super::storage::net_drivers;
use super::terminal::{print_last_words, print_log};
use super::{GameFolder, PlaytestStorage, Screenshot};
use crate::collections::Map;
use crate::error::{Error, Result};
use crate::game::{Context, Definition, Instance, Recording, Status, Value};
use crate::host::{
    Date, Event, Key, Launch, LogLevel, PointerEvent, PointerPhase, Request, Screen, ShellRequest,
};
use crate::math::{Rect, Vec2, vec2};
use crate::platform::driver::{Driver, Drivers};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

options! {
    /// How a [`Playtest`] begins.
    #[derive(Clone, Debug)]
    pub struct PlaytestOptions {
        /// The seed of the game's random numbers.
        seed: u64 = 1,
        /// The screen, in logical pixels. The default is an upright phone.
        size: Vec2 = vec2(390.0, 844.0),
        /// Physical pixels in a screenshot for each logical one.
        pixel_ratio: f32 = 1.0,
        /// The top, right, bottom and left margins of the safe area, in logical pixels.
        insets: [f32; 4] = [0.0; 4],
        /// The date at the start; it moves on a second every sixty steps. The default is noon UTC on 1 January 2026.
        date: Date = Date::new(1_767_268_800, 0),
        /// The player's language, as a BCP 47 tag. The default is `en`.
        language: String = "en".into() => into,
        /// Whether the game starts on screen.
        active: bool = true,
        /// Whether there is a shell to exit to.
        can_exit: bool = false,
        /// The link that opened the game.
        launch_link: Option<String> = None => into,
        /// The game's public link.
        share_link: Option<String> = None => into,
        /// Whether sound is rendered, for [`Playtest::heard`].
        listen: bool = false,
        /// A folder with a `crescent.toml` and `assets/` to use in place of the game's own.
        folder: Option<PathBuf> = None => into,
        /// The device's storage. With none, it starts empty and ends with the playtest.
        storage: Option<PlaytestStorage> = None => into,
        /// A backend to reach, which answers in real time. The game's own `backend_url` is never used.
        backend_url: Option<String> = None => into,
    }
}

impl PlaytestOptions {
    /// Where the game's files are: the folder given, or else the one that it was built in.
    pub(super) fn folder_of(&self, game: Definition) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new(game.origin.folder))
    }
}

/// A part of the HUD that is on screen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HudElement {
    /// What it is, such as `button` or `text`.
    pub role: &'static str,
    /// What it says.
    pub label: String,
    /// Where it is, in logical pixels.
    pub rect: Rect,
}

/// A game played by code, with no window, as fast as the CPU allows. Only screenshots need a GPU.
///
/// Input takes effect in the next step, so follow it with [`Playtest::wait`].
pub struct Playtest {
    pub(super) instance: Instance,
    drivers: Drivers,
    pub(super) folder: GameFolder,
    pub(super) sounds: Sounds,
    pub(super) recording: Rc<RefCell<Recording>>,
    options: PlaytestOptions,
    pub(super) minimal_gpu: bool,
    /// Sixtieths of a second that `wait` has let pass.
    pub(super) waited: u64,
    /// Seconds that `frame` has let pass.
    displayed: f64,
    warnings: Vec<String>,
    pub(super) host_calls: Vec<ShellRequest>,
    pub(super) grips: Vec<Grip>,
    /// Only while a script or the command is playing.
    pub(super) journal: Option<Journal>,
    /// What was logged while there was no journal.
    pub(super) early_log: VecDeque<(u64, String)>,
    /// Whether the log is kept from standard error.
    is_quiet: bool,
    /// How many of the recording's moments have been counted, and how many of those were steps.
    counted: Cell<(usize, u64)>,
}

impl Playtest {
    /// Starts a game with the default options.
    pub fn new(game: Definition) -> Result<Self> {
        Self::with(game, PlaytestOptions::default())
    }

    /// Starts a game.
    pub fn with(game: Definition, options: PlaytestOptions) -> Result<Self> {
        let needs_tls = options.backend_url.as_ref().is_some_and(|url| url.starts_with("https:"));
        if needs_tls && !cfg!(feature = "tls") {
            return Err(Error::new(
                "a backend at an https address needs TLS, which playtests leave out; run `cargo test --features crescent/tls`",
            ));
        }
        let folder = GameFolder::open(options.folder_of(game))?;
        Self::in_folder(game, folder, options, false)
    }

    pub(super) fn in_folder(
        game: Definition,
        folder: GameFolder,
        options: PlaytestOptions,
        is_quiet: bool,
    ) -> Result<Self> {
        let mut launch = Launch {
            active: options.active,
            language: options.language.clone(),
            can_exit: options.can_exit,
            launch_link: options.launch_link.clone(),
            share_link: options.share_link.clone(),
            ..Launch::new(
                options.seed,
                Screen::new(options.size, options.pixel_ratio, options.insets),
                options.date,
            )
        };
        let drivers = net_drivers(&options, &mut launch);
        Self::launch(game, folder, launch, options, drivers, is_quiet)
    }

    pub(super) fn launch(
        game: Definition,
        folder: GameFolder,
        launch: Launch,
        options: PlaytestOptions,
        mut drivers: Vec<Box<dyn Driver>>,
        is_quiet: bool,
    ) -> Result<Self> {
        let launch = Launch { is_unheard: !options.listen, ..launch };
        let mut instance = Instance::new(game, folder.catalog.clone(), launch);
        let recording = instance.record();
        let sounds = Sounds::new(folder.read.clone(), options.listen);
        drivers.extend::<Vec<Box<dyn Driver>>>(vec![
            Box::new(folder.file_driver()),
            Box::new(crate::platform::native::SystemTextDriver::default()),
            Box::new(sounds.clone()),
            Box::new(super::host::Clipboard::default()),
        ]);
        let drivers = Drivers::new(drivers);
        for warning in folder.warnings.iter().filter(|_| !is_quiet) {
            eprintln!("warning: {warning}");
        }
        let mut playtest = Self {
            instance,
            drivers,
            sounds,
            recording,
            options,
            minimal_gpu: false,
            waited: 0,
            displayed: 0.0,
            warnings: folder.warnings.clone(),
            folder,
            host_calls: Vec::new(),
            grips: Vec::new(),
            journal: None,
            early_log: VecDeque::new(),
            is_quiet,
            counted: Cell::default(),
        };
        playtest.exchange();
        playtest.instance.try_start();
        playtest.redraw();
        match playtest.instance.status() {
            Status::Failed(error) => Err(error.clone()),
            _ => Ok(playtest),
        }
    }

    /// Lets this many sixtieths of a second pass. An inactive game takes no steps in them.
    pub fn wait(&mut self, steps: u32) {
        for _ in 0..steps {
            self.tell_date();
            let began = Instant::now();
            self.instance.step();
            let stepped = Instant::now();
            self.instance.draw_on_step();
            let (drawn, step) = (Instant::now(), self.steps());
            if let Some(journal) = &mut self.journal {
                journal.step_cost.add(stepped - began, step);
                journal.draw_cost.add(drawn - stepped, step);
            }
            self.after_frame();
        }
    }

    /// Shows one frame `seconds` after the last, as a display would: the game takes the steps that are
    /// due and is drawn between the last two. Use it to try refresh rates and stalls.
    pub fn frame(&mut self, seconds: f32) {
        self.displayed += f64::from(seconds);
        self.tell_date();
        self.instance.frame(self.displayed * 1000.0);
        self.exchange();
    }

    /// Presses or releases a key.
    pub fn key(&mut self, key: Key, down: bool) {
        self.send(Event::Key { key, down });
    }

    /// Puts a finger down, moves it, lifts it or cancels it, in logical pixels.
    pub fn touch(&mut self, id: u32, phase: PointerPhase, position: Vec2) {
        self.send(Event::Pointer(PointerEvent::new(id, phase, position)));
    }

    /// Turns the wheel over a place. Positive Y scrolls down.
    pub fn wheel(&mut self, position: Vec2, delta: Vec2) {
        self.send(Event::Wheel { position, delta });
    }

    /// Shows or hides the game, as a feed does.
    pub fn set_active(&mut self, active: bool) {
        self.send(Event::Active(active));
    }

    /// Closes the game, as a shell does.
    pub fn close(&mut self) {
        self.send(Event::Closed);
    }

    /// Changes the screen's size, in logical pixels.
    pub fn resize(&mut self, size: Vec2) {
        self.send(Event::Screen(Screen::new(size, self.options.pixel_ratio, self.options.insets)));
        self.redraw();
    }

    /// Renders the game as it stands. It needs a GPU adapter; a software one will do.
    pub fn shot(&mut self) -> Result<Screenshot> {
        if !self.is_running() {
            return Err(Error::new("the game has ended, so there is nothing to shoot"));
        }
        let gpu = Screenshot::shared_gpu(self.minimal_gpu)?;
        let shot = Screenshot::take(&mut self.instance, &gpu);
        self.exchange();
        if let (Some(journal), Ok(shot)) = (&mut self.journal, &shot) {
            journal.heaviest_shot =
                journal.heaviest_shot.max(Some((shot.draws(), shot.triangles())));
        }
        shot
    }

    /// Whether later screenshots keep within the weakest GPU that a player may have: WebGL2's least limits,
    /// no compute shaders and no comparison samplers.
    pub fn set_minimal_gpu(&mut self, minimal: bool) {
        self.minimal_gpu = minimal;
    }

    /// False once the game has exited or been closed.
    pub fn is_running(&self) -> bool {
        *self.instance.status() == Status::Running
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        // Asked in every step, so only the new moments are counted.
        let (recording, (counted, steps)) = (self.recording.borrow(), self.counted.get());
        let steps = steps + recording.steps_from(counted);
        self.counted.set((recording.moments.len(), steps));
        steps
    }

    /// A hash of the scene, physics, random state and reported values, the same on every platform.
    pub fn hash(&self) -> u64 {
        self.recording.borrow().last_hash
    }

    /// Every value that the game has reported, by name.
    pub fn state(&self) -> &Map<String, Value> {
        self.instance.reports()
    }

    /// A reported number. It panics when the game has reported none by this name.
    #[track_caller]
    pub fn number(&self, name: &str) -> f64 {
        match self.state().get(name) {
            Some(Value::Number(number)) => *number,
            _ => panic!(
                "the game has reported no number named {name:?}; it has reported {:?}",
                self.state()
            ),
        }
    }

    /// A reported value, as a script writes it. It panics when the game has reported none by this name.
    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        match self.state().get(name) {
            Some(value) => value.to_string(),
            None => {
                panic!("the game has not reported {name:?}; it has reported {:?}", self.state())
            }
        }
    }

    /// The HUD's elements, in the order drawn.
    pub fn hud(&self) -> Vec<HudElement> {
        self.instance
            .elements()
            .into_iter()
            .map(|element| HudElement {
                role: element.role,
                label: element.label,
                rect: element.rect,
            })
            .collect()
    }

    /// The engine's warnings so far, such as for a NaN that it refused.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Runs `change` on the game's context between steps, to set up or look into a test. What it
    /// changes is not recorded. It panics once the game has ended.
    #[track_caller]
    pub fn context<T>(&mut self, change: impl FnOnce(&mut Context) -> T) -> T {
        let result = self.instance.between_steps(change).expect("the game has ended");
        self.redraw();
        result
    }

    pub(crate) fn send(&mut self, event: Event) {
        self.instance.event(event);
        self.exchange();
    }

    pub(super) fn after_frame(&mut self) {
        self.waited += 1;
        self.exchange();
        self.sounds.tick();
        let step = self.steps();
        if let Some(journal) = &mut self.journal {
            journal.note(step, self.instance.reports());
        }
    }

    fn tell_date(&mut self) {
        let passed = (self.waited / 60) as i64 + self.displayed as i64;
        let start = self.options.date;
        self.instance.event(Event::Date(start.at(start.unix_seconds() + passed)));
    }

    pub(super) fn redraw(&mut self) {
        self.instance.draw(0.0, 1.0);
        self.exchange();
    }

    /// Hears what a step asked for before it panicked, and carries none of it out.
    pub(super) fn take_last_words(&mut self) {
        self.drivers = Drivers::new(Vec::new());
        self.exchange();
    }

    fn exchange(&mut self) {
        let step = self.steps();
        self.drivers.exchange(&mut self.instance, |request| {
            if !self.is_quiet {
                print_log(&request);
            }
            let log = self.journal.as_mut().map_or(&mut self.early_log, |journal| &mut journal.log);
            match request {
                Request::Log(LogLevel::Info, line) => push_line(log, step, line),
                Request::Log(LogLevel::Warning, warning) => {
                    push_line(log, step, format!("warning: {warning}"));
                    self.warnings.push(warning);
                }
                Request::Shell(call) => self.host_calls.push(call),
                _ => {}
            }
        });
    }
}

impl Drop for Playtest {
    fn drop(&mut self) {
        if !self.is_quiet {
            print_last_words(&mut self.instance);
        }
        if let (true, Ok(recording)) = (std::thread::panicking(), self.recording.try_borrow())
            && !self.is_quiet
        {
            eprintln!("note: the game was at step {}", recording.steps());
        }
    }
}
