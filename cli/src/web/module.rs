//! Compiles a game to wasm, and makes the scripts that run it.

use super::pruning::NeverCalled;
use super::ways::Needs;
use super::{Translator, brotli_size, ordering, page, panics, script};
use crate::build::{Build, Job};
use crate::project::Project;
use crate::stock::Stock;
use crate::toolchain::{Toolchain, WEB};
use crate::{cache, files};
use anyhow::{Context, Result, bail, ensure};
use crescent_assets::Manifest;
use std::path::{Path, PathBuf};
use std::{env, fs};
use wasm_bindgen_cli_support::Bindgen;

/// Where an engine keeps its page. It comes from the game's own engine copy, whose wasm it must match.
const PAGE_SOURCES: &str = "src/platform/web/page";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Small and fast: what players get.
    Ship,
    /// The same game, quick to build.
    Quick,
    /// Quick to build, with the recording and the overlay's figures.
    Dev,
}

impl Profile {
    pub fn for_export() -> Result<Self> {
        match env::var("CRESCENT_WEB_PROFILE").unwrap_or_default().as_str() {
            "" | "web" => Ok(Self::Ship),
            "dev" => Ok(Self::Quick),
            other => {
                bail!("CRESCENT_WEB_PROFILE is \"{other}\"; set it to dev or web, or unset it")
            }
        }
    }
}

/// A game's code, ready for a page.
pub struct Module {
    pub code: Compiled,
    /// Kept, so that a change of assets does not wait for it.
    pub wasm_sum: u32,
    /// The engine's `index.html`, with its `{{names}}` still to fill.
    pub template: String,
    pub boot_script: String,
    pub needs: Needs,
    /// `None` for an engine copy that has none.
    pub fallback: Option<Fallback>,
    /// The folder of the `crescent` package.
    pub engine: PathBuf,
}

/// What a browser with only WebGL2 needs besides.
pub struct Fallback {
    pub script: String,
    pub translator: Translator,
}

impl Module {
    /// The inner error is the compiler's text, which has also gone to the terminal.
    pub fn build(project: &Project, profile: Profile) -> Result<Result<Self, String>> {
        let stock = Stock::find(project);
        let (code, engine) = if let Some(stock) = &stock {
            let has_backend = Manifest::read(&project.folder)?.backend_url.is_some();
            (stock.module(profile, has_backend)?, project.folder.join("engine/crescent"))
        } else {
            match Compiled::build(project, profile)? {
                Ok(compiled) => compiled,
                Err(errors) => return Ok(Err(errors)),
            }
        };
        let sources = engine.join(PAGE_SOURCES);
        let template = script::read(&sources.join("index.html"))?;
        let boot_script =
            script::bundle(&sources, if profile == Profile::Dev { "dev.js" } else { "boot.js" })?;
        let mut fallback = None;
        if sources.join("webgl").exists() {
            let own = || Translator::Sources(engine.with_file_name("glsl"));
            let translator = stock.map_or_else(own, |stock| stock.translator());
            let script = script::bundle_module(&sources.join("webgl"), "main.js")?;
            fallback = Some(Fallback { script, translator });
        }
        let (wasm_sum, needs) = (page::fnv1a(&code.wasm), Needs::of(&code.wasm));
        Ok(Ok(Self { code, wasm_sum, template, boot_script, needs, fallback, engine }))
    }

    /// One of the page's modules under `portal/`.
    pub fn portal_script(&self, name: &str) -> Result<String> {
        Ok(script::compact(&script::read(
            &self.engine.join(PAGE_SOURCES).join("portal").join(name),
        )?))
    }

