//! The HUD as it is kept between frames. A frame's declarations are matched against it, so that
//! widgets keep their state and one that has not changed costs no allocation and no layout.

use super::describe::Mirror;
use super::flexbox::Layout;
use super::focus::Focus;
use super::motion::LEAVE;
use super::part::{Props, Style};
use super::routing::Grip;
use super::widgets::Group;
use super::{Ambient, HudWords, Out, Part, Spring, Theme, Widget};
use crate::assets::Language;
use crate::collections::{Slots, Witness, handle};
use crate::host::{DeviceRequest, Outbox, Screen, Service};
use crate::input::Devices;
use std::any::{Any, TypeId};
use std::ops::{Index, IndexMut};

handle!(PartId);

pub(super) struct Node {
    pub part: Part,
    pub widget: Box<dyn Widget>,
    kind: TypeId,
    /// Tells apart siblings of one kind and action.
    key: u64,
    pub parent: PartId,
    /// Those declared in this frame come first; the rest are leaving.
    pub children: Vec<PartId>,
    pub declared: usize,
    /// Where buttons that are added to it go, in a dialog.
    pub footer: Option<PartId>,
    pub layout: Layout,
    pub text_changed: bool,
    /// Seconds since it was last declared.
    pub leaving: Option<f32>,
    /// Whether fingers and keys could reach it in the last frame.
    pub live: bool,
}

#[derive(Default)]
pub(super) struct Nodes(pub Slots<PartId, Node>);

impl Index<PartId> for Nodes {
    type Output = Node;

    fn index(&self, id: PartId) -> &Node {
        self.0.get(id).expect("the tree links only to parts that it holds")
    }
}

impl IndexMut<PartId> for Nodes {
    fn index_mut(&mut self, id: PartId) -> &mut Node {
        self.0.get_mut(id).expect("the tree links only to parts that it holds")
    }
}

pub(crate) struct Tree {
    pub(super) nodes: Nodes,
    pub(super) root: PartId,
    /// The root's children from back to front.
    pub(super) layers: Vec<PartId>,
    /// The parts that are on screen and under no dialog, from back to front.
    pub(super) live: Vec<PartId>,
    pub(super) grips: Vec<Grip>,
    pub(super) focus: Focus,
    pub(super) devices: Devices,
    pub(super) mirror: Mirror,
    pub(super) words: HudWords,
    pub language: Language,
    pub(super) scratch: String,
    pub(super) pointer_locked: bool,
    /// The mouse, while its button is up and it is what the player uses.
    pub(super) mouse: Option<crate::host::PointerEvent>,
    /// The game has been told that the mouse has left.
    pub(super) mouse_hidden: bool,
    pub(super) keyboard_cover: f32,
    /// Logical pixels that everything is raised by, to keep a field above the keyboard.
    pub(super) lift: Spring,
    /// The round buttons that controls have placed in this frame.
    pub control_slots: u32,
    pub ambient: Ambient,
    pub out: Out,
    pub witness: Witness,
}

impl Tree {
    pub fn new(outbox: Outbox, screen: Screen, witness: Witness, language: Language) -> Self {
        let theme = Theme::default();
        let mut nodes = Nodes::default();
        let root = Node::new(Box::new(Group), Part::new("", Style::new(theme.font)));
        let root = nodes.0.insert(root);
        let out = Out { signals: Vec::new(), outbox };
        out.outbox.connect_once("pads", &Service::PADS);
        out.outbox.connect_once("descriptions", &Service::DESCRIPTIONS);
        out.ask(DeviceRequest::WatchPads);
        out.ask(DeviceRequest::OfferDescriptions);
        Self {
            nodes,
            root,
            layers: Vec::new(),
            live: Vec::new(),
            grips: Vec::new(),
            focus: Focus::default(),
            devices: Devices::default(),
            mirror: Mirror::default(),
            words: HudWords::default(),
            language,
            scratch: String::new(),
            pointer_locked: false,
            mouse: None,
            mouse_hidden: false,
            keyboard_cover: 0.0,
            lift: Spring::default(),
            control_slots: 0,
            ambient: Ambient {
                theme,
                screen,
                reduced_motion: false,
                dt: 0.0,
                by_keys: false,
                last_device: None,
            },
            out,
            witness,
        }
    }

