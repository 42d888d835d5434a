//! A genre's models by name, each of which a config's `[models]` table can swap for a file.

use super::ModelSwap;
use super::check::{self, Checked};
use crescent::assets::Assets;
use crescent::prelude::*;

/// The size in metres that a maker's model is given.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fit {
    /// For what stands, such as a person or a tree.
    Height(f32),
    /// Of the longer side on the ground, for what must fill a place, such as a car or a house.
    Length(f32),
}

/// Spawns stock models, whose meshes it makes once, and makers' own.
pub(crate) struct Models {
    swaps: Map<String, ModelSwap>,
    meshes: Map<String, MeshId>,
    /// All that [`Models::free`] is to free.
    added: (Vec<MeshId>, Vec<MaterialId>),
    /// White and matte, for meshes that carry their own colours.
    pub material: MaterialId,
}

impl Models {
    /// `known` is every name that the genre spawns.
    pub fn check(table: &Map<String, ModelSwap>, known: &[&str], assets: &Assets) -> Checked {
        table.iter().try_for_each(|(name, swap)| {
            let field = format_args!("models.{name}");
            check::find(field, name, "model of this game", known)?;
            check::model(field, assets, swap.file)?;
            check::within(format_args!("{field}.scale"), swap.scale, 0.05..=20.0)?;
            check::within(format_args!("{field}.turn"), swap.turn, -360.0..=360.0)
        })
    }

    pub fn new(cx: &mut Context, table: &Map<String, ModelSwap>) -> Self {
        let material = cx.scene().add_material(Material::default().roughness(0.85));
        Self {
            swaps: table.clone(),
            meshes: Map::new(),
            added: (Vec::new(), vec![material]),
            material,
        }
    }

    pub fn add_mesh(&mut self, scene: &mut Scene, mesh: Mesh) -> MeshId {
        let mesh = scene.add_mesh(mesh);
        self.added.0.push(mesh);
        mesh
    }

    #[cfg(any(feature = "race", feature = "shooter"))]
    pub fn add_material(&mut self, scene: &mut Scene, material: Material) -> MaterialId {
        let material = scene.add_material(material);
        self.added.1.push(material);
        material
    }

    /// Empties the level, and frees every mesh and material that was added here.
    #[cfg(any(feature = "race", feature = "shooter"))]
    pub fn free(&mut self, cx: &mut Context) {
        cx.clear_level();
        self.meshes.clear();
        self.added.0.drain(..).for_each(|mesh| cx.scene().remove_mesh(mesh));
        self.added.1.drain(..).for_each(|material| cx.scene().remove_material(material));
    }

    /// The mesh of this key, which `make` gives the first time. Meshes outlive a level.
    pub fn mesh(&mut self, cx: &mut Context, key: &str, make: impl FnOnce() -> Mesh) -> MeshId {
        if !self.meshes.contains_key(key) {
            let mesh = self.add_mesh(cx.scene(), make());
            self.meshes.insert(key.into(), mesh);
        }
        self.meshes[key]
    }

    /// The maker's model of this name, if there is one, under a node on whose origin it stands, facing −Z.
    pub fn spawn_swapped(
        &self,
        cx: &mut Context,
        name: &str,
        fit: Fit,
        at: impl Into<Transform>,
    ) -> Option<NodeId> {
        let (swap, scene) = (self.swaps.get(name)?, cx.scene());
        let turned =
            Transform::IDENTITY.rotation(Quat::from_rotation_y(PI + swap.turn.to_radians()));
        let model = match scene.spawn_model(swap.file, turned) {
            Ok(model) => model,
            Err(error) => {
                cx.log(error);
                return None;
            }
        };
        let (low, high) = scene.bounds(model).unwrap_or((Vec3::ZERO, Vec3::ONE));
        let (wanted, found) = match fit {
            Fit::Height(height) => (height, high.y - low.y),
            Fit::Length(length) => (length, (high - low).xz().max_element()),
        };
        let scale = swap.scale * wanted / found.max((high - low).max_element() * 0.1).max(1e-6);
        // A held sword stretches the box to one side, so what stands on its own origin keeps it.
        let is_over_origin = (low + high).xz().abs().cmplt((high - low).xz() * 0.7).all();
        let stands = matches!(fit, Fit::Height(_)) && is_over_origin;
        let foot = if stands { Vec3::ZERO } else { low.midpoint(high) }.with_y(low.y);
        scene.teleport(
            model,
            Transform { position: -foot * scale, ..turned.scale(Vec3::splat(scale)) },
        );
        let root = scene.spawn_empty(at);
        scene.set_parent(model, root);
        Some(root)
    }

    /// The maker's model of this name, or else the stock mesh.
    #[cfg(feature = "shooter")]
    pub fn spawn(
        &mut self,
        cx: &mut Context,
        name: &str,
        fit: Fit,
        at: impl Into<Transform>,
        stock: impl FnOnce() -> Mesh,
    ) -> NodeId {
        let at = at.into();
        self.spawn_swapped(cx, name, fit, at).unwrap_or_else(|| {
            let mesh = self.mesh(cx, name, stock);
            cx.scene().spawn(mesh, self.material, at)
        })
    }

    /// Loops the shortest-named clip of a maker's model that has the first of `words` that any has, such
    /// as `["run", "walk"]`, in any letter case. False when there is none, as for a stock mesh.
    #[cfg(any(feature = "shooter", feature = "kingdom"))]
    pub fn play_clip(cx: &mut Context, node: NodeId, words: &[&str]) -> bool {
        let mut animation = cx.animation();
        let has = |clip: &str, word: &str| {
            clip.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
        };
        let clip = words.iter().find_map(|word| {
            animation.clips(node).filter(|clip| has(clip, word)).min_by_key(|clip| clip.len())
        });
        clip.map(str::to_owned).inspect(|clip| animation.play(node, clip)).is_some()
    }
}
