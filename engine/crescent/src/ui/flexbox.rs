//! The part of CSS flexbox that a HUD needs: rows and columns, gaps, padding, growing, shrinking,
//! wrapping and alignment. Results are kept until a part or one of its descendants changes.

use super::Flex;
use super::part::Style;
use super::tree::{Nodes, PartId};
use crate::canvas::Painter;
use crate::math::{Vec2, vec2};

/// Logical pixels that a list keeps when there is not room for all of it.
const SHORTEST_LIST: f32 = 48.0;

pub(super) struct Layout {
    /// From the parent's top left, before scrolling.
    pub offset: Vec2,
    pub size: Vec2,
    pub stale: bool,
    /// The style that the rest was worked out for.
    style: Style,
    /// The room last offered, and the size wanted in it.
    measured: Option<(f32, Vec2)>,
    /// How small it can get and still look right.
    least: Vec2,
    /// The size that the children were placed in.
    arranged: Option<Vec2>,
}

impl Layout {
    pub fn new(style: Style) -> Self {
        let zero = Vec2::ZERO;
        Self {
            offset: zero,
            size: zero,
            stale: true,
            style,
            measured: None,
            least: zero,
            arranged: None,
        }
    }

    /// Forgets the results if anything changed, and says whether it did.
    pub fn refresh(&mut self, style: &Style, changed: bool) -> bool {
        let stale = std::mem::take(&mut self.stale) || changed || self.style != *style;
        if stale {
            self.style = *style;
            self.measured = None;
            self.arranged = None;
        }
        stale
    }
}

pub(super) struct Flexbox<'a> {
    pub nodes: &'a mut Nodes,
    pub painter: &'a mut Painter,
}

/// Sums over one line of children, along it.
#[derive(Default)]
struct Line {
    end: usize,
    /// Those that take up room, and so have gaps between them.
    count: f32,
    length: f32,
    grow: f32,
    /// What they can give up and still look right, and what more they can give up if they must.
    give: f32,
    squeeze: f32,
}

