//! `crescent run --android` and `--ios`: build, install, launch, and follow the log.

mod android;
mod ios;

use crate::project::Project;
use anyhow::{Context, Result, anyhow, bail};
use std::process::{Command, ExitCode, Stdio};

/// The flags of `crescent run` for a phone.
#[derive(clap::Args)]
#[command(next_help_heading = "Phones")]
#[command(group = clap::ArgGroup::new("phone").conflicts_with_all(["seed", "size", "language", "record"]))]
pub struct Target {
    /// Play it on the connected Android phone or emulator, and follow its log
    #[arg(long, group = "phone")]
    android: bool,
    /// Play it on the connected iPhone or the open simulator, and follow its log
    #[arg(long, group = "phone")]
    ios: bool,
    /// Which of several, by its name or id
    #[arg(long, value_name = "NAME", requires = "phone")]
    device: Option<String>,
}

impl Target {
    /// None when no phone was asked for.
    pub fn run(&self, game: &Project, link: Option<&str>) -> Option<Result<ExitCode>> {
        let run = if self.android { android::run } else { self.ios.then_some(ios::run)? };
        Some(run(game, self.device.as_deref(), link))
    }
}

struct Device<Kind> {
    id: String,
    name: String,
    kind: Kind,
}

/// The one that is named, or else the only one. `how_to_connect` is the fix for there being none.
fn choose<Kind>(
    mut devices: Vec<Device<Kind>>,
    wanted: Option<&str>,
    how_to_connect: &str,
) -> Result<Device<Kind>> {
    let list = |devices: &[Device<Kind>]| -> String {
        devices.iter().map(|device| format!("\n    {}  {}", device.id, device.name)).collect()
    };
    if devices.is_empty() {
        bail!("no phone was found; {how_to_connect}");
    }
    let all = list(&devices);
    devices
        .retain(|device| wanted.is_none_or(|wanted| device.id == wanted || device.name == wanted));
    match devices.len() {
        0 => bail!(
            "there is no phone \"{}\"; give --device one of these:{all}",
            wanted.unwrap_or_default()
        ),
        1 => Ok(devices.remove(0)),
        _ => bail!("there are several phones; give --device the id of one:{}", list(&devices)),
    }
}

/// What a tool printed, to either stream.
struct Said {
    worked: bool,
    output: String,
    errors: String,
}

fn ask(command: &mut Command) -> Result<Said> {
    let said = command.stdin(Stdio::null()).output();
    let said = said.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let [output, errors] =
        [said.stdout, said.stderr].map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned());
    Ok(Said { worked: said.status.success(), output, errors })
}

impl Said {
    /// Its output, or else an error. `known` has words that the tool may have printed, each with the cause and its fix.
    fn or_explain(self, step: &str, known: &[(&str, &str)]) -> Result<String> {
        if self.worked {
            return Ok(self.output);
        }
        let all = format!("{}\n{}", self.output, self.errors);
        Err(match known.iter().find(|(words, _)| all.contains(words)) {
            Some((_, cause)) => anyhow!("{}\n\n{step}: {cause}", all.trim()),
            None => anyhow!("{step}:\n{}", all.trim()),
        })
    }
}
