use crate::error::{Error, Result};
use crate::host::{Picture, Pixels};
use crate::math::UVec2;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Pixels along the side of a texture that WebGPU always allows. No more is asked of any GPU.
const LONGEST_SIDE: u32 = 8192;

/// Where a GPU may fall short of WebGPU.
#[derive(Clone, Copy)]
pub(crate) struct Abilities {
    /// Whether it has compute shaders, storage buffers in every stage, and sample masks. WebGL2, GLES 3
    /// and WebGPU's compatibility mode do not.
    pub computes: bool,
    /// Whether it has comparison samplers. The iOS simulator has none.
    pub compares: bool,
    /// Whether a texture that is never stored can stay on its chip, and take no memory.
    pub has_transients: bool,
    /// Pixels along the side of a texture, from 2,048.
    pub longest_side: u32,
}

/// Copies a `Pixels::Platform` image to a corner of a texture's first level, shrinking it to a size.
#[cfg(web)]
pub(crate) type PictureWriter = fn(&wgpu::Queue, &dyn std::any::Any, &wgpu::Texture, [UVec2; 2]);

/// A device, which several games can share.
#[derive(Clone)]
pub(crate) struct Gpu {
    #[cfg(native)]
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub abilities: Abilities,
    #[cfg(web)]
    picture_writer: PictureWriter,
    lost: Arc<AtomicBool>,
}

#[cfg(native)]
impl Gpu {
    /// Opens a device with no more than WebGPU's default limits, so that what draws here draws everywhere.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self> {
        Self::open_within(instance, surface, wgpu::Limits::defaults()).await
    }

    /// Opens a device that does no more than the weakest that a game may meet.
    #[cfg(desktop)]
    pub async fn open_minimal(instance: &wgpu::Instance) -> Result<Self> {
        let limits = wgpu::Limits::downlevel_webgl2_defaults();
        let mut gpu = Self::open_within(instance, None, limits).await?;
        gpu.abilities.compares = false;
        Ok(gpu)
    }

    async fn open_within(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        limits: wgpu::Limits,
    ) -> Result<Self> {
        use wgpu::DownlevelFlags as Ability;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|_| {
            Error::new(if cfg!(desktop) {
                "no GPU adapter was found; install a graphics driver with Vulkan, Metal or DirectX 12 (on Linux, mesa-vulkan-drivers also draws without a GPU)"
            } else {
                "this device has no GPU with Vulkan, OpenGL ES 3 or Metal"
            })
        })?;
        let limits = limits.or_worse_values_from(&adapter.limits());
        let descriptor =
            wgpu::DeviceDescriptor { required_limits: limits.clone(), ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|error| {
            Error::new(format!("the GPU refused to open ({error}); update the graphics driver"))
        })?;
        let flags = adapter.get_downlevel_capabilities().flags;
        let abilities = Abilities {
            computes: flags.contains(Ability::COMPUTE_SHADERS | Ability::VERTEX_STORAGE)
                && limits.max_storage_buffers_in_vertex_stage > 0
                && adapter.get_info().backend != wgpu::Backend::Gl,
            compares: flags.contains(Ability::COMPARISON_SAMPLERS),
            has_transients: adapter.get_info().transient_saves_memory == Some(true),
            longest_side: limits.max_texture_dimension_2d.min(LONGEST_SIDE),
        };
        Ok(Self { adapter, lost: watch_loss(&device), device, queue, abilities })
    }

    /// Puts a picture, at its [fitted](Gpu::fitted) size, at a corner of an RGBA8 texture's first level.
    pub fn write_picture_at(&self, picture: &Picture, texture: &wgpu::Texture, corner: UVec2) {
        let Pixels::Rgba(bytes) = &picture.pixels else { return };
        let (UVec2 { x, y }, size) = (picture.size, self.fitted(picture.size));
        let whole = image::ImageBuffer::<image::Rgba<u8>, _>::from_raw(x, y, &bytes[..]);
        let shrunk = whole.filter(|_| size != picture.size);
        let shrunk = shrunk.map(|whole| image::imageops::thumbnail(&whole, size.x, size.y));
        let bytes = shrunk.as_deref().unwrap_or(bytes);
        super::resources::write_texels(self, texture, (0, corner), size, bytes);
    }
}

#[cfg(web)]
impl Gpu {
    /// Takes the device that the page has opened, and lends to `instance` as its only one.
    pub async fn adopt(
        instance: &wgpu::Instance,
        mut abilities: Abilities,
        picture_writer: PictureWriter,
    ) -> Result<Self> {
        let refusal = || Error::new("the page gave no GPU");
        let adapter = instance.request_adapter(&Default::default()).await.map_err(|_| refusal())?;
        let (device, queue) =
            adapter.request_device(&Default::default()).await.map_err(|_| refusal())?;
        abilities.longest_side = abilities.longest_side.min(LONGEST_SIDE);
        Ok(Self { lost: watch_loss(&device), device, queue, abilities, picture_writer })
    }

    /// Puts a picture, at its [fitted](Gpu::fitted) size, at a corner of an RGBA8 texture's first level. A browser
    /// needs the texture to have both `COPY_DST` and `RENDER_ATTACHMENT` usage.
    pub fn write_picture_at(&self, picture: &Picture, texture: &wgpu::Texture, corner: UVec2) {
        if let Pixels::Platform(image) = &picture.pixels {
            (self.picture_writer)(
                &self.queue,
                &**image,
                texture,
                [corner, self.fitted(picture.size)],
            );
        }
    }
}

impl Gpu {
    /// Fills the first level of a texture of the picture's [fitted](Gpu::fitted) size.
    pub fn write_picture(&self, picture: &Picture, texture: &wgpu::Texture) {
        self.write_picture_at(picture, texture, UVec2::ZERO);
    }

    /// Once true, the platform opens another device.
    #[cfg(live)]
    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lost, &other.lost)
    }

    /// An image's size, or that of its largest mipmap that this GPU can hold.
    pub fn fitted(&self, mut size: UVec2) -> UVec2 {
        while size.max_element() > self.abilities.longest_side {
            size = (size / 2).max(UVec2::ONE);
        }
        size
    }
}

fn watch_loss(device: &wgpu::Device) -> Arc<AtomicBool> {
    let lost = Arc::new(AtomicBool::new(false));
    let flag = lost.clone();
    device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
    lost
}
