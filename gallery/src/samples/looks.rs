//! One call sets the shading, the outlines and the post effects together.
//! Go through the looks to see one village in each style.

use crescent::prelude::*;
use crescent_genres::art;

const LOOKS: [(&str, Look); 6] = [
    ("Cartoon", Look::Cartoon),
    ("Soft", Look::Soft),
    ("Miniature", Look::Miniature),
    ("Storybook", Look::Storybook),
    ("Neon", Look::Neon),
    ("Plain", Look::Plain),
];

pub struct Looks {
    chosen: usize,
}

impl Game for Looks {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.set_look(Look::Cartoon);
        let camera = OrbitCamera::default()
            .center(Vec3::Y)
            .distance(13.0)
            .yaw(2.7)
            .spin(0.15);
        cx.set_camera_rig(camera);

        let palette = art::Palette::MEADOW;
        let house = art::building(art::BuildingLook::House, 2, &palette);
        let house = house.deformed(|point| point * 1.8);
        let mut village = Mesh::cylinder(6.0, 0.6)
            .colored(palette.ground)
            .transformed(Vec3::Y * -0.3)
            .merged(house);
        for index in 0..7 {
            let turn = Quat::from_rotation_y(index as f32 * TAU / 7.0);
            let plant = match index % 3 {
                0 => art::round_tree(&palette, cx.random()),
                1 => art::bush(&palette, cx.random()),
                _ => art::rock(&palette, cx.random()),
            };
            village = village.merged(plant.transformed(turn * Vec3::X * 4.4));
        }
        let scene = cx.scene();
        scene.set_sky(Sky::day());
        let village = scene.add_mesh(village);
        let white = scene.add_material(Color::WHITE);
        scene.spawn(village, white, Vec3::ZERO);
        Ok(Self { chosen: 0 })
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.input().pressed("next") {
            self.chosen = (self.chosen + 1) % LOOKS.len();
            let (_, look) = LOOKS[self.chosen];
            cx.set_look(look);
            let is_dark = look == Look::Neon;
            cx.scene().set_sky(if is_dark { Sky::night() } else { Sky::day() });
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let (name, _) = LOOKS[self.chosen];
        let bar = frame.hud().bottom_bar();
        bar.heading(name).spacer().button("Next look", "next");
    }
}

crescent::game!(Looks);
