//! The canvas's images and its pages of system text, bound one or eight at a time.

use super::shaders::Reads;
use crate::assets::{Asset, Assets};
use crate::canvas::{Painter, Run, Source, TEXTURES_PER_BATCH};
use crate::math::UVec2;
use crate::render::Gpu;
use crate::render::resources::{self, DRAWN_AND_READ, Recipe, TEXTURE, TextureShape};
use crate::text::PAGE_SIZE;
use crescent_assets::Kind;
use wgpu::BindingResource;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const EIGHT: usize = TEXTURES_PER_BATCH as usize;
/// Frames between looks for images whose load groups have gone.
const SWEEP_INTERVAL: u64 = 64;

pub(super) struct Textures {
    pub blank: wgpu::TextureView,
    one_layout: wgpu::BindGroupLayout,
    eight_layout: wgpu::BindGroupLayout,
    /// In the order of the painter's textures.
    views: Vec<Option<wgpu::TextureView>>,
    ones: Vec<Option<wgpu::BindGroup>>,
    eights: Vec<Option<wgpu::BindGroup>>,
    shrink: Option<wgpu::RenderPipeline>,
    /// The generation of the atlas that the pages hold, and how many of its runs.
    runs: (u32, usize),
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            blank: shape(UVec2::ONE, 1).view(gpu),
            one_layout: resources::group_layout(gpu, &[TEXTURE]),
            eight_layout: resources::group_layout(gpu, &[TEXTURE; EIGHT]),
            views: Vec::new(),
            ones: Vec::new(),
            eights: Vec::new(),
            shrink: None,
            runs: (0, 0),
        }
    }

    /// Compiles what makes mipmaps, if the game has any image. True when it has.
    pub fn prepare(&mut self, gpu: &Gpu, assets: &Assets) -> bool {
        if assets.catalog().entries.iter().any(|entry| entry.kind == Kind::Image) {
            let source = crescent_macros::shader_text!("render/canvas/shrink.wgsl");
            let (module, groups) = (resources::module(gpu, &[source]), [Some(&self.one_layout)]);
            self.shrink =
                Some(Recipe::cover(&module, &groups, "fragment_main", FORMAT).create(gpu));
        }
        self.shrink.is_some()
    }

    pub fn layout(&self, reads: Reads) -> Option<&wgpu::BindGroupLayout> {
        match reads {
            Reads::Nothing => None,
            Reads::One => Some(&self.one_layout),
            Reads::Eight => Some(&self.eight_layout),
        }
    }

    /// The group that holds a run's texture.
    pub fn group(&mut self, gpu: &Gpu, reads: Reads, texture: u32) -> Option<&wgpu::BindGroup> {
        let index = if texture == Run::NO_TEXTURE { 0 } else { texture as usize };
        let (group, layout, views) = match reads {
            Reads::Nothing => return None,
            Reads::One => (&mut self.ones[index], &self.one_layout, &self.views[index..=index]),
            Reads::Eight => {
                let views = &self.views[index / EIGHT * EIGHT..][..EIGHT];
                (&mut self.eights[index / EIGHT], &self.eight_layout, views)
            }
        };
        Some(group.get_or_insert_with(|| {
            let views = views.iter().map(|view| view.as_ref().unwrap_or(&self.blank));
            resources::group(
                gpu,
                layout,
                &views.map(BindingResource::TextureView).collect::<Vec<_>>(),
            )
        }))
    }

    /// Makes what this frame draws from ready.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        painter: &Painter,
        assets: &Assets,
    ) {
        let group_count = painter.textures.len().div_ceil(EIGHT).max(1);
        self.eights.resize(group_count, None);
        self.ones.resize(group_count * EIGHT, None);
        self.views.resize(group_count * EIGHT, None);
        for (index, known) in painter.textures.iter().enumerate() {
            let (held, used) = (self.views[index].is_some(), known.used == painter.frame);
            let sweep = held && !used && painter.frame.is_multiple_of(SWEEP_INTERVAL);
            self.views[index] = match known.source {
                Source::Page(_) if !held => Some(shape(UVec2::splat(PAGE_SIZE), 1).view(gpu)),
                Source::Image(asset) if used && !held => {
                    let size = assets.image_size(asset).unwrap_or_default();
                    self.image(gpu, encoder, assets, size, &[(asset, UVec2::ZERO)])
                }
                Source::Loose(page) if used && !held => {
                    let page = &painter.loose.pages[page as usize];
                    self.image(gpu, encoder, assets, page.size, &page.images)
                }
                Source::Image(asset) if sweep && !assets.is_ready(asset) => None,
                Source::Loose(page)
                    if sweep && painter.loose.ready_size(page, assets).is_none() =>
                {
                    None
                }
                _ => continue,
            };
            self.ones[index] = None;
            self.eights[index / EIGHT] = None;
        }
        self.write_runs(gpu, painter);
    }

    fn write_runs(&mut self, gpu: &Gpu, painter: &Painter) {
        let system = &painter.typesetter.system;
        let kept = if self.runs.0 == system.generation { self.runs.1 } else { 0 };
        for run in &system.placed[kept..] {
            let page = painter.textures.iter().position(|it| it.source == Source::Page(run.page));
            let Some(page) = page.and_then(|index| self.views[index].as_ref()) else { continue };
            resources::write_texels(
                gpu,
                page.texture(),
                (0, run.corner),
                run.size,
                &system.pixels(run),
            );
        }
        self.runs = (system.generation, system.placed.len());
    }

    /// Images, each at its corner, with alpha multiplied in, so that their edges filter without a dark fringe, and with mipmaps.
    fn image(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        assets: &Assets,
        size: UVec2,
        images: &[(Asset, UVec2)],
    ) -> Option<wgpu::TextureView> {
        let shrink = self.shrink.as_ref()?;
        let size = gpu.fitted(size);
        let levels = size.max_element().checked_ilog2()? + 1;
        let (original, image) = (shape(size, 1).create(gpu), shape(size, levels).create(gpu));
        for &(asset, corner) in images {
            gpu.write_picture_at(&assets.picture(asset).ok()?, &original, corner);
        }
        let mut source = original.create_view(&Default::default());
        for level in 0..levels {
            let group =
                resources::group(gpu, &self.one_layout, &[BindingResource::TextureView(&source)]);
            source = resources::slice(&image, level, 0);
            resources::cover_as(encoder, &source, false, shrink, &group, level.min(1));
        }
        Some(image.create_view(&Default::default()))
    }
}

fn shape(size: UVec2, levels: u32) -> TextureShape {
    let usage = DRAWN_AND_READ | wgpu::TextureUsages::COPY_DST;
    TextureShape { usage, levels, ..TextureShape::new(size, FORMAT) }
}
