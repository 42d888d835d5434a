//! The C interface. `hosts/c/crescent.h` is generated from this file, comments included.
//!
//! Enums come in as plain integers, since a value out of range would be undefined in Rust.

#![allow(
    clippy::missing_safety_doc,
    reason = "the header's preface states the one rule for pointers"
)]

use super::{
    Failure, HostRequest, NativeWindow, Player, c_text, create, destroy, games, guard, last_error,
    with_player,
};
use crate::host::{DeviceEvent, Event, Haptic, Key, PointerPhase};
use crate::math::vec2;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::ManuallyDrop;
use std::{ptr, rc::Rc};

/// One game. It is never 0, and never used twice.
pub type CrescentGame = u64;

/// What a call did. After any but the first, `crescent_last_error` says why.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrescentStatus {
    /// It worked.
    Ok = 0,
    /// The handle is 0, destroyed, or from another thread.
    InvalidHandle = 1,
    /// A pointer is null, text is not UTF-8, or a value is out of range.
    InvalidArgument = 2,
    /// The library has no game with that id.
    UnknownGame = 3,
    /// The call needs a surface.
    NoSurface = 4,
    /// The call does not fit what came before it.
    OutOfOrder = 5,
    /// No GPU can draw to the surface.
    NoGpu = 6,
    /// The game could not start, or panicked. It now shows a notice and a Play button.
    GameFailed = 7,
}

/// What `crescent_attach_surface` is given.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrescentSurfaceKind {
    /// `window` is an `ANativeWindow *`.
    AndroidWindow = 0,
    /// `window` is a `CAMetalLayer *`.
    MetalLayer = 1,
    /// `display` is a `Display *`, and `window` a `Window` cast to a pointer.
    XlibWindow = 2,
}

/// What a finger did.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum CrescentTouchPhase {
    /// It touched the view.
    Down = 0,
    /// It moved.
    Move = 1,
    /// It lifted.
    Up = 2,
    /// The system or a parent view took it away.
    Cancel = 3,
}

/// What a game asks of its host. Every one may be ignored, unless the host has offered it, and later versions may add more.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum CrescentRequestKind {
    /// There are no more for now.
    None = 0,
    /// The game has started.
    Ready = 1,
    /// The game could not start, or panicked; `text` says why.
    Error = 2,
    /// Log `text`.
    Log = 3,
    /// Log `text` as a warning.
    Warning = 4,
    /// Vibrate: `number` is 0 for light, 1 for medium and 2 for heavy.
    Haptic = 5,
    /// Start calling `crescent_tilt`.
    WatchTilt = 6,
    /// Raise the keyboard to edit `text`, with the caret `number` bytes in.
    ShowKeyboard = 7,
    /// Put the keyboard away.
    HideKeyboard = 8,
    /// The player left the game, for a host that would rather not have a callback act on it.
    Exit = 9,
    /// Show an ad between rounds, or none. The game waits for `crescent_end_ad`.
    ShowBreak = 10,
    /// Show an ad that the player has asked for, for the reward named `text`. The game waits for `crescent_end_ad`.
    ShowReward = 11,
    /// `number` is 1 when a round begins or goes on, and 0 in a menu or a pause.
    Playing = 12,
    /// Offer `text` in the share sheet. It ends with a link, which starts `number` bytes in.
    Share = 13,
}

/// One request from a game.
#[repr(C)]
pub struct CrescentRequest {
    /// Which it is.
    pub kind: CrescentRequestKind,
    /// See the kind.
    pub number: u32,
    /// See the kind. Never null.
    pub text: *const c_char,
}

/// Told that the player left the game. It may call any function here, `crescent_destroy` included.
pub type CrescentExitCallback = Option<unsafe extern "C" fn(game: CrescentGame, user: *mut c_void)>;

impl HostRequest {
    pub(crate) fn parts(&self) -> (CrescentRequestKind, usize, &str) {
        use CrescentRequestKind as Kind;
        match self {
            Self::Ready => (Kind::Ready, 0, ""),
            Self::Error(text) => (Kind::Error, 0, text),
            Self::Log(text) => (Kind::Log, 0, text),
            Self::Warning(text) => (Kind::Warning, 0, text),
            Self::Haptic(Haptic::Light) => (Kind::Haptic, 0, ""),
            Self::Haptic(Haptic::Medium) => (Kind::Haptic, 1, ""),
            Self::Haptic(_) => (Kind::Haptic, 2, ""),
            Self::WatchTilt => (Kind::WatchTilt, 0, ""),
            Self::ShowKeyboard(text, caret) => (Kind::ShowKeyboard, *caret, text),
            Self::HideKeyboard => (Kind::HideKeyboard, 0, ""),
            Self::Exit => (Kind::Exit, 0, ""),
            Self::ShowBreak => (Kind::ShowBreak, 0, ""),
            Self::ShowReward(reward) => (Kind::ShowReward, 0, reward),
            Self::Playing(playing) => (Kind::Playing, usize::from(*playing), ""),
            Self::Share(text, link_start) => (Kind::Share, *link_start, text),
        }
    }
}

