//! Group 0: what every draw in the scene reads.

use super::instances::Instances;
use super::pipelines::SHADOW_DEPTH;
use super::shadows::Cascades;
use super::uniforms::{Lens, Uniforms};
use crate::math::UVec2;
use crate::render::resources::{self, Buffer, SAMPLER, TEXTURE, TextureShape, UNFILTERED, UNIFORM};
use crate::render::{Gpu, Table};
use crate::scene::{Lamps, Scene};
use crescent_assets::Environment;
use std::rc::Rc;
use wgpu::{BindingResource, BindingType, BufferUsages, TextureFormat, TextureUsages};

/// What a pass draws. None can read what it draws into.
#[derive(Clone, Copy)]
pub(super) enum View {
    Camera,
    Cascade(usize),
    /// The backdrop's depth.
    Depth,
    /// The backdrop's colours.
    Backdrop,
}

pub(super) struct Globals {
    pub layout: wgpu::BindGroupLayout,
    /// One for each cascade.
    pub shadow_layers: Vec<wgpu::TextureView>,
    /// The backdrop's depth and colours, once a shader has read them.
    pub seen: [Option<wgpu::TextureView>; 2],
    /// For the camera's pass, for those that draw only depth, and for the backdrop's colours.
    groups: Option<[wgpu::BindGroup; 3]>,
    /// The camera's numbers, then each cascade's.
    uniforms: Buffer,
    lamps: Buffer,
    shadow_size: u32,
    shadow_maps: [wgpu::TextureView; 2],
    shadow_sampler: wgpu::Sampler,
    environment: Option<Rc<Environment>>,
    panorama: wgpu::TextureView,
    panorama_sampler: wgpu::Sampler,
}

impl Globals {
    pub fn new(gpu: &Gpu) -> Self {
        let compares = gpu.abilities.compares;
        let shadow_map = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let bindings = [
            resources::buffer_binding(wgpu::BufferBindingType::Uniform, true),
            UNIFORM,
            shadow_map,
            if compares {
                BindingType::Sampler(wgpu::SamplerBindingType::Comparison)
            } else {
                SAMPLER
            },
            TEXTURE,
            SAMPLER,
            Table::BINDING,
            Table::BINDING,
            Table::BINDING,
            UNFILTERED,
            TEXTURE,
        ];
        let (mut comparing, mut round) =
            (resources::smooth_sampling(), resources::smooth_sampling());
        comparing.compare = compares.then_some(wgpu::CompareFunction::LessEqual);
        comparing.mipmap_filter = wgpu::MipmapFilterMode::Nearest;
        round.address_mode_u = wgpu::AddressMode::Repeat;
        let no_shadows = shadow_maps(gpu, 1, 1).0;
        Self {
            layout: resources::group_layout(gpu, &bindings),
            shadow_layers: Vec::new(),
            seen: [None, None],
            groups: None,
            uniforms: Buffer::new(gpu, BufferUsages::UNIFORM, 5 * size_of::<Uniforms>()),
            lamps: Buffer::new(gpu, BufferUsages::UNIFORM, size_of::<Lamps>()),
            shadow_size: 0,
            shadow_maps: [no_shadows.clone(), no_shadows],
            shadow_sampler: gpu.device.create_sampler(&comparing),
            environment: None,
            panorama: panorama(gpu, None),
            panorama_sampler: gpu.device.create_sampler(&round),
        }
    }

    /// Uploads the lamps in view, and gives their number.
    pub fn light(&self, gpu: &Gpu, scene: &Scene, lens: &Lens, instances: &Instances) -> u32 {
        let Some(gather) = scene.gather_lamps else { return 0 };
        let mut lamps: Lamps = bytemuck::Zeroable::zeroed();
        gather(scene, &lens.camera, lens.clip_from_view, &instances.drawn, &mut lamps);
        if lamps.count[0] > 0 {
            self.lamps.write(gpu, 0, bytemuck::bytes_of(&lamps));
        }
        lamps.count[0]
    }

    /// Call it when one of the instances' tables has been replaced.
    pub fn unbind(&mut self) {
        self.groups = None;
    }

