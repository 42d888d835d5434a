//! Another run's car, which nothing touches.

use super::course::Course;
use super::{PLAYER, Race};
use crate::art;
use crate::common::Models;
use crescent::prelude::*;

const TINT: Color = Color::hex(0xbff3ff);

pub struct GhostCar {
    pub node: NodeId,
    /// Metres past the start line, while it is shown.
    pub distance: Option<f32>,
}

impl GhostCar {
    pub fn new(scene: &mut Scene, models: &mut Models, body: art::CarBody) -> Self {
        let wheels =
            art::wheel_places(body).into_iter().map(|place| art::wheel().transformed(place));
        let mesh = models.add_mesh(scene, wheels.fold(art::car(body, Color::WHITE), Mesh::merged));
        let material = models.add_material(
            scene,
            Material::from(TINT.with_alpha(0.5)).emissive(TINT.lerp(Color::BLACK, 0.4)),
        );
        let node = scene.spawn(mesh, material, Vec3::ZERO);
        scene.set_casts_shadow(node, false);
        scene.set_visible(node, false);
        Self { node, distance: None }
    }

    fn show(&mut self, scene: &mut Scene, course: &Course, seen: Option<[f32; 7]>) {
        self.distance = seen.map(|seen| seen[6]);
        scene.set_visible(self.node, seen.is_some());
        if let Some([x, y, z, forward @ .., distance]) = seen {
            let (position, up) = (vec3(x, y, z), course.near(distance).up);
            let back = -Vec3::from(forward).normalize_or(Vec3::Z);
            let right = up.cross(back).normalize_or(Vec3::X);
            let rotation = Quat::from_mat3(&math::Mat3::from_cols(right, back.cross(right), back));
            scene.set_transform(self.node, Transform::at(position).rotation(rotation.normalize()));
        }
    }
}

impl Race {
    pub(super) fn step_ghost(&mut self, cx: &mut Context) {
        let car = &self.cars[PLAYER];
        let (at, way) = (cx.scene().position(car.vehicle.node()), car.state.forward);
        let seen = self.menus.trace(cx, [at.x, at.y, at.z, way.x, way.y, way.z, car.run.distance]);
        // One that lies over the player's car, or just behind it, would only hide it.
        let is_clear = |seen: &[f32; 7]| {
            vec3(seen[0], seen[1], seen[2]).distance(at)
                > if seen[6] < car.run.distance { 6.0 } else { 1.5 }
        };
        self.ghost.show(cx.scene(), &self.course, seen.filter(is_clear));
    }
}