pub(crate) fn touch_phase(phase: u32) -> Result<PointerPhase, Failure> {
    use CrescentTouchPhase as Phase;
    let phases = [
        (Phase::Down, PointerPhase::Down),
        (Phase::Move, PointerPhase::Move),
        (Phase::Up, PointerPhase::Up),
        (Phase::Cancel, PointerPhase::Cancel),
    ];
    let found = phases.into_iter().find(|(known, _)| *known as u32 == phase);
    found
        .map(|(_, phase)| phase)
        .ok_or_else(|| Failure::argument("the phase is no CrescentTouchPhase"))
}

pub(crate) unsafe fn optional_text(text: *const c_char) -> Result<Option<String>, Failure> {
    // SAFETY: the host gives null or a string that ends in NUL.
    let text =
        (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str().map(str::to_owned));
    text.transpose().map_err(|_| Failure::argument("the text is not UTF-8"))
}

pub(crate) unsafe fn required_text(text: *const c_char) -> Result<String, Failure> {
    // SAFETY: as for `optional_text`.
    unsafe { optional_text(text) }?.ok_or_else(|| Failure::argument("the text is null"))
}

fn output<T>(out: *mut T) -> Result<ptr::NonNull<T>, Failure> {
    ptr::NonNull::new(out).ok_or_else(|| Failure::argument("the pointer for the result is null"))
}

/// Keeps text for the host until the next is lent.
fn lend(text: &str) -> *const c_char {
    thread_local!(static LENT: ManuallyDrop<RefCell<CString>> = ManuallyDrop::default());
    LENT.with(|lent| {
        lent.replace(c_text(text));
        lent.borrow().as_ptr()
    })
}

/// The id of the library's game at `index`, or null past the last.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_game_id(index: usize) -> *const c_char {
    games().get(index).map_or(ptr::null(), |id| id.as_ptr())
}

/// Why this thread's last failed call failed. It is valid until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_last_error() -> *const c_char {
    last_error(|error| error.as_ptr())
}

/// Makes a game, by the id in its `crescent.toml`; null means the library's first. It starts in the first
/// `crescent_frame` that has a surface and a size, with whatever has been set by then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_create(
    id: *const c_char,
    game: *mut CrescentGame,
) -> CrescentStatus {
    // SAFETY: the host's pointers are null or valid.
    guard(|| unsafe {
        let game = output(game)?;
        game.write(0);
        game.write(create(optional_text(id)?.as_deref())?);
        Ok(())
    })
}

/// Closes the game, lets it save, and frees all that it holds, its surface included.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_destroy(game: CrescentGame) -> CrescentStatus {
    destroy(game)
}

/// Where games keep their saves; each makes a folder of its own there. With none, saves last only while the game runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_set_storage_folder(
    game: CrescentGame,
    path: *const c_char,
) -> CrescentStatus {
    // SAFETY: the host's pointer is null or valid.
    with_player(game, |player| player.set_storage(unsafe { optional_text(path) }?))
}

/// Fixes the seed of the game's random numbers, which is otherwise fresh for each run.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_set_seed(game: CrescentGame, seed: u64) -> CrescentStatus {
    with_player(game, |player| player.set_seed(seed))
}

/// The link that opened the game, or null. A running game is told of a new one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_set_launch_link(
    game: CrescentGame,
    link: *const c_char,
) -> CrescentStatus {
    // SAFETY: the host's pointer is null or valid.
    with_player(game, |player| player.set_launch_link(unsafe { optional_text(link) }?))
}

/// The game's public link, or null. It is read when the game starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_set_share_link(
    game: CrescentGame,
    link: *const c_char,
) -> CrescentStatus {
    // SAFETY: the host's pointer is null or valid.
    with_player(game, |player| player.set_share_link(unsafe { optional_text(link) }?))
}

/// The player's language as a BCP 47 tag, or null for the device's. It is read when the game starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_set_language(
    game: CrescentGame,
    tag: *const c_char,
) -> CrescentStatus {
    // SAFETY: the host's pointer is null or valid.
    with_player(game, |player| player.set_language(unsafe { optional_text(tag) }?))
}

