//! The end of a frame: the layers find their places on the screen, move and are drawn.

use super::flexbox::{Flexbox, Layout};
use super::tree::{Node, PartId};
use super::{Depth, Dock, Flex, Part, Place, Tick, Tree, motion, skin};
use crate::canvas::{Canvas, Painter, Plane};
use crate::math::{Rect, Vec2, vec2};

/// Logical pixels between a bar and what is docked beside it.
const BAR_GAP: f32 = 10.0;

impl Tree {
    /// Lays out and draws what this frame declared.
    pub fn finish(&mut self, painter: &mut Painter) {
        self.sweep(self.root);
        self.sort_layers();
        self.raise_above_keyboard();
        self.lay_out(painter);
        self.find_live();
        self.keep_focus();
        self.describe();
        let mut canvas = painter.canvas(Plane::Hud);
        for &layer in &self.layers {
            let props = &self.nodes[layer].part.props;
            let is_control = matches!(props.depth, Depth::Sticks | Depth::Controls);
            if props.place != Place::Hidden && !(is_control && self.focus.modal.is_some()) {
                self.paint(layer, &mut canvas);
            }
        }
        (self.nodes[self.root].declared, self.control_slots) = (0, 0);
    }

    /// The safe area, less the theme's margin.
    pub fn area(&self) -> Rect {
        let safe = self.ambient.screen.safe_area;
        safe.expand(-self.ambient.theme.margin.min(safe.size().min_element() / 2.0).max(0.0))
    }

    fn sort_layers(&mut self) {
        self.layers.clear();
        for &id in &self.nodes[self.root].children {
            let depth = |id: PartId| self.nodes[id].part.props.depth;
            let place = self.layers.partition_point(|&known| depth(known) <= depth(id));
            self.layers.insert(place, id);
        }
    }

    fn raise_above_keyboard(&mut self) {
        let screen = self.ambient.screen;
        let wanted = self.edited().filter(|_| self.keyboard_cover > 0.0).map_or(0.0, |id| {
            let field = self.nodes[id].part.rect.translate(vec2(0.0, self.lift.value));
            let hidden = field.max.y + 16.0 - (screen.size.y - self.keyboard_cover);
            hidden.min(field.min.y - screen.safe_area.min.y).max(0.0)
        });
        self.lift.glide(wanted, &self.ambient);
    }

    fn lay_out(&mut self, painter: &mut Painter) {
        let area = self.area();
        let (mut middle, mirrored) = (area, self.language.is_right_to_left());
        for bars in [true, false] {
            for index in 0..self.layers.len() {
                let id = self.layers[index];
                let Node { part, leaving, .. } = &self.nodes[id];
                let place = part.props.place;
                if leaving.is_some() || bars != matches!(place, Place::TopBar | Place::BottomBar) {
                    continue;
                }
                let mut flexbox = Flexbox { nodes: &mut self.nodes, painter };
                let wanted = flexbox.measure(id, area.width());
                let rect = match place {
                    Place::TopBar => docked([Flex::Stretch, Flex::Start], wanted, area),
                    Place::BottomBar => docked([Flex::Stretch, Flex::End], wanted, area),
                    Place::Dock(dock) if mirrored => {
                        let rect = docked(dock.sides(), wanted, middle);
                        rect.translate(Vec2::X * 2.0 * (middle.center().x - rect.center().x))
                    }
                    Place::Dock(dock) => docked(dock.sides(), wanted, middle),
                    Place::Modal => docked(Dock::Fill.sides(), wanted, area),
                    Place::Pin(point) => Rect::centered(point - Vec2::Y * wanted.y / 2.0, wanted),
                    Place::Fixed(rect) => rect,
                    Place::Hidden | Place::Flow => continue,
                };
                match place {
                    Place::TopBar if wanted.y > 0.0 => middle.min.y = rect.max.y + BAR_GAP,
                    Place::BottomBar if wanted.y > 0.0 => middle.max.y = rect.min.y - BAR_GAP,
                    _ => {}
                }
                // A pin's rectangle is rounded differently at each point, which would undo the cache.
                flexbox
                    .arrange(id, if matches!(place, Place::Pin(_)) { wanted } else { rect.size() });
                let screen = Rect { min: Vec2::ZERO, max: self.ambient.screen.size };
                self.settle(id, rect.min - Vec2::Y * self.lift.value, screen, painter);
            }
        }
    }

