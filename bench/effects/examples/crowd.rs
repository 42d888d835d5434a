//! Times a step of 1,000 walkers who chase a moving goal round pillars, as a crowd's agents and as
//! bodies, in one run: `cargo run --release -p bench-effects --example crowd`. It fails unless the
//! agents take under a tenth as long.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it reads a clock")]

use crescent::math::ivec2;
use crescent::prelude::*;
use crescent::{Definition, Origin, Playtest, PlaytestOptions};
use std::time::Instant;

const SIDE: i32 = 64;
const WALKERS: i32 = 1000;
const STEPS: u32 = 900;
const TURN: u32 = 30;

struct Chase {
    land: NavGrid,
    flow: FlowField,
    crowd: Crowd,
    bodies: Vec<NodeId>,
}

impl Game for Chase {
    fn start(cx: &mut Context) -> Result<Self> {
        let has_bodies = cx.shell().launch_parameter("bodies").is_some();
        let mut land = NavGrid::new(SIDE as u32, SIDE as u32)?;
        let add_body = |cx: &mut Context, at: Vec3, body: Body| {
            let node = cx.scene().spawn_empty(at);
            cx.physics().add(node, body);
            node
        };
        for pillar in 0..49 {
            let corner = ivec2(pillar % 7, pillar / 7) * 8 + 7;
            for cell in 0..4 {
                land.set_blocked(corner + ivec2(cell % 2, cell / 2), true);
            }
            if has_bodies {
                let middle = land.center_of(corner) + vec3(0.5, 1.0, 0.5);
                add_body(cx, middle, Body::fixed(Collider::cuboid(Vec3::splat(2.0))));
            }
        }
        if has_bodies {
            let ground = Body::fixed(Collider::cuboid(vec3(200.0, 1.0, 200.0)));
            add_body(cx, Vec3::NEG_Y * 0.5, ground);
        }
        let (mut crowd, mut bodies) = (Crowd::default(), Vec::new());
        let cells = (0..SIDE * SIDE).step_by(3).map(|cell| ivec2(cell % SIDE, cell / SIDE));
        for cell in cells.filter(|cell| !land.is_blocked(*cell)).take(WALKERS as usize) {
            let at = land.center_of(cell) + Vec3::Y * 0.4;
            if has_bodies {
                bodies.push(add_body(cx, at, Body::dynamic(Collider::sphere(0.4))));
            } else {
                crowd.add(Agent::from(at).node(cx.scene().spawn_empty(at)));
            }
        }
        Ok(Self { flow: land.flow_to(ivec2(0, 0)), land, crowd, bodies })
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.steps() % 30 == 1 {
            let goal = Vec2::from_angle(cx.time() * 0.15) * 20.0 + 32.0;
            self.flow = self.land.flow_to(goal.as_ivec2());
        }
        self.crowd.follow(&self.flow);
        self.crowd.step(cx.dt(), &self.land);
        self.crowd.move_nodes(cx.scene());
        for &body in &self.bodies {
            let wanted = self.flow.direction(cx.scene().position(body)) * 3.0;
            let velocity = cx.physics().velocity(body);
            let steered = velocity.move_towards(wanted.with_y(velocity.y), 20.0 * cx.dt());
            cx.physics().set_velocity(body, steered);
        }
    }
}

fn start(kind: &str) -> Result<Playtest> {
    let origin = Origin { folder: env!("CARGO_MANIFEST_DIR"), has_backend: false, sources: 0 };
    let options = PlaytestOptions::default().launch_link(format!("bench:?{kind}"));
    Playtest::with(Definition::new::<Chase>(origin), options)
}

fn main() -> Result {
    // They take turns, so that a busy machine slows both alike.
    let (mut games, mut milliseconds) = ([start("agents")?, start("bodies")?], [0.0; 2]);
    for _ in 0..STEPS / TURN {
        for (game, milliseconds) in games.iter_mut().zip(&mut milliseconds) {
            let began = Instant::now();
            game.wait(TURN);
            *milliseconds += began.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS);
        }
    }
    let [agents, bodies] = milliseconds;
    println!("agents {agents:.3} ms, bodies {bodies:.3} ms, ratio {:.3}", agents / bodies);
    if agents >= bodies / 10.0 {
        return Err(Error::new("the agents take over a tenth as long as the bodies"));
    }
    Ok(())
}
