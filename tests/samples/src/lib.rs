//! The Rust in the README, the manual and the template's instructions. Every block is compiled, and
//! the games among them are also built here, for the tests to play.

/// Each page's whole game, in a module named after the page.
pub mod games {
    include!(concat!(env!("OUT_DIR"), "/games.rs"));
}

/// The manual's pages whose samples are parts of functions. They are compiled, and never run.
#[allow(unused, clippy::too_many_arguments, reason = "each takes all that its page gives")]
pub mod fragments {
    include!(concat!(env!("OUT_DIR"), "/fragments.rs"));
}

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        /// The pages whose Rust is compiled, as paths from the repository's root.
        pub const PAGES: &[&str] = &[$($path),*];
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )*
    };
}

pages! {
    readme: "README.md",
    tutorial: "docs/tutorial.md",
    games_page: "docs/games.md",
    genres: "docs/genres.md",
    net: "docs/net.md",
    runs: "docs/runs.md",
    portals: "docs/portals.md",
    languages: "docs/languages.md",
    levels: "docs/levels.md",
    bodies: "docs/bodies.md",
    agents: "template/AGENTS.md",
    skill_2d: "template/.agents/skills/2d/SKILL.md",
    skill_3d: "template/.agents/skills/3d/SKILL.md",
    skill_audio: "template/.agents/skills/audio/SKILL.md",
    skill_genres: "template/.agents/skills/genres/SKILL.md",
    skill_hud_and_controls: "template/.agents/skills/hud-and-controls/SKILL.md",
    skill_make_a_game: "template/.agents/skills/make-a-game/SKILL.md",
    skill_physics: "template/.agents/skills/physics/SKILL.md",
    skill_playtesting: "template/.agents/skills/playtesting/SKILL.md",
    skill_portals: "template/.agents/skills/portals/SKILL.md",
    skill_realtime_backend: "template/.agents/skills/realtime-backend/SKILL.md",
    skill_shipping: "template/.agents/skills/shipping/SKILL.md",
}
