//! The solver's state, and which node each of its bodies belongs to.

use super::atlas::{Atlas, Finder};
use super::contacts::Contacts;
use super::gliding::Gliders;
use super::motion::Loads;
use super::touching::Touching;
use super::{BodyKind, JointId, Physics};
use crate::collections::{Digest, Handle, Slot, Slots};
use crate::math::{Transform, Vec3};
use crate::scene::NodeId;
use rapier3d::prelude::{
    BroadPhaseBvh, CCDSolver, ColliderSet, ImpulseJointHandle, ImpulseJointSet,
    IntegrationParameters, InteractionGroups, IslandManager, MultibodyJointSet, NarrowPhase,
    PhysicsPipeline, Pose, RigidBody, RigidBodyHandle, RigidBodySet, SoftBodySet,
};
use std::sync::{Arc, Mutex};

/// The longest time that the solver covers at once, a little over a step so that rounding cannot split one.
const LONGEST_STEP: f32 = 1.01 / 60.0;

pub(crate) struct World {
    pub(super) gravity: Vec3,
    pub(super) bodies: RigidBodySet,
    pub(super) colliders: ColliderSet,
    pub(super) joint_set: ImpulseJointSet,
    pub(super) broad_phase: BroadPhaseBvh,
    pub(super) narrow_phase: NarrowPhase,
    pub(super) parameters: IntegrationParameters,
    pub(super) islands: IslandManager,
    pipeline: PhysicsPipeline,
    continuous: CCDSolver,
    /// These two stay empty, which `never_called.toml` relies on.
    pub(super) multibodies: MultibodyJointSet,
    pub(super) soft_bodies: SoftBodySet,

    pub(super) entries: Vec<Entry>,
    /// By node index: the place in `entries`, which may since have gone to another node.
    places: Vec<u32>,
    pub(super) joints: Slots<JointId, ImpulseJointHandle>,
    /// What a joint with one body is fixed to.
    pub(super) anchor: RigidBodyHandle,
    pub(super) contacts: Contacts,
    pub(super) loads: Loads,
    pub(super) atlas: Arc<Mutex<Atlas>>,
    pub(super) gliders: Gliders,
    /// Metres: the greatest reach that a body has had while it was dynamic.
    pub(super) widest: f32,
    pub(super) scratch: Scratch,
}

/// Lists that are kept between steps only for their memory.
#[derive(Default)]
pub(super) struct Scratch {
    pub fast: Vec<usize>,
    /// The places of fast bodies that may meet and of which one is a mesh, each pair both ways round, in order.
    pub meetings: Vec<(usize, usize)>,
    /// By place: where each body began the pass. It is empty unless a dynamic body is a mesh.
    pub starts: Vec<Pose>,
    pub wary: Vec<RigidBodyHandle>,
    /// By depth in the scene: the places of dynamic bodies.
    pub nested: Vec<Vec<usize>>,
    pub nearby: Vec<rapier3d::prelude::ColliderHandle>,
}

pub(super) struct Entry {
    pub node: NodeId,
    pub handle: RigidBodyHandle,
    pub kind: BodyKind,
    /// A dynamic body's node, relative to its parent, as physics left it. Any change is the game's.
    pub seen: Pose,
    /// Where the last step left a kinematic body. The next sweeps it from here to its node.
    pub stepped: Pose,
    /// The linear and angular velocity at which a kinematic body moves its own node.
    pub cruise: (Vec3, Vec3),
    /// Half of its least width, in metres.
    pub thickness: f32,
    /// Metres from its origin to its farthest point, at most.
    pub reach: f32,
    pub rolling_resistance: f32,
    /// The axis across the plane that it is locked to, and where on that the plane lies.
    pub plane: Option<(usize, f32)>,
    /// Whether a part of it is a surface with no inside.
    pub hollow: bool,
    pub touching: Touching,
}

pub(super) fn pose_of(transform: Transform) -> Pose {
    Pose::from_parts(transform.position, transform.rotation)
}

/// The node of a body or collider, from its `user_data`.
pub(super) fn node_of(tag: u128) -> NodeId {
    NodeId::from_slot(Slot { index: tag as u32, generation: (tag >> 32) as u32 })
}

