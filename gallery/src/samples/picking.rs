//! A pickable node hears when it is hovered, clicked and dragged. Each event
//! carries the pointer's ray, which says where on the board to put a piece.

use crescent::prelude::*;
use crescent_genres::art;

pub struct Pieces;

impl Game for Pieces {
    fn start(cx: &mut Context) -> Result<Self> {
        let scene = cx.scene();
        scene.set_sky(Sky::color(Color::hex(0x2f8f9d)));
        let eye = vec3(0.0, 6.0, 6.0);
        scene.set_camera(Camera::looking_at(eye, Vec3::Z * 0.3));
        let white = scene.add_material(Color::WHITE);
        let board = (0..36).map(|index| {
            let (x, z) = (index % 6, index / 6);
            let color = if (x + z) % 2 == 0 { 0xfff0d4 } else { 0x6f7fc0 };
            Mesh::cuboid(vec3(1.0, 0.3, 1.0))
                .colored(Color::hex(color))
                .transformed(vec3(x as f32 - 2.5, -0.15, z as f32 - 2.5))
        });
        let board = scene.add_mesh(board.collect());
        scene.spawn(board, white, Vec3::ZERO);

        let pieces = [
            (art::Creature::Frog, 0x5fd05a, vec3(-1.5, 0.0, 1.5)),
            (art::Creature::Mushroom, 0xf0524a, vec3(1.5, 0.0, 0.5)),
            (art::Creature::Slime, 0xffb02e, vec3(-0.5, 0.0, -1.5)),
        ];
        for (kind, color, place) in pieces {
            let mesh = art::creature(kind, Color::hex(color));
            let mesh = cx.scene().add_mesh(mesh);
            let pose = Transform::at(place).rotation(Quat::from_rotation_y(PI));
            let piece = cx.scene().spawn(mesh, white, pose);
            cx.picking().add(piece);
        }
        Ok(Self)
    }

    fn step(&mut self, cx: &mut Context) {
        let highlight = Color::WHITE.with_alpha(0.3);
        for event in cx.picking().events() {
            let piece = event.node;
            match event.kind {
                PickKind::Enter => cx.scene().set_flash(piece, highlight),
                PickKind::Leave => {
                    cx.scene().set_flash(piece, Color::TRANSPARENT)
                }
                PickKind::Click => cx.feel().squash(piece, 0.5),
                PickKind::Drag => {
                    if let Some(to) = event.ray.on_ground(0.0) {
                        let edge = vec3(2.5, 0.0, 2.5);
                        cx.scene().set_position(piece, to.clamp(-edge, edge));
                    }
                }
                _ => {}
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.hud().text("Tap or drag a piece");
    }
}

crescent::game!(Pieces);
