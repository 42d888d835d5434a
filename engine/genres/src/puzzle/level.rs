//! Reads a level's config into a board and goals, and refuses one that cannot be played.

use super::board::{Blocker, Board, Cell, Piece};
use super::{Goal, PuzzleConfig, Special};
use crate::common::check::{self, Fault};
use crescent::math::{IVec2, ivec2};
use crescent::prelude::*;
use std::fmt::Display;

/// The letters that every board knows.
pub const STOCK_LETTERS: &str = ".-=|*@";
/// Cells along a side. More would be too small for a finger.
const LARGEST: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Piece(u8),
    Blocker(u8),
    Score,
}

#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub target: Target,
    /// With none, no blocker of its kind may be left.
    pub count: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Level {
    pub moves: u32,
    pub colors: Vec<u8>,
    pub tasks: Vec<Task>,
    pub stars: [u32; 2],
    pub has_boosters: bool,
    /// One way to deal it.
    pub board: Board,
    /// The shape of its frame.
    pub slabs: Vec<Rect>,
    /// The pieces whose colours the config leaves to chance.
    free: Vec<IVec2>,
}

impl Level {
    /// The config's pieces and blockers have been checked.
    pub fn read(config: &PuzzleConfig, index: usize) -> Result<Self, Fault> {
        let (level, field) = (&config.levels[index], format_args!("levels[{index}]"));
        check::within(format_args!("{field}.moves"), level.moves, 1..=200)?;
        level.tip.iter().try_for_each(|tip| check::name(format_args!("{field}.tip"), tip))?;
        let stars =
            level.stars.unwrap_or([20, 30].map(|it| it * config.points.piece * level.moves));
        let rule = "must give the score for two stars, then a higher one for three";
        check::require(stars[0] < stars[1], format_args!("{field}.stars"), rule)?;
        let colors = read_colors(config, &level.pieces, &format_args!("{field}.pieces"))?;

        let rows = format_args!("{field}.board");
        let board = read_board(config, &level.board, &rows)?;
        check::require(!board.has_match(), rows, "must not start with three in a line")?;
        let free = board.find(&|_, cell| {
            cell.piece
                .is_some_and(|it| it.color.is_none() && it.special != Some(Special::ColorClear))
        });
        let rule = "has no possible move; leave room to swap a piece into a line of three";
        let board = board.dealt(&free, &colors, &mut Random::new(0));
        let board = board.ok_or_else(|| check::fault(rows, rule))?;

        let slabs = super::look::slabs(&board);
        let has_boosters = config.boosters.iter().any(|it| it.from_level as usize <= index + 1);
        let (moves, tasks) = (level.moves, Vec::new());
        let mut read = Self { slabs, moves, colors, tasks, stars, has_boosters, board, free };
        check::count(format_args!("{field}.goals"), level.goals.len(), 1..=4)?;
        for (number, goal) in level.goals.iter().enumerate() {
            let field = format_args!("{field}.goals[{number}]");
            let task = read.task(config, goal, &field)?;
            let is_new = read.tasks.iter().all(|it| it.target != task.target);
            check::require(is_new, field, "repeats an earlier goal; join the two")?;
            read.tasks.push(task);
        }
        Ok(read)
    }

    pub fn deal(&self, random: &mut Random) -> Board {
        let mut blank = self.board.clone();
        self.free.iter().for_each(|&at| blank.paint(at, None));
        blank.dealt(&self.free, &self.colors, random).unwrap_or_else(|| self.board.clone())
    }

