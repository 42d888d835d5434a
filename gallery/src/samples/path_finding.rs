//! A `NavGrid` finds the shortest way round its blocked cells, and gives it
//! as a spline to follow. Tap to send the walker somewhere else.

use crescent::prelude::*;
use crescent_genres::art;

const MAZE: [&str; 9] = [
    "....#....",
    ".##.#.##.",
    ".#.....#.",
    ".#.###.#.",
    "...#.....",
    "##.#.###.",
    "...#...#.",
    ".#####.#.",
    ".........",
];

pub struct Maze {
    grid: NavGrid,
    walker: NodeId,
    trace: NodeId,
}

impl Game for Maze {
    fn start(cx: &mut Context) -> Result<Self> {
        let scene = cx.scene();
        scene.set_sky(Sky::color(Color::hex(0x4a90e2)));
        let eye = vec3(0.0, 10.5, 5.5);
        scene.set_camera(Camera::looking_at(eye, Vec3::Z * 0.5));
        let white = scene.add_material(Color::WHITE);
        let floor = Mesh::rounded_cuboid(vec3(9.4, 0.4, 9.4), 0.15);
        let floor = scene.add_mesh(floor.colored(Color::hex(0xfff0d4)));
        scene.spawn(floor, white, Vec3::Y * -0.2);
        let hedge = Mesh::rounded_cuboid(Vec3::splat(0.96), 0.15);
        let hedge = scene.add_mesh(hedge.colored(Color::hex(0x4fae4a)));

        let mut grid = NavGrid::new(9, 9)?.placed(vec3(-4.5, 0.0, -4.5), 1.0);
        for (z, row) in MAZE.iter().enumerate() {
            for (x, _) in row.match_indices('#') {
                let cell = math::ivec2(x as i32, z as i32);
                grid.set_blocked(cell, true);
                scene.spawn(hedge, white, grid.center_of(cell) + Vec3::Y * 0.2);
            }
        }
        let walker = art::creature(art::Creature::Beetle, Color::hex(0x3a8dff));
        let walker = scene.add_mesh(walker);
        let walker = scene.spawn(walker, white, vec3(-4.0, 0.0, 4.0));
        Ok(Self { grid, walker, trace: scene.spawn_empty(Vec3::Y * 0.1) })
    }

    fn step(&mut self, cx: &mut Context) {
        let mut goal =
            cx.stage().tap().and_then(|at| cx.screen_to_ray(at).on_ground(0.0));
        if goal.is_none() && !cx.paths().is_following(self.walker) {
            let cell =
                math::ivec2(cx.random().range(0..9), cx.random().range(0..9));
            goal = Some(self.grid.center_of(cell));
        }

        let from = cx.scene().position(self.walker);
        if let Some(route) = goal.and_then(|goal| self.grid.route(from, goal)) {
            let options =
                FollowOptions::default().speed(3.0).end(FollowEnd::Stop);
            cx.paths().follow(self.walker, &route, options);

            let points = (0..=100).map(|index| {
                route.position(route.length() * index as f32 / 100.0)
            });
            let line = Line::default().points(points.collect::<Vec<_>>());
            let line = line.width(0.14).color(Color::hex(0xff4f6b));
            cx.scene().set_line(self.trace, line);
        }
    }
}

crescent::game!(Maze);
