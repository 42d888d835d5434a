//! Finds the Android SDK's tools, its NDK and a JDK.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{env, process::Command};

/// The JDK that Android Studio brings, under the home folder or the root.
const STUDIO_JDKS: [&str; 7] = [
    "Applications/Android Studio.app/Contents/jbr/Contents/Home",
    "android-studio/jbr",
    "opt/android-studio/jbr",
    "usr/local/android-studio/jbr",
    "snap/android-studio/current/jbr",
    "Program Files/Android/Android Studio/jbr",
    "AppData/Local/Programs/Android Studio/jbr",
];

pub struct Tools {
    build_tools: PathBuf,
    pub android_jar: PathBuf,
    pub ndk: PathBuf,
    /// None for the one on the `PATH`.
    jdk: Option<PathBuf>,
}

impl Tools {
    /// The error names what is missing, and its fix.
    pub fn find() -> Result<Self> {
        let sdk = sdk()?;
        let part = |folder: &str, name: &str| {
            newest(&sdk.join(folder)).with_context(|| {
                format!("the SDK has no {name}; install one from Android Studio's SDK Manager")
            })
        };
        Ok(Self {
            build_tools: part("build-tools", "Build-Tools")?,
            android_jar: part("platforms", "platform")?.join("android.jar"),
            ndk: env::var_os("ANDROID_NDK_HOME")
                .map(PathBuf::from)
                .filter(|ndk| ndk.is_dir())
                .map_or_else(|| part("ndk", "NDK"), Ok)?,
            jdk: jdk()?,
        })
    }

    /// One of the Build-Tools or the JDK's. Some of the first are scripts that look for Java.
    pub fn command(&self, name: &str) -> Command {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let first = [Some(self.build_tools.clone()), self.jdk.as_ref().map(|jdk| jdk.join("bin"))];
        let path = env::join_paths(first.into_iter().flatten().chain(env::split_paths(&inherited)));
        let path = path.unwrap_or(inherited);
        let program = which::which_in(name, Some(&path), ".").unwrap_or_else(|_| name.into());
        let mut command = Command::new(program);
        command.env("PATH", path);
        match &self.jdk {
            Some(jdk) => command.env("JAVA_HOME", jdk),
            None => command.env_remove("JAVA_HOME"),
        };
        command
    }
}

pub fn adb() -> Result<PathBuf> {
    let in_sdk = program_in(&sdk()?.join("platform-tools"), "adb");
    in_sdk
        .or_else(|| which::which("adb").ok())
        .context("the SDK has no Platform-Tools; install them from Android Studio's SDK Manager")
}

fn sdk() -> Result<PathBuf> {
    let home = dirs::home_dir().unwrap_or_default();
    let usual = ["Android/Sdk", "Library/Android/sdk", "AppData/Local/Android/Sdk"]
        .map(|path| home.join(path));
    let named = ["ANDROID_HOME", "ANDROID_SDK_ROOT"].into_iter().find_map(env::var_os);
    let sdk = named.map(PathBuf::from).or(usual.into_iter().find(|sdk| sdk.is_dir()));
    let sdk = sdk
        .filter(|sdk| sdk.is_dir())
        .context("the Android SDK was not found; install Android Studio or set ANDROID_HOME")?;
    Ok(std::path::absolute(sdk)?)
}

/// The `PATH` comes last, since a Mac has a `javac` there even with no JDK.
fn jdk() -> Result<Option<PathBuf>> {
    let roots =
        [dirs::home_dir().unwrap_or_default(), if cfg!(windows) { "C:/" } else { "/" }.into()];
    let studios = roots.iter().flat_map(|root| STUDIO_JDKS.map(|path| root.join(path)));
    let named = env::var_os("JAVA_HOME").and_then(|jdk| std::path::absolute(jdk).ok());
    let mut known = named.into_iter().chain(studios);
    match known.find(|jdk| program_in(&jdk.join("bin"), "javac").is_some()) {
        Some(jdk) => Ok(Some(jdk)),
        None => which::which("javac").map(|_| None).ok().context(
            "no JDK was found; install Android Studio, or set JAVA_HOME to a JDK 17 or later",
        ),
    }
}

fn program_in(folder: &Path, name: &str) -> Option<PathBuf> {
    which::which(folder.join(name)).ok()
}

/// The folder with the highest version in its name.
fn newest(parent: &Path) -> Option<PathBuf> {
    let version = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        name.split(|c: char| !c.is_ascii_digit())
            .filter_map(|number| number.parse().ok())
            .collect::<Vec<u64>>()
    };
    let entries = parent.read_dir().ok()?.flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).max_by_key(version)
}
