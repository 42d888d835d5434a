//! The camera, the sky and the fog as the shaders' numbers.

use super::shadows::Cascades;
use crate::math::{Color, Mat4, PI, TAU, UVec2, Vec2, Vec3, Vec4, cos, sin, vec2, vec3, vec4};
use crate::render::clock::ROUND;
use crate::scene::{Ambient, Camera, Projection, Scene, ToneMapping};

/// A camera, fitted to the screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lens {
    pub camera: Camera,
    pub clip_from_view: Mat4,
    /// Depth runs from 1 at the near plane to 0 at the far one.
    pub clip_from_world: Mat4,
}

impl Lens {
    pub fn new(camera: Camera, aspect: f32) -> Self {
        let mut clip_from_view = camera.clip_from_view(aspect);
        let Camera { near, far, .. } = camera;
        (clip_from_view.z_axis.z, clip_from_view.w_axis.z) = match camera.projection {
            Projection::Perspective(_) => (near / (far - near), near / (1.0 - near / far)),
            Projection::Orthographic(_) => ((far - near).recip(), far / (far - near)),
        };
        Self { camera, clip_from_view, clip_from_world: clip_from_view * camera.view() }
    }

    /// A stored depth `d` lies `(y - d * w) / (x - d * z)` metres ahead.
    pub fn depth_terms(&self) -> Vec4 {
        let Mat4 { z_axis, w_axis, .. } = self.clip_from_view;
        vec4(z_axis.z, w_axis.z, z_axis.w, w_axis.w)
    }

    /// Half the width and height of the view at this depth, in metres.
    pub fn half_size(&self, depth: f32) -> Vec2 {
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = self.clip_from_view;
        (w_axis.w - z_axis.w * depth) / vec2(x_axis.x, y_axis.y)
    }
}

/// `cr_Scene` in `prelude.wgsl`, padded to where a dynamic offset may start.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Uniforms {
    pub clip_from_world: Mat4,
    eye_and_time: Vec4,
    right_and_lens: Vec4,
    up_and_lens: Vec4,
    forward_and_exposure: Vec4,
    sun_direction_and_tone: Vec4,
    sun_color_and_cascades: Vec4,
    zenith_and_clouds: Vec4,
    horizon_and_stars: Vec4,
    nadir_and_reflection: Vec4,
    fog_color: Vec4,
    fog_panorama_and_shadow: Vec4,
    size_and_lamps: Vec4,
    shadow_from_world: Mat4,
    cascades: [Vec4; 4],
    ambient: [Vec4; 9],
    cloud_drift_white_and_ratio: Vec4,
    depth_terms: Vec4,
    style: [Vec4; 4],
    padding: [Vec4; 9],
}

/// What [`Uniforms`] takes from outside the scene.
pub(super) struct Shot<'a> {
    pub lens: &'a Lens,
    pub cascades: &'a Cascades,
    pub size: UVec2,
    /// Of those pixels, across a logical one.
    pub pixel_ratio: f32,
    pub time: f32,
    pub lamps: u32,
    pub soft_cascades: u32,
    /// What is written for white.
    pub white: f32,
    /// `Off` where post effects will do it.
    pub tone_mapping: ToneMapping,
}

impl Uniforms {
    pub fn new(scene: &Scene, shot: &Shot) -> Self {
        let (sky, pose) = (&scene.sky, shot.lens.camera.transform);
        let linear = |color: Color| color.to_linear().truncate();
        let (zenith, horizon) = (linear(sky.zenith), linear(sky.horizon));
        let sun_direction = sky.sun.direction.normalize_or(Vec3::Y);
        let sun = linear(sky.sun.color) * (sky.sun.intensity.max(0.0) / PI);
        let mut ambient = [Vec4::ZERO; 9];
        let mut reflection = 0.0;
        match (sky.ambient, &scene.environment) {
            (Ambient::Flat(color, lux), _) => ambient[0] = color.to_linear() * (lux / PI),
            (Ambient::Sky(strength), Some(environment)) => {
                for (sum, light) in ambient.iter_mut().zip(environment.light) {
                    *sum = Vec3::from(light).extend(0.0) * strength;
                }
                reflection = strength;
            }
            (Ambient::Sky(strength), None) => {
                // Paler than the sky, as the eye sees it, and with warm light back from the ground.
                let dome = zenith.midpoint(horizon);
                let above = dome.lerp(Vec3::splat(dome.dot(vec3(0.21, 0.72, 0.07))), 0.55) * 0.88;
                let below = (above + sun * sun_direction.y.max(0.0)) * vec3(0.33, 0.31, 0.27);
                ambient[0] = (above + below).extend(0.0) * (strength / 2.0);
                ambient[1] = (above - below).extend(0.0) * (strength / 2.0);
                reflection = strength;
            }
        }
        let fog = scene
            .fog
            .map_or(Vec2::ZERO, |fog| vec2(fog.start, (fog.end - fog.start).max(1e-3).recip()));
        let fog_color = scene.fog.and_then(|fog| fog.color).or(sky.background);
        let spread = shot.lens.half_size(1.0) - shot.lens.half_size(0.0);
        let has_panorama = scene.environment.is_some();
        Self {
            clip_from_world: shot.lens.clip_from_world,
            eye_and_time: pose.position.extend(shot.time),
            right_and_lens: pose.right().extend(spread.x),
            up_and_lens: pose.up().extend(spread.y),
            forward_and_exposure: pose.forward().extend(scene.graphics.exposure),
            sun_direction_and_tone: sun_direction.extend(f32::from(shot.tone_mapping as u8)),
            sun_color_and_cascades: sun.extend(shot.cascades.count as f32),
            zenith_and_clouds: zenith.extend(sky.clouds),
            horizon_and_stars: horizon.extend(sky.stars),
            nadir_and_reflection: linear(sky.nadir).extend(reflection),
            fog_color: fog_color.map_or(Vec4::ZERO, |color| linear(color).extend(1.0)),
            fog_panorama_and_shadow: vec4(
                fog.x,
                fog.y,
                has_panorama.into(),
                shot.cascades.size as f32,
            ),
            size_and_lamps: vec4(
                shot.size.x as f32,
                shot.size.y as f32,
                shot.lamps as f32,
                shot.soft_cascades as f32,
            ),
            shadow_from_world: shot.cascades.shadow_from_world,
            cascades: shot.cascades.areas,
            ambient,
            cloud_drift_white_and_ratio: cloud_drift(shot.time)
                .extend(shot.white)
                .extend(shot.pixel_ratio),
            depth_terms: shot.lens.depth_terms(),
            style: scene.style_numbers(),
            padding: [Vec4::ZERO; 9],
        }
    }
}

/// How far the clouds have blown. They follow a circle, so as to be back when the clock goes round.
fn cloud_drift(time: f32) -> Vec2 {
    /// Clouds' widths in a second.
    const SPEED: f32 = 0.012;
    let angle = time * (TAU / ROUND);
    vec2(sin(angle), 1.0 - cos(angle)) * (SPEED * ROUND / TAU)
}

const _: () = assert!(size_of::<Uniforms>().is_multiple_of(256));
