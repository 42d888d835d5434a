//! What the phone exports write. `scripts/test-phones` builds it.

use crate::common::*;
use std::path::Path;
use std::{env, fs, process::Command};

fn export(game: &Path, arguments: &[&str]) -> Command {
    let mut command = crescent(game);
    command.env("ANDROID_HOME", game.join("no-sdk")).arg("export").args(arguments);
    command
}

fn set_manifest(game: &Path, text: &str) {
    fs::write(game.join("crescent.toml"), text).unwrap();
}

#[test]
fn the_header_is_generated_from_the_engine() {
    let config = cbindgen::Config::from_file(repository().join("hosts/c/cbindgen.toml")).unwrap();
    let sources =
        ["embed/c_interface.rs", "ios/view.rs", "ios/app.rs", "ios/listener.rs", "ios/web_view.rs"]
            .map(|name| repository().join("engine/crescent/src/platform").join(name));
    let builder = sources
        .iter()
        .fold(cbindgen::Builder::new().with_config(config), cbindgen::Builder::with_src);
    let (mut header, path) = (Vec::new(), repository().join("hosts/c/crescent.h"));
    builder.generate().unwrap().write(&mut header);
    if env::var_os("CRESCENT_UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, &header).unwrap();
    }
    assert!(
        fs::read(path).unwrap() == header,
        "hosts/c/crescent.h is stale; run this test with CRESCENT_UPDATE_SNAPSHOTS=1"
    );
}

#[test]
fn a_missing_sdk_ndk_or_xcode_is_named_and_the_project_still_written() {
    let (_parent, game) = new_game("coins");
    assert!(
        succeeds(&mut export(&game, &["android"]))
            .contains("the Android SDK was not found; install Android Studio or set ANDROID_HOME")
    );
    for part in ["build-tools/36.0.0", "platforms/android-36"] {
        fs::create_dir_all(game.join("no-sdk").join(part)).unwrap();
    }
    assert!(
        succeeds(export(&game, &["android"]).env_remove("ANDROID_NDK_HOME"))
            .contains("the SDK has no NDK; install one")
    );
    assert!(succeeds(export(&game, &["ios"]).env("PATH", "")).contains("Xcode was not found"));
    assert!(
        game.join("android/settings.gradle").is_file()
            && game.join("ios/Game.xcodeproj/project.pbxproj").is_file()
    );
    assert!(
        fs::read_to_string(game.join("ios/rust/Cargo.toml"))
            .unwrap()
            .contains("path = \"../../engine/crescent\"")
    );
}

#[test]
fn an_id_that_a_store_would_refuse_is_named() {
    let (_parent, game) = new_game("coins");
    for (id, platform) in [
        ("coins", "ios"),
        ("com.my-games.coins", "android"),
        ("com.my_games.coins", "ios"),
        ("com.2048.game", "android"),
        ("com..a", "ios"),
    ] {
        set_manifest(&game, &format!("id = \"{id}\"\ntitle = \"Coins\""));
        fails_with(&mut export(&game, &[platform]), &[id, "is no valid", "com.example.coins"]);
        assert!(!game.join(platform).exists());
    }
}

#[test]
fn a_title_stays_text_in_the_plist() {
    let (_parent, game) = new_game("coins");
    set_manifest(
        &game,
        "id = \"com.example.coins\"\ntitle = \"</string> & {{id}} 金\"\norientation = \"landscape\"",
    );
    succeeds(&mut export(&game, &["ios"]));
    let info: serde_json::Value = plist::from_file(game.join("ios/App/Info.plist")).unwrap();
    assert_eq!(info["CFBundleDisplayName"], "</string> & {{id}} 金");
    assert_eq!(info["UISupportedInterfaceOrientations"][0], "UIInterfaceOrientationLandscapeLeft");
}

#[test]
fn versions_and_the_app_link_come_from_the_manifest() {
    let (_parent, game) = new_game("coins");
    let read = |path: &str| fs::read_to_string(game.join(path)).unwrap();
    let with =
        |lines: &str| set_manifest(&game, &format!("id = \"a.coins\"\ntitle = \"C\"\n{lines}"));
    for (line, rule) in [
        ("version = \"1.0-beta\"", "version must be one to three numbers"),
        ("build = 0", "build must be from 1"),
        ("app_link = \"http://example.com\"", "app_link must be https://"),
        ("app_link = \"https://example.com/\\\"/>\"", "app_link must be https://"),
    ] {
        with(line);
        fails_with(&mut export(&game, &["ios"]), &["crescent.toml:3", rule]);
    }

    with("");
    succeeds(&mut export(&game, &["ios"]));
    assert!(read("ios/Game.xcconfig").ends_with("#include \"Signing.xcconfig\"\n"));
    // Xcode rewrites the project as soon as it is opened, which must not stand in a new version's way.
    fs::write(game.join("ios/Game.xcodeproj/project.pbxproj"), "mine").unwrap();
    with("version = \"2.1\"\nbuild = 9");
    succeeds(&mut export(&game, &["ios"]));
    assert!(
        read("ios/Game.xcconfig")
            .ends_with("MARKETING_VERSION = 2.1\nCURRENT_PROJECT_VERSION = 9\n")
    );

    with("app_link = \"https://example.com/coins/\"");
    succeeds(&mut export(&game, &["ios", "--app-clip", "--out", "linked"]));
    let rights: serde_json::Value =
        plist::from_file(game.join("linked/App/App.entitlements")).unwrap();
    let domains = serde_json::json!(["applinks:example.com", "appclips:example.com"]);
    assert_eq!(rights["com.apple.developer.associated-domains"], domains);
    assert!(read("linked/site/.well-known/apple-app-site-association").contains("\"/coins/*\""));
    assert!(read("linked/App/Info.plist").contains("<string>https://example.com/coins/</string>"));
}

