use super::clips::{Blend, Clips};
use super::player::{Layer, Player};
use crate::assets::Asset;
use crate::collections::{Digest, Handle, Map};
use crate::error::{Error, Result};
use crate::scene::{ModelCopy, NodeId, Scene, bare_name};
use crescent_assets::nearest;
use std::rc::Rc;

options! {
    /// How a clip plays.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct ClipOptions {
        /// Whether it starts again at its end. Otherwise it holds its last pose.
        looped: bool = true,
        /// 1 as authored; below 0 it plays backwards, from its end.
        speed: f32 = 1.0,
        /// Seconds over which it takes over from what played before. A model's first clip shows at once.
        cross_fade: f32 = 0.15,
        /// Seconds into the clip at which it starts. Give each of a crowd its own.
        start: f32 = 0.0,
    }
}

/// A clip reached its end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipEnd {
    /// The root of the model.
    pub node: NodeId,
    /// The clip's name.
    pub clip: Rc<str>,
    /// Whether it loops, and so has started again.
    pub looped: bool,
}

#[derive(Default)]
pub(crate) struct Players {
    /// By root node.
    players: Map<NodeId, Player>,
    /// In order of root node.
    ends: Vec<ClipEnd>,
    /// Counts steps.
    pub(super) clock: u64,
    /// Room to work in.
    blends: [Blend; 2],
    pub(super) gaits: Vec<(usize, f32)>,
}

/// Plays models' clips. Get it with [`Context::animation`](crate::Context::animation).
///
/// Each call takes the node that [`Scene::spawn_model`] gave, or one above it, such as a character's.
pub struct Animation<'a> {
    pub(crate) players: &'a mut Players,
    pub(crate) scene: &'a mut Scene,
}

