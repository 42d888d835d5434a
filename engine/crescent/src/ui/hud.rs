use super::tree::PartId;
use super::widgets::Group;
use super::{Depth, Dock, Flex, HudWords, Part, Place, Theme, Tree, Widget};
use crate::assets::Language;
use crate::collections::Pieces;
use crate::host::Offer;
use crate::math::{Vec2, Vec3, vec2};
use crate::scene::{NodeId, Scene, Viewpoint};
use crate::shell::Host;
use std::any::{Any, TypeId};
use std::cell::{RefCell, RefMut};
use std::fmt::{Display, Write};

/// A place in the HUD to add to. Get the first with [`Frame::hud`](crate::Frame::hud).
///
/// Adding a widget gives back the same place, so calls chain along a row. Adding a container gives the
/// place inside it. Modifiers, such as [`Hud::color`], change what was added last.
#[derive(Clone, Copy)]
pub struct Hud<'a> {
    pub(super) tree: &'a RefCell<Tree>,
    pub(super) world: &'a Pieces,
    pub(super) viewpoint: &'a Viewpoint,
    pub(super) blend: f32,
    pub(super) can_exit: bool,
    pub(super) host: &'a Host,
    pub(super) container: PartId,
    pub(super) last: PartId,
    /// For the next thing added.
    pub(super) key: u64,
}

/// The keys of the kit's own layers, clear of any that a game gives.
#[derive(Clone, Copy)]
#[repr(u64)]
pub(super) enum Layer {
    TopBar = 1 << 32,
    BottomBar,
    Toasts,
    Countdown,
    Title,
    Pause,
    Result,
    /// Plus the dock's number.
    Dock,
}

impl<'a> Hud<'a> {
    pub(crate) fn new(
        tree: &'a RefCell<Tree>,
        world: &'a Pieces,
        viewpoint: &'a Viewpoint,
        blend: f32,
        can_exit: bool,
        host: &'a Host,
    ) -> Self {
        let root = tree.borrow().root;
        Self { tree, world, viewpoint, blend, can_exit, host, container: root, last: root, key: 0 }
    }

    /// Sets the look of all that is added after this, in this frame and later ones.
    pub fn theme(self, theme: Theme) -> Self {
        self.tree().ambient.theme = theme;
        self
    }

    /// Sets what the ready-made parts say, in this frame and later ones.
    pub fn words(self, words: HudWords) -> Self {
        self.tree().words = words;
        self
    }

    /// The language that the game is shown in.
    pub fn language(self) -> Language {
        self.tree().language.clone()
    }

    /// Whether the host offers this, as of the last step.
    pub fn host_offers(self, offer: Offer) -> bool {
        self.host.offers(offer)
    }

    /// The row along the top of the safe area. Every call gives the same one.
    pub fn top_bar(self) -> Self {
        self.bar(Layer::TopBar, Place::TopBar)
    }

    /// The row along the bottom of the safe area. Every call gives the same one.
    pub fn bottom_bar(self) -> Self {
        self.bar(Layer::BottomBar, Place::BottomBar).justify(Flex::Center)
    }

    /// The column at this place between the bars. Every call gives the same one.
    pub fn dock(self, dock: Dock) -> Self {
        self.shared_layer(Layer::Dock as u64 + dock as u64, &|part| {
            part.props.place = Place::Dock(dock);
            part.style.align = dock.sides()[0];
        })
    }

    /// The column in the middle of the screen.
    pub fn center(self) -> Self {
        self.dock(Dock::Center)
    }

    /// A column that stands on a point in the 3D world, under the rest of the HUD. It is hidden while
    /// the point is behind the camera.
    pub fn pin(self, point: Vec3) -> Self {
        let size = self.tree().ambient.screen.size;
        let camera =
            self.world.get::<Scene>().map(|scene| self.viewpoint.camera(scene, self.blend));
        self.pin_at(
            camera.and_then(|camera| camera.world_to_screen(point, size)).unwrap_or(Vec2::NAN),
        )
    }

    /// A column that stands on a node, `offset` metres from it, and moves as smoothly as it does. It is
    /// hidden with the node, or with any node above it.
    pub fn pin_to(self, node: NodeId, offset: Vec3) -> Self {
        let is_shown = |scene: &&Scene| scene.lineage(node).all(|node| scene.is_visible(node));
        let scene = self.world.get::<Scene>().filter(is_shown);
        let position = scene.and_then(|scene| scene.drawn_position(node, self.blend));
        self.pin(position.unwrap_or(Vec3::NAN) + offset)
    }

    /// A column that stands on a point of the screen, in logical pixels, under the rest of the HUD.
    pub fn pin_at(self, point: Vec2) -> Self {
        let place = if point.is_finite() { Place::Pin(point) } else { Place::Hidden };
        self.add_layer::<Group>("", place, Depth::Scene).gap(2.0).max_width(220.0).enter()
    }

