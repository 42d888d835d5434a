//! Roads, rails and tubes along a spline.

use super::Spline;
use crate::math::{Vec2, vec2};
use crate::scene::Mesh;

/// Past this many, the spacing is widened.
const MOST_RINGS: f32 = 20_000.0;

impl Spline {
    /// A mesh that sweeps an outline along the spline, with a ring about every `spacing` metres.
    ///
    /// The outline's X is metres to the right and its Y is up, banks included. List it from left to
    /// right for a surface that faces up; its corners are sharp. U runs from 0 to 1 over the outline,
    /// and V along the spline at about the same scale, in whole repeats.
    pub fn extrude(&self, outline: &[Vec2], spacing: f32) -> Mesh {
        let gaps = (self.length() / spacing.max(1e-3)).ceil().clamp(1.0, MOST_RINGS) as u32;
        let width = outline.windows(2).map(|edge| edge[0].distance(edge[1])).sum::<f32>().max(1e-6);
        let repeats = (self.length() / width).round().max(1.0);
        let mut mesh = Mesh::default();
        let mut across = 0.0;
        // Each edge has a strip of its own vertices, which keeps the outline's corners sharp.
        for edge in outline.windows(2) {
            let first = mesh.positions.len() as u32;
            let edge_width = edge[0].distance(edge[1]);
            let normal = (edge[1] - edge[0]).perp().normalize_or(Vec2::Y).extend(0.0);
            for ring in 0..=gaps {
                let share = ring as f32 / gaps as f32;
                let at = self.transform(share * self.length());
                for (corner, u) in [(edge[0], across), (edge[1], across + edge_width)] {
                    mesh.positions.push(at.position + at.rotation * corner.extend(0.0));
                    mesh.normals.push(at.rotation * normal);
                    mesh.uvs.push(vec2(u / width, share * repeats));
                }
            }
            mesh.indices.extend(
                (0..gaps).flat_map(|gap| [0, 1, 2, 2, 1, 3].map(|corner| first + 2 * gap + corner)),
            );
            across += edge_width;
        }
        mesh
    }
}
