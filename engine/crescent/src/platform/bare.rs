//! The world alone, as a wasm module that imports nothing and can only replay. A host calls `main`, gives
//! it the game's pack and then a recording, each through `crescent_input`, and calls `crescent_replay`.
//! For a run, it gives the pack, the terms and the run, and calls `crescent_verify` until that answers.

use super::state::state_json;
use crate::error::{Error, Result};
use crate::game::{BuildId, Definition, Instance, Recording, Status, Verification};
use crate::host::{AssetData, Date, Event, Launch, Picture, Pixels, Request, Screen};
use crescent_assets::{Packed, ReplayPack};
use crescent_protocol::Problem;
use serde_json::json;
use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char};
use std::rc::Rc;

thread_local! {
    static GAME: Cell<Option<Definition>> = const { Cell::new(None) };
    static INPUTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    static VERIFICATION: RefCell<Option<Verification>> = const { RefCell::new(None) };
    static ANSWER: RefCell<CString> = RefCell::default();
}

/// Plays a game. It is all that a game's `main` does.
pub fn run(game: Definition) {
    GAME.set(Some(game));
}

/// Room for the next input's bytes.
#[unsafe(no_mangle)]
extern "C" fn crescent_input(length: usize) -> *mut u8 {
    INPUTS.with_borrow_mut(|inputs| {
        let mut input = vec![0; length];
        let start = input.as_mut_ptr();
        inputs.push(input);
        start
    })
}

/// Uses up the inputs. The answer is JSON that ends in a zero byte, and lasts until the next call.
#[unsafe(no_mangle)]
extern "C" fn crescent_replay() -> *const c_char {
    let answer = match (GAME.get(), INPUTS.take().as_slice()) {
        (Some(game), [pack, recording]) => replay(game, pack, recording),
        _ => Err(Error::new("call main, and crescent_input for the pack and the recording, first")),
    };
    give(&answer.unwrap_or_else(|error| json!({ "error": error.to_string() })))
}

/// The first call uses up the inputs and starts the game, and each later one replays five seconds. The answer is
/// null until there is a `Replayed` or a `Problem`.
#[unsafe(no_mangle)]
extern "C" fn crescent_verify() -> *const c_char {
    let outcome = match VERIFICATION.take() {
        Some(mut verification) => {
            let outcome = verification.advance(300);
            VERIFICATION.set(outcome.is_none().then_some(verification));
            outcome
        }
        None => begin_verification().map(|begun| VERIFICATION.set(Some(begun))).err().map(Err),
    };
    match outcome {
        Some(Ok(replayed)) => give(&replayed),
        Some(Err(problem)) => give(&problem),
        None => std::ptr::null(),
    }
}

/// Uses up the one input, the pack. The answer is the id that this build's runs carry, as JSON.
#[unsafe(no_mangle)]
extern "C" fn crescent_build() -> *const c_char {
    let pack = INPUTS.take().pop().and_then(|pack| ReplayPack::decode(&pack).ok());
    give(
        &GAME
            .get()
            .zip(pack)
            .map(|(game, pack)| BuildId::of(game.origin.sources, &pack.catalog).text()),
    )
}

fn give(answer: &impl serde::Serialize) -> *const c_char {
    let json = serde_json::to_string(answer).expect("plain data always encodes");
    ANSWER.set(CString::new(json).expect("JSON escapes zero bytes"));
    ANSWER.with_borrow(|answer| answer.as_ptr())
}

fn begin_verification() -> Result<Verification, Problem> {
    let misuse = || Problem {
        error: "internal".into(),
        message: "call main, and crescent_input for the pack, the terms and the run, first".into(),
    };
    let [pack, terms, run] = INPUTS.take().try_into().map_err(|_| misuse())?;
    let ReplayPack { catalog, files } = ReplayPack::decode(&pack).map_err(|_| misuse())?;
    let terms = serde_json::from_slice(&terms).map_err(|_| misuse())?;
    // The run has a launch of its own.
    let launch = Launch::new(0, Screen::new(Default::default(), 1.0, [0.0; 4]), Date::new(0, 0));
    let mut instance = Instance::new(GAME.get().ok_or_else(misuse)?, Rc::new(catalog), launch);
    instance.load_all_groups();
    load_files(&mut instance, &files);
    instance.verify(run, Some(&terms))
}

fn replay(game: Definition, pack: &[u8], recording: &[u8]) -> Result<serde_json::Value> {
    let ReplayPack { catalog, files } = ReplayPack::decode(pack)?;
    let recording = Recording::decode(recording, &catalog.id)
        .map_err(|error| Error::new(format!("the recording {error}")))?;
    let mut instance = Instance::new(game, Rc::new(catalog), recording.launch.clone());
    let repeated = instance.record();
    load_files(&mut instance, &files);
    instance.try_start();
    if let Status::Failed(error) = instance.status() {
        return Err(error.clone());
    }
    instance.compare(&recording, 0)?;
    for index in 0..recording.moments.len() {
        load_files(&mut instance, &files);
        instance.repeat(&recording, index);
        instance.compare(&recording, index + 1)?;
    }
    let repeated = repeated.borrow();
    let mut answer = state_json(&instance);
    answer["steps"] = repeated.steps().into();
    answer["hash"] = format!("{:016x}", repeated.last_hash).into();
    Ok(answer)
}

/// Answers the game's requests for files, and drops the rest.
fn load_files(instance: &mut Instance, files: &[Packed]) {
    let mut requests = Vec::new();
    instance.take_requests(&mut requests);
    for request in requests {
        let Request::LoadAsset(index) = request else { continue };
        let data = match &files[index] {
            Packed::Bytes(bytes) => AssetData::Bytes(bytes.as_slice().into()),
            Packed::Image(size) => {
                AssetData::Picture(Picture { size: *size, pixels: Pixels::Rgba(Rc::default()) })
            }
        };
        instance.event(Event::Asset { index, data: Ok(data) });
    }
}
