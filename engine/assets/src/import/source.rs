//! The names that a game's Rust gives. They are read from its text, since a ready-built game is
//! imported with no compiler at hand.

use rustc_lexer::{LiteralKind, TokenKind};
use std::collections::BTreeSet;
use std::path::Path;

/// What in a game's folder is no part of the program that players get.
const NOT_THE_PROGRAM: [&str; 10] = [
    "assets",
    "backend",
    "benches",
    "build.rs",
    "dist",
    "engine",
    "examples",
    "node_modules",
    "target",
    "tests",
];

/// What an import learns from a game's code. A comment counts for nothing.
#[derive(Default)]
pub(super) struct Program {
    /// Every string, so that a name counts in `asset!`, in `find`, in a table of levels or in a macro of the game's own.
    pub strings: BTreeSet<String>,
    /// Whether it may call `Assets::bytes`.
    pub reads_bytes: bool,
}

pub(super) fn read(game: &Path) -> Program {
    let is_program = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !(name.starts_with('.') || entry.depth() == 1 && NOT_THE_PROGRAM.contains(&&*name))
    };
    let walk = walkdir::WalkDir::new(game).min_depth(1).follow_links(true);
    let mut program = Program::default();
    for entry in walk.into_iter().filter_entry(is_program).flatten() {
        if entry.file_type().is_file()
            && entry.path().extension().is_some_and(|ending| ending == "rs")
            && let Ok(code) = std::fs::read_to_string(entry.path())
        {
            program.add(&code);
        }
    }
    program
}

impl Program {
    fn add(&mut self, code: &str) {
        let (mut rest, mut follows_path) = (code, false);
        for token in rustc_lexer::tokenize(code) {
            let (text, after) = rest.split_at(token.len);
            rest = after;
            match token.kind {
                TokenKind::Literal { kind, .. } => self.strings.extend(string_of(kind, text)),
                // A string's own `bytes()` takes no argument.
                TokenKind::Ident if text == "bytes" && follows_path => {
                    self.reads_bytes |= !after.starts_with("()");
                }
                TokenKind::Whitespace => continue,
                _ => {}
            }
            follows_path = matches!(token.kind, TokenKind::Dot | TokenKind::Colon);
        }
    }
}

fn string_of(kind: LiteralKind, literal: &str) -> Option<String> {
    let (inside, _) = literal.split_once('"')?.1.rsplit_once('"')?;
    let mut string = String::new();
    match kind {
        LiteralKind::Str { .. } => {
            rustc_lexer::unescape::unescape_str(inside, &mut |_, next| string.extend(next));
        }
        LiteralKind::RawStr { .. } => string.push_str(inside),
        _ => return None,
    }
    Some(string)
}
