//! `crescent export replay`: the game's world alone, for a server that checks recordings.

use super::module::{Profile, compile};
use crate::files;
use crate::project::Project;
use anyhow::{Context, Result, ensure};
use crescent_assets::import::ImportedGame;
use crescent_assets::{Kind, Packed, ReplayPack};
use std::io::Cursor;
use std::path::Path;

const MODULE: &str = "replay.wasm";
const PACK: &str = "replay.pack";

pub fn export(project: &Project, out: &Path) -> Result<()> {
    let (module, pack) = build(project, Profile::for_export()?)?;
    files::write(&out.join(MODULE), &module)?;
    files::write(&out.join(PACK), &pack)?;
    println!("{}: 2 files, {} kB", out.display(), (module.len() + pack.len()).div_ceil(1000));
    Ok(())
}

/// The module and its pack.
pub fn build(project: &Project, profile: Profile) -> Result<(Vec<u8>, Vec<u8>)> {
    let pack = pack(project.import()?)?.encode();
    let build = compile(project, profile, None)?;
    let path = build.executable()?;
    ensure!(
        build.runtime.join("src/platform/bare.rs").exists(),
        "this game's engine cannot be built without a browser; run `crescent upgrade`"
    );
    Ok((std::fs::read(path)?, pack))
}

fn pack(game: ImportedGame) -> Result<ReplayPack> {
    let mut files = Vec::new();
    for (entry, bytes) in game.catalog.entries.iter().zip(game.files) {
        files.push(match entry.kind {
            Kind::Image => {
                let image = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
                let size = image.into_dimensions();
                Packed::Image(
                    size.with_context(|| format!("cannot read assets/{}", entry.name))?.into(),
                )
            }
            Kind::Sound | Kind::Music => Packed::Bytes(Vec::new()),
            _ => Packed::Bytes(bytes),
        });
    }
    Ok(ReplayPack { catalog: game.catalog, files })
}
