//! The clips that one copy of a model is playing, and the pose that they give it.

use super::ClipOptions;
use super::clips::{Blend, Clips, add_rotation};
use super::gaits::Gaits;
use super::layers::Overlay;
use super::root_motion::Root;
use crate::math::{Quat, Vec3, Vec4};
use crate::scene::{ModelCopy, Scene};
use crescent_assets::model::Property;
use std::rc::Rc;

/// Past this many clips fading out at once, the faintest is dropped.
const MOST_LAYERS: usize = 8;

pub(super) struct Player {
    pub copy: Rc<ModelCopy>,
    pub clips: Rc<Clips>,
    /// The clip last asked for. With none, the model is on its way to rest.
    pub current: Option<Layer>,
    pub has_played: bool,
    pub fading: Vec<Layer>,
    /// How far the current clip, or the rest pose, has faded in: from 0 to 1.
    pub faded_in: f32,
    fade_seconds: f32,
    /// Whether the nodes already hold a pose that will not change.
    pub settled: bool,
    /// `Players::clock` when its time last moved.
    pub advanced: u64,
    pub overlays: Vec<Overlay>,
    pub gaits: Gaits,
    // The code for each of these comes with its first use, so that the linker drops what a game leaves alone.
    pub overlay: Option<(Advance, Overlaying)>,
    pub mix_gaits: Option<Advance>,
    pub root: Option<Root>,
}

type Advance = fn(&mut Player, f32);
/// Adds the overlays to the first blend. The second is room to work in.
type Overlaying = fn(&Player, &mut Blend, &mut Blend);

#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub clip: usize,
    pub time: f32,
    pub speed: f32,
    pub looped: bool,
    pub finished: bool,
    /// Its time before and after its last move, and whether it reached its end on the way.
    pub span: [f32; 2],
    pub has_ended: bool,
    /// Whether it is a blend by speed.
    pub is_gait: bool,
    /// A second clip that plays in step with it, and that one's share.
    pub partner: (usize, f32),
    /// Of a fading layer: its weight when the fade began.
    weight: f32,
}

impl Player {
    pub fn new(copy: Rc<ModelCopy>) -> Self {
        Self {
            clips: Clips::of(&copy.model),
            copy,
            has_played: false,
            current: None,
            fading: Vec::new(),
            faded_in: 1.0,
            fade_seconds: 0.0,
            settled: true,
            advanced: 0,
            overlays: Vec::new(),
            gaits: Gaits::default(),
            overlay: None,
            mix_gaits: None,
            root: None,
        }
    }

    pub fn start(&mut self, clip: usize, options: ClipOptions) {
        self.fade_out(options.cross_fade);
        self.has_played = true;
        self.current = Some(Layer::new(clip, self.clips.clips[clip].seconds, options));
    }

    /// The current clip, and those that play over parts of the body.
    pub fn playing(&self) -> impl Iterator<Item = &Layer> {
        let counts = |overlay: &&Overlay| !overlay.is_leaving || overlay.layer.has_ended;
        self.current.iter().chain(self.overlays.iter().filter(counts).map(|overlay| &overlay.layer))
    }

    /// What makes up the whole body's pose.
    pub fn weighted(&self) -> impl Iterator<Item = (&Layer, f32)> {
        let fading = self.fading.iter().map(|layer| (layer, layer.weight * (1.0 - self.faded_in)));
        fading.chain(self.current.iter().map(|layer| (layer, self.faded_in)))
    }

    /// Starts to fade out all that plays, from the blend as it stands.
    pub fn fade_out(&mut self, seconds: f32) {
        for layer in &mut self.fading {
            layer.weight *= 1.0 - self.faded_in;
        }
        if let Some(layer) = self.current.take() {
            self.fading.push(Layer { weight: self.faded_in, ..layer });
        }
        if self.fading.len() > MOST_LAYERS {
            // Floats that are not negative sort as their bits do.
            let weight = |index: &usize| self.fading[*index].weight.to_bits();
            let faintest =
                self.fading.remove((0..self.fading.len()).min_by_key(weight).unwrap_or(0));
            // Weight that was lost would show as a twitch toward the rest pose.
            self.fading[0].weight += faintest.weight;
        }
        debug_assert!(self.fading.len() <= MOST_LAYERS);
        self.fade_seconds = seconds;
        self.settled = false;
        self.faded_in = if seconds > 0.0 { 0.0 } else { 1.0 };
    }

    /// Moves time on.
    pub fn advance(&mut self, dt: f32) {
        if self.faded_in < 1.0 {
            self.faded_in = (self.faded_in + dt / self.fade_seconds).min(1.0);
        }
        for advance in [self.mix_gaits, self.overlay.map(|(advance, _)| advance)].iter().flatten() {
            advance(self, dt);
        }
        for layer in self.fading.iter_mut().chain(&mut self.current) {
            layer.advance(dt, self.clips.clips[layer.clip].seconds);
        }
    }

