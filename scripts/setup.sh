# shellcheck shell=bash
# Sourced by the other scripts. It installs nothing until one of its functions is called.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root" || exit
if [ "$(uname)" = Darwin ]; then user_cache=$HOME/Library/Caches; else user_cache=${XDG_CACHE_HOME:-$HOME/.cache}; fi
cache=${CRESCENT_CACHE:-$user_cache/crescent}
target=${CARGO_TARGET_DIR:-$root/target}

fail() {
  echo "error: $*" >&2
  exit 1
}

# need_packages NAME...: Debian packages. On another system it names them and goes on.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "note: this needs your system's equivalents of the Debian packages: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  # Suites run side by side, and apt refuses a second caller.
  mkdir -p "$cache"
  flock "$cache/apt.lock" "${as_root[@]}" apt-get update -qq >&2
  flock "$cache/apt.lock" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >&2
}

has_rust() {
  local name
  cargo clippy --version >/dev/null 2>&1 || return
  for name in "$@"; do
    [ -d "$(rustc --print target-libdir --target "$name" 2>/dev/null)" ] || return
  done
}

# need_rust TARGET...: puts a Rust with these targets first on the PATH. conda-forge's is preferred,
# since it is exactly the oldest Rust that Crescent supports and brings wasm-opt along.
need_rust() {
  local version=1.93.1 name packages=()
  if command -v micromamba >/dev/null; then
    export PATH=$cache/toolchain/bin:$PATH
    [ -x "$cache/toolchain/bin/rustc" ] && has_rust "$@" && return
    for name in wasm32-unknown-unknown aarch64-linux-android aarch64-apple-ios "$@"; do packages+=("rust-std-$name=$version"); done
    echo "Installing Rust $version into $cache/toolchain" >&2
    micromamba create --yes --quiet --channel conda-forge --prefix "$cache/toolchain" "rust=$version" binaryen "${packages[@]}" >&2
    hash -r
  elif ! has_rust "$@" && command -v rustup >/dev/null; then
    # rustup waits for ever where its server cannot be reached.
    perl -e 'alarm 300; exec @ARGV' rustup target add "$@" >&2 || true
  fi
  has_rust "$@" || fail "Rust with clippy and the targets $* is needed. Install it from https://rustup.rs, then run: rustup target add $*"
}

# need_crescent: builds the command, and sets `crescent` to its path.
need_crescent() {
  cargo build --locked --package crescent-cli
  # shellcheck disable=SC2034 # for the script that sourced this one
  crescent=$target/debug/crescent
}

need_node() {
  command -v npm >/dev/null || need_packages nodejs npm
}

# The packages that package-lock.json names. npm writes its hidden lock file once all are in place.
need_node_modules() {
  need_node
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts >&2
}

# What a window with sound and gamepads links on Linux.
need_engine_packages() {
  need_packages gcc libc6-dev pkg-config libasound2-dev libudev-dev
}

need_all_rust() {
  need_rust wasm32-unknown-unknown aarch64-linux-android aarch64-apple-ios aarch64-unknown-linux-gnu
}
