use crate::error::{Error, Result};
use crate::game::Instance;
use crate::math::UVec2;
use crate::platform::native::gpu_instance;
use crate::render::{Gpu, RenderStats, capture};
use std::{path::Path, sync::OnceLock};

/// A rendered frame.
#[derive(Clone)]
pub struct Screenshot {
    pub(super) image: image::RgbaImage,
    stats: RenderStats,
}

impl Screenshot {
    /// Opening a device takes longer than most tests, so a process opens one of each kind.
    pub(super) fn shared_gpu(minimal: bool) -> Result<Gpu> {
        static USUAL: OnceLock<Result<Gpu>> = OnceLock::new();
        static MINIMAL: OnceLock<Result<Gpu>> = OnceLock::new();
        if minimal {
            MINIMAL.get_or_init(|| pollster::block_on(Gpu::open_minimal(&gpu_instance()))).clone()
        } else {
            USUAL.get_or_init(|| pollster::block_on(Gpu::open(&gpu_instance(), None))).clone()
        }
    }

    pub(super) fn take(instance: &mut Instance, gpu: &Gpu) -> Result<Self> {
        let size = instance.view.screen.pixels(gpu.abilities.longest_side);
        let size = size.ok_or_else(|| {
            Error::new("the screen has no area, so there is nothing to shoot; resize it first")
        })?;
        let mut stats = RenderStats::default();
        let pixels = capture(gpu, size, |target| stats = instance.render(gpu, target))?;
        let image =
            image::RgbaImage::from_raw(size.x, size.y, pixels).expect("a capture fills its size");
        Ok(Self { image, stats })
    }

    /// Width and height in physical pixels.
    pub fn size(&self) -> UVec2 {
        self.image.dimensions().into()
    }

    /// The sRGB red, green and blue of one pixel. It panics outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let [r, g, b, _] = self.image.get_pixel(x, y).0;
        [r, g, b]
    }

    /// Every pixel, row by row from the top.
    pub fn pixels(&self) -> impl Iterator<Item = [u8; 3]> {
        self.image.pixels().map(|&image::Rgba([r, g, b, _])| [r, g, b])
    }

    /// The draw calls that the frame took, in all passes.
    pub fn draws(&self) -> u32 {
        self.stats.draws
    }

    /// The triangles that the frame drew, in all passes.
    pub fn triangles(&self) -> u64 {
        self.stats.triangles
    }

    /// Writes a PNG file, and the folders that lead to it.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        let write = || -> Result {
            std::fs::create_dir_all(path.parent().unwrap_or(path))?;
            Ok(image::DynamicImage::from(self.image.clone())
                .into_rgb8()
                .save_with_format(path, image::ImageFormat::Png)?)
        };
        write().map_err(|error| Error::new(format!("cannot write {}: {error}", path.display())))
    }
}
