//! Keeps bodies and their nodes together, whichever of the two was moved.

use super::world::{World, pose_of};
use super::{BodyKind, Physics, is_sane};
use crate::math::{Quat, Transform, Vec3};
use crate::scene::{NodeId, Scene};
use rapier3d::prelude::Pose;

impl Physics<'_> {
    /// Drops the bodies of despawned nodes, and brings the rest to wherever the game has put theirs.
    /// With `jump`, as while no time passes, kinematic bodies gain no speed from it.
    pub(crate) fn follow_nodes(&mut self, jump: bool) {
        for place in (0..self.world.entries.len()).rev() {
            self.follow_or_drop(place, jump);
        }
    }

    /// As `follow_nodes`, for a call that a game may make often: after the first in a step, it looks only at
    /// the nodes that have changed since.
    pub(super) fn follow_changed_nodes(&mut self) {
        let Some(changed) = self.scene.journal.replace(Vec::new()) else {
            return self.follow_nodes(false);
        };
        let below = changed.into_iter().flat_map(|node| self.scene.subtree(node));
        let mut places: Vec<usize> = below.filter_map(|node| self.world.place_of(node)).collect();
        places.sort();
        places.dedup();
        for place in places.into_iter().rev() {
            self.follow_or_drop(place, false);
        }
    }

    fn follow_or_drop(&mut self, place: usize, jump: bool) {
        let node = self.world.entries[place].node;
        if self.scene.contains(node) {
            self.follow_node(place, jump);
        } else {
            self.world.vacate(node);
        }
    }

    pub(super) fn follow_node(&mut self, place: usize, jump: bool) {
        let (scene, entry) = (&*self.scene, &mut self.world.entries[place]);
        let local = pose_of(scene.transform(entry.node));
        let unmoved = same(&local, &entry.seen);
        // A dynamic body lives in the world, and does not ride its node's parent.
        if unmoved && entry.kind == BodyKind::Dynamic {
            return;
        }
        entry.seen = local;
        let mut pose = pose_of(scene.rigid_transform(entry.node));
        pose.rotation =
            if pose.rotation.is_normalized() { pose.rotation } else { unit(pose.rotation) };
        if !is_sane(&pose.translation.to_array()) {
            return scene.outbox.warn("a body's node was moved more than a billion metres away, and the body stayed behind");
        }
        if entry.kind == BodyKind::Kinematic
            && (jump || scene.lineage(entry.node).any(|node| was_teleported(scene, node)))
        {
            entry.stepped = pose;
        }
        let handle = entry.handle;
        if !same(&pose, self.world.bodies[handle].position()) {
            self.world.put(handle, pose);
        }
    }

    /// Moves the nodes of kinematic bodies that have been given a velocity.
    pub(super) fn cruise(&mut self, dt: f32) {
        for entry in &self.world.entries {
            let (velocity, spin) = entry.cruise;
            if entry.kind == BodyKind::Kinematic && (velocity != Vec3::ZERO || spin != Vec3::ZERO) {
                let now = self.scene.rigid_transform(entry.node);
                let rotation = unit(Quat::from_scaled_axis(spin * dt) * now.rotation);
                advance_in_world(
                    self.scene,
                    entry.node,
                    Pose::from_parts(now.position + velocity * dt, rotation),
                );
            }
        }
    }

    /// Gives each dynamic body's pose to its node, parents before children.
    pub(super) fn move_nodes(&mut self) {
        let World { entries, bodies, scratch, .. } = &mut *self.world;
        for (place, entry) in
            entries.iter_mut().enumerate().filter(|(_, entry)| entry.kind == BodyKind::Dynamic)
        {
            let pose = bodies[entry.handle].position();
            if self.scene.parent(entry.node).is_some() {
                let depth = self.scene.lineage(entry.node).count();
                scratch.nested.resize_with(scratch.nested.len().max(depth + 1), Vec::new);
                scratch.nested[depth].push(place);
            } else if !same(pose, &entry.seen) {
                entry.seen = place_in_world(self.scene, entry.node, *pose);
            }
        }
        for place in scratch.nested.iter_mut().flat_map(|level| level.drain(..)) {
            let entry = &mut entries[place];
            entry.seen = place_in_world(self.scene, entry.node, *bodies[entry.handle].position());
        }
    }

    /// Puts the node and its body somewhere in the world at once, at rest. The node keeps its scale.
    pub fn teleport(&mut self, node: NodeId, to: impl Into<Transform>) {
        let to = to.into();
        let numbers = [to.position.length(), to.rotation.length()];
        let Some(body) = self.body_mut("Physics::teleport", node, &numbers) else { return };
        body.set_linvel(Vec3::ZERO, true);
        body.set_angvel(Vec3::ZERO, true);
        self.shift(node, to.position, unit(to.rotation));
        self.scene.teleport(node, self.scene.transform(node));
    }

    /// Moves a node and its body together. The node is drawn on its way, but the body pushes nothing.
    pub(crate) fn shift(&mut self, node: NodeId, position: Vec3, rotation: Quat) {
        let pose = Pose::from_parts(position, rotation);
        let Some(entry) = self.world.entry_mut(node) else { return };
        entry.seen = advance_in_world(self.scene, node, pose);
        entry.stepped = pose;
        let handle = entry.handle;
        self.world.put(handle, pose);
    }
}

