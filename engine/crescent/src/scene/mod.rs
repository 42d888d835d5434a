//! The 3D world: a tree of nodes that show meshes in materials, seen by a camera.
//!
//! ```
//! use crescent::prelude::*;
//!
//! fn plant_tree(cx: &mut Context) -> NodeId {
//!     let trunk = Mesh::cylinder(0.2, 1.0).colored(Color::hex(0x8a5a35));
//!     let crown = Mesh::icosphere(0.8, 1).flat_shaded().colored(Color::hex(0x4caf50));
//!     let scene = cx.scene();
//!     scene.set_sky(Sky::sunset());
//!     let mesh = scene.add_mesh(trunk.merged(crown.transformed(Vec3::Y)));
//!     let material = scene.add_material(Color::WHITE);
//!     scene.spawn(mesh, material, vec3(0.0, 0.5, 0.0))
//! }
//! ```

#[cfg(draws)]
mod bending;
mod brace;
mod camera;
mod changes;
mod children;
mod debug;
mod deform;
mod environment;
mod graphics;
mod hierarchy;
mod lamps;
mod lending;
mod light;
#[cfg(records)]
mod looks;
mod made;
mod material;
mod mesh;
mod model;
mod modelling;
mod names;
mod node;
mod picking;
mod pose;
mod poses;
mod post;
mod ray;
mod ray_index;
mod revisions;
mod ribbon;
mod shader;
mod shapes;
mod sketch;
mod sky;
mod style;
mod terrain;
mod viewpoint;

pub use crate::wgsl;
pub use camera::{Camera, Projection};
pub(crate) use deform::Skin;
pub use graphics::{Graphics, GraphicsQuality, Shadows, ToneMapping};
pub(crate) use lending::bare_name;
pub use light::{Light, LightShape};
pub use material::{Alpha, Filter, Material, MaterialId, Texture, Wrap};
pub use mesh::{Mesh, MeshId, MorphTarget, Topology};
pub(crate) use model::{Model, ModelCopy};
pub use node::{Billboard, NodeId};
pub(crate) use node::{Flash, Node};
pub use picking::{PickEvent, PickKind, Picking};
pub(crate) use pose::Pose;
pub use post::PostEffects;
pub use ray::{Ray, SceneHit};
pub(crate) use revisions::Revisions;
pub use ribbon::{Line, Trail};
pub(crate) use shader::Reading;
pub use shader::{BufferId, MaterialShader, PostShader};
pub(crate) use sketch::{Sketch, SketchKind};
pub use sky::{Ambient, Fog, Sky, Sun};
pub use style::{Look, SceneStyle};
pub use terrain::Terrain;
pub(crate) use viewpoint::Viewpoint;
#[cfg(draws)]
pub(crate) use {
    bending::{Bendable, Deformer, Palettes},
    changes::Bookmark,
    lamps::Lamps,
    pose::lanes,
    poses::Appearance,
    style::Styling,
};

use crate::assets::Assets;
use crate::collections::{Digest, Handle, Slots};
use crate::host::Outbox;
use crate::math::{Color, Vec3};
use std::rc::Rc;

