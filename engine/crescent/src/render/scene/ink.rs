//! A style's outlines and ambient occlusion, which are found in the backdrop's depth.

use super::globals::View;
use super::guest::{GuestPipeline, guest_pipeline};
use super::pass::ScenePass;
use super::pipelines::{PassFormat, prelude};
use crate::math::UVec2;
use crate::render::resources::{self, Recipe, SAMPLER, TEXTURE, TextureShape};
use crate::render::{Gpu, RenderFrame};
use wgpu::{BindingResource, TextureFormat};

const OCCLUSION: TextureFormat = TextureFormat::R8Unorm;

pub(super) struct Ink {
    pub format: PassFormat,
    layout: wgpu::BindGroupLayout,
    occlude: wgpu::RenderPipeline,
    lay: wgpu::RenderPipeline,
    /// Its size, its texture and the group that reads it.
    occlusion: Option<(UVec2, wgpu::TextureView, wgpu::BindGroup)>,
}

impl Ink {
    /// `source` is `reading.wgsl` and `ink.wgsl`.
    pub fn new(gpu: &Gpu, scene: &ScenePass, source: &str) -> Self {
        let (format, globals) = (scene.pipelines.format, &scene.globals.layout);
        let layout = resources::group_layout(gpu, &[TEXTURE, SAMPLER]);
        let module = super::module(gpu, &[&prelude(gpu, format), source]);
        let occlude = Recipe::cover(&module, &[Some(globals)], "occlude", OCCLUSION).create(gpu);
        let wanted = GuestPipeline {
            source,
            layout: Some(&layout),
            buffers: &[],
            blend: true,
            double_sided: true,
        };
        let lay = guest_pipeline(gpu, format, globals, &wanted);
        Self { format, layout, occlude, lay, occlusion: None }
    }

    /// Works out the occlusion for a picture of this size; with `None`, there is none.
    pub fn prepare(&mut self, scene: &ScenePass, frame: &mut RenderFrame, size: Option<UVec2>) {
        let (gpu, half) = (frame.gpu, (size.unwrap_or_default() / 2).max(UVec2::ONE));
        self.occlusion.take_if(|(known, ..)| *known != half);
        let (_, view, _) = self.occlusion.get_or_insert_with(|| {
            let view = TextureShape::new(half, OCCLUSION).view(gpu);
            let sampler = gpu.device.create_sampler(&resources::smooth_sampling());
            let bound = [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)];
            let group = resources::group(gpu, &self.layout, &bound);
            (half, view, group)
        });
        if size.is_some() {
            let pass = &mut resources::begin(frame.encoder, view, false);
            scene.globals.bind(pass, View::Camera);
            pass.set_pipeline(&self.occlude);
            pass.draw(0..3, 0..1);
            frame.stats.draws += 1;
        }
    }

    /// Lays it over the solid scene, in the camera's pass.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.lay);
        pass.set_bind_group(1, self.occlusion.as_ref().map(|(.., group)| group), &[]);
        pass.draw(0..3, 0..1);
    }
}