impl World {
    pub fn new() -> Self {
        let mut bodies = RigidBodySet::new();
        let atlas = Arc::<Mutex<Atlas>>::default();
        Self {
            gravity: Vec3::NEG_Y * 9.81,
            anchor: bodies.insert(rapier3d::prelude::RigidBodyBuilder::fixed()),
            bodies,
            colliders: ColliderSet::new(),
            joint_set: ImpulseJointSet::new(),
            broad_phase: BroadPhaseBvh::new(),
            narrow_phase: NarrowPhase::with_query_dispatcher(Finder(atlas.clone())),
            parameters: IntegrationParameters { warmstart_joints: true, ..Default::default() },
            islands: IslandManager::new(),
            pipeline: PhysicsPipeline::new(),
            continuous: CCDSolver::new(),
            multibodies: MultibodyJointSet::new(),
            soft_bodies: SoftBodySet::new(),
            entries: Vec::new(),
            places: Vec::new(),
            joints: Slots::default(),
            contacts: Contacts::default(),
            loads: Loads::default(),
            atlas,
            gliders: Gliders::default(),
            widest: 0.0,
            scratch: Scratch::default(),
        }
    }

    /// Removes every body and joint. Gravity stays, and old joint ids stay stale.
    pub fn clear(&mut self) {
        self.joints.clear();
        *self =
            Self { gravity: self.gravity, joints: std::mem::take(&mut self.joints), ..Self::new() };
    }

    pub fn digest(&self, digest: &mut Digest) {
        for entry in &self.entries {
            let body = &self.bodies[entry.handle];
            digest.word(entry.node.bits());
            digest.floats(&body.linvel().to_array());
            digest.floats(&body.angvel().to_array());
        }
        digest.word(self.joints.len() as u64);
    }

    /// The place of the entry at this node's index, whichever generation it is of.
    fn occupant(&self, node: NodeId) -> Option<usize> {
        let place = *self.places.get(node.index())? as usize;
        (self.entries.get(place)?.node.index() == node.index()).then_some(place)
    }

    pub(super) fn place_of(&self, node: NodeId) -> Option<usize> {
        self.occupant(node).filter(|&place| self.entries[place].node == node)
    }

    pub(super) fn entry(&self, node: NodeId) -> Option<&Entry> {
        Some(&self.entries[self.place_of(node)?])
    }

    pub(super) fn entry_mut(&mut self, node: NodeId) -> Option<&mut Entry> {
        let place = self.place_of(node)?;
        Some(&mut self.entries[place])
    }

    /// The layers that the node's body is on and meets.
    pub(super) fn groups(&self, node: NodeId) -> Option<InteractionGroups> {
        let part = self.bodies[self.entry(node)?.handle].colliders().first()?;
        Some(self.colliders[*part].collision_groups())
    }

    pub(super) fn register(&mut self, entry: Entry) {
        self.places.resize(self.places.len().max(entry.node.index() + 1), 0);
        self.places[entry.node.index()] = self.entries.len() as u32;
        self.entries.push(entry);
    }

    /// Removes the node's body, or that of a despawned node whose index it has taken.
    pub(super) fn vacate(&mut self, node: NodeId) {
        let Some(place) = self.occupant(node) else { return };
        let entry = self.entries.swap_remove(place);
        if let Some(moved) = self.entries.get(place) {
            self.places[moved.node.index()] = place as u32;
        }
        self.part_from_all(&entry);
        self.unchart(entry.handle);
        self.forget_joints_of(entry.handle);
        self.bodies.remove(
            entry.handle,
            &mut self.islands,
            &mut self.colliders,
            &mut self.joint_set,
            &mut self.multibodies,
            &mut self.soft_bodies,
            true,
        );
    }

    /// Moves a body at once, so that casts find it there before the next step.
    pub(super) fn put(&mut self, handle: RigidBodyHandle, pose: Pose) {
        self.bodies[handle].set_position(pose, true);
        self.show_to_casts(handle);
        if self.bodies[handle].is_fixed() {
            self.chart_moves([handle]);
        }
    }