impl World {
    /// Takes each kinematic body back to where the last step left it, with the velocity that brings it to its node.
    pub(super) fn launch_kinematic_bodies(&mut self, dt: f32) {
        for entry in self.entries.iter_mut().filter(|entry| entry.kind == BodyKind::Kinematic) {
            let body = &self.bodies[entry.handle];
            let (from, to, center) = (entry.stepped, *body.position(), body.local_center_of_mass());
            if same(&from, &to) && !body.is_moving() {
                continue;
            }
            let body = &mut self.bodies[entry.handle];
            body.set_position(from, true);
            body.set_linvel((to * center - from * center) / dt, true);
            body.set_angvel(turn_between(from.rotation, to.rotation) / dt, true);
            entry.stepped = to;
        }
    }

    /// Integration leaves a kinematic body a rounding error away from its node.
    pub(super) fn land_kinematic_bodies(&mut self) {
        for place in 0..self.entries.len() {
            let entry = &self.entries[place];
            if entry.kind == BodyKind::Kinematic
                && !same(&entry.stepped, self.bodies[entry.handle].position())
            {
                self.put(entry.handle, entry.stepped);
            }
        }
    }
}

/// The shortest turn from one rotation to another, as an axis times its radians.
pub(super) fn turn_between(from: Quat, to: Quat) -> Vec3 {
    if from == to {
        return Vec3::ZERO;
    }
    let turn = to * from.conjugate();
    (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis()
}

fn same(a: &Pose, b: &Pose) -> bool {
    a.translation == b.translation && a.rotation == b.rotation
}

fn unit(rotation: Quat) -> Quat {
    Some(rotation.normalize()).filter(|unit| unit.is_finite()).unwrap_or_default()
}

fn was_teleported(scene: &Scene, node: NodeId) -> bool {
    scene.nodes.get(node).is_some_and(|node| node.teleported)
}

/// As `place_in_world`, for a pose that was worked out from the node's own. The way through a parent's space
/// and back rounds, so a node that only turns would creep, step by step, for as long as the game runs.
fn advance_in_world(scene: &mut Scene, node: NodeId, pose: Pose) -> Pose {
    let (was, stays) = (scene.position(node), scene.world_position(node) == pose.translation);
    let placed = place_in_world(scene, node, pose);
    if !stays || placed.translation == was {
        return placed;
    }
    scene.set_position(node, was);
    Pose::from_parts(was, placed.rotation)
}

/// Gives the node this pose in the world, and returns its new pose relative to its parent.
fn place_in_world(scene: &mut Scene, node: NodeId, pose: Pose) -> Pose {
    let (mut position, mut rotation) = (pose.translation, pose.rotation);
    if let Some(parent) = scene.parent(node) {
        position = scene.world_matrix(parent).inverse().transform_point3(position);
        let above = match scene.is_braced(node) {
            true => scene.turn_of(parent),
            false => scene.world_transform(parent).rotation,
        };
        rotation = above.conjugate() * rotation;
    }
    // A parent that has shrunk to nothing has no inverse.
    if position.is_finite() {
        scene.set_transform(node, Transform { position, rotation, scale: scene.scale(node) });
    }
    pose_of(scene.transform(node))
}
