//! One frame of the scene, from the changes that the steps made to the picture on the screen.

use super::backdrop::Backdrop;
use super::content::Content;
use super::draws::{Draw, Draws, Sources};
use super::frustum::Frustum;
use super::globals::{Globals, View};
use super::guest::{GuestPipeline, Guests, Phase, SharedBuffers, Stage};
use super::materials::Supplies;
use super::painter::Painter;
use super::pipelines::{PassFormat, Pipelines};
use super::post::{BRIGHT, BRIGHT_WHITE, Finish, Post};
use super::quality::{Governor, Quality};
use super::shadows::Cascades;
use super::targets::{Targets, begin_depth_pass};
use super::uniforms::{Lens, Shot, Uniforms};
use crate::collections::Pieces;
use crate::math::{Color, UVec2, Vec3};
use crate::render::clock::shader_time;
use crate::render::resources;
use crate::render::{Gpu, Layer, Pass, PassKind, RenderFrame, RenderStats};
use crate::scene::{Graphics, PostEffects, Reading, Scene, ToneMapping};

pub(crate) const SCENE_PASS: PassKind =
    PassKind { layer: Layer::Scene, create: |gpu, format| Box::new(ScenePass::new(gpu, format)) };

pub(super) struct ScenePass {
    pub globals: Globals,
    pub content: Content,
    pub pipelines: Pipelines,
    pub draws: Draws,
    backdrop: Option<Box<dyn Backdrop>>,
    sky: Option<wgpu::RenderPipeline>,
    targets: Option<Targets>,
    finish: Option<Box<dyn Finish>>,
    governor: Governor,
    quality: Quality,
    /// What the draws and the shadow maps were last made for.
    last: Option<(Lens, Cascades)>,
    last_graphics: Option<Graphics>,
    /// Whether there may be pipelines to compile ahead of need.
    cold: bool,
}

/// What a frame's preparation found.
pub(super) struct Prepared {
    lens: Lens,
    /// Whether there may be new pipelines.
    pub is_replanned: bool,
    /// What the style's outlines and occlusion read, if it has any.
    ink: Option<Reading>,
    /// The shadow maps to draw again.
    stale_cascades: usize,
    background: Option<Color>,
}

impl Prepared {
    pub fn clear_color(&self) -> wgpu::Color {
        let Color { r, g, b, .. } = self.background.unwrap_or(Color::BLACK);
        wgpu::Color { r: r.max(0.0).into(), g: g.max(0.0).into(), b: b.max(0.0).into(), a: 1.0 }
    }
}

impl ScenePass {
    fn new(gpu: &Gpu, color: wgpu::TextureFormat) -> Self {
        let (globals, content) = (Globals::new(gpu), Content::new(gpu));
        let format = PassFormat { color, samples: 4, shading: None };
        Self {
            pipelines: Pipelines::new(gpu, format, &globals.layout, &content.materials.layout),
            draws: Draws::new(gpu),
            backdrop: None,
            sky: None,
            targets: None,
            finish: None,
            governor: Governor::default(),
            quality: Quality::FULL,
            last: None,
            last_graphics: None,
            cold: false,
            globals,
            content,
        }
    }

    /// Fits the pipelines and the targets to this frame, and gives the picture's size.
    fn fit(&mut self, frame: &RenderFrame, graphics: Graphics, has_post: bool) -> UVec2 {
        let format = PassFormat {
            color: if has_post { BRIGHT } else { frame.target.format },
            samples: if graphics.antialias { 4 } else { 1 },
            shading: frame.world.get::<Scene>().and_then(|scene| Some(scene.styling?.shading)),
        };
        if self.pipelines.fit(format) {
            self.sky = None;
            self.last_graphics = None;
            self.cold = false;
        }
        let full = frame.target.size.as_vec2();
        let mut scale = (graphics.max_pixel_ratio * frame.screen.size.x / full.x).min(1.0);
        // Rounding alone must not cost a copy.
        scale = if scale > 0.97 { 1.0 } else { scale };
        self.quality = match graphics.adaptive_resolution {
            true => self.governor.advance(frame.time.dt, self.governor.is_gpu_busy(frame.gpu)),
            false => Quality::FULL,
        };
        let size = (full * scale * self.quality.scale).round().as_uvec2().max(UVec2::ONE);
        let key = (size, format, has_post || size != frame.target.size);
        if self.targets.as_ref().is_none_or(|targets| targets.key != key) {
            self.targets = Some(Targets::new(frame.gpu, key));
        }
        size
    }

