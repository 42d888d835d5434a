use super::Gpu;
use crate::assets::Assets;
use crate::collections::Pieces;
use crate::host::{FrameTime, Outbox, Screen};
use crate::math::UVec2;
use crate::scene::Viewpoint;

/// One layer of the picture, with the GPU resources that it needs.
pub(crate) trait Pass {
    fn render(&mut self, frame: &mut RenderFrame);

    /// Runs once the frame has been sent to the GPU.
    fn submitted(&mut self, _gpu: &Gpu) {}

    /// Lets go of all that it knows of a world that has been replaced. False to be dropped instead.
    /// What it does not take out of `shared` is dropped.
    fn forget_world(&mut self, _gpu: &Gpu, _shared: &mut Pieces) -> bool {
        false
    }
}

/// How to make a [`Pass`]. A piece registers one on first use; it is called again for each new device.
#[derive(Clone, Copy)]
pub(crate) struct PassKind {
    pub layer: Layer,
    pub create: fn(&Gpu, wgpu::TextureFormat) -> Box<dyn Pass>,
}

/// The order of the passes. Each layer has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Compute,
    Scene,
    Canvas,
}

/// A texture to draw a frame into. Its format is never an sRGB one: shaders write encoded colour, so
/// that 2D blends as it does in a browser.
pub(crate) struct Target {
    pub view: wgpu::TextureView,
    pub format: wgpu::TextureFormat,
    pub size: UVec2,
}

/// What one frame cost.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RenderStats {
    pub draws: u32,
    pub triangles: u64,
}

/// All that a pass may read and write.
pub(crate) struct RenderFrame<'a> {
    pub gpu: &'a Gpu,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub target: &'a Target,
    pub screen: Screen,
    pub time: FrameTime,
    pub viewpoint: &'a Viewpoint,
    pub reduced_motion: bool,
    /// The pieces that steps change.
    pub world: &'a Pieces,
    /// The pieces that `draw` fills.
    pub view: &'a mut Pieces,
    /// GPU state that passes share. It is dropped with them.
    pub shared: &'a mut Pieces,
    pub assets: &'a Assets,
    pub outbox: &'a Outbox,
    pub stats: RenderStats,
    /// Whether an earlier pass has filled the target.
    pub covered: bool,
}

impl<'a> RenderFrame<'a> {
    /// The target as an attachment: cleared for the first pass that asks, and kept for later ones.
    pub fn attachment(&mut self) -> wgpu::RenderPassColorAttachment<'a> {
        let covered = std::mem::replace(&mut self.covered, true);
        let load =
            if covered { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
        wgpu::RenderPassColorAttachment {
            view: &self.target.view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        }
    }
}

/// One game's passes on one device.
pub(crate) struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    passes: Vec<(Layer, Box<dyn Pass>)>,
    shared: Pieces,
}

/// What a game hands its renderer.
pub(crate) struct Subject<'a> {
    pub kinds: &'a [PassKind],
    pub screen: Screen,
    pub time: FrameTime,
    pub viewpoint: &'a Viewpoint,
    pub reduced_motion: bool,
    pub world: &'a Pieces,
    pub view: &'a mut Pieces,
    pub assets: &'a Assets,
    pub outbox: &'a Outbox,
}

impl Renderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { gpu: gpu.clone(), format, passes: Vec::new(), shared: Pieces::default() }
    }

    pub fn suits(&self, gpu: &Gpu, target: &Target) -> bool {
        self.gpu.is_same(gpu) && self.format == target.format
    }

    /// For a game that has started afresh. What has been compiled is kept where a pass can do that.
    pub fn forget_world(&mut self) {
        self.passes.retain_mut(|(_, pass)| pass.forget_world(&self.gpu, &mut self.shared));
        self.shared = Pieces::default();
    }

    pub fn render(&mut self, target: &Target, subject: Subject) -> RenderStats {
        let Subject { kinds, screen, time, viewpoint, reduced_motion, world, view, assets, outbox } =
            subject;
        for kind in kinds {
            if let Err(place) = self.passes.binary_search_by_key(&kind.layer, |(layer, _)| *layer) {
                self.passes.insert(place, (kind.layer, (kind.create)(&self.gpu, self.format)));
            }
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut frame = RenderFrame {
            gpu: &self.gpu,
            encoder: &mut encoder,
            shared: &mut self.shared,
            stats: RenderStats::default(),
            covered: false,
            target,
            screen,
            time,
            viewpoint,
            reduced_motion,
            world,
            view,
            assets,
            outbox,
        };
        for (_, pass) in &mut self.passes {
            pass.render(&mut frame);
        }
        if !frame.covered {
            let color_attachments = &[Some(frame.attachment())];
            frame.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments,
                ..Default::default()
            });
        }
        let stats = frame.stats;
        self.gpu.queue.submit([encoder.finish()]);
        for (_, pass) in &mut self.passes {
            pass.submitted(&self.gpu);
        }
        stats
    }
}
