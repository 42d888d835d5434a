//! The stock pieces. Each has its harmony in layer 1, its melody in 2 and its drive in 3.

use super::Tune;

macro_rules! moods {
    ($($(#[doc = $doc:literal])+ $mood:ident $name:literal: $text:literal,)*) => {
        /// A stock piece of music, which needs no file. A config names it in lower case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Mood {
            $($(#[doc = $doc])+ $mood,)*
        }

        /// Each mood's name and notation, in the order of the enum.
        pub(super) const STOCK: &[(&str, &str)] = &[$(($name, $text),)*];

        impl Mood {
            /// Every mood.
            pub const ALL: &[Self] = &[$(Self::$mood,)*];
        }
    };
}

impl Mood {
    /// The piece in a key, at a tempo and with a lead instrument that the seed chooses. 0 changes nothing.
    pub fn seed(self, seed: u32) -> Tune {
        Tune(format!("{}; seed {seed}", self.name()).into())
    }

    /// The piece as it is written, to start one's own from.
    pub fn notation(self) -> &'static str {
        STOCK[self as usize].1
    }

    pub(super) fn name(self) -> &'static str {
        STOCK[self as usize].0
    }
}

moods! {
    /// Slow and warm, for menus and thinking.
    Calm "calm": "tempo 84; key F major; chords 1 3 4 1 6 4 2 5 4 5 1 1
pad volume 70: x
bass volume 70: r--f
keys volume 65: rfr't' fr'ft
bell layer 2: 3--5 | 7-53 | 6--1' | 5--. | 6-1'3' | 2'1'6- | 4-62 | 5--. | 6-1'6 | 7-2'7 | 1'-53 | 1--.
hat layer 3 volume 50: .o.o.o.x
kick layer 3 volume 60: x..o x...",
    /// Bright and bouncing, for platforms and sunshine.
    Happy "happy": "tempo 124; key C major; swing 25; chords 1 5 6 4 1 5 4 5 6 3 4 1 2 6 4 5
bass: r.f. r.fr'
pluck volume 75: .x.x .x.x
marimba layer 2: 3.55 1'.5. | 2'.75 .25. | 3.66 1'.6. | 4561' 6-.. | 3.55 1'.3'. | 2'1'75 .72'. | 1'.64 .61'. | 2'-7- 5-..
| 3'-1'6 .61'. | 7-53 .57. | 6.1'6 4.6. | 5-31 .35. | 4.66 2'.6. | 3.66 1'.3'. | 4'3'1'6 4.6. | 5.7. 2'-..
kick layer 3: x.x. | x.x. | x.x. | x...x..x
snare layer 3: .x.x
hat layer 3: oxox oxox",
    /// Light and curious, for puzzles.
    Playful "playful": "tempo 104; key G major; swing 33; chords 1 6 2 5 1 6 2 5 4 4 3 6 2 5 1 5
bass: r.f,.
keys volume 70: ..x. .x..
pluck layer 2 octave 1 volume 130: 5.35 .31. | 3.13 .6,1. | 4.24 .642 | 5.7,. 2-.. | 5.35 .1'5. | 6.36 .31. | 2346 .42. | 7,.2. 5-..
| 6-.4 1'.6. | 4.14 6-.. | 5-.3 7.5. | 3.13 6-.. | 4.6. 2'.64 | 2.5. 7.52 | 3531 .5,1. | 2-.. 7,...
marimba layer 3 volume 50: .f.t .r'.f
kick layer 3 volume 70: x.x.
hat layer 3: o.xo o.xo",
    /// Bold and wide, for quests.
    Adventure "adventure": "tempo 116; key D mixolydian; chords 1 7 4 1 1 7 4 5 6 4 1 5 6 4 7 7
pad volume 75: x
bass: r--r r-f-
pluck volume 60: rfr'f rfr'f
brass layer 2: 1--5 5-34 | 4--2 7,-2- | 1-46 1'-64 | 5--- --.. | 1--5 5-1'- | 7--4 2-4- | 6-41 4-6- | 5--- --..
| 6--3 6-1'- | 1'--6 4-6- | 5--3 1-3- | 2--- 5-7- | 1'--6 3-6- | 6--4 1'-6- | 7--- 4-2- | 4--- 2-..
tom layer 3: x..o x...
snare layer 3 volume 80: ....x... ..oox.o. | ....x... ....x.oo",
    /// Hard and driving, for fights.
    Action "action": "tempo 144; key E minor; chords 1 1 6 7 1 1 6 5 4 4 1 1 6 7 5 5
bass: rrr'r rr'rr
pad volume 60: x
kick volume 80: x.x.
lead layer 2: 1-.1 3-5- | 4-3- 1-.. | 6,-.1 3-6- | 4-2- 7,-2- | 1-.1 3-5- | 1'-7- 5-.. | 6-5- 3-1- | 2--- 5-..
| 4-.4 6-1'- | 7-6- 4-.. | 5-.5 1'-5- | 3-4- 5-.. | 6-.6 1'-3'- | 2'-7- 4-7- | 5--- 7-2'- | 7-5- 2-..
pluck layer 3 volume 50: rfr'f tfr'f rfr'f t'r'ft
kick layer 3 volume 70: ...x .x..
snare layer 3: .x.x | .x.x | .x.x | ....x... ..o.xoxx
hat layer 3: xoxo xoxo",
    /// Fast and soaring, for races.
    Racing "racing": "tempo 156; key A major; chords 4 5 6 1 4 5 1 1 6 5 4 1 2 3 4 5
bass: rr'rr' rr'rr'
keys volume 75: x-.x -.x-
kick volume 80: xxxx
lead layer 2: 6,--1 --4- | 2--7, --5,- | 1--3 --6- | 5--- 3-.. | 4--6 --1'- | 7--5 --2- | 3-21 -35- | 1'--- --..
| 6-36 -1'6- | 5-25 -75- | 4-14 -64- | 3--- 5-.. | 4--2 --6- | 5--3 --7- | 6--4 --1'- | 7--- 2'-..
pluck layer 3 volume 45 octave 1: rtfr' ftrt
snare layer 3: .x.x | .x.x | .x.x | ..x. .oxx
hat layer 3: ooxo ooxo ooxo ooxo",
    /// A stately dance in three, for castles and villages.
    Regal "regal": "tempo 108; beats 3; key G dorian; chords 1 7 1 5 3 7 1 1 3 7 4 5 3 7 5 1
bass volume 80: r--
pluck: rfr' t'r'f
pad volume 45: x
flute layer 2: 1--2 3- | 4--3 2- | 3--2 1- | 2-5,- -. | 3--4 5- | 4--2 7,- | 1-3- 2- | 1--- -.
| 7--- 5- | 7-4- 2- | 6--5 4- | 5--- -. | 5-7- 5- | 4--3 2- | 2-5,- 7,- | 1--- -.
tom layer 3: x.. .o. | x.o .o.
hat layer 3: ..xo xo
bell layer 3 volume 40: f | . | r | .",
    /// Dark and uneasy, for caves, nights and bosses.
    Tense "tense": "tempo 96; key C phrygian; chords 1 1 2 1 1 1 7 2 4 4 2 1
pad volume 80: x
bass: r.rr .r.r
bell layer 2: 5--- | 6-5- | 4--2 | 3--. | 5--1' | 7-5- | 4--2 | 6--. | 1'--6 | 4-6- | 2'-6- | 5--.
pluck layer 3 volume 60: rrfr rtrr frrt rrfr
tom layer 3: x..x ..o.
hat layer 3 volume 70: ..x. ..xo",
}
