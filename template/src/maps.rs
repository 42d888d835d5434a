//! Where everything stands. Change a table to change a level, or add one to `MAPS`.

use crescent::prelude::*;

/// The water's height.
pub const SEA: f32 = -1.5;

pub struct Layout {
    pub sky: fn() -> Sky,
    /// The middle of each island's lawn, and its radius. The hero starts on the first.
    pub islands: &'static [(Vec3, f32)],
    pub stars: &'static [Vec3],
    /// Each walks to and fro between two places.
    pub crabs: &'static [[Vec3; 2]],
    /// Mushrooms, which throw the hero up.
    pub springs: &'static [Vec3],
    /// Each runs 6 m along Z.
    pub bridges: &'static [Vec3],
    pub trees: &'static [Vec3],
    pub rocks: &'static [Vec3],
    pub lighthouse: Vec3,
    pub windmill: Vec3,
}

pub static MAPS: [Layout; 3] = [HARBOUR, HORSESHOE, STAIRWAY];

const HARBOUR: Layout = Layout {
    sky: || Sky::day().sun(Sun::default().direction(vec3(0.62, 0.72, 0.42))),
    islands: &[
        (vec3(0.0, 0.0, 0.0), 6.5),
        (vec3(0.0, 0.0, -17.0), 5.5),
        (vec3(6.5, 0.6, -23.5), 2.1),
        (vec3(10.3, 1.3, -27.3), 2.1),
        (vec3(16.0, 2.0, -33.0), 4.8),
        (vec3(-9.5, 4.5, -26.5), 5.2),
    ],
    stars: &[
        vec3(0.9, 1.0, -1.5),
        vec3(0.0, 1.1, -9.0),
        vec3(0.0, 1.0, -17.0),
        vec3(-3.0, 1.0, -14.0),
        vec3(3.0, 1.0, -20.0),
        vec3(6.5, 1.6, -23.5),
        vec3(10.3, 2.3, -27.3),
        vec3(15.0, 3.0, -32.0),
        vec3(-3.2, 5.6, -20.2),
        vec3(-8.5, 5.5, -25.5),
    ],
    crabs: &[
        [vec3(2.9, 0.0, -0.8), vec3(4.2, 0.0, 1.8)],
        [vec3(2.0, 0.0, -13.0), vec3(3.4, 0.0, -13.8)],
    ],
    springs: &[vec3(-3.2, 0.0, -20.2)],
    bridges: &[vec3(0.0, 0.0, -9.0)],
    trees: &[
        vec3(-4.7, 0.0, -2.2),
        vec3(-3.0, 0.0, -4.6),
        vec3(4.6, 0.0, -3.0),
        vec3(-5.4, 0.0, 1.2),
        vec3(4.2, 0.0, -15.2),
        vec3(0.2, 0.0, -21.3),
        vec3(19.4, 2.0, -32.0),
        vec3(13.8, 2.0, -36.2),
        vec3(-12.9, 4.5, -24.6),
    ],
    rocks: &[
        vec3(5.3, 0.0, 0.3),
        vec3(-4.4, 0.0, -17.4),
        vec3(-6.4, 4.5, -29.2),
        vec3(9.5, SEA, -6.0),
        vec3(10.8, SEA, -7.2),
        vec3(-8.5, SEA, -9.0),
        vec3(-15.0, SEA, -15.0),
        vec3(15.5, SEA, -19.0),
        vec3(3.0, SEA, -32.0),
    ],
    lighthouse: vec3(-10.8, 4.5, -28.4),
    windmill: vec3(17.2, 2.0, -35.0),
};

