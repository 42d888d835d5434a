//! Through xcodebuild, and then simctl for a simulator or devicectl for a phone.

use super::{Device, ask, choose};
use crate::phones::{self, Phone};
use crate::project::Project;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const HOW_TO_CONNECT: &str = "plug in an iPhone with iOS 17 or later and trust this Mac on it, or start a simulator with `open -a Simulator`";
const NO_XCODE: &str = "Xcode was not found; install it on a Mac, and open it once";
const SIGN: &str = "put your team's id after DEVELOPMENT_TEAM in ios/Signing.xcconfig, and sign in under Accounts in Xcode's settings";

const REFUSALS: [(&str, &str); 7] = [
    ("requires a development team", SIGN),
    ("No Account", SIGN),
    ("No signing certificate", SIGN),
    ("No profiles for", SIGN),
    ("No code signature found", SIGN),
    ("Developer Mode", "turn on Developer Mode under Privacy & Security in the phone's settings"),
    ("device is locked", "the phone is locked; unlock it, and run this again"),
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Simulator { booted: bool },
    Phone { paired: bool, for_developers: bool },
}

fn xcrun(arguments: &[&str]) -> Command {
    let mut command = Command::new("xcrun");
    command.args(arguments);
    command
}

pub fn run(game: &Project, wanted: Option<&str>, link: Option<&str>) -> Result<ExitCode> {
    let mut devices = simulators()?;
    // Xcode brings dozens, so one that is off counts only when it is named.
    devices.retain(|device| {
        device.kind == Kind::Simulator { booted: true }
            || wanted.is_some_and(|wanted| device.id == wanted || device.name == wanted)
    });
    devices.extend(connected_phones());
    let device = choose(devices, wanted, HOW_TO_CONNECT)?;
    let (name, udid, id) = (&device.name, device.id.as_str(), game.manifest.id.as_str());
    let project = phones::write_app(Phone::Ios, game)?;

    let (mut install, mut launch, link_variable);
    match device.kind {
        Kind::Simulator { .. } => {
            let boot = ask(&mut xcrun(&["simctl", "bootstatus", udid, "-b"]))?;
            boot.or_explain("the simulator did not start", &[])?;
            install = xcrun(&["simctl", "install", udid]);
            install.arg(build(&project, udid, "iphonesimulator")?);
            launch = xcrun(&[
                "simctl",
                "launch",
                "--console-pty",
                "--terminate-running-process",
                udid,
                id,
            ]);
            link_variable = "SIMCTL_CHILD_CRESCENT_LAUNCH";
        }
        Kind::Phone { paired, for_developers } => {
            ensure!(paired, "{name} does not trust this Mac; unlock it, and tap Trust");
            ensure!(
                for_developers,
                "{name} is not in Developer Mode; turn that on under Privacy & Security in its settings"
            );
            ensure!(has_team(&project), "a phone runs only signed apps; {SIGN}");
            let lock = devicectl(&["device", "info", "lockState", "--device", udid]);
            ensure!(
                lock["passcodeRequired"] != true,
                "{name} is locked; unlock it, and run this again"
            );
            install = xcrun(&["devicectl", "device", "install", "app", "--device", udid]);
            install.arg(build(&project, udid, "iphoneos")?);
            launch = xcrun(&[
                "devicectl",
                "device",
                "process",
                "launch",
                "--console",
                "--terminate-existing",
            ]);
            launch.args(["--device", udid, id]);
            link_variable = "DEVICECTL_CHILD_CRESCENT_LAUNCH";
        }
    }
    eprintln!("Installing on {name}");
    ask(&mut install)?.or_explain("the app was not installed", &REFUSALS)?;
    eprintln!("Following the log; Ctrl-C stops the game");
    let ended = launch.envs(link.map(|link| (link_variable, link))).status()?;
    ensure!(
        ended.success(),
        "the app did not start, or crashed; see above. A phone must be unlocked, and must trust your team under VPN & Device Management in its general settings"
    );
    Ok(ExitCode::SUCCESS)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn simulators() -> Result<Vec<Device<Kind>>> {
    let said = ask(&mut xcrun(&["simctl", "list", "devices", "available", "--json"]));
    let said = said.ok().filter(|said| said.worked).context(NO_XCODE)?;
    let listing: Value = serde_json::from_str(&said.output).context("simctl's list is not JSON")?;
    let runtimes = listing["devices"].as_object().into_iter().flatten();
    let on_ios = runtimes.filter(|(runtime, _)| runtime.contains(".iOS-"));
    let devices =
        on_ios.filter_map(|(_, devices)| devices.as_array()).flatten().map(|device| Device {
            id: text(&device["udid"]),
            name: text(&device["name"]),
            kind: Kind::Simulator { booted: device["state"] == "Booted" },
        });
    Ok(devices.collect())
}

/// Its result, which it writes only to a file. Null when it fails, as before Xcode 15.
fn devicectl(arguments: &[&str]) -> Value {
    let result = || {
        let folder = tempfile::tempdir().ok()?;
        let file = folder.path().join("result.json");
        ask(xcrun(&["devicectl"]).args(arguments).arg("--json-output").arg(&file)).ok()?;
        serde_json::from_slice::<Value>(&fs::read(file).ok()?).ok()?.get("result").cloned()
    };
    result().unwrap_or_default()
}

/// The list also has every phone that was ever paired, and watches.
fn connected_phones() -> Vec<Device<Kind>> {
    let listing = devicectl(&["list", "devices"]);
    let here = listing["devices"].as_array().into_iter().flatten().filter(|device| {
        device["hardwareProperties"]["platform"] == "iOS"
            && device["hardwareProperties"]["reality"] != "simulated"
            && device["connectionProperties"]["tunnelState"] != "unavailable"
    });
    let phones = here.map(|device| Device {
        id: text(&device["hardwareProperties"]["udid"]),
        name: text(&device["deviceProperties"]["name"]),
        kind: Kind::Phone {
            paired: device["connectionProperties"]["pairingState"] == "paired",
            for_developers: device["deviceProperties"]["developerModeStatus"] != "disabled",
        },
    });
    phones.collect()
}

/// Xcode's own settings page writes the team into the project.
fn has_team(project: &Path) -> bool {
    let files = ["Signing.xcconfig", "Game.xcodeproj/project.pbxproj"];
    let texts = files.map(|file| fs::read_to_string(project.join(file)).unwrap_or_default());
    texts.iter().flat_map(|text| text.lines()).any(|line| {
        let setting = line.split("//").next().and_then(|line| line.split_once('='));
        setting.is_some_and(|(name, team)| {
            name.contains("DEVELOPMENT_TEAM") && team.contains(char::is_alphanumeric)
        })
    })
}

/// Gives the app.
fn build(project: &Path, udid: &str, platform: &str) -> Result<PathBuf> {
    eprintln!("Building with Xcode, which takes minutes the first time");
    let mut command = xcrun(&["xcodebuild", "-quiet", "-allowProvisioningUpdates"]);
    let settings = ["-project", "Game.xcodeproj", "-scheme", "Game", "-configuration", "Debug"];
    command.args(settings).args(["-derivedDataPath", "build", "-destination"]);
    command.arg(format!("id={udid}")).arg("build").current_dir(project);
    ask(&mut command)?.or_explain("Xcode did not build the app", &REFUSALS)?;
    Ok(project.join(format!("build/Build/Products/Debug-{platform}/Game.app")))
}
