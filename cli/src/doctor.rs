//! `crescent doctor`: what each platform needs, and what this machine has.

use crate::phones::sdk;
use crate::toolchain::{self, Toolchain};
use anyhow::{Result, ensure};
use std::env::{self, consts::OS};
use std::path::Path;
use std::process::Command;

#[derive(clap::Args)]
pub struct Args {
    /// Install the Rust targets that are missing
    #[arg(long)]
    fix: bool,
}

struct Need {
    name: String,
    met: bool,
    fix: String,
}

fn need(name: &str, met: bool, fix: &str) -> Need {
    Need { name: name.into(), met, fix: fix.into() }
}

pub fn run(args: Args) -> Result<()> {
    let target = |target: &str| {
        let met = if args.fix {
            Toolchain::get(target).is_ok()
        } else {
            Toolchain::find(target).is_some()
        };
        need(
            &format!("the {target} target"),
            met,
            &format!("run `crescent doctor --fix`, or `rustup target add {target}`"),
        )
    };
    let essential = [("Every platform", everywhere()), ("Web", vec![target(toolchain::WEB)])];
    let android_tools = sdk::Tools::find().and(sdk::adb()).err().map(|missing| missing.to_string());
    let has_xcode = output("xcodebuild", &["-version"]).is_some();
    let mut ios = vec![target(toolchain::IOS), need("Xcode", has_xcode, "install Xcode on a Mac")];
    if has_xcode {
        let is_intel = env::consts::ARCH == "x86_64";
        ios.push(target(if is_intel { "x86_64-apple-ios" } else { "aarch64-apple-ios-sim" }));
    }
    let optional = [
        ("Smaller web exports", vec![wasm_opt()]),
        ("Play scripts", headless()),
        ("Window", window()),
        (
            "Android",
            vec![
                target(toolchain::ANDROID),
                need(
                    "the Android SDK, its NDK and a JDK",
                    android_tools.is_none(),
                    &android_tools.unwrap_or_default(),
                ),
            ],
        ),
        ("iOS", ios),
        ("Backend", vec![need("npm", which::which("npm").is_ok(), "install Node.js 22 or later")]),
    ];
    for (platform, needs) in essential.iter().chain(&optional) {
        println!("{platform}");
        for Need { name, met, fix } in needs {
            if *met { println!("  ok       {name}") } else { println!("  missing  {name}: {fix}") }
        }
    }
    ensure!(
        essential.iter().flat_map(|(_, needs)| needs).all(|need| need.met),
        "this machine cannot build a game for the web yet; see what is missing above"
    );
    Ok(())
}

fn everywhere() -> Vec<Need> {
    let minimum = env!("CARGO_PKG_RUST_VERSION");
    let numbers = |version: &str| {
        version.split('.').take(2).map(|part| part.parse().unwrap_or(0)).collect::<Vec<u32>>()
    };
    let recent = output("rustc", &["--version"])
        .is_some_and(|line| numbers(line.trim_start_matches("rustc ")) >= numbers(minimum));
    let mut needs = vec![
        need(
            &format!("Rust {minimum} or later"),
            recent,
            "install it from https://rustup.rs, or run `rustup update`",
        ),
        need(
            "clippy",
            output("cargo", &["clippy", "--version"]).is_some(),
            "run `rustup component add clippy`",
        ),
    ];
    // On Windows, rustup's installer offers the linker, which is not on the PATH.
    if OS != "windows" {
        let fix = if OS == "macos" { "run `xcode-select --install`" } else { "install gcc" };
        needs.push(need("a C linker", output("cc", &["--version"]).is_some(), fix));
    }
    needs
}

fn wasm_opt() -> Need {
    let version = Toolchain::find(toolchain::WEB)
        .unwrap_or_default()
        .command("wasm-opt")
        .arg("--version")
        .output();
    need("wasm-opt", version.is_ok(), "install binaryen")
}

fn headless() -> Vec<Need> {
    if OS != "linux" {
        return vec![need("a graphics driver, which the system provides", true, "")];
    }
    let has_driver = ["/usr/share", "/usr/local/share", "/etc"].iter().any(|root| {
        Path::new(root)
            .join("vulkan/icd.d")
            .read_dir()
            .is_ok_and(|mut drivers| drivers.next().is_some())
    });
    vec![need(
        "a Vulkan driver",
        has_driver || env::var_os("VK_DRIVER_FILES").is_some(),
        "install mesa-vulkan-drivers, which also draws without a GPU",
    )]
}

fn window() -> Vec<Need> {
    if OS != "linux" {
        return vec![need("a display, which the system provides", true, "")];
    }
    let library = |name| output("pkg-config", &["--exists", name]).is_some();
    vec![
        need(
            "ALSA headers",
            library("alsa"),
            "install pkg-config and libasound2-dev (alsa-lib-devel on Fedora)",
        ),
        need(
            "udev headers",
            library("libudev"),
            "install pkg-config and libudev-dev (systemd-devel on Fedora)",
        ),
    ]
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
