//! A game with the fault that its scene names, which only some input brings out.

use crescent::prelude::*;

pub struct Faults {
    scene: String,
    node: NodeId,
    shots: u32,
    has_been_away: bool,
}

impl Game for Faults {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.bind("fire", Key::KeyF);
        let scene = cx.shell().launch_parameter("scene").unwrap_or_default();
        Ok(Self { scene, node: cx.scene().spawn_empty(Vec3::ZERO), shots: 0, has_been_away: false })
    }

    fn step(&mut self, cx: &mut Context) {
        let fires = cx.input().pressed("fire");
        self.shots += u32::from(fires);
        cx.report("shots", self.shots);
        match self.scene.as_str() {
            "panic" if fires && self.has_been_away => {
                cx.log("firing after a pause");
                panic!("the gun is gone");
            }
            "jam" if self.shots == 2 && cx.steps().is_multiple_of(2) => {
                panic!("the gun has jammed")
            }
            "nan" if self.shots == 3 => cx.scene().set_position(self.node, Vec3::NAN),
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let hud = frame.hud();
        hud.controls(Joystick::default());
        let bar = hud.top_bar().gap(14.0);
        for index in 0..if self.scene == "wide" { 6 } else { 1 } {
            bar.icon_button(Icon::Star, &format!("Star {index}"), "star");
        }
    }

    fn shell_changed(&mut self, _: &mut Context, change: ShellChange) {
        self.has_been_away |= change == ShellChange::Inactive;
    }
}
