//! The Xcode project's files, and the pod.

use super::app_link::AppLink;
use super::folder::fill;
use super::{Files, app_id, icon, link_scheme, xcode};
use crate::project::Project;
use crate::{embedded, files};
use anyhow::Result;
use crescent_assets::Orientation;
use serde_json::{Value, json};
use std::path::Path;

/// What the static library needs linked in.
const FRAMEWORKS: &str = "AVFAudio AudioToolbox CoreAudio CoreFoundation CoreGraphics CoreMotion Foundation GameController Metal QuartzCore UIKit WebKit";

const SIGNING: &str = "// Yours to edit: an export never changes it.\nDEVELOPMENT_TEAM =\n";

pub fn app(game: &Project, app_clip: bool) -> Result<Files> {
    let id = app_id(game, "iOS bundle id", '-')?;
    let mut files = shared(std::slice::from_ref(game))?;
    files.add_built_in("hosts/ios/app", "App", &[]);
    let link = AppLink::of(game);
    files.add("Game.xcodeproj/project.pbxproj", xcode::project(id, FRAMEWORKS, app_clip));
    files.add("Game.xcconfig", settings(game));
    let domains = |kinds: &[&str]| match &link {
        Some(link) => {
            let all: Vec<_> = kinds.iter().map(|kind| format!("{kind}:{}", link.domain)).collect();
            json!({ "com.apple.developer.associated-domains": all })
        }
        None => json!({}),
    };
    let kinds: &[&str] = if app_clip { &["applinks", "appclips"] } else { &["applinks"] };
    files.add("App/App.entitlements", plist(&domains(kinds))?);
    if let Some(link) = &link {
        files.add("site/.well-known/apple-app-site-association", link.for_ios(id, app_clip));
    }
    files.add(".gitignore", "xcuserdata/\nbuild/\n");

    let mut own = info(game);
    own["CFBundleURLTypes"] =
        json!([{ "CFBundleURLName": id, "CFBundleURLSchemes": [link_scheme(id)] }]);
    files.add("App/Info.plist", plist(&own)?);
    if app_clip {
        let mut clip = info(game);
        clip["NSAppClip"] = json!({ "NSAppClipRequestEphemeralUserNotification": false, "NSAppClipRequestLocationConfirmation": false });
        files.add("Clip/Info.plist", plist(&clip)?);
        let mut entitlements = domains(&["appclips"]);
        entitlements["com.apple.developer.parent-application-identifiers"] =
            json!([format!("$(AppIdentifierPrefix){id}")]);
        files.add("Clip/Clip.entitlements", plist(&entitlements)?);
    }

    let mut asset = |folder: &str, mut contents: Value| {
        contents["info"] = json!({ "author": "xcode", "version": 1 });
        files.add(&format!("App/Assets.xcassets{folder}/Contents.json"), format!("{contents:#}\n"));
    };
    let [red, green, blue] = icon::BACKDROP.map(|channel| format!("0x{channel:02X}"));
    let backdrop = json!({ "color-space": "srgb", "components": { "red": red, "green": green, "blue": blue, "alpha": "1.000" } });
    asset("", json!({}));
    asset("/Backdrop.colorset", json!({ "colors": [{ "idiom": "universal", "color": backdrop }] }));
    asset(
        "/AppIcon.appiconset",
        json!({ "images": [{ "filename": "icon.png", "idiom": "universal", "platform": "ios", "size": "1024x1024" }] }),
    );
    asset(
        "/Launch.imageset",
        json!({ "images": [{ "filename": "icon.png", "idiom": "universal", "scale": "3x" }] }),
    );
    files.add("App/Assets.xcassets/AppIcon.appiconset/icon.png", icon::png(game, 1024)?);
    files.add("App/Assets.xcassets/Launch.imageset/icon.png", icon::png(game, 360)?);
    Ok(files)
}

/// The last line for a setting wins, so version numbers come from `crescent.toml`, or else the maker's own file.
fn settings(game: &Project) -> String {
    let mut text = String::from(
        "// An export writes this from crescent.toml.\nMARKETING_VERSION = 1.0\nCURRENT_PROJECT_VERSION = 1\n#include \"Signing.xcconfig\"\n",
    );
    text.extend(
        game.manifest.version.as_ref().map(|version| format!("MARKETING_VERSION = {version}\n")),
    );
    text.extend(game.manifest.build.map(|build| format!("CURRENT_PROJECT_VERSION = {build}\n")));
    text
}

pub fn write_signing(out: &Path) -> Result<()> {
    let path = out.join("Signing.xcconfig");
    if path.exists() { Ok(()) } else { files::write(&path, SIGNING) }
}

pub fn library(games: &[Project], expo: bool) -> Result<Files> {
    let mut files = shared(games)?;
    let dependencies = if expo { "s.dependency 'ExpoModulesCore'" } else { "" };
    let podspec = embedded::text("hosts/ios/CrescentGames.podspec");
    files.add(
        "CrescentGames.podspec",
        fill(podspec, &[("frameworks", FRAMEWORKS), ("dependencies", dependencies)]),
    );
    files.add("CrescentGames.c", embedded::text("hosts/ios/CrescentGames.c"));
    if expo {
        files.add_built_in("hosts/expo/ios", "", &[]);
    }
    Ok(files)
}

