//! Through adb.

use super::{Device, Said, ask, choose};
use crate::phones::sdk::{self, Tools};
use crate::phones::{self, Phone, apk};
use crate::project::Project;
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

const HOW_TO_CONNECT: &str = "plug one in and turn on USB debugging in its developer options, or start an emulator from Android Studio's Device Manager";

const REFUSALS: [(&str, &str); 5] = [
    (
        "INSTALL_FAILED_UPDATE_INCOMPATIBLE",
        "the phone has this app signed with another key; uninstall it there, which deletes its saves",
    ),
    (
        "INSTALL_FAILED_VERSION_DOWNGRADE",
        "the phone has a later build; raise `build` in crescent.toml",
    ),
    (
        "INSTALL_PARSE_FAILED_NO_CERTIFICATES",
        "the phone finds the APK unsigned; install the newest Build-Tools from Android Studio's SDK Manager",
    ),
    ("INSTALL_FAILED_INSUFFICIENT_STORAGE", "the phone is full; free some space on it"),
    (
        "INSTALL_FAILED_USER_RESTRICTED",
        "the phone refused; allow installing over USB in its developer options, and accept its prompt",
    ),
];

struct Adb {
    program: PathBuf,
    serial: String,
}

impl Adb {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["-s", &self.serial]);
        command
    }

    /// adb joins its arguments for the phone's shell, so each is quoted.
    fn shell(&self, words: &[&str]) -> Result<Said> {
        ask(self.command().arg("shell").arg(shlex::try_join(words.iter().copied())?))
    }

    fn property(&self, name: &str) -> Result<String> {
        self.shell(&["getprop", name])?.or_explain("the phone does not answer", &[])
    }

    fn process(&self, id: &str) -> Result<Option<u32>> {
        let said = self.shell(&["pidof", id])?;
        Ok(said.output.split_whitespace().next().and_then(|number| number.parse().ok()))
    }
}

pub fn run(game: &Project, wanted: Option<&str>, link: Option<&str>) -> Result<ExitCode> {
    let program = sdk::adb()?;
    let listing = ask(Command::new(&program).args(["devices", "-l"]))?;
    let listing = listing.or_explain("adb cannot list phones", &[])?;
    let from_adb = std::env::var("ANDROID_SERIAL").ok();
    let device = choose(devices(&listing), wanted.or(from_adb.as_deref()), HOW_TO_CONNECT)?;
    let adb = Adb { program, serial: device.id.clone() };
    let abi = check(&adb, &device)?;

    let tools = Tools::find()?;
    let project = phones::write_app(Phone::Android, game)?;
    let apk = apk::build(&tools, game, &project, abi)?;
    eprintln!("Installing on {}", device.name);
    ask(adb.command().args(["install", "-r"]).arg(apk))?
        .or_explain("the app was not installed", &REFUSALS)?;

    let id = &game.manifest.id;
    let activity = format!("{id}/dev.crescent.CrescentActivity");
    let mut start = vec!["am", "start", "-S", "-W", "-n", &activity];
    start.extend(link.into_iter().flat_map(|link| ["-d", link]));
    adb.shell(&start)?.or_explain("the app was not started", &[])?;
    // The build may have outlasted the screen.
    if is_locked(&adb)? {
        eprintln!("Unlock {} to play", device.name);
    }
    follow(&adb, id)
}

/// Each with adb's word for its state.
fn devices(listing: &str) -> Vec<Device<&str>> {
    let lines = listing.lines().skip_while(|line| !line.starts_with("List of devices")).skip(1);
    let devices = lines.filter_map(|line| {
        let mut words = line.split_whitespace();
        let (id, kind) = (words.next()?, words.next()?);
        let name = words.find_map(|word| word.strip_prefix("model:")).unwrap_or(id);
        Some(Device { id: id.into(), name: name.into(), kind })
    });
    devices.collect()
}

/// Refuses, before a long build, a phone that could not play it.
fn check(adb: &Adb, device: &Device<&str>) -> Result<apk::Abi> {
    let name = &device.name;
    match device.kind {
        "device" => {}
        "unauthorized" => {
            bail!("{name} does not trust this computer; unlock it, and allow USB debugging")
        }
        // The start of "no permissions".
        "no" => bail!(
            "you may not use {name}; install android-sdk-platform-tools-common, join the plugdev group, and plug it in again"
        ),
        state => bail!("{name} is {state}; wait until it has started, or plug it in again"),
    }
    let level = adb.property("ro.build.version.sdk")?;
    ensure!(
        level.parse().is_ok_and(|level: u32| level >= apk::MIN_SDK),
        "{name} has API level {level}; a game needs Android 8 (API 26) or later"
    );
    ensure!(!is_locked(adb)?, "{name} is locked; unlock it, and run this again");
    let abis = adb.property("ro.product.cpu.abilist")?;
    let abi = abis.split(',').find_map(|name| apk::ABIS.into_iter().find(|abi| abi.name == name));
    abi.with_context(|| format!("{name} runs only {abis}; a game needs a 64-bit phone or emulator"))
}

fn is_locked(adb: &Adb) -> Result<bool> {
    let windows = adb.shell(&["dumpsys", "window"])?.output;
    Ok(["isKeyguardShowing=true", "mDreamingLockscreen=true"]
        .iter()
        .any(|sign| windows.contains(sign)))
}

/// Prints the app's log until its process ends.
fn follow(adb: &Adb, id: &str) -> Result<ExitCode> {
    let Some(process) = adb.process(id)? else {
        let crashes = ask(adb.command().args(["logcat", "-d", "-b", "crash", "-t", "100"]))?;
        bail!("the app stopped as it started. The phone's latest crashes:\n{}", crashes.output);
    };
    eprintln!("Following the log; Ctrl-C stops that, and leaves the game running");
    let mut logcat = adb.command();
    logcat.args(["logcat", "-v", "tag", &format!("--pid={process}")]);
    let mut logcat = logcat.args(["Crescent:V", "*:E"]).stdin(Stdio::null()).spawn()?;
    let mut has_ended = false;
    // After the app's end, one more wait lets its last lines through.
    while logcat.wait_timeout(Duration::from_secs(1))?.is_none() {
        if has_ended {
            logcat.kill()?;
            logcat.wait()?;
            eprintln!("The app has ended");
            return Ok(ExitCode::SUCCESS);
        }
        has_ended = !adb.process(id).is_ok_and(|now| now == Some(process));
    }
    bail!("the phone's log broke off; plug it in again")
}