    /// A container that runs from left to right, or the other way in a language that does.
    pub fn row(self) -> Self {
        self.add::<Group>("").change(&|part| part.style.row = true).enter()
    }

    /// A container that runs from top to bottom.
    pub fn column(self) -> Self {
        self.add::<Group>("").enter()
    }

    /// Takes up the free space, which pushes what follows to the far end.
    pub fn spacer(self) -> Self {
        self.add::<Group>("").grow()
    }

    /// Names the next thing added, so that it keeps its state and its motions when its like come and go
    /// around it. Widgets with an action need none.
    pub fn keyed(self, key: u32) -> Self {
        self.keyed_by(u64::from(key))
    }

    pub(super) fn keyed_by(self, key: u64) -> Self {
        Self { key, ..self }
    }

    pub(crate) fn tree(self) -> RefMut<'a, Tree> {
        self.tree.borrow_mut()
    }

    /// Adds a widget to this container. With none chosen, it goes under the top bar.
    pub(crate) fn add<W: Widget + Default>(self, action: &str) -> Self {
        let at_root = self.container == self.tree().root;
        let place = if at_root { self.dock(Dock::Top).keyed_by(self.key) } else { self };
        place.add_to(place.container, kind::<W>(), action)
    }

    pub(crate) fn add_layer<W: Widget + Default>(
        self,
        action: &str,
        place: Place,
        depth: Depth,
    ) -> Self {
        let root = self.tree().root;
        self.add_to(root, kind::<W>(), action)
            .change(&|part| (part.props.place, part.props.depth) = (place, depth))
    }

    /// The layer with this key, set up by `first` if this frame has yet to declare it.
    pub(super) fn shared_layer(self, key: u64, first: &dyn Fn(&mut Part)) -> Self {
        let root = self.tree().root;
        let known = self.tree().find(root, key);
        match known {
            Some(id) => Self { last: id, key: 0, ..self },
            None => self.keyed_by(key).add_to(root, kind::<Group>(), "").change(first),
        }
        .enter()
    }

    /// The place inside what was added last.
    pub(super) fn enter(self) -> Self {
        Self { container: self.last, ..self }
    }

    pub(crate) fn change(self, change: &dyn Fn(&mut Part)) -> Self {
        change(&mut self.tree().nodes[self.last].part);
        self
    }

    /// Changes the state of what was added last, if it is a `W`.
    pub(crate) fn with<W: Widget>(self, change: impl FnOnce(&mut W)) -> Self {
        let mut tree = self.tree();
        if let Some(widget) = (&mut *tree.nodes[self.last].widget as &mut dyn Any).downcast_mut() {
            change(widget);
        }
        self
    }

    /// Sets the text of what was added last, in the player's language.
    pub(crate) fn say(self, text: &dyn Display) -> Self {
        self.set_text(text, true)
    }

    pub(super) fn set_text(self, text: &dyn Display, translates: bool) -> Self {
        // The tree is not borrowed while a game's own `Display` runs.
        let mut words = std::mem::take(&mut self.tree().scratch);
        words.clear();
        let _ = write!(words, "{text}");
        let mut tree = self.tree();
        // What an on-screen control says follows the player's device.
        tree.witness.see(|digest| {
            if !tree.nodes[self.last].widget.is_pad() {
                digest.bytes(words.as_bytes());
            }
        });
        let Tree { nodes, language, .. } = &mut *tree;
        let (node, shown) =
            (&mut nodes[self.last], if translates { language.text(&words) } else { &words });
        if node.part.text != shown {
            shown.clone_into(&mut node.part.text);
            node.text_changed = true;
        }
        tree.scratch = words;
        self
    }

    /// Sets what was added last in the face of headings.
    pub(crate) fn heavy(self, size: f32) -> Self {
        let font = self.tree().ambient.theme.heavy_font();
        self.change(&|part| (part.style.font, part.style.size) = (font, size))
    }

    fn add_to(self, parent: PartId, kind: Kind, action: &str) -> Self {
        let last = self.tree().declare(parent, kind, action, self.key);
        Self { last, key: 0, ..self }
    }

    fn bar(self, layer: Layer, place: Place) -> Self {
        self.shared_layer(layer as u64, &|part| {
            part.props.place = place;
            part.style.row = true;
            part.style.gap = 8.0;
            part.style.min = vec2(0.0, 48.0);
        })
    }
}

type Kind = (TypeId, fn() -> Box<dyn Widget>);

fn kind<W: Widget + Default>() -> Kind {
    (TypeId::of::<W>(), || Box::new(W::default()))
}
