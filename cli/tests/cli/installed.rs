//! A maker's first day, with the command installed from git or unpacked from the release archive, and
//! its checkout gone. It is one test because installing takes a while.

use crate::common::*;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const CHECKOUT: &str = "crescent-install-test";

/// Where cargo builds, shared with the run that started this test.
fn target_folder() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_crescent")).ancestors().nth(2).unwrap()
}

/// The command as `cargo install` gives it, and as the archive holds it.
fn install(home: &Path) -> [PathBuf; 2] {
    let checkout = home.join(CHECKOUT);
    let files = succeeds(Command::new("git").current_dir(repository()).args([
        "ls-files",
        "-z",
        "--cached",
        "--others",
        "--exclude-standard",
    ]));
    for file in files.split_terminator('\0').filter(|file| repository().join(file).is_file()) {
        fs::create_dir_all(checkout.join(file).parent().unwrap()).unwrap();
        fs::copy(repository().join(file), checkout.join(file)).unwrap();
    }
    for arguments in [
        &["init"][..],
        &["add", "."],
        &["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "test"],
    ] {
        succeeds(Command::new("git").current_dir(&checkout).args(arguments));
    }
    let url = format!("file://{}", checkout.display());
    let mut cargo = Command::new("cargo");
    cargo
        .args(["install", "--debug", "--locked", "--git", &url, "crescent-cli", "--root"])
        .arg(home);
    // Cargo would take the copy's crates for the repository's, and the next build here would do those again.
    // Settings of their own keep the two apart.
    for name in ["cli", "assets", "protocol"] {
        for setting in ["codegen-units=3", "opt-level=0"] {
            cargo.arg(format!("--config=profile.dev.package.crescent-{name}.{setting}"));
        }
    }
    // Cargo moves the program out of the target folder, where the other tests need theirs, so only the
    // intermediate files are shared.
    let shared =
        std::env::var_os("CARGO_BUILD_BUILD_DIR").map_or(target_folder().to_owned(), PathBuf::from);
    let build = |command: &mut Command| {
        // Cargo sets these for a test. ring's build script watches them, and would run again.
        for (name, _) in std::env::vars() {
            if ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"].iter().any(|own| name.starts_with(own))
            {
                command.env_remove(name);
            }
        }
        command.current_dir(home).env("CARGO_TARGET_DIR", home.join("target"));
        succeeds(command.env("CARGO_BUILD_BUILD_DIR", &shared))
    };
    build(&mut cargo);
    // From the repository, whose command is already built.
    let mut release = Command::new(repository().join("scripts/release"));
    let archive =
        build(release.args(["dev", ".", "starter", "race"]).env("CRESCENT_WEB_PROFILE", "dev"));
    let unpacked = home.join("unpacked");
    fs::create_dir(&unpacked).unwrap();
    succeeds(Command::new("tar").current_dir(&unpacked).args([
        "--strip-components=1",
        "-xf",
        archive.trim(),
    ]));
    assert!(unpacked.join("LICENSE-MIT").is_file());
    fs::remove_dir_all(home.join("target")).unwrap();

    fs::remove_dir_all(checkout).unwrap();
    let cargo_home = std::env::var_os("CARGO_HOME")
        .map_or_else(|| dirs::home_dir().unwrap().join(".cargo"), PathBuf::from);
    for copy in ["git/db", "git/checkouts"]
        .iter()
        .flat_map(|folder| cargo_home.join(folder).read_dir().unwrap().flatten())
    {
        if copy.file_name().to_string_lossy().starts_with(CHECKOUT) {
            fs::remove_dir_all(copy.path()).unwrap();
        }
    }
    [home.join("bin/crescent"), unpacked.join("crescent")]
}

struct Maker {
    crescent: PathBuf,
    game: PathBuf,
}

impl Maker {
    fn runs(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.game)
            .env("CARGO_TARGET_DIR", target_folder())
            .args(arguments.split(' '));
        command
    }

    fn types(&self, arguments: &str) -> Command {
        self.runs(&self.crescent, arguments)
    }

    fn writes(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.game.join(path).parent().unwrap()).unwrap();
        fs::write(self.game.join(path), contents).unwrap();
    }

    /// Replaces the game with one whose step is `body`, on line 7.
    fn writes_step(&self, body: &str) {
        let head =
            "use crescent::prelude::*;\nstruct Mine;\ncrescent::game!(Mine);\nimpl Game for Mine {";
        self.writes("src/lib.rs", format!("{head}\nfn start(_: &mut Context) -> Result<Self> {{ Ok(Self) }}\nfn step(&mut self, cx: &mut Context) {{\n{body}\n}}}}"));
    }

    /// For a command whose build of the engine nothing else shares, which then takes a third of the time.
    fn with_unoptimised_engine(&self, command: impl FnOnce() -> String) {
        self.writes(".cargo/config.toml", "profile.dev.package.crescent.opt-level = 0");
        command();
        fs::remove_dir_all(self.game.join(".cargo")).unwrap();
    }

    fn plays(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&succeeds(&mut self.types(&format!("play {arguments}")))).unwrap()
    }
}

