//! Rays, and what they meet in the scene as it stands in this step.

use super::ray_index::RayIndex;
use super::{Camera, Mesh, MeshId, NodeId, Projection, Scene, Topology};
use crate::collections::Handle;
use crate::math::{self, Affine3, Mat4, Vec2, Vec3, vec2};

/// A half-line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

impl Ray {
    /// A ray along `direction`, which may have any length.
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction: direction.normalize_or(Vec3::NEG_Z) }
    }

    /// The point this many metres along it.
    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the plane through `point` that is square to `normal`.
    pub fn on_plane(self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance >= 0.0 && distance.is_finite()).then(|| self.at(distance))
    }

    /// Where it meets level ground at this height.
    pub fn on_ground(self, height: f32) -> Option<Vec3> {
        self.on_plane(Vec3::Y * height, Vec3::Y)
    }

    pub(super) fn meets_box(self, (min, max): (Vec3, Vec3), within: f32) -> bool {
        // The margin keeps a flat mesh, and a ray along a face, from giving 0 ÷ 0.
        let margin = (max - min).max_element() * 1e-4 + 1e-6;
        let (a, b) = (
            (min - margin - self.origin) / self.direction,
            (max + margin - self.origin) / self.direction,
        );
        a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(within)
    }

    /// How far along it meets the triangle, from either side, in lengths of `direction`.
    fn meets_triangle(self, [a, b, c]: [Vec3; 3]) -> Option<f32> {
        // A little slack, so that no ray slips between two triangles that share an edge.
        const SLACK: f32 = 1e-5;
        let (ab, ac, from_a) = (b - a, c - a, self.origin - a);
        let (p, q) = (self.direction.cross(ac), from_a.cross(ab));
        let scale = ab.dot(p).recip();
        let (u, v, distance) =
            (from_a.dot(p) * scale, self.direction.dot(q) * scale, ac.dot(q) * scale);
        (u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK && distance >= 0.0).then_some(distance)
    }
}

/// Where a [`Ray`] met a node's triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneHit {
    /// The node that shows the mesh: in a model, one of its parts.
    pub node: NodeId,
    /// In the world.
    pub point: Vec3,
    /// A unit vector out of the triangle, on the ray's side.
    pub normal: Vec3,
    /// Metres along the ray.
    pub distance: f32,
}

impl Camera {
    /// The ray into the world through a place on a screen of this size, in logical pixels.
    pub fn screen_to_ray(&self, position: Vec2, screen_size: Vec2) -> Ray {
        let from_middle =
            (position - screen_size / 2.0) * vec2(1.0, -1.0) / screen_size.y.max(1e-6);
        let (origin, direction) = match self.projection {
            Projection::Perspective(angle) => {
                (Vec3::ZERO, (from_middle * 2.0 * math::tan(angle / 2.0)).extend(-1.0))
            }
            Projection::Orthographic(height) => ((from_middle * height).extend(0.0), Vec3::NEG_Z),
        };
        let rotation = self.transform.rotation;
        Ray::new(self.transform.position + rotation * origin, rotation * direction)
    }
}

/// What rays have worked out so far, kept so that a cast allocates nothing.
#[derive(Default)]
pub(crate) struct RayCache {
    /// By mesh index.
    measures: Vec<Measure>,
    posed: Vec<Vec3>,
    joints: Vec<Mat4>,
}

#[derive(Default)]
struct Measure {
    revision: u64,
    whole: (Vec3, Vec3),
    /// For each joint, the box around the vertices that it moves.
    by_joint: Vec<(Vec3, Vec3)>,
}

/// The lowest and highest corners of a box.
pub(super) type Bounds = (Vec3, Vec3);

pub(super) const NOTHING: Bounds = (Vec3::MAX, Vec3::MIN);
const EVERYWHERE: Bounds = (Vec3::MIN, Vec3::MAX);

/// Building the index costs about as much as this many rays without it.
const RAYS_BEFORE_INDEX: u32 = 8;

impl Scene {
    /// The nearest visible triangle along a ray, with skins and morph targets applied. It tests meshes,
    /// not colliders, and needs no physics.
    pub fn raycast(&self, ray: Ray) -> Option<SceneHit> {
        self.raycast_where(ray, |_| true)
    }

    /// As [`Scene::raycast`], among the nodes that `counts` accepts.
    pub fn raycast_where(
        &self,
        ray: Ray,
        mut counts: impl FnMut(NodeId) -> bool,
    ) -> Option<SceneHit> {
        let mut nearest: Option<SceneHit> = None;
        for node in self.nodes_along(ray) {
            if self.look(node).is_some() && counts(node) {
                nearest =
                    self.hit(node, ray, nearest.map_or(f32::MAX, |hit| hit.distance)).or(nearest);
            }
        }
        nearest
    }

