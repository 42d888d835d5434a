//! Imported models. The first copy of one adds its meshes and materials, and later copies share them.

use super::{
    Alpha, Camera, Filter, Light, LightShape, Material, MaterialId, Mesh, MeshId, MorphTarget,
    NodeId, Projection, Scene, Skin, Texture, Topology, Wrap,
};
use crate::assets::Asset;
use crate::error::Result;
use crate::math::{Affine2, Color, Mat4, Quat, Transform, Vec3, Vec4};
use crescent_assets::{Kind, model as stored};
use std::{any::Any, cell::OnceCell, rc::Rc};

/// What the copies of one model share.
#[derive(Clone)]
pub(crate) struct Model {
    pub asset: Asset,
    /// Without its meshes, which the scene holds.
    pub stored: stored::Model,
    /// What animation makes of the clips, on first use.
    pub clips: OnceCell<Rc<dyn Any>>,
    /// The files whose clips it has been given.
    pub(super) lenders: Vec<Asset>,
    names: Vec<Option<Rc<str>>>,
    looks: Vec<(MeshId, MaterialId)>,
    /// Also those that no mesh uses.
    materials: Vec<MaterialId>,
    target_names: Vec<Vec<String>>,
    inverse_binds: Vec<Rc<[Mat4]>>,
}

/// One spawned model, kept by its root node.
pub(crate) struct ModelCopy {
    pub model: Rc<Model>,
    /// The scene's node for each of the model's.
    pub nodes: Vec<NodeId>,
}

/// The models in use.
#[derive(Default)]
pub(crate) struct Models {
    pub(super) loaded: Vec<Rc<Model>>,
    /// Run before each step. The first model from a load group sets it, so other games hold none of its code.
    pub sweep: Option<fn(&mut Scene)>,
}

impl Scene {
    /// Adds a copy of a `.glb` or `.gltf` model under one new node, which it returns. `at` is a
    /// position or a [`Transform`]. glTF models face +Z.
    ///
    /// Copies share their meshes, materials and clips. [`Scene::find`] gets a part or a bone by name.
    pub fn spawn_model(&mut self, model: Asset, at: impl Into<Transform>) -> Result<NodeId> {
        let model = self.load_model(model)?;
        Ok(self.copy_model(model, at.into()))
    }

    /// Sets the weight of the morph target (Blender's shape key) with this name, wherever the model
    /// under `root` has one. A target with no name goes by its number, such as `"0"`.
    /// `root` is the model's node, or its parent or grandparent, such as a character's.
    pub fn set_morph(&mut self, root: NodeId, name: &str, weight: f32) {
        let Some(copy) = self.model_near(root).map(|(_, copy)| copy.clone()) else {
            if self.contains(root) {
                self.outbox.warn(
                    "set_morph was given a node with no model; give it the node from spawn_model",
                );
            }
            return;
        };
        if !self.accepts(weight.is_finite(), "set_morph") {
            return;
        }
        let mut found = false;
        for (stored, &node) in copy.model.stored.nodes.iter().zip(&copy.nodes) {
            let Some(mesh) = stored.mesh else { continue };
            let names = &copy.model.target_names[mesh as usize];
            if let Some(index) = names.iter().position(|known| known == name) {
                found = true;
                self.edit_extras(node, |extras| {
                    extras.morph_weights.resize(names.len(), 0.0);
                    extras.morph_weights[index] = weight;
                });
            }
        }
        if !found {
            self.outbox.warn(&format!(
                "assets/{} has no morph target \"{name}\"; `crescent inspect` lists those that it has",
                self.assets.name(copy.model.asset)
            ));
        }
    }

    /// The first camera that a model's maker placed at or below this node, as it stands now. Show it
    /// with [`Scene::set_camera`].
    pub fn model_camera(&self, node: NodeId) -> Option<Camera> {
        let copy = self.lineage(node).find_map(|node| self.model_copy(node))?;
        let (lens, carrier) = (copy.model.stored.nodes.iter().zip(&copy.nodes))
            .filter_map(|(stored, &id)| Some((stored.camera?, id)))
            .find(|&(_, id)| self.contains(id) && self.lineage(id).any(|above| above == node))?;
        let projection =
            if lens.perspective { Projection::Perspective } else { Projection::Orthographic };
        let camera = Camera::default().transform(self.world_transform(carrier).scale(Vec3::ONE));
        Some(camera.projection(projection(lens.height)).near(lens.near).far(lens.far))
    }

