//! Short ways to make the few kinds of GPU object that the renderer uses.

use crate::math::UVec2;
use crate::render::Gpu;
use wgpu::{BindingResource, BindingType, BufferUsages, TextureFormat, TextureUsages};

/// A texture that is drawn into and then read.
pub(crate) const DRAWN_AND_READ: TextureUsages =
    TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::TEXTURE_BINDING);

pub(crate) const UNIFORM: BindingType = buffer_binding(wgpu::BufferBindingType::Uniform, false);
pub(crate) const STORAGE: BindingType =
    buffer_binding(wgpu::BufferBindingType::Storage { read_only: true }, false);
pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(crate) const TEXTURE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
/// A texture that is only read texel by texel, as one of depths must be.
pub(crate) const UNFILTERED: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: false },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

pub(crate) const fn buffer_binding(ty: wgpu::BufferBindingType, moves: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: moves, min_binding_size: None }
}

/// A buffer that is replaced by a larger one when it must hold more.
pub(crate) struct Buffer {
    pub raw: wgpu::Buffer,
}

impl Buffer {
    pub fn new(gpu: &Gpu, usage: BufferUsages, bytes: usize) -> Self {
        let raw = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes.max(64).next_multiple_of(16) as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { raw }
    }

    /// True when it was replaced, and so is empty and must be bound again.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: usize) -> bool {
        /// The most that a shader can bind under the default limits.
        const MOST_SPARE: usize = 128 << 20;
        let size = self.raw.size() as usize;
        if bytes > size {
            *self = Self::new(gpu, self.raw.usage(), bytes.max((size * 2).min(MOST_SPARE)));
        }
        bytes > size
    }

    /// Makes these bytes its start. True when it was replaced.
    pub fn fill(&mut self, gpu: &Gpu, bytes: &[u8]) -> bool {
        let replaced = self.reserve(gpu, bytes.len());
        self.write(gpu, 0, bytes);
        replaced
    }

    pub fn write(&self, gpu: &Gpu, offset: usize, bytes: &[u8]) {
        if !bytes.is_empty() {
            gpu.queue.write_buffer(&self.raw, offset as u64, bytes);
        }
    }

    pub fn binding(&self) -> BindingResource<'_> {
        self.raw.as_entire_binding()
    }
}

/// The shape of a 2D texture.
#[derive(Clone, Copy)]
pub(crate) struct TextureShape {
    pub size: UVec2,
    pub format: TextureFormat,
    pub usage: TextureUsages,
    pub levels: u32,
    pub layers: u32,
    pub samples: u32,
}

impl TextureShape {
    pub fn new(size: UVec2, format: TextureFormat) -> Self {
        Self { size, format, usage: DRAWN_AND_READ, levels: 1, layers: 1, samples: 1 }
    }

    pub fn create(&self, gpu: &Gpu) -> wgpu::Texture {
        let UVec2 { x: width, y: height } = self.size;
        gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: self.layers },
            mip_level_count: self.levels,
            sample_count: self.samples,
            dimension: wgpu::TextureDimension::D2,
            format: self.format,
            usage: self.usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    pub fn view(&self, gpu: &Gpu) -> wgpu::TextureView {
        self.create(gpu).create_view(&Default::default())
    }
}

/// One level of one layer.
pub(crate) fn slice(texture: &wgpu::Texture, level: u32, layer: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_mip_level: level,
        mip_level_count: Some(1),
        base_array_layer: layer,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

/// Fills a rectangle, at a level and a corner of a texture, with rows that have no gaps between them.
pub(crate) fn write_texels(
    gpu: &Gpu,
    texture: &wgpu::Texture,
    (mip_level, corner): (u32, UVec2),
    size: UVec2,
    bytes: &[u8],
) {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    let bytes_per_row = Some(bytes.len() as u32 / size.y);
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
        bytes,
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None },
        wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
    );
}

/// Blends texels and levels, and stops at the edges.
pub(crate) fn smooth_sampling() -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    }
}

/// Bindings from 0 up, which both stages see.
pub(crate) fn group_layout(gpu: &Gpu, bindings: &[BindingType]) -> wgpu::BindGroupLayout {
    let mut entries = Vec::new();
    for (binding, &ty) in (0..).zip(bindings) {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        entries.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
    }
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

pub(crate) fn group(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: &[BindingResource],
) -> wgpu::BindGroup {
    let mut entries = Vec::new();
    for (binding, resource) in (0..).zip(resources) {
        entries.push(wgpu::BindGroupEntry { binding, resource: resource.clone() });
    }
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

pub(crate) fn module(gpu: &Gpu, parts: &[&str]) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(parts.concat().into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

/// A render pipeline. Blending is always of premultiplied colour, so that alpha 0 adds.
pub(crate) struct Recipe<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub vertex: &'a str,
    pub fragment: Option<&'a str>,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub primitive: wgpu::PrimitiveState,
    pub depth: Option<wgpu::DepthStencilState>,
    pub color: TextureFormat,
    /// How many attachments of that format it draws into: up to two.
    pub targets: usize,
    pub blend: bool,
    pub samples: u32,
    /// Whether alpha says how many of those samples are drawn.
    pub spreads_alpha: bool,
}

impl<'a> Recipe<'a> {
    /// For a triangle that covers the target, with no depth.
    pub fn cover(
        module: &'a wgpu::ShaderModule,
        groups: &'a [Option<&'a wgpu::BindGroupLayout>],
        fragment: &'a str,
        color: TextureFormat,
    ) -> Self {
        Self {
            module,
            groups,
            vertex: "vertex_main",
            fragment: Some(fragment),
            buffers: &[],
            primitive: Default::default(),
            depth: None,
            color,
            targets: 1,
            blend: false,
            samples: 1,
            spreads_alpha: false,
        }
    }

    pub fn create(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: self.groups,
            immediate_size: 0,
        });
        let blend = self.blend.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let target = Some(wgpu::ColorTargetState { blend, ..self.color.into() });
        let targets = [target.clone(), target];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            primitive: self.primitive,
            depth_stencil: self.depth,
            multisample: wgpu::MultisampleState {
                count: self.samples,
                alpha_to_coverage_enabled: self.spreads_alpha,
                ..Default::default()
            },
            fragment: self.fragment.map(|entry| wgpu::FragmentState {
                module: self.module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets[..self.targets],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Draws a covering triangle in a pass of its own, over what is there when `keep` is true.
pub(crate) fn cover(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    keep: bool,
    pipeline: &wgpu::RenderPipeline,
    group: &wgpu::BindGroup,
) {
    cover_as(encoder, view, keep, pipeline, group, 0);
}

/// The same, with a number that the shader reads as a third of its vertices' index.
pub(crate) fn cover_as(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    keep: bool,
    pipeline: &wgpu::RenderPipeline,
    group: &wgpu::BindGroup,
    job: u32,
) {
    let mut pass = begin(encoder, view, keep);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, group, &[]);
    pass.draw(3 * job..3 * job + 3, 0..1);
}

/// Begins a pass with one attachment, over what is there when `keep` is true.
pub(crate) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    keep: bool,
) -> wgpu::RenderPass<'a> {
    let color_attachments = &[Some(attachment(view, keep))];
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}

pub(crate) fn attachment(
    view: &wgpu::TextureView,
    keep: bool,
) -> wgpu::RenderPassColorAttachment<'_> {
    let load =
        if keep { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT) };
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}
