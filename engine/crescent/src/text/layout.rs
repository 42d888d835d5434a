use super::breaks::{SOFT_HYPHEN, ends_line, may_break};
use super::clusters::{Cluster, cluster_at, find};
use super::{Font, Mark, SystemRuns, bidi, font::Typeface};
use crate::assets::Assets;
use crate::host::Outbox;
use crate::math::{Vec2, vec2};
use std::fmt::{self, Display, Write};
use std::ops::Range;

/// Bytes in one text.
const LONGEST_TEXT: usize = 50_000;
/// So that a text wrapped to its own measured width keeps its lines.
const SLACK: f32 = 0.01;

/// How the lines of a text line up with each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextAlign {
    /// By their left ends.
    #[default]
    Left,
    /// By their middles.
    Center,
    /// By their right ends.
    Right,
}

/// What decides where the letters go. See `TextStyle` for each field.
pub(crate) struct Setting {
    pub font: Font,
    pub size: f32,
    pub align: TextAlign,
    pub wrap: f32,
    pub max_lines: usize,
    pub line_height: f32,
    pub letter_spacing: f32,
}

pub(crate) struct Line {
    pub clusters: Range<usize>,
    /// The byte at which it starts.
    pub start: usize,
    pub left: f32,
    pub width: f32,
}

/// Sets text in lines, and holds the latest. That is quick enough to need no cache, and its lists are
/// used again, so it allocates nothing.
pub(crate) struct Typesetter {
    /// Nunito Bold comes first.
    pub faces: Vec<Typeface>,
    pub system: SystemRuns,
    pub text: String,
    /// Line by line, from the left.
    pub clusters: Vec<Cluster>,
    pub lines: Vec<Line>,
    pub line_height: f32,
    /// From a line's top. It leaves capitals in the middle of the line.
    pub baseline: f32,
    assets: Assets,
    outbox: Outbox,
}

impl Typesetter {
    pub fn new(assets: Assets, outbox: Outbox) -> Self {
        Self {
            faces: vec![Typeface::load(Font::BOLD, &assets).unwrap_or_default()],
            system: SystemRuns::new(outbox.clone()),
            text: String::new(),
            clusters: Vec::new(),
            lines: Vec::new(),
            line_height: 0.0,
            baseline: 0.0,
            assets,
            outbox,
        }
    }

    /// Sets a text, and gives the size of its block.
    pub fn set(&mut self, text: &dyn Display, setting: &Setting) -> Vec2 {
        self.text.clear();
        self.clusters.clear();
        self.lines.clear();
        let lengths = setting.size + setting.line_height + setting.letter_spacing;
        if !(lengths.is_finite() && setting.size >= 0.0) {
            self.outbox
                .warn("a text's size or spacing is NaN, infinite or negative, so it is not drawn");
            return Vec2::ZERO;
        }
        if write!(Bounded(&mut self.text), "{text}").is_err() {
            self.outbox
                .warn("a text is longer than 50,000 bytes, so it is cut there; draw it in parts");
        }
        let face = self.face(setting.font);
        self.line_height = setting.size * setting.line_height;
        self.baseline = (self.line_height + self.faces[face].cap_height() * setting.size) / 2.0;
        let mut start = Some(0);
        while let Some(byte) = start {
            start = self.paragraph(byte, face, setting);
        }
        let width = self.lines.iter().fold(0.0, |width, line| line.width.max(width));
        let share = [0.0, 0.5, 1.0][setting.align as usize];
        for line in &mut self.lines {
            let clusters = &mut self.clusters[line.clusters.clone()];
            bidi::reorder(clusters);
            line.left = (width - line.width) * share;
            let mut pen = line.left;
            for cluster in clusters {
                cluster.x = pen;
                pen += cluster.advance;
            }
        }
        vec2(width, self.lines.len() as f32 * self.line_height)
    }

    fn face(&mut self, font: Font) -> usize {
        self.faces.iter().position(|face| face.font == font).unwrap_or_else(
            || match Typeface::load(font, &self.assets) {
                Ok(face) => {
                    self.faces.push(face);
                    self.faces.len() - 1
                }
                Err(error) => {
                    self.outbox.warn(&error.to_string());
                    0
                }
            },
        )
    }

