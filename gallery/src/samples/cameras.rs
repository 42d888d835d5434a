//! A rig moves the camera for you. This cuts between four of them, while a
//! ranger walks through the woods.

use crescent::prelude::*;
use crescent_genres::art;

const RIGS: [&str; 4] = ["Follow", "Orbit", "Top down", "First person"];

pub struct Rigs {
    ranger: NodeId,
    shown: usize,
}

impl Game for Rigs {
    fn start(cx: &mut Context) -> Result<Self> {
        let palette = art::Palette::AUTUMN;
        let tree = art::round_tree(&palette, cx.random());
        let ring = |radius: f32, count: u32| {
            (0..count).map(move |index| {
                let angle = index as f32 / count as f32 * TAU;
                Quat::from_rotation_y(angle) * Vec3::X * radius
            })
        };
        let path = Spline::looped(ring(7.0, 8))?;
        let road = path.extrude(&[vec2(-1.2, 0.02), vec2(1.2, 0.02)], 0.5);
        let woods = ring(2.5, 4)
            .chain(ring(12.0, 16))
            .map(|place| tree.clone().transformed(place))
            .collect::<Mesh>()
            .merged(road.colored(Color::hex(0xf2dcae)))
            .merged(Mesh::plane(Vec2::splat(300.0)).colored(palette.ground));

        let scene = cx.scene();
        scene.set_fog(Fog::default().start(25.0).end(90.0));
        let white = scene.add_material(Color::WHITE);
        let woods = scene.add_mesh(woods);
        scene.spawn(woods, white, Vec3::ZERO);
        let ranger = scene.add_mesh(art::ranger(Color::hex(0x3a8dff)));
        let ranger = scene.spawn(ranger, white, Vec3::ZERO);

        cx.paths().follow(ranger, &path, FollowOptions::default());
        cx.set_camera_rig(FollowCamera::new(ranger).behind(true).distance(6.0));
        cx.feel().every(3.0, "cut");
        Ok(Self { ranger, shown: 0 })
    }

    fn step(&mut self, cx: &mut Context) {
        if !cx.feel().fired("cut") {
            return;
        }
        self.shown = (self.shown + 1) % RIGS.len();
        let ranger = self.ranger;
        let yaw = cx.scene().rotation(ranger).to_euler(math::EulerRot::YXZ).0;
        let rig: CameraRig = match self.shown {
            0 => FollowCamera::new(ranger).behind(true).distance(6.0).into(),
            1 => OrbitCamera::default().distance(22.0).spin(0.4).into(),
            2 => TopDownCamera::default().target(ranger).into(),
            _ => FirstPersonCamera::new(ranger).yaw(yaw + 0.4).into(),
        };
        cx.set_camera_rig(rig);
        cx.scene().set_visible(ranger, self.shown != 3);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.hud().heading(RIGS[self.shown]);
    }
}

crescent::game!(Rigs);