    /// Takes note of a change to the shapes or the kind of the node's body.
    pub(super) fn take_in(&mut self, node: NodeId) {
        let Some(entry) = self.entry(node) else { return };
        self.chart(entry.handle);
        if entry.kind == BodyKind::Dynamic {
            self.widest = self.widest.max(entry.reach);
        }
    }

    pub(super) fn show_to_casts(&mut self, handle: RigidBodyHandle) {
        let body = &self.bodies[handle];
        for &part in body.colliders() {
            let collider = &mut self.colliders[part];
            let offset = collider.position_wrt_parent().copied().unwrap_or(Pose::IDENTITY);
            collider.set_position(*body.position() * offset);
            let bounds = collider.compute_broad_phase_aabb(&self.parameters, &self.bodies);
            self.broad_phase.set_aabb(&self.parameters, part, bounds);
        }
    }

    fn solve(&mut self) {
        let moving = self.entries.iter().filter(|entry| entry.kind != BodyKind::Fixed);
        self.chart_moves(moving.map(|entry| entry.handle));
        self.ready_gliders();
        self.note_starts();
        self.keep_to_planes(false);
        self.pipeline.step(
            self.gravity,
            &self.parameters,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joint_set,
            &mut self.multibodies,
            &mut self.soft_bodies,
            &mut self.continuous,
            &self.gliders,
            &self.contacts.inbox,
        );
        self.sweep_meshes();
        self.keep_to_planes(true);
    }
}

impl Physics<'_> {
    /// Readies a step of `dt` seconds, and says how many passes to take.
    pub(crate) fn begin_step(&mut self, dt: f32) -> u32 {
        self.cruise(dt);
        self.follow_nodes(false);
        let world = &mut *self.world;
        let passes = world.guard_fast_bodies(dt).max((dt / LONGEST_STEP).ceil() as u32);
        world.launch_kinematic_bodies(dt);
        world.parameters.dt = dt / passes as f32;
        world.loads.in_step = true;
        passes
    }

    pub(crate) fn take_pass(&mut self) {
        self.world.solve();
        self.world.slow_rolling_bodies(self.world.parameters.dt);
        self.world.lift_loads();
        self.rescue_overflowed_bodies();
    }

    pub(crate) fn end_step(&mut self) {
        self.world.loads.in_step = false;
        self.world.land_kinematic_bodies();
        self.move_nodes();
        self.world.publish_contacts();
    }

    /// The solver switches off a body whose numbers overflow, at its last good pose.
    fn rescue_overflowed_bodies(&mut self) {
        let world = &mut *self.world;
        for &handle in world.pipeline.quarantine().bodies() {
            world.bodies[handle].set_enabled(true);
            self.scene.outbox.warn("a body's motion overflowed, so it was stopped; look for a huge force or a tiny mass");
        }
    }

    /// The node's body, with a warning in the name of `call` when it has none.
    pub(super) fn body(&self, call: &str, node: NodeId) -> Option<&RigidBody> {
        Some(&self.world.bodies[self.handle(call, node)?])
    }

    /// As `body`, once it has caught up with its node, and unless one of `numbers` is unusable.
    pub(super) fn body_mut(
        &mut self,
        call: &str,
        node: NodeId,
        numbers: &[f32],
    ) -> Option<&mut RigidBody> {
        let handle = self.handle(call, node).filter(|_| self.accepts(call, Some(node), numbers))?;
        self.follow_node(self.world.place_of(node)?, false);
        self.world.bodies.get_mut(handle)
    }

    /// Whether the node has a body and the numbers are usable, with a warning in the name of `call` if not.
    pub(crate) fn admits_call(&self, call: &str, node: NodeId, numbers: &[f32]) -> bool {
        self.handle(call, node).is_some() && self.accepts(call, Some(node), numbers)
    }

    fn handle(&self, call: &str, node: NodeId) -> Option<RigidBodyHandle> {
        let (entry, alive) = (self.world.entry(node), self.scene.contains(node));
        if !alive {
            self.refuse(call, None, "its node has been despawned; check Physics::contains first");
        } else if entry.is_none() {
            self.refuse(call, Some(node), "the node has no body; give it one with Physics::add");
        }
        Some(entry.filter(|_| alive)?.handle)
    }
}
