//! A host's window, on the one GPU device that all of a process's games share.

use super::{CrescentStatus, CrescentSurfaceKind, Failure};
use crate::host::Screen;
use crate::math::UVec2;
use crate::platform::native::gpu_instance;
use crate::render::{Gpu, Presented, Surface, Target};
use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::{LazyLock, Mutex, PoisonError, RwLock, TryLockError};
use std::thread::{self, JoinHandle};
use wgpu::SurfaceTargetUnsafe;
use wgpu::rwh::{
    AndroidDisplayHandle, AndroidNdkWindowHandle, XlibDisplayHandle, XlibWindowHandle,
};

static INSTANCE: LazyLock<wgpu::Instance> = LazyLock::new(gpu_instance);

/// wgpu fails to fit a surface while another thread submits work. Rehearsals share this, and fitting takes it alone.
static SUBMITTING: RwLock<()> = RwLock::new(());

/// Opens the GPU on another thread, once, and says whether that is over. A failure shows at the next `connect`.
pub(super) fn has_tried_gpu() -> bool {
    static OPENER: LazyLock<Option<JoinHandle<()>>> =
        LazyLock::new(|| thread::Builder::new().spawn(|| drop(shared_gpu(None))).ok());
    OPENER.as_ref().is_none_or(JoinHandle::is_finished)
}

fn shared_gpu(surface: Option<&Surface>) -> Result<Gpu, Failure> {
    static GPU: Mutex<Option<Gpu>> = Mutex::new(None);
    let mut shared = GPU.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(gpu) = shared.as_ref().filter(|gpu| !gpu.is_lost()) {
        return Ok(gpu.clone());
    }
    let gpu = pollster::block_on(Gpu::open(&INSTANCE, surface.map(|surface| &surface.raw)))
        .map_err(no_gpu)?;
    Ok(shared.insert(gpu).clone())
}

fn no_gpu(error: impl std::fmt::Display) -> Failure {
    Failure(CrescentStatus::NoGpu, error.to_string())
}

/// A frame that no one sees, like the window's own, so that those find their shaders compiled.
pub(super) struct Rehearsal {
    gpu: Gpu,
    size: UVec2,
    format: wgpu::TextureFormat,
}

impl Rehearsal {
    pub fn draw(&self, draw: impl FnOnce(&Gpu, &Target)) {
        let Self { gpu, size, format } = self;
        let _submitting = SUBMITTING.read();
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: *format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = texture.create_view(&Default::default());
        draw(gpu, &Target { view, format: *format, size: *size });
        // Some drivers compile only when they draw, and fitting a surface would wait for that.
        drop(gpu.device.poll(wgpu::PollType::wait_indefinitely()));
    }
}

fn clear(gpu: &Gpu, target: &Target) {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let black = wgpu::RenderPassColorAttachment {
        view: &target.view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            ..Default::default()
        },
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(black)],
        ..Default::default()
    });
    gpu.queue.submit([encoder.finish()]);
}

/// Where a game draws. Its surface is made again whenever it or the device is lost.
pub(crate) struct NativeWindow {
    connection: Option<(Surface, Gpu)>,
    /// What the last frame was shown on, unless the next may have to fit the surface again.
    fitted: Option<(UVec2, wgpu::TextureFormat)>,
    kind: CrescentSurfaceKind,
    display: Option<NonNull<c_void>>,
    window: NonNull<c_void>,
    /// Keeps the window alive, where the platform's view does not. Last, so that it outlives the surface.
    _owner: Option<Box<dyn std::any::Any>>,
}

impl NativeWindow {
    /// # Safety
    /// The pointers must be what `kind` says, and stay valid until this is dropped.
    pub unsafe fn new(
        kind: CrescentSurfaceKind,
        display: *mut c_void,
        window: *mut c_void,
    ) -> Result<Self, Failure> {
        let window = NonNull::new(window).ok_or_else(|| Failure::argument("the window is null"))?;
        Ok(Self {
            connection: None,
            fitted: None,
            kind,
            display: NonNull::new(display),
            window,
            _owner: None,
        })
    }

    #[cfg(not(desktop))]
    pub fn owned_by(self, owner: impl std::any::Any) -> Self {
        Self { _owner: Some(Box::new(owner)), ..self }
    }

    pub fn connect(&mut self) -> Result<&mut (Surface, Gpu), Failure> {
        self.connection.take_if(|(_, gpu)| gpu.is_lost());
        if self.connection.is_none() {
            // SAFETY: `new` was promised that the pointers outlive the surface, which `self` holds.
            let surface = Surface::new(
                unsafe { INSTANCE.create_surface_unsafe(self.target()?) }.map_err(no_gpu)?,
            );
            let gpu = shared_gpu(Some(&surface))?;
            self.fitted = None;
            self.connection = Some((surface, gpu));
        }
        Ok(self.connection.as_mut().expect("it was just made"))
    }

    /// Whether the frame was shown.
    pub fn present(
        &mut self,
        screen: Screen,
        draw: impl FnOnce(&Gpu, &Target),
    ) -> Result<bool, Failure> {
        let wanted = screen.pixels(self.connect()?.1.abilities.longest_side);
        let must_fit = self.fitted.is_none_or(|(size, _)| Some(size) != wanted);
        let alone = must_fit.then(|| SUBMITTING.try_write());
        if matches!(alone, Some(Err(TryLockError::WouldBlock))) {
            return Ok(false);
        }
        let ((surface, gpu), mut fitted) = (self.connect()?, None);
        let presented = surface.present(gpu, screen, |target| {
            fitted = Some((target.size, target.format));
            draw(gpu, target);
        });
        self.fitted = fitted;
        if presented == Presented::Lost {
            self.connection = None;
        }
        Ok(presented == Presented::Shown)
    }

    /// None while the window cannot be drawn on. One that has shown nothing yet turns black.
    pub(super) fn rehearsal(&mut self, screen: Screen) -> Result<Option<Rehearsal>, Failure> {
        let gpu = self.connect()?.1.clone();
        if self.fitted.is_none() {
            self.present(screen, clear)?;
        }
        Ok(self.fitted.map(|(size, format)| Rehearsal { gpu, size, format }))
    }

    fn target(&self) -> Result<SurfaceTargetUnsafe, Failure> {
        let raw = |display, window| SurfaceTargetUnsafe::RawHandle {
            raw_display_handle: Some(display),
            raw_window_handle: window,
        };
        match self.kind {
            CrescentSurfaceKind::AndroidWindow if cfg!(target_os = "android") => Ok(raw(
                AndroidDisplayHandle::new().into(),
                AndroidNdkWindowHandle::new(self.window).into(),
            )),
            #[cfg(target_vendor = "apple")]
            CrescentSurfaceKind::MetalLayer => {
                Ok(SurfaceTargetUnsafe::CoreAnimationLayer(self.window.as_ptr()))
            }
            CrescentSurfaceKind::XlibWindow
                if cfg!(target_os = "linux") && self.display.is_some() =>
            {
                Ok(raw(
                    XlibDisplayHandle::new(self.display, 0).into(),
                    XlibWindowHandle::new(self.window.addr().get() as _).into(),
                ))
            }
            _ => Err(Failure::argument(
                "this platform has no such kind of surface, or its display is null",
            )),
        }
    }
}
