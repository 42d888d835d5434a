//! The `crescent` command. Results go to standard output; progress and errors to standard error.

#[macro_use]
mod terminal;

mod backend;
mod build;
mod cache;
mod check;
mod dev;
mod doctor;
mod embedded;
mod engine_copy;
mod export;
mod files;
mod inspect;
mod new;
mod phones;
mod play;
mod project;
mod stock;
mod toolchain;
mod upgrade;
mod web;

use clap::Parser;
use std::process::ExitCode;

/// Make, play and ship instant games.
#[derive(Parser)]
#[command(name = "crescent", version)]
enum Command {
    /// Make a game, with its own copy of the engine
    New(new::Args),
    /// Serve the game to a browser, and reload it on every change
    Dev(dev::Args),
    /// Play the game in a window, or on a phone
    Run(play::RunArgs),
    /// Play the game with no window, from a script or a recording
    Play(play::PlayArgs),
    /// Run the game's `cargo test`, with the engine that is already built
    Test(play::TestArgs),
    /// Describe a model, image or sound as JSON
    Inspect(inspect::Args),
    /// Check that the game compiles for every platform and will replay
    Check(check::Args),
    /// Build what gets shipped
    Export(export::Args),
    /// Add, run, deploy or look after the game's backend
    Backend(backend::Args),
    /// Say what each platform needs
    Doctor(doctor::Args),
    /// Replace the game's engine copy with this command's
    Upgrade(upgrade::Args),
    /// Show or trim the builds that all games share
    Cache(cache::command::Args),
    #[command(hide = true)]
    BuildStock(stock::BuildArgs),
}

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Run(args) => return play::run(args),
        Command::Play(args) => return play::play(args),
        Command::Test(args) => return play::test(args),
        Command::New(args) => new::run(args),
        Command::Dev(args) => dev::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Check(args) => check::run(args),
        Command::Export(args) => export::run(args),
        Command::Backend(args) => backend::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Upgrade(args) => upgrade::run(args),
        Command::Cache(args) => cache::command::run(args),
        Command::BuildStock(args) => stock::build(args),
    }?;
    Ok(ExitCode::SUCCESS)
}