impl Animation<'_> {
    /// Loops a clip, fading from what played before. If it already loops, it just goes on.
    pub fn play(&mut self, model: NodeId, clip: &str) {
        if !self.current_named(model, clip).is_some_and(|layer| layer.looped && !layer.is_gait) {
            self.play_with(model, clip, ClipOptions::default());
        }
    }

    /// Plays a clip once from its start, even if it is already playing, and holds its last pose.
    pub fn play_once(&mut self, model: NodeId, clip: &str) {
        self.play_with(model, clip, ClipOptions::default().looped(false));
    }

    /// Starts a clip afresh, even if it is already playing.
    pub fn play_with(&mut self, model: NodeId, clip: &str, options: ClipOptions) {
        let is_finite = [options.speed, options.cross_fade, options.start]
            .iter()
            .all(|value| value.is_finite());
        let Some(index) = self.find_clip(model, clip).filter(|_| self.accepts(is_finite)) else {
            return;
        };
        let Some((root, copy)) = self.scene.model_near(model) else { return };
        let Players { players, blends, .. } = self.players;
        let player = players.entry(root).or_insert_with(|| Player::new(copy.clone()));
        // Nobody should see a model fade out of its T-pose.
        let options = if player.has_played { options } else { options.cross_fade(0.0) };
        player.start(index, options);
        // So that a game that has taken no step yet is drawn in the pose.
        if player.faded_in == 1.0 {
            player.pose(self.scene, blends, false);
        }
    }

    /// Gives a model the clips of another file that has bones of the same names, as Mixamo and KayKit
    /// ship them. Every copy of the model gets them, now and later, and asking again changes nothing.
    ///
    /// A file's only clip is named after the file (`Run` for `Run.glb`) if its own name is `mixamo.com`,
    /// missing or taken.
    pub fn add_clips(&mut self, model: NodeId, file: Asset) -> Result {
        let (_, copy) = self.scene.model_near(model).ok_or_else(|| {
            Error::new(
                "add_clips was given a node with no model; give the node that spawn_model returned",
            )
        })?;
        self.scene.lend_clips(&copy.model.clone(), file)?;
        for (root, player) in &mut self.players.players {
            if let Some(copy) = self.scene.model_copy(*root) {
                player.clips = Clips::of(&copy.model);
                player.copy = copy.clone();
            }
        }
        Ok(())
    }

    /// Fades back to the rest pose over this many seconds.
    pub fn stop(&mut self, model: NodeId, fade: f32) {
        if let Some(player) = self.player_mut(model).filter(|player| player.current.is_some()) {
            player.fade_out(fade);
        }
    }

    /// Changes the speed of the current clip: 1 as authored, 0 to hold it, below 0 for backwards.
    pub fn set_speed(&mut self, model: NodeId, speed: f32) {
        self.change(model, speed, |layer, _| {
            // A clip that has ended plays again if it is turned round.
            layer.finished &= layer.speed * speed > 0.0;
            layer.speed = speed;
        });
    }

    /// Jumps to this many seconds into the current clip.
    pub fn seek(&mut self, model: NodeId, seconds: f32) {
        self.change(model, seconds, |layer, length| {
            layer.time = seconds.max(0.0).min(length);
            layer.finished = false;
        });
    }

    /// The name of the clip last started, even if it has ended.
    pub fn current(&self, model: NodeId) -> Option<&str> {
        let player = self.player(model)?;
        Some(&player.clips.clips[player.current?.clip].name)
    }

    /// Whether this is the current clip or a layer's, and has not ended.
    pub fn is_playing(&self, model: NodeId, clip: &str) -> bool {
        self.check_name(model, clip);
        self.player(model).is_some_and(|player| named(player, clip).any(|layer| !layer.finished))
    }

    /// Whether this clip, as the current one or a layer's, went past this many seconds in the last
    /// step: the moment that a blow lands, or a foot does. A looping one does so each time round.
    pub fn passed(&self, model: NodeId, clip: &str, seconds: f32) -> bool {
        self.check_name(model, clip);
        let player = self.player(model).filter(|player| player.advanced == self.players.clock);
        player.is_some_and(|player| {
            let is_inside =
                |layer: &Layer| (0.0..=player.clips.clips[layer.clip].seconds).contains(&seconds);
            named(player, clip).any(|layer| is_inside(layer) && layer.has_passed(seconds))
        })
    }

    /// Seconds into the current clip.
    pub fn time(&self, model: NodeId) -> f32 {
        self.player(model).and_then(|player| player.current).map_or(0.0, |layer| layer.time)
    }

    /// Whether this clip reached its end on this model in the last step. A looping one does so each time round.
    pub fn ended(&self, model: NodeId, clip: &str) -> bool {
        self.check_name(model, clip);
        let Some((root, _)) = self.scene.model_near(model) else { return false };
        let ends = &self.players.ends;
        let own = &ends[ends.partition_point(|end| end.node < root)..];
        own.iter().take_while(|end| end.node == root).any(|end| *end.clip == *clip)
    }

    /// Every clip that reached its end in the last step.
    pub fn ends(&self) -> Vec<ClipEnd> {
        self.players.ends.clone()
    }

    /// The names of the model's clips.
    pub fn clips(&self, model: NodeId) -> impl Iterator<Item = &str> {
        let clips =
            self.scene.model_near(model).map_or(&[][..], |(_, copy)| &copy.model.stored.clips);
        clips.iter().map(|clip| clip.name.as_str())
    }

    /// A clip's length in seconds. `None` when the model has no such clip.
    pub fn duration(&self, model: NodeId, clip: &str) -> Option<f32> {
        let clips = &self.scene.model_near(model)?.1.model.stored.clips;
        clips.iter().find(|known| known.name == clip).map(|clip| clip.seconds)
    }

    /// The place of one of the model's clips. It warns if there is none.
    pub(super) fn find_clip(&self, model: NodeId, clip: &str) -> Option<usize> {
        let Some((_, copy)) = self.scene.model_near(model) else {
            if self.scene.contains(model) {
                self.scene.outbox.warn("a clip was played on a node with no model at or below it; give the node that spawn_model returned");
            }
            return None;
        };
        let index = Clips::of(&copy.model).find(clip);
        if index.is_none() {
            self.warn_of_name(copy, clip);
        }
        index
    }

    /// The place of one of the model's nodes. It warns if there is none.
    pub(super) fn find_bone(&self, model: NodeId, bone: &str) -> Option<usize> {
        let copy = self.scene.model_near(model)?.1;
        let names = || copy.model.stored.nodes.iter().map(|node| node.name.as_str());
        let index = names().position(|name| name == bone);
        let index = index.or_else(|| names().position(|name| bare_name(name) == bone));
        if index.is_none() {
            self.warn_of_missing(copy, "bone", bone, &mut names());
        }
        index
    }

    /// The model's player, which is made if need be, and poses it in the next step.
    pub(super) fn wake(&mut self, model: NodeId) -> Option<&mut Player> {
        let (root, copy) = self.scene.model_near(model)?;
        let player = self.players.players.entry(root).or_insert_with(|| Player::new(copy.clone()));
        player.settled = false;
        Some(player)
    }

    pub(super) fn player(&self, model: NodeId) -> Option<&Player> {
        self.players.players.get(&self.scene.model_near(model)?.0)
    }

    pub(super) fn player_mut(&mut self, model: NodeId) -> Option<&mut Player> {
        self.players.players.get_mut(&self.scene.model_near(model)?.0)
    }

    fn current_named(&self, model: NodeId, clip: &str) -> Option<Layer> {
        self.player(model)?.current.filter(|_| self.current(model) == Some(clip))
    }

    fn change(&mut self, model: NodeId, given: f32, change: impl FnOnce(&mut Layer, f32)) {
        if self.accepts(given.is_finite())
            && let Some(Player { current: Some(layer), clips, settled, .. }) =
                self.player_mut(model)
        {
            change(layer, clips.clips[layer.clip].seconds);
            *settled = false;
        }
    }

    pub(super) fn accepts(&self, finite: bool) -> bool {
        if !finite {
            self.scene.outbox.warn(
                "Animation was given NaN or infinity, and did nothing; look for a division by zero",
            );
        }
        finite
    }

    fn check_name(&self, model: NodeId, clip: &str) {
        if let Some((_, copy)) = self.scene.model_near(model)
            && self.duration(model, clip).is_none()
        {
            self.warn_of_name(copy, clip);
        }
    }

    fn warn_of_name(&self, copy: &ModelCopy, given: &str) {
        let mut names = copy.model.stored.clips.iter().map(|clip| clip.name.as_str());
        self.warn_of_missing(copy, "clip", given, &mut names);
    }

    #[cold]
    fn warn_of_missing(
        &self,
        copy: &ModelCopy,
        noun: &str,
        given: &str,
        names: &mut dyn Iterator<Item = &str>,
    ) {
        let advice = match nearest(given, names) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => "`crescent inspect` lists those that it has".into(),
        };
        let file = self.scene.assets.name(copy.model.asset);
        self.scene.outbox.warn(&format!("assets/{file} has no {noun} \"{given}\"; {advice}"));
    }
}