/// Which ads the host shows; at first, none. It must then answer each request for one with `crescent_end_ad`.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_set_ads(
    game: CrescentGame,
    breaks: bool,
    rewards: bool,
) -> CrescentStatus {
    with_player(game, |player| player.set_ads(breaks, rewards))
}

/// The ad is over, or none was shown, and the game goes on. `earned` is true when a reward's was watched to its end.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_end_ad(game: CrescentGame, earned: bool) -> CrescentStatus {
    with_player(game, |player| player.end_ad(earned))
}

/// Whether the host has a share sheet; at first, it has not. A game also needs a share link to offer sharing.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_set_can_share(game: CrescentGame, can_share: bool) -> CrescentStatus {
    with_player(game, |player| player.set_can_share(can_share))
}

/// Whether the GPU is opened, and the game started and its shaders compiled, on another thread; at first, they are not.
/// Frames then do nothing until it is ready, and it is a frame that finds that there is no GPU. Call it before attaching.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_set_background_loading(game: CrescentGame, on: bool) -> CrescentStatus {
    with_player(game, |player| player.set_background_loading(on))
}

/// Sets or clears the exit callback. A game that starts without one hides its exit button.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_set_exit_callback(
    game: CrescentGame,
    callback: CrescentExitCallback,
    user: *mut c_void,
) -> CrescentStatus {
    with_player(game, |player| {
        // SAFETY: the host keeps the callback and `user` valid while they are set.
        player.set_exit_callback(
            callback.map(|callback| Rc::new(move || unsafe { callback(game, user) }) as _),
        )
    })
}

/// Gives the game a surface to draw on, which must stay valid until it is detached or the game is
/// destroyed. `kind` is a `CrescentSurfaceKind`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_attach_surface(
    game: CrescentGame,
    kind: u32,
    display: *mut c_void,
    window: *mut c_void,
) -> CrescentStatus {
    use CrescentSurfaceKind::{AndroidWindow, MetalLayer, XlibWindow};
    with_player(game, |player| {
        let kind =
            [AndroidWindow, MetalLayer, XlibWindow].into_iter().find(|known| *known as u32 == kind);
        let kind = kind.ok_or_else(|| Failure::argument("the kind is no CrescentSurfaceKind"))?;
        // SAFETY: the host keeps the surface valid while it is attached.
        player.attach(unsafe { NativeWindow::new(kind, display, window) }?)
    })
}

/// Takes the surface away. The game is kept, and goes on when it gets another.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_detach_surface(game: CrescentGame) -> CrescentStatus {
    with_player(game, Player::detach)
}

/// The view's size in logical pixels, and the physical pixels for each.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_resize(
    game: CrescentGame,
    width: f32,
    height: f32,
    scale: f32,
) -> CrescentStatus {
    with_player(game, |player| player.resize(vec2(width, height), scale))
}

/// The logical pixels at each edge that notches and system bars cover.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_set_insets(
    game: CrescentGame,
    top: f32,
    right: f32,
    bottom: f32,
    left: f32,
) -> CrescentStatus {
    with_player(game, |player| player.set_insets([top, right, bottom, left]))
}

/// Whether this is the card on screen, as it is at first. An inactive game takes no steps, is silent,
/// and redraws twice a second.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_set_active(game: CrescentGame, active: bool) -> CrescentStatus {
    with_player(game, |player| player.set_active(active))
}

/// Whether the app is in front, as it is at first. While it is not, the game is inactive and draws nothing.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_set_visible(game: CrescentGame, visible: bool) -> CrescentStatus {
    with_player(game, |player| player.set_visible(visible))
}

/// Whether the player has asked the system for less motion.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_set_reduced_motion(game: CrescentGame, reduced: bool) -> CrescentStatus {
    with_player(game, |player| player.set_reduced_motion(reduced))
}

/// Ends this run of the game after letting it save. The view then shows a Play button that starts a fresh one.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_close(game: CrescentGame) -> CrescentStatus {
    with_player(game, Player::close)
}

/// Steps and draws the game. Call it at each refresh of the display, with any steady clock's milliseconds.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_frame(game: CrescentGame, milliseconds: f64) -> CrescentStatus {
    with_player(game, |player| player.frame(milliseconds))
}

/// A finger, in logical pixels from the view's top left. `phase` is a `CrescentTouchPhase`.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_touch(
    game: CrescentGame,
    finger: u32,
    phase: u32,
    x: f32,
    y: f32,
) -> CrescentStatus {
    with_player(game, |player| player.touch(finger, touch_phase(phase)?, vec2(x, y)))
}

