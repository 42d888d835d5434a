//! Starts a game on a thread of its own, so that decoding its files and compiling its shaders hold up
//! neither the host's scrolling nor its other games.

use super::run::{Plan, Run};
use super::window::Rehearsal;
use super::{CrescentStatus, Failure};
use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

/// Bytes. A game's `start` may count on as much as a main thread has.
const STACK: usize = 8 << 20;

/// Dropping it abandons the run, which then ends on the loader's thread.
pub(super) struct Loader {
    thread: JoinHandle<Result<Loaded, Failure>>,
    /// The link that the run starts with.
    pub launch_link: Option<String>,
}

struct Loaded(Run);

// SAFETY: what keeps a `Run` from being `Send` is its `Rc`s. It was made from a `Plan`, which is `Send`, and
// neither the engine nor a game has globals, so every clone of each is inside it, and all move together.
unsafe impl Send for Loaded {}

impl Loader {
    pub fn start(plan: Plan, rehearsal: Rehearsal) -> Result<Self, Failure> {
        let launch_link = plan.launch.launch_link.clone();
        let thread = thread::Builder::new().name("loader".into()).stack_size(STACK);
        let thread = thread.spawn(move || load(plan, &rehearsal)).map_err(|error| {
            Failure(CrescentStatus::GameFailed, format!("the game cannot be loaded: {error}"))
        })?;
        Ok(Self { thread, launch_link })
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// A panic of the game's goes on here, as if it had started on this thread.
    pub fn finish(self) -> Result<Run, Failure> {
        self.thread.join().unwrap_or_else(|panic| resume_unwind(panic)).map(|loaded| loaded.0)
    }
}

fn load(plan: Plan, rehearsal: &Rehearsal) -> Result<Loaded, Failure> {
    let mut run = Run::new(plan)?;
    run.exchange();
    run.instance.try_start();
    run.exchange();
    run.instance.draw(0.0, 1.0);
    rehearsal.draw(|gpu, target| {
        run.instance.render(gpu, target);
    });
    Ok(Loaded(run))
}
