//! `KHR_materials_pbrSpecularGlossiness`, turned into the metallic-roughness material that reflects the same light.

use super::{Document, Part};
use crate::Result;
use crate::import::picture::Picture;
use crate::model::{Material, Texture};
use glam::{Vec3, Vec4, vec3};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

/// The share of light that a non-metal reflects head-on.
const DIELECTRIC: f32 = 0.04;

pub(super) fn convert<'a>(
    document: &mut Document<'a>,
    part: &Part<'a>,
    material: &mut Material,
) -> Result<()> {
    let diffuse = Vec4::from(part.get("diffuseFactor").numbers_or([1.0; 4])?).saturate();
    let specular = Vec3::from(part.get("specularFactor").numbers_or([1.0; 3])?).saturate();
    let gloss = part.get("glossinessFactor").number_or(1.0)?.clamp(0.0, 1.0);
    let (color, metallic) = solve(diffuse.truncate(), specular);
    material.color = color.extend(diffuse.w).into();
    material.metallic = metallic;
    material.roughness = 1.0 - gloss;

    let (diffuse_info, gloss_info) =
        (part.get("diffuseTexture"), part.get("specularGlossinessTexture"));
    if !gloss_info.exists() && metallic == 0.0 {
        material.textures[0] = document.texture(&diffuse_info)?;
        return Ok(());
    }
    let mut load = |info: &Part<'a>| -> Result<Option<(Texture, RgbaImage)>> {
        let Some((texture, _, image)) = document.placement(info)? else { return Ok(None) };
        Ok(Some((texture, document.picture(&image)?.0.image.into_rgba8())))
    };
    let (mut diffuse_map, gloss_map) = (load(&diffuse_info)?, load(&gloss_info)?);
    // Maps that lie differently on the surface cannot be combined pixel by pixel.
    let apart = diffuse_map.take_if(|(own, _)| {
        (gloss_map.as_ref()).is_some_and(|(other, _)| {
            (own.uv_set, own.uv_transform) != (other.uv_set, other.uv_transform)
        })
    });
    let maps = || diffuse_map.iter().chain(&gloss_map);
    let Some((placement, largest)) = maps().max_by_key(|(_, image)| image.len()) else {
        return Ok(());
    };
    let (width, height) = largest.dimensions();
    document.spend(largest.len() / 4, part)?;
    let linear: Vec<f32> = (0..=255).map(|level| to_linear(level as f32 / 255.0)).collect();
    let sample = |map: &Option<(Texture, RgbaImage)>, x: u32, y: u32| {
        map.as_ref().map_or(Vec4::ONE, |(_, image)| {
            let [r, g, b, a] = image[(x * image.width() / width, y * image.height() / height)].0;
            Vec3::from([r, g, b].map(|level| linear[level as usize])).extend(a as f32 / 255.0)
        })
    };
    let (mut colors, mut surface) = (RgbaImage::new(width, height), RgbImage::new(width, height));
    for (x, y, pixel) in colors.enumerate_pixels_mut() {
        let diffuse = sample(&diffuse_map, x, y) * diffuse;
        let shine = sample(&gloss_map, x, y) * specular.extend(gloss);
        let (color, metallic) = solve(diffuse.truncate(), shine.truncate());
        let [r, g, b] = color.to_array().map(to_srgb);
        *pixel = Rgba([r, g, b, diffuse.w].map(to_byte));
        surface[(x, y)] = Rgb([1.0, 1.0 - shine.w, metallic].map(to_byte));
    }
    let mut embed = |picture| -> Result<_> {
        Ok(Some(Texture { image: document.embed(picture, part)?, ..placement.clone() }))
    };
    material.textures[1] = embed(Picture::from_pixels(surface.into()))?;
    material.metallic = 1.0;
    material.roughness = 1.0;
    (material.color, material.textures[0]) = match apart {
        Some(_) => (diffuse.into(), document.texture(&diffuse_info)?),
        None => ([1.0; 4], embed(Picture::from_pixels(colors.into()))?),
    };
    Ok(())
}

/// The base colour and metalness whose diffuse and specular brightness match these.
fn solve(diffuse: Vec3, specular: Vec3) -> (Vec3, f32) {
    let brightness = |color: Vec3| (color * color).dot(vec3(0.299, 0.587, 0.114)).sqrt();
    let from_diffuse = diffuse * (1.0 - specular.max_element()) / (1.0 - DIELECTRIC);
    // diffuse = base (1 − m) and specular = 0.04 (1 − m) + base m; without the base, that is a quadratic in m.
    let b = brightness(from_diffuse) + brightness(specular) - 2.0 * DIELECTRIC;
    let c = DIELECTRIC - brightness(specular);
    if c > -1e-3 {
        return (from_diffuse.min(diffuse), 0.0);
    }
    let root = ((b * b - 4.0 * DIELECTRIC * c).sqrt() - b) / (2.0 * DIELECTRIC);
    let metallic = root.clamp(1e-4, 1.0);
    let from_specular = (specular - DIELECTRIC * (1.0 - metallic)) / metallic;
    let color =
        (from_diffuse / (1.0 - metallic).max(1e-4)).lerp(from_specular, metallic * metallic);
    (color.saturate(), metallic)
}

fn to_linear(c: f32) -> f32 {
    if c <= 0.04045 { c / 12.92 } else { libm::powf((c + 0.055) / 1.055, 2.4) }
}

fn to_srgb(c: f32) -> f32 {
    if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * libm::powf(c, 1.0 / 2.4) - 0.055 }
}

fn to_byte(c: f32) -> u8 {
    (c * 255.0 + 0.5) as u8
}
