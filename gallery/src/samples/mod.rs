//! One file for each sample. Each is a whole game, and uses no other.

use crescent::prelude::*;

pub mod animation;
pub mod bodies;
pub mod bodies_2d;
pub mod cameras;
pub mod character;
pub mod compute;
pub mod contacts;
pub mod controls;
pub mod crowds;
pub mod feel;
pub mod gestures;
pub mod grass;
pub mod joints;
pub mod languages;
pub mod leaderboards;
pub mod levels;
pub mod lights;
pub mod looks;
pub mod materials;
pub mod meshes;
pub mod models;
pub mod music;
pub mod particles;
pub mod path_finding;
pub mod picking;
pub mod plane;
pub mod platformer;
pub mod post_effects;
pub mod runs;
pub mod saves;
pub mod scene;
pub mod screens;
pub mod settings;
pub mod shaders;
pub mod shapes;
pub mod skies;
pub mod skins;
pub mod sounds;
pub mod splines;
pub mod sprites;
pub mod terrain;
pub mod text;
pub mod tweens;
pub mod vehicle;
pub mod water;
pub mod widgets;

type Start = fn(&mut Context) -> Result<Box<dyn Game>>;

fn start<G: Game>(cx: &mut Context) -> Result<Box<dyn Game>> {
    Ok(Box::new(G::start(cx)?))
}

/// Each sample, by the name of its file.
pub const ALL: &[(&str, Start)] = &[
    ("animation", start::<animation::Gaits>),
    ("bodies", start::<bodies::Wall>),
    ("bodies_2d", start::<bodies_2d::Pegs>),
    ("cameras", start::<cameras::Rigs>),
    ("character", start::<character::Climber>),
    ("compute", start::<compute::Galaxy>),
    ("contacts", start::<contacts::Contacts>),
    ("controls", start::<controls::Rocket>),
    ("crowds", start::<crowds::Horde>),
    ("feel", start::<feel::Whack>),
    ("gestures", start::<gestures::Sticker>),
    ("grass", start::<grass::Meadow>),
    ("joints", start::<joints::Joints>),
    ("languages", start::<languages::Quest>),
    ("leaderboards", start::<leaderboards::Dice>),
    ("levels", start::<levels::Tour>),
    ("lights", start::<lights::Lamps>),
    ("looks", start::<looks::Looks>),
    ("materials", start::<materials::Materials>),
    ("meshes", start::<meshes::Toadstools>),
    ("models", start::<models::Robots>),
    ("music", start::<music::Jukebox>),
    ("particles", start::<particles::Bonfire>),
    ("path_finding", start::<path_finding::Maze>),
    ("picking", start::<picking::Pieces>),
    ("plane", start::<plane::Crates>),
    ("platformer", start::<platformer::Fox>),
    ("post_effects", start::<post_effects::Glow>),
    ("runs", start::<runs::Lap>),
    ("saves", start::<saves::Garden>),
    ("scene", start::<scene::Carousel>),
    ("screens", start::<screens::Screens>),
    ("settings", start::<settings::Menus>),
    ("shaders", start::<shaders::Jelly>),
    ("shapes", start::<shapes::Shapes>),
    ("skies", start::<skies::Skies>),
    ("skins", start::<skins::Shop>),
    ("sounds", start::<sounds::SoundBoard>),
    ("splines", start::<splines::Coaster>),
    ("sprites", start::<sprites::Parade>),
    ("terrain", start::<terrain::Mountains>),
    ("text", start::<text::Lettering>),
    ("tweens", start::<tweens::Easing>),
    ("vehicle", start::<vehicle::Circuit>),
    ("water", start::<water::Lagoon>),
    ("widgets", start::<widgets::Widgets>),
];
