//! `crescent dev`: serves the game, and builds it again on every change.

mod lan;
mod server;
mod watch;

use crate::project::{GameArg, Project};
use crate::stock::Stock;
use crate::toolchain::{Toolchain, WEB};
use crate::web::{self, Module, Profile};
use anyhow::{Result, anyhow};
use server::Server;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Instant;
use watch::{Change, Watch};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArg,
    /// The port to serve on; 0 takes any that is free
    #[arg(long, default_value_t = 8080, value_name = "N")]
    port: u16,
    /// Serve HTTPS to the local network, for a phone
    #[arg(long)]
    lan: bool,
    /// Show the game as cards in a swipe feed
    #[arg(long)]
    feed: bool,
    /// Start the game afresh after each edit, in place of replaying to the same moment
    #[arg(long)]
    fresh: bool,
}

pub fn run(args: Args) -> Result<()> {
    let project = Project::open(&args.game.folder)?;
    let listener = listen(args.port, args.lan)?;
    let port = listener.local_addr()?.port();
    let mut watch = Watch::new(&project.folder)?;
    let mut imported = Some(project.import()?);
    if Stock::find(&project).is_none() {
        // A machine that cannot compile is told so before anything is served.
        Toolchain::get(WEB)?;
    }

    let addresses = if args.lan { lan::addresses()? } else { vec![Ipv4Addr::LOCALHOST] };
    let certificate = args.lan.then(|| lan::certificate(&addresses)).transpose()?;
    let server = Server::start(listener, certificate, &project, &args)?;
    let (scheme, path) =
        (if args.lan { "https" } else { "http" }, if args.feed { "feed/" } else { "" });
    let urls: Vec<_> =
        addresses.iter().map(|ip| format!("{scheme}://{ip}:{port}/{path}")).collect();
    urls.iter().for_each(|url| println!("{url}"));
    if args.lan {
        lan::print_invitation(&urls[0])?;
    }

    // `unshown` is the largest change since the last build that worked.
    let (mut module, mut change, mut unshown) = (None, Change::Code, Change::Code);
    loop {
        unshown = unshown.max(change);
        let began = Instant::now();
        let mut rebuild = || {
            // A failed compile is tried again on any change, since a missing asset can be its cause.
            let built = match module.take().filter(|_| change != Change::Code) {
                Some(built) => built,
                None => match Module::build(&project, Profile::Dev)? {
                    Ok(built) => built,
                    Err(diagnostics) => return Ok(Err(diagnostics)),
                },
            };
            let built = module.insert(built);
            watch.add_engine(&built.engine)?;
            let game = imported.take().map_or_else(|| project.import(), Ok)?;
            server.offer(built.fallback_for(&game.manifest).map(|it| it.translator.clone()));
            // An engine copy may have none.
            let panel = built.portal_script("panel.js").ok().map(web::Portal::panel);
            web::site(built, None, game, &project.folder, panel.as_ref()).map(Ok)
        };
        match rebuild() {
            Ok(Ok(site)) => {
                if server.show(site, unshown == Change::Assets) {
                    eprintln!("Built in {:.1} s", began.elapsed().as_secs_f32());
                }
                unshown = Change::Assets;
            }
            Ok(Err(diagnostics)) => {
                eprintln!("The game does not compile. Waiting for a change");
                server.show_problem(if diagnostics.is_empty() {
                    "The game does not build; the terminal says why.".to_owned()
                } else {
                    diagnostics
                });
            }
            Err(error) => {
                eprintln!("error: {error:#}");
                server.show_problem(format!("error: {error:#}"));
            }
        }
        imported = None;
        change = watch.next_change()?;
    }
}

fn listen(port: u16, lan: bool) -> Result<TcpListener> {
    let address = if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    TcpListener::bind((address, port)).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("port {port} is in use; stop what serves there, or choose another with --port")
        }
        _ => anyhow!("cannot serve on port {port}: {error}; choose another with --port"),
    })
}
