//! A line of text being edited. Places are bytes, and move by characters as a reader counts them.

use crate::host::Key;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Line {
    pub text: String,
    /// Where the selection began, and the caret.
    pub selection: [usize; 2],
}

impl Line {
    /// Takes text from the game or the platform. Places that are not in it move to its end.
    pub fn set(&mut self, text: &str, selection: [usize; 2]) {
        text.clone_into(&mut self.text);
        self.selection =
            selection.map(|at| if text.is_char_boundary(at) { at } else { text.len() });
    }

    pub fn caret(&self) -> usize {
        self.selection[1]
    }

    pub fn selected(&self) -> Range<usize> {
        let [from, to] = self.selection;
        from.min(to)..from.max(to)
    }

    /// Replaces the selection. A line has no room for line breaks or other control characters.
    pub fn insert(&mut self, typed: &str) {
        let selected = self.selected();
        let mut text = String::from(&self.text[..selected.start]);
        text.extend(typed.chars().filter(|character| !character.is_control()));
        self.selection = [text.len(); 2];
        text.push_str(&self.text[selected.end..]);
        self.text = text;
    }

    /// Drops characters past `most`, those before the caret first, since they were typed last. True
    /// when there were any.
    pub fn limit(&mut self, most: usize) -> bool {
        let excess = boundaries(&self.text).count().saturating_sub(most.saturating_add(1));
        if excess > 0 {
            let caret = self.caret();
            let before = boundaries(&self.text).take_while(|&at| at < caret).count();
            let first = before.saturating_sub(excess);
            let at = |index| boundaries(&self.text).nth(index).unwrap_or(self.text.len());
            self.selection = [at(first), at(first + excess)];
            self.insert("");
        }
        excess > 0
    }

    /// Carries out an editing key. False for any other.
    pub fn press(&mut self, key: Key) -> bool {
        let caret = self.caret();
        let before = boundaries(&self.text).take_while(|&at| at < caret).last().unwrap_or(0);
        let after = boundaries(&self.text).find(|&at| at > caret).unwrap_or(caret);
        match key {
            Key::ArrowLeft => self.selection = [before; 2],
            Key::ArrowRight => self.selection = [after; 2],
            Key::Home => self.selection = [0; 2],
            Key::End => self.selection = [self.text.len(); 2],
            Key::Backspace | Key::Delete => {
                if self.selected().is_empty() {
                    self.selection[0] = if key == Key::Delete { after } else { before };
                }
                self.insert("");
            }
            _ => return false,
        }
        true
    }
}

/// Where each character starts, and the end. Accents, emoji sequences and flags stay whole; Unicode's
/// full tables would cost every player a download.
fn boundaries(text: &str) -> impl Iterator<Item = usize> {
    let (mut joined, mut half_flag) = (false, false);
    let starts = text.char_indices().filter_map(move |(at, character)| {
        let is_flag = matches!(character, '\u{1f1e6}'..='\u{1f1ff}');
        let extends = matches!(character,
            '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{64b}'..='\u{65f}' | '\u{200d}'
            | '\u{20d0}'..='\u{20ff}' | '\u{3099}'..='\u{309a}' | '\u{fe00}'..='\u{fe0f}'
            | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}');
        let continues = at > 0 && (extends || joined || (is_flag && half_flag));
        joined = character == '\u{200d}';
        half_flag = is_flag && !half_flag;
        (!continues).then_some(at)
    });
    starts.chain([text.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backspace_takes_one_character_as_a_reader_sees_it() {
        for last in ["e\u{301}", "\u{e9}", "👍🏽", "👩‍👩‍👧", "🇫🇷", "❤️", "字"]
        {
            let mut line = Line::default();
            line.insert(&["🇩🇪", last].concat());
            line.press(Key::Backspace);
            assert_eq!(line.text, "🇩🇪", "{last}");
        }
    }

    #[test]
    fn a_full_line_refuses_what_was_typed_and_keeps_the_rest() {
        let mut line = Line::default();
        line.set("abcd", [2, 2]);
        line.insert("👍🏽\nXY");
        assert!(line.limit(5));
        assert_eq!((line.text.as_str(), line.caret()), ("ab👍🏽cd", 10));
        line.set("abcdef", [0, 0]);
        assert!(line.limit(4) && !line.limit(4));
        assert_eq!(line.text.len(), 4);
    }

    #[test]
    fn a_selection_that_is_not_in_the_text_moves_to_its_end() {
        let mut line = Line::default();
        line.set("é", [1, 99]);
        assert_eq!(line.selection, [2, 2]);
    }
}
