//! Post effects. The scene's pass reaches them only through [`Post::create`], so a game that sets none
//! carries none.

use crate::math::{UVec2, Vec4, vec3, vec4};
use crate::render::clock::shader_time;
use crate::render::resources::{
    self, Buffer, Recipe, SAMPLER, TEXTURE, TextureShape, UNFILTERED, UNIFORM,
};
use crate::render::{Gpu, RenderFrame};
use crate::scene::{PostEffects, PostShader, ToneMapping};
use wgpu::{BindingResource, TextureFormat};

/// The scene is drawn in this for post effects: sRGB-encoded as ever, but with white at a quarter of its
/// range, which leaves room for 25 times as much light. Half floats would cost twice the bandwidth, and not
/// every GPU can antialias them.
pub(super) const BRIGHT: TextureFormat = TextureFormat::Rgb10a2Unorm;
pub(super) const BRIGHT_WHITE: f32 = 0.25;
/// Linear light.
const GLOW: TextureFormat = TextureFormat::Rgba16Float;
const PRELUDE_WGSL: &str = crescent_macros::shader_text!("render/scene/post_prelude.wgsl");
/// The glow is first worked out with at most this many rows, so that it is as wide on any screen.
const GLOW_ROWS: u32 = 512;
const GLOW_LEVELS: usize = 5;

/// The piece that lies beside a game's [`PostEffects`], and makes what draws them.
pub(crate) struct Post {
    pub(super) create: fn(&Gpu, TextureFormat) -> Box<dyn Finish>,
}

impl Default for Post {
    fn default() -> Self {
        Self { create: |gpu, format| Box::new(Chain::new(gpu, format)) }
    }
}

pub(super) trait Finish {
    /// Draws the scene's picture to the frame's target. `depth` is the backdrop's, with its `Lens::depth_terms`.
    fn finish(
        &mut self,
        frame: &mut RenderFrame,
        picture: &wgpu::TextureView,
        depth: (Option<&wgpu::TextureView>, Vec4),
        effects: &PostEffects,
        tone: ToneMapping,
    );
}

/// `cr_Effects` in `post_prelude.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Uniforms {
    parameters: [Vec4; 4],
    size_time_and_tone: Vec4,
    gain_and_saturation: Vec4,
    vignette: Vec4,
    bloom_threshold_contrast_and_tilt: Vec4,
    depth_terms: Vec4,
}

/// A texture, and the group that reads it.
struct Link {
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

/// What depends on the size of the picture.
struct Links {
    picture: Link,
    /// Reads the picture and the glow.
    both: wgpu::BindGroup,
    glow: Vec<Link>,
    /// The finished picture, for a game's own pass.
    graded: Option<Link>,
}

struct Chain {
    format: TextureFormat,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    uniforms: Buffer,
    /// Pick, shrink, spread and finish.
    pipelines: [wgpu::RenderPipeline; 4],
    custom: Vec<(PostShader, wgpu::RenderPipeline)>,
    depth: Option<wgpu::TextureView>,
    links: Option<Links>,
}

impl Chain {
    fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let layout =
            resources::group_layout(gpu, &[TEXTURE, SAMPLER, UNIFORM, TEXTURE, UNFILTERED]);
        let module = super::module(
            gpu,
            &[PRELUDE_WGSL, crescent_macros::shader_text!("render/scene/post.wgsl")],
        );
        let stages = [("pick", GLOW), ("shrink", GLOW), ("spread", GLOW), ("finish", format)];
        let pipelines = stages.map(|(entry, format)| {
            Recipe {
                blend: entry == "spread",
                ..Recipe::cover(&module, &[Some(&layout)], entry, format)
            }
            .create(gpu)
        });
        Self {
            format,
            layout,
            sampler: gpu.device.create_sampler(&resources::smooth_sampling()),
            uniforms: Buffer::new(gpu, wgpu::BufferUsages::UNIFORM, size_of::<Uniforms>()),
            pipelines,
            custom: Vec::new(),
            depth: None,
            links: None,
        }
    }

    fn group(
        &self,
        gpu: &Gpu,
        source: &wgpu::TextureView,
        glow: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        let bound = [
            BindingResource::TextureView(source),
            BindingResource::Sampler(&self.sampler),
            self.uniforms.binding(),
            BindingResource::TextureView(glow),
            BindingResource::TextureView(self.depth.as_ref().unwrap_or(glow)),
        ];
        resources::group(gpu, &self.layout, &bound)
    }