#[cfg(unix)]
#[test]
fn a_jdk_is_found_by_java_home_and_in_android_studio() {
    use std::os::unix::fs::PermissionsExt;
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let add_program = |path: &str| {
        fs::create_dir_all(home.join(path).parent().unwrap()).unwrap();
        fs::write(home.join(path), "").unwrap();
        fs::set_permissions(home.join(path), fs::Permissions::from_mode(0o755)).unwrap();
    };
    for part in ["build-tools/1/d8", "platforms/1/a", "ndk/1/a", "platform-tools/adb"] {
        add_program(&format!("sdk/{part}"));
    }
    add_program("jdk/bin/javac");
    let finds = |java_home: &str| {
        let mut doctor = crescent(home);
        doctor
            .arg("doctor")
            .env("PATH", "")
            .env("HOME", home)
            .env("ANDROID_HOME", home.join("sdk"));
        let said = doctor.env("JAVA_HOME", home.join(java_home)).output().unwrap().stdout;
        String::from_utf8_lossy(&said).contains("ok       the Android SDK, its NDK and a JDK")
    };
    assert!(finds("jdk") && !finds("gone"));
    add_program("android-studio/jbr/bin/javac");
    assert!(finds("gone"));
}

#[test]
fn an_icon_is_square_and_loses_its_alpha() {
    let (_parent, game) = new_game("coins");
    set_manifest(&game, "id = \"com.example.coins\"\ntitle = \"Coins\"\nicon = \"icon.png\"");
    fails_with(&mut export(&game, &["ios"]), &["icon.png cannot be read"]);
    image::RgbaImage::new(8, 4).save(game.join("icon.png")).unwrap();
    fails_with(&mut export(&game, &["ios"]), &["is 8x4; it must be square"]);
    image::RgbaImage::from_pixel(8, 8, image::Rgba([200, 0, 0, 255]))
        .save(game.join("icon.png"))
        .unwrap();
    succeeds(&mut export(&game, &["ios"]));
    let icon =
        image::open(game.join("ios/App/Assets.xcassets/AppIcon.appiconset/icon.png")).unwrap();
    assert_eq!((icon.width(), icon.as_rgb8().unwrap().get_pixel(500, 500).0), (1024, [200, 0, 0]));
}

#[test]
fn a_second_export_keeps_edits_or_refuses() {
    let (_parent, game) = new_game("coins");
    let read = |path: &str| fs::read_to_string(game.join("ios").join(path)).unwrap();
    succeeds(&mut export(&game, &["ios", "--app-clip"]));
    fs::write(game.join("ios/Signing.xcconfig"), "DEVELOPMENT_TEAM = MINE").unwrap();
    set_manifest(&game, "id = \"com.example.coins\"\ntitle = \"Second\"");
    succeeds(&mut export(&game, &["ios"]));
    assert_eq!(read("Signing.xcconfig"), "DEVELOPMENT_TEAM = MINE");
    assert!(
        read("App/Info.plist").contains("Second") && !game.join("ios/Clip/Info.plist").exists()
    );

    fs::write(game.join("ios/App/Info.plist"), "mine").unwrap();
    set_manifest(&game, "id = \"com.example.third\"\ntitle = \"Third\"");
    fails_with(&mut export(&game, &["ios"]), &["App/Info.plist", "nothing was written"]);
    assert!(
        read("App/Info.plist") == "mine"
            && !read("Game.xcodeproj/project.pbxproj").contains("third")
    );
    fails_with(&mut export(&game, &["android", "--out", "src"]), &["is not an earlier export"]);
}

#[test]
fn a_library_refuses_games_that_cannot_share_it() {
    let ((_a, coins), (_b, gems)) = (new_game("coins"), new_game("gems"));
    let (coins_path, gems_path) = (coins.to_str().unwrap(), gems.to_str().unwrap());
    fails_with(&mut export(&coins, &["android", ".", gems_path]), &["add --library"]);
    fails_with(
        &mut export(&coins, &["android", ".", coins_path, "--library"]),
        &["both have the id"],
    );
    succeeds(&mut export(&coins, &["android", ".", gems_path, "--library"]));
    fs::write(gems.join("engine/crescent/src/error.rs"), "// edited").unwrap();
    fails_with(
        &mut export(&coins, &["ios", ".", gems_path, "--library"]),
        &[coins_path, gems_path, "engine/crescent/src/error.rs", "crescent upgrade"],
    );
}
