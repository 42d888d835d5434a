//! The native half of `dev.crescent.CrescentView`. Each function is one call of the C interface.

mod system_text;
mod web_view;

pub(super) use system_text::AndroidFonts;

use super::embed::{
    self, CrescentStatus, CrescentSurfaceKind, Failure, NativeWindow, Player, keys, touch_phase,
};
use crate::host::{DeviceEvent, Event};
use crate::math::vec2;
use jni::Env;
use jni::objects::{JClass, JIntArray, JObject, JString};
use std::ffi::{c_char, c_int};
use std::sync::OnceLock;

type JniResult<T> = jni::errors::Result<T>;

/// Declares a static method of `dev.crescent.Native`.
macro_rules! native {
    ($(fn $name:ident($env:ident $(, $argument:ident: $kind:ty)*) -> $result:ty $body:block)*) => {$(
        #[unsafe(export_name = concat!("Java_dev_crescent_Native_", stringify!($name)))]
        #[allow(non_snake_case, reason = "Java's name")]
        extern "system" fn $name<'a>(mut unowned: jni::EnvUnowned<'a>, _: jni::objects::JClass<'a> $(, $argument: $kind)*) -> $result {
            unowned.with_env(|$env| -> JniResult<$result> { $body }).resolve::<jni::errors::LogErrorAndDefault>()
        }
    )*};
}

use native;

#[link(name = "log")]
unsafe extern "C" {
    fn __android_log_write(priority: c_int, tag: *const c_char, text: *const c_char) -> c_int;
}

/// Writes to logcat, under the tag that the Java side uses.
pub(super) fn write_log(level: log::Level, line: &str) {
    let (warning, error) = (5, 6);
    let priority = if level == log::Level::Error { error } else { warning };
    // SAFETY: both texts end in NUL.
    unsafe { __android_log_write(priority, c"Crescent".as_ptr(), embed::c_text(line).as_ptr()) };
}

/// A game that fails also says so in a request, so Java needs only to know whether the call worked.
fn call(game: i64, change: impl FnOnce(&mut Player) -> Result<(), Failure>) -> JniResult<bool> {
    Ok(embed::with_player(game as u64, change) == CrescentStatus::Ok)
}

fn text(env: &Env, string: &JString) -> JniResult<Option<String>> {
    (!string.is_null()).then(|| string.try_to_string(env)).transpose()
}