    /// The fallback, where the game allows it and can run on it.
    pub fn fallback_for(&self, manifest: &Manifest) -> Option<&Fallback> {
        self.fallback.as_ref().filter(|_| self.needs.ways(manifest.webgl).contains(&"webgl2"))
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Compiled {
    #[serde(skip)]
    pub wasm: Vec<u8>,
    /// wasm-bindgen's JavaScript module.
    pub bindings: String,
    /// The wasm's size with brotli, which takes seconds to find. `None` unless it is optimised.
    pub download: Option<usize>,
    /// Of the wasm, to notice a file that was cut short.
    checksum: u32,
}

impl Compiled {
    /// Gives the folder of the `crescent` package too. The inner error is the compiler's text.
    pub fn build(project: &Project, profile: Profile) -> Result<Result<(Self, PathBuf), String>> {
        let feature = if profile == Profile::Dev { "dev" } else { "web" };
        let build = compile(project, profile, Some(feature))?;
        if let Some(errors) = build.failure() {
            return Ok(Err(errors.to_owned()));
        }
        let never_called =
            NeverCalled::find(&build.runtime, &project.workspace().join("Cargo.lock"))?;
        let (wasm, bindings) = bind(build.executable()?, profile, never_called)?;
        let runtime = build.runtime.clone();
        drop(build);
        let compiled = match profile {
            Profile::Ship => Self::optimised(optimise(&Toolchain::get(WEB)?, wasm)?, bindings),
            _ => Self { checksum: crc32fast::hash(&wasm), wasm, bindings, download: None },
        };
        Ok(Ok((compiled, runtime)))
    }

    pub(super) fn optimised(wasm: Vec<u8>, bindings: String) -> Self {
        let download = Some(brotli_size(&wasm, 11));
        Self { checksum: crc32fast::hash(&wasm), wasm, bindings, download }
    }

    /// `stem` is the path of its two files, without their endings.
    pub fn write(&self, stem: &Path) -> Result<()> {
        files::write(&stem.with_extension("wasm"), &self.wasm)?;
        files::write(&stem.with_extension("json"), serde_json::to_vec(self)?)
    }

    pub fn read(stem: &Path) -> Result<Self> {
        let mut compiled: Self = serde_json::from_slice(&fs::read(stem.with_extension("json"))?)?;
        compiled.wasm = fs::read(stem.with_extension("wasm"))?;
        ensure!(crc32fast::hash(&compiled.wasm) == compiled.checksum, "its wasm has changed");
        Ok(compiled)
    }
}

/// Runs the compiler. With none of the engine's features, it builds the world alone.
pub(super) fn compile(project: &Project, profile: Profile, feature: Option<&str>) -> Result<Build> {
    let toolchain = Toolchain::get(WEB)?;
    let job = Job {
        profile: if profile == Profile::Ship { "web" } else { "dev" },
        target: Some(WEB),
        feature,
        variables: &[("CARGO_ENCODED_RUSTFLAGS", flags(profile).into())],
        ..Job::build(&toolchain)
    };
    job.run(project)
}

/// They are the same for every game, or none could use what another has built. Relaxed SIMD stays off,
/// since its results differ between machines.
pub(super) fn flags(profile: Profile) -> String {
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    // Panic locations would carry the maker's folders to players. The last prefix that matches counts.
    if let (Profile::Ship, Some(home)) = (profile, dirs::home_dir()) {
        let cargo_home = env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
        // Cargo names the game's own files from its folder. This keeps them so where another crate inlines their code.
        flags.push("--remap-path-prefix==".into());
        flags.push(format!("--remap-path-prefix={}=~", home.display()));
        for hidden in [cargo_home.join("registry/src"), cache::folder().join(cache::ENGINES)] {
            flags.push(format!("--remap-path-prefix={}=", hidden.display()));
        }
    }
    flags.join("\x1f")
}

fn bind(
    program: &Path,
    profile: Profile,
    never_called: Option<NeverCalled>,
) -> Result<(Vec<u8>, String)> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).web(true)?.typescript(false).omit_default_module_path(true);
    bindgen.remove_name_section(profile == Profile::Ship).remove_producers_section(true);
    let mut output = bindgen.generate_output().context(
        "cannot bind the game's wasm; if its engine is from another version of this command, run `crescent upgrade`",
    )?;
    ensure!(
        output.local_modules().is_empty() && output.snippets().values().all(Vec::is_empty),
        "a dependency brings JavaScript files of its own, which no phone could run; remove it"
    );
    let mut bindings = script::compact(output.js());
    if let Some(never_called) = never_called {
        never_called.cut_from(output.wasm_mut());
    }
    if profile == Profile::Ship {
        panics::shorten(output.wasm_mut());
        // Each import's name ends in a hash, which would be downloaded twice and does not compress.
        let names = output.wasm_mut().imports.iter_mut().map(|import| &mut import.name);
        for (index, name) in names.filter(|name| name.starts_with("__wb")).enumerate() {
            let short = format!("${index:x}");
            bindings = bindings.replace(&format!("\n{name}:"), &format!("\n{short}:"));
            if bindings.contains(&format!("\n{short}:")) {
                *name = short;
            }
        }
    }
    Ok((output.wasm_mut().emit_wasm(), bindings))
}

/// Runs wasm-opt where there is one, and keeps its result if that downloads smaller.
pub(super) fn optimise(toolchain: &Toolchain, wasm: Vec<u8>) -> Result<Vec<u8>> {
    let shrink = [
        "-Oz",
        // The lowest kilobyte is the far end of the stack, so no address that wraps round can mean it.
        "--low-memory-unused",
        // These leave fewer bytes, but less that repeats, and so a larger download.
        "--one-caller-inline-max-function-size=50",
        "--skip-pass=local-cse",
        "--skip-pass=merge-similar-functions",
    ];
    let Some(mut small) = wasm_opt(toolchain, &wasm, &shrink)? else {
        return Ok(wasm);
    };
    ordering::name_by_place(&mut small)?;
    let last = ["--reorder-functions-by-name", "--strip-target-features", "--strip-producers"];
    let ordered = wasm_opt(toolchain, &small, &last)?;
    Ok(ordered.filter(|ordered| brotli_size(ordered, 9) < brotli_size(&wasm, 9)).unwrap_or(wasm))
}

/// `None` where it is not installed, or is too old.
fn wasm_opt(toolchain: &Toolchain, wasm: &[u8], options: &[&str]) -> Result<Option<Vec<u8>>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("game.wasm");
    fs::write(&file, wasm)?;
    match toolchain.command("wasm-opt").args(options).arg(&file).arg("-o").arg(&file).output() {
        Ok(output) if output.status.success() => Ok(Some(fs::read(file)?)),
        Ok(_) => {
            eprintln!(
                "warning: wasm-opt could not read the game, so it is left out; update binaryen"
            );
            Ok(None)
        }
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        Err(error) => bail!("cannot run wasm-opt: {error}; reinstall or remove binaryen"),
    }
}