#[test]
fn the_installed_command_makes_plays_checks_and_exports_a_game() {
    let home = tempfile::tempdir().unwrap();
    let [installed, unpacked] = install(home.path());
    let maker = Maker { crescent: installed, game: home.path().join("Mon jeu d'été") };
    succeeds(Command::new(&maker.crescent).arg("new").arg(&maker.game));
    let twin = home.path().join("twin/Mon jeu d'été");
    succeeds(Command::new(&unpacked).arg("new").arg(&twin));
    succeeds(Command::new("diff").arg("-r").args([&maker.game, &twin]));
    let ready_built = Maker { crescent: unpacked, game: twin };
    let won = |maker: &Maker| {
        let mut result = maker.plays("--script tests/win.play");
        // Its times are the one part of a result that differs between two runs.
        assert!(result["cost"].take()["step"]["mean_ms"].as_f64() > Some(0.0));
        result
    };
    assert_eq!(won(&ready_built), won(&maker));
    needs_no_rust_for_a_stock_game(&ready_built.crescent, home.path());

    plays_and_replays(&maker);
    maker.with_unoptimised_engine(|| succeeds(&mut maker.runs("cargo", "test")));
    assert!(succeeds(&mut maker.types("test")).contains("... ok"));
    succeeds(maker.types("export web").env("CRESCENT_WEB_PROFILE", "dev"));
    assert!(
        fs::read_to_string(maker.game.join("dist/index.html"))
            .unwrap()
            .contains("<title>Mon jeu d")
    );
    let checked = succeeds(&mut maker.types("check"));
    assert!(checked.contains("ok: wasm32-unknown-unknown") && checked.contains("ok: it starts"));
    assert_eq!(succeeds(&mut maker.types("check --quick")), "ok: this machine\nok: it starts\n");
    names_what_goes_wrong_in_play(&maker);
    rejects_what_would_not_replay(&maker);
}

fn needs_no_rust_for_a_stock_game(command: &Path, home: &Path) {
    let maker = Maker { crescent: command.to_owned(), game: home.join("racer") };
    succeeds(Command::new(command).arg("new").arg(&maker.game).args(["--from", "race"]));
    let with_no_rust = |arguments: &str| {
        let mut command = maker.types(arguments);
        command.env("PATH", "").env("CRESCENT_CACHE", home.join("no-toolchain"));
        command
    };
    let edit = |path: &str, from: &str, to: &str| {
        let text = fs::read_to_string(maker.game.join(path)).unwrap();
        assert!(text.contains(from), "{path} has no {from}");
        maker.writes(path, text.replacen(from, to, 1));
    };
    let exported_wasm = |out: &str| {
        succeeds(&mut with_no_rust(&format!("export web --out {out}")));
        let mut files = maker.game.join(out).join("files").read_dir().unwrap().flatten();
        let is_game = |name: &str| name.starts_with("game-") && name.ends_with(".wasm");
        let wasm = files.find(|file| is_game(file.file_name().to_str().unwrap())).unwrap();
        fs::read(wasm.path()).unwrap()
    };
    edit("assets/game.toml", "title = \"", "title = \"Zoé's ");
    maker.writes("look.play", "wait 1\nshot title");
    assert!(succeeds(&mut with_no_rust("play --script look.play")).contains("Zoé's "));
    let offline = exported_wasm("offline");
    edit("crescent.toml", "title = ", "backend_url = \"http://127.0.0.1:1\"\ntitle = ");
    assert!(exported_wasm("online") != offline, "a backend changes nothing");

    let mut dev =
        with_no_rust("dev --port 0").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(dev.stderr.take().unwrap()).lines().next();
    dev.kill().unwrap();
    dev.wait().unwrap();
    assert!(first_line.unwrap().unwrap().starts_with("Built in"));

    for path in ["src/lib.rs", "Cargo.toml", "engine/crescent/src/error.rs"] {
        let stock = fs::read_to_string(maker.game.join(path)).unwrap();
        maker.writes(path, stock.replace('\n', "\r\n"));
        succeeds(&mut with_no_rust("play --script look.play"));
        maker.writes(path, stock.replacen('e', "x", 1));
        fails_with(&mut with_no_rust("play --script look.play"), &["install Rust"]);
        maker.writes(path, stock);
    }
    fs::remove_file(maker.game.join("assets/game.toml")).unwrap();
    fails_with(&mut with_no_rust("export web"), &["does not start"]);
}

