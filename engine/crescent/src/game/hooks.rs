//! How optional pieces take part in the loop without the loop naming them.

use super::render_hooks::RenderHooks;
use super::roster::Roster;
use super::session::Session;
use super::{Context, Frame, Game, Instance, SystemId};
use crate::collections::Digest;
use crate::host::{Event, Signal};

/// When the engine's systems run within a step, lowest first. Among equals the engine's come first,
/// and then the game's in the order added.
pub mod priority {
    /// Timers, tweens, shake and the rest of game feel.
    pub const FEEL: i32 = -20;
    /// Path followers.
    pub const PATHS: i32 = -15;
    /// Vehicles turn their input into motion.
    pub const VEHICLES: i32 = -11;
    /// The physics world.
    pub const PHYSICS: i32 = -10;
    /// [`Game::step`](crate::Game::step).
    pub const GAME: i32 = 0;
    /// Characters move, as the game has just steered them.
    pub const CHARACTERS: i32 = 5;
    /// Animation clips pose their nodes.
    pub const ANIMATION: i32 = 10;
    /// Camera rigs follow what has moved.
    pub const CAMERA: i32 = 20;
}

/// The optional pieces, in the order in which their hooks run, whichever a game used first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Piece {
    /// Ahead of physics and the scene, so that a tween or a flash shows in the frame of its cause.
    Feel,
    /// Ahead of the scene, whose commit forgets which nodes were teleported.
    Physics,
    Scene,
    // These read the poses that the scene has just worked out.
    Picking,
    Effects,
    Audio,
    Animation,
    Paths,
    Vehicles,
    VehicleSounds,
    Characters,
    Bodies2d,
    CameraRig,
    Stage,
    StageFollow,
    Link,
    Saves,
    Leaderboards,
    Room,
    Runs,
    Account,
    Watching,
    // What is drawn in 2D, from the bottom up.
    Painter,
    StageParticles,
    ScoreText,
    Toasts,
    Hud,
    #[cfg(window)]
    Overlay,
    /// Its systems follow the engine's of the same priority. It has no hooks.
    Game,
}

/// The hooks of one kind: at most one for each piece.
#[derive(Clone, Copy)]
pub(crate) struct HookList<Hook>([Option<Hook>; Piece::Game as usize]);

impl<Hook: Copy> Default for HookList<Hook> {
    fn default() -> Self {
        Self([None; Piece::Game as usize])
    }
}

impl<Hook: Copy> HookList<Hook> {
    pub fn set(&mut self, piece: Piece, hook: Hook) {
        debug_assert!(self.0[piece as usize].is_none(), "{piece:?} has such a hook already");
        self.0[piece as usize] = Some(hook);
    }

    fn copy(&mut self, piece: Piece, other: &Self) {
        self.0[piece as usize] = other.0[piece as usize];
    }

    /// A copy, so that a hook can be given what holds the list.
    pub fn in_order(&self) -> impl Iterator<Item = Hook> + use<Hook> {
        self.0.into_iter().flatten()
    }
}

pub(crate) type Run = Box<dyn FnMut(&mut dyn Game, &mut Context)>;

pub(crate) struct System {
    /// Only one that the game has added has an id, and can be removed.
    pub id: Option<SystemId>,
    pub priority: i32,
    pub owner: Piece,
    pub while_paused: bool,
    pub run: Run,
}

impl System {
    pub fn is_removed(&self, roster: &Roster) -> bool {
        self.id.is_some_and(|id| !roster.runs(id))
    }
}

/// The world's hooks. Those that run outside a step get no way to change it.
#[derive(Default)]
pub(crate) struct Hooks {
    /// Systems that have yet to join the step. Those added during a step first run in the next.
    pub new_systems: Vec<System>,
    /// May change a step's signals, before they are recorded.
    pub before_step: HookList<fn(&Context, &mut [Signal])>,
    /// Takes each step in place of [`Session::step`].
    pub conductor: Option<fn(&mut Session, &[Signal])>,
    /// Runs after a step or a change of shell has ended, and may replace the world.
    pub between_steps: HookList<fn(&mut Instance)>,
    /// Runs before the game is told of a change of shell, and may replace the world.
    pub interruption: Option<fn(&mut Instance)>,
    /// Sees each of a step's signals, before any system runs.
    pub signal: HookList<fn(&mut Context, &Signal)>,
    /// Runs after the signals and before the systems, paused or not.
    pub begin_step: HookList<fn(&mut Context)>,
    /// Runs after all game code of a step, of `start` or of `shell_changed`, paused or not.
    pub commit: HookList<fn(&mut Context)>,
    pub clear_level: HookList<fn(&mut Context)>,
    /// Adds a piece's state to the hash. Stored hashes take the pieces in the order of their first use.
    pub digest: Vec<fn(&Context, &mut Digest)>,
    /// Sees every event from the platform. To reach a step, it adds a signal.
    pub event: HookList<fn(&Context, &Event, &mut Vec<Signal>)>,
    /// Brings the view up to date with the world, once a frame, before `Game::draw`.
    pub before_draw: HookList<fn(&mut Frame)>,
    /// The game's own hooks that have yet to join the frame.
    pub new_render_hooks: RenderHooks,
    pub roster: Roster,
}

impl Hooks {
    /// For a piece that goes from one world to another. Such a piece has no systems and no share of the hash.
    pub fn copy(&mut self, piece: Piece, other: &Self) {
        self.before_step.copy(piece, &other.before_step);
        self.between_steps.copy(piece, &other.between_steps);
        self.signal.copy(piece, &other.signal);
        self.begin_step.copy(piece, &other.begin_step);
        self.commit.copy(piece, &other.commit);
        self.clear_level.copy(piece, &other.clear_level);
        self.event.copy(piece, &other.event);
    }

    /// Inlined, so that a build which never records holds none of the hook's code.
    #[inline(always)]
    pub fn add_to_hash(&mut self, hook: fn(&Context, &mut Digest)) {
        if cfg!(records) {
            self.digest.push(hook);
        }
    }

    /// Adds an engine system that also runs while the world is paused, when `Context::dt` is 0.
    pub fn constant_system(&mut self, owner: Piece, priority: i32, run: fn(&mut Context)) {
        self.add_system(owner, priority, true, run);
    }

    /// Adds an engine system, which rests while the world is paused.
    pub fn system(&mut self, owner: Piece, priority: i32, run: fn(&mut Context)) {
        self.add_system(owner, priority, false, run);
    }

    fn add_system(
        &mut self,
        owner: Piece,
        priority: i32,
        while_paused: bool,
        run: fn(&mut Context),
    ) {
        let run = Box::new(move |_: &mut dyn Game, cx: &mut Context| run(cx));
        self.new_systems.push(System { id: None, priority, owner, while_paused, run });
    }
}
