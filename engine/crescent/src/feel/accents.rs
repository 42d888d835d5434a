//! Flashes and squashes, which lie over a node for a moment and leave it as it was.

use super::{Feel, Spring};
use crate::math::{Color, Vec3, vec3};
use crate::scene::{NodeId, Scene};

const FLASH_SECONDS: f32 = 0.2;

pub(super) struct Accent {
    node: NodeId,
    flash: Color,
    /// From 1 down to 0, and `None` once the node has been given that 0.
    flash_left: Option<f32>,
    /// The node's height, as a share of its own.
    height: Spring<f32>,
    /// The node's own scale, and the squashed one that it was given.
    scales: Option<(Vec3, Vec3)>,
}

impl Feel {
    /// Covers a node and all below it with a colour that fades in a fifth of a second. Alpha is its
    /// strength. It is softer for a player who has asked for less motion.
    pub fn flash(&mut self, node: NodeId, color: Color) {
        if self.accepts("flash", &[color.r, color.g, color.b, color.a]) {
            let accent = self.accent(node);
            accent.flash = color;
            accent.flash_left = Some(1.0);
        }
    }

    /// Flattens a node by this share of its height, keeping its volume, and lets it spring back: 0.3
    /// for a landing. A negative amount stretches it, as for a jump. Its body, if it has one, keeps its shape.
    pub fn squash(&mut self, node: NodeId, amount: f32) {
        if self.accepts("squash", &[amount]) {
            let height = &mut self.accent(node).height;
            height.value = 1.0 - amount.clamp(-1.0, 0.9);
            height.velocity = 0.0;
        }
    }

    fn accent(&mut self, node: NodeId) -> &mut Accent {
        self.wake_nodes();
        if self.accents.get(node).is_none() {
            let height = Spring::new(1.0).frequency(4.0).bounce(0.62);
            let flash = Color::TRANSPARENT;
            self.accents.push(node, Accent { node, flash, flash_left: None, height, scales: None });
        }
        self.accents.get_mut(node).expect("it was just added")
    }

    /// Gives squashed nodes their own scales back, unless the game has set new ones.
    pub(super) fn lift_accents(&mut self, scene: &mut Scene) {
        for accent in self.accents.iter_mut() {
            if let Some((own, _)) =
                accent.scales.take().filter(|(_, given)| *given == scene.scale(accent.node))
            {
                scene.set_scale(accent.node, own);
            }
        }
    }

    pub(super) fn show_accents(&mut self, scene: &mut Scene, dt: f32) {
        self.accents.retain(|accent| {
            if let Some(left) = accent.flash_left.map(|left| (left - dt / FLASH_SECONDS).max(0.0)) {
                scene.set_considerate_flash(
                    accent.node,
                    accent.flash.with_alpha(accent.flash.a * left),
                );
                accent.flash_left = Some(left).filter(|left| *left > 0.0);
            }
            accent.height.advance(dt);
            let Spring { value: height, velocity, .. } = accent.height;
            if (height - 1.0).abs() > 1e-3 || velocity.abs() > 0.02 {
                let (own, width) = (scene.scale(accent.node), 1.0 / height.sqrt());
                let given = own * vec3(width, height, width);
                scene.set_scale(accent.node, given);
                accent.scales = Some((own, given));
            }
            scene.contains(accent.node) && (accent.flash_left.is_some() || accent.scales.is_some())
        });
    }
}
