//! A whole app around the library's first game.

use super::devices::log;
use super::view::GameView;
use crate::platform::embed::{CrescentGame, Failure, create, destroy, with_player};
use objc2::rc::Retained;
use objc2::{ClassType, DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_avf_audio::{AVAudioSession, AVAudioSessionCategoryAmbient};
use objc2_foundation::{
    NSBundle, NSObject, NSObjectProtocol, NSSet, NSString, NSURL, NSUserActivity, ns_string,
};
use objc2_ui_kit::{
    UIApplication, UIApplicationDelegate, UIOpenURLContext, UIRectEdge, UIResponder, UIScene,
    UISceneConnectionOptions, UISceneDelegate, UISceneSession, UIViewController, UIWindow,
    UIWindowScene, UIWindowSceneDelegate,
};
use std::cell::{Cell, RefCell};

define_class!(
    // SAFETY: UIViewController may be subclassed, and each method has the signature that UIKit declares.
    #[unsafe(super(UIViewController))]
    #[thread_kind = MainThreadOnly]
    #[name = "CrescentViewController"]
    struct Controller;

    impl Controller {
        #[unsafe(method(prefersStatusBarHidden))]
        fn prefers_status_bar_hidden(&self) -> bool {
            true
        }

        // A thumb that strays to an edge should not leave the game.
        #[unsafe(method(preferredScreenEdgesDeferringSystemGestures))]
        fn deferred_edges(&self) -> UIRectEdge {
            UIRectEdge::All
        }
    }
);

#[derive(Default)]
struct SceneState {
    window: RefCell<Option<Retained<UIWindow>>>,
    game: Cell<CrescentGame>,
}

define_class!(
    // SAFETY: UIResponder may be subclassed, and each method has the signature that its protocol declares.
    // Info.plist names this class.
    #[unsafe(super(UIResponder))]
    #[thread_kind = MainThreadOnly]
    #[name = "CrescentSceneDelegate"]
    #[ivars = SceneState]
    struct SceneDelegate;

    impl SceneDelegate {
        #[unsafe(method_id(init))]
        fn init(this: objc2::rc::Allocated<Self>) -> Retained<Self> {
            // SAFETY: NSObject's designated initialiser.
            unsafe { msg_send![super(this.set_ivars(SceneState::default())), init] }
        }
    }

    unsafe impl NSObjectProtocol for SceneDelegate {}

    unsafe impl UIWindowSceneDelegate for SceneDelegate {}

    unsafe impl UISceneDelegate for SceneDelegate {
        #[unsafe(method(scene:willConnectToSession:options:))]
        fn will_connect(&self, scene: &UIScene, _: &UISceneSession, options: &UISceneConnectionOptions) {
            match (scene.downcast_ref::<UIWindowScene>(), create(None)) {
                (Some(scene), Ok(game)) => self.show(scene, game, options),
                (_, Err(Failure(_, message))) => log(&message),
                (None, Ok(game)) => drop(destroy(game)),
            }
        }

        #[unsafe(method(scene:openURLContexts:))]
        fn open_urls(&self, _: &UIScene, contexts: &NSSet<UIOpenURLContext>) {
            self.open(contexts.iter().map(|context| context.URL()).next());
        }

        // Universal links, and every App Clip invocation.
        #[unsafe(method(scene:continueUserActivity:))]
        fn continue_activity(&self, _: &UIScene, activity: &NSUserActivity) {
            self.open(activity.webpageURL());
        }

        // The system deactivates the session for a phone call, and leaves it to the app to take it back.
        #[unsafe(method(sceneDidBecomeActive:))]
        fn did_become_active(&self, _: &UIScene) {
            // SAFETY: plain calls with a constant of the framework's.
            let resumed = unsafe {
                let session = AVAudioSession::sharedInstance();
                AVAudioSessionCategoryAmbient.map_or(Ok(()), |ambient| session.setCategory_error(ambient)).and(session.setActive_error(true))
            };
            if let Err(error) = resumed {
                log(&format!("sound could not start: {error}"));
            }
        }

        #[unsafe(method(sceneDidDisconnect:))]
        fn did_disconnect(&self, _: &UIScene) {
            destroy(self.ivars().game.take());
            self.ivars().window.take();
        }
    }
);

impl SceneDelegate {
    fn show(&self, scene: &UIWindowScene, game: CrescentGame, options: &UISceneConnectionOptions) {
        self.ivars().game.set(game);
        // SAFETY: a plain property. It is declared non-null, yet is nil when no link opened the app.
        let contexts: Option<Retained<NSSet<UIOpenURLContext>>> =
            unsafe { msg_send![options, URLContexts] };
        // SAFETY: likewise.
        let activities: Option<Retained<NSSet<NSUserActivity>>> =
            unsafe { msg_send![options, userActivities] };
        self.open(
            contexts.and_then(|contexts| contexts.iter().map(|context| context.URL()).next()),
        );
        self.open(
            activities.and_then(|activities| {
                activities.iter().find_map(|activity| activity.webpageURL())
            }),
        );

        // From `crescent run --launch`.
        if let Ok(link) = std::env::var("CRESCENT_LAUNCH") {
            with_player(game, |player| player.set_launch_link(Some(link)));
        }
        let public =
            NSBundle::mainBundle().objectForInfoDictionaryKey(ns_string!("CrescentShareLink"));
        let public = public.and_then(|link| Some(link.downcast::<NSString>().ok()?.to_string()));
        with_player(game, |player| player.set_share_link(public));

        let main = self.mtm();
        // SAFETY: UIViewController's plain initialiser; the subclass has no state.
        let controller: Retained<Controller> = unsafe { msg_send![Controller::alloc(main), init] };
        let view = GameView::new(main, game);
        controller.setView(Some(&view));
        let window = UIWindow::initWithWindowScene(UIWindow::alloc(main), scene);
        window.setRootViewController(Some(&controller));
        window.makeKeyAndVisible();
        view.becomeFirstResponder();
        UIApplication::sharedApplication(main).setIdleTimerDisabled(true);
        self.ivars().window.replace(Some(window));
    }

    fn open(&self, url: Option<Retained<NSURL>>) {
        if let Some(link) = url.and_then(|url| url.absoluteString()) {
            with_player(self.ivars().game.get(), |player| {
                player.set_launch_link(Some(link.to_string()))
            });
        }
    }
}

define_class!(
    // SAFETY: NSObject may be subclassed. Scenes do all the work, so the delegate has no methods.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[name = "CrescentAppDelegate"]
    struct AppDelegate;

    unsafe impl NSObjectProtocol for AppDelegate {}

    unsafe impl UIApplicationDelegate for AppDelegate {}
);

/// On iOS: runs the library's first game as the whole app, and never returns. Call it from `main`.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_ios_main() {
    let Some(main) = MainThreadMarker::new() else {
        return log("crescent_ios_main must be called on the main thread");
    };
    // A class is registered on first use, and UIKit looks these up by name.
    let (_, delegate) = (SceneDelegate::class(), AppDelegate::class());
    UIApplication::main(None, Some(&NSString::from_str(&delegate.name().to_string_lossy())), main)
}