fn plays_and_replays(maker: &Maker) {
    let won = maker.plays("--script tests/win.play --record win.rec");
    assert_eq!(won["state"]["won"], true);
    let is_restart = |element: &&serde_json::Value| {
        element["role"] == "button" && element["label"] == "Play again"
    };
    let restart = won["hud"].as_array().unwrap().iter().find(is_restart).unwrap();
    assert!(
        restart["rect"][3].as_f64().unwrap() >= 44.0
            && !won["sounds"].as_array().unwrap().is_empty()
    );
    let replayed = maker.plays("--replay win.rec");
    assert_eq!((&replayed["hash"], &replayed["steps"]), (&won["hash"], &won["steps"]));

    maker.writes("look.play", "wait 1\nshot first");
    maker.plays("--script look.play --size 200x100 --out pictures");
    assert_eq!(
        fs::read(maker.game.join("pictures/first.png")).unwrap()[16..24],
        [0, 0, 0, 200, 0, 0, 0, 100]
    );
}

fn names_what_goes_wrong_in_play(maker: &Maker) {
    let without_gpu = |arguments| {
        let mut command = maker.types(arguments);
        command.env("VK_DRIVER_FILES", "/absent.json");
        command
    };
    succeeds(&mut without_gpu("play --script tests/win.play"));
    fails_with(
        &mut without_gpu("play --script look.play"),
        &["look.play:2: no GPU adapter was found; install"],
    );
    maker.with_unoptimised_engine(|| {
        let mut command = maker.types("run");
        fails_with(command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"), &["no display"])
    });

    maker.writes("wrong.play", "wait 5\nexpect score == 3");
    fails_with(
        &mut maker.types("play --script wrong.play"),
        &["wrong.play:2: expected score == 3, but score is 0"],
    );
    maker.writes("wrong.play", "wait 5\ntap \"Quit\"");
    fails_with(
        &mut maker.types("play --script wrong.play"),
        &["labelled \"Quit\"; on screen: ", "\"Jump\""],
    );

    maker.writes("assets/hero.glb", "glTF, but not for long");
    for command in ["play --script look.play", "export web", "check"] {
        fails_with(&mut maker.types(command), &["hero.glb"]);
    }
    fs::remove_file(maker.game.join("assets/hero.glb")).unwrap();
    maker.writes_step("cx.assets().bytes(asset!(\"level.bin\")).ok();");
    fails_with(
        &mut maker.types("play --script look.play"),
        &["there is no file assets/level.bin", "src/lib.rs:7"],
    );

    maker.writes_step("cx.log(format_args!(\"at {}\", cx.steps() * 11)); assert!(cx.steps() < 3);");
    fails_with(
        &mut maker.types("play --script wrong.play --record panic.rec"),
        &["src/lib.rs:7", "at 33", "the game panicked at step 3"],
    );
    fails_with(&mut maker.types("play --replay panic.rec"), &["the game panicked at step 3"]);
    fails_with(
        &mut maker.types("play --replay win.rec"),
        &["first differs from the recording at step 0"],
    );
}

fn rejects_what_would_not_replay(maker: &Maker) {
    let faults = [
        ("let _ = cx.time().sin();", "use math::sin"),
        ("let _ = cx.time().powf(2.5);", "use math::pow"),
        ("let _ = f64::from(cx.time()).ln();", "use math::ln"),
        ("let _ = std::fs::read(\"a\");", "use asset!"),
        ("let _ = std::net::UdpSocket::bind(\"\");", "use cx.room()"),
        ("let _ = std::thread::spawn(|| ());", "spread the work over steps"),
        ("let _ = std::time::Instant::now();", "use cx.time()"),
        ("let _ = std::collections::HashMap::<u8, u8>::new();", "use Map"),
        ("[1_u8, 2].sort_unstable_by_key(|n| n % 2);", "use sort_by_key"),
        ("let _ = std::hash::DefaultHasher::new();", "to scramble a number"),
        ("static mut COUNT: u8 = 0;", "keep it in a field of the game"),
        ("let _ = cx.time().min(-0.0).signum();", "add `+ 0.0`"),
        ("let _ = cfg!(target_os = \"ios\");", "a game is written once"),
    ];
    maker.writes_step(&faults.map(|(code, _)| code).join("\n"));
    let errors = fails_with(&mut maker.types("check"), &faults.map(|(_, advice)| advice));
    for line in 7..7 + faults.len() {
        assert!(errors.contains(&format!("src/lib.rs:{line}:")), "line {line} passed:\n{errors}");
    }
}
