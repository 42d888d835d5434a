//! `crescent run`, `play` and `test`: build the game for this machine, and hand over to it.

use crate::build::Job;
use crate::phones;
use crate::project::{GameArg, Project};
use crate::toolchain::Toolchain;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus};

#[derive(clap::Args)]
pub struct Shared {
    #[command(flatten)]
    game: GameArg,
    /// The seed of the game's random numbers
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The screen, in logical pixels
    #[arg(long, value_name = "WxH")]
    size: Option<String>,
    /// The link that the game is opened with
    #[arg(long, value_name = "URL")]
    launch: Option<String>,
    /// The player's language, such as de or pt-BR
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// Write a recording of the game here
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Build with full optimisation
    #[arg(long)]
    release: bool,
}

#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    phone: phones::run::Target,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true).multiple(true))]
#[command(group = clap::ArgGroup::new("tool").conflicts_with("replay"))]
pub struct PlayArgs {
    #[command(flatten)]
    shared: Shared,
    /// The play script to follow; it comes before --find, --monkey or --interactive
    #[arg(long, value_name = "FILE", group = "input")]
    script: Option<PathBuf>,
    /// The recording to repeat
    #[arg(long, value_name = "FILE", group = "input", conflicts_with_all = ["script", "seed", "size", "launch", "language"])]
    replay: Option<PathBuf>,
    /// Search for input that reaches a condition, such as 'won == true'
    #[arg(long, value_name = "CONDITION", groups = ["input", "tool"])]
    find: Option<String>,
    /// Play this many steps at random, and cut any fault down to a short script
    #[arg(long, value_name = "STEPS", groups = ["input", "tool"])]
    monkey: Option<u64>,
    /// Take commands on standard input, and answer each with a line of JSON
    #[arg(long, groups = ["input", "tool"])]
    interactive: bool,
    /// Write what --find, --monkey or --interactive played as a .play script
    #[arg(long, value_name = "FILE", requires = "tool")]
    write: Option<PathBuf>,
    /// How long --find may search, or --monkey may cut a script down [default: 60]
    #[arg(long, value_name = "SECONDS", requires = "tool", conflicts_with = "interactive")]
    time_limit: Option<f64>,
    /// Write the reported values of every step to a .csv or .jsonl file, with a plot beside it
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// The folder for screenshots [default: shots/ in the game's folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Physical pixels in a screenshot for each logical one
    #[arg(long, value_name = "N", conflicts_with = "replay")]
    pixel_ratio: Option<f32>,
    /// The GPU for screenshots; minimal keeps within the limits of the weakest that a player may have
    #[arg(long, value_name = "KIND", value_parser = ["default", "minimal"])]
    gpu: Option<String>,
}

#[derive(clap::Args)]
pub struct TestArgs {
    #[command(flatten)]
    game: GameArg,
    /// Passed on to `cargo test`, such as a part of a test's name
    #[arg(last = true)]
    arguments: Vec<String>,
}

pub fn run(RunArgs { shared: args, phone }: RunArgs) -> Result<ExitCode> {
    let project = Project::open(&args.game.folder)?;
    if let Some(outcome) = phone.run(&project, args.launch.as_deref()) {
        return outcome;
    }
    let program = project.compile_program(Some("window"), args.release).context(
        "cannot build the game with a window, which on Linux takes pkg-config and the ALSA and udev headers",
    )?;
    exit_code(program.run(|game| args.pass_on(game.arg("run"), &project))?)
}

pub fn play(args: PlayArgs) -> Result<ExitCode> {
    let project = Project::open(&args.shared.game.folder)?;
    let program =
        if args.shared.release { project.compile_program(None, true) } else { project.program() };
    exit_code(program?.run(|game| {
        args.shared.pass_on(game.arg("play"), &project);
        // Without one, Mesa's search for a display prints an error that is none.
        game.env("XDG_RUNTIME_DIR", std::env::var_os("XDG_RUNTIME_DIR").unwrap_or("/".into()));
        flag(game, "--script", args.script);
        flag(game, "--replay", args.replay);
        flag(game, "--find", args.find);
        flag(game, "--monkey", args.monkey.map(|steps| steps.to_string()));
        game.args(args.interactive.then_some("--interactive"));
        flag(game, "--write", args.write);
        flag(game, "--time-limit", args.time_limit.map(|seconds| seconds.to_string()));
        flag(game, "--trace", args.trace);
        flag(game, "--out", args.out);
        flag(game, "--gpu", args.gpu);
        flag(game, "--pixel-ratio", args.pixel_ratio.map(|ratio| ratio.to_string()));
    })?)
}

pub fn test(args: TestArgs) -> Result<ExitCode> {
    let project = Project::open(&args.game.folder)?;
    let toolchain = Toolchain::default();
    let job = Job { subcommand: "test", arguments: &["--no-run"], ..Job::build(&toolchain) };
    ensure!(
        job.run(&project)?.failure().is_none(),
        "the tests do not compile; see the errors above"
    );
    exit_code(job.run_plainly(&project, &args.arguments)?)
}

impl Shared {
    fn pass_on(&self, game: &mut Command, project: &Project) {
        game.arg("--folder").arg(&project.folder);
        flag(game, "--seed", self.seed.map(|seed| seed.to_string()));
        flag(game, "--size", self.size.as_ref());
        flag(game, "--launch", self.launch.as_ref());
        flag(game, "--language", self.language.as_ref());
        flag(game, "--record", self.record.as_ref());
    }
}

fn flag(command: &mut Command, name: &str, value: Option<impl AsRef<std::ffi::OsStr>>) {
    if let Some(value) = value {
        command.arg(name).arg(value);
    }
}

/// The game has already said what went wrong, so only its exit status is passed on.
fn exit_code(status: ExitStatus) -> Result<ExitCode> {
    let code = status.code().with_context(|| format!("the game was stopped: {status}"))?;
    Ok(ExitCode::from(u8::try_from(code).unwrap_or(1)))
}