    /// The names of the actions and axes that its parts send.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.nodes.0.iter().map(|(_, node)| &*node.part.action).filter(|action| !action.is_empty())
    }

    /// The child of `parent` with this key that this frame has already declared.
    pub(super) fn find(&self, parent: PartId, key: u64) -> Option<PartId> {
        let parent = &self.nodes[parent];
        parent.children[..parent.declared].iter().copied().find(|&id| self.nodes[id].key == key)
    }

    /// Adds the next child of `parent`: the last frame's of this kind, action and key, or a new one.
    pub(super) fn declare(
        &mut self,
        parent: PartId,
        (kind, make): (TypeId, fn() -> Box<dyn Widget>),
        action: &str,
        key: u64,
    ) -> PartId {
        let style = Style::new(self.ambient.theme.font);
        let Node { children, declared, part, .. } = &self.nodes[parent];
        let (place, backed) = (*declared, part.props.backed);
        let known = children[place..].iter().position(|&id| {
            let node = &self.nodes[id];
            node.kind == kind && node.key == key && node.part.action == action
        });
        let offset = known.unwrap_or_else(|| {
            let mut part = Part::new(action, style);
            // A game that is off screen gets no time, and must not wait half-way through an entrance.
            part.age = if self.ambient.dt > 0.0 { 0.0 } else { 60.0 };
            let id = self.nodes.0.insert(Node { key, parent, ..Node::new(make(), part) });
            self.nodes[parent].children.insert(place, id);
            0
        });
        let holder = &mut self.nodes[parent];
        let id = holder.children[place + offset];
        if offset > 0 {
            holder.children.copy_within(place..place + offset, place + 1);
            holder.children[place] = id;
            holder.layout.stale = true;
        }
        holder.declared += 1;

        let node = &mut self.nodes[id];
        node.layout.stale |= node.leaving.take().is_some();
        node.declared = 0;
        node.footer = None;
        node.part.style = style;
        node.part.props = Props { backed, ..Props::DEFAULT };
        node.part.label.clear();
        id
    }

    /// Drops what was not declared, and finds what needs laying out again. True when `id` does.
    pub(super) fn sweep(&mut self, id: PartId) -> bool {
        let mut stale = false;
        let declared = self.nodes[id].declared;
        for index in (0..self.nodes[id].children.len()).rev() {
            let child = self.nodes[id].children[index];
            if index < declared {
                stale |= self.sweep(child);
                continue;
            }
            let node = &mut self.nodes[child];
            stale |= node.leaving.is_none();
            let seconds = node.leaving.unwrap_or(0.0) + self.ambient.dt;
            node.leaving = Some(seconds);
            let stays = if node.part.props.leaves {
                seconds < LEAVE && self.ambient.dt > 0.0
            } else if node.kind == TypeId::of::<Group>() {
                // A bare container waits for what is leaving it.
                node.declared = 0;
                self.sweep(child);
                !self.nodes[child].children.is_empty()
            } else {
                false
            };
            if !stays {
                self.nodes[id].children.remove(index);
                self.remove(child);
            }
        }
        let node = &mut self.nodes[id];
        node.layout.refresh(&node.part.style, stale || node.text_changed)
    }

    fn remove(&mut self, id: PartId) {
        self.let_go(id);
        for child in self.nodes.0.remove(id).map(|node| node.children).unwrap_or_default() {
            self.remove(child);
        }
    }
}

impl Node {
    fn new(widget: Box<dyn Widget>, part: Part) -> Self {
        Self {
            kind: (&*widget as &dyn Any).type_id(),
            layout: Layout::new(part.style),
            part,
            widget,
            key: 0,
            parent: PartId::default(),
            children: Vec::new(),
            declared: 0,
            footer: None,
            text_changed: false,
            leaving: None,
            live: false,
        }
    }
}