    pub(crate) fn model_copy(&self, root: NodeId) -> Option<&Rc<ModelCopy>> {
        self.extras(root)?.model.as_ref()
    }

    /// The model at the node, or else the first one among its children or grandchildren.
    pub(crate) fn model_near(&self, node: NodeId) -> Option<(NodeId, &Rc<ModelCopy>)> {
        let children = self.children(node).iter();
        let grandchildren = children.clone().flat_map(|&child| self.children(child));
        let mut near = [node].into_iter().chain(children.chain(grandchildren).copied());
        near.find_map(|node| Some((node, self.model_copy(node)?)))
    }

    fn load_model(&mut self, asset: Asset) -> Result<Rc<Model>> {
        // Asked each time, so that a model whose group is gone fails whatever came before.
        let bytes = self.assets.bytes_of(asset, Kind::Model)?;
        if let Some(model) = self.models.loaded.iter().find(|model| model.asset == asset) {
            return Ok(model.clone());
        }
        let mut stored =
            stored::Model::decode(&bytes).map_err(|cause| self.assets.fault(asset, cause))?;
        let materials: Vec<MaterialId> =
            stored.materials.iter().map(|stored| self.add_material(material(stored))).collect();
        let (mut looks, mut target_names) = (Vec::new(), Vec::new());
        for stored in std::mem::take(&mut stored.meshes) {
            looks.push((self.add_mesh(mesh(&stored)), materials[stored.material as usize]));
            target_names.push(stored.targets.into_iter().map(|target| target.name).collect());
        }
        let name = |node: &stored::Node| (!node.name.is_empty()).then(|| node.name.as_str().into());
        let binds = |skin: &stored::Skin| {
            skin.inverse_binds.chunks(16).map(Mat4::from_cols_slice).collect()
        };
        let model = Rc::new(Model {
            asset,
            clips: OnceCell::new(),
            lenders: Vec::new(),
            names: stored.nodes.iter().map(name).collect(),
            inverse_binds: stored.skins.iter().map(binds).collect(),
            looks,
            materials,
            target_names,
            stored,
        });
        if self.assets.entry(asset)?.group.is_some() {
            self.models.sweep = Some(Self::free_unloaded_models);
        }
        self.models.loaded.push(model.clone());
        Ok(model)
    }

    fn copy_model(&mut self, model: Rc<Model>, at: Transform) -> NodeId {
        let root = self.spawn_empty(at);
        let mut nodes: Vec<NodeId> = Vec::with_capacity(model.names.len());
        for (stored, name) in model.stored.nodes.iter().zip(&model.names) {
            let pose = Transform {
                position: Vec3::from_slice(&stored.pose),
                rotation: Quat::from_slice(&stored.pose[3..]),
                scale: Vec3::from_slice(&stored.pose[7..]),
            };
            let node = match stored.mesh.map(|mesh| model.looks[mesh as usize]) {
                Some((mesh, material)) => self.spawn(mesh, material, pose),
                None => self.spawn_empty(pose),
            };
            self.set_parent(node, stored.parent.map_or(root, |parent| nodes[parent as usize]));
            if let Some(name) = name {
                self.set_shared_name(node, name.clone());
            }
            if stored.hidden {
                self.set_visible(node, false);
            }
            if stored.mesh.is_some() && !stored.weights.is_empty() {
                self.set_morph_weights(node, &stored.weights);
            }
            if let Some(stored) = stored.light {
                self.set_light(node, light(stored));
            }
            nodes.push(node);
        }
        let skins: Vec<Rc<Skin>> = (model.stored.skins.iter().zip(&model.inverse_binds))
            .map(|(skin, binds)| {
                let joints = skin.joints.iter().map(|&joint| nodes[joint as usize]).collect();
                Rc::new(Skin { joints, inverse_binds: binds.clone() })
            })
            .collect();
        for (stored, &node) in model.stored.nodes.iter().zip(&nodes) {
            if let Some(skin) = stored.skin {
                self.set_skin(node, skins[skin as usize].clone());
            }
        }
        self.edit_extras(root, |extras| extras.model = Some(Rc::new(ModelCopy { model, nodes })));
        root
    }

