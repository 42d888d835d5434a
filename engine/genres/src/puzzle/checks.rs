//! Refuses a config that cannot be played.

use super::PuzzleConfig;
use super::feedback::CUES;
use super::level::{Level, STOCK_LETTERS};
use super::look::{BACKGROUND, COLOR_CLEAR};
use crate::common::Sounds;
use crate::common::check::{self, Checked};
use crescent::assets::Assets;
use std::fmt::Display;

impl PuzzleConfig {
    pub(super) fn piece_names(&self) -> Vec<&str> {
        self.pieces.iter().map(|piece| piece.name.as_str()).collect()
    }

    pub(super) fn blocker_names(&self) -> Vec<&str> {
        self.blockers.iter().map(|blocker| blocker.name.as_str()).collect()
    }

    /// All that a board may have.
    pub(super) fn letters(&self) -> impl Iterator<Item = char> {
        let pieces = self.pieces.iter().filter_map(|piece| piece.letter.as_deref());
        let blockers = self.blockers.iter().map(|blocker| blocker.letters.as_str());
        [STOCK_LETTERS].into_iter().chain(pieces).chain(blockers).flat_map(str::chars)
    }

    pub(super) fn check(&self, assets: &Assets) -> Checked {
        check::name("title", &self.title)?;
        check::within("hint_after", self.hint_after, 0.0..=600.0)?;
        check::count("praise", self.praise.len(), 0..=8)?;
        for (index, word) in self.praise.iter().enumerate() {
            check::name(format_args!("praise[{index}]"), word)?;
        }
        check::within("points.piece", self.points.piece, 1..=10_000)?;
        check::within("points.blocker", self.points.blocker, 0..=10_000)?;
        check::within("points.special", self.points.special, 0..=10_000)?;
        check::within("points.spare_move", self.points.spare_move, 0..=10_000)?;
        check::count("pieces", self.pieces.len(), 3..=8)?;
        check::count("blockers", self.blockers.len(), 0..=12)?;
        check::count("levels", self.levels.len(), 1..=200)?;
        check::within("stars_for_moves", self.stars_for_moves, 0..=600)?;
        self.check_boosters()?;
        self.check_names(assets)?;
        self.check_letters()?;
        Sounds::check(&self.sounds, &CUES.map(|cue| cue.name), assets)?;
        (0..self.levels.len()).try_for_each(|index| Level::read(self, index).map(drop))
    }

    fn check_boosters(&self) -> Checked {
        check::count("boosters", self.boosters.len(), 0..=3)?;
        check::names("boosters", &Vec::from_iter(self.boosters.iter().map(|it| it.name.as_str())))?;
        self.boosters.iter().enumerate().try_for_each(|(index, booster)| {
            check::within(format_args!("boosters[{index}].pieces"), booster.pieces, 10..=999)?;
            check::within(format_args!("boosters[{index}].from_level"), booster.from_level, 1..=200)
        })
    }

    /// Pieces and blockers share the names of `[images]`.
    fn check_names(&self, assets: &Assets) -> Checked {
        let mut known = vec![BACKGROUND, COLOR_CLEAR];
        for (list, names) in [("pieces", self.piece_names()), ("blockers", self.blocker_names())] {
            for (index, name) in names.into_iter().enumerate() {
                let field = format_args!("{list}[{index}].name");
                check::name(field, name)?;
                check::require(!known.contains(&name), field, "is taken; give each its own name")?;
                known.push(name);
            }
        }
        for (name, &file) in &self.images {
            let field = format_args!("images.{name}");
            check::find(field, name, "image of this game", &known)?;
            check::image(field, assets, file)?;
        }
        let levels: Vec<_> = self.levels.iter().map(|level| level.name.as_str()).collect();
        check::names("levels", &levels)
    }

    fn check_letters(&self) -> Checked {
        let mut taken = String::from(STOCK_LETTERS);
        let mut claim = |field: &dyn Display, letters: &str, most: usize, rule: &str| {
            let fits = (1..=most).contains(&letters.chars().count());
            check::require(fits && !letters.contains(char::is_whitespace), field, rule)?;
            letters.chars().try_for_each(|letter| {
                let rule = format_args!("must not use \"{letter}\", which has a meaning already");
                check::require(!taken.contains(letter), field, rule)?;
                taken.push(letter);
                Ok(())
            })
        };
        for (index, piece) in self.pieces.iter().enumerate() {
            if let Some(letter) = &piece.letter {
                claim(&format_args!("pieces[{index}].letter"), letter, 1, "must be one letter")?;
            }
        }
        self.blockers.iter().enumerate().try_for_each(|(index, blocker)| {
            let rule = "must have from 1 to 3 letters: for one layer, for two and for three";
            claim(&format_args!("blockers[{index}].letters"), &blocker.letters, 3, rule)
        })
    }
}
