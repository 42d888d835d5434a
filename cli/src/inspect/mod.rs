//! `crescent inspect`: what the importer makes of one file.

mod editors;
mod model;
mod shot;

use anyhow::{Result, anyhow, bail, ensure};
use crescent_assets::import::{
    Folder, Picture, Sound, import_font, import_model, is_editor_file, kind_of, panorama_size,
};
use crescent_assets::{Kind, conversion_advice};
use serde_json::{Value, json};
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A .glb or .gltf model, a PNG, JPEG or WebP image, a sound, an .hdr panorama, a font, a Tiled or LDtk
    /// level, an Aseprite file, or a JSON sprite sheet or config
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Also draw the model or image to this file
    #[arg(long, value_name = "PNG")]
    shot: Option<PathBuf>,
    /// Draw the model half-way through this clip, not at rest
    #[arg(long, value_name = "NAME", requires = "shot")]
    clip: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let (folder, name) = Folder::around(&args.file)?;
    let bytes = folder.read(&name)?;
    let named = |cause: String| anyhow!("{} {cause}", folder.label(&name));
    if let Some(Ok(shot)) = args.shot.as_ref().map(|shot| shot.canonicalize()) {
        ensure!(
            shot != args.file.canonicalize()?,
            "--shot names the file being inspected; name another"
        );
    }
    let mut description = json!({
        "file": args.file.to_string_lossy(), "bytes": bytes.len(),
        "triangles": 0, "bounds": null, "clips": [], "nodes": [], "materials": [], "warnings": [],
    });
    let details = match kind_of(&name) {
        Kind::Model => {
            let imported = import_model(&folder, &name, &bytes)?;
            if let Some(png) = &args.shot {
                shot::draw(&folder, &name, &imported, args.clip.as_deref(), png)?;
            }
            model::describe(&imported)
        }
        Kind::Image | Kind::Pixels => {
            let picture = Picture::read(bytes).map_err(named)?;
            let details = describe_picture(&picture);
            if let Some(png) = &args.shot {
                crate::files::write(png, Picture::from_pixels(picture.image).bytes)?;
            }
            details
        }
        Kind::Sound | Kind::Music => {
            ensure!(args.shot.is_none(), "a sound has no picture; leave out --shot");
            let Sound { seconds, rate, channels } = Sound::read(&bytes).map_err(named)?;
            json!({ "kind": "sound", "seconds": number(seconds), "sample_rate": rate, "channels": channels })
        }
        Kind::Environment => {
            ensure!(args.shot.is_none(), "--shot draws only models and images; leave it out");
            let (width, height) = panorama_size(&bytes).map_err(named)?;
            json!({ "kind": "environment", "width": width, "height": height })
        }
        Kind::Font => {
            ensure!(args.shot.is_none(), "--shot draws only models and images; leave it out");
            let exported = import_font(&bytes).map_err(|cause| named(cause.0))?;
            json!({ "kind": "font", "exported_bytes": exported.len() })
        }
        Kind::Language => describe_table(&folder.label(&name), &bytes)?,
        Kind::Bytes if is_editor_file(&name) => {
            ensure!(args.shot.is_none(), "--shot draws only models and images; leave it out");
            editors::describe(&editors::import(&folder, &name, &bytes)?)
        }
        Kind::Bytes if matches!(name.rsplit('.').next(), Some("tsx" | "tsj" | "tx" | "tj" | "ldtkl")) => bail!(
            "{} is a part of a map; inspect the map or the project that uses it",
            folder.label(&name)
        ),
        Kind::Bytes if name.ends_with(".po") => describe_table(&folder.label(&name), &bytes)?,
        Kind::Config => bail!(
            "{} is a config, which only its game can judge; try it with `crescent play`",
            folder.label(&name)
        ),
        Kind::Bytes | Kind::Level | Kind::Atlas => bail!(
            "{} is not in a format that Crescent reads; {}",
            folder.label(&name),
            conversion_advice(&name).unwrap_or(
                "save it as .glb, .gltf, .png, .jpg, .webp, .hdr, .wav, .mp3, .ogg, .opus, .flac, .ttf, .otf, .tmx, .ldtk, .aseprite or .json"
            )
        ),
    };
    for (key, value) in details.as_object().into_iter().flatten() {
        description[key] = value.clone();
    }
    match writeln!(std::io::stdout(), "{description:#}") {
        // The reader, such as `head`, has seen enough.
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

fn describe_table(label: &str, bytes: &[u8]) -> Result<Value> {
    Ok(
        json!({ "kind": "language", "translations": crescent_assets::import::count_translations(label, bytes)? }),
    )
}

fn describe_picture(picture: &Picture) -> Value {
    let (image, color) = (&picture.image, picture.image.color());
    json!({
        "kind": "image",
        "format": picture.ending,
        "width": image.width(),
        "height": image.height(),
        "bits": color.bits_per_pixel() / u16::from(color.channel_count()),
        "transparent": color.has_alpha() && image.to_rgba8().pixels().any(|pixel| pixel[3] < 255),
    })
}

/// To a millionth, without the noise of widening an `f32`.
fn number(value: f32) -> Value {
    json!((f64::from(value) * 1e6).round() / 1e6 + 0.0)
}
