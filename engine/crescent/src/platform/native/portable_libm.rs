//! rapier calls the standard library's `f32` trigonometry in places, such as for a hull's inertia, even
//! with `enhanced-determinism`. Those calls go to the system's maths library, whose last bits differ from
//! one system to the next. Defining the C functions here sends them to the code that wasm uses.
//!
//! A host must keep its own. A shared library hides these, and `hosts/ios/build-rust.sh` renames them in the static one.

macro_rules! define {
    ($($name:ident($($argument:ident),+);)*) => {
        $(
            #[unsafe(no_mangle)]
            extern "C" fn $name($($argument: f32),+) -> f32 {
                libm::$name($($argument),+)
            }
        )*

        // Exported from a shared library, they would lose to the system's, which is loaded first.
        #[cfg(any(target_os = "linux", target_os = "android"))]
        std::arch::global_asm!($(concat!(".hidden ", stringify!($name)),)* ".hidden sincosf");
    };
}

define! {
    sinf(x);
    cosf(x);
    tanf(x);
    asinf(x);
    acosf(x);
    atanf(x);
    atan2f(y, x);
}

/// What the optimiser makes of a sine and a cosine of one angle. It must equal the two calls.
#[unsafe(no_mangle)]
extern "C" fn sincosf(
    x: f32,
    sine: &mut std::mem::MaybeUninit<f32>,
    cosine: &mut std::mem::MaybeUninit<f32>,
) {
    sine.write(libm::sinf(x));
    cosine.write(libm::cosf(x));
}

#[cfg(target_vendor = "apple")]
#[repr(C)]
struct SineAndCosine(f32, f32);

/// The same, as Apple's systems name it.
#[cfg(target_vendor = "apple")]
#[unsafe(no_mangle)]
extern "C" fn __sincosf_stret(x: f32) -> SineAndCosine {
    SineAndCosine(libm::sinf(x), libm::cosf(x))
}
