//! Every sample in one game, so that the gallery's page needs one download.
//! The launch link chooses which plays:
//!
//! ```sh
//! crescent play gallery --launch '?sample=water' --script look.play
//! ```

pub mod samples;

use crescent::prelude::*;

struct Gallery(Box<dyn Game>);

impl Game for Gallery {
    fn start(cx: &mut Context) -> Result<Self> {
        let wanted = cx.shell().launch_parameter("sample");
        let wanted = wanted.as_deref().unwrap_or("scene");
        let Some((name, start)) =
            samples::ALL.iter().find(|(name, _)| *name == wanted)
        else {
            let names: Vec<_> =
                samples::ALL.iter().map(|(name, _)| *name).collect();
            let names = names.join(", ");
            return Err(Error::new(format!(
                "there is no sample named {wanted:?}; choose one of {names}"
            )));
        };
        cx.report("sample", *name);
        Ok(Self(start(cx)?))
    }

    fn step(&mut self, cx: &mut Context) {
        self.0.step(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }

    fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        self.0.shell_changed(cx, change);
    }
}

crescent::game!(Gallery);
