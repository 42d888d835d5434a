//! The log, the storage folder, the share sheet, a notice, the Taptic Engine and the motion sensor.

use crate::host::Haptic;
use crate::math::{Vec2, vec2};
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2::{MainThreadMarker, MainThreadOnly};
use objc2_core_foundation::{CGRect, CGSize};
use objc2_core_motion::CMMotionManager;
use objc2_foundation::{
    NSArray, NSSearchPathDirectory, NSSearchPathDomainMask, NSSearchPathForDirectoriesInDomains,
    NSString, NSURL,
};
use objc2_ui_kit::{
    NSTextAlignment, UIActivityViewController, UIColor, UIImpactFeedbackGenerator,
    UIImpactFeedbackStyle, UIInterfaceOrientation, UILabel, UIView, UIViewAutoresizing,
};
use std::cell::OnceCell;

unsafe extern "C" {
    fn NSLog(format: &NSString, ...);
}

/// Writes to the system's log, and to standard error, which Xcode and `crescent run` show.
pub(super) fn log(line: &str) {
    // The system hides a format's arguments as private, so the line is the format.
    let format = NSString::from_str(&format!("Crescent: {}", line.replace('%', "%%")));
    // SAFETY: with each `%` doubled, the format takes no arguments.
    unsafe { NSLog(&format) };
}

pub(crate) fn write_log(level: log::Level, line: &str) {
    log(&format!("{level}: {line}"));
}

/// Covers a view on which nothing can be drawn with the reason.
pub(super) fn show_notice(view: &UIView, words: &str) -> Retained<UILabel> {
    let label = UILabel::initWithFrame(UILabel::alloc(view.mtm()), view.bounds());
    label.setText(Some(&NSString::from_str(words)));
    label.setNumberOfLines(0);
    label.setTextAlignment(NSTextAlignment::Center);
    // SAFETY: the colour is not nil.
    unsafe { label.setTextColor(Some(&UIColor::whiteColor())) };
    label.setBackgroundColor(Some(&UIColor::blackColor()));
    label.setAutoresizingMask(
        UIViewAutoresizing::FlexibleWidth | UIViewAutoresizing::FlexibleHeight,
    );
    view.addSubview(&label);
    label
}

pub(super) fn share(view: &UIView, words: &str, link: &str) {
    let Some(mut front) = view.window().and_then(|window| window.rootViewController()) else {
        return;
    };
    while let Some(above) = front.presentedViewController() {
        front = above;
    }
    let (words, link) = (NSString::from_str(words.trim_end()), NSString::from_str(link));
    let url = NSURL::URLWithString(&link);
    let mut items: Vec<&AnyObject> = vec![url.as_deref().map_or(link.as_ref(), AsRef::as_ref)];
    if !words.is_empty() {
        items.insert(0, &words);
    }
    // SAFETY: the items are strings and URLs.
    let sheet = unsafe {
        UIActivityViewController::initWithActivityItems_applicationActivities(
            UIActivityViewController::alloc(view.mtm()),
            &NSArray::from_slice(&items),
            None,
        )
    };
    // An iPad throws unless the sheet has a place to point at.
    if let Some(popover) = sheet.popoverPresentationController() {
        popover.setSourceView(Some(view));
        popover.setSourceRect(CGRect::new(view.bounds().mid(), CGSize::ZERO));
    }
    front.presentViewController_animated_completion(&sheet, true, None);
}

/// Application Support is backed up, and never purged.
pub(super) fn storage_folder() -> Option<String> {
    let folders = NSSearchPathForDirectoriesInDomains(
        NSSearchPathDirectory::ApplicationSupportDirectory,
        NSSearchPathDomainMask::UserDomainMask,
        true,
    );
    Some(format!("{}/crescent", folders.firstObject()?))
}

pub(super) fn vibrate(main: MainThreadMarker, haptic: Haptic) {
    let style = match haptic {
        Haptic::Light => UIImpactFeedbackStyle::Light,
        Haptic::Medium => UIImpactFeedbackStyle::Medium,
        _ => UIImpactFeedbackStyle::Heavy,
    };
    #[allow(deprecated, reason = "its successor needs iOS 17.5")]
    UIImpactFeedbackGenerator::initWithStyle(UIImpactFeedbackGenerator::alloc(main), style)
        .impactOccurred();
}

/// The motion sensor, which runs only once a game has asked for it, and while the app is in front.
#[derive(Default)]
pub(super) struct Devices {
    motion: OnceCell<Retained<CMMotionManager>>,
}

impl Devices {
    pub fn watch_tilt(&self) {
        // SAFETY: a plain initialiser.
        self.motion.get_or_init(|| unsafe { CMMotionManager::new() });
        self.set_visible(true);
    }

    pub fn set_visible(&self, visible: bool) {
        let Some(motion) = self.motion.get() else { return };
        // SAFETY: plain calls, which do nothing where there is no sensor.
        unsafe {
            motion.setDeviceMotionUpdateInterval(1.0 / 60.0);
            if visible {
                motion.startDeviceMotionUpdates()
            } else {
                motion.stopDeviceMotionUpdates()
            }
        }
    }

    /// Gravity, and the quarter turns of the view's screen.
    pub fn tilt(&self, view: &UIView) -> Option<(Vec2, u32)> {
        // SAFETY: plain properties.
        let gravity = unsafe { self.motion.get()?.deviceMotion()?.gravity() };
        #[allow(deprecated, reason = "its successor needs iOS 16")]
        let quarter_turns = match view.window()?.windowScene()?.interfaceOrientation() {
            UIInterfaceOrientation::LandscapeRight => 1,
            UIInterfaceOrientation::PortraitUpsideDown => 2,
            UIInterfaceOrientation::LandscapeLeft => 3,
            _ => 0,
        };
        Some((vec2(gravity.x as f32, gravity.y as f32), quarter_turns))
    }
}