    /// Brings the GPU's copy of the scene up to date. A frame in which nothing has changed does next to nothing.
    fn prepare(
        &mut self,
        frame: &mut RenderFrame,
        size: UVec2,
        has_post: bool,
    ) -> Option<Prepared> {
        let Self { content, pipelines, .. } = self;
        let (gpu, blend, scene) = (frame.gpu, frame.time.blend, frame.world.get::<Scene>()?);
        frame.viewpoint.resolution.set(size.x as f32 / frame.target.size.x as f32);
        let moved = content.instances.follow(scene, blend, frame.reduced_motion);
        let graphics = scene.shown_graphics();
        let lens = Lens::new(frame.viewpoint.camera(scene, blend), frame.screen.aspect());
        let turned = self.last.is_none_or(|(last, _)| {
            last.camera.transform.rotation != lens.camera.transform.rotation
        });

        // The first frame goes out before anything that it does not need is compiled.
        if std::mem::take(&mut self.cold) {
            content.warm(gpu, scene, pipelines);
            if graphics.adaptive_resolution && !has_post {
                content.materials.textures.copier.pipeline(gpu, "stretch", frame.target.format);
            }
        }
        let buffers = frame.shared.get::<SharedBuffers>();
        let supplies = &mut Supplies { gpu, encoder: frame.encoder, scene, buffers };
        let casts = |graphics: Graphics| graphics.shadows.is_some();
        let is_edited = content.materials.update(supplies) | content.meshes.update(gpu, scene);
        content.merge(gpu, scene, is_edited);
        let replanned = is_edited
            | (self.last_graphics.replace(graphics).map(casts) != Some(casts(graphics)))
            | std::mem::take(&mut content.instances.batches.grown);
        self.cold = replanned;
        if replanned {
            content.plan(gpu, scene, pipelines);
        }
        let faced =
            (moved || turned) && content.instances.face(scene, lens.camera.transform.rotation);
        let changed = moved || replanned || faced;
        if changed {
            content.measure(scene);
            if content.instances.upload(gpu) {
                self.globals.unbind();
            }
        }
        content.sketch(supplies, pipelines, &lens.camera, blend);

        let sun = scene.sky.sun;
        let cascades = graphics.shadows.filter(|_| sun.intensity > 0.0).map_or_else(
            Cascades::default,
            |mut shadows| {
                shadows.size = shadows.size.min(gpu.abilities.longest_side);
                Cascades::fit(shadows, &lens, sun.direction.normalize_or(Vec3::Y), &content.extent)
            },
        );
        let last = self.last.replace((lens, cascades));
        if changed || last != self.last {
            let camera = (&Frustum::new(lens.clip_from_world), lens.camera.transform.forward());
            let mut frustums =
                (0..cascades.count).map(|cascade| Frustum::new(cascades.clip_from_world(cascade)));
            let (batches, materials) = (&content.instances.batches, &content.materials);
            self.draws.gather(
                Sources { gpu, batches, materials, pipelines },
                camera,
                &mut frustums,
            );
        }
        let white = if has_post { BRIGHT_WHITE } else { 1.0 };
        let shot = Shot {
            lens: &lens,
            cascades: &cascades,
            size,
            pixel_ratio: size.x as f32 / frame.screen.size.x,
            time: shader_time(frame.time.world),
            lamps: self.globals.light(gpu, scene, &lens, &content.instances),
            white,
            soft_cascades: self.quality.soft_cascades,
            tone_mapping: if has_post { ToneMapping::Off } else { graphics.tone_mapping },
        };
        self.globals.update(gpu, scene, &content.instances, &cascades, Uniforms::new(scene, &shot));
        let stale =
            changed || self.draws.shadows_are_live || last.is_none_or(|(_, last)| last != cascades);
        Some(Prepared {
            lens,
            is_replanned: replanned,
            ink: scene.inking().map(|styling| styling.reading),
            stale_cascades: if stale { cascades.count } else { 0 },
            background: scene
                .sky
                .background
                .map(|it| Color::rgb(it.r * white, it.g * white, it.b * white)),
        })
    }

    pub fn paint(&self, pass: &mut wgpu::RenderPass, draws: &[Draw], stats: &mut RenderStats) {
        Painter::new(pass, &self.pipelines, &self.draws, stats).draw_all(draws, &self.content);
    }

    pub fn draw_sky(
        &self,
        pass: &mut wgpu::RenderPass,
        prepared: &Prepared,
        stats: &mut RenderStats,
    ) {
        if let Some(sky) = self.sky.as_ref().filter(|_| prepared.background.is_none()) {
            pass.set_pipeline(sky);
            pass.draw(0..3, 0..1);
            stats.draws += 1;
        }
    }

    fn draw_shadows(&self, frame: &mut RenderFrame, prepared: &Prepared) {
        for (cascade, map) in
            self.globals.shadow_layers[..prepared.stale_cascades].iter().enumerate()
        {
            let pass = &mut begin_depth_pass(frame.encoder, map, 1.0);
            self.globals.bind(pass, View::Cascade(cascade));
            self.paint(pass, &self.draws.shadows[cascade], &mut frame.stats);
        }
    }

