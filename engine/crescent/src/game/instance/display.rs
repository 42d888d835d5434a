//! An instance on a display: the steps that time has earned, and the frames between them.

use super::Instance;
use crate::game::RenderReport;
use crate::host::Event;
use crate::render::{Gpu, RenderStats, Renderer, Subject, Target};

impl Instance {
    /// Takes the steps that are due at `now` milliseconds and calls `draw`. True when there is a new
    /// frame to `render`.
    #[cfg(not(all(web, records)))]
    pub fn frame(&mut self, now: f64) -> bool {
        let due = self.advance(now);
        self.draw_due(due)
    }

    /// The second half of `frame`, given what `advance` returned.
    pub fn draw_due(&mut self, due: Option<f32>) -> bool {
        if let Some(dt) = due {
            self.draw(dt, self.pacing.blend());
        }
        due.is_some() && self.session.is_some()
    }

    /// The first half of `frame`: the steps. Gives the seconds since the last frame when one is to be drawn.
    pub fn advance(&mut self, now: f64) -> Option<f32> {
        self.try_start();
        self.session.as_ref()?;
        if !self.takes_steps() {
            return self.pacing.idle_redraw(now).then_some(0.0);
        }
        let (steps, dt) = self.pacing.advance(now);
        for _ in 0..steps {
            self.step();
        }
        Some(dt)
    }

    /// One step with the input that has gathered, unless the game is inactive or waits for an ad.
    pub fn step(&mut self) {
        if self.takes_steps() {
            let view = &mut self.view;
            for hook in view.hooks.before_step.in_order() {
                hook(view);
            }
            self.assets.announce_groups(&mut view.signals);
            let mut signals = std::mem::take(&mut view.signals);
            if let Some(cx) = self.world() {
                cx.hooks.before_step.in_order().for_each(|hook| hook(cx, &mut signals));
            }
            self.step_with(&signals);
            signals.clear();
            // A world that has come back after another may have news waiting.
            signals.append(&mut self.view.signals);
            self.view.signals = signals;
            if self.awaits_ad() {
                self.event(Event::FocusLost);
                self.pacing.rest();
            }
        }
    }

    /// Renders what `draw` last declared. A new device or format needs no notice.
    pub fn render(&mut self, gpu: &Gpu, target: &Target) -> RenderStats {
        let Some(session) = &mut self.session else { return RenderStats::default() };
        let cx = &mut session.cx;
        self.renderer.take_if(|renderer| !renderer.suits(gpu, target));
        self.view.passes.append(&mut cx.passes);
        let subject = Subject {
            kinds: &self.view.passes,
            screen: self.view.screen,
            time: self.time,
            viewpoint: &self.viewpoint,
            reduced_motion: self.view.reduced_motion,
            world: &cx.pieces,
            view: &mut self.view.pieces,
            assets: &self.assets,
            outbox: &self.outbox,
        };
        let renderer = self.renderer.get_or_insert_with(|| Renderer::new(gpu, target.format));
        let stats = renderer.render(target, subject);
        let RenderStats { draws, triangles, .. } = stats;
        session.rendered(RenderReport { draws, triangles, seconds: self.time.dt });
        stats
    }
}