const HORSESHOE: Layout = Layout {
    sky: || Sky::sunset().sun(Sun::default().direction(vec3(-0.7, 0.45, 0.55))),
    islands: &[
        (vec3(0.0, 0.0, 0.0), 6.5),
        (vec3(-6.8, 0.4, -7.2), 2.1),
        (vec3(-10.6, 0.9, -11.2), 2.1),
        (vec3(-14.0, 1.4, -19.0), 5.0),
        (vec3(-10.5, 2.0, -26.6), 2.0),
        (vec3(-5.6, 2.6, -29.0), 2.0),
        (vec3(-0.2, 3.2, -30.0), 2.0),
        (vec3(8.2, 3.2, -29.0), 5.2),
        (vec3(14.6, 2.6, -34.6), 2.0),
        (vec3(18.4, 2.0, -38.4), 2.0),
        (vec3(25.0, 1.4, -43.4), 4.8),
    ],
    stars: &[
        vec3(-2.5, 1.0, -2.5),
        vec3(-6.8, 1.4, -7.2),
        vec3(-10.6, 1.9, -11.2),
        vec3(-14.0, 2.4, -19.0),
        vec3(-10.5, 3.0, -26.6),
        vec3(-5.6, 3.6, -29.0),
        vec3(-0.2, 4.2, -30.0),
        vec3(8.2, 4.2, -29.0),
        vec3(14.6, 3.6, -34.6),
        vec3(18.4, 3.0, -38.4),
        vec3(25.0, 2.4, -43.4),
    ],
    crabs: &[
        [vec3(-5.0, 0.0, -1.0), vec3(-0.5, 0.0, -5.0)],
        [vec3(-16.0, 1.4, -16.4), vec3(-10.4, 1.4, -18.0)],
        [vec3(5.6, 3.2, -32.0), vec3(5.6, 3.2, -26.0)],
        [vec3(21.6, 1.4, -43.4), vec3(26.0, 1.4, -40.0)],
    ],
    springs: &[],
    bridges: &[],
    trees: &[
        vec3(4.6, 0.0, -3.0),
        vec3(2.0, 0.0, -5.2),
        vec3(-17.6, 1.4, -20.6),
        vec3(-16.0, 1.4, -22.6),
        vec3(9.4, 3.2, -25.0),
        vec3(28.6, 1.4, -42.4),
    ],
    rocks: &[
        vec3(5.3, 0.0, 0.3),
        vec3(-3.0, SEA, -16.0),
        vec3(4.0, SEA, -19.0),
        vec3(16.0, SEA, -22.0),
    ],
    lighthouse: vec3(26.4, 1.4, -46.0),
    windmill: vec3(7.0, 3.2, -32.6),
};

const STAIRWAY: Layout = Layout {
    sky: || Sky::day().sun(Sun::default().direction(vec3(-0.5, 0.75, 0.5))),
    islands: &[
        (vec3(0.0, 0.0, 0.0), 6.5),
        (vec3(7.0, 0.6, -6.6), 1.8),
        (vec3(10.5, 1.3, -10.3), 1.8),
        (vec3(12.0, 2.0, -18.0), 4.6),
        (vec3(3.2, 6.5, -26.4), 5.2),
        (vec3(-4.1, 7.1, -30.2), 1.8),
        (vec3(-7.6, 7.7, -33.8), 1.8),
        (vec3(-9.0, 8.3, -38.7), 1.8),
        (vec3(-9.0, 8.9, -46.4), 4.6),
    ],
    stars: &[
        vec3(2.6, 1.0, -2.2),
        vec3(7.0, 1.6, -6.6),
        vec3(10.5, 2.3, -10.3),
        vec3(12.0, 3.0, -18.0),
        vec3(9.6, 7.6, -20.4),
        vec3(3.2, 7.5, -26.4),
        vec3(-4.1, 8.1, -30.2),
        vec3(-7.6, 8.7, -33.8),
        vec3(-9.0, 9.3, -38.7),
        vec3(-9.0, 9.9, -46.4),
    ],
    crabs: &[
        [vec3(0.6, 0.0, -4.8), vec3(5.2, 0.0, -1.0)],
        [vec3(9.4, 2.0, -15.8), vec3(14.6, 2.0, -15.8)],
        [vec3(1.0, 6.5, -23.4), vec3(1.0, 6.5, -29.6)],
        [vec3(-12.0, 8.9, -44.0), vec3(-6.0, 8.9, -44.0)],
    ],
    springs: &[vec3(9.6, 2.0, -20.4)],
    bridges: &[],
    trees: &[
        vec3(-4.7, 0.0, -2.2),
        vec3(-3.0, 0.0, -4.6),
        vec3(15.2, 2.0, -19.6),
        vec3(5.6, 6.5, -30.0),
        vec3(-12.2, 8.9, -47.6),
    ],
    rocks: &[
        vec3(-5.2, 0.0, 0.6),
        vec3(-6.0, SEA, -14.0),
        vec3(1.0, SEA, -13.0),
        vec3(18.0, SEA, -9.0),
    ],
    lighthouse: vec3(-8.2, 8.9, -49.2),
    windmill: vec3(13.2, 2.0, -21.0),
};