    /// The most that this frame's shaders read of the scene: `known`, and those of the nodes in view.
    fn reading(&self, mut known: Option<Reading>) -> Option<Reading> {
        for draw in self.draws.opaque.iter().chain(&self.draws.transparent) {
            if known.is_none_or(|known| !known.color) {
                known = self.pipelines.list[draw.pipeline].0.reading().or(known);
            }
        }
        known
    }

    fn draw(&self, frame: &mut RenderFrame, prepared: &Prepared, targets: &Targets) {
        let stats = &mut frame.stats;
        let pass = &mut targets.begin(frame.encoder, &frame.target.view, prepared.clear_color());
        self.globals.bind(pass, View::Camera);
        self.paint(pass, &self.draws.opaque, stats);
        draw_guests(frame.shared, pass, Phase::Opaque, stats);
        self.draw_sky(pass, prepared, stats);
        if let Some(backdrop) = self.backdrop.as_ref().filter(|_| prepared.ink.is_some()) {
            backdrop.draw_ink(pass);
            stats.draws += 1;
        }
        self.paint(pass, &self.draws.transparent, stats);
        Painter::new(pass, &self.pipelines, &self.draws, stats).draw_sketches(&self.content);
        draw_guests(frame.shared, pass, Phase::Transparent, stats);
    }
}

impl Pass for ScenePass {
    fn render(&mut self, frame: &mut RenderFrame) {
        let Some(graphics) = frame.world.get::<Scene>().map(Scene::shown_graphics) else { return };
        let gpu = frame.gpu;
        let post = frame.world.get::<PostEffects>().zip(frame.world.get::<Post>());
        let size = self.fit(frame, graphics, post.is_some());
        let Some(prepared) = self.prepare(frame, size, post.is_some()) else { return };

        let Lens { camera, clip_from_world, .. } = prepared.lens;
        let stage = Stage {
            camera,
            clip_from_world,
            format: self.pipelines.format,
            layout: &self.globals.layout,
        };
        if self.sky.is_none() && prepared.background.is_none() {
            let source = crescent_macros::shader_text!("render/scene/sky.wgsl");
            let sky = GuestPipeline {
                source,
                layout: None,
                buffers: &[],
                blend: false,
                double_sided: true,
            };
            self.sky = Some(stage.pipeline(gpu, &sky));
        }
        for index in 0.. {
            let guest =
                frame.shared.get::<Guests>().and_then(|guests| guests.0.get(index).copied());
            let Some(guest) = guest else { break };
            (guest.prepare)(frame, &stage);
        }

        self.draw_shadows(frame, &prepared);
        let post_reading = post.and_then(|(effects, _)| effects.shader?.reading);
        if let Some(reading) = self.reading(prepared.ink.or(post_reading)) {
            let create = || *(reading.create)().downcast().expect("it makes a backdrop");
            let mut backdrop: Box<dyn Backdrop> = self.backdrop.take().unwrap_or_else(create);
            backdrop.draw(self, frame, &prepared, size, reading.color);
            self.backdrop = Some(backdrop);
        }
        let Some(mut targets) = self.targets.take() else { return };
        self.draw(frame, &prepared, &targets);
        frame.covered = true;
        match (&targets.picture, post) {
            (Some(picture), Some((effects, post))) => {
                let finish =
                    self.finish.get_or_insert_with(|| (post.create)(gpu, frame.target.format));
                let depth = (self.globals.seen[0].as_ref(), prepared.lens.depth_terms());
                finish.finish(frame, picture, depth, effects, graphics.tone_mapping);
            }
            (Some(picture), None) => {
                let copier = &mut self.content.materials.textures.copier;
                let source = targets.source.get_or_insert_with(|| copier.source(gpu, picture));
                let stretch = copier.pipeline(gpu, "stretch", frame.target.format);
                resources::cover(frame.encoder, &frame.target.view, false, stretch, source);
                frame.stats.draws += 1;
            }
            (None, _) => {}
        }
        self.targets = Some(targets);
    }

    fn submitted(&mut self, gpu: &Gpu) {
        self.governor.watch(gpu);
    }

    fn forget_world(&mut self, gpu: &Gpu, _shared: &mut Pieces) -> bool {
        let old = std::mem::replace(self, Self::new(gpu, self.pipelines.format.color));
        self.pipelines = old.pipelines;
        self.sky = old.sky;
        self.targets = old.targets;
        self.finish = old.finish;
        self.governor = old.governor;
        self.backdrop = old.backdrop;
        true
    }
}

fn draw_guests(
    shared: &Pieces,
    pass: &mut wgpu::RenderPass,
    phase: Phase,
    stats: &mut RenderStats,
) {
    for guest in shared.get::<Guests>().map_or(&[][..], |guests| &guests.0) {
        let drawn = (guest.draw)(shared, pass, phase);
        stats.draws += drawn.draws;
        stats.triangles += drawn.triangles;
    }
}
