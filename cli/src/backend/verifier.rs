//! The game's own wasm, made safe for a backend to replay strangers' runs in.

use crate::files;
use crate::project::Project;
use crate::web::{self, Profile};
use anyhow::{Context, Result, ensure};
use std::fmt::Write;
use std::{fs, path::Path};
use walrus::ir::{BinaryOp, Instr, InstrSeqId, Value};
use walrus::{ConstExpr, GlobalId, LocalFunction, ValType};

/// Holds the verifiers of the latest deploys, each as `ORDER-BUILD.wasm` and `.bin`.
const KEPT: &str = "verifiers";
/// Builds that a backend can replay, with the current one.
const MOST_BUILDS: usize = 3;
/// A Worker has 128 MB for everything.
const MOST_MEMORY: u64 = 64 << 20;
const PAGE: u64 = 64 << 10;
/// These words are linked only into a game that can finish a run.
const MARK: &[u8] = b"Runs::finish was given";

pub struct Verifier {
    /// A checksum, by which a second deploy of the same build is known.
    build: String,
    wasm: Vec<u8>,
    pack: Vec<u8>,
}

impl Verifier {
    /// `None` for a game that has no runs.
    pub fn build(project: &Project, profile: Profile) -> Result<Option<Self>> {
        eprintln!("Building the game's verifier");
        let (wasm, pack) = web::replay::build(project, profile)?;
        if memchr::memmem::find(&wasm, MARK).is_none() {
            return Ok(None);
        }
        let build = format!("{:08x}{:08x}", crc32fast::hash(&wasm), crc32fast::hash(&pack));
        Ok(Some(Self { build, wasm: confine(&wasm)?, pack }))
    }

    fn write(&self, stem: &Path) -> Result<()> {
        files::write(&stem.with_extension("wasm"), &self.wasm)?;
        files::write(&stem.with_extension("bin"), &self.pack)
    }

    /// Call it once the backend has been published, so that this build's players outlast the next deploy.
    pub fn keep(&self, folder: &Path) -> Result<()> {
        let kept = kept(folder);
        let order = kept.first().map_or(1, |(order, _)| order + 1);
        self.write(&folder.join(KEPT).join(format!("{order}-{}", self.build)))?;
        let (others, same): (Vec<_>, Vec<_>) =
            kept.iter().partition(|(_, build)| *build != self.build);
        for (order, build) in others.into_iter().skip(MOST_BUILDS - 1).chain(same) {
            for ending in ["wasm", "bin"] {
                files::remove(&folder.join(KEPT).join(format!("{order}-{build}.{ending}")))?;
            }
        }
        Ok(())
    }
}

/// The order and the build of each, the latest first.
fn kept(folder: &Path) -> Vec<(u32, String)> {
    let read = |file: fs::DirEntry| {
        let name = file.file_name().into_string().ok()?;
        let (order, build) = name.strip_suffix(".wasm")?.split_once('-')?;
        let is_whole = build.bytes().all(|digit| digit.is_ascii_hexdigit())
            && file.path().with_extension("bin").is_file();
        is_whole.then_some((order.parse().ok()?, build.to_owned()))
    };
    let mut kept: Vec<_> =
        fs::read_dir(folder.join(KEPT)).into_iter().flatten().flatten().filter_map(read).collect();
    kept.sort_by(|a, b| b.cmp(a));
    kept
}

/// Writes `build/verifiers.js`, and gives its path and those of all that it imports, from the backend's folder.
pub fn write_modules(folder: &Path, current: Option<&Verifier>) -> Result<Vec<String>> {
    let mut builds = Vec::new();
    if let Some(verifier) = current {
        verifier.write(&folder.join("build/verifier"))?;
        builds.push((verifier.build.clone(), "build/verifier".to_owned()));
    }
    for (order, build) in kept(folder) {
        if builds.len() < MOST_BUILDS && builds.iter().all(|(known, _)| *known != build) {
            let stem = format!("{KEPT}/{order}-{build}");
            builds.push((build, stem));
        }
    }
    let (mut script, mut entries, mut modules) = (String::new(), String::new(), Vec::new());
    for (index, (_, stem)) in builds.iter().enumerate() {
        writeln!(
            script,
            "import module{index} from '../{stem}.wasm';\nimport pack{index} from '../{stem}.bin';"
        )?;
        writeln!(entries, "  {{ module: module{index}, pack: pack{index} }},")?;
        modules.extend([format!("{stem}.wasm"), format!("{stem}.bin")]);
    }
    files::write(
        &folder.join("build/verifiers.js"),
        format!("{script}export default [\n{entries}];\n"),
    )?;
    modules.push("build/verifiers.js".into());
    Ok(modules)
}

/// Bounds the module's memory, and has it burn a unit of `crescent_fuel` in each turn of a loop and each call of a
/// function that calls others. It traps when there is none, so nothing in it can run for ever.
fn confine(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut config = walrus::ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    let mut module = config.parse(wasm).context("cannot read the game's wasm")?;
    ensure!(
        module.imports.iter().next().is_none(),
        "a dependency of the game calls JavaScript, so no backend can replay it; remove it"
    );
    module.memories.iter_mut().for_each(|memory| memory.maximum = Some(MOST_MEMORY / PAGE));
    let fuel = module.globals.add_local(ValType::I64, true, false, ConstExpr::Value(Value::I64(0)));
    module.exports.add("crescent_fuel", fuel);
    for (_, function) in module.funcs.iter_local_mut() {
        for place in places_to_burn(function) {
            burn(function, place, fuel);
        }
    }
    Ok(module.emit_wasm())
}

fn places_to_burn(function: &LocalFunction) -> Vec<InstrSeqId> {
    let (mut places, mut unread, mut calls) = (Vec::new(), vec![function.entry_block()], false);
    while let Some(block) = unread.pop() {
        for (instruction, _) in function.block(block).instrs.iter() {
            match instruction {
                Instr::Loop(body) => {
                    places.push(body.seq);
                    unread.push(body.seq);
                }
                Instr::Block(body) => unread.push(body.seq),
                Instr::IfElse(arms) => unread.extend([arms.consequent, arms.alternative]),
                Instr::Call(_)
                | Instr::CallIndirect(_)
                | Instr::ReturnCall(_)
                | Instr::ReturnCallIndirect(_) => calls = true,
                _ => {}
            }
        }
    }
    places.extend(calls.then(|| function.entry_block()));
    places
}

fn burn(function: &mut LocalFunction, place: InstrSeqId, fuel: GlobalId) {
    let mut block = function.builder_mut().instr_seq(place);
    let rest = std::mem::take(block.instrs_mut());
    block.global_get(fuel).i64_const(1).binop(BinaryOp::I64Sub).global_set(fuel);
    block.global_get(fuel).i64_const(0).binop(BinaryOp::I64LtS);
    block.if_else(None, |empty| _ = empty.unreachable(), |_| {});
    block.instrs_mut().extend(rest);
}
