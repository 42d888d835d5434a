//! A hit that lands: a freeze, a shake, a flash, a squash and a number, each
//! in one call. Switch them off to see what they add.

use crescent::prelude::*;
use crescent_genres::art;

pub struct Whack {
    slime: NodeId,
    mallet: NodeId,
    has_feel: bool,
}

impl Game for Whack {
    fn start(cx: &mut Context) -> Result<Self> {
        // The first call compiles the particles' shaders.
        cx.effects();
        let scene = cx.scene();
        scene.set_sky(Sky::day());
        let eye = vec3(0.0, 2.4, 5.5);
        scene.set_camera(Camera::looking_at(eye, Vec3::Y));
        let white = scene.add_material(Color::WHITE);
        let floor = Mesh::cylinder(2.4, 0.3).colored(Color::hex(0xfff0d4));
        let floor = scene.add_mesh(floor);
        scene.spawn(floor, white, Vec3::Y * -0.15);

        let slime = art::creature(art::Creature::Slime, Color::hex(0x5fd05a));
        let slime = scene.add_mesh(slime.transformed(
            Transform::IDENTITY.rotation(Quat::from_rotation_y(PI)),
        ));
        let slime = scene.spawn(slime, white, Vec3::X * -0.5);
        let head = Mesh::cylinder(0.35, 0.9).colored(Color::hex(0xf0524a));
        let handle =
            Mesh::cuboid(vec3(2.0, 0.14, 0.14)).colored(Color::hex(0x9a6540));
        let mallet = head
            .transformed(Vec3::X * -2.0)
            .merged(handle.transformed(Vec3::NEG_X));
        let mallet = scene.add_mesh(mallet);
        let mallet = scene.spawn(mallet, white, vec3(1.5, 1.1, 0.0));
        cx.feel().after(0.1, "swing");
        Ok(Self { slime, mallet, has_feel: true })
    }

    fn step(&mut self, cx: &mut Context) {
        self.has_feel ^= cx.input().pressed("feel");
        let feel = cx.feel();
        if feel.fired("swing") {
            // Delays make a sequence: slowly up, and then quickly down.
            feel.turn_to(self.mallet, Quat::from_rotation_z(-1.1), 0.6);
            let down = TweenOptions::from(0.12).delay(0.6).ease(Ease::In);
            feel.turn_to(self.mallet, Quat::IDENTITY, down);
            feel.after(0.72, "hit");
            feel.after(0.85, "swing");
        }
        if feel.fired("hit") && self.has_feel {
            feel.hit_stop(0.07);
            feel.shake(0.5);
            feel.flash(self.slime, Color::WHITE);
            feel.squash(self.slime, 0.6);
            let place = vec3(-0.5, 0.9, 0.4);
            cx.effects().burst(Particles::sparkle(), place);
            cx.score_text("+100", place);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let card = frame.hud().dock(Dock::Bottom).card().padding(10.0);
        card.toggle("Game feel", "feel", self.has_feel);
    }
}

crescent::game!(Whack);
