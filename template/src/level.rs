//! Builds a map, and moves what moves in it.

use crate::art;
use crate::maps::{Layout, SEA};
use crescent::prelude::*;

pub const HOME: Vec3 = vec3(0.0, 0.0, 2.0);

pub struct Level {
    pub map: &'static Layout,
    pub springs: Vec<NodeId>,
    stars: Vec<NodeId>,
    crabs: Vec<NodeId>,
    sails: NodeId,
    boat: NodeId,
    /// All that it has put in the scene.
    parts: Vec<(NodeId, MeshId)>,
    materials: [MaterialId; 3],
}

impl Level {
    pub fn build(cx: &mut Context, map: &'static Layout) -> Self {
        // The scenery has a seed of its own, so that it is the same in every round.
        let random = &mut Random::new(7);
        let scene = cx.scene();
        scene.set_sky((map.sky)());
        scene.set_fog(Fog::default().start(45.0).end(260.0));
        let gold = Material::from(Color::hex(0xffc21a)).roughness(0.35);
        let materials @ [paint, water, gold] = [
            Material::default().roughness(0.85),
            Material::default().roughness(0.45),
            gold.emissive(Color::hex(0xff9d00)).emissive_strength(0.4),
        ]
        .map(|material| scene.add_material(material));
        let mut parts = Vec::new();
        let mut place = |cx: &mut Context, mesh: Mesh, material: MaterialId, at: Vec3| {
            let mesh = cx.scene().add_mesh(mesh);
            let node = cx.scene().spawn(mesh, material, at);
            parts.push((node, mesh));
            node
        };

        let shores = map.islands.iter().map(|&(middle, radius)| (middle.with_y(0.0), radius));
        let sea = place(cx, art::sea(&Vec::from_iter(shores)), water, Vec3::Y * SEA);
        cx.scene().set_casts_shadow(sea, false);
        for &(middle, radius) in map.islands {
            let depth = middle.y - SEA;
            let island = place(cx, art::island(radius, depth, random), paint, middle);
            solid(cx, island, radius, -depth - 3.0);
            let flowers = place(cx, art::meadow(radius, random), paint, middle);
            cx.scene().set_casts_shadow(flowers, false);
        }
        for (index, &spot) in map.trees.iter().enumerate() {
            let tree = place(cx, art::tree(index, random), paint, spot);
            solid(cx, tree, 0.3, 2.5);
        }
        for &spot in map.rocks {
            let rock = place(cx, art::rock(random), paint, spot);
            cx.physics().add(rock, Body::fixed(Collider::hull()));
        }
        place(cx, art::far_islands(random), paint, Vec3::Y * SEA);
        for &spot in map.bridges {
            let bridge = place(cx, art::bridge(6.0), paint, spot);
            let rail = |x| Collider::cuboid(vec3(0.2, 0.9, 5.2)).at(vec3(x, 0.45, 0.0));
            let deck = Collider::cuboid(vec3(2.6, 0.2, 6.0));
            cx.physics()
                .add(bridge, Body::fixed(Collider::compound([deck, rail(-1.2), rail(1.2)])));
        }
        let lighthouse = place(cx, art::lighthouse(), paint, map.lighthouse);
        solid(cx, lighthouse, 1.4, 6.0);
        let mill = place(cx, art::windmill(), paint, map.windmill);
        solid(cx, mill, 1.6, 4.5);
        let sails = place(cx, art::sails(), paint, map.windmill + vec3(0.0, 4.1, 1.7));
        let boat = place(cx, art::boat(), paint, vec3(-12.5, SEA, -3.0));
        let crabs: Vec<_> =
            map.crabs.iter().map(|path| place(cx, art::crab(), paint, path[0])).collect();

        let mut trigger = |mesh: Mesh, material, spot: &Vec3, shape: Collider| {
            let node = place(cx, mesh, material, *spot);
            cx.physics().add(node, Body::trigger(shape));
            node
        };
        let cap = || Collider::cylinder(0.7, 0.9).at(Vec3::Y * 0.45);
        let springs: Vec<_> =
            map.springs.iter().map(|spot| trigger(art::mushroom(), paint, spot, cap())).collect();
        let stars: Vec<_> = map
            .stars
            .iter()
            .map(|spot| trigger(art::star(), gold, spot, Collider::sphere(0.8)))
            .collect();
        // The `nodes` command of a play script lists these names.
        for (nodes, name) in [(&stars, "star"), (&springs, "spring"), (&crabs, "crab")] {
            nodes.iter().for_each(|&node| cx.scene().set_name(node, name));
        }
        Self { map, springs, stars, crabs, sails, boat, parts, materials }
    }

    pub fn remove(&self, scene: &mut Scene) {
        for &(node, mesh) in &self.parts {
            scene.despawn(node);
            scene.remove_mesh(mesh);
        }
        self.materials.into_iter().for_each(|material| scene.remove_material(material));
    }

    /// Crabs go by the round's `seconds`, so that every try is the same.
    pub fn animate(&self, cx: &mut Context, seconds: f32) {
        let (time, scene) = (cx.wave_time(), cx.scene());
        for (&star, &spot) in self.stars.iter().zip(self.map.stars) {
            let bob = Vec3::Y * 0.12 * math::sin(time * 2.5 + spot.z);
            let turn = Quat::from_rotation_y(0.7 * math::sin(time * 2.0 + spot.x));
            scene.set_transform(star, Transform::at(spot + bob).rotation(turn));
        }
        for (&crab, &[from, to]) in self.crabs.iter().zip(self.map.crabs) {
            let spot = from.lerp(to, 0.5 - 0.5 * math::cos(seconds * 1.3));
            let waddle = Quat::from_rotation_z(0.12 * math::sin(time * 14.0));
            scene.set_transform(crab, Transform::at(spot).rotation(waddle));
        }
        scene.set_rotation(self.sails, Quat::from_rotation_z(0.4 - time * 0.7));
        let swell = Quat::from_rotation_z(0.07 * math::sin(time * 1.3));
        scene.set_rotation(self.boat, Quat::from_rotation_y(-1.0) * swell);
    }

    /// The place of a crab that these feet touch.
    pub fn crab_at(&self, scene: &Scene, feet: Vec3) -> Option<Vec3> {
        self.crabs.iter().map(|&crab| scene.position(crab)).find(|crab| crab.distance(feet) < 0.85)
    }

    /// The middle of the island whose lawn this is on.
    pub fn landing_place(&self, feet: Vec3) -> Option<Vec3> {
        let mut islands = self.map.islands.iter();
        islands.find(|(middle, radius)| middle.distance(feet) < *radius).map(|(middle, _)| *middle)
    }

    /// The first in the map's list that is still there.
    pub fn next_star(&self, scene: &Scene) -> Option<Vec3> {
        Some(self.map.stars[self.stars.iter().position(|&star| scene.is_visible(star))?])
    }

    /// If the node is a star that is still there, takes it and gives its place.
    pub fn take_star(&self, cx: &mut Context, node: NodeId) -> Option<Vec3> {
        let scene = cx.scene();
        (self.stars.contains(&node) && scene.is_visible(node)).then(|| {
            scene.set_visible(node, false);
            scene.position(node)
        })
    }
}

/// Makes a node an upright cylinder to bump into, from its origin up to `height`, or down when that is negative.
fn solid(cx: &mut Context, node: NodeId, radius: f32, height: f32) {
    cx.physics().add(
        node,
        Body::fixed(Collider::cylinder(radius, height.abs()).at(Vec3::Y * height / 2.0)),
    );
}
