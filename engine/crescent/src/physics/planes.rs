//! Bodies that are locked to a plane. The solver finds friction along two directions at once, and gives none at all when one of
//! them is locked. So it moves such a body freely, and the body is put back in its plane after each pass.

use super::Body;
use super::world::World;

impl Body {
    /// The axis across its plane, if its locks leave it one.
    pub(super) fn plane_axis(&self) -> Option<usize> {
        let is_flat = |axis: usize| {
            (0..3).all(|other| {
                self.lock_position[other] == (other == axis)
                    && (other == axis || self.lock_rotation[other])
            })
        };
        (0..3).find(|&axis| is_flat(axis))
    }
}

impl World {
    /// Runs before the solver's pass, to note where each plane is, and `after` it.
    pub(super) fn keep_to_planes(&mut self, after: bool) {
        for entry in &mut self.entries {
            let Some((axis, depth)) = &mut entry.plane else { continue };
            let body = &self.bodies[entry.handle];
            let (mut position, mut velocity) = (body.translation(), body.linvel());
            if !after {
                *depth = position[*axis];
            }
            if body.is_dynamic() && (position[*axis] != *depth || velocity[*axis] != 0.0) {
                position[*axis] = *depth;
                velocity[*axis] = 0.0;
                let body = &mut self.bodies[entry.handle];
                body.set_translation(position, false);
                body.set_linvel(velocity, false);
            }
        }
    }
}