    /// Adds the lines of the paragraph that starts at a byte. Gives where the next one starts.
    fn paragraph(&mut self, start: usize, face: usize, setting: &Setting) -> Option<usize> {
        let mut first = self.clusters.len();
        let next = self.shape(start, face, setting);
        bidi::set_levels(&mut self.clusters[first..]);
        for cluster in self.clusters[first..].iter_mut().filter(|cluster| cluster.level == 1) {
            let twin = bidi::mirrored(cluster.first).and_then(|twin| find(&self.faces, face, twin));
            cluster.mark = twin.map_or(cluster.mark, |(face, glyph)| Mark::Glyph { face, glyph });
        }
        let hyphen = find(&self.faces, face, '-');
        let hyphen_width =
            hyphen.map_or(0.0, |(face, glyph)| self.faces[face].advance(glyph) * setting.size);
        loop {
            let start = self.clusters.get(first).map_or(start, |cluster| cluster.bytes.start);
            let mut last = first + line_end(&self.clusters[first..], setting.wrap, hyphen_width);
            let full = self.lines.len() + 1 >= setting.max_lines;
            if full && (last < self.clusters.len() || next.is_some()) {
                last = self.cut_short(first, face, setting);
            } else if let ([.., end], [_, ..]) = self.clusters[first..].split_at_mut(last - first)
                && let Some((face, glyph)) = hyphen.filter(|_| end.first == SOFT_HYPHEN)
            {
                end.mark = Mark::Glyph { face, glyph };
                end.advance = hyphen_width;
            }
            let line = &mut self.clusters[first..last];
            let shown = line.iter().rposition(|it| !it.is_space()).map_or(0, |index| index + 1);
            line[shown..].iter_mut().for_each(|space| space.level = 0);
            let width = line[..shown].iter().map(|cluster| cluster.advance).sum::<f32>()
                - line[..shown].last().map_or(0.0, |cluster| cluster.gap);
            self.lines.push(Line { clusters: first..last, start, left: 0.0, width });
            if last == self.clusters.len() {
                return next.filter(|_| !full);
            }
            first = last;
        }
    }

    /// Adds the clusters up to the end of the paragraph, and gives the byte at which the next starts.
    fn shape(&mut self, mut byte: usize, face: usize, setting: &Setting) -> Option<usize> {
        let Self { text, faces, system, clusters, .. } = self;
        let mut before = Mark::Blank;
        let room = (setting.wrap + SLACK) / setting.size;
        loop {
            let mut cluster = cluster_at(text, byte, faces, face, system, room)?;
            if ends_line(cluster.first) {
                let is_pair = matches!(text.as_bytes()[byte..], [b'\r', b'\n', ..]);
                return Some(cluster.bytes.end + usize::from(is_pair));
            }
            if let (Mark::Glyph { face, glyph }, Mark::Glyph { face: same, glyph: second }) =
                (before, cluster.mark)
                && face == same
                && let Some(last) = clusters.last_mut()
            {
                let kerning = faces[face].kerning(glyph, second) * setting.size;
                last.advance += kerning;
                last.gap += kerning;
            }
            cluster.gap = if cluster.advance > 0.0 { setting.letter_spacing } else { 0.0 };
            cluster.advance = cluster.advance * setting.size + cluster.gap;
            byte = cluster.bytes.end;
            before = cluster.mark;
            clusters.push(cluster);
        }
    }

