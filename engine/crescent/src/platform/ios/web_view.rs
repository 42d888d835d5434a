//! A view that shows one game's web export.

use super::devices::{self, log};
use super::listener::{Listener, object};
use crate::platform::embed::web_game::{CLOSE_SCRIPT, WebGame, WebSettings};
use crate::platform::embed::{
    CrescentStatus, Failure, HostRequest, guard, optional_text, required_text,
};
use crate::platform::native::language;
use block2::DynBlock;
use dispatch2::{DispatchQueue, DispatchRetained, DispatchTime, MainThreadBound};
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, ProtocolObject};
use objc2::{
    DefinedClass, MainThreadMarker, MainThreadOnly, Message, define_class, extern_class, msg_send,
};
use objc2_core_foundation::CGRect;
use objc2_foundation::{NSArray, NSObject, NSObjectProtocol, NSString, NSURL, ns_string};
use objc2_ui_kit::{UIResponder, UIScrollView, UIScrollViewContentInsetAdjustmentBehavior, UIView};
use objc2_web_kit::{
    WKAudiovisualMediaTypes, WKNavigationAction, WKNavigationActionPolicy, WKNavigationDelegate,
    WKScriptMessage, WKScriptMessageHandler, WKUserContentController, WKWebViewConfiguration,
};
use std::cell::{Cell, RefCell};
use std::ffi::{c_char, c_void};
use std::path::Path;
use std::sync::LazyLock;

/// Nanoseconds that a game gets to save before its page is taken down.
const LONGEST_SAVE: i64 = 3_000_000_000;

/// Saves are read and written here, in order.
static DISK: LazyLock<DispatchRetained<DispatchQueue>> =
    LazyLock::new(|| DispatchQueue::new("dev.crescent.saves", None));

extern_class!(
    // SAFETY: WebKit's class, which the bindings have only for macOS.
    #[unsafe(super(UIView, UIResponder, NSObject))]
    #[thread_kind = MainThreadOnly]
    struct WKWebView;
);

pub(super) struct State {
    game: WebGame,
    settings: RefCell<WebSettings>,
    /// It holds on to this view, until `take_down`.
    page: RefCell<Option<(Retained<WKWebView>, Retained<WKUserContentController>)>>,
    listener: Listener,
    is_listening: Cell<bool>,
    is_closed: Cell<bool>,
    is_destroyed: Cell<bool>,
}

define_class!(
    // SAFETY: UIView may be subclassed, each method has the signature that UIKit or WebKit declares, and the class has no Drop.
    #[unsafe(super(UIView))]
    #[thread_kind = MainThreadOnly]
    #[name = "CrescentWebGameView"]
    #[ivars = State]
    pub(super) struct WebGameView;

    impl WebGameView {
        #[unsafe(method(layoutSubviews))]
        fn layout_subviews(&self) {
            // SAFETY: UIView implements it, with no arguments or result.
            let () = unsafe { msg_send![super(self), layoutSubviews] };
            self.measure();
        }

        #[unsafe(method(safeAreaInsetsDidChange))]
        fn safe_area_insets_did_change(&self) {
            // SAFETY: likewise.
            let () = unsafe { msg_send![super(self), safeAreaInsetsDidChange] };
            self.measure();
        }

        #[unsafe(method(webView:decidePolicyForNavigationAction:decisionHandler:))]
        fn decide(&self, _: &WKWebView, action: &WKNavigationAction, decide: &DynBlock<dyn Fn(WKNavigationActionPolicy)>) {
            let allowed = self.allows(action).unwrap_or(false);
            decide.call((if allowed { WKNavigationActionPolicy::Allow } else { WKNavigationActionPolicy::Cancel },));
        }

        // iOS ends a page's process when it needs the memory, which leaves the view blank.
        #[unsafe(method(webViewWebContentProcessDidTerminate:))]
        fn terminated(&self, _: &WKWebView) {
            log("the system ended a game's page, which is loaded again");
            self.load();
        }
    }

    unsafe impl NSObjectProtocol for WebGameView {}

    unsafe impl WKNavigationDelegate for WebGameView {}

    unsafe impl WKScriptMessageHandler for WebGameView {
        #[unsafe(method(userContentController:didReceiveScriptMessage:))]
        fn received(&self, _: &WKUserContentController, message: &WKScriptMessage) {
            if let Some([kind, text]) = from_page(message) {
                self.retain().hear(&kind, text);
            }
        }
    }
);

