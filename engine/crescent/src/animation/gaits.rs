//! Standing, walking and running, blended by speed.

use super::player::Player;
use super::{Animation, ClipOptions};
use crate::math::{damping, lerp};
use crate::scene::NodeId;

/// Seconds in which the blend makes half of a change of speed.
const LAG: f32 = 0.04;

/// The most times as fast as it was made that the last clip plays.
const MOST_HURRY: f32 = 2.5;

#[derive(Default)]
pub(super) struct Gaits {
    /// Each clip and its speed, slowest first.
    clips: Vec<(usize, f32)>,
    /// The speed that is shown, which trails the one that the game has asked for.
    speed: f32,
    wanted: f32,
}

impl Animation<'_> {
    /// Loops the mix of clips that suits a speed. Give each clip with the speed that it was made for,
    /// slowest first, and call this in every step. The two on either side of `speed` play in step with
    /// each other, and past the last one it plays faster.
    pub fn blend(&mut self, model: NodeId, clips: &[(&str, f32)], speed: f32) {
        let rises = clips.windows(2).all(|pair| pair[0].1 < pair[1].1);
        if clips.is_empty() || !rises {
            return self.scene.outbox.warn(
                "Animation::blend did nothing; give it clips with speeds that rise, such as [(\"Idle\", 0.0), (\"Run\", 5.0)]",
            );
        }
        if !self.accepts(clips.iter().fold(speed, |sum, (_, speed)| sum + speed).is_finite()) {
            return;
        }
        // This runs in every step, so the list's room is kept.
        let mut found = std::mem::take(&mut self.players.gaits);
        found.clear();
        found.extend(
            clips.iter().filter_map(|(name, at)| Some((self.find_clip(model, name)?, *at))),
        );
        let is_new = |player: &Player| {
            player.gaits.clips != found || player.current.is_none_or(|layer| !layer.is_gait)
        };
        let starts = found.len() == clips.len() && self.player(model).is_none_or(is_new);
        if starts {
            self.play_with(model, clips[0].0, ClipOptions::default());
        }
        if let Some(player) = self.player_mut(model) {
            if let Some(layer) = player.current.as_mut().filter(|_| starts) {
                layer.is_gait = true;
                player.gaits = Gaits { clips: found.clone(), speed, wanted: speed };
                player.mix_gaits = Some(mix);
            }
            player.gaits.wanted = speed;
            player.settled = false;
        }
        self.players.gaits = found;
    }
}

/// Makes the nearer clip the current one, and the other its partner.
fn mix(player: &mut Player, dt: f32) {
    let Some(layer) = player.current.as_mut().filter(|layer| layer.is_gait) else { return };
    let Gaits { clips, speed, wanted } = &mut player.gaits;
    debug_assert!(!clips.is_empty(), "`blend` refuses an empty list");
    *speed = lerp(*speed, *wanted, damping(LAG, dt));
    let above = clips.partition_point(|(_, at)| at < speed).min(clips.len() - 1);
    let (slow, from) = clips[above.saturating_sub(1)];
    let (fast, to) = clips[above];
    let share = if to > from { ((*speed - from) / (to - from)).clamp(0.0, 1.0) } else { 0.0 };
    let hurry = if to > 0.0 { (*speed / to).clamp(1.0, MOST_HURRY) } else { 1.0 };

    let seconds = |clip: usize| player.clips.clips[clip].seconds.max(1e-3);
    let (clip, partner) =
        if share < 0.5 { (slow, (fast, share)) } else { (fast, (slow, 1.0 - share)) };
    if clip != layer.clip {
        // The same share of the stride, so that the feet do not skip.
        layer.time *= seconds(clip) / seconds(layer.clip);
    }
    // A clip that is only a pose has no pace of its own.
    let pace = |clip: usize, other: usize| seconds(if seconds(clip) < 0.1 { other } else { clip });
    layer.speed = hurry * seconds(clip) / lerp(pace(slow, fast), pace(fast, slow), share);
    layer.clip = clip;
    layer.partner = partner;
}
