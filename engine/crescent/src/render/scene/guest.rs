//! How other passes draw inside the scene's, and lend buffers to its materials.

use super::pipelines::{PassFormat, depth_test, prelude, sidedness};
use crate::collections::Pieces;
use crate::math::Mat4;
use crate::render::resources::Recipe;
use crate::render::{Gpu, RenderFrame, RenderStats};
use crate::scene::{BufferId, Camera};

/// Something that draws among the scene's meshes. It keeps its state in `RenderFrame::shared`.
#[derive(Clone, Copy)]
pub(crate) struct Guest {
    /// Runs before the scene's passes begin, and may encode passes of its own.
    pub prepare: fn(&mut RenderFrame, &Stage),
    /// Runs once for each phase, with group 0 bound.
    pub draw: fn(&Pieces, &mut wgpu::RenderPass, Phase) -> RenderStats,
}

/// When in the scene's pass a [`Guest`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// After the opaque meshes and before the sky.
    Opaque,
    /// After the transparent meshes.
    Transparent,
}

/// This frame's view, and what a pipeline must fit.
pub(crate) struct Stage<'a> {
    /// As drawn, shake included.
    pub camera: Camera,
    /// Depth runs from 1 at the near plane to 0 at the far one.
    pub clip_from_world: Mat4,
    /// Pipelines must be made again when this changes.
    pub format: PassFormat,
    pub(super) layout: &'a wgpu::BindGroupLayout,
}

/// A pipeline of triangles for [`Stage::pipeline`].
pub(crate) struct GuestPipeline<'a> {
    /// It follows `color.wgsl` and `prelude.wgsl`, and defines `vertex_main` and `fragment_main`.
    pub source: &'a str,
    /// Group 1.
    pub layout: Option<&'a wgpu::BindGroupLayout>,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    /// Whether it blends premultiplied colour (so that alpha 0 adds) and leaves depth unwritten.
    pub blend: bool,
    pub double_sided: bool,
}

impl Stage<'_> {
    pub fn pipeline(&self, gpu: &Gpu, wanted: &GuestPipeline) -> wgpu::RenderPipeline {
        guest_pipeline(gpu, self.format, self.layout, wanted)
    }
}

/// `globals` is the layout of group 0.
pub(super) fn guest_pipeline(
    gpu: &Gpu,
    format: PassFormat,
    globals: &wgpu::BindGroupLayout,
    wanted: &GuestPipeline,
) -> wgpu::RenderPipeline {
    let module = super::module(gpu, &[&prelude(gpu, format), wanted.source]);
    let groups = [Some(globals), wanted.layout];
    let groups = &groups[..1 + usize::from(wanted.layout.is_some())];
    Recipe {
        buffers: wanted.buffers,
        primitive: sidedness(wanted.double_sided),
        depth: Some(depth_test(!wanted.blend)),
        blend: wanted.blend,
        samples: format.samples,
        ..Recipe::cover(&module, groups, "fragment_main", format.color)
    }
    .create(gpu)
}

#[derive(Default)]
pub(super) struct Guests(pub Vec<Guest>);

/// Call it once for each device, with `RenderFrame::shared`.
pub(crate) fn add_guest(shared: &mut Pieces, guest: Guest) {
    piece::<Guests>(shared).0.push(guest);
}

#[derive(Default)]
pub(super) struct SharedBuffers {
    list: Vec<(BufferId, wgpu::Buffer)>,
    pub revision: u64,
}

impl SharedBuffers {
    pub fn get(&self, id: BufferId) -> Option<&wgpu::Buffer> {
        self.list.iter().find(|(known, _)| *known == id).map(|(_, buffer)| buffer)
    }
}

/// Says which storage buffer the materials that name `id` read; `None` takes it back.
pub(crate) fn share_buffer(shared: &mut Pieces, id: BufferId, buffer: Option<wgpu::Buffer>) {
    let buffers = piece::<SharedBuffers>(shared);
    if buffers.get(id) != buffer.as_ref() {
        buffers.list.retain(|(known, _)| *known != id);
        buffers.list.extend(buffer.map(|buffer| (id, buffer)));
        buffers.revision += 1;
    }
}

fn piece<T: Default + 'static>(shared: &mut Pieces) -> &mut T {
    if !shared.has::<T>() {
        shared.insert(T::default());
    }
    shared.get_mut().expect("it was just inserted")
}