/// The 3D world. Get it with [`Context::scene`](crate::Context::scene).
///
/// Give each object its own node: nodes that share a mesh and a material are drawn together, and those
/// out of view are skipped. A stale id is harmless: setters do nothing and getters give a default.
pub struct Scene {
    pub(crate) nodes: Slots<NodeId, Node>,
    pub(crate) meshes: Slots<MeshId, Mesh>,
    pub(crate) materials: Slots<MaterialId, Material>,
    pub(crate) poses: poses::Poses,
    /// While it is `Some`: each node that is changed or removed, as often as it is.
    pub(crate) journal: Option<Vec<NodeId>>,
    pub(crate) camera: Camera,
    /// The camera one step ago, for interpolation. `None` after a cut.
    pub(crate) previous_camera: Option<Camera>,
    pub(crate) mesh_revisions: Revisions,
    pub(crate) material_revisions: Revisions,
    pub(crate) sky: Sky,
    /// Whether the sky's sun is one that `set_sun` gave.
    sun_is_chosen: bool,
    pub(crate) fog: Option<Fog>,
    pub(crate) graphics: Graphics,
    quality: GraphicsQuality,
    pub(crate) debug_lines: Vec<(Vec3, Vec3, Color)>,
    models: model::Models,
    made: made::MadeMeshes,
    name_index: std::cell::RefCell<Option<names::NameIndex>>,
    rays: std::cell::RefCell<ray::RayCache>,
    /// Only in a step that has cast many rays.
    ray_index: std::cell::RefCell<Option<ray_index::RayIndex>>,
    rays_cast: std::cell::Cell<u32>,
    pub(crate) environment: Option<Rc<crescent_assets::Environment>>,
    lit_nodes: Vec<NodeId>,
    ribbons: ribbon::Ribbons,
    // Each of these is set on first use, so that the linker drops what a game leaves alone.
    pub(crate) gather_lamps: Option<lamps::Gather>,
    #[cfg(draws)]
    pub(crate) deformer: Option<Deformer>,
    #[cfg(draws)]
    pub(crate) styling: Option<Styling>,
    pub(crate) sketches: [Option<Sketch>; 3],
    advance_ribbons: Option<fn(&mut Scene, f32)>,
    pub(crate) assets: Assets,
    pub(crate) outbox: Outbox,
}

impl Scene {
    pub(crate) fn new(assets: Assets, outbox: Outbox) -> Self {
        Self {
            nodes: Slots::default(),
            meshes: Slots::default(),
            materials: Slots::default(),
            poses: poses::Poses::default(),
            journal: None,
            ray_index: None.into(),
            rays_cast: 0.into(),
            camera: Camera::default(),
            previous_camera: None,
            mesh_revisions: Revisions::default(),
            material_revisions: Revisions::default(),
            sky: Sky::default(),
            sun_is_chosen: false,
            fog: None,
            graphics: Graphics::default(),
            quality: GraphicsQuality::High,
            debug_lines: Vec::new(),
            models: Default::default(),
            made: Default::default(),
            name_index: Default::default(),
            rays: Default::default(),
            environment: None,
            lit_nodes: Vec::new(),
            ribbons: ribbon::Ribbons::default(),
            gather_lamps: None,
            #[cfg(draws)]
            deformer: None,
            #[cfg(draws)]
            styling: None,
            sketches: [None; 3],
            advance_ribbons: None,
            assets,
            outbox,
        }
    }

    pub(crate) fn begin_step(&mut self, dt: f32) {
        if let Some(sweep) = self.models.sweep {
            sweep(self);
        }
        if let Some(advance) = self.advance_ribbons {
            advance(self, dt);
        }
        self.previous_camera = Some(self.camera);
        self.poses.begin_step();
        self.debug_lines.clear();
    }

    /// Removes every node, and the meshes that were made for them. The game's own meshes and materials, the
    /// sky and the camera stay.
    pub(crate) fn clear(&mut self) {
        let roots: Vec<NodeId> =
            self.nodes.iter().filter(|(_, node)| node.parent.is_none()).map(|(id, _)| id).collect();
        roots.into_iter().for_each(|root| self.despawn(root));
        self.free_made_meshes();
        self.name_index.take();
        self.previous_camera = None;
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        for (id, node) in self.nodes.iter() {
            digest.word(id.bits());
            digest.word(node.parent.unwrap_or_default().bits());
            digest.word(u64::from(node.visible));
            digest.floats(&node.transform.position.to_array());
            digest.floats(&node.transform.rotation.to_array());
            digest.floats(&node.transform.scale.to_array());
        }
        digest.floats(&self.camera.transform.position.to_array());
        digest.floats(&self.camera.transform.rotation.to_array());
    }
}
