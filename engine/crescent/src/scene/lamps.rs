//! Picks a frame's lamps and sorts them into bands of the view, so that each pixel tries only those near it.

use super::{Camera, LightShape, Pose, Scene};
use crate::collections::Handle;
use crate::math::{Mat4, Vec2, Vec3, Vec4, cos, log2, vec3};

/// One for each bit of a band.
const MOST_LAMPS: usize = 64;
const BANDS: usize = 32;

/// Takes the camera, its projection and every node's drawn pose.
pub(super) type Gather = fn(&Scene, &Camera, Mat4, &[Pose], &mut Lamps);

/// `Lamps` in `prelude.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Lamps {
    /// Which lamps reach each column, row and slice of depth. Two words of each four are used.
    bands: [[[u32; 4]; BANDS]; 3],
    /// Position and range (0 for a directional lamp); light and cone scale; direction and cone offset.
    lamps: [[Vec4; 3]; MOST_LAMPS],
    pub count: [u32; 4],
}

pub(super) fn gather(
    scene: &Scene,
    camera: &Camera,
    clip_from_view: Mat4,
    drawn: &[Pose],
    out: &mut Lamps,
) {
    let view = camera.view();
    let (mut count, mut distances, mut spans) = (0, [0.0; MOST_LAMPS], [[[0; 2]; 3]; MOST_LAMPS]);
    let mut is_crowded = false;
    for &node in &scene.lit_nodes {
        let Some(light) = scene.light(node) else { continue };
        if !scene.poses.appearances[node.index()].visible
            || light.intensity <= 0.0
            || light.range <= 0.0
        {
            continue;
        }
        let pose = &drawn[node.index()];
        let (centre, range) = (view.transform_point3(pose.position()), light.range.min(1e6));
        let (span, distance, range) = match light.shape {
            LightShape::Directional => (Some([[0, BANDS - 1]; 3]), -1.0, 0.0),
            _ => (span(centre, range, camera, clip_from_view), centre.length(), range),
        };
        let Some(span) = span else { continue };
        let mut place = count;
        if count < MOST_LAMPS {
            count += 1;
        } else {
            is_crowded = true;
            place =
                (0..count).fold(0, |far, at| if distances[at] > distances[far] { at } else { far });
            if distances[place] <= distance {
                continue;
            }
        }
        let (scale, offset) = match light.shape {
            LightShape::Spot { inner, outer } => {
                let scale = (cos(inner) - cos(outer)).max(1e-3).recip();
                (scale, -cos(outer) * scale)
            }
            _ => (0.0, 1.0),
        };
        (distances[place], spans[place]) = (distance, span);
        out.lamps[place] = [
            pose.position().extend(range),
            (light.color.to_linear() * light.intensity).with_w(scale),
            pose.column(2).normalize_or(Vec3::Z).extend(offset),
        ];
    }
    if is_crowded {
        scene.outbox.warn("over 64 lamps reach into view, so only the nearest 64 shine; shorten their ranges, or use fewer");
    }
    out.count[0] = count as u32;
    out.bands = [[[0; 4]; BANDS]; 3];
    for (lamp, span) in spans[..count].iter().enumerate() {
        for (bands, &[first, last]) in out.bands.iter_mut().zip(span) {
            bands[first..=last].iter_mut().for_each(|band| band[lamp / 32] |= 1 << (lamp % 32));
        }
    }
}

/// The first and last column, row and slice that a ball in view space touches. `None` when it is out of view.
fn span(
    centre: Vec3,
    radius: f32,
    camera: &Camera,
    clip_from_view: Mat4,
) -> Option<[[usize; 2]; 3]> {
    let depths = [(-centre.z - radius).max(camera.near), (-centre.z + radius).min(camera.far)];
    let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
    for depth in depths {
        for side in [-radius, radius] {
            let corner =
                clip_from_view.project_point3(vec3(centre.x + side, centre.y + side, -depth));
            min = min.min(corner.truncate());
            max = max.max(corner.truncate());
        }
    }
    let band = |place: f32| (place as usize).min(BANDS - 1);
    let across = |clip: f32| band((clip + 1.0) * BANDS as f32 / 2.0);
    let slice = |depth: f32| band(log2(depth.max(1.0)) * 4.0);
    (depths[0] <= depths[1] && min.max_element() <= 1.0 && max.min_element() >= -1.0).then(|| {
        [[across(min.x), across(max.x)], [across(-max.y), across(-min.y)], depths.map(slice)]
    })
}
