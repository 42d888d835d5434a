//! The variants of the mesh shader, each compiled once.

use super::meshes::{ATTRIBUTES, Vertex};
use crate::render::resources::{self, Recipe};
use crate::render::{Gpu, Table};
use crate::scene::{MaterialShader, Reading, Topology};
use crescent_macros::shader_text;
use wgpu::TextureFormat;

const MESH_WGSL: &str = shader_text!("render/scene/mesh.wgsl");
const UNBENT_WGSL: &str =
    "fn cr_bend(rest:cr_Placed,index:u32,record:u32)->cr_Placed{return rest;}";
const UNSTYLED_WGSL: &str =
    "fn cr_styled(plain:vec3f,s:Surface,view:vec3f,shadow:f32)->vec3f{return plain;}";
const PLAIN_WGSL: &str = "fn vertex(in:Vertex)->Vertex{return in;}fn surface(in:Fragment,base:Surface)->Surface{return base;}";

/// Depth runs from 1 at the camera to 0 far away, where floats are finest.
pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(super) const SHADOW_DEPTH: TextureFormat = TextureFormat::Depth16Unorm;

/// The bits of [`Variant::traits`].
pub(super) mod traits {
    pub const TEXTURED: u16 = 1;
    /// It has a map other than its colour's.
    pub const MAPPED: u16 = 2;
    pub const MASKED: u16 = 4;
    pub const COPIES: u16 = 8;
    pub const BENT: u16 = 16;
    /// The bits above change the shader's text; those below, only its pipeline.
    pub const IN_TEXT: u16 = 31;
    pub const BLENDED: u16 = 32;
    pub const DOUBLE_SIDED: u16 = 64;
    pub const MIRRORED: u16 = 128;
    pub const SHADOW: u16 = 256;
    pub const SOLID_PART: u16 = 512;
    /// It draws only depth, as a shadow does, but for the camera.
    pub const CAMERA_DEPTH: u16 = 1024;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Variant {
    pub traits: u16,
    pub topology: Topology,
    pub shader: Option<MaterialShader>,
}

impl Variant {
    pub fn has(self, traits: u16) -> bool {
        self.traits & traits != 0
    }

    #[must_use]
    pub fn with(self, traits: u16) -> Self {
        Self { traits: self.traits | traits, ..self }
    }

    pub fn reading(self) -> Option<Reading> {
        self.shader?.reading
    }

    /// What draws the parts of a blended surface that hide what is behind them.
    pub fn solid_part(self) -> Self {
        Self { traits: self.traits & !traits::BLENDED | traits::SOLID_PART, ..self }
    }

    /// What draws its shadow, with all left out that cannot change the outline.
    pub fn shadow(self) -> Option<Self> {
        let masked = self.has(traits::MASKED);
        let kept = if masked { traits::IN_TEXT } else { traits::BENT | traits::COPIES };
        let is_solid = !self.has(traits::BLENDED) && self.reading().is_none();
        (self.topology == Topology::Triangles && is_solid).then_some(Self {
            traits: self.traits & kept | traits::SHADOW,
            shader: self.shader.filter(|shader| masked || shader.moves_vertices),
            ..self
        })
    }
}

/// What the scene's pass draws into, and what else every one of its pipelines depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PassFormat {
    pub color: TextureFormat,
    pub samples: u32,
    /// The WGSL of the scene's style, if it has one.
    pub shading: Option<&'static str>,
}

pub(super) struct Pipelines {
    pub format: PassFormat,
    /// The scene's group, a material's, and a bent mesh's.
    pub layouts: [wgpu::BindGroupLayout; 3],
    pub list: Vec<(Variant, wgpu::RenderPipeline)>,
    /// Whether the list of nodes has a place for each copy. GLES cannot have them all read one.
    pub lists_each_copy: bool,
    pub deform_wgsl: &'static str,
    modules: Vec<(Variant, wgpu::ShaderModule)>,
}

impl Pipelines {
    pub fn new(
        gpu: &Gpu,
        format: PassFormat,
        scene: &wgpu::BindGroupLayout,
        material: &wgpu::BindGroupLayout,
    ) -> Self {
        Self {
            format,
            layouts: [
                scene.clone(),
                material.clone(),
                resources::group_layout(gpu, &[Table::BINDING]),
            ],
            list: Vec::new(),
            lists_each_copy: !gpu.abilities.computes,
            deform_wgsl: UNBENT_WGSL,
            modules: Vec::new(),
        }
    }

    /// Forgets all that was compiled for another format. True if this one is new.
    pub fn fit(&mut self, format: PassFormat) -> bool {
        let old = std::mem::replace(&mut self.format, format);
        if old.shading != format.shading {
            self.modules.clear();
        }
        if old != format {
            self.list.clear();
        }
        old != format
    }