/// A key by its W3C code, such as `KeyW`, without repeats. Keys that games do not know are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_key(
    game: CrescentGame,
    code: *const c_char,
    down: bool,
) -> CrescentStatus {
    with_player(game, |player| {
        // SAFETY: the host's pointer is null or valid.
        let key = Key::from_code(&unsafe { required_text(code) }?);
        key.map_or(Ok(()), |key| player.send(Event::Key { key, down }))
    })
}

/// The whole state of one gamepad, under any number. `buttons` has a bit for each that is held, from the lowest, in the
/// order of the W3C standard gamepad. Sticks are raw, from -1 to 1, with Y up. Give all zeros when it is unplugged.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_gamepad(
    game: CrescentGame,
    pad: u32,
    buttons: u32,
    left_x: f32,
    left_y: f32,
    right_x: f32,
    right_y: f32,
) -> CrescentStatus {
    let sticks = [vec2(left_x, left_y), vec2(right_x, right_y)];
    with_player(game, |player| player.gamepad(pad, (buttons, sticks)))
}

/// Lets go of every key and finger, for when the view loses focus.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_release_input(game: CrescentGame) -> CrescentStatus {
    with_player(game, Player::release_input)
}

/// The back gesture. `handled` turns false when the game has no use for it, and the host should go back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_back(game: CrescentGame, handled: *mut bool) -> CrescentStatus {
    // SAFETY: the host's pointer is null or valid.
    with_player(game, |player| unsafe {
        output(handled)?.write(player.back()?);
        Ok(())
    })
}

/// Puts text in at the caret, for a host that has only keystrokes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_type_text(
    game: CrescentGame,
    text: *const c_char,
) -> CrescentStatus {
    // SAFETY: the host's pointer is null or valid.
    with_player(game, |player| {
        player.device(DeviceEvent::TextTyped(unsafe { required_text(text) }?))
    })
}

/// The whole text being edited, for a host with a text field of its own. The selection's ends are in
/// bytes; `composing` is true while an input method has yet to commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_edit_text(
    game: CrescentGame,
    text: *const c_char,
    start: usize,
    end: usize,
    composing: bool,
) -> CrescentStatus {
    with_player(game, |player| {
        // SAFETY: the host's pointer is null or valid.
        let text = unsafe { required_text(text) }?;
        let selection = [start, end].map(|offset| text.floor_char_boundary(offset));
        player.device(DeviceEvent::TextEdited { text, selection, composing })
    })
}

/// The keyboard went away; `submitted` when by its Enter key.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_end_text(game: CrescentGame, submitted: bool) -> CrescentStatus {
    with_player(game, |player| player.device(DeviceEvent::TextEnded { submitted }))
}

/// The logical pixels at the view's bottom that the keyboard hides.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_set_keyboard_cover(game: CrescentGame, height: f32) -> CrescentStatus {
    with_player(game, |player| player.device(DeviceEvent::KeyboardCover(height)))
}

/// Gravity in g along the device's own right and top, so (0, -1) when it is upright. `quarter_turns` is how
/// far the device has been turned anticlockwise for the screen's present rotation.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_tilt(
    game: CrescentGame,
    x: f32,
    y: f32,
    quarter_turns: u32,
) -> CrescentStatus {
    with_player(game, |player| player.tilt(vec2(x, y), quarter_turns))
}

/// Takes the game's oldest request. Call it after each frame until the kind is none; only the last 256 are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_next_request(
    game: CrescentGame,
    request: *mut CrescentRequest,
) -> CrescentStatus {
    with_player(game, |player| {
        let (request, next) = (output(request)?, player.next_request());
        let (kind, number, text) =
            next.as_ref().map_or((CrescentRequestKind::None, 0, ""), HostRequest::parts);
        // SAFETY: the host's pointer is valid.
        unsafe { request.write(CrescentRequest { kind, number: number as u32, text: lend(text) }) };
        Ok(())
    })
}

/// A JSON object with the game's `stage` (`waiting`, `playing`, `ended` or `failed`) and, once something is
/// running, `state` (what it has reported) and `hud`, as `crescent play` prints them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_describe(
    game: CrescentGame,
    json: *mut *const c_char,
) -> CrescentStatus {
    // SAFETY: the host's pointer is null or valid.
    with_player(game, |player| unsafe {
        output(json)?.write(lend(&player.describe()));
        Ok(())
    })
}
