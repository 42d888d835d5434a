//! A ball that a stick moves past a post. A dialog stops it every 100 steps.

use crescent::prelude::*;

pub struct Walk {
    ball: NodeId,
    jumps: u32,
    dialogs: u32,
    is_asking: bool,
    dragged: f32,
}

impl Game for Walk {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage();
        let scene = cx.scene();
        let (mesh, material) =
            (scene.add_mesh(Mesh::sphere(0.5)), scene.add_material(Color::hex(0xff0000)));
        let [ball, post, behind] = [Vec3::ZERO, vec3(0.0, 2.0, 0.0), vec3(0.0, 0.0, 30.0)]
            .map(|at| scene.spawn(mesh, material, at));
        for (node, name) in [(ball, "ball"), (post, "post"), (behind, "behind")] {
            scene.set_name(node, name);
        }
        scene.cut_to(Camera::looking_at(vec3(0.0, 0.0, 12.0), Vec3::ZERO));
        Ok(Self { ball, jumps: 0, dialogs: 0, is_asking: false, dragged: 0.0 })
    }

    fn step(&mut self, cx: &mut Context) {
        let (stick, dt) = (cx.input().stick(), cx.dt());
        let at = cx.scene().position(self.ball) + stick.extend(0.0) * 3.0 * dt;
        cx.scene().set_position(self.ball, at);
        if cx.input().pressed("jump") {
            self.jumps += 1;
            cx.log(format_args!("jump {}", self.jumps));
        }
        self.dialogs += u32::from(cx.input().pressed("go on"));
        self.is_asking &= !cx.input().pressed("go on");
        self.is_asking |= cx.steps().is_multiple_of(100);
        for gesture in cx.stage().gestures() {
            if let Gesture::Drag { delta, .. } = gesture {
                self.dragged += delta.x;
            }
        }
        cx.report("x", at.x);
        cx.report("y", at.y);
        cx.report("tilt", stick.length());
        cx.report("jumping", cx.input().held("jump"));
        cx.report("jumps", self.jumps);
        cx.report("dialogs", self.dialogs);
        cx.report("dragged", self.dragged);
        cx.report("says", "=a, \"b\"");
    }

    fn draw(&self, frame: &mut Frame) {
        let hud = frame.hud();
        hud.controls(CharacterControls::default());
        if self.is_asking {
            hud.dialog("Still there?").button("Go on", "go on");
        }
    }
}
