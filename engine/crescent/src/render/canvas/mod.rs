//! Draws the 2D layer and the HUD: one quad for each shape, the least shader that serves it, and no
//! multisampling.

mod atlas;
mod plan;
mod shaders;
mod textures;

use super::resources::{self, Buffer, Recipe, SAMPLER, TEXTURE, UNIFORM};
use super::{Gpu, Layer, Pass, PassKind, RenderFrame, Table};
use crate::canvas::{Painter, Quad, QuadList, Run};
use crate::math::{Rect, Vec2};
use atlas::Atlas;
use plan::{Draw, Planner};
use shaders::{QUADS_WGSL, SHADERS};
use textures::Textures;
use wgpu::{BindingResource, BufferUsages};

pub(crate) const CANVAS_PASS: PassKind =
    PassKind { layer: Layer::Canvas, create: CanvasPass::create };

/// Texels in a row of each table, as in `quads.wgsl`.
const QUADS_WIDTH: u32 = 512 * 3;
const RECORDS_WIDTH: u32 = 2048;

struct CanvasPass {
    format: wgpu::TextureFormat,
    layout: wgpu::BindGroupLayout,
    pipelines: [Option<wgpu::RenderPipeline>; SHADERS.len()],
    /// A bit for each shader that this game has a use for.
    usable: u16,
    frames: u32,
    sampler: wgpu::Sampler,
    globals: Buffer,
    sent_globals: [u32; 8],
    quads: Table,
    /// Two triangles for each quad.
    indices: Buffer,
    records: Table,
    /// For the frame, and for the pass that draws into the atlas and so cannot read it.
    groups: Option<[wgpu::BindGroup; 2]>,
    /// The generation of the figures in `records`, and how many of their records are there.
    figures: (u32, usize),
    atlas: Atlas,
    textures: Textures,
    /// Those of neighbouring planes that are planned together.
    runs: Vec<Run>,
    planner: Planner,
}

impl CanvasPass {
    pub fn create(gpu: &Gpu, format: wgpu::TextureFormat) -> Box<dyn Pass> {
        let bindings = [UNIFORM, Table::BINDING, Table::BINDING, TEXTURE, SAMPLER];
        // The shaders blend two mipmaps only where they must.
        let mipmap_filter = wgpu::MipmapFilterMode::Nearest;
        let one_level = wgpu::SamplerDescriptor { mipmap_filter, ..resources::smooth_sampling() };
        Box::new(Self {
            format,
            layout: resources::group_layout(gpu, &bindings),
            pipelines: Default::default(),
            usable: 0,
            frames: 0,
            sampler: gpu.device.create_sampler(&one_level),
            globals: Buffer::new(gpu, BufferUsages::UNIFORM, 0),
            sent_globals: [0; 8],
            quads: Table::new(gpu, QUADS_WIDTH, 0),
            indices: Buffer::new(gpu, BufferUsages::INDEX, 0),
            records: Table::new(gpu, RECORDS_WIDTH, 0),
            groups: None,
            figures: (0, 0),
            atlas: Atlas::default(),
            textures: Textures::new(gpu),
            runs: Vec::new(),
            planner: Planner::default(),
        })
    }

    /// The first frame compiles only what it needs, and the second all that a later one might.
    fn warm(&mut self, frame: &RenderFrame) {
        self.frames = self.frames.saturating_add(1);
        if self.frames == 1 {
            let has_images = self.textures.prepare(frame.gpu, frame.assets);
            for (index, shader) in SHADERS.iter().enumerate() {
                self.usable |= u16::from(has_images || !shader.draws_only_images()) << index;
            }
        } else if self.frames == 2 {
            self.atlas.pipeline(frame.gpu, &self.layout);
            for index in 0..SHADERS.len() {
                if self.usable >> index & 1 == 1 {
                    self.compile(frame.gpu, index);
                }
            }
        }
    }

    fn compile(&mut self, gpu: &Gpu, index: usize) -> &wgpu::RenderPipeline {
        self.pipelines[index].get_or_insert_with(|| {
            let shader = &SHADERS[index];
            let module = resources::module(gpu, &[QUADS_WGSL, &shader.source.concat()]);
            let groups = [Some(&self.layout), self.textures.layout(shader.reads())];
            let groups = &groups[..1 + usize::from(groups[1].is_some())];
            Recipe { blend: true, ..Recipe::cover(&module, groups, "fragment_main", self.format) }
                .create(gpu)
        })
    }

    /// Sends the figures that are new and the frame's own records. Gives where the latter start.
    fn upload_records(&mut self, gpu: &Gpu, painter: &Painter) -> usize {
        const WIDTH: usize = RECORDS_WIDTH as usize;
        let figures = &painter.figures;
        if self.figures.0 != figures.generation {
            self.figures = (figures.generation, 0);
            self.atlas.clear();
        }
        let start = figures.records.len().next_multiple_of(WIDTH);
        if self.records.reserve(gpu, (start + painter.records.len()) * Table::TEXEL_BYTES) {
            self.groups = None;
            self.figures.1 = 0;
        }
        let sent = std::mem::replace(&mut self.figures.1, figures.records.len());
        if sent < figures.records.len() {
            let row = sent / WIDTH;
            self.records.write(gpu, row, bytemuck::cast_slice(&figures.records[row * WIDTH..]));
        }
        // The first stands for none.
        if painter.records.len() > 1 {
            self.records.write(gpu, start / WIDTH, bytemuck::cast_slice(&painter.records));
        }
        start
    }