    /// The variant's place in the list.
    pub fn find(&mut self, gpu: &Gpu, variant: Variant) -> usize {
        self.list.iter().position(|(known, _)| *known == variant).unwrap_or_else(|| {
            let pipeline = self.create(gpu, variant);
            self.list.push((variant, pipeline));
            self.list.len() - 1
        })
    }

    fn module(&mut self, gpu: &Gpu, variant: Variant) -> wgpu::ShaderModule {
        let key = Variant { traits: variant.traits & traits::IN_TEXT, ..variant };
        if let Some((_, module)) = self.modules.iter().find(|(known, _)| *known == key) {
            return module.clone();
        }
        let mut constants = String::new();
        for (name, value) in [
            ("TEXTURED", key.has(traits::TEXTURED)),
            ("MAPPED", key.has(traits::MAPPED)),
            ("MASKED", key.has(traits::MASKED)),
            ("COPIES", key.has(traits::COPIES)),
            ("TRIANGLES", key.topology == Topology::Triangles),
        ] {
            constants += &["const CR_", name, if value { "=true;" } else { "=false;" }].concat();
        }
        let bend = if key.has(traits::BENT) { self.deform_wgsl } else { UNBENT_WGSL };
        let custom = key.shader.map_or(PLAIN_WGSL, |shader| shader.source);
        let cut = match gpu.abilities.computes {
            true => shader_text!("render/scene/cut_by_samples.wgsl"),
            false => shader_text!("render/scene/cut_by_alpha.wgsl"),
        };
        let module = super::module(
            gpu,
            &[&constants, &prelude(gpu, self.format), MESH_WGSL, cut, bend, custom],
        );
        self.modules.push((key, module.clone()));
        module
    }

    fn create(&mut self, gpu: &Gpu, variant: Variant) -> wgpu::RenderPipeline {
        let module = self.module(gpu, variant);
        let blend = variant.has(traits::BLENDED);
        let depth_only = variant.has(traits::SHADOW | traits::CAMERA_DEPTH);
        let shadow = depth_only && !variant.has(traits::CAMERA_DEPTH);
        let spreads_alpha = !gpu.abilities.computes && self.format.samples > 1 && !blend;
        let (vertex, fragment) = match (depth_only, variant.has(traits::MASKED)) {
            _ if variant.has(traits::SOLID_PART) => ("cr_vertex", Some("cr_solid_part")),
            (false, false) => ("cr_vertex", Some("cr_fragment")),
            (false, true) if spreads_alpha => ("cr_vertex", Some("cr_masked_by_alpha")),
            (false, true) => ("cr_vertex", Some("cr_masked")),
            (true, true) => ("cr_vertex", Some("cr_cutout")),
            (true, false) => ("cr_depth", None),
        };
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &ATTRIBUTES,
        };
        let nodes = wgpu::VertexBufferLayout {
            array_stride: if variant.has(traits::COPIES) && !self.lists_each_copy { 0 } else { 4 },
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![5 => Uint32],
        };
        let mut primitive = sidedness(shadow || variant.has(traits::DOUBLE_SIDED));
        primitive.topology = match variant.topology {
            Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
            Topology::Lines => wgpu::PrimitiveTopology::LineList,
            Topology::Points => wgpu::PrimitiveTopology::PointList,
        };
        if variant.has(traits::MIRRORED) {
            primitive.front_face = wgpu::FrontFace::Cw;
        }
        let mut depth = depth_test(!blend);
        if shadow {
            depth.format = SHADOW_DEPTH;
            depth.depth_compare = Some(wgpu::CompareFunction::Less);
            depth.bias = wgpu::DepthBiasState { constant: 2, slope_scale: 1.5, clamp: 0.0 };
        }
        let [scene, material, bent] = &self.layouts;
        let groups = [Some(scene), Some(material), Some(bent)];
        Recipe {
            module: &module,
            groups: &groups[..if variant.has(traits::BENT) { 3 } else { 2 }],
            buffers: &[Some(vertices), Some(nodes)],
            depth: Some(depth),
            color: self.format.color,
            targets: usize::from(!depth_only),
            spreads_alpha: fragment == Some("cr_masked_by_alpha"),
            samples: if depth_only { 1 } else { self.format.samples },
            vertex,
            fragment,
            primitive,
            blend,
        }
        .create(gpu)
    }
}

/// The camera, the light and the air, as this GPU can read them.
pub(super) fn prelude(gpu: &Gpu, format: PassFormat) -> String {
    let compare = match gpu.abilities.compares {
        true => shader_text!("render/scene/compare.wgsl"),
        false => shader_text!("render/scene/compare_by_hand.wgsl"),
    };
    [shader_text!("render/scene/prelude.wgsl"), compare, format.shading.unwrap_or(UNSTYLED_WGSL)]
        .concat()
}

pub(super) fn sidedness(double_sided: bool) -> wgpu::PrimitiveState {
    wgpu::PrimitiveState {
        cull_mode: (!double_sided).then_some(wgpu::Face::Back),
        ..Default::default()
    }
}

pub(super) fn depth_test(write: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(write),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    }
}
