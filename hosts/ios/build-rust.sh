#!/bin/sh
# Run by Xcode: builds rust/ for the device or the simulator, into $1.
set -eu
output=$1
cd "$(dirname "$0")/rust"
PATH="$PATH:$HOME/.cargo/bin"
command -v cargo >/dev/null || { echo "error: Rust was not found; install it from https://rustup.rs" >&2; exit 1; }

# The app and its App Clip differ in this, and cargo would build everything again for each.
export IPHONEOS_DEPLOYMENT_TARGET=15.1

# The engine brings its own trigonometry, so that physics replays. Under their C names, the linker would
# give these to the rest of the app as well.
renames=
for name in sinf cosf tanf asinf acosf atanf atan2f sincosf __sincosf_stret; do
  renames="$renames --redefine-sym=_$name=_crescentmath_$name"
done
sysroot=$(rustc --print sysroot)
objcopy=$sysroot/lib/rustlib/$(rustc --print host-tuple)/bin/rust-objcopy

set --
for architecture in $ARCHS; do
  case "$PLATFORM_NAME-$architecture" in
    iphoneos-arm64) target=aarch64-apple-ios ;;
    iphonesimulator-arm64) target=aarch64-apple-ios-sim ;;
    iphonesimulator-x86_64) target=x86_64-apple-ios ;;
    *) echo "error: Crescent does not build for $architecture on $PLATFORM_NAME" >&2; exit 1 ;;
  esac
  [ -d "$(rustc --print target-libdir --target $target)" ] || { echo "error: run: rustup target add $target" >&2; exit 1; }
  # Xcode's variables describe iOS, and would break the build scripts, which run on the Mac.
  env -u SDKROOT -u LIBRARY_PATH cargo rustc --lib --release --crate-type staticlib --target $target --target-dir target
  built=target/$target/release
  # shellcheck disable=SC2086 # a list of flags
  DYLD_FALLBACK_LIBRARY_PATH=$sysroot/lib "$objcopy" $renames $built/libcrescent_games.a $built/renamed-$$.a
  set -- "$@" $built/renamed-$$.a
done
mkdir -p "$(dirname "$output")"
lipo -create "$@" -output "$output"
rm "$@"
