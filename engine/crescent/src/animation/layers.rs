//! Clips that play over part of a body, whatever the rest of it does.

use super::clips::{Blend, add_rotation};
use super::player::{Layer, Player};
use super::{Animation, ClipOptions};
use crate::math::{Vec4, move_towards};
use crate::scene::NodeId;
use crescent_assets::model::Property;

/// Past this many on one model, the oldest is dropped.
const MOST_OVERLAYS: usize = 8;

options! {
    /// How a clip plays over part of a body.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct LayerOptions {
        /// Whether it repeats until it is stopped. Otherwise it gives the bones back when it ends.
        looped: bool = false,
        /// 1 as authored; below 0 it plays backwards, from its end.
        speed: f32 = 1.0,
        /// How much of the bones' pose is its own, from 0 to 1.
        weight: f32 = 1.0,
        /// Seconds in which it takes the bones over, and in which it gives them back.
        fade: f32 = 0.12,
    }
}

pub(super) struct Overlay {
    pub layer: Layer,
    /// The topmost of its nodes.
    bone: usize,
    /// For each of the model's nodes, whether it is the bone or below it.
    mask: Vec<bool>,
    weight: f32,
    fade: f32,
    /// How far it has faded in, from 0 to 1.
    presence: f32,
    pub is_leaving: bool,
}

impl Animation<'_> {
    /// Plays a clip once on a bone and all below it, while the rest of the body goes on with its
    /// own: a sword's swing from `"spine"` up, over a run.
    pub fn play_layer(&mut self, model: NodeId, clip: &str, bone: &str) {
        self.play_layer_with(model, clip, bone, LayerOptions::default());
    }

    /// Plays a layer as the options say, in place of the one on that bone and over those on others.
    /// If it is asked to loop and already does, only its speed and weight change.
    pub fn play_layer_with(
        &mut self,
        model: NodeId,
        clip: &str,
        bone: &str,
        options: LayerOptions,
    ) {
        let LayerOptions { looped, speed, weight, fade } = options;
        let Some((clip, bone)) = self.find_clip(model, clip).zip(self.find_bone(model, bone))
        else {
            return;
        };
        let is_finite = self.accepts((speed + weight + fade).is_finite());
        let Some(player) = self.wake(model).filter(|_| is_finite) else { return };
        player.overlay = Some((advance, overlay));
        let weight = weight.clamp(0.0, 1.0);
        for known in player.overlays.iter_mut().filter(|it| it.bone == bone && !it.is_leaving) {
            if looped && known.layer.looped && known.layer.clip == clip {
                known.layer.speed = speed;
                known.weight = weight;
                return;
            }
            known.is_leaving = true;
            known.fade = fade;
        }
        // A model's nodes come after their parents, so one pass finds all below the bone.
        let mut mask = Vec::new();
        for (index, node) in player.copy.model.stored.nodes.iter().enumerate() {
            mask.push(index == bone || node.parent.is_some_and(|parent| mask[parent as usize]));
        }
        if player.overlays.len() == MOST_OVERLAYS {
            let oldest = player.overlays.iter().position(|known| known.is_leaving);
            player.overlays.remove(oldest.unwrap_or(0));
        }
        let options = ClipOptions::default().looped(looped).speed(speed);
        let layer = Layer::new(clip, player.clips.clips[clip].seconds, options);
        player.overlays.push(Overlay {
            layer,
            bone,
            mask,
            weight,
            fade,
            presence: 0.0,
            is_leaving: false,
        });
        debug_assert!(player.overlays.len() <= MOST_OVERLAYS);
    }

    /// Fades out the layer that plays on this bone.
    pub fn stop_layer(&mut self, model: NodeId, bone: &str) {
        if let Some((bone, player)) = self.find_bone(model, bone).zip(self.player_mut(model)) {
            for overlay in player.overlays.iter_mut().filter(|overlay| overlay.bone == bone) {
                overlay.is_leaving = true;
            }
        }
    }
}

fn advance(player: &mut Player, dt: f32) {
    // One that has faded out was posed once more, which put its bones back.
    player.overlays.retain(|overlay| !overlay.is_leaving || overlay.presence > 0.0);
    for overlay in &mut player.overlays {
        let by = if overlay.fade > 0.0 { dt / overlay.fade } else { 1.0 };
        overlay.presence = move_towards(overlay.presence, f32::from(!overlay.is_leaving), by);
        overlay.layer.advance(dt, player.clips.clips[overlay.layer.clip].seconds);
        // One that has been replaced or stopped ends in silence.
        overlay.layer.has_ended &= !overlay.is_leaving;
        overlay.is_leaving |= overlay.layer.finished;
    }
}

fn overlay(player: &Player, blend: &mut Blend, own: &mut Blend) {
    let clips = &player.clips;
    for Overlay { layer, mask, weight, presence, .. } in &player.overlays {
        own.clear(clips);
        clips.sample(&player.copy.model, layer.clip, layer.time, 1.0, own);
        // Never quite 0, so that its bones are still posed, and go back to rest.
        let share = (weight * presence).max(1e-20);
        for (index, channel) in clips.channels.iter().enumerate() {
            if !mask[channel.node] || own.weights[index] == 0.0 {
                continue;
            }
            let sum = &mut blend.pose[channel.place.clone()];
            let value = &own.pose[channel.place.clone()];
            blend.weights[index] = blend.weights[index] * (1.0 - share) + share;
            for sum in sum.iter_mut() {
                *sum *= 1.0 - share;
            }
            if channel.property == Property::Rotation {
                add_rotation(sum, Vec4::from_slice(value), share);
            } else {
                for (sum, value) in sum.iter_mut().zip(value) {
                    *sum += value * share;
                }
            }
        }
    }
}
