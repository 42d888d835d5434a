#!/bin/sh
# EAS Build has no Rust. Name this file in your app's package.json:
#   "scripts": { "eas-build-pre-install": "sh modules/games/eas-install-rust.sh" }
set -eu
PATH="$PATH:$HOME/.cargo/bin"
if ! command -v rustup >/dev/null; then
  installer=$(curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs)
  echo "$installer" | sh -s -- -y --profile minimal --no-modify-path
fi
case ${EAS_BUILD_PLATFORM:?EAS Build sets it} in
  android) rustup target add aarch64-linux-android x86_64-linux-android ;;
  ios) rustup target add aarch64-apple-ios aarch64-apple-ios-sim x86_64-apple-ios ;;
esac