pub fn say_what_is_left(game: &Project, out: &Path, app_clip: bool) {
    println!("Left to do:");
    if which::which("xcodebuild").is_err() {
        println!(
            "  - Xcode was not found; install it on a Mac, and take this folder there with the game's"
        );
    }
    println!("  - rustup target add aarch64-apple-ios aarch64-apple-ios-sim");
    println!("  - put your team's id in Signing.xcconfig");
    if let Some(link) = AppLink::of(game) {
        println!(
            "  - put it in place of TEAM in site/.well-known/apple-app-site-association, and serve that folder from {}",
            link.domain
        );
    } else if app_clip {
        println!("  - set app_link in crescent.toml to the address that starts the App Clip");
    }
    println!("  - run `crescent run --ios`, or open {}", out.join("Game.xcodeproj").display());
}

fn shared(games: &[Project]) -> Result<Files> {
    let mut files = Files::default();
    files.add("crescent.h", embedded::text("hosts/c/crescent.h"));
    files.add("Licenses.txt", embedded::licenses());
    files.add("build-rust.sh", embedded::text("hosts/ios/build-rust.sh"));
    files.add(
        "PrivacyInfo.xcprivacy",
        plist(&privacy(games.iter().any(|game| game.manifest.backend_url.is_some())))?,
    );
    Ok(files)
}

fn info(game: &Project) -> Value {
    let ways: &[&str] = match game.manifest.orientation {
        Orientation::Any => &["Portrait", "PortraitUpsideDown", "LandscapeLeft", "LandscapeRight"],
        Orientation::Portrait => &["Portrait", "PortraitUpsideDown"],
        Orientation::Landscape => &["LandscapeLeft", "LandscapeRight"],
    };
    let mut info = json!({
        // Without it, an iPhone stays at 60 Hz.
        "CADisableMinimumFrameDurationOnPhone": true,
        // The only encryption is the system's https.
        "ITSAppUsesNonExemptEncryption": false,
        // Xcode expands `$(NAME)` and `${NAME}` here. Project.pbxproj defines DOLLAR.
        "CFBundleDisplayName": game.manifest.title.replace(char::is_control, " ").replace('$', "$(DOLLAR)"),
        "CFBundleExecutable": "$(EXECUTABLE_NAME)",
        "CFBundleIdentifier": "$(PRODUCT_BUNDLE_IDENTIFIER)",
        "CFBundleName": "$(PRODUCT_NAME)",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": "$(MARKETING_VERSION)",
        "CFBundleVersion": "$(CURRENT_PROJECT_VERSION)",
        "LSRequiresIPhoneOS": true,
        "UIApplicationSceneManifest": {
            "UIApplicationSupportsMultipleScenes": false,
            "UISceneConfigurations": {
                "UIWindowSceneSessionRoleApplication": [{ "UISceneConfigurationName": "Game", "UISceneDelegateClassName": "CrescentSceneDelegate" }]
            }
        },
        "UILaunchScreen": { "UIColorName": "Backdrop", "UIImageName": "Launch" },
        "UIRequiredDeviceCapabilities": ["arm64", "metal"],
        "UIRequiresFullScreen": game.manifest.orientation != Orientation::Any,
        "UIStatusBarHidden": true,
        "UISupportedInterfaceOrientations": ways.iter().map(|way| format!("UIInterfaceOrientation{way}")).collect::<Vec<_>>(),
    });
    if let Some(link) = &game.manifest.app_link {
        info["CrescentShareLink"] = link.as_str().into();
    }
    // A backend on the maker's own machine.
    if game.manifest.backend_url.as_ref().is_some_and(|url| url.starts_with("http:")) {
        info["NSAppTransportSecurity"] = json!({ "NSAllowsLocalNetworking": true });
        info["NSLocalNetworkUsageDescription"] = "To reach the game's test server.".into();
    }
    info
}

/// Rust's standard library reads file metadata in the app's container, and the sound output reads the
/// system's uptime. A backend keeps an anonymous id, saves and scores.
fn privacy(has_backend: bool) -> Value {
    let api = |category: &str, reason: &str| json!({ "NSPrivacyAccessedAPIType": format!("NSPrivacyAccessedAPICategory{category}"), "NSPrivacyAccessedAPITypeReasons": [reason] });
    let collected = ["UserID", "GameplayContent"].into_iter().filter(|_| has_backend).map(|kind| {
        json!({
            "NSPrivacyCollectedDataType": format!("NSPrivacyCollectedDataType{kind}"),
            "NSPrivacyCollectedDataTypeLinked": true,
            "NSPrivacyCollectedDataTypeTracking": false,
            "NSPrivacyCollectedDataTypePurposes": ["NSPrivacyCollectedDataTypePurposeAppFunctionality"],
        })
    });
    json!({
        "NSPrivacyTracking": false,
        "NSPrivacyCollectedDataTypes": collected.collect::<Vec<_>>(),
        "NSPrivacyAccessedAPITypes": [api("FileTimestamp", "C617.1"), api("SystemBootTime", "35F9.1")],
    })
}

fn plist(value: &Value) -> Result<Vec<u8>> {
    let mut xml = Vec::new();
    plist::to_writer_xml(&mut xml, value)?;
    Ok(xml)
}
