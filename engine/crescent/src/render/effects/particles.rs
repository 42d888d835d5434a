//! Each kind of particle costs two small uploads, one dispatch and one draw, however many there are.

use super::ring::{Mover, Ring, SHARED_WGSL};
use super::view::{VIEW_WGSL, View};
use crate::effects::Effects;
use crate::effects::pool::{Batch, Kind, Pool, PoolId};
use crate::math::{Quat, Vec3};
use crate::render::resources::{self, Buffer, SAMPLER, TEXTURE, UNIFORM};
use crate::render::scene::{Form, GuestPipeline, Stage, Textures};
use crate::render::{Gpu, RenderFrame, RenderStats, Table};
use crate::scene::{Scene, Texture, ToneMapping, Wrap};
use bytemuck::{Pod, Zeroable};
use crescent_macros::shader_text;
use std::rc::Rc;
use wgpu::{BindingResource, BufferUsages};

/// Texels in a row of `batches` in `particles_move.wgsl`.
const BATCHES_WIDTH: u32 = 256;

/// `Pool` in `particles.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    view: View,
    kind: Kind,
    first: u32,
    count: u32,
    fresh: u32,
    batch_count: u32,
    dt: f32,
    room: u32,
    padding: [u32; 2],
}

/// `Batch` in `particles_move.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuBatch {
    start: Vec3,
    first: i32,
    end: Vec3,
    count: f32,
    rotation: Quat,
    ages: [f32; 4],
}

pub(super) struct Painter {
    mover: Mover,
    /// The exact one, and the packed one where the picture allows it.
    pipelines: [Option<wgpu::RenderPipeline>; 2],
    layout: wgpu::BindGroupLayout,
    textures: Textures,
    sampler: wgpu::Sampler,
    /// In the order drawn: those that glow come last, so that smoke does not dim its own fire.
    pools: Vec<GpuPool>,
    batches: Vec<GpuBatch>,
}

struct GpuPool {
    id: PoolId,
    glows: bool,
    is_packed: bool,
    image: Rc<wgpu::TextureView>,
    uniforms: Buffer,
    batches: Table,
    ring: Option<Ring>,
    /// Particles numbered below this are in the ring, as they were at `time`.
    known: u64,
    time: f64,
    count: u32,
    triangles: u32,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Self {
        let mut textures = Textures::new(gpu);
        Self {
            mover: Mover::new(gpu),
            pipelines: [None, None],
            layout: resources::group_layout(
                gpu,
                &[UNIFORM, Mover::sprites(gpu).0, TEXTURE, SAMPLER],
            ),
            sampler: textures.sampler(gpu, &Texture::default().wrap([Wrap::Clamp; 2])),
            textures,
            pools: Vec::new(),
            batches: Vec::new(),
        }
    }

    pub fn forget_pools(&mut self) {
        self.pools.clear();
    }

    pub fn prepare(&mut self, frame: &mut RenderFrame, stage: &Stage, view: &View) {
        let Some(effects) = frame.world.get::<Effects>() else { return };
        let gpu = frame.gpu;
        // Light that has been tone-mapped for the screen fits in a byte a channel.
        let fits_bytes = stage.format.color == frame.target.format
            && stage.format.color.block_copy_size(None) == Some(4)
            && frame
                .world
                .get::<Scene>()
                .is_some_and(|scene| scene.graphics().tone_mapping != ToneMapping::Off);
        for is_packed in [false, fits_bytes] {
            self.pipelines[usize::from(is_packed)]
                .get_or_insert_with(|| pipeline(gpu, stage, &self.layout, is_packed));
        }
        self.pools.retain(|known| effects.pools.get(known.id).is_some());
        for (id, pool) in effects.pools.iter() {
            let index = self.pools.iter().position(|known| known.id == id).unwrap_or_else(|| {
                let image = pool.image.and_then(|image| {
                    let view = self.textures.image(
                        gpu,
                        frame.encoder,
                        frame.assets,
                        (image, Form::MultipliedData),
                    );
                    view.map_err(|error| frame.outbox.warn(&error.to_string())).ok()
                });
                let image = image.unwrap_or_else(|| self.textures.white.clone());
                let index = self.pools.partition_point(|known| pool.glows || !known.glows);
                self.pools.insert(index, GpuPool::new(gpu, id, pool.glows, image));
                index
            });
            self.pools[index].is_packed = fits_bytes && !pool.is_puff;
            self.update(gpu, index, pool, view, frame.time.world);
        }
        let busy = self.pools.iter_mut().filter(|pool| pool.count > 0);
        let mut rings = busy.filter_map(|pool| Some((pool.ring.as_mut()?, pool.count))).peekable();
        if rings.peek().is_some() {
            self.mover.run(frame.encoder, &mut rings);
        }
    }