/// The game's frame can post to the app as well, and is not heard.
fn from_page(message: &WKScriptMessage) -> Option<[String; 2]> {
    // SAFETY: plain properties.
    let body = unsafe { message.frameInfo().isMainFrame().then(|| message.body()) }?;
    let parts = body.downcast::<NSArray>().ok()?;
    let text = |part: Retained<AnyObject>| Some(part.downcast::<NSString>().ok()?.to_string());
    parts.iter().map(text).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl WebGameView {
    fn new(main: MainThreadMarker, game: WebGame) -> Retained<Self> {
        let settings = WebSettings {
            active: true,
            can_exit: false,
            launch: None,
            share: None,
            language: language(),
            insets: [0.0; 4],
        };
        let state = State {
            game,
            settings: settings.into(),
            page: RefCell::default(),
            listener: Listener::default(),
            is_listening: false.into(),
            is_closed: false.into(),
            is_destroyed: false.into(),
        };
        // SAFETY: each class's designated initialiser, and plain properties of the types given.
        unsafe {
            let view: Retained<Self> =
                msg_send![super(Self::alloc(main).set_ivars(state)), initWithFrame: CGRect::ZERO];
            let configuration = WKWebViewConfiguration::new(main);
            configuration
                .setMediaTypesRequiringUserActionForPlayback(WKAudiovisualMediaTypes::None);
            let scripts = configuration.userContentController();
            scripts.addScriptMessageHandler_name(
                ProtocolObject::from_ref(&*view),
                ns_string!("crescent"),
            );
            let page: Retained<WKWebView> = msg_send![WKWebView::alloc(main), initWithFrame: CGRect::ZERO, configuration: &*configuration];
            let () = msg_send![&page, setNavigationDelegate: &*view];
            // It would be white until the page has loaded.
            page.setOpaque(false);
            let scroller: Retained<UIScrollView> = msg_send![&page, scrollView];
            scroller.setScrollEnabled(false);
            scroller.setContentInsetAdjustmentBehavior(
                UIScrollViewContentInsetAdjustmentBehavior::Never,
            );
            view.addSubview(&page);
            view.ivars().page.replace(Some((page, scripts)));
            view.load();
            view
        }
    }

    pub fn listener(&self) -> &Listener {
        &self.ivars().listener
    }

    fn page(&self) -> Option<Retained<WKWebView>> {
        self.ivars().page.borrow().as_ref().map(|(page, _)| page.clone())
    }

    fn load(&self) {
        let (Some(page), game) = (self.page(), &self.ivars().game) else { return };
        self.ivars().is_listening.set(false);
        let html = NSString::from_str(&game.page(""));
        let base = NSURL::URLWithString(&NSString::from_str(&game.base()));
        // SAFETY: it takes a string and a URL, and gives a navigation or nil.
        let _: Option<Retained<AnyObject>> =
            unsafe { msg_send![&page, loadHTMLString: &*html, baseURL: base.as_deref()] };
    }

    fn allows(&self, action: &WKNavigationAction) -> Option<bool> {
        // SAFETY: plain properties. A new window has no frame.
        let (is_page, url) =
            unsafe { (action.targetFrame()?.isMainFrame(), action.request().URL()?) };
        let (url, game) = (url.absoluteString()?.to_string(), &self.ivars().game);
        Some(if is_page { url == game.base() } else { game.allows(&url) })
    }

    fn run(&self, script: &str) {
        let Some(page) = self.page().filter(|_| self.ivars().is_listening.get()) else { return };
        let (script, unheard) = (NSString::from_str(script), None::<&DynBlock<dyn Fn()>>);
        // SAFETY: it takes a string, and a block or nil.
        let () =
            unsafe { msg_send![&page, evaluateJavaScript: &*script, completionHandler: unheard] };
    }

    fn set(&self, change: impl FnOnce(&mut WebSettings)) {
        change(&mut self.ivars().settings.borrow_mut());
        let script = self.ivars().settings.borrow().script();
        self.run(&script);
    }

    fn measure(&self) {
        if let Some(page) = self.page() {
            page.setFrame(self.bounds());
        }
        let insets = self.safeAreaInsets();
        let insets =
            [insets.top, insets.right, insets.bottom, insets.left].map(|inset| inset as f32);
        self.set(|settings| settings.insets = insets);
    }

    fn hear(&self, kind: &str, text: String) {
        let state = self.ivars();
        match kind {
            "hello" => {
                state.is_listening.set(true);
                self.set(|_| ());
                if state.is_closed.get() {
                    self.close();
                }
            }
            "ready" => {
                state.is_closed.set(false);
                state.listener.tell(&HostRequest::Ready);
            }
            "error" => {
                log(&text);
                state.listener.tell(&HostRequest::Error(text));
            }
            "exit" => state.listener.tell(&HostRequest::Exit),
            "open" => self.on_disk(|game, storage| game.open(storage)),
            "store" => self.on_disk(move |game, storage| game.store(storage, &text)),
            "closed" if state.is_destroyed.get() => self.take_down(),
            _ => {}
        }
    }

    /// Does `work` off the main thread, and runs the script that it gives.
    fn on_disk(&self, work: impl FnOnce(&WebGame, &Path) -> String + Send + 'static) {
        let Some(storage) = devices::storage_folder() else { return };
        let (game, view) =
            (self.ivars().game.clone(), MainThreadBound::new(self.retain(), self.mtm()));
        DISK.exec_async(move || {
            let script = work(&game, Path::new(&storage));
            DispatchQueue::main().exec_async(move || view.get_on_main(|view| view.run(&script)));
        });
    }

    fn close(&self) {
        self.ivars().is_closed.set(true);
        self.run(CLOSE_SCRIPT);
    }

    fn destroy(&self) {
        self.ivars().is_destroyed.set(true);
        self.ivars().listener.clear();
        self.close();
        let view = MainThreadBound::new(self.retain(), self.mtm());
        let late = move || view.get_on_main(|view| view.take_down());
        if DispatchQueue::main().after(DispatchTime::NOW.time(LONGEST_SAVE), late).is_err() {
            self.take_down();
        }
    }

    fn take_down(&self) {
        if let Some((page, scripts)) = self.ivars().page.take() {
            // SAFETY: a plain call.
            unsafe { scripts.removeScriptMessageHandlerForName(ns_string!("crescent")) };
            page.removeFromSuperview();
        }
    }
}

unsafe fn with_view(
    view: *mut c_void,
    call: impl FnOnce(&WebGameView) -> Result<(), Failure>,
) -> CrescentStatus {
    guard(|| {
        // SAFETY: the host's pointer is null or valid.
        let view = unsafe { object(view) }.and_then(AnyObject::downcast_ref);
        call(view.ok_or_else(|| {
            let reason =
                "the view is not from crescent_ios_web_view, or this is not the main thread";
            Failure(CrescentStatus::InvalidHandle, reason.into())
        })?)
    })
}

/// On iOS: a retained `UIView *` that shows the web export at `url`, with its saves held by the app. They go by `id`,
/// or by the address if that is null. Null when it fails. Call `crescent_ios_web_destroy` when done with the view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_ios_web_view(
    url: *const c_char,
    id: *const c_char,
) -> *mut c_void {
    let mut view = std::ptr::null_mut();
    guard(|| {
        let main = MainThreadMarker::new().ok_or_else(|| {
            Failure(CrescentStatus::OutOfOrder, "a view must be made on the main thread".into())
        })?;
        // SAFETY: the host's pointers are null or valid.
        let game = unsafe { WebGame::new(&required_text(url)?, optional_text(id)?.as_deref()) }?;
        view = Retained::into_raw(WebGameView::new(main, game)).cast();
        Ok(())
    });
    view
}

