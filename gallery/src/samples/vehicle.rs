//! An arcade car on four springs. It races the track's spline by itself
//! until you take the wheel, with the pedals or WASD.

use crescent::prelude::*;
use crescent_genres::art;

pub struct Circuit {
    car: Vehicle,
    track: Spline,
    along: f32,
    is_played: bool,
}

impl Game for Circuit {
    fn start(cx: &mut Context) -> Result<Self> {
        let bends = [
            (0, 0),
            (5, -45),
            (45, -60),
            (60, -20),
            (90, 10),
            (50, 50),
            (10, 35),
        ];
        let track =
            Spline::looped(bends.map(|(x, z)| vec3(x as f32, 0.0, z as f32)))?;
        let palette = art::Palette::MEADOW;
        let strip = |left: f32, right: f32, color: u32| {
            let outline = [vec2(left, 0.03), vec2(right, 0.03)];
            track.extrude(&outline, 1.5).colored(Color::hex(color))
        };
        let road = strip(-5.5, 5.5, 0x646b80)
            .merged(strip(-6.2, -5.5, 0xffffff))
            .merged(strip(5.5, 6.2, 0xffffff));

        let scene = cx.scene();
        scene.set_fog(Fog::default());
        let white = scene.add_material(Color::WHITE);
        let road = scene.add_mesh(road);
        scene.spawn(road, white, Vec3::ZERO);
        let ground = Mesh::cuboid(vec3(600.0, 2.0, 600.0));
        let ground = scene.add_mesh(ground.colored(palette.ground));
        let ground = scene.spawn(ground, white, Vec3::NEG_Y);
        let fir = scene.add_mesh(art::fir(&palette));
        for index in 0..60 {
            let place = track.transform(index as f32 / 60.0 * track.length());
            let side = if index % 2 == 0 { 10.0 } else { -10.0 };
            scene.spawn(fir, white, place.position + place.right() * side);
        }

        let kind = art::CarBody::Coupe;
        let body = scene.add_mesh(art::car(kind, Color::hex(0xf0413c)));
        let body = scene.spawn(body, white, track.transform(0.0));
        let wheel = scene.add_mesh(art::wheel());
        for place in art::wheel_places(kind) {
            // Nodes with this name steer, spin and ride the springs.
            let wheel = scene.spawn(wheel, white, place);
            scene.set_name(wheel, "wheel");
            scene.set_parent(wheel, body);
        }

        cx.physics().add(ground, Body::fixed(Collider::bounds()));
        let car = Vehicle::new(cx, body, VehicleOptions::default());
        VehicleSound::new(cx, car, VehicleSoundOptions::default());
        let camera =
            FollowCamera::new(car.node()).behind(true).distance(7.5).pitch(0.3);
        cx.set_camera_rig(camera);
        Ok(Self { car, track, along: 0.0, is_played: false })
    }

    fn step(&mut self, cx: &mut Context) {
        let (throttle, steer) = (cx.input().throttle(), cx.input().steer());
        self.is_played |= throttle != 0.0 || steer != 0.0;
        let position = self.car.state(cx).position;
        self.along = self.track.track(position, self.along);
        let input = if self.is_played {
            VehicleInput::new(throttle, steer)
        } else {
            self.car.input_along(cx, &self.track, self.along, 0.0)
        };
        self.car.drive(cx, input);
        if position.y < -10.0 {
            self.car.teleport(cx, self.track.transform(0.0));
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.hud().controls(TouchControls::default());
    }
}

crescent::game!(Circuit);