    pub fn update(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        instances: &Instances,
        cascades: &Cascades,
        uniforms: Uniforms,
    ) {
        let mut views = [uniforms; 5];
        for cascade in 0..cascades.count {
            views[cascade + 1].clip_from_world = cascades.clip_from_world(cascade);
        }
        self.uniforms.write(gpu, 0, bytemuck::cast_slice(&views[..=cascades.count]));

        if cascades.count > 0
            && (cascades.size, cascades.count) != (self.shadow_size, self.shadow_layers.len())
        {
            (self.shadow_maps[0], self.shadow_layers) =
                shadow_maps(gpu, cascades.size, cascades.count as u32);
            self.shadow_size = cascades.size;
            self.groups = None;
        }
        if self.environment.as_ref().map(Rc::as_ptr) != scene.environment.as_ref().map(Rc::as_ptr) {
            self.environment.clone_from(&scene.environment);
            self.panorama = panorama(gpu, self.environment.as_deref());
            self.groups = None;
        }
        if self.groups.is_none() {
            self.regroup(gpu, instances);
        }
    }

    /// Lets the camera's pass read the backdrop's depth and colours.
    pub fn show(&mut self, gpu: &Gpu, instances: &Instances, seen: [Option<wgpu::TextureView>; 2]) {
        if self.seen != seen {
            self.seen = seen;
            self.regroup(gpu, instances);
        }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass, view: View) {
        let (group, place) = match view {
            View::Camera => (0, 0),
            View::Cascade(cascade) => (1, cascade + 1),
            View::Depth => (1, 0),
            View::Backdrop => (2, 0),
        };
        let group = self.groups.as_ref().map(|groups| &groups[group]);
        pass.set_bind_group(0, group, &[(place * size_of::<Uniforms>()) as u32]);
    }

    fn regroup(&mut self, gpu: &Gpu, instances: &Instances) {
        self.groups = Some(std::array::from_fn(|index| self.group(gpu, instances, index)));
    }

    fn group(&self, gpu: &Gpu, instances: &Instances, index: usize) -> wgpu::BindGroup {
        let seen = |which: usize| {
            let view = self.seen[which].as_ref().filter(|_| index == 0);
            BindingResource::TextureView(view.unwrap_or(&self.panorama))
        };
        let size = wgpu::BufferSize::new(size_of::<Uniforms>() as u64);
        let bound = [
            BindingResource::Buffer(wgpu::BufferBinding {
                buffer: &self.uniforms.raw,
                offset: 0,
                size,
            }),
            self.lamps.binding(),
            BindingResource::TextureView(&self.shadow_maps[index % 2]),
            BindingResource::Sampler(&self.shadow_sampler),
            BindingResource::TextureView(&self.panorama),
            BindingResource::Sampler(&self.panorama_sampler),
            instances.gpu_poses.table.binding(),
            instances.gpu_styles.table.binding(),
            instances.gpu_palettes.binding(),
            seen(0),
            seen(1),
        ];
        resources::group(gpu, &self.layout, &bound)
    }
}

/// All the maps, and each alone.
fn shadow_maps(gpu: &Gpu, size: u32, layers: u32) -> (wgpu::TextureView, Vec<wgpu::TextureView>) {
    // A weaker GPU takes a texture of one layer for no array.
    let least = if gpu.abilities.computes { 1 } else { 2 };
    let texture = TextureShape {
        layers: layers.max(least),
        ..TextureShape::new(UVec2::splat(size), SHADOW_DEPTH)
    }
    .create(gpu);
    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    let all = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
    (all, (0..layers).map(|layer| resources::slice(&texture, 0, layer)).collect())
}

fn panorama(gpu: &Gpu, environment: Option<&Environment>) -> wgpu::TextureView {
    let (width, levels) =
        environment.map_or((2, &[][..]), |found| (Environment::WIDTH as u32, &found.levels));
    let shape = TextureShape {
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        levels: levels.len().max(1) as u32,
        ..TextureShape::new(UVec2::new(width, width / 2), TextureFormat::Rgb9e5Ufloat)
    };
    let texture = shape.create(gpu);
    for (level, texels) in (0_u32..).zip(levels) {
        let size = (shape.size >> level).max(UVec2::ONE);
        resources::write_texels(
            gpu,
            &texture,
            (level, UVec2::ZERO),
            size,
            bytemuck::cast_slice(texels),
        );
    }
    texture.create_view(&Default::default())
}