    fn update(&mut self, gpu: &Gpu, index: usize, pool: &Pool, view: &View, time: f64) {
        let (known, mut living) = (&mut self.pools[index], pool.living(time));
        let most = Ring::most_room(gpu);
        living.start = living.start.max(living.end.saturating_sub(most.into()));
        known.count = (living.end - living.start) as u32;
        known.triangles = known.count << u32::from(pool.is_square);
        if known.count == 0 {
            return;
        }
        let wanted = known.count.max(pool.expected as u32).min(most);
        // A new ring is filled as a new device's would be: from all the batches.
        if known.batches.reserve(gpu, pool.batches.len() * size_of::<GpuBatch>())
            || known.ring.as_ref().is_some_and(|ring| ring.room < wanted)
        {
            known.ring = None;
            known.known = 0;
        }
        let ring = known.ring.get_or_insert_with(|| {
            let bind = |sprites: BindingResource| {
                let image = BindingResource::TextureView(&known.image);
                let bound = [
                    known.uniforms.binding(),
                    sprites,
                    image,
                    BindingResource::Sampler(&self.sampler),
                ];
                resources::group(gpu, &self.layout, &bound)
            };
            Ring::new(
                gpu,
                &self.mover,
                wanted,
                [known.uniforms.binding(), known.batches.binding()],
                &bind,
            )
        });
        let fresh = known.known.max(living.start);
        let first = pool.batches.partition_point(|batch| batch.numbers.end <= fresh);
        self.batches.clear();
        for Batch { numbers, times, places, rotation } in pool.batches.range(first..) {
            self.batches.push(GpuBatch {
                start: places[0],
                first: numbers.start.wrapping_sub(living.start) as i32,
                end: places[1],
                count: (numbers.end - numbers.start) as f32,
                rotation: *rotation,
                ages: [(time - times[0]) as f32, (time - times[1]) as f32, 0.0, 0.0],
            });
        }
        known.batches.write(gpu, 0, bytemuck::cast_slice(&self.batches));
        let uniforms = Uniforms {
            view: *view,
            kind: pool.kind,
            first: living.start as u32,
            count: known.count,
            fresh: (fresh - living.start) as u32,
            batch_count: size_of_val(&self.batches[..]).min(known.batches.bytes()) as u32
                / size_of::<GpuBatch>() as u32,
            dt: (time - known.time) as f32,
            room: ring.room,
            padding: [0; 2],
        };
        known.uniforms.write(gpu, 0, bytemuck::bytes_of(&uniforms));
        known.known = living.end;
        known.time = time;
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) -> RenderStats {
        let mut stats = RenderStats::default();
        for pool in self.pools.iter().filter(|pool| pool.count > 0) {
            let pipeline = self.pipelines[usize::from(pool.is_packed)].as_ref();
            let Some((pipeline, ring)) = pipeline.zip(pool.ring.as_ref()) else { continue };
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, ring.drawing(), &[]);
            pass.draw(0..pool.triangles * 3, 0..1);
            stats.draws += 1;
            stats.triangles += u64::from(pool.triangles);
        }
        stats
    }
}

fn pipeline(
    gpu: &Gpu,
    stage: &Stage,
    layout: &wgpu::BindGroupLayout,
    is_packed: bool,
) -> wgpu::RenderPipeline {
    let entries = match is_packed {
        true => shader_text!("render/effects/particles_packed.wgsl"),
        false => shader_text!("render/effects/particles_exact.wgsl"),
    };
    let source = [
        VIEW_WGSL,
        SHARED_WGSL,
        Mover::sprites(gpu).1,
        shader_text!("render/effects/particles_draw.wgsl"),
        entries,
    ];
    let wanted = GuestPipeline {
        source: &source.concat(),
        layout: Some(layout),
        buffers: &[],
        blend: true,
        double_sided: true,
    };
    stage.pipeline(gpu, &wanted)
}

impl GpuPool {
    fn new(gpu: &Gpu, id: PoolId, glows: bool, image: Rc<wgpu::TextureView>) -> Self {
        Self {
            id,
            glows,
            is_packed: false,
            image,
            uniforms: Buffer::new(gpu, BufferUsages::UNIFORM, size_of::<Uniforms>()),
            batches: Table::new(gpu, BATCHES_WIDTH, 16 << 10),
            ring: None,
            known: 0,
            time: 0.0,
            count: 0,
            triangles: 0,
        }
    }
}