native! {
    fn initialize(env, context: JObject<'a>, fonts: JClass<'a>) -> () {
        // The sound library finds the system's audio service through these, which are kept for good.
        static CONTEXT: OnceLock<()> = OnceLock::new();
        let (vm, context) = (env.get_java_vm()?, env.new_global_ref(&context)?);
        // SAFETY: both pointers stay valid for the life of the process, and this runs once.
        CONTEXT.get_or_init(|| unsafe { ndk_context::initialize_android_context(vm.get_raw().cast(), context.into_raw().cast()) });
        system_text::remember_class(env, &fonts)
    }

    fn create(env, id: JString<'a>, storage: JString<'a>, language: JString<'a>) -> i64 {
        let (id, storage, mut game) = (text(env, &id)?, text(env, &storage)?, 0);
        let language = text(env, &language)?;
        embed::guard(|| embed::create(id.as_deref()).map(|created| game = created));
        if game != 0 {
            call(game as i64, |player| {
                player.set_storage(storage)?;
                player.set_language(language)?;
                player.set_can_share(true)?;
                player.set_background_loading(true)
            })?;
        }
        Ok(game as i64)
    }

    fn lastError(env) -> JString<'a> {
        env.new_string(embed::last_error(|error| error.to_string_lossy().into_owned()))
    }

    fn destroy(_env, game: i64) -> bool {
        Ok(embed::destroy(game as u64) == CrescentStatus::Ok)
    }

    fn attach(env, game: i64, surface: JObject<'a>) -> bool {
        // SAFETY: Java passes an `android.view.Surface`.
        let window = unsafe { ndk::native_window::NativeWindow::from_surface(env.get_raw().cast(), surface.as_raw().cast()) };
        call(game, |player| {
            let window = window.ok_or_else(|| Failure::argument("the surface has been released"))?;
            let kind = CrescentSurfaceKind::AndroidWindow;
            // SAFETY: `window` holds a reference, and is dropped after the surface.
            player.attach(unsafe { NativeWindow::new(kind, std::ptr::null_mut(), window.ptr().as_ptr().cast()) }?.owned_by(window))
        })
    }

    fn detach(_env, game: i64) -> bool {
        call(game, Player::detach)
    }

    fn resize(_env, game: i64, width: f32, height: f32, scale: f32) -> bool {
        call(game, |player| player.resize(vec2(width, height), scale))
    }

    fn setInsets(_env, game: i64, top: f32, right: f32, bottom: f32, left: f32, keyboard: f32) -> bool {
        call(game, |player| player.set_insets([top, right, bottom, left]).and(player.device(DeviceEvent::KeyboardCover(keyboard))))
    }

    fn setActive(_env, game: i64, active: bool) -> bool {
        call(game, |player| player.set_active(active))
    }

    fn setVisible(_env, game: i64, visible: bool, reduced_motion: bool) -> bool {
        call(game, |player| player.set_reduced_motion(reduced_motion).and(player.set_visible(visible)))
    }

    fn setLaunchLink(env, game: i64, link: JString<'a>) -> bool {
        let link = text(env, &link)?;
        call(game, |player| player.set_launch_link(link))
    }

    fn setShareLink(env, game: i64, link: JString<'a>) -> bool {
        let link = text(env, &link)?;
        call(game, |player| player.set_share_link(link))
    }

    // Java learns of an exit from a request, so the callback has nothing to do.
    fn setCanExit(_env, game: i64, can_exit: bool) -> bool {
        call(game, |player| player.set_exit_callback(can_exit.then(|| std::rc::Rc::new(|| ()) as _)))
    }

    fn close(_env, game: i64) -> bool {
        call(game, Player::close)
    }

    fn setAds(_env, game: i64, breaks: bool, rewards: bool) -> bool {
        call(game, |player| player.set_ads(breaks, rewards))
    }

    fn endAd(_env, game: i64, earned: bool) -> bool {
        call(game, |player| player.end_ad(earned))
    }

    // False only when nothing can be drawn, not even the engine's own notice.
    fn frame(_env, game: i64, milliseconds: f64) -> bool {
        Ok(embed::with_player(game as u64, |player| player.frame(milliseconds)) != CrescentStatus::NoGpu)
    }

    fn describe(env, game: i64) -> JString<'a> {
        let mut json = String::new();
        call(game, |player| {
            json = player.describe();
            Ok(())
        })?;
        env.new_string(json)
    }

    fn gamepad(_env, game: i64, pad: i32, buttons: i32, left_x: f32, left_y: f32, right_x: f32, right_y: f32) -> bool {
        call(game, |player| player.gamepad(pad as u32, (buttons as u32, [vec2(left_x, left_y), vec2(right_x, right_y)])))
    }

    fn touch(_env, game: i64, finger: i32, phase: i32, x: f32, y: f32) -> bool {
        call(game, |player| player.touch(finger as u32, touch_phase(phase as u32)?, vec2(x, y)))
    }

    fn key(_env, game: i64, scan_code: i32, down: bool, repeat: bool) -> bool {
        let Some(key) = keys::from_scan_code(scan_code as u32) else { return Ok(false) };
        Ok(repeat || call(game, |player| player.send(Event::Key { key, down }))?)
    }

    fn releaseInput(_env, game: i64) -> bool {
        call(game, Player::release_input)
    }

    fn back(_env, game: i64) -> bool {
        let mut handled = false;
        call(game, |player| player.back().map(|taken| handled = taken))?;
        Ok(handled)
    }

    fn editText(env, game: i64, edited: JString<'a>, start: i32, end: i32, composing: bool) -> bool {
        let text = text(env, &edited)?.unwrap_or_default();
        let selection = [start, end].map(|units| keys::byte_offset(&text, units as usize));
        call(game, |player| player.device(DeviceEvent::TextEdited { text, selection, composing }))
    }

    fn endText(_env, game: i64, submitted: bool) -> bool {
        call(game, |player| player.device(DeviceEvent::TextEnded { submitted }))
    }

    fn tilt(_env, game: i64, x: f32, y: f32, quarter_turns: i32) -> bool {
        call(game, |player| player.tilt(vec2(x, y), quarter_turns as u32))
    }

    // Null when there is none. Otherwise the text, with the kind and the number in `numbers`.
    fn nextRequest(env, game: i64, numbers: JIntArray<'a>) -> JString<'a> {
        let mut next = None;
        call(game, |player| {
            next = player.next_request();
            Ok(())
        })?;
        let Some((kind, number, text)) = next.as_ref().map(embed::HostRequest::parts) else { return Ok(JString::default()) };
        let number = if text.is_empty() { number } else { keys::utf16_offset(text, number) };
        numbers.set_region(env, 0, &[kind as i32, number as i32])?;
        env.new_string(text)
    }
}