fn named<'a>(player: &'a Player, clip: &str) -> impl Iterator<Item = &'a Layer> {
    player.playing().filter(move |layer| *player.clips.clips[layer.clip].name == *clip)
}

impl Players {
    pub fn step(&mut self, scene: &mut Scene, dt: f32) {
        self.forget_ends();
        self.players.retain(|root, _| scene.contains(*root));
        for (root, player) in self.players.iter_mut().filter(|(_, player)| !player.settled) {
            player.advance(dt);
            player.advanced = self.clock;
            for layer in player.playing().filter(|layer| layer.has_ended) {
                let clip = player.clips.clips[layer.clip].name.clone();
                self.ends.push(ClipEnd { node: *root, clip, looped: layer.looped });
            }
            player.pose(scene, &mut self.blends, true);
        }
        debug_assert!(self.ends.is_sorted_by_key(|end| end.node), "`ended` searches by node");
    }

    /// The game's step goes on in a pause, and must not see one end again and again.
    pub fn forget_ends(&mut self) {
        self.clock += 1;
        self.ends.clear();
    }

    pub fn digest(&self, digest: &mut Digest) {
        for (root, player) in &self.players {
            digest.word(root.bits());
            for layer in player.fading.iter().chain(player.playing()) {
                digest.word(layer.clip as u64);
                digest.floats(&[layer.time, layer.speed, player.faded_in]);
            }
        }
    }
}