    /// A model's meshes and materials go once its group is unloaded and its last copy is gone.
    fn free_unloaded_models(&mut self) {
        let is_done = |scene: &Self, model: &Rc<Model>| {
            Rc::strong_count(model) == 1 && !scene.assets.is_ready(model.asset)
        };
        while let Some(index) = self.models.loaded.iter().position(|model| is_done(self, model)) {
            let model = self.models.loaded.remove(index);
            for &(mesh, _) in &model.looks {
                self.remove_mesh(mesh);
            }
            for &material in &model.materials {
                self.remove_material(material);
            }
        }
    }
}

fn mesh(stored: &stored::Mesh) -> Mesh {
    let mut mesh = Mesh {
        positions: stored.positions.rows(),
        normals: stored.normals.rows(),
        tangents: stored.tangents.rows(),
        uvs: stored.uvs[0].rows(),
        second_uvs: stored.uvs[1].rows(),
        colors: stored.colors.rows(),
        joints: stored
            .joints
            .rows::<Vec4>()
            .iter()
            .map(|four| four.to_array().map(|joint| joint as u16))
            .collect(),
        weights: stored.weights.rows(),
        morph_targets: (stored.targets.iter())
            .map(|target| MorphTarget {
                positions: target.positions.rows(),
                normals: target.normals.rows(),
            })
            .collect(),
        indices: stored.indices.unpack().collect(),
        topology: [Topology::Points, Topology::Lines, Topology::Triangles]
            [stored.corners as usize - 1],
    };
    // Storing rounds them.
    mesh.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
    mesh.weights.iter_mut().for_each(|four| *four /= four.element_sum().max(1e-6));
    mesh
}

fn material(stored: &stored::Material) -> Material {
    let [base, metallic_roughness, normal, occlusion, emissive] =
        stored.textures.each_ref().map(|stored| stored.as_ref().map(texture));
    Material::default()
        .color(Color::from_linear(stored.color.into()))
        .texture(base)
        .roughness(stored.roughness)
        .metallic(stored.metallic)
        .metallic_roughness_texture(metallic_roughness)
        .normal_texture(normal)
        .normal_scale(stored.normal_scale)
        .occlusion_texture(occlusion)
        .occlusion_strength(stored.occlusion_strength)
        .emissive(Color::from_linear(Vec4::from(stored.emissive).with_w(1.0)))
        .emissive_strength(stored.emissive[3])
        .emissive_texture(emissive)
        .alpha(
            stored
                .cutoff
                .map_or(if stored.blend { Alpha::Blend } else { Alpha::Opaque }, Alpha::Mask),
        )
        .double_sided(stored.double_sided)
        .unlit(stored.unlit)
}

fn texture(stored: &stored::Texture) -> Texture {
    let wrap = stored.wrap.map(|wrap| match wrap {
        stored::Wrap::Repeat => Wrap::Repeat,
        stored::Wrap::Mirror => Wrap::Mirror,
        stored::Wrap::Clamp => Wrap::Clamp,
    });
    Texture::from(Asset::named(&stored.image))
        .uv_set(stored.uv_set)
        .uv_transform(Affine2::from_cols_array(&stored.uv_transform))
        .wrap(wrap)
        .filter(if stored.pixelated { Filter::Pixelated } else { Filter::Smooth })
        .mipmaps(stored.mipmaps)
}

fn light(stored: stored::Light) -> Light {
    let shape = match (stored.range, stored.cone) {
        (None, _) => LightShape::Directional,
        (_, Some([inner, outer])) => LightShape::Spot { inner, outer },
        _ => LightShape::Point,
    };
    Light::default()
        .shape(shape)
        .color(Color::from_linear(Vec3::from(stored.color).extend(1.0)))
        .intensity(stored.intensity)
        .range(stored.range.unwrap_or(Light::default().range))
}
