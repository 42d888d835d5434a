//! The GPU device and the canvas that it draws on.

use crate::error::{Error, Result};
use crate::host::{Picture, Pixels};
use crate::math::uvec2;
use crate::render::{Abilities, Gpu, Surface};
use std::{any::Any, rc::Rc};
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, ImageBitmap, OffscreenCanvas, OffscreenCanvasRenderingContext2d};
use wgpu::{ExternalImageSource, TextureFormat};

pub(super) struct Display {
    pub gpu: Gpu,
    pub surface: Surface,
}

impl Display {
    pub fn open(
        canvas: HtmlCanvasElement,
        is_bgra: bool,
        abilities: Abilities,
    ) -> impl Future<Output = Result<Self>> {
        // This looks up the page's device, which is lent only until the caller returns.
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        async move {
            let surface = instance
                .create_surface(wgpu::SurfaceTarget::Canvas(canvas))
                .map_err(|_| Error::new("the canvas has no WebGPU context"))?;
            let gpu = Gpu::adopt(&instance, abilities, write_bitmap).await?;
            let format =
                if is_bgra { TextureFormat::Bgra8Unorm } else { TextureFormat::Rgba8Unorm };
            Ok(Self { gpu, surface: Surface::new(surface, format) })
        }
    }
}

impl Drop for Display {
    /// A browser frees dropped buffers and textures only when it next collects garbage.
    fn drop(&mut self) {
        self.gpu.device.destroy();
    }
}

struct Bitmap(ImageBitmap);

impl Drop for Bitmap {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// A picture whose pixels stay with the browser. The bitmap is closed when the last clone is dropped.
pub(super) fn picture(bitmap: ImageBitmap) -> Picture {
    let size = uvec2(bitmap.width(), bitmap.height());
    Picture { size, pixels: Pixels::Platform(Rc::new(Bitmap(bitmap))) }
}

fn write_bitmap(
    queue: &wgpu::Queue,
    image: &dyn Any,
    texture: &wgpu::Texture,
    [corner, size]: [crate::math::UVec2; 2],
) {
    let Some(Bitmap(bitmap)) = image.downcast_ref() else { return };
    let source = match (bitmap.width(), bitmap.height()) == (size.x, size.y) {
        true => Some(ExternalImageSource::ImageBitmap(bitmap.clone())),
        false => shrunk(bitmap, size.x, size.y).map(ExternalImageSource::OffscreenCanvas),
    };
    let Some(source) = source else { return };
    let source =
        wgpu::CopyExternalImageSourceInfo { source, origin: wgpu::Origin2d::ZERO, flip_y: false };
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    let destination = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
    let destination = destination.to_tagged(wgpu::PredefinedColorSpace::Srgb, false);
    let size = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    queue.copy_external_image_to_texture(&source, destination, size);
}

fn shrunk(bitmap: &ImageBitmap, width: u32, height: u32) -> Option<OffscreenCanvas> {
    let canvas = OffscreenCanvas::new(width, height).ok()?;
    let context: OffscreenCanvasRenderingContext2d =
        canvas.get_context("2d").ok()??.unchecked_into();
    context
        .draw_image_with_image_bitmap_and_dw_and_dh(bitmap, 0.0, 0.0, width.into(), height.into())
        .ok()?;
    Some(canvas)
}
