//! Aseprite's layer modes, which mix colours by the formulas of the W3C's Compositing and Blending.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{Vec3, Vec4, vec3};

/// One pixel over another, neither with its alpha multiplied in.
pub(super) fn blend(mode: BlendMode, under: [u8; 4], over: [u8; 4], opacity: f32) -> [u8; 4] {
    if over[3] == 255 && opacity == 1.0 && mode == BlendMode::Normal {
        return over;
    }
    let [back, front] = [under, over].map(|pixel| Vec4::from(pixel.map(f32::from)) / 255.0);
    let cover = front.w * opacity;
    if cover == 0.0 {
        return under;
    }
    // Over what is partly clear, Aseprite gives a mode more say than the W3C does.
    let say = back.w + (1.0 - back.w) * back.w * cover;
    let source = front.truncate().lerp(mix(mode, back.truncate(), front.truncate()), say);
    let alpha = cover + back.w * (1.0 - cover);
    let color = back.truncate().lerp(source, cover / alpha);
    (color.extend(alpha) * 255.0).round().to_array().map(|level| level as u8)
}

fn mix(mode: BlendMode, back: Vec3, front: Vec3) -> Vec3 {
    match mode {
        BlendMode::Hue => with_lightness(with_saturation(front, back), back),
        BlendMode::Saturation => with_lightness(with_saturation(back, front), back),
        BlendMode::Color => with_lightness(front, back),
        BlendMode::Luminosity => with_lightness(back, front),
        _ => Vec3::from([0, 1, 2].map(|channel| mix_channel(mode, back[channel], front[channel]))),
    }
}

fn mix_channel(mode: BlendMode, back: f32, front: f32) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light = |a: f32, b: f32| if b <= 0.5 { 2.0 * a * b } else { screen(a, 2.0 * b - 1.0) };
    let divide = |a: f32, b: f32| if a == 0.0 { 0.0 } else { (a / b).min(1.0) };
    match mode {
        BlendMode::Multiply => back * front,
        BlendMode::Screen => screen(back, front),
        BlendMode::Overlay => hard_light(front, back),
        BlendMode::Darken => back.min(front),
        BlendMode::Lighten => back.max(front),
        BlendMode::ColorDodge => divide(back, 1.0 - front),
        BlendMode::ColorBurn => 1.0 - divide(1.0 - back, front),
        BlendMode::HardLight => hard_light(back, front),
        BlendMode::SoftLight if front <= 0.5 => back - (1.0 - 2.0 * front) * back * (1.0 - back),
        BlendMode::SoftLight => {
            let lifted =
                if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
            back + (2.0 * front - 1.0) * (lifted - back)
        }
        BlendMode::Difference => (back - front).abs(),
        BlendMode::Exclusion => back + front - 2.0 * back * front,
        BlendMode::Addition => (back + front).min(1.0),
        BlendMode::Subtract => (back - front).max(0.0),
        BlendMode::Divide => divide(back, front),
        _ => front,
    }
}

fn with_saturation(color: Vec3, like: Vec3) -> Vec3 {
    let spread = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * spread(like) / spread(color).max(1e-6)
}

fn with_lightness(color: Vec3, like: Vec3) -> Vec3 {
    let lightness = |color: Vec3| color.dot(vec3(0.3, 0.59, 0.11));
    let (wanted, tone) = (lightness(like), color - lightness(color));
    // As much of the tone as keeps every channel from 0 to 1.
    let room = (wanted / (-tone.min_element()).max(1e-6))
        .min((1.0 - wanted) / tone.max_element().max(1e-6));
    wanted + tone * room.min(1.0)
}
