# Makes `cargo` a toolchain for the browser. It is read from the project's root.
# shellcheck shell=bash
source tests/install.sh

wasm=wasm32-unknown-unknown

if ! has_target "$wasm" && command -v micromamba >/dev/null; then
  need_conda "$PWD/target/tools/rust-wasm" rust=1.96 "rust-std-$wasm"
  PATH=$PWD/target/tools/rust-wasm/bin:$PATH
elif ! has_target "$wasm" && ! rustup target add "$wasm"; then
  echo "The page needs Rust with the target $wasm. Install rustup (https://rustup.rs) or micromamba." >&2
  exit 1
fi

# The CPU engine needs vectors, and HashLife a deeper stack than the default 1 MiB.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS='-C target-feature=+simd128 -C link-arg=-zstack-size=8388608'
export CARGO_TARGET_DIR=$PWD/target/web
# These would take the place of the flags above.
unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS
