use super::Effects;
use crate::collections::handle;
use crate::math::{Color, UVec2, Vec2, Vec3, damping, uvec2, vec2};
use crate::scene::{NodeId, Scene, Terrain};

/// `benders` in `grass.wgsl` holds this many.
#[cfg(draws)]
pub(crate) const MOST_BENDERS: usize = 16;

/// The most cells along a side of a field's map of heights, and the fewest along one of its map of growth.
const MOST_CELLS: u32 = 1024;
const GROWTH_CELLS: u32 = 256;

/// Seconds in which trodden grass comes halfway back.
const RECOVERY: f32 = 0.25;

handle! {
    /// A field of grass.
    GrassId
}

options! {
    /// A field of grass. Blades are made only where the camera looks, so a field can be any size.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Grass {
        /// The middle of the field, at the height of its roots.
        center: Vec3 = Vec3::ZERO,
        /// Metres along X and Z. With a terrain, that terrain's size is used.
        size: Vec2 = vec2(30.0, 30.0),
        /// Ground to grow on, whose middle is at `center`.
        terrain: Option<Terrain> = None => into,
        /// Blades on each square metre, up to 2,000.
        density: f32 = 120.0,
        /// Metres from root to tip, on average.
        height: f32 = 0.45,
        /// Metres across a blade's root.
        width: f32 = 0.04,
        /// The colour at the roots. Give the ground a similar one.
        root_color: Color = Color::hex(0x2f6420),
        /// The colour at the tips.
        tip_color: Color = Color::hex(0x8cc63f),
        /// The tips' colour in scattered patches.
        patch_color: Color = Color::hex(0xc9cf58),
        /// How much the wind moves it.
        sway: f32 = 1.0,
        /// Metres from the camera within which every blade is drawn. Farther ones are fewer and wider.
        near: f32 = 10.0,
        /// Metres from the camera at which it ends.
        far: f32 = 60.0,
    }
}

pub(crate) struct Field {
    /// Without its terrain.
    pub grass: Grass,
    pub heights: Grid,
    pub growth: Grid,
    /// Counts changes to `growth`.
    pub revision: u32,
}

/// Numbers at the corners of cells that cover a field, in rows along X.
pub(crate) struct Grid {
    pub cells: UVec2,
    pub values: Vec<f32>,
}

pub(crate) struct Bender {
    pub node: NodeId,
    pub radius: f32,
    /// Trails behind the node, and the grass between the two is still rising.
    pub wake: Option<Vec3>,
}

impl Grid {
    fn level(value: f32) -> Self {
        Self { cells: UVec2::ONE, values: vec![value; 4] }
    }

    /// `value` is given places relative to the middle.
    fn sample(size: Vec2, cells: UVec2, value: &mut dyn FnMut(Vec2) -> f32) -> Self {
        let corners = (0..=cells.y).flat_map(|z| (0..=cells.x).map(move |x| uvec2(x, z)));
        let values = corners.map(|corner| value((corner.as_vec2() / cells.as_vec2() - 0.5) * size));
        let grid = Self { cells, values: values.collect() };
        debug_assert_eq!(grid.values.len(), (cells + 1).element_product() as usize);
        grid
    }
}

impl Effects {
    /// The world's part of [`Effects::add_grass`].
    pub(crate) fn add_field(&mut self, mut grass: Grass) -> GrassId {
        let terrain = grass.terrain.take();
        let Grass { center, density, height, width, sway, near, far, .. } = grass;
        grass.size = terrain.as_ref().map_or(grass.size, Terrain::size);
        let colors = [grass.root_color, grass.tip_color, grass.patch_color];
        let numbers =
            [center.length(), grass.size.length(), density, height, width, sway, near, far];
        let finite = numbers.iter().all(|number| number.is_finite())
            && colors.iter().all(|color| color.to_linear().is_finite());
        if !self.accepts(finite, "add_grass") {
            return GrassId::default();
        }
        if grass.size.min(vec2(density, far)).min_element() <= 0.0 {
            self.outbox
                .warn("Effects::add_grass did nothing: size, density and far must be above 0");
            return GrassId::default();
        }
        let heights = terrain.map_or(Grid::level(0.0), |terrain| {
            let cells = terrain.cells().min(UVec2::splat(MOST_CELLS));
            Grid::sample(grass.size, cells, &mut |at| terrain.height_at(at))
        });
        self.fields.insert(Field { grass, heights, growth: Grid::level(1.0), revision: 0 })
    }

    /// Says how tall a field grows at each X and Z of the world: 0 is bare, as on a path, and 1 is its
    /// full height. `growth` is asked at once, over a grid of at least 257 by 257 places.
    pub fn shape_grass(&mut self, grass: GrassId, mut growth: impl FnMut(Vec2) -> f32) {
        let Some(field) = self.fields.get_mut(grass) else { return };
        let Grass { center, size, .. } = field.grass;
        let cells = field.heights.cells.max(UVec2::splat(GROWTH_CELLS));
        field.growth =
            Grid::sample(size, cells, &mut |at| match growth(at + vec2(center.x, center.z)) {
                growth if growth > 0.0 => growth.min(4.0),
                _ => 0.0,
            });
        field.revision += 1;
    }

    /// Removes a field.
    pub fn remove_grass(&mut self, grass: GrassId) {
        self.fields.remove(grass);
    }

    /// Has all grass bend away from a node, within `radius` metres; 0 ends it. Of many nodes, the
    /// sixteen nearest the camera count.
    pub fn bend_grass(&mut self, node: NodeId, radius: f32) {
        if self.accepts(radius.is_finite(), "bend_grass") {
            match self.benders.get_mut(node) {
                Some(bender) => bender.radius = radius,
                None => self.benders.push(node, Bender { node, radius, wake: None }),
            }
        }
    }

    pub(super) fn follow_benders(&mut self, scene: &Scene, dt: f32) {
        self.benders.retain(|bender| {
            let place = scene.world_position(bender.node);
            let wake = bender.wake.unwrap_or(place).lerp(place, damping(RECOVERY, dt));
            bender.wake = Some(place + (wake - place).clamp_length_max(bender.radius.abs() * 6.0));
            bender.radius > 0.0 && scene.contains(bender.node)
        });
    }
}
