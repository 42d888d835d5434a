//! Bends meshes by their skins and morph targets. The renderer reaches this only through [`Deformer`],
//! so a game with neither carries none of it.

use super::{Mesh, NodeId, Pose, Scene, Skin};
use crate::collections::Handle;
use crate::math::{Affine3, Mat4, Vec3, Vec4};
use std::rc::Rc;

/// What the renderer needs in order to bend meshes.
#[derive(Clone, Copy)]
pub(crate) struct Deformer {
    pub wgsl: &'static str,
    pub pack: fn(&Mesh) -> Bendable,
    /// Takes a node, its mesh and every node's drawn pose.
    pub pose: fn(&Scene, NodeId, &Bendable, &[Pose], &mut Palettes) -> Bent,
}

/// A mesh's joints and morph targets, as `deform.wgsl` reads them.
#[derive(Default)]
pub(crate) struct Bendable {
    /// For each vertex: its joints and weights, then how each morph target changes its place and its normal.
    pub texels: Vec<[u32; 4]>,
    /// The ball around the vertices that each joint moves.
    joint_reach: Vec<(u16, Vec4)>,
    /// The farthest that each morph target moves a vertex.
    morph_reach: Vec<f32>,
    ball: Vec4,
}

/// One frame's joint matrices and morph weights.
#[derive(Default)]
pub(crate) struct Palettes {
    /// A matrix is three rows. A node's record is (first matrix, joints, texels a vertex, targets in use)
    /// and then (target, weight) for each of those.
    pub rows: Vec<Vec4>,
    /// Where each skin's matrices start, by the index of its first joint.
    posed: Vec<Option<(*const Skin, usize)>>,
    touched: Vec<usize>,
}

impl Palettes {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.touched.drain(..).for_each(|index| self.posed[index] = None);
    }

    /// Where the skin's matrices start. They are worked out once a frame.
    fn of(&mut self, scene: &Scene, skin: &Rc<Skin>, drawn: &[Pose]) -> usize {
        let key = skin.joints.first().map_or(0, |joint| joint.index());
        self.posed.resize(self.posed.len().max(key + 1), None);
        if let Some((_, start)) = self.posed[key].filter(|(known, _)| *known == Rc::as_ptr(skin)) {
            return start;
        }
        let start = self.rows.len();
        for (index, &joint) in skin.joints.iter().enumerate() {
            // A joint that has been despawned takes its part of the mesh with it.
            let pose = if scene.contains(joint) { &drawn[joint.index()] } else { &Pose::ZERO };
            let bind = skin.inverse_binds.get(index).unwrap_or(&Mat4::IDENTITY);
            self.rows.extend((*pose * Pose::new(&Affine3::from_mat4(*bind))).rows());
        }
        self.posed[key] = Some((Rc::as_ptr(skin), start));
        self.touched.push(key);
        start
    }
}

/// A node as it is bent in this frame.
pub(crate) struct Bent {
    /// Where its record starts in the rows.
    pub record: u32,
    /// A centre and a radius that hold it, in the world.
    pub ball: Vec4,
}

impl Scene {
    pub(super) fn install_deformer(&mut self) {
        let wgsl = crescent_macros::shader_text!("render/scene/deform.wgsl");
        self.deformer = Some(Deformer { wgsl, pack, pose });
    }
}

fn pack(mesh: &Mesh) -> Bendable {
    let mut packed = Bendable { ball: mesh.ball(), ..Bendable::default() };
    packed.morph_reach.resize(mesh.morph_targets.len(), 0.0);
    let mut boxes: Vec<(Vec3, Vec3)> = Vec::new();
    for (vertex, &position) in mesh.positions.iter().enumerate() {
        let joints = mesh.joints.get(vertex).copied().unwrap_or_default();
        let weights = mesh.weights.get(vertex).copied().unwrap_or(Vec4::X).max(Vec4::ZERO);
        let total = weights.element_sum();
        let weights = if total > 0.0 { weights / total } else { Vec4::X };
        let weights = weights.to_array().map(|weight| (weight * 65535.0 + 0.5) as u16);
        packed.texels.push(bytemuck::cast([joints, weights]));
        for (joint, _) in joints.into_iter().zip(weights).filter(|(_, weight)| *weight > 0) {
            let joint = usize::from(joint);
            boxes.resize(boxes.len().max(joint + 1), (Vec3::MAX, Vec3::MIN));
            boxes[joint] = (boxes[joint].0.min(position), boxes[joint].1.max(position));
        }
        for (target, reach) in mesh.morph_targets.iter().zip(&mut packed.morph_reach) {
            let change = [&target.positions, &target.normals]
                .map(|list| list.get(vertex).copied().unwrap_or_default());
            *reach = reach.max(change[0].length());
            packed
                .texels
                .extend(change.map(|change| bytemuck::cast::<_, [u32; 4]>(change.extend(0.0))));
        }
    }
    for (joint, (min, max)) in boxes.into_iter().enumerate() {
        if min.x <= max.x {
            packed
                .joint_reach
                .push((joint as u16, min.midpoint(max).extend(min.distance(max) / 2.0)));
        }
    }
    if mesh.joints.is_empty() {
        packed.joint_reach.clear();
    }
    packed
}

fn pose(
    scene: &Scene,
    node: NodeId,
    mesh: &Bendable,
    drawn: &[Pose],
    palettes: &mut Palettes,
) -> Bent {
    let skin = scene.extras(node).and_then(|extras| extras.skin.as_ref());
    let skin = skin.filter(|skin| !skin.joints.is_empty() && !mesh.joint_reach.is_empty());
    let (start, joints) =
        skin.map_or((0, 0), |skin| (palettes.of(scene, skin, drawn), skin.joints.len()));
    let (record, mut morphed) = (palettes.rows.len(), 0.0);
    palettes.rows.push(Vec4::ZERO);
    for (target, (&weight, reach)) in
        scene.morph_weights(node).iter().zip(&mesh.morph_reach).enumerate()
    {
        if weight != 0.0 {
            morphed += weight.abs() * reach;
            palettes.rows.push(Vec4::new(target as f32, weight, 0.0, 0.0));
        }
    }
    let header = [start, joints, 1 + 2 * mesh.morph_reach.len(), palettes.rows.len() - record - 1];
    palettes.rows[record] = Vec4::from_array(header.map(|number| number as f32));

    let grown = |ball: Vec4| ball + Vec4::W * morphed;
    if joints == 0 {
        return Bent {
            record: record as u32,
            ball: drawn[node.index()].moved_ball(grown(mesh.ball)),
        };
    }
    // A vertex is a blend of where its joints would each put it, so it lies among their balls.
    let (mut min, mut max) = (Vec3::MAX, Vec3::MIN);
    for &(joint, ball) in &mesh.joint_reach {
        let rows = &palettes.rows[start + 3 * usize::from(joint).min(joints - 1)..][..3];
        let (point, radius) = (ball.with_w(1.0), grown(ball).w);
        let centre = Vec3::new(rows[0].dot(point), rows[1].dot(point), rows[2].dot(point));
        let stretch = |row: Vec4| row.truncate().length();
        let reach = Vec3::new(stretch(rows[0]), stretch(rows[1]), stretch(rows[2])) * radius;
        min = min.min(centre - reach);
        max = max.max(centre + reach);
    }
    Bent { record: record as u32, ball: min.midpoint(max).extend(min.distance(max) / 2.0) }
}
