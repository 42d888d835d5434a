//! All that makes one puzzle differ from another.

use crate::{Contests, HudColors};
use crescent::prelude::*;
use serde::Deserialize;

table! {
    /// A whole match-three game.
    #[derive(Clone, Debug, PartialEq)]
    pub struct PuzzleConfig {
        /// The name on the title screen.
        title: String = "Puzzle".into() => into,
        /// Seconds without a move before one is shown. With 0, only the first play has a hint.
        hint_after: f32 = 5.0,
        /// What is said of ever better moves, mildest first.
        praise: Vec<String> = ["Nice!", "Great!", "Superb!", "Amazing!"].map(String::from).into(),
        /// The world behind the board.
        look: Look = Look::default(),
        /// What things are worth.
        points: Points = Points::default(),
        /// What is matched.
        pieces: Vec<PieceConfig> = stock_pieces(),
        /// What stands in the way.
        blockers: Vec<BlockerConfig> = Vec::new(),
        /// In the order of the map.
        levels: Vec<LevelConfig> = vec![LevelConfig::default()],
        /// Up to three helpers, which clearing pieces charges.
        boosters: Vec<Booster> = Vec::new() => into,
        /// Each this many stars earn one offer of five more moves in a lost level. With 0, only an ad does.
        stars_for_moves: u32 = 0,
        /// A mood, such as "calm", or a whole piece. A `music` file among the `sounds` plays in its place.
        music: Option<Tune> = None => into,
        /// Another number gives the stock sounds other voices.
        sound_seed: u32 = 0,
        /// Verified scores, ghosts, challenges and the daily seed.
        contests: Contests = Contests::default(),
        /// The colours of the menus.
        hud: HudColors = HudColors::default(),
        /// Images in place of a piece or blocker of that name, `color_clear` or `background`.
        images: Map<String, Asset> = Map::new(),
        /// Files in place of the sounds of those names.
        sounds: Map<String, Asset> = Map::new(),
    }
}

table! {
    /// The world behind the board.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Look {
        /// What is drawn there.
        scenery: Scenery = Scenery::Peaks,
        /// The top of the sky or the water.
        sky: Color = Color::hex(0x4d7cfe),
        /// The bottom of it.
        horizon: Color = Color::hex(0xffc4dd),
        /// The land.
        ground: Color = Color::hex(0x4fd078),
        /// The board's cells.
        board: Color = Color::hex(0x2a2170),
        /// The board's frame, and the map's road.
        trim: Color = Color::hex(0xfff0d2),
    }
}

/// What is drawn behind the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scenery {
    /// Snowy mountains, clouds, hills and round trees.
    Peaks,
    /// Shafts of light, bubbles, fish and weed.
    Reef,
    /// Only the sky's colours, and twinkling stars.
    Stars,
}

table! {
    /// What things are worth.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Points {
        /// Each piece, times its place in the cascade, up to five times.
        piece: u32 = 20,
        /// Each layer of a blocker.
        blocker: u32 = 40,
        /// Making a special piece.
        special: u32 = 100,
        /// Each move that is left when the goals are met.
        spare_move: u32 = 200,
    }
}

table! {
    /// One kind of piece.
    #[derive(Clone, Debug, PartialEq)]
    pub struct PieceConfig {
        /// What goals, levels and images call it.
        name: String = String::new() => into,
        /// Its outline, by which it is told apart without its colour.
        shape: PieceShape = PieceShape::Circle,
        /// Its colour.
        color: Color = Color::hex(0xff4468),
        /// Whether it has eyes and a smile.
        face: bool = false,
        /// The letter that puts one at a set place on a board.
        letter: Option<String> = None => into,
    }
}

/// The outline of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is its name")]
pub enum PieceShape {
    Circle,
    Square,
    Diamond,
    Triangle,
    Hexagon,
    Star,
    Heart,
    Drop,
    Flower,
    Leaf,
    Shell,
    Fish,
    Squid,
}

table! {
    /// One kind of blocker.
    #[derive(Clone, Debug, PartialEq)]
    pub struct BlockerConfig {
        /// What goals and images call it.
        name: String = String::new() => into,
        /// How it behaves and looks.
        kind: BlockerKind = BlockerKind::Crate,
        /// Its letters on a board: for one layer, then for two and for three.
        letters: String = String::new() => into,
        /// With none, it has its kind's colour.
        color: Option<Color> = None => into,
    }
}

/// How a blocker behaves. Each hit takes one of its layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BlockerKind {
    /// Lies under the pieces. A match or a blast on it hits it.
    Jelly,
    /// Holds a piece still. A match or a blast with that piece hits it.
    Ice,
    /// Fills a cell. A match beside it or a blast hits it.
    Crate,
    /// Fills a cell. Only a blast hits it.
    Stone,
    /// A crate that grows over a piece after each move that hits none of it.
    Moss,
}

table! {
    /// A helper that the player aims at a cell. It costs no move.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Booster {
        /// Its button's label, for scripts and screen readers.
        name: String = String::new() => into,
        /// What it does there.
        effect: BoosterEffect = BoosterEffect::Hammer,
        /// How many must be cleared for each use.
        pieces: u32 = 60,
        /// The first level that has it, counted from 1.
        from_level: u32 = 1,
    }
}

/// What a [`Booster`] does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BoosterEffect {
    /// Hits it.
    Hammer,
    /// Hits its row and its column.
    Cross,
    /// Turns its piece into a colour clear.
    Rainbow,
}

table! {
    /// One level.
    #[derive(Clone, Debug, PartialEq)]
    pub struct LevelConfig {
        /// Its name on the map, under which its stars are saved. Its bare number shows as "Level 13".
        name: String = "Level 1".into() => into,
        /// A few words of advice, which show until the first move.
        tip: Option<String> = None => into,
        /// The swaps that the player may make.
        moves: u32 = 20,
        /// Rows from the top, a letter for each cell: `.` is any piece, `-` a hole, `=` and `|` lines,
        /// `*` a bomb and `@` a colour clear. Pieces and blockers add their own. Spaces are ignored.
        board: Vec<String> = vec!["........".into(); 8],
        /// The names of the pieces that fall. With none, all do.
        pieces: Vec<String> = Vec::new(),
        /// All must be met.
        goals: Vec<Goal> = vec![Goal::default().score(3000)],
        /// The scores for two stars and for three. With none, they are what 20 and 30 pieces give for each move.
        stars: Option<[u32; 2]> = None => into,
    }
}

table! {
    /// What a level asks for. It has just one of `collect`, `clear` and `score`.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Goal {
        /// The name of a piece.
        collect: Option<String> = None => into,
        /// The name of a blocker.
        clear: Option<String> = None => into,
        /// Points to reach.
        score: Option<u32> = None => into,
        /// How many to collect or clear. Left out of `clear`, it means all on the board.
        count: Option<u32> = None => into,
    }
}

fn stock_pieces() -> Vec<PieceConfig> {
    let piece = |(name, shape, color): (&str, _, _)| {
        PieceConfig::default().name(name).shape(shape).color(Color::hex(color))
    };
    [
        ("heart", PieceShape::Heart, 0xff3b5f),
        ("star", PieceShape::Star, 0xffc61a),
        ("leaf", PieceShape::Leaf, 0x4fd633),
        ("drop", PieceShape::Drop, 0x22adff),
        ("gem", PieceShape::Diamond, 0xc45cff),
    ]
    .map(piece)
    .into()
}
