//! What the page calls: `Engine` in `page/engine.d.ts`.

use super::display::picture;
use super::page::Page;
use super::run::{Outcome, Run};
use crate::host::{
    AssetData, Date, Event, Key, Launch, NetSignal, PointerEvent, PointerPhase, Screen, Sharing,
    ShellSignal,
};
use crate::math::{Vec2, vec2};
use crate::render::Abilities;
use crescent_assets::Catalog;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, ImageBitmap};

thread_local! {
    static RUN: RefCell<Option<Run>> = const { RefCell::new(None) };
}

/// Acts on the running game, if there is one, and then carries out what it asks for.
pub(super) fn with_run(act: &mut dyn FnMut(&mut Run)) {
    RUN.with(|run| {
        // The cell is taken when a driver's DOM call fires one of the page's own listeners.
        if let Ok(Some(run)) = run.try_borrow_mut().as_deref_mut() {
            act(run);
            run.exchange();
        }
    });
}

/// Whether a control or a HUD element took it, which means something only for a pointer or a key.
fn send(event: Event) -> bool {
    let (mut event, mut taken) = (Some(event), false);
    with_run(&mut |run| taken = event.take().is_some_and(|event| run.event(event)));
    taken
}

/// Begins a run. The page tells it the screen, the date and the shell's state before it opens a device.
/// Gives the tag of the language that the game is shown in.
#[wasm_bindgen(js_name = gameBegin)]
pub fn begin(
    page: Page,
    catalog: &[u8],
    seed: u64,
    can_exit: bool,
    launch_link: Option<String>,
    share_link: Option<String>,
    language: String,
) -> Option<String> {
    let listener = page.clone();
    std::panic::set_hook(Box::new(move |panic| listener.panicked(&panic.to_string())));
    let Some(game) = super::GAME.get() else {
        page.failed("the game's `main` must call `crescent::run`");
        return None;
    };
    let catalog = Catalog::decode(catalog).inspect_err(|error| page.failed(&error.0)).ok()?;
    let blank = Launch::new(seed, Screen::new(Vec2::ZERO, 1.0, [0.0; 4]), Date::new(0, 0));
    let launch = Launch { language, can_exit, launch_link, share_link, ..blank };
    let run = Run::new(game, catalog, launch, page);
    let language = run.instance.language().to_owned();
    RUN.set(Some(run));
    #[cfg(feature = "dev")]
    with_run(&mut super::dev::begin);
    Some(language)
}

/// Drops the run and all that it holds.
#[wasm_bindgen(js_name = gameEnd)]
pub fn end() {
    RUN.set(None);
}

/// The page calls this once, after a panic or a trap has cut a call short, and never the game again.
#[wasm_bindgen(js_name = gameAbandon)]
pub fn abandon() {
    // SAFETY: the call that was cut short may have left the cell borrowed, but wasm does not unwind or
    // resume, so that borrow is never used again; and no other call is under way.
    if let Some(run) = RUN.with(|run| unsafe { &mut *run.as_ptr() }) {
        run.abandon();
    }
}

/// Takes the device that the page lends for the length of this call. `surface` may only stand in for a canvas.
#[wasm_bindgen(js_name = gameOpenGpu)]
pub fn open_gpu(surface: HtmlCanvasElement, is_bgra: bool, computes: bool, longest_side: u32) {
    let abilities = Abilities { computes, compares: true, has_transients: false, longest_side };
    with_run(&mut |run| run.open_gpu(surface.clone(), is_bgra, abilities));
}

/// Polls the drivers and starts the game if it can, without a frame.
#[wasm_bindgen(js_name = gameWake)]
pub fn wake() {
    with_run(&mut Run::try_start);
}

#[wasm_bindgen(js_name = gameFrame)]
pub fn frame(now: f64) -> u32 {
    let mut outcome = Outcome::Skipped;
    with_run(&mut |run| {
        // Sampled devices are polled first, so that this frame's steps see them.
        run.exchange();
        outcome = run.frame(now);
    });
    outcome as u32
}

#[wasm_bindgen(js_name = gamePointer)]
pub fn pointer(id: u32, phase: usize, x: f32, y: f32) -> bool {
    use PointerPhase::{Cancel, Down, Hover, Move, Up};
    let Some(&phase) = [Down, Move, Up, Cancel, Hover].get(phase) else { return false };
    send(Event::Pointer(PointerEvent::new(id, phase, vec2(x, y))))
}

#[wasm_bindgen(js_name = gameWheel)]
pub fn wheel(x: f32, y: f32, delta_x: f32, delta_y: f32) {
    send(Event::Wheel { position: vec2(x, y), delta: vec2(delta_x, delta_y) });
}

#[wasm_bindgen(js_name = gameKey)]
pub fn key(code: &str, down: bool) -> bool {
    Key::from_code(code).is_some_and(|key| send(Event::Key { key, down }))
}

#[wasm_bindgen(js_name = gameFocusLost)]
pub fn focus_lost() {
    send(Event::FocusLost);
}

#[wasm_bindgen(js_name = gameScreen)]
pub fn screen(width: f32, height: f32, ratio: f32, top: f32, right: f32, bottom: f32, left: f32) {
    send(Event::Screen(Screen::new(vec2(width, height), ratio, [top, right, bottom, left])));
}

#[wasm_bindgen(js_name = gameDate)]
pub fn date(unix_seconds: f64, utc_offset_seconds: i32) {
    send(Event::Date(Date::new(unix_seconds as i64, utc_offset_seconds)));
}

#[wasm_bindgen(js_name = gameActive)]
pub fn active(active: bool) {
    send(Event::Active(active));
}

#[wasm_bindgen(js_name = gameVisible)]
pub fn visible(visible: bool) {
    send(Event::Visible(visible));
}

#[wasm_bindgen(js_name = gameReducedMotion)]
pub fn reduced_motion(reduced: bool) {
    send(Event::ReducedMotion(reduced));
}

pub(super) fn sharing(place: u32) -> Sharing {
    *[Sharing::Offered, Sharing::Copied].get(place as usize).unwrap_or(&Sharing::Impossible)
}

/// `kind` is the place of a `ShellSignal`.
#[wasm_bindgen(js_name = gameHost)]
pub fn host(kind: u32, value: u32) {
    send(Event::Shell(match kind {
        0 => ShellSignal::Offers(value),
        1 => ShellSignal::Muted(value != 0),
        2 => ShellSignal::AdEnded { earned: value != 0 },
        _ => ShellSignal::Shared(sharing(value)),
    }));
}

/// For a shelf that learns only later that a write has failed.
#[wasm_bindgen(js_name = gameStoreFailed)]
pub fn store_failed() {
    send(Event::Net(NetSignal::StoreFailed(super::storage::REFUSAL.into())));
}

#[wasm_bindgen(js_name = gameClosed)]
pub fn closed() {
    send(Event::Closed);
}

#[wasm_bindgen(js_name = gameFileBytes)]
pub fn file_bytes(index: usize, bytes: &[u8]) {
    send(Event::Asset { index, data: Ok(AssetData::Bytes(bytes.into())) });
}

#[wasm_bindgen(js_name = gameFilePicture)]
pub fn file_picture(index: usize, bitmap: ImageBitmap) {
    send(Event::Asset { index, data: Ok(AssetData::Picture(picture(bitmap))) });
}

#[wasm_bindgen(js_name = gameFileFailed)]
pub fn file_failed(index: usize, cause: String) {
    send(Event::Asset { index, data: Err(cause) });
}
