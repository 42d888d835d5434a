//! The wasm module that turns shaders into GLSL, for browsers with only WebGL2. It is the same for every
//! game, so it is built once for a machine.

use super::module::{Compiled, Profile, flags, optimise};
use crate::cache::{self, BUILDS, IN_USE, Lock};
use crate::toolchain::{Toolchain, WEB};
use crate::{embedded, engine_copy, files};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::PathBuf;

/// It runs for moments and is downloaded before the first frame, so size counts most.
const WORKSPACE: &str = r#"
[workspace]

[profile.release]
opt-level = "z"
lto = true
codegen-units = 1
panic = "abort"
strip = "debuginfo"
"#;

/// Where to get it.
#[derive(Clone)]
pub enum Translator {
    /// The folder of an engine's `crescent-glsl` package.
    Sources(PathBuf),
    /// The path of a stock one's files, without their endings.
    Built(PathBuf),
}

impl Translator {
    pub fn get(&self) -> Result<Compiled> {
        let package = match self {
            Self::Built(stem) => return Compiled::read(stem).context(crate::stock::DAMAGED),
            Self::Sources(package) => package,
        };
        let sources = engine_copy::sources(package)?;
        let lock_file = embedded::text("Cargo.lock");
        let folder = cache::folder().join(BUILDS).join("translators");
        let stem = folder.join(cache::fingerprint((&sources, locked_naga(lock_file), WORKSPACE)));
        let _in_use = Lock::shared(&cache::folder().join(IN_USE))?;
        let _turn = Lock::alone(&folder.join("lock"))?;
        if let Ok(built) = Compiled::read(&stem) {
            return Ok(built);
        }

        eprintln!("Building the WebGL2 fallback's translator, which every game will share");
        let workshop = folder.join("workshop");
        files::remove(&workshop)?;
        for (name, bytes) in &sources {
            let added = if name == "Cargo.toml" { WORKSPACE } else { "" };
            files::write(&workshop.join(name), [bytes, added.as_bytes()].concat())?;
        }
        files::write(&workshop.join("Cargo.lock"), lock_file)?;
        let (toolchain, target) = (Toolchain::get(WEB)?, workshop.join("target"));
        let mut cargo = toolchain.command("cargo");
        cargo.current_dir(&workshop).args([
            "build",
            "--quiet",
            "--release",
            "--features=module",
            "--target",
            WEB,
        ]);
        cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
        let status = cargo.env("CARGO_ENCODED_RUSTFLAGS", flags(Profile::Ship)).status()?;
        ensure!(
            status.success(),
            "the WebGL2 fallback does not build; see above, or set `webgl = false` in crescent.toml"
        );
        let wasm = fs::read(target.join(WEB).join("release/crescent_glsl.wasm"))?;
        let built = Compiled::optimised(optimise(&toolchain, wasm)?, String::new());
        built.write(&stem)?;
        files::remove(&workshop)?;
        Ok(built)
    }
}

/// The entry of its one dependency, since the rest of the lock file changes for other reasons.
fn locked_naga(lock_file: &str) -> Option<&str> {
    lock_file
        .split("[[package]]")
        .find(|package| package.trim_start().starts_with("name = \"naga\""))
}
