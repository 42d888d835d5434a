//! `crescent export android` and `crescent export ios`.

mod android;
mod apk;
mod app_link;
mod expo;
mod folder;
mod icon;
mod ios;
pub mod run;
mod rust_crate;
pub mod sdk;
mod xcode;

use crate::project::Project;
use anyhow::{Result, ensure};
use folder::Files;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Phone {
    Android,
    Ios,
}

/// The flags that only phone exports take.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Phones")]
pub struct Options {
    /// More games for a library
    #[arg(value_name = "MORE")]
    more: Vec<PathBuf>,
    /// Write what a host app embeds, with one or more games, in place of an app
    #[arg(long)]
    library: bool,
    /// Write that library as a local Expo module
    #[arg(long)]
    expo: bool,
    /// Write an Expo app with a feed of these games and of downloaded ones
    #[arg(long)]
    expo_feed: bool,
    /// Add an App Clip target to the iOS app
    #[arg(long, conflicts_with_all = ["library", "expo", "expo_feed"])]
    app_clip: bool,
}

impl Phone {
    fn name(self) -> &'static str {
        match self {
            Self::Android => "android",
            Self::Ios => "ios",
        }
    }
}

impl Options {
    fn is_expo(&self) -> bool {
        self.expo || self.expo_feed
    }

    fn is_app(&self) -> bool {
        !(self.library || self.is_expo())
    }
}

pub fn export(phone: Phone, first: Project, options: &Options, out: Option<PathBuf>) -> Result<()> {
    ensure!(
        !options.is_app() || options.more.is_empty(),
        "an app holds one game; add --library to export several"
    );
    ensure!(phone == Phone::Ios || !options.app_clip, "--app-clip is for `crescent export ios`");
    let mut games = vec![first];
    for folder in &options.more {
        games.push(Project::open(folder)?);
    }
    let default = match options {
        Options { expo_feed: true, .. } => "expo-feed".into(),
        Options { expo: true, .. } => "expo-module".into(),
        Options { library: true, .. } => format!("{}-library", phone.name()),
        _ => phone.name().to_owned(),
    };
    let out = std::path::absolute(out.unwrap_or_else(|| games[0].folder.join(default)))?;
    if options.expo_feed {
        write(phone, &games, options, &out.join(expo::MODULE_IN_FEED))?;
        expo::write_feed(&games, &out)?;
    } else {
        write(phone, &games, options, &out)?;
    }
    println!("Wrote {}", out.display());

    match (phone, options.is_app()) {
        _ if options.expo_feed => println!(
            "Export the other platform into it too, name your list of games in games.ts, and run `npm install` and `npm run {}` there.",
            phone.name()
        ),
        _ if options.expo => println!(
            "Put it in your Expo app's modules/ folder, export the other platform into it too, and make a development build."
        ),
        (Phone::Android, true) => android::finish_app(&games[0], &out)?,
        (Phone::Android, false) => println!(
            "Include it as a Gradle module of your app, and add a dev.crescent.CrescentView. It needs the NDK and `rustup target add aarch64-linux-android`."
        ),
        (Phone::Ios, true) => ios::say_what_is_left(&games[0], &out, options.app_clip),
        (Phone::Ios, false) => println!(
            "Add `pod 'CrescentGames', :path => ...` to your Podfile, and call crescent_ios_view; see crescent.h. It needs Xcode and `rustup target add aarch64-apple-ios aarch64-apple-ios-sim`."
        ),
    }
    Ok(())
}

/// Brings the app's project in its usual folder up to date, and gives that folder. An App Clip that it has stays.
fn write_app(phone: Phone, game: &Project) -> Result<PathBuf> {
    let out = game.folder.join(phone.name());
    let options = Options { app_clip: out.join("Clip/Info.plist").exists(), ..Options::default() };
    write(phone, std::slice::from_ref(game), &options, &out)?;
    Ok(out)
}

fn write(phone: Phone, games: &[Project], options: &Options, out: &Path) -> Result<()> {
    for game in games {
        game.check_configs(&game.import_for_export()?)?;
    }
    // An Expo module has a folder for each platform, which each export fills on its own.
    let root = if options.is_expo() { out.join(phone.name()) } else { out.to_owned() };
    let (mut files, rust_folder) = match (phone, options.is_app()) {
        (Phone::Android, true) => (android::app(&games[0])?, "app/rust"),
        (Phone::Android, false) => (android::library(options.is_expo()), "rust"),
        (Phone::Ios, true) => (ios::app(&games[0], options.app_clip)?, "rust"),
        (Phone::Ios, false) => (ios::library(games, options.is_expo())?, "rust"),
    };
    files.add_all(rust_folder, rust_crate::files(games, &root.join(rust_folder))?);
    if options.is_expo() {
        expo::write_shared(out)?;
    }
    files.write(&root)?;
    if phone == Phone::Ios && options.is_app() {
        ios::write_signing(out)?;
    }
    rust_crate::seed_lock_file(&games[0], &root.join(rust_folder))
}

/// What players see, and what the stores count.
fn versions(game: &Project) -> (&str, u32) {
    (game.manifest.version.as_deref().unwrap_or("1.0"), game.manifest.build.unwrap_or(1))
}

/// The game's id, if each of its dotted parts is what the store allows. `extra` is the one other character that is.
fn app_id<'a>(game: &'a Project, kind: &str, extra: char) -> Result<&'a str> {
    let id = &game.manifest.id;
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphabetic())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || c == extra)
    };
    ensure!(
        id.contains('.') && id.split('.').all(is_part),
        "crescent.toml: id \"{id}\" is no valid {kind}; give two or more parts between dots, each a letter and then letters or digits, like \"com.example.coins\""
    );
    Ok(id)
}

/// The scheme of the links that open the app.
fn link_scheme(id: &str) -> String {
    id.to_lowercase().replace('_', "-")
}
