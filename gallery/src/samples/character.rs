//! A character climbs steps, pushes crates and jumps. It runs by itself
//! until you take over, with the stick or WASD and Space.

use crescent::prelude::*;

pub struct Climber {
    hero: Character,
    is_played: bool,
}

impl Game for Climber {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.scene().set_sky(Sky::day());
        let white = cx.scene().add_material(Color::WHITE);
        let mut add = |size: Vec3, place: Vec3, color: u32, body: Body| {
            let mesh =
                Mesh::rounded_cuboid(size, 0.06).colored(Color::hex(color));
            let mesh = cx.scene().add_mesh(mesh);
            let node = cx.scene().spawn(mesh, white, place);
            cx.physics().add(node, body);
        };
        let fixed = || Body::fixed(Collider::bounds());
        add(vec3(13.0, 1.0, 13.0), Vec3::Y * -0.5, 0x74c44a, fixed());
        for stair in 1..5 {
            let width = 6.5 - stair as f32 * 1.2;
            let size = vec3(width, 0.3, width);
            let place = vec3(0.0, stair as f32 * 0.3 - 0.15, -3.4);
            add(size, place, 0xfff0d4, fixed());
        }
        for x in [-1.2, 0.0, 1.2] {
            let body = Body::dynamic(Collider::bounds());
            add(Vec3::splat(0.8), vec3(x, 0.4, 2.6), 0xf08a3c, body);
        }

        let hero = Character::spawn(cx, asset!("robot.glb"))?;
        cx.set_camera_rig(FollowCamera::third_person(hero.node()));
        Ok(Self { hero, is_played: false })
    }

    fn step(&mut self, cx: &mut Context) {
        let (stick, jump) = (cx.input().stick(), cx.input().pressed("jump"));
        self.is_played |= stick != Vec2::ZERO || jump;
        let state = self.hero.state(cx);
        if self.is_played {
            self.hero.steer(cx, stick, jump);
        } else {
            let goal = Quat::from_rotation_y(cx.time() + 1.0) * Vec3::X * 3.3;
            let way = (goal - state.position).with_y(0.0);
            self.hero.walk(cx, way.clamp_length_max(0.7));
        }

        let gaits = [("Idle", 0.0), ("Walk", 1.2), ("Run", 3.5)];
        cx.animation().blend(self.hero.model(), &gaits, state.speed);
        if state.landed {
            cx.feel().squash(self.hero.model(), 0.3);
        }
        if state.position.y < -8.0 {
            self.hero.teleport(cx, Vec3::Y);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.hud().controls(CharacterControls::default());
    }
}

crescent::game!(Climber);
