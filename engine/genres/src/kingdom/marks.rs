//! What is drawn on the ground: roads, the plots that are free, the cursor and a building about to be placed.

use super::island::{pave, square};
use super::land::{Plot, TILE, middle, world};
use super::orders::{Mode, Orders};
use super::realm::Realm;
use super::wardrobe::Wardrobe;
use crate::art::shade;
use crescent::prelude::*;

const GOOD: Color = Color::hex(0xffffff);
const BAD: Color = Color::hex(0xff4a3d);

/// A mesh that is laid again whenever the buildings change.
struct Layer {
    node: NodeId,
    mesh: MeshId,
}

pub struct Marks {
    roads: Layer,
    plots: Layer,
    frame: NodeId,
    range: NodeId,
    /// The kind being placed, and its model.
    ghost: Option<(usize, NodeId)>,
}

impl Layer {
    fn new(cx: &mut Context, material: MaterialId, mesh: Mesh) -> Self {
        let scene = cx.scene();
        let mesh = scene.add_mesh(mesh);
        let node = scene.spawn(mesh, material, Vec3::ZERO);
        scene.set_casts_shadow(node, false);
        scene.set_visible(node, false);
        Self { node, mesh }
    }

    fn lay(&self, cx: &mut Context, mesh: Mesh) {
        cx.scene().set_visible(self.node, !mesh.positions.is_empty());
        if !mesh.positions.is_empty() {
            cx.scene().set_mesh(self.mesh, mesh);
        }
    }
}

impl Marks {
    pub fn new(cx: &mut Context, matte: MaterialId) -> Self {
        let chalk = cx.scene().add_material(Material::default().unlit(true).alpha(Alpha::Blend));
        Self {
            roads: Layer::new(cx, matte, frame()),
            plots: Layer::new(cx, chalk, frame()),
            frame: Layer::new(cx, chalk, frame()).node,
            range: Layer::new(cx, chalk, ring()).node,
            ghost: None,
        }
    }

    pub fn show(
        &mut self,
        cx: &mut Context,
        realm: &Realm,
        orders: &Orders,
        wardrobe: &mut Wardrobe,
    ) {
        if realm.is_altered {
            self.roads.lay(cx, roads(realm));
        }
        let placing = match orders.mode {
            Mode::Placing(kind) => Some(kind),
            _ => None,
        };
        if realm.is_altered || placing != self.ghost.map(|(kind, _)| kind) {
            if let Some((_, node)) = self.ghost.take() {
                cx.scene().despawn(node);
            }
            self.ghost = placing.map(|kind| (kind, wardrobe.building(cx, kind, 1).0));
            self.plots.lay(cx, placing.map_or_else(Mesh::default, |kind| free_tiles(realm, kind)));
        }
        let marked = match (placing, orders.selected(realm)) {
            (Some(kind), _) => {
                Some((orders.plot(realm, kind), Some(&realm.plan.kinds[kind].tiers[0])))
            }
            (_, Some(site)) => Some((realm.sites[site].plot, Some(realm.tier(&realm.sites[site])))),
            _ => orders.by_keys.then_some((Plot { corner: orders.cursor, size: 1 }, None)),
        };
        let range =
            marked.and_then(|(_, tier)| tier).filter(|tier| tier.damage > 0.0).map(|it| it.range);
        let (pulse, scene) = (math::sin(cx.wave_time() * 5.0), cx.scene());
        scene.set_visible(self.frame, marked.is_some());
        scene.set_visible(self.range, range.is_some());
        let Some((plot, _)) = marked else { return };
        let fits = placing.is_none_or(|kind| realm.misfit(kind, plot).is_none());
        let at = Transform::at(world(plot.middle()) + Vec3::Y * 0.08);
        scene.teleport(self.frame, at.scale(Vec3::splat(plot.size as f32 + 0.06 + pulse * 0.04)));
        scene.set_tint(self.frame, if fits { GOOD } else { BAD });
        scene.teleport(self.range, at.scale(Vec3::splat(range.unwrap_or(1.0) * TILE)));
        if let Some((_, ghost)) = self.ghost {
            scene.teleport(ghost, at.position + Vec3::Y * (0.3 + pulse * 0.08));
            scene.set_flash(
                ghost,
                if fits { GOOD.with_alpha(0.12 + pulse * 0.08) } else { BAD.with_alpha(0.6) },
            );
        }
    }
}

/// A strip between two points on the ground.
fn strip(mesh: &mut Mesh, from: Vec3, to: Vec3, half: f32, color: math::Vec4) {
    let side = Vec3::Y.cross(to - from).normalize_or_zero() * half;
    pave(mesh, [from - side, to - side, to + side, from + side], color);
}

/// Brackets at the corners of a tile.
fn frame() -> Mesh {
    let mut mesh = Mesh::default();
    let corners = square(Vec3::ZERO, TILE / 2.0);
    pave(&mut mesh, corners, Color::WHITE.with_alpha(0.25).to_linear());
    for (index, corner) in corners.into_iter().enumerate() {
        for other in [corners[(index + 1) % 4], corners[(index + 3) % 4]] {
            strip(
                &mut mesh,
                corner.lerp(other, -0.035),
                corner.lerp(other, 0.3),
                0.07,
                math::Vec4::ONE,
            );
        }
    }
    mesh
}

/// A dashed circle with a radius of 1.
fn ring() -> Mesh {
    let mut mesh = Mesh::default();
    let point = |dash: f32| Quat::from_rotation_y(dash * TAU / 40.0) * Vec3::X;
    for dash in (0..40_u8).map(f32::from) {
        strip(
            &mut mesh,
            point(dash),
            point(dash + 0.6),
            0.009,
            Color::WHITE.with_alpha(0.85).to_linear(),
        );
    }
    mesh
}

fn free_tiles(realm: &Realm, kind: usize) -> Mesh {
    let tiles: Set<_> =
        realm.plots(kind).flat_map(Plot::tiles).map(|tile| tile.to_array()).collect();
    let is_choosy = realm.plan.kinds[kind].near.is_some();
    let color = Color::WHITE.with_alpha(if is_choosy { 0.4 } else { 0.16 }).to_linear();
    let mut mesh = Mesh::default();
    for tile in tiles {
        pave(&mut mesh, square(world(middle(tile.into())) + Vec3::Y * 0.04, 0.88), color);
    }
    mesh
}

fn roads(realm: &Realm) -> Mesh {
    const HALF: f32 = 0.38;
    let (color, mut mesh) =
        (shade(realm.plan.config.palette.soil, 0.18).to_linear(), Mesh::default());
    let lifted = |place: Vec2| world(place) + Vec3::Y * 0.025;
    let rim = [0_u8, 1, 2, 3, 4, 5, 6, 7]
        .map(|it| Quat::from_rotation_y(f32::from(it) * TAU / 8.0) * Vec3::X * HALF);
    for site in &realm.sites {
        let (Some(first), Some(last)) = (site.road.first(), site.road.last()) else { continue };
        strip(&mut mesh, lifted(site.plot.middle()), lifted(*first), HALF, color);
        if let [.., before, _] = site.road[..] {
            strip(&mut mesh, lifted(*last), lifted(*last + (*last - before) * 0.6), HALF, color);
        }
        site.road
            .windows(2)
            .for_each(|pair| strip(&mut mesh, lifted(pair[0]), lifted(pair[1]), HALF, color));
        for &bend in &site.road {
            for corners in [[0, 1, 2, 3], [0, 3, 4, 7], [4, 5, 6, 7]] {
                pave(&mut mesh, corners.map(|corner| lifted(bend) + rim[corner]), color);
            }
        }
    }
    mesh
}
