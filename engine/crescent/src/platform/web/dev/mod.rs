//! What only `crescent dev` builds in: the recording, the overlay's figures, trying new assets, and the
//! engine's half of `page/timeline.js`.

mod held;
mod held_calls;
mod held_saves;
mod timeline;

pub(super) use held_saves::SharedStorage;
pub(super) use timeline::Timeline;

use super::display::picture;
use super::exports::with_run;
use super::run::Run;
use crate::game::{History, Instance, Recording, Status};
use crate::host::{AssetData, Date, Event, Launch};
use crescent_assets::Catalog;
use js_sys::Uint8Array;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use timeline::Progress;
use wasm_bindgen::prelude::*;

thread_local! {
    /// Apart from the run, so that it outlasts an exit or a panic.
    static RECORDING: RefCell<Option<Rc<RefCell<Recording>>>> = const { RefCell::new(None) };
    /// Milliseconds spent in steps since the page opened.
    static STEP_TIME: Cell<f64> = const { Cell::new(0.0) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn clock() -> f64;

    #[wasm_bindgen(js_namespace = ["crescent", "timeline"], js_name = runBegan)]
    fn run_began();
}

pub(super) fn begin(run: &mut Run) {
    RECORDING.set(Some(run.instance.record()));
    run_began();
}

/// Counts the time that `step` takes as time spent in steps.
fn timed<T>(step: impl FnOnce() -> T) -> T {
    let before = clock();
    let result = step();
    STEP_TIME.set(STEP_TIME.get() + clock() - before);
    result
}

fn read_recording<T>(read: impl FnOnce(&Recording) -> T) -> Option<T> {
    RECORDING.with_borrow(|recording| Some(read(&*recording.as_ref()?.try_borrow().ok()?)))
}

#[wasm_bindgen(js_name = devRecording)]
pub fn recording() -> Option<Vec<u8>> {
    read_recording(Recording::encode)
}

#[wasm_bindgen(js_name = devHash)]
pub fn hash() -> Option<String> {
    read_recording(|recording| format!("{:016x}", recording.last_hash))
}

/// The steps begun, the milliseconds spent in steps, and the last frame's draws and triangles.
#[wasm_bindgen(js_name = devFigures)]
pub fn figures() -> Vec<f64> {
    let steps = read_recording(Recording::steps).unwrap_or(0);
    let mut figures = vec![steps as f64, STEP_TIME.get(), 0.0, 0.0];
    with_run(&mut |run| {
        (figures[2], figures[3]) = (run.stats.draws.into(), run.stats.triangles as f64);
    });
    figures
}

/// The calls into the game that have begun: its steps, and the changes of its shell.
#[wasm_bindgen(js_name = devMoments)]
pub fn moments() -> usize {
    read_recording(|recording| recording.moments.len()).unwrap_or(0)
}

#[wasm_bindgen(js_name = devHasPressAfter)]
pub fn has_press_after(moments: usize) -> bool {
    read_recording(|recording| recording.has_press_after(moments)).unwrap_or(false)
}

/// The input so far, for `devBeginReplay`.
#[wasm_bindgen(js_name = devHistory)]
pub fn history() -> Option<Vec<u8>> {
    read_recording(Recording::encode_history)
}

/// Makes a run that has yet to start follow a history, and gives the steps in that. It gives nothing for a
/// history of another game, or one that this engine cannot read.
///
/// After a replay that has ended its run, `fitting` is the number of moments that may be repeated.
#[wasm_bindgen(js_name = devBeginReplay)]
pub fn begin_replay(history: &[u8], fitting: Option<usize>) -> Option<f64> {
    let mut history = History::decode(history)?;
    read_recording(|recording| recording.game == history.game)?.then_some(())?;
    let steps = history.steps();
    history.moments.truncate(fitting.unwrap_or(usize::MAX));
    let mut history = Some(history);
    with_run(&mut |run| {
        if let Some(history) = history.take() {
            // If it was `draw` that panicked, an earlier moment may do the same.
            run.timeline.begin_replay(&mut run.instance, history, fitting.is_some());
        }
    });
    Some(steps as f64)
}

/// Replays towards a step for about this many milliseconds. It gives a `Progress` of `page/engine.d.ts`.
#[wasm_bindgen(js_name = devReplayTo)]
pub fn replay_to(step: f64, milliseconds: f64) -> Vec<String> {
    let (deadline, mut progress) = (clock() + milliseconds, Progress::Waiting);
    with_run(&mut |run| {
        progress = run.timeline.replay_to(&mut run.instance, step as u64, deadline)
    });
    match progress {
        Progress::Busy => vec!["busy".into()],
        Progress::Waiting => vec!["waiting".into()],
        Progress::Past => vec!["past".into()],
        Progress::End => vec!["end".into()],
        Progress::Missing(action) => vec!["missing".into(), action],
        Progress::Over(reason) => vec!["over".into(), reason],
    }
}

#[wasm_bindgen(js_name = devEndReplay)]
pub fn end_replay() {
    with_run(&mut |run| run.timeline.end_replay(&mut run.instance));
}

/// 1 is real time, and 0 is a pause.
#[wasm_bindgen(js_name = devSetSpeed)]
pub fn set_speed(speed: f64) {
    with_run(&mut |run| run.timeline.set_speed(&run.instance, speed));
}

#[wasm_bindgen(js_name = devStep)]
pub fn step() {
    with_run(&mut |run| run.timeline.step(&mut run.instance));
}

/// Starts a second run of the game on other files, with no device or storage, and gives its error if
/// it has one. `files` has an entry for each of the catalog's, which is empty for those that come later.
#[wasm_bindgen(js_name = devTryFiles)]
pub fn try_files(catalog: &[u8], files: Vec<JsValue>) -> Option<String> {
    let (catalog, mut screen) = (Catalog::decode(catalog).ok()?, None);
    with_run(&mut |run| screen = Some(run.instance.view.screen));
    let launch = Launch::new(1, screen?, Date::new(0, 0));
    let mut trial = Instance::new(super::GAME.get()?, Rc::new(catalog), launch);
    for (index, file) in files.into_iter().enumerate().filter(|(_, file)| !file.is_undefined()) {
        let data = match file.dyn_into::<Uint8Array>() {
            Ok(bytes) => AssetData::Bytes(bytes.to_vec().into()),
            Err(image) => AssetData::Picture(picture(image.unchecked_into())),
        };
        trial.event(Event::Asset { index, data: Ok(data) });
    }
    trial.try_start();
    match trial.status() {
        Status::Failed(error) => Some(error.to_string()),
        _ => None,
    }
}