impl Flexbox<'_> {
    /// The size that a part wants, given at most `room` across.
    pub fn measure(&mut self, id: PartId, room: f32) -> Vec2 {
        let node = &mut self.nodes[id];
        if let Some((known, size)) = node.layout.measured
            && (known == room || (size.x..known).contains(&room))
        {
            return size;
        }
        let style = node.part.style;
        let limit = room.min(style.max.x).max(0.0);
        let padding = style.padding * 2.0;
        let inner = (style.width.unwrap_or(limit).min(limit) - padding.x).max(0.0);
        let (content, least) = if node.declared == 0 {
            let (content, least) = node.widget.measure(&node.part, inner, self.painter);
            node.part.content = content;
            (content, vec2(least, content.y))
        } else {
            self.flow(id, vec2(inner, f32::INFINITY), false)
        };
        let settle = |inner: Vec2| {
            let outer = inner + padding;
            let size = vec2(style.width.unwrap_or(outer.x), style.height.unwrap_or(outer.y));
            size.max(style.min).min(vec2(limit, style.max.y))
        };
        let (size, layout) = (settle(content), &mut self.nodes[id].layout);
        // Measuring borrowed the children's sizes, so they must be placed again.
        layout.measured = Some((room, size));
        layout.least = settle(least);
        if style.scrolls {
            layout.least.y = layout.least.y.min(style.min.y.max(SHORTEST_LIST + padding.y));
        }
        layout.arranged = None;
        size
    }

    /// Gives a part its size, and places its children in it.
    pub fn arrange(&mut self, id: PartId, size: Vec2) {
        let node = &mut self.nodes[id];
        node.layout.size = size;
        if node.layout.arranged == Some(size) || node.declared == 0 {
            return;
        }
        let inner = (size - node.part.style.padding * 2.0).max(Vec2::ZERO);
        let (content, _) = self.flow(id, inner, true);
        let node = &mut self.nodes[id];
        node.part.content = content;
        node.layout.arranged = Some(size);
    }

    /// Runs the children into lines. Gives the size that they take, and the least that they could.
    fn flow(&mut self, id: PartId, inner: Vec2, place: bool) -> (Vec2, Vec2) {
        let (style, children) = (self.nodes[id].part.style, self.nodes[id].declared);
        let (along, across) = if style.row { (0, 1) } else { (1, 0) };
        let (mut extent, mut least, mut start) = (Vec2::ZERO, Vec2::ZERO, 0);
        while start < children {
            let line = self.gather(id, start, inner, along);
            let free = inner[along] - line.length;
            let spare = if place { free.max(0.0) } else { 0.0 };
            let short = if style.scrolls { 0.0 } else { (-free).max(0.0) };
            let ratio = |amount: f32, of: f32| if of > 0.0 { (amount / of).max(0.0) } else { 0.0 };
            let given = ratio(short, line.give).min(1.0);
            let squeezed = ratio(short - line.give, line.squeeze).min(1.0);

            let (mut length, mut thickness) = ((line.count - 1.0).max(0.0) * style.gap, 0.0f32);
            let mut line_least = Vec2::ZERO;
            line_least[along] = length;
            for index in start..line.end {
                let child = self.nodes[id].children[index];
                let (give, squeeze) = self.slack(child, along);
                let node = &self.nodes[child];
                let (mut size, child_least) = (node.layout.size, node.layout.least);
                let change = ratio(spare, line.grow) * node.part.style.grow;
                size[along] += change - give * given - squeeze * squeezed;
                size = size.min(node.part.style.max);
                if style.row && size.x < node.layout.size.x {
                    size.y = self.measure(child, size.x).y;
                }
                self.nodes[child].layout.size = size;
                length += size[along];
                thickness = thickness.max(size[across]);
                line_least[along] += child_least[along];
                line_least[across] = line_least[across].max(child_least[across]);
            }

            let edge = extent[across] + if start > 0 { style.gap } else { 0.0 };
            if place {
                let only_line = start == 0 && line.end == children;
                let band = if only_line { inner[across] } else { thickness };
                let left = (inner[along] - length).max(0.0);
                self.place(id, start..line.end, [edge, band], left, line.count);
            }
            extent[along] = extent[along].max(length);
            extent[across] = edge + thickness;
            least[along] = least[along].max(line_least[along]);
            least[across] = edge + line_least[across];
            start = line.end;
        }
        (extent, least.min(extent))
    }

    /// Measures children from `start` until the line is full.
    fn gather(&mut self, id: PartId, start: usize, inner: Vec2, along: usize) -> Line {
        let Style { wrap, row, gap, .. } = self.nodes[id].part.style;
        let mut line = Line { end: start, ..Line::default() };
        while line.end < self.nodes[id].declared {
            let child = self.nodes[id].children[line.end];
            let size = self.measure(child, inner.x);
            self.nodes[child].layout.size = size;
            let grow = self.nodes[child].part.style.grow;
            if size[along] > 0.0 {
                let length = line.length + size[along] + if line.count > 0.0 { gap } else { 0.0 };
                if wrap && row && line.count > 0.0 && length > inner.x + 0.01 {
                    break;
                }
                line.length = length;
                line.count += 1.0;
            }
            let (give, squeeze) = self.slack(child, along);
            line.grow += grow;
            line.give += give;
            line.squeeze += squeeze;
            line.end += 1;
        }
        line
    }

    /// What a child can give up and still look right, and what more it can. Only widths are squeezed.
    fn slack(&self, id: PartId, along: usize) -> (f32, f32) {
        let node = &self.nodes[id];
        let least = node.layout.least[along].min(node.layout.size[along]);
        let floor = if along == 0 { node.part.style.min.x.min(least) } else { least };
        (node.layout.size[along] - least, least - floor)
    }

    /// Places one line in the band that starts at `edge`, with `left` to spare along it.
    fn place(
        &mut self,
        id: PartId,
        line: std::ops::Range<usize>,
        [edge, band]: [f32; 2],
        left: f32,
        count: f32,
    ) {
        let style = self.nodes[id].part.style;
        let (along, across) = if style.row { (0, 1) } else { (1, 0) };
        let spread = style.justify == Flex::Stretch && count > 1.0;
        let gap = style.gap + if spread { left / (count - 1.0) } else { 0.0 };
        let mut at = left * style.justify.share();
        for index in line {
            let child = self.nodes[id].children[index];
            let node = &mut self.nodes[child];
            let (own, mut size) = (&node.part.style, node.layout.size);
            let fixed = if style.row { own.height } else { own.width };
            if (own.fill || style.align == Flex::Stretch) && fixed.is_none() {
                size[across] = band.min(own.max[across]);
            }
            size[across] = size[across].min(band.max(node.layout.least[across]));
            let share = if style.align == Flex::Stretch { 0.5 } else { style.align.share() };
            let mut offset = style.padding;
            offset[along] += at;
            offset[across] += edge + (band - size[across]) * share;
            node.layout.offset = offset;
            let has_gap = node.layout.measured.is_some_and(|(_, wanted)| wanted[along] > 0.0);
            at += size[along] + if has_gap { gap } else { 0.0 };
            self.arrange(child, size);
        }
    }
}
