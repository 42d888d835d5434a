//! The ground that a clip covers, taken out of its bones and given to the game.

use super::Animation;
use super::clips::Blend;
use super::player::{Layer, Player};
use crate::math::Vec3;
use crate::scene::{NodeId, Scene};
use crescent_assets::model::Property;

/// What becomes of the ground that a model's clips cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RootMotion {
    /// The bones walk away from their node, and jump back when the clip starts again.
    #[default]
    Off,
    /// The model stays on its node, and [`Animation::root_motion`] tells how far it would have gone.
    InPlace,
    /// As `InPlace`, and the node moves by that much.
    Moves,
}

#[derive(Clone, Copy)]
pub(super) struct Root {
    bone: usize,
    /// The node to move.
    carrier: Option<NodeId>,
    /// In the last step, in the world.
    travel: Vec3,
    pub extract: fn(&mut Player, &mut Scene, &mut Blend, bool),
}

impl Animation<'_> {
    /// Says what becomes of the level travel of the bone that carries the body, such as `"Hips"` or
    /// `"root"`. Its rise, fall and turning stay in the pose.
    pub fn set_root_motion(&mut self, model: NodeId, bone: &str, motion: RootMotion) {
        if let Some(bone) = self.find_bone(model, bone)
            && let Some(player) = self.wake(model)
        {
            let carrier = (motion == RootMotion::Moves).then_some(model);
            let travel = player.root.map_or(Vec3::ZERO, |root| root.travel);
            player.root =
                (motion != RootMotion::Off).then_some(Root { bone, carrier, travel, extract });
        }
    }

    /// Metres, in the world, that the model's clips covered in the last step. See [`Animation::set_root_motion`].
    pub fn root_motion(&self, model: NodeId) -> Vec3 {
        let player = self.player(model).filter(|player| player.advanced == self.players.clock);
        player.and_then(|player| player.root).map_or(Vec3::ZERO, |root| root.travel)
    }
}

/// Holds the bone over its place at rest. When time `has_moved`, it also measures the travel.
fn extract(player: &mut Player, scene: &mut Scene, blend: &mut Blend, has_moved: bool) {
    let Some(mut root) = player.root else { return };
    let clips = &player.clips;
    let is_place = |channel: &super::clips::Channel| {
        (channel.node, channel.property) == (root.bone, Property::Position)
    };
    let Some(channel) = clips.channels.iter().position(is_place) else { return };
    let Some(parent) = scene.parent(player.copy.nodes[root.bone]) else { return };
    // A rig may lie on its back in centimetres, under a node that stands it up.
    let to_world = scene.world_matrix(parent);
    let mut top = player.copy.nodes[0];
    top = scene.parent(top).unwrap_or(top);
    let up = scene.world_matrix(top).transform_vector3(Vec3::Y);
    let up = to_world.inverse().transform_vector3(up).normalize_or(Vec3::Y);

    let place = clips.channels[channel].place.clone();
    let rest = Vec3::from_slice(&clips.rest[place.clone()]) * blend.weights[channel];
    let sum = &mut blend.pose[place];
    // Only the rise and fall stay in the pose.
    let rise = up.dot(Vec3::from_slice(sum) - rest);
    (rest + up * rise).write_to_slice(sum);
    if !has_moved {
        return;
    }

    let travel_of = |layer: &Layer, clip: usize| {
        let seconds = clips.clips[clip].seconds;
        let stretch = seconds / clips.clips[layer.clip].seconds.max(1e-6);
        let at = |time: f32| clips.position(&player.copy.model, clip, channel, time);
        // A loop that has started again jumped back by the whole clip's travel.
        let laps = if layer.has_ended && layer.looped { layer.speed.signum() } else { 0.0 };
        at(layer.span[1] * stretch) - at(layer.span[0] * stretch) + (at(seconds) - at(0.0)) * laps
    };
    let mut travel = Vec3::ZERO;
    for (layer, weight) in player.weighted() {
        let (partner, share) = layer.partner;
        travel += travel_of(layer, layer.clip) * weight * (1.0 - share);
        if share > 0.0 {
            travel += travel_of(layer, partner) * weight * share;
        }
    }
    root.travel = to_world.transform_vector3(travel - up * up.dot(travel));
    player.root = Some(root);
    if let Some(carrier) = root.carrier {
        let space = scene.parent(carrier).map(|parent| scene.world_matrix(parent).inverse());
        let by = space.map_or(root.travel, |space| space.transform_vector3(root.travel));
        scene.set_position(carrier, scene.position(carrier) + by);
    }
}