    /// Poses the nodes that the clips move. Others are left for the game to move.
    pub fn pose(&mut self, scene: &mut Scene, [blend, spare]: &mut [Blend; 2], has_moved: bool) {
        let clips = &*self.clips;
        let model = &*self.copy.model;
        blend.clear(clips);
        for (layer, weight) in self.weighted() {
            let (partner, share) = layer.partner;
            // A layer that has just faded out still counts for a little, which puts what it alone moved back at rest.
            clips.sample(model, layer.clip, layer.time, (weight * (1.0 - share)).max(1e-20), blend);
            if partner != layer.clip {
                let phase = layer.time / clips.clips[layer.clip].seconds.max(1e-6);
                let time = phase * clips.clips[partner].seconds;
                clips.sample(model, partner, time, (weight * share).max(1e-20), blend);
            }
        }
        if let Some((_, overlay)) = self.overlay {
            overlay(self, blend, spare);
        }
        if let Some(root) = self.root {
            (root.extract)(self, scene, blend, has_moved);
        }
        let clips = &*self.clips;
        let model = &*self.copy.model;
        for (channel, &weight) in
            clips.channels.iter().zip(&blend.weights).filter(|(_, weight)| **weight > 0.0)
        {
            let value = &mut blend.pose[channel.place.clone()];
            let rest = &clips.rest[channel.place.clone()];
            // The rest pose makes up whatever weight the clips have not given.
            match channel.property {
                _ if weight > 0.999_999 => {}
                _ if weight < 1e-10 => value.copy_from_slice(rest),
                Property::Rotation => add_rotation(value, Vec4::from_slice(rest), 1.0 - weight),
                _ => {
                    for (value, rest) in value.iter_mut().zip(rest) {
                        *value += rest * (1.0 - weight);
                    }
                }
            }
            let node = self.copy.nodes[channel.node];
            match channel.property {
                Property::Position => scene.set_position(node, Vec3::from_slice(value)),
                Property::Scale => scene.set_scale(node, Vec3::from_slice(value)),
                Property::Rotation => {
                    scene.set_rotation(
                        node,
                        Quat::from_vec4(Vec4::from_slice(value).normalize_or(Vec4::W)),
                    );
                }
                Property::Weights => {
                    // A mesh's further primitives are the nodes right after its own.
                    let parts = model.stored.nodes[channel.node].parts as usize;
                    for &part in &self.copy.nodes[channel.node..=channel.node + parts] {
                        scene.set_morph_weights(part, value);
                    }
                }
            }
        }
        if self.faded_in == 1.0 {
            self.fading.clear();
            let is_still = |layer: Layer| layer.finished || layer.speed == 0.0;
            self.settled = self.overlays.is_empty() && self.current.is_none_or(is_still);
        }
    }
}

impl Layer {
    /// `seconds` is the clip's length.
    pub fn new(clip: usize, seconds: f32, options: ClipOptions) -> Self {
        let ClipOptions { speed, looped, start, .. } = options;
        let start = if looped && seconds > 0.0 { start % seconds } else { start };
        let start = start.max(0.0).min(seconds);
        let time = if speed < 0.0 { seconds - start } else { start };
        Self {
            clip,
            time,
            speed,
            looped,
            finished: false,
            span: [time; 2],
            has_ended: false,
            is_gait: false,
            partner: (clip, 0.0),
            weight: 1.0,
        }
    }

    pub fn advance(&mut self, dt: f32, seconds: f32) {
        let before = self.time;
        self.has_ended = self.move_on(dt, seconds);
        self.span = [before, self.time];
    }

    /// Whether its last move took in this time. Each is taken in once on each time round.
    pub fn has_passed(&self, mark: f32) -> bool {
        let sign = self.speed.signum();
        let is_after_start = mark * sign >= self.span[0] * sign;
        let is_before_end = mark * sign < self.span[1] * sign;
        match self.has_ended {
            true => is_after_start || (self.looped && is_before_end),
            false => is_after_start && is_before_end,
        }
    }

    /// True when it has just reached its end.
    fn move_on(&mut self, dt: f32, seconds: f32) -> bool {
        let by = dt * self.speed;
        if self.finished || by == 0.0 {
            return false;
        }
        self.time += by;
        // Adding sixtieths drifts, and a one-second clip should take sixty steps.
        const DRIFT: f32 = 1e-4;
        let left = if by > 0.0 { seconds - self.time } else { self.time };
        if left > DRIFT {
            return false;
        }
        if self.looped && seconds > 0.0 {
            let over = (if by > 0.0 { self.time - seconds } else { -self.time }).max(0.0) % seconds;
            self.time = if by > 0.0 { over } else { seconds - over };
            return true;
        }
        self.time = if by > 0.0 { seconds } else { 0.0 };
        self.finished = !self.looped;
        self.finished
    }
}