    /// Puts a part and its children on the screen, and moves them on by a frame.
    fn settle(&mut self, id: PartId, corner: Vec2, clip: Rect, painter: &mut Painter) {
        let Node { part, widget, layout, text_changed, declared, .. } = &mut self.nodes[id];
        part.rect = Rect { min: corner, max: corner + layout.size };
        part.clip = clip;
        // Left and right on a control are the world's.
        let is_control = matches!(part.props.depth, Depth::Sticks | Depth::Controls);
        part.mirrored = self.language.is_right_to_left() && !is_control;
        let text_changed = std::mem::take(text_changed);
        let mut tick = Tick { ambient: &self.ambient, painter, out: &mut self.out, text_changed };
        widget.animate(part, &mut tick);
        part.age += self.ambient.dt;

        let clip = if part.overflow() > 0.0 { clip.intersection(window(part)) } else { clip };
        let corner = corner - Vec2::Y * part.scroll;
        let (mirrored, width) = (part.mirrored, layout.size.x);
        for index in 0..*declared {
            let child = self.nodes[id].children[index];
            let Layout { mut offset, size, .. } = self.nodes[child].layout;
            if mirrored {
                offset.x = width - offset.x - size.x;
            }
            self.settle(child, corner + offset, clip, painter);
        }
    }

    /// Lists what the player can reach, and makes the rest let go.
    fn find_live(&mut self) {
        let shown = |node: &Node| node.leaving.is_none() && node.part.props.place != Place::Hidden;
        let is_modal = |node: &Node| shown(node) && node.part.props.place == Place::Modal;
        let modal = self.layers.iter().rposition(|&id| is_modal(&self.nodes[id]));
        self.set_modal(modal.map(|index| self.layers[index]));

        let before = self.live.len();
        for &id in &self.live {
            if let Some(node) = self.nodes.0.get_mut(id) {
                node.live = false;
            }
        }
        for index in modal.unwrap_or(0)..self.layers.len() {
            if shown(&self.nodes[self.layers[index]]) {
                self.enliven(self.layers[index]);
            }
        }
        for index in 0..before {
            if self.nodes.0.get(self.live[index]).is_some_and(|node| !node.live) {
                self.let_go(self.live[index]);
            }
        }
        self.live.drain(..before);
    }

    fn enliven(&mut self, id: PartId) {
        self.nodes[id].live = true;
        self.live.push(id);
        for index in 0..self.nodes[id].declared {
            self.enliven(self.nodes[id].children[index]);
        }
    }

    fn paint(&self, id: PartId, canvas: &mut Canvas) {
        let Node { part, widget, children, leaving, .. } = &self.nodes[id];
        if part.props.place == Place::Flow && !part.rect.expand(8.0).overlaps(part.clip) {
            return;
        }
        let mut canvas = canvas.scope();
        if let Some((pose, opacity)) = motion::pose(part, *leaving, &self.ambient) {
            canvas = canvas.transform(pose).opacity(opacity);
        }
        if part.props.disabled {
            canvas = canvas.opacity(0.55);
        }
        widget.paint(part, &mut canvas, &self.ambient);
        if self.ambient.by_keys && self.focus.on == Some(id) {
            // Sliders and switches have no edge of their own to keep the ring off their words.
            let room = Vec2::X * if part.style.padding.x > 0.0 { 0.0 } else { 7.0 };
            skin::focus_ring(
                &mut canvas,
                Rect { min: part.rect.min - room, max: part.rect.max + room },
                &self.ambient.theme,
            );
        }
        if part.overflow() > 0.0 {
            canvas = canvas.clip(window(part));
        }
        for &child in children {
            self.paint(child, &mut canvas);
        }
    }
}

/// What a list shows through. It leaves room for the focus ring at the sides, and at an end that it
/// is scrolled to.
fn window(part: &Part) -> Rect {
    let room = |hidden: f32| vec2(14.0, (6.0 - hidden.abs()).max(0.0));
    let (above, below) = (part.scroll, part.overflow() - part.scroll);
    Rect { min: part.rect.min - room(above), max: part.rect.max + room(below) }
}

fn docked([across, down]: [Flex; 2], wanted: Vec2, area: Rect) -> Rect {
    let room = area.size().max(Vec2::ZERO);
    let side =
        |flex, wanted: f32, room| if flex == Flex::Stretch { room } else { wanted.min(room) };
    let size = vec2(side(across, wanted.x, room.x), side(down, wanted.y, room.y));
    let min = area.min + (room - size) * vec2(across.share(), down.share());
    Rect { min, max: min + size }
}
