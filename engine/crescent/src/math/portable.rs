//! Stand-ins for the `f32` methods whose last bits differ between platforms, and everyday helpers.

pub use std::f32::consts::{PI, TAU};

macro_rules! portable {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $function:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($argument: f32),+) -> f32 {
            libm::$function($($argument),+)
        }
    )*};
}

portable! {
    /// The sine.
    sin(radians) = sinf;
    /// The cosine.
    cos(radians) = cosf;
    /// The tangent.
    tan(radians) = tanf;
    /// The arcsine, in radians.
    asin(x) = asinf;
    /// The arccosine, in radians.
    acos(x) = acosf;
    /// The arctangent, in radians.
    atan(x) = atanf;
    /// The angle of the point `(x, y)`, from −π to π.
    atan2(y, x) = atan2f;
    /// The hyperbolic sine.
    sinh(x) = sinhf;
    /// The hyperbolic cosine.
    cosh(x) = coshf;
    /// The hyperbolic tangent.
    tanh(x) = tanhf;
    /// `base` raised to `exponent`.
    pow(base, exponent) = powf;
    /// e raised to `x`.
    exp(x) = expf;
    /// 2 raised to `x`.
    exp2(x) = exp2f;
    /// The natural logarithm.
    ln(x) = logf;
    /// The base-2 logarithm.
    log2(x) = log2f;
    /// The base-10 logarithm.
    log10(x) = log10f;
    /// The cube root.
    cbrt(x) = cbrtf;
    /// The length of the vector `(x, y)`.
    hypot(x, y) = hypotf;
}

/// The sine and the cosine.
#[inline]
pub fn sin_cos(radians: f32) -> (f32, f32) {
    libm::sincosf(radians)
}

/// `from` at `t` = 0 and `to` at `t` = 1.
#[inline]
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// `f32::clamp` for bounds that vary. Its own check of them prints floats, which adds 7 kB to a download.
#[inline]
pub(crate) fn clamp(x: f32, low: f32, high: f32) -> f32 {
    debug_assert!(low <= high);
    if x < low {
        low
    } else if x > high {
        high
    } else {
        x
    }
}

/// 0 up to `low`, 1 from `high`, and an S-curve between.
pub fn smoothstep(low: f32, high: f32, x: f32) -> f32 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Moves `from` toward `to` by at most `distance`.
pub fn move_towards(from: f32, to: f32, distance: f32) -> f32 {
    from + (to - from).min(distance).max(-distance)
}

/// The `t` for a `lerp` that closes half of the remaining gap every `half_life` seconds.
pub fn damping(half_life: f32, dt: f32) -> f32 {
    if half_life > 0.0 { 1.0 - exp2(-dt / half_life) } else { 1.0 }
}

/// The same angle, between −π and π.
pub fn wrap_angle(radians: f32) -> f32 {
    radians - TAU * (radians / TAU).round()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damping_halves_the_gap_each_half_life() {
        let mut gap = 1.0;
        for _ in 0..30 {
            gap = lerp(gap, 0.0, damping(0.5, 1.0 / 60.0));
        }
        assert!((gap - 0.5).abs() < 1e-4);
        assert_eq!(damping(0.0, 0.1), 1.0);
    }

    #[test]
    fn moving_towards_stops_at_the_goal() {
        assert_eq!(move_towards(1.0, 2.0, 5.0), 2.0);
        assert_eq!(move_towards(1.0, -9.0, 0.5), 0.5);
    }

    #[test]
    fn angles_wrap_the_short_way() {
        assert!((wrap_angle(1.5 * PI) + 0.5 * PI).abs() < 1e-6);
        assert!((wrap_angle(-4.0 * PI - 0.25) + 0.25).abs() < 1e-5);
    }
}
