//! Builds a debug-signed APK with the SDK's own tools, so that a first try needs no Gradle.

use super::sdk::Tools;
use crate::cache;
use crate::project::Project;
use crate::toolchain::{ANDROID, Toolchain};
use anyhow::{Context, Result, ensure};
use std::env::{self, consts::OS};
use std::path::{Path, PathBuf};
use std::{fs, process::Command};

/// As in `hosts/android/app/build.gradle`.
pub const MIN_SDK: u32 = 26;
const TARGET_SDK: &str = "36";
const LIBRARY: &str = "libcrescent_games.so";

/// A processor, as Android and Rust name it.
#[derive(Clone, Copy)]
pub struct Abi {
    pub name: &'static str,
    target: &'static str,
}

/// Phones, and emulators on Intel machines.
pub const ABIS: [Abi; 2] = [
    Abi { name: "arm64-v8a", target: ANDROID },
    Abi { name: "x86_64", target: "x86_64-linux-android" },
];

pub fn build(tools: &Tools, game: &Project, project: &Path, abi: Abi) -> Result<PathBuf> {
    let (main, work) = (project.join("app/src/main"), tempfile::tempdir()?);
    let (work, apk) =
        (work.path(), project.join("build").join(format!("{}.apk", game.manifest.id)));
    let (libraries, min_sdk) = (format!("lib/{}", abi.name), MIN_SDK.to_string());
    fs::create_dir_all(work.join(&libraries))?;
    fs::create_dir_all(project.join("build"))?;
    fs::copy(
        compile_rust(tools, &project.join("app/rust"), abi.target)?,
        work.join(&libraries).join(LIBRARY),
    )?;

    // Gradle supplies the package itself, and refuses a manifest that has one.
    let manifest = fs::read_to_string(main.join("AndroidManifest.xml"))?;
    fs::write(
        work.join("AndroidManifest.xml"),
        manifest.replacen("<manifest", &format!("<manifest package=\"{}\"", game.manifest.id), 1),
    )?;
    let tool = |name: &str| {
        let mut command = tools.command(name);
        command.current_dir(work);
        command
    };
    run(tool("aapt2").args(["compile", "-o", "resources.zip", "--dir"]).arg(main.join("res")))?;
    let (version, build) = super::versions(game);
    let versions = [
        "--min-sdk-version",
        &min_sdk,
        "--target-sdk-version",
        TARGET_SDK,
        "--version-code",
        &build.to_string(),
        "--version-name",
        version,
    ];
    run(tool("aapt2")
        .args(["link", "-o", "packed.apk", "--manifest", "AndroidManifest.xml", "resources.zip"])
        .args(versions)
        .arg("-I")
        .arg(&tools.android_jar))?;
    run(tool("javac")
        .args(["--release", "8", "-Xlint:-options", "-encoding", "UTF-8", "-d", "classes", "-cp"])
        .arg(&tools.android_jar)
        .args(files(&main.join("java"), "java")))?;
    run(tool("d8")
        .args(["--min-api", &min_sdk, "--output", ".", "--lib"])
        .arg(&tools.android_jar)
        .args(files(&work.join("classes"), "class")))?;
    // Stored, not compressed, and on 16 KB boundaries: Android maps the library straight from the APK.
    run(tool("jar").args([
        "-u0Mf",
        "packed.apk",
        "classes.dex",
        &format!("{libraries}/{LIBRARY}"),
    ]))?;
    run(tool("zipalign").args(["-f", "16384", "packed.apk", "aligned.apk"]))?;

    let key = std::path::absolute(cache::folder().join("android-debug.keystore"))?;
    if !key.exists() {
        fs::create_dir_all(cache::folder())?;
        let identity = [
            "-alias",
            "debug",
            "-dname",
            "CN=Android Debug",
            "-keyalg",
            "RSA",
            "-validity",
            "10000",
        ];
        run(tool("keytool")
            .args(["-genkeypair", "-storepass", "android", "-keypass", "android"])
            .args(identity)
            .arg("-keystore")
            .arg(&key))?;
    }
    run(tool("apksigner")
        .args(["sign", "--ks-pass", "pass:android", "--ks"])
        .arg(key)
        .arg("--out")
        .arg(&apk)
        .arg("aligned.apk"))?;
    Ok(apk)
}

fn compile_rust(tools: &Tools, folder: &Path, triple: &str) -> Result<PathBuf> {
    let (host, ending) = match OS {
        "macos" => ("darwin", ""),
        "windows" => ("windows", ".cmd"),
        _ => ("linux", ""),
    };
    let linker = tools.ndk.join(format!(
        "toolchains/llvm/prebuilt/{host}-x86_64/bin/{triple}{MIN_SDK}-clang{ending}"
    ));
    ensure!(
        linker.is_file(),
        "the NDK has no {}; install a newer one from Android Studio's SDK Manager",
        linker.display()
    );
    let target =
        env::var_os("CARGO_TARGET_DIR").map_or(Ok(folder.join("target")), std::path::absolute)?;
    let mut cargo = Toolchain::get(triple)?.command("cargo");
    let variable = format!("CARGO_TARGET_{}_LINKER", triple.to_uppercase().replace('-', "_"));
    cargo.current_dir(folder).env(variable, linker);
    run(cargo
        .args([
            "rustc",
            "--lib",
            "--release",
            "--crate-type",
            "cdylib",
            "--target",
            triple,
            "--target-dir",
        ])
        .arg(&target))?;
    Ok(target.join(triple).join("release").join(LIBRARY))
}

fn files(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let paths =
        walkdir::WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
    paths.filter(move |path| path.extension().is_some_and(|found| found == extension))
}

fn run(command: &mut Command) -> Result<()> {
    let name =
        Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string();
    let status = command.stdout(std::io::stderr()).status().with_context(|| {
        format!("cannot run {name}; it comes with the SDK's Build-Tools or with a JDK")
    })?;
    ensure!(status.success(), "{name} failed, so no APK was built; see its errors above");
    Ok(())
}