    /// Ends the text in an ellipsis on the line that starts at a cluster. Gives the number of clusters.
    fn cut_short(&mut self, first: usize, face: usize, setting: &Setting) -> usize {
        let Self { text, faces, system, clusters, .. } = self;
        if let Some(mut dots) = cluster_at("…", 0, faces, face, system, 0.0) {
            dots.advance *= setting.size;
            let room = setting.wrap - dots.advance;
            clusters.truncate(first + fit(&clusters[first..], room));
            // A run that has the line to itself gives up letters instead.
            if let [only] = &mut clusters[first..]
                && let Some(cut) =
                    cluster_at(text, only.bytes.start, faces, face, system, room / setting.size)
                && cut.bytes.end < only.bytes.end
            {
                only.bytes = cut.bytes;
                only.advance = cut.advance * setting.size + only.gap;
            }
            while self.clusters[first..].last().is_some_and(Cluster::is_space) {
                self.clusters.pop();
            }
            let last = self.clusters.last();
            let end = last.map_or(0, |cluster| cluster.bytes.end);
            (dots.bytes, dots.level) = (end..end, last.map_or(0, |cluster| cluster.level));
            self.clusters.push(dots);
        }
        self.clusters.len()
    }
}

/// How many clusters fit in a width: at least one.
fn fit(clusters: &[Cluster], width: f32) -> usize {
    let mut pen = 0.0;
    for (index, cluster) in clusters.iter().enumerate() {
        pen += cluster.advance;
        if index > 0 && pen - cluster.gap > width + SLACK && !cluster.is_space() {
            return index;
        }
    }
    clusters.len()
}

/// How many clusters go on a line: up to the last place where it may end, or failing that all that fit.
fn line_end(clusters: &[Cluster], width: f32, hyphen_width: f32) -> usize {
    let most = fit(clusters, width);
    if most == clusters.len() {
        return most;
    }
    let hyphenated = fit(clusters, width - hyphen_width);
    let may_end = |&end: &usize| {
        let (line, next) = (&clusters[..end], &clusters[end]);
        if next.is_space() {
            return false;
        }
        line.iter().rposition(|cluster| !cluster.is_space()).is_some_and(|shown| {
            may_break(line[shown].last, shown + 1 < end, next.first)
                && (line[end - 1].last != SOFT_HYPHEN || end <= hyphenated)
        })
    };
    (1..=most).rev().find(may_end).unwrap_or(most)
}

/// Takes text up to the limit, then fails.
struct Bounded<'a>(&'a mut String);