    fn shown_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.iter().filter(|(_, node)| node.look.is_some()).map(|(id, _)| id)
    }

    /// The nodes that a ray may meet.
    fn nodes_along(&self, ray: Ray) -> Vec<NodeId> {
        let (mut index, revision) = (self.ray_index.borrow_mut(), self.mesh_revisions.latest);
        if let Some(index) = &mut *index {
            let mut edited = std::mem::take(&mut index.edited);
            edited.dedup();
            for node in edited.into_iter().flat_map(|node| self.subtree(node)) {
                if self.look(node).is_some() {
                    index.place(node, self.reach_of(node));
                }
            }
        }
        if index.take_if(|index| index.revision != revision || index.is_worn_out()).is_some() {
            self.rays_cast.set(0);
        }
        if self.rays_cast.replace(self.rays_cast.get().saturating_add(1)) < RAYS_BEFORE_INDEX {
            return self.shown_nodes().collect();
        }
        let boxes = || self.shown_nodes().map(|node| (node, self.reach_of(node))).collect();
        index.get_or_insert_with(|| RayIndex::new(boxes(), revision)).along(ray)
    }

    /// A box in the world that holds the node's mesh until the node, or one above it, is edited.
    fn reach_of(&self, node: NodeId) -> Bounds {
        let Some((id, mesh)) = self.look(node).and_then(|(id, _)| Some((id, self.mesh(id)?)))
        else {
            return NOTHING;
        };
        if !mesh.joints.is_empty() || !mesh.morph_targets.is_empty() {
            return EVERYWHERE;
        }
        let (min, max) = self.measure(id, mesh, &mut self.rays.borrow_mut()).whole;
        let world = Mat4::from(self.world_matrix(node));
        let middle = world.transform_point3(min.midpoint(max));
        let reach = world.abs().transform_vector3((max - min) / 2.0);
        // Wider than rounding, and than the slack of a triangle.
        let reach = reach + reach.max_element() * 1e-3 + middle.abs().max_element() * 1e-5;
        if (middle + reach).is_finite() { (middle - reach, middle + reach) } else { EVERYWHERE }
    }

    /// The lowest and highest corners, in the world, of the box around all that is visible at and below
    /// a node, as posed now. `None` when nothing is.
    pub fn bounds(&self, root: NodeId) -> Option<(Vec3, Vec3)> {
        let (cache, mut bounds) = (&mut self.rays.borrow_mut(), NOTHING);
        for node in self.subtree(root) {
            let Some((_, mesh)) = self.shown_mesh(node) else { continue };
            let (world, points) = match self.pose_vertices(node, mesh, cache) {
                Some(world) => (world, &cache.posed),
                None => (self.world_matrix(node), &mesh.positions),
            };
            bounds = points.iter().map(|&point| world.transform_point3(point)).fold(bounds, grown);
        }
        (bounds.0.x <= bounds.1.x).then_some(bounds)
    }

    /// A morphed or skinned mesh's vertices in the world, as posed now. `None` for a mesh that is rigid.
    pub(crate) fn bent_vertices(&self, node: NodeId, mesh: &Mesh) -> Option<Vec<Vec3>> {
        let cache = &mut *self.rays.borrow_mut();
        let world = self.pose_vertices(node, mesh, cache)?;
        Some(cache.posed.iter().map(|&point| world.transform_point3(point)).collect())
    }

    fn shown_mesh(&self, node: NodeId) -> Option<(MeshId, &Mesh)> {
        let (id, _) = self.look(node)?;
        self.lineage(node).all(|node| self.is_visible(node)).then_some((id, self.mesh(id)?))
    }

    fn hit(&self, node: NodeId, ray: Ray, mut within: f32) -> Option<SceneHit> {
        let (id, mesh) =
            self.shown_mesh(node).filter(|(_, mesh)| mesh.topology == Topology::Triangles)?;
        let cache = &mut *self.rays.borrow_mut();
        if self
            .skin_bounds(node, self.measure(id, mesh, cache))
            .is_some_and(|bounds| !ray.meets_box(bounds, within))
        {
            return None;
        }
        let (world, points, bounds) = match self.pose_vertices(node, mesh, cache) {
            Some(world) => (world, &cache.posed, box_around(&cache.posed)),
            None => (self.world_matrix(node), &mesh.positions, self.measure(id, mesh, cache).whole),
        };
        // The direction keeps its scale, so distances in the node's space are the world's.
        let inverse = world.inverse();
        let local = Ray {
            origin: inverse.transform_point3(ray.origin),
            direction: inverse.transform_vector3(ray.direction),
        };
        if !(inverse.is_finite() && local.meets_box(bounds, within)) {
            return None;
        }
        let (mut corners, mut nearest) = (mesh.corners().map(|index| points[index as usize]), None);
        while let (Some(a), Some(b), Some(c)) = (corners.next(), corners.next(), corners.next()) {
            if let Some(distance) =
                local.meets_triangle([a, b, c]).filter(|&distance| distance < within)
            {
                within = distance;
                nearest = Some([b - a, c - a]);
            }
        }
        let [ab, ac] = nearest?.map(|edge| world.transform_vector3(edge));
        let normal = ab.cross(ac).normalize_or(-ray.direction);
        let normal = if normal.dot(ray.direction) > 0.0 { -normal } else { normal };
        Some(SceneHit { node, point: ray.at(within), normal, distance: within })
    }

    fn measure<'a>(&self, id: MeshId, mesh: &Mesh, cache: &'a mut RayCache) -> &'a Measure {
        let revision = self.mesh_revisions.by_index[id.index()];
        cache.measures.resize_with(cache.measures.len().max(id.index() + 1), Measure::default);
        let known = &mut cache.measures[id.index()];
        if known.revision != revision {
            known.revision = revision;
            known.whole = box_around(&mesh.positions);
            known.by_joint.clear();
            for ((&point, four), weights) in
                mesh.positions.iter().zip(&mesh.joints).zip(&mesh.weights)
            {
                for corner in (0..4).filter(|&corner| weights[corner] > 0.0) {
                    let joint = usize::from(four[corner]);
                    known.by_joint.resize(known.by_joint.len().max(joint + 1), NOTHING);
                    known.by_joint[joint] = grown(known.by_joint[joint], point);
                }
            }
        }
        known
    }

    /// A box in the world that holds a skinned mesh, found without posing its vertices: each lies
    /// between the places to which its joints would take it.
    fn skin_bounds(&self, node: NodeId, measure: &Measure) -> Option<(Vec3, Vec3)> {
        let extras = self
            .extras(node)
            .filter(|extras| extras.morph_weights.iter().all(|&weight| weight == 0.0))?;
        let skin = extras.skin.as_ref().filter(|_| !measure.by_joint.is_empty())?;
        let joints = skin.joints.iter().zip(skin.inverse_binds.iter()).zip(&measure.by_joint);
        let mut bounds = NOTHING;
        for ((&joint, &bind), &(min, max)) in joints.filter(|(_, (min, max))| min.x <= max.x) {
            let matrix = Mat4::from(self.world_matrix(joint)) * bind;
            let middle = matrix.transform_point3(min.midpoint(max));
            let reach = matrix.abs().transform_vector3((max - min) / 2.0);
            bounds = grown(grown(bounds, middle - reach), middle + reach);
        }
        Some(bounds)
    }

    /// Leaves a morphed or skinned mesh's vertices in `cache.posed`, and gives the matrix that takes them
    /// to the world. `None` for a mesh that is rigid.
    fn pose_vertices(&self, node: NodeId, mesh: &Mesh, cache: &mut RayCache) -> Option<Affine3> {
        let extras = self.extras(node)?;
        let skin = extras.skin.as_ref().filter(|_| !mesh.joints.is_empty());
        if skin.is_none() && extras.morph_weights.iter().all(|&weight| weight == 0.0) {
            return None;
        }
        let RayCache { posed, joints, .. } = cache;
        posed.clone_from(&mesh.positions);
        for (target, &weight) in mesh.morph_targets.iter().zip(&extras.morph_weights) {
            posed.iter_mut().zip(&target.positions).for_each(|(point, &by)| *point += by * weight);
        }
        let Some(skin) = skin else { return Some(self.world_matrix(node)) };
        joints.clear();
        let pairs = skin.joints.iter().zip(skin.inverse_binds.iter());
        joints.extend(pairs.map(|(&joint, &bind)| Mat4::from(self.world_matrix(joint)) * bind));
        for ((point, four), weights) in posed.iter_mut().zip(&mesh.joints).zip(&mesh.weights) {
            let pulls = four.iter().zip(weights.to_array()).filter(|&(_, weight)| weight > 0.0);
            let pull = |(&joint, weight): (&u16, f32)| {
                Some(joints.get(usize::from(joint))?.transform_point3(*point) * weight)
            };
            *point = pulls.filter_map(pull).sum();
        }
        Some(Affine3::IDENTITY)
    }
}

fn box_around(points: &[Vec3]) -> (Vec3, Vec3) {
    points.iter().copied().fold(NOTHING, grown)
}

fn grown((min, max): (Vec3, Vec3), point: Vec3) -> (Vec3, Vec3) {
    (min.min(point), max.max(point))
}
