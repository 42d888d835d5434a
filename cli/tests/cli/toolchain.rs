//! Getting the wasm target, against stand-ins for rustc, rustup and micromamba.

use crate::common::*;
use std::os::unix::fs::PermissionsExt;
use std::{fs, process::Command};

/// A Rust that has a target once `$HOME/TARGET` exists.
const RUSTC: &str = r#"[ "$1" = --version ] && echo "rustc 1.93.0" || echo "$HOME/$4""#;

fn machine(programs: &[(&str, &str)]) -> (tempfile::TempDir, impl Fn() -> Command + use<>) {
    let home = tempfile::tempdir().unwrap();
    let usual = [("rustc", RUSTC), ("cargo", "true"), ("cc", "true")];
    for (name, body) in usual.iter().chain(programs) {
        fs::write(home.path().join(name), format!("#!/bin/sh\n{body}\n")).unwrap();
        fs::set_permissions(home.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let path = home.path().to_owned();
    let doctor = move || {
        let mut command = crescent(&path);
        command
            .env_clear()
            .env("HOME", &path)
            .env("PATH", &path)
            .env("CRESCENT_CACHE", path.join("cache"));
        command.env("CRESCENT_RUSTUP_SECONDS", "1").arg("doctor");
        command
    };
    (home, doctor)
}

#[test]
fn rustup_is_asked_first_and_only_with_fix() {
    let (_home, doctor) =
        machine(&[("rustup", r#"/bin/mkdir "$HOME/$3""#), ("micromamba", "exit 1")]);
    fails_with(&mut doctor(), &["cannot build a game for the web yet"]);
    assert!(
        succeeds(doctor().env_remove("CRESCENT_RUSTUP_SECONDS").arg("--fix"))
            .contains("ok       the wasm32-unknown-unknown target")
    );
}

#[test]
fn a_linker_is_needed_and_wasm_opt_is_only_advised() {
    let (home, doctor) = machine(&[]);
    fs::create_dir(home.path().join("wasm32-unknown-unknown")).unwrap();
    assert!(succeeds(&mut doctor()).contains("missing  wasm-opt: install binaryen"));
    fs::remove_file(home.path().join("cc")).unwrap();
    fails_with(&mut doctor(), &["cannot build a game for the web yet"]);
}

#[test]
fn conda_forge_serves_when_rustup_hangs() {
    let micromamba = r#"/bin/mkdir -p "$7/bin" && printf '#!/bin/sh\necho /\n' > "$7/bin/rustc" && /bin/chmod +x "$7/bin/rustc""#;
    let (home, doctor) = machine(&[("rustup", "exec /bin/sleep 600"), ("micromamba", micromamba)]);
    assert!(succeeds(doctor().arg("--fix")).contains("ok       the wasm32-unknown-unknown target"));
    assert!(home.path().join("cache/toolchain/bin/rustc").exists());
}

#[test]
fn with_neither_the_command_to_run_is_printed() {
    let (home, _) = machine(&[]);
    let (_parent, game) = new_game("coins");
    let mut export = crescent(&game);
    export.env_clear().env("HOME", home.path()).env("PATH", home.path()).args(["export", "web"]);
    fails_with(&mut export, &["\n    rustup target add wasm32-unknown-unknown"]);
}