    /// Sends every plane's quads and then the missing masks, in one piece. Gives their number.
    fn upload_quads(&mut self, gpu: &Gpu, painter: &mut Painter) -> usize {
        // The stage's list tends to be the longest, so the others join it for a moment.
        let mut quads = std::mem::take(&mut painter.planes[0].quads);
        let own = quads.len();
        for plane in &painter.planes {
            quads.extend_from_slice(&plane.quads);
        }
        self.atlas.list_missing(painter, &mut quads);
        self.quads.fill(gpu, bytemuck::cast_slice(&quads));
        let room = (self.quads.bytes() / size_of::<Quad>()) as u32;
        if self.indices.raw.size() < u64::from(room) * 6 * 4 {
            self.groups = None;
            let corner = |index: u32| index / 6 * 4 + [0, 1, 2, 2, 1, 3][index as usize % 6];
            let indices: Vec<u32> = (0..room * 6).map(corner).collect();
            self.indices = Buffer::new(gpu, BufferUsages::INDEX, size_of_val(&indices[..]));
            self.indices.write(gpu, 0, bytemuck::cast_slice(&indices));
        }
        let count = quads.len();
        quads.truncate(own);
        painter.planes[0].quads = quads;
        count
    }

    fn group(&self, gpu: &Gpu, atlas: Option<&wgpu::TextureView>) -> wgpu::BindGroup {
        let bound = [
            self.globals.binding(),
            self.quads.binding(),
            self.records.binding(),
            BindingResource::TextureView(atlas.unwrap_or(&self.textures.blank)),
            BindingResource::Sampler(&self.sampler),
        ];
        resources::group(gpu, &self.layout, &bound)
    }

    /// Binds what every draw of a pass reads.
    fn bind(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, draws_masks: bool) {
        let groups = self.groups.take();
        let groups = groups
            .unwrap_or_else(|| [self.group(gpu, self.atlas.view.as_ref()), self.group(gpu, None)]);
        pass.set_bind_group(0, &groups[usize::from(draws_masks)], &[]);
        pass.set_index_buffer(self.indices.raw.slice(..), wgpu::IndexFormat::Uint32);
        self.groups = Some(groups);
    }

    fn draw_quads(&self, pass: &mut wgpu::RenderPass, first: usize, count: usize) {
        let end = (first + count).min(self.quads.bytes() / size_of::<Quad>());
        pass.draw_indexed(6 * first.min(end) as u32..6 * end as u32, 0, 0..1);
    }
}

impl Pass for CanvasPass {
    fn forget_world(&mut self, _gpu: &Gpu, _shared: &mut crate::collections::Pieces) -> bool {
        true
    }

    fn render(&mut self, frame: &mut RenderFrame) {
        self.warm(frame);
        let mut attachment = frame.attachment();
        let (gpu, Some(painter)) = (frame.gpu, frame.view.get_mut::<Painter>()) else { return };
        let count: usize = painter.planes.iter().map(|list| list.quads.len()).sum();
        if let wgpu::LoadOp::Clear(clear) = &mut attachment.ops.load {
            let [r, g, b, _] = painter.background.to_bytes().map(|byte| f64::from(byte) / 255.0);
            *clear = wgpu::Color { r, g, b, a: 1.0 };
        } else if count == 0 {
            return;
        }
        let frame_start = self.upload_records(gpu, painter);
        let missing_masks = self.upload_quads(gpu, painter) - count;
        self.textures.update(gpu, frame.encoder, painter, frame.assets);
        let (size, pixels) = (frame.screen.size, frame.target.size.as_vec2());
        let [width, height, x, y]: [u32; 4] = bytemuck::cast([size, size / pixels]);
        let globals = [width, height, x, y, frame_start as u32, gpu.abilities.longest_side, 0, 0];
        if std::mem::replace(&mut self.sent_globals, globals) != globals {
            self.globals.write(gpu, 0, bytemuck::bytes_of(&globals));
        }
        if missing_masks > 0 {
            if self.atlas.view.is_none() {
                self.groups = None;
            }
            let pass = &mut self.atlas.draw(gpu, frame.encoder, &self.layout);
            self.bind(gpu, pass, true);
            self.draw_quads(pass, count, missing_masks);
        }

        let color_attachments = &[Some(attachment)];
        let descriptor = wgpu::RenderPassDescriptor { color_attachments, ..Default::default() };
        let pass = &mut frame.encoder.begin_render_pass(&descriptor);
        self.bind(gpu, pass, false);
        let (scale, whole) = (pixels / size, Rect { min: Vec2::ZERO, max: pixels });
        let (mut first, mut window) = (0, whole);
        let mut planes = painter.planes.iter().peekable();
        while let Some(plane) = planes.next() {
            let round = |corner: Vec2| (corner * scale + 0.5).floor().clamp(Vec2::ZERO, pixels);
            let shown = |plane: &QuadList| {
                plane.window.map_or(whole, |it| Rect { min: round(it.min), max: round(it.max) })
            };
            if std::mem::replace(&mut window, shown(plane)) != window {
                let (corner, size) = (window.min.as_uvec2(), window.size().as_uvec2());
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
            }
            self.runs.extend_from_slice(&plane.runs);
            if planes.peek().is_some_and(|next| shown(next) == window) {
                continue;
            }
            self.planner.plan(&self.runs, self.usable, scale.x * scale.y);
            self.runs.clear();
            for index in 0..self.planner.draws.len() {
                let Draw { shader, texture, count } = self.planner.draws[index];
                pass.set_pipeline(self.compile(gpu, shader));
                if let Some(group) = self.textures.group(gpu, SHADERS[shader].reads(), texture) {
                    pass.set_bind_group(1, group, &[]);
                }
                self.draw_quads(pass, first, count as usize);
                first += count as usize;
                frame.stats.draws += 1;
            }
        }
        debug_assert_eq!(first, count);
        frame.stats.triangles += 2 * count as u64;
    }
}
