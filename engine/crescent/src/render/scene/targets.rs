use super::pipelines::{DEPTH, PassFormat};
use crate::math::UVec2;
use crate::render::Gpu;
use crate::render::resources::TextureShape;
use wgpu::{LoadOp, Operations, StoreOp, TextureUsages};

/// The textures of the scene's pass.
pub(super) struct Targets {
    pub key: (UVec2, PassFormat, bool),
    /// Where the picture goes when it cannot go straight to the screen.
    pub picture: Option<wgpu::TextureView>,
    /// The picture, bound for the copier.
    pub source: Option<wgpu::BindGroup>,
    samples: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, key: (UVec2, PassFormat, bool)) -> Self {
        let (size, PassFormat { color, samples, .. }, offscreen) = key;
        let mut usage = TextureUsages::RENDER_ATTACHMENT;
        usage.set(TextureUsages::TRANSIENT_ATTACHMENT, gpu.abilities.has_transients);
        let scratch =
            |format| TextureShape { usage, samples, ..TextureShape::new(size, format) }.view(gpu);
        Self {
            key,
            picture: offscreen.then(|| TextureShape::new(size, color).view(gpu)),
            source: None,
            samples: (samples > 1).then(|| scratch(color)),
            depth: scratch(DEPTH),
        }
    }

    /// Samples and depth are never stored, so a phone's GPU keeps them on its chip.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        screen: &wgpu::TextureView,
        background: wgpu::Color,
    ) -> wgpu::RenderPass<'a> {
        let picture = self.picture.as_ref().unwrap_or(screen);
        let store = if self.samples.is_some() { StoreOp::Discard } else { StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment {
            view: self.samples.as_ref().unwrap_or(picture),
            depth_slice: None,
            resolve_target: self.samples.as_ref().map(|_| picture),
            ops: Operations { load: LoadOp::Clear(background), store },
        };
        begin(
            encoder,
            &[Some(color)],
            &self.depth,
            Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard },
        )
    }
}

/// `farthest` is the depth that it starts with.
pub(super) fn begin_depth_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    map: &wgpu::TextureView,
    farthest: f32,
) -> wgpu::RenderPass<'a> {
    begin(encoder, &[], map, Operations { load: LoadOp::Clear(farthest), store: StoreOp::Store })
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment>],
    view: &wgpu::TextureView,
    depth: Operations<f32>,
) -> wgpu::RenderPass<'a> {
    let depth =
        wgpu::RenderPassDepthStencilAttachment { view, depth_ops: Some(depth), stencil_ops: None };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        depth_stencil_attachment: Some(depth),
        ..Default::default()
    })
}
