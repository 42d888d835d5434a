//! What desktops, phones and headless runs share.

pub(super) mod audio;
#[cfg(live)]
mod clock;
mod files;
#[cfg(not(target_os = "ios"))]
mod network;
mod portable_libm;
mod storage;
#[cfg(desktop)]
mod system_text;
#[cfg(all(feature = "tls", not(target_os = "ios")))]
mod tls;

#[cfg(live)]
pub(crate) use clock::{date_now, fresh_seed, language};
pub(crate) use files::{FileDriver, ReadFile};
#[cfg(embedded)]
pub(crate) use storage::net_drivers_over;
#[cfg(desktop)]
pub(crate) use storage::{backend_driver, net_drivers};
#[cfg(desktop)]
pub(crate) use system_text::SystemTextDriver;

/// The way to a backend.
pub(super) fn transport() -> Box<dyn super::backend::Transport> {
    #[cfg(target_os = "ios")]
    return Box::new(super::ios::SessionTransport::new());
    #[cfg(not(target_os = "ios"))]
    Box::new(network::NativeTransport::new())
}

/// An instance of wgpu on whichever of Vulkan, Metal and DirectX 12 the system has, or on Android failing that, GLES.
pub(crate) fn gpu_instance() -> wgpu::Instance {
    let wanted = wgpu::InstanceDescriptor::new_without_display_handle_from_env;
    if cfg!(target_os = "android") {
        // A window that Vulkan has made a surface for is closed to GLES, so an instance must have only one.
        let only =
            |backends| wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..wanted() });
        let vulkan = only(wgpu::Backends::VULKAN);
        let has_vulkan = pollster::block_on(vulkan.request_adapter(&Default::default())).is_ok();
        return if has_vulkan { vulkan } else { only(wgpu::Backends::GL) };
    }
    wgpu::Instance::new(wanted())
}
