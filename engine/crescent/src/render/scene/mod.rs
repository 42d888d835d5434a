//! Draws the 3D scene: a forward renderer with one pass for each shadow map and one for the camera.

mod backdrop;
mod batches;
mod content;
mod copier;
mod draws;
mod frustum;
mod globals;
mod guest;
mod ink;
mod instances;
mod materials;
mod merging;
mod meshes;
mod mirror;
mod painter;
mod pass;
mod pipelines;
mod post;
mod quality;
mod shadows;
mod targets;
mod textures;
mod uniforms;

pub(crate) use backdrop::{new_backdrop, styling};
pub(crate) use guest::{Guest, GuestPipeline, Phase, Stage, add_guest, share_buffer};
pub(crate) use pass::SCENE_PASS;
pub(crate) use pipelines::PassFormat;
pub(crate) use post::Post;
pub(crate) use textures::{Form, Textures};

/// Compiles a shader that follows `color.wgsl`.
fn module(gpu: &super::Gpu, parts: &[&str]) -> wgpu::ShaderModule {
    let color = crescent_macros::shader_text!("render/scene/color.wgsl");
    super::resources::module(gpu, &[color, &parts.concat()])
}
