//! The Gradle projects.

use super::app_link::AppLink;
use super::folder::fill;
use super::{Files, apk, app_id, icon, link_scheme, sdk, versions};
use crate::embedded;
use crate::project::Project;
use anyhow::Result;
use crescent_assets::Orientation;
use std::path::Path;

/// Pixels across the 72 units of an icon that a launcher shows, on the densest screens.
const ICON_SIDE: u32 = 288;

pub fn app(game: &Project) -> Result<Files> {
    let id = app_id(game, "Android application id", '_')?;
    let orientation = match game.manifest.orientation {
        Orientation::Any => "fullUser",
        Orientation::Portrait => "userPortrait",
        Orientation::Landscape => "userLandscape",
    };
    let (title, scheme) = (string_resource(&game.manifest.title), link_scheme(id));
    let link = AppLink::of(game);
    let app_links = link.as_ref().map(app_links).unwrap_or_default();
    let values = [
        ("app_links", app_links.as_str()),
        ("id", id),
        ("title", &title),
        ("scheme", &scheme),
        ("orientation", orientation),
    ];
    let mut files = Files::default();
    files.add_built_in("hosts/android/project", "", &values);
    files.add_built_in("hosts/android/app", "app", &values);
    files.add("app/src/main/res/drawable-xxxhdpi/icon.png", icon::png(game, ICON_SIDE)?);
    let (version, build) = versions(game);
    files.add(
        "app/version.properties",
        format!("# From crescent.toml.\nversion={version}\nbuild={build}\n"),
    );
    if let Some(link) = link {
        files.add("site/.well-known/assetlinks.json", link.for_android(id));
    }
    for (path, bytes) in embedded::folder("hosts/android/wrapper") {
        files.add(path, bytes);
    }
    files.add_all("app", module());
    Ok(files)
}

/// The manifest's lines for the link's own path and all below it.
fn app_links(AppLink { link, domain, path }: &AppLink) -> String {
    let data = |kind: &str, end: &str| {
        format!("                <data android:{kind}=\"{path}{end}\" />\n")
    };
    let paths =
        if path.is_empty() { String::new() } else { data("path", "") + &data("pathPrefix", "/") };
    let values = [("link", *link), ("domain", domain), ("paths", &paths)];
    fill(embedded::text("hosts/android/app-links.xml"), &values)
}

pub fn library(expo: bool) -> Files {
    let mut files = module();
    files.add_built_in(if expo { "hosts/expo/android" } else { "hosts/android/library" }, "", &[]);
    files
}

/// What every Gradle module with games in it has.
fn module() -> Files {
    let mut files = Files::default();
    files.add_built_in("hosts/android/java", "src/main/java", &[]);
    files.add("src/main/res/raw/crescent_licenses.txt", embedded::licenses());
    for name in ["cargo.gradle", "proguard-rules.pro"] {
        files.add(name, embedded::text(&format!("hosts/android/{name}")));
    }
    files
}

pub fn finish_app(game: &Project, out: &Path) -> Result<()> {
    match sdk::Tools::find() {
        Ok(tools) => println!(
            "Built {}, signed with a debug key. `crescent run --android` plays the game on a phone.",
            apk::build(&tools, game, out, apk::ABIS[0])?.display()
        ),
        Err(missing) => println!("No APK was built: {missing}, then export again."),
    }
    if let Some(link) = AppLink::of(game) {
        println!(
            "For links to open the app, put your signing key's SHA-256 in site/.well-known/assetlinks.json, and serve that folder from {}.",
            link.domain
        );
    }
    println!(
        "For Google Play, write signing.properties (app/build.gradle lists its keys), and run `./gradlew bundleRelease`."
    );
    Ok(())
}

/// Android reads quotes, backslashes and a leading `@` or `?` in a string resource, on top of XML's own escapes.
fn string_resource(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' | '"' | '\'' | '\\' | '@' | '?' | '\0'..='\x1f' => {
            format!("\\u{:04x}", u32::from(character))
        }
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
