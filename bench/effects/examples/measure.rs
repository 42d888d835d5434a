//! Times whole frames of the benchmark, in one run: `cargo run --release -p bench-effects --example measure`.
//! With `-- cpu` it times only the main thread, on a screen small enough for a software GPU. With
//! `-- shots FOLDER` it also saves what it timed.

use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions};

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let cpu_only = arguments.iter().any(|argument| argument == "cpu");
    let shots = arguments.iter().skip_while(|argument| *argument != "shots").nth(1);
    let (size, frames) =
        if cpu_only { (vec2(160.0, 90.0), 100) } else { (vec2(1920.0, 1080.0), 600) };
    let scenes = [
        "nothing",
        "particles=1000",
        "particles=100000",
        "particles=1000000",
        "blades=500000",
        "jagged",
        "jagged&particles=1000000",
        "jagged&blades=500000",
    ];
    println!("{:<28}{:>16}{:>12}", "scene", "main thread ms", "frame ms");
    for scene in &scenes[..if cpu_only { 3 } else { scenes.len() }] {
        let options = PlaytestOptions::default().size(size).launch_link(format!("bench:?{scene}"));
        let mut game = Playtest::with(bench_effects::GAME, options)?;
        game.time_frames(frames / 5)?;
        let cost = game.time_frames(frames)?;
        let [main, whole] = [cost.main_thread, cost.frame].map(|time| time.as_secs_f64() * 1e3);
        println!("{scene:<28}{main:>16.3}{whole:>12.3}   {}", cost.gpu);
        if let Some(folder) = shots {
            game.shot()?.save(format!("{folder}/{}.png", scene.replace(['=', '&'], "-")))?;
        }
    }
    Ok(())
}
