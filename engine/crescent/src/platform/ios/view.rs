//! A view that drives one game: its surface, size, frames, touches and keys.

use super::devices::{self, Devices};
use super::gamepads::read_pads;
use super::keyboard::Keyboard;
use super::listener::Listener;
use crate::host::{DeviceEvent, Event, PointerPhase};
use crate::math::vec2;
use crate::platform::embed::{
    CrescentGame, CrescentStatus, CrescentSurfaceKind, Failure, HostRequest, NativeWindow, Player,
    keys, last_error, with_player,
};
use objc2::rc::Retained;
use objc2::runtime::{AnyClass, AnyObject};
use objc2::{
    ClassType, DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send, sel,
};
use objc2_core_foundation::CGRect;
use objc2_foundation::{
    NSNotification, NSNotificationCenter, NSRunLoop, NSRunLoopCommonModes, NSSet,
};
use objc2_quartz_core::{CADisplayLink, CAFrameRateRange, CAMetalLayer};
use objc2_ui_kit::{
    UIAccessibilityIsReduceMotionEnabled, UIApplication, UIApplicationDidBecomeActiveNotification,
    UIApplicationState, UIApplicationWillResignActiveNotification,
    UIEditingInteractionConfiguration, UIEvent, UILabel, UIPress, UIPressesEvent, UITouch,
    UITraitEnvironment, UIView,
};
use std::cell::{OnceCell, RefCell};
use std::ffi::c_void;

/// As fast as the screen goes. Without this a display link stays at 60 Hz.
const FRAME_RATES: CAFrameRateRange =
    CAFrameRateRange { minimum: 30.0, maximum: 120.0, preferred: 120.0 };

pub(super) struct State {
    game: CrescentGame,
    /// It holds on to the view, so it exists only while the view is in a window.
    link: RefCell<Option<Retained<CADisplayLink>>>,
    keyboard: OnceCell<Retained<Keyboard>>,
    devices: Devices,
    listener: Listener,
    /// Shown while there is no GPU to draw with.
    notice: RefCell<Option<Retained<UILabel>>>,
    /// The address of each touch that is down; its place here is its id.
    fingers: RefCell<Vec<Option<usize>>>,
}

define_class!(
    // SAFETY: UIView may be subclassed, each method has the signature that UIKit declares, and the class has no Drop.
    #[unsafe(super(UIView))]
    #[thread_kind = MainThreadOnly]
    #[name = "CrescentGameView"]
    #[ivars = State]
    pub(super) struct GameView;

    impl GameView {
        #[unsafe(method(layerClass))]
        fn layer_class() -> &'static AnyClass {
            CAMetalLayer::class()
        }

        #[unsafe(method(canBecomeFirstResponder))]
        fn can_become_first_responder(&self) -> bool {
            true
        }

        // Two-finger gestures belong to the game, not to a scroll view around it.
        #[unsafe(method(gestureRecognizerShouldBegin:))]
        fn gesture_should_begin(&self, _: &AnyObject) -> bool {
            self.ivars().fingers.borrow().iter().flatten().count() < 2
        }

        // Three fingers would otherwise raise the undo bar.
        #[unsafe(method(editingInteractionConfiguration))]
        fn editing_interaction(&self) -> UIEditingInteractionConfiguration {
            UIEditingInteractionConfiguration::None
        }

        #[unsafe(method(didMoveToWindow))]
        fn did_move_to_window(&self) {
            self.leave_window();
            if self.window().is_some() {
                self.enter_window();
            }
        }

        #[unsafe(method(layoutSubviews))]
        fn layout_subviews(&self) {
            // SAFETY: UIView implements it, with no arguments or result.
            let () = unsafe { msg_send![super(self), layoutSubviews] };
            self.measure();
        }

        // A half turn moves the notch and leaves the size alone.
        #[unsafe(method(safeAreaInsetsDidChange))]
        fn safe_area_insets_did_change(&self) {
            // SAFETY: UIView implements it, with no arguments or result.
            let () = unsafe { msg_send![super(self), safeAreaInsetsDidChange] };
            self.measure();
        }

        #[unsafe(method(touchesBegan:withEvent:))]
        fn touches_began(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            if !self.keyboard().isFirstResponder() {
                self.becomeFirstResponder();
            }
            self.touches(touches, PointerPhase::Down);
        }

        #[unsafe(method(touchesMoved:withEvent:))]
        fn touches_moved(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.touches(touches, PointerPhase::Move);
        }

        #[unsafe(method(touchesEnded:withEvent:))]
        fn touches_ended(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.touches(touches, PointerPhase::Up);
        }

        #[unsafe(method(touchesCancelled:withEvent:))]
        fn touches_cancelled(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.touches(touches, PointerPhase::Cancel);
        }

        #[unsafe(method(pressesBegan:withEvent:))]
        fn presses_began(&self, presses: &NSSet<UIPress>, event: Option<&UIPressesEvent>) {
            if !self.presses(presses, true) {
                // SAFETY: the same call, passed up.
                let () = unsafe { msg_send![super(self), pressesBegan: presses, withEvent: event] };
            }
        }

        #[unsafe(method(pressesEnded:withEvent:))]
        fn presses_ended(&self, presses: &NSSet<UIPress>, event: Option<&UIPressesEvent>) {
            if !self.presses(presses, false) {
                // SAFETY: the same call, passed up.
                let () = unsafe { msg_send![super(self), pressesEnded: presses, withEvent: event] };
            }
        }

        #[unsafe(method(pressesCancelled:withEvent:))]
        fn presses_cancelled(&self, presses: &NSSet<UIPress>, event: Option<&UIPressesEvent>) {
            if !self.presses(presses, false) {
                // SAFETY: the same call, passed up.
                let () = unsafe { msg_send![super(self), pressesCancelled: presses, withEvent: event] };
            }
        }

        #[unsafe(method(crescentDidBecomeActive:))]
        fn did_become_active(&self, _: &NSNotification) {
            self.set_visible(true);
        }

        // A phone call, the app switcher and the background all begin here.
        #[unsafe(method(crescentWillResignActive:))]
        fn will_resign_active(&self, _: &NSNotification) {
            self.set_visible(false);
        }

        #[unsafe(method(crescentFrame:))]
        fn frame_due(&self, link: &CADisplayLink) {
            self.draw_frame(link.targetTimestamp() * 1000.0);
        }
    }
);

