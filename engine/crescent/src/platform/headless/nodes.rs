//! What is in view, for those who cannot look.

use super::Playtest;
use crate::bodies::Bodies2d;
use crate::canvas::Stage;
use crate::game::Value;
use crate::math::{Rect, Vec2, Vec3, vec3};
use crate::platform::state::value_json;
use crate::scene::{NodeId, Scene};
use serde_json::json;

/// A longer list would bury what was looked for.
const MOST_LISTED: usize = 100;

/// Something in view.
struct Seen {
    name: Option<String>,
    kind: &'static str,
    /// In the world, or on the stage.
    position: Vec<f32>,
    /// Its middle and its bounds on the screen.
    at: Vec2,
    rect: Rect,
    /// From the camera, or from the middle of the screen for a 2D body.
    distance: f32,
}

impl Playtest {
    /// The 3D nodes and 2D bodies in view whose names hold `part`, the named and the near first.
    pub(super) fn nodes_in_view(&mut self, part: &str) -> Vec<serde_json::Value> {
        let step = self.steps();
        let screen = Rect { min: Vec2::ZERO, max: self.instance.view.screen.size };
        let Some(cx) = self.instance.world() else { return Vec::new() };
        let mut seen = Vec::new();
        if let Some(scene) = cx.pieces.get::<Scene>() {
            let part = part.to_lowercase();
            let listed = scene.nodes.iter().filter(|(node, _)| is_listed(scene, *node, &part));
            seen.extend(listed.filter_map(|(node, _)| see_node(scene, node, screen)));
        }
        if let (Some(bodies), true) = (cx.pieces.get::<Bodies2d>(), part.is_empty()) {
            seen.extend(see_bodies(bodies, cx.pieces.get(), screen));
        }
        seen.sort_by(|a, b| {
            a.name.is_none().cmp(&b.name.is_none()).then(a.distance.total_cmp(&b.distance))
        });
        let rounded = |numbers: &[f32], scale: f32| {
            let round = |number: &f32| value_json(&Value::from((number * scale).round() / scale));
            numbers.iter().map(round).collect::<Vec<_>>()
        };
        let describe = |Seen { name, kind, position, at, rect, .. }| {
            let rect = [rect.min.x, rect.min.y, rect.width(), rect.height()];
            json!({
                "step": step, "name": name, "kind": kind, "position": rounded(&position, 100.0),
                "at": rounded(&at.to_array(), 1.0), "rect": rounded(&rect, 1.0),
            })
        };
        seen.into_iter().take(MOST_LISTED).map(describe).collect()
    }
}

/// A node with no parent stands for all below it. The parts of a model are listed only when asked for by name.
fn is_listed(scene: &Scene, node: NodeId, part: &str) -> bool {
    let is_model = |node| scene.extras(node).is_some_and(|extras| extras.model.is_some());
    match scene.name(node) {
        Some(name) if !part.is_empty() => name.to_lowercase().contains(part),
        Some(_) => !scene.lineage(node).skip(1).any(is_model),
        None => part.is_empty() && scene.parent(node).is_none(),
    }
}

fn see_node(scene: &Scene, node: NodeId, screen: Rect) -> Option<Seen> {
    let (camera, (low, high)) = (scene.camera(), scene.bounds(node)?);
    let on_screen = |point: Vec3| camera.world_to_screen(point, screen.size());
    // Points across the box stand in for the corners that lie behind the camera.
    let shares = |index: u8| [index % 3, index / 3 % 3, index / 9].map(|it| f32::from(it) / 2.0);
    let points = (0..27).map(shares).map(|[x, y, z]| low + (high - low) * vec3(x, y, z));
    let shown = points.filter_map(on_screen).map(|point| Rect { min: point, max: point });
    let whole = shown.reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })?;
    let rect = whole.overlaps(screen).then(|| whole.intersection(screen))?;
    let middle = low.midpoint(high);
    Some(Seen {
        name: scene.name(node).map(str::to_owned),
        kind: "node",
        position: scene.world_position(node).to_array().into(),
        at: on_screen(middle).filter(|at| screen.contains(*at)).unwrap_or(rect.center()),
        rect,
        distance: camera.transform.position.distance(middle),
    })
}

fn see_bodies(bodies: &Bodies2d, stage: Option<&Stage>, screen: Rect) -> Vec<Seen> {
    let on_screen = |point| stage.map_or(point, |stage| stage.to_screen(point));
    let seen = bodies.iter().filter_map(|(_, body)| {
        let [a, b] = [-0.5, 0.5].map(|side| on_screen(body.position + body.size * side));
        let whole = Rect { min: a.min(b), max: a.max(b) };
        let rect = whole.overlaps(screen).then(|| whole.intersection(screen))?;
        Some(Seen {
            name: None,
            kind: if body.sensor { "sensor" } else { "body" },
            position: body.position.to_array().into(),
            at: rect.center(),
            rect,
            distance: rect.center().distance(screen.center()),
        })
    });
    seen.collect()
}
