//! Two hundred walkers share one flow field. They keep apart and stream
//! round the walls, with no physics. Tap to move their star.

use crescent::prelude::*;
use crescent_genres::art;

pub struct Horde {
    grid: NavGrid,
    flow: FlowField,
    crowd: Crowd,
    star: NodeId,
}

impl Game for Horde {
    fn start(cx: &mut Context) -> Result<Self> {
        let scene = cx.scene();
        scene.set_sky(Sky::color(Color::hex(0x3b4a9e)));
        let eye = vec3(0.0, 21.0, 15.0);
        scene.set_camera(Camera::looking_at(eye, Vec3::Z * 1.5));
        let white = scene.add_material(Color::WHITE);
        let floor = Mesh::rounded_cuboid(vec3(21.0, 0.6, 21.0), 0.25);
        let floor = scene.add_mesh(floor.colored(Color::hex(0xfff0d4)));
        scene.spawn(floor, white, Vec3::Y * -0.3);
        let wall = Mesh::cuboid(Vec3::ONE).colored(Color::hex(0x6f7fc0));
        let wall = scene.add_mesh(wall);

        let mut grid =
            NavGrid::new(20, 20)?.placed(vec3(-10.0, 0.0, -10.0), 1.0);
        for x in (0..4).chain(7..13).chain(16..20) {
            let cell = math::ivec2(x, 10);
            grid.set_blocked(cell, true);
            scene.spawn(wall, white, grid.center_of(cell) + Vec3::Y * 0.5);
        }

        let mut crowd = Crowd::default();
        let walker = scene
            .add_mesh(Mesh::icosphere(0.32, 1).transformed(Vec3::Y * 0.32));
        for index in 0..200 {
            let cell = math::ivec2(index % 20, index / 20);
            let place = grid.center_of(cell);
            let node = scene.spawn(walker, white, place);
            scene.set_tint(node, Color::hsl(cell.x as f32 / 24.0, 0.85, 0.58));
            crowd.add(Agent::from(place).radius(0.32).speed(4.0).node(node));
        }

        let goal = vec3(0.0, 0.0, 7.0);
        let star =
            scene.add_mesh(art::prize(art::Prize::Star, Color::hex(0xffb400)));
        let star = scene.spawn(
            star,
            white,
            Transform::at(goal + Vec3::Y).scale(Vec3::splat(2.5)),
        );
        cx.feel().every(7.0, "cross");
        Ok(Self { flow: grid.flow_to(grid.cell_at(goal)), grid, crowd, star })
    }

    fn step(&mut self, cx: &mut Context) {
        let mut goal =
            cx.stage().tap().and_then(|at| cx.screen_to_ray(at).on_ground(0.0));
        if cx.feel().fired("cross") {
            let side = cx.scene().position(self.star).z.signum();
            goal = Some(vec3(cx.random().range(-7.0..7.0), 0.0, side * -7.0));
        }
        // A search covers the whole grid, so make one only for a new goal.
        if let Some(goal) = goal {
            let goal = goal.clamp_length_max(9.5);
            self.flow = self.grid.flow_to(self.grid.cell_at(goal));
            cx.feel().move_to(self.star, goal + Vec3::Y, 0.4);
        }

        self.crowd.follow(&self.flow);
        self.crowd.step(cx.dt(), &self.grid);
        self.crowd.move_nodes(cx.scene());
    }
}

crescent::game!(Horde);