impl GameView {
    pub fn new(main: MainThreadMarker, game: CrescentGame) -> Retained<Self> {
        let state = State {
            game,
            link: RefCell::default(),
            keyboard: OnceCell::new(),
            devices: Devices::default(),
            listener: Listener::default(),
            notice: RefCell::default(),
            fingers: RefCell::default(),
        };
        // SAFETY: UIView's designated initialiser.
        let view: Retained<Self> = unsafe {
            msg_send![super(Self::alloc(main).set_ivars(state)), initWithFrame: CGRect::ZERO]
        };
        view.setMultipleTouchEnabled(true);
        view.call(|player| {
            player.set_can_share(true)?;
            player.set_background_loading(true)?;
            player.set_storage(player.storage.clone().or_else(devices::storage_folder))
        });
        view
    }

    pub fn listener(&self) -> &Listener {
        &self.ivars().listener
    }

    /// With no GPU, the engine cannot draw its own notice. The view tries again when it next comes to the front.
    fn give_up(&self) {
        let reason = last_error(|error| error.to_string_lossy().into_owned());
        self.ivars().link.borrow().iter().for_each(|link| link.setPaused(true));
        self.ivars()
            .notice
            .replace(Some(devices::show_notice(self, "This device can't show this game.")));
        devices::log(&reason);
        self.listener().tell(&HostRequest::Error(reason));
    }

    fn call(&self, change: impl FnOnce(&mut Player) -> Result<(), Failure>) -> CrescentStatus {
        with_player(self.ivars().game, change)
    }

    fn keyboard(&self) -> &Keyboard {
        self.ivars().keyboard.get_or_init(|| {
            let keyboard = Keyboard::new(self.mtm(), self.ivars().game);
            self.addSubview(&keyboard);
            keyboard
        })
    }

    fn enter_window(&self) {
        self.measure();
        let layer = self.layer();
        let (kind, pointer) =
            (CrescentSurfaceKind::MetalLayer, Retained::as_ptr(&layer) as *mut c_void);
        // SAFETY: `layerClass` makes it a CAMetalLayer, and the window keeps it alive.
        if self.call(|player| {
            player.attach(
                unsafe { NativeWindow::new(kind, std::ptr::null_mut(), pointer) }?.owned_by(layer),
            )
        }) != CrescentStatus::Ok
        {
            return self.give_up();
        }
        let center = NSNotificationCenter::defaultCenter();
        // SAFETY: the view implements these selectors, and `leave_window` undoes each registration.
        unsafe {
            center.addObserver_selector_name_object(
                self,
                sel!(crescentDidBecomeActive:),
                Some(UIApplicationDidBecomeActiveNotification),
                None,
            );
            center.addObserver_selector_name_object(
                self,
                sel!(crescentWillResignActive:),
                Some(UIApplicationWillResignActiveNotification),
                None,
            );
            let link = CADisplayLink::displayLinkWithTarget_selector(self, sel!(crescentFrame:));
            link.setPreferredFrameRateRange(FRAME_RATES);
            // The common modes keep frames coming while a feed scrolls.
            link.addToRunLoop_forMode(&NSRunLoop::mainRunLoop(), NSRunLoopCommonModes);
            self.ivars().link.replace(Some(link));
        }
        self.set_visible(
            UIApplication::sharedApplication(self.mtm()).applicationState()
                == UIApplicationState::Active,
        );
    }

    fn leave_window(&self) {
        if let Some(link) = self.ivars().link.take() {
            link.invalidate();
            // SAFETY: it only removes this view's registrations.
            unsafe { NSNotificationCenter::defaultCenter().removeObserver(self) };
            self.set_visible(false);
            self.call(Player::detach);
        }
    }

