//! The order of mixed left-to-right and right-to-left text: the implicit rules of Unicode's
//! bidirectional algorithm (UAX 9), without its embedding controls.

use super::clusters::Cluster;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Left,
    Right,
    Number,
    Neutral,
}

impl Direction {
    pub fn of(character: char) -> Self {
        match character as u32 {
            0x30..0x3a | 0x660..0x66a | 0x6f0..0x6fa => Self::Number,
            0x590..0x900 | 0x200f | 0xfb1d..0xfe00 | 0xfe70..0xfefd => Self::Right,
            0x41..0x5b | 0x61..0x7b | 0x200e => Self::Left,
            0..0xc0 | 0xd7 | 0xf7 | 0x2000..0x2c00 | 0x3000..0x3005 | 0xfeff | 0x1f000..0x20000 => {
                Self::Neutral
            }
            _ => Self::Left,
        }
    }
}

/// Gives each cluster of a paragraph its level. The first letter sets the paragraph's direction.
pub(super) fn set_levels(clusters: &mut [Cluster]) {
    use Direction::*;
    if clusters.iter().all(|cluster| cluster.direction != Right) {
        return;
    }
    let mut directions = clusters.iter().map(|cluster| cluster.direction);
    let base = directions.find(|direction| matches!(direction, Left | Right)) == Some(Right);
    pair_brackets(clusters, if base { Right } else { Left });
    // Whether the last letter ran right to left, and where the neutrals since then began.
    let (mut right, mut neutrals) = (base, 0);
    for index in 0..=clusters.len() {
        let is_number = |at: usize| clusters.get(at).is_some_and(|it| it.direction == Number);
        let (before, after) = (is_number(index.wrapping_sub(1)), is_number(index + 1));
        let direction = match clusters.get(index).map(|it| (it.first, it.direction)) {
            Some((',' | '.' | ':' | '/' | '+' | '-', _)) if before && after => Number,
            Some(('%' | '$' | '€' | '£' | '#' | '°', _)) if before || after => Number,
            Some((_, Neutral)) => continue,
            Some((_, direction)) => direction,
            None if base => Right,
            None => Left,
        };
        let next = direction == Right || direction == Number && right;
        let level = |right| if right { 1 } else { 2 * u8::from(base) };
        let between = level(if next == right { right } else { base });
        clusters[neutrals..index].iter_mut().for_each(|cluster| cluster.level = between);
        if let Some(cluster) = clusters.get_mut(index) {
            cluster.level = if direction == Number && next { 2 } else { level(next) };
        }
        right = next;
        neutrals = index + 1;
    }
}

/// Gives both brackets of a pair one direction: the paragraph's, unless all inside them and the letter
/// before them run the other way.
fn pair_brackets(clusters: &mut [Cluster], base: Direction) {
    // For each open bracket: its index, the direction before it, and what the pair would take so far.
    let mut open = [(0, base, Direction::Neutral); 8];
    let (mut depth, mut last) = (0, base);
    for index in 0..clusters.len() {
        match (clusters[index].first, clusters[index].direction) {
            ('(' | '[' | '{', _) if depth < open.len() => {
                open[depth] = (index, last, Direction::Neutral);
                depth += 1;
            }
            (')' | ']' | '}', _) if depth > 0 => {
                depth -= 1;
                let (opener, _, direction) = open[depth];
                (clusters[opener].direction, clusters[index].direction) = (direction, direction);
            }
            (_, Direction::Neutral) => {}
            (_, direction) => {
                last = if direction == Direction::Number { last } else { direction };
                for (_, before, taken) in &mut open[..depth] {
                    *taken = if last == base || *taken == base { base } else { *before };
                }
            }
        }
    }
}

/// Puts a line's clusters in the order in which they stand from the left.
pub(super) fn reorder(line: &mut [Cluster]) {
    for level in [2, 1] {
        line.split_mut(|cluster| cluster.level < level).for_each(<[_]>::reverse);
    }
}

/// The bracket that faces the other way.
pub(super) fn mirrored(character: char) -> Option<char> {
    const PAIRS: [char; 10] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»'];
    PAIRS.iter().position(|&bracket| bracket == character).map(|index| PAIRS[index ^ 1])
}
