//! The GPU's copy of the scene: its meshes, materials and nodes, and the pipelines that they need.

use super::batches::Plan;
use super::frustum::Extent;
use super::instances::Instances;
use super::materials::{GpuMaterial, Materials, Supplies};
use super::merging::{CALM_FRAMES, Merger, can_merge};
use super::meshes::{GpuMesh, Meshes};
use super::pipelines::{Pipelines, Variant, traits};
use crate::render::Gpu;
use crate::scene::{Camera, Mesh, Scene, SketchKind, Topology};

/// A sketch as it was last built.
pub(super) struct Sketched {
    pub mesh: GpuMesh,
    pub material: GpuMaterial,
    pub pipeline: usize,
}

pub(super) struct Content {
    pub meshes: Meshes,
    pub materials: Materials,
    pub instances: Instances,
    pub sketched: [Option<Sketched>; 3],
    /// Holds every node.
    pub extent: Extent,
    sketch: Mesh,
}

impl Content {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            meshes: Meshes::default(),
            materials: Materials::new(gpu),
            instances: Instances::new(gpu),
            sketched: Default::default(),
            extent: Extent::EMPTY,
            sketch: Mesh::default(),
        }
    }

    /// Takes what no longer suits out of the merged batches, and merges what now does. `is_changed` says
    /// whether a mesh or a material has changed.
    pub fn merge(&mut self, gpu: &Gpu, scene: &Scene, is_changed: bool) {
        let Self { meshes, materials, instances: Instances { batches, drawn, .. }, .. } = self;
        if is_changed {
            batches.unmerge(drawn, |key| {
                meshes.get(key.mesh).is_none_or(|mesh| mesh.is_edited)
                    || materials.get(key.material).is_some_and(|it| !can_merge(it.variant))
            });
        }
        if batches.grown || batches.frame.is_multiple_of(CALM_FRAMES) {
            Merger { gpu, scene, meshes, materials, drawn }.merge(batches);
        }
    }

    /// Finds each batch's pipelines and bounds. Call it when a mesh, a material or the batches have changed.
    pub fn plan(&mut self, gpu: &Gpu, scene: &Scene, pipelines: &mut Pipelines) {
        let Self { meshes, materials, instances: Instances { batches, drawn, .. }, .. } = self;
        batches.sweep(&|batch| {
            meshes.get(batch.key.mesh).is_none() || materials.get(batch.key.material).is_none()
        });
        for &index in batches.order.iter().chain(&batches.parts) {
            let batch = &mut batches.list[index as usize];
            let key = batch.key;
            batch.plan = None;
            meshes.need(gpu, scene, key.mesh);
            if let Some(deformer) = scene.deformer.filter(|_| key.traits & traits::BENT != 0) {
                pipelines.deform_wgsl = deformer.wgsl;
                if !meshes.make_bendable(gpu, &pipelines.layouts[2], scene, deformer, key.mesh) {
                    continue;
                }
            }
            let mesh = meshes.get(key.mesh).filter(|mesh| mesh.index_count > 0);
            let shape = match batch.part {
                Some(_) => Some((Topology::Triangles, batch.ball)),
                None => mesh.map(|mesh| (mesh.topology, mesh.ball)),
            };
            let material = materials.get(key.material).filter(|material| material.copies > 0);
            let (Some((topology, ball)), Some(material)) = (shape, material) else { continue };
            let own = Variant { topology, ..material.variant }.with(key.traits & traits::BENT);
            let casts = key.traits & traits::SHADOW != 0 && scene.graphics.shadows.is_some();
            let main = own.with(key.traits & !traits::SHADOW);
            let is_split = material.has_solid_part && key.traits & traits::BLENDED == 0;
            batch.plan = Some(Plan {
                main: pipelines.find(gpu, main),
                solid_part: is_split.then(|| pipelines.find(gpu, main.solid_part())),
                shadow: own.shadow().filter(|_| casts).map(|shadow| pipelines.find(gpu, shadow)),
            });
            if (batch.ball, batch.reach) != (ball, material.reach) {
                batch.ball = ball;
                batch.reach = material.reach;
                for place in 0..batch.members.len() {
                    if let Some(pose) = drawn.get(batch.members[place] as usize) {
                        batch.set_pose(place, pose);
                    }
                }
            }
        }
    }

    /// Compiles what the materials will need once they are shown or faded, so that no frame in mid-play
    /// waits for it.
    pub fn warm(&self, gpu: &Gpu, scene: &Scene, pipelines: &mut Pipelines) {
        let warm_blended = |pipelines: &mut Pipelines, variant: Variant, own: Variant| {
            pipelines.find(gpu, variant.with(traits::BLENDED));
            // A blended material may yet be faded in until it is solid.
            if own.has(traits::BLENDED) {
                pipelines.find(gpu, variant.solid_part());
            }
        };
        for batch in &self.instances.batches.list {
            if let Some((plan, material)) = batch.plan.zip(self.materials.get(batch.key.material)) {
                let variant = pipelines.list[plan.main].0;
                warm_blended(pipelines, variant, material.variant);
            }
        }
        let mut last = None;
        for material in self.materials.list.iter().flatten().filter(|it| it.is_drawable) {
            if last.replace(material.variant) != Some(material.variant) {
                let shadow = material.variant.shadow().filter(|_| scene.graphics.shadows.is_some());
                pipelines.find(gpu, material.variant);
                warm_blended(pipelines, material.variant, material.variant);
                shadow.map(|shadow| pipelines.find(gpu, shadow));
            }
        }
    }

    /// Bends and bounds the nodes as they now stand.
    pub fn measure(&mut self, scene: &Scene) {
        self.instances.bend(scene, &self.meshes);
        self.extent = Extent::EMPTY;
        for batch in self.instances.batches.list.iter_mut().filter(|batch| batch.plan.is_some()) {
            batch.measure(&mut self.extent);
        }
    }

    /// Builds this frame's lines and trails.
    pub fn sketch(
        &mut self,
        supplies: &mut Supplies,
        pipelines: &mut Pipelines,
        camera: &Camera,
        blend: f32,
    ) {
        for (kind, sketched) in SketchKind::ALL.into_iter().zip(&mut self.sketched) {
            let Some(build) = supplies.scene.sketches[kind as usize] else { continue };
            self.sketch.positions.clear();
            self.sketch.colors.clear();
            self.sketch.indices.clear();
            build(supplies.scene, camera, blend, &mut self.sketch);
            let (old, material) = match sketched.take() {
                Some(Sketched { mesh, material, .. }) => (Some(mesh), material),
                None => (None, self.materials.upload(supplies, &kind.material(), None, false)),
            };
            let mesh = self.meshes.upload(supplies.gpu, &self.sketch, old);
            let pipeline = pipelines
                .find(supplies.gpu, Variant { topology: mesh.topology, ..material.variant });
            *sketched = Some(Sketched { mesh, material, pipeline });
        }
    }
}
