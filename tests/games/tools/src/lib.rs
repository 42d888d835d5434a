//! Small games for the tools of `crescent play`. The launch parameter `scene` chooses one.

mod faults;
mod flap;
mod maze;
mod walk;

use crescent::prelude::*;

struct Chosen(Box<dyn Game>);

impl Game for Chosen {
    fn start(cx: &mut Context) -> Result<Self> {
        Ok(Self(match cx.shell().launch_parameter("scene").as_deref() {
            Some("maze") => Box::new(maze::Maze::start(cx)?),
            Some("flap") => Box::new(flap::Flap::start(cx)?),
            Some("walk") | None => Box::new(walk::Walk::start(cx)?),
            Some(_) => Box::new(faults::Faults::start(cx)?),
        }))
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

crescent::game!(Chosen);