    fn link(&self, gpu: &Gpu, view: wgpu::TextureView) -> Link {
        Link { group: self.group(gpu, &view, &view), view }
    }

    fn links(&self, gpu: &Gpu, picture: &wgpu::TextureView, size: UVec2) -> Links {
        let first = size / (size.min_element().div_ceil(GLOW_ROWS)).max(2);
        let level =
            |level| TextureShape::new((first >> level as u32).max(UVec2::ONE), GLOW).view(gpu);
        let glow: Vec<Link> = (0..GLOW_LEVELS).map(|index| self.link(gpu, level(index))).collect();
        let both = self.group(gpu, picture, &glow[0].view);
        Links { picture: self.link(gpu, picture.clone()), both, glow, graded: None }
    }

    fn custom(&mut self, gpu: &Gpu, shader: PostShader) -> usize {
        self.custom.iter().position(|(known, _)| *known == shader).unwrap_or_else(|| {
            let module = super::module(gpu, &[PRELUDE_WGSL, shader.source]);
            let pipeline =
                Recipe::cover(&module, &[Some(&self.layout)], "cr_post", self.format).create(gpu);
            self.custom.push((shader, pipeline));
            self.custom.len() - 1
        })
    }
}

impl Finish for Chain {
    fn finish(
        &mut self,
        frame: &mut RenderFrame,
        picture: &wgpu::TextureView,
        depth: (Option<&wgpu::TextureView>, Vec4),
        effects: &PostEffects,
        tone: ToneMapping,
    ) {
        let (gpu, size) =
            (frame.gpu, UVec2::new(picture.texture().width(), picture.texture().height()));
        if self.depth.as_ref() != depth.0 {
            self.depth = depth.0.cloned();
            self.links = None;
        }
        let links = self.links.take().filter(|links| links.picture.view == *picture);
        let mut links = links.unwrap_or_else(|| self.links(gpu, picture, size));
        let gain =
            effects.tint.to_linear().truncate() * (1.0 + vec3(0.25, 0.0, -0.3) * effects.warmth);
        let shade = effects.vignette_color;
        let uniforms = Uniforms {
            parameters: effects.parameters,
            size_time_and_tone: vec4(
                size.x as f32,
                size.y as f32,
                shader_time(frame.time.world),
                f32::from(tone as u8),
            ),
            gain_and_saturation: gain.extend(effects.saturation),
            vignette: vec4(shade.r, shade.g, shade.b, effects.vignette.clamp(0.0, 1.0)),
            depth_terms: depth.1,
            bloom_threshold_contrast_and_tilt: vec4(
                effects.bloom * 0.3,
                effects.bloom_threshold.max(0.0),
                effects.contrast,
                effects.tilt_shift.clamp(0.0, 3.0),
            ),
        };
        self.uniforms.write(gpu, 0, bytemuck::bytes_of(&uniforms));

        let custom = effects.shader.map(|shader| {
            let graded = || self.link(gpu, TextureShape::new(size, self.format).view(gpu));
            links.graded.get_or_insert_with(graded);
            self.custom(gpu, shader)
        });
        let [pick, shrink, spread, finish] = &self.pipelines;
        let mut cover = |view: &wgpu::TextureView, keep, pipeline, group: &wgpu::BindGroup| {
            frame.stats.draws += 1;
            resources::cover(frame.encoder, view, keep, pipeline, group);
        };
        if effects.bloom > 0.0 {
            cover(&links.glow[0].view, false, pick, &links.picture.group);
            for pair in links.glow.windows(2) {
                cover(&pair[1].view, false, shrink, &pair[0].group);
            }
            for pair in links.glow.windows(2).rev() {
                cover(&pair[0].view, true, spread, &pair[1].group);
            }
        }
        match custom.zip(links.graded.as_ref()) {
            Some((custom, graded)) => {
                cover(&graded.view, false, finish, &links.both);
                cover(&frame.target.view, false, &self.custom[custom].1, &graded.group);
            }
            None => cover(&frame.target.view, false, finish, &links.both),
        }
        self.links = Some(links);
    }
}
