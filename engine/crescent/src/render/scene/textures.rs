use super::copier::Copier;
use crate::assets::{Asset, Assets};
use crate::error::{Error, Result};
use crate::math::UVec2;
use crate::render::Gpu;
use crate::render::resources::{self, DRAWN_AND_READ, TextureShape};
use crate::scene::{Filter, Texture, Wrap};
use std::rc::{Rc, Weak};
use wgpu::{TextureFormat, TextureUsages};

/// The longest side that WebGPU always allows. A weaker GPU gets a smaller mipmap.
const MOST_PIXELS: u32 = 8192;

/// A texture's wrap, its filter, and whether it uses mipmaps.
type Sampling = ([Wrap; 2], Filter, bool);

/// The form in which a material needs an image.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// Plain numbers.
    Data,
    /// sRGB colour.
    Color,
    /// Colour with alpha multiplied in, so that no filter can bring out what clear texels hide.
    Multiplied,
    /// The same, of the file's own numbers.
    MultipliedData,
    /// The share of texels whose alpha is this byte or more. Their mean alpha cannot tell that.
    Coverage(u8),
}

/// What `fill` in `copy.wgsl` does.
mod jobs {
    /// Clear texels count for almost nothing.
    pub const HALVE_BY_ALPHA: u32 = 0;
    pub const HALVE: u32 = 1;
    pub const MULTIPLY: u32 = 2;
    /// The cutoff's byte is added to it.
    pub const CUT: u32 = 3;
}

/// Images on the GPU. Each lasts as long as a material holds it.
pub(crate) struct Textures {
    pub white: Rc<wgpu::TextureView>,
    pub(super) copier: Copier,
    images: Vec<(Asset, Form, Weak<wgpu::TextureView>)>,
    samplers: Vec<(Sampling, wgpu::Sampler)>,
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Self {
        let white = shape(UVec2::ONE, Form::Data.format()).create(gpu);
        resources::write_texels(gpu, &white, (0, UVec2::ZERO), UVec2::ONE, &[255; 4]);
        let white = Rc::new(white.create_view(&Default::default()));
        Self { white, copier: Copier::new(gpu), images: Vec::new(), samplers: Vec::new() }
    }

    /// An image with all its mipmaps, in one form.
    pub fn image(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        assets: &Assets,
        (asset, form): (Asset, Form),
    ) -> Result<Rc<wgpu::TextureView>> {
        self.images.retain(|(_, _, view)| view.strong_count() > 0);
        let known = self.images.iter().find(|known| (known.0, known.1) == (asset, form));
        if let Some(view) = known.and_then(|(_, _, view)| view.upgrade()) {
            return Ok(view);
        }
        // Also for an image that has yet to load, so that none is compiled when it comes.
        self.copier.pipeline(gpu, "fill", form.format());
        let picture = assets.picture(asset)?;
        if picture.size.max_element() > MOST_PIXELS || picture.size.min_element() == 0 {
            let name = assets.name(asset);
            return Err(Error::new(
                ["assets/", name, " is over 8,192 pixels on a side; make it smaller"].concat(),
            ));
        }
        let multiplied = match form {
            Form::Coverage(_) => {
                Some(self.image(gpu, encoder, assets, (asset, Form::Multiplied))?)
            }
            _ => None,
        };
        let shape = shape(gpu.fitted(picture.size), form.format());
        let texture = shape.create(gpu);
        let mut fill = |source: &wgpu::TextureView, level, job| {
            let source = self.copier.source(gpu, source);
            let pipeline = self.copier.pipeline(gpu, "fill", shape.format);
            let target = resources::slice(&texture, level, 0);
            resources::cover_as(encoder, &target, false, pipeline, &source, job);
        };
        let mut halve = jobs::HALVE;
        match (form, multiplied) {
            // From the GPU's copy, so that a cutoff which moves does not send the picture again.
            (Form::Coverage(cutoff), Some(image)) => fill(&image, 0, jobs::CUT + u32::from(cutoff)),
            (Form::Multiplied | Form::MultipliedData, _) => {
                let original = TextureShape { levels: 1, ..shape }.create(gpu);
                gpu.write_picture(&picture, &original);
                fill(&resources::slice(&original, 0, 0), 0, jobs::MULTIPLY);
            }
            _ => {
                gpu.write_picture(&picture, &texture);
                halve = jobs::HALVE_BY_ALPHA;
            }
        }
        for level in 1..shape.levels {
            fill(&resources::slice(&texture, level - 1, 0), level, halve);
        }
        let view = Rc::new(texture.create_view(&Default::default()));
        self.images.push((asset, form, Rc::downgrade(&view)));
        Ok(view)
    }

    pub fn sampler(&mut self, gpu: &Gpu, texture: &Texture) -> wgpu::Sampler {
        let key = (texture.wrap, texture.filter, texture.mipmaps);
        if let Some((_, sampler)) = self.samplers.iter().find(|(known, _)| *known == key) {
            return sampler.clone();
        }
        let address = |wrap| match wrap {
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        };
        let mut sampling = resources::smooth_sampling();
        sampling.address_mode_u = address(key.0[0]);
        sampling.address_mode_v = address(key.0[1]);
        match (texture.filter, texture.mipmaps) {
            (Filter::Smooth, true) => sampling.anisotropy_clamp = 4,
            (Filter::Pixelated, true) => sampling.mag_filter = wgpu::FilterMode::Nearest,
            (Filter::Smooth, false) => sampling.lod_max_clamp = 0.0,
            (Filter::Pixelated, false) => {
                sampling.lod_max_clamp = 0.0;
                (sampling.mag_filter, sampling.min_filter) = Default::default();
            }
        }
        let sampler = gpu.device.create_sampler(&sampling);
        self.samplers.push((key, sampler.clone()));
        sampler
    }
}

impl Form {
    fn format(self) -> TextureFormat {
        match self {
            Self::Data | Self::MultipliedData => TextureFormat::Rgba8Unorm,
            Self::Color | Self::Multiplied => TextureFormat::Rgba8UnormSrgb,
            Self::Coverage(_) => TextureFormat::R8Unorm,
        }
    }
}

fn shape(size: UVec2, format: TextureFormat) -> TextureShape {
    TextureShape {
        usage: DRAWN_AND_READ | TextureUsages::COPY_DST,
        levels: size.max_element().ilog2() + 1,
        ..TextureShape::new(size, format)
    }
}
