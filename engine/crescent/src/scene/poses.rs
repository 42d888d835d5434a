//! What the tree comes to at the end of each step: every node's world pose and inherited look.

use super::changes::Changes;
use super::{Flash, Node, NodeId, Pose, Scene};
use crate::collections::Handle;
use crate::math::Vec3;

/// How a node shows, with all that it inherits.
#[derive(Clone, Copy)]
pub(crate) struct Appearance {
    pub node: NodeId,
    /// `None` when it is hidden, empty or gone.
    #[cfg(draws)]
    pub look: Option<(super::MeshId, super::MaterialId)>,
    pub tint: [u8; 4],
    pub flash: Flash,
    pub visible: bool,
    pub casts_shadow: bool,
    pub mirrored: bool,
    #[cfg(draws)]
    pub billboard: Option<super::Billboard>,
}

impl Appearance {
    fn root() -> Self {
        Self {
            node: NodeId::default(),
            #[cfg(draws)]
            look: None,
            tint: [255; 4],
            flash: Flash::NONE,
            visible: true,
            casts_shadow: true,
            mirrored: false,
            #[cfg(draws)]
            billboard: None,
        }
    }

    fn below(&self, id: NodeId, node: &Node) -> Self {
        let (visible, mut tint) = (self.visible && node.visible, node.tint.to_bytes());
        for (own, inherited) in tint.iter_mut().zip(self.tint) {
            *own = (u16::from(*own) * u16::from(inherited) / 255) as u8;
        }
        Self {
            node: id,
            #[cfg(draws)]
            look: node.look.filter(|_| visible),
            tint,
            flash: if node.flash.color()[3] >= self.flash.color()[3] {
                node.flash
            } else {
                self.flash
            },
            visible,
            casts_shadow: self.casts_shadow && node.casts_shadow,
            mirrored: self.mirrored != node.mirrored,
            #[cfg(draws)]
            billboard: node.extras.as_ref().and_then(|extras| extras.billboard),
        }
    }
}

/// Every node as of the end of the last two steps, by node index.
#[derive(Default)]
pub(crate) struct Poses {
    pub current: Vec<Pose>,
    pub previous: Vec<Pose>,
    pub appearances: Vec<Appearance>,
    /// Nodes edited since the last commit.
    pub edited: Vec<NodeId>,
    pub changes: Changes,
    /// Whether each node has moved in this step.
    pub is_moving: Vec<bool>,
    stack: Vec<(NodeId, bool, bool)>,
}

impl Poses {
    pub fn make_room(&mut self, node: NodeId) {
        if node.index() == self.current.len() {
            self.current.push(Pose::IDENTITY);
            self.previous.push(Pose::IDENTITY);
            self.appearances.push(Appearance::root());
            self.is_moving.push(false);
        }
    }

    pub fn forget(&mut self, node: NodeId) {
        self.appearances[node.index()] = Appearance::root();
        self.changes.this_step_mut().restyled.push(node.index() as u32);
    }

    /// The last step's poses become the previous ones in the next commit, which touches them anyway.
    pub fn begin_step(&mut self) {
        for &index in &self.changes.steps_ago(0).moved {
            self.is_moving[index as usize] = false;
        }
        self.changes.begin_step();
    }

    /// Brings to rest the nodes that moved in the step before this one, and not in this.
    fn settle(&mut self) {
        for &index in &self.changes.steps_ago(1).moved {
            if !self.is_moving[index as usize] {
                self.previous[index as usize].set(&self.current[index as usize]);
            }
        }
    }

    /// Takes in a node whose parent is up to date, and queues its children.
    #[inline(always)]
    fn take_in(&mut self, id: NodeId, node: &mut Node, teleported: bool, restyled: bool) {
        let (index, local) = (id.index(), Pose::new(&node.matrix()));
        let mirrored = node.transform.scale.element_product() < 0.0;
        let flipped = std::mem::replace(&mut node.mirrored, mirrored) != mirrored;
        let (teleported, restyled) =
            (teleported | node.teleported, restyled | node.restyled | flipped);
        node.edited = false;
        node.teleported = false;
        node.restyled = false;
        if !std::mem::replace(&mut self.is_moving[index], true) {
            self.changes.this_step_mut().moved.push(index as u32);
            self.previous[index].set(&self.current[index]);
        }
        self.current[index] = match node.parent {
            Some(parent) => self.current[parent.index()] * local,
            None => local,
        };
        if teleported {
            self.previous[index].set(&self.current[index]);
        }
        if restyled {
            self.restyle(id, node);
        }
        if let Some(children) = &node.children {
            for &child in children.with_gaps() {
                self.stack.push((child, teleported, restyled));
            }
        }
    }

    #[inline(never)]
    fn restyle(&mut self, id: NodeId, node: &Node) {
        let above = node.parent.map_or(Appearance::root(), |above| self.appearances[above.index()]);
        self.appearances[id.index()] = above.below(id, node);
        self.changes.this_step_mut().restyled.push(id.index() as u32);
    }
}

impl Scene {
    /// Brings the world poses up to date with the edits.
    pub(crate) fn commit(&mut self) {
        let mut edited = std::mem::take(&mut self.poses.edited);
        for &id in &edited {
            let Some(node) = self.nodes.get_mut(id).filter(|node| node.edited) else { continue };
            if node.parent.is_none() {
                self.poses.take_in(id, node, false, false);
            } else {
                // Starting from the highest edited ancestor visits each node once.
                let is_edited = |id: &NodeId| self.nodes.get(*id).is_some_and(|node| node.edited);
                let top = self.lineage(id).filter(is_edited).last().unwrap_or(id);
                self.poses.stack.push((top, false, false));
            }
            while let Some((id, teleported, restyled)) = self.poses.stack.pop() {
                if let Some(node) = self.nodes.get_mut(id) {
                    self.poses.take_in(id, node, teleported, restyled);
                }
            }
        }
        edited.clear();
        self.poses.edited = edited;
        self.poses.settle();
        self.free_made_meshes();
        (self.ray_index, self.rays_cast) = Default::default();
    }

    /// Where the node is drawn, `blend` of the way from the last step to this one.
    pub(crate) fn drawn_position(&self, node: NodeId, blend: f32) -> Option<Vec3> {
        let (previous, current) = (&self.poses.previous, &self.poses.current);
        self.contains(node).then(|| {
            previous[node.index()].position().lerp(current[node.index()].position(), blend)
        })
    }
}