    fn set_visible(&self, visible: bool) {
        if let Some(notice) = self.ivars().notice.take() {
            notice.removeFromSuperview();
        }
        self.ivars().link.borrow().iter().for_each(|link| link.setPaused(!visible));
        self.ivars().devices.set_visible(visible);
        self.call(|player| {
            player
                .set_reduced_motion(UIAccessibilityIsReduceMotionEnabled())
                .and(player.set_visible(visible))
        });
    }

    fn measure(&self) {
        let (size, insets) = (self.bounds().size, self.safeAreaInsets());
        // SAFETY: a plain property, read on the main thread. It is 0 outside a window.
        let scale = unsafe { self.traitCollection().displayScale() }.max(1.0);
        self.setContentScaleFactor(scale);
        self.call(|player| {
            player.resize(vec2(size.width as f32, size.height as f32), scale as f32)?;
            player.set_insets(
                [insets.top, insets.right, insets.bottom, insets.left].map(|inset| inset as f32),
            )
        });
    }

    fn touches(&self, touches: &NSSet<UITouch>, phase: PointerPhase) {
        for touch in touches {
            let Some(id) = self.finger(Retained::as_ptr(&touch).addr(), phase) else { continue };
            let place = touch.locationInView(Some(self));
            self.call(|player| {
                player.touch(id as u32, phase, vec2(place.x as f32, place.y as f32))
            });
        }
    }

    /// UIKit keeps one object for a touch from its beginning to its end.
    fn finger(&self, address: usize, phase: PointerPhase) -> Option<usize> {
        let mut fingers = self.ivars().fingers.borrow_mut();
        if phase == PointerPhase::Down {
            if !fingers.contains(&None) {
                fingers.push(None);
            }
            *fingers.iter_mut().find(|finger| finger.is_none())? = Some(address);
        }
        let id = fingers.iter().position(|&finger| finger == Some(address))?;
        if matches!(phase, PointerPhase::Up | PointerPhase::Cancel) {
            fingers[id] = None;
        }
        Some(id)
    }

    /// False when they should go on up the responder chain, as they must while text is being typed.
    fn presses(&self, presses: &NSSet<UIPress>, down: bool) -> bool {
        let usages =
            presses.iter().filter_map(|press| Some(press.key(self.mtm())?.keyCode().0 as u32));
        let mut taken = false;
        for key in usages.filter_map(keys::from_hid_usage).filter(|_| self.isFirstResponder()) {
            self.call(|player| player.send(Event::Key { key, down }));
            taken = true;
        }
        taken
    }

    fn draw_frame(&self, milliseconds: f64) {
        // The exit callback may take the view out of its window, and with that release it.
        let _alive = objc2::Message::retain(self);
        let keyboard_top = self.keyboardLayoutGuide().layoutFrame().origin.y;
        let cover = if self.keyboard().isFirstResponder() {
            self.bounds().size.height - keyboard_top
        } else {
            0.0
        };
        let tilt = self.ivars().devices.tilt(self);
        let status = self.call(|player| {
            tilt.map_or(Ok(()), |(gravity, quarter_turns)| player.tilt(gravity, quarter_turns))?;
            (0..).zip(read_pads()).try_for_each(|(pad, state)| player.gamepad(pad, state))?;
            player.device(DeviceEvent::KeyboardCover(cover.max(0.0) as f32))?;
            player.frame(milliseconds)
        });
        if status == CrescentStatus::InvalidHandle {
            return self.leave_window();
        }
        if status == CrescentStatus::NoGpu {
            return self.give_up();
        }
        while let Some(request) = self.next_request() {
            match &request {
                HostRequest::Error(line) | HostRequest::Log(line) | HostRequest::Warning(line) => {
                    devices::log(line)
                }
                HostRequest::Haptic(haptic) => devices::vibrate(self.mtm(), *haptic),
                HostRequest::WatchTilt => self.ivars().devices.watch_tilt(),
                HostRequest::ShowKeyboard(text, caret) => self.keyboard().show(text, *caret),
                HostRequest::HideKeyboard => self.keyboard().hide(),
                HostRequest::Share(text, link) => {
                    devices::share(self, &text[..*link], &text[*link..])
                }
                _ => {}
            }
            self.listener().tell(&request);
        }
    }

    fn next_request(&self) -> Option<HostRequest> {
        let mut next = None;
        self.call(|player| {
            next = player.next_request();
            Ok(())
        });
        next
    }
}

/// On iOS: a retained `UIView *` that draws the game and gives it its size, touches, keys, keyboard,
/// gamepads, storage, share sheet, haptics and tilt, and loads it in the background.
/// Null off the main thread. Destroy the game when done with the view.
#[unsafe(no_mangle)]
pub extern "C" fn crescent_ios_view(game: CrescentGame) -> *mut c_void {
    MainThreadMarker::new()
        .map_or(std::ptr::null_mut(), |main| Retained::into_raw(GameView::new(main, game)).cast())
}