/// On iOS: whether a web view is the card on screen, whether its game shows an exit button, and its links, which
/// may be null. A new launch link starts the game again; the rest but `active` are read when it starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_ios_web_set(
    view: *mut c_void,
    active: bool,
    can_exit: bool,
    launch_link: *const c_char,
    share_link: *const c_char,
) -> CrescentStatus {
    // SAFETY: the host's pointers are null or valid.
    unsafe {
        with_view(view, |view| {
            let (launch, share) = (optional_text(launch_link)?, optional_text(share_link)?);
            view.set(|settings| {
                *settings = WebSettings { active, can_exit, launch, share, ..settings.clone() };
            });
            Ok(())
        })
    }
}

/// On iOS: as `crescent_close`, for a web view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_ios_web_close(view: *mut c_void) -> CrescentStatus {
    // SAFETY: the host's pointer is null or valid.
    unsafe {
        with_view(view, |view| {
            view.close();
            Ok(())
        })
    }
}

/// On iOS: closes a web view's game, lets it save, and then frees its page. The host still releases the view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crescent_ios_web_destroy(view: *mut c_void) -> CrescentStatus {
    // SAFETY: the host's pointer is null or valid.
    unsafe {
        with_view(view, |view| {
            view.destroy();
            Ok(())
        })
    }
}
