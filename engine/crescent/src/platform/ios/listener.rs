//! How a host hears from either kind of view.

use super::view::GameView;
use super::web_view::WebGameView;
use crate::platform::embed::{CrescentRequest, HostRequest, c_text};
use objc2::MainThreadMarker;
use objc2::runtime::AnyObject;
use std::cell::Cell;
use std::ffi::c_void;

/// Told of a request, which is valid during the call. It may call any function here.
pub type CrescentListener =
    Option<unsafe extern "C" fn(request: *const CrescentRequest, user: *mut c_void)>;

#[derive(Default)]
pub(super) struct Listener(Cell<(CrescentListener, *mut c_void)>);

impl Listener {
    pub fn tell(&self, request: &HostRequest) {
        let (Some(listener), user) = self.0.get() else { return };
        let (kind, number, text) = request.parts();
        let text = c_text(text);
        let request = CrescentRequest { kind, number: number as u32, text: text.as_ptr() };
        // SAFETY: the host keeps both valid while they are set.
        unsafe { listener(&request, user) };
    }

    pub fn clear(&self) {
        self.0.take();
    }
}

/// The object at a host's pointer, on the main thread.
///
/// # Safety
/// The pointer must be null or an Objective-C object.
pub(super) unsafe fn object<'a>(view: *mut c_void) -> Option<&'a AnyObject> {
    MainThreadMarker::new()?;
    // SAFETY: as the caller promises.
    unsafe { view.cast::<AnyObject>().as_ref() }
}

/// On iOS: sets or clears who hears a view's requests, after the view has done its own part. They are how a
/// host learns that a game is ready, has failed, wants an ad or, in a web view, has been left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_ios_listen(
    view: *mut c_void,
    listener: CrescentListener,
    user: *mut c_void,
) {
    // SAFETY: the host's pointer is null or valid.
    let Some(view) = (unsafe { object(view) }) else { return };
    let native = view.downcast_ref().map(GameView::listener);
    if let Some(known) = native.or(view.downcast_ref().map(WebGameView::listener)) {
        known.0.set((listener, user));
    }
}
