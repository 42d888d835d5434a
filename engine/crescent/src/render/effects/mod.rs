//! Runs and draws effects. Games' own compute comes before the scene's pass, which reads its buffers;
//! particles and grass need the camera, and are the scene's guests.

mod grass;
mod particles;
mod patches;
mod programs;
mod ring;
mod view;

use super::scene::{Guest, PassFormat, Phase, Stage, add_guest};
use super::{Gpu, Layer, Pass, PassKind, RenderFrame, RenderStats};
use crate::collections::Pieces;
use crate::effects::Effects;

pub(crate) const EFFECTS_PASS: PassKind =
    PassKind { layer: Layer::Compute, create: |_, _| Box::new(EffectsPass::default()) };

#[derive(Default)]
struct EffectsPass {
    programs: programs::Programs,
    /// From the last world, for what they have compiled.
    kept: Option<Guests>,
}

#[derive(Default)]
struct Guests {
    format: Option<PassFormat>,
    particles: Option<particles::Painter>,
    grass: Option<grass::Painter>,
}

/// Makes the painter if need be, and has it prepare a frame.
struct GrassCode(fn(&mut Option<grass::Painter>, &mut RenderFrame, &Stage, &view::View));

struct ComputeCode(fn(&mut programs::Programs, &mut RenderFrame));

pub(crate) fn link_grass(effects: &mut Effects) {
    if !effects.linked.has::<GrassCode>() {
        effects.linked.insert(GrassCode(|painter, frame, stage, view| {
            let painter = painter.get_or_insert_with(|| grass::Painter::new(frame.gpu, stage));
            painter.prepare(frame, stage, view);
        }));
    }
}

pub(crate) fn link_compute(effects: &mut Effects) {
    if !effects.linked.has::<ComputeCode>() {
        effects.linked.insert(ComputeCode(|programs, frame| match frame.gpu.abilities.computes {
            true => programs.run(frame),
            false => programs::warn_of_any_required(frame),
        }));
    }
}

impl Pass for EffectsPass {
    fn render(&mut self, frame: &mut RenderFrame) {
        if !frame.shared.has::<Guests>() {
            frame.shared.insert(self.kept.take().unwrap_or_default());
            add_guest(frame.shared, Guest { prepare, draw });
        }
        let code = frame.world.get::<Effects>().and_then(|effects| effects.linked.get());
        if let Some(ComputeCode(run)) = code {
            run(&mut self.programs, frame);
        }
    }

    fn forget_world(&mut self, _gpu: &Gpu, shared: &mut Pieces) -> bool {
        let mut guests = shared.take().or(self.kept.take()).unwrap_or_default();
        guests.particles.iter_mut().for_each(particles::Painter::forget_pools);
        *self = Self { kept: Some(Guests { grass: None, ..guests }), ..Self::default() };
        true
    }
}

fn prepare(frame: &mut RenderFrame, stage: &Stage) {
    let Some(effects) = frame.world.get::<Effects>() else { return };
    let view = view::View::new(frame, stage, effects.wind);
    let has_particles = effects.pools.len() > 0;
    let Some(mut guests) = frame.shared.get_mut::<Guests>().map(std::mem::take) else { return };
    let is_first_frame = guests.format != Some(stage.format);
    if is_first_frame {
        guests = Guests { format: Some(stage.format), ..Guests::default() };
    }
    // A burst can come at any moment, so its pipelines are made as soon as the first frame is out.
    if (has_particles || !is_first_frame) && guests.particles.is_none() {
        guests.particles = Some(particles::Painter::new(frame.gpu));
    }
    guests.particles.iter_mut().for_each(|particles| particles.prepare(frame, stage, &view));
    if let Some(GrassCode(prepare)) = effects.linked.get() {
        prepare(&mut guests.grass, frame, stage, &view);
    }
    if let Some(place) = frame.shared.get_mut() {
        *place = guests;
    }
}

fn draw(shared: &Pieces, pass: &mut wgpu::RenderPass, phase: Phase) -> RenderStats {
    let drawn = shared.get::<Guests>().and_then(|guests| match phase {
        Phase::Opaque => Some(guests.grass.as_ref()?.draw(pass)),
        Phase::Transparent => Some(guests.particles.as_ref()?.draw(pass)),
    });
    drawn.unwrap_or_default()
}
