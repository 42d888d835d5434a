//! The solid scene, drawn ahead of the camera's pass for the shaders that read it. A pass cannot read
//! its own targets, and WebGL2 cannot read antialiased depth at all. The scene's pass reaches this
//! only through a [`Reading`], so a game with no such shader carries none of it.

use super::draws::Draw;
use super::globals::View;
use super::ink::Ink;
use super::pass::{Prepared, ScenePass};
use super::pipelines::{DEPTH, Variant, traits};
use super::targets::{Targets, begin_depth_pass};
use crate::math::{Color, UVec2, vec4};
use crate::render::RenderFrame;
use crate::render::resources::TextureShape;
use crate::scene::{Reading, Scene, SceneStyle, Styling, Topology};
use crescent_macros::shader_text;
use std::any::Any;

/// The scene's colours are drawn with this many times fewer pixels along each side.
const COARSENESS: u32 = 2;

pub(super) trait Backdrop {
    /// Draws the depth of a picture of this size, and with `color` its colours too.
    fn draw(
        &mut self,
        scene: &mut ScenePass,
        frame: &mut RenderFrame,
        prepared: &Prepared,
        size: UVec2,
        color: bool,
    );

    /// Lays the style's outlines and occlusion over the solid scene.
    fn draw_ink(&self, pass: &mut wgpu::RenderPass);
}

/// Gives a `Box<dyn Backdrop>`, which the scene cannot name.
pub(crate) fn new_backdrop() -> Box<dyn Any> {
    Box::new(Box::new(Drawn::default()) as Box<dyn Backdrop>)
}

pub(crate) fn styling(style: &SceneStyle) -> Styling {
    let Color { r, g, b, a } = style.outline_color;
    let (rim, radius) = (style.rim.max(0.0), style.occlusion_radius.max(0.01));
    Styling {
        numbers: [
            vec4(style.outline.clamp(0.0, 8.0), style.occlusion.clamp(0.0, 1.0), radius, 0.0),
            vec4(r, g, b, a.clamp(0.0, 1.0)),
            style.shadow_tint.to_linear().with_w(style.toon.clamp(0.0, 1.0)),
            style.rim_color.to_linear() * rim,
        ],
        shading: shader_text!("render/scene/style.wgsl"),
        ink: [shader_text!("render/scene/reading.wgsl"), shader_text!("render/scene/ink.wgsl")],
        reading: Reading { color: false, create: new_backdrop },
    }
}

#[derive(Default)]
struct Drawn {
    depth: Option<(UVec2, wgpu::TextureView)>,
    colors: Option<Targets>,
    draws: Vec<Draw>,
    ink: Option<Ink>,
    /// How many pipelines the scene had when each was given its depth-only one.
    warmed: usize,
}

/// What draws a solid surface's depth, with all left out that cannot change it.
fn depth_only(variant: Variant) -> Option<Variant> {
    if variant.topology != Topology::Triangles || variant.reading().is_some() {
        return None;
    }
    let sides = variant.traits & (traits::DOUBLE_SIDED | traits::MIRRORED);
    let plain = if variant.has(traits::SOLID_PART) { variant } else { variant.shadow()? };
    Some(plain.with(sides | traits::CAMERA_DEPTH))
}

impl Backdrop for Drawn {
    fn draw_ink(&self, pass: &mut wgpu::RenderPass) {
        if let Some(ink) = &self.ink {
            ink.draw(pass);
        }
    }

    fn draw(
        &mut self,
        scene: &mut ScenePass,
        frame: &mut RenderFrame,
        prepared: &Prepared,
        size: UVec2,
        color: bool,
    ) {
        let gpu = frame.gpu;
        self.depth.take_if(|(known, _)| *known != size);
        let made = || (size, TextureShape::new(size, DEPTH).view(gpu));
        let (_, depth) = self.depth.get_or_insert_with(made);
        let key = ((size / COARSENESS).max(UVec2::ONE), scene.pipelines.format, true);
        self.colors.take_if(|targets| targets.key != key);
        if color {
            self.colors.get_or_insert_with(|| Targets::new(gpu, key));
        }
        let colors = self.colors.as_ref().and_then(|targets| targets.picture.clone());
        scene.globals.show(gpu, &scene.content.instances, [Some(depth.clone()), colors]);

        // Also for what is out of view, so that no frame in mid-play waits for a shader.
        if prepared.is_replanned || self.warmed != scene.pipelines.list.len() {
            for index in 0..scene.pipelines.list.len() {
                let variant = scene.pipelines.list[index].0;
                if !variant.has(traits::SHADOW | traits::BLENDED) {
                    depth_only(variant).map(|variant| scene.pipelines.find(gpu, variant));
                }
            }
            self.warmed = scene.pipelines.list.len();
        }
        self.draws.clear();
        let mut last = (usize::MAX, None);
        for draw in &scene.draws.opaque {
            if last.0 != draw.pipeline {
                let variant = depth_only(scene.pipelines.list[draw.pipeline].0);
                last = (draw.pipeline, variant.map(|variant| scene.pipelines.find(gpu, variant)));
            }
            self.draws.extend(last.1.map(|pipeline| Draw { pipeline, ..draw.clone() }));
        }
        let mut pass = begin_depth_pass(frame.encoder, depth, 0.0);
        scene.globals.bind(&mut pass, View::Depth);
        scene.paint(&mut pass, &self.draws, &mut frame.stats);
        drop(pass);

        if let Some(world) = frame.world.get::<Scene>()
            && let Some(styling) = world.inking()
        {
            self.ink.take_if(|ink| ink.format != scene.pipelines.format);
            let ink = self.ink.get_or_insert_with(|| Ink::new(gpu, scene, &styling.ink.concat()));
            ink.prepare(scene, frame, (world.style_numbers()[0].y > 0.0).then_some(size));
        }

        let Some(targets) = self.colors.as_ref().filter(|_| color) else { return };
        let is_blind = |draw: &&Draw| scene.pipelines.list[draw.pipeline].0.reading().is_none();
        self.draws.clear();
        self.draws.extend(scene.draws.opaque.iter().filter(is_blind).cloned());
        let pass = &mut targets.begin(frame.encoder, &frame.target.view, prepared.clear_color());
        scene.globals.bind(pass, View::Backdrop);
        scene.paint(pass, &self.draws, &mut frame.stats);
        scene.draw_sky(pass, prepared, &mut frame.stats);
    }
}
