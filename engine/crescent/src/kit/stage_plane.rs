//! 3D physics for a 2D game that needs stacking, tumbling or joints.

use crate::collections::Handle;
use crate::game::{Context, Frame};
use crate::math::{Affine2, Quat, Rect, Transform, Vec2, Vec3, atan2, vec2, vec3};
use crate::physics::{Body, Collider};
use crate::scene::{NodeId, Scene};

/// Metres. Every box is this deep, so that all meet in the plane.
const DEPTH: f32 = 1.0;

/// Lays the stage over the 3D world's plane of X and Y, so that [`Physics`](crate::physics::Physics) can move what is drawn in 2D.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StagePlane {
    units_per_metre: f32,
}

/// Where the nodes of a [`StagePlane`] are in one frame; see [`Frame::plane`].
#[derive(Clone, Copy)]
pub struct DrawnPlane<'a> {
    plane: StagePlane,
    scene: Option<&'a Scene>,
    blend: f32,
}

impl StagePlane {
    /// A plane on which a metre is this many stage units. Choose it so that what moves is from 0.2 to 5 metres across.
    pub const fn new(units_per_metre: f32) -> Self {
        Self { units_per_metre }
    }

    /// A point or a velocity of the stage, in metres with Y up.
    pub fn to_world(self, point: Vec2) -> Vec3 {
        vec3(point.x, -point.y, 0.0) / self.units_per_metre
    }

    /// A point or a velocity of the world, in stage units with Y down.
    pub fn to_stage(self, point: Vec3) -> Vec2 {
        vec2(point.x, -point.y) * self.units_per_metre
    }

    /// The collider of a box of this size on the stage.
    pub fn rect(self, size: Vec2) -> Collider {
        Collider::cuboid((size / self.units_per_metre).extend(DEPTH))
    }

    /// The collider of a circle of this radius on the stage.
    pub fn circle(self, radius: f32) -> Collider {
        Collider::sphere(radius / self.units_per_metre)
    }

    /// The collider of a convex polygon with these corners, in stage units from its body's position.
    pub fn polygon(self, corners: &[Vec2]) -> Collider {
        let ends =
            |corner: &Vec2| [-0.5, 0.5].map(|side| self.to_world(*corner) + Vec3::Z * side * DEPTH);
        Collider::hull_of(corners.iter().flat_map(ends).collect::<Vec<_>>())
    }

    /// Adds a node that draws nothing, with this body kept to the plane. `rotation` is radians clockwise.
    pub fn add(self, cx: &mut Context, position: Vec2, rotation: f32, body: Body) -> NodeId {
        let mut place = Transform::from(self.to_world(position));
        place.rotation = Quat::from_rotation_z(-rotation);
        let node = cx.scene().spawn_empty(place);
        cx.physics().add(node, body.in_plane());
        node
    }

    /// Adds a box that stays where it is, such as the ground.
    pub fn add_wall(self, cx: &mut Context, rect: Rect) -> NodeId {
        self.add(cx, rect.center(), 0.0, Body::fixed(self.rect(rect.size())))
    }
}

impl<'a> Frame<'a> {
    /// Where to draw a plane's nodes in this frame. Take it before the canvas, and use the two together.
    pub fn plane(&self, plane: StagePlane) -> DrawnPlane<'a> {
        DrawnPlane { plane, scene: self.cx.pieces.get(), blend: self.time.blend }
    }
}

impl DrawnPlane<'_> {
    /// A node's place and turn on the stage, for [`Canvas::transform`](crate::canvas::Canvas::transform). A removed one is far out of sight.
    pub fn pose(self, node: NodeId) -> Affine2 {
        let Some((scene, position)) =
            self.scene.and_then(|scene| Some((scene, scene.drawn_position(node, self.blend)?)))
        else {
            return Affine2::from_translation(Vec2::splat(-1e9));
        };
        let [before, after] = [&scene.poses.previous, &scene.poses.current]
            .map(|poses| poses[node.index()].matrix().matrix3.x_axis);
        let right = before.lerp(after, self.blend);
        Affine2::from_angle_translation(atan2(-right.y, right.x), self.plane.to_stage(position))
    }
}