    fn task(&self, config: &PuzzleConfig, goal: &Goal, field: &dyn Display) -> Result<Task, Fault> {
        let count = format_args!("{field}.count");
        match (&goal.collect, &goal.clear, goal.score) {
            (Some(name), None, None) => {
                let field = format_args!("{field}.collect");
                let color = check::find(field, name, "piece", &config.piece_names())? as u8;
                let rule = "never falls in this level; add it to the level's pieces";
                check::require(self.colors.contains(&color), field, rule)?;
                check::within(count, goal.count.unwrap_or(0), 1..=999)?;
                Ok(Task { target: Target::Piece(color), count: goal.count })
            }
            (None, Some(name), None) => {
                let (field, known) = (format_args!("{field}.clear"), config.blocker_names());
                check::require(!known.is_empty(), field, "names no blocker; add [[blockers]]")?;
                let id = check::find(field, name, "blocker", &known)? as u8;
                let (found, letters) =
                    (self.board.count_blockers(id), &config.blockers[usize::from(id)].letters);
                let rule =
                    format_args!("is not on this level's board; place it with \"{letters}\"");
                check::require(found > 0, field, rule)?;
                let rule =
                    format_args!("must be from 1 to {found}, which is all that the board has");
                check::require((1..=found).contains(&goal.count.unwrap_or(found)), count, rule)?;
                Ok(Task { target: Target::Blocker(id), count: goal.count })
            }
            (None, None, Some(score)) => {
                check::within(format_args!("{field}.score"), score, 1..=9_999_999)?;
                check::require(goal.count.is_none(), count, "means nothing to a score; remove it")?;
                Ok(Task { target: Target::Score, count: goal.score })
            }
            _ => Err(check::fault(field, "must have just one of collect, clear and score")),
        }
    }
}

fn read_colors(
    config: &PuzzleConfig,
    names: &[String],
    field: &dyn Display,
) -> Result<Vec<u8>, Fault> {
    if names.is_empty() {
        return Ok((0..config.pieces.len() as u8).collect());
    }
    let (known, mut colors) = (config.piece_names(), Vec::new());
    for (index, name) in names.iter().enumerate() {
        let field = format_args!("{field}[{index}]");
        let color = check::find(field, name, "piece", &known)? as u8;
        check::require(!colors.contains(&color), field, "is listed twice")?;
        colors.push(color);
    }
    check::require(colors.len() >= 3, field, "must name at least 3 pieces")?;
    Ok(colors)
}

fn read_board(config: &PuzzleConfig, rows: &[String], field: &dyn Display) -> Result<Board, Fault> {
    check::count(field, rows.len(), 1..=LARGEST)?;
    let letters = |row: usize| rows[row].chars().filter(|letter| !letter.is_whitespace());
    let (width, mut cells) = (letters(0).count(), Vec::new());
    for row in 0..rows.len() {
        let (field, length) = (format_args!("{field}[{row}]"), letters(row).count());
        let rule = format_args!("must have from 1 to {LARGEST} cells");
        check::require((1..=LARGEST).contains(&length), field, rule)?;
        let rule =
            format_args!("has {length} cells, but the first row has {width}; a hole is \"-\"");
        check::require(length == width, field, rule)?;
        for letter in letters(row) {
            cells.push(read_cell(config, letter).ok_or_else(|| {
                let known: String = config.letters().flat_map(|known| [' ', known]).collect();
                check::fault(field, format_args!("has the unknown letter \"{letter}\"; use{known}"))
            })?);
        }
    }
    Ok(Board { size: ivec2(width as i32, rows.len() as i32), cells })
}

fn read_cell(config: &PuzzleConfig, letter: char) -> Option<Cell> {
    let with = |piece| Some(Cell { is_hole: false, piece: Some(piece), blocker: None });
    let any = Piece::default();
    match letter {
        '-' => return Some(Cell::HOLE),
        '.' => return with(any),
        '=' => return with(any.with(Special::Row)),
        '|' => return with(any.with(Special::Column)),
        '*' => return with(any.with(Special::Bomb)),
        '@' => return with(any.with(Special::ColorClear)),
        _ => {}
    }
    let mut pieces = config.pieces.iter().map(|piece| piece.letter.as_deref().unwrap_or(""));
    if let Some(color) = pieces.position(|own| own.starts_with(letter)) {
        return with(Piece { color: Some(color as u8), ..any });
    }
    config.blockers.iter().zip(0..).find_map(|(config, id)| {
        let layers = config.letters.chars().position(|own| own == letter)? as u8 + 1;
        let blocker = Some(Blocker { id, kind: config.kind, layers, shaken: f32::MIN });
        Some(Cell { is_hole: false, piece: (!config.kind.fills_cell()).then_some(any), blocker })
    })
}