impl Write for Bounded<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let taken = text.floor_char_boundary(LONGEST_TEXT - self.0.len());
        self.0.push_str(&text[..taken]);
        if taken == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typeset(text: &str, wrap: f32, max_lines: usize) -> Typesetter {
        let outbox = Outbox::default();
        let mut set = Typesetter::new(Assets::new(Default::default(), "", outbox.clone()), outbox);
        let (font, align) = (Font::BOLD, TextAlign::Left);
        let (size, line_height, letter_spacing) = (10.0, 1.0, 0.0);
        set.set(
            &text,
            &Setting { font, size, align, wrap, max_lines, line_height, letter_spacing },
        );
        set
    }

    /// The text as it stands from the left, with runs in their own reading order and `|` between lines.
    fn shown(text: &str, wrap: f32, max_lines: usize) -> String {
        let set = typeset(text, wrap, max_lines);
        let part = |it: &Cluster| if it.bytes.is_empty() { "…" } else { &text[it.bytes.clone()] };
        let line = |line: &Line| set.clusters[line.clusters.clone()].iter().map(part).collect();
        set.lines.iter().map(line).collect::<Vec<String>>().join("|")
    }

    #[test]
    fn lines_break_at_spaces_then_inside_words() {
        assert_eq!(shown("one two three\n\nx", 42.0, 9), "one two |three||x");
        assert_eq!(shown("mmmmm", 20.0, 9), "mm|mm|m");
        assert_eq!(shown("ab", 0.0, 9), "a|b");
        assert_eq!(shown("你好。世界", 25.0, 9), "你|好。|世界");
    }

    /// Each `|` is a place where a line may end, and there is no other.
    #[test]
    fn lines_may_end_where_unicode_allows() {
        for marked in [
            "well-|known |and/|or |1/2 |-5 |a|—|b",
            "Quoi ? |Oui ! |( a ) |b\u{a0}c |d\u{2011}e |f\u{2060}g |h\u{200b}|i\u{2003}|j",
            "$5.00, |12% |(a)b |x.y |it's |\"so\" |wait…|go |f(x)",
            "ちょっ|と|待っ|て、|「ゲー|ム」|だ！|【新】|人々|￥５|０％",
            "他|说：|“你|好”|吗？|《书》|한|국|어",
            "ผู้|เล่นที่|เก็บ|ได้จะ|ชนะ |ພາສາ|ໄທ",
            "བོད་|སྐད། |एक।|दो |раз-|два",
        ] {
            let text = marked.replace('|', "");
            let mut clusters = typeset(&text, f32::INFINITY, 9).clusters;
            for cluster in &mut clusters {
                cluster.advance = 1.0;
                cluster.gap = 0.0;
            }
            // An end that is forced falls just where the width runs out, so each is tried after a word.
            let mut found = text.clone();
            for end in (1..clusters.len()).rev().filter(|&end| !clusters[end].is_space()) {
                let mut line = typeset("a ", f32::INFINITY, 9).clusters;
                line.iter_mut().for_each(|cluster| cluster.advance = 0.0);
                line.extend_from_slice(&clusters);
                if line_end(&line, end as f32, 0.0) == end + 2 {
                    found.insert(clusters[end].bytes.start, '|');
                }
            }
            assert_eq!(found, marked);
        }
    }

    #[test]
    fn every_kind_of_line_end_ends_one_line() {
        assert_eq!(shown("a\r\nb\rc\u{2028}d\u{2029}e\u{85}f\u{c}g", 99.0, 9), "a|b|c|d|e|f|g");
    }

    #[test]
    fn a_soft_hyphen_shows_only_where_it_ends_a_line() {
        let width = |text, wrap| typeset(text, wrap, 9).lines[0].width;
        assert_eq!(width("mm\u{ad}mm", 99.0), width("mmmm", 99.0));
        assert_eq!(width("mm\u{ad}mm", 30.0), width("mm", 99.0) + width("-", 99.0));
        assert_eq!(shown("m\u{ad}m\u{ad}mm", 19.0, 2).split('|').next(), Some("m\u{ad}"));
    }

    #[test]
    fn a_run_is_cut_only_between_whole_letters() {
        assert_eq!(shown("เก็บน้ำ", 0.0, 9), "เก็|บ|น้ำ");
        assert_eq!(shown("किताबस्ते", 0.0, 9), "कि|ता|ब|स्ते");
        assert_eq!(shown("ខ្មែរ", 0.0, 9), "ខ្មែ|រ");
    }

    #[test]
    fn text_past_the_last_line_becomes_an_ellipsis() {
        // The ellipsis needs room of its own.
        assert_eq!(shown("one two three", 45.0, 1), "one tw…");
        assert_eq!(shown("one two three", 48.0, 1), "one two…");
        assert_eq!(shown("one\ntwo", 99.0, 1), "one…");
        assert_eq!(shown("one two", 99.0, 1), "one two");
    }

    #[test]
    fn right_to_left_words_take_their_places() {
        let (a, b) = ("אב", "גד");
        let order = |text: String| shown(&text, f32::INFINITY, 9);
        assert_eq!(order(format!("Hi {a} {b}!")), format!("Hi {b} {a}!"));
        assert_eq!(order(format!("{a} one two {b}!")), format!("!{b} one two {a}"));
        assert_eq!(order(format!("{a} 1,250 {b} 5%")), format!("5% {b} 1,250 {a}"));
        assert_eq!(order(format!("Go 12 {a} 34")), format!("Go 12 34 {a}"));
        // These brackets are drawn mirrored.
        assert_eq!(order(format!("Hi {a} ({b}) x")), format!("Hi ){b}( {a} x"));
        assert_eq!(order(format!("Hi ({b}) {a}")), format!("Hi ({b}) {a}"));
    }

    #[test]
    fn an_emoji_sequence_is_never_split() {
        assert_eq!(shown("👩🏽‍🚀🇫🇷🇯🇵1️⃣e\u{301}", 0.0, 9), "👩🏽‍🚀|🇫🇷|🇯🇵|1️⃣|e\u{301}");
    }
}
